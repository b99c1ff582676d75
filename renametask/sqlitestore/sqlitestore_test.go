package sqlitestore_test

import (
	"bytes"
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/folderkit/folderkit/renametask"
	"github.com/folderkit/folderkit/renametask/sqlitestore"
	"github.com/folderkit/folderkit/renametask/storetest"
	"github.com/folderkit/folderkit/smm"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t testing.TB, dir string) *sqlitestore.Store {
	t.Helper()
	s, err := sqlitestore.Open(t.Context(), dir)
	must(t, err)
	t.Cleanup(func() { s.Close() })
	return s
}

func TestConformance(t *testing.T) {
	storetest.TestStore(t, func(t *testing.T) (a, b renametask.Store) {
		dir := filepath.Join(t.TempDir(), "50% #1 & état") // all mean something in a URI
		return open(t, dir), open(t, dir)
	})
}

func TestFirstOpenBySeveralAtOnce(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "state")
	var wg sync.WaitGroup
	for range 8 {
		wg.Go(func() {
			s, err := sqlitestore.Open(t.Context(), dir)
			if err == nil {
				_, err = s.Count(t.Context(), renametask.Query{})
				err = errors.Join(err, s.Close())
			}
			if err != nil {
				t.Error(err)
			}
		})
	}
	wg.Wait()
}

func TestStateIsPrivate(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows keeps the user's data folder private, and has no mode bits")
	}
	dir := filepath.Join(t.TempDir(), "state")
	for _, path := range append(open(t, dir).Files(), dir) {
		info, err := os.Stat(path)
		must(t, err)
		if info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s has mode %v", path, info.Mode())
		}
	}
}

// filled returns a closed state file with a title of the given length in it.
func filled(t *testing.T, size int) (dir, file string) {
	dir = t.TempDir()
	s := open(t, dir)
	m := smm.Metadata{Folder: "/tv", Episodes: []smm.Episode{{Title: strings.Repeat("x", size)}}}
	must(t, s.Commit(t.Context(), renametask.Change{Metadata: []smm.Metadata{m}}))
	must(t, s.Close())
	return dir, filepath.Join(dir, "folderkit.db")
}

func rewrite(t *testing.T, file string, change func([]byte) []byte) {
	data, err := os.ReadFile(file)
	must(t, err)
	must(t, os.WriteFile(file, change(data), 0o600))
}

func TestUnusableFileIsRefusedUntouched(t *testing.T) {
	pragma := func(statement string) func(*testing.T, string) {
		return func(t *testing.T, file string) {
			db, err := sql.Open("sqlite", file)
			must(t, err)
			_, err = db.Exec(statement)
			must(t, errors.Join(err, db.Close()))
		}
	}
	bytesOf := func(change func([]byte) []byte) func(*testing.T, string) {
		return func(t *testing.T, file string) { rewrite(t, file, change) }
	}
	for name, test := range map[string]struct {
		spoil func(*testing.T, string)
		want  error
	}{
		"newer":             {pragma("PRAGMA user_version = 3"), sqlitestore.ErrNewer},
		"another program's": {pragma("PRAGMA application_id = 0; PRAGMA user_version = 0"), sqlitestore.ErrDamaged},
		"text":              {bytesOf(func([]byte) []byte { return []byte("not a database\n") }), sqlitestore.ErrDamaged},
		"one byte":          {bytesOf(func([]byte) []byte { return []byte("x") }), sqlitestore.ErrDamaged},
		"cut short":         {bytesOf(func(b []byte) []byte { return b[:len(b)/2] }), sqlitestore.ErrDamaged},
		"a page of zeros":   {bytesOf(func(b []byte) []byte { clear(b[8192:12288]); return b }), sqlitestore.ErrDamaged},
	} {
		t.Run(name, func(t *testing.T) {
			dir, file := filled(t, 10)
			test.spoil(t, file)
			before, _ := os.ReadFile(file)
			if _, err := sqlitestore.Open(t.Context(), dir); !errors.Is(err, test.want) || !strings.Contains(err.Error(), "folderkit.db") {
				t.Errorf("error is %v, want %v and the file's name", err, test.want)
			}
			if after, _ := os.ReadFile(file); !bytes.Equal(before, after) {
				t.Error("the file was changed")
			}
		})
	}
}

func TestFlippedBitInALargeFileIsReportedWhenRead(t *testing.T) {
	dir, file := filled(t, 3<<20)
	rewrite(t, file, func(b []byte) []byte { b[len(b)/2+100] ^= 1; return b })
	if _, err := open(t, dir).Metadata(t.Context(), "/tv"); !errors.Is(err, sqlitestore.ErrDamaged) {
		t.Errorf("error is %v, want %v", err, sqlitestore.ErrDamaged)
	}
}
