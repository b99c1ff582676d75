package renametask_test

import (
	"context"
	"errors"
	"path/filepath"
	"strings"
	"sync/atomic"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/folderkit/folderkit/renametask"
	"github.com/folderkit/folderkit/renametask/storetest"
	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/smmtest"
)

type tree = smmtest.Tree

// tester is what testing.T and rapid.T have in common.
type tester interface {
	Helper()
	Errorf(format string, args ...any)
	Fatalf(format string, args ...any)
}

// A world is a library with a recognized folder Show in it.
type world struct {
	tester
	*renametask.Service
	ctx   context.Context
	mem   *smmtest.Mem // nil on a real disk
	store renametask.Store
	root  string
	show  string
}

// inMemory returns a world whose Show holds files.
func inMemory(t tester, ignoreCase bool, files tree) *world {
	mem := smmtest.NewMem("/tv")
	mem.IgnoreCase = ignoreCase
	mem.MkdirAll("/tv/Show")
	mem.WriteTree("/tv/Show", files)
	w := newWorld(t, mem, storetest.NewMem())
	w.mem = mem
	return w
}

func newWorld(t tester, fsys smm.FS, store renametask.Store) *world {
	w := &world{tester: t, Service: renametask.New(smm.NewLibrary(fsys), store), ctx: context.Background(), store: store, root: fsys.Roots()[0]}
	w.show = w.at("Show")
	w.remember(w.show)
	return w
}

// remember stores metadata in which each file is an episode of its own.
func (w *world) remember(folder string) {
	w.Helper()
	listing, err := w.Library().ListFiles(w.ctx, folder, smm.ListOptions{})
	w.must(err)
	m := smm.Metadata{Folder: folder, Type: smm.TVShow, Title: filepath.Base(folder)}
	for i, path := range listing.Files {
		m.Files = append(m.Files, smm.MediaFile{Path: path, Season: 1, Episodes: []int{i + 1}})
	}
	w.must(w.store.Commit(w.ctx, renametask.Change{Metadata: []smm.Metadata{m}}))
}

func (w *world) at(name string) string { return filepath.Join(w.root, name) }

func (w *world) must(err error) {
	w.Helper()
	if err != nil {
		w.Fatalf("%v", err)
	}
}

func (w *world) is(err, want error) {
	w.Helper()
	if !errors.Is(err, want) {
		w.Fatalf("error is %v, want %v", err, want)
	}
}

func (w *world) mentions(err error, words ...string) {
	w.Helper()
	for _, word := range words {
		if err == nil || !strings.Contains(err.Error(), word) {
			w.Errorf("error does not mention %q: %v", word, err)
		}
	}
}

func equal[T any](w tester, what string, got, want T) {
	w.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		w.Fatalf("%s (-want +got):\n%s", what, diff)
	}
}

// renames reads pairs written "from>to".
func renames(pairs ...string) []smm.Rename {
	all := make([]smm.Rename, len(pairs))
	for i, pair := range pairs {
		all[i].From, all[i].To, _ = strings.Cut(pair, ">")
	}
	return all
}

// files returns a tree in which each file holds its own name.
func files(names ...string) tree {
	t := tree{}
	for _, name := range names {
		if t[name] = name; strings.HasSuffix(name, "/") {
			t[name] = ""
		}
	}
	return t
}

func (w *world) begin(pairs ...string) string {
	w.Helper()
	return w.beginIn(w.show, pairs...)
}

func (w *world) beginIn(folder string, pairs ...string) string {
	w.Helper()
	t, err := w.Begin(w.ctx, folder, renametask.BeginOptions{Renames: renames(pairs...)})
	w.must(err)
	return t.ID
}

func (w *world) apply(pairs ...string) string {
	w.Helper()
	id := w.begin(pairs...)
	w.must(w.end(id))
	return id
}

func (w *world) end(id string) error {
	_, err := w.End(w.ctx, id)
	return err
}

func (w *world) undo(id string) error {
	_, err := w.Undo(w.ctx, id, renametask.UndoOptions{})
	return err
}

func (w *world) renameFolder(from, to string) (string, error) {
	t, err := w.RenameFolder(w.ctx, w.at(from), w.at(to))
	return t.ID, err
}

func (w *world) tree(dir string) tree {
	w.Helper()
	got, err := smmtest.ReadTree(w.Library().FS(), dir)
	w.must(err)
	return got
}

func (w *world) holds(want tree) {
	w.Helper()
	equal(w, "Show", w.tree(w.show), want)
}

func (w *world) task(id string) renametask.Task {
	w.Helper()
	t, err := w.Task(w.ctx, id)
	w.must(err)
	return t
}

func (w *world) state(id string, want renametask.State) {
	w.Helper()
	equal(w, "state", w.task(id).State, want)
}

func (w *world) preview(id string) renametask.Preview {
	w.Helper()
	p, err := w.Preview(w.ctx, id)
	w.must(err)
	return p
}

// episodes returns the number of each file in a folder's metadata.
func (w *world) episodes(folder string) map[string]int {
	w.Helper()
	m, err := w.Metadata(w.ctx, folder)
	w.must(err)
	got := map[string]int{}
	for _, f := range m.Files {
		got[f.Path] = f.Episodes[0]
	}
	return got
}

// onCall runs do before the nth call of op, counted from 1, and fails that call with
// what do returns.
func (w *world) onCall(op string, n int, do func() error) {
	var calls atomic.Int64
	w.mem.Before = func(called, _ string) error {
		if called == op && calls.Add(1) == int64(n) {
			return do()
		}
		return nil
	}
}

// refuse makes every call of op on one path fail.
func (w *world) refuse(op, path string, err error) {
	w.mem.Before = func(called, on string) error {
		if called == op && on == path {
			return err
		}
		return nil
	}
}

var errDisk = errors.New("disk error")

// killAt stops call at its nth rename, as a kill would: with no rollback.
func (w *world) killAt(n int, call func() error) {
	w.Helper()
	w.onCall("Rename", n, func() error { panic(errDisk) })
	defer func() {
		w.mem.Before = nil
		if recover() == nil {
			w.Fatalf("the run did not reach rename %d", n)
		}
	}()
	_ = call()
}
