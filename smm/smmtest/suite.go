package smmtest

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/folderkit/folderkit/smm"
)

// TestFS checks that a filesystem keeps the promises of [smm.FS]. For each subtest,
// open returns a new one with a single root that holds tree. If the filesystem
// cannot hold it, such as one with no links, open skips the subtest.
//
// Each optional interface of package disk is checked if the filesystem has it.
func TestFS(t *testing.T, open func(t *testing.T, tree Tree) smm.FS) {
	files := Tree{"a.mkv": "a", "b.mkv": "bb", "dir/c.mkv": "ccc", "empty/": ""}
	links := Tree{"a.mkv": "a", "dir/c.mkv": "ccc", "empty/": "", "file": "-> a.mkv", "folder": "-> dir", "hollow": "-> empty", "dangling": "-> gone", "out": "-> .."}
	for _, test := range []struct {
		name string
		tree Tree
		run  func(suite)
	}{
		{"reads", files, suite.reads},
		{"renames", files, suite.renames},
		{"never replaces", files, suite.neverReplaces},
		{"one rename wins a race", Tree{"0": "0", "1": "1", "2": "2", "3": "3", "4": "4", "5": "5", "6": "6", "7": "7"}, suite.race},
		{"makes and removes folders", files, suite.folders},
		{"stays inside its roots", files, suite.confined},
		{"tells links apart", links, suite.links},
		{"follows no link", links, suite.followsNoLink},
		{"knows a file after a rename", files, suite.identity},
		{"folders inherit and regain their access", files, suite.access},
		{"locks folders", files, suite.locks},
		{"describes its disk", files, suite.volume},
		{"makes hard links", files, suite.hardLinks},
		{"copies", files, suite.copies},
		{"removes only spares", files, suite.spares},
		{"removes only partial copies and placeholders", Tree{"a.mkv": "a", "b.mkv": "bb", "void": "", "dir/c.mkv": "ccc", ".folderkit-1": "parked"}, suite.leftovers},
		{"links, copies and removes through no link", links, suite.abilitiesFollowNoLink},
	} {
		t.Run(test.name, func(t *testing.T) {
			fsys := open(t, test.tree)
			test.run(suite{T: t, fs: fsys, root: fsys.Roots()[0], tree: test.tree})
		})
	}
}

type suite struct {
	*testing.T
	fs   smm.FS
	root string
	tree Tree
}

func (s suite) at(name string) string { return filepath.Join(s.root, name) }

func (s suite) is(what string, err, want error) {
	s.Helper()
	if !errors.Is(err, want) {
		s.Errorf("%s: error is %v, want %v", what, err, want)
	}
}

func (s suite) holds(want Tree) {
	s.Helper()
	got, err := ReadTree(s.fs, s.root)
	s.is("reading the tree", err, nil)
	if diff := cmp.Diff(want, got); diff != "" {
		s.Errorf("tree (-want +got):\n%s", diff)
	}
}

func (s suite) stat(name string) smm.Info {
	s.Helper()
	info, err := s.fs.Stat(s.at(name))
	s.is("Stat "+name, err, nil)
	return info
}

func second[T any](_ T, err error) error { return err }

func (s suite) reads() {
	s.holds(s.tree)
	if info := s.stat("dir/c.mkv"); info.Kind != smm.File || info.Size != 3 || info.ModTime.IsZero() {
		s.Errorf("Stat of a file of 3 bytes = %+v", info)
	}
	if root, dir := s.stat(""), s.stat("dir"); root.Kind != smm.Folder || dir.Kind != smm.Folder || root.Device != dir.Device {
		s.Errorf("Stat of the root = %+v, and of a folder in it = %+v", root, dir)
	}
	if data, err := s.fs.ReadFile(s.at("dir/c.mkv"), 2); string(data) != "cc" || err != nil {
		s.Errorf("ReadFile with a limit of 2 = %q, %v", data, err)
	}
	if got, err := s.fs.Resolve(s.at("dir/new/x")); got != s.at("dir/new/x") || err != nil {
		s.Errorf("Resolve of a missing path = %q, %v", got, err)
	}
	if second(s.fs.ReadFile(s.at("dir"), 1)) == nil {
		s.Error("ReadFile of a folder succeeded")
	}
	s.is("Stat of a missing file", second(s.fs.Stat(s.at("x"))), fs.ErrNotExist)
	s.is("Stat in a missing folder", second(s.fs.Stat(s.at("x/y"))), fs.ErrNotExist)
	s.is("Stat through a file", second(s.fs.Stat(s.at("a.mkv/y"))), smm.ErrNotDirectory)
	s.is("ReadDir of a missing folder", second(s.fs.ReadDir(s.at("x"))), fs.ErrNotExist)
	s.is("ReadDir of a file", second(s.fs.ReadDir(s.at("a.mkv"))), smm.ErrNotDirectory)
}

