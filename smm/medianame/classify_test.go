package medianame_test

import (
	"testing"

	"github.com/folderkit/folderkit/smm/medianame"
)

func TestIsVideo(t *testing.T) {
	for name, want := range map[string]bool{
		"a.mkv": true, "A.MP4": true, "dir/a.m2ts": true, "a.mkv.part": false, "a.srt": false, "mkv": false, "a.mkv/b": false, "": false,
	} {
		if got := medianame.IsVideo(name); got != want {
			t.Errorf("IsVideo(%q) = %v", name, got)
		}
	}
}

func TestClassify(t *testing.T) {
	for want, paths := range map[medianame.Kind][]string{
		medianame.Regular: {
			"", "Tide.S01E02.mkv", "Trailer Park Tales - S01E02.mkv", "Tide - S01E02 - Free Sample.mkv", "Tide - S01E02 - Trailer.mkv",
			"The.Sample.2010.720p.mkv", "The Interview (2014).mkv", "Extras - S01E01.mkv", "Specials/01.mkv", "Tide.S01E02.The.Sample.720p.mkv",
			"The Others/The Others.mkv", "The Bonus/The Bonus.mkv", "Tide.1999.part1.mkv",
		},
		medianame.Sample: {"sample.mkv", "Sample/a.mkv", "tide.s01e02.720p-grp.sample.mkv", "tide-sample.avi", "sample-tide.mkv", "Tide (1999) - Sample.mkv"},
		medianame.Extra: {
			"Extras/a.mkv", "Extras/", `Season 1\Behind The Scenes\a.mkv`, "Deleted.Scenes/a.mkv", "Tide (1999)-trailer.mp4", "Tide-trailer2.mp4",
			"Making Of-featurette.mkv", "Tide.1999.Trailer.1080p.mp4", "[Grp] Tide - NCOP1 [BD].mkv",
		},
		medianame.Unfinished: {"a.mkv.part", "a.mkv.!qB", "a.mp4.crdownload", "_UNPACK_Tide/a.mkv"},
		medianame.Disc:       {"VIDEO_TS/VTS_01_1.VOB", "Tide/BDMV/STREAM/00001.m2ts", "VTS_01_1.VOB"},
		medianame.Litter:     {"@eaDir/a.mkv/b.mp4", "#recycle/a.mkv", "$RECYCLE.BIN/a.mkv", "Plex Versions/TV/a.mp4", "Season 1/._a.mkv", "Extras/@eaDir/a.mkv"},
	} {
		for _, path := range paths {
			if got := medianame.Classify(path); got != want {
				t.Errorf("Classify(%q) = %d (%s), want %d", path, got, got.Reason(), want)
			}
		}
		if (want.Reason() == "") != (want == medianame.Regular) {
			t.Errorf("kind %d has the reason %q", want, want.Reason())
		}
	}
}

func TestKey(t *testing.T) {
	seen := map[string]string{}
	for _, spellings := range [][]string{
		{"The Harbour's Lights", "harbours.lights", "Harbour’s Lights, The", "ＨＡＲＢＯＵＲＳ LIGHTS"},
		{"Harbour Lights 2"},
		{"Ebb & Flow", "Ebb and Flow"},
		{"Am\u00e9lie", "Ame\u0301lie", "AMELIE"},
		{"Fate/Zero: Straße?", "Fate-Zero - Strasse"},
		{"T.I.D.E.", "Tide"},
		{"カモ"}, {"ガモ"}, {"+"}, {"?"},
	} {
		key := medianame.Key(spellings[0])
		if other, ok := seen[key]; ok {
			t.Errorf("%q and %q share the key %q", other, spellings[0], key)
		}
		seen[key] = spellings[0]
		for _, s := range spellings[1:] {
			if got := medianame.Key(s); got != key {
				t.Errorf("Key(%q) = %q, want %q", s, got, key)
			}
		}
	}
}
