package mcpserve

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"sync"
	"sync/atomic"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"github.com/folderkit/folderkit/mcpadapter/internal/admission"
)

var errClientGone = errors.New("the client has gone")

// A session is the one client on stdio: what it said about itself, and the
// way to send it messages.
type session struct {
	initialized  atomic.Bool
	info         atomic.Value // mcp.Implementation
	capabilities atomic.Value // mcp.ClientCapabilities

	notifications chan mcp.JSONRPCNotification
	outbox        chan letter
	written       atomic.Int64 // messages from the outbox
	inputEnded    chan struct{}
	outputEnded   chan struct{}

	lastQuestion atomic.Int64
	questions    sync.Map // request ID to the chan []byte that awaits its answer
}

// A letter is a message, and where to say that it was written.
type letter struct {
	message mcp.JSONRPCMessage
	sent    chan error
}

var (
	_ server.SessionWithClientInfo  = (*session)(nil)
	_ server.SessionWithElicitation = (*session)(nil)
)

func newSession() *session {
	return &session{
		notifications: make(chan mcp.JSONRPCNotification, 100),
		outbox:        make(chan letter),
		inputEnded:    make(chan struct{}),
		outputEnded:   make(chan struct{}),
	}
}

func (s *session) SessionID() string { return "stdio" }
func (s *session) Initialize()       { s.initialized.Store(true) }
func (s *session) Initialized() bool { return s.initialized.Load() }

func (s *session) NotificationChannel() chan<- mcp.JSONRPCNotification { return s.notifications }

func (s *session) SetClientInfo(info mcp.Implementation)          { s.info.Store(info) }
func (s *session) SetClientCapabilities(c mcp.ClientCapabilities) { s.capabilities.Store(c) }

func (s *session) GetClientInfo() mcp.Implementation {
	info, _ := s.info.Load().(mcp.Implementation)
	return info
}

func (s *session) GetClientCapabilities() mcp.ClientCapabilities {
	c, _ := s.capabilities.Load().(mcp.ClientCapabilities)
	return c
}

// write copies the session's messages to out until ctx ends or a write fails.
func (s *session) write(ctx context.Context, out io.Writer) (err error) {
	defer close(s.outputEnded)
	lines := newEncoder(out)
	for err == nil {
		select {
		case <-ctx.Done():
			return nil
		case n := <-s.notifications:
			err = lines.encode(n)
		case l := <-s.outbox:
			// A call's progress must not arrive after its answer.
			for err == nil && len(s.notifications) > 0 {
				err = lines.encode(<-s.notifications)
			}
			if err == nil {
				err = lines.encode(l.message)
			}
			s.written.Add(1)
			l.sent <- err
		}
	}
	return err
}

// send returns once the message is written.
func (s *session) send(ctx context.Context, message mcp.JSONRPCMessage) error {
	l := letter{message, make(chan error, 1)}
	select {
	case s.outbox <- l:
		return <-l.sent
	case <-s.outputEnded:
		return errClientGone
	case <-ctx.Done():
		return ctx.Err()
	}
}

// RequestElicitation puts a question to the person, as protocol versions
// before 2026-07-28 do.
func (s *session) RequestElicitation(ctx context.Context, req mcp.ElicitationRequest) (*mcp.ElicitationResult, error) {
	// Other calls go on while a person thinks.
	if ticket := admission.From(ctx); ticket != nil {
		ticket.Turn.Leave()
	}

	n := s.lastQuestion.Add(1)
	id, answers := strconv.FormatInt(n, 10), make(chan []byte, 1)
	s.questions.Store(id, answers)
	defer s.questions.Delete(id)
	err := s.send(ctx, mcp.JSONRPCRequest{
		JSONRPC: mcp.JSONRPC_VERSION,
		ID:      mcp.NewRequestId(n),
		Request: mcp.Request{Method: string(mcp.MethodElicitationCreate)},
		Params:  req.Params,
	})
	if err != nil {
		return nil, err
	}

	select {
	case line := <-answers:
		return decodeAnswer(line)
	case <-s.inputEnded:
		return nil, errClientGone
	case <-s.outputEnded:
		return nil, errClientGone
	case <-ctx.Done():
		s.retract(n)
		return nil, ctx.Err()
	}
}

// retract lets the client close a dialog whose answer no longer counts.
func (s *session) retract(question int64) {
	select {
	case s.notifications <- mcp.JSONRPCNotification{JSONRPC: mcp.JSONRPC_VERSION, Notification: mcp.Notification{
		Method: string(mcp.MethodNotificationCancelled),
		Params: mcp.NotificationParams{AdditionalFields: map[string]any{"requestId": question}},
	}}:
	default:
	}
}

func decodeAnswer(line []byte) (*mcp.ElicitationResult, error) {
	var answer struct {
		Result *mcp.ElicitationResult  `json:"result"`
		Error  mcp.JSONRPCErrorDetails `json:"error"`
	}
	if err := json.Unmarshal(line, &answer); err != nil {
		return nil, fmt.Errorf("reading the client's answer: %w", err)
	}
	if answer.Result == nil {
		return nil, fmt.Errorf("the client could not ask: %s", answer.Error.Message)
	}
	return answer.Result, nil
}

// deliver hands line to the question with that ID, if one is waiting.
func (s *session) deliver(id string, line []byte) bool {
	waiting, _ := s.questions.LoadAndDelete(id)
	answers, ok := waiting.(chan []byte)
	if ok {
		answers <- line
	}
	return ok
}
