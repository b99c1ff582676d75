package clients

import (
	"context"
	"encoding/json"
	"net/http"
	"os"
	"os/exec"
	"sync/atomic"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// A connection is one SDK connected to one server. Its person approves
// everything.
type connection struct {
	protocol  string
	tools     []*mcp.Tool
	call      func(*mcp.CallToolParams) (*mcp.CallToolResult, error)
	questions atomic.Int32 // how often the person was asked
}

const (
	oldest        = "2024-11-05"
	lastHandshake = "2025-11-25"
	newest        = "2026-07-28"
)

var sdks = []struct {
	name      string
	connect   func(*testing.T, target) *connection
	protocols []string
}{
	{"go", connectGo, []string{oldest, lastHandshake, newest}},
	{"typescript1", connectTypeScript("1"), []string{lastHandshake}},
	{"typescript2", connectTypeScript("2"), []string{oldest, newest}},
}

func connectGo(t *testing.T, to target) *connection {
	c := &connection{}
	client := mcp.NewClient(&mcp.Implementation{Name: "go-sdk", Version: "1"}, &mcp.ClientOptions{
		ElicitationHandler: func(context.Context, *mcp.ElicitRequest) (*mcp.ElicitResult, error) {
			c.questions.Add(1)
			return &mcp.ElicitResult{Action: "accept", Content: map[string]any{"approve": true}}, nil
		},
	})
	var transport mcp.Transport = &mcp.StreamableClientTransport{Endpoint: to.URL, HTTPClient: &http.Client{Transport: bearer(to.Token)}}
	if to.URL == "" {
		transport = &mcp.CommandTransport{Command: exec.Command(to.Command[0], to.Command[1:]...)}
	}
	session, err := client.Connect(context.Background(), transport, &mcp.ClientSessionOptions{ProtocolVersion: to.Protocol})
	must(t, err)
	t.Cleanup(func() { must(t, session.Close()) })
	list, err := session.ListTools(t.Context(), nil)
	must(t, err)

	c.protocol, c.tools = session.InitializeResult().ProtocolVersion, list.Tools
	c.call = func(p *mcp.CallToolParams) (*mcp.CallToolResult, error) { return session.CallTool(t.Context(), p) }
	return c
}

type bearer string

func (token bearer) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	r.Header.Set("Authorization", "Bearer "+string(token))
	return http.DefaultTransport.RoundTrip(r)
}

func connectTypeScript(major string) func(*testing.T, target) *connection {
	return func(t *testing.T, to target) *connection {
		needNode(t)
		arg, err := json.Marshal(to)
		must(t, err)
		cmd := exec.Command("node", "bridge.mjs", string(arg), major)
		cmd.Stderr = os.Stderr
		stdin, err := cmd.StdinPipe()
		must(t, err)
		stdout, err := cmd.StdoutPipe()
		must(t, err)
		must(t, cmd.Start())
		t.Cleanup(func() {
			stdin.Close()
			must(t, cmd.Wait())
		})

		answers := json.NewDecoder(stdout)
		var hello struct {
			Protocol string
			Tools    []*mcp.Tool
		}
		must(t, answers.Decode(&hello))
		c := &connection{protocol: hello.Protocol, tools: hello.Tools}
		c.call = func(p *mcp.CallToolParams) (*mcp.CallToolResult, error) {
			if err := json.NewEncoder(stdin).Encode(p); err != nil {
				return nil, err
			}
			var answer struct {
				Result    *mcp.CallToolResult
				Questions int32
			}
			err := answers.Decode(&answer)
			c.questions.Store(answer.Questions)
			return answer.Result, err
		}
		return c
	}
}
