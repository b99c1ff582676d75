package smm_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/folderkit/folderkit/smm"
)

func fileOf(season int, episodes ...int) smm.MediaFile {
	return smm.MediaFile{Season: season, Episodes: episodes}
}

func TestMissing(t *testing.T) {
	list := []smm.Episode{
		{Season: 0, Episode: 1, Date: "2019-01-01"}, {Season: 1, Episode: 1, Date: "2019-01-02"}, {Season: 1, Episode: 2, Date: "2019-01-03"},
		{Season: 2, Episode: 1, Date: "2020-01-01"}, {Season: 2, Episode: 2, Date: "2199-01-01"}, {Season: 2, Episode: 3},
	}
	catalog := smm.CatalogAnswer{Episodes: list}
	for _, tt := range []struct {
		name string
		show smm.Metadata
		want []string
	}{
		{"gaps", smm.Metadata{Files: []smm.MediaFile{fileOf(1, 2), fileOf(1, 6, 7), fileOf(1, 2), fileOf(3, 2), fileOf(0, 9), fileOf(smm.NoSeason, 40)}}, []string{"S01E01", "S01E03-E05", "S03E01"}},
		{"numbers that count on", smm.Metadata{Files: []smm.MediaFile{fileOf(1, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10), fileOf(2, 11), fileOf(2, 13), fileOf(21, 892)}}, []string{"S02E12"}},
		{"a caller's list", smm.Metadata{Episodes: list, Files: []smm.MediaFile{fileOf(1, 1)}}, []string{"S01E02", "S02E01", "S02E03"}},
		{"a catalogue's undated episode has not aired", smm.Metadata{Catalog: catalog, Files: []smm.MediaFile{fileOf(1, 1)}}, []string{"S01E02", "S02E01"}},
		{"dated files", smm.Metadata{Catalog: catalog, Files: []smm.MediaFile{{Season: smm.NoSeason, Date: "2019-01-03"}}}, []string{"S01E01", "S02E01"}},
		{"a catalogue that numbers otherwise", smm.Metadata{Catalog: catalog, Files: []smm.MediaFile{fileOf(2019, 1)}}, nil},
		{"files that split a listed season", smm.Metadata{Catalog: smm.CatalogAnswer{Episodes: list[:3]}, Files: []smm.MediaFile{fileOf(1, 1), fileOf(2, 1)}}, nil},
		{"files that join two listed seasons", smm.Metadata{Catalog: catalog, Files: []smm.MediaFile{fileOf(1, 1, 2, 3)}}, nil},
		{"one season's folder", smm.Metadata{Folder: "/tv/Ebb/Season 1", Catalog: catalog, Files: []smm.MediaFile{fileOf(1, 1)}}, []string{"S01E02"}},
	} {
		tt.show.Type = smm.TVShow
		if diff := cmp.Diff(tt.want, tt.show.Missing()); diff != "" {
			t.Errorf("%s (-want +got):\n%s", tt.name, diff)
		}
	}
}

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
