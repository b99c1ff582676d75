package main

import (
	"os"
	"path/filepath"
	"testing"
)

const download = "Downloads/Ebb.S01E02.720p.HDTV-GRP/Ebb.S01E02.720p.HDTV-GRP"

func newDownloads(t *testing.T) *home {
	return newHome(t, "TV/Ebb/Season 01/Ebb - S01E01.mkv", "Films/Fog (2001)/Fog (2001).mkv",
		download+".mkv", download+".en.srt", download+"-sample.mkv", "Downloads/Tide.1999.1080p.mkv")
}

func TestFileInEachModeAndUndo(t *testing.T) {
	for mode, verb := range map[string]string{"link": "Linked", "move": "Moved", "copy": "Copied"} {
		t.Run(mode, func(t *testing.T) {
			h := newDownloads(t)
			before, want := h.read(h.root), h.read(h.root)
			args := []string{"-tv", "TV", "-movies", "Films", "-mode", mode, "-settle", "0", "Downloads"}
			h.says(h.run(0, "file", args...), "→ Season 01/Ebb - S01E02.en.srt", "a new folder", "Would "+mode+" 3 files into 2 folders; 1 skipped.")
			h.holds(before)

			out := h.run(0, "file", append(args, "-apply")...)
			h.says(out, verb+" 3 files into 2 folders")
			for from, to := range map[string]string{
				download + ".mkv":               "TV/Ebb/Season 01/Ebb - S01E02.mkv",
				download + ".en.srt":            "TV/Ebb/Season 01/Ebb - S01E02.en.srt",
				"Downloads/Tide.1999.1080p.mkv": "Films/Tide (1999)/Tide (1999).mkv",
			} {
				want[to] = from
				if mode == "move" {
					delete(want, from)
				}
			}
			h.holds(want)
			h.says(h.run(0, "file", append(args, "-apply")...), "Nothing to file")
			h.says(h.run(0, "tasks"), "(filing by "+mode+")")
			h.says(h.run(0, "show", h.undoIDs(out)[0]), "files by "+mode, "Ebb - S01E02.en.srt")
			h.says(h.run(0, "undo", "-last"), "out of the library")
			h.holds(before)
		})
	}
}

func TestFileLinksOneFileByDefault(t *testing.T) {
	h := newDownloads(t)
	h.run(0, "file", "-apply", "-settle", "0", "-tv", "TV", download+".mkv")
	from, err := os.Stat(filepath.Join(h.root, download+".mkv"))
	if err != nil {
		t.Fatal(err)
	}
	if to, err := os.Stat(filepath.Join(h.root, "TV/Ebb/Season 01/Ebb - S01E02.mkv")); err != nil || !os.SameFile(from, to) {
		t.Errorf("the library's file is not the download: %v", err)
	}
}

func TestFileNamesTheFlagThatIsTheWayOn(t *testing.T) {
	h := newDownloads(t)
	before := h.read(h.root)
	h.says(h.run(0, "file", "-apply", "-tv", "TV", "-movies", "Films", "Downloads"), "-settle 0", "Nothing to file")
	h.says(h.run(0, "file", "-settle", "0", "-tv", "TV", "Downloads"), "with -movies")
	h.says(h.run(0, "file", "-settle", "0", "-movies", "Films", "Downloads"), "with -tv")
	h.says(h.run(1, "file", "-apply", "-settle", "0", "-tv", "TV", "Downloads", "Elsewhere"), "Elsewhere", "spelling")
	h.holds(before)
}

func TestExcludeTakesAPathFromTheWorkingFolder(t *testing.T) {
	h := newHome(t, "TV/Ebb/Ebb.S01E01.mkv", "TV/Fog/Fog.S01E01.mkv", "TV/Gale/Gale.S01E01.mkv")
	h.says(h.run(0, "tidy", "-exclude", "TV/Ebb/", "-exclude", "./TV/F*", "TV"), "Would rename 1 file", "Gale - S01E01.mkv")
}

func TestUndoSaysThatItKeptACopy(t *testing.T) {
	h := newDownloads(t)
	h.run(0, "file", "-apply", "-mode", "copy", "-settle", "0", "-tv", "TV", "Downloads")
	if err := os.Remove(filepath.Join(h.root, download+".mkv")); err != nil {
		t.Fatal(err)
	}
	h.says(h.run(1, "undo", "-last"), "the only copy", "-skip-missing")
	h.says(h.run(0, "undo", "-last", "-skip-missing"), "took 0 files out of the library, and left 2 files alone")
}
