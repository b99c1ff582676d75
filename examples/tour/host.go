package main

import (
	"context"
	"path/filepath"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"github.com/folderkit/folderkit/mailfolders"
	"github.com/folderkit/folderkit/mailfolders/maildir"
	"github.com/folderkit/folderkit/mcpadapter"
	"github.com/folderkit/folderkit/mcpadapter/mcpserve"
	"github.com/folderkit/folderkit/renametask"
	"github.com/folderkit/folderkit/renametask/sqlitestore"
	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/osfs"
)

// serve is a whole MCP host, for the folders in home.
func serve(ctx context.Context, home string) error {
	// A host chooses its drivers...
	disk, err := osfs.New(filepath.Join(home, "media"))
	if err != nil {
		return err
	}
	store, err := sqlitestore.Open(ctx, filepath.Join(home, "state"))
	if err != nil {
		return err
	}
	defer store.Close()
	tasks := renametask.New(smm.NewLibrary(disk), store)
	if err := tasks.Recover(ctx); err != nil {
		return err
	}
	mail := mailfolders.NewLister(maildir.New("nick@work.example", filepath.Join(home, "Maildir")))

	// ...and adds the tools to a server of its own, beside any others.
	host := server.NewMCPServer("tour", "1.0")
	mcpadapter.AddMediaTools(host, tasks)
	mcpadapter.AddMailTools(host, mail)
	host.AddTool(mcp.NewTool("episode-guide",
		mcp.WithDescription("Lists the episodes of Harbour Lights."),
		mcp.WithReadOnlyHintAnnotation(true),
	), episodeGuide)
	return mcpserve.Stdio(ctx, host)
}

// A guide is the result of the host's own tool, in the shape that recognize-folder takes.
type guide struct {
	Episodes []episode `json:"episodes"`
}

type episode struct {
	Season  int    `json:"season"`
	Episode int    `json:"episode"`
	Title   string `json:"title"`
}

// episodeGuide stands where a real host would ask a database of its own.
func episodeGuide(context.Context, mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	return mcp.NewToolResultStructuredOnly(guide{[]episode{
		{1, 1, "Low Tide"}, {1, 2, "Fog"}, {2, 1, "Who Keeps the Light?"}, {2, 2, "Slack Water"},
	}}), nil
}
