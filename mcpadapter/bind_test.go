package mcpadapter

import (
	"context"
	"encoding/json"
	"log/slog"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/mark3labs/mcp-go/client"
	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"github.com/folderkit/folderkit/mailfolders"
	"github.com/folderkit/folderkit/mailfolders/sourcetest"
)

type args = map[string]any

// A host is a server of the test's own, as a program that embeds the tools
// has, and a client of it.
type host struct {
	t      *testing.T
	server *server.MCPServer
	client *client.Client
}

func newHost(t *testing.T) *host {
	t.Helper()
	h := &host{t: t, server: server.NewMCPServer("host", "1", server.WithOutputSchemaValidation())}
	var err error
	if h.client, err = client.NewInProcessClient(h.server); err == nil {
		_, err = h.client.Initialize(t.Context(), mcp.InitializeRequest{})
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { h.client.Close() })
	return h
}

func (h *host) call(tool string, arguments args) (result *mcp.CallToolResult, texts []string) {
	h.t.Helper()
	result, err := h.client.CallTool(h.t.Context(), mcp.CallToolRequest{Params: mcp.CallToolParams{Name: tool, Arguments: arguments}})
	if err != nil {
		h.t.Fatal(err)
	}
	return result, convert(result.Content, func(c mcp.Content) string { return mcp.GetTextFromContent(c) })
}

// ok returns the text of a call that must succeed, and decodes it into out
// unless that is nil.
func (h *host) ok(tool string, arguments args, out any) string {
	h.t.Helper()
	result, texts := h.call(tool, arguments)
	if result.IsError || out != nil && json.Unmarshal([]byte(texts[0]), out) != nil {
		h.t.Fatalf("%s: %.500s", tool, texts[0])
	}
	return texts[0]
}

func (h *host) fails(tool string, arguments args, want string) {
	h.t.Helper()
	if result, texts := h.call(tool, arguments); !result.IsError || !strings.Contains(texts[0], want) {
		h.t.Errorf("%s gave %.500q, want an error with %q", tool, texts, want)
	}
}

func TestAPanicIsAnErrorResult(t *testing.T) {
	var log strings.Builder
	h := newHost(t)
	newSettings([]Option{WithLogger(slog.New(slog.NewTextHandler(&log, nil)))}).add(h.server, []tool{
		bind(spec{name: "broken"}, func(context.Context, struct{}) (plainText, error) { panic("the cause") }),
	})
	h.fails("broken", nil, "internal error in broken")
	if !strings.Contains(log.String(), "the cause") || !strings.Contains(log.String(), "bind_test.go") {
		t.Errorf("the log lacks the cause or the stack: %s", &log)
	}
}

func TestOneListOfOptionsServesBothSets(t *testing.T) {
	h, options := newHost(t), []Option{ReadOnly(), Without("folders", "list-files"), Without("get-rename-task")}
	AddMediaTools(h.server, nil, options...)
	AddMailTools(h.server, nil, options...)
	want := []string{"get-media-folders", "get-media-metadata", "is-folder-exist", "list-rename-tasks", "list_folders"}
	if diff := cmp.Diff(want, slices.Sorted(maps.Keys(h.server.ListTools()))); diff != "" {
		t.Errorf("tools (-want +got):\n%s", diff)
	}
}

func TestWithoutRefusesAMisspeltName(t *testing.T) {
	defer func() {
		if recover() == nil {
			t.Error("no panic")
		}
	}()
	Without("rename_folder")
}

func TestMailRowsHaveCountsOnlyWhenAsked(t *testing.T) {
	h := newHost(t)
	AddMailTools(h.server, mailfolders.NewLister(sourcetest.Memory{Address: "a@b.example", Listing: mailfolders.Listing{
		Folders: []mailfolders.Folder{{Path: []string{"People"}, Counts: &mailfolders.Counts{}}},
	}}))
	for counts, want := range map[bool]string{
		false: `{"folders":[{"path":["People"],"account":"a@b.example","specialFolder":null}],"problems":[]}`,
		true:  `{"folders":[{"path":["People"],"account":"a@b.example","specialFolder":null,"count":0,"unreadCount":0}],"problems":[]}`,
	} {
		if result, _ := h.call("list_folders", args{"includeCounts": counts}); string(result.RawStructuredContent) != want {
			t.Errorf("got %s, want %s", result.RawStructuredContent, want)
		}
	}
}
