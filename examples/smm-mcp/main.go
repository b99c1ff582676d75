// Smm-mcp is an MCP server with which an AI assistant can list, rename and file the
// media in the given folders, and nowhere else.
//
// Usage:
//
//	smm-mcp [flags] DIR...
//
// See docs/tools.md for its tools and docs/serving.md for its flags.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/mark3labs/mcp-go/server"

	"github.com/folderkit/folderkit/examples/internal/state"
	"github.com/folderkit/folderkit/examples/internal/version"
	"github.com/folderkit/folderkit/mcpadapter"
	"github.com/folderkit/folderkit/mcpadapter/mcpserve"
	"github.com/folderkit/folderkit/renametask"
	"github.com/folderkit/folderkit/renametask/sqlitestore"
	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/osfs"
)

const usage = `Usage: smm-mcp [flags] DIR...

Lets an AI assistant list, rename and file the media in each DIR, and nowhere
else. It speaks MCP on stdin and stdout, so an MCP client starts it:

  claude mcp add media -- smm-mcp ~/TV ~/Films ~/Downloads

Flags:
`

type config struct {
	transport *mcpserve.Flags
	stateDir  *string
	catalog   *string

	readOnly   bool
	confirm    bool
	soleWriter bool
	naming     smm.Naming
	settle     time.Duration
	folders    []string
}

func addFlags(flags *flag.FlagSet) *config {
	c := &config{transport: mcpserve.AddFlags(flags), stateDir: state.Flag(flags), catalog: state.CatalogFlag(flags)}
	flags.BoolVar(&c.readOnly, "read-only", false, "offer only the tools that change nothing")
	flags.BoolVar(&c.confirm, "confirm", false, "ask the person, through the client, before anything moves")
	flags.BoolVar(&c.soleWriter, "sole-writer", false, "move files even on a mount that caches names, such as rclone's, because nothing else writes there")
	flags.TextVar(&c.naming.Scheme, "naming", c.naming.Scheme, "suggest names in the `scheme` plex, jellyfin or kodi (default: the one that each folder shows)")
	flags.StringVar(&c.naming.EpisodeFormat, "episode-format", "", "name episodes in this `format`, in Sonarr's syntax, unless a call or the folder has its own")
	flags.StringVar(&c.naming.FilmFormat, "film-format", "", "name films in this `format`, in Radarr's syntax, unless a call or the folder has its own")
	flags.DurationVar(&c.settle, "settle", smm.DefaultSettle, "file a download only once it has not changed for this `long`")
	return c
}

func main() {
	flag.Usage = func() {
		fmt.Fprint(flag.CommandLine.Output(), usage)
		flag.PrintDefaults()
	}
	c, printVersion := addFlags(flag.CommandLine), version.Flag(flag.CommandLine)
	flag.Parse()
	if *printVersion {
		fmt.Println("smm-mcp", version.String())
		return
	}
	c.folders = flag.Args()
	if problem := c.check(); problem != "" {
		fmt.Fprintf(os.Stderr, "smm-mcp: %s\n\n", problem)
		flag.Usage()
		os.Exit(2)
	}
	if err := c.run(context.Background()); err != nil {
		fmt.Fprintln(os.Stderr, "smm-mcp:", err)
		os.Exit(1)
	}
}

func (c *config) check() (problem string) {
	if len(c.folders) == 0 {
		return "name at least one folder"
	}
	for _, folder := range c.folders {
		// Taken for a folder, a late -read-only or -confirm would protect nothing.
		if strings.HasPrefix(folder, "-") {
			return fmt.Sprintf("put %s before the folders, or write ./%[1]s if it is one", folder)
		}
	}
	if c.settle < 0 {
		return "-settle cannot be negative; 0 files a download at once"
	}
	if err := c.naming.Check(); err != nil {
		return err.Error()
	}
	return ""
}

func (c *config) run(ctx context.Context) error {
	store, err := state.OpenStore(ctx, *c.stateDir)
	if err != nil {
		return err
	}
	defer store.Close()
	tasks, err := c.service(store)
	if err != nil {
		return err
	}

	log := c.transport.Logger()
	instructions := mcpadapter.MediaInstructions
	options := []mcpadapter.Option{
		mcpadapter.WithLogger(log),
		mcpadapter.WithNaming(c.naming.Scheme),
		mcpadapter.WithFormats(c.naming.EpisodeFormat, c.naming.FilmFormat),
		mcpadapter.WithSettle(c.settle),
	}
	if c.confirm {
		options = append(options, mcpadapter.Confirm(byHand(*c.stateDir, c.soleWriter)))
	}
	if c.readOnly {
		// Not even recovery may move a file.
		instructions, options = mcpadapter.ReadOnlyMediaInstructions, append(options, mcpadapter.ReadOnly())
	} else {
		defer state.Recover(ctx, tasks, log)()
	}

	s := server.NewMCPServer("smm-mcp", version.String(), server.WithInstructions(instructions), server.WithToolCapabilities(false))
	mcpadapter.AddMediaTools(s, tasks, options...)
	tuneCollector(s)
	return c.transport.Serve(ctx, s)
}

func (c *config) service(store *sqlitestore.Store) (*renametask.Service, error) {
	log := c.transport.Logger()
	disk, err := osfs.New(c.folders...)
	if err != nil {
		return nil, err
	}
	for _, err := range disk.Unreachable() {
		log.Warn("a library folder cannot be reached; it is served once it can be", "error", err)
	}
	finder, err := state.OpenCatalog(*c.catalog, store)
	if err != nil {
		return nil, err
	}
	tasks := renametask.New(smm.NewLibrary(disk), store).WithLogger(log).WithCatalog(finder)
	if c.soleWriter {
		tasks = tasks.WithSoleWriter()
	}
	return tasks, state.Respell(tasks)
}
