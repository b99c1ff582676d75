package medianame

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Key returns a value that is equal for two spellings of one title. It ignores
// letter case, accents, punctuation, spacing, "&" against "and", and a "The"
// at the start or, after a comma, at the end. It is for comparing, not showing.
func Key(title string) string {
	folded := strings.TrimSuffix(strings.TrimSpace(fold(title)), ", the")
	var key strings.Builder
	first := true
	for word := range strings.FieldsFuncSeq(folded, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsNumber(r) && !unicode.IsMark(r)
	}) {
		if word != "and" && (!first || word != "the") {
			key.WriteString(word)
		}
		first = false
	}
	if key.Len() == 0 {
		return folded // titles such as "+" and "?" are still not each other
	}
	return key.String()
}

// fold lowers s and drops accents and width, so that ÉPISODE reads as episode.
func fold(s string) string {
	if !strings.ContainsFunc(s, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return strings.ToLower(s)
	}
	return strings.ReplaceAll(strings.Map(func(r rune) rune {
		switch r = unicode.ToLower(r); {
		case 0x300 <= r && r <= 0x36f: // only these marks are accents; in other scripts they are vowels
			return -1
		case r == 'ı':
			return 'i'
		case r == 'ø':
			return 'o'
		case r == 'ł':
			return 'l'
		}
		return r
	}, norm.NFKD.String(s)), "ß", "ss")
}

// protect keeps rules away from a known title at the start of the name, and
// reports whether it is there.
func (n *name) protect(title string) bool {
	want := Key(title)
	if want == "" {
		return false
	}
	for _, start := range [...]int{n.first, 0} {
		rest, i := want, start
		for ; rest != "" && i < len(n.tokens); i++ {
			word := n.at(i).text
			if word == "and" || word == "the" && i == start {
				continue
			}
			var ok bool
			if rest, ok = strings.CutPrefix(rest, word); !ok {
				break
			}
		}
		if rest == "" && !n.at(i).glued() {
			n.first, n.from = start, i
			for j := start; j < i; j++ {
				n.at(j).class = 0
			}
			return true
		}
	}
	return false
}

// text returns tokens i to end as a title: with its own punctuation, with
// spaces between the words, and without what joined it to its neighbours.
func (n *name) text(i, end int) string {
	if i >= end {
		return ""
	}
	lead, trail := n.at(i).gap, n.raw[n.at(end-1).end:n.at(end).start]
	if _, after, ok := strings.Cut(lead, dash); ok && i > 0 {
		lead = after
	} else if i > 0 {
		lead = lead[afterLast(lead, " _-–—:,)]】"):]
		if !n.spaced || lead == "." {
			lead = strings.TrimLeft(lead, ".")
		}
	}
	if end < len(n.tokens) {
		if cut := strings.IndexFunc(trail, func(r rune) bool { return isOpening(r) || isDash(r) || r == '#' }); cut >= 0 {
			trail = trail[:cut]
		} else if n.at(end-1).gap != "." || len(n.at(end-1).text) > 1 {
			trail = strings.TrimSuffix(trail, ".") // it only parts the title from what follows
		}
	}
	s := lead + n.raw[n.at(i).start:n.at(end-1).end] + trail
	// After " - " an underscore is the title's own, unless it stands for a colon or a question mark.
	if !strings.Contains(n.at(i).gap, dash) || strings.Contains(s+" ", "_ ") {
		s = strings.ReplaceAll(s, "_", " ")
	}
	if !strings.Contains(n.raw[n.at(i).start:n.at(end-1).end], " ") && !n.fenced(i, end) {
		s = undot(s)
	}
	if n.at(i).bracket != '(' && n.at(i).opens() && n.bracketEnd(i) == end && n.at(end).bracket != '(' {
		s = strings.Trim(s, "[]【】 ") // a name made only of brackets
	}
	return trimTitle(s)
}

// fenced reports whether spaces part tokens i to end from the rest of the
// name, which makes the dots inside them punctuation, as in "S.W.A.T. - ".
func (n *name) fenced(i, end int) bool {
	before, after := strings.Contains(n.at(i).gap, " "), strings.Contains(n.at(end).gap, " ")
	dots := strings.Count(n.raw[n.at(i).start:n.at(end-1).end], ".")
	return (n.spaced || n.at(end).opens()) && after && (i == 0 || before) && (dots == 0 || i > 0 && n.at(i).dashed() || n.at(i).number())
}

func afterLast(s, chars string) int {
	i := strings.LastIndexAny(s, chars)
	if i < 0 {
		return 0
	}
	_, size := utf8.DecodeRuneInString(s[i:])
	return i + size
}

// undot turns the dots between words into spaces, and keeps those of initials.
func undot(s string) string {
	words := strings.Split(s, ".")
	initial := func(i int) bool {
		return i >= 0 && i < len(words) && len(words[i]) == 1 && 'A' <= words[i][0] && words[i][0] <= 'Z'
	}
	var b strings.Builder
	for i, word := range words {
		b.WriteString(word)
		switch {
		case initial(i) && initial(i+1):
			b.WriteByte('.')
		case initial(i) && initial(i-1) && i+1 < len(words):
			b.WriteString(". ")
		default:
			b.WriteByte(' ')
		}
	}
	return b.String()
}

// trimTitle collapses spaces and drops separators and unpaired brackets at the ends.
func trimTitle(s string) string {
	s = strings.Trim(strings.Join(strings.Fields(s), " "), " -–—,:;|")
	for _, pair := range [...][2]string{{"(", ")"}, {"[", "]"}, {"【", "】"}} {
		if !strings.Contains(s, pair[0]) {
			s = strings.TrimSuffix(s, pair[1])
		}
		if !strings.Contains(s, pair[1]) {
			s = strings.TrimPrefix(s, pair[0])
		}
	}
	return strings.TrimSpace(s)
}

// titleAndYear reads tokens n.first to end as a title that may end in a year.
func (n *name) titleAndYear(end int) (title string, year int) {
	if n.from < end {
		end = min(end, n.tail(max(n.from, n.first+1)))
	}
	for i := end - 1; i > n.first && i >= n.from; i-- {
		if t := n.at(i); t.year() && !t.glued() && (i == end-1 || t.opens()) {
			if n.at(i-1).year() && t.gap == "-" && i-1 > n.first { // 2008-2013
				i--
			}
			return n.text(n.first, i), n.at(i).value
		}
	}
	if t := n.at(end); t.year() && t.opens() {
		year = t.value
	}
	return n.text(n.first, end), year
}

// scrambled reports whether the name is a hash, which says nothing, whatever
// it happens to spell.
func (n *name) scrambled() bool {
	if len(n.raw) < 10 || n.wordEnd(0) < len(n.tokens) || len(n.raw) != utf8.RuneCountInString(n.raw) {
		return false
	}
	unknown := 0
	for i := range n.tokens {
		if t := n.at(i); t.letters() && t.class == 0 && t.text != "x" {
			unknown++
		}
	}
	return unknown >= 3 || len(n.raw) >= 16 && strings.Trim(n.lower, "0123456789abcdef") == ""
}
