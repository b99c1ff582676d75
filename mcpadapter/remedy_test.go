package mcpadapter

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/folderkit/folderkit/smm"
)

func TestEveryRemedyHasAWording(t *testing.T) {
	declaration := regexp.MustCompile(`(\w+) +(?:\w+\.)?Remedy += "(.*?)"`)
	module, found := os.DirFS(".."), 0
	for _, core := range []string{"smm", "renametask"} {
		err := fs.WalkDir(module, core, func(path string, _ fs.DirEntry, err error) error {
			if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
				return err
			}
			source, err := fs.ReadFile(module, path)
			for _, match := range declaration.FindAllStringSubmatch(string(source), -1) {
				found++
				if wordings[smm.Remedy(match[2])].text == "" {
					t.Errorf("%s: %s has no wording", path, match[1])
				}
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	if found == 0 {
		t.Error("no remedy was found in the source")
	}
}

func TestNoRemedyNamesAToolThatTheServerLacks(t *testing.T) {
	for _, missing := range (mediaTools{}).all() {
		set := newSettings([]Option{Without(missing.name)})
		set.add(newHost(t).server, mediaTools{}.all())
		named := regexp.MustCompile(`\b` + missing.name + `\b`)
		for code := range wordings {
			if text := set.remedy(code); named.MatchString(text) {
				t.Errorf("without %s, %s is %q", missing.name, code, text)
			}
		}
	}
}

func TestEachRemedyOfAnErrorIsWordedOnce(t *testing.T) {
	set := newSettings(nil)
	set.add(newHost(t).server, mediaTools{}.all())
	withRemedy := func(code smm.Remedy) error {
		return &smm.Error{Kind: smm.ErrInvalidInput, Subject: "a", Advice: "why", Remedy: code}
	}
	if got, want := set.explain(withRemedy(smm.RemedyType)), `invalid input: "a": why; give recognize-folder its type`; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	several := errors.Join(withRemedy(smm.RemedyType), fmt.Errorf("wrapped: %w", withRemedy(smm.RemedyTitle)), withRemedy(smm.RemedyType))
	want := several.Error() + "\nNext: give recognize-folder its type\nNext: call recognize-folder on its folder with title and year"
	if got := set.explain(several); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
