package smm

import (
	"cmp"
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/folderkit/folderkit/smm/disk"
	"github.com/folderkit/folderkit/smm/internal/fact"
	"github.com/folderkit/folderkit/smm/medianame"
)

// The most that one folder keeps, however many calls give it.
const (
	maxEpisodes = 100_000
	maxAliases  = 100
)

const typeChoices = "tvshow, tvshows (a folder of shows), movie, movies (a folder of films) or music"

// Check fails with [ErrInvalidInput] if the hints cannot be used for any folder.
func (h Hints) Check() error {
	_, err := h.clean()
	return err
}

// clean returns the hints in the form in which they are stored, or says what is wrong with them.
func (h Hints) clean() (Hints, error) {
	h.Type = Type(strings.ToLower(strings.TrimSpace(string(h.Type))))
	switch {
	case !slices.Contains([]Type{"", TVShow, TVShows, Movie, Movies, Music}, h.Type):
		return h, disk.Invalid(string(h.Type), "type must be "+typeChoices)
	case h.Year != 0 && !fact.IsYear(h.Year):
		return h, disk.Invalid(strconv.Itoa(h.Year), fmt.Sprintf("year must be from %d to %d; leave it out if it is not known", fact.FirstYear, fact.LastYear))
	case len(h.Episodes)+len(h.Seasons)+len(h.Files) > 0 && h.Type != "" && h.Type != TVShow:
		return h, disk.Invalid(string(h.Type), "only a tvshow has episodes and seasons; change the type, or leave them out")
	}
	if err := h.IDs.Check(); err != nil {
		return h, fmt.Errorf("%w: %w", ErrInvalidInput, err)
	}
	if err := cmp.Or(h.checkLimits(), checkTitles(append([]string{h.Title}, h.Aliases...)), checkFiles(h.Files)); err != nil {
		return h, err
	}
	title, year := fact.CutYear(h.Title)
	h.Title, h.Year, h.IDs = title, cmp.Or(h.Year, year), h.IDs.WellFormed()
	h.Aliases = slices.Clone(h.Aliases)
	for i, alias := range h.Aliases {
		h.Aliases[i], _ = fact.CutYear(alias)
	}
	h.Aliases = slices.DeleteFunc(h.Aliases, func(alias string) bool { return alias == "" })
	h.Episodes = slices.SortedStableFunc(slices.Values(h.Episodes), byNumber)
	return h, checkEpisodes(h.Episodes)
}

// checkLimits holds for one call's hints, and for all that a folder has been given.
func (h Hints) checkLimits() error {
	const startAfresh = "; to drop what earlier calls gave, reset the folder"
	switch {
	case len(h.Episodes) > maxEpisodes:
		return disk.Invalid(strconv.Itoa(len(h.Episodes)), fmt.Sprintf("a folder's episodes holds at most %d entries%s", maxEpisodes, startAfresh))
	case len(h.Aliases) > maxAliases:
		return disk.Invalid(strconv.Itoa(len(h.Aliases)), fmt.Sprintf("a folder has at most %d aliases%s", maxAliases, startAfresh))
	case len(h.Seasons) > fact.MaxSeason:
		return disk.Invalid(strconv.Itoa(len(h.Seasons)), fmt.Sprintf("a show has at most %d seasons", fact.MaxSeason))
	}
	total := 0
	for _, length := range h.Seasons {
		if length < 1 || length > fact.MaxEpisode || total+length > maxEpisodes {
			return disk.Invalid(strconv.Itoa(length), fmt.Sprintf("in seasons, each has at least 1 episode, and all together at most %d", maxEpisodes))
		}
		total += length
	}
	return nil
}

func checkTitles(titles []string) error {
	for _, title := range titles {
		if len(title) > fact.MaxTitle || strings.ContainsRune(title, 0) {
			return disk.Invalid(title, fmt.Sprintf("a title holds at most %d bytes, and no NUL character", fact.MaxTitle))
		}
	}
	return nil
}

func checkFiles(files []MediaFile) error {
	for _, f := range files {
		impossible := slices.ContainsFunc(f.Episodes, func(n int) bool { return !fact.IsEpisode(f.Season, n) })
		if !fs.ValidPath(disk.Printed(f.Path)) || len(f.Episodes) == 0 || impossible {
			return disk.Invalid(f.Path, "a file needs a path relative to the folder, a season and its episodes")
		}
	}
	return nil
}

