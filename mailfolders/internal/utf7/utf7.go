// Package utf7 is the modified UTF-7 in which IMAP sends folders' names (RFC
// 3501, section 5.1.3), and in which some programs keep them on disk.
package utf7

import (
	"encoding/base64"
	"encoding/binary"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// Decode returns the name that the encoded one stands for. Many servers and
// programs write UTF-8 instead, so a name that is not exactly what an encoder
// would write, such as "R&D", is taken as it is.
func Decode(name string) string {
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

// Encode is for tests that build mailboxes. It also encodes the characters in
// reserved, as Courier does with "." and "/".
func Encode(name, reserved string) string {
	var b strings.Builder
	var run []byte
	flush := func() {
		if len(run) > 0 {
			b.WriteString("&" + strings.ReplaceAll(base64.RawStdEncoding.EncodeToString(run), "/", ",") + "-")
		}
		run = nil
	}
	for _, r := range name {
		if isPlain(r) && !strings.ContainsRune(reserved, r) {
			flush()
			b.WriteString(strings.ReplaceAll(string(r), "&", "&-"))
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			run = binary.BigEndian.AppendUint16(run, unit)
		}
	}
	flush()
	return b.String()
}
