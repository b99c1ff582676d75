package smm_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/medianame"
	"github.com/folderkit/folderkit/smm/smmtest"
)

// A tidyCase says what becomes of each file: "old → new", "old ✗ words of the reason",
// or only its name if it stays and is not reported.
type tidyCase struct {
	folder string
	hints  smm.Hints
	scheme medianame.Scheme
	files  []string
}

func (c tidyCase) run(t *testing.T) {
	for _, ignoreCase := range []bool{false, true} {
		s := newShelf(t, ignoreCase, c.folder)
		wantMoves, wantSkips := map[string]string{}, map[string]string{}
		for _, line := range c.files {
			file, to, moves := strings.Cut(line, " → ")
			file, reason, skipped := strings.Cut(file, " ✗ ")
			s.add(file)
			if name, _, _ := strings.Cut(file, "="); moves {
				wantMoves[name] = to
			} else if skipped {
				wantSkips[name] = reason
			}
		}
		s.recognize(c.hints)
		suggestion, moves := s.tidy(c.scheme)
		skips := map[string]string{}
		for _, skip := range suggestion.Skipped {
			if skips[skip.Path] = skip.Reason; wantSkips[skip.Path] != "" && strings.Contains(skip.Reason, wantSkips[skip.Path]) {
				skips[skip.Path] = wantSkips[skip.Path]
			}
		}
		s.same("skips", skips, wantSkips)
		s.same("moves", moves, wantMoves)
	}
}

func titledEpisode(title string) smm.Hints {
	return smm.Hints{Type: smm.TVShow, Episodes: []smm.Episode{{Season: 1, Episode: 1, Title: title}}}
}

var oneShow = smm.Hints{Type: smm.TVShow}

