package medianame_test

import (
	"strings"
	"testing"

	"github.com/folderkit/folderkit/smm/medianame"
)

func TestSetID(t *testing.T) {
	type ids = medianame.IDs
	before := ids{TMDB: "1", TVDB: "2"}
	for _, tt := range []struct {
		database, id string
		want         ids
		problem      string
	}{
		{"TMDB", " 7 ", ids{TMDB: "7", TVDB: "2"}, ""},
		{"imdb", "TT0000123", ids{TMDB: "1", TVDB: "2", IMDB: "tt0000123"}, ""},
		{"tvmaze", "9", ids{TMDB: "1", TVDB: "2", TVMaze: "9"}, ""},
		{"imdb", "123", before, "no imdb ID"},
		{"tmdb", "000", before, "no tmdb ID"},
		{"tmdb", "../1", before, "no tmdb ID"},
		{"tvdb", "1234567890123", before, "no tvdb ID"},
		{"anidb", "1", before, "give tmdb"},
		{"tmdb", "", before, "give tmdb"},
	} {
		got := before
		err := got.Set(tt.database, tt.id)
		if got != tt.want || (err == nil) != (tt.problem == "") || err != nil && !strings.Contains(err.Error(), tt.problem) {
			t.Errorf("Set(%q, %q) gives %+v, %v; want %+v, %q", tt.database, tt.id, got, err, tt.want, tt.problem)
		}
	}
	if before.Contradicts(ids{TMDB: "1", IMDB: "tt3"}) || !before.Contradicts(ids{TMDB: "1", TVDB: "3"}) {
		t.Error("only different IDs in one database contradict each other")
	}
}