func (s suite) renames() {
	before := s.stat("a.mkv")
	s.is("within a folder", s.fs.Rename(s.at("a.mkv"), s.at("Amélie 1.mkv")), nil)
	s.is("to another folder", s.fs.Rename(s.at("Amélie 1.mkv"), s.at("dir/a.mkv")), nil)
	s.is("a folder", s.fs.Rename(s.at("dir"), s.at("empty/new")), nil)
	s.is("a missing file", s.fs.Rename(s.at("x"), s.at("y")), fs.ErrNotExist)
	s.is("into a missing folder", s.fs.Rename(s.at("b.mkv"), s.at("x/y")), fs.ErrNotExist)
	if s.fs.Rename(s.at("empty"), s.at("empty/new/x")) == nil {
		s.Error("a folder moved into itself")
	}
	s.is("Sync", s.fs.Sync(s.at("empty/new")), nil)
	s.is("Sync of the root", s.fs.Sync(s.root), nil)
	s.holds(Tree{"b.mkv": "bb", "empty/new/a.mkv": "a", "empty/new/c.mkv": "ccc"})
	if after := s.stat("empty/new/a.mkv"); !after.ModTime.Equal(before.ModTime) {
		s.Errorf("renaming changed the modification time from %v to %v", before.ModTime, after.ModTime)
	}
}

func (s suite) neverReplaces() {
	for _, r := range []smm.Rename{
		{From: "a.mkv", To: "b.mkv"}, {From: "a.mkv", To: "dir/c.mkv"}, {From: "a.mkv", To: "empty"},
		{From: "dir", To: "empty"}, {From: "empty", To: "dir"}, {From: "dir", To: "a.mkv"},
	} {
		s.is(r.From+" to "+r.To, s.fs.Rename(s.at(r.From), s.at(r.To)), smm.ErrDestinationExists)
	}
	if second(s.fs.Stat(s.at("B.MKV"))) == nil {
		s.is("to another spelling of a taken name", s.fs.Rename(s.at("a.mkv"), s.at("B.MKV")), smm.ErrDestinationExists)
	}
	s.holds(s.tree)
}

func (s suite) race() {
	errs := make([]error, len(s.tree))
	var wg sync.WaitGroup
	for i := range errs {
		wg.Go(func() { errs[i] = s.fs.Rename(s.at(fmt.Sprint(i)), s.at("prize")) })
	}
	wg.Wait()
	want := Tree{}
	for i, err := range errs {
		if name := fmt.Sprint(i); err == nil && want["prize"] == "" {
			want["prize"] = name
		} else {
			s.is("a rename that lost", err, smm.ErrDestinationExists)
			want[name] = name
		}
	}
	s.holds(want)
}

func (s suite) folders() {
	s.is("Mkdir", s.fs.Mkdir(s.at("new")), nil)
	s.is("Mkdir again", s.fs.Mkdir(s.at("new")), fs.ErrExist)
	s.is("Mkdir over a file", s.fs.Mkdir(s.at("a.mkv")), fs.ErrExist)
	s.is("Mkdir in a missing folder", s.fs.Mkdir(s.at("x/y")), fs.ErrNotExist)
	s.is("Rmdir", s.fs.Rmdir(s.at("empty")), nil)
	s.is("Rmdir again", s.fs.Rmdir(s.at("empty")), fs.ErrNotExist)
	s.is("Rmdir of a folder with a file", s.fs.Rmdir(s.at("dir")), fs.ErrExist)
	s.is("Rmdir of a file", s.fs.Rmdir(s.at("a.mkv")), smm.ErrNotDirectory)
	s.is("Sync of a missing folder", s.fs.Sync(s.at("empty")), fs.ErrNotExist)
	impossible := s.at(strings.Repeat("x", 300))
	s.is("Stat of a name that is too long", second(s.fs.Stat(impossible)), fs.ErrNotExist)
	s.is("Rmdir of a name that is too long", s.fs.Rmdir(impossible), fs.ErrNotExist)
	s.is("Sync of a name that is too long", s.fs.Sync(impossible), fs.ErrNotExist)
	s.holds(Tree{"a.mkv": "a", "b.mkv": "bb", "dir/c.mkv": "ccc", "new/": ""})
}

