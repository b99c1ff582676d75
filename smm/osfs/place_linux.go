package osfs

import (
	"bytes"
	"encoding/binary"
	"errors"
	"slices"
	"sync"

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

func renameExclusive(fromDir int, from string, toDir int, to string) error {
	return unix.Renameat2(fromDir, from, toDir, to, unix.RENAME_NOREPLACE)
}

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
	text := string(records) // the names share this one copy
	for at := 0; at < len(records); at += length(at) {
		start := at + direntName
		e := smm.Entry{Name: text[start : start+bytes.IndexByte(records[start:], 0)], Kind: smm.File}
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
