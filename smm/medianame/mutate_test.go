//go:build mutate

package medianame_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/folderkit/folderkit/smm/medianame/internal/toggle"
)

// TestEveryTermIsNeeded is run by internal/mutate. It prints each term that can be
// switched off with every reading in the corpus staying as it is.
func TestEveryTermIsNeeded(t *testing.T) {
	checks := make([][]func() bool, len(toggle.Terms)) // for each term, the inputs that it decides something for
	for file, read := range readers {
		for _, input := range inputs(t, file) {
			var want string
			unchanged := func() bool { return read(input) == want }
			for id, decides := range toggle.Deciding(func() { want = read(input) }) {
				if decides {
					checks[id] = append(checks[id], unchanged)
				}
			}
		}
	}
	survivors := 0
	for id, term := range toggle.Terms {
		if !slices.ContainsFunc(checks[id], func(unchanged func() bool) bool { return !toggle.Without(id, unchanged) }) {
			fmt.Println(term)
			survivors++
		}
	}
	fmt.Printf("%d of %d terms can be switched off\n", survivors, len(toggle.Terms))
	if survivors*5 >= len(toggle.Terms) {
		t.Error("that is one in five or more: add the names that need them, or remove them")
	}
}
