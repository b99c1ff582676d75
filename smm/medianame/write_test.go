package medianame_test

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	. "github.com/folderkit/folderkit/smm/medianame" //nolint:revive // the tables read better without the prefix
)

func TestEpisodeStem(t *testing.T) {
	episode := func(title string, episodes ...int) Episode {
		return Episode{Show: "Harbour Lights", HasSeason: true, Season: 1, Episodes: episodes, Title: title}
	}
	for _, tt := range []struct {
		scheme Scheme
		in     Episode
		want   string
	}{
		{Plex, episode("Low Tide", 2), "Harbour Lights - S01E02 - Low Tide"},
		{"", episode("", 102), "Harbour Lights - S01E102"},
		{Jellyfin, episode("", 3, 1, 2), "Harbour Lights - S01E01-E03"},
		{Kodi, episode("", 1, 2, 3), "Harbour Lights - S01E01E02E03"},
		{Plex, episode("", 1, 3), "Harbour Lights - S01E01E03"},
		{Plex, episode("Fate/Zero: Part 2?", 2), "Harbour Lights - S01E02 - Fate-Zero - Part 2"},
		{Plex, episode(`"Tide" <3 *|*`+"\x1b\n", 2), "Harbour Lights - S01E02 - 'Tide' 3"},
		{Plex, episode("And Then...", 2), "Harbour Lights - S01E02 - And Then"},
		{Plex, episode("Low Tide [Spring]", 2), "Harbour Lights - S01E02 - Low Tide (Spring)"},
		{Plex, episode("720p HDTV x264", 2), "Harbour Lights - S01E02"},
		{Plex, Episode{Show: "Nul.x", HasSeason: true, Episodes: []int{1}}, "Nul x - S00E01"},
		{Plex, Episode{Show: ".hack", HasSeason: true, Episodes: []int{1}}, "hack - S00E01"},
		{Plex, Episode{Show: "Night Desk", Date: "2020-01-31", Title: "Guest"}, "Night Desk - 2020-01-31 - Guest"},
		{Plex, Episode{Show: "24", HasSeason: true, Season: 1, Episodes: []int{2}, Version: "1080p v2", Part: 2}, "24 - S01E02 [1080p v2] - part2"},
	} {
		if got, err := tt.scheme.EpisodeStem(tt.in, 4); got != tt.want || err != nil {
			t.Errorf("%s.EpisodeStem(%+v) = %q, %v; want %q", tt.scheme, tt.in, got, err, tt.want)
		}
	}
}

// These look like numbers or tags, and are titles that shows really have.
func TestAwkwardTitlesAreKept(t *testing.T) {
	for _, title := range []string{
		"1984", "3 Wishes", "03", "Episode 5", "Part 1", "Low Tide (2)", "Low Tide, Part 2", "Chapter 9 - The Marshal", "The DVD",
		"Web of Lies", "Pardon My French", "French", "Extended Family", "Proper Channels", "The Real Thing", "Special", "Free Sample",
		"Trailer", "The Interview", "Season 2", "4x4", "11.22.63", "2020-01-31", "Mr. Smith", "A.I", "CD-ROM", "50-50", "Of Mice", "And 3 More",
		"To 11", "Summer of 1984", "$100", "#1 Fan", "'Twas Night", "¿Qué", "(Not) Alone", "Tide (English Channel)", "SOS", "4K", "引き潮", "Отлив",
		"12-00 A.M.-1-00 A.M", "Day 2 - 8-00 P.M", "eps1.0_ebb.mov", "Disc Golf", "Ed", "Hybrid", "Dual", "The End", "Pilot (Extended)",
	} {
		for _, e := range []Episode{{HasSeason: true, Season: 1, Episodes: []int{2}}, {Date: "2021-03-04"}} {
			e.Show, e.Title = "Harbour Lights", title
			if title == "4K" { // a version label, and so not kept
				title = ""
			}
			if got, err := Plex.EpisodeStem(e, 4); err != nil || !strings.HasSuffix(got, title) {
				t.Errorf("title %q: got %q, %v", title, got, err)
			}
		}
	}
	for _, title := range []string{
		"1917", "2012", "Blade Runner 2049", "Summer of 1984", "300", "9", "Part 2", "Tide Part 2", "The Final Cut", "Uncut Gems", "Tide Redux", "Tide 3D",
		"The Good German", "Spider's Web", "xXx", "[REC]", "[REC] 2", "(500) Days", "E.T.", "Dr. No", "Tide - Fallout", "10x10", "The Sample", "Trailer Park",
		"Movie", "Open Season 2", "Tide Episode 4", "Se7en", "8½", "Tide!", "The DVD", "CD", "Tide - The IMAX Experience", "Tide II", "Tide USA", "千と灯",
	} {
		if got, err := Plex.FilmStem(Film{Title: title, Year: 2011}, 4); got != title+" (2011)" {
			t.Errorf("film %q: got %q, %v", title, got, err)
		}
	}
}

