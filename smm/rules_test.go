package smm_test

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode"

	"pgregory.net/rapid"

	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/medianame"
	"github.com/folderkit/folderkit/smm/smmtest"
)

// A piece is one part of a name, with the words of it that a rename has to keep. Its
// other words are of the kinds that may go.
type piece struct{ text, kept string }

var (
	sites         = []piece{{}, {}, {"www.example.com - ", ""}, {"[Grp] ", ""}}
	releaseTags   = []piece{{}, {" 720p", ""}, {" 1080p BluRay x264-GRP", ""}, {" PROPER 2160p WEB-DL Oddword-GRP", ""}, {" 720p CD2", "2"}, {" 1080p {tmdb-77}", "77"}}
	episodePieces = [][]piece{
		sites,
		{{"Harbour Lights", "Harbour Lights"}, {"harbour lights 2019", "Harbour Lights"}, {"Harbour Lights (2019) -", "Harbour Lights"}},
		{{" S02E03", "02 03"}, {" 2x03", "02 03"}, {" S02E03E04", "03 04"}, {" 2020-01-31", "2020 01 31"}, {" S02E03 2020-01-31", "03 2020 01 31"}, {" S2 - 13", "13"}},
		{{}, {" Low Tide", "Low Tide"}, {" - Fog & Rain", "Fog Rain"}, {" Part 2", "2"}, {" 1969", "1969"}, {" The Web", "Web"}, {" Vol II", "Vol II"}, {" 引き潮", "引き潮"}},
		releaseTags,
	}
	filmPieces = [][]piece{
		append(sites, piece{"07. ", ""}),
		{{"Tide", "Tide"}, {"low tide 2", "Low Tide 2"}, {"Ebb Episode 4 A New Tide", "Ebb Episode 4 New Tide"}},
		{{" 1999", "1999"}, {" (1999)", "1999"}},
		{{}, {" Workprint", "Workprint"}, {" The Harbour Cut", "Harbour Cut"}, {" Vol II", "Vol II"}, {" Part 2", "2"}, {" Extended", "Extended"}},
		releaseTags[1:],
	}
	// A subtitle's language may be respelled as its code.
	trackPieces = []piece{
		{".srt", ""}, {".en.forced.srt", "en forced"}, {"-ger.srt", "ger"}, {"_pt-BR.ass", "pt BR"}, {" - Italian Forced.srt", "it forced"},
		{"[eng].SDH.srt", "eng SDH"}, {".Klingon.srt", "Klingon"}, {" (Commentary).ac3", "Commentary"},
	}
)

// wordsOf parts letters from digits too, so that "S02E03" holds "03".
func wordsOf(text string) (words []string) {
	for word := range strings.FieldsFuncSeq(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		words = append(words, strings.FieldsFunc(word, unicode.IsDigit)...)
		words = append(words, strings.FieldsFunc(word, unicode.IsLetter)...)
	}
	return words
}

func renameDropsNothing(t *rapid.T) {
	pieces, folder, hints := episodePieces, "Harbour Lights (2019)", oneShow
	if rapid.Bool().Draw(t, "films") {
		pieces, folder, hints = filmPieces, "Films", looseFilms
	}
	var stem, kept string
	for _, choices := range pieces {
		p := rapid.SampledFrom(choices).Draw(t, "piece")
		stem, kept = stem+p.text, kept+" "+p.kept
	}
	if rapid.Bool().Draw(t, "dotted") && !strings.Contains(stem, " - ") && !strings.Contains(stem, ". ") {
		stem = strings.ReplaceAll(stem, " ", ".")
	}
	track := rapid.SampledFrom(trackPieces).Draw(t, "track")
	video, trackFile := stem+".mkv", rapid.SampledFrom([]string{"", "Subs/"}).Draw(t, "trackFolder")+stem+track.text

	s := newShelf(t, false, folder, video, trackFile)
	s.recognize(hints)
	suggestion, moves := s.tidy(rapid.SampledFrom(append(medianame.Schemes(), "")).Draw(t, "scheme"))
	if moves[video] == "" {
		if !slices.ContainsFunc(suggestion.Skipped, func(skip smm.Skip) bool { return skip.Path == video }) {
			t.Fatalf("%q is neither renamed nor skipped", video)
		}
		return
	}
	labels, follows := strings.CutPrefix(moves[trackFile], strings.TrimSuffix(moves[video], ".mkv"))
	if !follows {
		t.Fatalf("%q became %q, and %q became %q", video, moves[video], trackFile, moves[trackFile])
	}
	for now, words := range map[string]string{path.Base(moves[video]): kept, labels: track.kept} {
		for _, word := range wordsOf(words) {
			if !slices.Contains(wordsOf(now), word) {
				t.Fatalf("%q is lost in %q", word, moves)
			}
		}
	}
}

