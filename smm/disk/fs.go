package disk

import "time"

// FS is a filesystem confined to a library's folders. It has no method that
// overwrites or deletes a file, so no mistake above it can. Further abilities are
// optional: see [AccessFS], [CopyFS], [LinkFS], [LockFS] and [VolumeFS].
//
// Paths are absolute and clean, in the system's spelling. Except in Resolve, an
// FS follows no link: it fails when a folder on the way is one, and fails with
// [ErrOutsideLibrary] for a path in none of its roots. A missing name is
// [io/fs.ErrNotExist], in Stat, Rmdir and Sync even one that the disk could not
// hold, and a file where a folder must be is [ErrNotDirectory].
//
// An FS must be safe for concurrent use. Package smmtest checks all of this.
type FS interface {
	// Roots returns the library's folders, with their links resolved.
	Roots() []string

	// Resolve expands a leading "~" and follows every link to a folder in
	// path. What does not exist is kept as written. The path and the result
	// may lie outside the roots.
	Resolve(path string) (string, error)

	// ReadDir returns a folder's entries in any order. The caller owns the slice.
	ReadDir(dir string) ([]Entry, error)

	// Stat describes the entry itself, not what a link points to.
	Stat(path string) (Info, error)

	// ReadFile returns the first limit bytes of a regular file. It must not
	// wait on a pipe or a device.
	ReadFile(path string, limit int) ([]byte, error)

	// Readlink returns a link's target as it is written.
	Readlink(path string) (string, error)

	// Mkdir makes one folder, or fails with [io/fs.ErrExist].
	Mkdir(dir string) error

	// Rmdir removes an empty folder. One that holds anything is
	// [io/fs.ErrExist], and a file is [ErrNotDirectory].
	Rmdir(dir string) error

	// Rename moves a file, link or folder to a free name, atomically. It fails
	// with [ErrDestinationExists] if anything has that name, even an empty
	// folder, and with [ErrDifferentDevice] rather than copy.
	Rename(from, to string) error

	// Sync makes the changes to a folder's entries outlast a power cut.
	Sync(dir string) error
}

// Kind is what a name in a folder stands for.
type Kind uint8

// The kinds of entry.
const (
	File       Kind = iota + 1 // anything that is not a folder or a link
	Folder                     // a real folder
	Link                       // a link to a file, or to nothing
	FolderLink                 // a link to a folder
)

// IsFile reports whether an entry of this kind is listed and renamed as a file.
func (k Kind) IsFile() bool { return k == File || k == Link }

// An Entry is one name in a folder.
type Entry struct {
	Name string
	Kind Kind
}

// Info describes an entry.
type Info struct {
	Kind    Kind
	Size    int64
	ModTime time.Time
	Device  uint64 // differs between folders that a rename cannot cross; 0 if unknown

	// A filesystem may leave the rest zero.
	Number uint64    // the inode's number, or its like
	Birth  time.Time // when the file was made
	Access Access
}
