package renametask_test

import (
	"context"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"pgregory.net/rapid"

	"github.com/folderkit/folderkit/renametask"
	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/disk"
)

var everyMode = []renametask.Mode{renametask.ModeLink, renametask.ModeMove, renametask.ModeCopy}

// withDownload returns an open task that files dl/r/a.mkv, with its subtitle, into a new show.
func withDownload(t tester, mode renametask.Mode, prepare ...func(w *world)) (*world, string) {
	w := withOtherShow(t, nil)
	for _, step := range prepare {
		step(w)
	}
	w.mem.WriteTree("/tv/dl", tree{"r/a.mkv": "video", "r/a.srt": "subtitle"})
	task, err := w.OpenJob(w.ctx, w.filing(mode, "New"), renames("dl/r/a.mkv>New/S1/x.mkv"))
	w.must(err)
	return w, task.ID
}

func onAnotherDisk(w *world) { w.mem.Mount("/tv/dl") }

func TestUndoNeverRemovesALastCopy(t *testing.T) {
	const download, filed = "/tv/dl/r/a.mkv", "/tv/New/S1/x.mkv"
	for name, test := range map[string]struct {
		change       func(w *world)
		link, copied error
	}{
		"nothing has changed":      {func(*world) {}, nil, nil},
		"the download has gone":    {func(w *world) { w.mem.Move("/tv/dl/r", "") }, nil, renametask.ErrFileChanged},
		"the download has grown":   {func(w *world) { w.mem.Append(download, "!") }, nil, renametask.ErrFileChanged},
		"the download is another":  {func(w *world) { w.mem.WriteFile(download, "VIDEO") }, renametask.ErrFileChanged, renametask.ErrFileChanged},
		"the download is a link":   {func(w *world) { w.mem.Symlink(filed, download) }, renametask.ErrFileChanged, renametask.ErrFileChanged},
		"the filed one is another": {func(w *world) { w.mem.WriteFile(filed, "VIDEO") }, renametask.ErrFileChanged, renametask.ErrFileChanged},
		"its subtitle is another":  {func(w *world) { w.mem.WriteFile("/tv/New/S1/x.srt", "mine") }, renametask.ErrFileChanged, renametask.ErrFileChanged},
		"its subtitle has gone":    {func(w *world) { w.mem.Move("/tv/New/S1/x.srt", "") }, nil, nil},
		"the show has gone":        {func(w *world) { w.mem.Move("/tv/New", "") }, smm.ErrFileNotFound, smm.ErrFileNotFound},
	} {
		for mode, want := range map[renametask.Mode]error{renametask.ModeLink: test.link, renametask.ModeCopy: test.copied} {
			t.Run(name+", "+string(mode), func(t *testing.T) {
				w, id := withDownload(t, mode)
				w.must(w.end(id))
				test.change(w)
				changed := w.tree(w.root)
				err := w.undo(id)
				w.is(err, want)
				if err != nil {
					w.remedy(err, renametask.SkipMissing)
					equal(t, "library", w.tree(w.root), changed)
					w.must(second(w.Undo(w.ctx, id, renametask.UndoOptions{SkipMissing: true})))
				} else if _, err := w.mem.Stat(w.at("New")); err == nil {
					t.Errorf("the show is still there: %v", w.tree(w.root))
				}
				equal(t, "what the files hold", contentsOf(w.tree(w.root)), contentsOf(changed))
			})
		}
	}
}

// contentsOf returns, once each, what a tree's files hold.
func contentsOf(t tree) []string {
	return slices.DeleteFunc(slices.Compact(slices.Sorted(maps.Values(t))), func(c string) bool { return c == "" })
}

func TestFilingThatADiskCannotDo(t *testing.T) {
	for _, mode := range []renametask.Mode{renametask.ModeLink, renametask.ModeMove} {
		w, id := withDownload(t, mode, onAnotherDisk)
		w.remedy(w.refused(id, smm.ErrDifferentDevice), renametask.UseCopy)
	}

	w, id := withDownload(t, renametask.ModeCopy, onAnotherDisk)
	w.mem.SetRoom("/tv", int64(len("video"))) // but not for its subtitle
	w.remedy(w.refused(id, disk.ErrNoRoom), renametask.UseLinkOrMove)

	w, id = withDownload(t, renametask.ModeLink, func(w *world) { w.mem.NoHardLinks = true })
	before := w.tree(w.root)
	w.remedy(w.end(id), renametask.UseMoveOrCopy)
	equal(t, "library", w.tree(w.root), before)
}

