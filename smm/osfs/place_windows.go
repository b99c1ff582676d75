package osfs

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/sys/windows"

	"github.com/folderkit/folderkit/smm"
)

// realPath asks the system, because filepath.EvalSymlinks does not follow junctions.
func realPath(dir string) (string, error) {
	h, err := open(dir, 0)
	if err != nil {
		return "", err
	}
	defer windows.CloseHandle(h) //nolint:errcheck // only read from
	buf := make([]uint16, windows.MAX_LONG_PATH)
	n, err := windows.GetFinalPathNameByHandle(h, &buf[0], uint32(len(buf)), 0)
	if err != nil {
		return "", err
	}
	path := windows.UTF16ToString(buf[:n])
	if share, ok := strings.CutPrefix(path, `\\?\UNC\`); ok {
		return `\\` + share, nil
	}
	return strings.TrimPrefix(path, `\\?\`), nil
}

// literal spells a path so that Windows takes it as it is, however long.
func literal(path string) (*uint16, error) {
	if share, ok := strings.CutPrefix(path, `\\`); ok {
		path = `UNC\` + share
	}
	return windows.UTF16PtrFromString(`\\?\` + path)
}

func open(dir string, access uint32) (windows.Handle, error) {
	name, err := literal(dir)
	if err != nil {
		return windows.InvalidHandle, err
	}
	const shared = windows.FILE_SHARE_READ | windows.FILE_SHARE_WRITE | windows.FILE_SHARE_DELETE
	return windows.CreateFile(name, access, shared, nil, windows.OPEN_EXISTING, windows.FILE_FLAG_BACKUP_SEMANTICS, 0)
}

// through checks that dir, and every folder from the root to it, is a real folder.
func (p place) through(dir string) error {
	for ; len(dir) > len(p.root); dir = filepath.Dir(dir) {
		info, err := os.Lstat(dir)
		if err != nil {
			return err
		}
		if kindOf(dir, info.Mode()) != smm.Folder {
			return smm.ErrNotDirectory
		}
	}
	return nil
}

func (p place) inParent(call func(name *uint16) error) error {
	name, err := literal(p.path)
	if err == nil {
		err = p.through(filepath.Dir(p.path))
	}
	if err != nil {
		return err
	}
	return call(name)
}

// checkNew refuses a name that the disk would take but that Explorer and most
// programs could then not open.
func (p place) checkNew() error {
	if name := filepath.Base(p.path); strings.TrimRight(name, ". ") != name || !filepath.IsLocal(name) {
		return windows.ERROR_INVALID_NAME
	}
	return nil
}

// kindOf takes a junction, which Go calls irregular, for the link that it is.
func kindOf(path string, mode fs.FileMode) smm.Kind {
	if mode.IsDir() {
		return smm.Folder
	}
	if mode&(fs.ModeSymlink|fs.ModeIrregular) != 0 {
		if target, err := os.Stat(path); err == nil && target.IsDir() {
			return smm.FolderLink
		}
	}
	if mode&fs.ModeSymlink != 0 {
		return smm.Link
	}
	return smm.File
}

func (p place) readDir() ([]smm.Entry, error) {
	if err := p.through(p.path); err != nil {
		return nil, err
	}
	found, err := os.ReadDir(p.path)
	entries := make([]smm.Entry, len(found))
	for i, e := range found {
		entries[i] = smm.Entry{Name: e.Name(), Kind: kindOf(filepath.Join(p.path, e.Name()), e.Type())}
	}
	return entries, err
}

func (p place) stat() (smm.Info, error) {
	if err := p.through(filepath.Dir(p.path)); err != nil {
		return smm.Info{}, err
	}
	info, err := os.Lstat(p.path)
	if err != nil {
		return smm.Info{}, err
	}
	return smm.Info{Kind: kindOf(p.path, info.Mode()), Size: info.Size(), ModTime: info.ModTime()}, nil
}

func (p place) openFile() (*os.File, error) {
	if info, err := p.stat(); err != nil {
		return nil, err
	} else if info.Kind != smm.File {
		return nil, errors.New("not a regular file")
	}
	return os.Open(p.path)
}

func (p place) readlink() (string, error) {
	if err := p.through(filepath.Dir(p.path)); err != nil {
		return "", err
	}
	return os.Readlink(p.path)
}

func (p place) mkdir() error {
	if err := p.checkNew(); err != nil {
		return err
	}
	return p.inParent(func(name *uint16) error { return windows.CreateDirectory(name, nil) })
}

func (p place) rmdir() error {
	// RemoveDirectory would also delete a link to a folder.
	if err := p.through(p.path); err != nil {
		return err
	}
	return p.inParent(windows.RemoveDirectory)
}

func (p place) rename(to place) error {
	if err := to.checkNew(); err != nil {
		return err
	}
	// MoveFileEx lets a file replace another hard link to itself.
	if _, err := to.stat(); err == nil {
		return smm.ErrDestinationExists
	}
	err := p.inParent(func(from *uint16) error {
		// With no flags it neither replaces nor copies.
		return to.inParent(func(to *uint16) error { return windows.MoveFileEx(from, to, 0) })
	})
	if errors.Is(err, fs.ErrExist) {
		return smm.ErrDestinationExists
	}
	return err
}

func (p place) sync() error {
	if err := p.through(p.path); err != nil {
		return err
	}
	h, err := open(p.path, windows.GENERIC_WRITE)
	if err == nil {
		err = errors.Join(windows.FlushFileBuffers(h), windows.CloseHandle(h))
	}
	// These are how shares, FAT disks and folders we may not write to decline.
	for _, refusal := range []error{fs.ErrPermission, errors.ErrUnsupported, windows.ERROR_INVALID_FUNCTION, windows.ERROR_INVALID_PARAMETER, windows.ERROR_WRITE_PROTECT} {
		if errors.Is(err, refusal) {
			return nil
		}
	}
	return err
}

// refusedName are the ways in which disks say that they cannot hold a name.
var refusedName = []error{windows.ERROR_INVALID_NAME, windows.ERROR_FILENAME_EXCED_RANGE}

func portable(err error) error {
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	}
	switch {
	case errors.Is(err, windows.ERROR_DIRECTORY):
		return smm.ErrNotDirectory
	case errors.Is(err, windows.ERROR_NOT_SAME_DEVICE):
		return smm.ErrDifferentDevice
	}
	return err
}
