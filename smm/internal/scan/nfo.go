package scan

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/folderkit/folderkit/smm/internal/fact"
	"github.com/folderkit/folderkit/smm/medianame"
)

// maxNFO is how much of an .nfo file is read. One with a long cast has 100 KB.
const maxNFO = 1 << 20

// An NFO is what an .nfo file says. What it lacks, or garbles, is zero.
type NFO struct {
	Kind     fact.Type // TVShow or Movie, if it describes a whole show or film
	Title    string
	Original string // the title in the language in which it was made
	Year     int
	IDs      medianame.IDs

	Show     string         // whose episodes these are
	Episodes []fact.Episode // Season is fact.NoSeason for one that has only a title
}

// nfoElement is a <tvshow>, a <movie> or an <episodedetails>. Numbers are read as
// text, so that one which is empty or malformed does not cost the rest.
type nfoElement struct {
	Title     string `xml:"title"`
	Original  string `xml:"originaltitle"`
	Show      string `xml:"showtitle"`
	Year      string `xml:"year"`
	Premiered string `xml:"premiered"`
	Season    string `xml:"season"`
	Episode   string `xml:"episode"`
	Last      string `xml:"episodenumberend"`
	ID        string `xml:"id"`
	TMDB      string `xml:"tmdbid"`
	TVDB      string `xml:"tvdbid"`
	IMDB      string `xml:"imdbid"`
	ShowIMDB  string `xml:"imdb_id"`
	Unique    []struct {
		Type string `xml:"type,attr"`
		ID   string `xml:",chardata"`
	} `xml:"uniqueid"`
}

var (
	declaration = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^\s*<\?xml[^>]*encoding\s*=\s*["']([\w.:-]+)`)
	})
	databaseLink = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`themoviedb\.org/(?:tv|movie)/(\d+)|thetvdb\.com/(?:dereferrer/series/|\S*?[?&;](?:series)?id=)(\d+)|imdb\.com/(?:\w\w/)?title/(tt\d+)`)
	})
)

// parseNFO reads XML, a link to a database, XML and then a link, or a release
// group's text art with a link somewhere in it.
func parseNFO(data []byte) (n NFO) {
	text, _, _ := transform.Bytes(unicode.BOMOverride(declaredEncoding(data).NewDecoder()), data)
	raw := xml.NewDecoder(bytes.NewReader(text))
	raw.Strict, raw.Entity = false, xml.HTMLEntity
	raw.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	d := xml.NewTokenDecoder(&shallowTokens{from: raw})
	d.Strict = false
	// Links inside the XML lead to actors and to other films, so only those after it count.
	rest := text
	for {
		token, err := d.Token()
		if err != nil {
			break
		}
		start, _ := token.(xml.StartElement)
		root := strings.ToLower(start.Name.Local)
		if root != "tvshow" && root != "movie" && root != "episodedetails" {
			continue
		}
		var e nfoElement
		err = d.DecodeElement(&e, &start)
		if root == "episodedetails" {
			n.addEpisodes(e)
		} else if n.Kind == "" {
			n.describe(fact.Type(root), e)
		}
		if err != nil {
			// Some of a file's episodes would pass for all of them.
			n.Episodes = nil
			return n
		}
		rest = text[raw.InputOffset():]
	}
	n.IDs = n.IDs.Or(linkedIDs(rest))
	slices.SortStableFunc(n.Episodes, fact.ByNumber)
	return n
}

// maxNesting is deeper than any .nfo goes. Each tag that is left open costs memory.
const maxNesting = 100

var errTooDeep = errors.New("too many tags are open")

// shallowTokens ends a document that nests too deeply.
type shallowTokens struct {
	from  *xml.Decoder
	depth int
}

func (s *shallowTokens) Token() (xml.Token, error) {
	token, err := s.from.RawToken()
	switch token.(type) {
	case xml.StartElement:
		s.depth++
	case xml.EndElement:
		s.depth--
	}
	if s.depth > maxNesting {
		return nil, errTooDeep
	}
	return token, err
}

