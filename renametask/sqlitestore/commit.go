package sqlitestore

import (
	"context"
	"database/sql"
	"strings"

	"github.com/folderkit/folderkit/renametask"
)

// putTask keeps a task's seq, and with it its place in the history.
const putTask = `INSERT INTO tasks (` + taskColumns + `) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14)
	ON CONFLICT (id) DO UPDATE SET (state, folder, target, roots, leave_sidecars, files, sidecars, restored, created, updated, revision, action, phase)
	= (?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14)`

const clearEntries = "DELETE FROM entries WHERE task = ?"

// Commit implements [renametask.Store]. Once begun it is not cancelled, so that its
// outcome is never in doubt for that reason.
func (s *Store) Commit(ctx context.Context, c renametask.Change) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	return s.explain(s.transact(func(tx *sql.Tx) error {
		w := writer{store: s, tx: tx}
		for _, id := range c.DeleteTasks {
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
			w.exec("INSERT OR REPLACE INTO metadata VALUES (?, ?, ?, ?, ?)", []byte(m.Folder), string(m.Type), m.Title, m.Year, w.encoded(encode(m)))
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
	store *Store
	tx    *sql.Tx
	err   error
}

func (w *writer) update(u renametask.Update) {
	t := u.Task
	w.exec(putTask, t.ID, string(t.State), []byte(t.Folder), blobOrNull(t.Target), blobOrNull(strings.Join(t.Roots, "\x00")), t.LeaveSidecars,
		t.Files, t.Sidecars, t.Restored, t.Created.UnixNano(), t.Updated.UnixNano(), t.Revision, string(t.Action), string(t.Phase))
	if u.ClearEntries {
		w.exec(clearEntries, t.ID)
	}
	if len(u.AddEntries) > 0 {
		w.exec("INSERT INTO entries (task, data) VALUES (?, ?)", t.ID, encodeEntries(u.AddEntries))
	}
	if u.Plan != nil {
		w.exec("INSERT OR REPLACE INTO plans VALUES (?, ?, ?)", t.ID, string(u.Plan.Action), w.encoded(encode(u.Plan)))
	}
}

func (w *writer) exec(query string, args ...any) {
	var st *sql.Stmt
	if w.err == nil {
		st, w.err = w.store.statement(query)
	}
	if w.err == nil {
		_, w.err = w.tx.Stmt(st).Exec(args...)
	}
}

func (w *writer) encoded(data []byte, err error) []byte {
	if w.err == nil {
		w.err = err
	}
	return data
}

func blobOrNull(s string) sql.Null[[]byte] {
	return sql.Null[[]byte]{V: []byte(s), Valid: s != ""}
}
