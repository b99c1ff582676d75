package medianame

import "strings"

// This file holds the rules for numbers that only their place marks as an episode.

// bare reports whether token i is a number that stands by itself and that
// nothing else claims.
func (n *name) bare(i int, c clues) bool {
	t, before, next := n.at(i), n.at(i-1), n.at(i+1)
	switch {
	case !t.number() || t.digits > 4 || t.is(tag|jargon) || t.year() || i < n.from:
		return false
	case c.inName.found && i >= c.inName.start && i < c.inName.end:
		return false
	case t.glued() && !before.is(specialWord) && before.text[0] < 0x80:
		return false
	case i > n.from && before.is(partWord|discWord|countWord) && t.near() && (before.text != "no" || !t.padded()), before.text == "chapter":
		return false
	case next.glued():
		return next.is(revision|tag) || len(next.text) == 1 && next.text <= "c" && !n.at(i+2).glued() || next.text == "end"
	}
	return next.gap != "-" || !next.letters() || next.is(anyTag) || t.padded() || i == n.first || !n.spaced
}

// ends reports whether a field of the name ends before token i.
func (n *name) ends(i int) bool {
	t := n.at(i)
	return i >= len(n.tokens) || t.dashed() || t.opens() || t.is(anyTag|specialWord) || t.text == "end" || t.glued()
}

// counted reads the number at i, as a code if the season that is known says so.
func (n *name) counted(i int, c clues) match {
	m := n.numbers(i, -1)
	if s, t := c.season(), n.at(i); s.found && t.digits > 2 && t.value/100 == s.number && s.number > 0 && t.value%100 != 0 && !n.fansub {
		return m.decoded()
	}
	return m
}

// pair reads a season and an episode with only a dot or a hyphen between them.
func pair(n *name, c clues) match {
	for i := n.from; i < len(n.tokens) && !n.fansub && !n.at(i).is(tag); i++ {
		season, episode := n.at(i), n.at(i+1)
		if !n.bare(i, c) || !n.bare(i+1, c) || season.digits > 2 || episode.digits != 2 || c.inName.found ||
			n.at(i-1).number() && !n.at(i-1).year() && i > n.from || n.at(i+2).digits == 2 && n.at(i+2).gap == episode.gap {
			continue
		}
		agrees := c.inFolder.found && c.inFolder.number == season.value
		m := match{start: i, end: i + 2, hasSeason: true, season: season.value, episodes: []int{episode.value}}
		switch hyphen := episode.gap == "-"; {
		case c.inFolder.found && !agrees:
		case hyphen && agrees && season.digits == 2 && episode.value == season.value+1:
			return doubt(i, i+2, n.quote(i, i+2)+" may be two episodes, or a season and an episode")
		case hyphen && (agrees || season.digits == 1 && (i == n.first || episode.padded()) || episode.value <= season.value):
			return m
		case episode.gap == "." && (agrees || n.spaced || season.bracket != 0 || i == n.first || episode.value != season.value+1 || season.digits == 1):
			return m
		}
	}
	return match{}
}

// leadingNumber reads a number that starts the name and cannot start a title.
func leadingNumber(n *name, c clues) match {
	i := n.first
	if !n.bare(i, c) {
		if i == 1 && n.at(0).number() && n.at(0).digits <= 3 { // [02] Title
			return match{start: 0, end: 1, episodes: []int{n.at(0).value}}
		}
		return match{}
	}
	m := n.counted(i, c)
	next := n.at(m.end)
	// "86 - 03" and "009 Re - 03 [1080p]" start with a title.
	if other := afterDash(n, c); other.found() && other.start >= m.end && n.ends(other.end) && n.at(other.start).digits > 1 &&
		(!n.at(i).padded() || n.fansub || other.start == m.end) {
		if other.start == m.end && n.at(i).padded() && !n.fansub {
			return doubt(i, other.end, n.quote(i, other.end)+" gives two different episode numbers")
		}
		return match{}
	}
	apart := n.ends(m.end) && !next.opens() || strings.HasPrefix(next.gap, ". ") || next.gap == "-" && n.at(i).digits == 2
	if n.at(i).padded() || apart || m.hasSeason || len(m.episodes) > 1 && n.at(i).digits > 1 {
		return n.weigh(m, c)
	}
	return match{}
}

// afterDash reads "Show - 02", the way of anime groups.
func afterDash(n *name, c clues) match {
	var best match
	for i := max(n.from, n.first+1); i < len(n.tokens); i++ {
		t := n.at(i)
		if !t.dashed() || !n.bare(i, c) || t.bracket != 0 && !t.opens() {
			continue
		}
		m := n.counted(i, c)
		if before := n.at(i - 1); n.fansub && before.padded() && before.value == 1 && t.value >= 10 && t.value < maxEpisodes && n.bare(i-1, c) {
			return match{start: i - 1, end: i + 1, episodes: span([]int{1}, t.value)}
		}
		if t.padded() || t.digits > 1 && n.ends(m.end) {
			return m
		}
		if !best.found() && (n.ends(m.end) || t.digits > 1 && !n.laterPadded(i, c)) && (i > n.first+1 || !n.bare(n.first, c) || n.ends(m.end)) {
			best = m
		}
	}
	return best
}

