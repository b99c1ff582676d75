package smm_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/folderkit/folderkit/smm"
)

func TestDuplicates(t *testing.T) {
	m := smm.Metadata{Files: []smm.MediaFile{
		{Path: "a", Season: 1, Episodes: []int{1, 2}}, {Path: "b", Season: 1, Episodes: []int{2}},
		{Path: "part 1", Season: 1, Episodes: []int{3}, Part: 1}, {Path: "part 2", Season: 1, Episodes: []int{3}, Part: 2},
		{Path: "x/3", Season: smm.NoSeason, Episodes: []int{3}}, {Path: "y/3", Season: smm.NoSeason, Episodes: []int{3}},
		{Path: "c", Date: "2020-01-31"}, {Path: "d", Date: "2020-01-31"}, {Path: "late edition", Date: "2020-01-31", Title: "Late"},
		{Path: "e", Title: "Tide", Year: 1999}, {Path: "f", Title: "tide", Year: 1999}, {Path: "remake", Title: "Tide", Year: 2022},
		{Path: "cut", Title: "Tide", Year: 1999, Edition: "Final Cut"},
		{Path: "one", Title: "Ebb", Year: 2022, IDs: smm.IDs{TMDB: "1"}}, {Path: "other", Title: "Ebb", Year: 2022, IDs: smm.IDs{TMDB: "2"}},
		{Path: "unknown"}, {Path: "unknown too"},
	}}
	want := []smm.Duplicate{{What: "2020-01-31", Paths: []string{"c", "d"}}, {What: "S01E02", Paths: []string{"a", "b"}}, {What: "Tide (1999)", Paths: []string{"e", "f"}}}
	if diff := cmp.Diff(want, m.Duplicates()); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
