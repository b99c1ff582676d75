package main

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/folderkit/folderkit/examples/internal/mcptest"
)

func TestMain(m *testing.M) { mcptest.Main(m) }

type args = mcptest.Args

// A library is a real folder, a state folder, and a client of the built
// program that serves them.
type library struct {
	*mcptest.Client
	t           testing.TB
	root, state string
}

// showFiles are the files in a new library's folder "Show".
var showFiles = []string{"Show/S01E01.mkv", "Show/S01E02.mkv", "Show/extras/notes.txt"}

// newLibrary makes the folders. Nothing serves them until start is called.
func newLibrary(t testing.TB) *library {
	t.Helper()
	root, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	l := &library{t: t, root: root, state: t.TempDir()}
	l.create(showFiles...)
	return l
}

func serveLibrary(t testing.TB, flags ...string) *library {
	t.Helper()
	return newLibrary(t).start(mcptest.Options{Args: flags})
}

func (l *library) options(o mcptest.Options) mcptest.Options {
	o.Program, o.Args = "smm-mcp", append(o.Args, "-state", l.state, l.root)
	return o
}

func (l *library) start(o mcptest.Options) *library {
	l.t.Helper()
	l.Client = mcptest.Start(l.t, l.options(o))
	return l
}

func (l *library) path(name string) string { return filepath.Join(l.root, name) }

// create makes files that hold their own first names, so that it shows where
// each one went. A name that ends in a slash is a folder.
func (l *library) create(names ...string) {
	l.t.Helper()
	for _, name := range names {
		dir, file := filepath.Split(filepath.FromSlash(name))
		err := os.MkdirAll(l.path(dir), 0o755)
		if err == nil && file != "" {
			err = os.WriteFile(l.path(name), []byte(name), 0o644)
		}
		if err != nil {
			l.t.Fatal(err)
		}
	}
}

// wantMoved checks that the library holds showFiles and no others, each under
// its first name unless a pair of old and new name says otherwise.
func (l *library) wantMoved(pairs ...string) {
	l.t.Helper()
	want := map[string]string{}
	for _, name := range showFiles {
		want[strings.NewReplacer(pairs...).Replace(name)] = name
	}
	if diff := cmp.Diff(want, l.contents()); diff != "" {
		l.t.Errorf("files on disk, each with its first name (-want +got):\n%s", diff)
	}
}

func (l *library) contents() map[string]string {
	l.t.Helper()
	files, disk := map[string]string{}, os.DirFS(l.root)
	err := fs.WalkDir(disk, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(disk, name)
		files[name] = string(data)
		return err
	})
	if err != nil {
		l.t.Fatal(err)
	}
	return files
}

// begin recognizes a show and opens a task on it, with an entry for each pair
// of names.
func (l *library) begin(folder string, pairs ...string) (taskID string) {
	l.t.Helper()
	l.OK("recognize-folder", args{"path": l.path(folder), "type": "tvshow"})
	var task struct{ TaskID string }
	l.OK("begin-rename-task", args{"mediaFolderPath": l.path(folder)}).Decode(&task)
	if len(pairs) > 0 {
		l.OK("add-rename-files", args{"taskId": task.TaskID, "renames": renamesOf(pairs)})
	}
	return task.TaskID
}

func renamesOf(pairs []string) (renames []args) {
	for i := 0; i < len(pairs); i += 2 {
		renames = append(renames, args{"from": pairs[i], "to": pairs[i+1]})
	}
	return renames
}

// many is n, or a tenth of it in a short run on Windows. There a file takes so much
// longer, at least under Wine, that as much time passes.
func many(n int) int {
	if testing.Short() && runtime.GOOS == "windows" {
		return n / 10
	}
	return n
}

// longShow makes the folder "Long" with n episodes, and returns pairs of names
// that rename them all.
func (l *library) longShow(n int) (pairs []string) {
	l.t.Helper()
	for i := range n {
		season, episode := i/100+1, i%100+1
		from := fmt.Sprintf("Season %03d/long.s%02de%03d.1080p.web.mkv", season, season, episode)
		l.create("Long/" + from)
		pairs = append(pairs, from, fmt.Sprintf("Season %03d/Long - S%02dE%03d.mkv", season, season, episode))
	}
	return pairs
}

// countMoved returns how many of longShow's files have their new name, and
// fails the test if one is under neither.
func (l *library) countMoved(pairs []string) (moved int) {
	l.t.Helper()
	files := l.contents()
	for i := 0; i < len(pairs); i += 2 {
		if from, to := "Long/"+pairs[i], "Long/"+pairs[i+1]; files[to] == from {
			moved++
		} else if files[from] != from {
			l.t.Fatalf("%s is under neither of its names", from)
		}
	}
	return moved
}

func (l *library) wantState(taskID, want string) {
	l.t.Helper()
	var task struct{ State string }
	if l.OK("get-rename-task", args{"taskId": taskID}).Decode(&task); task.State != want {
		l.t.Errorf("the task is %s, want %s", task.State, want)
	}
}

// wantResult checks a result's text and its structured content alike.
func (l *library) wantResult(r mcptest.Result, want args) {
	l.t.Helper()
	for _, structured := range [][]byte{r.Structured, []byte(r.Text)} {
		var got args
		r.Structured = append([]byte{}, structured...)
		r.Decode(&got)
		if diff := cmp.Diff(want, got); diff != "" {
			l.t.Errorf("result (-want +got):\n%s", diff)
		}
	}
}
