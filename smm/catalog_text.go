package smm

import (
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/folderkit/folderkit/smm/internal/fact"
)

// A catalogue's text is outside input. These bound it, and keep it plain text.
const (
	maxCandidates  = 10
	maxCatalogText = 255 // characters; no name holds more
)

var (
	placeholder = regexp.MustCompile(`(?i)^(tba|tbd|tbc|to be announced|episode #?[0-9.]+)$`)
	countryCode = regexp.MustCompile(`^[A-Z]{2}$`)
)

func checkedShows(shows []CatalogShow) (checked []CatalogShow) {
	for _, show := range shows[:min(len(shows), maxCandidates)] {
		show.Title, show.IDs = plainText(show.Title), show.IDs.WellFormed()
		if !fact.IsYear(show.Year) {
			show.Year = 0
		}
		if !countryCode.MatchString(show.Country) {
			show.Country = ""
		}
		if show.IDs != (IDs{}) {
			checked = append(checked, show)
		}
	}
	return checked
}

// checkedEpisodes sorts a list, and leaves out specials, whose numbers no two
// catalogues agree on.
func checkedEpisodes(episodes []Episode) (checked []Episode) {
	for _, e := range episodes[:min(len(episodes), maxEpisodes)] {
		e.Title = plainText(e.Title)
		if placeholder.MatchString(e.Title) {
			e.Title = ""
		}
		if !isDate(e.Date) {
			e.Date = ""
		}
		e.AirTime = e.AirTime.UTC() // as a cache gives it back, so that an answer equals itself
		if !fact.IsYear(e.AirTime.Year()) {
			e.AirTime = time.Time{}
		}
		if e.Season > 0 && e.Episode > 0 && fact.IsEpisode(e.Season, e.Episode) {
			checked = append(checked, e)
		}
	}
	slices.SortStableFunc(checked, byNumber)
	// A number with two titles has none that is certain.
	for i := len(checked) - 1; i > 0; i-- {
		if byNumber(checked[i-1], checked[i]) == 0 && checked[i-1].Title != checked[i].Title {
			checked[i-1].Title = ""
		}
	}
	return slices.CompactFunc(checked, func(a, b Episode) bool { return byNumber(a, b) == 0 })
}

// plainText returns text on one line, with nothing that steers a terminal.
func plainText(text string) string {
	words := strings.FieldsFunc(text, func(r rune) bool {
		return unicode.IsSpace(r) || unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)
	})
	letters := []rune(strings.Join(words, " "))
	return string(letters[:min(len(letters), maxCatalogText)])
}
