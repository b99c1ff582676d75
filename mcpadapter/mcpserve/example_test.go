package mcpserve_test

import (
	"context"
	"flag"
	"log"
	"time"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"github.com/folderkit/folderkit/mcpadapter/mcpserve"
)

func ExampleStdio() {
	s := server.NewMCPServer("my-host", "1.0")
	s.AddTool(mcp.NewTool("rescan"), func(ctx context.Context, _ mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		for range 60 {
			time.Sleep(time.Second)
			mcpserve.StillWorking(ctx) // so that a stopping server waits for the rest
		}
		return mcp.NewToolResultText("done"), nil
	})
	if err := mcpserve.Stdio(context.Background(), s); err != nil {
		log.Fatal(err)
	}
}

func ExampleHTTP() {
	s := server.NewMCPServer("my-host", "1.0")
	// The token comes from FOLDERKIT_TOKEN, or is made up and printed.
	if err := mcpserve.HTTP(context.Background(), s, ":8080", mcpserve.AllowHosts("media.home.example")); err != nil {
		log.Fatal(err)
	}
}

func ExampleAddFlags() {
	transport := mcpserve.AddFlags(flag.CommandLine)
	flag.Parse()
	if err := transport.Serve(context.Background(), server.NewMCPServer("my-host", "1.0")); err != nil {
		log.Fatal(err)
	}
}