// everyCall tries each method on a path that none may reach.
func (s suite) everyCall(path string, want error) {
	s.Helper()
	s.is("ReadDir "+path, second(s.fs.ReadDir(path)), want)
	s.is("Stat "+path, second(s.fs.Stat(path)), want)
	s.is("ReadFile "+path, second(s.fs.ReadFile(path, 1)), want)
	s.is("Readlink "+path, second(s.fs.Readlink(path)), want)
	s.is("Mkdir "+path, s.fs.Mkdir(path), want)
	s.is("Rmdir "+path, s.fs.Rmdir(path), want)
	s.is("Sync "+path, s.fs.Sync(path), want)
	s.is("Rename to "+path, s.fs.Rename(s.at("a.mkv"), path), want)
	s.is("Rename from "+path, s.fs.Rename(path, s.at("x")), want)
}

func (s suite) confined() {
	s.everyCall(s.root+" 2", smm.ErrOutsideLibrary)
	s.everyCall(s.root+filepath.FromSlash("/../x"), smm.ErrOutsideLibrary)
	s.is("Rename of the root", s.fs.Rename(s.root, s.at("dir/x")), smm.ErrOutsideLibrary)
	s.is("Rmdir of the root", s.fs.Rmdir(s.root), smm.ErrOutsideLibrary)
	s.holds(s.tree)
}

func (s suite) links() {
	want := map[string]smm.Kind{
		"a.mkv": smm.File, "dir": smm.Folder, "empty": smm.Folder, "file": smm.Link, "dangling": smm.Link,
		"folder": smm.FolderLink, "hollow": smm.FolderLink, "out": smm.FolderLink,
	}
	entries, err := s.fs.ReadDir(s.root)
	s.is("ReadDir", err, nil)
	for _, e := range entries {
		if stat := s.stat(e.Name).Kind; e.Kind != want[e.Name] || stat != e.Kind {
			s.Errorf("%s has kind %d in ReadDir and %d in Stat, want %d", e.Name, e.Kind, stat, want[e.Name])
		}
	}
	for path, want := range map[string]string{"folder/x": "dir/x", "out/x": "../x", "file": "file", "dangling/x": "dangling/x"} {
		if got, err := s.fs.Resolve(s.at(path)); got != s.at(want) || err != nil {
			s.Errorf("Resolve(%s) = %q, %v; want %q", path, got, err, s.at(want))
		}
	}
	s.is("Rename onto a dangling link", s.fs.Rename(s.at("a.mkv"), s.at("dangling")), smm.ErrDestinationExists)
	s.is("Rename of a link", s.fs.Rename(s.at("file"), s.at("moved")), nil)
	if target, err := s.fs.Readlink(s.at("moved")); target != "a.mkv" || err != nil {
		s.Errorf("Readlink of a renamed link = %q, %v", target, err)
	}
}

func (s suite) followsNoLink() {
	s.everyCall(s.at("out/x"), smm.ErrNotDirectory)
	s.everyCall(s.at("folder/c.mkv"), smm.ErrNotDirectory)
	s.is("ReadDir of a link", second(s.fs.ReadDir(s.at("out"))), smm.ErrNotDirectory)
	s.is("Rmdir of a link", s.fs.Rmdir(s.at("hollow")), smm.ErrNotDirectory)
	if second(s.fs.ReadFile(s.at("file"), 1)) == nil {
		s.Error("ReadFile followed a link")
	}
	s.holds(s.tree)
}
