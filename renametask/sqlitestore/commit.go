package sqlitestore

import (
	"context"
	"database/sql"

	"github.com/folderkit/folderkit/renametask"
	"github.com/folderkit/folderkit/smm"
)

// putTask keeps a task's seq, and with it its place in the history.
const putTask = `INSERT INTO tasks (id, state, folder, target, updated, phase, kind, data) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)
	ON CONFLICT (id) DO UPDATE SET (state, folder, target, updated, phase, kind, data) = (?2, ?3, ?4, ?5, ?6, ?7, ?8)`

const (
	clearEntries = "DELETE FROM entries WHERE task = ?"
	clearFolders = "DELETE FROM task_folders WHERE task = (SELECT seq FROM tasks WHERE id = ?)"
)

// Commit implements [renametask.Store]. Once begun it is not cancelled, so that its
// outcome is never in doubt for that reason.
func (s *Store) Commit(ctx context.Context, c renametask.Change) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	return s.explain(s.transact(func(tx *sql.Tx) error {
		w := writer{tx: tx, run: func(query string, args ...any) (sql.Result, error) {
			st, err := s.statement(query)
			if err != nil {
				return nil, err
			}
			return tx.Stmt(st).Exec(args...)
		}}
		for _, id := range c.DeleteTasks {
			w.exec(clearFolders, id)
			w.exec("DELETE FROM tasks WHERE id = ?", id)
			w.exec("DELETE FROM plans WHERE task = ?", id)
			w.exec(clearEntries, id)
		}
		for _, folder := range c.DeleteMetadata {
			w.exec("DELETE FROM metadata WHERE folder = ?", []byte(folder))
		}
		for _, u := range c.Tasks {
			w.update(u)
		}
		for _, m := range c.Metadata {
			w.putMetadata(&m)
		}
		return w.err
	}))
}

func (s *Store) transact(do func(*sql.Tx) error) error {
	tx, err := s.db.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback() //nolint:errcheck // fails only once the commit has ended the transaction
	if err := do(tx); err != nil {
		return err
	}
	return tx.Commit()
}

// A writer runs statements until one fails.
type writer struct {
	tx  *sql.Tx
	run func(query string, args ...any) (sql.Result, error)
	err error
}

func (w *writer) update(u renametask.Update) {
	w.putTask(u.Task)
	if u.ClearEntries {
		w.exec(clearEntries, u.Task.ID)
	}
	if len(u.AddEntries) > 0 {
		w.addEntries(u.Task.ID, u.AddEntries)
	}
	if u.Plan != nil {
		w.putPlan(u.Task.ID, u.Plan)
	}
}

func (w *writer) putTask(t renametask.Task) {
	folder, spread := []byte(t.Folder), len(t.Folders) > 0 || len(t.Sources) > 0
	if spread {
		folder = []byte{}
	}
	w.exec(putTask, t.ID, string(t.State), folder, blobOrNull(t.Target), t.Updated.UnixNano(), string(t.Phase), string(t.Kind), encode(&t, taskFields))
	if !spread {
		return // and never was
	}
	w.exec(clearFolders, t.ID)
	for _, dir := range t.Touches() {
		w.exec("INSERT OR IGNORE INTO task_folders SELECT seq, ? FROM tasks WHERE id = ?", []byte(dir), t.ID)
	}
}

func (w *writer) addEntries(id string, entries []smm.Rename) {
	w.exec("INSERT INTO entries (task, data) VALUES (?, ?)", id, encode(&entries, entriesFields))
}

func (w *writer) putPlan(id string, p *renametask.Plan) {
	w.exec("INSERT OR REPLACE INTO plans VALUES (?, ?, ?)", id, string(p.Action), encode(p, planFields))
}

func (w *writer) putMetadata(m *smm.Metadata) {
	w.exec("INSERT OR REPLACE INTO metadata VALUES (?, ?, ?, ?, ?)", []byte(m.Folder), string(m.Type), m.Title, m.Year, encode(m, metadataFields))
}

func (w *writer) exec(query string, args ...any) {
	if w.err == nil {
		_, w.err = w.run(query, args...)
	}
}

// note keeps the first error.
func (w *writer) note(err error) {
	if w.err == nil {
		w.err = err
	}
}

func blobOrNull(s string) sql.Null[[]byte] {
	return sql.Null[[]byte]{V: []byte(s), Valid: s != ""}
}
