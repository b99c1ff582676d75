package outlook

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/folderkit/folderkit/mailfolders"
)

func TestParse(t *testing.T) {
	got := newFacts()
	err := got.parse("role inbox 7 t73,110\nids top 7 8 9\nnames t73,110 - t\nunread 1 missing value 2\nbelow 2 0 -\nids 7\nnames \ncount 7 38 5\ncount 8 3 missing value\ntotal 9 4\nrefused 9\nend\n")
	want := facts{
		roles:    []folder{{id: "7", name: "In", named: true, role: mailfolders.Inbox}},
		children: []folder{{id: "7", name: "In", named: true}, {id: "8", childless: true}, {id: "9", named: true}},
		refused:  []string{"9"},
		totals:   map[string]int{"7": 38, "8": 3, "9": 4},
		unread:   map[string]int{"7": 5},
	}
	if diff := cmp.Diff(want, got, cmp.AllowUnexported(facts{}, folder{})); err != nil || diff != "" {
		t.Errorf("error %v (-want +got):\n%s", err, diff)
	}
}

func TestLargeIDsComeAsReals(t *testing.T) {
	const out = "role inbox 5.36870912E+8 t\nids 6.0E+8 5.36870912E+8 2.147483647E+9\nnames t t\ncount 5.36870912E+8 1 0\nend"
	want := facts{
		roles:    []folder{{id: "536870912", named: true, role: mailfolders.Inbox}},
		children: []folder{{id: "536870912", parent: "600000000", named: true}, {id: "2147483647", parent: "600000000", named: true}},
		totals:   map[string]int{"536870912": 1},
		unread:   map[string]int{"536870912": 0},
	}
	for _, mark := range []string{".", ","} {
		got := newFacts()
		err := got.parse(strings.ReplaceAll(out, ".", mark))
		if diff := cmp.Diff(want, got, cmp.AllowUnexported(facts{}, folder{})); err != nil || diff != "" {
			t.Errorf("decimal mark %q: error %v (-want +got):\n%s", mark, err, diff)
		}
	}
}

func TestParseRefuses(t *testing.T) {
	for out, want := range map[string]error{
		"":                            mailfolders.ErrBadListing,
		"names t65":                   mailfolders.ErrBadListing,
		"Inbox, Sent\nend":            mailfolders.ErrBadListing,
		"names t65,,66\nend":          mailfolders.ErrBadListing,
		"ids top 1\nend":              mailfolders.ErrBadListing,
		"ids top -e\nnames t65\nend":  mailfolders.ErrBadListing,
		"ids top 1.5\nnames t65\nend": mailfolders.ErrBadListing,
		"ids NaN 1\nnames t65\nend":   mailfolders.ErrBadListing,
		"ids top 1 2\nnames t65\nend": errChanged,
	} {
		if err := new(newFacts()).parse(out); !errors.Is(err, want) {
			t.Errorf("parse(%q) = %v, want %v", out, err, want)
		}
	}
}

func TestAnyNameSurvives(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		names := rapid.SliceOf(rapid.String()).Draw(t, "names")
		out := "names"
		for _, name := range names {
			out += " t" + strings.ReplaceAll(strings.Trim(fmt.Sprint([]rune(name)), "[]"), " ", ",")
		}
		f := newFacts()
		if err := f.parse(out + "\nend\n"); err != nil || !slices.Equal(names, f.names) {
			t.Fatalf("got %q, %v", f.names, err)
		}
	})
}

func FuzzParse(f *testing.F) {
	f.Add("accounts t97\nrole trash 1 t66\nids top 1\nnames t66\ncount 1 2 3\nend")
	f.Add("ids\nend")
	f.Fuzz(func(t *testing.T, out string) {
		got := newFacts()
		if got.parse(out) != nil {
			return
		}
		for _, f := range slices.Concat(got.roles, got.children) {
			if f.id == "" || strings.Trim(f.id, "0123456789") != "" {
				t.Fatalf("the ID %q would become an argument", f.id)
			}
		}
	})
}

// TestScriptOnlyReads stands in for a review of each change to the script.
func TestScriptOnlyReads(t *testing.T) {
	writes := regexp.MustCompile(`(?m)\b(do shell script|run script|make new|delete|move|send|open)\b|\bset ([^ ]+ of [^ ]+)`)
	for _, m := range writes.FindAllStringSubmatch(script, -1) {
		if !strings.HasPrefix(m[2], "end of the") {
			t.Errorf("the script has %q", m[0])
		}
	}
	if strings.ContainsFunc(script, func(r rune) bool { return r > '~' }) {
		t.Error("the script must be ASCII, to compile the same in every locale")
	}
}
