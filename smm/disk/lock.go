package disk

import (
	"context"
	"errors"
	"maps"
	"math/rand/v2"
	"slices"
	"time"
)

// A LockFS is a filesystem whose folders can be locked against other programs on
// this machine, whatever their user and their state folder.
type LockFS interface {
	FS

	// TryLock locks one folder until unlock is called or the process ends. It fails
	// with [ErrLocked] if anyone, in this process too, holds a lock on it and either
	// lock is exclusive. A shared lock may be on a folder above a root. On a disk
	// that has no locks it succeeds.
	TryLock(dir string, exclusive bool) (unlock func(), err error)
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
	var held []func()
	unlock = func() {
		for _, release := range slices.Backward(held) {
			release()
		}
		held = nil
	}
	exclusive := locksFor(fsys.Roots(), dirs)
	for _, dir := range slices.Sorted(maps.Keys(exclusive)) {
		release, err := able.TryLock(dir, exclusive[dir])
		switch {
		case err == nil:
			held = append(held, release)
		case !IsAbsent(err):
			unlock()
			return nil, err
		}
	}
	return unlock, nil
}

// locksFor returns the folders to lock, each with whether its lock is exclusive.
func locksFor(roots, dirs []string) map[string]bool {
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
	exclusive := map[string]bool{}
	for _, dir := range dirs {
		exclusive[dir] = true
		for above := range Ancestors(dir) {
			exclusive[above] = false
		}
	}
	return exclusive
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
