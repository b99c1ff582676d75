//go:build linux || darwin

package osfs

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"golang.org/x/sys/unix"

	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/disk"
)

func realPath(dir string) (string, error) { return filepath.EvalSymlinks(dir) }

// retry repeats a call that a signal cut short, as happens on FUSE and SMB mounts.
func retry(call func() error) error {
	for {
		if err := call(); !errors.Is(err, unix.EINTR) {
			return err
		}
	}
}

// openStepwise opens a folder one name at a time, following no link. It serves
// where the system cannot do that in one call.
func openStepwise(root, dir string, flags int) (int, error) {
	rest, _ := disk.Within(root, dir)
	names := []string{root}
	if rest != "" {
		names = append(names, strings.Split(rest, "/")...)
	}
	fd := unix.AT_FDCWD
	for i, name := range names {
		mode := searchOnly
		if i == len(names)-1 {
			mode = flags
		}
		parent := fd
		err := retry(func() (err error) {
			fd, err = unix.Openat(parent, name, mode|unix.O_DIRECTORY|unix.O_NOFOLLOW|unix.O_CLOEXEC, 0)
			return err
		})
		if i > 0 {
			_ = unix.Close(parent)
		}
		if err != nil {
			return -1, err
		}
	}
	return fd, nil
}

func (p place) split() (dir, name string) {
	if p.path == p.root {
		return p.path, "."
	}
	cut := strings.LastIndexByte(p.path, '/')
	return p.path[:max(cut, 1)], p.path[cut+1:]
}

// inParent runs call with the open parent folder and the entry's name in it.
func (p place) inParent(call func(dir int, name string) error) error {
	dir, name := p.split()
	fd, err := openDir(p.root, dir, searchOnly)
	if err != nil {
		return err
	}
	defer unix.Close(fd)
	return retry(func() error { return call(fd, name) })
}

func (p place) stat() (info smm.Info, err error) {
	err = p.inParent(func(dir int, name string) (err error) {
		info, err = statAt(dir, name)
		return err
	})
	return info, err
}

func statAt(dir int, name string) (smm.Info, error) {
	var st unix.Stat_t
	if err := retry(func() error { return unix.Fstatat(dir, name, &st, unix.AT_SYMLINK_NOFOLLOW) }); err != nil {
		return smm.Info{}, err
	}
	info := smm.Info{Kind: smm.File, Size: st.Size, ModTime: time.Unix(st.Mtim.Unix()), Device: uint64(st.Dev)} //nolint:unconvert // 32 bits on macOS
	switch st.Mode & unix.S_IFMT {
	case unix.S_IFDIR:
		info.Kind = smm.Folder
	case unix.S_IFLNK:
		info.Kind = linkKind(dir, name)
	}
	return info, nil
}

func linkKind(dir int, name string) smm.Kind {
	var st unix.Stat_t
	if retry(func() error { return unix.Fstatat(dir, name, &st, 0) }) == nil && st.Mode&unix.S_IFMT == unix.S_IFDIR {
		return smm.FolderLink
	}
	return smm.Link
}

func (p place) openFile() (file *os.File, err error) {
	err = p.inParent(func(dir int, name string) error {
		fd, err := unix.Openat(dir, name, unix.O_RDONLY|unix.O_NOFOLLOW|unix.O_NONBLOCK|unix.O_NOCTTY|unix.O_CLOEXEC, 0)
		if err == nil {
			file = os.NewFile(uintptr(fd), p.path)
		}
		return err
	})
	return file, err
}

func (p place) readlink() (target string, err error) {
	err = p.inParent(func(dir int, name string) error {
		buf := make([]byte, unix.PathMax)
		n, err := unix.Readlinkat(dir, name, buf)
		target = string(buf[:max(n, 0)])
		return err
	})
	return target, err
}

func (p place) mkdir() error {
	return p.inParent(func(dir int, name string) error { return unix.Mkdirat(dir, name, 0o777) })
}

func (p place) rmdir() error {
	return p.inParent(func(dir int, name string) error { return unix.Unlinkat(dir, name, unix.AT_REMOVEDIR) })
}

func (p place) rename(to place) error {
	fromPath, _ := p.split()
	toPath, toName := to.split()
	return p.inParent(func(fromDir int, fromName string) error {
		if fromPath == toPath {
			return renameAt(fromDir, fromName, fromDir, toName)
		}
		return to.inParent(func(toDir int, _ string) error { return renameAt(fromDir, fromName, toDir, toName) })
	})
}

func renameAt(fromDir int, from string, toDir int, to string) error {
	err := renameExclusive(fromDir, from, toDir, to)
	if unsupported(err) {
		err = checkThenRename(fromDir, from, toDir, to)
	}
	if errors.Is(err, unix.EEXIST) || errors.Is(err, unix.ENOTEMPTY) {
		return smm.ErrDestinationExists
	}
	return err
}

// checking closes the window of checkThenRename to this process's own goroutines.
var checking sync.Mutex

func checkThenRename(fromDir int, from string, toDir int, to string) error {
	checking.Lock()
	defer checking.Unlock()
	switch _, err := statAt(toDir, to); {
	case err == nil:
		return unix.EEXIST
	case !errors.Is(err, unix.ENOENT):
		return err
	}
	return unix.Renameat(fromDir, from, toDir, to)
}

func (p place) sync() error {
	fd, err := openDir(p.root, p.path, unix.O_RDONLY)
	if err != nil {
		return err
	}
	// os.File knows the call that reaches the platter on each system.
	dir := os.NewFile(uintptr(fd), p.path)
	defer dir.Close()
	if err := dir.Sync(); err != nil && !unsupported(err) {
		return errors.Unwrap(err)
	}
	return nil
}

func unsupported(err error) bool {
	return err != nil && (errors.Is(err, unix.EINVAL) || errors.Is(err, errors.ErrUnsupported))
}

// refusedName are the ways in which disks say that they cannot hold a name.
var refusedName = []error{unix.ENAMETOOLONG, unix.EILSEQ, unix.EINVAL}

func portable(err error) error {
	switch {
	case errors.Is(err, unix.ENOTDIR), errors.Is(err, unix.ELOOP):
		return smm.ErrNotDirectory
	case errors.Is(err, unix.EXDEV):
		return smm.ErrDifferentDevice
	}
	return err
}
