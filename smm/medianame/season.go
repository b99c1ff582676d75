package medianame

import "strings"

// A seasonMark is where a name states a season.
type seasonMark struct {
	found      bool
	several    bool // "Season 1-4"
	number     int
	start, end int
}

// season finds "Season 2", "S02", "2nd Season", "第二季" and their like, after
// the title or else before it.
func (n *name) season() seasonMark {
	if !n.has(seasonWord | seasonAfter) {
		return seasonMark{}
	}
	for i := n.from; i < len(n.tokens); i++ {
		if s := n.seasonAt(i); s.found {
			return s
		}
	}
	for i := range n.first {
		if s := n.seasonAt(i); s.found && !n.inGroupName(s.end) {
			return s
		}
	}
	return seasonMark{}
}

func (n *name) seasonAt(i int) seasonMark {
	t, next := n.at(i), n.at(i+1)
	mark := func(number, end int) seasonMark { return seasonMark{found: true, number: number, start: i, end: end} }
	switch {
	case t.text == "第": // "第二季", "第2期"
		value, end := n.hanNumber(i + 1)
		if next.number() {
			value, end = next.value, i+2
		}
		if n.at(end).is(seasonAfter) {
			return mark(value, end+1)
		}
	case t.is(seasonWord) && next.number():
		if n.isSeasonNumber(i) {
			s := mark(next.value, i+2)
			s.several = n.moreSeasons(i + 2)
			return s
		}
	case t.is(seasonWord): // "Season Two", but not "Ocean's Eleven"
		if value := n.numberAfter(i); value > 0 && len(t.text) > 4 {
			return mark(value, i+2)
		}
	case t.count(2) && next.is(ordinalWord): // "2nd Season"
		if n.at(i + 2).is(seasonAfter) {
			return mark(t.value, i+3)
		}
	case t.count(2): // "2 сезон"
		if next.is(seasonAfter) && !next.dashed() && n.seasonLeads(i) {
			return mark(t.value, i+2)
		}
	case next.text == "season" && !n.at(i+2).near(): // "Second Season"
		if value := spelledNumbers()[t.text]; value > 0 {
			return mark(value, i+2)
		}
	}
	return seasonMark{}
}

// isSeasonNumber reports whether the number after the season word at i is the season's.
func (n *name) isSeasonNumber(i int) bool {
	word, number, after := n.at(i), n.at(i+1), n.at(i+2)
	switch {
	case !number.count(4), number.dashed(), number.opens(): // "The Final Season - 03", "The Final Season [03]"
		return false
	case word.text != "s": // "Hunting Season 2013" is a title and a year; "Season 2013" is a season
		return number.digits < 4 || i == n.first || word.dashed()
	case !number.glued(), word.glued(): // "Ocean's 11", "x7s2"
		return false
	case number.digits == 3 && !number.padded(): // "S400"
		return false
	}
	return !after.glued() || after.is(episodeWord|specialWord) || after.text == "d" // "S02D1" is a disc
}

// seasonLeads reports whether the number at i, before a word such as "Сезон", is the season's.
func (n *name) seasonLeads(i int) bool {
	word, following := n.at(i+1), n.at(i+2)
	if strings.ContainsAny(word.gap, "ºª") { // "2ª Temporada 03"
		return true
	}
	if !following.count(3) || !following.near() {
		return word.text != "season" || i == n.first // "Tide 2 Season Finale"
	}
	// "2 Сезон 5 Серия" and "2기 05", but not "Tide 2 Season 5"
	return n.at(n.skip(n.numbers(i+2, noSeason).end, ordinalWord)).is(episodeAfter) || word.glued() && !following.glued()
}

// moreSeasons reports whether token i carries a list of seasons on.
func (n *name) moreSeasons(i int) bool {
	t, before := n.at(i), n.at(i-1)
	switch {
	case t.is(andWord | toWord): // "Season 1 to 3"
		i++
	case t.is(seasonWord), strings.ContainsAny(t.gap, "-–~+&,"): // "S01 S02", "Season 1-3"
	default:
		return false
	}
	next := n.at(n.skip(i, seasonWord))
	return next.count(2) && next.value > before.value
}

// series finds the British "Series 2", which is a season only in a folder's
// name or before an episode: in a file's name it too often ends a title.
func (n *name) series() seasonMark {
	for i := n.from; i < len(n.tokens); i++ {
		next := n.at(i + 1)
		switch {
		case n.at(i).text != "series":
		case next.count(2) && next.near():
			return seasonMark{found: true, several: n.moreSeasons(i + 2), number: next.value, start: i, end: i + 2}
		case len(n.tokens) == 2 && n.numberAfter(i) > 0: // "Series Two"
			return seasonMark{found: true, number: n.numberAfter(i), start: i, end: i + 2}
		}
	}
	return seasonMark{}
}

// isDiscLetter reports whether token i is the D of "S1D2" or "S1_D2".
func (n *name) isDiscLetter(i int) bool {
	return n.at(i).text == "d" && n.at(i-2).is(seasonWord) && n.at(i+1).digits == 1 && n.at(i+1).glued()
}

// section finds "Part 2", "Cour 2", "2nd Cour", "Vol 2" or "Disc 2" between tokens i and
// end, and returns its number and where it starts. The number is 0 if there is none.
func (n *name) section(i, end int) (number, start int) {
	if !n.has(sectionWord | seasonWord) {
		return 0, 0
	}
	for ; i < end; i++ {
		switch {
		case n.isDiscLetter(i):
			return n.at(i + 1).value, i
		case !n.at(i).is(sectionWord):
		case n.at(i-1).is(ordinalWord) && n.at(i-2).count(2):
			return n.at(i - 2).value, i - 2
		case i+1 < end && n.numberAfter(i) > 0:
			return n.numberAfter(i), i
		}
	}
	return 0, 0
}
