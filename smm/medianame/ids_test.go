package medianame_test

import (
	"testing"

	"github.com/folderkit/folderkit/smm/medianame"
)

func TestContradicts(t *testing.T) {
	type ids = medianame.IDs
	known := ids{TMDB: "1", TVDB: "2"}
	if known.Contradicts(ids{TMDB: "1", IMDB: "tt3"}) || !known.Contradicts(ids{TMDB: "1", TVDB: "3"}) {
		t.Error("only different IDs in one database contradict each other")
	}
}