func TestFilmAndFolderNames(t *testing.T) {
	ids := IDs{TMDB: "123", IMDB: "tt0000123"}
	for scheme, want := range map[Scheme][]string{
		Plex:     {"Tide (1999) {tmdb-123}", "Tide (1999) - part2", "Tide (1999) {edition-Final Cut} - 1080p"},
		Jellyfin: {"Tide (1999) [tmdbid-123]", "Tide (1999) - part2", "Tide (1999) [tmdbid-123] - Final Cut - 1080p"},
		Kodi:     {"Tide (1999)", "Tide (1999) - part2", "Tide (1999) - Final Cut - 1080p"},
	} {
		folder, err1 := scheme.FolderName(Folder{Title: "Tide", Year: 1999, IDs: ids})
		part, err2 := scheme.FilmStem(Film{Title: "Tide", Year: 1999, IDs: ids, Part: 2}, 4)
		edition, err3 := scheme.FilmStem(Film{Title: "Tide", Year: 1999, IDs: ids, Edition: "Final Cut", Version: "1080p"}, 4)
		if diff := cmp.Diff(want, []string{folder, part, edition}); diff != "" {
			t.Errorf("%s: %v (-want +got)\n%s", scheme, errors.Join(err1, err2, err3), diff)
		}
	}
	for in, want := range map[Folder]string{
		{Title: "Con"}:   "Con_",
		{Title: "Tide."}: "Tide",
		{Title: "Tide", IDs: IDs{TMDB: "../1", IMDB: "tt0000123"}}: "Tide {imdb-tt0000123}",
	} {
		if got, err := Plex.FolderName(in); got != want {
			t.Errorf("FolderName(%+v) = %q, %v; want %q", in, got, err, want)
		}
	}
}

func TestUnwritable(t *testing.T) {
	_, absolute := Plex.EpisodeStem(Episode{Show: "Tide", Episodes: []int{137}, Absolute: true}, 4)
	_, noShow := Plex.EpisodeStem(Episode{Show: "???", HasSeason: true, Episodes: []int{1}}, 4)
	_, noRoom := Plex.EpisodeStem(Episode{Show: "Tide", HasSeason: true, Episodes: []int{1}}, 250)
	_, badDate := Plex.EpisodeStem(Episode{Show: "Tide", Date: "2020-02-31"}, 4)
	_, misread := Plex.FilmStem(Film{Title: "Tide 1984"}, 4)
	_, noTitle := Plex.FolderName(Folder{Title: ".."})
	for i, err := range []error{absolute, noShow, noRoom, badDate, misread, noTitle} {
		if !errors.Is(err, ErrUnwritable) {
			t.Errorf("case %d: got %v, want ErrUnwritable", i, err)
		}
	}
}

