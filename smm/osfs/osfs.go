// Package osfs is the [smm.FS] of real disks.
//
// It reaches nothing outside the folders that it is given. On Linux and macOS the
// system itself refuses to follow a link on the way to a file, so not even a link
// swapped in at the last moment leads out; on Windows each path is checked and
// then used. It keeps nothing open, so disks can be mounted and unmounted under it.
//
// It never replaces a file. Where a disk has no rename that refuses to replace
// (NFS, and many FUSE mounts), it checks and then renames: a file that another
// program creates under that very name between the two calls would be replaced.
package osfs

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/disk"
)

// FS is the part of the real filesystem at and below some folders.
type FS struct {
	roots []string
}

var _ smm.FS = (*FS)(nil)

// New returns the filesystem confined to dirs. Some may be missing, as a disk that
// is unplugged is, but at least one must be there.
func New(dirs ...string) (*FS, error) {
	if len(dirs) == 0 || slices.Contains(dirs, "") {
		return nil, &smm.Error{Kind: smm.ErrInvalidInput, Advice: "name at least one library folder, and no empty one"}
	}
	f := &FS{}
	present := false
	for _, dir := range dirs {
		root, err := f.Resolve(dir)
		if err != nil {
			return nil, err
		}
		switch info, err := os.Stat(root); {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil:
			return nil, err
		case !info.IsDir():
			return nil, &smm.Error{Kind: smm.ErrNotDirectory, Subject: dir, Advice: "a library is made of folders; name the folder that holds this file"}
		default:
			present = true
		}
		if !slices.Contains(f.roots, root) {
			f.roots = append(f.roots, root)
		}
	}
	if !present {
		return nil, &smm.Error{Kind: smm.ErrFolderNotFound, Subject: dirs[0], Advice: "check the spelling, and that its disk is mounted"}
	}
	return f, nil
}

// Roots implements [smm.FS].
func (f *FS) Roots() []string { return slices.Clone(f.roots) }

// Resolve implements [smm.FS]. A relative path is taken from the working folder.
func (f *FS) Resolve(path string) (string, error) {
	if path == "~" || strings.HasPrefix(filepath.ToSlash(path), "~/") {
		home, err := os.UserHomeDir()
		if err != nil {
			return "", &smm.Error{Kind: smm.ErrInvalidInput, Subject: path, Advice: "the home folder is not known; give the full path"}
		}
		path = home + path[1:]
	}
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	for dir, rest := path, ""; ; dir, rest = filepath.Dir(dir), filepath.Join(filepath.Base(dir), rest) {
		if info, err := os.Stat(dir); err == nil && info.IsDir() {
			resolved, err := realPath(dir)
			return filepath.Join(resolved, rest), err
		}
		if dir == filepath.Dir(dir) {
			return path, nil
		}
	}
}

// ReadDir implements [smm.FS].
func (f *FS) ReadDir(dir string) ([]smm.Entry, error) {
	return at(f, "read", dir, func(p place) ([]smm.Entry, error) { return p.readDir() })
}

// Stat implements [smm.FS].
func (f *FS) Stat(path string) (smm.Info, error) {
	return at(f, "stat", path, func(p place) (smm.Info, error) {
		info, err := p.stat()
		return info, orMissing(err)
	})
}

// ReadFile implements [smm.FS].
func (f *FS) ReadFile(path string, limit int) ([]byte, error) {
	return at(f, "read", path, func(p place) ([]byte, error) {
		file, err := p.openFile()
		if err != nil {
			return nil, err
		}
		defer file.Close()
		if info, err := file.Stat(); err != nil || !info.Mode().IsRegular() {
			return nil, errors.Join(err, errors.New("not a regular file"))
		}
		return io.ReadAll(io.LimitReader(file, int64(limit)))
	})
}

// Readlink implements [smm.FS].
func (f *FS) Readlink(path string) (string, error) {
	return at(f, "readlink", path, func(p place) (string, error) { return p.readlink() })
}

// Mkdir implements [smm.FS].
func (f *FS) Mkdir(dir string) error { return f.change("make", dir, place.mkdir) }

// Rmdir implements [smm.FS].
func (f *FS) Rmdir(dir string) error {
	return f.change("remove", dir, func(p place) error { return orMissing(p.rmdir()) })
}

// Rename implements [smm.FS].
func (f *FS) Rename(from, to string) error {
	if _, ok := f.rootOf(to); !ok || slices.Contains(f.roots, to) {
		return &fs.PathError{Op: "rename to", Path: to, Err: smm.ErrOutsideLibrary}
	}
	return f.change("rename", from, func(p place) error {
		root, _ := f.rootOf(to)
		return p.rename(place{root: root, path: to})
	})
}

// Sync implements [smm.FS]. On a disk that cannot sync a folder it does nothing.
func (f *FS) Sync(dir string) error {
	_, err := at(f, "sync", dir, func(p place) (struct{}, error) { return struct{}{}, orMissing(p.sync()) })
	return err
}

// A place is a path that is known to be at or below root. Its methods, written
// for each system, are the only code that touches the library.
type place struct {
	root, path string
}

func at[T any](f *FS, op, path string, do func(place) (T, error)) (result T, err error) {
	if root, ok := f.rootOf(path); !ok {
		err = smm.ErrOutsideLibrary
	} else if result, err = do(place{root: root, path: path}); err == nil {
		return result, nil
	}
	return result, &fs.PathError{Op: op, Path: path, Err: portable(err)}
}

// orMissing takes a name that the disk refuses for one that is not there. A rollback
// asks after the very names that could not be made.
func orMissing(err error) error {
	if err != nil && slices.ContainsFunc(refusedName, func(refusal error) bool { return errors.Is(err, refusal) }) {
		return fs.ErrNotExist
	}
	return err
}

// change is at for what alters an entry, which a library folder itself is not.
func (f *FS) change(op, path string, do func(place) error) error {
	_, err := at(f, op, path, func(p place) (struct{}, error) {
		if slices.Contains(f.roots, path) {
			return struct{}{}, smm.ErrOutsideLibrary
		}
		return struct{}{}, do(p)
	})
	return err
}

func (f *FS) rootOf(path string) (string, bool) {
	for _, root := range f.roots {
		if rest, ok := disk.Within(root, path); ok && (!strings.Contains(rest, "..") || filepath.Clean(path) == path) {
			return root, true
		}
	}
	return "", false
}