func checkEpisodes(sorted []Episode) error {
	for i, e := range sorted {
		var advice string
		switch {
		case !fact.IsEpisode(e.Season, e.Episode):
			advice = fmt.Sprintf("in episodes, a season is from 0 to %d and an episode from 0 to %d", fact.MaxSeason, fact.MaxEpisode)
		case len(e.Title) > fact.MaxTitle:
			advice = fmt.Sprintf("in episodes, a title holds at most %d bytes", fact.MaxTitle)
		case e.Date != "" && !isDate(e.Date):
			advice = "in episodes, a date is written as YYYY-MM-DD; leave it out if it is not known"
		case i > 0 && byNumber(e, sorted[i-1]) == 0 && e != sorted[i-1]:
			advice = "episodes gives it two titles or dates; keep one"
		default:
			continue
		}
		return disk.Invalid(fact.Code(e.Season, e.Episode), advice)
	}
	return nil
}

func isDate(text string) bool {
	_, err := time.Parse(time.DateOnly, text)
	return err == nil
}

// keptOf returns what still holds, after these hints, of what was known of a folder. Hints
// that name another show or film drop all that belonged to the earlier one.
func (h Hints) keptOf(earlier Metadata) Metadata {
	if h.Reset {
		return Metadata{}
	}
	if h.IDs.Contradicts(earlier.Catalog.IDs) { // the catalogue matched another show, and may have given the year
		earlier.Catalog, earlier.Year = CatalogAnswer{}, 0
	}
	// A title that only the folder's name gave is being corrected, not replaced.
	said := earlier.Given
	otherTitle := h.Title != "" && said.Title != "" && medianame.Key(h.Title) != medianame.Key(said.Title)
	otherYear := h.Year != 0 && said.Year != 0 && h.Year != said.Year
	if !otherTitle && !otherYear && !h.IDs.Contradicts(said.IDs) {
		return earlier
	}
	kept := Metadata{Type: earlier.Type, Files: earlier.Files, EpisodeFormat: earlier.EpisodeFormat, FilmFormat: earlier.FilmFormat}
	kept.Given.Type = said.Type
	if !otherTitle {
		kept.Title, kept.Aliases, kept.Given.Title, kept.Given.Aliases = earlier.Title, earlier.Aliases, said.Title, said.Aliases
	}
	return kept
}

// over returns earlier hints with h laid over them. Lists of episodes add up, so a
// long show can be given a season at a time.
func (h Hints) over(earlier Hints) Hints {
	all := Hints{
		Type: cmp.Or(h.Type, earlier.Type), Title: cmp.Or(h.Title, earlier.Title), Year: cmp.Or(h.Year, earlier.Year),
		IDs: h.IDs.Or(earlier.IDs), Episodes: mergeEpisodes(h.Episodes, earlier.Episodes), Seasons: slices.Clone(h.Seasons),
		Aliases: slices.Compact(slices.Sorted(slices.Values(slices.Concat(h.Aliases, earlier.Aliases)))),
	}
	if len(h.Seasons) == 0 {
		all.Seasons = earlier.Seasons
	}
	return all
}

// list returns the episodes, with an untitled one for each other that the seasons' lengths imply.
func (h Hints) list() ([]Episode, error) {
	if err := h.checkLimits(); err != nil || len(h.Seasons) == 0 {
		return h.Episodes, err
	}
	var implied []Episode
	for i, length := range h.Seasons {
		for n := range length {
			implied = append(implied, Episode{Season: i + 1, Episode: n + 1})
		}
	}
	list := mergeEpisodes(h.Episodes, implied)
	return list, Hints{Episodes: list}.checkLimits()
}

// mergeEpisodes returns both lists in order. What first says of an episode wins.
func mergeEpisodes(first, second []Episode) []Episode {
	all := slices.Concat(first, second)
	slices.SortStableFunc(all, byNumber)
	for i := len(all) - 1; i > 0; i-- {
		if kept := &all[i-1]; byNumber(*kept, all[i]) == 0 {
			kept.Title, kept.Date = cmp.Or(kept.Title, all[i].Title), cmp.Or(kept.Date, all[i].Date)
		}
	}
	return slices.CompactFunc(all, func(a, b Episode) bool { return byNumber(a, b) == 0 })
}

func byNumber(a, b Episode) int { return fact.ByNumber(a.fact(), b.fact()) }
