package mcpserve

import (
	"bufio"
	"encoding/json"
	"io"

	"github.com/mark3labs/mcp-go/mcp"

	"github.com/folderkit/folderkit/mcpadapter/internal/jsontext"
)

// An encoder writes messages as lines. A long text is written as it is escaped,
// so the client reads its start meanwhile and it is never in memory twice.
type encoder struct {
	out  *bufio.Writer
	json *json.Encoder
}

func newEncoder(w io.Writer) encoder {
	out := bufio.NewWriterSize(w, partSize)
	e := encoder{out, json.NewEncoder(out)}
	e.json.SetEscapeHTML(false)
	return e
}

// A plainResult encodes to the same JSON as a tool's result. That has a MarshalJSON
// method, whose output encoding/json would parse once more.
type plainResult struct {
	mcp.Result
	Content    []mcp.Content `json:"content,omitempty"`
	Structured any           `json:"structuredContent,omitempty"`
	IsError    bool          `json:"isError,omitempty"`
}

func (e encoder) encode(message mcp.JSONRPCMessage) error {
	if err := e.write(message); err != nil {
		return err
	}
	return e.out.Flush()
}

func (e encoder) write(message mcp.JSONRPCMessage) error {
	response, _ := message.(mcp.JSONRPCResponse)
	result, _ := response.Result.(*mcp.CallToolResult)
	if result == nil || len(result.Content) == 0 || result.NeedsInput() || result.RawStructuredContent != nil {
		return e.json.Encode(message)
	}
	plain := plainResult{result.Result, result.Content, result.StructuredContent, result.IsError}
	if texts := bareTexts(result.Content); texts != nil && plain.Structured == nil {
		plain.Content = nil
		return e.writeTexts(response.ID, texts, plain)
	}
	response.Result = plain
	return e.json.Encode(response)
}

// bareTexts returns nil unless every block is a text and nothing more.
func bareTexts(content []mcp.Content) (texts []string) {
	for _, block := range content {
		text, ok := block.(mcp.TextContent)
		if !ok || text.Annotations != nil || text.Meta != nil {
			return nil
		}
		texts = append(texts, text.Text)
	}
	return texts
}

// writeTexts leaves errors of writing to the flush that follows.
//
//nolint:errcheck // as said
func (e encoder) writeTexts(id mcp.RequestId, texts []string, rest plainResult) error {
	idJSON, err := json.Marshal(id)
	if err != nil {
		return err
	}
	restJSON, err := json.Marshal(rest)
	if err != nil {
		return err
	}
	e.out.WriteString(`{"jsonrpc":"2.0","id":` + string(idJSON) + `,"result":{"content":[`)
	for i, text := range texts {
		if i > 0 {
			e.out.WriteByte(',')
		}
		e.out.WriteString(`{"type":"text","text":`)
		jsontext.WriteString(e.out, text)
		e.out.WriteByte('}')
	}
	e.out.WriteByte(']')
	if string(restJSON) != "{}" {
		e.out.WriteByte(',')
	}
	e.out.Write(restJSON[len("{"):])
	e.out.WriteString("}\n")
	return nil
}
