package folderkit

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/folderkit/folderkit/renametask"
	"github.com/folderkit/folderkit/renametask/sqlitestore"
	"github.com/folderkit/folderkit/smm"
)

type files map[string]string

var oldData = files{"folderkit.db": "history", "folderkit.db-wal": "log", "tokens/a.json": "sign-in"}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t *testing.T, dir string, all files) string {
	for name, text := range all {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o700))
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
	return dir
}

func holds(t *testing.T, dir string, want files) {
	t.Helper()
	got := files{}
	_ = fs.WalkDir(os.DirFS(dir), ".", func(name string, e fs.DirEntry, err error) error {
		if err == nil && !e.IsDir() && !strings.HasSuffix(name, ".lock") {
			data, _ := os.ReadFile(filepath.Join(dir, name))
			got[name] = string(data)
		}
		return nil
	})
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", dir, diff)
	}
}

func TestEachOfSeveralProgramsFindsAllTheMovedData(t *testing.T) {
	for name, rename := range map[string]func(from, to string) error{
		"on one disk":  os.Rename,
		"on two disks": func(string, string) error { return errors.New("not the same device") },
	} {
		t.Run(name, func(t *testing.T) {
			old, dir := write(t, filepath.Join(t.TempDir(), "old"), oldData), filepath.Join(t.TempDir(), "new")
			var wg sync.WaitGroup
			for range 8 {
				wg.Go(func() {
					if err := moveData(old, dir, rename); err != nil {
						t.Error(err)
					}
					holds(t, dir, oldData)
				})
			}
			wg.Wait()
			if !isMissing(old) {
				t.Error("the old folder is still there")
			}
		})
	}
}

func TestMoveThatWasKilledIsFinished(t *testing.T) {
	for killedAt := range len(oldData) {
		old, dir := write(t, t.TempDir(), oldData), t.TempDir()
		func() {
			defer func() { _ = recover() }()
			_ = moveData(old, dir, func(from, to string) error {
				if killedAt == 0 {
					panic("killed")
				}
				killedAt--
				return os.Rename(from, to)
			})
		}()
		must(t, moveData(old, dir, os.Rename))
		holds(t, dir, oldData)
	}
}

func TestSecondHistoryStaysWholeWhereItIs(t *testing.T) {
	old, dir := write(t, t.TempDir(), oldData), write(t, t.TempDir(), files{"folderkit.db": "another"})
	must(t, moveData(old, dir, os.Rename))
	holds(t, dir, files{"folderkit.db": "another", "tokens/a.json": "sign-in"})
	left := maps.Clone(oldData)
	delete(left, "tokens/a.json")
	holds(t, old, left)
}

func TestDataDirHasTheHistoryOfTheLastRelease(t *testing.T) {
	home := t.TempDir()
	for name, value := range map[string]string{"HOME": home, "USERPROFILE": home, "LOCALAPPDATA": filepath.Join(home, "Local"), "XDG_DATA_HOME": ""} {
		t.Setenv(name, value)
	}
	old, want := ".local/share/folderkit", ".local/share/folderkit"
	switch runtime.GOOS {
	case "windows":
		old, want = "Local/folderkit", ".folderkit"
	case "darwin":
		old, want = "Library/Application Support/folderkit", "Library/Application Support/folderkit"
	}
	store, err := sqlitestore.Open(t.Context(), filepath.Join(home, old))
	must(t, err)
	must(t, store.Commit(t.Context(), renametask.Change{Metadata: []smm.Metadata{{Folder: "show", Title: "Fog"}}}))
	if runtime.GOOS == "windows" {
		if _, err := DataDir(); err == nil || !strings.Contains(err.Error(), "close every folderkit program") {
			t.Errorf("while the history is in use, the error is %v", err)
		}
	}
	must(t, store.Close())

	dir, err := DataDir()
	if err != nil || dir != filepath.Join(home, want) {
		t.Fatalf("got %q, %v", dir, err)
	}
	store, err = sqlitestore.Open(t.Context(), dir)
	must(t, err)
	defer store.Close()
	if m, err := store.Metadata(t.Context(), "show"); m.Title != "Fog" {
		t.Errorf("got %+v, %v", m, err)
	}
}
