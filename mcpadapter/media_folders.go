package mcpadapter

import (
	"context"
	"sort"

	"github.com/folderkit/folderkit/smm"
)

type foldersResult struct {
	Roots   []string      `json:"roots"`
	Advice  string        `json:"advice,omitempty"`
	Folders []mediaFolder `json:"folders"`
	page
}

type mediaFolder struct {
	Path       string   `json:"path"`
	Recognized bool     `json:"recognized"`
	Type       smm.Type `json:"type,omitempty"`
	Title      string   `json:"title,omitempty"`
	Year       int      `json:"year,omitempty"`
	Problem    string   `json:"problem,omitempty" jsonschema_description:"Why this root cannot be listed."`
}

const wholeLibraryAdvice = "To tidy all the shows in a folder of shows, give that folder itself to recognize-folder and suggest-renames: " +
	"it is one task with one undo. Do not go show by show."

func (m mediaTools) getMediaFolders(ctx context.Context, in paged) (foldersResult, error) {
	p, err := in.pager()
	if err != nil {
		return foldersResult{}, err
	}
	all, done, err := whole(m.snapshot, p, snapshotKey{}, func() ([]smm.MediaFolder, error) { return m.tasks.Folders(ctx) })
	if err != nil {
		return foldersResult{}, err
	}
	defer done(snapshotKey{})
	out := foldersResult{Roots: m.tasks.Library().Roots()}
	if p.isFirst() && len(all) > len(out.Roots) && m.offered["recognize-folder"] && m.offered["suggest-renames"] {
		out.Advice = wholeLibraryAdvice
	}
	// The key is the last path, since folders get renamed between pages.
	rest := all[sort.Search(len(all), func(i int) bool { return all[i].Path > p.after.key }):]
	out.Folders = takeRest(p, rest, len(all), pageBytes, func(f smm.MediaFolder) mediaFolder { return mediaFolder(f) })
	out.page, err = p.finish(lastOf(out.Folders).Path)
	return out, err
}
