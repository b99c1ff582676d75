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

func TestNoDefinitionNamesAToolThatTheServerLacks(t *testing.T) {
	hyphenated := regexp.MustCompile(`\w+(-\w+)+|\w+_\w+`)
	options := map[string]Option{"read-only": ReadOnly()}
	for _, tool := range everyTool() {
		options["without "+tool.name] = Without(tool.name)
	}
	for name, option := range options {
		h := newHost(t)
		newSettings([]Option{option}).add(h.server, everyTool())
		offered := h.server.ListTools()
		for _, tool := range everyTool() {
			if offered[tool.name] == nil {
				continue
			}
			def := offered[tool.name].Tool
			if purpose, _, _ := strings.Cut(tool.description, ". "); !strings.HasPrefix(def.Description, purpose) {
				t.Errorf("%s: %s no longer says what it does: %q", name, tool.name, def.Description)
			}
			text := def.Description + string(def.RawInputSchema) + string(def.RawOutputSchema)
			for _, word := range hyphenated.FindAllString(text, -1) {
				if offered[word] == nil && options["without "+word] != nil {
					t.Errorf("%s: %s mentions %s", name, tool.name, word)
				}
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
