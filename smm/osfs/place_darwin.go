package osfs

import (
	"io/fs"
	"os"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/disk"
)

const searchOnly = unix.O_RDONLY

func openDir(root, dir string, flags int) (int, error) { return openStepwise(root, dir, flags) }

func systemRenameExclusive(fromDir int, from string, toDir int, to string) error {
	return unix.RenameatxNp(fromDir, from, toDir, to, unix.RENAME_EXCL)
}

// systemSync asks for the sync that reaches the platter, and settles for the plain one
// where a disk, such as exFAT, has no other.
func systemSync(file *os.File) error {
	err := file.Sync()
	if isAny(err, cannotSync...) {
		return unix.Fsync(int(file.Fd()))
	}
	return err
}

func createEmpty(dir int, name string) error { return createByOpening(dir, name) }

func statAt(dir int, name string) (smm.Info, error) {
	st, err := lstatAt(dir, name)
	if err != nil {
		return smm.Info{}, err
	}
	info := infoOf(dir, name, st)
	info.Birth = time.Unix(st.Btim.Unix())
	return info, nil
}

func mayWrite(dir int) error { return unix.Faccessat(dir, ".", unix.W_OK|unix.X_OK, 0) }

func blockSize(st *unix.Statfs_t) int64 { return int64(st.Bsize) }

// usesPlaceholders reports whether the open folder dir is on a disk that may need a
// placeholder and is known to cope with one. rclone with a write cache does not: seconds
// after the rename, it uploads the empty file over the real one.
func (p place) usesPlaceholders(dir int) bool {
	var st unix.Statfs_t
	if unix.Fstatfs(dir, &st) != nil {
		return false
	}
	name, source := unix.ByteSliceToString(st.Fstypename[:]), unix.ByteSliceToString(st.Mntfromname[:])
	if strings.HasPrefix(source, "/dev/") {
		return !isMacNative(name)
	}
	return name == "smbfs" || name == "nfs" && !isOwnNFS(name, source)
}

func (p place) volume() (disk.Volume, error) {
	var st unix.Statfs_t
	if err := p.inFolder(func(dir int) error { return unix.Fstatfs(dir, &st) }); err != nil {
		return disk.Volume{}, err
	}
	return macVolume(unix.ByteSliceToString(st.Fstypename[:]), unix.ByteSliceToString(st.Mntfromname[:])), nil
}

func (p place) readDir() ([]smm.Entry, error) {
	dir, err := p.openFolder()
	if err != nil {
		return nil, err
	}
	defer dir.Close()
	found, err := dir.ReadDir(-1)
	entries := make([]smm.Entry, len(found))
	for i, e := range found {
		entries[i] = smm.Entry{Name: e.Name(), Kind: smm.File}
		if e.IsDir() {
			entries[i].Kind = smm.Folder
		} else if e.Type() == fs.ModeSymlink {
			entries[i].Kind = linkKind(int(dir.Fd()), e.Name())
		}
	}
	return entries, err
}
