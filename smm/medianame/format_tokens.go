package medianame

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode"
)

// formatValues is everything that a format can write about one video.
type formatValues struct {
	film  bool
	title string // the show's or the film's
	year  int
	ids   IDs

	season       int
	episodes     []int
	absolute     []int
	date         string
	episodeTitle string
	listEpisodes bool // as Kodi needs: E01E02E03, not E01-E03

	edition  string
	release  Release
	original string // the video's name before any format
	appended string // its edition, version and part, where the format has no place for them
}

// A formatToken is a name that a format can have in braces.
type formatToken struct {
	only   formatUse
	fact   formatFact
	text   func(v *formatValues) string
	number func(v *formatValues) []int // in place of text
}

// A formatUse says which formats may have a token.
type formatUse int

const (
	formatForBoth formatUse = iota
	formatForEpisodes
	formatForFilms
)

// A formatFact is what a token writes, where a rule depends on it.
type formatFact int

const (
	formatOther formatFact = iota
	formatTitle
	formatSeason
	formatEpisode
	formatAbsolute
	formatDate
	formatEpisodeTitle
	formatEdition
	formatRelease
	formatOriginal
)

func (f formatFact) isIn(nodes ...formatNode) bool {
	return formatHas(nodes, func(t *formatToken) bool { return t.fact == f })
}

// lookUpFormatToken ignores case and separators, as Sonarr does. It returns nil
// for an unknown name.
func lookUpFormatToken(name string) *formatToken {
	return formatTokens()[strings.ToLower(strings.Map(func(r rune) rune {
		if strings.ContainsRune(formatSeparators, r) {
			return -1
		}
		return r
	}, name))]
}

var formatTokens = sync.OnceValue(func() map[string]*formatToken {
	type values = *formatValues
	tokens := map[string]*formatToken{
		"season":   {only: formatForEpisodes, fact: formatSeason, number: func(v values) []int { return []int{v.season} }},
		"episode":  {only: formatForEpisodes, fact: formatEpisode, number: func(v values) []int { return v.episodes }},
		"absolute": {only: formatForEpisodes, fact: formatAbsolute, number: func(v values) []int { return v.absolute }},
	}
	add := func(only formatUse, fact formatFact, names string, text func(values) string) {
		for name := range strings.FieldsSeq(strings.ToLower(names)) {
			tokens[name] = &formatToken{only: only, fact: fact, text: text}
		}
	}
	for endings, spell := range formatTitles {
		title := func(v values) string { return spell(v.title, v.year) }
		for ending := range strings.FieldsSeq(endings) {
			add(formatForEpisodes, formatTitle, "Series"+ending, title)
			add(formatForFilms, formatTitle, "Movie"+ending, title)
		}
	}
	year := func(v values) string { return formatWhen(v.year > 0, strconv.Itoa(v.year)) }
	nothing := func(values) string { return "" }

	add(formatForEpisodes, formatOther, "SeriesYear", year)
	add(formatForEpisodes, formatDate, "AirDate", func(v values) string { return strings.ReplaceAll(v.date, "-", " ") })
	add(formatForEpisodes, formatEpisodeTitle, "EpisodeTitle", func(v values) string { return v.episodeTitle })
	add(formatForEpisodes, formatEpisodeTitle, "EpisodeCleanTitle", func(v values) string { return formatClean(v.episodeTitle) })

	add(formatForFilms, formatOther, "ReleaseYear", year)
	add(formatForFilms, formatEdition, "EditionTags", func(v values) string { return v.edition })
	add(formatForFilms, formatOther, "MovieCertification MovieCollection MovieCollectionThe MovieCleanCollectionThe", nothing)

	add(formatForBoth, formatOther, "ImdbId", func(v values) string { return v.ids.IMDB })
	add(formatForBoth, formatOther, "TmdbId", func(v values) string { return v.ids.TMDB })
	add(formatForBoth, formatOther, "TvdbId", func(v values) string { return v.ids.TVDB })
	add(formatForBoth, formatOther, "TvMazeId", func(v values) string { return v.ids.TVMaze })
	add(formatForBoth, formatOther, "ReleaseHash CustomFormat", nothing)
	add(formatForBoth, formatOriginal, "OriginalTitle OriginalFilename", func(v values) string { return v.original })

	for names, text := range formatReleaseTokens {
		add(formatForBoth, formatRelease, names, func(v values) string { return text(&v.release) })
	}
	add(formatForBoth, formatRelease, "QualityTitle", func(v values) string { return v.release.quality(v.film) })
	add(formatForBoth, formatRelease, "QualityFull", func(v values) string {
		return v.release.quality(v.film) + formatWhen(v.release.Proper, " Proper") + formatWhen(v.release.Real, " REAL")
	})
	return tokens
})

