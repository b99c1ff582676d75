package medianame

import (
	"fmt"
	"strings"
)

// A Scheme is one media server's way of naming. The zero Scheme writes as Plex.
type Scheme string

// The schemes.
const (
	Plex     Scheme = "plex"
	Jellyfin Scheme = "jellyfin"
	Kodi     Scheme = "kodi"
)

// Schemes returns every scheme, Plex first.
func Schemes() []Scheme { return []Scheme{Plex, Jellyfin, Kodi} }

// ParseScheme returns the scheme with the given name, in any letter case. An
// empty name gives the zero Scheme, so that a caller can tell that none was chosen.
func ParseScheme(text string) (Scheme, error) {
	switch s := Scheme(strings.ToLower(strings.TrimSpace(text))); s {
	case "", Plex, Jellyfin, Kodi:
		return s, nil
	}
	return "", fmt.Errorf("unknown naming %q: use plex, jellyfin or kodi", text)
}

// MarshalText returns the scheme's name.
func (s Scheme) MarshalText() ([]byte, error) { return []byte(s), nil }

// UnmarshalText is [ParseScheme] for flags and JSON.
func (s *Scheme) UnmarshalText(text []byte) error {
	parsed, err := ParseScheme(string(text))
	if err == nil {
		*s = parsed
	}
	return err
}

// SchemeOf returns the scheme that the last name in path shows, or the zero
// Scheme if it shows none, as most names do. An edition after a dash, which
// Jellyfin and Kodi write alike, counts as Jellyfin's.
func SchemeOf(path string) Scheme {
	_, last := cutLast(path)
	if len(last) > maxName {
		return ""
	}
	n := newName(stemOf(last))
	defer n.recycle()
	for i := range n.tokens {
		switch t := n.at(i); {
		case !t.is(checksum):
		case t.bracket == '{':
			return Plex
		case strings.HasSuffix(t.text, "id"):
			return Jellyfin
		}
	}
	if m := seasonEpisode(n, clues{}); m.found() {
		if n.listsRange(m) {
			return Kodi
		}
		return ""
	}
	if end, year := n.filmTitleEnd(n.first); year > 0 && n.editionLabel(end, year) != "" {
		return Jellyfin
	}
	return ""
}

// listsRange reports whether a tidy name has "S01E01E02". Every scheme lists episodes that have gaps between them.
func (n *name) listsRange(m match) bool {
	count := len(m.episodes)
	isRange := count > 1 && m.episodes[count-1]-m.episodes[0] == count-1
	return isRange && n.at(m.start).dashed() && n.wordEnd(m.start) == m.end
}
