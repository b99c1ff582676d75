package medianame

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// maxBytes is the longest name that every disk takes.
const maxBytes = 255

const zeroWidthJoiner = '\u200d'

// trailingMarks may not end a name: Windows drops a dot or a space, and the rest would dangle.
const trailingMarks = ". -–—,;"

// portable rewrites a title with only characters that every system allows in a
// name, keeping it as readable as it can.
func portable(title string) string {
	if title == "" || isPlainText(title) {
		return title
	}
	var b strings.Builder
	for i, r := range title {
		switch {
		case r == ':' && strings.HasPrefix(title[i+1:], " "):
			b.WriteString(" -")
		case strings.ContainsRune(`:/\|`, r):
			b.WriteByte('-')
		case r == '"':
			b.WriteByte('\'')
		case unicode.IsSpace(r):
			b.WriteByte(' ')
		case strings.ContainsRune("<>?*\ufffd\ufeff", r), unicode.In(r, unicode.Cc, unicode.Bidi_Control):
		default:
			b.WriteRune(r)
		}
	}
	// A leading dot hides a file, and a leading dash makes it an option.
	s := strings.TrimLeft(strings.Join(strings.Fields(norm.NFC.String(b.String())), " "), ". -–—,;")
	return guardDevice(trimEnd(s))
}

func trimEnd(s string) string { return strings.TrimRight(s, " -–—,;") }

// guardDevice changes a title such as "Nul.x", which Windows would take for a
// device whatever followed it.
func guardDevice(title string) string {
	if base, rest, ok := strings.Cut(title, "."); ok && isDevice(base) {
		return strings.TrimSpace(strings.TrimSpace(base) + " " + strings.TrimLeft(rest, ". "))
	}
	return title
}

func isDevice(base string) bool {
	base = strings.TrimSpace(base)
	if len(base) > len("conout$") {
		return false
	}
	base = strings.ToLower(base)
	if len(base) > 3 && (base[:3] == "com" || base[:3] == "lpt") {
		return utf8.RuneCountInString(base) == 4 && strings.ContainsAny(base[3:], "0123456789¹²³")
	}
	return oneOf(base, "con", "prn", "aux", "nul", "conin$", "conout$")
}

// finish makes a whole name safe: Windows drops a final dot, and reserves the
// names of devices.
func finish(name string) string {
	name = strings.TrimRight(name, trailingMarks)
	if isDevice(name) {
		return name + "_"
	}
	return name
}

// fit shortens s to at most size bytes, never parting a letter from its
// accents or an emoji from what is joined to it.
func fit(s string, size int) string {
	if len(s) <= size {
		return s
	}
	for cut := size; cut > 0; cut-- {
		if !utf8.RuneStart(s[cut]) {
			continue
		}
		next, _ := utf8.DecodeRuneInString(s[cut:])
		last, _ := utf8.DecodeLastRuneInString(s[:cut])
		skinTone := 0x1f3fb <= next && next <= 0x1f3ff
		if !unicode.IsMark(next) && !skinTone && next != zeroWidthJoiner && last != zeroWidthJoiner {
			return trimEnd(s[:cut])
		}
	}
	return ""
}

// plainer replaces what is read as more than text: the brackets that mark tags
// and groups, and the underscores that stand for spaces.
func plainer(s string) string {
	return portable(strings.Map(func(r rune) rune {
		switch {
		case isOpening(r):
			return '('
		case isClosing(r):
			return ')'
		case r == '_':
			return ' '
		}
		return r
	}, s))
}
