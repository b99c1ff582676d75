package admission

import (
	"container/list"
	"context"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// NamesSubjects is the key in a tool's _meta which says that each of its calls
// uses [Turn.About] before it changes anything.
const NamesSubjects = "folderkit/namesSubjects"

// A Queue orders the calls of one client that change something. A call waits for
// the earlier ones about the same subjects, so a pipelined end-rename-task sees
// every entry that was sent before it, and a hung disk holds up no call about
// another. A call that names no subjects is about everything.
type Queue struct {
	mu    sync.Mutex
	turns list.List // of *Turn, in the order of arrival
}

// A Turn is a call's place in a [Queue]. A nil Turn never waits.
type Turn struct {
	queue *Queue
	place *list.Element // nil once the call has left

	subjects []string
	named    chan struct{} // closed when the call has named its subjects, or left
	isNamed  bool
	left     chan struct{}
	onLeave  func()
}

// Join gives the next place in the queue.
func (q *Queue) Join() *Turn {
	q.mu.Lock()
	defer q.mu.Unlock()
	t := &Turn{queue: q, named: make(chan struct{}), left: make(chan struct{})}
	t.place = q.turns.PushBack(t)
	return t
}

// Beside returns a turn that waits for no other, and calls onLeave when it leaves.
func Beside(onLeave func()) *Turn {
	t := new(Queue).Join()
	t.onLeave = onLeave
	return t
}

// AwaitAll waits until every earlier call has left.
func (t *Turn) AwaitAll(ctx context.Context) error {
	return t.await(ctx, func(earlier *Turn) (<-chan struct{}, bool) { return earlier.left, false })
}

// AwaitNamed waits until every earlier call has named its subjects or left.
func (t *Turn) AwaitNamed(ctx context.Context) error {
	return t.await(ctx, func(earlier *Turn) (<-chan struct{}, bool) {
		if earlier.isNamed {
			return nil, false // calls name their subjects in order
		}
		return earlier.named, false
	})
}

// About says what the call is about, and waits for the earlier calls about any
// of it. A subject is a task's ID or a clean path, which covers all below it.
// With no subjects the call is about everything.
func (t *Turn) About(ctx context.Context, subjects ...string) error {
	if t == nil || len(subjects) == 0 {
		return t.AwaitAll(ctx)
	}
	t.queue.mu.Lock()
	t.subjects = subjects
	t.markNamed()
	t.queue.mu.Unlock()

	return t.await(ctx, func(earlier *Turn) (<-chan struct{}, bool) {
		for _, subject := range earlier.subjects {
			if slices.ContainsFunc(subjects, func(mine string) bool { return covers(mine, subject) || covers(subject, mine) }) {
				return earlier.left, false
			}
		}
		return nil, true
	})
}

func (t *Turn) markNamed() {
	if !t.isNamed {
		t.isNamed = true
		close(t.named)
	}
}

func covers(outer, inner string) bool {
	const separator = string(filepath.Separator)
	rest, ok := strings.CutPrefix(inner, strings.TrimSuffix(outer, separator))
	return ok && (rest == "" || strings.HasPrefix(rest, separator))
}

// A check says what to wait for because of an earlier turn, or else whether to
// look at the one before that.
type check func(earlier *Turn) (cleared <-chan struct{}, lookFurther bool)

// await waits until no earlier turn is in the way.
func (t *Turn) await(ctx context.Context, obstacle check) error {
	for t != nil {
		cleared := t.nearest(obstacle)
		if cleared == nil {
			break
		}
		select {
		case <-cleared:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

// nearest looks backwards, so that in a burst each call wakes only the next.
func (t *Turn) nearest(obstacle check) <-chan struct{} {
	t.queue.mu.Lock()
	defer t.queue.mu.Unlock()
	if t.place == nil {
		return nil
	}
	for e := t.place.Prev(); e != nil; e = e.Prev() {
		if cleared, lookFurther := obstacle(e.Value.(*Turn)); !lookFurther {
			return cleared
		}
	}
	return nil
}

// Leave lets later calls in. It may be called more than once.
func (t *Turn) Leave() {
	if t == nil {
		return
	}
	t.queue.mu.Lock()
	defer t.queue.mu.Unlock()
	if t.place == nil {
		return
	}
	t.queue.turns.Remove(t.place)
	t.place = nil
	t.markNamed()
	close(t.left)
	if t.onLeave != nil {
		t.onLeave()
	}
}
