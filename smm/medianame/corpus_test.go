package medianame_test

import (
	"cmp"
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
	"schemes.txt":  func(input string) string { return fmt.Sprintf("%q", medianame.SchemeOf(input)) },
	"ids.txt":      readID,
	"titles.txt":   readTitle,
	"tracks.txt":   readTrack,
	"written.txt":  rewrite,
}

func readID(input string) string {
	database, id, _ := strings.Cut(input, ":")
	ids := medianame.IDs{TVDB: "2"}
	if err := ids.Set(database, id); err != nil {
		return fields(ids) + " " + err.Error()
	}
	reading := fields(ids)
	for _, scheme := range medianame.Schemes() {
		folder, _ := scheme.FolderName(medianame.Folder{Title: "Tide", IDs: ids})
		reading += " | " + folder
	}
	return reading
}

// readTitle takes a title, or two to compare.
func readTitle(input string) string {
	if a, b, ok := strings.Cut(input, " :: "); ok {
		return fmt.Sprint(medianame.SameTitle(a, b))
	}
	var title struct {
		Folder, Country, Before string
		Part                    int
	}
	title.Folder, _ = medianame.Plex.FolderName(medianame.Folder{Title: medianame.Capitalize(input)})
	_, title.Country = medianame.CutCountry(input)
	if before, part := medianame.CutPart(input); part > 0 {
		title.Before, title.Part = before, part
	}
	return fields(title)
}

// readTrack takes a stem, or a folder's name and a slash.
func readTrack(input string) string {
	if folder, ok := strings.CutSuffix(input, "/"); ok {
		labels, holdsTracks := medianame.TrackFolder(folder)
		return fmt.Sprintf("%q %v", labels, holdsTracks)
	}
	rest, labels := medianame.CutLabels(input)
	return fmt.Sprintf("%q + %q, or all as labels %q", rest, labels, medianame.Labels(input))
}

// rewrite takes a scheme, which may be "any", and a path. A Jellyfin film in a folder is one of
// several versions there. "+ Title" after an episode's path is its title in a list.
func rewrite(input string) string {
	name, path, _ := strings.Cut(input, " :: ")
	path, listed, _ := strings.Cut(path, " + ")
	folder, file := "", path
	if i := strings.LastIndexByte(path, '/'); i >= 0 {
		folder, file = path[:i], path[i+1:]
	}
	scheme, stem := medianame.Scheme(strings.TrimPrefix(name, "any")), strings.TrimSuffix(file, ".mkv")
	e, f := medianame.ParseEpisode(path, ""), medianame.ParseFilm(path)
	e.Title = cmp.Or(e.Title, listed)
	var err error
	switch isFilm := f.Year != 0; {
	case isFilm && f.Right:
		stem, err = scheme.KeepFilm(stem, f, folder, len(".mkv"))
	case isFilm:
		stem, err = scheme.FilmStem(f, len(".mkv"))
	case e.Right:
		stem, err = scheme.KeepEpisode(stem, e, len(".mkv"))
	default:
		stem, err = scheme.EpisodeStem(e, len(".mkv"))
	}
	switch {
	case err != nil:
		return err.Error()
	case stem+".mkv" == file:
		return "="
	}
	return stem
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

// inputs returns a file's inputs without their readings.
func inputs(t testing.TB, file string) (all []string) {
	for _, line := range corpusLines(t, file) {
		if isInput(line) {
			all = append(all, inputOf(line))
		}
	}
	return all
}

func inputOf(line string) string {
	input, _, _ := strings.Cut(line, strings.TrimRight(arrow, " "))
	return input
}

func TestCorpus(t *testing.T) {
	for file, read := range readers {
		lines := corpusLines(t, file)
		for i, line := range lines {
			if !isInput(line) {
				continue
			}
			input := inputOf(line)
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
