package medianame_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/folderkit/folderkit/smm/medianame"
)

// labellers sum a reading up as the corpus's labels do.
var labellers = map[string]func(input string) string{
	"episodes.txt": func(input string) string {
		switch e := parseEpisode(input); {
		case e.Unsure != "":
			return "?"
		case len(e.Episodes) == 0:
			return e.Date
		case e.HasSeason:
			return fmt.Sprintf("S%d %v", e.Season, e.Episodes)
		default:
			return fmt.Sprint(e.Episodes)
		}
	},
	"films.txt": func(input string) string {
		switch f := medianame.ParseFilm(input); {
		case f.Unsure != "":
			return "?"
		case f.Year == 0:
			return f.Title
		default:
			return fmt.Sprintf("%s (%d)", f.Title, f.Year)
		}
	},
}

// A reading that -update records must still agree with the label above it.
func TestLabels(t *testing.T) {
	for file, labelOf := range labellers {
		want := "any"
		for i, line := range corpusLines(t, file) {
			if label, ok := strings.CutPrefix(line, "== "); ok {
				want = label
			}
			if !isInput(line) || want == "any" {
				continue
			}
			input := inputOf(line)
			if got := labelOf(input); got != want {
				t.Errorf("%s:%d: %s: got %s, want %s", file, i+1, input, got, want)
			}
		}
	}
}
