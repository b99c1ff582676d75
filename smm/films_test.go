package smm_test

import (
	"testing"

	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/medianame"
)

var looseFilms = smm.Hints{Type: smm.Movies}

var filmCases = map[string]tidyCase{
	"a film in two parts": {folder: "Film", files: []string{
		"Film.1999.CD1.avi → Film (1999) - part1.avi", "Film.1999.CD2.avi → Film (1999) - part2.avi",
	}},
	"a number in a film's title is not its year": {folder: "Blade Runner 2049 (2017)", files: []string{
		"Blade.Runner.2049.1080p.mkv → Blade Runner 2049 (2017).mkv",
	}},
	"editions and extras": {folder: "Film (1999)", files: []string{
		"Film.1999.mkv → Film (1999).mkv", "Film.1999.Final.Cut.mkv → Film (1999) {edition-Final Cut}.mkv", "Featurettes/Sets.mkv ✗ extra",
	}},
	"Jellyfin's editions start with the folder's name": {folder: "Film (1999) [tmdbid-7]", files: []string{
		"Film.1999.Final.Cut.mkv → Film (1999) [tmdbid-7] - Final Cut.mkv",
	}},
	"right for Plex":     {folder: "Film (1999) {tmdb-7}", files: []string{"Film (1999) {edition-Final Cut}.mkv"}},
	"right for Jellyfin": {folder: "Film (1999)", files: []string{"Film (1999).mkv", "Film (1999) - Final Cut.mkv"}},
	"a sequel is not relabelled": {folder: "Alien (1979)", files: []string{
		"Alien.1979.mkv → Alien (1979).mkv", "Aliens.1986.mkv ✗ another film",
	}},
	"several films said to be one": {folder: "Films", hints: smm.Hints{Type: smm.Movie, Title: "Heat"}, files: []string{
		"Heat.1995.mkv → Heat (1995).mkv", "Alien.1979.mkv ✗ another film",
	}},
	"a given year corrects files that agree": {folder: "Dune", hints: smm.Hints{Year: 1984}, files: []string{"Dune.1948.mkv → Dune (1984).mkv"}},
	"but not a remake":                       {folder: "Dune", hints: smm.Hints{Type: smm.Movie, Year: 1984}, files: []string{"Dune (1984).mkv", "Dune.2021.720p.mkv ✗ another film"}},
	"movie.nfo names a lone file": {folder: "x", files: []string{
		"rip.mkv → Heat (1995).mkv", "movie.nfo" + filmNFO("<title>Heat</title><year>1995</year>"),
	}},
	"loose films in a library folder": {folder: "", files: []string{
		"Heat.1995.1080p.mkv → Heat (1995)/Heat (1995) - 1080p.mkv", "heat.1995.720p.mkv → Heat (1995)/Heat (1995) - 720p.mkv",
		"Alien.1979.mkv → Alien (1979)/Alien (1979).mkv", "Alien.1979.en.srt → Alien (1979)/Alien (1979).en.srt",
		"Up (2009)/Up (2009).mkv", "birthday.mp4 ✗ no year", "Show.S01E01.mkv ✗ episode", "poster.jpg",
		"Show/Season 1/Show (2019) - Pilot.mkv ✗ not a film",
	}},
	"a release's folder gives way, and its artwork follows": {folder: "Films", hints: looseFilms, files: []string{
		"Heat.1995.1080p-GRP/grp-heat.mkv → Heat (1995)/Heat (1995).mkv", "Heat.1995.1080p-GRP/poster.jpg → Heat (1995)/poster.jpg",
		"Up.2009/CD1/Up.2009.CD1.avi → Up (2009)/Up (2009) - part1.avi", "Up.2009/CD2/Up.2009.CD2.avi → Up (2009)/Up (2009) - part2.avi",
	}},
	"a film is not parted from its extras or subtitles": {folder: "Films", hints: looseFilms, files: []string{
		"Heat.1995/Heat.1995.mkv → Heat.1995/Heat (1995).mkv", "Heat.1995/Extras/Sets.mkv ✗ extra",
		"Up.2009/Up.2009.mkv → Up (2009)/Up (2009).mkv", "Up.2009/Subs/English.srt → Up (2009)/Up (2009).en.srt",
		"Ran.1985/Ran.1985.CD1.avi → Ran.1985/Ran (1985) - part1.avi", "Ran.1985/Ran.1985.CD2.avi → Ran.1985/Ran (1985) - part2.avi", "Ran.1985/Subs/English.srt",
		"Tide.1999.720p.mkv → Tide (1999)/Tide (1999).mkv", "Tide.1999.DVDRip.de.srt → Tide (1999)/Tide (1999).de.srt", "Ebb.2001.srt",
	}},
	"a film does not inherit another cut's subtitle": {folder: "Films", hints: looseFilms, files: []string{
		"Tide.1999/Tide.1999.mkv ✗ would pass for its subtitle", "Tide.1999/Subs/Tide (1999).Extended.srt",
	}},
	"an advertisement does not keep a film from its subtitles": {folder: "Films", files: []string{
		"Tide.1999/Advert.mp4 ✗ its folder", "Tide.1999/Tide.1999.mkv → Tide (1999)/Tide (1999).mkv", "Tide.1999/Subs/en.srt → Tide (1999)/Tide (1999).en.srt",
	}},
	"a film's own subtitle folder gives up what is in it": {folder: "Tide (1999)", files: []string{
		"Tide.1999.mkv → Tide (1999).mkv", "Subs/English.srt → Tide (1999).en.srt", "Subs/Tide.1999.idx → Tide (1999).idx",
	}},
	"another title and year are another film, whatever is given": {folder: "Heat", hints: smm.Hints{Title: "Heat", Year: 1995, Type: smm.Movie}, files: []string{
		"Up.2009.avi ✗ another film",
	}},
	"a given title and year translate a film of that year": {folder: "Tide", hints: smm.Hints{Title: "Tide", Year: 1999}, files: []string{
		"Gezeiten.1999.mkv → Tide (1999).mkv",
	}},
	"a film under its longer title": {folder: "Tide (1999)", files: []string{"Tide.Turn.of.Fortune.1999.mkv → Tide (1999).mkv"}},
	"but not one of its volumes":    {folder: "Tide (1999)", files: []string{"Tide.Vol.II.1999.mkv ✗ another film"}},
	"a film in 3D stays marked": {folder: "Tide (1999)", scheme: medianame.Kodi, files: []string{
		"Tide.1999.1080p.mkv → Tide (1999).mkv", "Tide.1999.3D.HSBS.1080p.mkv → Tide (1999) - 3D HSBS.mkv",
	}},
	"an .nfo of another film is named as the cause": {folder: "Heat", hints: smm.Hints{Type: smm.Movie, Title: "Heat", Year: 1995}, files: []string{
		"Heat.mkv ✗ its .nfo is for", "Heat.nfo" + filmNFO("<title>Up</title><year>2009</year>"), "Up.2009.avi ✗ it is named for",
	}},
	"a theme and a folder of artwork follow their film": {folder: "Films", files: []string{
		"Tide/Tide.1999.mkv → Tide (1999)/Tide (1999).mkv", "Tide/theme.mp3 → Tide (1999)/theme.mp3", "Tide/extrafanart/1.jpg → Tide (1999)/extrafanart/1.jpg",
	}},
	"one film among downloads is loose": {folder: "Downloads", files: []string{"turn.of.the.tide.ii.1999.mkv → Turn of the Tide II (1999)/Turn of the Tide II (1999).mkv"}},
	"right, with IDs, a version or an edition's folder": {folder: "Films", files: []string{
		"Tide (1999) {tmdb-7}/Tide (1999) {tmdb-7}.mkv", "Ebb (2001) [imdbid-tt0000007]/Ebb (2001) [imdbid-tt0000007].mkv",
		"Fog (1980)/Fog (1980) - 1080p.mkv", "Fog (1980) {edition-Final Cut}/Fog (1980) {edition-Final Cut}.mkv",
	}},
	"a film that its folder contradicts is skipped": {folder: "Films", hints: looseFilms, files: []string{
		"Heat (1995)/Heat.1986.mkv ✗ its folder", "Up (2009)/Up (2009).mkv", "Up (2009)/Cars.2006.mkv ✗ its folder",
	}},
	"folders that group films are kept": {folder: "Films", hints: looseFilms, files: []string{
		"Kids/Up.2009.mkv → Kids/Up (2009)/Up (2009).mkv", "Kids/poster.jpg",
		"Alien.Films.1979-1997/Aliens.1986.mkv → Alien.Films.1979-1997/Aliens (1986)/Aliens (1986).mkv",
	}},
	"a loose edition joins its film": {folder: "Films", hints: looseFilms, files: []string{
		"Dune (1984) {tmdb-841}/Dune (1984).mkv", "Dune.1984.Extended.mkv → Dune (1984) {tmdb-841}/Dune (1984) {edition-Extended}.mkv",
	}},
	"an .nfo of another year skips the film": {folder: "Films", hints: looseFilms, files: []string{
		"Dune.1984.mkv ✗ .nfo says", "Dune.1984.nfo" + filmNFO("<title>Dune</title><year>2021</year>"),
	}},
	"and leaves open which film its folder holds": {folder: "Dune", files: []string{
		"Dune.1984.mkv ✗ .nfo says", "Dune.1984.nfo" + filmNFO("<title>Dune</title><year>2021</year>"), "Dune.Extended.mkv ✗ disagree",
	}},
	"one .nfo speaks for both parts": {folder: "Films", hints: looseFilms, files: []string{
		"boot.1981.cd1.avi → Das Boot (1981)/Das Boot (1981) - part1.avi", "boot.1981.cd2.avi → Das Boot (1981)/Das Boot (1981) - part2.avi",
		"boot.1981.cd1.nfo" + filmNFO("<title>Das Boot</title>") + " → Das Boot (1981)/Das Boot (1981) - part1.nfo",
	}},
}

func TestSuggestForFilms(t *testing.T) {
	for name, c := range filmCases {
		t.Run(name, c.run)
	}
}
