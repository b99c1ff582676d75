package osfs

import (
	"errors"
	"io/fs"
	"os"
	"time"

	"golang.org/x/sys/windows"

	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/disk"
)

// heldPatience is how long a file may be held open, as a virus scanner, the indexer or
// Explorer's thumbnails hold each one that is new or has just moved.
var heldPatience = 5 * time.Second

// whileHeld repeats call for as long as it fails because a program has the file open.
func whileHeld(call func() error) error {
	deadline := time.Now().Add(heldPatience)
	for pause := 5 * time.Millisecond; ; pause = min(2*pause, 200*time.Millisecond) {
		err := call()
		if !isAny(err, windows.ERROR_SHARING_VIOLATION, windows.ERROR_LOCK_VIOLATION) {
			return err
		}
		if time.Now().After(deadline) {
			return disk.ErrInUse
		}
		time.Sleep(pause)
	}
}

func (p place) inParent(call func(name *uint16) error) error {
	name, err := wide(p.path)
	if err == nil {
		err = p.throughParent()
	}
	if err != nil {
		return err
	}
	return call(name)
}

func (p place) inParents(to place, call func(from, to *uint16) error) error {
	return p.inParent(func(from *uint16) error {
		return to.inParent(func(to *uint16) error { return call(from, to) })
	})
}

func (p place) mkdir() error {
	return p.inParent(func(name *uint16) error { return windows.CreateDirectory(name, nil) })
}

func (p place) rmdir() error {
	// RemoveDirectory would also delete a link to a folder.
	if err := p.through(p.path); err != nil {
		return err
	}
	return whileHeld(func() error { return p.inParent(windows.RemoveDirectory) })
}

// moveFile is a variable so that tests can give an answer that Wine does not.
var moveFile = windows.MoveFileEx

func (p place) rename(to place) error {
	return whileHeld(func() error {
		err := p.inParents(to, func(fromName, toName *uint16) error {
			// MoveFileEx lets a file replace another hard link to itself.
			if _, err := os.Lstat(literal(to.path)); err == nil {
				return fs.ErrExist
			}
			// With no flags it neither replaces nor copies.
			return moveFile(fromName, toName, 0)
		})
		if errors.Is(err, windows.ERROR_ACCESS_DENIED) && p.isMovableFolder(to) {
			return windows.ERROR_SHARING_VIOLATION
		}
		return err
	})
}

// isMovableFolder reports whether p is a folder that the user has the right to move. If
// Windows denies that all the same, a file in it is open.
func (p place) isMovableFolder(to place) bool {
	if _, intoItself := disk.Within(p.path, to.path); intoItself {
		return false
	}
	to.path, _ = disk.Split(to.path)
	if info, err := p.stat(); err != nil || info.Kind != smm.Folder || to.writable() != nil {
		return false
	}
	dir, err := open(p.path, windows.DELETE, 0)
	return err == nil && dir.Close() == nil
}

// removePlaceholder has nothing to do, since every rename here refuses to replace.
func (p place) removePlaceholder(place) error { return nil }

func (p place) link(to place) error {
	if err := p.checkRegular(); err != nil {
		return err
	}
	err := whileHeld(func() error {
		return p.inParents(to, func(from, to *uint16) error { return windows.CreateHardLink(to, from, 0) })
	})
	if isAny(err, windows.ERROR_INVALID_FUNCTION, windows.ERROR_TOO_MANY_LINKS, errors.ErrUnsupported) {
		return disk.ErrNoHardLinks
	}
	return err
}

func (p place) unlink() error {
	if err := p.checkRegular(); err != nil {
		return err
	}
	// os.Remove also copes with a file that is marked read-only.
	return whileHeld(func() error { return os.Remove(literal(p.path)) })
}

func (p place) create() (*os.File, error) {
	if err := p.throughParent(); err != nil {
		return nil, err
	}
	return os.OpenFile(literal(p.path), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
}

func (p place) setTime(modified time.Time) { _ = os.Chtimes(literal(p.path), time.Time{}, modified) }
