package smm

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/folderkit/folderkit/smm/disk"
)

// RemedyRecognize is the remedy of recognizing the folder first.
const RemedyRecognize Remedy = "recognize-first"

// Metadata returns what store holds for the folder at a typed path. It fails with
// [ErrNotRecognized] if that is nothing.
func (l *Library) Metadata(ctx context.Context, store MetadataStore, path string) (Metadata, error) {
	folder, err := disk.NewView(ctx, l.fs).Folder(path)
	if err != nil {
		return Metadata{}, err
	}
	m, err := store.Metadata(ctx, folder)
	if errors.Is(err, ErrNotRecognized) {
		return Metadata{}, &Error{Kind: ErrNotRecognized, Subject: path, Advice: "nothing is known yet of what it holds", Remedy: RemedyRecognize}
	}
	// Files that a rename took out of the folder are kept, by absolute path, for its undo.
	m.Files = slices.DeleteFunc(m.Files, func(f MediaFile) bool { return filepath.IsAbs(f.Path) })
	return m, err
}

// rootPatience is how long a library folder that does not answer is waited for, once
// another has. It lets a sleeping disk spin up.
const rootPatience = 5 * time.Second

// Folders returns, in byte order, the recognized folders that still exist and the
// other subfolders of the library's folders, without hidden ones and a system's or
// a NAS's own. A disk that is unmounted, failing or hung does not hide the others:
// its library folder is returned with a Problem.
func (l *Library) Folders(ctx context.Context, store MetadataStore) ([]MediaFolder, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	type answer struct {
		root    string
		folders []MediaFolder
	}
	answers, silent := make(chan answer, len(l.roots)), map[string]bool{}
	for _, root := range l.roots {
		recognized, err := store.Recognized(ctx, root)
		if err != nil {
			return nil, err
		}
		silent[root] = true
		go func() { answers <- answer{root, foldersOf(disk.NewView(ctx, l.fs), root, recognized)} }()
	}
	var folders []MediaFolder
	var late <-chan time.Time
collect:
	for range l.roots {
		select {
		case a := <-answers:
			folders, late = append(folders, a.folders...), time.After(rootPatience)
			delete(silent, a.root)
		case <-late:
			break collect
		case <-ctx.Done():
			break collect
		}
	}
	for root := range silent {
		folders = append(folders, MediaFolder{Path: root, Problem: "its disk does not answer"})
	}
	// Library folders may nest, and a folder's problem or recognized row is the one to keep.
	slices.SortFunc(folders, func(a, b MediaFolder) int {
		return cmp.Or(strings.Compare(a.Path, b.Path), cmp.Compare(b.Problem, a.Problem), cmp.Compare(b.Type, a.Type))
	})
	return slices.CompactFunc(folders, func(a, b MediaFolder) bool { return a.Path == b.Path }), ctx.Err()
}

// foldersOf returns those of the recognized folders that exist, and a root's subfolders.
func foldersOf(view *disk.View, root string, recognized []MediaFolder) []MediaFolder {
	parents := []string{root}
	for _, f := range recognized {
		if f.Path != root {
			parents = append(parents, filepath.Dir(f.Path))
		}
	}
	slices.Sort(parents)
	view.Preload(slices.Compact(parents))
	folders := slices.DeleteFunc(recognized, func(f MediaFolder) bool {
		path, kind, _ := view.Lookup(f.Path)
		return path != f.Path || kind != Folder
	})
	entries, err := view.Entries(root)
	if err != nil {
		folders = append(folders, MediaFolder{Path: root, Problem: err.Error()})
	}
	for _, e := range entries {
		if e.Kind == Folder && !isUnlisted(e.Name) {
			folders = append(folders, MediaFolder{Path: disk.Join(root, e.Name)})
		}
	}
	return folders
}
