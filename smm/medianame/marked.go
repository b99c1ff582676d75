package medianame

import "strings"

// This file holds the rules for numbers that a letter or a word marks as an episode.

// seasonEpisode reads S01E02 and every looser or wordier form of it.
func seasonEpisode(n *name, _ clues) match {
	for i := range n.tokens {
		t, number := n.at(i), n.at(i+1)
		if !number.number() || number.digits > 4 || number.is(tag) || t.is(checksum) || i >= n.first && i < n.from {
			continue
		}
		short := t.text == "s" || t.text == "t" || t.text == "se" || t.text == "с"
		if !short && !t.is(seasonWord) && t.text != "series" || number.dashed() || short && !number.glued() && t.gap == "'" {
			continue
		}
		j := i + 2
		if n.at(j).is(ofWord) && n.at(j+1).number() && n.at(j+2).is(episodeWord) { // Season 2 of 5 Episode 3
			j += 2
		}
		if n.at(j).text == "x" && n.at(j+1).is(episodeWord) {
			j++
		}
		marker := n.at(j)
		switch {
		case marker.text == "cap" && n.at(j+1).digits > 2:
			continue // chapterCode reads it
		case t.text == "series" && (len(marker.text) < 2 || number.digits > 2), short && number.near() && !number.glued() && t.text != "s":
			continue
		case marker.is(episodeWord) || marker.text == "xe" || marker.text == "е" || marker.text == "x" && (marker.glued() || n.at(j+1).glued()):
			if j++; n.at(j).dashed() || n.at(j).opens() && !n.at(j).glued() && n.at(j).year() {
				continue
			}
		case t.text == "s" && number.glued() && !t.glued() && marker.digits == 2 && len(marker.gap) == 1 && (marker.gap != "-" || !n.moreSeasons(j) || !n.tagged()):
			// S01.02
		default:
			continue
		}
		if episode := n.at(j); episode.number() && episode.digits <= 5 && !episode.is(tag) {
			m := n.numbers(j, number.value)
			m.start, m.marked, m.hasSeason, m.season = i, true, true, number.value
			return m
		}
	}
	return match{}
}

// cross reads 1x02. A show's title may be "4x4" or "3x3 Eyes", so of several
// such pairs the one with a two-digit episode wins.
func cross(n *name, c clues) match {
	var best match
	for i := range n.tokens {
		j, ok := n.crossAt(i)
		if !ok || i >= n.first && i < n.from {
			continue
		}
		m := n.numbers(j, n.at(i).value)
		m.start, m.marked, m.hasSeason, m.season = i, true, true, n.at(i).value
		if n.at(j).digits > 1 {
			return m
		}
		isTitle := i == n.first && n.at(j+1).near() && !n.at(j+1).is(anyTag) || n.fansub
		if !best.found() && !isTitle {
			best = m
		}
	}
	if best.found() {
		if other := apply([]rule{airDate, leadingNumber, afterDash}, n, c); other.found() && other.end <= best.start && n.at(other.end).dashed() && (other.date != "" || n.at(other.start).padded()) {
			return match{}
		}
	}
	return best
}

// crossAt returns the index of the episode, if a pair such as 1x02 starts at i.
func (n *name) crossAt(i int) (int, bool) {
	season, x := n.at(i), n.at(i+1)
	if !season.number() || season.is(tag) || season.digits > 2 && !season.year() {
		return 0, false
	}
	j := i + 1
	if x.gap != "×" {
		j++
		if x.text != "x" && x.text != "х" && x.text != "xe" || len(x.gap) > 1 || n.at(j).gap != x.gap {
			return 0, false
		}
	}
	episode := n.at(j)
	return j, episode.number() && episode.digits <= 4 && !episode.is(tag) && (x.glued() || episode.digits > 1)
}

// chapterCode reads the Spanish Cap.102, which is season 1, episode 2.
func chapterCode(n *name, c clues) match {
	for i := n.from; i < len(n.tokens); i++ {
		code := n.at(i + 1)
		if n.at(i).text != "cap" || code.digits < 3 || code.digits > 4 || !code.near() {
			continue
		}
		if s := c.inName; s.found && s.number != code.value/100 {
			return doubt(i, i+2, n.quote(i, i+2)+" does not agree with the season in the name")
		}
		m := n.numbers(i+1, -1)
		if last := n.at(m.end); last.gap == "_" && last.value > code.value && last.value/100 == code.value/100 {
			m.episodes, m.end = span(m.episodes, last.value), m.end+1
		} else if len(m.episodes) == 2 {
			m.episodes = span(m.episodes[:1], m.episodes[1])
		}
		m = m.decoded()
		m.start, m.marked = i, true
		return m
	}
	return match{}
}

