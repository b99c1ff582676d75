package smm

import (
	"cmp"
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"github.com/folderkit/folderkit/smm/disk"
)

// The bounds of what callers and .nfo files are believed.
const (
	firstYear   = 1870
	lastYear    = 2200
	maxSeason   = 9999 // a daily show's seasons are years
	maxEpisode  = 99_999
	maxEpisodes = 100_000
	maxTitle    = 2000 // bytes
)

const typeChoices = "tvshow, movie, movies (a folder of loose films) or music"

// clean returns the hints in the form in which they are stored, or says what is
// wrong with them.
func (h Hints) clean() (Hints, error) {
	h.Type = Type(strings.ToLower(strings.TrimSpace(string(h.Type))))
	h.IDs = IDs{TMDB: strings.TrimSpace(h.IDs.TMDB), TVDB: strings.TrimSpace(h.IDs.TVDB), IMDB: strings.ToLower(strings.TrimSpace(h.IDs.IMDB))}
	switch {
	case !slices.Contains([]Type{"", TVShow, TVShows, Movie, Movies, Music}, h.Type):
		return h, disk.Invalid(string(h.Type), "type must be "+typeChoices)
	case len(h.Title) > maxTitle || strings.ContainsRune(h.Title, 0):
		return h, disk.Invalid(h.Title, fmt.Sprintf("a title holds at most %d bytes, and no NUL character", maxTitle))
	case h.Year != 0 && !isYear(h.Year):
		return h, disk.Invalid(strconv.Itoa(h.Year), fmt.Sprintf("year must be from %d to %d; leave it out if it is not known", firstYear, lastYear))
	case wellFormed(h.IDs) != h.IDs:
		return h, disk.Invalid(strings.TrimSpace(h.IDs.TMDB+" "+h.IDs.TVDB+" "+h.IDs.IMDB), `in ids, tmdb and tvdb are digits, and imdb is "tt" and digits`)
	case len(h.Episodes)+len(h.Files) > 0 && h.Type != "" && h.Type != TVShow:
		return h, disk.Invalid(string(h.Type), "only a tvshow has episodes; change the type, or leave them out")
	case len(h.Episodes) > maxEpisodes:
		return h, disk.Invalid(strconv.Itoa(len(h.Episodes)), fmt.Sprintf("episodes holds at most %d entries", maxEpisodes))
	}
	title, year := cutYear(h.Title)
	h.Title, h.Year = title, cmp.Or(h.Year, year)
	for _, f := range h.Files {
		if !fs.ValidPath(disk.Printed(f.Path)) || len(f.Episodes) == 0 || slices.ContainsFunc(f.Episodes, func(n int) bool { return !isEpisode(f.Season, n) }) {
			return h, disk.Invalid(f.Path, "a file needs a path relative to the folder, a season and its episodes")
		}
	}
	h.Episodes = slices.SortedStableFunc(slices.Values(h.Episodes), byNumber)
	for i, e := range h.Episodes {
		switch {
		case !isEpisode(e.Season, e.Episode):
			return h, disk.Invalid(code(e.Season, e.Episode), fmt.Sprintf("in episodes, a season is from 0 to %d and an episode from 0 to %d", maxSeason, maxEpisode))
		case len(e.Title) > maxTitle:
			return h, disk.Invalid(code(e.Season, e.Episode), fmt.Sprintf("in episodes, a title holds at most %d bytes", maxTitle))
		case i > 0 && byNumber(e, h.Episodes[i-1]) == 0 && e != h.Episodes[i-1]:
			return h, disk.Invalid(code(e.Season, e.Episode), "episodes gives it two titles; keep one")
		}
	}
	return h, nil
}

// over returns earlier hints with h laid over them. Lists of episodes add up, so a
// long show can be given a season at a time.
func (h Hints) over(earlier Hints) Hints {
	episodes := slices.Concat(h.Episodes, earlier.Episodes)
	slices.SortStableFunc(episodes, byNumber)
	for i := len(episodes) - 1; i > 0; i-- {
		if byNumber(episodes[i-1], episodes[i]) == 0 {
			episodes[i-1].Title = cmp.Or(episodes[i-1].Title, episodes[i].Title)
		}
	}
	return Hints{
		Type: cmp.Or(h.Type, earlier.Type), Title: cmp.Or(h.Title, earlier.Title), Year: cmp.Or(h.Year, earlier.Year),
		IDs:      firstIDs(h.IDs, earlier.IDs),
		Episodes: slices.CompactFunc(episodes, func(a, b Episode) bool { return byNumber(a, b) == 0 }),
	}
}

func byNumber(a, b Episode) int {
	return cmp.Or(cmp.Compare(a.Season, b.Season), cmp.Compare(a.Episode, b.Episode))
}

func isYear(year int) bool { return firstYear <= year && year <= lastYear }

func isEpisode(season, episode int) bool {
	return 0 <= season && season <= maxSeason && 0 <= episode && episode <= maxEpisode
}

// code spells episodes for a message.
func code(season int, episodes ...int) string {
	text := fmt.Appendf(nil, "S%02d", season)
	for _, n := range episodes {
		text = fmt.Appendf(text, "E%02d", n)
	}
	return string(text)
}

// cutYear parts "Doctor Who (2005)", as the databases spell a remake, into its
// title and its year.
func cutYear(text string) (title string, year int) {
	text = strings.Join(strings.Fields(text), " ")
	if at := len(text) - len(" (2005)"); at > 0 && text[at:at+2] == " (" && strings.HasSuffix(text, ")") {
		if year, _ := strconv.Atoi(text[at+2 : len(text)-1]); isYear(year) {
			return text[:at], year
		}
	}
	return text, 0
}

// firstIDs takes each database's ID from the first that has one.
func firstIDs(all ...IDs) (ids IDs) {
	for _, next := range all {
		ids = IDs{TMDB: cmp.Or(ids.TMDB, next.TMDB), TVDB: cmp.Or(ids.TVDB, next.TVDB), IMDB: cmp.Or(ids.IMDB, next.IMDB)}
	}
	return ids
}

// wellFormed drops the IDs that no database gives out.
func wellFormed(ids IDs) IDs {
	keep := func(id, prefix string) string {
		digits, ok := strings.CutPrefix(id, prefix)
		if !ok || len(digits) > 12 || strings.Trim(digits, "0123456789") != "" || strings.Trim(digits, "0") == "" {
			return ""
		}
		return id
	}
	return IDs{TMDB: keep(ids.TMDB, ""), TVDB: keep(ids.TVDB, ""), IMDB: keep(ids.IMDB, "tt")}
}
