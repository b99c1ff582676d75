package smm

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/folderkit/folderkit/smm/internal/fact"
	"github.com/folderkit/folderkit/smm/medianame"
)

// A Duplicate is an episode or a film that has several files.
type Duplicate struct {
	What  string   // such as "S01E03", "2020-01-31" or "Heat (1995)"
	Paths []string // relative to the folder
}

// Duplicates returns the episodes or films that have several files, in order. The
// parts of one episode or film, and a film's editions, are not duplicates.
func (m Metadata) Duplicates() []Duplicate {
	first, found := make(map[content]int, len(m.Files)), map[content]*Duplicate{}
	for i, f := range m.Files {
		for c := range f.contents {
			earlier, seen := first[c]
			switch {
			case !seen:
				first[c] = i
			case found[c] == nil:
				found[c] = &Duplicate{What: c.describe(m.Files[earlier]), Paths: []string{m.Files[earlier].Path, f.Path}}
			default:
				found[c].Paths = append(found[c].Paths, f.Path)
			}
		}
	}
	var duplicates []Duplicate
	for _, d := range found {
		duplicates = append(duplicates, *d)
	}
	slices.SortFunc(duplicates, func(a, b Duplicate) int {
		return cmp.Or(strings.Compare(a.What, b.What), strings.Compare(a.Paths[0], b.Paths[0]))
	})
	return duplicates
}

// A content is equal for two files of one episode or film.
type content struct {
	season, episode, part int
	name                  string // of a film, or of an episode that has only a date
}

// contents yields each episode or film that the file is known to hold.
func (f MediaFile) contents(yield func(content) bool) {
	if len(f.Episodes) == 0 && f.Date+f.Title != "" {
		yield(content{part: f.Part, name: fmt.Sprint(f.Date, medianame.Key(f.Title), f.Year, f.IDs, medianame.Key(f.Edition))})
		return
	}
	for _, n := range f.Episodes {
		// With no season, episode 3 of two folders may be two episodes.
		if f.Season == NoSeason || !yield(content{season: f.Season, episode: n, part: f.Part}) {
			return
		}
	}
}

// describe names the content, which f holds.
func (c content) describe(f MediaFile) string {
	text := strings.TrimSpace(f.Date + " " + f.Title)
	if c.name == "" {
		text = fact.Code(c.season, c.episode)
	}
	if f.Year != 0 {
		text += fmt.Sprintf(" (%d)", f.Year)
	}
	if f.Edition != "" {
		text += ", " + f.Edition
	}
	if f.Part != 0 {
		text += fmt.Sprintf(", part %d", f.Part)
	}
	return text
}
