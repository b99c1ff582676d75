package renametask_test

import (
	"bytes"
	"errors"
	"io/fs"
	"log/slog"
	"strings"
	"testing"

	"github.com/folderkit/folderkit/renametask"
	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/disk"
)

func (w *world) remedy(err error, want smm.Remedy) {
	w.Helper()
	if e, ok := errors.AsType[*smm.Error](err); !ok || e.Remedy != want {
		w.Fatalf("error is %v, want one with the remedy %q", err, want)
	}
}

// refused checks that a task's preview and its end both fail with want.
func (w *world) refused(id string, want error) error {
	w.Helper()
	before := w.tree(w.root)
	w.is(&renametask.ConflictError{Conflicts: w.preview(id).Conflicts}, want)
	err := w.end(id)
	w.is(err, want)
	equal(w, "library", w.tree(w.root), before)
	return err
}

func TestMountThatCachesNames(t *testing.T) {
	w := inMemory(t, false, files("a.mkv"))
	w.mem.SetVolume("/tv", disk.Volume{CachesNames: true})
	id := w.begin("a.mkv>S1/x.mkv")
	w.remedy(w.refused(id, renametask.ErrCachedMount), renametask.DeclareSoleWriter)
	w.is(second(w.renameFolder("Show", "New")), renametask.ErrCachedMount)

	w.must(second(w.WithSoleWriter().End(w.ctx, id)))
	w.is(w.undo(id), renametask.ErrCachedMount)
}

func TestFolderThatCannotBeChangedShowsInThePreview(t *testing.T) {
	for _, protected := range []string{"release", "S1"} {
		w := inMemory(t, false, files("release/a.mkv", "S1/"))
		w.mem.Protect("/tv/Show/" + protected)
		w.mentions(w.refused(w.begin("release/a.mkv>S1/new/a.mkv"), fs.ErrPermission), protected)
	}
}

func TestEmptiedFolderComesBackWithItsAccess(t *testing.T) {
	w := inMemory(t, false, files("private/a.mkv"))
	private := disk.Access{Mode: 0o700, Owner: 1501, Group: 1500}
	w.mem.Chmod("/tv/Show/private", private)
	id := w.apply("private/a.mkv>a.mkv")
	w.must(second(w.renameFolder("Show", "New")))
	w.must(w.undo(id))
	info, err := w.mem.Stat(w.at("New/private"))
	w.must(err)
	equal(t, "access", info.Access, private)
}

func TestPoolOfDisks(t *testing.T) {
	w := inMemory(t, false, files("release/a.mkv", "b.mkv"))
	w.mem.SetVolume("/tv", disk.Volume{Pooled: true, Split: true})
	w.apply("release/a.mkv>a.mkv")
	w.holds(tree{"a.mkv": "release/a.mkv", "b.mkv": "b.mkv", "release/": ""})

	w.refuse("Rename", w.at("Show/b.mkv"), smm.ErrDifferentDevice)
	w.mentions(w.end(w.begin("b.mkv>S1/b.mkv")), "different device", "ignorepponrename=true")
}

func TestAppleDoubleIsLeftToTheSystem(t *testing.T) {
	w := inMemory(t, false, files("a.mkv", "._a.mkv"))
	w.mem.SetVolume("/tv", disk.Volume{MovesAppleDouble: true})
	equal(t, "moves", w.preview(w.begin("._a.mkv>._x.mkv", "a.mkv>x.mkv")).Renames, renames("a.mkv>x.mkv"))
}

func TestFileHeldOpenIsExplainedWithNoFalseWarning(t *testing.T) {
	w := inMemory(t, false, files("a.mkv", "b.mkv"))
	id := w.begin("a.mkv>b.mkv", "b.mkv>a.mkv")
	w.mem.Before = func(op, _ string) error {
		if op == "Rename" {
			return disk.ErrInUse // as Windows may say even of a name that is not there
		}
		return nil
	}
	var log bytes.Buffer
	_, err := w.WithLogger(slog.New(slog.NewTextHandler(&log, nil))).End(w.ctx, id)
	w.mentions(err, "another program has it open", "Every file is back")
	equal(t, "log", log.String(), "")
}

