package mcpserve

import (
	"context"
	"errors"
	"log/slog"
	"maps"
	"sync"
	"sync/atomic"
	"time"

	"github.com/mark3labs/mcp-go/server"

	"github.com/folderkit/folderkit/mcpadapter/internal/admission"
)

const (
	// grace is how long a running call may go on undisturbed once the server is
	// stopping. After it the call is cancelled, which stops a listing but not a
	// rename that has begun to move files.
	grace = 3 * time.Second

	// lastWords is how long a stopping server waits for a cancelled call that
	// destroys nothing, and then tries to deliver the answers of those that ended.
	lastWords = time.Second

	stopping = "the server is stopping and did not run this call; repeat it once the server is back"
)

// ErrAbandoned is the error of a server that stopped while a call of a destructive
// tool hung. The call may still be running, so the process should exit. The next
// start recovers a rename that it had begun.
var ErrAbandoned = errors.New("stopped while a call hung, as calls on an unreachable disk do; a rename that it had begun is recovered at the next start")

// A nature is what a tool's definition says of its calls.
type nature struct {
	changes       bool
	destructive   bool
	namesSubjects bool
}

// natureOf takes a missing annotation for the worst, as the protocol does, and so
// too a tool that only some sessions have.
func natureOf(s *server.MCPServer, name string) nature {
	tool := s.GetTool(name)
	if tool == nil {
		return nature{changes: true, destructive: true}
	}
	hints := tool.Tool.Annotations
	if hints.ReadOnlyHint != nil && *hints.ReadOnlyHint {
		return nature{}
	}
	return nature{
		changes:       true,
		destructive:   hints.DestructiveHint == nil || *hints.DestructiveHint,
		namesSubjects: tool.Tool.Meta != nil && tool.Tool.Meta.AdditionalFields[admission.NamesSubjects] == true,
	}
}

// calls knows which tool calls are running, so that the server can wait for them.
type calls struct {
	log *slog.Logger

	mu      sync.Mutex
	closed  bool
	running map[*admission.Ticket]runningCall
}

type runningCall struct {
	tool        string
	destructive bool
	cancel      context.CancelFunc
	returned    chan struct{}
}

func newCalls(log *slog.Logger) *calls {
	return &calls{log: log, running: map[*admission.Ticket]runningCall{}}
}

// run makes a call, unless the server is stopping. ctx carries the call's ticket.
func (c *calls) run(ctx context.Context, tool string, n nature, call func(context.Context)) (ran bool) {
	ticket := admission.From(ctx)
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	this := runningCall{tool, n.destructive, cancel, make(chan struct{})}
	if !c.admit(ticket, this) {
		return false
	}
	defer func(start time.Time) {
		c.mu.Lock()
		delete(c.running, ticket)
		c.mu.Unlock()
		c.log.LogAttrs(ctx, slog.LevelDebug, "tool call", slog.String("tool", tool), slog.Duration("took", time.Since(start)))
		close(this.returned)
	}(time.Now())
	defer ticket.CloseIfAbandoned(ctx)()
	call(ctx)
	return true
}

func (c *calls) admit(ticket *admission.Ticket, call runningCall) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.closed {
		c.running[ticket] = call
	}
	return !c.closed
}

// finish refuses new calls and waits for the running ones, for as long as they
// get on with their work.
func (c *calls) finish() error {
	c.mu.Lock()
	c.closed = true
	running := maps.Clone(c.running)
	c.mu.Unlock()

	var all sync.WaitGroup
	var abandoned atomic.Bool
	for ticket, call := range running {
		all.Go(func() {
			if !c.await(ticket, call) && call.destructive {
				abandoned.Store(true)
			}
		})
	}
	all.Wait()
	if abandoned.Load() {
		return ErrAbandoned
	}
	return nil
}

func (c *calls) await(ticket *admission.Ticket, call runningCall) (returned bool) {
	select {
	case <-call.returned:
		return true
	case <-time.After(grace):
	}
	call.cancel()
	patience := lastWords
	if call.destructive {
		patience = admission.Stall
		c.log.Info("stopping as soon as a running call has finished", "tool", call.tool)
	}
	if ticket.AwaitStall(patience, call.returned) {
		c.log.Warn("giving up on a call that hangs", "tool", call.tool)
		return false
	}
	return true
}
