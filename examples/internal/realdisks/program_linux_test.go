package realdisks_test

import (
	"context"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/folderkit/folderkit/examples/internal/mcptest"
	"github.com/folderkit/folderkit/smm/osfs"
	"github.com/folderkit/folderkit/smm/smmtest"
)

type tree = smmtest.Tree

// show returns the episodes of a show called Harbour as they arrive, and tidied.
func show(episodes int) (messy, tidy tree) {
	messy, tidy = tree{}, tree{}
	for i := range episodes {
		season, episode := 1+i/500, 1+i%500
		number := fmt.Sprintf("S%02dE%02d", season, episode)
		messy["Harbour."+number+".720p.mkv"] = number
		tidy[fmt.Sprintf("Season %02d/Harbour - %s.mkv", season, number)] = number
	}
	return messy, tidy
}

// writeShow makes the show's folder in a library, and returns it.
func writeShow(t *testing.T, library string, files tree) string {
	t.Helper()
	dir := filepath.Join(library, "Harbour")
	must(t, files.Write(dir))
	return dir
}

func read(t *testing.T, dir string) tree {
	t.Helper()
	fsys, err := osfs.New(dir)
	must(t, err)
	files, err := smmtest.ReadTree(fsys, fsys.Roots()[0])
	must(t, err)
	return files
}

// holds compares trees that may be too large to print.
func holds(t *testing.T, dir string, want tree) {
	t.Helper()
	got := read(t, dir)
	only := func(a, b tree) (names []string) {
		for _, name := range slices.Sorted(maps.Keys(a)) {
			if contents, ok := b[name]; !ok || contents != a[name] {
				names = append(names, name)
			}
		}
		return names
	}
	if missing, extra := only(want, got), only(got, want); missing != nil || extra != nil {
		t.Fatalf("%d files are missing or differ: %q\n%d are unexpected: %q", len(missing), missing[:min(5, len(missing))], len(extra), extra[:min(5, len(extra))])
	}
}

// A user runs smmctl with a state folder of their own.
type user struct {
	*testing.T
	program, state string
	umask          string
	credential     *syscall.Credential
}

func newUser(t *testing.T) *user {
	t.Helper()
	return &user{T: t, state: newDir(t), program: mcptest.Build(t, "smmctl"), umask: "022"}
}

// newOrdinaryUser has its own copy of the program, since it cannot reach root's.
func newOrdinaryUser(t *testing.T, id uint32, groups ...uint32) *user {
	t.Helper()
	u := newUser(t)
	own := filepath.Join(newDir(t), "smmctl")
	runTool(t, "install", "-m", "755", u.program, own)
	must(t, os.Chown(u.state, int(id), int(id)))
	u.program, u.credential = own, &syscall.Credential{Uid: id, Gid: id, Groups: groups}
	return u
}

// A job is a running smmctl.
type job struct {
	*testing.T
	cmd    *exec.Cmd
	output strings.Builder
}

func (u *user) start(command string, args ...string) *job {
	u.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	u.Cleanup(cancel)
	line := []string{"-c", "umask " + u.umask + ` && exec "$@"`, "sh", u.program, command, "-state", u.state}
	j := &job{T: u.T, cmd: exec.CommandContext(ctx, "sh", append(line, args...)...)}
	j.cmd.Dir, j.cmd.SysProcAttr = "/", &syscall.SysProcAttr{Credential: u.credential}
	j.cmd.Env = append(os.Environ(), "GORACE=atexit_sleep_ms=0")
	j.cmd.Stdout, j.cmd.Stderr = &j.output, &j.output
	must(u.T, j.cmd.Start())
	return j
}

// wait returns what the job printed, and whether it succeeded.
func (j *job) wait() (string, bool) {
	err := j.cmd.Wait()
	return j.output.String(), err == nil
}

func (j *job) signal(s syscall.Signal) { _ = j.cmd.Process.Signal(s) }

