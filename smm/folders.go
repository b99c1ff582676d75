package smm

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/folderkit/folderkit/smm/disk"
)

// Metadata returns what store holds for the folder at a typed path. It fails with
// [ErrNotRecognized] if that is nothing.
func (l *Library) Metadata(ctx context.Context, store MetadataStore, path string) (Metadata, error) {
	folder, err := disk.NewView(ctx, l.fs).Folder(path)
	if err != nil {
		return Metadata{}, err
	}
	m, err := store.Metadata(ctx, folder)
	if errors.Is(err, ErrNotRecognized) {
		return Metadata{}, &Error{Kind: ErrNotRecognized, Subject: path, Advice: "call recognize-folder on it first"}
	}
	// Files that a rename took out of the folder are kept, by absolute path, for its undo.
	m.Files = slices.DeleteFunc(m.Files, func(f MediaFile) bool { return filepath.IsAbs(f.Path) })
	return m, err
}

// Folders returns, in byte order, the recognized folders that still exist and the
// other subfolders of the library's folders, hidden ones left out.
func (l *Library) Folders(ctx context.Context, store MetadataStore) ([]MediaFolder, error) {
	var folders []MediaFolder
	parents := l.Roots()
	for _, root := range l.roots {
		recognized, err := store.Recognized(ctx, root)
		if err != nil {
			return nil, err
		}
		for _, f := range recognized {
			folders, parents = append(folders, f), append(parents, filepath.Dir(f.Path))
		}
	}
	view := disk.NewView(ctx, l.fs)
	slices.Sort(parents)
	view.Preload(slices.Compact(parents))
	folders = slices.DeleteFunc(folders, func(f MediaFolder) bool {
		path, kind, _ := view.Lookup(f.Path)
		return path != f.Path || kind != Folder
	})
	for _, root := range l.roots {
		// One disk that is unmounted or failing must not hide the others.
		entries, _ := view.Entries(root)
		for _, e := range entries {
			if e.Kind == Folder && !strings.HasPrefix(e.Name, ".") {
				folders = append(folders, MediaFolder{Path: disk.Join(root, e.Name)})
			}
		}
	}
	// The sort is stable, so a folder's recognized row is the one that is kept.
	slices.SortStableFunc(folders, func(a, b MediaFolder) int { return strings.Compare(a.Path, b.Path) })
	return slices.CompactFunc(folders, func(a, b MediaFolder) bool { return a.Path == b.Path }), ctx.Err()
}