// formatTitles has the spellings of a title, by what follows "Series" or "Movie".
var formatTitles = map[string]func(title string, year int) string{
	"Title TitleWithoutYear OriginalTitle":                func(t string, _ int) string { return t },
	"CleanTitle CleanTitleWithoutYear CleanOriginalTitle": func(t string, _ int) string { return formatClean(t) },
	"TitleThe TitleTheWithoutYear":                        func(t string, _ int) string { return formatArticleLast(t) },
	"CleanTitleThe CleanTitleTheWithoutYear":              func(t string, _ int) string { return formatArticleLast(formatClean(t)) },
	"TitleYear":                                           formatWithYear,
	"CleanTitleYear":                                      func(t string, y int) string { return formatClean(formatWithYear(t, y)) },
	"TitleTheYear":                                        func(t string, y int) string { return formatWithYear(formatArticleLast(t), y) },
	"CleanTitleTheYear": func(t string, y int) string {
		return formatArticleLast(formatClean(t)) + formatWhen(y > 0, " "+strconv.Itoa(y))
	},
	"TitleFirstCharacter": func(t string, _ int) string { return formatInitial(t) },
}

var formatReleaseTokens = map[string]func(r *Release) string{
	"QualityProper":                      func(r *Release) string { return formatWhen(r.Proper, "Proper") },
	"QualityReal":                        func(r *Release) string { return formatWhen(r.Real, "REAL") },
	"ReleaseGroup":                       func(r *Release) string { return r.Group },
	"CustomFormats PreferredWords":       func(r *Release) string { return r.customFormats },
	"MediaInfoVideo MediaInfoVideoCodec": func(r *Release) string { return r.VideoCodec },
	"MediaInfoVideoBitDepth":             func(r *Release) string { return r.BitDepth },
	"MediaInfoVideoDynamicRange":         func(r *Release) string { return formatWhen(r.DynamicRange != "", "HDR") },
	"MediaInfoVideoDynamicRangeType":     func(r *Release) string { return r.DynamicRange },
	"MediaInfo3D":                        func(r *Release) string { return formatWhen(r.Is3D, "3D") },
	"MediaInfoAudio MediaInfoAudioCodec": func(r *Release) string { return r.AudioCodec },
	"MediaInfoAudioChannels":             func(r *Release) string { return r.AudioChannels },
	"MediaInfoSimple":                    func(r *Release) string { return r.VideoCodec + " " + r.AudioCodec },
	"MediaInfoFull": func(r *Release) string {
		return r.VideoCodec + " " + r.AudioCodec + r.audioLanguages + " " + r.subtitleLanguages
	},
	"MediaInfoAudioLanguages MediaInfoAudioLanguagesAll":       func(r *Release) string { return r.audioLanguages },
	"MediaInfoSubtitleLanguages MediaInfoSubtitleLanguagesAll": func(r *Release) string { return r.subtitleLanguages },
}

func formatWhen(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

func formatWithYear(title string, year int) string {
	suffix := formatWhen(year > 0, " ("+strconv.Itoa(year)+")")
	return strings.TrimSuffix(title, suffix) + suffix
}

// formatArticleLast turns "The Harbour" into "Harbour, The".
func formatArticleLast(title string) string {
	article, rest, ok := strings.Cut(title, " ")
	if ok && (strings.EqualFold(article, "The") || article == "A" || article == "An") {
		return rest + ", " + article
	}
	return title
}

func formatInitial(title string) string {
	for _, r := range portable(formatArticleLast(title)) {
		return strings.ToUpper(string(r))
	}
	return ""
}

// formatPunctuation matches what a clean title leaves out: brackets, a mark that
// stands alone, and one that ends a word or comes before its last letters.
var formatPunctuation = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`[()\[\]{}]| [-,;:'"|~!?@*_=]( )|['’:?,]((?:s|m|t|d|ve|ll|re)?(?: |$))`)
})

func formatClean(title string) string {
	title = strings.ReplaceAll(strings.ReplaceAll(title, "&", "and"), "/", " ")
	if !strings.ContainsFunc(title, func(r rune) bool { return unicode.IsPunct(r) || unicode.IsSymbol(r) }) {
		return title
	}
	return formatPunctuation().ReplaceAllString(title, "$1$2")
}
