package renametask_test

import (
	"context"
	"fmt"
	"io/fs"
	"strings"
	"syscall"
	"testing"

	"github.com/folderkit/folderkit/renametask"
	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/smmtest"
)

// numbered returns n files, and renames that take them to the folders that dir names.
func numbered(n int, dir func(i int) string) (tree, []string) {
	before, pairs := tree{}, make([]string, n)
	for i := range n {
		name := fmt.Sprintf("e%03d.mkv", i+1)
		before[name], pairs[i] = name, name+">"+dir(i)+"/E"+name
	}
	return before, pairs
}

func TestSixtiethOfAHundredMovesFails(t *testing.T) {
	for _, cause := range []error{fs.ErrPermission, syscall.ENOSPC, syscall.EBUSY} {
		for _, folders := range []int{1, 10} {
			before, pairs := numbered(100, func(i int) string { return fmt.Sprint("S", i%folders) })
			w := inMemory(t, false, before)
			id := w.begin(pairs...)
			w.refuse("Rename", w.at("Show/e060.mkv"), cause)
			err := w.end(id)
			w.is(err, cause)
			w.mentions(err, `"e060.mkv"`, "Every file is back")
			w.holds(before)

			w.mem.Before = nil
			w.must(w.end(id))
		}
	}
}

func TestSomethingAppearsInTheMiddleOfEnd(t *testing.T) {
	for name, test := range map[string]struct {
		before   tree
		renames  []string
		at       int
		stranger string
	}{
		"at a destination":                      {files("a.mkv", "b.mkv"), []string{"b.mkv>y.mkv", "a.mkv>x.mkv"}, 2, "x.mkv"},
		"in a folder that the task made":        {files("a.mkv", "b.mkv"), []string{"b.mkv>n/y.mkv", "a.mkv>n/x.mkv"}, 2, "n/x.mkv"},
		"in a folder whose name is to be freed": {files("x/a"), []string{"x/a>x"}, 1, "x/new"},
	} {
		t.Run(name, func(t *testing.T) {
			w := inMemory(t, false, test.before)
			id := w.begin(test.renames...)
			w.onCall("Rename", test.at, func() error {
				w.mem.WriteFile("/tv/Show/"+test.stranger, "stranger")
				return nil
			})
			w.is(w.end(id), smm.ErrDestinationExists)
			test.before[test.stranger] = "stranger"
			w.holds(test.before)
			w.state(id, renametask.Open)
		})
	}
}

func TestKilledHalfwayPilotIsAFileAgain(t *testing.T) {
	w := inMemory(t, false, files("Pilot", "b.mkv"))
	id := w.begin("b.mkv>Pilot/b.mkv", "Pilot>p.mkv")
	w.killAt(3, func() error { return w.end(id) })
	equal(t, "half way", w.tree(w.show)["Pilot/b.mkv"], "b.mkv")
	w.must(w.Recover(w.ctx))
	w.holds(files("Pilot", "b.mkv"))
	w.state(id, renametask.Open)
}

func TestUndoKilledHalfwayLeavesTheTaskApplied(t *testing.T) {
	w := inMemory(t, false, files("a.mkv", "b.mkv"))
	id := w.apply("a.mkv>b.mkv", "b.mkv>a.mkv")
	after := w.tree(w.show)
	w.killAt(4, func() error { return w.undo(id) })
	w.must(w.end(id))
	w.holds(after)
	w.state(id, renametask.Applied)
}

func TestCancellingTheContext(t *testing.T) {
	w := inMemory(t, false, files("a.mkv", "b.mkv"))
	id := w.begin("a.mkv>x.mkv", "b.mkv>y.mkv")
	for _, test := range []struct {
		op   string
		want error
		tree tree
	}{
		{"ReadDir", context.Canceled, files("a.mkv", "b.mkv")},
		{"Rename", nil, tree{"x.mkv": "a.mkv", "y.mkv": "b.mkv"}},
	} {
		ctx, cancel := context.WithCancel(w.ctx)
		w.onCall(test.op, 1, func() error { cancel(); return nil })
		_, err := w.End(ctx, id)
		w.is(err, test.want)
		w.holds(test.tree)
	}
}

