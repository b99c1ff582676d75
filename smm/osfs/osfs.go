// Package osfs is the [smm.FS] of real disks, with every optional ability of package
// disk.
//
// It reaches nothing outside the folders that it is given. On Linux and macOS the
// system itself refuses to follow a link on the way to a file, so not even a link
// swapped in at the last moment leads out; on Windows each path is checked and
// then used. It keeps nothing open but the folders that are locked, so disks can be
// mounted and unmounted under it, and no call waits for another.
//
// It never replaces a file. Where a disk has no rename that refuses to replace
// (NFS, and many FUSE mounts), it first creates the destination, empty and
// exclusively, and then renames over that. It does not do so on a mount that may
// upload new files later, such as rclone's, which would put the empty file over the
// real one. There it checks and then renames, and a file that another program creates
// under that very name between the two calls would be replaced.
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
	roots       []string
	unreachable []error
}

var _ interface {
	disk.AccessFS
	disk.CopyFS
	disk.LinkFS
	disk.LockFS
	disk.VolumeFS
} = (*FS)(nil)

// ReadDir implements [smm.FS].
func (f *FS) ReadDir(dir string) ([]smm.Entry, error) { return at(f, "read", dir, place.readDir) }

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
		file, _, err := p.openRegular()
		if err != nil {
			return nil, err
		}
		defer file.Close()
		return io.ReadAll(io.LimitReader(file, int64(limit)))
	})
}

// Readlink implements [smm.FS].
func (f *FS) Readlink(path string) (string, error) { return at(f, "readlink", path, place.readlink) }

// Mkdir implements [smm.FS] and [disk.AccessFS].
func (f *FS) Mkdir(dir string) error { return f.change("make", dir, place.mkdir) }

// Rmdir implements [smm.FS].
func (f *FS) Rmdir(dir string) error {
	return f.change("remove", dir, func(p place) error { return orMissing(p.rmdir()) })
}

// Rename implements [smm.FS]. On Windows it waits a few seconds for a program that has
// the file open, and then fails with [disk.ErrInUse].
func (f *FS) Rename(from, to string) error {
	return f.between("rename", from, to, func(from, to place) error {
		if disk.IsPartial(to.path) {
			return fs.ErrInvalid // RemovePartial would take it for a copy
		}
		return from.rename(to)
	})
}

// Sync implements [smm.FS]. On a disk that cannot sync a folder it does nothing.
func (f *FS) Sync(dir string) error {
	return f.do("sync", dir, func(p place) error { return orMissing(p.sync()) })
}

// SetAccess implements [disk.AccessFS]. On Windows, where a new folder inherits its
// parent's permissions, it does nothing.
func (f *FS) SetAccess(dir string, access disk.Access) error {
	return f.change("set the mode of", dir, func(p place) error { return p.setAccess(access) })
}

// Writable implements [disk.AccessFS].
func (f *FS) Writable(dir string) error { return f.do("write to", dir, place.writable) }

// Volume implements [disk.VolumeFS].
func (f *FS) Volume(dir string) (disk.Volume, error) { return at(f, "examine", dir, place.volume) }

// Room implements [disk.CopyFS].
func (f *FS) Room(dir string) (int64, error) { return at(f, "measure", dir, place.room) }

// HardLink implements [disk.LinkFS].
func (f *FS) HardLink(from, to string) error { return f.between("link", from, to, place.link) }

// RemoveSpare implements [disk.RemoveFS].
func (f *FS) RemoveSpare(s disk.Spare) error {
	if err := s.Removable(f); err != nil {
		return err
	}
	return f.change("remove", s.Temporary, place.unlink)
}

// RemovePartial implements [disk.RemoveFS].
func (f *FS) RemovePartial(path string) error {
	return f.change("remove", path, func(p place) error {
		if !disk.IsPartial(path) {
			return fs.ErrInvalid
		}
		return p.unlink()
	})
}

// RemovePlaceholder implements [disk.RemoveFS].
func (f *FS) RemovePlaceholder(from, to string) error {
	if is, err := disk.IsPlaceholder(f, from, to); !is {
		return err
	}
	return f.between("remove the placeholder of", from, to, place.removePlaceholder)
}

// A place is a path that is known to be at or below root. Its methods, written
// for each system, are the only code that touches the library.
type place struct {
	root, path string
}

var errNotRegular = errors.New("not a regular file")

func (p place) openRegular() (*os.File, fs.FileInfo, error) {
	file, err := p.openFile()
	if err != nil {
		return nil, nil, err
	}
	info, err := file.Stat()
	if err == nil && !isRegular(info.Mode()) {
		err = errNotRegular
	}
	if err != nil {
		_ = file.Close()
		return nil, nil, err
	}
	return file, info, nil
}

// isRegular allows what Go calls irregular, which on Windows is each of OneDrive's files.
func isRegular(mode fs.FileMode) bool { return mode.Type()&^fs.ModeIrregular == 0 }

func at[T any](f *FS, op, path string, do func(place) (T, error)) (result T, err error) {
	root, ok := f.rootOf(path)
	if !ok {
		return result, &fs.PathError{Op: op, Path: path, Err: smm.ErrOutsideLibrary}
	}
	result, err = do(place{root: root, path: path})
	if err != nil {
		return result, &fs.PathError{Op: op, Path: path, Err: portable(err)}
	}
	return result, nil
}

func (f *FS) do(op, path string, do func(place) error) error {
	_, err := at(f, op, path, func(p place) (struct{}, error) { return struct{}{}, do(p) })
	return err
}

// change is do for what alters an entry, which a library folder itself is not.
func (f *FS) change(op, path string, do func(place) error) error {
	return f.do(op, path, func(p place) error {
		if slices.Contains(f.roots, path) {
			return smm.ErrOutsideLibrary
		}
		return do(p)
	})
}

// between is change for what also makes the new name to.
func (f *FS) between(op, from, to string, do func(from, to place) error) error {
	root, ok := f.rootOf(to)
	if !ok || slices.Contains(f.roots, to) {
		return &fs.PathError{Op: op + " to", Path: to, Err: smm.ErrOutsideLibrary}
	}
	return f.change(op, from, func(p place) error {
		err := do(p, place{root: root, path: to})
		if errors.Is(err, fs.ErrExist) {
			return smm.ErrDestinationExists
		}
		return err
	})
}

// orMissing takes a name that the disk refuses for one that is not there. A rollback
// asks after the very names that could not be made.
func orMissing(err error) error {
	if isAny(err, refusedName...) {
		return fs.ErrNotExist
	}
	return err
}

func isAny(err error, kinds ...error) bool {
	return err != nil && slices.ContainsFunc(kinds, func(kind error) bool { return errors.Is(err, kind) })
}

func (f *FS) rootOf(path string) (string, bool) {
	for _, root := range f.roots {
		if rest, ok := disk.Within(root, path); ok && (!strings.Contains(rest, "..") || filepath.Clean(path) == path) {
			return root, true
		}
	}
	return "", false
}
