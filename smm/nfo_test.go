package smm

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"
)

func nfoCases() map[string]struct {
	text string
	want nfo
} {
	in := func(e encoding.Encoding, label, title string) string {
		text, err := e.NewEncoder().String(`<?xml version="1.0" encoding="` + label + `"?>` + "\r\n<movie><title>" + title + "</title></movie>")
		if err != nil {
			panic(err)
		}
		return text
	}
	amelie := nfo{kind: Movie, title: "Amélie"}
	episode := func(n string) string {
		return "<episodedetails><title>Part " + n + "</title><season>1</season><episode>" + n + "</episode></episodedetails>\n"
	}
	return map[string]struct {
		text string
		want nfo
	}{
		"Kodi": {
			`<tvshow><title>Tom &amp; Jo</title><premiered>2019-03-04</premiered><uniqueid type="TMDB" default="true"> 12 </uniqueid><id>99</id>
			<actor><name>A</name><tmdbid>7</tmdbid><profile>https://www.imdb.com/title/tt0000009</profile></actor></tvshow>`,
			nfo{kind: TVShow, title: "Tom & Jo", year: 2019, ids: IDs{TMDB: "12"}},
		},
		"Jellyfin": {
			"<tvshow><title>Who (2005)</title><originaltitle>Qui</originaltitle><year/><tvdbid>3</tvdbid><imdb_id>tt4</imdb_id></tvshow>",
			nfo{kind: TVShow, title: "Who", original: "Qui", year: 2005, ids: IDs{TVDB: "3", IMDB: "tt4"}},
		},
		"typed by hand":           {"<movie><title>Tom & Jo&eacute;</title><year>soon</year><premiered>4.3.2019</premiered></movie>", nfo{kind: Movie, title: "Tom & Joé", year: 2019}},
		"UTF-8 with a BOM":        {in(unicode.UTF8BOM, "utf-8", "Amélie"), amelie},
		"UTF-16":                  {in(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), "UTF-16", "Amélie"), amelie},
		"UTF-8 said to be UTF-16": {in(unicode.UTF8, "utf-16", "Amélie"), amelie},
		"Latin-1":                 {in(charmap.ISO8859_1, "ISO-8859-1", "Amélie"), amelie},
		"Shift JIS":               {in(japanese.ShiftJIS, "Shift_JIS", "七人の侍"), nfo{kind: Movie, title: "七人の侍"}},
		"Latin-1, undeclared":     {in(charmap.ISO8859_1, "utf-8", "Amélie"), nfo{kind: Movie}},
		"only a URL":              {"https://www.themoviedb.org/tv/123-harbour-lights\r\n", nfo{ids: IDs{TMDB: "123"}}},
		"XML and then a URL": {
			"<tvshow><title>Show</title></tvshow>\nhttps://thetvdb.com/?tab=series&id=77",
			nfo{kind: TVShow, title: "Show", ids: IDs{TVDB: "77"}},
		},
		"text art":                   {"\xdb\xdb <<GRP>> \xb0\n Title: Not This\n http://imdb.com/title/tt0113277/", nfo{ids: IDs{IMDB: "tt0113277"}}},
		"text art about other films": {"imdb.com/title/tt0000001 imdb.com/title/tt0000002", nfo{}},
		"several episodes":           {episode("1") + episode("2"), nfo{episodes: []Episode{{1, 1, "Part 1", ""}, {1, 2, "Part 2", ""}}}},
		"a run of episodes": {
			"<episodedetails><season>1</season><episode>1</episode><episodenumberend>2</episodenumberend></episodedetails>",
			nfo{episodes: []Episode{{1, 1, "", ""}, {1, 2, "", ""}}},
		},
		"numbers left open":  {"<episodedetails><title>Fog</title><season>-1</season></episodedetails>", nfo{episodes: []Episode{{NoSeason, 0, "Fog", ""}}}},
		"episodes cut short": {episode("1") + episode("2")[:30], nfo{}},
		"a film cut short":   {"<movie><title>Heat</title><plot>A long", nfo{kind: Movie, title: "Heat"}},
		"endless nesting":    {"<movie>" + strings.Repeat("<a>", 20_000), nfo{kind: Movie}},
	}
}

func TestParseNFO(t *testing.T) {
	for name, c := range nfoCases() {
		if diff := cmp.Diff(c.want, parseNFO([]byte(c.text)), cmp.AllowUnexported(nfo{})); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func FuzzParseNFO(f *testing.F) {
	for _, c := range nfoCases() {
		f.Add([]byte(c.text[:min(len(c.text), 500)]))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		n := parseNFO(data)
		// Whatever the file holds, what comes out is something that a caller could have said.
		hints := Hints{Title: n.title, Year: n.year, IDs: n.ids}
		season, episodes := n.numbers()
		if episodes != nil {
			hints.Files = []MediaFile{{Path: "a.mkv", Season: season, Episodes: episodes}}
		}
		if _, err := hints.clean(); err != nil || !utf8.ValidString(n.title) || len(n.episodes) > longestRun {
			t.Errorf("%+v: %v", n, err)
		}
	})
}
