package disk

// A Volume is what is known of the kind of disk that a folder is on. The zero value
// is an ordinary disk.
type Volume struct {
	// CachesNames is set for a mount, such as rclone's, that can call a name free for
	// minutes after another machine has used it. A rename there may replace a file.
	CachesNames bool

	// Pooled is set for mergerfs, which joins several disks under one device number.
	// A rename within it can still fail with [ErrDifferentDevice].
	Pooled bool

	// Split is set for a folder that is on several of a pool's disks, if the pool renames
	// a file only into a folder that the file's own disk has. A subfolder that is removed
	// and made again there comes back on one disk, and files on the others cannot enter it.
	Split bool

	// MovesAppleDouble is set where macOS keeps the attributes of a file "x" in "._x",
	// and itself renames that along with it.
	MovesAppleDouble bool
}

// A VolumeFS is a filesystem that can tell kinds of disk apart.
type VolumeFS interface {
	FS

	// Volume describes the disk that an existing folder is on.
	Volume(dir string) (Volume, error)
}

// VolumeOf describes the disk that a folder is on, or would be made on. But for
// Split, the answer is the same for all folders with one [Info.Device].
func VolumeOf(fsys FS, dir string) (Volume, error) {
	able, ok := fsys.(VolumeFS)
	if !ok {
		return Volume{}, nil
	}
	return inNearestFolder(fsys, dir, able.Volume)
}

// inNearestFolder asks about dir or, if that is still to be made, about the nearest
// folder above it in the library.
func inNearestFolder[T any](fsys FS, dir string, ask func(dir string) (T, error)) (T, error) {
	root, _ := Root(fsys.Roots(), dir)
	for {
		answer, err := ask(dir)
		if !IsAbsent(err) || dir == root {
			return answer, err
		}
		dir, _ = Split(dir)
	}
}
