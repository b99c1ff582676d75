package mcpserve

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

// A rig is a server on pipes, and the client's ends of them. Its tests run in
// a synctest bubble, where waiting takes no time and a hang fails at once.
type rig struct {
	t       *testing.T
	server  *server.MCPServer
	stdin   *io.PipeWriter
	stdout  *io.PipeReader
	answers *json.Decoder
	signal  context.CancelFunc
	exited  chan error
}

func withRig(t *testing.T, test func(*testing.T, *rig)) {
	synctest.Test(t, func(t *testing.T) {
		in, stdin := io.Pipe()
		stdout, out := io.Pipe()
		ctx, signal := context.WithCancel(t.Context())
		r := &rig{t, server.NewMCPServer("test", "1", server.WithToolCapabilities(false)), stdin, stdout, json.NewDecoder(stdout), signal, make(chan error, 1)}
		go func() { r.exited <- serveStreams(ctx, r.server, in, out, newSettings(nil)) }()
		defer stdout.Close()
		defer stdin.Close()

		r.send(`{"jsonrpc":"2.0","id":0,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{"elicitation":{}}}}`)
		r.next()
		test(t, r)
	})
}

func (r *rig) tool(name string, readOnly bool, run func(context.Context, mcp.CallToolRequest) string) {
	r.server.AddTool(mcp.NewTool(name, mcp.WithReadOnlyHintAnnotation(readOnly)),
		func(ctx context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			return mcp.NewToolResultText(run(ctx, req)), nil
		})
}

func (r *rig) send(line string) {
	if _, err := io.WriteString(r.stdin, line+"\n"); err != nil {
		r.t.Fatal(err)
	}
}

func (r *rig) call(id int, tool string) {
	r.send(fmt.Sprintf(`{"jsonrpc":"2.0","id":%d,"method":"tools/call","params":{"name":%q,"arguments":{"n":%[1]d}}}`, id, tool))
}

// next returns the next message as its ID and then its text, error code or
// method.
func (r *rig) next() string {
	r.t.Helper()
	var m struct {
		ID     json.RawMessage
		Method string
		Result struct{ Content []mcp.TextContent }
		Error  *struct{ Code int }
	}
	if err := r.answers.Decode(&m); err != nil {
		r.t.Fatal(err)
	}
	switch {
	case m.Error != nil:
		m.Method = fmt.Sprint(m.Error.Code)
	case m.Result.Content != nil:
		m.Method = m.Result.Content[0].Text
	}
	return strings.TrimSpace(string(m.ID) + " " + m.Method)
}

func (r *rig) expect(want ...string) {
	r.t.Helper()
	for _, want := range want {
		if got := r.next(); !strings.HasPrefix(got, want) {
			r.t.Errorf("got the message %q, want %q", got, want)
		}
	}
}

func TestABurstOfChangesRunsInOrder(t *testing.T) {
	withRig(t, func(t *testing.T, r *rig) {
		var got, want []int
		r.tool("change", false, func(_ context.Context, req mcp.CallToolRequest) string {
			n := req.GetInt("n", 0)
			time.Sleep(time.Duration(n%7) * time.Millisecond)
			got = append(got, n)
			return ""
		})
		// Nothing is read until all is sent, as the simplest client would do it.
		for n := 1; n <= 2000; n++ {
			r.call(n, "change")
			want = append(want, n)
		}
		for range want {
			r.next()
		}
		if !slices.Equal(got, want) {
			t.Errorf("calls ran in the order %v...", got[:20])
		}
	})
}

func TestReadingNeverWaitsForAChange(t *testing.T) {
	withRig(t, func(_ *testing.T, r *rig) {
		r.tool("change", false, func(context.Context, mcp.CallToolRequest) string { time.Sleep(time.Hour); return "changed" })
		r.tool("read", true, func(context.Context, mcp.CallToolRequest) string { return "read" })
		r.call(1, "change")
		r.call(2, "read")
		r.expect("2 read", "1 changed")
	})
}

func TestAnswersDoNotPileUpBehindASlowClient(t *testing.T) {
	withRig(t, func(t *testing.T, r *rig) {
		var made atomic.Int32
		r.tool("read", true, func(context.Context, mcp.CallToolRequest) string { made.Add(1); return "" })
		for n := range 1000 {
			r.call(n, "read")
		}
		synctest.Wait()
		if got := made.Load(); got != readers {
			t.Errorf("%d answers wait to be read, want %d", got, readers)
		}
	})
}

