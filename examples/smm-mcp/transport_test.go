package main

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/folderkit/folderkit/examples/internal/mcptest"
)

const initialize = `{"jsonrpc":"2.0","id":0,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"test","version":"1"}}}`

// A wire is a second server on the library, spoken to line by line.
type wire struct {
	*mcptest.Process
	t     testing.TB
	lines *bufio.Reader
}

func (l *library) wire() *wire {
	l.t.Helper()
	p := mcptest.Launch(l.t, l.options(mcptest.Options{}))
	w := &wire{p, l.t, bufio.NewReaderSize(p.Stdout, 1<<20)}
	w.send(initialize + "\n")
	w.expect(`"protocolVersion"`)
	return w
}

func callLine(id int, tool string, arguments args) string {
	line, _ := json.Marshal(args{"jsonrpc": "2.0", "id": id, "method": "tools/call", "params": args{"name": tool, "arguments": arguments}})
	return string(line) + "\n"
}

func (w *wire) send(text string) {
	w.t.Helper()
	if _, err := io.WriteString(w.Stdin, text); err != nil {
		w.t.Fatal(err)
	}
}

// expect reads the next line, which must hold want.
func (w *wire) expect(want string) string {
	line, err := w.lines.ReadString('\n')
	if err != nil || !strings.Contains(line, want) {
		w.t.Helper()
		w.t.Fatalf("read %.300q (%v), want a line with %s", line, err, want)
	}
	return line
}

func TestABurstOfPipelinedCalls(t *testing.T) {
	l := serveLibrary(t)
	pairs := l.longShow(many(500))
	id, w := l.begin("Long"), l.wire()
	for i := 0; i < len(pairs); i += 2 {
		w.send(callLine(i+1, "add-rename-file", args{"taskId": id, "from": pairs[i], "to": pairs[i+1]}))
		w.send(callLine(i+2, "is-folder-exist", args{"path": l.path("Long")}))
	}
	w.send(callLine(len(pairs)+1, "end-rename-task", args{"taskId": id}))
	w.Stdin.Close()

	answered := map[int]bool{}
	for range len(pairs) + 1 {
		var answer struct{ ID int }
		line := w.expect(`"structuredContent"`)
		if err := json.Unmarshal([]byte(line), &answer); err != nil {
			t.Fatal(err)
		}
		answered[answer.ID] = true
	}
	if code, moved := w.Wait(), l.countMoved(pairs); code != 0 || moved != many(500) || len(answered) != len(pairs)+1 {
		t.Errorf("exit code %d, %d files moved, %d calls answered; want 0 and all", code, moved, len(answered))
	}
}

func TestBrokenJSONAndAHugeLine(t *testing.T) {
	l := newLibrary(t)
	w := l.wire()
	w.send(`{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"rename-fol` + "\n")
	w.expect(`"code":-32700`)
	w.send(`{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"list-files","arguments":{"path":` + strings.Repeat("[", 1e5) + "\n")
	w.expect(`"code":-32700`)

	w.send(`{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"list-files","arguments":{"path":"`)
	for range 129 {
		w.send(strings.Repeat("x", 1<<20))
	}
	w.send(`"}}}` + "\n")
	w.expect(`"id":2,"error":{"code":-32600,"message":"the message is over 128 MiB`)

	w.send(callLine(3, "is-folder-exist", args{"path": l.path("Show")}))
	w.expect(`{"exists":true}`)
	l.wantMoved()
}

// awaitMove returns as soon as one of longShow's files has left its name.
func (l *library) awaitMove(pairs []string) {
	l.t.Helper()
	for start := time.Now(); time.Since(start) < time.Minute; time.Sleep(100 * time.Microsecond) {
		if _, err := os.Stat(l.path("Long/" + pairs[0])); err != nil {
			return
		}
	}
	l.t.Fatal("no file moved")
}

func terminate(t *testing.T, p *mcptest.Process) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows cannot send a signal")
	}
	if err := p.Cmd.Process.Signal(syscall.SIGTERM); err != nil {
		t.Fatal(err)
	}
}

