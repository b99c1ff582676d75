package mcpadapter

import (
	"context"
	"sync"
	"time"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"github.com/folderkit/folderkit/mcpadapter/internal/admission"
)

const (
	// progressEvery is the least time between two notifications.
	progressEvery = 100 * time.Millisecond

	// heartbeat is the most. Clients that hear nothing give up on a call,
	// though it may only be waiting for a slow disk or another rename.
	heartbeat = 2 * time.Second

	// longTask is the number of files from which a task is reported on at
	// once, without first waiting to see whether it is slow.
	longTask = 1000
)

// A progress sends the notifications of one call whose client asked for them.
type progress struct {
	send func(done float64, total int64, message string)

	mu      sync.Mutex
	timer   *time.Timer
	last    time.Time
	done    float64
	total   int64
	message string
	ended   bool
}

// reporter returns the function to which the library reports a call's progress.
func reporter[N int | int64](ctx context.Context, message string) func(done, total N) {
	p, ticket := callFrom(ctx).progress, admission.From(ctx)
	return func(done, total N) {
		ticket.Progress()
		if p != nil {
			p.report(int64(done), int64(total), message)
		}
	}
}

// startProgress returns nil if the client wants no notifications.
func startProgress(ctx context.Context, req mcp.CallToolRequest) *progress {
	s := server.ServerFromContext(ctx)
	if s == nil || req.Params.Meta == nil || req.Params.Meta.ProgressToken == nil {
		return nil
	}
	return newProgress(func(done float64, total int64, message string) {
		params := map[string]any{"progressToken": req.Params.Meta.ProgressToken, "progress": done, "message": message}
		if total > 0 {
			params["total"] = total
		}
		// A client that cannot keep up misses a report, which does no harm.
		_ = s.SendNotificationToClient(ctx, string(mcp.MethodNotificationProgress), params)
	})
}

func newProgress(send func(done float64, total int64, message string)) *progress {
	p := &progress{send: send, last: time.Now(), message: "Working"}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.timer = time.AfterFunc(heartbeat, func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.notify(p.done + 1.0/1024) // the protocol wants every report to be higher
	})
	return p
}

// report leaves out the last step, which the result itself announces.
func (p *progress) report(done, total int64, message string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	due := time.Since(p.last) >= progressEvery || p.total == 0 && total >= longTask
	if due && float64(done) > p.done && done < total {
		p.total, p.message = total, message
		p.notify(float64(done))
	}
}

func (p *progress) notify(done float64) {
	if !p.ended {
		p.done, p.last = done, time.Now()
		p.timer.Reset(heartbeat)
		p.send(done, p.total, p.message)
	}
}

// end makes sure that no notification follows the result.
func (p *progress) end() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.ended = true
	p.timer.Stop()
}
