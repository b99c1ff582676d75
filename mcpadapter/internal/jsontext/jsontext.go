// Package jsontext writes long runs of file names as JSON. A listing is escaped
// twice, as an array and then as the text of a result, and with encoding/json that
// took as long as reading the folders. The output is that of encoding/json without
// its escapes for HTML.
package jsontext

import (
	"bytes"
	"encoding/json"
	"io"
	"strings"
	"unicode/utf8"
)

// Array returns the strings as a JSON array, unless their bytes alone are over limit.
func Array(list []string, limit int) (array string, fits bool) {
	size := len("[]")
	for _, s := range list {
		size += len(s) + len(`"",`)
	}
	if size > limit {
		return "", false
	}
	var b strings.Builder
	b.Grow(size)
	b.WriteByte('[')
	for i, s := range list {
		if i > 0 {
			b.WriteByte(',')
		}
		WriteString(&b, s)
	}
	b.WriteByte(']')
	return b.String(), true
}

// A Writer is a buffer, which either cannot fail or keeps its error for later.
type Writer interface {
	io.StringWriter
	io.ByteWriter
}

// WriteString writes s as a JSON string.
//
//nolint:errcheck // see Writer
func WriteString(w Writer, s string) {
	w.WriteByte('"')
	for s != "" {
		plain := plainPrefix(s)
		w.WriteString(s[:plain])
		if plain == len(s) {
			break
		}
		s = s[plain:]
		_, size := utf8.DecodeRuneInString(s)
		w.WriteString(escape(s[:size]))
		s = s[size:]
	}
	w.WriteByte('"')
}

// plainPrefix returns how many bytes at the start of s need no escape.
func plainPrefix(s string) int {
	i := 0
	for i < len(s) {
		if len(s)-i >= 8 && arePlain(s[i:i+8]) {
			i += 8
			continue
		}
		for end := min(i+8, len(s)); i < end; {
			r, size := utf8.DecodeRuneInString(s[i:])
			if needsEscape(r, size) {
				return i
			}
			i += size
		}
	}
	return i
}

func needsEscape(r rune, size int) bool {
	return r < ' ' || r == '"' || r == '\\' || r == '\u2028' || r == '\u2029' || r == utf8.RuneError && size == 1
}

// arePlain tests eight bytes at once for being ASCII that needs no escape.
// Subtracting from each byte sets its top bit if the byte was smaller.
func arePlain(s string) bool {
	const each = 0x0101010101010101
	x := uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
		uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
	control := x - each*' '
	quote := (x ^ each*'"') - each
	backslash := (x ^ each*'\\') - each
	return (x|control|quote|backslash)&(each*0x80) == 0
}

// escape leaves the rare characters to encoding/json.
func escape(character string) string {
	switch character {
	case `"`:
		return `\"`
	case `\`:
		return `\\`
	case "\n":
		return `\n`
	}
	quoted, _ := json.Marshal(character) // a string always encodes
	return string(bytes.Trim(quoted, `"`))
}
