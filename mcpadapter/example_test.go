package mcpadapter_test

import (
	"context"
	"fmt"
	"log"
	"maps"
	"slices"

	"github.com/mark3labs/mcp-go/client"
	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"github.com/folderkit/folderkit/mailfolders"
	"github.com/folderkit/folderkit/mailfolders/sourcetest"
	"github.com/folderkit/folderkit/mcpadapter"
	"github.com/folderkit/folderkit/mcpadapter/mcpserve"
	"github.com/folderkit/folderkit/renametask"
	"github.com/folderkit/folderkit/renametask/sqlitestore"
	"github.com/folderkit/folderkit/renametask/storetest"
	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/osfs"
	"github.com/folderkit/folderkit/smm/smmtest"
)

// A whole server for a real library.
func Example() {
	ctx := context.Background()
	disk, err := osfs.New("/srv/tv")
	if err != nil {
		log.Fatal(err)
	}
	store, err := sqlitestore.Open(ctx, "/var/lib/my-host")
	if err != nil {
		log.Fatal(err)
	}
	tasks := renametask.New(smm.NewLibrary(disk), store)
	if err := tasks.Recover(ctx); err != nil {
		log.Fatal(err)
	}

	s := server.NewMCPServer("my-host", "1.0", server.WithInstructions(mcpadapter.MediaInstructions))
	mcpadapter.AddMediaTools(s, tasks)
	log.Println(mcpserve.Stdio(ctx, s), store.Close())
}

func ExampleAddMediaTools() {
	disk := smmtest.NewMem(smmtest.Path("/tv"))
	disk.WriteFile(smmtest.Path("/tv/Show/Season 1/S01E01.mkv"), "")

	s := server.NewMCPServer("my-host", "1.0")
	mcpadapter.AddMediaTools(s, renametask.New(smm.NewLibrary(disk), storetest.NewMem()))

	fmt.Println(call(s, "list-files", map[string]any{"path": smmtest.Path("/tv/Show")}))
	// Output: ["Season 1/S01E01.mkv"]
}

func ExampleAddMailTools() {
	account := sourcetest.Memory{Address: "nick@work.example", Listing: mailfolders.Listing{
		Folders: []mailfolders.Folder{{Path: []string{"INBOX"}}, {Path: []string{"People"}}},
	}}

	s := server.NewMCPServer("my-host", "1.0")
	mcpadapter.AddMailTools(s, mailfolders.NewLister(account))

	fmt.Println(call(s, "list_folders", nil))
	// Output:
	// Found 2 folders:
	//
	// Inbox (nick@work.example) [inbox]
	// People (nick@work.example)
}

func ExampleWithout() {
	tasks := renametask.New(smm.NewLibrary(smmtest.NewMem(smmtest.Path("/tv"))), storetest.NewMem())

	s := server.NewMCPServer("my-host", "1.0")
	mcpadapter.AddMediaTools(s, tasks, mcpadapter.ReadOnly(), mcpadapter.Without("get-rename-task", "list-rename-tasks"))

	fmt.Println(slices.Sorted(maps.Keys(s.ListTools())))
	// Output: [get-media-folders get-media-metadata is-folder-exist list-files]
}

func ExampleConfirm() {
	disk := smmtest.NewMem(smmtest.Path("/tv"))
	disk.MkdirAll(smmtest.Path("/tv/show"))
	tasks := renametask.New(smm.NewLibrary(disk), storetest.NewMem())

	s := server.NewMCPServer("my-host", "1.0")
	mcpadapter.AddMediaTools(s, tasks, mcpadapter.Confirm(func(p mcpadapter.Pending) string {
		fmt.Println("moves that wait:", len(p.Renames))
		return "Approve it at https://my-host.example/tasks/" + p.Task.ID
	}))

	// This client cannot ask its person, so the folder keeps its name.
	call(s, "rename-folder", map[string]any{"from": smmtest.Path("/tv/show"), "to": smmtest.Path("/tv/Show (2020)")})
	fmt.Println(disk.Tree(smmtest.Path("/tv")))
	// Output:
	// moves that wait: 1
	// map[show/:]
}

// call calls a tool through a client in this process, and returns its text.
func call(s *server.MCPServer, tool string, arguments map[string]any) string {
	ctx := context.Background()
	c, err := client.NewInProcessClient(s)
	if err != nil {
		return err.Error()
	}
	defer c.Close()
	if _, err := c.Initialize(ctx, mcp.InitializeRequest{}); err != nil {
		return err.Error()
	}
	result, err := c.CallTool(ctx, mcp.CallToolRequest{Params: mcp.CallToolParams{Name: tool, Arguments: arguments}})
	if err != nil {
		return err.Error()
	}
	return mcp.GetTextFromContent(result.Content[0])
}
