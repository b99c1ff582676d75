package medianame_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"github.com/folderkit/folderkit/smm/medianame"
)

// The defaults of Sonarr and Radarr, and formats that the TRaSH guide has recommended.
const (
	sonarr = "{Series Title} - S{season:00}E{episode:00} - {Episode Title} {Quality Full}"
	radarr = "{Movie Title} ({Release Year}) {Quality Full}"

	trashTail    = "{[Custom Formats]}{[Quality Full]}{[Mediainfo AudioCodec}{ Mediainfo AudioChannels]}{[MediaInfo VideoDynamicRangeType]}{[Mediainfo VideoCodec]}{-Release Group}"
	trashEpisode = "{Series CleanTitleWithoutYear} {(Series Year)} - S{season:00}E{episode:00} - {Episode CleanTitle:90} " + trashTail
	trashDaily   = "{Series TitleYear} - {Air-Date} - {Episode CleanTitle} [{Custom Formats }{Quality Full}]{[MediaInfo VideoCodec]}{-Release Group}"
	trashAnime   = "{Series TitleYear} - S{season:00}E{episode:00} - {absolute:000} - {Episode CleanTitle} [{Custom Formats }{Quality Full}]{[MediaInfo VideoDynamicRangeType]}[{MediaInfo VideoBitDepth}bit]{[MediaInfo VideoCodec]}[{Mediainfo AudioCodec} { Mediainfo AudioChannels}]{MediaInfo AudioLanguages}{-Release Group}"
	trashFilm    = "{Movie CleanTitle} {(Release Year)} - {{Edition Tags}} {[MediaInfo 3D]}" + trashTail
	trashPlex    = "{Movie CleanTitle} {(Release Year)} {imdb-{ImdbId}} {edition-{Edition Tags}} {[Custom Formats]}{[Quality Full]}{[MediaInfo 3D]}{[Mediainfo AudioCodec}{ Mediainfo AudioChannels}][{Mediainfo VideoCodec}]{-Release Group}"
	trashEmby    = "{Movie CleanTitle} {(Release Year)} {[imdbid-{ImdbId}]} - {Edition Tags }{[Custom Formats]}{[Quality Full]}{-Release Group}"
)

func ExampleParseEpisodeFormat() {
	format, err := medianame.ParseEpisodeFormat("Season {season}/{Series Title} - S{season:00}E{episode:00} - {Episode Title} {[Quality Full]}{-Release Group}")
	if err != nil {
		panic(err)
	}
	const old = "Harbour.Lights.S01E02.Fog.1080p.BluRay.x264-GRP.mkv"
	folder, stem, err := format.Name(medianame.ParseEpisode(old, ""), medianame.Video{Path: old})
	fmt.Println(folder+"/"+stem, err)
	// Output: Season 1/Harbour Lights - S01E02 - Fog [Bluray-1080p]-GRP <nil>
}

func ExampleParseFilmFormat() {
	format, err := medianame.ParseFilmFormat("{Movie Title} ({Release Year}) {[Quality Full]}")
	if err != nil {
		panic(err)
	}
	const old = "Tide.1999.Final.Cut.2160p.WEB-DL.mkv"
	_, stem, err := format.Name(medianame.ParseFilm(old), medianame.Video{Path: old})
	fmt.Println(stem, err)
	// Output: Tide (1999) [WEBDL-2160p] {edition-Final Cut} <nil>
}

func ExampleParseRelease() {
	r := medianame.ParseRelease("Tide.1999.REPACK.1080p.AMZN.WEB-DL.DDP5.1.H.264-GRP.mkv")
	fmt.Println(r.Source, r.Resolution, r.Proper, r.AudioCodec, r.AudioChannels, r.VideoCodec, r.Group)
	// Output: WEBDL 1080p true EAC3 5.1 h264 GRP
}

