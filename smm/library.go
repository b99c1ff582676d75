package smm

import (
	"context"
	"errors"
	"path/filepath"
	"slices"

	"github.com/folderkit/folderkit/smm/disk"
)

// A Library is the media below the roots of one filesystem. It is safe for
// concurrent use, keeps nothing between calls, and never waits for a rename.
type Library struct {
	fs    FS
	roots []string
}

// NewLibrary returns the library that fsys holds.
func NewLibrary(fsys FS) *Library {
	return &Library{fs: fsys, roots: fsys.Roots()}
}

// FS returns the library's filesystem.
func (l *Library) FS() FS { return l.fs }

// Roots returns the library's folders.
func (l *Library) Roots() []string { return slices.Clone(l.roots) }

// Root returns the outermost library folder that holds a resolved path, or is it.
func (l *Library) Root(path string) (root string, ok bool) {
	return disk.Root(l.roots, path)
}

// FolderExists reports whether path is a folder, or a link to one inside the
// library. A file, like a missing path, is false and no error.
func (l *Library) FolderExists(ctx context.Context, path string) (bool, error) {
	// The filesystem follows no link and stays inside, so its yes needs no more checks.
	if disk.CheckPath(path) == nil && filepath.IsAbs(path) {
		if info, err := l.fs.Stat(filepath.Clean(path)); err == nil && info.Kind == Folder {
			return true, nil
		}
	}
	_, err := disk.NewView(ctx, l.fs).Folder(path)
	if errors.Is(err, ErrFolderNotFound) || errors.Is(err, ErrNotDirectory) {
		return false, nil
	}
	return err == nil, err
}
