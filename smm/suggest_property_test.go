package smm_test

import (
	"flag"
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/medianame"
)

// Few names, so that random folders are full of duplicates and collisions.
var (
	messyEpisode = [][]string{
		{"", "", "Season 01/", "season 01/", "Season 1/", "Season 02/", "Season 2/", "Part 2/", "Show.S01.720p/", "Show.S01E01.720p/", "Subs/", "Extras/"},
		{"Show - ", "Show - ", "show.", "Show.2019.", "Show (2019) - ", "Other.", "[Grp] Show - ", ""},
		{"S01E01", "S01E02", "s01e01", "S01E01E02", "S01E01-E02", "1x02", "S02E01", "01", "02", "03", "11", "13", "101", "201", "2020-01-31"},
		{"", "", " - Fog", ".Low.Tide.720p", " [720p]", ".1080p", " - part1"},
	}
	messyFilm = [][]string{
		{"", "", "Heat (1995)/", "heat (1995)/", "Heat.1995.720p/", "Heat (1995) {tmdb-1}/", "Up (2009)/", "Kids/", "Heat/CD1/", "Heat.1995.720p/Subs/", "Extras/"},
		{"Heat (1995)", "Heat (1995)", "heat.1995", "HEAT.1995", "Heat.1986", "Heat", "Up.2009", "Up (2009)", "movie"},
		{"", "", ".720p", " {tmdb-1}", " - 720p", ".1080p", ".Extended", " {edition-Extended}", " - Extended", ".CD1", " - part1"},
	}
	messyEndings = []string{
		".mkv", ".mkv", ".mkv", ".mkv", ".avi", ".srt", ".en.srt", ".EN.srt", "-thumb.jpg", ".trickplay/1.jpg", ".mkv=-> ../x.mkv",
		".nfo" + episodeNFO("<title>Rain</title><season>1</season><episode>2</episode>"), ".nfo" + filmNFO("<title>Up</title><year>2009</year>"),
	}
)

// anyFolderIsTidiedInOneRun relies on the checks in shelf.tidy.
func anyFolderIsTidiedInOneRun(t *rapid.T) {
	hints := rapid.SampledFrom([]smm.Hints{
		{Type: smm.TVShow}, {Type: smm.TVShow, Episodes: seasonsOf(2, 2)}, {Type: smm.TVShow, Seasons: []int{12, 12}}, {Type: smm.TVShow, Aliases: []string{"Other"}}, titledEpisode(strings.Repeat("Long ", 60)), {Type: smm.TVShow, Title: "Renamed"},
		{Type: smm.Movie}, {Type: smm.Movie, Title: "Heat", Year: 1995}, looseFilms, looseFilms,
	}).Draw(t, "hints")
	parts, folders := messyEpisode, []string{"Show", "Show (2019)", "Downloads", "Show/Season 1"}
	if hints.Type == smm.Movie || hints.Type == smm.Movies {
		parts, folders = messyFilm, []string{"Films", "Heat", "Heat (1995) [tmdbid-1]"}
	}
	s := newShelf(t, rapid.Bool().Draw(t, "ignoreCase"), rapid.SampledFrom(folders).Draw(t, "folder"))
	for range rapid.IntRange(1, 8).Draw(t, "stems") {
		var stem string
		for _, choices := range parts {
			stem += rapid.SampledFrom(choices).Draw(t, "part")
		}
		for _, ending := range rapid.SliceOfN(rapid.SampledFrom(messyEndings), 1, 3).Draw(t, "endings") {
			s.add(stem + ending)
		}
	}
	for _, dir := range rapid.SliceOfN(rapid.SampledFrom(parts[0]), 0, 3).Draw(t, "posters") {
		s.add(dir + "poster.jpg")
	}
	t.Log(s.disk.Tree(s.dir))
	s.recognize(hints)
	s.tidyWith(rapid.SampledFrom([]smm.Naming{
		{}, {}, {}, {Scheme: medianame.Plex}, {Scheme: medianame.Jellyfin}, {Scheme: medianame.Kodi},
		{EpisodeFormat: "{Series.Title}.S{season:00}E{episode:00}.{Quality.Full}", FilmFormat: "{Movie Title} ({Release Year}) {[Quality Full]}"},
	}).Draw(t, "naming"))
}

func TestAnyFolderIsTidiedInOneRun(t *testing.T) { checkSeeded(t, anyFolderIsTidiedInOneRun) }

// checkSeeded draws the same cases in every run, unless -rapid.seed asks for others.
func checkSeeded(t *testing.T, property func(*rapid.T)) {
	if flag.Lookup("rapid.seed").Value.String() == "0" {
		for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "2000"} {
			f := flag.Lookup(name).Value
			defer f.Set(f.String()) //nolint:errcheck // it had this value before
			if err := f.Set(value); err != nil {
				t.Fatal(err)
			}
		}
	}
	rapid.Check(t, property)
}

func FuzzSuggestionIsReady(f *testing.F) {
	f.Add("Show.S01E01.Low.Tide.720p", "Show - 1x01", "Fate/Zero: Part 2?", false)
	f.Add("Heat.1995.CD1", "Heat (1995) - Final Cut", "", true)
	f.Fuzz(func(t *testing.T, first, second, title string, films bool) {
		if strings.ContainsAny(first+second, "/\\:=\x00") || max(len(first), len(second), len(title)) > 240 {
			t.Skip()
		}
		hints := titledEpisode(title)
		if films {
			hints = looseFilms
		}
		s := newShelf(t, true, "Show", first+".mkv", first+".en.srt", second+".mkv")
		s.recognize(hints)
		s.tidy("")
	})
}

func BenchmarkSuggest(b *testing.B) {
	for _, kind := range []smm.Type{smm.TVShow, smm.Movies} {
		for _, n := range []int{1100, 11000} {
			s := newShelf(b, false, "Harbour Lights")
			for i := range n {
				stem, nfo := fmt.Sprintf("Harbour.Lights.S%02dE%02d.1080p.WEB.x264-GRP", i/50+1, i%50+1), episodeNFO("<title>Low Tide</title>")
				if kind == smm.Movies {
					stem, nfo = fmt.Sprintf("Harbour.%c%c%c.Lights.1999.1080p-GRP", 'A'+i%26, 'a'+i/26%26, 'a'+i/676), ""
				}
				s.add(stem+".mkv", stem+".en.srt", stem+"-thumb.jpg", stem+".nfo"+nfo)
			}
			lib, m := s.svc.Library(), s.recognize(smm.Hints{Type: kind})
			b.Run(fmt.Sprintf("recognize/%s/%d", kind, n), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					if m, err := lib.Recognize(b.Context(), s.dir, smm.Hints{}, smm.Metadata{}); m.Type != kind {
						b.Fatal(m.Type, err)
					}
				}
			})
			b.Run(fmt.Sprintf("suggest/%s/%d", kind, n), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					if got, err := lib.Suggest(b.Context(), m, ""); len(got.Renames) < n*99/100 {
						b.Fatal(len(got.Renames), err)
					}
				}
			})
		}
	}
}
