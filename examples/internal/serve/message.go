package serve

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/buger/jsonparser"
	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

// A header is what routing needs to know of a message. It is found without
// decoding or checking the rest, which is left to mcp-go.
type header struct {
	id     string // as JSON; empty if the message has none
	method string
	tool   string
}

func peek(line []byte) header {
	h := header{id: rawID(line, "id")}
	h.method, _ = jsonparser.GetString(line, "method")
	if h.method == string(mcp.MethodToolsCall) {
		h.tool, _ = jsonparser.GetString(line, "params", "name")
	}
	return h
}

// cancelledID returns the ID that a cancellation names, as in [header].
func cancelledID(line []byte) string { return rawID(line, "params", "requestId") }

func rawID(line []byte, path ...string) string {
	switch value, kind, _, _ := jsonparser.Get(line, path...); kind {
	case jsonparser.Number:
		return string(value)
	case jsonparser.String:
		return `"` + string(value) + `"`
	default:
		return ""
	}
}

// requestID is null for a message whose ID cannot be read.
func (h header) requestID() mcp.RequestId {
	var id mcp.RequestId
	if json.Unmarshal([]byte(h.id), &id) != nil {
		return mcp.RequestId{}
	}
	return id
}

// argumentsKey is the context key of the arguments that liftArguments took.
type argumentsKey struct{}

// liftArguments moves a tool call's arguments from the message to the
// context, and restoreArguments hands them to the tool. On its way mcp-go
// would read them eight times, which for a large task takes longer than
// storing it. A message that is malformed is left for mcp-go to refuse.
func liftArguments(ctx context.Context, line []byte) (context.Context, []byte) {
	raw, kind, end, err := jsonparser.Get(line, "params", "arguments")
	var arguments map[string]any
	if err != nil || kind != jsonparser.Object || json.Unmarshal(raw, &arguments) != nil {
		return ctx, line
	}
	rest := slices.Concat(line[:end-len(raw)], []byte("null"), line[end:])
	return context.WithValue(ctx, argumentsKey{}, arguments), rest
}

func restoreArguments(next server.ToolHandlerFunc) server.ToolHandlerFunc {
	return func(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		if arguments, ok := ctx.Value(argumentsKey{}).(map[string]any); ok {
			req.Params.Arguments, req.Params.RawArguments = arguments, nil
		}
		return next(ctx, req)
	}
}

// plain replaces a tool result with a struct that encodes to the same JSON.
// mcp.CallToolResult has a MarshalJSON method, whose output encoding/json
// would parse once more.
func plain(message mcp.JSONRPCMessage) mcp.JSONRPCMessage {
	response, _ := message.(mcp.JSONRPCResponse)
	result, _ := response.Result.(*mcp.CallToolResult)
	if result == nil || len(result.Content) == 0 || result.NeedsInput() || result.RawStructuredContent != nil {
		return message
	}
	response.Result = struct {
		mcp.Result
		Content    []mcp.Content `json:"content"`
		Structured any           `json:"structuredContent,omitempty"`
		IsError    bool          `json:"isError,omitempty"`
	}{result.Result, result.Content, result.StructuredContent, result.IsError}
	return response
}
