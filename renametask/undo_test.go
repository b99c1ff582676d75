package renametask_test

import (
	"testing"

	"github.com/folderkit/folderkit/renametask"
	"github.com/folderkit/folderkit/smm"
)

func TestUndoAfterALaterSwap(t *testing.T) {
	w := inMemory(t, false, files("a.mkv", "a.srt", "b.mkv", "b.srt", "c.mkv"))
	first := w.apply("a.mkv>1.mkv", "b.mkv>2.mkv", "c.mkv>3.mkv")
	w.apply("1.mkv>2.mkv", "2.mkv>1.mkv")
	swapped := w.tree(w.show)
	w.is(w.undo(first), renametask.ErrFileChanged)
	w.holds(swapped)

	task, err := w.Undo(w.ctx, first, renametask.UndoOptions{SkipMissing: true})
	w.must(err)
	equal(t, "restored", task.Restored, 1)
	w.holds(tree{"2.mkv": "a.mkv", "2.srt": "a.srt", "1.mkv": "b.mkv", "1.srt": "b.srt", "c.mkv": "c.mkv"})
}

func TestNamedSidecarStaysWithAVideoThatIsLeftOut(t *testing.T) {
	w := inMemory(t, false, files("a.mkv", "a.srt", "b.mkv"))
	id := w.apply("a.srt>x.srt", "a.mkv>x.mkv", "b.mkv>y.mkv")
	w.mem.WriteFile("/tv/Show/x.mkv", "better")
	w.must(second(w.Undo(w.ctx, id, renametask.UndoOptions{SkipMissing: true})))
	w.holds(tree{"x.mkv": "better", "x.srt": "a.srt", "b.mkv": "b.mkv"})
}

func TestUndoAfterOthersHaveBeenAtWork(t *testing.T) {
	for name, test := range map[string]struct {
		meanwhile tree // "" deletes
		skip      bool
		want      error
		after     tree
	}{
		"an old name is taken":   {meanwhile: tree{"a.mkv": "new"}, want: smm.ErrDestinationExists},
		"even with skipMissing":  {meanwhile: tree{"a.srt": "new"}, skip: true, want: smm.ErrDestinationExists},
		"a video is gone":        {meanwhile: tree{"S1/x.mkv": ""}, want: smm.ErrFileNotFound},
		"a video is another":     {meanwhile: tree{"S1/x.mkv": "A.MKV"}, want: renametask.ErrFileChanged},
		"a video is gone, skip":  {meanwhile: tree{"S1/x.mkv": ""}, skip: true, after: tree{"S1/x.srt": "a.srt", "b.mkv": "b.mkv", "season.nfo": "season.nfo"}},
		"a sidecar is gone":      {meanwhile: tree{"S1/x.srt": ""}, after: files("a.mkv", "b.mkv", "season.nfo")},
		"sidecars are rewritten": {meanwhile: tree{"S1/x.srt": "new", "S1/season.nfo": "new"}, after: tree{"a.mkv": "a.mkv", "a.srt": "new", "b.mkv": "b.mkv", "season.nfo": "new"}},
		"a sidecar has arrived":  {meanwhile: tree{"S1/y.de.srt": "new"}, after: tree{"a.mkv": "a.mkv", "a.srt": "a.srt", "b.mkv": "b.mkv", "b.de.srt": "new", "season.nfo": "season.nfo"}},
		"an episode has arrived": {meanwhile: tree{"S1/z.mkv": "S1/z.mkv"}, after: files("a.mkv", "a.srt", "b.mkv", "season.nfo", "S1/z.mkv")},
	} {
		t.Run(name, func(t *testing.T) {
			w := inMemory(t, false, files("a.mkv", "a.srt", "b.mkv", "season.nfo"))
			id := w.apply("a.mkv>S1/x.mkv", "b.mkv>S1/y.mkv", "season.nfo>S1/season.nfo")
			for path, contents := range test.meanwhile {
				if w.mem.Move("/tv/Show/"+path, ""); contents != "" {
					w.mem.WriteFile("/tv/Show/"+path, contents)
				}
			}
			if test.want != nil {
				test.after = w.tree(w.show)
			}
			_, err := w.Undo(w.ctx, id, renametask.UndoOptions{SkipMissing: test.skip})
			w.is(err, test.want)
			w.holds(test.after)
		})
	}
}

func TestUndoAfterARestart(t *testing.T) {
	root, state := t.TempDir(), t.TempDir()
	before := files("Show/a.mkv", "Show/a.srt")
	write(t, root, before)
	store := realStore(t, state)
	w := newWorld(t, realFS(t, root), store)
	first := w.apply("a.mkv>S1/x.mkv")
	second, err := w.renameFolder("Show", "Show (2019)")
	w.must(err)
	w.must(store.Close())

	w.Service = renametask.New(w.Library(), realStore(t, state))
	w.must(w.undo(second))
	w.must(w.undo(first))
	equal(t, "library", w.tree(w.root), before)
}
