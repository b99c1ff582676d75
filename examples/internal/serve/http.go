package serve

import (
	"context"
	"crypto/rand"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"strings"
	"time"

	"github.com/mark3labs/mcp-go/server"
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

func (p *Program) serveHTTP(ctx context.Context, s *server.MCPServer) error {
	host, port, err := net.SplitHostPort(p.httpAddr)
	if err != nil {
		return fmt.Errorf("-http wants an address such as :8080 or 127.0.0.1:8080: %w", err)
	}
	if host == "" {
		host = "127.0.0.1"
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", net.JoinHostPort(host, port))
	if err != nil {
		return fmt.Errorf("%w; choose another -http address", err)
	}

	g := guard{
		token: strings.TrimSpace(os.Getenv(tokenVariable)),
		hosts: append([]string{"localhost", host}, p.extraHosts...),
	}
	if g.token == "" {
		g.token = rand.Text()
		// Printed for the person at the terminal, whatever the log level.
		fmt.Fprintf(os.Stderr, "%s: bearer token for this run: %s\n", p.name, g.token)
	}
	if addr, ok := listener.Addr().(*net.TCPAddr); ok && !addr.IP.IsLoopback() {
		g.anyIP = true
		p.log.Warn("other machines can connect, and plain HTTP shows them the token; put a TLS proxy in front")
	}

	streamable := server.NewStreamableHTTPServer(s,
		server.WithStateful(true), // older clients say only once whether they can ask for approval
		server.WithSessionIdleTTL(sessionTimeout),
		server.WithMaxRequestBodyBytes(maxMessage),
		server.WithDisableLocalhostProtection(true), // guard checks the host on every interface
		server.WithStreamableHTTPLogger(p.log),
	)
	mux := http.NewServeMux()
	mux.HandleFunc(endpoint, func(w http.ResponseWriter, r *http.Request) {
		streamable.ServeHTTP(timedWriter{w, http.NewResponseController(w)}, r)
	})
	web := &http.Server{
		Handler:           g.protect(mux),
		ReadHeaderTimeout: headerTimeout,
		ReadTimeout:       bodyTimeout,
		IdleTimeout:       idleTimeout,
		ErrorLog:          slog.NewLogLogger(p.log.Handler(), slog.LevelWarn),
	}
	fmt.Fprintf(os.Stderr, "%s: listening on http://%s%s\n", p.name, listener.Addr(), endpoint)

	failed := make(chan error, 1)
	go func() { failed <- web.Serve(listener) }()
	select {
	case err = <-failed:
	case <-ctx.Done():
	}

	p.calls.finish()
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), lastWords)
	defer cancel()
	// No call is running, so all that can be cut off now is an idle stream or
	// a client that does not read its answer.
	_ = streamable.Shutdown(ctx)
	_ = web.Shutdown(ctx)
	_ = web.Close()
	return err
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
