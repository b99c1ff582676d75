package medianame

import (
	"strconv"
	"strings"
)

const anyTag = tag | jargon | plain | language

// markWords gives each token the classes that the vocabulary has for it.
func (n *name) markWords() {
	words := lexicon()
	for i := 0; i < len(n.tokens); {
		end := n.wordEnd(i)
		for j := i; j < end; j++ {
			if t := n.at(j); t.letters() {
				t.class |= words[t.text]
				// Letters that a hash happens to hold are no tag; AAC in AAC2.0 is.
				if end > i+1 && (j > i || end > i+2) && !t.is(tag) {
					t.class &^= anyTag
				}
			}
		}
		if end > i+1 {
			n.mark(i, end, words[n.lower[n.at(i).start:n.at(end-1).end]]&(anyTag|source|resolution))
		}
		if next := n.at(end); len(next.gap) == 1 && next.text != "" && end == i+1 {
			n.mark(i, end+1, words[n.at(i).text+next.text]&(tag|source))
		}
		i = end
	}
}

// mark adds a class to tokens i to end, and notes their spelling if they can
// be a version label.
func (n *name) mark(i, end int, c class) {
	if c == 0 {
		return
	}
	for j := i; j < end; j++ {
		n.at(j).class |= c
		n.at(j).label = ""
	}
	if c&(resolution|source|revision) != 0 {
		n.at(i).label = n.raw[n.at(i).start:n.at(end-1).end]
	}
}

// markTags marks the tags that are known by their shape, so that no rule takes
// their digits for an episode or a year.
func (n *name) markTags() {
	for i := range n.tokens {
		t, next := n.at(i), n.at(i+1)
		switch {
		case !t.glued() && n.isChecksum(i):
			n.mark(i, n.wordEnd(i), tag|checksum)
		case t.is(checksum):
		case t.number() && next.glued() && (next.text == "p" || next.text == "i") && t.value >= 240 && t.digits <= 4:
			n.mark(i, i+2, tag|resolution)
			t.label = t.text + next.text
			if n.at(i+2).glued() && n.at(i+2).number() { // a frame rate
				n.mark(i+2, i+3, tag)
			}
		case n.isFrameSize(i):
			end := i + 2
			if !next.number() {
				end++
			}
			n.mark(i, end, tag|resolution)
			t.label = strconv.Itoa(n.at(end-1).value) + "p"
		case t.number() && len(next.gap) <= 1 && isUnit(next.text, t, next.glued()):
			n.mark(i, i+2, tag)
			if t.gap == "." && n.at(i-1).digits == 1 && t.digits == 1 || t.gap == "." && t.value == 976 {
				n.mark(i-1, i, tag)
			}
		case t.text == "v" && next.glued() && next.digits == 1 && !n.at(i+2).glued() && (!t.glued() || n.at(i-1).number()):
			n.mark(i, i+2, jargon|revision)
			t.label = "v" + next.text
		case n.isChannels(i):
			n.mark(i-1, i+2, tag)
		case t.number() && t.glued() && n.at(i-1).is(tag) && !n.at(i-1).is(source):
			t.class |= tag
		case isHeight(t) && (t.bracket != 0 && (n.at(i-1).is(anyTag) || next.is(anyTag)) && !n.closes(i) || next.is(tag) && next.near() && n.at(i-1).number()):
			t.class |= tag
		case t.text == "tt" && !t.glued() && next.glued() && next.digits >= 7:
			n.mark(i, i+2, tag)
		case i == 0 && n.holdsSite(0, 2) && n.at(2).dashed():
			n.mark(0, 2, tag)
		case t.text == "www" && next.gap == ".":
			n.mark(i, n.siteEnd(i), tag)
		case t.opens() && isIDKey(t.text) && next.text != "", t.opens() && t.bracket == '{' && t.text == "edition":
			for j, end := i, n.bracketEnd(i); j < end; j++ {
				n.at(j).class = tag | checksum
			}
		}
	}
}

func isHeight(t *token) bool {
	return t.text == "480" || t.text == "576" || t.text == "720" || t.text == "1080" || t.text == "2160"
}

