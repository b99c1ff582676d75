//go:build !windows

package sqlitestore_test

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/folderkit/folderkit/renametask"
	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/smmtest"
)

// The files in testdata were written by released versions, and are never changed:
// every later version must open them whole. A new format adds a file.
var newFixture = flag.String("new-fixture", "", "write a state file of the current format to this new `file`")

var (
	fixtureTree     = smmtest.Tree{"Show/caf\xe9.mkv": "1", "Show/caf\xe9.en.srt": "s", "Show/S1/x.nfo": "n", "Show/old/2.mkv": "2", "Film/a.mkv": "a", "Film/b.mkv": "b"}
	fixtureEpisodes = []smm.Episode{{Season: 0, Episode: 1, Title: "Low Tide"}}
	fixtureShow     = smm.Metadata{
		Folder: "/tv/Show", Type: smm.TVShow, Title: "Harbour Lights", Year: 2019, IDs: smm.IDs{TMDB: "1", TVDB: "2", IMDB: "tt3"}, Episodes: fixtureEpisodes,
		Files: []smm.MediaFile{{Path: "caf\xe9.mkv", Season: 0, Episodes: []int{1, 2}, GivenAs: "1.mkv"}, {Path: "old/2.mkv", Season: smm.NoSeason}}, Aliases: []string{"HL"},
		Given: smm.Hints{Type: smm.TVShow, Title: "Harbour Lights", Year: 2019, IDs: smm.IDs{TMDB: "1"}, Episodes: fixtureEpisodes},
	}
)

func TestWriteNewFixture(t *testing.T) {
	if *newFixture == "" {
		t.Skip("only with -new-fixture")
	}
	dir, ctx := t.TempDir(), t.Context()
	store, disk := open(t, dir), smmtest.NewMem("/tv")
	disk.WriteTree("/tv", fixtureTree)
	svc := renametask.New(smm.NewLibrary(disk), store)
	must(t, store.Commit(ctx, renametask.Change{Metadata: []smm.Metadata{fixtureShow, {Folder: "/tv/Film", Type: smm.Movie}}}))
	begin := func(folder string, renames ...smm.Rename) string {
		task, err := svc.Begin(ctx, folder, renametask.BeginOptions{Renames: renames})
		must(t, err)
		return task.ID
	}
	addFilingTask(t, svc, disk)
	addTasksInOtherStates(t, svc, disk, begin)
	must(t, svc.Cancel(ctx, begin("/tv/Show", smm.Rename{From: "old/2.mkv", To: "never.mkv"})))
	_, err := svc.End(ctx, begin("/tv/Show", smm.Rename{From: "caf\xe9.mkv", To: "S1/x.mkv"}, smm.Rename{From: "old/2.mkv", To: "S2/y.mkv"}))
	must(t, err)
	_, err = svc.RenameFolder(ctx, "/tv/Show", "/tv/Show (2019)")
	must(t, err)

	swap := begin("/tv/Film", smm.Rename{From: "a.mkv", To: "b.mkv"}, smm.Rename{From: "b.mkv", To: "a.mkv"})
	func() {
		defer func() { _ = recover() }()
		_, _ = svc.WithProgress(func(int, int) { panic("killed") }).End(ctx, swap)
	}()
	must(t, store.Close())
	must(t, os.Link(filepath.Join(dir, "folderkit.db"), *newFixture))
}

func TestEveryReleasedFormatOpensWhole(t *testing.T) {
	fixtures, _ := filepath.Glob("testdata/*.db")
	if len(fixtures) == 0 {
		t.Fatal("there is no fixture")
	}
	for _, fixture := range fixtures {
		t.Run(fixture, func(t *testing.T) {
			dir, ctx := t.TempDir(), t.Context()
			data, err := os.ReadFile(fixture)
			must(t, err)
			must(t, os.WriteFile(filepath.Join(dir, "folderkit.db"), data, 0o600))
			disk := smmtest.NewMem("/tv")
			svc := renametask.New(smm.NewLibrary(disk), open(t, dir))
			tasks, total, err := svc.Tasks(ctx, renametask.ListOptions{})
			if err != nil || total < 4 {
				t.Fatalf("got %d tasks, %v", total, err)
			}
			swap, folder, files, cancelled := tasks[0], tasks[1], tasks[2], tasks[3]

			// The disk as it was left: two tasks applied, and a swap killed half way.
			disk.WriteTree("/tv", fixtureTree)
			for _, r := range [][2]string{
				{"Show/caf\xe9.mkv", "Show/S1/x.mkv"}, {"Show/caf\xe9.en.srt", "Show/S1/x.en.srt"}, {"Show/old/2.mkv", "Show/S2/y.mkv"},
				{"Show", "Show (2019)"}, {"Film/b.mkv", "Film/.folderkit-" + swap.ID + "-1"}, {"Film/a.mkv", "Film/b.mkv"},
			} {
				disk.Move("/tv/"+r[0], "/tv/"+r[1])
			}
			disk.Move("/tv/Show (2019)/old", "")

			must(t, svc.Recover(ctx))
			for _, task := range []renametask.Task{folder, files} {
				_, err := svc.Undo(ctx, task.ID, renametask.UndoOptions{})
				must(t, err)
			}
			m, err := svc.Metadata(ctx, "/tv/Show")
			must(t, err)
			never, err := svc.Preview(ctx, cancelled.ID)
			must(t, err)
			diff := cmp.Diff(fixtureTree, disk.Tree("/tv")) + cmp.Diff(fixtureShow, m) + cmp.Diff([]smm.Rename{{From: "old/2.mkv", To: "never.mkv"}}, never.Renames)
			if diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
			if swap, err = svc.End(ctx, swap.ID); err != nil || disk.Tree("/tv/Film")["a.mkv"] != "b" {
				t.Errorf("ending the recovered task: %+v, %v", swap, err)
			}
			if fixture != filepath.FromSlash("testdata/format1.db") { // which has only those four
				checkTasksInOtherStates(t, svc, disk, tasks[4:7])
			}
			if !strings.Contains(fixture, "format1") {
				checkFilingTask(t, svc, disk, tasks[7])
			}
		})
	}
}