func TestCancellation(t *testing.T) {
	withRig(t, func(t *testing.T, r *rig) {
		var ran []int
		r.tool("change", false, func(ctx context.Context, req mcp.CallToolRequest) string {
			ran = append(ran, req.GetInt("n", 0))
			if len(ran) == 1 {
				<-ctx.Done()
			}
			return "done"
		})
		r.call(1, "change")
		r.call(2, "change")
		r.call(3, "change")
		synctest.Wait()
		for _, id := range []string{"2", "99", "1"} {
			r.send(`{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":` + id + `}}`)
		}
		r.expect("3 done")
		if diff := cmp.Diff([]int{1, 3}, ran); diff != "" {
			t.Errorf("calls that ran (-want +got):\n%s", diff)
		}
	})
}

func TestChangesGoOnWhileAPersonThinks(t *testing.T) {
	withRig(t, func(_ *testing.T, r *rig) {
		r.tool("change", false, func(context.Context, mcp.CallToolRequest) string { return "changed" })
		r.tool("ask", false, func(ctx context.Context, _ mcp.CallToolRequest) string {
			answer, err := r.server.RequestElicitation(ctx, mcp.ElicitationRequest{Params: mcp.ElicitationParams{Message: "?", RequestedSchema: struct{}{}}})
			if err != nil {
				return err.Error()
			}
			return string(answer.Action)
		})
		r.call(7, "ask")
		r.expect("1 elicitation/create")
		r.call(8, "change")
		r.expect("8 changed")
		r.send(`{"jsonrpc":"2.0","id":1,"result":{"action":"decline"}}`)
		r.expect("7 decline")

		r.call(9, "ask")
		r.expect("2 elicitation/create")
		r.send(`{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":9}}`)
		r.expect("notifications/cancelled")

		r.call(10, "ask")
		r.expect("3 elicitation/create")
		r.stdin.Close()
		r.expect("10 the client has gone")
	})
}

func TestMalformedLinesAreAnsweredAndSurvived(t *testing.T) {
	withRig(t, func(_ *testing.T, r *rig) {
		r.tool("panic", true, func(context.Context, mcp.CallToolRequest) string { panic("bug") })
		for _, tt := range []struct{ line, want string }{
			{`{"jsonrpc":"2.0","id":1,"method":`, "null -32700"},
			{"\xff\x00", "null -32700"},
			{`[]`, "null -32700"},
			{`{"jsonrpc":"2.0","id":{},"method":"tools/call"}`, "null -32600"},
			{`{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"panic","arguments":{"a":}}}`, "null -32700"},
			{`{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"panic","arguments":{},"arguments":{}}}`, "1 -32600"},
			{`{"jsonrpc":"2.0","id":"a","method":"tools/call","params":{"name":"nothing"}}`, `"a" -32602`},
			{`{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"panic"}}`, "2 -32603"},
			{"\n\r\n\uFEFF" + `{"jsonrpc":"2.0","id":3,"method":"ping"}` + "\r", "3"},
		} {
			r.send(tt.line)
			r.expect(tt.want)
		}
	})
}

func TestStoppingWaitsForARunningCall(t *testing.T) {
	for name, stop := range map[string]func(*rig){
		"signal":        func(r *rig) { r.signal() },
		"end of input":  func(r *rig) { r.stdin.Close() },
		"closed output": func(r *rig) { r.stdout.Close(); r.send(`{"jsonrpc":"2.0","id":9,"method":"ping"}`) },
	} {
		t.Run(name, func(t *testing.T) {
			withRig(t, func(t *testing.T, r *rig) {
				finished := 0
				r.tool("rename", false, func(ctx context.Context, _ mcp.CallToolRequest) string {
					for range 1000 {
						time.Sleep(10 * time.Second)
						StillWorking(ctx)
					}
					finished++
					return ""
				})
				r.tool("list", true, func(ctx context.Context, _ mcp.CallToolRequest) string { <-ctx.Done(); return "" })
				r.call(1, "rename")
				r.call(2, "list")
				r.call(3, "rename")
				synctest.Wait()
				stop(r)
				// No answer is read, which must not keep the server either.
				if err := <-r.exited; err != nil || finished != 1 {
					t.Errorf("exited with %v after %d renames, want the running one only", err, finished)
				}
			})
		})
	}
}

