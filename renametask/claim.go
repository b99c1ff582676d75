package renametask

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/folderkit/folderkit/smm/disk"
)

// A claim is the service while it has some folders to itself. Nobody else who uses the
// store works at, above or below them, so a plan that is under way there has lost its run.
type claim struct {
	*Service
	*stallWatch
	ctx     context.Context
	release func()
}

// errClaimed is what a claim gives that was not to wait.
var errClaimed = errors.New("the folders are claimed")

// claimFolders waits until the folders are free, unless the work is optional.
func (s *Service) claimFolders(ctx context.Context, w *stallWatch, folders []string) (*claim, error) {
	release, err := s.awaitClaim(ctx, folders, !w.optional)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancel(ctx)
	// A meter may make its call wait for others, which must not happen under a claim.
	ctx = disk.WithMeter(ctx, func(int) error { return nil })
	return &claim{Service: s, stallWatch: w, ctx: ctx, release: func() {
		cancel()
		release()
		s.released.signal()
	}}, nil
}

func (s *Service) awaitClaim(ctx context.Context, folders []string, wait bool) (release func(), err error) {
	store, ok := s.store.(ClaimStore)
	if !ok {
		return s.store.Lock(ctx)
	}
	folders = mapped(folders, disk.Fold)
	// Other processes send no word when they are done, so they are polled.
	for pause := time.Millisecond; ; pause = min(2*pause, 50*time.Millisecond) {
		released := s.released.next()
		release, ok, err := store.TryClaim(ctx, folders)
		switch {
		case err != nil, ok:
			return release, err
		case !wait:
			return nil, errClaimed
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-released:
		case <-time.After(pause):
		}
	}
}

// An event wakes the goroutines that wait for it, each time that it happens.
type event struct {
	mu      sync.Mutex
	waiting chan struct{}
}

func (e *event) next() <-chan struct{} {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.waiting == nil {
		e.waiting = make(chan struct{})
	}
	return e.waiting
}

func (e *event) signal() {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.waiting != nil {
		close(e.waiting)
		e.waiting = nil
	}
}

// withClaim runs do with some resolved folders claimed, after recovering whatever was
// interrupted there. It fails with [ErrStuck] if that cannot be done. It does not nest.
func withClaim[T any](ctx context.Context, s *Service, folders []string, do func(*claim) (T, error)) (T, error) {
	w := &stallWatch{}
	return watched(ctx, w, func() (result T, err error) {
		cl, err := s.claimRecovered(ctx, w, folders)
		if err != nil {
			return result, err
		}
		defer cl.release()
		return do(cl)
	})
}

// withTaskClaimed is withClaim for the folders of a stored task.
func withTaskClaimed[T any](ctx context.Context, s *Service, id string, do func(*claim, Task) (T, error)) (T, error) {
	w := &stallWatch{}
	return watched(ctx, w, func() (result T, err error) {
		cl, t, err := claimTask(ctx, w, s.claimRecovered, func() (Task, error) { return s.Task(ctx, id) })
		if err != nil {
			return result, err
		}
		defer cl.release()
		return do(cl, t)
	})
}

type claimFunc func(ctx context.Context, w *stallWatch, folders []string) (*claim, error)

// claimTask claims a task's folders, and returns the task as it is then.
func claimTask(ctx context.Context, w *stallWatch, take claimFunc, read func() (Task, error)) (*claim, Task, error) {
	t, err := read()
	for err == nil {
		folders := t.Touches()
		var cl *claim
		cl, err = take(ctx, w, folders)
		if err != nil {
			break
		}
		t, err = read()
		if err == nil && slices.Equal(t.Touches(), folders) {
			return cl, t, nil
		}
		cl.release() // its folder was renamed while we waited
	}
	return nil, Task{}, err
}

// save commits a change, unless the call has been cancelled.
func (cl *claim) save(c Change) error {
	if err := cl.begin(cl.ctx); err != nil {
		return err
	}
	return cl.transact(cl.ctx, func() (Change, error) { return c, nil })
}

// transact commits what build returns. The claim does not cover what is stored for
// the folders above it, so a change to that must be worked out in build, which must
// not touch the disk.
func (cl *claim) transact(ctx context.Context, build func() (Change, error)) error {
	if store, ok := cl.store.(ClaimStore); ok {
		unlock, err := store.LockCommits(ctx)
		if err != nil {
			return err
		}
		defer unlock()
	}
	defer cl.noteProgress()
	c, err := build()
	if err != nil {
		return err
	}
	return cl.store.Commit(ctx, c)
}

// commit stores t with u, together with whatever else c holds.
func (cl *claim) commit(t *Task, u Update, c Change) error { return cl.save(c.with(t, u)) }

// with returns c and a write of t, whose revision it advances.
func (c Change) with(t *Task, u Update) Change {
	t.Revision++
	t.Updated = time.Now()
	u.Task = *t
	c.Tasks = append(slices.Clip(c.Tasks), u)
	return c
}
