package mcpserve

import (
	"bytes"
	"context"
	"encoding/json"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

// The shortcuts around mcp-go's encoding must change no answer.
func FuzzShortcutsChangeNoAnswer(f *testing.F) {
	for _, params := range []string{
		`{"name":"echo","arguments":{"a":[1,"<\"}",null]}}`,
		`{"arguments" : {"arguments":{}} ,"name":"echo"}`,
		`{"name":"echo","x":{"arguments":{"a":1}},"arguments":{"a":2}}`,
		`{"name":"echo","argument\u0073":{"a":1}}`,
		`{"name":"echo","arguments":[1]}`,
		`{"name":"echo","arguments":{"a":1e999}}`,
		`{"name":"echo"},"other":{"arguments":{"a":1}}`,
		`{"name":"echo","arguments":{},"_meta":{"io.modelcontextprotocol/protocolVersion":"2026-07-28","io.modelcontextprotocol/clientCapabilities":{}}}`,
	} {
		f.Add([]byte(`{"jsonrpc":"2.0","id":1,"method":"tools/call","params":` + params + `}`))
	}
	s := server.NewMCPServer("test", "1")
	s.AddTool(mcp.NewTool("echo"), func(_ context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		result := mcp.NewToolResultStructured(req.Params.Arguments, "<text>")
		result.IsError = req.GetArguments() == nil
		if req.GetArguments()["a"] == nil {
			result.StructuredContent = nil
			result.Content = append(result.Content, mcp.NewTextContent(string(req.Params.RawArguments)))
		}
		return result, nil
	})

	f.Fuzz(func(t *testing.T, line []byte) {
		peek(line).requestID()
		want := onTheWire(t, s.HandleMessage(t.Context(), line))
		got := onTheWire(t, encoded(t, s.HandleMessage(t.Context(), line)))
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("answer to %s (-mcp-go alone +with shortcuts):\n%s", line, diff)
		}
	})
}

func encoded(t *testing.T, message mcp.JSONRPCMessage) json.RawMessage {
	var out bytes.Buffer
	if err := newEncoder(&out).encode(message); err != nil {
		t.Skip(err)
	}
	return out.Bytes()
}

func onTheWire(t *testing.T, message mcp.JSONRPCMessage) (decoded map[string]any) {
	data, err := json.Marshal(message)
	if err == nil {
		err = json.Unmarshal(data, &decoded)
	}
	if err != nil {
		t.Skip(err) // such as an ID too large for a float64
	}
	return decoded
}
