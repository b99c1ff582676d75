package sqlitestore

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"github.com/folderkit/folderkit/renametask"
)

const lockPoll = 2 * time.Millisecond

// Lock implements [renametask.Store].
func (s *Store) Lock(ctx context.Context) (unlock func(), err error) {
	for {
		unlock, err := s.LockCommits(ctx)
		if err != nil {
			return nil, err
		}
		held, _, err := s.claims.read()
		if err == nil && len(held) == 0 {
			return unlock, nil
		}
		unlock()
		if err != nil {
			return nil, s.claims.explain(err)
		}
		time.Sleep(lockPoll)
	}
}

// LockCommits implements [renametask.ClaimStore].
func (s *Store) LockCommits(ctx context.Context) (unlock func(), err error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	select {
	case s.localLock <- struct{}{}:
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if _, err := s.lock.TryLockContext(ctx, lockPoll); err != nil {
		<-s.localLock
		return nil, err
	}
	return func() {
		_ = s.lock.Unlock() // fails only on a closed file, which holds no lock
		<-s.localLock
	}, nil
}

// TryClaim implements [renametask.ClaimStore].
func (s *Store) TryClaim(ctx context.Context, folders []string) (release func(), ok bool, err error) {
	if s.claims.overlapOwn(folders) {
		return nil, false, ctx.Err()
	}
	unlock, err := s.LockCommits(ctx)
	if err != nil {
		return nil, false, err
	}
	defer unlock()
	held, free, err := s.claims.read()
	if err != nil || slices.ContainsFunc(held, func(other []string) bool { return renametask.Overlap(other, folders) }) {
		return nil, false, s.claims.explain(err)
	}
	release, err = s.claims.take(free, folders)
	return release, err == nil, s.claims.explain(err)
}

// claims are kept as files in a folder. A claim is a file that names its folders and is
// locked, so it ends with its process, and needs no sync. The files are opened only
// under the commit lock.
//
// A file's first byte is unused, because a lock on Windows keeps others from reading
// it. Then each folder ends in a NUL, and one more NUL ends the list.
type claims struct {
	dir string

	mu  sync.Mutex
	own map[string][]string // this store's, by file name
}

func (c *claims) overlapOwn(folders []string) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, other := range c.own {
		if renametask.Overlap(other, folders) {
			return true
		}
	}
	return false
}

// read returns the folders of each claim that is held, and a file name for the next.
func (c *claims) read() (held [][]string, free string, err error) {
	entries, err := os.ReadDir(c.dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, "", err
	}
	taken := map[string]bool{}
	for _, e := range entries {
		if _, err := strconv.Atoi(e.Name()); err != nil {
			continue // a file manager's, such as .DS_Store
		}
		switch folders, live, err := c.readOne(e.Name()); {
		case err != nil:
			return nil, "", err
		case live:
			held, taken[e.Name()] = append(held, folders), true
		case free == "":
			free = e.Name()
		default:
			_ = os.Remove(filepath.Join(c.dir, e.Name())) // one that stays only costs time
		}
	}
	for n := 0; free == ""; n++ {
		if !taken[strconv.Itoa(n)] {
			free = strconv.Itoa(n)
		}
	}
	return held, free, nil
}

func (c *claims) readOne(name string) (folders []string, live bool, err error) {
	c.mu.Lock()
	folders, live = c.own[name]
	c.mu.Unlock()
	if live {
		return folders, true, nil
	}
	lock := flock.New(filepath.Join(c.dir, name))
	if ended, err := lock.TryLock(); ended || err != nil {
		return nil, false, errors.Join(err, lock.Unlock())
	}
	file, err := os.Open(lock.Path())
	if err != nil {
		return nil, false, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.NewSectionReader(file, 1, math.MaxInt32))
	list, _, _ := strings.Cut(string(data), "\x00\x00")
	return strings.Split(list, "\x00"), true, err
}

func (c *claims) take(name string, folders []string) (release func(), err error) {
	lock := flock.New(filepath.Join(c.dir, name))
	if err := c.write(lock.Path(), folders); err != nil {
		return nil, err
	}
	if ok, err := lock.TryLock(); !ok {
		return nil, errors.Join(err, errors.New("a free claim cannot be locked"))
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.own[name] = folders
	return func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		_ = lock.Unlock() // fails only on a closed file, which holds no lock
		delete(c.own, name)
	}, nil
}

// write does not truncate the file, which makes some filesystems flush it.
func (c *claims) write(path string, folders []string) error {
	if err := os.MkdirAll(c.dir, 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_CREATE|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	_, err = file.WriteAt([]byte(strings.Join(folders, "\x00")+"\x00\x00"), 1)
	return errors.Join(err, file.Close())
}

func (c *claims) explain(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("claiming folders in the state folder: %w; check that its disk is writable and has room", err)
}
