package medianame

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// ErrUnwritable is wrapped by the error for values that no name can hold, or
// whose name would be read back as something else.
var ErrUnwritable = errors.New("cannot be named")

// FolderName returns the name of a show's or a film's folder, such as
// "Show (2019) {tmdb-123}". It uses f's Title, Year and one of its IDs.
func (s Scheme) FolderName(f Folder) (string, error) {
	suffix := yearSuffix(f.Year) + s.idSuffix(f.IDs)
	title := fit(portable(f.Title), maxBytes-len(suffix))
	if title == "" {
		return "", fmt.Errorf("%w: it has no title", ErrUnwritable)
	}
	return finish(title + suffix), nil
}

// SeasonFolder returns the name of a season's folder: "Season 01", and
// "Season 00" for the specials.
func (s Scheme) SeasonFolder(season int) string { return fmt.Sprintf("Season %02d", season) }

// EpisodeStem returns an episode's file name without the extension, such as
// "Show - S01E02 - Title". It needs e's Show, and a season with episodes or
// else a Date. Title, Version and Part are written if set, so clear Version
// unless two files need it. It must be a label such as [ParseEpisode] gives.
//
// reserve is the length in bytes of the longest ending that the stem will get,
// such as ".en.forced.srt". The title is shortened to leave room for it, and is
// left out if it would be read back as something else, such as release tags.
func (s Scheme) EpisodeStem(e Episode, reserve int) (string, error) {
	number, err := s.episodeNumber(e)
	if err != nil {
		return "", err
	}
	suffix := partSuffix(e.Part)
	version := portable(e.Version)
	if version != "" {
		suffix = " [" + version + "]" + suffix
	}
	room := maxBytes - max(reserve, 0) - len(dash+number+suffix)
	show := fit(portable(e.Show), room)
	if show == "" {
		return "", fmt.Errorf("%w: the show has no title, or there is no room for it", ErrUnwritable)
	}
	head := show + dash + number
	title := portable(e.Title)
	if title != "" && strings.HasPrefix(e.Title, "...") {
		title = "..." + title // only at the start of a name do dots hide a file
	}
	title = fit(title, room-len(show+dash))
	for _, title := range [...]string{title, plainer(title), ""} {
		stem := finish(head + optional(title) + suffix)
		back := ParseEpisode(stem+".mkv", e.Show)
		placed := back.Date == e.Date && len(back.Episodes) == 0
		if e.HasSeason && len(e.Episodes) > 0 {
			placed = back.HasSeason && back.Season == e.Season && slices.Equal(back.Episodes, sorted(e.Episodes))
		}
		if placed && back.Unsure == "" && back.Part == e.Part && back.Version == version &&
			finish(head+optional(back.Title)+suffix) == stem && Classify(stem+".mkv") == Regular {
			return stem, nil
		}
	}
	return "", fmt.Errorf("%w: %q would be read as another episode", ErrUnwritable, head+suffix)
}

func (s Scheme) episodeNumber(e Episode) (string, error) {
	if !e.HasSeason || len(e.Episodes) == 0 {
		if e.Date == "" {
			return "", fmt.Errorf("%w: it needs a season and an episode, or a date", ErrUnwritable)
		}
		return portable(e.Date), nil
	}
	episodes := sorted(e.Episodes)
	first, last := episodes[0], episodes[len(episodes)-1]
	if s != Kodi && last > first && last-first == len(episodes)-1 {
		return fmt.Sprintf("S%02dE%02d-E%02d", e.Season, first, last), nil
	}
	number := fmt.Appendf(nil, "S%02d", e.Season)
	for _, episode := range episodes {
		number = fmt.Appendf(number, "E%02d", episode)
	}
	return string(number), nil
}

// FilmStem returns a film's file name without the extension, such as
// "Film (1999) {edition-Final Cut}". Edition, Version and Part are written if
// set, and reserve is as for [Scheme.EpisodeStem].
//
// Jellyfin groups editions and versions only if their names start with the
// folder's, so set f.IDs to those in the folder's name. They are written in
// that case alone.
func (s Scheme) FilmStem(f Film, reserve int) (string, error) {
	edition, version := fit(plainer(f.Edition), maxEdition), portable(f.Version)
	suffix := yearSuffix(f.Year)
	if s == Jellyfin && edition+version != "" {
		suffix += s.idSuffix(f.IDs)
	}
	if s == Jellyfin || s == Kodi {
		suffix += optional(edition)
	} else if edition != "" {
		suffix += " {edition-" + edition + "}"
	}
	suffix += optional(version) + partSuffix(f.Part)
	title := fit(portable(f.Title), maxBytes-max(reserve, 0)-len(suffix))
	if title == "" {
		return "", fmt.Errorf("%w: the film has no title, or there is no room for it", ErrUnwritable)
	}
	for _, title := range [...]string{title, plainer(title)} {
		stem := finish(title + suffix)
		back := ParseFilm(stem + ".mkv")
		if finish(back.Title+suffix) == stem && back.Year == f.Year && back.Edition == edition &&
			back.Part == f.Part && back.Version == version && strings.Contains(suffix, Jellyfin.idSuffix(back.IDs)) && Classify(stem+".mkv") == Regular {
			return stem, nil
		}
	}
	if f.Year == 0 {
		return "", fmt.Errorf("%w: without a year, %q would be read as another film", ErrUnwritable, title+suffix)
	}
	return "", fmt.Errorf("%w: %q would be read as another film", ErrUnwritable, title+suffix)
}

const (
	dash       = " - "
	maxEdition = 64 // bytes
)

func optional(field string) string {
	if field == "" {
		return ""
	}
	return dash + field
}

func yearSuffix(year int) string {
	if year <= 0 {
		return ""
	}
	return fmt.Sprintf(" (%d)", year)
}

func partSuffix(part int) string {
	if part <= 0 {
		return ""
	}
	return fmt.Sprintf("%spart%d", dash, part)
}

func sorted(episodes []int) []int { return slices.Compact(slices.Sorted(slices.Values(episodes))) }
