package medianame

// looseNumbers are the numbers among a name's words that could be its episode's.
type looseNumbers struct {
	count  int
	first  match
	wide   int   // how many have several digits
	padded match // has a leading zero
	last   match // ends a field
	any    match // the last that is long enough, or well enough placed, to be one at all
}

// looseNumber reads a number among the words, if one stands out: by a leading
// zero, by coming last, or by being the only one.
func looseNumber(n *name, c clues) match {
	var found looseNumbers
	for i := n.from; i < len(n.tokens); i++ {
		t := n.at(i)
		if t.is(tag) && t.bracket == 0 && (found.count > 0 || !n.fansub) {
			break
		}
		if m := n.doubleCode(i); m.found() {
			return m
		}
		if t.bracket != 0 && !n.endsTitleBracket(i) {
			continue
		}
		if n.bare(i, c) || n.gluedCode(i) {
			m := n.counted(i, c)
			found.add(n, m, c)
			i = m.end - 1
		}
	}
	return found.choose(n, c)
}

func (l *looseNumbers) add(n *name, m match, c clues) {
	t, ends := n.at(m.start), n.ends(m.end)
	if l.count == 0 {
		l.first = m
	}
	l.count++
	l.wide += min(t.digits-1, 1)
	afterTitle := n.startsWithTitle() && m.start == n.from
	if t.digits > 1 || c.season().found || afterTitle {
		l.any = m
	}
	if t.padded() && (!l.padded.found() || ends && !n.ends(l.padded.end)) { // "Tide 00 Ebb 07"
		l.padded = m
	}
	// In "Tide 14 - Ebb 2" the first field has the number.
	settled := n.at(l.last.end).dashed() && n.at(l.last.start).digits > 1
	if ends && m.start > n.first && !settled {
		l.last = m
	}
}

func (l *looseNumbers) choose(n *name, c clues) match {
	switch {
	case l.count == 0:
		return match{}
	case l.endsTitle(n):
		return n.doubt(l.last.start, l.last.end, UnclearNumber, "may be an episode's number or a part of the title")
	case l.paddedWins(n):
		return n.weigh(l.padded, c)
	case l.followsSeason(n, c):
		return l.first
	case l.lastWins(n, c):
		return n.weigh(l.last, c)
	case l.onlyOneWins(n, c):
		return n.weigh(l.any, c)
	case c.inFolder.found && l.first.start == n.first && !l.last.found(): // "Season 2/16 12 Gulls"
		return n.weigh(l.first, c)
	case miniseriesPart(n, c).found():
		return match{}
	}
	return match{start: n.from, end: len(n.tokens), doubt: UnclearNumber, reason: "no number in the name is clearly the episode's"}
}

// endsTitle reports whether the name is just "Tide 2".
func (l *looseNumbers) endsTitle(n *name) bool {
	oneDigit := !l.any.found() && len(l.last.episodes) == 1
	return oneDigit && !n.fansub && n.tail(n.from) == len(n.tokens)
}

func (l *looseNumbers) paddedWins(n *name) bool {
	switch {
	case !l.padded.found():
		return false
	case !n.fansub, n.ends(l.padded.end):
		return true
	}
	return !l.last.found() || n.at(l.last.start).digits == 1 // in "[Grp] Tide 00 12" the first is the title's
}

// followsSeason reports whether the name is like "Tide Season 2 13 Ebb 14".
func (l *looseNumbers) followsSeason(n *name, c clues) bool {
	return c.inName.found && l.first.start == c.inName.end && n.at(l.first.start).digits == 2
}

func (l *looseNumbers) lastWins(n *name, c clues) bool {
	rival := c.season().found && l.count > 1 && n.bare(n.first, c) // "Season 2/12 Ebb 2"
	return l.last.found() && !rival
}

func (l *looseNumbers) onlyOneWins(n *name, c clues) bool {
	switch {
	case !l.any.found():
		return false
	case l.count > 1: // "Tide.5.307.Ebb.DVDRip"
		return l.wide == 1 && n.at(l.any.start).digits == 3
	case c.season().found: // "Season 2/16 Ebb"
		return true
	case l.any.start == n.first: // "12 Monkeys"
		return false
	case n.fansub, n.tagged(), !n.spaced:
		return true
	}
	return l.any.start == n.from || n.at(l.any.start).digits == 3 // "Tide 213 Ebb", but not "The 12 Gulls"
}

// endsTitleBracket reports whether token i is the 03 of "[Grp][Tide 03][720p]".
func (n *name) endsTitleBracket(i int) bool {
	return n.at(n.first).bracket != 0 && n.bracketEnd(n.first) == i+1
}

// gluedCode reports whether token i ends a shortened name such as "hl102" or "grp-hl03".
func (n *name) gluedCode(i int) bool {
	t, word := n.at(i), n.at(i-1)
	switch {
	case !t.glued(), !t.count(3), n.at(i + 1).glued():
		return false
	case t.digits < 3 && !t.padded(): // "Tide2"
		return false
	case len(word.text) < 2, word.is(anyTag | seasonWord | partWord | discWord | countWord): // "t03", "vol03"
		return false
	}
	return i-1 == n.first || i-1 == n.groupEnd()
}

// doubleCode reads 10708 and 107108 in a scene release: season 1, episodes 7 and 8.
func (n *name) doubleCode(i int) match {
	t := n.at(i)
	if t.digits < 5 || !t.count(6) || !n.at(i+1).is(tag) {
		return match{}
	}
	season, first := t.value/10000, t.value/100%100
	if t.digits == 6 && t.value%1000 == t.value/1000+1 {
		season, first = t.value/100000, t.value/1000%100
	}
	if t.value%100 != first+1 {
		return match{}
	}
	return match{start: i, end: i + 1, hasSeason: true, season: season, episodes: []int{first, first + 1}}
}
