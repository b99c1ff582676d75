package medianame

import (
	"cmp"
	"fmt"
	"strings"
)

// IDs name a show or a film in the public databases. Each may be empty.
type IDs struct {
	TMDB   string `json:"tmdb,omitempty"`
	TVDB   string `json:"tvdb,omitempty"`
	IMDB   string `json:"imdb,omitempty"`   // with its "tt"
	TVMaze string `json:"tvmaze,omitempty"` // never written into a name
}

// maxIDDigits is well above the longest ID that any database has given out.
const maxIDDigits = 12

// An idField is one database's place in an IDs.
type idField struct {
	database string
	prefix   string // what stands before the digits
	value    *string
}

func (ids *IDs) fields() [4]idField {
	return [...]idField{{"tmdb", "", &ids.TMDB}, {"tvdb", "", &ids.TVDB}, {"imdb", "tt", &ids.IMDB}, {"tvmaze", "", &ids.TVMaze}}
}

// wellFormed returns the ID without spaces and in lower case, or "" if it is malformed.
func (f idField) wellFormed() string {
	id := strings.ToLower(strings.TrimSpace(*f.value))
	digits, hasPrefix := strings.CutPrefix(id, f.prefix)
	switch {
	case !hasPrefix, len(digits) > maxIDDigits:
		return ""
	case strings.Trim(digits, "0123456789") != "", strings.Trim(digits, "0") == "":
		return ""
	}
	return id
}

// WellFormed returns the IDs without spaces and in lower case, less those that no
// database gives out.
func (ids IDs) WellFormed() IDs {
	for _, f := range ids.fields() {
		*f.value = f.wellFormed()
	}
	return ids
}

// Check returns an error that names the first ID that [IDs.WellFormed] would drop.
func (ids IDs) Check() error {
	for _, f := range ids.fields() {
		if strings.TrimSpace(*f.value) != "" && f.wellFormed() == "" {
			return fmt.Errorf(`%.40q is no %s ID: tmdb, tvdb and tvmaze are digits, and imdb is "tt" and digits`, *f.value, f.database)
		}
	}
	return nil
}

// Set sets the ID in one database: tmdb, tvdb, imdb or tvmaze, in any letter case.
// It changes nothing if the database is unknown or the ID is malformed.
func (ids *IDs) Set(database, id string) error {
	var one IDs
	for _, f := range one.fields() {
		if strings.EqualFold(strings.TrimSpace(database), f.database) {
			*f.value = id
		}
	}
	if one == (IDs{}) {
		return fmt.Errorf("%.40q is no ID: give tmdb, tvdb, imdb or tvmaze, and the ID there", database+":"+id)
	}
	if err := one.Check(); err != nil {
		return err
	}
	*ids = one.WellFormed().Or(*ids)
	return nil
}

// Or fills the IDs that are empty from other.
func (ids IDs) Or(other IDs) IDs {
	return IDs{cmp.Or(ids.TMDB, other.TMDB), cmp.Or(ids.TVDB, other.TVDB), cmp.Or(ids.IMDB, other.IMDB), cmp.Or(ids.TVMaze, other.TVMaze)}
}

// Contradicts reports whether the two have different IDs in some database.
func (ids IDs) Contradicts(other IDs) bool { return ids.Or(other) != other.Or(ids) }

func isIDKey(word string) bool {
	switch word {
	case "tmdb", "tvdb", "imdb", "tmdbid", "tvdbid", "imdbid":
		return true
	}
	return false
}

// ids reads {tmdb-123}, [tmdbid-123], [tvdbid=123] and a bare tt0123456.
func (n *name) ids() IDs {
	var ids IDs
	if !n.has(checksum) {
		return ids
	}
	for i := range n.tokens {
		t, next := n.at(i), n.at(i+1)
		if !t.is(checksum) || !next.number() {
			continue
		}
		switch t.text {
		case "tmdb", "tmdbid":
			ids.TMDB = next.text
		case "tvdb", "tvdbid":
			ids.TVDB = next.text
		case "tt":
			ids.IMDB = "tt" + next.text
		}
	}
	return ids
}

// idSuffix writes the first well-formed ID for a folder's name. Servers want one, and Kodi none.
func (s Scheme) idSuffix(ids IDs) string {
	if s == Kodi {
		return ""
	}
	for _, f := range ids.fields() {
		if label := s.idLabel(f); label != "" {
			return label
		}
	}
	return ""
}

// idsSuffix writes every well-formed ID.
func (s Scheme) idsSuffix(ids IDs) (suffix string) {
	if ids == (IDs{}) {
		return ""
	}
	for _, f := range ids.fields() {
		suffix += s.idLabel(f)
	}
	return suffix
}

func (s Scheme) idLabel(f idField) string {
	switch id := f.wellFormed(); {
	case id == "", f.database == "tvmaze":
		return ""
	case s == Jellyfin:
		return " [" + f.database + "id-" + id + "]"
	default:
		return " {" + f.database + "-" + id + "}"
	}
}
