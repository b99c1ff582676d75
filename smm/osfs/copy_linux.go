package osfs

import (
	"os"

	"golang.org/x/sys/unix"
)

// clone makes dest share source's blocks, as Btrfs, XFS and ZFS can, and reports whether
// it did.
func clone(dest, source *os.File) bool {
	return unix.IoctlFileClone(int(dest.Fd()), int(source.Fd())) == nil
}

// copyInSystem copies up to n bytes without bringing them into this process. It returns
// 0 on any failure: a real one will be met again by the plain copy.
func copyInSystem(dest, source *os.File, n int64) int64 {
	copied, _ := unix.CopyFileRange(int(source.Fd()), nil, int(dest.Fd()), nil, int(n), 0)
	return int64(max(copied, 0))
}

const keptInCache = 64 << 20

// writeBehind starts the disk on what was just copied, so that the disk and the copying
// work side by side and the final sync is short. It does not wait, because waiting would
// use up an error that the sync must report.
//
// It also lets go of the pages that the disk has had time to write. A film then reuses
// a little memory, and does not push what a media server has cached out of it.
func writeBehind(dest *os.File, offset, n int64) {
	_ = unix.SyncFileRange(int(dest.Fd()), offset, n, unix.SYNC_FILE_RANGE_WRITE)
	if written := offset - keptInCache; written > 0 {
		_ = unix.Fadvise(int(dest.Fd()), 0, written, unix.FADV_DONTNEED)
	}
}