func TestDownloadsNeedNotBeWritableToBeKept(t *testing.T) {
	for _, mode := range []renametask.Mode{renametask.ModeLink, renametask.ModeCopy} {
		w, id := withDownload(t, mode)
		w.mem.Protect("/tv/dl/r")
		w.must(w.end(id))
		w.must(w.undo(id))
	}
}

func TestCopyReportsProgressHoldsUpNothingElseAndCanBeCancelled(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w, id := withDownload(t, renametask.ModeCopy, onAnotherDisk)
		before := w.tree(w.root)
		var last [2]int64
		reporting := w.WithCopyProgress(func(done, total int64) { last = [2]int64{done, total} })
		release := w.holdAt("CopyRest", 2)
		ctx, cancel := context.WithCancel(w.ctx)
		ending := inBackground(func() error { return second(reporting.End(ctx, id)) })
		equal(t, "bytes", last, [2]int64{5 + 4, 5 + 8})
		w.otherShowWorks()

		cancel()
		release()
		w.is(<-ending, context.Canceled)
		equal(t, "library", w.tree(w.root), before)
		w.must(second(reporting.End(w.ctx, id)))
		equal(t, "bytes", last, [2]int64{13, 13})
	})
}

func TestDownloadThatChangesWhileAnotherIsCopied(t *testing.T) {
	w, id := withDownload(t, renametask.ModeCopy)
	w.onCall("CopyRest", 2, func() error {
		w.mem.Append("/tv/dl/r/a.mkv", "!")
		return nil
	})
	w.is(w.end(id), renametask.ErrFileChanged)
	w.is(second(w.mem.Stat(w.at("New"))), fs.ErrNotExist)
}

func TestCopyWhoseDownloadWentDuringAKillIsKept(t *testing.T) {
	w, id := withDownload(t, renametask.ModeCopy)
	w.killAt(2, func() error { return w.end(id) })
	w.mem.Move("/tv/dl/r", "")
	w.mentions(w.end(id), "task stuck", `"New/S1/x.mkv" is kept`)
	w.must(w.Cancel(w.ctx, id))
	equal(t, "the show", w.tree(w.at("New")), tree{"S1/x.mkv": "video"})
}

func TestWhatHasBeenFiled(t *testing.T) {
	w, id := withDownload(t, renametask.ModeLink)
	filedBy := func(source, want string) {
		t.Helper()
		got, err := w.FiledBy(w.ctx, w.at(source), w.at(source+"/a.mkv"))
		w.must(err)
		equal(t, "filed by", got, want)
	}
	filedBy("dl/r", "")
	w.must(w.end(id))
	w.mem.Move("/tv/New", "")
	filedBy("dl/r", id)
	w.must(second(w.renameFolder("dl", "torrents")))
	filedBy("torrents/r", id)
	w.mem.Append("/tv/torrents/r/a.mkv", "!")
	filedBy("torrents/r", "")
}

