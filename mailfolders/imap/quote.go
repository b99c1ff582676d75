package imap

import (
	"fmt"
	"strings"
	"unicode"
)

const (
	// maxQuote is the most characters of a server's words that an error holds.
	maxQuote = 200
	// echoRun is how many bytes of a secret in a row count as an echo.
	echoRun = 4
)

// quote returns what the server said, in brackets, for an error. It returns
// nothing if any part of the secret is in it. Cutting the secret out would not
// do, because an echo may be shortened, escaped or in capitals. For the same
// reason the original error is never wrapped.
func (s *session) quote(err error) string {
	text := fmt.Sprintf("%.*s", maxQuote, err.Error())
	for _, secret := range s.sent {
		if shareRun(text, secret) || shareRun(skeleton(text), skeleton(secret)) {
			return ""
		}
	}
	return fmt.Sprintf(" (%q)", text)
}

func shareRun(text, secret string) bool {
	run := min(echoRun, len(secret))
	for i := 0; i+run <= len(secret); i++ {
		if strings.Contains(text, secret[i:i+run]) {
			return true
		}
	}
	return false
}

// skeleton keeps what survives quoting and changes of case.
func skeleton(s string) string {
	return strings.Map(func(r rune) rune {
		if r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, s)
}
