package smm

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"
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
	for _, r := range l.roots {
		if _, in := Within(r, path); in && (!ok || len(r) < len(root)) {
			root, ok = r, true
		}
	}
	return root, ok
}

// FolderExists reports whether path is a folder, or a link to one inside the
// library. A file, like a missing path, is false and no error.
func (l *Library) FolderExists(ctx context.Context, path string) (bool, error) {
	// The filesystem follows no link and stays inside, so its yes needs no more checks.
	if checkPath(path) == nil && filepath.IsAbs(path) {
		if info, err := l.fs.Stat(filepath.Clean(path)); err == nil && info.Kind == Folder {
			return true, nil
		}
	}
	_, err := l.View(ctx).Folder(path)
	if errors.Is(err, ErrFolderNotFound) || errors.Is(err, ErrNotDirectory) {
		return false, nil
	}
	return err == nil, err
}

func (l *Library) outside(path string) error {
	roots := make([]string, len(l.roots))
	for i, r := range l.roots {
		roots[i] = Quote(r)
	}
	return &Error{Kind: ErrOutsideLibrary, Subject: path, Advice: "use a path that, once links are followed, is inside " + strings.Join(roots, " or ")}
}

const separator = string(filepath.Separator)