// episodeByWord reads a number that a word before or after it calls an episode.
func episodeByWord(n *name, c clues) match {
	for i := n.from; i < len(n.tokens); i++ {
		m := n.episodeAt(i)
		if !m.found() {
			continue
		}
		m.marked = true
		// In "2020-01-31 - Episode 5" and "03 - Episode 5" the words are a title.
		if date := airDate(n, c); date.date != "" && date.end <= i && n.at(date.end).dashed() {
			return date
		}
		if other := apply([]rule{leadingNumber, afterDash}, n, c); other.end <= i && len(other.episodes) > 0 &&
			n.at(other.start).padded() && n.at(other.end).dashed() && len(m.episodes) > 0 {
			if other.end == i && other.episodes[0] != m.episodes[0] {
				return doubt(other.start, m.end, n.quote(other.start, m.end)+" gives two different episode numbers")
			}
			return other
		}
		return m
	}
	return match{}
}

// longestMiniseries is the most episodes for which a release numbered E01, E02
// is taken for a show of one season. Longer shows are numbered so from their start.
const longestMiniseries = 20

// hangulOrdinal is 제 as fold spells it. Like 第, it stands before a count.
const hangulOrdinal = "\u110c\u1166"

func (n *name) episodeAt(i int) match {
	t, next := n.at(i), n.at(i+1)
	if t.is(tag) {
		return match{}
	}
	if t.text == "第" || t.text == hangulOrdinal {
		if value, end := n.hanNumber(i + 1); end > i+1 && n.at(end).is(episodeAfter) {
			return match{start: i, end: end + 1, episodes: []int{value}}
		}
		m := n.episodeAt(i + 1)
		if m.found() {
			m.start = i
		}
		return m
	}
	if t.number() && t.digits <= 4 && !t.year() && !n.at(i-1).is(seasonWord) || t.number() && n.at(i-1).is(seasonAfter) && n.at(i-2).number() {
		m := n.numbers(i, -1)
		if ordinal(n.at(m.end).text) {
			m.end++
		}
		after, following := n.at(m.end), n.at(m.end+1)
		total := n.at(i-1).text == "全" || n.at(i-1).text == "共" || n.at(i-1).is(ofWord)
		if after.is(episodeAfter) && after.near() && !total && (after.glued() || !following.number() || !following.near() || following.digits > 3 || following.is(tag)) {
			m.end++
			return n.withTotal(m)
		}
		if strings.HasSuffix(t.gap, "#") || strings.HasSuffix(t.gap, "＃") {
			if m := n.numbers(i, -1); !afterDash(n, clues{}).found() || t.dashed() {
				return m
			}
		}
	}
	if !t.is(episodeWord) || t.glued() && !n.at(i-1).year() && t.text == "e" || t.gap == "'" {
		return match{}
	}
	if len(t.text) > 6 && next.near() && len(next.text) > 2 && next.text[0] != 'v' && next.text[0] != 'i' && spelledNumber(next.text) > 0 {
		return match{start: i, end: i + 2, episodes: []int{spelledNumber(next.text)}}
	}
	if !next.number() || next.digits > 5 || next.is(tag) || next.opens() || next.year() && !next.glued() ||
		t.text == "e" && !next.glued() && (next.gap != "." || !next.padded()) || next.dashed() && len(t.text) < 5 {
		return match{}
	}
	m := n.numbers(i+1, -1)
	if t.text == "e" && n.at(m.end).glued() && !n.at(m.end).is(anyTag) && (len(n.at(m.end).text) > 1 || n.at(m.end+1).glued()) {
		return match{}
	}
	m.start = i
	m.miniseries = len(t.text) <= 2 && next.glued() && !n.fansub && i > n.first && next.value <= longestMiniseries && !t.dashed()
	return m
}

// countOf reads "2 of 6".
func countOf(n *name, _ clues) match {
	for i := n.from; i < len(n.tokens); i++ {
		t, total := n.at(i), n.at(i+2)
		if t.digits == 0 || t.digits > 3 || !n.at(i+1).is(ofWord) || total.digits == 0 || total.digits > 3 || total.value < t.value ||
			n.at(i-1).is(seasonWord|discWord) || t.is(tag) || total.is(tag) {
			continue
		}
		m := match{start: i, end: i + 3, episodes: []int{t.value}, marked: true, miniseries: !n.fansub}
		if n.at(i - 1).is(partWord) {
			m.start--
		}
		if other := afterDash(n, clues{}); other.found() && other.end <= m.start {
			return other
		}
		return m
	}
	return match{}
}

// miniseriesPart reads "Part 2" and "Chapter Two" in a name with no other number.
func miniseriesPart(n *name, _ clues) match {
	for i := n.from; i < len(n.tokens); i++ {
		t, next := n.at(i), n.at(i+1)
		if !t.is(partWord) && t.text != "chapter" || !next.near() || next.digits > 2 || next.is(tag) {
			continue
		}
		if value := max(next.value, spelledNumber(next.text)); value > 0 {
			if !n.tagged() && !n.at(i).dashed() && i > n.from && n.spaced {
				return doubt(i, i+2, n.quote(i, i+2)+" may be an episode's number or a part of its title")
			}
			return match{start: i, end: i + 2, episodes: []int{value}, miniseries: !n.fansub}
		}
	}
	return match{}
}