func declaredEncoding(data []byte) encoding.Encoding {
	if m := declaration().FindSubmatch(data[:min(len(data), 200)]); m != nil {
		// A declaration that can be read as ASCII is not in UTF-16, whatever it says.
		if e, err := htmlindex.Get(string(m[1])); err == nil && !bytes.HasPrefix(bytes.ToLower(m[1]), []byte("utf")) {
			return e
		}
	}
	return unicode.UTF8
}

func (n *NFO) describe(kind fact.Type, e nfoElement) {
	n.Kind = kind
	n.Title, n.Year = fact.CutYear(legible(e.Title))
	n.Original, _ = fact.CutYear(legible(e.Original))
	for _, date := range []string{e.Premiered, e.Year} {
		// In whatever order a date is written, only its year has four digits.
		for digits := range strings.FieldsFuncSeq(date, func(r rune) bool { return r < '0' || r > '9' }) {
			if year := nfoNumber(digits); fact.IsYear(year) {
				n.Year = year
				break
			}
		}
	}
	unique := map[string]string{}
	for _, u := range e.Unique {
		unique[strings.ToLower(strings.TrimSpace(u.Type))] = u.ID
	}
	ids := func(tmdb, tvdb, imdb string) medianame.IDs {
		return medianame.IDs{TMDB: tmdb, TVDB: tvdb, IMDB: imdb}.WellFormed()
	}
	// A bare <id> does not name its database, and only IMDb's can be told by sight.
	n.IDs = ids(unique["tmdb"], unique["tvdb"], unique["imdb"]).Or(ids(e.TMDB, e.TVDB, cmp.Or(e.IMDB, e.ShowIMDB, e.ID)))
}

// longestRun is the most episodes that one video is believed to hold.
const longestRun = 100

func (n *NFO) addEpisodes(e nfoElement) {
	n.Show = cmp.Or(n.Show, legible(e.Show))
	first := fact.Episode{Season: nfoNumber(e.Season), Episode: nfoNumber(e.Episode), Title: legible(e.Title)}
	last := max(first.Episode, nfoNumber(e.Last))
	if !fact.IsEpisode(first.Season, first.Episode) || last-first.Episode >= longestRun {
		first.Season, first.Episode, last = fact.NoSeason, 0, 0
	}
	for ; first.Episode <= last && len(n.Episodes) < longestRun; first.Episode++ {
		n.Episodes = append(n.Episodes, first)
	}
}

// Numbers returns the episodes that the file gives, if they are all of one season.
func (n *NFO) Numbers() (season int, episodes []int) {
	for _, e := range n.Episodes {
		if season = e.Season; season == fact.NoSeason || season != n.Episodes[0].Season {
			return fact.NoSeason, nil
		}
		episodes = append(episodes, e.Episode)
	}
	slices.Sort(episodes)
	return season, slices.Compact(episodes)
}

// nfoNumber returns -1, as Kodi writes, for a number that is not there.
func nfoNumber(text string) int {
	n, err := strconv.Atoi(strings.TrimSpace(text))
	if err != nil {
		return -1
	}
	return n
}

// legible drops a title that lost letters to an encoding which the file does not declare.
func legible(title string) string {
	if len(title) > fact.MaxTitle || strings.ContainsRune(title, utf8.RuneError) {
		return ""
	}
	return strings.Join(strings.Fields(title), " ")
}

// linkedIDs returns the IDs in a text's links, unless they lead to several titles.
func linkedIDs(text []byte) (ids medianame.IDs) {
	text = bytes.ToLower(text)
	if !bytes.Contains(text, []byte("db.")) {
		return ids // in every database's address, and far cheaper to look for
	}
	for _, m := range databaseLink().FindAllSubmatch(text, -1) {
		link := medianame.IDs{TMDB: string(m[1]), TVDB: string(m[2]), IMDB: string(m[3])}
		if ids.Contradicts(link) {
			return medianame.IDs{}
		}
		ids = ids.Or(link)
	}
	return ids.WellFormed()
}
