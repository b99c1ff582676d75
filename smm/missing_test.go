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
	var daily smm.CatalogAnswer
	for i, day := range []string{"01", "02", "05", "08", "09", "10", "10"} {
		daily.Episodes = append(daily.Episodes, smm.Episode{Season: 2024, Episode: i + 1, Date: "2024-01-" + day})
	}
	on := func(day string) smm.MediaFile { return smm.MediaFile{Season: smm.NoSeason, Date: day} }
	for _, tt := range []struct {
		name string
		show smm.Metadata
		want []string
	}{
		{"gaps", smm.Metadata{Files: []smm.MediaFile{fileOf(1, 2), fileOf(1, 6, 7), fileOf(1, 2), fileOf(3, 2), fileOf(0, 9), fileOf(smm.NoSeason, 40)}}, []string{"S01E01", "S01E03-E05", "S03E01"}},
		{"numbers that count on", smm.Metadata{Files: []smm.MediaFile{fileOf(1, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10), fileOf(2, 11), fileOf(2, 13), fileOf(21, 892)}}, []string{"S02E12"}},
		{"a caller's list", smm.Metadata{Episodes: list, Files: []smm.MediaFile{fileOf(1, 1)}}, []string{"S01E02", "S02E01", "S02E03"}},
		{"a catalogue's undated episode has not aired", smm.Metadata{Catalog: catalog, Files: []smm.MediaFile{fileOf(1, 1)}}, []string{"S01E02", "S02E01"}},
		{"dated files", smm.Metadata{Catalog: catalog, Files: []smm.MediaFile{on("2019-01-03")}}, []string{"2019-01-02", "2020-01-01"}},
		{"a daily show", smm.Metadata{Catalog: daily, Files: []smm.MediaFile{on("2024-01-01"), on("2024-01-09")}}, []string{"2024-01-02 to 2024-01-08", "2024-01-10"}},
		{"a daily show that is numbered", smm.Metadata{Catalog: daily, Files: []smm.MediaFile{fileOf(2024, 1), fileOf(2024, 5)}}, []string{"S2024E02-E04", "S2024E06-E07"}},
		{"one dated file among numbered ones", smm.Metadata{Catalog: catalog, Files: []smm.MediaFile{fileOf(1, 1, 2), on("2019-12-25")}}, []string{"S02E01"}},
		{"dated files and a list with no dates", smm.Metadata{Episodes: []smm.Episode{{Season: 1, Episode: 1}}, Files: []smm.MediaFile{on("2024-01-01")}}, nil},
		{"a list that overlaps a gap", smm.Metadata{Episodes: list, Catalog: catalog, Files: []smm.MediaFile{fileOf(1, 4), fileOf(2, 1, 3)}}, []string{"S01E01-E03", "S02E02"}},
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

func TestAWideGapCostsNoMoreThanANarrowOne(t *testing.T) {
	cost := func(highest int) float64 {
		show := smm.Metadata{Type: smm.TVShow, Files: []smm.MediaFile{fileOf(1, 1, highest)}}
		return testing.AllocsPerRun(10, func() { show.Missing() })
	}
	if narrow, wide := cost(4), cost(99_999); wide > narrow+5 {
		t.Errorf("%v allocations for a narrow gap, %v for a wide one", narrow, wide)
	}
}
