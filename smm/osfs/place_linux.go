package osfs

import (
	"bytes"
	"encoding/binary"
	"errors"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sys/unix"

	"github.com/folderkit/folderkit/smm"
)

const searchOnly = unix.O_PATH

// hasOpenat2 is false before Linux 5.6, which many NAS boxes still run, and in
// containers that filter the call.
var hasOpenat2 = sync.OnceValue(func() bool {
	fd, err := unix.Openat2(unix.AT_FDCWD, "/", &unix.OpenHow{Flags: unix.O_PATH | unix.O_CLOEXEC})
	if err == nil {
		_ = unix.Close(fd)
	}
	return err == nil
})

func openDir(root, dir string, flags int) (fd int, err error) {
	if !hasOpenat2() {
		return openStepwise(root, dir, flags)
	}
	how := unix.OpenHow{Flags: uint64(flags | unix.O_DIRECTORY | unix.O_CLOEXEC), Resolve: unix.RESOLVE_NO_SYMLINKS}
	err = retry(func() (err error) {
		fd, err = unix.Openat2(unix.AT_FDCWD, dir, &how)
		return err
	})
	return fd, err
}

func systemRenameExclusive(fromDir int, from string, toDir int, to string) error {
	return unix.Renameat2(fromDir, from, toDir, to, unix.RENAME_NOREPLACE)
}

func systemSync(file *os.File) error { return file.Sync() }

// createEmpty does not open the file if it can help it: a FUSE disk that has not yet seen
// the file closed would keep it under a hidden name when it is replaced.
func createEmpty(dir int, name string) error {
	err := unix.Mknodat(dir, name, unix.S_IFREG|0o600, 0)
	if err == nil || errors.Is(err, unix.EEXIST) {
		return err
	}
	return createByOpening(dir, name)
}

// hasStatx is false before Linux 4.11, and in containers that filter the call.
var hasStatx = sync.OnceValue(func() bool {
	return unix.Statx(unix.AT_FDCWD, "/", 0, unix.STATX_TYPE, new(unix.Statx_t)) == nil
})

func statAt(dir int, name string) (smm.Info, error) {
	if !hasStatx() {
		st, err := lstatAt(dir, name)
		if err != nil {
			return smm.Info{}, err
		}
		return infoOf(dir, name, st), nil
	}
	var st unix.Statx_t
	const flags, wanted = unix.AT_SYMLINK_NOFOLLOW | unix.AT_NO_AUTOMOUNT, unix.STATX_BASIC_STATS | unix.STATX_BTIME
	if err := retry(func() error { return unix.Statx(dir, name, flags, wanted, &st) }); err != nil {
		return smm.Info{}, err
	}
	info := smm.Info{
		Kind: kindOf(dir, name, uint32(st.Mode)), Size: int64(st.Size), ModTime: time.Unix(st.Mtime.Sec, int64(st.Mtime.Nsec)),
		Device: unix.Mkdev(st.Dev_major, st.Dev_minor), Number: st.Ino, Access: accessOf(uint32(st.Mode), st.Uid, st.Gid),
	}
	if st.Mask&unix.STATX_BTIME != 0 {
		info.Birth = time.Unix(st.Btime.Sec, int64(st.Btime.Nsec))
	}
	return info, nil
}

// mayWrite asks with the process's effective rights where the kernel can (from 5.8), and
// otherwise with its user's. Package unix's own way round ignores ACLs.
func mayWrite(dir int) error {
	err := unix.Faccessat2(dir, ".", unix.W_OK|unix.X_OK, unix.AT_EACCESS)
	if isAny(err, unix.ENOSYS, unix.EPERM) {
		return unix.Faccessat(dir, ".", unix.W_OK|unix.X_OK, 0)
	}
	return err
}

func blockSize(st *unix.Statfs_t) int64 { return int64(st.Frsize) } //nolint:unconvert // 32 bits on ARM

// The layout of struct linux_dirent64, the same on every architecture.
const (
	direntLength = 16
	direntType   = 18
	direntName   = 19
)

type direntBuffer [32 << 10]byte

var direntBuffers = sync.Pool{New: func() any { return new(direntBuffer) }}

// readDir decodes the kernel's records itself: os.File would make three more
// calls a folder and two allocations an entry.
func (p place) readDir() ([]smm.Entry, error) {
	fd, err := openDir(p.root, p.path, unix.O_RDONLY)
	if err != nil {
		return nil, err
	}
	defer unix.Close(fd)
	buf := direntBuffers.Get().(*direntBuffer)
	defer direntBuffers.Put(buf)

	var entries []smm.Entry
	for {
		var n int
		err := retry(func() (err error) {
			n, err = unix.Getdents(fd, buf[:])
			return err
		})
		if err != nil || n == 0 {
			return entries, err
		}
		if entries, err = appendDirents(entries, fd, buf[:n]); err != nil {
			return nil, err
		}
	}
}

func appendDirents(entries []smm.Entry, dir int, records []byte) ([]smm.Entry, error) {
	length := func(at int) int { return int(binary.NativeEndian.Uint16(records[at+direntLength:])) }
	count := 0
	for at := 0; at < len(records); at += length(at) {
		count++
	}
	entries = slices.Grow(entries, count)
	var names strings.Builder // they share this one allocation
	names.Grow(len(records) - count*(direntName+1))
	for at := 0; at < len(records); at += length(at) {
		name, start := records[at+direntName:], names.Len()
		names.Write(name[:bytes.IndexByte(name, 0)])
		e := smm.Entry{Name: names.String()[start:], Kind: smm.File}
		if e.Name == "." || e.Name == ".." {
			continue
		}
		switch records[at+direntType] {
		case unix.DT_DIR:
			e.Kind = smm.Folder
		case unix.DT_LNK:
			e.Kind = linkKind(dir, e.Name)
		case unix.DT_UNKNOWN:
			info, err := statAt(dir, e.Name)
			if errors.Is(err, unix.ENOENT) {
				continue
			} else if err != nil {
				return nil, err
			}
			e.Kind = info.Kind
		}
		entries = append(entries, e)
	}
	return entries, nil
}
