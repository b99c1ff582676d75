// Package shell spells the commands that the programs give a person to paste.
package shell

import (
	"runtime"
	"strings"
	"unicode"
)

// Quote returns text as one word for this system's shell.
func Quote(text string) string {
	if runtime.GOOS == "windows" {
		return quoteWindows(text)
	}
	return quotePOSIX(text)
}

func quotePOSIX(text string) string {
	if isPlain(text, "/") {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}

// quoteWindows uses double quotes, which cmd and PowerShell read alike, unless either
// would find something to expand in them. Then only PowerShell's own quotes are safe.
func quoteWindows(text string) string {
	switch {
	case isPlain(text, `\`):
		return text
	case !strings.ContainsAny(text, "$`%!\"“”„") && !strings.HasSuffix(text, `\`):
		return `"` + text + `"`
	}
	return "'" + strings.NewReplacer("'", "''", "‘", "‘‘", "’", "’’", "‚", "‚‚", "‛", "‛‛").Replace(text) + "'"
}

func isPlain(text, separator string) bool {
	return text != "" && !strings.ContainsFunc(text, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_-.:"+separator, r)
	})
}
