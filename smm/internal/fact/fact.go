// Package fact has the values that callers, .nfo files and catalogues all give, the
// bounds within which they are believed, and how messages spell them.
package fact

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/folderkit/folderkit/smm/disk"
)

// Type is what a folder holds.
type Type string

// The types of folder that the stages know.
const (
	TVShow Type = "tvshow"
	Movie  Type = "movie"
	Movies Type = "movies"
	Music  Type = "music"
)

// NoSeason stands where no season is known. Season 0 holds a show's specials.
const NoSeason = -1

// The bounds of what is believed.
const (
	FirstYear  = 1870
	LastYear   = 2200
	MaxSeason  = 9999 // a daily show's seasons are years
	MaxEpisode = 99_999
	MaxTitle   = 2000 // bytes
)

// An Episode is one entry in a list of episodes.
type Episode struct {
	Season  int
	Episode int
	Title   string
	Date    string
}

// ByNumber orders episodes by season, then by number.
func ByNumber(a, b Episode) int {
	return cmp.Or(cmp.Compare(a.Season, b.Season), cmp.Compare(a.Episode, b.Episode))
}

// IsYear reports whether a show or film can be of this year.
func IsYear(year int) bool { return FirstYear <= year && year <= LastYear }

// IsEpisode reports whether an episode can have these numbers.
func IsEpisode(season, episode int) bool {
	return 0 <= season && season <= MaxSeason && 0 <= episode && episode <= MaxEpisode
}

// CutYear parts "Doctor Who (2005)", as the databases spell a remake, into its title
// and its year.
func CutYear(text string) (title string, year int) {
	text = strings.Join(strings.Fields(text), " ")
	at := len(text) - len(" (2005)")
	if at > 0 && text[at:at+2] == " (" && strings.HasSuffix(text, ")") {
		if year, _ := strconv.Atoi(text[at+2 : len(text)-1]); IsYear(year) {
			return text[:at], year
		}
	}
	return text, 0
}

// Code spells episodes for a message: "S01E02E03".
func Code(season int, episodes ...int) string {
	text := fmt.Appendf(nil, "S%02d", season)
	for _, n := range episodes {
		text = fmt.Appendf(text, "E%02d", n)
	}
	return string(text)
}

// Titled spells a show or film for a message.
func Titled(title string, year int) string {
	if year == 0 {
		return disk.Quote(title)
	}
	return fmt.Sprintf("%s (%d)", disk.Quote(title), year)
}
