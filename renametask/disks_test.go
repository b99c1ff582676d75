package renametask_test

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/folderkit/folderkit/renametask/sqlitestore"
	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/osfs"
	"github.com/folderkit/folderkit/smm/smmtest"
)

// mounted returns a new folder on the mount that an environment variable names.
func mounted(t *testing.T, variable string) string {
	t.Helper()
	mount := os.Getenv(variable)
	if mount == "" && os.Getenv("FOLDERKIT_REQUIRE_ALL") == "1" {
		t.Fatal(variable, "is not set")
	} else if mount == "" {
		t.Skip(variable, "is not set; see CONTRIBUTING.md")
	}
	dir, err := os.MkdirTemp(mount, "test")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { os.RemoveAll(dir) })
	return dir
}

// exFAT ignores case, has no links, and has no rename that refuses to replace.
func exFAT(t *testing.T) string { return mounted(t, "FOLDERKIT_EXFAT") }

func write(t testing.TB, dir string, files tree) {
	t.Helper()
	err := files.Write(dir)
	if _, link := errors.AsType[*os.LinkError](err); link && (runtime.GOOS == "windows" || errors.Is(err, errors.ErrUnsupported)) {
		t.Skip("this disk has no links")
	} else if err != nil {
		t.Fatal(err)
	}
}

func realFS(t testing.TB, roots ...string) smm.FS {
	t.Helper()
	fsys, err := osfs.New(roots...)
	if err != nil {
		t.Fatal(err)
	}
	return fsys
}

func realStore(t testing.TB, dir string) *sqlitestore.Store {
	t.Helper()
	store, err := sqlitestore.Open(t.Context(), dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { store.Close() })
	return store
}

// onDisk returns a world in the real folder root, with the real store.
func onDisk(t testing.TB, root string, files tree) *world {
	write(t, root, tree{"Show/": ""})
	write(t, filepath.Join(root, "Show"), files)
	return newWorld(t, realFS(t, root), realStore(t, t.TempDir()))
}

// onEveryDisk runs test in memory with case respected and ignored, in a temporary
// folder, and on exFAT.
func onEveryDisk(t *testing.T, files tree, test func(*testing.T, *world)) {
	t.Run("memory", func(t *testing.T) { test(t, inMemory(t, false, files)) })
	t.Run("memory ignoring case", func(t *testing.T) { test(t, inMemory(t, true, files)) })
	t.Run("disk", func(t *testing.T) { test(t, onDisk(t, t.TempDir(), files)) })
	t.Run("exFAT", func(t *testing.T) { test(t, onDisk(t, exFAT(t), files)) })
}

func (w *world) ignoresCase() bool {
	_, err := w.Library().FS().Stat(w.at("SHOW"))
	return err == nil
}

func TestFilesystemSuiteOnExFAT(t *testing.T) {
	smmtest.TestFS(t, func(t *testing.T, files tree) smm.FS {
		root := exFAT(t)
		write(t, root, files)
		return realFS(t, root)
	})
}

func TestNameThatExFATRefuses(t *testing.T) {
	before := files("a.mkv", "b.mkv", "c.mkv")
	w := onDisk(t, exFAT(t), before)
	for _, to := range []string{"New/Part 2: The End.mkv", "What?/c.mkv"} {
		err := w.end(w.begin("a.mkv>b.mkv", "b.mkv>New/a.mkv", "c.mkv>"+to))
		w.mentions(err, "allows the name", "Every file is back")
		w.holds(before)
	}
}