// renameEpisode names a file of Harbour Lights (2019) from its path alone, as a tidy does.
func renameEpisode(f *medianame.EpisodeFormat, old string) (string, error) {
	e := medianame.ParseEpisode(old, "Harbour Lights")
	if e.Unsure != "" {
		return "", fmt.Errorf("%w: %s", medianame.ErrUnwritable, e.Unsure)
	}
	e.Show, e.Year, e.Version = "Harbour Lights", 2019, ""
	folder, stem, err := f.Name(e, medianame.Video{Path: old, Reserve: len(".mkv"), ShowIDs: medianame.IDs{TVDB: "123"}})
	if folder == "" && e.HasSeason {
		folder = medianame.Plex.SeasonFolder(e.Season)
	}
	return path.Join(folder, stem+".mkv"), err
}

func renameFilm(f *medianame.FilmFormat, old string) (string, error) {
	film := medianame.ParseFilm(old)
	film.Version = ""
	folder, stem, err := f.Name(film, medianame.Video{Path: old, Reserve: len(".mkv")})
	return path.Join(folder, stem+".mkv"), err
}

func TestEpisodeFormats(t *testing.T) {
	const number = "{Series Title} - S{season:00}E{episode:00}"
	const full = "Harbour.Lights.S01E02.Low.Tide.1080p.AMZN.WEB-DL.DDP5.1.H.264-GRP"
	for _, c := range []struct{ format, old, want string }{
		{sonarr, full, "Season 01/Harbour Lights - S01E02 - Low Tide WEBDL-1080p"},
		{sonarr, "Harbour.Lights.S01E02.PROPER.720p.HDTV.x264-GRP", "Season 01/Harbour Lights - S01E02 HDTV-720p Proper"},
		{sonarr, "Harbour.Lights.S01E02.The.Web.DVDRip.XviD", "Season 01/Harbour Lights - S01E02 - The Web DVD"},
		{sonarr, "Harbour.Lights.S01E02E03", "Season 01/Harbour Lights - S01E02-E03"},
		{sonarr, "Harbour.Lights.S01E02E04", "Season 01/Harbour Lights - S01E02E04"},
		{sonarr, "Harbour Lights - S01E02 - Fog - part2", "Season 01/Harbour Lights - S01E02 - Fog - part2"},
		{sonarr, "Harbour.Lights.2020.01.31.Fog.720p.WEB.x264", "Harbour Lights - 2020-01-31 - Fog WEBDL-720p"},
		{sonarr, "Harbour.Lights.S01.1080p.BluRay.x264-GRP/Harbour Lights - S01E02", "Season 01/Harbour Lights - S01E02 Bluray-1080p"},
		{trashEpisode, full, "Season 01/Harbour Lights (2019) - S01E02 - Low Tide [WEBDL-1080p][EAC3 5.1][h264]-GRP"},
		{trashEpisode, "Harbour.Lights.S01E02.2160p.BluRay.REMUX.DV.HDR10.TrueHD.Atmos.7.1.HEVC-GRP", "Season 01/Harbour Lights (2019) - S01E02 [Bluray-2160p Remux][TrueHD Atmos 7.1][DV HDR10][HEVC]-GRP"},
		{trashEpisode, "Harbour.Lights.S01E02.720p.BluRay.DTS.x264-GRP[rarbg]", "Season 01/Harbour Lights (2019) - S01E02 [Bluray-720p][DTS][x264]-GRP"},
		{trashEpisode, "Harbour Lights - S01E02 - Ebb & Flow, Don't Go", "Season 01/Harbour Lights (2019) - S01E02 - Ebb and Flow Dont Go"},
		{trashEpisode, "Season 01/Harbour Lights (2019) - S01E02 - Fog [AMZN][WEBDL-1080p Proper][EAC3 5.1][h264]-GRP", "="},
		{trashAnime, "Season 02/Harbour Lights (2019) - S02E01 - 014 - Fog [CR WEBDL-1080p][10bit][x265][AAC 2.0][JA+EN]-Grp", "="},
		{trashAnime, "[Grp] Harbour Lights S02E01 (1080p) [F02B9CEE]", "Season 02/Harbour Lights (2019) - S02E01 [1080p]-Grp"},
		{trashDaily, "Harbour.Lights.2020.01.31.720p.WEB.x264-GRP", "Harbour Lights (2019) - 2020-01-31 [WEBDL-720p][x264]-GRP"},
		{trashDaily, "Harbour.Lights.S01E02", "Season 01/Harbour Lights (2019) - S01E02"},
		{"Season {season}/" + number, "Harbour.Lights.2020.01.31", "Season 2020/Harbour Lights - 2020-01-31"},
		{`{Series Title}\Season {season}\` + number, full, "Season 1/Harbour Lights - S01E02"},
		{"Season {season}/{episode:00} - {Episode Title}", full, "Season 1/02 - Low Tide"},
		{"{Series.Title}.S{season:00}E{episode:00}.{Episode.Title}.{Quality.Full}{-Release.Group}", full, "Season 01/Harbour.Lights.S01E02.Low.Tide.WEBDL-1080p-GRP"},
		{"{Series.Title}.S{season:00}E{episode:00}.{Episode.Title}.{Quality.Full}", "Harbour Lights 1x02 720p", "Season 01/Harbour.Lights.S01E02.720p"},
		{"{series_title}_s{season:00}e{episode:000}_{EPISODE_TITLE}", full, "Season 01/harbour_lights_s01e002_LOW_TIDE"},
		{"{Series Title} {season}x{episode:00} {Episode Title}", "Harbour.Lights.S01E02E03.Fog", "Season 01/Harbour Lights 1x02-x03 Fog"},
		{"{[Release Group] }" + number, full, "Season 01/[GRP] Harbour Lights - S01E02"},
		{number + " - {Episode Title:10} {[Quality Title]}", "Harbour.Lights.S01E02.A.Long.Low.Tide.720p", "Season 01/Harbour Lights - S01E02 - A Long... [720p]"},
		{number + " {tvdb-{TvdbId}} {tmdb-{TmdbId}} [imdbid-{ImdbId}]", full, "Season 01/Harbour Lights - S01E02 {tvdb-123}"},
		{number + " {{tvdb-{TvdbId}}}", full, "Season 01/Harbour Lights - S01E02 {tvdb-123}"},
		{number + " {[MediaInfo Simple]}", full, "Season 01/Harbour Lights - S01E02 [h264 EAC3]"},
		{number + " [{Original Title}]", "Harbour.Lights.S01E02.720p", "Season 01/Harbour Lights - S01E02 [Harbour.Lights.S01E02.720p]"},
		{"{Original Title}", full, "Season 01/" + full},
	} {
		f, err := medianame.ParseEpisodeFormat(c.format)
		if err != nil {
			t.Errorf("%s: %v", c.format, err)
			continue
		}
		checkRenames(t, c.format, c.old, c.want, func(old string) (string, error) { return renameEpisode(f, old) })
	}
}

func TestFilmFormats(t *testing.T) {
	const full = "Tide.1999.1080p.BluRay.DTS-HD.MA.5.1.x264-GRP"
	for _, c := range []struct{ format, old, want string }{
		{radarr, full, "Tide (1999) Bluray-1080p"},
		{radarr, "Charlotte's Web (1973)", "="},
		{radarr, "Tide.1999.2160p.UHD.BluRay.REMUX", "Tide (1999) Remux-2160p"},
		{radarr, "Tide.1999.Final.Cut.720p.BluRay.CD2", "Tide (1999) Bluray-720p {edition-Final Cut} - part2"},
		{trashFilm, full, "Tide (1999) [Bluray-1080p][DTS-HD MA 5.1][x264]-GRP"},
		{trashFilm, "Tide.1999.Final.Cut.1080p.BluRay.x264-GRP", "Tide (1999) - {Final Cut} [Bluray-1080p][x264]-GRP"},
		{trashFilm, "Tide.1999.720p.BluRay.x264-GRP.CD1", "Tide (1999) [Bluray-720p][x264]-GRP - part1"},
		{trashPlex, "Tide (1999) {imdb-tt0000123} {edition-Noir} [Hybrid][Bluray-1080p][DTS 5.1][x264]-GRP", "="},
		{trashPlex, "Tide.1999", "Tide (1999)"},
		{trashEmby, "Tide.1999.Extended.720p.BluRay-GRP {imdb-tt0000123}", "Tide (1999) [imdbid-tt0000123] - Extended [Bluray-720p]-GRP"},
		{"{Movie TitleFirstCharacter}/{Movie TitleThe} ({Release Year})/{Movie Title} ({Release Year})", "The.Tide.1999", "T/Tide, The (1999)/The Tide (1999)"},
		{"{Movie Collection}/{Movie.Title}.{Release.Year}.{Quality.Title}", "Low Tide (1999) 720p WEBRip", "Low.Tide.1999.WEBRip-720p"},
	} {
		f, err := medianame.ParseFilmFormat(c.format)
		if err != nil {
			t.Errorf("%s: %v", c.format, err)
			continue
		}
		checkRenames(t, c.format, c.old, c.want, func(old string) (string, error) { return renameFilm(f, old) })
	}
}

// checkRenames checks a video's new name, and that a second run keeps it.
func checkRenames(t *testing.T, format, old, want string, rename func(string) (string, error)) {
	t.Helper()
	if want == "=" {
		want = old
	}
	for _, from := range []string{old, want} {
		if got, err := rename(from + ".mkv"); got != want+".mkv" || err != nil {
			t.Errorf("%s\nfrom %s\n got %s, %v\nwant %s.mkv", format, from, got, err, want)
		}
	}
}

func TestFormatsThatAreRefused(t *testing.T) {
	const number = "{Series Title} - S{season:00}E{episode:00}"
	for format, want := range map[string]string{
		number + " {Colour}": "{Colour} is not one of",
		number + ".{ext}":    "{ext} is not one of",
		number + ".mkv":      "a video's extension",
		"{Series Title} {Episode Title} S{season:00}E{episode:00}": "put it after the number",
		number + " {Movie Title}":                                  "a token for films",
		number + " {Episode Title":                                 "never closed",
		number + "]":                                               "closes nothing",
		number + ": {Episode Title}":                               `":" is not part of a token`,
		number + " {Episode Title:2}":                              "no room",
		number + "\n":                                              "",
		number + "\n{Episode Title}":                               "one line",
		"{Series Title} S{season:2}E{episode}":                     "padded with zeros",
		"../" + number:                                             "inside the folder",
		"/tv/" + number:                                            "inside the folder",
		`D:\TV\` + number:                                          "inside the folder",
		number + "/":                                               "inside the folder",
		"a/b/c/d/" + number:                                        "at most 3 folders",
		"Extras/" + number:                                         "would not be read back",
		"{Series Title} - {Episode Title}":                         "would not be read back",
		"{Series Title} - S{episode:00}E{season}":                  "would not be read back",
		"Other Show - S{season:00}E{episode:00}":                   "would not be read back",
		number + strings.Repeat(" {Air-Date}", 99):                 "over 1024 bytes",
	} {
		if _, err := medianame.ParseEpisodeFormat(format); (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", format, err, want)
		}
	}
	for format, want := range map[string]string{
		"{Movie Title}":  "would not be read back",
		"{Release Year}": "would not be read back",
		"{Movie Title} ({Release Year}) {season}": "a token for episodes",
	} {
		if _, err := medianame.ParseFilmFormat(format); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", format, err, want)
		}
	}
}

func TestFormatsTakeWhatTheCallerKnows(t *testing.T) {
	f, err := medianame.ParseEpisodeFormat("{Series Title} - S{season:00}E{episode:00} - {absolute:000} - {Episode Title} {[Quality Title]}")
	if err != nil {
		t.Fatal(err)
	}
	e := medianame.Episode{Show: "Fate/Zero", HasSeason: true, Season: 2, Episodes: []int{1, 2, 3}, Title: "../Who? " + strings.Repeat("Low Tide ", 40)}
	video := medianame.Video{Path: "[Grp] Fate Zero - 14 [720p].mkv", Absolute: 14, Scheme: medianame.Kodi, Reserve: len(".en.forced.srt")}
	_, stem, err := f.Name(e, video)
	if err != nil || !strings.HasPrefix(stem, "Fate-Zero - S02E01E02E03 - 014-016 - Who Low Tide") || !strings.HasSuffix(stem, " [720p]") || len(stem)+video.Reserve > 255 {
		t.Fatalf("got %q, %v", stem, err)
	}
	video.Path = stem + ".mkv"
	if _, again, err := f.Name(e, video); again != stem {
		t.Errorf("a second run gives %q, %v", again, err)
	}
}

// corpusPaths returns the paths in one of the parser's files of examples.
func corpusPaths(t *testing.T, file string) (paths []string) {
	text, err := os.ReadFile(filepath.Join("testdata", file))
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(text)) {
		if old, _, ok := strings.Cut(line, " => "); ok && medianame.IsVideo(old) {
			paths = append(paths, old)
		}
	}
	return paths
}

func TestASecondRunKeepsEveryNameOfTheCorpus(t *testing.T) {
	for file, formats := range map[string][]string{
		"episodes.txt": {sonarr, trashEpisode, trashDaily, trashAnime},
		"films.txt":    {radarr, trashFilm, trashPlex, trashEmby},
	} {
		for _, format := range formats {
			rename, named := renamer(format), 0
			for _, old := range corpusPaths(t, file) {
				name, err := rename(old)
				if err != nil {
					continue
				}
				named++
				if again, err := rename(name); again != name {
					t.Errorf("%s\n%q becomes %q, and then %q, %v", format, old, name, again, err)
				}
			}
			if named < 100 {
				t.Errorf("%s names only %d videos", format, named)
			}
		}
	}
}

// renamer returns the function that renames by a format of either kind, or nil.
func renamer(format string) func(old string) (string, error) {
	if episodes, _ := medianame.ParseEpisodeFormat(format); episodes != nil {
		return func(old string) (string, error) { return renameEpisode(episodes, old) }
	}
	if films, _ := medianame.ParseFilmFormat(format); films != nil {
		return func(old string) (string, error) { return renameFilm(films, old) }
	}
	return nil
}

func BenchmarkEpisodeFormat(b *testing.B) {
	const old = "Harbour.Lights.S01E02.Low.Tide.1080p.WEB-DL.DDP5.1.H.264-GRP.mkv"
	f, err := medianame.ParseEpisodeFormat(trashEpisode)
	if err != nil {
		b.Fatal(err)
	}
	e := medianame.ParseEpisode(old, "")
	e.Version = ""
	b.ReportAllocs()
	for b.Loop() {
		if _, _, err := f.Name(e, medianame.Video{Path: old}); err != nil {
			b.Fatal(err)
		}
	}
}

// FuzzFormat checks that whatever a format writes is a safe path below its folder,
// and that a second run keeps it.
func FuzzFormat(f *testing.F) {
	for _, format := range []string{sonarr, trashEpisode, trashDaily, trashAnime, "S{season}/{episode:00}.{Episode.Title:-9}", "{Original Title}"} {
		f.Add(format, "Harbour.Lights.S01E02.Low.Tide.1080p.WEB-DL.DD+5.1.H.264-GRP.mkv")
		f.Add(format, "[Grp] Harbour Lights - 2020-01-31 - Fog [720p].mkv")
	}
	for _, format := range []string{radarr, trashFilm, trashPlex, trashEmby} {
		f.Add(format, "Tide.1999.Final.Cut.3D.1080p.BluRay.x264-GRP.mkv")
	}
	f.Fuzz(func(t *testing.T, format, old string) {
		rename := renamer(format)
		if rename == nil {
			return
		}
		name, err := rename(old)
		if errors.Is(err, medianame.ErrUnwritable) {
			return
		}
		if err != nil || !fs.ValidPath(name) || strings.ContainsAny(name, `<>:"\|?*`+"\x00\n") || len(path.Base(name)) > 255 {
			t.Fatalf("%q becomes %q, %v", old, name, err)
		}
		if again, err := rename(name); again != name && err == nil {
			t.Fatalf("%q becomes %q, and then %q", old, name, again)
		}
	})
}
