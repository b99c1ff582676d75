package main

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/folderkit/folderkit/smm/smmtest"
)

const cachedShow = `{"mediaFolderPath": "/tv/hl", "type": "tvshow-folder",
 "tvShow": {"database": "TMDB", "id": "123", "name": "Harbour Lights", "airDate": "2019-03-04",
  "seasons": [{"season": 2, "episodes": [{"episode": 5, "name": "Fog"}, {"episode": 6, "name": "Rain"}]}]},
 "mediaFiles": [
  {"absolutePath": "/tv/hl/hl01.mkv", "seasonNumber": 2, "episodeNumber": 5},
  {"absolutePath": "/tv/hl/hl01.mkv", "seasonNumber": 2, "episodeNumber": 6}]}`

func TestImportThenTidy(t *testing.T) {
	h := newHome(t, "hl/hl01.mkv", "film/rip.mkv")
	root, _ := json.Marshal("/" + strings.TrimPrefix(strings.Replace(filepath.ToSlash(h.root), ":", "", 1), "/"))
	here := strings.NewReplacer(`"/tv`, strings.TrimSuffix(string(root), `"`)).Replace
	app, cache := t.TempDir(), smmtest.Tree{
		"metadata/show.json": here(cachedShow),
		"metadata/film.json": here(`{"mediaFolderPath": "/tv/film", "type": "movie-folder", "movie": {"name": "Heat", "airDate": "1995-12-15"}}`),
		"metadata/gone.json": here(`{"mediaFolderPath": "/tv/gone", "type": "music-folder"}`),
	}
	h.write(app, cache)
	h.says(h.run(0, "import", app), "Imported 2 folders; 1 not found; 0 failed.")
	if diff := cmp.Diff(cache, h.read(app)); diff != "" {
		t.Errorf("the app's folder changed:\n%s", diff)
	}
	h.says(h.run(0, "tidy", "hl"), "S02E05-E06")
	h.run(0, "tidy", "-apply", "-rename-folder", "hl", "film")
	h.holds(smmtest.Tree{
		"Harbour Lights (2019) {tmdb-123}/Season 02/Harbour Lights - S02E05-E06 - Fog & Rain.mkv": "hl/hl01.mkv",
		"Heat (1995)/Heat (1995).mkv": "film/rip.mkv",
	})

	h.write(app, smmtest.Tree{"metadata/broken.json": cachedShow[:40]})
	h.says(h.run(1, "import", filepath.Join(app, "metadata")), "broken.json", "1 failed")
}
