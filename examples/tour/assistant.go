package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"

	"github.com/mark3labs/mcp-go/client"
	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

// An assistant makes the calls that a model would. After one fails, it makes no more.
type assistant struct {
	client *client.Client
	out    io.Writer
	err    error
}

type args = map[string]any

func connect(ctx context.Context, host *server.MCPServer, out io.Writer) (*assistant, error) {
	c, err := client.NewInProcessClient(host)
	if err == nil {
		err = c.Start(ctx)
	}
	if err == nil {
		_, err = c.Initialize(ctx, mcp.InitializeRequest{Params: mcp.InitializeParams{ClientInfo: mcp.Implementation{Name: "tour", Version: "1.0"}}})
	}
	return &assistant{client: c, out: out}, err
}

func (a *assistant) tidyAndUndo(ctx context.Context, folder string) {
	a.say("Before:")
	a.listFiles(ctx, folder)

	g := ask[guide](ctx, a, "episode-guide", nil)
	a.say("> episode-guide     %d episodes, from the host's own tool", len(g.Episodes))

	show := ask[struct{ Type, Title string }](ctx, a, "recognize-folder", args{"path": folder, "episodes": g.Episodes})
	a.say("> recognize-folder  the %s %q", show.Type, show.Title)

	task := ask[struct {
		TaskID, FolderName string
		Total              int
		Skipped            []struct{ Path, Reason string }
	}](ctx, a, "suggest-renames", args{"mediaFolderPath": folder})
	a.say("> suggest-renames   %d renames, and %q for the folder", task.Total, task.FolderName)
	for _, s := range task.Skipped {
		a.say("    skips %s: %s", s.Path, s.Reason)
	}

	type counts struct{ FileCount, SidecarCount int }
	moved := ask[counts](ctx, a, "end-rename-task", args{"taskId": task.TaskID})
	a.say("> end-rename-task   moved %d files and %d sidecar\n\nAfter:", moved.FileCount, moved.SidecarCount)
	a.listFiles(ctx, folder)

	back := ask[counts](ctx, a, "undo-rename-task", args{"taskId": task.TaskID})
	a.say("> undo-rename-task  moved %d files back\n\nUndone:", back.FileCount)
	a.listFiles(ctx, folder)
}

func (a *assistant) listFiles(ctx context.Context, folder string) {
	for _, file := range ask[[]string](ctx, a, "list-files", args{"path": folder}) {
		a.say("  %s", file)
	}
	a.say("")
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
	} else if text = mcp.GetTextFromContent(result.Content[0]); result.IsError {
		a.err = fmt.Errorf("%s: %s", tool, text)
	}
	return text
}

func (a *assistant) say(format string, values ...any) {
	if a.err == nil {
		_, a.err = fmt.Fprintf(a.out, format+"\n", values...)
	}
}
