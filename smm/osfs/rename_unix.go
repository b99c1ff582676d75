//go:build linux || darwin

package osfs

import (
	"errors"
	"sync"

	"golang.org/x/sys/unix"

	"github.com/folderkit/folderkit/smm/disk"
)

// inParents runs call with both places' open parent folders and their names in them.
func (p place) inParents(to place, call func(fromDir int, from string, toDir int, to string) error) error {
	fromPath, _ := p.split()
	toPath, toName := to.split()
	return p.inParent(func(fromDir int, fromName string) error {
		if fromPath == toPath {
			return call(fromDir, fromName, fromDir, toName)
		}
		return to.inParent(func(toDir int, _ string) error { return call(fromDir, fromName, toDir, toName) })
	})
}

// These are variables so that tests can stand in for other disks.
var (
	renameExclusive  = systemRenameExclusive
	renamePlain      = unix.Renameat
	usesPlaceholders = place.usesPlaceholders
)

func (p place) rename(to place) error {
	return p.inParents(to, func(fromDir int, fromName string, toDir int, toName string) error {
		err := renameExclusive(fromDir, fromName, toDir, toName)
		if !isAny(err, unix.EINVAL, errors.ErrUnsupported) {
			return err
		}
		if usesPlaceholders(p, fromDir) {
			if err := renameOverPlaceholder(fromDir, fromName, toDir, toName); !errors.Is(err, errNoNewFiles) {
				return err
			}
		}
		key := disk.Fold(to.path)
		if _, taken := checking.LoadOrStore(key, true); taken {
			return unix.EEXIST
		}
		defer checking.Delete(key)
		return checkThenRename(fromDir, fromName, toDir, toName)
	})
}

// checking holds the destinations of checkThenRename, which closes its window to this
// process's own goroutines without making any of them wait.
var checking sync.Map

// errNoNewFiles is the refusal of a placeholder by a pool's disk that is nearly full or
// takes no new files, and still renames. Nobody else can create the name there either.
var errNoNewFiles = errors.New("no new files")

// renameOverPlaceholder takes the name first, with a call that fails if it is taken, so
// that no other program can create it between a check and the rename.
func renameOverPlaceholder(fromDir int, from string, toDir int, to string) error {
	source, err := lstatAt(fromDir, from)
	if err != nil {
		return err
	}
	err = retry(func() error {
		if isFolder(source) {
			return unix.Mkdirat(toDir, to, 0o700)
		}
		return createEmpty(toDir, to)
	})
	if isAny(err, diskFull...) || errors.Is(err, unix.EROFS) {
		return errNoNewFiles
	} else if err != nil {
		return err
	}
	err = retry(func() error { return renamePlain(fromDir, from, toDir, to) })
	if err == nil {
		return nil
	}
	// A share can report a failure for a rename that it made, so an empty source that
	// is no longer at home may be what is at to.
	mayBeEmpty := isFolder(source) || source.Size == 0
	if _, statErr := lstatAt(fromDir, from); statErr == nil || !mayBeEmpty {
		_ = removeEmpty(toDir, to)
	}
	return err
}

func checkThenRename(fromDir int, from string, toDir int, to string) error {
	switch _, err := lstatAt(toDir, to); {
	case err == nil:
		return unix.EEXIST
	case !errors.Is(err, unix.ENOENT):
		return err
	}
	return renamePlain(fromDir, from, toDir, to)
}

func createByOpening(dir int, name string) error {
	fd, err := unix.Openat(dir, name, unix.O_WRONLY|unix.O_CREAT|unix.O_EXCL|unix.O_CLOEXEC, 0o600)
	if err == nil {
		_ = unix.Close(fd)
	}
	return err
}

// removeEmpty removes an empty folder or an empty regular file, and leaves anything else.
func removeEmpty(dir int, name string) error {
	switch st, err := lstatAt(dir, name); {
	case err != nil:
		return err
	case isFolder(st):
		return unix.Unlinkat(dir, name, unix.AT_REMOVEDIR)
	case isRegularFile(st) && st.Size == 0:
		return unix.Unlinkat(dir, name, 0)
	}
	return nil
}

func (p place) removePlaceholder(to place) error {
	return p.inParents(to, func(fromDir int, _ string, toDir int, toName string) error {
		if !usesPlaceholders(p, fromDir) {
			return nil // so the empty file is another program's, which may be about to write it
		}
		return removeEmpty(toDir, toName)
	})
}

func (p place) link(to place) error {
	return p.inParents(to, func(fromDir int, from string, toDir int, to string) error {
		if err := checkRegular(fromDir, from); err != nil {
			return err
		}
		err := unix.Linkat(fromDir, from, toDir, to, 0)
		// EPERM is both a disk with no links and Linux's protection of other users' files.
		if isAny(err, unix.EPERM, unix.EMLINK, errors.ErrUnsupported) {
			return disk.ErrNoHardLinks
		}
		return err
	})
}

func (p place) unlink() error {
	return p.inParent(func(dir int, name string) error {
		if err := checkRegular(dir, name); err != nil {
			return err
		}
		return unix.Unlinkat(dir, name, 0)
	})
}

func checkRegular(dir int, name string) error {
	st, err := lstatAt(dir, name)
	if err == nil && !isRegularFile(st) {
		return errNotRegular
	}
	return err
}
