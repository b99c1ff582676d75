package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mark3labs/mcp-go/client"
	"github.com/mark3labs/mcp-go/mcp"
)

// An assistant makes the calls that a model would. After one fails, it makes no more.
type assistant struct {
	client *client.Client
	out    io.Writer
	err    error
}

type args = map[string]any

// connect starts the host, as an MCP client would.
func connect(ctx context.Context, home string, out io.Writer) (*assistant, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	c, err := client.NewStdioMCPClient(self, []string{hostVariable + "=" + home})
	if err != nil {
		return nil, err
	}
	_, err = c.Initialize(ctx, mcp.InitializeRequest{Params: mcp.InitializeParams{ClientInfo: mcp.Implementation{Name: "tour", Version: "1.0"}}})
	if err != nil {
		return nil, errors.Join(err, c.Close())
	}
	return &assistant{client: c, out: out}, nil
}

// A suggestion is what suggest-renames and suggest-filing have in common.
type suggestion struct {
	TaskID, Mode string
	Total        int
	Skipped      []struct{ Path, Reason string }
}

func (a *assistant) tidy(ctx context.Context, folder string) (taskID string) {
	g := ask[guide](ctx, a, "episode-guide", nil)
	a.say("> episode-guide     %d episodes, from the host's own tool", len(g.Episodes))

	show := ask[struct{ Type, Title string }](ctx, a, "recognize-folder", args{"path": folder, "episodes": g.Episodes})
	a.say("> recognize-folder  the %s %q", show.Type, show.Title)

	s := ask[suggestion](ctx, a, "suggest-renames", args{"mediaFolderPath": folder})
	a.say("> suggest-renames   %d renames", s.Total)
	return a.end(ctx, s)
}

func (a *assistant) file(ctx context.Context, media string) (taskID string) {
	where := args{
		"from":        filepath.Join(media, "Downloads"),
		"tvFolder":    filepath.Join(media, "TV"),
		"movieFolder": filepath.Join(media, "Films"),
	}
	if !linksAllowed(media) {
		where["mode"] = "copy"
	}
	s := ask[suggestion](ctx, a, "suggest-filing", where)
	a.say("> suggest-filing    %d downloads, in the mode %s", s.Total, s.Mode)
	return a.end(ctx, s)
}

type counts struct{ FileCount, SidecarCount int }

func (a *assistant) end(ctx context.Context, s suggestion) (taskID string) {
	for _, skip := range s.Skipped {
		cause, _, _ := strings.Cut(skip.Reason, "; ")
		a.say("    skips %s: %s", filepath.Base(skip.Path), cause)
	}
	done := ask[counts](ctx, a, "end-rename-task", args{"taskId": s.TaskID})
	a.say("> end-rename-task   %d files", done.FileCount+done.SidecarCount)
	return s.TaskID
}

func (a *assistant) undo(ctx context.Context, taskID string) {
	back := ask[counts](ctx, a, "undo-rename-task", args{"taskId": taskID})
	a.say("> undo-rename-task  %d entries", back.FileCount)
}

func (a *assistant) listFiles(ctx context.Context, folder string) []string {
	files := ask[[]string](ctx, a, "list-files", args{"path": folder})
	for _, file := range files {
		a.say("  %s", file)
	}
	a.say("")
	return files
}

func (a *assistant) compare(ctx context.Context, folder string, before []string) {
	now := ask[[]string](ctx, a, "list-files", args{"path": folder})
	if a.err == nil && !slices.Equal(now, before) {
		a.err = fmt.Errorf("the undo left %q", now)
	}
	a.say("> list-files        all %d files are as before\n", len(now))
}

func (a *assistant) listMail(ctx context.Context) {
	a.say("> list_folders\n%s", a.call(ctx, "list_folders", args{"includeCounts": true}))
}

// ask calls a tool whose text is JSON.
func ask[T any](ctx context.Context, a *assistant, tool string, arguments args) (result T) {
	if text := a.call(ctx, tool, arguments); a.err == nil {
		a.err = json.Unmarshal([]byte(text), &result)
	}
	return result
}

func (a *assistant) call(ctx context.Context, tool string, arguments args) (text string) {
	if a.err != nil {
		return ""
	}
	result, err := a.client.CallTool(ctx, mcp.CallToolRequest{Params: mcp.CallToolParams{Name: tool, Arguments: arguments}})
	if err != nil {
		a.err = fmt.Errorf("%s: %w", tool, err)
		return ""
	}
	text = mcp.GetTextFromContent(result.Content[0])
	if result.IsError {
		a.err = fmt.Errorf("%s: %s", tool, text)
	}
	return text
}

func (a *assistant) say(format string, values ...any) {
	if a.err == nil {
		_, a.err = fmt.Fprintf(a.out, format+"\n", values...)
	}
}
