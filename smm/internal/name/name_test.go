package name_test

import (
	"testing"

	"github.com/folderkit/folderkit/smm/disk"
	"github.com/folderkit/folderkit/smm/internal/fact"
	"github.com/folderkit/folderkit/smm/internal/identify"
	"github.com/folderkit/folderkit/smm/internal/name"
	"github.com/folderkit/folderkit/smm/internal/scan"
	"github.com/folderkit/folderkit/smm/medianame"
	"github.com/folderkit/folderkit/smm/smmtest"
)

// The tree has no view, so naming fails here if it asks the disk for anything.
func TestPathsOfAFilmWhoseFolderIsRenamed(t *testing.T) {
	result := identify.Result{
		Work:   identify.Work{Type: fact.Movie, Title: "Tide", Year: 1999, IDs: medianame.IDs{TMDB: "7"}},
		Season: fact.NoSeason,
	}
	for _, version := range []string{"720p", "1080p"} {
		result.Items = append(result.Items, &identify.Item{
			Video: &scan.Video{Stem: version, Files: []disk.Entry{{Name: version + ".mkv", Kind: disk.File}}},
			Kind:  identify.Film, Episode: &medianame.Episode{}, Film: &medianame.Film{Title: "Tide", Year: 1999, Version: version},
		})
	}
	for renameFolder, want := range map[bool]string{false: "Tide (1999) - 720p", true: "Tide (1999) [tmdbid-7] - 720p"} {
		plan := name.Paths(scan.Empty(nil, smmtest.Path("/films/tide")), result, name.Options{Scheme: medianame.Jellyfin, RenameFolder: renameFolder})
		if got := plan.Wanted[0].ToStem; got != want || plan.FolderName != "Tide (1999) [tmdbid-7]" {
			t.Errorf("got %q in %q, want %q", got, plan.FolderName, want)
		}
	}
}
