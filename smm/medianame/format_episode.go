package medianame

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// An EpisodeFormat names episodes in a person's own way, given in Sonarr's syntax:
//
//	Season {season:00}/{Series Title} - S{season:00}E{episode:00} - {Episode Title} {[Quality Full]}
type EpisodeFormat struct {
	text string

	// Sonarr has a format for numbered episodes and another for dated ones. Here
	// one serves for both, with its number replaced by a date or the reverse.
	own, dated, numbered formatLayout
}

// ParseEpisodeFormat reads a format, and returns nil for an empty one. It refuses
// one that has an unknown token, that would leave the show's folder, or whose
// names would not be read back as the same episode.
func ParseEpisodeFormat(text string) (*EpisodeFormat, error) {
	text = strings.TrimSpace(text)
	if text == "" {
		return nil, nil
	}
	layout, err := parseFormat(text, false)
	if err != nil {
		return nil, formatError("episode", err)
	}
	// In "{Series Title}/Season {season}/…" the first folder is the show's own.
	if len(layout) > 1 && formatTitle.isIn(layout[0]...) && !formatSeason.isIn(layout[0]...) {
		layout = layout[1:]
	}
	f := &EpisodeFormat{text: text, own: layout, dated: layout, numbered: layout}
	standard, _ := parseFormat("{Air-Date}/S{season:00}E{episode:00}", false)
	if f.own.has(formatDate) {
		standard[0] = nil
	}
	f.dated = f.own.replacing(standard[0], formatSeason, formatEpisode)
	if !f.own.has(formatEpisode) {
		f.numbered = f.own.replacing(standard[1], formatDate)
	}
	if err := f.tryOut(); err != nil {
		return nil, formatError("episode", err)
	}
	return f, nil
}

// tryOut names an ordinary episode, so that a format which fits none is refused
// at once and not file by file.
func (f *EpisodeFormat) tryOut() error {
	sample := Video{Path: "Harbour.Lights.S02E13.Low.Tide.1080p.BluRay.x264-GRP.mkv"}
	e := Episode{Show: "Harbour Lights", Year: 2019, HasSeason: true, Season: 2, Episodes: []int{13}, Title: "Low Tide", TitleInName: true}
	if _, _, err := f.Name(e, sample); err == nil {
		return nil
	}
	example := f.write(e, sample).path("")
	e.Title, sample.Path = "", "Harbour.Lights.S02E13.mkv"
	if _, _, err := f.Name(e, sample); err == nil {
		return fmt.Errorf("in %q the episode's title would not be read back; put it after the number, and the tags after it", example)
	}
	return errors.New(strconv.Quote(example) + " would not be read back as the same episode; it needs S{season:00}E{episode:00} or {Air-Date}, after the show's title")
}

// String returns the format as it was given, and "" for a nil one.
func (f *EpisodeFormat) String() string {
	if f == nil {
		return ""
	}
	return f.text
}

// Name returns an episode's file name without the extension, and its folder below
// the show's, with slashes. The folder is empty if the format names none.
//
// e needs what [Scheme.EpisodeStem] needs, and its Version and Part are appended
// if set. Naming the result again gives the same result. The error wraps
// [ErrUnwritable].
func (f *EpisodeFormat) Name(e Episode, video Video) (folder, stem string, err error) {
	if !isFormatNumbered(e) && e.Date == "" {
		return "", "", fmt.Errorf("%w: it needs a season and an episode, or a date", ErrUnwritable)
	}
	e.Episodes = sorted(e.Episodes)
	attempts := []formatAttempt{f.attempt(e, e.Title), f.attempt(e, plainer(e.Title))}
	if !e.TitleInName { // else a skip is better than losing it
		attempts = append(attempts, f.attempt(e, ""))
	}
	return chooseFormatName(video, attempts)
}

func (f *EpisodeFormat) attempt(e Episode, title string) formatAttempt {
	e.Title = title
	return formatAttempt{
		write:     func(v Video) formatName { return f.write(e, v) },
		readsBack: func(name formatName, moved Video) bool { return f.readsBack(name, e, moved) },
	}
}

func isFormatNumbered(e Episode) bool { return e.HasSeason && len(e.Episodes) > 0 }

