package mcptest

import (
	"io"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

// Token is the bearer token of a program started with [Options.HTTP].
const Token = "token-for-tests"

// patience bounds every wait, so that a hang fails its own test.
const patience = 2 * time.Minute

// A Process is a running program. It is stopped when its test ends.
type Process struct {
	Cmd    *exec.Cmd
	Stdin  io.WriteCloser
	Stdout io.ReadCloser
	URL    string // the endpoint, if the program serves HTTP

	t      testing.TB
	stderr lockedBuffer
	exited chan struct{}
}

// Launch starts a program and connects nothing to it, for tests that speak
// the protocol themselves.
func Launch(t testing.TB, o Options) *Process {
	t.Helper()
	p := &Process{t: t, exited: make(chan struct{})}
	// A program with the race detector otherwise sleeps a second as it exits.
	args, env := o.Args, append(os.Environ(), "GORACE=atexit_sleep_ms=0")
	if o.HTTP {
		args = append([]string{"-http", ":0"}, args...)
		env = append(env, "FOLDERKIT_TOKEN="+Token)
	}
	p.Cmd = exec.Command(Build(t, o.Program), args...)
	p.Cmd.Env = slices.Concat(env, o.Env)
	p.Cmd.Stderr = &p.stderr
	p.Cmd.WaitDelay = time.Second

	// Not Cmd.StdoutPipe, which Wait closes before all of it is read.
	stdout, theirs, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer theirs.Close()
	p.Stdout, p.Cmd.Stdout = stdout, theirs
	if p.Stdin, err = p.Cmd.StdinPipe(); err != nil {
		t.Fatal(err)
	}
	if err := p.Cmd.Start(); err != nil {
		t.Fatal(err)
	}
	go func() {
		defer close(p.exited)
		_ = p.Cmd.Wait() // the outcome is in Cmd.ProcessState
	}()
	t.Cleanup(func() {
		p.Kill()
		p.Stdout.Close()
		if log := p.Stderr(); strings.Contains(log, "DATA RACE") {
			t.Errorf("%s has a data race:\n%s", o.Program, log)
		} else if t.Failed() && log != "" {
			t.Logf("%s wrote to stderr:\n%s", o.Program, log)
		}
	})
	if o.HTTP {
		p.URL = p.AwaitStderr(`listening on (\S+)\n`)
	}
	return p
}

// Stderr returns what the program has written there so far.
func (p *Process) Stderr() string { return p.stderr.String() }

// AwaitStderr waits until stderr matches pattern, and returns the text of the
// pattern's last group.
func (p *Process) AwaitStderr(pattern string) string {
	p.t.Helper()
	re := regexp.MustCompile(pattern)
	for start := time.Now(); time.Since(start) < patience; time.Sleep(2 * time.Millisecond) {
		exited := p.Exited()
		if match := re.FindStringSubmatch(p.Stderr()); match != nil {
			return match[len(match)-1]
		} else if exited {
			break
		}
	}
	p.t.Fatalf("stderr never matched %q", pattern)
	return ""
}

// Exited reports whether the program has ended.
func (p *Process) Exited() bool {
	select {
	case <-p.exited:
		return true
	default:
		return false
	}
}

// Wait waits for the program to end and returns its exit code.
func (p *Process) Wait() int {
	p.t.Helper()
	select {
	case <-p.exited:
	case <-time.After(patience):
		p.t.Fatal("the program did not exit")
	}
	return p.Cmd.ProcessState.ExitCode()
}

// Kill ends the program at once, as kill -9 does, and waits until it is gone.
func (p *Process) Kill() {
	_ = p.Cmd.Process.Kill() // fails only if it has ended already
	<-p.exited
}

type lockedBuffer struct {
	mu   sync.Mutex
	text strings.Builder
}

func (b *lockedBuffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.Write(p)
}

func (b *lockedBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.String()
}
