package sqlitestore

import (
	"context"
	"database/sql"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/folderkit/folderkit/renametask"
	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/disk"
)

var scanTask = decodeRow(taskFields)

// Task implements [renametask.Store].
func (s *Store) Task(ctx context.Context, id string) (renametask.Task, error) {
	return one(ctx, s, renametask.ErrTaskNotFound, scanTask, "SELECT data FROM tasks WHERE id = ?", id)
}

// Tasks implements [renametask.Store].
func (s *Store) Tasks(ctx context.Context, q renametask.Query, after string, limit int) ([]renametask.Task, error) {
	before := int64(math.MaxInt64)
	if after != "" {
		var err error
		if before, err = one(ctx, s, renametask.ErrTaskNotFound, scalar[int64], "SELECT seq FROM tasks WHERE id = ?", after); err != nil {
			return nil, err
		}
	}
	table, where, args := selection(q)
	// Mostly the tasks just before match, and fill the page at once.
	if limit > 0 && limit < math.MaxInt32 && table == "tasks" {
		tasks, err := collect(ctx, s, scanTask,
			"SELECT data FROM tasks NOT INDEXED WHERE seq < ?1 AND seq >= min(?1, (SELECT max(seq) FROM tasks)) - ?2 AND "+where+" ORDER BY seq DESC LIMIT ?",
			slices.Concat([]any{before, nearby * limit}, args, []any{limit})...)
		if err != nil || len(tasks) == limit {
			return tasks, err
		}
	}
	if limit == 0 {
		limit = -1
	}
	// Otherwise the page is chosen from an index alone. "+seq" keeps SQLite from
	// walking the whole history backwards in search of the few tasks that match.
	return collect(ctx, s, scanTask,
		"SELECT data FROM tasks WHERE seq IN (SELECT seq FROM "+table+" WHERE "+where+" AND +seq < ? ORDER BY +seq DESC LIMIT ?) ORDER BY seq DESC",
		append(args, before, limit)...)
}

// nearby is how many pages' worth of tasks are looked through in order.
const nearby = 16

// Count implements [renametask.Store].
func (s *Store) Count(ctx context.Context, q renametask.Query) (int, error) {
	table, where, args := selection(q)
	return one(ctx, s, sql.ErrNoRows, scalar[int], "SELECT count(*) FROM "+table+" WHERE "+where, args...)
}

// selection is the FROM and WHERE of a query. Values are only ever arguments.
func selection(q renametask.Query) (table, where string, args []any) {
	table, all := "tasks", condition{terms: []string{"1"}}
	if len(q.Within) > 0 {
		var within condition
		for _, dir := range q.Within {
			within.atOrBelow("folder", dir)
		}
		within.orInTaskFolders()
		all.add(within.any(), within.args...)
	}
	if q.Near != "" {
		var near condition
		near.related("folder", q.Near)
		near.orInTaskFolders()
		near.related("target", q.Near)
		all.add(near.any(), near.args...)
	}
	for _, equal := range [][2]string{{"state", string(q.State)}, {"kind", string(q.Kind)}} {
		if equal[1] != "" {
			all.add(equal[0]+" = ?", equal[1])
		}
	}
	if q.Spread {
		all.add("folder = x''")
	}
	if !q.OpenBefore.IsZero() {
		table = "tasks INDEXED BY tasks_open"
		all.add("state = 'open' AND updated < ?", q.OpenBefore.UnixNano())
	}
	if q.Underway {
		table = "tasks INDEXED BY tasks_underway"
		all.add("phase != ''")
	}
	return table, strings.Join(all.terms, " AND "), all.args
}

type condition struct {
	terms []string
	args  []any
}

func (c *condition) add(term string, args ...any) {
	c.terms, c.args = append(c.terms, term), append(c.args, args...)
}

func (c *condition) any() string { return "(" + strings.Join(c.terms, " OR ") + ")" }

// orInTaskFolders lets the terms so far, which are about folder, hold for any one of
// the folders of a task that has several.
func (c *condition) orInTaskFolders() {
	c.add("seq IN (SELECT task FROM task_folders WHERE "+c.any()+")", c.args...)
}

func (c *condition) related(column, dir string) {
	c.atOrBelow(column, dir)
	for above := range disk.Ancestors(dir) {
		c.add(column+" = ?", []byte(above))
	}
}

// atOrBelow is one range of an index, from which it leaves out such neighbours as
// "Show 2", that sort between "Show" and "Show/".
func (c *condition) atOrBelow(column, dir string) {
	stem := strings.TrimSuffix(dir, string(filepath.Separator))
	c.add(strings.ReplaceAll("(# >= ? AND # < ? AND (# = ? OR # >= ?))", "#", column),
		[]byte(dir), append([]byte(stem), filepath.Separator+1), []byte(dir), append([]byte(stem), filepath.Separator))
}

// Entries implements [renametask.Store].
func (s *Store) Entries(ctx context.Context, id string) ([]smm.Rename, error) {
	chunks, err := collect(ctx, s, decodeRow(entriesFields), "SELECT data FROM entries WHERE task = ? ORDER BY seq", id)
	return slices.Concat(chunks...), err
}

// Plan implements [renametask.Store].
func (s *Store) Plan(ctx context.Context, id string, a renametask.Action) (renametask.Plan, error) {
	return one(ctx, s, renametask.ErrTaskNotFound, decodeRow(planFields), "SELECT data FROM plans WHERE task = ? AND action = ?", id, string(a))
}

// Metadata implements [smm.MetadataStore].
func (s *Store) Metadata(ctx context.Context, folder string) (smm.Metadata, error) {
	return one(ctx, s, smm.ErrNotRecognized, decodeRow(metadataFields), "SELECT data FROM metadata WHERE folder = ?", []byte(folder))
}

// Recognized implements [smm.MetadataStore].
func (s *Store) Recognized(ctx context.Context, dir string) ([]smm.MediaFolder, error) {
	var within condition
	within.atOrBelow("folder", dir)
	return collect(ctx, s, func(rows *sql.Rows) (smm.MediaFolder, error) {
		f := smm.MediaFolder{Recognized: true}
		err := rows.Scan(&f.Path, (*string)(&f.Type), &f.Title, &f.Year)
		return f, err
	}, "SELECT folder, type, title, year FROM metadata WHERE "+within.any()+" ORDER BY folder", within.args...)
}