var showCases = map[string]tidyCase{
	"a scene pack": {folder: "Harbour.Lights.S01.1080p.BluRay-GRP", files: []string{
		"Harbour.Lights.S01E01.Low.Tide.1080p.BluRay-GRP.mkv → Season 01/Harbour Lights - S01E01 - Low Tide.mkv",
		"Harbour.Lights.S01E01.Low.Tide.1080p.BluRay-GRP.en.forced.srt → Season 01/Harbour Lights - S01E01 - Low Tide.en.forced.srt",
		"Harbour.Lights.S01E02E03.PROPER.1080p.BluRay-GRP.mkv → Season 01/Harbour Lights - S01E02-E03.mkv",
		"hl.s01e04.mkv → Season 01/Harbour Lights - S01E04.mkv",
	}},
	"extras, samples, discs, downloads and litter stay": {folder: "Show", files: []string{
		"Show.S01E01.mkv → Season 01/Show - S01E01.mkv",
		"Show.S01E01-trailer.mkv ✗ extra", "Extras/Show.S01E02.mkv ✗ extra", "Sample/Show.S01E03.mkv ✗ sample",
		"VIDEO_TS/VTS_01_1.VOB ✗ disc", "Show.S01E04.mkv.part ✗ unfinished", ".Show.S01E07.mkv ✗ hidden",
		"Show.S01E05.mkv ✗ unfinished", "Show.S01E05.mkv.aria2 ✗ unfinished",
		"@eaDir/Show.S01E06.mkv", "._Show.S01E01.mkv", "Holiday.mkv ✗ no episode",
	}},
	"two files of one episode keep a version label": {folder: "Show", files: []string{
		"Show.S01E02.720p.mkv → Season 01/Show - S01E02 [720p].mkv",
		"Show.S01E02.1080p.mkv → Season 01/Show - S01E02 [1080p].mkv",
	}},
	"two files of one episode with no label are skipped": {folder: "Show", files: []string{
		"Show.S01E02.mkv ✗ the same episode", "Show 1x02.mkv ✗ the same episode",
	}},
	"a second copy leaves the tidy one alone": {folder: "Show", files: []string{
		"Season 01/Show - S01E02.mkv", "Show.S01E02.mkv ✗ the same episode", "Show.S01E02.720p.mkv → Season 01/Show - S01E02 [720p].mkv",
	}},
	"videos that share a subtitle move together": {folder: "Show", files: []string{
		"S01E01.mkv → Season 01/Show - S01E01.mkv", "S01E01.mp4 → Season 01/Show - S01E01.mp4", "S01E01.srt → Season 01/Show - S01E01.srt",
	}},
	"a title with a slash makes one portable name": {folder: "Show", hints: titledEpisode("Fate/Zero: Part 2?"), files: []string{
		"S01E01.mkv → Season 01/Show - S01E01 - Fate-Zero - Part 2.mkv",
	}},
	"a title too long for the subtitle is shortened for both": {folder: "Show", hints: titledEpisode(strings.Repeat("語", 77)), files: []string{
		"S01E01.mkv → Season 01/Show - S01E01 - " + strings.Repeat("語", 75) + ".mkv",
		"S01E01.en.forced.srt → Season 01/Show - S01E01 - " + strings.Repeat("語", 75) + ".en.forced.srt",
	}},
	"a suffix that leaves no room skips the video": {folder: "Show", files: []string{
		"S01E01.mkv ✗ no room", "S01E01." + strings.Repeat("x", 244) + ".srt",
	}},
	"another show's file is not relabelled": {folder: "Show", files: []string{
		"Show.S01E02.mkv → Season 01/Show - S01E02.mkv", "Other.Show.S01E01.mkv ✗ another show", "Spin Off/Season 1/03.mkv ✗ another show",
	}},
	"nor is it when a title is given": {folder: "Show", hints: smm.Hints{Title: "Show"}, files: []string{
		"S01E02.mkv → Season 01/Show - S01E02.mkv", "Other.Show.S01E01.mkv ✗ another show",
	}},
	"the given title picks one show of two": {folder: "First", hints: smm.Hints{Title: "Second"}, files: []string{
		"First.S01E01.mkv ✗ another show", "Second.S01E02.mkv → Season 01/Second - S01E02.mkv",
	}},
	"several shows are never one": {folder: "Downloads", hints: oneShow, files: []string{
		"First.S01E01.mkv ✗ another show", "Second.S01E02.mkv ✗ another show", "S01E03.mkv ✗ which show",
	}},
	"a folder for anything gives no title": {folder: "Downloads", files: []string{"S01E03.mkv ✗ which show"}},
	"a remake is another show": {folder: "Doctor Who (2005)", files: []string{
		"Doctor.Who.2005.S01E01.mkv → Season 01/Doctor Who - S01E01.mkv", "Doctor.Who.1963.S01E02.mkv ✗ another show",
	}},
	"a library of one show is not that show":     {folder: "", hints: oneShow, files: []string{"Show/Show.S01E01.mkv ✗ another show"}},
	"a library of shows points to their folders": {folder: "TV", hints: oneShow, files: []string{"First/First.S01E01.mkv ✗ its own folder", "Second/Second.S01E01.mkv ✗ its own folder"}},
	"the given title replaces the one that all files have": {folder: "aot", hints: smm.Hints{Title: "Attack on Titan"}, files: []string{
		"Shingeki.no.Kyojin.S01E01.mkv → Season 01/Attack on Titan - S01E01.mkv",
	}},
	"a season's folder numbers its files, and its artwork follows": {folder: "Show", files: []string{
		"Season 2/03 - Title.mkv → Season 02/Show - S02E03 - Title.mkv",
		"Season 2/folder.jpg → Season 02/folder.jpg", "Season 2/season.nfo → Season 02/season.nfo",
		"Season 2/poster.jpg", "Season 02/poster.jpg", "poster.jpg",
	}},
	"artwork does not follow a misfiled episode": {folder: "Show", files: []string{
		"Season 01/Show.S02E01.mkv → Season 02/Show - S02E01.mkv", "Season 01/poster.jpg",
	}},
	"a season's own folder gets no season inside it": {folder: "Show/Season 2", files: []string{
		"03.mkv → Show - S02E03.mkv", "Show.S01E01.mkv ✗ season 1",
	}},
	"an absolute number with no list is skipped": {folder: "Show", files: []string{"[Group] Show - 137 [1080p].mkv ✗ which season"}},
	"an episode list places absolute numbers": {folder: "Show", hints: smm.Hints{Episodes: seasonsOf(100, 40)}, files: []string{
		"[Group] Show - 137 [1080p].mkv → Season 02/Show - S02E37.mkv", "[Group] Show - 141 [1080p].mkv ✗ which season",
	}},
	"a bare number that no season reaches counts from the start": {folder: "Show", hints: smm.Hints{Episodes: seasonsOf(12, 12)}, files: []string{
		"14.mkv → Season 02/Show - S02E02.mkv", "03.mkv → Season 01/Show - S01E03.mkv",
	}},
	"one that any season reaches does not": {folder: "Show", hints: smm.Hints{Episodes: seasonsOf(12, 12)}, files: []string{"03.mkv ✗ ; put it in a season's folder"}},
	"a count goes on in the next season's folder": {folder: "Show", hints: smm.Hints{Episodes: seasonsOf(12, 12)}, files: []string{
		"Season 2/[Group] Show - 14.mkv → Season 02/Show - S02E02.mkv",
	}},
	"a list with a gap places nothing after it": {folder: "Show", hints: smm.Hints{Episodes: seasonsOf(2, 0, 9)}, files: []string{
		"[Group] Show - 02.mkv → Season 01/Show - S01E02.mkv", "[Group] Show - 03.mkv ✗ which season",
	}},
	"the show 24":   {folder: "24", files: []string{"24.S01E02.mkv → Season 01/24 - S01E02.mkv", "Season 2/24 - 03.mkv → Season 02/24 - S02E03.mkv"}},
	"the show 1923": {folder: "1923", files: []string{"1923.S01E02.1080p.mkv → Season 01/1923 - S01E02.mkv"}},
	"a daily show": {folder: "Tonight", files: []string{
		"Tonight.2020.01.31.Jane.Doe.720p.WEB.mkv → Season 2020/Tonight - 2020-01-31 - Jane Doe.mkv",
	}},
	"right for Plex":     {folder: "Show (2019) {tmdb-123}", files: []string{"Season 01/Show - S01E01-E03 - Title.mkv", "Season 00/Show - S00E01.mkv"}},
	"right for Jellyfin": {folder: "Show (2019) [tmdbid-123]", files: []string{"Season 01/Show - S01E02 - Title.mkv"}},
	"right but for a dot that no folder's name can end in": {folder: "S.W.A.T", files: []string{"Season 01/S.W.A.T. - S01E01.mkv"}},
	"right, on a disk that decomposes names":               {folder: "Ame\u0301lie", files: []string{"Season 01/Ame\u0301lie - S01E01.mkv"}},
	"new names follow the scheme that the folder shows": {folder: "Show", files: []string{
		"Season 01/Show - S01E01E02.mkv", "Show.S01E03-E04.mkv → Season 01/Show - S01E03E04.mkv",
	}},
	"a scheme that is asked for changes what its server would misread": {folder: "Show", scheme: medianame.Kodi, files: []string{
		"Season 01/Show - S01E01-E03 [720p].mkv → Season 01/Show - S01E01E02E03 [720p].mkv", "Season 01/Show - S01E04 [720p].mkv",
	}},
	"titles come from the list, then the .nfo, then the name": {folder: "Show", hints: titledEpisode("Listed"), files: []string{
		"S01E01 - Named.mkv → Season 01/Show - S01E01 - Listed.mkv",
		"S01E02 - Named.mkv → Season 01/Show - S01E02 - Described.mkv",
		"S01E02 - Named.nfo" + episodeNFO("<title>Described</title>") + " → Season 01/Show - S01E02 - Described.nfo",
		"S01E03 - Named.mkv → Season 01/Show - S01E03 - Named.mkv",
		"S01E03 - Named.nfo" + episodeNFO("<title>Show.S01E03.1080p.WEB</title>") + " → Season 01/Show - S01E03 - Named.nfo",
	}},
	"an .nfo places a file whose name says nothing": {folder: "Show", files: []string{
		"abc.mkv → Season 02/Show - S02E05 - Fog.mkv",
		"abc.nfo" + episodeNFO("<title>Fog</title><season>2</season><episode>5</episode>") + " → Season 02/Show - S02E05 - Fog.nfo",
	}},
	"a dated episode takes its .nfo's title, and stays dated": {folder: "Show", files: []string{
		"Show.2020.01.31.mkv → Season 2020/Show - 2020-01-31 - Fog.mkv",
		"Show.2020.01.31.nfo" + episodeNFO("<title>Fog</title><season>2</season><episode>5</episode>") + " → Season 2020/Show - 2020-01-31 - Fog.nfo",
	}},
	"an .nfo that contradicts the name skips the file": {folder: "Show", files: []string{
		"Show.S01E01.mkv ✗ .nfo says S01E02", "Show.S01E01.nfo" + episodeNFO("<season>1</season><episode>2</episode>"),
	}},
	"a subtitle that is in the way skips the video": {folder: "Show", files: []string{
		"S01E01.mkv ✗ in the way", "S01E01.srt", "Season 01/Show - S01E01.srt",
	}},
	"an .nfo that was left behind is inherited only if it fits": {folder: "Show", files: []string{
		"S01E01.mkv → Season 01/Show - S01E01.mkv", "Season 01/Show - S01E01.nfo" + episodeNFO("<season>1</season><episode>1</episode>"),
		"S01E02.mkv ✗ says something else", "Season 01/Show - S01E02.nfo" + episodeNFO("<season>1</season><episode>9</episode>"),
	}},
	"a file where the season's folder should be": {folder: "Show", files: []string{"S01E01.mkv ✗ taken", "Season 01"}},
	"links": {folder: "Show", files: []string{
		"S01E01.mkv=-> ../store/1.mkv ✗ relative link",
		"Season 01/S01E02.mkv=-> ../../store/2.mkv → Season 01/Show - S01E02.mkv",
		"S01E03.mkv ✗ would break", "latest=-> S01E03.mkv",
	}},
	"subtitles that are no sidecars become them": {folder: "Show", files: []string{
		"Show.S01E01-GRP.mkv → Season 01/Show - S01E01.mkv", "Subs/Show.S01E01-GRP/2_English.srt → Season 01/Show - S01E01.en.srt",
		"Subs/Show.S01E01-GRP.idx → Season 01/Show - S01E01.idx", "Show.1x01.HDTV.pt-BR.forced.srt → Season 01/Show - S01E01.pt-BR.forced.srt",
		"Show.S01E02.720p/abc.mkv → Season 01/Show - S01E02.mkv", "Show.S01E02.720p/Subs/Dutch.srt → Season 01/Show - S01E02.nl.srt",
		"Show.S01E03.mkv → Season 01/Show - S01E03.mkv", "Show.S01E03.srt → Season 01/Show - S01E03.srt", "Show.1x03.srt → Season 01/Show - S01E03.2.srt",
		"Show.S01E03_de.srt → Season 01/Show - S01E03.de.srt", "Show.S01E03 (English).srt → Season 01/Show - S01E03.en.srt",
		"Subs/English.srt ✗ which video", "Other.S01E01.srt", "Show.S01E09.srt",
	}},
	"a subtitle keeps the language of its folder": {folder: "Show", files: []string{
		"S01E01.mkv → Season 01/Show - S01E01.mkv", "Subs/French/S01E01.ass → Season 01/Show - S01E01.fr.ass", "RUS Subs/S01E01.ass → Season 01/Show - S01E01.RUS.ass",
	}},
	"a tidy episode leaves its subtitle folder alone":  {folder: "Show", files: []string{"Season 01/Show - S01E01.mkv", "Season 01/Subs/Show - S01E01.en.srt"}},
	"a lone stranger does not take the folder's title": {folder: "Show", hints: smm.Hints{Title: "Show"}, files: []string{"Other.Show.S01E01.mkv ✗ another show"}},
	"a run of episodes does, if it is given": {folder: "Tide", hints: smm.Hints{Title: "Tide"}, files: []string{
		"Marea.S01E01.mkv → Season 01/Tide - S01E01.mkv", "Marea.S01E02.mkv → Season 01/Tide - S01E02.mkv",
	}},
	"short spellings of the title": {folder: "Küste - Night Rescue Unit (UK)", files: []string{
		"Kueste.Night.Rescue.Unit.UK.S01E01.mkv → Season 01/Küste - Night Rescue Unit (UK) - S01E01.mkv",
		"Küste.Night.Rescue.Unit.S01E02.mkv → Season 01/Küste - Night Rescue Unit (UK) - S01E02.mkv",
		"Küste.Night.Rescue.Unit.US.S01E03.mkv ✗ another show",
	}},
	"long spellings of the title": {folder: "Coast NRU", files: []string{
		"Coast.NRU.S01E01.mkv → Season 01/Coast NRU - S01E01.mkv", "Coast.Night.Rescue.Unit.S01E02.mkv → Season 01/Coast NRU - S01E02.mkv",
		"Marvels.Coast.NRU.S01E03.mkv → Season 01/Coast NRU - S01E03.mkv", "Coast.S01E04.mkv ✗ another show",
	}},
	"the show's name after the number is no title": {folder: "Show", files: []string{
		"Season 1/01 - Show.mkv → Season 01/Show - S01E01.mkv", "Season 1/02 - Show - Fog.mkv → Season 01/Show - S01E02 - Fog.mkv",
		"Show - 1x03 - Show.mkv → Season 01/Show - S01E03 - Show.mkv",
	}},
	"right, with the year or an ellipsis": {folder: "Show (2019)", files: []string{
		"Season 01/Show (2019) - s01e01 - Fog.mkv", "Season 01/Show (2019) - S01E02.mkv", "Season 01/Show - S01E03 - ...And Rain.mkv",
	}},
	"music is left alone": {folder: "Album", hints: smm.Hints{Type: smm.Music}, files: []string{"01.flac", "Clip.S01E01.mkv ✗ music"}},
}