func isUnit(word string, number *token, glued bool) bool {
	switch word {
	case "bit", "bits":
		return (number.value == 8 || number.value == 10 || number.value == 12) && (glued || number.value != 8)
	case "fps", "kbps", "kbit", "mbps", "mbit", "mbits", "khz":
		return true
	case "ch", "mb", "gb", "cd", "cds":
		return glued && !number.glued()
	}
	return false
}

// isFrameSize reports whether 1280x720 starts at i. 2009x103 is an episode.
func (n *name) isFrameSize(i int) bool {
	width, height := n.at(i), n.at(i+1)
	if width.digits < 3 || width.digits > 4 || width.value < 320 {
		return false
	}
	if height.text == "x" && len(height.gap) <= 1 {
		height = n.at(i + 2)
	} else if height.gap != "×" && height.gap != "*" {
		return false
	}
	return height.digits <= 4 && height.value >= 200 && height.value*3 > width.value
}

// isChannels reports whether token i starts a 5.1 or a 2.0 after a sound tag.
func (n *name) isChannels(i int) bool {
	t, next := n.at(i), n.at(i+1)
	return t.digits == 1 && next.digits == 1 && next.value <= 1 && len(next.gap) == 1 && len(t.gap) <= 1 &&
		(n.at(i-1).is(tag|jargon) || n.at(i-1).text == "dd") && !n.at(i-1).is(discWord|specialWord)
}

// isChecksum reports whether the word at i is eight hexadecimal digits.
func (n *name) isChecksum(i int) bool {
	t := n.at(i)
	end := n.wordEnd(i)
	word := n.lower[t.start:n.at(end-1).end]
	if len(word) != 8 || strings.Trim(word, "0123456789abcdef") != "" {
		return false
	}
	if t.opens() && n.closes(end-1) {
		return t.digits != 8 || !validDate(t.value/10000, t.value/100%100, t.value%100)
	}
	// E01E02E3 would pass as hexadecimal.
	return end > i+2 && strings.Trim(word, "0123456789e") != ""
}

// siteEnd returns the index after the web address that starts at i.
func (n *name) siteEnd(i int) int {
	for j := i + 2; j < i+9 && n.at(j).text != "" && len(n.at(j).gap) <= 1; j++ {
		if t := n.at(j); t.gap == "." && t.letters() && len(t.text) <= 4 {
			if n.at(j+1).gap == "." && len(n.at(j+1).text) == 2 && n.at(j+2).dashed() {
				j++
			}
			return j + 1
		}
	}
	return n.wordEnd(i + 1)
}

// skipPrefix finds where the title starts, after groups, sites and tags.
func (n *name) skipPrefix() {
	i := 0
	for i < len(n.tokens) {
		t := n.at(i)
		if t.is(tag) && t.bracket == 0 {
			i++
			continue
		}
		end := n.bracketEnd(i)
		group := t.bracket == '[' || t.bracket == '{' || t.bracket == '【' || t.bracket != 0 && t.is(tag)
		if !t.opens() || !group || end == len(n.tokens) {
			break
		}
		// In a name made only of brackets, the second holds the title.
		if i > 0 && !n.holds(i, end, anyTag) && n.at(end).bracket != 0 {
			break
		}
		n.fansub = n.fansub || !t.is(tag) && t.letters() && !n.holdsSite(i, end)
		i = end
	}
	n.first, n.from = i, i
	n.fansub = n.fansub || strings.HasPrefix(n.raw, "[") && i == 0
	for j := range n.tokens {
		t := n.at(j)
		n.fansub = n.fansub || t.is(checksum) && t.opens() && !isIDKey(t.text) && t.text != "edition"
		n.spaced = n.spaced || j > i && t.bracket == 0 && strings.Contains(t.gap, " ")
	}
}

func (n *name) holdsSite(i, end int) bool {
	last := n.at(end - 1)
	return end > i+1 && last.gap == "." && (last.text == "com" || last.text == "org" || last.text == "net")
}

// holds reports whether any of tokens i to end has the class.
func (n *name) holds(i, end int, c class) bool {
	for ; i < end; i++ {
		if n.at(i).is(c) {
			return true
		}
	}
	return false
}

// tagged reports whether the name carries release tags after its prefix.
func (n *name) tagged() bool {
	for i := n.first; i < len(n.tokens); i++ {
		if t := n.at(i); t.is(tag) && !t.is(checksum) {
			return true
		}
	}
	return false
}
