package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/folderkit/folderkit/examples/internal/state"
	"github.com/folderkit/folderkit/renametask"
	"github.com/folderkit/folderkit/renametask/sqlitestore"
	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/osfs"
)

// A history is the store of tasks, for a program that has no library of its own.
type history struct {
	*sqlitestore.Store
	console *console
	dir     string // as -state gave it
}

// open adds -state to a command's flags, parses them, and opens the store.
func (l *commandLine) open(ctx context.Context, args []string) (*history, []string, error) {
	dir := state.Flag(l.FlagSet)
	operands, err := l.parse(args)
	if err != nil {
		return nil, nil, err
	}
	store, err := state.OpenStore(ctx, *dir)
	return &history{Store: store, console: l.console, dir: *dir}, operands, err
}

// service returns the service that reaches a task's own library folders, and no others.
func (h *history) service(ctx context.Context, id string) (*renametask.Service, renametask.Task, error) {
	t, err := h.Task(ctx, strings.ToLower(strings.TrimSpace(id)))
	if errors.Is(err, renametask.ErrTaskNotFound) {
		err = &smm.Error{Kind: renametask.ErrTaskNotFound, Subject: id, Advice: `"smmctl tasks" lists the IDs; give the -state of the program that made the task`}
	}
	if err != nil {
		return nil, t, err
	}
	svc, err := state.NewService(h, t.Roots...)
	if err != nil {
		return nil, t, err
	}
	return svc.WithProgress(func(done, total int) { h.console.progress("files", done, total) }), t, nil
}

// lockPatience is how long a look at the tasks waits for another process's rename.
const lockPatience = 200 * time.Millisecond

// recover puts back what a killed process left half done, so that what is printed
// is true of the disk. A task that it cannot reach is printed as under way.
func (h *history) recover(ctx context.Context) error {
	underway, err := h.Tasks(ctx, renametask.Query{Underway: true}, "", 0)
	for _, t := range underway {
		if svc, err := state.NewService(h, t.Roots...); err == nil {
			ctx, cancel := context.WithTimeout(ctx, lockPatience)
			_ = svc.Recover(ctx)
			cancel()
		}
	}
	return err
}

func status(t renametask.Task) string {
	if t.State != renametask.Stuck && (t.Phase == renametask.Parking || t.Phase == renametask.Placing) {
		return "under way"
	}
	return string(t.State)
}

func tasks(ctx context.Context, c *console, args []string) error {
	line := c.commandLine("tasks", "[DIR]", "Lists tasks, newest first: all of them, or those at or below DIR.")
	limit := line.Uint("n", 50, "list at most this `many`; 0 for all")
	h, dirs, err := line.open(ctx, args)
	if err != nil {
		return err
	}
	defer h.Close()
	var q renametask.Query
	for _, dir := range dirs {
		if dir, err = new(osfs.FS).Resolve(dir); err != nil {
			return err
		}
		q.Within = append(q.Within, dir)
	}
	if err := h.recover(ctx); err != nil {
		return err
	}
	list, err := h.Tasks(ctx, q, "", int(min(*limit, 1<<30)))
	if err != nil {
		return err
	}
	if len(list) == 0 {
		c.line("No tasks.")
		return nil
	}
	rows := [][]string{{"ID", "STATE", "FILES", "CHANGED", "FOLDER"}}
	for _, t := range list {
		files, where := strconv.Itoa(t.Files), t.Folder
		if r, ok := t.Rename(); ok {
			files, where = "-", r.From+" → "+r.To
		}
		rows = append(rows, []string{t.ID, status(t), files, t.Updated.Local().Format("2006-01-02 15:04"), where})
	}
	c.table("", rows)
	total, err := h.Count(ctx, q)
	if total > len(list) {
		c.line("and %d older; -n 0 lists them all", total-len(list))
	}
	return err
}