func TestLongTitleLeavesRoomForSidecars(t *testing.T) {
	const suffix = ".en.forced.srt"
	for _, unit := range []string{"a", "潮", "q\u0301", "a👩‍🚀"} {
		e := Episode{Show: "Tide", HasSeason: true, Season: 1, Episodes: []int{2}, Title: strings.Repeat(unit, 300)}
		stem, err := Plex.EpisodeStem(e, len(suffix))
		if size := len(stem + suffix); err != nil || size > 255 || size <= 255-len(unit) {
			t.Errorf("%q: %d bytes, %v", unit, size, err)
		}
		if rest := strings.ReplaceAll(strings.TrimPrefix(stem, "Tide - S01E02 - "), unit, ""); rest != "" && rest != "a" {
			t.Errorf("%q was cut inside a character: %q is left", unit, rest)
		}
	}
}

func TestSchemeText(t *testing.T) {
	var s Scheme
	if err := json.Unmarshal([]byte(`" Jellyfin"`), &s); s != Jellyfin {
		t.Errorf("got %q, %v", s, err)
	}
	if err := s.UnmarshalText([]byte("emby")); err == nil || !strings.Contains(err.Error(), "plex, jellyfin or kodi") {
		t.Errorf("got %v, want an error that lists the schemes", err)
	}
}

var (
	anyScheme  = rapid.SampledFrom(Schemes())
	anyVersion = rapid.SampledFrom([]string{"", "", "1080p", "720p v2", "v2", "BluRay", "WEB-DL", "4K", "2160p REPACK"})
	anyYear    = rapid.IntRange(1890, 2039)
	// plainTitle must always be writable, whole.
	plainTitle = joined(rapid.SampledFrom(strings.Fields("Harbour Lights Low Tide The of Été Маяк 灯塔 Dr. Who's 24 1923 Night, &")), 5)
	// nastyTitle may be changed or refused, and must never give a bad name.
	nastyTitle = rapid.OneOf(rapid.String(), joined(rapid.SampledFrom(strings.Fields(
		`Tide con NUL.x S01E02 E03 1x02 720p x264 part2 CD1 (1999) 1999 [ ] ( ) { } - . .. : / \ ? * _ " sample -trailer {tmdb-1} Extended Season 2 é 潮`)), 90))
)

func joined(word *rapid.Generator[string], most int) *rapid.Generator[string] {
	return rapid.Map(rapid.SliceOfN(word, 1, most), func(words []string) string { return strings.Join(words, " ") })
}

func drawEpisode(t *rapid.T, title *rapid.Generator[string]) Episode {
	e := Episode{
		Show: title.Draw(t, "show"), Title: title.Draw(t, "title"),
		Part: rapid.IntRange(0, 3).Draw(t, "part"), Version: anyVersion.Draw(t, "version"),
	}
	if rapid.Bool().Draw(t, "daily") {
		e.Date = rapid.StringMatching(`20[0-2]\d-(0[1-9]|1[0-2])-(0[1-9]|1\d|2[0-8])`).Draw(t, "date")
		return e
	}
	e.HasSeason, e.Season = true, rapid.IntRange(0, 2030).Draw(t, "season")
	e.Episodes = []int{rapid.IntRange(0, 2500).Draw(t, "episode")}
	for _, step := range rapid.SliceOfN(rapid.IntRange(1, 2), 0, 4).Draw(t, "steps") {
		e.Episodes = append(e.Episodes, slices.Max(e.Episodes)+step)
	}
	return e
}

func drawFilm(t *rapid.T, title *rapid.Generator[string]) Film {
	return Film{
		Title: title.Draw(t, "title"), Year: anyYear.Draw(t, "year"),
		Edition: rapid.SampledFrom([]string{"", "Final Cut", "Director's Cut", "Black & Chrome", "IMAX", "25th Anniversary"}).Draw(t, "edition"),
		Part:    rapid.IntRange(0, 3).Draw(t, "part"), Version: anyVersion.Draw(t, "version"),
	}
}

