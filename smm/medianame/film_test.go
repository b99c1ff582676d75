package medianame_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/folderkit/folderkit/smm/medianame"
)

var films = map[string]medianame.Film{
	"Blade Runner 2049 (2017).mkv":                     {Title: "Blade Runner 2049", Year: 2017},
	"Blade Runner 2049.mkv":                            {Title: "Blade Runner 2049"},
	"Tide.1984.2020.1080p.BluRay.x264-GRP.mkv":         {Title: "Tide 1984", Year: 2020, Version: "1080p"},
	"Tide 1984 (2020)/Tide 1984.mkv":                   {Title: "Tide 1984", Year: 2020},
	"Tide (Marée) (1999)/Tide.mkv":                     {Title: "Tide", Year: 1999},
	"example.com - Tide.1999.tt0000123.mkv":            {Title: "Tide", Year: 1999, IDs: medianame.IDs{IMDB: "tt0000123"}},
	"1917.mkv":                                         {Title: "1917"},
	"Summer of 1984.mkv":                               {Title: "Summer of 1984"},
	"(1999) Tide.mkv":                                  {Title: "Tide", Year: 1999},
	"02 - Tide (1999).mkv":                             {Title: "Tide", Year: 1999},
	"Film.1999.CD1.avi":                                {Title: "Film", Year: 1999, Part: 1},
	`Tide (1999)\CD2\tide.avi`:                         {Title: "Tide", Year: 1999, Part: 2},
	"Tide.Part.2.2011.mkv":                             {Title: "Tide Part 2", Year: 2011},
	"Tide.2011.Part.2.mkv":                             {Title: "Tide", Year: 2011, Part: 2},
	"Tide.Directors.Cut.1999.720p.mkv":                 {Title: "Tide", Year: 1999, Edition: "Director's Cut", Version: "720p"},
	"Tide.Extended.mkv":                                {Title: "Tide", Edition: "Extended"},
	"The.Final.Cut.2004.mkv":                           {Title: "The Final Cut", Year: 2004},
	"Tide (1999) - Black & White.mkv":                  {Title: "Tide", Year: 1999, Edition: "Black & White"},
	"Die.Flut.German.1999.DVDRip.mkv":                  {Title: "Die Flut", Year: 1999, Version: "DVDRip"},
	"The.Quiet.German.1999.DVDRip.mkv":                 {Title: "The Quiet German", Year: 1999, Version: "DVDRip"},
	"[Grp] Tide - Ebb (BD 1080p) [1A2B3C4D].mkv":       {Title: "Tide - Ebb", Version: "1080p"},
	"Tide (1999) {imdb-tt0000123}/movie.mkv":           {Title: "Tide", Year: 1999, IDs: medianame.IDs{IMDB: "tt0000123"}},
	"Low.Tide.1999.720p.BluRay-GRP/grp-lt.mkv":         {Title: "Low Tide", Year: 1999},
	"Low.Tide.1999.720p.BluRay-GRP/kQs1e9ZpX7wLm2.mkv": {Title: "Low Tide", Year: 1999},
	"Tide (1999)/Ebb (2003).mkv":                       {Title: "Ebb", Year: 2003},
	"Tide (1999)/Red Tide (1999).mkv":                  {Title: "Red Tide", Year: 1999},
	"Tide Collection (1999)/Ebb.mkv":                   {Title: "Ebb"},
}

func TestParseFilm(t *testing.T) {
	for path, want := range films {
		if diff := cmp.Diff(want, medianame.ParseFilm(path)); diff != "" {
			t.Errorf("%q (-want +got)\n%s", path, diff)
		}
	}
	for _, path := range []string{
		"", "1080p.mkv", "Tide (1999)/Ebb.mkv", "Tide (1999)/sea-wall.mkv", "Tide.2019.S01E02.mkv", "Tide 1x02.mkv",
		"kQs1e9ZpX7wLm2.mkv", "Movies/title_t00.mkv", "Tide - Ebb - Some Actor.avi",
	} {
		if f := medianame.ParseFilm(path); f.Unsure == "" || f.Title != "" {
			t.Errorf("%q: got %+v, want a reason and no title", path, f)
		}
	}
}

func TestParseFolder(t *testing.T) {
	type folder = medianame.Folder
	season2 := folder{IsSeason: true, Season: 2}
	for name, want := range map[string]folder{
		"/tv/Tide (2019) {tmdb-123}/":     {Title: "Tide", Year: 2019, IDs: medianame.IDs{TMDB: "123"}},
		"Tide [tvdbid-2019] [imdbid-tt1]": {Title: "Tide", IDs: medianame.IDs{TVDB: "2019", IMDB: "tt1"}},
		"Tide (2008-2013)":                {Title: "Tide", Year: 2008},
		"Tide (US)":                       {Title: "Tide (US)"},
		"Mr. Tide":                        {Title: "Mr. Tide"},
		"24":                              {Title: "24"},
		"1923":                            {Title: "1923"},
		"Open Season 2 (2008)":            {Title: "Open Season 2", Year: 2008},
		"Tide.S01-S03.1080p.BluRay-GRP":   {Title: "Tide"},
		"Tide Season 1-3 Complete":        {Title: "Tide"},
		"Tide Complete Series 720p":       {Title: "Tide"},
		"Tide The Complete Season 2":      {Title: "Tide", IsSeason: true, Season: 2},
		"Tide.2019.S02.1080p.WEB-DL-GRP":  {Title: "Tide", Year: 2019, IsSeason: true, Season: 2},
		"Specials":                        {IsSeason: true},
		"Season 2020":                     {IsSeason: true, Season: 2020},

		"Season 2": season2, "season02": season2, "S02": season2, "Staffel 2": season2, "Series 2": season2, "Season Two": season2,
		"Season 2 (2020)": season2, "Season 2 - The Flood": season2, "2 сезон": season2, "2ª Temporada": season2, "第二季": season2, "Säsong 2": season2,
	} {
		if diff := cmp.Diff(want, medianame.ParseFolder(name)); diff != "" {
			t.Errorf("%q (-want +got)\n%s", name, diff)
		}
	}
}