func TestARenameDropsNothingThatMatters(t *testing.T) { checkSeeded(t, renameDropsNothing) }

func TestAdviceLeadsToTheRightName(t *testing.T) {
	for _, c := range []struct {
		file   string
		remedy smm.Remedy
		advice string    // in the reason
		hints  smm.Hints // that follow the remedy
		moveTo string    // or the folder that follows the advice
		want   string
	}{
		{"Show 101.avi", smm.RemedySeasons, `"Season 1"`, smm.Hints{}, "Season 1/", "Season 01/Show - S01E01.avi"},
		{"[Grp] Show - 25.mkv", smm.RemedySeasons, "from the show's start", smm.Hints{Seasons: []int{24, 23}}, "", "Season 02/Show - S02E01.mkv"},
		{"Season 2/[Grp] Show - 25.mkv", smm.RemedySeasons, "from the show's start", smm.Hints{Seasons: []int{24}}, "", "Season 02/Show - S02E01.mkv"},
		{"[Grp] Show - 03.mkv", "", "a season's folder", smm.Hints{}, "Season 2/", "Season 02/Show - S02E03.mkv"},
		{"[Grp] Show II - 01.mkv", "", "that season's folder", smm.Hints{}, "Season 2/", "Season 02/Show - S02E01.mkv"},
		{"Luces.S01E01.mkv", smm.RemedyAlias, "another show", smm.Hints{Aliases: []string{"Luces"}}, "", "Season 01/Show - S01E01.mkv"},
	} {
		s := newShelf(t, false, "Show (2019)", c.file)
		s.recognize(oneShow)
		suggestion, _ := s.tidy("")
		if len(suggestion.Skipped) != 1 || suggestion.Skipped[0].Remedy != c.remedy || !strings.Contains(suggestion.Skipped[0].Reason, c.advice) {
			t.Fatalf("%s: skipped %q", c.file, suggestion.Skipped)
		}
		if c.moveTo != "" {
			s.rename(c.file, c.moveTo+c.file)
		}
		s.recognize(c.hints)
		_, moves := s.tidy("")
		s.same(c.file, moves, map[string]string{c.moveTo + c.file: c.want})
	}
}

func TestTheNextEpisodeComesWithinEightWeeks(t *testing.T) {
	const week = 7 * 24 * time.Hour
	for age, renames := range map[time.Duration]int{week: 1, 7 * week: 1, 9 * week: 0, -50 * week: 0} {
		s := newShelf(t, false, "Show", "Season 02/Show - S02E06.mkv", "[Grp] Show - 07.mkv")
		last := time.Date(2020, 1, 1, 0, 0, 0, 0, time.UTC)
		s.disk.SetModTime(smmtest.Path("/tv/Show/Season 02/Show - S02E06.mkv"), last)
		s.disk.SetModTime(smmtest.Path("/tv/Show/[Grp] Show - 07.mkv"), last.Add(age))
		s.recognize(smm.Hints{})
		_, moves := s.tidy("")
		s.same(fmt.Sprint("renames after ", age), len(moves), renames)
	}
}

func TestAListInAnotherOrderLeavesTheNamesTitles(t *testing.T) {
	aired := smm.Hints{Episodes: airedList([]string{"The Train Job", "Bushwhacked", "Serenity"})}
	tidyCase{folder: "Firefly", hints: aired, files: []string{
		"Season 1/02 - The Train Job.mkv → Season 01/Firefly - S01E02 - The Train Job.mkv", "Season 1/03.mkv → Season 01/Firefly - S01E03.mkv",
	}}.run(t)
}

func TestAGivenDateGivesATitle(t *testing.T) {
	tidyCase{folder: "Desk", hints: smm.Hints{Episodes: airedList([]string{"Ebb", "Flow"})}, files: []string{
		"Desk.2020.01.02.mkv → Season 2020/Desk - 2020-01-02 - Flow.mkv",
	}}.run(t)
}

