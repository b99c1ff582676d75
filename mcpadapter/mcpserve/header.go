package mcpserve

import (
	"encoding/json"

	"github.com/buger/jsonparser"
	"github.com/mark3labs/mcp-go/mcp"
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