func TestRequestsPipedFromAFileAreAllAnswered(t *testing.T) {
	withRig(t, func(_ *testing.T, r *rig) {
		r.tool("change", false, func(ctx context.Context, _ mcp.CallToolRequest) string {
			time.Sleep(patience - time.Second)
			return fmt.Sprint(ctx.Err())
		})
		for n := range 4 {
			r.call(n, "change")
		}
		r.stdin.Close()
		r.expect("0 <nil>", "1 <nil>", "2 <nil>", "3 <nil>")
	})
}

func (r *rig) cancel(id int) {
	r.send(fmt.Sprintf(`{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":%d}}`, id))
}

// hang adds a tool that, like a call on a dead mount, takes no notice of its context.
func (r *rig) hang(name string, readOnly bool) (release func()) {
	released := make(chan struct{})
	r.tool(name, readOnly, func(context.Context, mcp.CallToolRequest) string { <-released; return "released" })
	return func() { close(released) }
}

func TestCancelledCallsThatHangGiveUpTheirPlaces(t *testing.T) {
	for _, readOnly := range []bool{true, false} {
		withRig(t, func(_ *testing.T, r *rig) {
			defer r.hang("hang", readOnly)()
			r.tool("other", readOnly, func(context.Context, mcp.CallToolRequest) string { return "done" })
			for n := range 2 * readers {
				r.call(n, "hang")
				synctest.Wait()
				r.cancel(n)
			}
			r.call(1000, "other")
			r.expect("1000 done")
		})
	}
}

func TestStoppingGivesUpOnACallThatHangs(t *testing.T) {
	for readOnly, want := range map[bool]error{true: nil, false: ErrAbandoned} {
		withRig(t, func(t *testing.T, r *rig) {
			defer r.hang("hang", readOnly)()
			r.call(1, "hang")
			synctest.Wait()
			start := time.Now()
			r.signal()
			if err := <-r.exited; !errors.Is(err, want) || time.Since(start) > 20*time.Second {
				t.Errorf("read-only %t: exited with %v after %v, want %v", readOnly, err, time.Since(start), want)
			}
		})
	}
}

func TestMiddlewareSeesTheArguments(t *testing.T) {
	withRig(t, func(_ *testing.T, r *rig) {
		r.tool("read", true, func(context.Context, mcp.CallToolRequest) string { return "read" })
		r.server.Use(func(server.ToolHandlerFunc) server.ToolHandlerFunc {
			return func(_ context.Context, req mcp.CallToolRequest) (*mcp.CallToolResult, error) {
				return mcp.NewToolResultText(fmt.Sprint("saw ", req.GetArguments())), nil
			}
		})
		r.call(7, "read")
		r.expect("7 saw map[n:7]")
	})
}

func (r *rig) callWith(id int, tool, list string) {
	r.send(fmt.Sprintf(`{"jsonrpc":"2.0","id":%d,"method":"tools/call","params":{"name":%q,"arguments":{"list":[%s0]}}}`, id, tool, list))
}

func TestAMessageOfTooManyPartsIsRefusedUndecoded(t *testing.T) {
	withRig(t, func(_ *testing.T, r *rig) {
		r.tool("read", true, func(context.Context, mcp.CallToolRequest) string { return "read" })
		r.callWith(1, "read", strings.Repeat("{},", 300_000))
		r.expect("1 -32600")
		r.callWith(2, "read", strings.Repeat("0,", 2_000_000))
		r.expect("2 -32600")
		r.callWith(3, "read", `"\"`+strings.Repeat("{},", 300_000)+`",`)
		r.expect("3 read")
	})
}

func TestLargeCallsWaitTheirTurnAndSmallOnesDoNot(t *testing.T) {
	withRig(t, func(t *testing.T, r *rig) {
		var started atomic.Int32
		released := make(chan struct{})
		r.tool("large", true, func(context.Context, mcp.CallToolRequest) string { started.Add(1); <-released; return "" })
		r.tool("small", true, func(context.Context, mcp.CallToolRequest) string { return "small" })
		for n := range 3 {
			r.callWith(n, "large", strings.Repeat("{},", 200_000))
		}
		r.call(9, "small")
		r.expect("9 small")
		synctest.Wait()
		if got := started.Load(); got != 1 {
			t.Errorf("%d large calls run at once, want 1", got)
		}
		close(released)
		for range 3 {
			r.next()
		}
	})
}
