package mcpserve

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"sync"
	"time"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
	"golang.org/x/sync/semaphore"
	"golang.org/x/term"

	"github.com/folderkit/folderkit/mcpadapter/internal/admission"
)

const (
	// backlog bounds the memory of small requests that are not yet answered, each
	// with perRequest for its goroutine. When it is full the server stops reading,
	// and the client waits.
	backlog    = 128 << 20
	perRequest = 4 << 10

	// readers is how many calls that change nothing run side by side.
	readers = 64

	// patience is how long the server waits for the next answer once its input has
	// ended, so that requests can be piped in from a file.
	patience = 5 * time.Second
)

// Stdio serves s on standard input and output until ctx ends, the process is told
// to stop or the client goes away. It then waits for the running calls, and returns
// nil, or [ErrAbandoned] if one hangs. Nothing else may write to standard output.
func Stdio(ctx context.Context, s *server.MCPServer, options ...Option) error {
	ctx, stop := untilSignal(ctx)
	defer stop()
	if term.IsTerminal(int(os.Stdin.Fd())) {
		fmt.Fprintf(os.Stderr, "%s: waiting for an MCP client on stdin; a client should start this program (see -h, or stop with Ctrl-C)\n", programName())
	}
	return serveStreams(ctx, s, os.Stdin, os.Stdout, newSettings(options))
}

// A conn is the server's end of stdio. It replaces mcp-go's stdio server, which
// ends the process when its queue overflows, reads lines of any length, and runs
// pipelined calls in any order.
type conn struct {
	server  *server.MCPServer
	log     *slog.Logger
	session *session
	calls   *calls

	changes admission.Queue
	reading *semaphore.Weighted
	room    *semaphore.Weighted

	mu      sync.Mutex
	cancels map[string]context.CancelCauseFunc // of unanswered requests, by ID
}

var errWithdrawn = errors.New("the client cancelled the request")

func serveStreams(stop context.Context, s *server.MCPServer, in io.Reader, out io.Writer, set *settings) error {
	// Requests outlive stop: calls.finish decides when they are cancelled.
	ctx, cancel := context.WithCancel(context.WithoutCancel(stop))
	defer cancel()
	c := &conn{
		server:  s,
		log:     set.log,
		session: newSession(),
		calls:   newCalls(set.log),
		reading: semaphore.NewWeighted(readers),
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
			c.log.Debug("the client stopped reading", "error", err)
		}
	}()
	ended := make(chan error, 1)
	go func() { ended <- c.read(ctx, in) }()

	var readErr error
	select {
	case readErr = <-ended:
		close(c.session.inputEnded)
		c.drain(stop, patience)
	case <-stop.Done():
	}
	err := c.calls.finish()
	c.drain(ctx, lastWords)
	return errors.Join(readErr, err)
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
	lines := bufio.NewReaderSize(in, partSize)
	for ctx.Err() == nil {
		m, err := readLine(ctx, lines)
		c.dispatch(ctx, m)
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return fmt.Errorf("reading stdin: %w", err)
		}
	}
	return nil
}

func readLine(ctx context.Context, r *bufio.Reader) (*message, error) {
	m := newMessage(0)
	for {
		part, readErr := r.ReadSlice('\n')
		if err := m.add(ctx, part); err != nil {
			return m, err
		}
		if !errors.Is(readErr, bufio.ErrBufferFull) {
			return m, readErr
		}
	}
}

// dispatch never waits for a request to be answered, since the next line may
// cancel that request, or hold the approval that it waits for.
func (c *conn) dispatch(ctx context.Context, m *message) {
	// Windows shells put a byte-order mark before what they pipe.
	line := bytes.TrimSpace(bytes.TrimPrefix(m.take(), []byte("\uFEFF")))
	head := peek(line)
	var answer mcp.JSONRPCMessage
	switch {
	case m.refusal != nil:
		answer = mcp.NewJSONRPCError(head.requestID(), mcp.INVALID_REQUEST, m.refusal.Error(), nil)
	case len(line) == 0:
	case head.method == "" && c.session.deliver(head.id, line):
	case head.method == string(mcp.MethodNotificationCancelled) && head.id == "":
		c.withdraw(cancelledID(line))
	case head.id == "": // a notification, unless it is malformed and gets an error
		answer = c.handle(ctx, head, line)
	case head.method == string(mcp.MethodInitialize): // what follows depends on it
		c.answer(ctx, c.handle(ctx, head, line))
	default:
		c.start(ctx, &request{header: head, line: line, cost: m.shape.Cost(), ticket: m.ticket})
		return
	}
	m.ticket.Close()
	if answer != nil && c.room.Acquire(ctx, perRequest) == nil {
		go func() {
			defer c.room.Release(perRequest)
			c.answer(ctx, answer)
		}()
	}
}

