// Package clients checks both servers with MCP clients that others wrote: the
// official TypeScript and Go SDKs, and the Inspector. It is a module of its
// own so that none of them is in folderkit's go.mod.
//
// With Node 24 or later, run here:
//
//	npm ci --ignore-scripts
//	go test -count=1 ./...
package clients

import (
	"bufio"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

const token = "token-for-tests"

var binDir string

func TestMain(m *testing.M) {
	var err error
	if binDir, err = os.MkdirTemp("", "folderkit-bin-"); err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(binDir)
	build := exec.Command("go", "build", "-buildvcs=false", "-o", binDir, "./examples/smm-mcp", "./examples/mail-mcp")
	build.Dir = filepath.Join("..", "..")
	if out, err := build.CombinedOutput(); err != nil {
		log.Panicf("building the servers: %v\n%s", err, out)
	}
	m.Run()
}

// needNode skips the test unless the npm packages can run.
func needNode(t *testing.T) {
	t.Helper()
	_, err := os.Stat("node_modules")
	if err == nil {
		err = exec.Command("node", "-e", "process.exit(parseInt(process.versions.node) >= 24 ? 0 : 1)").Run()
	}
	if err == nil {
		return
	}
	report := t.Skipf
	if os.Getenv("FOLDERKIT_REQUIRE_ALL") == "1" {
		report = t.Fatalf
	}
	report("needs Node 24 or later, and npm ci run in this folder: %v", err)
}

// A target is a server to connect to: a command for stdio, or else a URL.
type target struct {
	Command  []string `json:"command,omitempty"`
	URL      string   `json:"url,omitempty"`
	Token    string   `json:"token"`
	Protocol string   `json:"protocol"`
}

func newTarget(t *testing.T, transport, protocol, program string, args ...string) target {
	t.Helper()
	path, err := exec.LookPath(filepath.Join(binDir, program))
	must(t, err)
	if transport == "stdio" {
		return target{Command: append([]string{path}, args...), Protocol: protocol}
	}

	cmd := exec.Command(path, append([]string{"-http", ":0"}, args...)...)
	cmd.Env = append(os.Environ(), "FOLDERKIT_TOKEN="+token)
	stderr, err := cmd.StderrPipe()
	must(t, err)
	must(t, cmd.Start())
	t.Cleanup(func() {
		must(t, cmd.Process.Kill())
		_ = cmd.Wait() // reports the kill
	})
	for lines := bufio.NewScanner(stderr); lines.Scan(); {
		if _, url, ok := strings.Cut(lines.Text(), "listening on "); ok {
			return target{URL: url, Token: token, Protocol: protocol}
		}
		t.Log(lines.Text())
	}
	t.Fatalf("%s ended before it listened", program)
	return target{}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// create makes files below dir, or folders for names that end in a slash.
func create(t *testing.T, dir string, names ...string) {
	t.Helper()
	for _, name := range names {
		folder, file := filepath.Split(filepath.FromSlash(name))
		must(t, os.MkdirAll(filepath.Join(dir, folder), 0o755))
		if file != "" {
			must(t, os.WriteFile(filepath.Join(dir, name), []byte(name), 0o644))
		}
	}
}
