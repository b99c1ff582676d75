package main

import (
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestParsePrintsOneObjectALine(t *testing.T) {
	const special = `{"title":"Ebb & Flow","season":0,"episodes":[1]}` + "\n"
	for _, tt := range []struct{ name, args, in, want string }{
		{"season 0 is printed", "", "Ebb & Flow S00E01.mkv\n", special},
		{"byte-order mark and CRLF", "-kind episode", "\ufeffEbb & Flow S00E01.mkv\r\nEbb & Flow S00E01.mkv", special + special},
		{"UTF-16, as PowerShell saves", "", "\xff\xfe1\x00x\x000\x002\x00\r\x00\n\x00", `{"season":1,"episodes":[2]}` + "\n"},
		{"an absolute number has no season", "", "[Grp] Tide - 137.mkv", `{"title":"Tide","episodes":[137],"absolute":true}` + "\n"},
		{"a blank line keeps its place", "", "\n", `{"unsure":"the name has no episode number or date"}` + "\n"},
		{"film", "-kind movie", "Tide.1999.CD2.avi\n", `{"title":"Tide","year":1999,"part":2}` + "\n"},
		{"no input", "", "", ""},
	} {
		t.Run(tt.name, func(t *testing.T) {
			var out strings.Builder
			if err := parse(strings.Fields(tt.args), strings.NewReader(tt.in), &out, io.Discard); err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(tt.want, out.String()); diff != "" {
				t.Errorf("(-want +got)\n%s", diff)
			}
		})
	}
}

func TestParseExplainsBadUsage(t *testing.T) {
	for args, want := range map[string]string{"-kind song": "use episode or movie", "a.mkv": "on standard input", "-x": "Usage: smmctl parse"} {
		var stderr strings.Builder
		err := parse(strings.Fields(args), strings.NewReader(""), io.Discard, &stderr)
		if !errors.Is(err, errUsage) || !strings.Contains(stderr.String(), want) {
			t.Errorf("parse %s: got %v and %q, want a usage error and %q", args, err, &stderr, want)
		}
	}
}

func TestParseRefusesAnEndlessLine(t *testing.T) {
	err := parse(nil, strings.NewReader("a\n"+strings.Repeat("a", maxParseLine+1)), io.Discard, io.Discard)
	if err == nil || !strings.Contains(err.Error(), "line 2 is over 1 MiB") {
		t.Errorf("got %v, want an error that names the line", err)
	}
}
