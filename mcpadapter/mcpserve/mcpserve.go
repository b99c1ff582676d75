// Package mcpserve serves an mcp-go server on stdio or HTTP, in a way that is safe
// for tools that move files. Use [Stdio] and [HTTP] in place of mcp-go's own
// transports. They work with any tools, folderkit's or not, and promise that:
//
//   - On stdio, calls that change something take effect in the order in which they
//     were sent, and no burst of calls ends the process.
//   - However the server is told to stop, by its context, SIGINT, SIGTERM, SIGHUP or
//     a client that has gone, it waits for the calls that are getting on with their
//     work, and not for those that hang.
//   - A request that is too large is refused while it is read, and large calls wait
//     their turn, under one memory budget for the process.
//   - HTTP needs a bearer token, refuses web pages, and has time-outs.
//
// Both handle those signals while they run, and SIGPIPE from then on. So that a hung
// disk cannot swallow a signal, on Linux the package locks the main goroutine to its thread.
package mcpserve

import (
	"context"
	"log/slog"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"

	"github.com/folderkit/folderkit/mcpadapter/internal/admission"
)

// MemoryLimit is the value for [runtime/debug.SetMemoryLimit] that keeps a server
// with nothing else to do under 1 GB. The budget bounds the memory in use, but with no
// limit the collector lets the heap grow to twice that. It is the host's to set, since
// it governs the whole process.
const MemoryLimit = 600 << 20

// An Option changes how a server is served.
type Option func(*settings)

type settings struct {
	log        *slog.Logger
	token      string
	extraHosts []string
}

func newSettings(options []Option) *settings {
	s := &settings{log: slog.New(slog.DiscardHandler)}
	for _, apply := range options {
		apply(s)
	}
	return s
}

// WithLogger logs faults and, at the debug level, each call's tool and duration.
// Arguments are never logged. Nothing is logged by default.
func WithLogger(log *slog.Logger) Option {
	return func(s *settings) { s.log = log }
}

// WithToken sets the bearer token that [HTTP] asks for, in place of the one in the
// environment variable FOLDERKIT_TOKEN.
func WithToken(token string) Option {
	return func(s *settings) { s.token = token }
}

// AllowHosts has [HTTP] answer to these host names too, such as a proxy's.
func AllowHosts(names ...string) Option {
	return func(s *settings) { s.extraHosts = append(s.extraHosts, names...) }
}

// StillWorking tells the server that the call with this context is getting on. A
// stopping server gives up on a destructive tool that neither returns nor says this
// for 15 seconds. Folderkit's tools say it as each file moves.
func StillWorking(ctx context.Context) {
	if ticket := admission.From(ctx); ticket != nil {
		ticket.Progress()
	}
}

// Linux prefers to give a signal to the main thread. If Go had put a call that hangs on
// a mount there, the signal would never be handled. This keeps that thread for the main
// goroutine, which in a server only waits.
func init() {
	if runtime.GOOS == "linux" {
		runtime.LockOSThread()
	}
}

// untilSignal returns a context that ends when the process is told to stop.
func untilSignal(ctx context.Context) (context.Context, context.CancelFunc) {
	// Unless SIGPIPE is handled, a write to a closed stdout or stderr kills the
	// process, perhaps in the middle of a rename. The handler stays for good, since
	// the program may still log once the server has stopped.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	return signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
}

// programName starts what is printed for the person at the terminal.
func programName() string {
	return strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe")
}
