package scan_test

import (
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/folderkit/folderkit/smm/disk"
	"github.com/folderkit/folderkit/smm/internal/scan"
	"github.com/folderkit/folderkit/smm/internal/skip"
	"github.com/folderkit/folderkit/smm/smmtest"
)

func TestRead(t *testing.T) {
	dir, calls := smmtest.Path("/tv/Show"), map[string]int{}
	mem := smmtest.NewMem(smmtest.Path("/tv"))
	mem.WriteTree(dir, smmtest.Tree{
		"tvshow.nfo": "<tvshow><title>Tide</title></tvshow>", "poster.jpg": "", "theme.mp3": "",
		"a.avi": "", "a.mkv": "", "a.en.srt": "", "a.nfo": "<episodedetails><title>Fog</title></episodedetails>", "a-thumb.jpg": "",
		"b.mkv": "", "b.mkv.part": "", ".c.mkv": "", "left out.mkv": "", "left out/d.mkv": "", "@eaDir/e.mkv": "",
		"Pack/f.mkv": "", "Pack.aria2": "", "Film/Extras/g.mkv": "", "Film/Subs/en.srt": "", "Cut/Sample/h.mkv": "",
	})
	view := disk.NewView(t.Context(), mem)
	var mu sync.Mutex
	mem.Before = func(op, _ string) error {
		mu.Lock()
		defer mu.Unlock()
		calls[op]++
		return nil
	}
	tree, err := scan.Read(t.Context(), view, dir, func(rel string) bool { return strings.HasPrefix(rel, "left out") })
	if err != nil {
		t.Fatal(err)
	}
	passed := map[string]skip.Code{}
	for _, f := range tree.Passed {
		passed[f.Path] = f.Code
	}
	v := tree.Videos[0]
	for what, c := range map[string][2]any{
		"videos, files and sidecars": {[]int{len(tree.Videos), len(v.Files), len(v.Sidecars)}, []int{1, 2, 3}},
		"titles":                     {[]string{tree.Top().NFO.Title, v.NFO.Episodes[0].Title}, []string{"Tide", "Fog"}},
		"artwork":                    {len(tree.Top().Artwork), 2},
		"tracks":                     {tree.Tracks, []scan.File{{Dir: "Film/Subs/", Entry: disk.Entry{Name: "en.srt", Kind: disk.File}}}},
		"extras in Film and Cut":     {[]bool{tree.Folders["Film/"].HasExtras, tree.Folders["Cut/"].HasExtras}, []bool{true, false}},
		"calls":                      {calls, map[string]int{"ReadDir": 7, "ReadFile": 2}},
		"passed": {passed, map[string]skip.Code{
			"b.mkv": skip.Unfinished, "b.mkv.part": skip.Unfinished, "Pack/f.mkv": skip.Unfinished, ".c.mkv": skip.Hidden,
			"left out.mkv": skip.Excluded, "left out": skip.Excluded, "Film/Extras/g.mkv": skip.Extra, "Cut/Sample/h.mkv": skip.Sample,
		}},
	} {
		if diff := cmp.Diff(c[1], c[0]); diff != "" {
			t.Errorf("%s (-want +got):\n%s", what, diff)
		}
	}
}