// A request is a message that awaits its answer.
type request struct {
	header
	nature
	line   []byte
	cost   int64
	ticket *admission.Ticket
}

func (r *request) isCall() bool { return r.method == string(mcp.MethodToolsCall) }

// start answers a request in the background, once the backlog has room for it.
func (c *conn) start(ctx context.Context, r *request) {
	weight := perRequest + min(r.cost, admission.Small)
	if c.room.Acquire(ctx, weight) != nil {
		r.ticket.Close()
		return
	}
	r.ticket.OnClose(func() { c.room.Release(weight) })
	if r.isCall() {
		r.nature = natureOf(c.server, r.tool)
	}
	if r.changes {
		r.ticket.Turn = c.changes.Join()
	}
	its, cancel := context.WithCancelCause(admission.WithTicket(ctx, r.ticket))
	c.mu.Lock()
	c.cancels[r.id] = cancel
	c.mu.Unlock()

	go func() {
		defer cancel(nil)
		// The ticket lasts until the answer is written, or large answers would pile
		// up behind a client that reads slowly.
		defer r.ticket.Close()
		answer := c.respond(its, r)
		c.mu.Lock()
		delete(c.cancels, r.id)
		c.mu.Unlock()
		if !errors.Is(context.Cause(its), errWithdrawn) {
			c.answer(ctx, answer)
		}
	}()
}

// respond returns nil if ctx ends before the request's turn has come.
func (c *conn) respond(ctx context.Context, r *request) (answer mcp.JSONRPCMessage) {
	if c.awaitTurn(ctx, r) != nil || r.ticket.Use(ctx, r.cost) != nil || ctx.Err() != nil {
		return nil
	}
	line := r.line
	r.line = nil // so that it can be collected once it is decoded
	if !r.isCall() {
		return c.handle(ctx, r.header, line)
	}
	if !c.calls.run(ctx, r.tool, r.nature, func(ctx context.Context) { answer = c.handle(ctx, r.header, line) }) {
		return mcp.NewJSONRPCResultResponse(r.requestID(), mcp.NewToolResultError(stopping))
	}
	return answer
}

func (c *conn) awaitTurn(ctx context.Context, r *request) error {
	switch {
	case !r.isCall():
		return nil
	case !r.changes:
		err := c.reading.Acquire(ctx, 1)
		if err == nil {
			r.ticket.Turn = admission.Beside(func() { c.reading.Release(1) })
		}
		return err
	case r.namesSubjects && r.cost <= admission.Small:
		// A larger one would wait for earlier calls while it holds memory that they need.
		return r.ticket.Turn.AwaitNamed(ctx)
	default:
		return r.ticket.Turn.AwaitAll(ctx)
	}
}

func (c *conn) withdraw(id string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if cancel, ok := c.cancels[id]; ok {
		cancel(errWithdrawn)
	}
}

func (c *conn) handle(ctx context.Context, head header, line []byte) (answer mcp.JSONRPCMessage) {
	defer func() {
		if cause := recover(); cause != nil {
			c.log.Error("a request panicked", "method", head.method, "panic", cause)
			answer = mcp.NewJSONRPCError(head.requestID(), mcp.INTERNAL_ERROR, "internal error; the server's log has the details", nil)
		}
	}()
	return c.server.HandleMessage(ctx, line)
}

// answer does nothing with a nil message.
func (c *conn) answer(ctx context.Context, message mcp.JSONRPCMessage) {
	if message == nil {
		return
	}
	if err := c.session.send(ctx, message); err != nil {
		c.log.Debug("an answer was not delivered", "error", err)
	}
}