func (n *name) laterPadded(i int, c clues) bool {
	for i++; i < len(n.tokens) && !n.at(i).is(tag); i++ {
		if n.at(i).padded() && n.bare(i, c) {
			return true
		}
	}
	return false
}

// inBrackets reads a number that has a bracket to itself.
func inBrackets(n *name, c clues) match {
	for i := n.from; i < len(n.tokens); i++ {
		t := n.at(i)
		if !t.opens() || !n.bare(i, c) || isHeight(t) || t.digits == 1 && t.bracket == '(' && !n.at(i+1).number() {
			continue
		}
		m := n.counted(i, c)
		last := m.end - 1
		for n.at(last+1).is(revision) || n.at(last+1).text == "end" {
			last++
		}
		if !n.closes(last) && !n.closes(m.end-1) {
			continue
		}
		// In "Show 12 (116)" the bracket holds a second count.
		if before := n.at(i - 1); t.bracket == '(' && before.digits > 1 && n.bare(i-1, c) && len(m.episodes) == 1 {
			continue
		}
		return m
	}
	return match{}
}

// looseNumber reads a number among the words, if one stands out: by a leading
// zero, by coming last, or by being the only one.
func looseNumber(n *name, c clues) match {
	var padded, last, only match
	count := 0
	for i := n.from; i < len(n.tokens); i++ {
		t := n.at(i)
		if t.is(tag) && t.bracket == 0 && (count > 0 || !n.fansub) {
			break
		}
		if m := n.doubleCode(i); m.found() {
			return m
		}
		if !n.bare(i, c) && !n.gluedCode(i) || t.bracket != 0 && !n.inTitleBracket(i) {
			continue
		}
		m := n.counted(i, c)
		if count++; t.digits > 1 || c.season().found || i == n.from && n.from > n.first {
			only = m
		}
		if t.padded() && (!padded.found() || n.ends(m.end) && !n.ends(padded.end)) {
			padded = m
		}
		if n.ends(m.end) && i > n.first && (!last.found() || !n.at(last.end).dashed() || n.at(last.start).digits == 1) {
			last = m
		}
		i = m.end - 1
	}
	switch start := n.at(only.start); {
	case count == 1 && !only.found() && !n.fansub && n.tail(n.from) == len(n.tokens) && len(last.episodes) == 1:
		return doubt(last.start, last.end, n.quote(last.start, last.end)+" may be an episode's number or a part of the title")
	case padded.found() && (!last.found() || n.ends(padded.end) || n.at(last.start).digits == 1 || !n.fansub):
		return n.weigh(padded, c)
	case last.found() && (!c.season().found || count == 1 || !n.bare(n.first, c)):
		return n.weigh(last, c)
	case count == 1 && only.found() && (only.start > n.first || c.season().found) && (n.fansub || c.season().found || n.tagged() || !n.spaced || only.start == n.from || start.digits == 3):
		return n.weigh(only, c)
	case count > 0 && !miniseriesPart(n, c).found():
		return doubt(n.from, len(n.tokens), "no number in the name is clearly the episode's")
	}
	return match{}
}

// inTitleBracket reports whether token i ends a bracket that holds the title.
func (n *name) inTitleBracket(i int) bool {
	return n.at(n.first).bracket != 0 && n.bracketEnd(n.first) == i+1 && i > n.first
}

// gluedCode reports whether token i ends a shortened name such as "hl102".
func (n *name) gluedCode(i int) bool {
	t, before := n.at(i), n.at(i-1)
	return t.glued() && (t.digits == 3 || t.digits == 2 && t.padded()) && !t.is(tag) && len(before.text) > 1 && !before.glued() &&
		!before.is(anyTag|seasonWord|partWord|discWord|countWord) && !n.at(i+1).glued() && (i-1 == n.first || n.at(i-1).gap == "-" && i-2 == n.first)
}

// doubleCode reads 10708 in a scene release: season 1, episodes 7 and 8.
func (n *name) doubleCode(i int) match {
	t := n.at(i)
	if a, b := t.value/100%100, t.value%100; (t.digits == 5 || t.digits == 6) && b == a+1 && a > 0 && !t.glued() && n.at(i+1).is(tag) {
		return match{start: i, end: i + 1, hasSeason: true, season: t.value / 10000, episodes: []int{a, b}}
	}
	return match{}
}

// longestSeason is the highest episode that a code such as 124 is believed to hold.
const longestSeason = 30

// weigh decides whether an unmarked 102 is episode 102 or season 1, episode 2.
// Anime groups mean the first and scene releases the second; of anyone else it
// cannot be known.
func (n *name) weigh(m match, c clues) match {
	t := n.at(m.start)
	episode := t.value % 100
	if m.hasSeason || m.unsure != "" || t.value < 100 || n.fansub || c.inName.found {
		return m
	}
	couldBeCode := episode > 0 && episode <= longestSeason
	switch {
	case couldBeCode && !c.inFolder.found && (t.padded() || n.tagged() || !n.spaced && m.start > n.first && t.gap == "."):
		return m.decoded()
	case len(m.episodes) > 1 || c.inFolder.found && !couldBeCode:
		return m
	case couldBeCode || !n.tagged() && m.start > n.first && n.from == n.first:
		return doubt(m.start, m.end, n.quote(m.start, m.start+1)+" may be a season and an episode, or an episode counted from the show's start")
	}
	return m
}
