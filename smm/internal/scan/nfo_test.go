package scan

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"

	"github.com/folderkit/folderkit/smm/internal/fact"
	"github.com/folderkit/folderkit/smm/medianame"
)

func nfoCases() map[string]struct {
	text string
	want NFO
} {
	in := func(e encoding.Encoding, label, title string) string {
		text, err := e.NewEncoder().String(`<?xml version="1.0" encoding="` + label + `"?>` + "\r\n<movie><title>" + title + "</title></movie>")
		if err != nil {
			panic(err)
		}
		return text
	}
	amelie := NFO{Kind: fact.Movie, Title: "Amélie"}
	episode := func(n string) string {
		return "<episodedetails><title>Part " + n + "</title><season>1</season><episode>" + n + "</episode></episodedetails>\n"
	}
	return map[string]struct {
		text string
		want NFO
	}{
		"Kodi": {
			`<tvshow><title>Tom &amp; Jo</title><premiered>2019-03-04</premiered><uniqueid type="TMDB" default="true"> 12 </uniqueid><id>99</id>
			<actor><name>A</name><tmdbid>7</tmdbid><profile>https://www.imdb.com/title/tt0000009</profile></actor></tvshow>`,
			NFO{Kind: fact.TVShow, Title: "Tom & Jo", Year: 2019, IDs: medianame.IDs{TMDB: "12"}},
		},
		"Jellyfin": {
			"<tvshow><title>Who (2005)</title><originaltitle>Qui</originaltitle><year/><tvdbid>3</tvdbid><imdb_id>tt4</imdb_id></tvshow>",
			NFO{Kind: fact.TVShow, Title: "Who", Original: "Qui", Year: 2005, IDs: medianame.IDs{TVDB: "3", IMDB: "tt4"}},
		},
		"typed by hand":           {"<movie><title>Tom & Jo&eacute;</title><year>soon</year><premiered>4.3.2019</premiered></movie>", NFO{Kind: fact.Movie, Title: "Tom & Joé", Year: 2019}},
		"UTF-8 with a BOM":        {in(unicode.UTF8BOM, "utf-8", "Amélie"), amelie},
		"UTF-16":                  {in(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), "UTF-16", "Amélie"), amelie},
		"UTF-8 said to be UTF-16": {in(unicode.UTF8, "utf-16", "Amélie"), amelie},
		"Latin-1":                 {in(charmap.ISO8859_1, "ISO-8859-1", "Amélie"), amelie},
		"Shift JIS":               {in(japanese.ShiftJIS, "Shift_JIS", "七人の侍"), NFO{Kind: fact.Movie, Title: "七人の侍"}},
		"Latin-1, undeclared":     {in(charmap.ISO8859_1, "utf-8", "Amélie"), NFO{Kind: fact.Movie}},
		"only a URL":              {"https://www.themoviedb.org/tv/123-harbour-lights\r\n", NFO{IDs: medianame.IDs{TMDB: "123"}}},
		"XML and then a URL": {
			"<tvshow><title>Show</title></tvshow>\nhttps://thetvdb.com/?tab=series&id=77",
			NFO{Kind: fact.TVShow, Title: "Show", IDs: medianame.IDs{TVDB: "77"}},
		},
		"text art":                   {"\xdb\xdb <<GRP>> \xb0\n Title: Not This\n http://imdb.com/title/tt0113277/", NFO{IDs: medianame.IDs{IMDB: "tt0113277"}}},
		"text art about other films": {"imdb.com/title/tt0000001 imdb.com/title/tt0000002", NFO{}},
		"several episodes":           {episode("1") + episode("2"), NFO{Episodes: []fact.Episode{{Season: 1, Episode: 1, Title: "Part 1"}, {Season: 1, Episode: 2, Title: "Part 2"}}}},
		"a run of episodes": {
			"<episodedetails><season>1</season><episode>1</episode><episodenumberend>2</episodenumberend></episodedetails>",
			NFO{Episodes: []fact.Episode{{Season: 1, Episode: 1, Title: ""}, {Season: 1, Episode: 2, Title: ""}}},
		},
		"numbers left open":  {"<episodedetails><title>Fog</title><season>-1</season></episodedetails>", NFO{Episodes: []fact.Episode{{Season: fact.NoSeason, Episode: 0, Title: "Fog"}}}},
		"episodes cut short": {episode("1") + episode("2")[:30], NFO{}},
		"a film cut short":   {"<movie><title>Heat</title><plot>A long", NFO{Kind: fact.Movie, Title: "Heat"}},
		"endless nesting":    {"<movie>" + strings.Repeat("<a>", 20_000), NFO{Kind: fact.Movie}},
	}
}

func TestParseNFO(t *testing.T) {
	for name, c := range nfoCases() {
		if diff := cmp.Diff(c.want, parseNFO([]byte(c.text))); diff != "" {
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
		season, episodes := n.Numbers()
		switch {
		case len(n.Title) > fact.MaxTitle, !utf8.ValidString(n.Title), strings.ContainsRune(n.Title, 0),
			n.Year != 0 && !fact.IsYear(n.Year), n.IDs.Check() != nil, len(n.Episodes) > longestRun,
			episodes != nil && !fact.IsEpisode(season, episodes[len(episodes)-1]):
			t.Errorf("%+v", n)
		}
	})
}

func TestUnclosedTagsCostNoMoreThanClosedOnes(t *testing.T) {
	allocations := func(start, tag string) float64 {
		data := []byte(start + strings.Repeat(tag, 100_000/len(tag)))
		return testing.AllocsPerRun(1, func() { parseNFO(data) })
	}
	closed := allocations("<movie>", "<a></a>")
	for _, start := range []string{"", "<movie>", "<movie><title>"} {
		if open := allocations(start, "<a>"); open > closed/10 {
			t.Errorf("after %q: %v allocations, and %v for closed tags", start, open, closed)
		}
	}
}
