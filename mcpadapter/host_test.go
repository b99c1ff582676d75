package mcpadapter_test

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/mark3labs/mcp-go/server"

	"github.com/folderkit/folderkit/mcpadapter"
	"github.com/folderkit/folderkit/mcpadapter/mcpserve"
	"github.com/folderkit/folderkit/renametask"
	"github.com/folderkit/folderkit/renametask/sqlitestore"
	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/osfs"
)

// The test program is also a host of one's own, written as docs/embedding.md says.
func TestMain(m *testing.M) {
	home := os.Getenv("FOLDERKIT_TEST_HOST")
	if home == "" {
		m.Run()
		return
	}
	if err := runHost(context.Background(), home); err != nil {
		log.Fatal(err)
	}
}

// A troubledDisk hangs on a folder called Hung. Its first rename says so on stderr,
// and then takes long enough for a signal to arrive.
type troubledDisk struct{ smm.FS }

func (d troubledDisk) ReadDir(path string) ([]smm.Entry, error) {
	if filepath.Base(path) == "Hung" {
		fmt.Fprintln(os.Stderr, "hanging")
		time.Sleep(time.Hour)
	}
	return d.FS.ReadDir(path)
}

func (d troubledDisk) Rename(from, to string) error {
	if filepath.Base(from) == "slow.mkv" {
		fmt.Fprintln(os.Stderr, "renaming")
		time.Sleep(300 * time.Millisecond)
	}
	return d.FS.Rename(from, to)
}

func runHost(ctx context.Context, home string) error {
	disk, err := osfs.New(filepath.Join(home, "tv"))
	if err != nil {
		return err
	}
	store, err := sqlitestore.Open(ctx, filepath.Join(home, "state"))
	if err != nil {
		return err
	}
	defer store.Close()
	s := server.NewMCPServer("my-host", "1.0")
	mcpadapter.AddMediaTools(s, renametask.New(smm.NewLibrary(troubledDisk{disk}), store))
	return mcpserve.Stdio(ctx, s)
}

// An ownHost is that program, running, with a task open on a show.
type ownHost struct {
	t              *testing.T
	cmd            *exec.Cmd
	stdin          io.WriteCloser
	stdout, stderr *bufio.Reader
	tv, task       string
	lastID         int
}

func startHost(t *testing.T, files ...string) *ownHost {
	home, err := filepath.EvalSymlinks(t.TempDir())
	check(t, err)
	program, err := os.Executable()
	check(t, err)
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	h := &ownHost{t: t, cmd: exec.CommandContext(ctx, program), tv: filepath.Join(home, "tv")}
	for _, folder := range []string{"Show", "Hung"} {
		check(t, os.MkdirAll(filepath.Join(h.tv, folder), 0o755))
	}
	for _, name := range files {
		check(t, os.WriteFile(filepath.Join(h.tv, "Show", name), nil, 0o644))
	}
	h.cmd.Env = append(os.Environ(), "FOLDERKIT_TEST_HOST="+home)
	h.stdin, err = h.cmd.StdinPipe()
	check(t, err)
	stdout, err := h.cmd.StdoutPipe()
	check(t, err)
	stderr, err := h.cmd.StderrPipe()
	check(t, err)
	h.stdout, h.stderr = bufio.NewReader(stdout), bufio.NewReader(stderr)
	check(t, h.cmd.Start())
	t.Cleanup(func() { cancel(); _ = h.cmd.Wait() })

	fmt.Fprintln(h.stdin, `{"jsonrpc":"2.0","id":0,"method":"initialize","params":{"protocolVersion":"2025-06-18"}}`)
	h.expect(h.stdout, "my-host")
	h.send("recognize-folder", "path", filepath.Join(h.tv, "Show"), "type", "tvshow")
	h.send("begin-rename-task", "mediaFolderPath", filepath.Join(h.tv, "Show"))
	h.expect(h.stdout, "mediaFiles")
	h.task = regexp.MustCompile(`"taskId":"(\w+)"`).FindStringSubmatch(h.expect(h.stdout, `"taskId"`))[1]
	return h
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (h *ownHost) send(tool string, pairs ...string) {
	arguments := map[string]string{}
	for i := 0; i < len(pairs); i += 2 {
		arguments[pairs[i]] = pairs[i+1]
	}
	data, err := json.Marshal(arguments)
	check(h.t, err)
	h.lastID++
	_, err = fmt.Fprintf(h.stdin, `{"jsonrpc":"2.0","id":%d,"method":"tools/call","params":{"name":%q,"arguments":%s}}`+"\n", h.lastID, tool, data)
	check(h.t, err)
}

func (h *ownHost) expect(from *bufio.Reader, want string) string {
	h.t.Helper()
	line, err := from.ReadString('\n')
	if err != nil || !strings.Contains(line, want) {
		h.t.Fatalf("read %.300q (%v), want a line with %s", line, err, want)
	}
	return line
}

// renameAll sends an entry for each file and the end of the task, and waits for none.
func (h *ownHost) renameAll(files []string) {
	for _, name := range files {
		h.send("add-rename-file", "taskId", h.task, "from", name, "to", "new "+name)
	}
	h.send("end-rename-task", "taskId", h.task)
}

func (h *ownHost) expectRenamed(n int) {
	h.t.Helper()
	for range n {
		h.expect(h.stdout, `"success":true`)
	}
	h.expect(h.stdout, fmt.Sprintf(`"fileCount":%d,`, n))
	if moved, _ := filepath.Glob(filepath.Join(h.tv, "Show", "new *")); len(moved) != n {
		h.t.Errorf("%d files moved, want %d", len(moved), n)
	}
}

func (h *ownHost) signal(signal os.Signal) {
	if runtime.GOOS == "windows" {
		h.t.Skip("Windows cannot send a signal")
	}
	check(h.t, h.cmd.Process.Signal(signal))
}

func numbered(n int) (files []string) {
	for i := range n {
		files = append(files, fmt.Sprintf("%03d.mkv", i))
	}
	return files
}

func TestOwnHostKeepsTheOrderOfABurst(t *testing.T) {
	files := numbered(310)
	h := startHost(t, files...)
	h.renameAll(files)
	h.expectRenamed(len(files))
}

func TestOwnHostFinishesARenameWhenSignalled(t *testing.T) {
	for _, signal := range []os.Signal{syscall.SIGHUP, syscall.SIGTERM, os.Interrupt} {
		files := append(numbered(10), "slow.mkv")
		h := startHost(t, files...)
		h.renameAll(files)
		h.expect(h.stderr, "renaming")
		h.signal(signal)
		h.expectRenamed(len(files))
		check(t, h.cmd.Wait())
	}
}

func TestOwnHostGoesOnBesideAHungFolderAndStops(t *testing.T) {
	files := numbered(3)
	h := startHost(t, files...)
	for range 20 {
		h.send("list-files", "path", filepath.Join(h.tv, "Hung"))
		h.expect(h.stderr, "hanging")
	}
	h.send("recognize-folder", "path", filepath.Join(h.tv, "Hung"), "type", "tvshow")
	h.expect(h.stderr, "hanging")
	h.send("list-files", "path", filepath.Join(h.tv, "Show"))
	h.expect(h.stdout, "002.mkv")
	h.renameAll(files)
	h.expectRenamed(len(files))

	h.signal(syscall.SIGTERM)
	check(t, h.cmd.Wait())
}
