package medianame

import "strings"

// A seasonMark is where a name states a season.
type seasonMark struct {
	found      bool
	several    bool // "Season 1-4"
	number     int
	start, end int
}

// season finds "Season 2", "S02", "2nd Season", "第二季" and their like.
func (n *name) season() seasonMark {
	for i := n.from; i < len(n.tokens); i++ {
		if s := n.seasonAt(i); s.found {
			return s
		}
	}
	for i := 0; i < n.first; i++ {
		if s := n.seasonAt(i); s.found {
			return s
		}
	}
	return seasonMark{}
}

func (n *name) seasonAt(i int) seasonMark {
	t, next := n.at(i), n.at(i+1)
	s := seasonMark{found: true, start: i, end: i + 2}
	switch value, end := n.hanNumber(i + 1); {
	case t.is(tag):
		return seasonMark{}
	case t.text == "第" && end > i+1 && n.at(end).is(seasonAfter):
		s.number, s.end = value, end+1
	case t.text == "第" && next.number() && n.at(i+2).is(seasonAfter):
		s.number, s.end = next.value, i+3
	case t.is(seasonWord) && n.seasonNumber(i):
		s.number = next.value
		s.several = n.moreSeasons(i + 2)
	case t.is(seasonWord) && len(t.text) > 4 && next.near() && spelledNumber(next.text) > 0:
		s.number = spelledNumber(next.text)
	case t.digits > 0 && t.digits <= 2 && next.is(seasonAfter) && !next.dashed() && n.seasonLeads(i):
		s.number = t.value
	case t.digits > 0 && t.digits <= 2 && ordinal(next.text) && len(next.gap) <= 1 && n.at(i+2).is(seasonAfter):
		s.number, s.end = t.value, i+3
	case next.text == "season" && next.near() && len(t.text) > 4 && spelledNumber(t.text) > 0 && !n.at(i+2).near():
		s.number = spelledNumber(t.text)
	default:
		return seasonMark{}
	}
	return s
}

// seasonNumber reports whether the season word at i has its number after it.
func (n *name) seasonNumber(i int) bool {
	t, next, after := n.at(i), n.at(i+1), n.at(i+2)
	if !next.number() || next.digits > 4 || next.is(tag) || next.dashed() || strings.ContainsFunc(next.gap, isOpening) {
		return false
	}
	if t.text == "s" {
		return next.glued() && !t.glued() && t.gap != "'" && (next.digits < 3 || next.padded() || next.year()) &&
			(!after.glued() || after.is(episodeWord|specialWord) || after.text == "d")
	}
	// "Hunting Season 2013" is a title and a year; "Season 2013" is a season.
	return next.digits < 4 || next.year() && (i == n.first || t.dashed())
}

// seasonLeads tells "2 Сезон 5 Серия" from "Show 2 Season 5".
func (n *name) seasonLeads(i int) bool {
	if !n.at(i+2).number() || !n.at(i+2).near() || n.at(i+2).digits > 3 {
		return n.at(i+1).text != "season" || i == n.first
	}
	return n.at(i+3).is(episodeAfter) || ordinal(n.at(i+3).text) || n.at(i+3).gap == "-" && n.at(i+4).is(episodeAfter) ||
		n.at(i+1).glued() && len(n.at(i+1).text) > 1 && !n.at(i+2).glued()
}

// moreSeasons reports whether token i carries a list of seasons on.
func (n *name) moreSeasons(i int) bool {
	t, before := n.at(i), n.at(i-1)
	if t.is(andWord) || t.text == "to" {
		i++
	} else if !strings.ContainsAny(t.gap, "-–~+&,") && (!t.is(seasonWord) || !t.near()) {
		return false
	}
	if n.at(i).is(seasonWord) {
		i++
	}
	return n.at(i).digits > 0 && n.at(i).digits <= 2 && n.at(i).value > before.value && !n.at(i).is(tag)
}

// series finds the British "Series 2", which is a season only in a folder's
// name or before an episode: in a file's name it too often ends a title.
func (n *name) series() seasonMark {
	for i := n.from; i < len(n.tokens); i++ {
		if next := n.at(i + 1); n.at(i).text == "series" && next.digits > 0 && next.digits <= 2 && next.near() && !n.at(i+2).glued() {
			return seasonMark{found: true, several: n.moreSeasons(i + 2), number: next.value, start: i, end: i + 2}
		}
	}
	return seasonMark{}
}
