// Package serve runs an MCP server for the example programs: their common
// flags, their log, and the stdio and HTTP transports.
//
// However the server is told to stop, by a signal, the end of its input or a
// client that went away, it waits for the tool calls that are running, so a
// rename is never cut short by the server itself.
package serve

import (
	"context"
	"flag"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/signal"
	"syscall"

	"github.com/mark3labs/mcp-go/server"
	"golang.org/x/term"

	"github.com/folderkit/folderkit/examples/internal/version"
)

// maxMessage limits one request on either transport. It fits a task of
// 100,000 entries whose paths are 600 bytes each.
const maxMessage = 128 << 20

// A Program is one server program: its name and its common flags.
type Program struct {
	name       string
	httpAddr   string
	extraHosts []string
	level      slog.LevelVar
	version    bool

	log   *slog.Logger
	calls *calls
}

// New adds the flags -http, -allow-host, -log and -version to flags. The
// Program is ready once they have been parsed.
func New(name string, flags *flag.FlagSet) *Program {
	p := &Program{name: name}
	p.log = slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: &p.level}))
	p.calls = newCalls(p.log)
	flags.StringVar(&p.httpAddr, "http", "", "serve HTTP at `ADDR`/mcp instead of stdio; \":8080\" means loopback.\nClients send the bearer token in "+tokenVariable+", or the one printed at start")
	flags.Func("allow-host", "with -http, also answer to the host `NAME`, such as a proxy's; may be repeated", func(name string) error {
		p.extraHosts = append(p.extraHosts, name)
		return nil
	})
	flags.TextVar(&p.level, "log", &p.level, "log to stderr at `LEVEL` and above: debug, info, warn or error")
	flags.BoolVar(&p.version, "version", false, "print the version and exit")
	return p
}

// PrintVersion prints the version if -version was given, and reports whether
// it was.
func (p *Program) PrintVersion(w io.Writer) bool {
	if p.version {
		fmt.Fprintln(w, p.name, version.String())
	}
	return p.version
}

// Logger returns the program's log, which goes to stderr.
func (p *Program) Logger() *slog.Logger { return p.log }

// NewServer returns a server with no tools yet, to pass to [Program.Serve].
func (p *Program) NewServer(instructions string) *server.MCPServer {
	return server.NewMCPServer(p.name, version.String(),
		server.WithInstructions(instructions),
		server.WithToolCapabilities(false),
		server.WithToolHandlerMiddleware(p.calls.track),
		server.WithToolHandlerMiddleware(restoreArguments),
	)
}

// Serve answers requests until ctx ends, the process is told to stop or, on
// stdio, the client goes away. It returns once no tool call is running.
func (p *Program) Serve(ctx context.Context, s *server.MCPServer) error {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	// Unless SIGPIPE is handled, a write to a closed stdout or stderr kills
	// the process, perhaps in the middle of a rename. The handler stays for
	// good, since the program may still log after this returns.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)

	if p.httpAddr != "" {
		return p.serveHTTP(ctx, s)
	}
	if term.IsTerminal(int(os.Stdin.Fd())) {
		fmt.Fprintf(os.Stderr, "%s: waiting for an MCP client on stdin; a client should start this program (see -h, or stop with Ctrl-C)\n", p.name)
	}
	return p.serveStdio(ctx, s, os.Stdin, os.Stdout)
}
