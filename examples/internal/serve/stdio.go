package serve

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"sync"
	"time"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
	"golang.org/x/sync/semaphore"
)

const (
	// backlog bounds the memory of requests that are not yet answered. Each
	// counts its length and perRequest. When it is full the server stops
	// reading, and the client waits.
	backlog    = 2 * maxMessage
	perRequest = 8 << 10

	// patience is how long the server waits for the next answer once its
	// input has ended, so that requests can be piped in from a file.
	patience = 5 * time.Second
)

// A conn is the server's end of stdio. It replaces mcp-go's stdio server,
// which ends the process when its queue overflows, reads lines of any length,
// runs pipelined calls in any order and decodes each message five more times.
type conn struct {
	server  *server.MCPServer
	log     *slog.Logger
	session *session
	queue   *queue
	room    *semaphore.Weighted

	mu      sync.Mutex
	cancels map[string]context.CancelCauseFunc // of unanswered requests, by ID
}

var errWithdrawn = errors.New("the client cancelled the request")

func (p *Program) serveStdio(stop context.Context, s *server.MCPServer, in io.Reader, out io.Writer) error {
	// Requests outlive stop: calls.finish decides when they are cancelled.
	ctx, cancel := context.WithCancel(context.WithoutCancel(stop))
	defer cancel()
	c := &conn{
		server:  s,
		log:     p.log,
		session: newSession(),
		queue:   newQueue(),
		room:    semaphore.NewWeighted(backlog),
		cancels: map[string]context.CancelCauseFunc{},
	}
	if err := s.RegisterSession(ctx, c.session); err != nil {
		return err
	}
	defer s.UnregisterSession(ctx, c.session.SessionID())
	ctx = s.WithContext(ctx, c.session)

	stop, hangUp := context.WithCancel(stop)
	defer hangUp()
	go func() {
		defer hangUp()
		if err := c.session.write(ctx, out); err != nil {
			p.log.Debug("the client stopped reading", "error", err)
		}
	}()
	ended := make(chan error, 1)
	go func() { ended <- c.read(ctx, in) }()

	var err error
	select {
	case err = <-ended:
		close(c.session.inputEnded)
		c.drain(stop, patience)
	case <-stop.Done():
	}
	p.calls.finish()
	c.drain(ctx, lastWords)
	return err
}

// drain waits until every request is answered, or none has been for a while.
func (c *conn) drain(ctx context.Context, while time.Duration) {
	for {
		before := c.session.written.Load()
		wait, cancel := context.WithTimeout(ctx, while)
		err := c.room.Acquire(wait, backlog)
		cancel()
		if err == nil {
			c.room.Release(backlog)
			return
		}
		if ctx.Err() != nil || c.session.written.Load() == before {
			return
		}
	}
}

// read dispatches each line of in until it ends.
func (c *conn) read(ctx context.Context, in io.Reader) error {
	lines := bufio.NewReaderSize(in, 64<<10)
	for ctx.Err() == nil {
		line, whole, err := readLine(lines, maxMessage)
		// Windows shells put a byte-order mark before what they pipe.
		line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\uFEFF")))
		if !whole {
			c.refuse(ctx, peek(line).requestID(), mcp.INVALID_REQUEST,
				fmt.Sprintf("the message is over %d MiB; send the work in several calls", maxMessage>>20))
		} else if len(line) > 0 {
			c.dispatch(ctx, line)
		}
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return fmt.Errorf("reading stdin: %w", err)
		}
	}
	return nil
}

// readLine returns the next line. Of one over limit it returns only the
// start, and skips the rest.
func readLine(r *bufio.Reader, limit int) (line []byte, whole bool, err error) {
	var parts [][]byte
	for size := 0; ; {
		part, err := r.ReadSlice('\n')
		if size += len(part); size <= limit || parts == nil {
			parts = append(parts, bytes.Clone(part))
		} else {
			parts = [][]byte{parts[0]}
		}
		if errors.Is(err, bufio.ErrBufferFull) {
			continue
		}
		if len(parts) == 1 {
			return parts[0], size <= limit, err
		}
		return bytes.Join(parts, nil), true, err
	}
}

