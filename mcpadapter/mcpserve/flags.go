package mcpserve

import (
	"context"
	"flag"
	"log/slog"
	"os"

	"github.com/mark3labs/mcp-go/server"
)

// Flags are the command-line flags with which a person chooses a program's
// transport and its log.
type Flags struct {
	address    string
	extraHosts []string
	level      slog.LevelVar
	log        *slog.Logger
}

// AddFlags adds -http, -allow-host and -log to a set. The result is ready once the
// set has been parsed.
func AddFlags(set *flag.FlagSet) *Flags {
	f := new(Flags)
	f.log = slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: &f.level}))
	set.StringVar(&f.address, "http", "", "serve HTTP at `ADDR`/mcp instead of stdio; \":8080\" means loopback.\n"+
		"Clients send the bearer token in "+tokenVariable+", or the one printed at start")
	set.Func("allow-host", "with -http, also answer to the host `NAME`, such as a proxy's; may be repeated", func(name string) error {
		f.extraHosts = append(f.extraHosts, name)
		return nil
	})
	set.TextVar(&f.level, "log", &f.level, "log to stderr at `LEVEL` and above: debug, info, warn or error")
	return f
}

// Logger returns the log that -log governs. It goes to stderr.
func (f *Flags) Logger() *slog.Logger { return f.log }

// Serve calls [HTTP] if -http was given, and [Stdio] if not.
func (f *Flags) Serve(ctx context.Context, s *server.MCPServer) error {
	if f.address != "" {
		return HTTP(ctx, s, f.address, WithLogger(f.log), AllowHosts(f.extraHosts...))
	}
	return Stdio(ctx, s, WithLogger(f.log))
}
