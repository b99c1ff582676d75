//go:build linux || darwin

package osfs

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/sys/unix"
	"pgregory.net/rapid"

	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/disk"
	"github.com/folderkit/folderkit/smm/smmtest"
)

// likeFUSE makes every disk one with no rename that refuses to replace.
func likeFUSE(t *testing.T) {
	replace(t, &renameExclusive, func(int, string, int, string) error { return unix.EINVAL })
	replace(t, &usesPlaceholders, func(place, int) bool { return true })
}

func holds(t *testing.T, f *FS, want smmtest.Tree) {
	t.Helper()
	if got, err := smmtest.ReadTree(f, f.roots[0]); !maps.Equal(got, want) || err != nil {
		t.Errorf("the disk holds %v, %v; want %v", got, err, want)
	}
}

func TestConformanceWithNoExclusiveRename(t *testing.T) {
	likeFUSE(t)
	for _, placeholders := range []bool{true, false} {
		replace(t, &usesPlaceholders, func(place, int) bool { return placeholders })
		smmtest.TestFS(t, func(t *testing.T, tree smmtest.Tree) smm.FS {
			f, _ := library(t, tree)
			return f
		})
	}
}

func TestNameIsTakenBeforeTheRename(t *testing.T) {
	likeFUSE(t)
	f, at := library(t, smmtest.Tree{"a": "a"})
	replace(t, &renamePlain, func(fromDir int, from string, toDir int, to string) error {
		if err := createByOpening(toDir, to); !errors.Is(err, fs.ErrExist) {
			t.Errorf("another program creating the destination gets %v", err)
		}
		return unix.Renameat(fromDir, from, toDir, to)
	})
	if err := f.Rename(at("a"), at("b")); err != nil {
		t.Error(err)
	}
	holds(t, f, smmtest.Tree{"b": "a"})
}

func TestFailedRenameRemovesOnlyItsPlaceholder(t *testing.T) {
	likeFUSE(t)
	before := smmtest.Tree{"a": "a", "void": "", "dir/x": "x"}
	f, at := library(t, before)
	replace(t, &renamePlain, func(int, string, int, string) error { return unix.EIO })
	for _, name := range []string{"a", "void", "dir"} {
		if err := f.Rename(at(name), at("b")); !errors.Is(err, unix.EIO) {
			t.Errorf("%s: error is %v", name, err)
		}
	}
	holds(t, f, before)

	// NFS can report a failure for a rename that it made.
	replace(t, &renamePlain, func(fromDir int, from string, toDir int, to string) error {
		return errors.Join(unix.Renameat(fromDir, from, toDir, to), unix.ENOENT)
	})
	_ = f.Rename(at("void"), at("b"))
	_ = f.Rename(at("a"), at("c"))
	holds(t, f, smmtest.Tree{"c": "a", "b": "", "dir/x": "x"})
}

func TestPlaceholdersAreRemovedOnlyWhereTheyAreMade(t *testing.T) {
	before := smmtest.Tree{"a": "a", "b": "", "dir/x": "x", "new/": ""}
	f, at := library(t, before)
	removeBoth := func() {
		if err := errors.Join(f.RemovePlaceholder(at("a"), at("b")), f.RemovePlaceholder(at("dir"), at("new"))); err != nil {
			t.Error(err)
		}
	}
	replace(t, &usesPlaceholders, func(place, int) bool { return false })
	removeBoth()
	holds(t, f, before)
	likeFUSE(t)
	removeBoth()
	holds(t, f, smmtest.Tree{"a": "a", "dir/x": "x"})
}

func TestMacOSAnswers(t *testing.T) {
	f, at := library(t, smmtest.Tree{"dir/": ""})
	replace(t, &fsync, func(*os.File) error { return unix.ENOTTY })
	if err := f.Sync(at("dir")); err != nil {
		t.Errorf("syncing a folder on exFAT: %v", err)
	}

	replace(t, &isMac, true)
	replace(t, &statRoot, func(string) (fs.FileInfo, error) { return nil, &fs.PathError{Op: "stat", Err: unix.EPERM} })
	_, err := New(at("dir"))
	if !errors.Is(err, fs.ErrPermission) || !strings.Contains(err.Error(), "Privacy & Security") || strings.Contains(err.Error(), "its permissions") {
		t.Errorf("a denial for privacy gives %v", err)
	}
	if err := portable(unix.EACCES); errors.Is(err, disk.ErrDeniedBySystem) {
		t.Errorf("a file's own permissions give %v", err)
	}
}

func TestLinksAreFollowedAsTheSystemDoes(t *testing.T) {
	tree := smmtest.Tree{"a/b/c/": "", "a/up": "-> ..", "deep": "-> a/b/c", "a/b/round": "-> ../../deep/..", "chain": "-> ./deep", "loop": "-> loop"}
	_, at := library(t, tree)
	if err := os.Symlink(at("a/b"), at("absolute")); err != nil {
		t.Fatal(err)
	}
	names := rapid.SliceOfN(rapid.SampledFrom([]string{"a", "b", "c", "up", "deep", "round", "chain", "loop", "absolute"}), 1, 4)
	rapid.Check(t, func(t *rapid.T) {
		path := at(filepath.Join(names.Draw(t, "names")...))
		got := followLinks(path, func(string) {})
		if want, err := filepath.EvalSymlinks(path); err == nil && got != want {
			t.Fatalf("%s leads to %s, want %s", path, got, want)
		}
	})
}
