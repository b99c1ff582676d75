package disk

import "io/fs"

// Access says who may use a file or folder. It is zero where a filesystem has no
// modes and owners, as on Windows.
type Access struct {
	Mode         fs.FileMode // the permission, setgid and sticky bits
	Owner, Group uint32
}

// An AccessFS is a filesystem whose folders have permissions. Its Mkdir gives a new
// folder the parent's mode and group, and the parent's owner where that is allowed.
type AccessFS interface {
	FS

	// SetAccess gives a folder as much of access as the disk and the user's rights
	// allow. What they do not allow is no error.
	SetAccess(dir string, access Access) error

	// Writable fails with [io/fs.ErrPermission], or the error of a read-only disk, if
	// names cannot be added to a folder and removed from it.
	Writable(dir string) error
}

// SetAccess gives a folder that was made again the access that it had. It does
// nothing if access is zero or fsys is not an [AccessFS].
func SetAccess(fsys FS, dir string, access Access) error {
	if able, ok := fsys.(AccessFS); ok && access != (Access{}) {
		return able.SetAccess(dir, access)
	}
	return nil
}

// Writable is [AccessFS.Writable]. Any other filesystem is taken to be writable.
func Writable(fsys FS, dir string) error {
	if able, ok := fsys.(AccessFS); ok {
		return able.Writable(dir)
	}
	return nil
}
