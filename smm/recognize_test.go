package smm_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/smmtest"
)

func summary(m smm.Metadata) string {
	return strings.Join(strings.Fields(fmt.Sprintln(m.Type, m.Title, m.Year, m.IDs.TMDB, m.IDs.TVDB, m.IDs.IMDB)), " ")
}

func TestRecognize(t *testing.T) {
	described := "tvshow.nfo" + showNFO("<title>Described</title><year>2018</year><tmdbid>2</tmdbid>")
	for _, c := range []struct {
		folder string
		hints  smm.Hints
		files  []string
		want   string
	}{
		{"Named (2017) {tmdb-1}", smm.Hints{}, []string{"S01E01.mkv"}, "tvshow Named 2017 1"},
		{"Named (2017) {tvdb-1}", smm.Hints{}, []string{described}, "tvshow Described 2018 2 1"},
		{"Named (2017)", smm.Hints{Title: "Given", Year: 2019, IDs: smm.IDs{TMDB: "3"}}, []string{described}, "tvshow Given 2019 3"},
		{"x", smm.Hints{Type: " TVShow", Title: " Doctor Who (2005) "}, nil, "tvshow Doctor Who 2005"},
		{"Empty", smm.Hints{Type: smm.Movie}, nil, "movie Empty 0"},
		{"new", smm.Hints{}, []string{"Harbour.Lights.2019.S01E01.mkv"}, "tvshow Harbour Lights 2019"},
		{"harbour lights", smm.Hints{}, []string{"Harbour.Lights.S01E01.mkv"}, "tvshow Harbour Lights 0"},
		{"The Office", smm.Hints{}, []string{"The.Office.US.S01E01.mkv"}, "tvshow The Office 0"},
		{"Show (2019)/Season 1", smm.Hints{}, []string{"01.mkv"}, "tvshow Show 2019"},
		{"Show (2019)", smm.Hints{}, []string{"Season 1/"}, "tvshow Show 2019"},
		{"Show (2019)", smm.Hints{}, []string{"Show (2019) - 01.mkv", "Show (2019) - 02.mkv"}, "tvshow Show 2019"},
		{"Show", smm.Hints{}, []string{"Show.S01E01.mkv", "Show.The.Film.2010.mkv", "Heat.1995.mkv", "theme.mp3"}, "tvshow Show 0"},
		{"24", smm.Hints{}, []string{"24.S01E01.mkv"}, "tvshow 24 0"},
		{"1923", smm.Hints{}, []string{"1923.S01E01.mkv"}, "tvshow 1923 0"},
		{"Blade Runner 2049 (2017)", smm.Hints{}, []string{"Blade Runner 2049 (2017).mkv"}, "movie Blade Runner 2049 2017"},
		{"Apollo 13", smm.Hints{}, []string{"Apollo 13 (1995).mkv"}, "movie Apollo 13 1995"},
		{"Heat (1995)", smm.Hints{}, []string{"VIDEO_TS/VTS_01_1.VOB"}, "movie Heat 1995"},
		{"Heat (1995)", smm.Hints{}, []string{"Heat.1995.mkv", "score/1.mp3", "score/2.mp3", "score/3.mp3"}, "movie Heat 1995"},
		{"x", smm.Hints{}, []string{"a.mkv", "a.nfo" + filmNFO("<title>Heat</title><year>1995</year><id>tt0113277</id>")}, "movie Heat 1995 tt0113277"},
		{"Heat.1995-GRP", smm.Hints{}, []string{"heat.mkv", "heat.nfo=\xdb\xdb <GRP> imdb.com/title/tt0113277/"}, "movie Heat 1995 tt0113277"},
		{"Films", smm.Hints{}, []string{"Heat.1995.mkv", "Rocky 2 (1979).mkv", "Rocky 3 (1982).mkv"}, "movies Films 0"},
		{"Films", smm.Hints{}, []string{"Heat (1995)/Heat.1995.mkv"}, "movies Films 0"},
		{"Album (1999)", smm.Hints{}, []string{"01 - Song.flac", "cover.jpg"}, "music Album 1999"},
	} {
		s := newShelf(t, false, c.folder, c.files...)
		if m, err := s.svc.Recognize(t.Context(), s.dir, c.hints); summary(m) != c.want {
			t.Errorf("%s with %q is %q, %v; want %q", c.folder, c.files, summary(m), err, c.want)
		}
	}
}