func TestRandomFilingAgreesWithAModel(t *testing.T) {
	checkOften(t, func(t *rapid.T) {
		m := model{ignoreCase: rapid.Bool().Draw(t, "ignoreCase")}
		draw := func(prefix string, least int) tree {
			drawn := tree{}
			for _, name := range rapid.SliceOfN(anyPath, least, 5).Draw(t, prefix) {
				if m.fits(drawn, name) {
					drawn[name] = prefix + name
				}
			}
			return drawn
		}
		w := inMemory(t, m.ignoreCase, draw("show ", 0))
		w.mem.Placeholders = rapid.Bool().Draw(t, "placeholders")
		w.mem.WriteTree("/tv/dl", draw("download ", 1))
		before, downloads, want := w.tree(w.root), w.tree(w.at("dl")), w.tree(w.show)

		shape := w.filing(rapid.SampledFrom(everyMode).Draw(t, "mode"), "Show")
		shape.LeaveSidecars = true
		var entries []smm.Rename
		fits, left := true, maps.Clone(downloads)
		for _, from := range rapid.SliceOfNDistinct(rapid.SampledFrom(slices.Sorted(maps.Keys(downloads))), 1, len(downloads), rapid.ID).Draw(t, "downloads") {
			to := anyPath.Draw(t, "to")
			entries = append(entries, smm.Rename{From: "dl/" + from, To: "Show/" + to})
			fits = fits && m.fits(want, to)
			want[to] = downloads[from]
			if shape.Mode == renametask.ModeMove {
				delete(left, from)
			}
		}
		task, err := w.ApplyJob(w.ctx, shape, entries)
		if (err == nil) != fits {
			t.Fatalf("error is %v, though the model says that it fits: %v", err, fits)
		}
		if fits {
			equal(t, "the show", m.keyed(w.tree(w.show)), m.keyed(want))
			equal(t, "the downloads", w.tree(w.at("dl")), left)
			w.must(w.undo(task.ID))
		}
		equal(t, "library", w.tree(w.root), before)
	})
}

func TestModeIsReadAsPeopleTypeIt(t *testing.T) {
	for text, want := range map[string]renametask.Mode{"": renametask.ModeLink, "Copy": renametask.ModeCopy, "move": renametask.ModeMove, "symlink": ""} {
		var got renametask.Mode
		err := got.UnmarshalText([]byte(text))
		if got != want || (err != nil) != (want == "") || err != nil && !strings.Contains(err.Error(), "link, move or copy") {
			t.Errorf("%q gives %q, %v; want %q", text, got, err, want)
		}
	}
}

func TestCancellingATaskStopsItsCopy(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w, id := withDownload(t, renametask.ModeCopy)
		before := w.tree(w.root)
		release := w.holdAt("CopyRest", 1)
		ending := inBackground(func() error { return w.end(id) })
		cancelling := inBackground(func() error { return w.Cancel(w.ctx, id) })
		release()
		w.is(<-ending, context.Canceled)
		w.must(<-cancelling)
		w.state(id, renametask.Cancelled)
		equal(t, "library", w.tree(w.root), before)
	})
}

func TestUndoDoesNotCountAFileThatItHadToKeep(t *testing.T) {
	w, id := withDownload(t, renametask.ModeCopy)
	w.must(w.end(id))
	w.onCall("RemoveSpare", 1, func() error {
		w.mem.Append("/tv/dl/r/a.mkv", "!")
		return nil
	})
	task, err := w.Undo(w.ctx, id, renametask.UndoOptions{})
	w.must(err)
	equal(t, "what stays", w.tree(w.at("New")), tree{"S1/x.mkv": "video"})
	equal(t, "entries taken out", task.Restored, 0)
}

func TestLinkThatGrowsWhileSetAsideGetsItsNameBack(t *testing.T) {
	w, id := withDownload(t, renametask.ModeLink, func(w *world) { w.mem.NoBirthTimes = true })
	w.must(w.end(id))
	w.killAt(2, func() error { return w.undo(id) })
	w.mem.Append("/tv/dl/r/a.mkv", "!")
	w.must(w.Recover(w.ctx))
	equal(t, "the show", w.tree(w.at("New")), tree{"S1/x.mkv": "video!", "S1/x.srt": "subtitle"})
}

func TestUnfinishedCleanUpLeavesWhatWasFiledAgain(t *testing.T) {
	for _, mode := range []renametask.Mode{renametask.ModeLink, renametask.ModeCopy} {
		w, id := withDownload(t, mode)
		w.must(w.end(id))
		filed := w.tree(w.root)
		w.refuse("Rmdir", w.at("New/S1"), errDisk)
		w.must(w.undo(id))
		w.must(second(w.ApplyJob(w.ctx, w.filing(mode, "New"), renames("dl/r/a.mkv>New/S1/x.mkv"))))

		w.mem.Before = nil
		w.must(w.Recover(w.ctx))
		equal(t, "library", w.tree(w.root), filed)
		equal(t, "phase", w.task(id).Phase, "")
	}
}