// interrupted returns a task that was killed with a.mkv at x.mkv, c.mkv at b.mkv,
// and b.mkv parked.
func interrupted(t *testing.T) (*world, string) {
	w := inMemory(t, false, files("a.mkv", "b.mkv", "c.mkv"))
	w.mem.WriteFile("/tv/Other/o.mkv", "o")
	w.mem.MkdirAll("/tv/Show/Sub")
	for _, dir := range []string{w.at("Other"), w.at("Show/Sub"), w.root} {
		w.remember(dir)
	}
	id := w.begin("a.mkv>x.mkv", "c.mkv>b.mkv", "b.mkv>y.mkv")
	w.killAt(4, func() error { return w.end(id) })
	return w, id
}

func TestStuckWhileAStrangerHasAnOldName(t *testing.T) {
	w, id := interrupted(t)
	w.mem.WriteFile("/tv/Show/a.mkv", "stranger")
	w.must(w.Recover(w.ctx))
	w.holds(tree{"a.mkv": "stranger", "x.mkv": "a.mkv", "b.mkv": "b.mkv", "c.mkv": "c.mkv", "Sub/": ""})
	w.state(id, renametask.Stuck)
	w.mentions(&renametask.ConflictError{Conflicts: w.preview(id).Conflicts}, `"a.mkv": it is at "x.mkv"`)

	for _, dir := range []string{w.show, w.root, w.at("Show/Sub")} {
		_, err := w.Begin(w.ctx, dir, renametask.BeginOptions{})
		w.is(err, renametask.ErrStuck)
		w.mentions(err, id)
	}
	_, err := w.renameFolder("Other", "Show/Other")
	w.is(err, renametask.ErrStuck)
	w.is(w.end(id), renametask.ErrStuck)
	w.is(w.Cancel(w.ctx, id), renametask.ErrStuck)

	w.must(w.end(w.beginIn(w.at("Other"), "o.mkv>p.mkv")))

	w.mem.Move("/tv/Show/a.mkv", "")
	w.begin() // any work in its folder retries it
	w.holds(files("a.mkv", "b.mkv", "c.mkv", "Sub/"))
	w.must(w.end(id))
}

func TestStuckOnAFileThatIsNotTheRecordedOne(t *testing.T) {
	w, id := interrupted(t)
	w.mem.WriteFile("/tv/Show/b.mkv", "stranger") // over c.mkv, and in the way of b.mkv
	w.is(w.Cancel(w.ctx, id), renametask.ErrStuck)
	equal(t, "the stranger", w.tree(w.show)["b.mkv"], "stranger")
	w.mentions(&renametask.ConflictError{Conflicts: w.preview(id).Conflicts}, `"c.mkv": what is at "b.mkv"`, `"b.mkv": it is at ".folderkit-`)

	w.mem.Move("/tv/Show/b.mkv", "/tv/Show/s.mkv")
	w.is(w.end(id), renametask.ErrStuck)
	w.mentions(w.end(id), "none of its names")
	w.must(w.Cancel(w.ctx, id))
	w.state(id, renametask.Cancelled)
	w.holds(tree{"a.mkv": "a.mkv", "b.mkv": "b.mkv", "s.mkv": "stranger", "Sub/": ""})
	w.apply("a.mkv>x.mkv")
}

func TestStuckUndoIsAppliedAgainOnceCancelled(t *testing.T) {
	w := inMemory(t, false, files("a.mkv", "b.mkv"))
	id := w.apply("a.mkv>x.mkv", "b.mkv>y.mkv")
	w.killAt(2, func() error { return w.undo(id) })
	w.mem.Move("/tv/Show/a.mkv", "")
	w.is(w.undo(id), renametask.ErrStuck)
	w.must(w.Cancel(w.ctx, id))
	_, err := w.Undo(w.ctx, id, renametask.UndoOptions{SkipMissing: true})
	w.must(err)
	w.holds(files("b.mkv"))
}

func TestUnmountedDiskIsLeftForLater(t *testing.T) {
	for _, mountPoint := range []bool{false, true} {
		w, id := interrupted(t)
		if w.mem.Move("/tv/Show", "/away"); mountPoint {
			w.mem.MkdirAll("/tv/Show")
		}
		w.must(w.end(w.beginIn(w.at("Other"), "o.mkv>p.mkv")))
		w.mentions(w.Cancel(w.ctx, id), "task stuck", "mount its disk")
		w.mentions(w.preview(id).Conflicts[0].Err, "mount its disk")

		w.mem.Move("/away", "/tv/Show")
		w.must(w.Recover(w.ctx))
		w.holds(files("a.mkv", "b.mkv", "c.mkv", "Sub/"))
	}
}

