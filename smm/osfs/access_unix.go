//go:build linux || darwin

package osfs

import (
	"errors"
	"io/fs"
	"os"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/folderkit/folderkit/smm/disk"
)

func accessOf(mode, owner, group uint32) disk.Access {
	access := disk.Access{Mode: fs.FileMode(mode).Perm(), Owner: owner, Group: group}
	if mode&unix.S_ISGID != 0 {
		access.Mode |= fs.ModeSetgid
	}
	if mode&unix.S_ISVTX != 0 {
		access.Mode |= fs.ModeSticky
	}
	return access
}

func accessOfOpen(fd int) (disk.Access, error) {
	var st unix.Stat_t
	err := retry(func() error { return unix.Fstat(fd, &st) })
	return accessOf(uint32(st.Mode), st.Uid, st.Gid), err //nolint:unconvert,nolintlint // 16 bits on macOS
}

// mkdir gives the new folder its parent's access, whoever runs this and with whatever
// umask, so that the library's owner can add to it and the media server can read it.
func (p place) mkdir() error {
	var parent disk.Access
	err := p.inParent(func(dir int, name string) (err error) {
		parent, err = accessOfOpen(dir)
		if err != nil {
			return err
		}
		// Its maker may have to stay its owner, and must be able to fill it.
		parent.Mode |= 0o700
		return unix.Mkdirat(dir, name, uint32(parent.Mode.Perm()))
	})
	if err == nil {
		_ = p.setAccess(parent) // the folder is made, and the caller must be told so
	}
	return err
}

func (p place) setAccess(access disk.Access) error {
	dir, err := p.openFolder()
	if errors.Is(err, fs.ErrPermission) {
		return nil
	} else if err != nil {
		return err
	}
	defer dir.Close()
	grant(dir, access)
	return nil
}

func copyAccess(dest *os.File, source fs.FileInfo) {
	if st, ok := source.Sys().(*syscall.Stat_t); ok {
		grant(dest, disk.Access{Mode: source.Mode().Perm(), Owner: st.Uid, Group: st.Gid})
	}
}

// grant sets as much of want as is allowed. The group comes first because only its
// members may set the setgid bit, and the owner last because only the owner may do the
// rest. What is right already is not set, since on some disks that discards an ACL.
func grant(file *os.File, want disk.Access) {
	has, err := accessOfOpen(int(file.Fd()))
	if err != nil {
		return
	}
	if has.Group != want.Group {
		_ = file.Chown(-1, int(want.Group))
	}
	if has.Mode != want.Mode {
		_ = file.Chmod(want.Mode)
	}
	if has.Owner != want.Owner {
		_ = file.Chown(int(want.Owner), -1)
	}
}

func (p place) writable() error {
	return p.inFolder(func(dir int) error {
		err := mayWrite(dir)
		if isAny(err, fs.ErrPermission, unix.EROFS) {
			return err
		}
		return nil // a disk that cannot tell gets the benefit of the doubt
	})
}

type folderID struct{ device, number uint64 }

func (p place) tryLock(exclusive bool) (lock folderLock, err error) {
	fd, err := openDir(p.root, p.path, unix.O_RDONLY)
	if errors.Is(err, fs.ErrPermission) {
		return lock, nil // a folder such as /home may let us through but not look
	} else if err != nil {
		return lock, err
	}
	how := unix.LOCK_SH
	if exclusive {
		how = unix.LOCK_EX
	}
	var st unix.Stat_t
	err = retry(func() error { return unix.Fstat(fd, &st) })
	// Any other failure of flock means that the disk has no locks.
	if err == nil && errors.Is(retry(func() error { return unix.Flock(fd, how|unix.LOCK_NB) }), unix.EWOULDBLOCK) {
		err = disk.ErrLocked
	}
	lock.folder = folderID{uint64(st.Dev), st.Ino} //nolint:unconvert,nolintlint // 32 bits on macOS
	if err != nil {
		_ = unix.Close(fd)
		return lock, err
	}
	lock.release = func() {
		_ = unix.Flock(fd, unix.LOCK_UN) // a child that is being started shares the descriptor
		_ = unix.Close(fd)
	}
	return lock, nil
}