func TestWhatWasGivenCanBeTakenBack(t *testing.T) {
	first := smm.Hints{Title: "Gosts", Year: 1999, IDs: smm.IDs{TMDB: "1"}, Aliases: []string{"Geister"}, Episodes: airedList([]string{"Ebb"})}
	for _, c := range []struct {
		then     smm.Hints
		want     string
		episodes int
	}{
		{smm.Hints{}, "tvshow Gosts 1999 1", 1},
		{smm.Hints{Title: "GOSTS", IDs: smm.IDs{TVDB: "2"}}, "tvshow GOSTS 1999 1 2", 1},
		{smm.Hints{Reset: true}, "tvshow Ghosts 0", 0},
		{smm.Hints{Title: "Ghosts"}, "tvshow Ghosts 0", 0},
		{smm.Hints{Year: 2019}, "tvshow Gosts 2019", 0},
		{smm.Hints{IDs: smm.IDs{TMDB: "9"}}, "tvshow Gosts 0 9", 0},
	} {
		s := newShelf(t, false, "Ghosts", "Ghosts.S01E01.mkv")
		s.recognize(first)
		s.recognize(c.then)
		m := s.recognize(smm.Hints{})
		s.same(fmt.Sprintf("after %+v", c.then), fmt.Sprint(summary(m), len(m.Episodes)), fmt.Sprint(c.want, c.episodes))
	}
}

func TestAnotherIDDropsTheCatalogsAnswer(t *testing.T) {
	s := newShelf(t, false, "Ghosts", "Ghosts.S01E01.mkv")
	earlier := s.recognize(smm.Hints{})
	earlier.Year, earlier.Catalog = 2021, smm.CatalogAnswer{Year: 2021, IDs: smm.IDs{TVMaze: "1"}, Episodes: seasonsOf(1)}
	for id, want := range map[string][]int{"1": {2021, 1}, "2": {0, 0}} {
		m, err := s.svc.Library().Recognize(t.Context(), s.dir, smm.Hints{IDs: smm.IDs{TVMaze: id}}, earlier)
		s.ok(err)
		s.same("the year and the listed episodes", []int{m.Year, len(m.Catalog.Episodes)}, want)
	}
}

func TestTheLimitOnEpisodesIsForTheFolder(t *testing.T) {
	s := newShelf(t, false, "Show", "S01E01.mkv")
	earlier := smm.Metadata{Given: smm.Hints{Episodes: seasonsOf(60_000)}}
	for _, more := range []smm.Hints{{Episodes: seasonsOf(0, 60_000)}, {Seasons: []int{1, 60_000}}} {
		if _, err := s.svc.Library().Recognize(t.Context(), s.dir, more, earlier); !errors.Is(err, smm.ErrInvalidInput) {
			t.Errorf("got %v", err)
		}
	}
}

func TestMetadataSaysWhatEachFileIs(t *testing.T) {
	s := newShelf(t, false, "Desk", "Desk.2020.01.31.Jane.Doe.720p.mkv")
	s.same("a dated episode", s.recognize(smm.Hints{}).Files, []smm.MediaFile{
		{Path: "Desk.2020.01.31.Jane.Doe.720p.mkv", Season: smm.NoSeason, Date: "2020-01-31", Title: "Jane Doe"},
	})
	s = newShelf(t, false, "Films", "Ebb.2001.Extended.CD2.avi", "Tide (1999) {tmdb-7}/movie.mkv", "birthday.mp4")
	s.same("films", s.recognize(smm.Hints{}).Files, []smm.MediaFile{
		{Path: "Ebb.2001.Extended.CD2.avi", Season: smm.NoSeason, Title: "Ebb", Year: 2001, Edition: "Extended", Part: 2},
		{Path: "Tide (1999) {tmdb-7}/movie.mkv", Season: smm.NoSeason, Title: "Tide", Year: 1999, IDs: smm.IDs{TMDB: "7"}},
		{Path: "birthday.mp4", Season: smm.NoSeason},
	})
}

func TestLeftoversAreListed(t *testing.T) {
	s := newShelf(t, false, "Films",
		"Ebb.2001.720p/Ebb.2001.720p.mkv", "Ebb.2001.720p/Sample/ebb-sample.mkv",
		"Kids/Fog.2003.720p/Fog.2003.720p.mkv", "Kids/Fog.2003.720p/notes.txt",
		"Tide.1999.720p/Tide.1999.720p.mkv", "Tide.1999.720p/poster.jpg")
	s.recognize(smm.Hints{})
	suggestion, _ := s.tidy("")
	s.same("leftovers", suggestion.Leftovers, []string{"Ebb.2001.720p", "Kids/Fog.2003.720p"})
}

func TestTracksThatStayBehindAreReported(t *testing.T) {
	tidyCase{folder: "Show", files: []string{
		"Show.S01E01.720p.mkv → Season 01/Show - S01E01 [720p].mkv", "Show.S01E01.1080p.mkv → Season 01/Show - S01E01 [1080p].mkv",
		"Show.1x01.en.srt ✗ which video", "English.ac3 ✗ which video", "Show.S01E09.srt", "theme.mp3", "Score/01.flac",
	}}.run(t)
}
