package medianame

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// maxName is the longest name that is read, in bytes. Disks allow 255
// characters at most, of up to four bytes each.
const maxName = 1024

// A token is a run of letters, a run of digits, or one Han character.
type token struct {
	text       string // in lower case, with ASCII digits
	gap        string // what stands between the token before and this one
	start, end int    // where it lies in name.raw
	value      int    // of a number
	digits     int    // of a number; 0 for letters
	bracket    rune   // the innermost open bracket, or 0
	class      class
	label      string // how a tag is spelled in a version label
}

func (t *token) is(c class) bool { return t.class&c != 0 }
func (t *token) number() bool    { return t.digits > 0 }
func (t *token) letters() bool   { return t.digits == 0 && t.text != "" }
func (t *token) padded() bool    { return t.digits > 1 && t.text[0] == '0' }

// glued reports whether nothing parts t from the token before it.
func (t *token) glued() bool { return t.gap == "" && t.start > 0 }

// opens reports whether t is the first token in a bracket.
func (t *token) opens() bool { return t.bracket != 0 && strings.ContainsFunc(t.gap, isOpening) }

// dashed reports whether a dash that parts two fields comes before t, as
// opposed to a hyphen inside a word.
func (t *token) dashed() bool {
	return utf8.RuneCountInString(t.gap) > 1 && strings.ContainsFunc(t.gap, isDash)
}

// near reports whether t follows the token before it as the next word does.
func (t *token) near() bool { return t.text != "" && strings.Trim(t.gap, " ._") == "" }

// year reports whether t could be the year of a release. Later years are left
// to titles, unless a bracket marks them.
func (t *token) year() bool {
	return t.digits == 4 && !t.is(tag) && t.value >= 1880 && (t.value < 2040 || t.value < 2100 && t.opens())
}

// A name is one file or folder name, cut into tokens.
type name struct {
	raw    string
	lower  string // raw with ASCII in lower case, so offsets hold for both
	tokens []token
	edge   token // what at returns beyond either end
	first  int   // the first token after a leading group or site
	from   int   // the first token that is not part of a known title
	spaced bool  // words are parted by spaces, so dots are punctuation
	fansub bool  // a leading group or a checksum shows anime conventions
}

// at returns token i, or an empty one, so that rules need no bounds checks.
func (n *name) at(i int) *token {
	if i < 0 || i >= len(n.tokens) {
		return &n.edge
	}
	return &n.tokens[i]
}

// newName cuts raw into tokens and marks the words that it knows.
func newName(raw string) *name {
	n := &name{raw: raw, lower: lowerASCII(raw), tokens: make([]token, 0, len(raw)/3+2)}
	n.cut()
	n.markWords()
	n.markTags()
	n.skipPrefix()
	return n
}

type runeKind uint8

const (
	separator runeKind = iota
	letter
	digit
	han
)

func kindOf(r rune) runeKind {
	switch {
	case 'a' <= r && r <= 'z':
		return letter
	case '0' <= r && r <= '9', '０' <= r && r <= '９':
		return digit
	case r < utf8.RuneSelf, r == 'º', r == 'ª':
		return separator
	case unicode.Is(unicode.Han, r):
		return han
	case unicode.IsLetter(r), unicode.IsMark(r):
		return letter
	}
	return separator
}

func (n *name) cut() {
	var open []rune
	last := 0
	for i := 0; i < len(n.lower); {
		r, size := utf8.DecodeRuneInString(n.lower[i:])
		kind := kindOf(r)
		if kind == separator {
			if isOpening(r) {
				open = append(open, r)
			} else if isClosing(r) && len(open) > 0 {
				open = open[:len(open)-1]
			}
			if r == '[' && strings.HasPrefix(n.lower[i+1:], "[") {
				size++ // a doubled bracket is a slip, and is seldom closed twice
			}
			i += size
			continue
		}
		end, ascii := i+size, size == 1
		for kind != han && end < len(n.lower) {
			r, size := utf8.DecodeRuneInString(n.lower[end:])
			if kindOf(r) != kind {
				break
			}
			end, ascii = end+size, ascii && size == 1
		}
		if kind == letter {
			end = i + n.beforeMarker(i, end)
		}
		t := token{text: n.lower[i:end], gap: n.raw[last:i], start: i, end: end}
		if !ascii {
			t.text = cmp.Or(fold(t.text), t.text) // a stray accent folds to nothing, and only the edge may be empty
		}
		if kind == digit {
			t.digits = len(t.text)
			for _, d := range t.text[:min(t.digits, 9)] {
				t.value = t.value*10 + int(d-'0')
			}
		}
		if len(open) > 0 {
			t.bracket = open[len(open)-1]
		}
		n.tokens = append(n.tokens, t)
		i, last = end, end
	}
	n.edge = token{gap: " ", start: len(n.raw), end: len(n.raw)}
}

// beforeMarker returns the length of the letters from i to end, less an S or an
// E that starts a number glued to them, as in "ShowS01E02" and "ShowEp02".
func (n *name) beforeMarker(i, end int) int {
	word, rest := n.raw[i:end], n.lower[end:]
	afterDigits := strings.TrimLeft(rest, "0123456789")
	switch digits := len(rest) - len(afterDigits); {
	case digits == 0 || len(word) < 3:
	case n.lower[end-1] == 's' && digits <= 2 && len(afterDigits) > 1 && afterDigits[0] == 'e' && kindOf(rune(afterDigits[1])) == digit:
		return len(word) - len("s")
	case digits > 1 && strings.EqualFold(word[len(word)-2:], "ep") && word[len(word)-2] == 'E':
		return len(word) - len("ep")
	}
	return len(word)
}

// wordEnd returns the index after the run of glued tokens that starts at i.
func (n *name) wordEnd(i int) int {
	for n.at(i + 1).glued() {
		i++
	}
	return i + 1
}

// bracketEnd returns the index after the bracket that holds token i.
func (n *name) bracketEnd(i int) int {
	for n.at(i+1).bracket != 0 && (!n.at(i+1).opens() || !n.closes(i)) {
		i++
	}
	return i + 1
}

// closes reports whether token i is the last in a bracket.
func (n *name) closes(i int) bool {
	return n.at(i).bracket != 0 && strings.ContainsFunc(n.raw[n.at(i).end:n.at(i+1).start], isClosing)
}

// spelled returns token i as the name has it.
func (n *name) spelled(i int) string { return n.raw[n.at(i).start:n.at(i).end] }

func isOpening(r rune) bool { return r == '(' || r == '[' || r == '{' || r == '【' || r == '（' }
func isClosing(r rune) bool { return r == ')' || r == ']' || r == '}' || r == '】' || r == '）' }
func isDash(r rune) bool    { return r == '-' || r == '–' || r == '—' || r == '‒' || r == '－' }

func lowerASCII(s string) string {
	var b strings.Builder
	b.Grow(len(s))
	for _, c := range []byte(s) {
		if 'A' <= c && c <= 'Z' {
			c += 'a' - 'A'
		}
		b.WriteByte(c)
	}
	return b.String()
}
