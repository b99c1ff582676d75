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
}

// A VolumeFS is a filesystem that can tell kinds of disk apart.
type VolumeFS interface {
	FS

	// Volume describes the disk that an existing folder is on.
	Volume(dir string) (Volume, error)
}

// VolumeOf describes the disk that a folder is on, or would be made on. The answer
// is the same for all folders with one [Info.Device].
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