func TestSuggestForShows(t *testing.T) {
	for name, c := range showCases {
		t.Run(name, c.run)
	}
}

func TestSuggestedFolderName(t *testing.T) {
	ids := smm.Hints{Year: 2019, IDs: smm.IDs{TMDB: "123"}}
	for _, c := range []struct {
		folder, file string
		hints        smm.Hints
		scheme       medianame.Scheme
		want         string
	}{
		{"show.s01.720p", "Show.S01E01.mkv", ids, "", "Show (2019) {tmdb-123}"},
		{"show", "Show.S01E01.mkv", ids, medianame.Jellyfin, "Show (2019) [tmdbid-123]"},
		{"Show (2019)", "S01E01.mkv", ids, "", "Show (2019)"},
		{"Show (2019) [tvdbid-9]", "S01E01.mkv", ids, "", "Show (2019) [tvdbid-9]"},
		{"Show/Staffel 1", "S01E01.mkv", smm.Hints{}, "", "Season 01"},
		{"Show (2019)", "Other.S01E01.mkv", smm.Hints{}, "", ""},
		{"Films", "Heat.1995.mkv", looseFilms, "", ""},
		{"Downloads", "Show.S01E01.mkv", smm.Hints{}, "", ""},
		{"Heat (1995) {edition-Extended}", "Heat.1995.mkv", smm.Hints{}, "", "Heat (1995) {edition-Extended}"},
	} {
		s := newShelf(t, false, c.folder, c.file)
		s.recognize(c.hints)
		got, _ := s.tidy(c.scheme)
		s.same(c.folder, got.FolderName, c.want)
	}
}