// dispatch never waits for a request to be answered, since the next line may
// cancel that request, or hold the approval that it waits for.
func (c *conn) dispatch(ctx context.Context, line []byte) {
	head := peek(line)
	switch {
	case head.method == "" && c.session.deliver(head.id, line):
	case head.method == string(mcp.MethodNotificationCancelled) && head.id == "":
		c.withdraw(cancelledID(line))
	case head.method == string(mcp.MethodToolsCall) && head.id != "":
		c.start(ctx, head, line, c.queue.join(c.changes(head.tool)))
	case head.method == string(mcp.MethodInitialize) && head.id != "":
		// What follows depends on it.
		if answer := c.handle(ctx, head, line); answer != nil {
			c.answer(ctx, answer)
		}
	case head.id == "":
		// A notification, unless it is malformed and gets an error.
		if answer := c.handle(ctx, head, line); answer != nil {
			c.spawn(ctx, 0, func() { c.answer(ctx, answer) })
		}
	default:
		c.start(ctx, head, line, nil)
	}
}

// changes reports whether the named tool may change anything.
func (c *conn) changes(name string) bool {
	tool := c.server.GetTool(name)
	if tool == nil {
		return false
	}
	readOnly := tool.Tool.Annotations.ReadOnlyHint
	return readOnly == nil || !*readOnly
}

// start answers a request in the background, when its turn comes if it has one.
func (c *conn) start(ctx context.Context, head header, line []byte, turn *turn) {
	request, cancel := context.WithCancelCause(context.WithValue(ctx, turnKey{}, turn))
	c.mu.Lock()
	c.cancels[head.id] = cancel
	c.mu.Unlock()

	c.spawn(ctx, len(line), func() {
		defer cancel(nil)
		var answer mcp.JSONRPCMessage
		turn.wait()
		// The turn lasts until the answer is written, or large answers would
		// pile up behind a client that reads slowly.
		defer turn.leave()
		if request.Err() == nil {
			answer = c.handle(request, head, line)
		}
		c.mu.Lock()
		delete(c.cancels, head.id)
		c.mu.Unlock()
		if answer != nil && !errors.Is(context.Cause(request), errWithdrawn) {
			c.answer(ctx, answer)
		}
	})
}

func (c *conn) withdraw(id string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if cancel, ok := c.cancels[id]; ok {
		cancel(errWithdrawn)
	}
}

// spawn runs work once the backlog has room for a request of size bytes.
func (c *conn) spawn(ctx context.Context, size int, work func()) {
	weight := int64(size + perRequest)
	if c.room.Acquire(ctx, weight) != nil {
		return
	}
	go func() {
		defer c.room.Release(weight)
		work()
	}()
}

func (c *conn) handle(ctx context.Context, head header, line []byte) (answer mcp.JSONRPCMessage) {
	defer func() {
		if cause := recover(); cause != nil {
			c.log.Error("a request panicked", "method", head.method, "panic", cause)
			answer = mcp.NewJSONRPCError(head.requestID(), mcp.INTERNAL_ERROR, "internal error; the server's log has the details", nil)
		}
	}()
	if head.method == string(mcp.MethodToolsCall) {
		ctx, line = liftArguments(ctx, line)
	}
	return c.server.HandleMessage(ctx, line)
}

func (c *conn) refuse(ctx context.Context, id mcp.RequestId, code int, why string) {
	c.spawn(ctx, 0, func() { c.answer(ctx, mcp.NewJSONRPCError(id, code, why, nil)) })
}

func (c *conn) answer(ctx context.Context, message mcp.JSONRPCMessage) {
	if err := c.session.send(ctx, plain(message)); err != nil {
		c.log.Debug("an answer was not delivered", "error", err)
	}
}
