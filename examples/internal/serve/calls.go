package serve

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

const (
	// grace is how long a running call may go on undisturbed once the server
	// is stopping. After it the call is cancelled, which stops a listing but
	// not a rename that has begun to move files.
	grace = 3 * time.Second

	// lastWords is how long a stopping server tries to deliver the answers
	// of calls that have finished.
	lastWords = time.Second
)

// calls knows which tool calls are running, so that the server can wait for
// them.
type calls struct {
	log     *slog.Logger
	overdue context.Context // ends when the grace is over
	expire  context.CancelFunc

	mu      sync.Mutex
	closed  bool
	running sync.WaitGroup
}

func newCalls(log *slog.Logger) *calls {
	c := &calls{log: log}
	c.overdue, c.expire = context.WithCancel(context.Background())
	return c
}

// track is the tool middleware that counts and logs each call.
func (c *calls) track(next server.ToolHandlerFunc) server.ToolHandlerFunc {
	return func(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		if !c.admit() {
			return mcp.NewToolResultError("the server is stopping and did not run this call; repeat it once the server is back"), nil
		}
		defer c.running.Done()
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		defer context.AfterFunc(c.overdue, cancel)()

		start := time.Now()
		result, err := next(ctx, req)
		c.log.LogAttrs(ctx, slog.LevelDebug, "tool call", slog.String("tool", req.Params.Name),
			slog.Duration("took", time.Since(start)), slog.Bool("failed", result == nil || result.IsError))
		return result, err
	}
}

func (c *calls) admit() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.closed {
		c.running.Add(1)
	}
	return !c.closed
}

// finish refuses new calls and waits for the running ones, however long they
// take.
func (c *calls) finish() {
	c.mu.Lock()
	c.closed = true
	c.mu.Unlock()

	timer := time.AfterFunc(grace, func() {
		c.log.Info("stopping as soon as the running calls have finished")
		c.expire()
	})
	defer timer.Stop()
	c.running.Wait()
}
