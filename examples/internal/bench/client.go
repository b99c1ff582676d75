package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os/exec"
	"sync"
	"time"
)

// A client drives any MCP server over stdio, with as little work of its own as
// can be: a call is timed from the first byte written until the answer's line
// has been read, and is encoded before and decoded after that.
type client struct {
	cmd     *exec.Cmd
	in      io.WriteCloser
	out     *bufio.Reader
	line    []byte
	lastID  int
	startup time.Duration // from starting the process to its answer to initialize
	stop    func()
}

// params are the arguments of every tool that is called here.
type params struct {
	Path            string   `json:"path,omitempty"`
	MediaFolderPath string   `json:"mediaFolderPath,omitempty"`
	Type            string   `json:"type,omitempty"`
	TaskID          string   `json:"taskId,omitempty"`
	From            string   `json:"from,omitempty"`
	To              string   `json:"to,omitempty"`
	TVFolder        string   `json:"tvFolder,omitempty"`
	Renames         []rename `json:"renames,omitempty"`
	Limit           int      `json:"limit,omitempty"`
	After           string   `json:"after,omitempty"`
	IncludeCounts   bool     `json:"includeCounts,omitempty"`
	Source          string   `json:"source,omitempty"`
	Destination     string   `json:"destination,omitempty"`
}

// fields are the parts of the tools' results that the checks look at.
type fields struct {
	Exists     bool
	TaskID     string
	State      string
	Renames    []rename
	MediaFiles []struct{ Path string }
	Folders    []struct {
		Recognized bool
		Count      int
	}
	Tasks []struct{ TaskID string }
	Total int
	Next  string
}

type reply struct {
	fields `json:"-"`
	text   string
	took   time.Duration

	IsError           bool
	Content           []struct{ Text string }
	StructuredContent json.RawMessage
	Tools             []struct{ Name string }
}

// connect starts a server, which runs until stop is called or the job ends.
func (b *bench) connect(program string, args ...string) *client {
	cmd := b.command(b.dir, program, args...)
	c := &client{cmd: cmd, in: get(cmd.StdinPipe()), out: bufio.NewReaderSize(get(cmd.StdoutPipe()), 1<<16)}
	hello := c.encode("initialize", []byte(`{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"bench","version":"1"}}`))
	start := time.Now()
	must(cmd.Start())
	c.stop = sync.OnceFunc(func() {
		c.in.Close()
		defer time.AfterFunc(5*time.Second, func() { _ = cmd.Process.Kill() }).Stop()
		_ = cmd.Wait() // its work has been checked already
	})
	b.Cleanup(c.stop)
	launch := time.Since(start)
	c.startup = launch + c.exchange(hello).took
	get(io.WriteString(c.in, `{"jsonrpc":"2.0","method":"notifications/initialized"}`+"\n"))
	return c
}

// serve starts smm-mcp on a library, with no history.
func (b *bench) serve(library string) *client { return b.serveFrom(b.tempDir(), library) }

func (b *bench) serveFrom(state, library string) *client {
	return b.connect(b.programs.smmMCP, "-state", state, library)
}

func (c *client) encode(method string, params []byte) []byte {
	c.lastID++
	return fmt.Appendf(nil, `{"jsonrpc":"2.0","id":%d,"method":%q,"params":%s}`+"\n", c.lastID, method, params)
}

func (c *client) encodeCall(tool string, p params) []byte {
	return c.encode("tools/call", fmt.Appendf(nil, `{"name":%q,"arguments":%s}`, tool, get(json.Marshal(p))))
}

// request sends a method that takes no parameters.
func (c *client) request(method string) reply { return c.exchange(c.encode(method, []byte("{}"))) }

// call calls a tool, which must succeed.
func (c *client) call(tool string, p params) reply { return c.exchange(c.encodeCall(tool, p)) }

// pages calls a tool until there is no next page, and adds up the times.
func (c *client) pages(tool string, p params, each func(reply)) (took time.Duration) {
	for {
		r := c.call(tool, p)
		each(r)
		took += r.took
		if p.After = r.Next; p.After == "" {
			return took
		}
	}
}

func (c *client) exchange(request []byte) reply {
	start := time.Now()
	_, err := c.in.Write(request)
	must(withLog(c.cmd, err))
	c.line = c.appendLine(c.line[:0])
	took := time.Since(start)
	r := decode(c.line)
	r.took = took
	return r
}

// pipeline makes calls with up to depth of them unanswered at a time. The
// answers to that many must fit in the pipe.
func (c *client) pipeline(tool string, calls []params, depth int) time.Duration {
	requests := make([][]byte, len(calls))
	for i, p := range calls {
		requests[i] = c.encodeCall(tool, p)
	}
	var answers []byte
	start := time.Now()
	for sent, read := 0, 0; read < len(requests); read++ {
		for ; sent < min(read+depth, len(requests)); sent++ {
			_, err := c.in.Write(requests[sent])
			must(withLog(c.cmd, err))
		}
		answers = c.appendLine(answers)
	}
	took := time.Since(start)
	for line := range bytes.Lines(answers) {
		decode(line)
	}
	return took
}

func (c *client) appendLine(to []byte) []byte {
	for {
		part, err := c.out.ReadSlice('\n')
		to = append(to, part...)
		if err != bufio.ErrBufferFull { //nolint:errorlint // returned bare, and this is timed
			must(withLog(c.cmd, err))
			return to
		}
	}
}

func decode(line []byte) reply {
	var message struct{ Result *reply }
	must(json.Unmarshal(line, &message))
	if message.Result == nil || message.Result.IsError {
		must(fmt.Errorf("a call failed: %.600s", line))
	}
	r := *message.Result
	if len(r.Content) > 0 {
		r.text = r.Content[0].Text
	}
	if r.StructuredContent != nil {
		must(json.Unmarshal(r.StructuredContent, &r.fields))
	}
	return r
}