func TestARunningRenameFinishes(t *testing.T) {
	// The disk is checked before any other call, which would run recovery.
	run := func(name string, o mcptest.Options, interrupt func(t *testing.T, l *library, id string, moving func())) {
		t.Run(name, func(t *testing.T) {
			l := newLibrary(t).start(o)
			pairs := l.longShow(many(3000))
			id := l.begin("Long", pairs...)
			interrupt(t, l, id, func() { l.awaitMove(pairs) })
			if moved := l.countMoved(pairs); moved != many(3000) {
				t.Errorf("%d files moved, want all", moved)
			}
			l.start(mcptest.Options{}).wantState(id, "applied")
		})
	}
	wantCleanExit := func(t *testing.T, p *mcptest.Process) {
		if code := p.Wait(); code != 0 {
			t.Errorf("exit code %d", code)
		}
	}

	run("when the stdio client vanishes", mcptest.Options{}, func(t *testing.T, l *library, id string, moving func()) {
		w := l.wire()
		w.send(callLine(1, "end-rename-task", args{"taskId": id}))
		moving()
		w.Stdout.Close()
		// This call's answer meets the closed pipe, unless the server has finished and gone.
		_, _ = io.WriteString(w.Stdin, callLine(2, "is-folder-exist", args{"path": l.root}))
		w.Stdin.Close()
		wantCleanExit(t, w.Process)
	})
	for name, useHTTP := range map[string]bool{"stdio": false, "HTTP": true} {
		run("and is answered when a signal stops the "+name+" server", mcptest.Options{HTTP: useHTTP}, func(t *testing.T, l *library, id string, moving func()) {
			answer := make(chan string, 1)
			go func() {
				r, err := l.Try(t.Context(), "end-rename-task", args{"taskId": id})
				answer <- fmt.Sprint(r.Text, err)
			}()
			moving()
			terminate(t, l.Process)
			if got := <-answer; !strings.Contains(got, fmt.Sprint(`"fileCount":`, many(3000))) {
				t.Errorf("the answer was %s", got)
			}
			wantCleanExit(t, l.Process)
		})
	}
	run("when the HTTP client vanishes", mcptest.Options{HTTP: true}, func(t *testing.T, l *library, id string, moving func()) {
		ctx, vanish := context.WithCancel(t.Context())
		defer vanish()
		go l.Try(ctx, "end-rename-task", args{"taskId": id}) //nolint:errcheck // nobody is left to hear it
		moving()
		vanish()
		l.OK("is-folder-exist", args{"path": l.root})
		terminate(t, l.Process)
		wantCleanExit(t, l.Process)
	})
}

func TestHTTPIsSafeByDefault(t *testing.T) {
	p := mcptest.Launch(t, newLibrary(t).options(mcptest.Options{HTTP: true, Env: []string{"FOLDERKIT_TOKEN="}}))
	if !strings.HasPrefix(p.URL, "http://127.0.0.1:") || !strings.HasSuffix(p.URL, "/mcp") {
		t.Errorf("an address with no host gave %s", p.URL)
	}
	token := p.AwaitStderr(`bearer token for this run: (\S{26,})\n`)

	for _, tt := range []struct {
		name  string
		spoil func(*http.Request)
		want  int
	}{
		{"no token", func(r *http.Request) { r.Header.Del("Authorization") }, http.StatusUnauthorized},
		{"a web page", func(r *http.Request) { r.Header.Set("Origin", "https://site.example") }, http.StatusForbidden},
		{"a rebound name", func(r *http.Request) { r.Host = "site.example" }, http.StatusForbidden},
		{"another path", func(r *http.Request) { r.URL.Path = "/" }, http.StatusNotFound},
		{"a huge body", func(r *http.Request) {
			r.ContentLength = 128<<20 + 1
			r.Header.Set("Expect", "100-continue")
			r.Body = io.NopCloser(io.LimitReader(spaces{}, r.ContentLength))
		}, http.StatusRequestEntityTooLarge},
		{"nothing wrong", func(*http.Request) {}, http.StatusOK},
	} {
		r, err := http.NewRequestWithContext(t.Context(), http.MethodPost, p.URL, strings.NewReader(initialize))
		if err != nil {
			t.Fatal(err)
		}
		r.Header.Set("Authorization", "Bearer "+token)
		r.Header.Set("Content-Type", "application/json")
		tt.spoil(r)
		response, err := http.DefaultClient.Do(r)
		if err != nil {
			t.Fatalf("%s: %v", tt.name, err)
		}
		response.Body.Close()
		if response.StatusCode != tt.want {
			t.Errorf("%s: status %d, want %d", tt.name, response.StatusCode, tt.want)
		}
	}
}

type spaces struct{}

func (spaces) Read(p []byte) (int, error) {
	for i := range p {
		p[i] = ' '
	}
	return len(p), nil
}

func TestTheLargestTaskFitsInOneRequest(t *testing.T) {
	if testing.Short() {
		t.Skip("sends 40 MB")
	}
	l := newLibrary(t).start(mcptest.Options{HTTP: true})
	name := strings.Repeat("n", 200)
	renames := make([]args, 100_000)
	for i := range renames {
		renames[i] = args{"from": fmt.Sprint(name, i), "to": fmt.Sprint(name, -i)}
	}
	// Only the tool can know that the first file is missing.
	l.Fails("add-rename-files", args{"taskId": l.begin("Show"), "renames": renames}, "file not found")
}

func TestHTTPTakesABodyOfUnknownLengthWithinTheLimits(t *testing.T) {
	p := mcptest.Launch(t, newLibrary(t).options(mcptest.Options{HTTP: true}))
	for body, want := range map[string]int{
		strings.Repeat(" ", 3<<20) + initialize:      http.StatusOK,
		"[" + strings.Repeat("{},", 300_000) + "{}]": http.StatusRequestEntityTooLarge,
	} {
		r, err := http.NewRequestWithContext(t.Context(), http.MethodPost, p.URL, io.MultiReader(strings.NewReader(body)))
		if err != nil {
			t.Fatal(err)
		}
		r.Header.Set("Authorization", "Bearer "+mcptest.Token)
		r.Header.Set("Content-Type", "application/json")
		response, err := http.DefaultClient.Do(r)
		if err != nil {
			t.Fatal(err)
		}
		response.Body.Close()
		if response.StatusCode != want {
			t.Errorf("a body of %d bytes: status %d, want %d", len(body), response.StatusCode, want)
		}
	}
}
