package disk

import (
	"errors"
	"io/fs"
	"strings"
)

// The marks of the names that files have only while a task runs.
const (
	TemporaryPrefix = ".folderkit-" // starts every such name
	PartialSuffix   = ".partial"    // ends the name of a copy that is being written
)

// isTemporary reports whether path ends in a name that a task uses while it runs.
func isTemporary(path string) bool {
	_, name := Split(path)
	return strings.HasPrefix(name, TemporaryPrefix)
}

// IsPartial reports whether path ends in a name under which a copy is written. No
// file is ever renamed to such a name, so what has one is nobody's only copy.
func IsPartial(path string) bool { return isTemporary(path) && strings.HasSuffix(path, PartialSuffix) }

// A RemoveFS is a filesystem that can remove what folderkit itself has added. None of
// its methods can remove a file's last copy. A removal outlasts a power cut once the
// folder is synced.
type RemoveFS interface {
	FS

	// RemoveSpare removes s.Temporary if [Spare.Removable] allows it, and otherwise
	// returns that error.
	RemoveSpare(s Spare) error

	// RemovePartial removes a regular file for whose name [IsPartial] holds. Any
	// other name is [io/fs.ErrInvalid].
	RemovePartial(path string) error

	// RemovePlaceholder removes the empty file or folder that Rename(from, to) leaves
	// at to if it is cut short on a disk with no rename that refuses to replace. It
	// does nothing unless the disk may be such a one and [IsPlaceholder] holds.
	RemovePlaceholder(from, to string) error
}

// A Spare is a hard link or a copy that was made of a file which is still elsewhere.
type Spare struct {
	Path      string // its name
	Temporary string // a name beside it that starts with [TemporaryPrefix] and is not [IsPartial]
	Original  string // the file that it was made from

	// Linked says that it is a hard link, which must have the size and time that the
	// original has now. A copy and its original must each be as recorded below.
	Linked             bool
	Copied, CopiedFrom Identity
}

// Check reports whether the file at path, which is s.Path or s.Temporary, is still a
// spare. It fails with [io/fs.ErrNotExist] if nothing is there, with [ErrLastCopy] if
// the original has gone, and with [ErrFileChanged] if either is not what it was.
func (s Spare) Check(fsys FS, path string) error {
	spare, err := fsys.Stat(path)
	if err != nil {
		return err
	}
	original, err := fsys.Stat(s.Original)
	switch {
	case IsAbsent(err):
		return &Error{Kind: ErrLastCopy, Subject: s.Path, Advice: "it is kept, because " + Quote(s.Original) + " has gone"}
	case err != nil:
		return err
	case spare.Kind != File, original.Kind != File, !s.unchanged(spare, original):
		return &Error{Kind: ErrFileChanged, Subject: s.Path, Advice: "it is kept, because it may no longer be the same as " + Quote(s.Original)}
	}
	return nil
}

func (s Spare) unchanged(spare, original Info) bool {
	// A program that rewrites a file may keep its size and time, and cannot keep its birth.
	untouched := func(id Identity, info Info) bool { return id.Unchanged(info) && !id.bornApart(info) }
	if s.Linked {
		return untouched(original.Identity(), spare)
	}
	return spare.Size == original.Size && untouched(s.Copied, spare) && untouched(s.CopiedFrom, original)
}

// Removable is the test that a [RemoveFS] makes just before it removes s.Temporary.
// Because only one of the two names is temporary, they cannot be one name reached in
// two ways, as through a bind mount or in another letter case.
func (s Spare) Removable(fsys FS) error {
	if !isTemporary(s.Temporary) || isTemporary(Fold(s.Original)) {
		return &fs.PathError{Op: "remove", Path: s.Temporary, Err: fs.ErrInvalid}
	}
	return s.Check(fsys, s.Temporary)
}

// RemoveSpare is the one way in which a link or a named copy is removed. It moves
// s.Path to s.Temporary, where no other program will replace it, checks it there, and
// removes it or else puts it back. Its errors are those of [Spare.Check].
//
// If the file is at s.Temporary already, it goes on from there, so it can be called
// again after a kill. If neither name exists, it succeeds. The caller syncs the folder.
func RemoveSpare(fsys FS, s Spare) error {
	able, ok := fsys.(RemoveFS)
	if !ok {
		return unsupported("remove", s.Path)
	}
	if err := s.setAside(able); err != nil {
		return ignoreMissing(err)
	}
	err := able.RemoveSpare(s)
	if err == nil {
		return nil
	}
	// A power cut must not keep a placeholder at a name that it does not also free.
	dir, _ := Split(s.Path)
	_ = fsys.Sync(dir) // the file goes back even on a disk that is failing
	backErr := able.RemovePlaceholder(s.Temporary, s.Path)
	if backErr == nil {
		backErr = fsys.Rename(s.Temporary, s.Path)
	}
	return errors.Join(err, backErr)
}

func (s Spare) setAside(fsys RemoveFS) error {
	aside, err := fsys.Stat(s.Temporary)
	if err == nil && aside.Size == 0 {
		if err := fsys.RemovePlaceholder(s.Path, s.Temporary); err != nil {
			return err
		}
		_, err = fsys.Stat(s.Temporary)
	}
	if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	// A file that must stay is not moved at all.
	if err := s.Check(fsys, s.Path); err != nil {
		return err
	}
	return fsys.Rename(s.Path, s.Temporary)
}

// RemovePartial removes a copy that never got its name. It succeeds if there is none.
func RemovePartial(fsys FS, path string) error {
	able, ok := fsys.(RemoveFS)
	if !ok {
		return unsupported("remove", path)
	}
	if err := able.RemovePartial(path); !IsAbsent(err) {
		return err
	}
	return nil
}

// RemovePlaceholder is [RemoveFS.RemovePlaceholder]. Any other filesystem leaves none.
// Call it only for a rename that may have been under way when its program ended.
func RemovePlaceholder(fsys FS, from, to string) error {
	if able, ok := fsys.(RemoveFS); ok {
		return able.RemovePlaceholder(from, to)
	}
	return nil
}

// IsPlaceholder reports whether from is still there and to is an empty file or, if from
// is a folder, an empty folder.
func IsPlaceholder(fsys FS, from, to string) (bool, error) {
	// Where case is ignored the two would be one file, and an empty file is a file too.
	if Fold(from) == Fold(to) {
		return false, nil
	}
	held, err := fsys.Stat(to)
	var source Info
	if err == nil {
		source, err = fsys.Stat(from)
	}
	switch {
	case IsAbsent(err):
		return false, nil
	case err != nil:
		return false, err
	case source.Kind == Folder && held.Kind == Folder:
		entries, err := fsys.ReadDir(to)
		return err == nil && len(entries) == 0, err
	}
	return source.Kind != Folder && held.Kind == File && held.Size == 0, nil
}
