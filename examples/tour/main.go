// Tour is a custom MCP host with both of folderkit's tool sets and one tool of its
// own. It builds a messy show and a Maildir in a temporary folder, and plays the
// assistant through a real MCP client: it tidies the show, undoes that, and lists
// the mail folders. It needs nothing installed, and leaves nothing behind.
package main

import (
	"context"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"github.com/folderkit/folderkit/mailfolders"
	"github.com/folderkit/folderkit/mailfolders/maildir"
	"github.com/folderkit/folderkit/mcpadapter"
	"github.com/folderkit/folderkit/renametask"
	"github.com/folderkit/folderkit/renametask/sqlitestore"
	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/osfs"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) > 1 {
		fmt.Println("Usage: tour\n\nTidies a messy show, undoes that and lists a Maildir, all in a temporary folder.")
		if arg := os.Args[1]; arg != "-h" && arg != "-help" && arg != "--help" {
			os.Exit(2)
		}
		return
	}
	if err := run(context.Background(), os.Stdout); err != nil {
		log.Fatal("tour: ", err)
	}
}

func run(ctx context.Context, out io.Writer) error {
	home, err := os.MkdirTemp("", "folderkit-tour-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(home)
	if err := furnish(home); err != nil {
		return err
	}

	// A host chooses its drivers...
	disk, err := osfs.New(filepath.Join(home, "tv"))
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
	host.AddTool(mcp.NewTool("episode-guide", mcp.WithDescription("Lists the episodes of Harbour Lights.")), episodeGuide)

	a, err := connect(ctx, host, out)
	if err != nil {
		return err
	}
	defer a.client.Close()
	a.tidyAndUndo(ctx, filepath.Join(home, "tv", messyShow))
	a.listMail(ctx)
	return a.err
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

// episodeGuide stands where a real host would ask a database. Folderkit never does.
func episodeGuide(context.Context, mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	return mcp.NewToolResultStructuredOnly(guide{[]episode{
		{1, 1, "Low Tide"}, {1, 2, "Fog"}, {2, 1, "Who Keeps the Light?"},
	}}), nil
}
