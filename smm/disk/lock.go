package disk

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"time"
)

// A LockFS is a filesystem whose folders can be locked against other programs on
// this machine, whatever their user and their state folder.
type LockFS interface {
	FS

	// TryLock locks folders until unlock is called or the process ends. If another
	// holder, in this process too, has a lock on one of them and either lock is exclusive,
	// it fails with [ErrLocked] and holds none.
	//
	// A shared lock may be on a folder above a root. Folders that do not exist, or are on
	// a disk that has no locks, are left out. One folder may be given under several names,
	// as bind mounts allow, and is then locked once.
	TryLock(exclusive, shared []string) (unlock func(), err error)
}

// maxLocks bounds the folders that one call locks exclusively, since each lock is an
// open file. Past it, their parents are locked in their place.
const maxLocks = 256

// Lock is [TryLock], but waits until the folders are free or ctx is done. It holds
// nothing while it waits, so two callers cannot deadlock.
func Lock(ctx context.Context, fsys FS, dirs ...string) (unlock func(), err error) {
	for pause := time.Millisecond; ; pause = min(2*pause, 100*time.Millisecond) {
		unlock, err := TryLock(fsys, dirs...)
		if !errors.Is(err, ErrLocked) {
			return unlock, err
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(pause + rand.N(pause)): // two that collide must not do so again
		}
	}
}

// TryLock locks dirs exclusively and the folders above them shared, so that no other
// holder works at, above or below any of them. It takes all of the locks, or fails
// with [ErrLocked] and holds none. Folders that do not exist are left out, and with a
// filesystem that is not a [LockFS] it does nothing.
func TryLock(fsys FS, dirs ...string) (unlock func(), err error) {
	able, ok := fsys.(LockFS)
	if !ok {
		return func() {}, nil
	}
	return able.TryLock(locksFor(fsys.Roots(), dirs))
}

func locksFor(roots, dirs []string) (exclusive, shared []string) {
	dirs = outermost(dirs)
	for lifted := true; lifted && len(dirs) > maxLocks; dirs = outermost(dirs) {
		lifted = false
		for i, dir := range dirs {
			if root, ok := Root(roots, dir); ok && root != dir {
				dirs[i], _ = Split(dir)
				lifted = true
			}
		}
	}
	for _, dir := range dirs {
		shared = slices.AppendSeq(shared, Ancestors(dir))
	}
	slices.Sort(dirs)
	slices.Sort(shared)
	return dirs, slices.Compact(shared)
}

// outermost returns, once each, those of dirs that are not below another.
func outermost(dirs []string) (outer []string) {
	all := make(map[string]bool, len(dirs))
	for _, dir := range dirs {
		all[dir] = true
	}
	for dir := range all {
		inner := false
		for above := range Ancestors(dir) {
			inner = inner || all[above]
		}
		if !inner {
			outer = append(outer, dir)
		}
	}
	return outer
}
