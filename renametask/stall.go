package renametask

import (
	"context"
	"fmt"
	"runtime/debug"
	"sync/atomic"
	"time"
)

// stallLimit is how long a call that would rather return waits for a disk that
// answers nothing.
const stallLimit = 5 * time.Second

// A stallWatch lets a call return while its work is held in a filesystem call, which
// nothing can interrupt. The work keeps its claims until the disk answers.
type stallWatch struct {
	changing atomic.Bool  // the work has begun to change something
	steps    atomic.Int64 // grows while it gets on

	// optional work waits for no claim, and its call returns at a stall even if it was
	// not cancelled.
	optional bool
}

func (w *stallWatch) noteProgress() { w.steps.Add(1) }

// begin is called before the first change. If it returns nil, the call will wait for
// the outcome; otherwise it may have returned already, and nothing may be changed.
func (w *stallWatch) begin(ctx context.Context) error {
	w.changing.Store(true)
	return ctx.Err()
}

// interruptible runs work that only reads, and returns as soon as ctx is done.
func interruptible[T any](ctx context.Context, work func() (T, error)) (T, error) {
	return watched(ctx, &stallWatch{}, work)
}

// watched runs work. Once ctx is done it waits only for work that has begun to change
// something, and only while that gets on.
func watched[T any](ctx context.Context, w *stallWatch, work func() (T, error)) (T, error) {
	if ctx.Done() == nil && !w.optional {
		return work()
	}
	var (
		result, none T
		err          error
		panicked     string
	)
	done := make(chan struct{})
	go func() {
		defer close(done)
		defer func() {
			if cause := recover(); cause != nil {
				panicked = fmt.Sprintf("%v\n\n%s", cause, debug.Stack())
			}
		}()
		result, err = work()
	}()
	if waitErr := w.wait(ctx, done); waitErr != nil {
		return none, waitErr
	}
	if panicked != "" {
		panic(panicked) // where the caller can recover from it
	}
	return result, err
}

func (w *stallWatch) wait(ctx context.Context, done <-chan struct{}) error {
	var tick <-chan time.Time
	if w.optional {
		tick = time.Tick(stallLimit)
	}
	for cancelled, seen := ctx.Done(), w.steps.Load(); ; {
		select {
		case <-done:
			return nil
		case <-cancelled:
			if !w.changing.Load() {
				return ctx.Err()
			}
			cancelled, tick, seen = nil, time.Tick(stallLimit), w.steps.Load()
		case <-tick:
			if w.steps.Load() == seen {
				return fmt.Errorf("%w: no file is lost; once it answers, the task is finished or every file is put back", ErrStalled)
			}
			seen = w.steps.Load()
		}
	}
}
