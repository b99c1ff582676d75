package main

import (
	"maps"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mark3labs/mcp-go/mcp"
)

func (l *library) tools() []mcp.Tool {
	l.t.Helper()
	list, err := l.MCP.ListTools(l.t.Context(), mcp.ListToolsRequest{})
	if err != nil {
		l.t.Fatal(err)
	}
	return list.Tools
}

// Every argument of every tool is spoilt in turn, in every way that fits it.
func TestBadInputIsNamedAndChangesNothing(t *testing.T) {
	l := serveLibrary(t)
	id, show := l.begin("Show", "S01E02.mkv", "Two.mkv"), l.path("Show")
	good := map[string]args{
		"is-folder-exist":    {"path": show},
		"list-files":         {"path": show},
		"rename-folder":      {"from": show, "to": l.path("Other")},
		"begin-rename-task":  {"mediaFolderPath": show},
		"add-rename-file":    {"taskId": id, "from": "S01E01.mkv", "to": "One.mkv"},
		"end-rename-task":    {"taskId": id},
		"recognize-folder":   {"path": show},
		"get-media-metadata": {"path": show},
		"get-media-folders":  {},
		"add-rename-files":   {"taskId": id, "renames": renamesOf([]string{"S01E01.mkv", "One.mkv"})},
		"remove-rename-file": {"taskId": id, "from": "S01E02.mkv"},
		"get-rename-task":    {"taskId": id},
		"list-rename-tasks":  {},
		"cancel-rename-task": {"taskId": id},
		"undo-rename-task":   {"taskId": id},
		"suggest-renames":    {"mediaFolderPath": show},
		"suggest-filing":     {"from": show + "/extras", "tvFolder": l.root},
	}
	stored := func() string {
		return l.OK("list-rename-tasks", nil).Text + l.OK("get-rename-task", args{"taskId": id}).Text + l.OK("get-media-metadata", args{"path": show}).Text
	}
	before, outside := stored(), t.TempDir()

	tools := l.tools()
	if len(tools) != len(good) {
		t.Fatalf("the server has %d tools, want %d", len(tools), len(good))
	}
	for _, tool := range tools {
		spoil := func(name string, phrase string, values ...any) {
			t.Helper()
			for _, value := range values {
				call := maps.Clone(good[tool.Name])
				call[name] = value
				l.Fails(tool.Name, call, phrase)
			}
		}
		spoil("surprise", "invalid input", 1)
		for _, name := range tool.InputSchema.Required {
			spoil(name, "invalid input: "+name, nil, "", 7, true)
		}
		for name := range tool.InputSchema.Properties {
			spoil(name, "invalid input: "+name, []any{[]any{}}, args{"x": 1})
			switch {
			case name == "taskId":
				spoil(name, "task not found", "x", "../x", "' OR 1=1 --", "a\x00", strings.Repeat("x", 1e5))
			case name == "path", name == "mediaFolderPath", strings.HasSuffix(name, "Folder"), name == "from" && tool.Name == "suggest-filing", tool.Name == "rename-folder":
				spoil(name, "invalid input", "Show", show+"\x00")
				spoil(name, "outside the library", outside, show+filepath.FromSlash("/../.."))
			case tool.Name == "add-rename-file":
				spoil(name, "invalid input", "../Other/a.mkv", "a\x00.mkv")
			case name == "type", name == "naming", name == "mode", strings.HasSuffix(name, "Format"):
				spoil(name, "invalid input", "nonsense")
			case name == "after" && tool.Name != "list-files":
				spoil(name, "invalid input", "nonsense")
			}
		}
	}

	for _, tt := range []struct {
		tool   string
		args   args
		phrase string
	}{
		{"list-files", args{"path": show, "filter": "[a"}, "invalid input"},
		{"list-files", args{"path": show, "limit": -1}, "invalid input"},
		{"rename-folder", args{"from": show, "to": l.path("Show/Inner")}, "invalid input"},
		{"rename-folder", args{"from": l.path("Show/S01E01.mkv"), "to": l.path("Other")}, "not a directory"},
		{"recognize-folder", args{"path": l.path("Missing")}, "folder not found"},
		{"recognize-folder", args{"path": show, "episodes": []args{{"season": 1}}}, "invalid input: episodes[0].episode"},
		{"get-media-metadata", args{"path": l.path("Show/extras")}, "folder not recognized"},
		{"suggest-renames", args{"mediaFolderPath": l.path("Show/extras")}, "folder not recognized"},
		{"add-rename-file", args{"taskId": id, "from": "Missing.mkv", "to": "One.mkv"}, "file not found"},
		{"add-rename-file", args{"taskId": id, "from": "S01E01.mkv", "to": "Two.mkv"}, "duplicate entry"},
		{"add-rename-file", args{"taskId": id, "from": "S01E01.mkv", "to": strings.Repeat("x", 300)}, "invalid input"},
		{"add-rename-files", args{"taskId": id, "renames": []args{}}, "invalid input"},
		{"add-rename-files", args{"taskId": id, "renames": renamesOf([]string{"S01E01.mkv", "One.mkv", "Missing.mkv", "M.mkv"})}, "file not found"},
		{"remove-rename-file", args{"taskId": id, "from": "S01E01.mkv"}, "file not found"},
		{"remove-rename-file", args{"taskId": id, "from": "a\x00.mkv"}, "invalid input"},
		{"undo-rename-task", args{"taskId": id}, "task not applied"},
	} {
		l.Fails(tt.tool, tt.args, tt.phrase)
	}

	l.wantMoved()
	if after := stored(); after != before {
		t.Errorf("the store changed from\n%s\nto\n%s", before, after)
	}
}
