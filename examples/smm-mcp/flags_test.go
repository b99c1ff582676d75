package main

import (
	"io"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/mark3labs/mcp-go/mcp"

	"github.com/folderkit/folderkit/examples/internal/mcptest"
)

func TestCommandLine(t *testing.T) {
	l := newLibrary(t)
	for _, tt := range []struct {
		args           []string
		code           int
		stdout, stderr string
	}{
		{nil, 2, "", "name at least one folder"},
		{[]string{"-h"}, 0, "", "Usage: smm-mcp"},
		{[]string{"-version"}, 0, "smm-mcp ", ""},
		{[]string{l.root, "-read-only"}, 2, "", "put -read-only before the folders"},
		{[]string{"-naming", "emby", l.root}, 2, "", "jellyfin"},
		{[]string{"-episode-format", "{Nonsense}", l.root}, 2, "", "Nonsense"},
		{[]string{"-settle", "-1m", l.root}, 2, "", "cannot be negative"},
		{[]string{"-state", l.state, "-catalog", "tmdb", l.root}, 1, "", "-catalog tvmaze"},
		{[]string{"-state", l.state, "-http", "8080", l.root}, 1, "", "such as :8080"},
		{[]string{"-state", l.path("Show/S01E01.mkv"), l.root}, 1, "", "S01E01.mkv"},
		{[]string{"-state", l.state, l.root}, 0, "", ""},
	} {
		p := mcptest.Launch(t, mcptest.Options{Program: "smm-mcp", Args: tt.args})
		p.Stdin.Close()
		stdout, _ := io.ReadAll(p.Stdout)
		holds := func(got, want string) bool { return strings.Contains(got, want) && (got == "") == (want == "") }
		if code := p.Wait(); code != tt.code || !holds(string(stdout), tt.stdout) || !holds(p.Stderr(), tt.stderr) {
			t.Errorf("%q: exit code %d, stdout %q, stderr %q; want %+v", tt.args, code, stdout, p.Stderr(), tt)
		}
	}
}

func TestReadOnlyOffersOnlyToolsThatChangeNothing(t *testing.T) {
	l := serveLibrary(t, "-read-only")
	var got []string
	for _, tool := range l.tools() {
		got = append(got, tool.Name)
	}
	want := []string{"get-media-folders", "get-media-metadata", "get-rename-task", "is-folder-exist", "list-files", "list-rename-tasks"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("tools (-want +got):\n%s", diff)
	}
	if _, err := l.Try(t.Context(), "rename-folder", args{"from": l.path("Show"), "to": l.path("Other")}); err == nil {
		t.Error("a tool that is not offered could be called")
	}
	l.wantMoved()
}

func TestNamingIsTheDefaultOfSuggestRenames(t *testing.T) {
	l := serveLibrary(t, "-naming", "jellyfin")
	l.OK("recognize-folder", args{"path": l.path("Show"), "year": 2020, "ids": args{"tmdb": 42}})
	for naming, want := range map[string]string{"": "Show (2020) [tmdbid-42]", "plex": "Show (2020) {tmdb-42}"} {
		var got struct{ FolderName string }
		l.OK("suggest-renames", args{"mediaFolderPath": l.path("Show"), "naming": naming}).Decode(&got)
		if got.FolderName != want {
			t.Errorf("naming %q: folderName is %q, want %q", naming, got.FolderName, want)
		}
	}
}

func TestLogShowsCallsOnlyWhenAsked(t *testing.T) {
	for level, want := range map[string]bool{"info": false, "debug": true} {
		l := serveLibrary(t, "-log", level)
		l.OK("is-folder-exist", args{"path": l.root})
		l.Stdin.Close()
		l.Wait()
		if got := strings.Contains(l.Stderr(), "tool=is-folder-exist"); got != want {
			t.Errorf("-log %s wrote %q", level, l.Stderr())
		}
	}
}

func TestProgressComesBeforeTheResult(t *testing.T) {
	for _, o := range []mcptest.Options{{}, {Protocol: "2025-06-18"}, {HTTP: true}, {HTTP: true, Protocol: "2025-06-18"}} {
		l := newLibrary(t).start(o)
		reports := make(chan args, 2000)
		l.MCP.OnNotification(func(n mcp.JSONRPCNotification) { reports <- n.Params.AdditionalFields })
		result, err := l.MCP.CallTool(t.Context(), mcp.CallToolRequest{Params: mcp.CallToolParams{
			Name:      "end-rename-task",
			Arguments: args{"taskId": l.begin("Long", l.longShow(1000)...)},
			Meta:      &mcp.Meta{ProgressToken: "mine"},
		}})
		if err != nil || result.IsError {
			t.Fatal(result, err)
		}
		select {
		case first := <-reports:
			if first["progressToken"] != "mine" || first["total"] != 1000.0 {
				t.Errorf("%+v: the first report is %v", o, first)
			}
		default:
			t.Errorf("%+v: no progress was reported", o)
		}
		if testing.Short() {
			break
		}
	}
}

func TestAnUnreachableFolderIsNamedAndServedOnceItIsThere(t *testing.T) {
	l := newLibrary(t)
	away := newLibrary(t).path("Away")
	l.Client = mcptest.Start(t, mcptest.Options{Program: "smm-mcp", Args: []string{"-state", l.state, away, l.root}})
	l.AwaitStderr(`cannot be reached.*Away`)
	l.wantText(l.OK("get-media-folders", nil).Text, "Show")
	l.Fails("list-files", args{"path": away}, "folder not found")
	if err := os.Mkdir(away, 0o755); err != nil {
		t.Fatal(err)
	}
	l.OK("list-files", args{"path": away})
}
