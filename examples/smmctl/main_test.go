package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/folderkit/folderkit/examples/internal/mcptest"
	"github.com/folderkit/folderkit/smm/osfs"
	"github.com/folderkit/folderkit/smm/smmtest"
)

func TestMain(m *testing.M) { mcptest.Main(m) }

// A home is a real library and a state folder, in which the built program is run.
type home struct {
	t           *testing.T
	root, state string
}

func newHome(t *testing.T, files ...string) *home {
	dir, err := new(osfs.FS).Resolve(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	h := &home{t: t, root: filepath.Join(dir, "tv"), state: filepath.Join(dir, "state")}
	tree := smmtest.Tree{"./": ""}
	for _, file := range files {
		tree[file] = file
	}
	h.write(h.root, tree)
	return h
}

func (h *home) write(dir string, tree smmtest.Tree) {
	h.t.Helper()
	if err := tree.Write(dir); err != nil {
		h.t.Fatal(err)
	}
}

func (h *home) read(dir string) smmtest.Tree {
	h.t.Helper()
	fsys, err := osfs.New(dir)
	if err != nil {
		h.t.Fatal(err)
	}
	tree, err := smmtest.ReadTree(fsys, fsys.Roots()[0])
	if err != nil {
		h.t.Fatal(err)
	}
	return tree
}

func (h *home) holds(want smmtest.Tree) {
	h.t.Helper()
	if diff := cmp.Diff(want, h.read(h.root)); diff != "" {
		h.t.Fatalf("library (-want +got):\n%s", diff)
	}
}

// program runs in the library, so that folders are given by their names.
func (h *home) program(name string, args ...string) *exec.Cmd {
	cmd := exec.Command(mcptest.Build(h.t, "smmctl"), append([]string{name, "-state", h.state}, args...)...)
	cmd.Dir = h.root
	return cmd
}

// run returns what the command printed on both streams.
func (h *home) run(code int, name string, args ...string) string {
	h.t.Helper()
	cmd := h.program(name, args...)
	out, _ := cmd.CombinedOutput()
	if got := cmd.ProcessState.ExitCode(); got != code {
		h.t.Fatalf("smmctl %s %q exited with %d, want %d:\n%s", name, args, got, code, out)
	}
	return string(out)
}

func (h *home) says(out string, words ...string) {
	h.t.Helper()
	for _, word := range words {
		if !strings.Contains(out, word) {
			h.t.Fatalf("want %q in:\n%s", word, out)
		}
	}
}

// undoIDs returns the tasks on the line that says how to undo.
func (h *home) undoIDs(out string) []string {
	h.t.Helper()
	m := regexp.MustCompile(`(?m)^To undo: smmctl undo -state .*state['"]? (.+)$`).FindStringSubmatch(out)
	if m == nil {
		h.t.Fatalf("no word of how to undo in:\n%s", out)
	}
	return strings.Fields(m[1])
}

func TestCommandLine(t *testing.T) {
	for line, want := range map[string]struct {
		code int
		word string
	}{
		"":                             {2, "Commands:"},
		"-h":                           {0, "Commands:"},
		"-version":                     {0, "smmctl "},
		"help undo":                    {0, "-skip-missing"},
		"tidy -h":                      {0, "-apply"},
		"parse -h":                     {0, "-kind"},
		"parse -kind song":             {2, "episode or movie"},
		"rename":                       {2, "unknown command"},
		"tidy":                         {2, "it needs DIR"},
		"tidy -force a":                {2, "-force"},
		"tidy -naming emby a":          {2, "plex, jellyfin or kodi"},
		"tidy -type series a":          {2, "tvshow"},
		"tidy -seasons 12,none a":      {2, "commas"},
		"tidy -title Show a b":         {2, "one DIR"},
		"tidy -id 123 a":               {2, "tvmaze"},
		"tidy -catalog tmdb .":         {2, "tvmaze"},
		"tidy -film-format {Colour} a": {2, "{Colour}"},
		"tidy nowhere/*":               {1, "nothing matches"},
		"file a":                       {2, "-tv"},
		"file -tv . -mode symlink a":   {2, "link, move or copy"},
		"file -tv . -settle -1s a":     {2, "negative"},
		"file -tv nowhere .":           {1, "folder not found"},
		"undo":                         {2, "either ID or -last"},
		"undo -last a":                 {2, "either ID or -last"},
		"show a b":                     {2, "one ID"},
		"show nothing":                 {1, "task not found"},
		"undo -- -h":                   {1, "task not found"},
		"tidy nowhere":                 {1, "folder not found"},
		"import nowhere":               {1, "SMM app's folder"},
		"tasks":                        {0, "No tasks."},
	} {
		t.Run(line, func(t *testing.T) {
			dir := t.TempDir()
			cmd := exec.Command(mcptest.Build(t, "smmctl"), strings.Fields(line)...)
			cmd.Dir, cmd.Env = dir, append(os.Environ(), "HOME="+dir, "XDG_DATA_HOME="+dir, "LOCALAPPDATA="+dir, "USERPROFILE="+dir)
			var stdout, stderr bytes.Buffer
			cmd.Stdout, cmd.Stderr = &stdout, &stderr
			_ = cmd.Run()
			out := stderr.String()
			if want.code == 0 {
				out += stdout.String()
			}
			if code := cmd.ProcessState.ExitCode(); code != want.code || !strings.Contains(out, want.word) {
				t.Errorf("exit %d, want %d and %q:\n%s%s", code, want.code, want.word, &stdout, &stderr)
			}
		})
	}
}