// narrowed is a filesystem that reports fewer roots than it has.
type narrowed struct {
	smm.FS
	root string
}

func (n narrowed) Roots() []string { return []string{smmtest.Path(n.root)} }

func TestAnotherLibrarysTasksAreNotSeenOrTouched(t *testing.T) {
	w, id := interrupted(t)
	halfway := w.tree(w.show)
	other := renametask.New(smm.NewLibrary(narrowed{w.mem, "/tv/Other"}), w.store)
	w.must(other.Recover(w.ctx))
	_, err := other.End(w.ctx, id)
	w.is(err, renametask.ErrTaskNotFound)
	_, total, err := other.Tasks(w.ctx, renametask.ListOptions{})
	w.must(err)
	equal(t, "tasks seen", total, 0)

	inner := renametask.New(smm.NewLibrary(narrowed{w.mem, "/tv/Show/Sub"}), w.store)
	_, err = inner.Begin(w.ctx, w.at("Show/Sub"), renametask.BeginOptions{})
	w.is(err, renametask.ErrStuck)
	w.holds(halfway)
}

func TestFolderMadeAgainUnderItsOldName(t *testing.T) {
	w := inMemory(t, false, files("a.mkv"))
	w.onCall("Sync", 1, func() error {
		w.mem.WriteFile("/tv/Show/new.mkv", "new")
		return errDisk
	})
	_, err := w.renameFolder("Show", "New")
	w.is(err, renametask.ErrStuck)
	if !strings.Contains(err.Error(), "it is at "+smm.Quote(w.at("New"))) {
		t.Errorf("the error does not say where the folder is: %v", err)
	}
}

func TestRollbackRemakesAFolderThatWasCleanedAway(t *testing.T) {
	w := inMemory(t, false, files("S1/disc/a.mkv", "b.mkv"))
	id := w.begin("S1/disc/a.mkv>N/a.mkv", "b.mkv>N/b.mkv")
	w.killAt(2, func() error { return w.end(id) })
	w.mem.Move("/tv/Show/S1", "")
	w.must(w.Recover(w.ctx))
	w.holds(files("S1/disc/a.mkv", "b.mkv"))
	w.state(id, renametask.Open)
}

func TestSwapThatWasPutBackByHand(t *testing.T) {
	w := inMemory(t, false, files("a.mkv", "b.mkv"))
	id := w.begin("a.mkv>b.mkv", "b.mkv>a.mkv")
	w.killAt(4, func() error { return w.end(id) })
	w.mem.WriteFile("/tv/Show/b.mkv", "a.mkv, edited")
	w.is(w.end(id), renametask.ErrStuck)

	w.mem.Move("/tv/Show/b.mkv", "/tv/Show/a.mkv")
	w.mem.Move("/tv/Show/.folderkit-"+id+"-1", "/tv/Show/b.mkv")
	w.must(w.Recover(w.ctx))
	w.holds(tree{"a.mkv": "a.mkv, edited", "b.mkv": "b.mkv"})
	w.state(id, renametask.Open)
}

func TestDiskThatNeverSyncsCanBeGivenUpOn(t *testing.T) {
	w := inMemory(t, false, files("a.mkv"))
	id := w.begin("a.mkv>x.mkv")
	w.refuse("Sync", w.show, errDisk)
	w.is(w.end(id), renametask.ErrStuck)
	w.must(w.Cancel(w.ctx, id))
	w.holds(files("a.mkv"))
}

func TestFoldersThatMayNotBeRead(t *testing.T) {
	w := inMemory(t, false, files("1/a.mkv", "2/b.mkv", "3/c.mkv", "4/d.mkv", "4/e.mkv"))
	w.refuse("ReadDir", w.root, fs.ErrPermission) // only passed through
	id := w.apply("1/a.mkv>a.mkv", "2/b.mkv>b.mkv", "3/c.mkv>c.mkv", "4/d.mkv>d.mkv", "4/e.mkv>e.mkv")
	w.must(w.undo(id))

	id = w.begin("4/d.mkv>d.mkv", "4/e.mkv>e.mkv")
	w.refuse("ReadDir", w.at("Show/4"), fs.ErrPermission)
	err := w.end(id)
	w.is(err, fs.ErrPermission)
	equal(t, "times that the next step is given", strings.Count(err.Error(), "check its permissions"), 1)
}