var stuckTree = smmtest.Tree{"1.mkv": "1"}

// addTasksInOtherStates leaves an open task, an undone one and a stuck one.
func addTasksInOtherStates(t *testing.T, svc *renametask.Service, disk *smmtest.Mem, begin func(string, ...smm.Rename) string) {
	ctx := t.Context()
	disk.WriteTree("/tv/Other", smmtest.Tree{"open.mkv": "o", "undone.mkv": "u"})
	disk.WriteTree("/tv/Stuck", stuckTree)
	for _, folder := range []string{"/tv/Other", "/tv/Stuck"} {
		_, err := svc.Recognize(ctx, folder, smm.Hints{Type: smm.Music})
		must(t, err)
	}
	begin("/tv/Other", smm.Rename{From: "open.mkv", To: "ended.mkv"})
	undone, err := svc.End(ctx, begin("/tv/Other", smm.Rename{From: "undone.mkv", To: "no.mkv"}))
	must(t, err)
	_, err = svc.Undo(ctx, undone.ID, renametask.UndoOptions{})
	must(t, err)

	stuck := begin("/tv/Stuck", smm.Rename{From: "1.mkv", To: "one.mkv"})
	func() {
		defer func() { _ = recover() }()
		_, _ = svc.WithProgress(func(done, _ int) {
			if done > 0 {
				panic("killed")
			}
		}).End(ctx, stuck)
	}()
	disk.WriteTree("/tv/Stuck", smmtest.Tree{"1.mkv": "a stranger's"})
	must(t, svc.Recover(ctx))
}

func checkTasksInOtherStates(t *testing.T, svc *renametask.Service, disk *smmtest.Mem, tasks []renametask.Task) {
	var states []renametask.State
	for _, task := range tasks {
		states = append(states, task.State)
	}
	if diff := cmp.Diff([]renametask.State{renametask.Stuck, renametask.Undone, renametask.Open}, states); diff != "" {
		t.Fatalf("states (-want +got):\n%s", diff)
	}
	// The person has taken the stranger's file away, and moved the stuck one back.
	disk.WriteTree("/tv/Stuck", stuckTree)
	disk.WriteTree("/tv/Other", smmtest.Tree{"open.mkv": "o"})
	for _, task := range []renametask.Task{tasks[0], tasks[2]} {
		_, err := svc.End(t.Context(), task.ID)
		must(t, err)
		_, err = svc.Undo(t.Context(), task.ID, renametask.UndoOptions{})
		must(t, err)
	}
	if diff := cmp.Diff(stuckTree, disk.Tree("/tv/Stuck")); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

const download, filed = "/tv/dl/Ebb.S01E01.mkv", "/tv/Shows/Ebb/Season 01/Ebb - S01E01.mkv"

func writeDownload(disk *smmtest.Mem, paths ...string) {
	for _, path := range paths {
		disk.WriteFile(path, "video")
		disk.SetModTime(path, time.Unix(1000, 1))
	}
}

func addFilingTask(t *testing.T, svc *renametask.Service, disk *smmtest.Mem) {
	writeDownload(disk, download)
	disk.MkdirAll("/tv/Shows")
	plan, err := svc.PlanFiling(t.Context(), []string{"/tv/dl"}, renametask.FilingOptions{FilingOptions: smm.FilingOptions{TV: "/tv/Shows"}, Mode: renametask.ModeCopy})
	must(t, err)
	_, err = svc.File(t.Context(), plan)
	must(t, err)
}

func checkFilingTask(t *testing.T, svc *renametask.Service, disk *smmtest.Mem, task renametask.Task) {
	disk.NoBirthTimes = true // these files are not the ones that the fixture saw made
	writeDownload(disk, download, filed)
	_, err := svc.Undo(t.Context(), task.ID, renametask.UndoOptions{})
	must(t, err)
	if len(disk.Tree("/tv/Shows")) != 0 || len(disk.Tree("/tv/dl")) != 1 {
		t.Errorf("undoing the copy left %v", disk.Tree("/tv"))
	}
}
