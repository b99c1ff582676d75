package clients

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

type args = map[string]any

// A checker calls tools and holds each result to the tool's output schema.
type checker struct {
	*connection
	t      *testing.T
	called map[string]bool
}

// A starter connects to a new server, started with these arguments.
type starter func(program string, arguments ...string) *checker

// eachClient runs script for each SDK, transport and protocol version. The
// script must call every tool that the server offers.
func eachClient(t *testing.T, script func(t *testing.T, protocol string, start starter)) {
	for _, sdk := range sdks {
		for _, transport := range []string{"stdio", "http"} {
			for _, protocol := range sdk.protocols {
				t.Run(sdk.name+"/"+transport+"/"+protocol, func(t *testing.T) {
					var c *checker
					script(t, protocol, func(program string, arguments ...string) *checker {
						c = &checker{sdk.connect(t, newTarget(t, transport, protocol, program, arguments...)), t, map[string]bool{}}
						return c
					})
					if c.protocol != protocol {
						t.Errorf("spoke protocol %s", c.protocol)
					}
					for _, tool := range c.tools {
						if !c.called[tool.Name] {
							t.Errorf("%s was never called", tool.Name)
						}
					}
				})
			}
		}
	}
}

func (c *checker) result(tool string, arguments args) (*mcp.CallToolResult, string) {
	c.t.Helper()
	result, err := c.call(&mcp.CallToolParams{Name: tool, Arguments: arguments})
	if err != nil {
		c.t.Fatalf("%s: %v", tool, err)
	}
	return result, result.Content[0].(*mcp.TextContent).Text
}

// ok checks that a call succeeds and that its text holds want. It returns the
// structured content.
func (c *checker) ok(tool string, arguments args, want string) map[string]any {
	c.t.Helper()
	result, text := c.result(tool, arguments)
	if result.IsError || !strings.Contains(text, want) {
		c.t.Fatalf("%s(%v) = %s, want success with %s", tool, arguments, text, want)
	}
	c.called[tool] = true

	declared := c.tools[slices.IndexFunc(c.tools, func(t *mcp.Tool) bool { return t.Name == tool })].OutputSchema
	if (declared == nil) != (result.StructuredContent == nil) {
		c.t.Fatalf("%s has output schema %v but structured content %v", tool, declared, result.StructuredContent)
	}
	if declared == nil {
		return nil
	}
	data, err := json.Marshal(declared)
	must(c.t, err)
	var schema jsonschema.Schema
	must(c.t, json.Unmarshal(data, &schema))
	resolved, err := schema.Resolve(nil)
	must(c.t, err)
	if err := resolved.Validate(result.StructuredContent); err != nil {
		c.t.Errorf("%s breaks its output schema: %v", tool, err)
	}
	return result.StructuredContent.(map[string]any)
}

func (c *checker) fails(tool string, arguments args, phrase string) {
	c.t.Helper()
	if result, text := c.result(tool, arguments); !result.IsError || !strings.Contains(text, phrase) {
		c.t.Errorf("%s(%v) = %s, want an error with %q", tool, arguments, text, phrase)
	}
}
