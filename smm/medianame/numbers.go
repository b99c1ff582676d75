package medianame

import (
	"strings"
	"unicode/utf8"
)

const (
	// maxEpisodes is the most that one name may cover.
	maxEpisodes = 300
	// maxStride is the furthest that an unmarked number may lie from the episode
	// before it in a season. Beyond it, as in "S01E02-100 Years", it starts a title.
	maxStride = 30
)

// numbers reads the episode at token i and those that carry it on, as a list
// or a range. season is the one already read, or -1.
func (n *name) numbers(i, season int) match {
	m := match{start: i, end: i + 1, episodes: []int{n.at(i).value}}
	if n.fraction(i + 1) {
		return doubt(i, i+2, "episode "+n.quote(i, i+2)+" lies between two regular episodes")
	}
	ranged := false
	for len(m.episodes) < maxEpisodes {
		last := m.episodes[len(m.episodes)-1]
		next := n.nextNumber(m.end, season)
		t := n.at(next.index)
		if next.index == 0 || t.is(tag) || t.value == last && !next.marked {
			break
		}
		if next.otherSeason {
			return doubt(i, next.index+1, n.quote(i, next.index+1)+" runs into another season")
		}
		impossible := t.value < last || t.value-last >= maxEpisodes
		if impossible && next.marked && next.ranged && !n.at(m.end).dashed() {
			return doubt(i, next.index+1, n.quote(i, next.index+1)+" is not a range of episodes")
		}
		if impossible || !next.marked && !n.carriesOn(next, last, season >= 0) {
			break
		}
		if t.value > last {
			m.episodes = append(m.episodes, t.value)
		}
		m.end, ranged = next.index+1, next.ranged
	}
	if ranged && len(m.episodes) == 2 {
		m.episodes = span(m.episodes[:1], m.episodes[1])
	}
	return n.withTotal(m)
}

// withTotal extends a match over an "of 12" that follows it.
func (n *name) withTotal(m match) match {
	if total := n.at(m.end + 1); n.at(m.end).is(ofWord) && !n.at(m.end).dashed() && total.number() && len(m.episodes) > 0 && total.value >= m.episodes[0] {
		m.end += 2
	}
	return m
}

// fraction reports whether token i is the half of an episode such as 12.5.
func (n *name) fraction(i int) bool {
	t, next := n.at(i), n.at(i+1)
	if t.gap != "." || t.text != "5" || t.is(tag) || next.gap == "." && next.digits == 1 {
		return false
	}
	return n.spaced || !next.near() || next.is(anyTag)
}

// A sequel is a number that may carry a list of episodes on.
type sequel struct {
	index       int  // 0 if there is none
	marked      bool // by an E, an x or the season again
	ranged      bool // joined by a dash or the like
	listed      bool // joined by "and" or the like
	otherSeason bool
}

func (n *name) nextNumber(i, season int) sequel {
	if n.at(i).glued() && n.at(i).is(revision) && n.at(i+2).gap == "-" { // 03v2-04v2
		i += 2
	}
	gap := strings.Trim(n.at(i).gap, " ._")
	if season >= 0 && (gap == "][" || gap == ")(") {
		gap = ""
	}
	r, size := utf8.DecodeRuneInString(gap)
	s := sequel{ranged: isDash(r) || r == '~' || r == '～', listed: r == '&' || r == '+' || r == ','}
	if size < len(gap) || gap != "" && !s.ranged && !s.listed {
		return sequel{}
	}
	if t := n.at(i); gap == "" && (t.is(andWord) || t.text == "to") {
		s.ranged, s.listed = t.text == "to", t.text != "to"
		i++
	}
	t := n.at(i)
	j, crossed := n.crossAt(i)
	switch {
	case season >= 0 && t.text == "s" && n.at(i+1).number() && n.at(i+2).is(episodeWord):
		s.marked, s.otherSeason, i = true, n.at(i+1).value != season, i+3
	case season >= 0 && crossed && n.at(j).digits > 1 && !t.glued():
		s.marked, s.otherSeason, i = true, t.value != season, j
	case (t.is(episodeWord) || t.text == "x" && season >= 0) && (len(t.text) <= 2 && n.at(i+1).glued() || !t.dashed() && gap != ""):
		s.marked, i = true, i+1
	case t.dashed() && r != '~':
		return sequel{}
	}
	if !n.at(i).number() || n.at(i).digits > 5 {
		return sequel{}
	}
	// A second count in another season is an alias unless it starts the next one.
	if s.otherSeason && n.at(i).value > 2 {
		return sequel{}
	}
	s.index = i
	return s
}

// carriesOn judges whether an unmarked number is one more episode.
func (n *name) carriesOn(s sequel, last int, inSeason bool) bool {
	t, next := n.at(s.index), n.at(s.index+1)
	switch {
	case t.year() && last < 1800, next.glued() && !next.is(revision|episodeAfter|episodeWord) && next.text != "x":
		return false
	case s.ranged || s.listed:
		return !inSeason || t.value-last <= maxStride && (t.padded() || t.value == last+1 || !next.letters() || !next.near() || next.is(anyTag|ofWord))
	}
	return t.value == last+1 && t.digits == n.at(s.index-1).digits && (t.padded() || t.digits > 2 || t.gap == "_" && !next.letters())
}

// span extends a list of episodes up to last.
func span(episodes []int, last int) []int {
	for e := episodes[len(episodes)-1] + 1; e <= last; e++ {
		episodes = append(episodes, e)
	}
	return episodes
}

// decoded reads the match's numbers as codes, in which 102 is season 1, episode 2.
func (m match) decoded() match {
	if len(m.episodes) == 0 {
		return m
	}
	m.hasSeason, m.season = true, m.episodes[0]/100
	for i, code := range m.episodes {
		if code/100 != m.season {
			return doubt(m.start, m.end, "the episodes run into another season")
		}
		m.episodes[i] = code % 100
	}
	return m
}
