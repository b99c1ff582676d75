package medianame

import (
	"cmp"
	"strings"
)

// A Film is what a path says about a film.
type Film struct {
	Title   string
	Year    int // 0 if unknown
	IDs     IDs
	Edition string // such as "Final Cut"
	Part    int    // of a film split over several files; 0 if whole
	Version string // such as "1080p", to tell two files of one film apart

	// Unsure says, in words for a user, why the film cannot be named. Title
	// and Year are then empty, and the file should keep its name.
	Unsure string
}

// ParseFilm reads the path of a film, with slashes or backslashes. The film's
// folder supplies a year that the file's name lacks, and the title too when
// that name is scrambled or shortened.
func ParseFilm(path string) Film {
	stem, folders := splitPath(path)
	if len(stem) > maxName {
		return Film{Unsure: tooLong}
	}
	n := newName(stem)
	part := 0
	if len(folders) > 0 && len(folders[0].tokens) == 2 && folders[0].splitPart(0) > 0 {
		part, folders = folders[0].splitPart(0), folders[1:]
	}
	folder, outer := nearestFilmFolder(folders)
	if outer.Year != 0 && n.protect(outer.Title) && n.from < len(n.tokens) && !n.at(n.from-1).year() {
		n.from = n.first // only a year in the title needs the folder's word for it
	}
	f := n.film()
	if folder != nil {
		f = f.inFolder(n, folder, outer)
	}
	f.Part = cmp.Or(f.Part, part)

	switch {
	case f.Unsure != "":
	case f.Title == "" || n.scrambled() && folder == nil:
		f.Unsure = "the name has no title"
	case !n.scrambled() && n.holdsEpisode():
		f.Unsure = "it is named like an episode of a show"
	case f.Year == 0 && (strings.Count(f.Title, " - ") > 1 || strings.Contains(f.Title, "--")):
		f.Unsure = "the name has several parts and no year to show where the title ends"
	}
	if f.Unsure != "" {
		f.Title, f.Year = "", 0
	}
	return f
}

// holdsEpisode reports whether the name has an S01E02 or a 1x02.
func (n *name) holdsEpisode() bool {
	if m := seasonEpisode(n, clues{}); m.found() && (n.at(m.start).text == "s" || n.filmYear(1) == 0) {
		return true
	}
	m := cross(n, clues{})
	return m.found() && n.at(m.end-1).padded()
}

// film reads one name by itself.
func (n *name) film() Film {
	f := Film{IDs: n.ids()}
	start := n.first
	switch t, next := n.at(start), n.at(start+1); {
	case t.opens() && t.year() && n.closes(start) && next.text != "" && !next.opens():
		f.Year = t.value // (1999) Film
		start++
	case start > 0 && (t.year() && t.opens() || t.digits == 1 && next.opens()):
		start = 0 // the bracket was the title, as in "[REC] (2007)"
	case n.at(start-1).year() && n.at(start-1).opens():
		f.Year = n.at(start - 1).value
	}
	if t, next := n.at(start), n.at(start+1); t.padded() && t.digits == 2 && next.letters() && (next.dashed() || next.gap == ". ") {
		start++ // its place in a series of films
	}
	end, year := n.filmTitleEnd(start)
	if year > 0 {
		f.Year = n.at(year).value
	}
	f.Title = n.text(start, end)
	for i := end; i < len(n.tokens); i++ {
		if part := n.splitPart(i); part > 0 {
			f.Part = part
		} else if next := n.at(i + 1); n.at(i).is(partWord) && next.near() && next.digits == 1 {
			f.Part = next.value
		}
	}
	f.Edition, f.Version = n.edition(end, year), n.version(end)
	return f
}

// filmTitleEnd returns where the title ends, and the index of the year or 0.
func (n *name) filmTitleEnd(start int) (end, year int) {
	from := max(start+1, n.from)
	for n.at(from).glued() && !n.at(from).year() && !n.at(from).is(tag) {
		from++
	}
	if n.at(start).bracket != 0 && n.at(start).bracket != '(' {
		from = max(from, n.bracketEnd(start))
	}
	year = n.filmYear(from)
	end = n.tail(from)
	if year > 0 && !n.holds(from, year, tag) {
		end = n.beforeYear(from, year)
	} else if year > 0 {
		end = min(end, year)
	}
	for i := from - 1; i < end; i++ {
		if n.splitPart(i) > 0 && (year == 0 || n.at(i).is(discWord) && n.at(i+1).glued()) {
			end = i
		}
	}
	// An edition may stand before the year, or among the tags of a name with none.
	for i := from; i < end; i++ {
		if _, after := n.editionAt(i); after > i && !n.at(i-1).is(binder) && n.onlyTags(after, end) && (!n.plainEdition(i) || n.shouted(i)) {
			return i, year
		}
	}
	return end, year
}

// filmYear returns the index of the year: one in a bracket, else the last
// before the tags, else the first among them. It returns 0 if there is none.
func (n *name) filmYear(from int) int {
	best, tagged := 0, false
	for i := from; i < len(n.tokens); i++ {
		t, next := n.at(i), n.at(i+1)
		tagged = tagged || t.is(tag)
		if m := n.dateAt(i); m.date != "" && t.year() {
			i = m.end - 1
			continue
		}
		if !t.year() || next.glued() && !next.is(tag) || t.glued() && (tagged || len(n.at(i-1).text) < 3) {
			continue
		}
		if n.at(i-1).text == "of" && t.near() && i == len(n.tokens)-1 {
			continue // Summer of 1984
		}
		if t.opens() && n.closes(i) && (!tagged || best == 0) {
			if !next.year() || !next.opens() {
				return i
			}
		}
		if next.year() && next.gap == "-" && t.bracket != 0 {
			return i // (2008-2013)
		}
		_, after := n.editionAt(i + 1)
		if best == 0 || !tagged && (n.at(best+1).year() || after == i+1 && !n.at(best+1).is(anyTag)) {
			best = i
		}
	}
	return best
}

// beforeYear returns where the title ends when only words lie between it and
// the year. They are the title's unless they are plainly tags.
func (n *name) beforeYear(from, year int) int {
	end := year
	for n.at(end).bracket != 0 && !n.at(end).opens() && end > from {
		end-- // (Director, 1967)
	}
	for end > from {
		last := end - 1
		t := n.at(last)
		if t.bracket != 0 {
			for !n.at(last).opens() && last > 0 {
				last--
			}
			// A bracket right before "(1999)" is the title's own, unless it holds tags.
			own := n.at(last).bracket == '(' && n.at(end).bracket == '(' && !n.holds(last, end, jargon|language)
			if own || last < from || !n.closes(end-1) {
				break
			}
		} else {
			scene := !n.at(year).opens() && n.tagged()
			// German releases put the language before the year.
			dubbed := scene && (t.text == "german" || t.is(jargon) && len(t.text) > 4) && n.at(last-2).text != "the" && n.at(last-1).text != "the"
			if !dubbed && (!t.is(anyTag) || !n.shouted(last) || !scene && len(t.text) < 5) {
				break
			}
		}
		end = last
	}
	return end
}

// onlyTags reports whether tokens i to end are all tags and editions.
func (n *name) onlyTags(i, end int) bool {
	for i < end {
		if _, after := n.editionAt(i); after > i {
			i = after
		} else if n.at(i).is(anyTag) || n.at(i).is(andWord) {
			i++
		} else {
			return false
		}
	}
	return true
}
