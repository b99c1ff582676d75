package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/folderkit/folderkit/smm/smmtest"
)

func TestTidyWithoutApplyOnlyPrints(t *testing.T) {
	h := newHome(t, "Show/S01E01 - 第一話.mkv", "Show/show.s01e02.720p.mkv", "Show/show.s01e02.720p.srt", "Show/Extras/Sets.mkv")
	before := h.read(h.root)
	want := filepath.Join(h.root, "Show") + `  [tvshow: Given]
  S01E01 - 第一話.mkv   → Season 01/Given - S01E01 - 第一話.mkv
  show.s01e02.720p.mkv  → Season 01/Given - S01E02.mkv
  show.s01e02.720p.srt  → Season 01/Given - S01E02.srt
  Extras/Sets.mkv       skipped: it is an extra

Would rename 3 files in 1 folder; 1 skipped.
Nothing was changed. Add -apply to rename.
`
	if diff := cmp.Diff(want, h.run(0, "tidy", "Show", "-title", "Given")); diff != "" {
		t.Errorf("output (-want +got):\n%s", diff)
	}
	h.holds(before)
	if _, err := os.Stat(h.state); err == nil {
		t.Error("the preview made a state folder")
	}
	h.says(h.run(0, "tasks"), "No tasks.")
	h.run(0, "tidy", "Show", "-title", "Given")
	h.says(h.run(0, "tidy", "Show"), "[tvshow: Show]") // so the title was not stored
}

func TestJellyfinEditionsFollowTheFolderInOneRun(t *testing.T) {
	h := newHome(t, "Tide (1999) {tmdb-7}/Tide.1999.Extended.mkv")
	want := "Tide (1999) [tmdbid-7] - Extended.mkv"
	h.says(h.run(0, "tidy", "-rename-folder", "-naming", "jellyfin", "Tide (1999) {tmdb-7}"), want)
	h.says(h.run(0, "tidy", "-apply", "-rename-folder", "-naming", "jellyfin", "Tide (1999) {tmdb-7}"), want, "Renamed 1 file in")
	h.holds(smmtest.Tree{"Tide (1999) [tmdbid-7]/" + want: "Tide (1999) {tmdb-7}/Tide.1999.Extended.mkv"})
}

func TestTidyALibraryAndUndoIt(t *testing.T) {
	h := newHome(t, "Stuff/notes.txt", "first.s01.720p/First.S01E01.mkv", "Heat/Heat.1995.mkv", "Loose/Up.2009.mkv", "Loose/Cars.2006.mkv",
		"Tidy/Season 01/Tidy - S01E01.mkv", "stray.txt", "@eaDir/x")
	before := h.read(h.root)
	args := []string{"-apply", "-rename-folder", "Stuff", "first.s01.720p", "Heat", "Heat/", "Loose", "Tidy", "stray.txt", "@eaDir"}
	out := h.run(1, "tidy", args...)
	h.says(out, "-type", "Renamed 4 files in 3 folders; 1 folder unchanged; 1 folder failed.")
	h.holds(smmtest.Tree{
		"First/Season 01/First - S01E01.mkv": "first.s01.720p/First.S01E01.mkv",
		"Heat (1995)/Heat (1995).mkv":        "Heat/Heat.1995.mkv",
		"Loose/Up (2009)/Up (2009).mkv":      "Loose/Up.2009.mkv",
		"Loose/Cars (2006)/Cars (2006).mkv":  "Loose/Cars.2006.mkv",
		"Tidy/Season 01/Tidy - S01E01.mkv":   "Tidy/Season 01/Tidy - S01E01.mkv",
		"Stuff/notes.txt":                    "Stuff/notes.txt", "stray.txt": "stray.txt", "@eaDir/x": "@eaDir/x",
	})
	h.says(h.run(0, "tidy", "-apply", "-rename-folder", "First", "Heat (1995)", "Loose", "stray.txt"), "Nothing to rename")
	h.says(h.run(0, "tasks", "-n", "2"), "and 3 older")
	h.run(0, "undo", h.undoIDs(out)...)
	h.holds(before)
}

func TestTwoFoldersThatWantOneName(t *testing.T) {
	h := newHome(t, "Show.S01/Show.S01E01.mkv", "Show.S02/Show.S02E01.mkv")
	before := h.read(h.root)
	h.says(h.run(1, "tidy", "-rename-folder", "Show.S01", "Show.S02"), "destination already exists")
	out := h.run(1, "tidy", "-rename-folder", "-apply", "Show.S01", "Show.S02")
	h.says(out, "destination already exists")
	h.run(0, "undo", h.undoIDs(out)...)
	h.holds(before)
}