func TestPlainValuesReadBack(t *testing.T) {
	title := rapid.Map(plainTitle, func(s string) string { return s + " Bay" })
	rapid.Check(t, func(t *rapid.T) {
		s, e, f := anyScheme.Draw(t, "scheme"), drawEpisode(t, title), drawFilm(t, title)
		stem, err := s.EpisodeStem(e, 4)
		if s == Jellyfin && errors.Is(err, ErrUnwritable) && slices.Max(e.Episodes)-e.Episodes[0] >= len(e.Episodes) {
			return // it would read the gap as a range
		}
		e.Right, e.Stated, e.TitleInName, f.Right = true, e.HasSeason, true, true
		if diff := cmp.Diff(e, ParseEpisode(stem+".mkv", e.Show)); diff != "" {
			t.Fatalf("%q, %v (-wrote +read)\n%s", stem, err, diff)
		}
		stem, err = s.FilmStem(f, 4)
		if diff := cmp.Diff(f, ParseFilm(stem+".mkv")); diff != "" {
			t.Fatalf("%q, %v (-wrote +read)\n%s", stem, err, diff)
		}
		folder := Folder{Title: f.Title, Year: f.Year}
		if s != Kodi {
			folder.IDs = rapid.SampledFrom([]IDs{{}, {TMDB: "1999"}, {TVDB: "7"}, {IMDB: "tt0000123"}}).Draw(t, "ids")
		}
		name, err := s.FolderName(folder)
		if diff := cmp.Diff(folder, ParseFolder(name)); diff != "" {
			t.Fatalf("%q, %v (-wrote +read)\n%s", name, err, diff)
		}
		if got := ParseFolder(s.SeasonFolder(e.Season % 100)); !got.IsSeason || got.Season != e.Season%100 {
			t.Fatalf("season %d reads back as %+v", e.Season%100, got)
		}
	})
}

func TestAnyValuesWriteTheSameAgain(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s, reserve := anyScheme.Draw(t, "scheme"), rapid.IntRange(4, 40).Draw(t, "reserve")
		checkEpisodeSettles(t, s, drawEpisode(t, nastyTitle), reserve)
		checkFilmSettles(t, s, drawFilm(t, nastyTitle), reserve)
		if name, err := s.FolderName(Folder{Title: nastyTitle.Draw(t, "folder")}); err == nil {
			checkPortable(t, name, 0)
		}
	})
}

type fataler interface {
	Fatalf(format string, args ...any)
}

func checkEpisodeSettles(t fataler, s Scheme, e Episode, reserve int) {
	stem, err := s.EpisodeStem(e, reserve)
	if err != nil {
		return
	}
	checkPortable(t, stem, reserve)
	back := ParseEpisode(stem+".mkv", e.Show)
	back.Show = e.Show
	if again, err := s.EpisodeStem(back, reserve); again != stem {
		t.Fatalf("wrote %q, read %+v, wrote %q, %v", stem, back, again, err)
	}
}

func checkFilmSettles(t fataler, s Scheme, f Film, reserve int) {
	stem, err := s.FilmStem(f, reserve)
	if err != nil {
		return
	}
	checkPortable(t, stem, reserve)
	back := ParseFilm(stem + ".mkv")
	if again, err := s.FilmStem(back, reserve); again != stem {
		t.Fatalf("wrote %q, read %+v, wrote %q, %v", stem, back, again, err)
	}
}

func checkPortable(t fataler, name string, reserve int) {
	base, _, _ := strings.Cut(strings.ToLower(name), ".")
	if name == "" || len(name)+reserve > 255 || !utf8.ValidString(name) || strings.ContainsAny(name, `<>:"/\|?*`) ||
		strings.ContainsFunc(name, unicode.IsControl) || strings.Trim(name, ". ") != name ||
		slices.Contains([]string{"con", "nul", "prn", "aux", "com1", "lpt1"}, strings.TrimSpace(base)) {
		t.Fatalf("%q is not a portable name", name)
	}
}