func show(ctx context.Context, c *console, args []string) error {
	h, ids, err := c.commandLine("show", "ID", "Prints what a task would do, or did, sidecars included.").open(ctx, args)
	if err != nil {
		return err
	}
	defer h.Close()
	if err := h.recover(ctx); err != nil {
		return err
	}
	svc, t, err := h.service(ctx, ids[0])
	if err != nil {
		return err
	}
	p, err := svc.Preview(ctx, t.ID)
	if err != nil {
		return err
	}
	c.line("Task %s is %s, in %s", t.ID, status(p.Task), p.Task.Folder)
	c.renames(p.Renames, nil)
	for _, conflict := range p.Conflicts {
		c.line("Conflict: %s", commandWords.Replace(conflict.Err.Error()))
	}
	switch {
	case p.Task.State == renametask.Open && len(p.Conflicts) == 0 && p.Task.Files > 0:
		c.line("To carry it out: %s", command("apply", h.dir, t.ID))
	case p.Task.State == renametask.Applied:
		c.line("To undo: %s", command("undo", h.dir, t.ID))
	}
	return nil
}

func apply(ctx context.Context, c *console, args []string) error {
	h, ids, err := c.commandLine("apply", "ID", "Carries an open task out. Every file moves or none does, and nothing is overwritten.").open(ctx, args)
	if err != nil {
		return err
	}
	defer h.Close()
	svc, before, err := h.service(ctx, ids[0])
	if err != nil {
		return err
	}
	t, err := svc.End(ctx, before.ID)
	if err != nil {
		return err
	}
	if r, ok := t.Rename(); before.State == renametask.Applied {
		c.line("Task %s was applied already.", t.ID)
	} else if ok {
		c.line("Renamed %s to %s.", r.From, r.To)
	} else {
		c.line("Renamed %s and %s in %s.", count(t.Files, "file"), count(t.Sidecars, "sidecar"), t.Folder)
	}
	c.line("To undo: %s", command("undo", h.dir, t.ID))
	return nil
}

func undo(ctx context.Context, c *console, args []string) error {
	line := c.commandLine("undo", "ID...", "Moves the files of applied tasks back, the latest task first.\nEach is undone whole or not at all, and one that fails does not stop the rest.")
	var opts renametask.UndoOptions
	line.BoolVar(&opts.SkipMissing, "skip-missing", false, "leave out files that are gone or have changed since")
	h, ids, err := line.open(ctx, args)
	if err != nil {
		return err
	}
	defer h.Close()
	return h.each(ctx, ids, func(svc *renametask.Service, id string) error {
		t, err := svc.Undo(ctx, id, opts)
		if r, ok := t.Rename(); err == nil && ok {
			c.line("Undid %s: %s is %s again.", id, r.To, r.From)
		} else if err == nil {
			c.line("Undid %s: moved %s back in %s.", id, count(t.Restored, "file"), t.Folder)
		}
		return err
	})
}

func cancel(ctx context.Context, c *console, args []string) error {
	h, ids, err := c.commandLine("cancel", "ID...", "Closes open tasks, moving nothing. It gives up on a stuck one once its files are back.").open(ctx, args)
	if err != nil {
		return err
	}
	defer h.Close()
	return h.each(ctx, ids, func(svc *renametask.Service, id string) error {
		err := svc.Cancel(ctx, id)
		if err == nil {
			c.line("Cancelled %s.", id)
		}
		return err
	})
}

// each works through tasks from the one changed last, since a later task may have
// moved an earlier one's files.
func (h *history) each(ctx context.Context, ids []string, do func(svc *renametask.Service, id string) error) (result error) {
	changed := map[string]time.Time{}
	for i, id := range ids {
		ids[i] = strings.ToLower(strings.TrimSpace(id))
		t, _ := h.Task(ctx, ids[i]) // an unknown ID is reported in its turn
		changed[ids[i]] = t.Updated
	}
	slices.SortStableFunc(ids, func(a, b string) int { return changed[b].Compare(changed[a]) })
	for _, id := range slices.Compact(ids) {
		if err := ctx.Err(); err != nil {
			return err
		}
		svc, _, err := h.service(ctx, id)
		if err == nil {
			err = do(svc, id)
		}
		if err != nil && len(ids) > 1 {
			err = fmt.Errorf("task %s: %w", id, err)
		}
		if errors.Is(err, context.Canceled) {
			return err
		} else if err != nil {
			h.console.fail(err)
			result = errReported
		}
		h.console.flush()
	}
	return result
}
