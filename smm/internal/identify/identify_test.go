package identify_test

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/folderkit/folderkit/smm/disk"
	"github.com/folderkit/folderkit/smm/internal/fact"
	"github.com/folderkit/folderkit/smm/internal/identify"
	"github.com/folderkit/folderkit/smm/internal/scan"
	"github.com/folderkit/folderkit/smm/smmtest"
)

func treeOf(t *testing.T, mem *smmtest.Mem, folder string, files ...string) *scan.Tree {
	for _, file := range files {
		mem.WriteFile(smmtest.Path("/m/"+folder+"/"+file), "")
	}
	tree, err := scan.Read(t.Context(), disk.NewView(t.Context(), mem), smmtest.Path("/m/"+folder), nil)
	if err != nil {
		t.Fatal(err)
	}
	return tree
}

// places says of each item which episode it is, or the code of its doubt.
func places(items []*identify.Item) map[string]string {
	got := map[string]string{}
	for _, it := range items {
		got[it.Name()] = string(it.Doubt.Code)
		if it.Doubt.None() {
			got[it.Name()] = fact.Code(it.Episode.Season, it.Episode.Episodes...)
		}
	}
	return got
}

func TestAskingAgainStartsFromTheNames(t *testing.T) {
	mem := smmtest.NewMem(smmtest.Path("/m"))
	r := identify.New(treeOf(t, mem, "Tide (2019)", "[Grp] Tide - 13.mkv", "Ebb.S01E01.mkv", "Tide.S01E02.mkv", "notes.mkv"))
	plain := r.Recognize(identify.Given{}, identify.Work{})
	if got := fmt.Sprint(plain.Type, " ", plain.Title, " ", plain.Year); got != "tvshow Tide 2019" {
		t.Fatal(got)
	}
	listed := plain
	for n := range 24 {
		listed.Catalog = append(listed.Catalog, fact.Episode{Season: n/12 + 1, Episode: n%12 + 1})
	}
	for i, want := range []string{"S02E01", "no-season", "S02E01"} {
		got := places(r.Videos([]identify.Work{listed, plain}[i%2]).Items)
		all := map[string]string{"[Grp] Tide - 13.mkv": want, "Ebb.S01E01.mkv": "other-title", "Tide.S01E02.mkv": "S01E02", "notes.mkv": "unrecognized"}
		if diff := cmp.Diff(all, got); diff != "" {
			t.Errorf("call %d (-want +got):\n%s", i, diff)
		}
	}
}

func TestDownloadsAreNumberedWithTheirShow(t *testing.T) {
	mem := smmtest.NewMem(smmtest.Path("/m"))
	loose := identify.Loose(treeOf(t, mem, "Downloads", "[Grp] Marea - 03 [720p].mkv"))
	if it := loose[0]; it.Kind != identify.Episode || it.Title != "Marea" {
		t.Fatalf("kind %v, title %q", it.Kind, it.Title)
	}
	r := identify.New(treeOf(t, mem, "Tide", "Season 2/Tide - S02E02.mkv"))
	items := r.Videos(r.Recognize(identify.Given{}, identify.Work{}), loose...).Items
	if diff := cmp.Diff(map[string]string{"Tide - S02E02.mkv": "S02E02", "[Grp] Marea - 03 [720p].mkv": "S02E03"}, places(items)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	if !items[1].Incoming || loose[0].Incoming || loose[0].Episode.Stated {
		t.Error("the result does not hold a copy of the download")
	}
}
