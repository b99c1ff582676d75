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
