package maildir

import (
	"encoding/base64"
	"encoding/binary"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

const inboxName = "INBOX"

// dottedPath splits a Maildir++ name such as ".A.B". mbsync leaves the inbox's
// name out of its children's: "..B".
func dottedPath(name string) []string {
	path := strings.Split(name[1:], ".")
	if path[0] == "" {
		path[0] = inboxName
	}
	for i, element := range path {
		path[i] = decodeName(element)
	}
	return path
}

// decodeName undoes IMAP's modified UTF-7, in which Dovecot and Courier keep
// names on disk. Other programs write UTF-8, so a name that is not exactly
// what an encoder would write, such as "R&D", is taken as it is.
func decodeName(name string) string {
	if !strings.Contains(name, "&") || strings.ContainsFunc(name, func(r rune) bool { return !isPlain(r) }) {
		return name
	}
	var b strings.Builder
	for rest := name; ; {
		plain, shifted, found := strings.Cut(rest, "&")
		b.WriteString(plain)
		if !found {
			return b.String()
		}
		run, after, closed := strings.Cut(shifted, "-")
		text, ok := decodeRun(run)
		if !closed || !ok {
			return name
		}
		b.WriteString(text)
		rest = after
	}
}

func isPlain(r rune) bool { return r >= ' ' && r <= '~' }

// decodeRun decodes what stands between "&" and "-".
func decodeRun(run string) (text string, ok bool) {
	if run == "" {
		return "&", true
	}
	raw, err := base64.RawStdEncoding.Strict().DecodeString(strings.ReplaceAll(run, ",", "/"))
	if err != nil || len(raw)%2 != 0 {
		return "", false
	}
	units := make([]uint16, len(raw)/2)
	for i := range units {
		units[i] = binary.BigEndian.Uint16(raw[2*i:])
	}
	runes := utf16.Decode(units)
	// Plain characters stand for themselves, but for the two that a
	// Maildir++ name cannot otherwise hold.
	if slices.ContainsFunc(runes, func(r rune) bool {
		return r == utf8.RuneError || isPlain(r) && r != '.' && r != '/'
	}) {
		return "", false
	}
	return string(runes), true
}
