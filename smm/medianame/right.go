package medianame

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
)

// This file tells which names are right already, and what a server would misread in them.

// isRightEpisode reports whether the name is in the form that [Episode.Right] describes.
func (n *name) isRightEpisode(m match, show string) bool {
	first := n.at(m.start)
	switch {
	case !strings.HasPrefix(n.raw, show) && !strings.HasPrefix(n.raw, "["+show+"] "), !strings.HasSuffix(first.gap, dash):
		return false
	case m.date != "":
		if n.at(m.start+1).digits+n.at(m.start+2).digits != 4 { // "2020-01-31"
			return false
		}
	case first.text != "s", n.at(m.start+2).text != "e", n.wordEnd(m.start) < m.start+4:
		return false
	}
	for i := range m.start { // only the year and IDs may follow the show
		if t := n.at(i); t.start >= len(show) && !t.is(checksum) && !t.year() {
			return false
		}
	}
	return !n.messy(m.start)
}

// isRightFilm reports whether the name is in the form that [Film.Right] describes.
func (n *name) isRightFilm(title string, year int) bool {
	t := n.at(year)
	named := n.raw[:t.start] == title+" (" && n.closes(year)
	return named && !n.messy(year)
}

// StacksByName reports whether the server joins the parts of an episode only if
// their names differ in nothing but the part.
func (s Scheme) StacksByName() bool { return s == Jellyfin }

// KeepEpisode returns the stem of a name that is [Episode.Right], changed only where the
// scheme's server would misread it. The zero Scheme stands for no server in particular.
// e is what was read from the name. If nothing follows the number, e.Title is added,
// where there is room for it; reserve is as for [Scheme.EpisodeStem].
func (s Scheme) KeepEpisode(stem string, e Episode, reserve int) (string, error) {
	kept := stem
	if e.Title != "" && !e.TitleInName {
		kept = s.withTitle(stem, e, reserve)
	}
	if s == "" {
		return kept, nil
	}
	if len(e.Episodes) > 1 {
		var err error
		if kept, err = s.withEpisodesReadable(kept, e); err != nil {
			return "", err
		}
	}
	kept = s.guard(s.withOwnIDs(kept, e.OwnIDs), len(e.Episodes) == 0)
	return checkLength(stem, kept, reserve)
}

// withTitle adds e's title to a stem that ends in its number, if it is then read back.
func (s Scheme) withTitle(stem string, e Episode, reserve int) string {
	n, m := numberIn(stem, e.Show)
	endsInNumber := m.end == len(n.tokens)
	n.recycle()
	if !endsInNumber {
		return stem
	}
	if titled, ok := s.titled(stem, "", e, maxBytes-max(reserve, 0)-len(stem+dash)); ok {
		return titled
	}
	return stem
}

func numberIn(stem, show string) (*name, match) {
	n := newName(stem)
	n.protect(newKnownTitle(show))
	return n, n.apply(clues{}, seasonEpisode, airDate)
}

// withEpisodesReadable lists a range for Kodi, which reads only its ends.
func (s Scheme) withEpisodesReadable(stem string, e Episode) (string, error) {
	number, err := s.episodeNumber(Episode{HasSeason: true, Season: e.Season, Episodes: e.Episodes})
	if err != nil || s != Kodi {
		return stem, err
	}
	n, m := numberIn(stem, e.Show)
	defer n.recycle()
	written := 0
	for i := m.start + 2; i < m.end; i++ {
		if n.at(i).number() {
			written++
		}
	}
	if written >= len(e.Episodes) {
		return stem, nil
	}
	return stem[:n.at(m.start).start] + number + stem[n.at(m.end-1).end:], nil
}

// KeepFilm is [Scheme.KeepEpisode] for a name that is [Film.Right]. Jellyfin groups the
// versions of a film only if they start with their folder's name, so give that as folder
// if it holds several, and "" if not.
func (s Scheme) KeepFilm(stem string, f Film, folder string, reserve int) (string, error) {
	if s == "" {
		return stem, nil
	}
	kept := s.withOwnIDs(stem, f.OwnIDs)
	if f.Edition != "" {
		forPlex, forOthers := "{edition-"+f.Edition+"}", dash+f.Edition
		switch {
		case s != Plex:
			kept = strings.NewReplacer(dash+forPlex, forOthers, " "+forPlex, forOthers).Replace(kept)
		case !strings.Contains(kept, "{edition-"):
			head, rest := cutAfterYear(kept, f.Year)
			kept = head + strings.Replace(rest, forOthers, " "+forPlex, 1)
		}
	}
	if s == Jellyfin && folder != "" {
		kept = asVersionIn(folder, kept, f.Year)
	}
	return checkLength(stem, s.guard(kept, false), reserve)
}

func cutAfterYear(stem string, year int) (head, rest string) {
	_, rest, _ = strings.Cut(stem, yearSuffix(year))
	return stem[:len(stem)-len(rest)], rest
}

// asVersionIn makes a stem start with its folder's name and then a dash or a bracket.
func asVersionIn(folder, stem string, year int) string {
	rest, ok := strings.CutPrefix(stem, folder)
	if !ok {
		_, rest = cutAfterYear(stem, year)
		ids := ParseFolder(folder).IDs
		for _, f := range ids.fields() {
			rest = strings.Replace(rest, Jellyfin.idLabel(f), "", 1)
		}
	}
	label := strings.TrimSpace(rest)
	if label == "" || label[0] == '-' || label[0] == '[' {
		return folder + rest
	}
	return folder + dash + label
}

// withOwnIDs rewrites IDs that are in another server's form. Kodi reads either.
func (s Scheme) withOwnIDs(stem string, ids IDs) string {
	if ids == (IDs{}) || s == Kodi {
		return stem
	}
	for _, f := range ids.fields() {
		for _, other := range [...]Scheme{Plex, Jellyfin} {
			stem = strings.Replace(stem, other.idLabel(f), s.idLabel(f), 1)
		}
	}
	return stem
}

func checkLength(old, stem string, reserve int) (string, error) {
	if stem != old && len(stem)+reserve > maxBytes {
		return "", fmt.Errorf("%w: the name that the server would read is too long", ErrUnwritable)
	}
	return stem, nil
}

// Servers look for an episode's number before they look for a date. In each
// pattern the second group is the number that they would take.
var (
	kodiEpisode  = lazyPattern(`(?i)(e|ep[ ._-]?)(\d+)`)
	otherEpisode = lazyPattern(`(?i)(s\d+[ ._-]*e|[ ._-]ep_?)(\d+)`)
)

func lazyPattern(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

// guard puts brackets or quotes round what the server would misread at the end of a stem, or in
// that of a dated episode. Every word stays.
func (s Scheme) guard(stem string, dated bool) string {
	if dated {
		pattern := otherEpisode()
		if s == Kodi {
			pattern = kodiEpisode()
		}
		stem = pattern.ReplaceAllString(stem, "${1}(${2})")
	}
	if s != Jellyfin {
		return stem
	}
	last := strings.LastIndexAny(stem, " ._") + 1
	if word := stem[last:]; strings.EqualFold(word, "sample") || strings.EqualFold(word, "trailer") { // it would be an extra
		return stem[:last] + "'" + word + "'"
	}
	return stem
}

// guardTitle is guard for a title or an edition that will follow a dash.
func (s Scheme) guardTitle(title string, dated bool) string {
	if !dated {
		return s.guard(title, false)
	}
	return s.guard(" "+title, true)[1:]
}
