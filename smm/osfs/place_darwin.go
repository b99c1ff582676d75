package osfs

import (
	"io/fs"
	"os"

	"golang.org/x/sys/unix"

	"github.com/folderkit/folderkit/smm"
)

const searchOnly = unix.O_RDONLY

func openDir(root, dir string, flags int) (int, error) { return openStepwise(root, dir, flags) }

func renameExclusive(fromDir int, from string, toDir int, to string) error {
	return unix.RenameatxNp(fromDir, from, toDir, to, unix.RENAME_EXCL)
}

func (p place) readDir() ([]smm.Entry, error) {
	fd, err := openDir(p.root, p.path, unix.O_RDONLY)
	if err != nil {
		return nil, err
	}
	dir := os.NewFile(uintptr(fd), p.path)
	defer dir.Close()
	found, err := dir.ReadDir(-1)
	entries := make([]smm.Entry, len(found))
	for i, e := range found {
		entries[i] = smm.Entry{Name: e.Name(), Kind: smm.File}
		if e.IsDir() {
			entries[i].Kind = smm.Folder
		} else if e.Type() == fs.ModeSymlink {
			entries[i].Kind = linkKind(fd, e.Name())
		}
	}
	return entries, err
}
