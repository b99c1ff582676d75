package medianame_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/folderkit/folderkit/smm/medianame"
)

func FuzzParse(f *testing.F) {
	for _, path := range slices.Concat(inputs(f, "episodes.txt"), inputs(f, "films.txt")) {
		f.Add(path, "")
	}
	f.Add("Season 1/24 - 03.mkv", "24")
	f.Add("7 \u031107.mkv", "")
	f.Fuzz(func(t *testing.T, path, show string) { checkAnyPath(t, path, show) })
}

// Random bytes seldom spell a keyword, so this builds paths from the words that rules look for.
func TestAnyPath(t *testing.T) {
	piece := rapid.SampledFrom(append(strings.Fields(`Tide the of and to S E x v s01 e02 1 2 5 01 02 03 12 31 102 2019 720p x264 DD HDTV PROPER German
		Season Series Episode Cap part CD OVA Extended Cut 第 集 季 二 сезон серия www com tmdb edition th Jan sample 1A2B3C4D . . - - _ / [ ] ( ) { } # & ~ ' ×`), " ", " ", " - "))
	rapid.Check(t, func(t *rapid.T) {
		path := strings.Join(rapid.SliceOfN(piece, 0, 24).Draw(t, "path"), "")
		checkAnyPath(t, path, rapid.SampledFrom([]string{"", "", "Tide", "12"}).Draw(t, "show"))
	})
}

func checkAnyPath(t fataler, path, show string) {
	medianame.Classify(path)
	medianame.ParseFolder(path)
	medianame.SchemeOf(path)

	e := medianame.ParseEpisode(path, show)
	if e.Unsure == "" && len(e.Episodes) == 0 && e.Date == "" || e.Absolute && e.HasSeason ||
		!slices.IsSorted(e.Episodes) || len(slices.Compact(slices.Clone(e.Episodes))) != len(e.Episodes) {
		t.Fatalf("%q: %+v breaks the promises of Episode", path, e)
	}
	f := medianame.ParseFilm(path)
	if (f.Unsure == "") == (f.Title == "") {
		t.Fatalf("%q: %+v must have a title or a reason", path, f)
	}
	for _, s := range medianame.Schemes() {
		checkEpisodeSettles(t, s, e, 8)
		checkFilmSettles(t, s, f, 8)
	}
}

func benchmarkNames(b *testing.B, paths []string, read func(string)) {
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		read(paths[i%len(paths)])
	}
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "names/s")
}

func BenchmarkParseEpisode(b *testing.B) {
	benchmarkNames(b, inputs(b, "episodes.txt"), func(path string) { medianame.ParseEpisode(path, "") })
}

func BenchmarkParseFilm(b *testing.B) {
	benchmarkNames(b, inputs(b, "films.txt"), func(path string) { medianame.ParseFilm(path) })
}

// The longest names that are read, and paths far longer, filled with what makes rules work hardest.
func BenchmarkAbsurd(b *testing.B) {
	for name, path := range map[string]string{
		"numbers":  strings.Repeat("1 ", 500),
		"ranges":   strings.Repeat("1-299 ", 170),
		"hashes":   strings.Repeat("#1 - 2 ", 140),
		"brackets": strings.Repeat("(a", 500),
		"tags":     "S01E01." + strings.Repeat("DL.", 330),
		"1MB-name": strings.Repeat("1x", 1<<19),
		"1MB-path": strings.Repeat("1/", 1<<19),
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				medianame.ParseEpisode(path, "")
				medianame.ParseFilm(path)
				medianame.Classify(path)
			}
		})
	}
}

// What a preview does for each video of a library: classify it, read it, and write or keep its name.
func BenchmarkLibraryVideo(b *testing.B) {
	for style, file := range map[string]string{
		"scene":  "Harbour.Lights.S02E03.Low.Tide.1080p.WEB-DL.DDP5.1.H.264-GRP.mkv",
		"short":  "Harbour.Lights.S02E03.720p.HDTV.x264-GRP.mkv",
		"right":  "Harbour Lights - S02E03 - Low Tide.mkv",
		"sonarr": "Harbour Lights (2019) - S02E03 - Low Tide [Bluray-1080p][DTS 5.1][x264]-GRP.mkv",
		"anime":  "[Grp] Harbour Lights - 03 (1080p) [F02B9CEE].mkv",
	} {
		b.Run(style, func(b *testing.B) {
			dir := medianame.NewDir("Harbour Lights (2019)/Season 02", "Harbour Lights")
			b.ReportAllocs()
			for b.Loop() {
				medianame.Classify(file)
				e := dir.Episode(file)
				var err error
				if e.Right {
					_, err = medianame.Plex.KeepEpisode(strings.TrimSuffix(file, ".mkv"), e, len(".en.srt"))
				} else {
					e.Version = ""
					_, err = medianame.Plex.EpisodeStem(e, len(".en.srt"))
				}
				if err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkNewDir(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		medianame.NewDir("Harbour Lights (2019)/Season 02", "Harbour Lights").Episode("")
	}
}
