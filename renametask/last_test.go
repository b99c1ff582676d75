package renametask_test

import (
	"testing"

	"github.com/folderkit/folderkit/renametask"
)

func (w *world) undoLast() error { return second(w.UndoLast(w.ctx, renametask.UndoOptions{})) }

func TestUndoLastAfterAKillLeavesTheCommandBefore(t *testing.T) {
	w := withOtherShow(t, files("a.mkv", "b.mkv", "c.mkv"))
	w.apply("c.mkv>z.mkv")
	w.mem.WriteFile("/tv/Other/d.mkv", "d")
	other := w.tree(w.at("Other"))

	batch := w.InBatch()
	w.must(second(batch.End(w.ctx, w.beginIn(w.at("Other"), "d.mkv>e.mkv"))))
	id := w.begin("a.mkv>x.mkv", "b.mkv>y.mkv")
	w.killAt(2, func() error { return second(batch.End(w.ctx, id)) })

	w.mentions(w.undoLast(), "every file is now back")
	w.holds(tree{"a.mkv": "a.mkv", "b.mkv": "b.mkv", "z.mkv": "c.mkv"})
	equal(t, "the rest of the killed command", w.tree(w.at("Other")), other)
	w.must(w.undoLast())
	w.holds(files("a.mkv", "b.mkv", "c.mkv"))
}

func TestUndoLastTriesAStuckUndoAgain(t *testing.T) {
	w := inMemory(t, false, files("a.mkv", "b.mkv", "c.mkv"))
	w.apply("c.mkv>z.mkv")
	id := w.apply("a.mkv>x.mkv", "b.mkv>y.mkv")
	w.killAt(2, w.undoLast)
	w.mem.WriteFile("/tv/Show/x.mkv", "stranger")
	w.is(w.undoLast(), renametask.ErrStuck)

	w.mem.Move("/tv/Show/x.mkv", "")
	w.must(w.undoLast())
	w.state(id, renametask.Undone)
	w.holds(tree{"a.mkv": "a.mkv", "b.mkv": "b.mkv", "z.mkv": "c.mkv"})
}
