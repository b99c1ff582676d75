package mailfolders_test

import (
	"errors"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	mf "github.com/folderkit/folderkit/mailfolders"
)

func TestNamesAreSpelledOutOnlyWhenTheyMustBe(t *testing.T) {
	for name, want := range map[string]string{
		`"R&D" \ 受信箱 👩‍💻`: `"R&D" \ 受信箱 👩‍💻`,
		"two\r\nlines":    `two\r\nlines`,
		"a\tb":            `a\tb`,
		"\x1b[2J\u009b":   `\x1b[2J\u009b`,
		"a\u2028b\u202ec": `a\u2028b\u202ec`,
		"Entw\xfcrfe":     `Entw\xfcrfe`,
	} {
		if got := (mf.Row{Path: []string{name}, Account: "me"}).String(); got != want+" (me)" {
			t.Errorf("%q is shown as %q, want %q", name, got, want)
		}
	}
}

func FuzzTextHasOneLineAFolder(f *testing.F) {
	f.Add("Inbox")
	f.Add("a\nb\x1b\xff\u2028")
	f.Fuzz(func(t *testing.T, s string) {
		problems := []mf.Problem{{Account: s, Err: errors.New(s)}}
		for _, text := range []string{
			mf.Result{Rows: []mf.Row{{Path: []string{s, s}, Account: s}}, Problems: problems}.Text(),
			mf.NamesResult{Names: []string{s}, Problems: problems}.Text(),
			mf.Result{KnownAccounts: []string{s}, Problems: problems}.Text(),
		} {
			if strings.Count(text, "\n") != 5 || !utf8.ValidString(text) ||
				strings.ContainsFunc(strings.ReplaceAll(text, "\n", ""), unicode.IsControl) {
				t.Fatalf("%q", text)
			}
		}
	})
}