func TestAVideoThatStaysHoldsUpThoseThatWantItsName(t *testing.T) {
	// Each file is one episode later than its name says, and the last cannot move.
	s := newShelf(t, false, "Show", "Season 01/Show - S01E04.srt", "Season 01/Show - S01E03.srt")
	var hints smm.Hints
	for n := 1; n <= 3; n++ {
		name := fmt.Sprintf("Season 01/Show - S01E%02d.mkv", n)
		s.add(name)
		hints.Files = append(hints.Files, smm.MediaFile{Path: name, Season: 1, Episodes: []int{n + 1}})
	}
	s.recognize(hints)
	got, _ := s.tidy("")
	s.same("renames and skips", []int{len(got.Renames), len(got.Skipped)}, []int{0, 3})

	s.disk.Move(smmtest.Path("/tv/Show/Season 01/Show - S01E04.srt"), "")
	got, _ = s.tidy("")
	s.same("renames and skips", []int{len(got.Renames), len(got.Skipped)}, []int{3, 0})
}

func TestSuggestOnAwkwardDisks(t *testing.T) {
	for name, c := range map[string]struct {
		ignoreCase bool
		prepare    func(*shelf)
		moves      int
		reason     string
	}{
		"the season's folder in another case": {true, func(s *shelf) { s.add("season 01/x.txt") }, 1, ""},
		"sidecars that differ only in case":   {false, func(s *shelf) { s.add("Show.S01E01.srt", "show.s01e01.srt") }, 0, "both become"},
		"the season's folder on another disk": {false, func(s *shelf) { s.disk.Mount(smmtest.Path("/tv/Show/Season 01")) }, 0, "another disk"},
		"the season's folder is a link":       {false, func(s *shelf) { s.add("x/y.txt", "Season 01=-> x") }, 0, "taken"},
		"the season's folder cannot be read": {false, func(s *shelf) {
			s.add("Season 01/x.txt")
			s.disk.Before = func(op, path string) error {
				if op == "ReadDir" && strings.HasSuffix(path, "Season 01") {
					return errors.New("permission denied")
				}
				return nil
			}
		}, 0, "can be read"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newShelf(t, c.ignoreCase, "Show", "Show.S01E01.mkv")
			c.prepare(s)
			s.recognize(smm.Hints{})
			got, moves := s.tidy("")
			if len(moves) != c.moves || !strings.Contains(fmt.Sprint(got.Skipped), c.reason) {
				t.Errorf("moved %q and skipped %q; want %d moves and %q", moves, got.Skipped, c.moves, c.reason)
			}
		})
	}
}

func TestSuggestRefusesAnUnknownSchemeOrType(t *testing.T) {
	s := newShelf(t, false, "Show", "S01E01.mkv")
	if _, err := s.svc.Library().Suggest(t.Context(), s.recognize(smm.Hints{}), "emby"); !errors.Is(err, smm.ErrInvalidInput) {
		t.Errorf("unknown scheme: %v", err)
	}
	if _, err := s.svc.Library().Suggest(t.Context(), smm.Metadata{Folder: s.dir}, ""); !errors.Is(err, smm.ErrNotRecognized) {
		t.Errorf("no type: %v", err)
	}
}