// byDate reports whether e's name will place it by its date alone.
func (f *EpisodeFormat) byDate(e Episode) bool {
	onlyDate := f.own.has(formatDate) && !f.own.has(formatEpisode)
	return !isFormatNumbered(e) || onlyDate && e.Date != ""
}

// season returns the season that e's name will show. A dated episode's is its year.
func (f *EpisodeFormat) season(e Episode) int {
	if !f.byDate(e) {
		return e.Season
	}
	year, _, _ := strings.Cut(e.Date, "-")
	season, _ := strconv.Atoi(year)
	return season
}

func (f *EpisodeFormat) write(e Episode, video Video) formatName {
	layout, episodes := f.numbered, e.Episodes
	if f.byDate(e) {
		layout, episodes = f.dated, nil
	}
	v := video.values(layout)
	v.title, v.year, v.ids = e.Show, e.Year, video.ShowIDs
	v.season, v.episodes, v.date, v.episodeTitle = f.season(e), episodes, e.Date, e.Title
	v.listEpisodes = video.Scheme == Kodi
	if layout.has(formatAbsolute) {
		v.setAbsolute(video)
	}
	if layout.has(formatDate) {
		v.episodeTitle = strings.TrimPrefix(v.episodeTitle, v.date+" - ")
	}
	if e.Version != "" || e.Part > 0 {
		v.appended = formatEpisodeSuffix(e, layout.write(&v).stem)
	}
	layout.unwrapOriginal(&v)

	// A title that was cut short is read back without its dots.
	if strings.Contains(v.original, formatEllipsis) {
		if title, ok := layout.valueIn(v.original, &v, &v.episodeTitle); ok && Key(title) == Key(v.episodeTitle) {
			v.episodeTitle = title
		}
	}
	name := layout.write(&v)
	for len(name.stem) > video.room() && v.episodeTitle != "" {
		v.episodeTitle = fit(v.episodeTitle, min(len(v.episodeTitle), maxBytes)-min(len(name.stem)-video.room(), 8))
		name = layout.write(&v)
	}
	return name
}

// formatEpisodeSuffix returns the episode's version and part, unless stem has them.
func formatEpisodeSuffix(e Episode, stem string) string {
	has := ParseEpisode(stem+".mkv", e.Show)
	return formatWhen(e.Version != "" && has.Version != e.Version, " ["+e.Version+"]") + formatWhen(has.Part != e.Part, partSuffix(e.Part))
}

// formatAbsoluteSyntax finds the 014 in "S02E01 - 014 - Title".
var formatAbsoluteSyntax = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\d[Eex]\d+(?:-[Eex]\d+)?(?: - |\.)((\d{2,4})(?:-\d+)?)(?: - |\.| \[|$)`)
})

// setAbsolute takes the counted number from the caller, or else from the video's name.
func (v *formatValues) setAbsolute(video Video) {
	first := video.Absolute
	if m := formatAbsoluteSyntax().FindStringSubmatch(v.original); m != nil {
		written, _ := strconv.Atoi(m[2])
		first = cmp.Or(first, written)
		if rest, ok := strings.CutPrefix(v.episodeTitle, m[1]); ok && first == written {
			v.episodeTitle = strings.TrimLeft(rest, " -")
		}
	} else if old := ParseEpisode(video.Path, v.title); old.Absolute && len(old.Episodes) > 0 {
		first = cmp.Or(first, old.Episodes[0])
	}
	for _, episode := range v.episodes {
		if first > 0 {
			v.absolute = append(v.absolute, first+episode-v.episodes[0])
		}
	}
}

func (f *EpisodeFormat) readsBack(name formatName, e Episode, moved Video) bool {
	path := name.path(moved.Scheme.SeasonFolder(f.season(e)))
	back := ParseEpisode(path, e.Show)
	switch {
	case back.Unsure != "", back.Part != e.Part, Classify(path) != Regular:
		return false
	case back.Show != "" && !back.ShowFromFolder && !formatSameTitle(back.Show, e.Show):
		return false
	case f.byDate(e) && (back.Date != e.Date || len(back.Episodes) > 0):
		return false
	case !f.byDate(e) && (!back.HasSeason || back.Season != e.Season || !slices.Equal(back.Episodes, e.Episodes)):
		return false
	case back.Title == e.Title:
		return true
	}
	e.Title = back.Title
	return f.write(e, moved) == name
}
