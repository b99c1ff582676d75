package osfs

import (
	"errors"
	"path/filepath"
	"slices"
	"sync"

	"github.com/folderkit/folderkit/smm/disk"
)

// A folderLock is an attempt to lock one folder.
type folderLock struct {
	folder  folderID // the same under each of the folder's names
	release func()   // nil if nothing is held
}

// TryLock implements [disk.LockFS], with flock or, on Windows, named mutexes.
func (f *FS) TryLock(exclusive, shared []string) (unlock func(), err error) {
	var held []folderLock
	unlock = sync.OnceFunc(func() {
		for _, lock := range held {
			lock.release()
		}
	})
	// The exclusive locks come first, so that a folder with two names gets the stronger.
	for i, dir := range slices.Concat(exclusive, shared) {
		lock, err := f.lockOne(dir, i < len(exclusive))
		isOwn := func(other folderLock) bool { return other.folder == lock.folder }
		switch {
		case lock.release != nil:
			held = append(held, lock)
		case err == nil, disk.IsAbsent(err):
		case errors.Is(err, disk.ErrLocked) && slices.ContainsFunc(held, isOwn):
		default:
			unlock()
			return nil, err
		}
	}
	return unlock, nil
}

func (f *FS) lockOne(dir string, exclusive bool) (folderLock, error) {
	reach := f
	if !exclusive && f.isAboveRoot(dir) {
		reach = &FS{roots: []string{dir}}
	}
	return at(reach, "lock", dir, func(p place) (folderLock, error) {
		lock, err := p.tryLock(exclusive)
		return lock, orMissing(err)
	})
}

func (f *FS) isAboveRoot(dir string) bool {
	return filepath.IsAbs(dir) && slices.ContainsFunc(f.roots, func(root string) bool {
		_, above := disk.Within(dir, root)
		return above
	})
}
