package appcache

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/folderkit/folderkit/smm"
)

const cachedShow = `{"mediaFolderPath": "/tv/hl", "type": "tvshow-folder",
 "tvShow": {"database": "TMDB", "id": "123", "name": "Harbour Lights", "airDate": "2019-03-04",
  "seasons": [{"season": 2, "episodes": [{"season": 2, "episode": 5, "name": "Fog"}, {"episode": 6, "name": "Rain"}, {"name": "Unplaced"}]}]},
 "mediaFiles": [
  {"absolutePath": "/tv/hl/hl01.mkv", "seasonNumber": 2, "episodeNumber": 5},
  {"absolutePath": "/tv/hl/hl01.mkv", "seasonNumber": 2, "episodeNumber": 6},
  {"absolutePath": "/tv/hl/unmatched.mkv"},
  {"absolutePath": "/tv/hl 2/other.mkv", "seasonNumber": 1, "episodeNumber": 1}]}`

func TestRead(t *testing.T) {
	show := smm.Hints{
		Type: smm.TVShow, Title: "Harbour Lights", Year: 2019, IDs: smm.IDs{TMDB: "123"},
		Episodes: []smm.Episode{{Season: 2, Episode: 5, Title: "Fog"}, {Season: 2, Episode: 6, Title: "Rain"}},
		Files:    []smm.MediaFile{{Path: "hl01.mkv", Season: 2, Episodes: []int{5, 6}}},
	}
	for text, want := range map[string]smm.Hints{
		cachedShow: show,
		"\ufeff" + strings.ReplaceAll(cachedShow, "\n", "\r\n"):                                            show,
		`{"mediaFolderPath": "/a", "tvShow": null}`:                                                        {},
		`{"mediaFolderPath": "/a", "movie": {"name": "Heat", "database": "TVDB", "id": 7, "airDate": ""}}`: {Type: smm.Movie, Title: "Heat", IDs: smm.IDs{TVDB: "7"}},
	} {
		_, got, err := read(strings.NewReader(text))
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%s: %v (-want +got):\n%s", text, err, diff)
		}
	}
	for text, word := range map[string]string{
		"": "not JSON", "[]": "not JSON", "{}": "mediaFolderPath", `{"mediaFolderPath": "/a", "type": "book"}`: `"book"`,
		strings.Replace(cachedShow, "TMDB", "TMBD", 1): "TMBD", strings.Replace(cachedShow, "123", "12x", 1): `"12x"`,
	} {
		if _, _, err := read(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), word) {
			t.Errorf("%q: want an error with %q, got %v", text, word, err)
		}
	}
}

func TestSystemPath(t *testing.T) {
	for _, c := range [][3]string{{"/C/Users/Jo", "windows", `C:\Users\Jo`}, {"//nas/tv", "windows", `\\nas\tv`}, {"/C/Users/Jo", "linux", "/C/Users/Jo"}} {
		if got := systemPath(c[0], c[1]); got != c[2] {
			t.Errorf("%s on %s is %s, want %s", c[0], c[1], got, c[2])
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(cachedShow)
	f.Fuzz(func(t *testing.T, text string) {
		_, hints, _ := read(strings.NewReader(text))
		for _, file := range hints.Files {
			if strings.HasPrefix(file.Path+"/", "../") || strings.HasPrefix(file.Path, "/") || file.Season < 0 || len(file.Episodes) == 0 {
				t.Errorf("%+v is no episode in the folder", file)
			}
		}
	})
}
