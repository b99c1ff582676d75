package smm_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/medianame"
)

var updateOutcomes = flag.Bool("update-outcomes", false, "rewrite testdata/folders/*.golden")

// A corpusFolder is one case of testdata/folders/*.txt: a line "== kind | folder | options",
// then a line a file, "old => new || another right name". "=" says that the file stays, "*"
// stands for any text, and letter case is ignored. An .nfo's XML follows its name.
type corpusFolder struct {
	head, folder string
	hints        smm.Hints
	naming       smm.Naming
	files        []corpusFile
}

type corpusFile struct {
	path, contents string
	right          []string
}

func readCorpus(t *testing.T, file string) (folders []corpusFolder) {
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(data)) {
		line = strings.TrimSpace(line)
		if head, ok := strings.CutPrefix(line, "== "); ok {
			fields := append(strings.Split(head, " | "), "")
			c := corpusFolder{head: head, folder: fields[1]}
			c.setOptions(t, fields[2])
			folders = append(folders, c)
		} else if old, right, ok := strings.Cut(line, " => "); ok {
			path, xml, _ := strings.Cut(old, " <")
			f := corpusFile{path: path, contents: path, right: strings.Split(right, " || ")}
			if xml != "" {
				f.contents = "<" + xml
			}
			c := &folders[len(folders)-1]
			c.files = append(c.files, f)
		}
	}
	return folders
}

func (c *corpusFolder) setOptions(t *testing.T, options string) {
	for _, m := range regexp.MustCompile(`-([a-z-]+) (?:'([^']*)'|(\S+))`).FindAllStringSubmatch(options, -1) {
		switch value := m[2] + m[3]; m[1] {
		case "naming":
			c.naming.Scheme = medianame.Scheme(value)
		case "episode-format":
			c.naming.EpisodeFormat = value
		case "film-format":
			c.naming.FilmFormat = value
		case "type":
			c.hints.Type = smm.Type(value)
		case "title":
			c.hints.Title = value
		case "year":
			c.hints.Year, _ = strconv.Atoi(value)
		case "alias":
			c.hints.Aliases = append(c.hints.Aliases, value)
		case "seasons":
			for field := range strings.SplitSeq(value, ",") {
				length, _ := strconv.Atoi(field)
				c.hints.Seasons = append(c.hints.Seasons, length)
			}
		default:
			t.Fatalf("%s: unknown option %s", c.head, m[1])
		}
	}
}

func (f corpusFile) verdict(now string) string {
	for _, right := range f.right {
		pattern := strings.ReplaceAll(regexp.QuoteMeta(right), `\*`, ".*")
		if right == "=" && now == f.path || regexp.MustCompile("(?i)^"+pattern+"$").MatchString(now) {
			return "right"
		}
	}
	if now == f.path {
		return "skipped"
	}
	return "WRONG"
}

// outcome tidies the folder. It returns all that the labels leave open or that differs
// from them, and counts the videos by their verdict.
func (c corpusFolder) outcome(t *testing.T, count map[string]int) (lines []string) {
	s := newShelf(t, false, c.folder)
	for _, f := range c.files {
		s.add(f.path + "=" + f.contents)
	}
	moves := map[string]string{}
	if m, err := s.svc.Recognize(t.Context(), s.dir, c.hints); err != nil {
		lines = append(lines, "== "+c.head+": not recognized")
	} else {
		suggestion, moved := s.tidyWith(c.naming)
		moves = moved
		lines = append(lines, fmt.Sprintf("== %s: %s; %q", c.head, summary(m), suggestion.FolderName))
		for _, skip := range suggestion.Skipped {
			lines = append(lines, strings.TrimSpace(fmt.Sprintf("%s: %s %s", skip.Path, skip.Code, skip.Remedy)))
		}
	}
	for _, f := range c.files {
		now, moved := moves[f.path]
		if !moved {
			now = f.path
		}
		verdict := f.verdict(now)
		if medianame.IsVideo(f.path) {
			count[verdict]++
		}
		if verdict != "right" || moved && !slices.Contains(f.right, now) {
			lines = append(lines, fmt.Sprintf("%s: %s => %s", verdict, f.path, now))
		}
	}
	return lines
}

func TestCorpusOfFolders(t *testing.T) {
	files, _ := filepath.Glob(filepath.Join("testdata", "folders", "*.txt"))
	if len(files) == 0 {
		t.Fatal("no corpus")
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			var got []string
			count := map[string]int{}
			for _, c := range readCorpus(t, file) {
				t.Run(c.folder, func(t *testing.T) { got = append(got, c.outcome(t, count)...) })
			}
			t.Log("videos:", count)
			golden := strings.TrimSuffix(file, ".txt") + ".golden"
			if *updateOutcomes {
				if err := os.WriteFile(golden, []byte(strings.Join(got, "\n")+"\n"), 0o666); err != nil {
					t.Fatal(err)
				}
			}
			want, err := os.ReadFile(golden)
			if err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(strings.Split(strings.TrimSpace(string(want)), "\n"), got); diff != "" {
				t.Errorf("outcomes differ; if that is meant, run with -update-outcomes (-want +got):\n%s", diff)
			}
		})
	}
}
