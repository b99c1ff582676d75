// Package mcptest tests the example programs from outside: it builds one,
// starts it, and connects a real MCP client to it.
package mcptest

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"sync"
	"testing"
)

var (
	binDir string
	builds sync.Map // program name to func() (string, error)
)

// Main runs a package's tests and removes the programs that they built. Call
// it from TestMain.
func Main(m *testing.M) {
	var err error
	if binDir, err = os.MkdirTemp("", "folderkit-bin-"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(binDir)
	m.Run()
}

// Build returns the path of the program in examples/NAME, which is built once
// for all of a package's tests, with the race detector if they have it.
//
// Where there is no go command, as under Wine, the variable FOLDERKIT_PROGRAMS
// names a folder that holds the programs already, each under the last element of
// its name.
func Build(t testing.TB, name string) string {
	t.Helper()
	if binDir == "" {
		t.Fatal("mcptest.Build needs TestMain to call mcptest.Main")
	}
	once, _ := builds.LoadOrStore(name, sync.OnceValues(func() (string, error) { return build(name) }))
	path, err := once.(func() (string, error))()
	if err != nil {
		t.Fatal(err)
	}
	return path
}

func build(name string) (string, error) {
	file := filepath.Base(name)
	if runtime.GOOS == "windows" {
		file += ".exe"
	}
	if builtBefore != "" {
		path, err := filepath.Abs(filepath.Join(builtBefore, file))
		if err == nil {
			_, err = os.Stat(path)
		}
		if err != nil {
			return "", fmt.Errorf("FOLDERKIT_PROGRAMS must name a folder that holds %s: %w", file, err)
		}
		return path, nil
	}
	path := filepath.Join(binDir, file)
	args := []string{"build", "-buildvcs=false", "-o", path}
	if Race() {
		args = append(args, "-race")
	}
	cmd := exec.Command("go", append(args, "github.com/folderkit/folderkit/examples/"+name)...)
	cmd.Dir, cmd.Env = startDir, startEnv
	if out, err := cmd.CombinedOutput(); err != nil {
		return "", fmt.Errorf("building %s: %w\n%s", name, err, out)
	}
	return path, nil
}

// Race reports whether the tests, and so the programs, have the race detector.
func Race() bool {
	info, ok := debug.ReadBuildInfo()
	return ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}

// A test may change its folder or HOME, which would move the go command's
// module and caches.
var (
	startDir, _ = os.Getwd()
	startEnv    = os.Environ()
	builtBefore = os.Getenv("FOLDERKIT_PROGRAMS")
)
