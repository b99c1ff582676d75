package medianame_test

import (
	"fmt"

	"github.com/folderkit/folderkit/smm/medianame"
)

func ExampleParseEpisode() {
	e := medianame.ParseEpisode("Harbour.Lights.S01E02-E03.Low.Tide.720p.HDTV.x264-GRP.mkv", "")
	fmt.Println(e.Show, e.Season, e.Episodes, e.Title, e.Version)

	e = medianame.ParseEpisode("Night Desk 03-04-2020.mkv", "")
	fmt.Println(e.Unsure)
	// Output:
	// Harbour Lights 1 [2 3] Low Tide 720p
	// the date "03-04-2020" may have the day or the month first
}

func ExampleParseFilm() {
	f := medianame.ParseFilm("Blade.Runner.2049.2017.IMAX.2160p.mkv")
	fmt.Printf("%s, %d, %s\n", f.Title, f.Year, f.Edition)
	// Output: Blade Runner 2049, 2017, IMAX
}

func ExampleParseFolder() {
	f := medianame.ParseFolder("Harbour.Lights.2019.S02.1080p.BluRay-GRP")
	fmt.Println(f.Title, f.Year, f.IsSeason, f.Season)
	// Output: Harbour Lights 2019 true 2
}

func ExampleClassify() {
	fmt.Println(medianame.Classify("Featurettes/Making the Storm.mkv").Reason())
	// Output: it is an extra
}

func ExampleKey() {
	fmt.Println(medianame.Key("The Ebb & Flow") == medianame.Key("ebb.and.flow"))
	// Output: true
}

func ExampleScheme_EpisodeStem() {
	e := medianame.ParseEpisode("Harbour Lights/Staffel 2/03-04 - Low Tide.mkv", "")
	for _, scheme := range []medianame.Scheme{medianame.Plex, medianame.Kodi} {
		stem, err := scheme.EpisodeStem(e, len(".en.forced.srt"))
		if err != nil {
			fmt.Println(err)
			continue
		}
		fmt.Println(scheme.SeasonFolder(e.Season) + "/" + stem + ".mkv")
	}
	// Output:
	// Season 02/Harbour Lights - S02E03-E04 - Low Tide.mkv
	// Season 02/Harbour Lights - S02E03E04 - Low Tide.mkv
}

func ExampleScheme_FilmStem() {
	fmt.Println(medianame.Plex.FilmStem(medianame.Film{Title: "Tide: Ebb", Year: 1999, Edition: "Final Cut"}, len(".mkv")))
	// Output: Tide - Ebb (1999) {edition-Final Cut} <nil>
}

func ExampleNewDir() {
	dir := medianame.NewDir("/tv/Harbour Lights", "Harbour Lights")
	for _, file := range []string{"Harbour Lights - 101.avi", "Harbour Lights - 201.avi"} {
		bare := dir.Episode(file).Bare
		season, episodes, _ := bare.Coded()
		fmt.Println(bare.Numbers, "or season", season, "episode", episodes)
	}
	// Output:
	// [101] or season 1 episode [1]
	// [201] or season 2 episode [1]
}

func ExampleScheme_KeepEpisode() {
	const stem = "Harbour Lights (2019) - S01E01-E03 [Bluray-1080p]-GRP"
	if e := medianame.ParseEpisode(stem, ""); e.Right {
		fmt.Println(medianame.Plex.KeepEpisode(stem, e, len(".mkv")))
		fmt.Println(medianame.Kodi.KeepEpisode(stem, e, len(".mkv")))
	}
	// Output:
	// Harbour Lights (2019) - S01E01-E03 [Bluray-1080p]-GRP <nil>
	// Harbour Lights (2019) - S01E01E02E03 [Bluray-1080p]-GRP <nil>
}

func ExampleCutLabels() {
	fmt.Println(medianame.CutLabels("Tide.1999.1080p - Italian Forced"))
	// Output: Tide.1999.1080p .it.forced
}

func ExampleCutUnfinished() {
	fmt.Println(medianame.CutUnfinished("Harbour.Lights.S01.720p.aria2"))
	fmt.Println(medianame.CutUnfinished("Harbour.Lights.S01E01.mkv"))
	// Output:
	// Harbour.Lights.S01.720p true
	// Harbour.Lights.S01E01.mkv false
}
