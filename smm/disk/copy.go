package disk

import (
	"context"
	"errors"
	"io/fs"
)

// A LinkFS is a filesystem that can give a file a second name.
type LinkFS interface {
	RemoveFS

	// HardLink gives a regular file the free name to as well. It fails with
	// [ErrDestinationExists], with [ErrDifferentDevice], or with [ErrNoHardLinks] if
	// the disk or the file's owner does not allow it. The new name outlasts a power
	// cut once its folder is synced.
	HardLink(from, to string) error
}

// A CopyFS is a filesystem that can copy a file.
type CopyFS interface {
	RemoveFS

	// Copy writes a regular file's contents to the free name to, which must be one for
	// which [IsPartial] holds, and syncs them. The copy gets the file's modification
	// time, mode and owner as far as the disk allows. If progress is not nil, it is told
	// now and then how many bytes are written so far.
	//
	// It fails with [ErrDestinationExists], [ErrNoRoom], [ErrFileChanged] if the file
	// was written to meanwhile, or ctx's error, and then removes what it wrote.
	Copy(ctx context.Context, from, to string, progress func(written int64)) error

	// Room returns how many more bytes the user may write to a folder's disk.
	Room(dir string) (int64, error)
}

// HardLink is [LinkFS.HardLink]. With any other filesystem it is [ErrNoHardLinks].
func HardLink(fsys FS, from, to string) error {
	if able, ok := fsys.(LinkFS); ok {
		return able.HardLink(from, to)
	}
	return &fs.PathError{Op: "link", Path: from, Err: ErrNoHardLinks}
}

// Copy is [CopyFS.Copy]. With any other filesystem it is [errors.ErrUnsupported].
func Copy(ctx context.Context, fsys FS, from, to string, progress func(written int64)) error {
	if able, ok := fsys.(CopyFS); ok {
		return able.Copy(ctx, from, to, progress)
	}
	return unsupported("copy", from)
}

// Room is [CopyFS.Room] for a folder that may be still to be made. With any other
// filesystem it is [errors.ErrUnsupported].
func Room(fsys FS, dir string) (int64, error) {
	if able, ok := fsys.(CopyFS); ok {
		return inNearestFolder(fsys, dir, able.Room)
	}
	return 0, unsupported("measure", dir)
}

func unsupported(op, path string) error {
	return &fs.PathError{Op: op, Path: path, Err: errors.ErrUnsupported}
}
