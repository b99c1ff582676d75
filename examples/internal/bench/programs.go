package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"time"
)

// programs are the paths of ours and the peers. A missing peer's is "".
type programs struct {
	smmMCP, mailMCP, smmctl string
	reference, f2, fd       string
}

func buildPrograms(ctx context.Context, dir string) (programs, error) {
	const examples = "github.com/folderkit/folderkit/examples/"
	build := exec.CommandContext(ctx, "go", "build", "-o", dir+string(filepath.Separator),
		examples+"smm-mcp", examples+"mail-mcp", examples+"smmctl")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if out, err := build.CombinedOutput(); err != nil {
		return programs{}, fmt.Errorf("building the programs, which must be done from a checkout: %w\n%s", err, out)
	}
	return programs{
		smmMCP:    find(filepath.Join(dir, "smm-mcp")),
		mailMCP:   find(filepath.Join(dir, "mail-mcp")),
		smmctl:    find(filepath.Join(dir, "smmctl")),
		reference: find("mcp-server-filesystem"),
		f2:        find("f2"),
		fd:        find("fdfind", "fd"),
	}, nil
}

func find(names ...string) string {
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	return ""
}

// describe names the versions that were measured, and the peers that were not.
func (p programs) describe(ctx context.Context) string {
	printed := func(program string) string {
		out, _ := exec.CommandContext(ctx, program, "--version").Output()
		return versionIn(string(out))
	}
	parts := []string{runtime.Version()}
	for _, peer := range []struct {
		name, path string
		version    func(path string) string
	}{
		{"mcp-server-filesystem", p.reference, func(path string) string { return npmVersion(path) + " on Node " + printed("node") }},
		{"f2", p.f2, func(path string) string {
			if v := condaVersion(path); v != unknown {
				return v
			}
			return printed(path)
		}},
		{"fd", p.fd, printed},
	} {
		if peer.path == "" {
			parts = append(parts, peer.name+" is not on PATH and was skipped")
		} else {
			parts = append(parts, peer.name+" "+peer.version(peer.path))
		}
	}
	return strings.Join(parts, ", ")
}

const unknown = "(version unknown)"

func versionIn(text string) string {
	if v := regexp.MustCompile(`\d+\.\d+\.\d+`).FindString(text); v != "" {
		return v
	}
	return unknown
}

// installDir returns the folder above the one that a program really lies in.
func installDir(program string) string {
	program, _ = filepath.EvalSymlinks(program)
	return filepath.Dir(filepath.Dir(program))
}

// npmVersion asks the package, since the server has no flag for its version.
func npmVersion(program string) string {
	var manifest struct{ Version string }
	data, _ := os.ReadFile(filepath.Join(installDir(program), "package.json"))
	if json.Unmarshal(data, &manifest) != nil {
		return unknown
	}
	return manifest.Version
}

// condaVersion asks the environment, since conda-forge's f2 says "unset".
func condaVersion(program string) string {
	records, _ := filepath.Glob(filepath.Join(installDir(program), "conda-meta", "f2-*.json"))
	if len(records) != 1 {
		return unknown
	}
	return versionIn(filepath.Base(records[0]))
}

// command returns a program to be run in dir. Its home lies inside the job's
// folder, so it reads no settings of the user's and leaves nothing behind. What
// it logs goes to a file, which costs this process nothing.
func (b *bench) command(dir, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(b.ctx, program, args...)
	cmd.Dir = dir
	cmd.Env = slices.Concat(os.Environ(), b.env, []string{"F2_DEFAULT_OPTS="})
	home := filepath.Join(b.dir, "home")
	must(os.MkdirAll(home, 0o700))
	for _, name := range []string{"HOME", "TMPDIR", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "TMP"} {
		cmd.Env = append(cmd.Env, name+"="+home)
	}
	cmd.Stderr = b.tempFile()
	return cmd
}

func (b *bench) tempFile() *os.File {
	f := get(os.CreateTemp(b.dir, ""))
	b.Cleanup(func() { f.Close() })
	return f
}

// withLog adds to an error the end of what cmd has logged.
func withLog(cmd *exec.Cmd, err error) error {
	if err == nil {
		return nil
	}
	log, _ := os.ReadFile(cmd.Stderr.(*os.File).Name())
	return fmt.Errorf("%s: %w\n%s", filepath.Base(cmd.Path), err, log[max(len(log)-1000, 0):])
}

// execute times a fresh process from start to exit, and returns what it printed.
func (b *bench) execute(dir, program string, args ...string) (string, time.Duration) {
	cmd, out := b.command(dir, program, args...), b.tempFile()
	cmd.Stdout = out
	took := b.timed(func() { must(withLog(cmd, cmd.Run())) })
	printed := get(os.ReadFile(out.Name()))
	must(out.Truncate(0))
	return string(printed), took
}

// peakOf runs a program, and returns the most memory that it was seen to have had.
func (b *bench) peakOf(program string, args ...string) (peak memory) {
	cmd := b.command(b.dir, program, args...)
	cmd.Stdout = b.tempFile()
	must(cmd.Start())
	done := make(chan error)
	go func() { done <- cmd.Wait() }()
	for {
		peak = max(peak, peakMemory(cmd.Process.Pid))
		select {
		case err := <-done:
			must(withLog(cmd, err))
			return peak
		case <-time.After(2 * time.Millisecond):
		}
	}
}
