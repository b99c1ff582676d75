package sqlitestore_test

import (
	"slices"
	"testing"

	"github.com/folderkit/folderkit/renametask"
	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/smmtest"
)

func TestOtherSpellings(t *testing.T) {
	store, at := open(t, t.TempDir()), smmtest.Path
	var c renametask.Change
	for _, dir := range []string{"/a/x", "/m", "/m/TV/A", "/m/tv", "/m/tv 2/B", "/m/tv/B", "/m/tv/C", "/m/cafe\u0301/D"} {
		c.Metadata = append(c.Metadata, smm.Metadata{Folder: at(dir)})
	}
	c.Tasks = []renametask.Update{{Task: renametask.Task{ID: "1", Folder: at("/M/Tv/E")}}}
	must(t, store.Commit(t.Context(), c))

	for dir, want := range map[string][]string{
		"/m/TV": {at("/M/Tv"), at("/m/tv")}, "/m/TV 2": {at("/m/tv 2")}, "/m/TV/b": {at("/m/tv/B")},
		"/m/caf\u00e9": {at("/m/cafe\u0301")}, "/m": {at("/M")}, "/a": nil, "/": nil,
	} {
		if got, err := store.OtherSpellings(t.Context(), at(dir)); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s has %q, %v; want %q", dir, got, err, want)
		}
	}
}
