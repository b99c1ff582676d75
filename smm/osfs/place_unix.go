//go:build linux || darwin

package osfs

import (
	"errors"
	"math"
	"os"
	"runtime"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/disk"
)

func realPath(dir string) string { return realPathByHand(dir) }

// Only Windows has two ways to spell a path.
func literal(path string) string { return path }
func plain(path string) string   { return path }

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

// inFolder runs call with the folder itself open.
func (p place) inFolder(call func(dir int) error) error {
	fd, err := openDir(p.root, p.path, searchOnly)
	if err != nil {
		return err
	}
	defer unix.Close(fd)
	return retry(func() error { return call(fd) })
}

func (p place) openFolder() (*os.File, error) {
	fd, err := openDir(p.root, p.path, unix.O_RDONLY)
	if err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(fd), p.path), nil
}

func (p place) stat() (info smm.Info, err error) {
	err = p.inParent(func(dir int, name string) (err error) {
		info, err = statAt(dir, name)
		return err
	})
	return info, err
}

func lstatAt(dir int, name string) (st unix.Stat_t, err error) {
	err = retry(func() error { return unix.Fstatat(dir, name, &st, unix.AT_SYMLINK_NOFOLLOW) })
	return st, err
}

func isFolder(st unix.Stat_t) bool      { return st.Mode&unix.S_IFMT == unix.S_IFDIR }
func isRegularFile(st unix.Stat_t) bool { return st.Mode&unix.S_IFMT == unix.S_IFREG }

//nolint:unconvert,nolintlint // the fields are narrower on macOS
func infoOf(dir int, name string, st unix.Stat_t) smm.Info {
	return smm.Info{
		Kind: kindOf(dir, name, uint32(st.Mode)), Size: st.Size, ModTime: time.Unix(st.Mtim.Unix()),
		Device: uint64(st.Dev), Number: st.Ino, Access: accessOf(uint32(st.Mode), st.Uid, st.Gid),
	}
}

func kindOf(dir int, name string, mode uint32) smm.Kind {
	switch mode & unix.S_IFMT {
	case unix.S_IFDIR:
		return smm.Folder
	case unix.S_IFLNK:
		return linkKind(dir, name)
	}
	return smm.File
}

func linkKind(dir int, name string) smm.Kind {
	var st unix.Stat_t
	if retry(func() error { return unix.Fstatat(dir, name, &st, 0) }) == nil && isFolder(st) {
		return smm.FolderLink
	}
	return smm.Link
}

func (p place) openFile() (*os.File, error) {
	return p.open(unix.O_RDONLY | unix.O_NONBLOCK | unix.O_NOCTTY)
}

func (p place) create() (*os.File, error) { return p.open(unix.O_WRONLY | unix.O_CREAT | unix.O_EXCL) }

func (p place) open(flags int) (file *os.File, err error) {
	err = p.inParent(func(dir int, name string) error {
		fd, err := unix.Openat(dir, name, flags|unix.O_NOFOLLOW|unix.O_CLOEXEC, 0o600)
		if err == nil {
			file = os.NewFile(uintptr(fd), p.path)
		}
		return err
	})
	return file, err
}

// setTime does nothing where the disk does not allow it.
func (p place) setTime(modified time.Time) {
	times := []unix.Timespec{unix.NsecToTimespec(time.Now().UnixNano()), unix.NsecToTimespec(modified.UnixNano())}
	_ = p.inParent(func(dir int, name string) error { return unix.UtimesNanoAt(dir, name, times, unix.AT_SYMLINK_NOFOLLOW) })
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

func (p place) rmdir() error {
	return p.inParent(func(dir int, name string) error { return unix.Unlinkat(dir, name, unix.AT_REMOVEDIR) })
}

func (p place) sync() error {
	dir, err := p.openFolder()
	if err != nil {
		return err
	}
	defer dir.Close()
	return syncFile(dir)
}

func (p place) room() (int64, error) {
	var st unix.Statfs_t
	err := p.inFolder(func(dir int) error { return unix.Fstatfs(dir, &st) })
	if err == nil && st.Blocks == 0 {
		return math.MaxInt64, nil // a FUSE disk that does not know; the copy will find out
	}
	return int64(st.Bavail) * blockSize(&st), err
}

// The ways in which disks say that they cannot hold a name, cannot sync, and are full.
// ENOTTY is what macOS answers to the sync of a folder on exFAT.
var (
	refusedName = []error{unix.ENAMETOOLONG, unix.EILSEQ, unix.EINVAL}
	cannotSync  = []error{unix.EINVAL, unix.ENOTTY}
	diskFull    = []error{unix.ENOSPC, unix.EDQUOT}
)

// isMac is a variable so that tests can take macOS's answers anywhere.
var isMac = runtime.GOOS == "darwin"

func portable(err error) error {
	switch err := disk.Cause(err); {
	case isAny(err, unix.ENOTDIR, unix.ELOOP):
		return smm.ErrNotDirectory
	case errors.Is(err, unix.EXDEV):
		return smm.ErrDifferentDevice
	case isMac && errors.Is(err, unix.EPERM): // a file's own permissions give EACCES
		return disk.ErrDeniedBySystem
	default:
		return err
	}
}
