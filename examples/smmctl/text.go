package main

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

// printable spells out whatever a terminal would obey, or reorder the line for,
// rather than show.
func printable(text string) string {
	if isPlainASCII(text) {
		return text
	}
	var b strings.Builder
	for {
		at := strings.IndexFunc(text, isUnprintable)
		if at < 0 {
			return b.String() + text
		}
		_, size := utf8.DecodeRuneInString(text[at:])
		b.WriteString(text[:at] + strings.Trim(strconv.QuoteToASCII(text[at:at+size]), `"`))
		text = text[at+size:]
	}
}

func isUnprintable(r rune) bool {
	return unicode.IsControl(r) || r == utf8.RuneError || unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// isPlainASCII lets most names skip the work that other scripts need.
func isPlainASCII(text string) bool {
	for i := range len(text) {
		if text[i] < ' ' || text[i] > '~' {
			return false
		}
	}
	return true
}

// width returns how many columns text takes once it is printable.
func width(text string) int {
	if isPlainASCII(text) {
		return len(text)
	}
	return uniseg.StringWidth(printable(text))
}

// fitting returns how many bytes of printable text fit in a number of columns.
func fitting(text string, columns int) (size int) {
	if isPlainASCII(text) {
		return max(min(len(text), columns), 0)
	}
	for rest, state := text, -1; rest != ""; size = len(text) - len(rest) {
		var taken int
		_, rest, taken, state = uniseg.FirstGraphemeClusterInString(rest, state)
		columns -= taken
		if columns < 0 {
			break
		}
	}
	return size
}

// lineEnd returns where printable text has to go on in the next line: after a
// space or a slash if that leaves the line half full, else in the middle of a word.
func lineEnd(text string, columns int) int {
	end := fitting(text, columns)
	if end == len(text) {
		return end
	}
	if at := strings.LastIndexAny(text[:end], ` /\`); at >= end/2 {
		return at + 1
	}
	if at := strings.LastIndexByte(text[:end], '.'); at >= end/2 {
		return at + 1
	}
	_, first := utf8.DecodeRuneInString(text)
	return max(end, first)
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}
