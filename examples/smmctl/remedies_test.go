package main

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/folderkit/folderkit/renametask"
	"github.com/folderkit/folderkit/smm"
)

// Go cannot list a type's constants, so this reads the library's source.
func TestEveryRemedyIsWorded(t *testing.T) {
	declaration := regexp.MustCompile(`\bRemedy += "([^"]+)"`)
	declared := map[smm.Remedy]bool{}
	for _, dir := range []string{"../../smm", "../../renametask"} {
		err := filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
			if err != nil || filepath.Ext(path) != ".go" || strings.HasSuffix(path, "_test.go") {
				return err
			}
			source, err := os.ReadFile(path)
			for _, m := range declaration.FindAllSubmatch(source, -1) {
				declared[smm.Remedy(m[1])] = true
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	for remedy := range declared {
		if _, worded := remedies[remedy]; !worded {
			t.Errorf("the remedy %q has no words", remedy)
		}
	}
	for remedy := range remedies {
		if !declared[remedy] {
			t.Errorf("the remedy %q was not found in the source, so others may be missed too", remedy)
		}
	}
}

func TestEachStepOfManyConflictsIsGivenOnce(t *testing.T) {
	conflict := func(remedy smm.Remedy) renametask.Conflict {
		return renametask.Conflict{Err: &smm.Error{Kind: smm.ErrDifferentDevice, Subject: "a.mkv", Advice: "why", Remedy: remedy}}
	}
	conflicts := append(slices.Repeat([]renametask.Conflict{conflict(renametask.UseCopy)}, 9), conflict(renametask.SkipMissing))
	for columns, listed := range map[int]int{0: 10, 80: 3} {
		c, screen := testConsole(t, columns)
		c.fail(&renametask.ConflictError{Conflicts: conflicts})
		text := screen()
		if strings.Count(text, "a.mkv") != listed || strings.Count(text, "-mode copy") != 1 || strings.Count(text, "-skip-missing") != 1 {
			t.Errorf("%d columns:\n%s", columns, text)
		}
	}
}