func TestLinksThatWouldBreak(t *testing.T) {
	w := inMemory(t, false, tree{"a.mkv": "a", "link.mkv": "-> a.mkv", "dir/out.mkv": "-> ../a.mkv"})
	w.mentions(w.refused(w.begin("a.mkv>x.mkv"), smm.ErrInvalidInput), "link.mkv")
	w.is(second(w.renameFolder("Show/dir", "Show/deeper/dir")), smm.ErrInvalidInput)
	w.must(second(w.renameFolder("Show/dir", "Show/beside")))
}

func TestUndoKnowsAFileThatGrewOnlyByItsBirth(t *testing.T) {
	for name, test := range map[string]struct {
		noBirthTimes bool
		change       func(w *world)
		want         error
	}{
		"it grew":               {change: func(w *world) { w.mem.Append("/tv/Show/x.mkv", "!") }},
		"with no birth times":   {noBirthTimes: true, change: func(w *world) { w.mem.Append("/tv/Show/x.mkv", "!") }, want: renametask.ErrFileChanged},
		"it has another number": {change: func(w *world) { w.mem.Renumber() }},
		"it is another file":    {change: func(w *world) { w.mem.WriteFile("/tv/Show/x.mkv", "A.MKV"); w.mem.Renumber() }, want: renametask.ErrFileChanged},
	} {
		t.Run(name, func(t *testing.T) {
			w := inMemory(t, false, files("a.mkv"))
			w.mem.NoBirthTimes = test.noBirthTimes
			id := w.apply("a.mkv>x.mkv")
			test.change(w)
			w.is(w.undo(id), test.want)
		})
	}
}

func TestFileDeletedBeforeItsMoveCanBeGivenUpOn(t *testing.T) {
	w := inMemory(t, false, files("a.mkv", "b.mkv"))
	id := w.begin("a.mkv>b.mkv", "b.mkv>c.mkv")
	w.onCall("Rename", 2, func() error {
		w.mem.Move("/tv/Show/a.mkv", "")
		return nil
	})
	// It may be at b.mkv on a disk that is away, so the file that had that name waits.
	w.mentions(w.end(id), `"a.mkv": it is under none of its names`, `"b.mkv": it is at ".folderkit-`)
	w.must(w.Cancel(w.ctx, id))
	w.holds(files("b.mkv"))
}

// The last release's rollback took a file that it found nowhere for one that was back.
func TestFileThatAnEarlierRollbackMissedIsFound(t *testing.T) {
	w := inMemory(t, false, files("a.mkv", "b.mkv"))
	id := w.begin("a.mkv>x.mkv", "b.mkv>y.mkv")
	w.killAt(2, func() error { return w.end(id) })
	task := w.task(id)
	task.State, task.Phase = renametask.Stuck, renametask.Parking
	w.must(w.store.Commit(w.ctx, renametask.Change{Tasks: []renametask.Update{{Task: task}}}))
	w.must(w.Recover(w.ctx))
	w.holds(files("a.mkv", "b.mkv"))
}

func TestEntriesAreLimitedInBytes(t *testing.T) {
	w := inMemory(t, false, nil)
	long := smm.Rename{From: strings.Repeat("a", 4000), To: strings.Repeat("b", 4000)}
	entries := make([]smm.Rename, renametask.MaxEntryBytes/8000+1)
	for i := range entries {
		entries[i] = long
	}
	w.mentions(w.Add(w.ctx, w.begin(), entries...), "invalid input", "64 MiB")
}

func TestPlaceholderOnABranchThatWasAwayIsRemoved(t *testing.T) {
	w := inMemory(t, false, files("a.mkv", "b.mkv"))
	w.mem.Placeholders = true
	id := w.begin("a.mkv>x.mkv", "b.mkv>y.mkv")
	w.killAt(2, func() error { return w.end(id) })
	w.mem.WriteFile("/tv/Show/y.mkv", "")
	restore := w.mem.Hide("/tv/Show/x.mkv", "/tv/Show/y.mkv")
	w.must(w.Recover(w.ctx))
	restore()
	w.must(w.Recover(w.ctx))
	w.holds(files("a.mkv", "b.mkv"))
}
