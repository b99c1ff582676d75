// Package sqlitestore keeps tasks and metadata in one SQLite file. It needs no
// server and no cgo, and several processes may use one file at once.
//
// Every commit is synced. The file carries a format version: one that is newer,
// damaged or not folderkit's is refused and left untouched. It must be on a local
// disk, because SQLite's write-ahead log does not work across a network.
package sqlitestore

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/gofrs/flock"
	_ "modernc.org/sqlite" // the driver

	"github.com/folderkit/folderkit/renametask"
)

// The reasons for which a state file is refused.
var (
	ErrNewer   = errors.New("state file is from a newer folderkit")
	ErrDamaged = errors.New("state file is damaged")
)

const (
	fileName   = "folderkit.db"
	lockName   = "folderkit.lock"
	claimsName = "claims"
)

// Store is a [renametask.ClaimStore] in a folder of its own.
type Store struct {
	db    *sql.DB
	path  string
	files []string

	localLock chan struct{} // the lock among goroutines
	lock      *flock.Flock  // and among processes

	claims claims

	mu         sync.Mutex
	statements map[string]*sql.Stmt
}

var _ renametask.ClaimStore = (*Store)(nil)

// Open opens the store in dir. What is missing is made, readable by this user only.
func Open(ctx context.Context, dir string) (*Store, error) {
	s, err := open(dir)
	if err != nil {
		return nil, fmt.Errorf("opening the state folder: %w; choose a folder that this user can write to", err)
	}
	if err := s.prepareFile(ctx); err != nil {
		return nil, errors.Join(s.explain(err), s.Close())
	}
	return s, nil
}

func open(dir string) (*Store, error) {
	dir, err := filepath.Abs(dir)
	if err == nil {
		err = os.MkdirAll(dir, 0o700)
	}
	if err != nil {
		return nil, err
	}
	resolved, err := filepath.EvalSymlinks(dir)
	if err != nil {
		return nil, err
	}
	s := &Store{
		path: filepath.Join(resolved, fileName), lock: flock.New(filepath.Join(resolved, lockName)),
		localLock: make(chan struct{}, 1), statements: map[string]*sql.Stmt{},
		claims: claims{dir: filepath.Join(resolved, claimsName), own: map[string][]string{}},
	}
	for _, dir := range spellings(dir, resolved) {
		for _, name := range []string{fileName, fileName + "-wal", fileName + "-shm", lockName} {
			s.files = append(s.files, filepath.Join(dir, name))
		}
	}
	// SQLite would make the file readable by all. It is never opened here once it
	// exists: closing it would drop the locks that SQLite holds in this process.
	if err := create(s.path); err != nil && !errors.Is(err, fs.ErrExist) {
		return nil, err
	}
	uri := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(s.path), "/"), RawQuery: url.Values{
		"_txlock": {"immediate"},
		"_pragma": {"busy_timeout(30000)", "synchronous(FULL)", "fullfsync(ON)", "journal_size_limit(8388608)"},
	}.Encode()}
	if s.db, err = sql.Open("sqlite", uri.String()); err != nil {
		return nil, err
	}
	s.db.SetMaxIdleConns(4)
	return s, nil
}

// spellings returns dir with ever more of its links followed. Moving a folder that
// holds one of those links would lose the state as surely as moving the state.
func spellings(dir, resolved string) []string {
	all := []string{resolved}
	for above := dir; dir != resolved && above != filepath.Dir(above); {
		above = filepath.Dir(above)
		if target, err := filepath.EvalSymlinks(above); err == nil {
			all = append(all, filepath.Join(target, dir[len(above):]))
		}
	}
	return slices.Compact(all)
}

// creating keeps a second Open in this process from using the file before the
// first has closed it.
var creating sync.Mutex

func create(path string) error {
	creating.Lock()
	defer creating.Unlock()
	file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	return file.Close()
}

// Close closes the store. Calls that are under way should have returned.
func (s *Store) Close() error { return s.db.Close() }

// Files implements [renametask.Store].
func (s *Store) Files() []string { return slices.Clone(s.files) }

// statement returns query compiled, which for small reads is most of their cost.
func (s *Store) statement(query string) (*sql.Stmt, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if st := s.statements[query]; st != nil {
		return st, nil
	}
	st, err := s.db.Prepare(query)
	if err == nil {
		s.statements[query] = st
	}
	return st, err
}

// collect runs a query and scans each row. A query is short, and an interrupt can
// outlast it and hit the next, so ctx is looked at only before it starts.
func collect[T any](ctx context.Context, s *Store, scan func(*sql.Rows) (T, error), query string, args ...any) ([]T, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	st, err := s.statement(query)
	if err != nil {
		return nil, s.explain(err)
	}
	rows, err := st.Query(args...)
	if err != nil {
		return nil, s.explain(err)
	}
	defer rows.Close()
	var all []T
	for rows.Next() {
		v, err := scan(rows)
		if err != nil {
			return nil, s.explain(err)
		}
		all = append(all, v)
	}
	return all, s.explain(rows.Err())
}

// one is collect for a single row; missing is the error if there is none.
func one[T any](ctx context.Context, s *Store, missing error, scan func(*sql.Rows) (T, error), query string, args ...any) (v T, err error) {
	all, err := collect(ctx, s, scan, query, args...)
	if err != nil {
		return v, err
	}
	if len(all) == 0 {
		return v, missing
	}
	return all[0], nil
}

func scalar[T any](rows *sql.Rows) (v T, err error) {
	err = rows.Scan(&v)
	return v, err
}
