package main

import (
	"context"
	"os"
	"runtime/debug"
	"sync"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"github.com/folderkit/folderkit/mcpadapter/mcpserve"
)

// How much the heap may grow between two collections, in percent.
const (
	// A server runs all day beside other programs, so it trades a little time for memory.
	usualGrowth = 50

	// A listing keeps next to nothing, so there the trade would cost a fifth more time.
	listingGrowth = 100
)

// tuneCollector sets the garbage collector up for s. The person's own settings win.
func tuneCollector(s *server.MCPServer) {
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(mcpserve.MemoryLimit)
	}
	if os.Getenv("GOGC") != "" {
		return
	}
	debug.SetGCPercent(usualGrowth)
	var running listings
	s.Use(func(next server.ToolHandlerFunc) server.ToolHandlerFunc {
		return func(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			if req.Params.Name == "list-files" {
				running.add(1)
				defer running.add(-1)
			}
			return next(ctx, req)
		}
	})
}

// listings counts those that are running.
type listings struct {
	mu    sync.Mutex
	count int
}

func (l *listings) add(n int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.count += n
	if l.count > 0 {
		debug.SetGCPercent(listingGrowth)
	} else {
		debug.SetGCPercent(usualGrowth)
	}
}
