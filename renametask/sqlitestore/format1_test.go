package sqlitestore_test

import (
	"bytes"
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/folderkit/folderkit/renametask"
	"github.com/folderkit/folderkit/renametask/sqlitestore"
)

func format1Folder(t *testing.T) (dir, file string) {
	dir = t.TempDir()
	file = filepath.Join(dir, "folderkit.db")
	data, err := os.ReadFile("testdata/format1.db")
	must(t, err)
	must(t, os.WriteFile(file, data, 0o600))
	return dir, file
}

func TestSeveralProgramsMigrateOneFileAtOnce(t *testing.T) {
	dir, _ := format1Folder(t)
	var wg sync.WaitGroup
	for range 4 {
		wg.Go(func() {
			s, err := sqlitestore.Open(t.Context(), dir)
			if err != nil {
				t.Error(err)
				return
			}
			defer s.Close()
			if n, err := s.Count(t.Context(), renametask.Query{}); n != 4 {
				t.Errorf("got %d tasks, %v", n, err)
			}
		})
	}
	wg.Wait()
}

// Such a program would take the plan of a live run for one that was killed.
func TestRunningProgramOfFormat1CannotReadTasksAfterTheMigration(t *testing.T) {
	dir, file := format1Folder(t)
	old, err := sql.Open("sqlite", file)
	must(t, err)
	defer old.Close()
	read := func() error {
		return old.QueryRow("SELECT revision FROM tasks WHERE phase != ''").Scan(new(int))
	}
	must(t, read())
	open(t, dir)
	if err := read(); err == nil || errors.Is(err, sql.ErrNoRows) {
		t.Errorf("reading gave %v", err)
	}
}

func TestFailedMigrationLeavesTheFileUntouched(t *testing.T) {
	dir, file := format1Folder(t)
	db, err := sql.Open("sqlite", file)
	must(t, err)
	_, err = db.Exec("UPDATE metadata SET data = substr(data, 2)")
	must(t, errors.Join(err, db.Close()))
	before, _ := os.ReadFile(file)
	if _, err := sqlitestore.Open(t.Context(), dir); !errors.Is(err, sqlitestore.ErrDamaged) {
		t.Errorf("error is %v, want %v", err, sqlitestore.ErrDamaged)
	}
	if after, _ := os.ReadFile(file); !bytes.Equal(before, after) {
		t.Error("the file was changed")
	}
}
