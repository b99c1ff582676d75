package mcptest

import (
	"context"
	"encoding/json"
	"log/slog"
	"strings"
	"testing"

	"github.com/mark3labs/mcp-go/client"
	"github.com/mark3labs/mcp-go/client/transport"
	"github.com/mark3labs/mcp-go/mcp"
)

// Options say which program to start, and how to talk to it.
type Options struct {
	Program  string   // a folder in examples, such as "smm-mcp"
	Args     []string // its arguments
	Env      []string // added to the test's environment, as NAME=VALUE
	HTTP     bool     // serve HTTP on a free loopback port instead of stdio
	Protocol string   // the protocol version; empty means the newest

	// Ask plays the person who is asked for approval. If it is nil the client
	// does not offer elicitation.
	Ask func(mcp.ElicitationParams) mcp.ElicitationResponse
}

// Args are the arguments of a tool call.
type Args = map[string]any

// A Client is an initialized MCP client and the program it talks to.
type Client struct {
	*Process
	MCP  *client.Client
	Info *mcp.InitializeResult
}

// Start starts a program and connects a client to it.
func Start(t testing.TB, o Options) *Client {
	t.Helper()
	c := &Client{Process: Launch(t, o)}
	quiet := slog.New(slog.DiscardHandler)
	var (
		wire transport.Interface
		err  error
	)
	if o.HTTP {
		wire, err = transport.NewStreamableHTTP(c.URL, transport.WithHTTPLogger(quiet),
			transport.WithHTTPHeaders(map[string]string{"Authorization": "Bearer " + Token}))
		if err != nil {
			t.Fatal(err)
		}
	} else {
		stdio := transport.NewIO(c.Stdout, c.Stdin, nil)
		transport.WithCommandLogger(quiet)(stdio)
		wire = stdio
	}
	var options []client.ClientOption
	if o.Ask != nil {
		options = append(options, client.WithElicitationHandler(person(o.Ask)))
	}
	c.MCP = client.NewClient(wire, options...)
	if err := c.MCP.Start(context.WithoutCancel(t.Context())); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { c.MCP.Close() })

	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	c.Info, err = c.MCP.Initialize(ctx, mcp.InitializeRequest{Params: mcp.InitializeParams{
		ProtocolVersion: o.Protocol,
		ClientInfo:      mcp.Implementation{Name: "mcptest", Version: "1"},
	}})
	if err != nil {
		t.Fatalf("initializing %s: %v", o.Program, err)
	}
	return c
}

type person func(mcp.ElicitationParams) mcp.ElicitationResponse

func (ask person) Elicit(_ context.Context, req mcp.ElicitationRequest) (*mcp.ElicitationResult, error) {
	return &mcp.ElicitationResult{ElicitationResponse: ask(req.Params)}, nil
}

// A Result is a tool's answer.
type Result struct {
	Text       string   // the first text block
	Texts      []string // all of them
	Structured json.RawMessage
	IsError    bool

	t testing.TB
}

// Decode reads the structured content into v or, if there is none, the JSON
// in the first text block.
func (r Result) Decode(v any) {
	r.t.Helper()
	data := r.Structured
	if data == nil {
		data = []byte(r.Text)
	}
	if err := json.Unmarshal(data, v); err != nil {
		r.t.Fatalf("decoding %.500s: %v", data, err)
	}
}

// Try calls a tool. The error is the protocol's or the transport's, not the
// tool's. Unlike the other calls it may be made from any goroutine.
func (c *Client) Try(ctx context.Context, tool string, args Args) (Result, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	answer, err := c.MCP.CallTool(ctx, mcp.CallToolRequest{Params: mcp.CallToolParams{Name: tool, Arguments: args}})
	if err != nil {
		return Result{t: c.t}, err
	}
	r := Result{Structured: answer.RawStructuredContent, IsError: answer.IsError, t: c.t}
	for _, block := range answer.Content {
		if text, ok := mcp.AsTextContent(block); ok {
			r.Texts = append(r.Texts, text.Text)
			r.Text = r.Texts[0]
		}
	}
	return r, nil
}

// Call calls a tool, and ends the test if no tool result comes back.
func (c *Client) Call(tool string, args Args) Result {
	c.t.Helper()
	r, err := c.Try(context.WithoutCancel(c.t.Context()), tool, args)
	if err != nil {
		c.t.Fatalf("%s: %v", tool, err)
	}
	return r
}

// OK calls a tool, and ends the test if the call fails.
func (c *Client) OK(tool string, args Args) Result {
	c.t.Helper()
	r := c.Call(tool, args)
	if r.IsError {
		c.t.Fatalf("%s failed: %s", tool, r.Text)
	}
	return r
}

// Fails calls a tool, and fails the test unless the answer is an error whose
// text holds phrase.
func (c *Client) Fails(tool string, args Args, phrase string) Result {
	c.t.Helper()
	r := c.Call(tool, args)
	if !r.IsError || !strings.Contains(r.Text, phrase) || r.Structured != nil {
		c.t.Errorf("%s(%.200v) = %.500q (isError %t), want an error with %q and only text", tool, args, r.Text, r.IsError, phrase)
	}
	return r
}
