package serve

import "sync"

// readers is how many calls that change nothing run side by side.
const readers = 16

// A queue orders the tool calls of one stdio client. Calls that change
// something run one at a time, as they arrived, so a pipelined
// end-rename-task sees every entry that was sent before it. The others never
// wait for them.
type queue struct {
	reading chan struct{}
	last    chan struct{} // closed when the latest changing call has left
}

func newQueue() *queue {
	q := &queue{reading: make(chan struct{}, readers), last: make(chan struct{})}
	close(q.last)
	return q
}

// A turn is a call's place in the queue. A nil turn never waits.
type turn struct {
	enter func()
	exit  func()
	once  sync.Once
}

// turnKey is the context key of a call's *turn.
type turnKey struct{}

// join is called by one goroutine, in the order of arrival.
func (q *queue) join(changes bool) *turn {
	if !changes {
		return &turn{enter: func() { q.reading <- struct{}{} }, exit: func() { <-q.reading }}
	}
	before, mine := q.last, make(chan struct{})
	q.last = mine
	return &turn{enter: func() { <-before }, exit: func() { close(mine) }}
}

func (t *turn) wait() {
	if t != nil {
		t.enter()
	}
}

// leave lets the next call in. It may be called more than once.
func (t *turn) leave() {
	if t != nil {
		t.once.Do(t.exit)
	}
}
