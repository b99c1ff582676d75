// Package admission decides when a tool call may go on. It keeps the process
// within one memory budget, and runs calls about the same thing in the order in
// which they were sent.
//
// The transports know a call's size and when it arrived, and only the tool knows
// how much work it is and what it is about. They meet in the call's [Ticket].
package admission

import (
	"context"
	"sync"
	"sync/atomic"
	"time"
)

// Stall is how long a cancelled call may show no progress before it is taken to
// hang, as calls on an unreachable mount do.
const Stall = 15 * time.Second

// A Ticket holds what one call has been given. It is safe for concurrent use.
type Ticket struct {
	// Turn is the call's place in a [Queue], or nil. It is set before the call starts.
	Turn *Turn

	progress atomic.Int64 // how often the call has shown progress

	growing sync.Mutex // held while the call waits for memory
	used    int64

	mu       sync.Mutex
	lane     *lane
	releases []func()
	closed   bool
}

type ticketKey struct{}

// WithTicket returns a context that carries t.
func WithTicket(ctx context.Context, t *Ticket) context.Context {
	return context.WithValue(ctx, ticketKey{}, t)
}

// From returns the ticket that ctx carries, or nil.
func From(ctx context.Context) *Ticket {
	t, _ := ctx.Value(ticketKey{}).(*Ticket)
	return t
}

// Progress notes that the call is getting on.
func (t *Ticket) Progress() { t.progress.Add(1) }

// AwaitStall returns true once the call has shown no progress for a while, or
// false once done is closed.
func (t *Ticket) AwaitStall(while time.Duration, done <-chan struct{}) bool {
	for {
		before := t.progress.Load()
		select {
		case <-done:
			return false
		case <-time.After(while):
		}
		if t.progress.Load() == before {
			return true
		}
	}
}

// CloseIfAbandoned closes the ticket if ctx ends and the call then hangs, so that
// it holds up no other. Call stop when the call has returned.
func (t *Ticket) CloseIfAbandoned(ctx context.Context) (stop func()) {
	returned := make(chan struct{})
	stopWatching := context.AfterFunc(ctx, func() {
		if t.AwaitStall(time.Second, returned) {
			t.Turn.Leave()
		}
		if t.AwaitStall(Stall, returned) {
			t.Close()
		}
	})
	return func() {
		stopWatching()
		close(returned)
	}
}

// OnClose has [Ticket.Close] call release.
func (t *Ticket) OnClose(release func()) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.releases = append(t.releases, release)
}

// Close gives back all that the call was given. It may be called more than once.
func (t *Ticket) Close() {
	t.Turn.Leave()
	t.mu.Lock()
	defer t.mu.Unlock()
	t.closed = true
	t.lane.leave()
	for _, release := range t.releases {
		release()
	}
	t.lane, t.releases = nil, nil
}