func TestRecognizeAsksForATypeThatNothingShows(t *testing.T) {
	for _, files := range [][]string{nil, {"notes.txt"}, {"a.mkv", "b.mkv"}, {"Heat.1995.mkv", "Show.S01E01.mkv"}} {
		s := newShelf(t, false, "Stuff", files...)
		if _, err := s.svc.Recognize(t.Context(), s.dir, smm.Hints{}); !errors.Is(err, smm.ErrInvalidInput) || !strings.Contains(err.Error(), "type") {
			t.Errorf("%q: %v", files, err)
		}
	}
}

func TestRecognizeRefusesBadHints(t *testing.T) {
	s := newShelf(t, false, "Show", "S01E01.mkv")
	for word, hints := range map[string]smm.Hints{
		"type must":     {Type: "series"},
		"NUL":           {Title: "a\x00b"},
		"at most 2000":  {Title: strings.Repeat("x", 3000)},
		"year":          {Year: 19},
		"digits":        {IDs: smm.IDs{TMDB: "../1"}},
		`"tt"`:          {IDs: smm.IDs{IMDB: "123"}},
		"a season is":   {Episodes: []smm.Episode{{Season: -1, Episode: 1}}},
		"two titles":    {Episodes: []smm.Episode{{Season: 1, Episode: 1, Title: "a"}, {Season: 1, Episode: 1, Title: "b"}}},
		"YYYY-MM-DD":    {Episodes: []smm.Episode{{Season: 1, Episode: 1, Date: "2020-02-30"}}},
		"at least 1":    {Seasons: []int{12, 0}},
		"100 aliases":   {Aliases: make([]string, 101)},
		"entries":       {Episodes: seasonsOf(60_000, 60_000)},
		"only a tvshow": {Type: smm.Movie, Episodes: seasonsOf(1)},
		"relative":      {Files: []smm.MediaFile{{Path: "../a.mkv", Season: 1, Episodes: []int{1}}}},
	} {
		if _, err := s.svc.Recognize(t.Context(), s.dir, hints); !errors.Is(err, smm.ErrInvalidInput) || !strings.Contains(err.Error(), word) {
			t.Errorf("want invalid input about %s, got %v", word, err)
		}
	}
}

func TestRecognizingAgainKeepsWhatWasGiven(t *testing.T) {
	s := newShelf(t, false, "x", "a.mkv")
	s.recognize(smm.Hints{Type: smm.TVShow, Title: "Show", IDs: smm.IDs{TMDB: "1"}, Episodes: []smm.Episode{{Season: 1, Episode: 1, Title: "Old"}, {Season: 1, Episode: 2, Title: "Kept"}}})
	s.recognize(smm.Hints{Year: 2019, IDs: smm.IDs{TVDB: "2"}, Episodes: []smm.Episode{{Season: 2, Episode: 1, Title: "More"}, {Season: 1, Episode: 1, Title: "New"}, {Season: 1, Episode: 2, Title: ""}}})
	m := s.recognize(smm.Hints{})
	s.same("metadata", summary(m), "tvshow Show 2019 1 2")
	s.same("episodes", m.Episodes, []smm.Episode{{Season: 1, Episode: 1, Title: "New"}, {Season: 1, Episode: 2, Title: "Kept"}, {Season: 2, Episode: 1, Title: "More"}})
}

func TestRecognizedFiles(t *testing.T) {
	s := newShelf(t, false, "Show", "Season 2/03.mkv", "Show.S01E01E02.mkv", "Show.S01E01E02.srt", "[G] Show - 137.mkv", "Other.S01E05.mkv",
		"Show.S01E09.mkv", "Show.S01E09.nfo"+episodeNFO("<season>0</season><episode>4</episode>"), "Extras/Sets.mkv")
	s.same("files", s.recognize(smm.Hints{}).Files, []smm.MediaFile{
		{Path: "Other.S01E05.mkv", Season: smm.NoSeason},
		{Path: "Season 2/03.mkv", Season: 2, Episodes: []int{3}},
		{Path: "Show.S01E01E02.mkv", Season: 1, Episodes: []int{1, 2}},
		{Path: "Show.S01E09.mkv", Season: 0, Episodes: []int{4}},
		{Path: "[G] Show - 137.mkv", Season: smm.NoSeason, Episodes: []int{137}},
	})
}