func tail(output string) string { return output[max(0, len(output)-1000):] }

func (u *user) ok(command string, args ...string) string {
	u.Helper()
	output, ok := u.start(command, args...).wait()
	if !ok {
		u.Fatalf("smmctl %s %q failed:\n%s", command, args, tail(output))
	}
	return output
}

func (u *user) fails(phrase, command string, args ...string) {
	u.Helper()
	if output, ok := u.start(command, args...).wait(); ok || !strings.Contains(output, phrase) {
		u.Errorf("smmctl %s %q should fail with %q; it printed:\n%s", command, args, phrase, tail(output))
	}
}

var undoHint = regexp.MustCompile(`smmctl undo .*?(\w+)\.?\n`)

// apply runs a command with -apply, and returns the task that undoes it.
func (u *user) apply(command string, args ...string) (id string) {
	u.Helper()
	output := u.ok(command, append([]string{"-apply"}, args...)...)
	match := undoHint.FindStringSubmatch(output)
	if match == nil {
		u.Fatalf("smmctl %s does not say how to undo:\n%s", command, tail(output))
	}
	return match[1]
}

// restart is the next start of a program, which recovers what it can.
func (u *user) restart(dir string) {
	output, _ := u.start("tasks", dir).wait()
	u.Log(tail(output))
}

// stopAt starts a job and freezes it at the first of some inotify events in dir.
func stopAt(t *testing.T, dir string, events uint32, start func() *job) *job {
	t.Helper()
	watch, err := unix.InotifyInit1(unix.IN_CLOEXEC)
	must(t, err)
	defer unix.Close(watch)
	_, err = unix.InotifyAddWatch(watch, dir, events)
	must(t, err)

	j := start()
	await(t, "the job to reach "+dir, func() bool {
		n, _ := unix.Poll([]unix.PollFd{{Fd: int32(watch), Events: unix.POLLIN}}, 1000)
		return n > 0
	})
	freeze(t, j.cmd.Process)
	return j
}

var awake = regexp.MustCompile(`\) [RSD] `)

// freeze stops a process, and waits until each of its threads has stopped.
func freeze(t *testing.T, p *os.Process) {
	t.Helper()
	_ = p.Signal(syscall.SIGSTOP) // fails only if it has ended
	await(t, "a process to stop", func() bool {
		threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/stat", p.Pid))
		return !slices.ContainsFunc(threads, func(path string) bool {
			stat, _ := os.ReadFile(path)
			return awake.Match(stat)
		})
	})
}

// stopMidway freezes a job that takes dir from one tree to another, when it has moved
// some files and not all. If the job was too quick, it is reversed and run again.
func stopMidway(t *testing.T, dir string, to tree, start func() *job, reverse func()) *job {
	t.Helper()
	for range 10 {
		j := stopAt(t, dir, unix.IN_MOVE, start)
		now := read(t, dir)
		if slices.ContainsFunc(slices.Collect(maps.Keys(to)), func(name string) bool { return now[name] != to[name] }) {
			return j
		}
		j.signal(syscall.SIGCONT)
		j.wait()
		reverse()
	}
	t.Fatal("the job was never caught in the middle")
	return nil
}

// stopTidying is stopMidway for tidying a show.
func (u *user) stopTidying(dir string, messy, tidy tree) *job {
	u.Helper()
	return stopMidway(u.T, dir, tidy, func() *job { return u.start("tidy", "-apply", dir) }, func() {
		for name := range tidy {
			must(u.T, os.RemoveAll(filepath.Join(dir, filepath.Dir(name))))
		}
		must(u.T, messy.Write(dir))
	})
}

func (u *user) serve(libraries ...string) *mcptest.Client {
	u.Helper()
	return mcptest.Start(u.T, mcptest.Options{Program: "smm-mcp", Args: append([]string{"-state", u.state}, libraries...)})
}
