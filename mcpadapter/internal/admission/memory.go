package admission

import (
	"context"
	"runtime"

	"golang.org/x/sync/semaphore"
)

// The budget has three sizes of call. Small ones never wait, a few medium ones
// run at a time, and large ones run one by one. Fixed sizes let a call that
// learns its size as it goes move up without deadlock, which shares of one pool
// would not: each call could hold a part and wait for the rest.
const (
	// Small is the most memory that a call may use without waiting its turn.
	Small = 8 << 20

	medium      = 64 << 20
	mediumCalls = 3
)

// A lane admits a number of calls of one size.
type lane struct{ places *semaphore.Weighted }

// These belong to the process, however many servers it runs.
var (
	mediumLane = &lane{semaphore.NewWeighted(mediumCalls)}
	largeLane  = &lane{semaphore.NewWeighted(1)}
)

func (l *lane) leave() {
	if l != nil {
		l.places.Release(1)
	}
}

// laneFor returns nil for a small call.
func laneFor(bytes int64) *lane {
	switch {
	case bytes <= Small:
		return nil
	case bytes <= medium:
		return mediumLane
	default:
		return largeLane
	}
}

// Use notes that the call is about to need about this much more memory, and
// waits until it may. It fails only if ctx ends.
func (t *Ticket) Use(ctx context.Context, bytes int64) error {
	t.growing.Lock()
	defer t.growing.Unlock()
	next := laneFor(t.used + bytes)
	if next != laneFor(t.used) {
		if err := t.enter(ctx, next); err != nil {
			return err
		}
	}
	t.used += bytes
	return nil
}

func (t *Ticket) enter(ctx context.Context, next *lane) error {
	if !next.places.TryAcquire(1) {
		if err := next.places.Acquire(ctx, 1); err != nil {
			return err
		}
		if next == largeLane {
			// The collector would let the heap grow to twice the last call's peak.
			runtime.GC()
		}
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.closed {
		next.leave()
		return context.Canceled
	}
	t.lane.leave()
	t.lane = next
	return nil
}
