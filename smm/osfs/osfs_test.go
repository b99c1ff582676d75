package osfs_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/osfs"
	"github.com/folderkit/folderkit/smm/smmtest"
)

func write(t *testing.T, dir string, tree smmtest.Tree) {
	t.Helper()
	err := tree.Write(dir)
	if _, link := errors.AsType[*os.LinkError](err); link && runtime.GOOS == "windows" {
		t.Skip("making links needs Developer Mode")
	} else if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, tree smmtest.Tree) smm.FS {
	root := filepath.Join(t.TempDir(), "library")
	write(t, root, tree)
	fsys, err := osfs.New(root)
	if err != nil {
		t.Fatal(err)
	}
	return fsys
}

func TestConformance(t *testing.T) { smmtest.TestFS(t, open) }

func TestNew(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, smmtest.Tree{"real/a.mkv": "", "link": "-> real"})
	at := func(name string) string { return filepath.Join(dir, name) }
	for name, test := range map[string]struct {
		dirs  []string
		roots int
		want  error
	}{
		"none":                        {want: smm.ErrInvalidInput},
		"an empty name":               {dirs: []string{""}, want: smm.ErrInvalidInput},
		"a file":                      {dirs: []string{at("real/a.mkv")}, want: smm.ErrNotDirectory},
		"only a missing folder":       {dirs: []string{at("gone")}, want: smm.ErrFolderNotFound},
		"an unplugged disk among two": {dirs: []string{at("gone"), at("real")}, roots: 2},
		"one folder under two names":  {dirs: []string{at("link"), at("real") + "/"}, roots: 1},
	} {
		fsys, err := osfs.New(test.dirs...)
		if !errors.Is(err, test.want) || err == nil && len(fsys.Roots()) != test.roots {
			t.Errorf("%s: got %+v, %v; want %d roots, %v", name, fsys, err, test.roots, test.want)
		}
	}
}

func TestHardLinkIsNotReplaced(t *testing.T) {
	fsys := open(t, smmtest.Tree{"a": "a"})
	a, b := filepath.Join(fsys.Roots()[0], "a"), filepath.Join(fsys.Roots()[0], "b")
	if err := os.Link(a, b); err != nil {
		t.Fatal(err)
	}
	if err := fsys.Rename(a, b); !errors.Is(err, smm.ErrDestinationExists) {
		t.Errorf("error is %v, want %v", err, smm.ErrDestinationExists)
	}
}

func TestFolderLargerThanOneRead(t *testing.T) {
	tree := smmtest.Tree{}
	for i := range 1500 {
		tree[fmt.Sprintf("%0*d", 1+i%100, i)] = ""
	}
	fsys := open(t, tree)
	entries, err := fsys.ReadDir(fsys.Roots()[0])
	for _, e := range entries {
		delete(tree, e.Name)
	}
	if err != nil || len(entries) != 1500 || len(tree) != 0 {
		t.Errorf("got %d entries and error %v; %d names are missing", len(entries), err, len(tree))
	}
}

func ExampleNew() {
	dir, _ := os.MkdirTemp("", "library")
	defer os.RemoveAll(dir)

	fsys, err := osfs.New(dir)
	if err != nil {
		panic(err)
	}
	_, err = fsys.ReadDir(filepath.Dir(fsys.Roots()[0]))
	fmt.Println(errors.Is(err, smm.ErrOutsideLibrary))
	// Output: true
}