func TestEpisodesSwappedByHandAreNotSwappedBack(t *testing.T) {
	one, two := "Season 01/Show - S01E01.mkv", "Season 01/Show - S01E02.mkv"
	for _, hints := range []smm.Hints{{}, {Files: []smm.MediaFile{{Path: one, Season: 1, Episodes: []int{1}}, {Path: two, Season: 1, Episodes: []int{2}}}}} {
		s := newShelf(t, false, "Show", one, two)
		s.recognize(hints)
		s.rename(one, two, two, one)
		_, moves := s.tidy("")
		s.same("moves", moves, map[string]string{})
		s.same("episodes of "+one, s.recognize(smm.Hints{}).Files[0].Episodes, []int{1})
	}
}

func TestEpisodeThatOnlyTheMetadataKnowsSurvives(t *testing.T) {
	s := newShelf(t, false, "Harbour Lights", "disc/hl01.mkv")
	s.recognize(smm.Hints{Files: []smm.MediaFile{{Path: "disc/hl01.mkv", Season: 2, Episodes: []int{5}}}})
	s.disk.Before = func(op, path string) error {
		if op == "ReadDir" && strings.HasSuffix(path, "disc") {
			return errors.New("the share has gone away")
		}
		return nil
	}
	s.recognize(smm.Hints{})
	s.disk.Before = nil
	for range 2 {
		s.recognize(smm.Hints{})
		task, moves := s.tidy("")
		s.same("moves", moves, map[string]string{"disc/hl01.mkv": "Season 02/Harbour Lights - S02E05.mkv"})
		s.undo(task.TaskID)
	}
}

func TestLitterIsNotEnteredAndReadsOverlap(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newShelf(t, false, "Show", "@eaDir/S01E01.mkv/thumb.jpg", "S01E01.trickplay/1.jpg")
		for n := range 32 {
			s.add(fmt.Sprintf("S01E%02d.mkv", n+1), fmt.Sprintf("S01E%02d.nfo", n+1))
		}
		s.disk.Before = func(op, path string) error {
			if op == "ReadFile" {
				time.Sleep(time.Second) // on the test's own clock
			} else if op == "ReadDir" && strings.HasPrefix(path, s.dir) && path != s.dir {
				t.Errorf("entered %s", path)
			}
			return nil
		}
		start := time.Now()
		s.recognize(smm.Hints{})
		s.same("wait for 32 reads of a second each", time.Since(start), 2*time.Second)
	})
}

func ExampleLibrary_Recognize() {
	disk := smmtest.NewMem(smmtest.Path("/tv"))
	disk.WriteFile(smmtest.Path("/tv/new/Harbour.Lights.2019.S01E02.720p.mkv"), "")

	m, err := smm.NewLibrary(disk).Recognize(context.Background(), smmtest.Path("/tv/new"), smm.Hints{}, smm.Metadata{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(m.Type, m.Title, m.Year, m.Files[0].Season, m.Files[0].Episodes)
	// Output: tvshow Harbour Lights 2019 1 [2]
}

func ExampleLibrary_Suggest() {
	ctx, folder := context.Background(), smmtest.Path("/tv/Harbour Lights")
	disk := smmtest.NewMem(smmtest.Path("/tv"))
	disk.WriteTree(folder, smmtest.Tree{"Season 2/03 - Fog.mkv": "", "Extras/Sets.mkv": ""})
	lib := smm.NewLibrary(disk)

	m, err := lib.Recognize(ctx, folder, smm.Hints{Year: 2019}, smm.Metadata{})
	if err != nil {
		log.Fatal(err)
	}
	s, err := lib.Suggest(ctx, m, "plex")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(s.Renames[0].To)
	fmt.Println(s.Skipped[0].Path, "stays:", s.Skipped[0].Reason)
	fmt.Println(s.FolderName)
	// Output:
	// Season 02/Harbour Lights - S02E03 - Fog.mkv
	// Extras/Sets.mkv stays: it is an extra
	// Harbour Lights (2019)
}
