package mcpserve

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"os"
	"strings"
	"time"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"github.com/folderkit/folderkit/mcpadapter/internal/admission"
)

const (
	endpoint      = "/mcp"
	tokenVariable = "FOLDERKIT_TOKEN"

	headerTimeout  = 10 * time.Second
	bodyTimeout    = 2 * time.Minute
	writeTimeout   = 2 * time.Minute
	idleTimeout    = 2 * time.Minute
	sessionTimeout = 24 * time.Hour
)

// HTTP serves s as Streamable HTTP at /mcp until ctx ends or the process is told to
// stop, and then returns as [Stdio] does. An address with no host, such as ":8080",
// means loopback, and port 0 a free port. The URL is printed to standard error.
//
// Every request needs a bearer token: that of [WithToken], or else of the variable
// FOLDERKIT_TOKEN, or else a random one that is printed to standard error.
func HTTP(ctx context.Context, s *server.MCPServer, address string, options ...Option) error {
	set := newSettings(options)
	ctx, stop := untilSignal(ctx)
	defer stop()
	listener, g, err := listen(ctx, address, set)
	if err != nil {
		return err
	}
	h := &handler{server: s, calls: newCalls(set.log), streamable: server.NewStreamableHTTPServer(s,
		server.WithStateful(true), // older clients say only once whether they can ask for approval
		server.WithSessionIdleTTL(sessionTimeout),
		server.WithDisableLocalhostProtection(true), // guard checks the host on every interface
		server.WithStreamableHTTPLogger(set.log),
	)}
	mux := http.NewServeMux()
	mux.Handle(endpoint, h)
	web := &http.Server{
		Handler:           g.protect(mux),
		ReadHeaderTimeout: headerTimeout,
		ReadTimeout:       bodyTimeout,
		IdleTimeout:       idleTimeout,
		ErrorLog:          slog.NewLogLogger(set.log.Handler(), slog.LevelWarn),
	}
	fmt.Fprintf(os.Stderr, "%s: listening on http://%s%s\n", programName(), listener.Addr(), endpoint)

	failed := make(chan error, 1)
	go func() { failed <- web.Serve(listener) }()
	select {
	case err = <-failed:
	case <-ctx.Done():
	}

	err = errors.Join(err, h.calls.finish())
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), lastWords)
	defer cancel()
	// All that can be cut off now is an idle stream, a call that hangs, or a client
	// that does not read its answer.
	_ = h.streamable.Shutdown(ctx)
	_ = web.Shutdown(ctx)
	_ = web.Close()
	return err
}

func listen(ctx context.Context, address string, set *settings) (net.Listener, guard, error) {
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		return nil, guard{}, fmt.Errorf("HTTP needs an address such as :8080 or 127.0.0.1:8080: %w", err)
	}
	host = cmp.Or(host, "127.0.0.1")
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", net.JoinHostPort(host, port))
	if err != nil {
		return nil, guard{}, fmt.Errorf("%w; choose another address", err)
	}

	g := guard{
		token: cmp.Or(strings.TrimSpace(set.token), strings.TrimSpace(os.Getenv(tokenVariable))),
		hosts: append([]string{"localhost", host}, set.extraHosts...),
	}
	if g.token == "" {
		g.token = rand.Text()
		// Printed for the person at the terminal, whatever the log level.
		fmt.Fprintf(os.Stderr, "%s: bearer token for this run: %s\n", programName(), g.token)
	}
	if addr, ok := listener.Addr().(*net.TCPAddr); ok && !addr.IP.IsLoopback() {
		g.anyIP = true
		set.log.Warn("other machines can connect, and plain HTTP shows them the token; put a TLS proxy in front")
	}
	return listener, g, nil
}

// A handler reads each request within the budget, and hands it to mcp-go.
type handler struct {
	server     *server.MCPServer
	streamable *server.StreamableHTTPServer
	calls      *calls
}

func (h *handler) ServeHTTP(response http.ResponseWriter, r *http.Request) {
	w := timedWriter{response, http.NewResponseController(response)}
	if r.Method != http.MethodPost {
		h.streamable.ServeHTTP(w, r)
		return
	}
	length := r.ContentLength
	if length < 0 {
		length = admission.MaxMessage
	}
	m := newMessage(length)
	defer m.ticket.Close()
	ctx := admission.WithTicket(r.Context(), m.ticket)
	err := readBody(ctx, m, r.Body, w.control)
	body := m.take()
	head := peek(body)
	if m.refusal != nil {
		refuse(w, http.StatusRequestEntityTooLarge, head, m.refusal.Error())
		return
	}
	if err == nil {
		err = m.ticket.Use(ctx, m.shape.Cost())
	}
	if err != nil {
		refuse(w, http.StatusBadRequest, head, "reading the request: "+err.Error())
		return
	}

	handle := func(ctx context.Context) {
		h.streamable.Handle(w, &server.HTTPRequest{Method: r.Method, URL: r.URL, Header: r.Header, Body: body, Context: ctx})
	}
	if head.method != string(mcp.MethodToolsCall) {
		handle(ctx)
	} else if !h.calls.run(ctx, head.tool, natureOf(h.server, head.tool), handle) {
		refuse(w, http.StatusServiceUnavailable, head, stopping)
	}
}

// readBody stops as soon as the message is refused.
func readBody(ctx context.Context, m *message, body io.Reader, control *http.ResponseController) error {
	m.refusal = (&admission.Shape{Bytes: m.length}).Check()
	part := make([]byte, min(cmp.Or(m.length, partSize), partSize))
	for m.refusal == nil {
		n, readErr := body.Read(part)
		hadRoom := m.room > 0
		if err := m.add(ctx, part[:n]); err != nil {
			return err
		}
		if errors.Is(readErr, io.EOF) {
			break
		}
		if readErr == nil && m.room > 0 && !hadRoom {
			// The wait for room was not the client's doing.
			readErr = control.SetReadDeadline(time.Now().Add(bodyTimeout))
		}
		if readErr != nil {
			return readErr
		}
	}
	return nil
}

func refuse(w http.ResponseWriter, status int, head header, why string) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	// A client that has gone needs no answer.
	_ = json.NewEncoder(w).Encode(mcp.NewJSONRPCError(head.requestID(), mcp.INVALID_REQUEST, why, nil))
}

// timedWriter times each write, where http.Server.WriteTimeout would time the
// whole call, with its renames and the person who thinks about them.
type timedWriter struct {
	http.ResponseWriter
	control *http.ResponseController
}

func (w timedWriter) Write(p []byte) (int, error) {
	if err := w.control.SetWriteDeadline(time.Now().Add(writeTimeout)); err != nil {
		return 0, err
	}
	return w.ResponseWriter.Write(p)
}

// Flush lets mcp-go stream. A failure shows at the next write.
func (w timedWriter) Flush() { _ = w.control.Flush() }

// CanStream is part of [server.HTTPResponseWriter].
func (timedWriter) CanStream() bool { return true }
