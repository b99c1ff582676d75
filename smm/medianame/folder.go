package medianame

// A Folder is what the name of a show's, a season's or a film's folder says.
type Folder struct {
	Title string // empty for "Season 2", and the show's for "Show.S02.1080p"
	Year  int    // 0 if unknown
	IDs   IDs

	IsSeason bool // the folder holds one season; a pack of several does not
	Season   int  // 0 is the specials
}

// ParseFolder reads the last name in path as a folder's.
func ParseFolder(path string) Folder {
	_, last := cutLast(path)
	if len(last) > maxName {
		return Folder{}
	}
	return newName(last).folder()
}

func (n *name) folder() Folder {
	f := Folder{IDs: n.ids()}
	if len(n.tokens) <= 2 && oneOf(Key(n.raw), "specials", "special", "specialseason", "especiales", "speciali", "episodesspeciaux", "спецвыпуски") {
		f.IsSeason = true
		return f
	}
	s := n.season()
	if !s.found {
		s = n.series()
	}
	// "Open Season 2 (2008)" is a film: a year that closes the name belongs to all before it.
	if year := n.at(s.end); s.found && s.start > n.first && s.end-s.start == 2 && len(n.at(s.start).text) > 1 &&
		n.at(s.start).near() && !n.at(s.end-1).padded() && year.year() && year.opens() && !n.tagged() {
		s.found = false
	}
	titleEnd, complete := n.completeSet(s)
	if !s.found && !complete {
		film := n.film()
		f.Title, f.Year = film.Title, film.Year
		return f
	}
	f.Title, f.Year = n.titleAndYear(titleEnd)
	if s.found && !s.several {
		f.IsSeason, f.Season = true, s.number
	}
	return f
}

// completeSet returns where the title ends: at "The Complete Series" or
// "Complete Season 2" if the name has it, and otherwise at the season.
func (n *name) completeSet(s seasonMark) (end int, found bool) {
	for i := max(n.from, n.first+1); i < len(n.tokens) && (!s.found || i < s.start); i++ {
		if n.at(i).text == "complete" && (n.at(i+1).text == "series" || s.found && s.start == i+1) {
			if n.at(i-1).text == "the" && i-1 > n.first {
				i--
			}
			return i, true
		}
	}
	return s.start, false
}
