package main

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// No shell is involved here, as on Windows.
func TestArgumentsThatNoShellExpanded(t *testing.T) {
	h := newHome(t, "Ebb/Ebb.S01E01.mkv", "Flow [HD]/Flow.S01E01.mkv", ".trash/Old.S01E01.mkv", "notes.txt")
	const one, both = "Would rename 1 file in 1 folder.", "Would rename 2 files in 2 folders."
	cases := map[string]string{
		"~/tv/*":                                 both,
		filepath.FromSlash(h.root + "/*/"):       both,
		filepath.FromSlash("../t?/*"):            both,
		filepath.FromSlash(h.root + "/*[HD]"):    one,
		filepath.FromSlash(h.root + "/Gale*"):    "nothing matches",
		filepath.FromSlash(h.root + "/none/*"):   "nothing matches",
		filepath.FromSlash(h.root + "/notes.*/"): "nothing matches",
	}
	if runtime.GOOS == "windows" {
		cases[`~\tv\*`], cases[h.root+`\EB*`], cases[h.root+`\Ebb"`], cases[h.root+`\*"`] = both, one, one, both
	}
	for arg, want := range cases {
		cmd := h.program("tidy", arg)
		cmd.Env = append(os.Environ(), "HOME="+filepath.Dir(h.root), "USERPROFILE="+filepath.Dir(h.root))
		out, err := cmd.CombinedOutput()
		if !strings.Contains(string(out), want) || (err != nil) != (want == "nothing matches") {
			t.Errorf("tidy %s: %v; want %q in:\n%s", arg, err, want, out)
		}
	}
	h.says(h.run(2, "tidy", "-title", "Ebb", "*"), "one DIR")
}

func TestMendQuotes(t *testing.T) {
	for arg, want := range map[string][]string{
		`D:\TV\Show"`:                   {`D:\TV\Show\`},
		`D:"`:                           {`D:\`},
		`.\My Show" -apply -year 2019`:  {`.\My Show\`, "-apply", "-year", "2019"},
		`The "Best" Show`:               {`The "Best" Show`},
		`D:\My Show" D:\Other`:          nil,
		`D:\My TV" -apply D:\Downloads`: nil,
	} {
		got, err := mendQuotes([]string{arg})
		if diff := cmp.Diff(want, got); diff != "" || (err != nil) != (want == nil) {
			t.Errorf("%s: %v (-want +got):\n%s", arg, err, diff)
		}
	}
}