func TestTidyWithSeasonsAndNaming(t *testing.T) {
	h := newHome(t, "Show/[Grp] Show - 13-14.mkv")
	h.says(h.run(0, "tidy", "Show"), "skipped", "-seasons")
	h.run(0, "tidy", "-apply", "-seasons", "12,12", "-naming", "kodi", "Show")
	h.holds(smmtest.Tree{"Show/Season 02/Show - S02E01E02.mkv": "Show/[Grp] Show - 13-14.mkv"})
}

func TestAWholeLibraryIsOneTaskAndUndoLastGoesBackACommandAtATime(t *testing.T) {
	h := newHome(t, "Ebb/Ebb.S01E01.mkv", "Flow/Flow.S02E01.mkv", "Fog/Fog.S01E01.mkv", "Gale/Gale.S01E01.mkv")
	first := h.read(h.root)
	if ids := h.undoIDs(h.run(0, "tidy", "-apply", "-exclude", "Fog", "-exclude", "Ga*", ".")); len(ids) != 1 {
		t.Errorf("the library took the tasks %q", ids)
	}
	second := smmtest.Tree{
		"Ebb/Season 01/Ebb - S01E01.mkv": "Ebb/Ebb.S01E01.mkv", "Flow/Season 02/Flow - S02E01.mkv": "Flow/Flow.S02E01.mkv",
		"Fog/Fog.S01E01.mkv": "Fog/Fog.S01E01.mkv", "Gale/Gale.S01E01.mkv": "Gale/Gale.S01E01.mkv",
	}
	h.holds(second)
	h.says(h.run(0, "tidy", "-apply", "*"), "Renamed 2 files in 2 folders; 2 folders unchanged.")
	h.run(0, "undo", "-last")
	h.holds(second)
	h.run(0, "undo", "-last")
	h.holds(first)
	h.says(h.run(1, "undo", "-last"), "nothing to undo")
}

func TestAFormatIsRememberedUntilReset(t *testing.T) {
	h := newHome(t, "Show/Show.S01E01.720p.HDTV.mkv")
	h.run(0, "tidy", "-apply", "-episode-format", "S{season}/{Series Title} - S{season:00}E{episode:00} {[Quality Full]}", "Show")
	h.holds(smmtest.Tree{"Show/S1/Show - S01E01 [HDTV-720p].mkv": "Show/Show.S01E01.720p.HDTV.mkv"})
	h.write(h.root, smmtest.Tree{"Show/Show.S02E01.1080p.BluRay.mkv": ""})
	h.says(h.run(0, "tidy", "Show"), "S2/Show - S02E01 [Bluray-1080p].mkv", "Would rename 1 file ")
	h.says(h.run(0, "tidy", "-reset", "Show"), "Season 02/Show - S02E01.mkv")
}

func TestFollowingASkipsAdviceNamesTheFile(t *testing.T) {
	h := newHome(t, "Harbour/Season 01/Harbour - S01E01.mkv", "Harbour/Puerto.S01E02.mkv")
	h.says(h.run(0, "tidy", "Harbour"), "Puerto.S01E02.mkv  skipped", "-alias")
	h.says(h.run(0, "tidy", "-alias", "Puerto", "-id", "tvdb:7", "-year", "2019", "-rename-folder", "Harbour"), "Season 01/Harbour - S01E02.mkv", "Harbour (2019) {tvdb-7}")
}

func TestReport(t *testing.T) {
	h := newHome(t, "Ebb/Ebb.S01E01.mkv", "Ebb/Ebb.S01E05.720p.mkv", "Ebb/Ebb.S01E05.1080p.mkv", "Flow/Flow.S01E01.mkv")
	before := h.read(h.root)
	want := filepath.Join(h.root, "Ebb") + `  [tvshow: Ebb]
  missing: S01E02-E04
  duplicate: S01E05
    Ebb.S01E05.1080p.mkv
    Ebb.S01E05.720p.mkv

Looked at 2 folders: 1 with missing episodes; 1 duplicate.
`
	if diff := cmp.Diff(want, h.run(0, "report", ".")); diff != "" {
		t.Errorf("output (-want +got):\n%s", diff)
	}
	h.holds(before)
}

func TestAFormatIsRememberedWhenOnlyTheFolderIsRenamed(t *testing.T) {
	h := newHome(t, "Ebb/Season 01/Ebb S01E01.mkv")
	h.says(h.run(0, "tidy", "-apply", "-rename-folder", "-year", "2019", "-episode-format", "{Series Title} S{season:00}E{episode:00}", "Ebb"), "Renamed 1 folder")
	h.says(h.run(0, "tidy", "Ebb (2019)"), "Nothing to rename")
}
