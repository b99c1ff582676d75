package medianame_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/folderkit/folderkit/smm/medianame"
)

// The corpus is the files in testdata. A line is an input, then " => " and how it is read:
//
//	Tide.S02E03.mkv => Show="Tide" Season=2 ...
//
// "Tide :: path" reads a path with the show's title known. A line "== S2 [3]" labels the
// inputs below it with what they stand for, and "== ?" with "cannot be told".
// The flag -update rewrites the readings, and never the labels.
var update = flag.Bool("update", false, "rewrite the readings in testdata")

const arrow = " => "

// readers turn each file's inputs into readings.
var readers = map[string]func(input string) string{
	"episodes.txt": func(input string) string { return fields(parseEpisode(input)) },
	"films.txt":    func(input string) string { return fields(medianame.ParseFilm(input)) },
	"folders.txt":  func(input string) string { return fields(medianame.ParseFolder(input)) },
	"kinds.txt":    func(input string) string { return fmt.Sprintf("%q", medianame.Classify(input).Reason()) },
}

func parseEpisode(input string) medianame.Episode {
	if show, path, ok := strings.Cut(input, " :: "); ok {
		return medianame.ParseEpisode(path, show)
	}
	return medianame.ParseEpisode(input, "")
}

// fields lists the fields of a struct that are set.
func fields(value any) string {
	var set []string
	for field, v := range reflect.ValueOf(value).Fields() {
		switch {
		case v.IsZero(), !field.IsExported():
		case v.Kind() == reflect.Bool:
			set = append(set, field.Name)
		case v.Kind() == reflect.String:
			set = append(set, fmt.Sprintf("%s=%q", field.Name, v))
		case v.Kind() == reflect.Struct:
			set = append(set, field.Name+"{"+fields(v.Interface())+"}")
		default:
			set = append(set, fmt.Sprintf("%s=%v", field.Name, v))
		}
	}
	return strings.Join(set, " ")
}

func corpusLines(t testing.TB, file string) []string {
	data, err := os.ReadFile(filepath.Join("testdata", file))
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(strings.ReplaceAll(string(data), "\r\n", "\n"), "\n")
}

func isInput(line string) bool {
	return line != "" && !strings.HasPrefix(line, "# ") && !strings.HasPrefix(line, "== ")
}

func TestCorpus(t *testing.T) {
	for file, read := range readers {
		lines := corpusLines(t, file)
		for i, line := range lines {
			if !isInput(line) {
				continue
			}
			input, _, _ := strings.Cut(line, strings.TrimRight(arrow, " "))
			lines[i] = strings.TrimSpace(input + arrow + read(input))
			if lines[i] != line && !*update {
				t.Errorf("%s:%d\n was %s\n now %s", file, i+1, line, lines[i])
			}
		}
		if *update {
			if err := os.WriteFile(filepath.Join("testdata", file), []byte(strings.Join(lines, "\n")), 0o644); err != nil {
				t.Fatal(err)
			}
		}
	}
}
