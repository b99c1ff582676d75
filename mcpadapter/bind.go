package mcpadapter

import (
	"context"
	"encoding/json"
	"errors"
	"reflect"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"github.com/folderkit/folderkit/mcpadapter/internal/admission"
)

// A spec is what a client is told about a tool, besides its schemas.
type spec struct {
	name        string
	title       string
	description string
	effect      effect
	idempotent  bool // repeating a call changes nothing more; implied by reads
	openWorld   bool // it reaches other machines

	namesSubjects bool // see [admission.NamesSubjects]
}

// An effect is what a tool changes.
type effect int

const (
	reads   effect = iota
	records        // the store, but none of the person's files
	moves          // the person's files
)

// A tool is a library call that is ready to be added to a server.
type tool struct {
	spec
	in, out reflect.Type
	run     server.ToolHandlerFunc
}

// plainText is the result of a tool that has only text blocks, and so no
// output schema.
type plainText []string

// A displayer is a result whose text block is something other than its JSON.
type displayer interface{ display() string }

// bind makes a tool of a function. In and Out give the tool its schemas.
func bind[In, Out any](s spec, f func(context.Context, In) (Out, error)) tool {
	return tool{
		spec: s,
		in:   reflect.TypeFor[In](),
		out:  reflect.TypeFor[Out](),
		run: func(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			in, err := decode[In](ctx, req.Params.Arguments)
			if err != nil {
				return nil, err
			}
			out, err := f(ctx, in)
			if err != nil {
				return nil, err
			}
			return encode(out)
		},
	}
}

func encode(out any) (*mcp.CallToolResult, error) {
	switch out := out.(type) {
	case plainText:
		result := &mcp.CallToolResult{}
		for _, text := range out {
			result.Content = append(result.Content, mcp.NewTextContent(text))
		}
		return result, nil
	case displayer:
		return mcp.NewToolResultStructured(out, out.display()), nil
	default:
		text, err := marshal(out)
		return mcp.NewToolResultStructured(out, text), err
	}
}

// marshal writes "Tom & Jerry" as it is, where json.Marshal would give a model
// an escape to copy.
func marshal(v any) (string, error) {
	var buf strings.Builder
	encoder := json.NewEncoder(&buf)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(v)
	return strings.TrimSuffix(buf.String(), "\n"), err
}

// add gives the server those of the tools that the settings allow.
func (s *settings) add(to *server.MCPServer, tools []tool) {
	var withheld []string
	for _, t := range tools {
		s.offered[t.name] = !slices.Contains(s.without, t.name) && (t.effect == reads || !s.readOnly)
		if !s.offered[t.name] {
			withheld = append(withheld, t.name)
		}
	}
	var offered []server.ServerTool
	for _, t := range tools {
		if s.offered[t.name] {
			offered = append(offered, server.ServerTool{Tool: t.definition(withheld...), Handler: s.handler(t)})
		}
	}
	to.AddTools(offered...)
}

// definition describes the tool for a server that lacks the withheld ones.
func (t tool) definition(withheld ...string) mcp.Tool {
	def := mcp.Tool{
		Name:           t.name,
		Description:    withoutMentions(t.description, withheld),
		RawInputSchema: schemaOf(t.in, withheld...),
		Annotations: mcp.ToolAnnotation{
			Title:           t.title,
			ReadOnlyHint:    new(t.effect == reads),
			DestructiveHint: new(t.effect == moves),
			IdempotentHint:  new(t.effect == reads || t.idempotent),
			OpenWorldHint:   new(t.openWorld),
		},
	}
	if t.namesSubjects {
		def.Meta = mcp.NewMetaFromMap(map[string]any{admission.NamesSubjects: true})
	}
	if t.out != reflect.TypeFor[plainText]() {
		def.RawOutputSchema = schemaOf(t.out, withheld...)
	}
	return def
}

// handler turns every failure into a result, which the model gets to read,
// where a protocol error would stop at the client.
func (s *settings) handler(t tool) server.ToolHandlerFunc {
	return func(ctx context.Context, req mcp.CallToolRequest) (result *mcp.CallToolResult, err error) {
		defer func() {
			if cause := recover(); cause != nil {
				s.log.ErrorContext(ctx, "a tool panicked", "tool", t.name, "panic", cause, "stack", string(debug.Stack()))
				result = mcp.NewToolResultError("internal error in " + t.name + ": this is a bug; tell the person, whose server log has the details")
			}
		}()
		ticket := admission.From(ctx)
		if ticket == nil { // the transport is not mcpserve's
			ticket = new(admission.Ticket)
			defer ticket.Close()
			ctx = admission.WithTicket(ctx, ticket)
		}
		// Only this context ends when a client on HTTP sends a cancellation.
		defer ticket.CloseIfAbandoned(ctx)()

		c := call{req, startProgress(ctx, req)}
		if c.progress != nil {
			defer c.progress.end()
		}
		result, err = t.run(context.WithValue(ctx, callKey{}, c), req)
		switch q, asking := errors.AsType[*question](err); {
		case asking:
			return q.result, nil
		case errors.Is(err, context.Canceled) && ctx.Err() != nil:
			return mcp.NewToolResultError("the call was cancelled before it was done; it is safe to repeat"), nil
		case err != nil:
			return mcp.NewToolResultError(s.explain(err)), nil
		default:
			return result, nil
		}
	}
}

// A call is what a tool can know of its request, beyond the arguments.
type call struct {
	request  mcp.CallToolRequest
	progress *progress // nil if the client wants none
}

type callKey struct{}

func callFrom(ctx context.Context) call { return ctx.Value(callKey{}).(call) }
