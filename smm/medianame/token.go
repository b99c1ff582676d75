package medianame

import (
	"strings"
	"unicode/utf8"
)

// A token is a run of letters, a run of digits, or one Han character.
type token struct {
	text       string // in lower case, with ASCII digits
	gap        string // what stands between the token before and this one
	label      string // how a tag is spelled in a version label
	start, end int    // where it lies in name.raw
	value      int    // of a number
	digits     int    // of a number; 0 for letters
	bracket    rune   // the innermost open bracket, or 0
	class      class
	marks      gapMarks
}

// gapMarks says which kinds of character a gap holds.
type gapMarks uint8

const (
	hasSpace gapMarks = 1 << iota
	hasDash
	hasOpening
	hasClosing
	hasPunctuation // anything but a space, a dot or an underscore
)

func (t *token) is(c class) bool { return t.class&c != 0 }
func (t *token) number() bool    { return t.digits > 0 }
func (t *token) letters() bool   { return t.digits == 0 && t.text != "" }
func (t *token) padded() bool    { return t.digits > 1 && t.text[0] == '0' }

// count reports whether t is a number of at most so many digits, and no part of a tag.
func (t *token) count(digits int) bool { return t.digits > 0 && t.digits <= digits && !t.is(tag) }

// glued reports whether nothing parts t from the token before it.
func (t *token) glued() bool { return t.gap == "" && t.start > 0 }

// opens reports whether t is the first token in a bracket.
func (t *token) opens() bool { return t.bracket != 0 && t.marks&hasOpening != 0 }

// dashed reports whether a dash that parts two fields comes before t, as
// opposed to a hyphen inside a word.
func (t *token) dashed() bool { return t.marks&hasDash != 0 && utf8.RuneCountInString(t.gap) > 1 }

// near reports whether t follows the token before it as the next word does.
func (t *token) near() bool { return t.text != "" && t.marks&hasPunctuation == 0 }

// afterSpace reports whether the gap before t holds a space.
func (t *token) afterSpace() bool { return t.marks&hasSpace != 0 }

// word reports whether t is letters that no list of tags has.
func (t *token) word() bool { return t.letters() && !t.is(anyTag) }

// year reports whether t could be the year of a release.
func (t *token) year() bool {
	switch {
	case t.digits != 4, t.is(tag), t.value < 1880:
		return false
	case t.opens(): // "Tide (2049)"
		return t.value < 2100
	}
	return t.value < 2040 // "Blade Runner 2049"
}

func isOpening(r rune) bool { return marksOf(r)&hasOpening != 0 }
func isClosing(r rune) bool { return marksOf(r)&hasClosing != 0 }
func isDash(r rune) bool    { return marksOf(r)&hasDash != 0 }

func marksOf(r rune) gapMarks {
	switch r {
	case ' ':
		return hasSpace
	case '.', '_':
		return 0
	case '-', '–', '—', '‒', '－':
		return hasDash | hasPunctuation
	case '(', '[', '{', '【', '（':
		return hasOpening | hasPunctuation
	case ')', ']', '}', '】', '）':
		return hasClosing | hasPunctuation
	}
	return hasPunctuation
}

// lowerASCII lowers only ASCII letters, so that offsets hold for s and the result alike.
func lowerASCII(s string) string {
	var buffer [maxBytes]byte
	lower := append(buffer[:0], s...)
	for i, c := range lower {
		if c-'A' < 26 {
			lower[i] = c + 'a' - 'A'
		}
	}
	return string(lower)
}

func isDigits(s string) bool { return strings.Trim(s, "0123456789") == "" }
