package realdisks_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/folderkit/folderkit/examples/internal/mcptest"
)

func TestMain(m *testing.M) { mcptest.Main(m) }

// patience bounds every wait, so that a hang fails its own test.
const patience = time.Minute

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func lacks(t *testing.T, what string) {
	t.Helper()
	if os.Getenv("FOLDERKIT_REQUIRE_ALL") == "1" {
		t.Fatal("this test needs", what)
	}
	t.Skip("this test needs", what)
}

// newDir returns a folder that other users can reach, unlike t.TempDir's.
func newDir(t *testing.T) string {
	t.Helper()
	if testing.Short() {
		t.Skip("real disks are left out of short runs")
	}
	if os.Geteuid() != 0 {
		lacks(t, "root")
	}
	dir, err := os.MkdirTemp("", "folderkit-disks-")
	must(t, err)
	t.Cleanup(func() { os.RemoveAll(dir) })
	must(t, os.Chmod(dir, 0o755))
	return dir
}

func tool(t *testing.T, name string, args ...string) *exec.Cmd {
	t.Helper()
	for _, path := range []string{name, "/usr/sbin/" + name, "/sbin/" + name} {
		if found, err := exec.LookPath(path); err == nil {
			return exec.Command(found, args...)
		}
	}
	lacks(t, name)
	return nil
}

func runTool(t *testing.T, name string, args ...string) string {
	t.Helper()
	out, err := tool(t, name, args...).CombinedOutput()
	if err != nil {
		lacks(t, "a working "+name+": "+string(out))
	}
	return strings.TrimSpace(string(out))
}

func await(t *testing.T, what string, done func() bool) {
	t.Helper()
	for start := time.Now(); !done(); time.Sleep(time.Millisecond) {
		if time.Since(start) > patience {
			t.Fatal("gave up waiting for", what)
		}
	}
}

// kernelMount mounts at dir until unmount is called or the test ends.
func kernelMount(t *testing.T, source, dir string, flags uintptr, options string) (unmount func()) {
	t.Helper()
	if err := syscall.Mount(source, dir, "tmpfs", flags, options); err != nil {
		lacks(t, "the right to mount: "+err.Error())
	}
	unmount = sync.OnceFunc(func() { _ = syscall.Unmount(dir, syscall.MNT_DETACH) })
	t.Cleanup(unmount)
	return unmount
}

func bind(t *testing.T, source, dir string) (unmount func()) {
	t.Helper()
	return kernelMount(t, source, dir, syscall.MS_BIND, "")
}

func tmpfs(t *testing.T, size string) string {
	t.Helper()
	dir := newDir(t)
	kernelMount(t, "tmpfs", dir, 0, "mode=755,size="+size)
	return dir
}

// A fuse is a mount whose server is a child of the test.
type fuse struct {
	dir     string
	server  *os.Process
	unmount func()
}

// mountFUSE runs a server that stays in the foreground and mounts at dir.
func mountFUSE(t *testing.T, dir, name string, args ...string) fuse {
	t.Helper()
	cmd := tool(t, name, args...)
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	must(t, cmd.Start())
	ended := make(chan struct{})
	go func() {
		_ = cmd.Wait()
		close(ended)
	}()
	f := fuse{dir: dir, server: cmd.Process, unmount: sync.OnceFunc(func() {
		_ = cmd.Process.Signal(syscall.SIGCONT)
		_ = syscall.Unmount(dir, syscall.MNT_DETACH)
		_ = cmd.Process.Kill()
		<-ended
	})}
	t.Cleanup(f.unmount)
	await(t, name+" to mount", func() bool {
		select {
		case <-ended:
			lacks(t, "a "+name+" that can mount")
		default:
		}
		table, _ := os.ReadFile("/proc/self/mountinfo")
		return strings.Contains(string(table), " "+dir+" ")
	})
	return f
}

// mergerfs keeps no attributes in the kernel, since the tests also change its branches.
func mergerfs(t *testing.T, dir, options string, branches ...string) fuse {
	t.Helper()
	options = "allow_other,minfreespace=0,cache.attr=0,cache.entry=0," + options
	return mountFUSE(t, dir, "mergerfs", "-f", "-o", options, strings.Join(branches, ":"), dir)
}

func bindfs(t *testing.T, source string) fuse {
	t.Helper()
	dir := newDir(t)
	return mountFUSE(t, dir, "bindfs", "-f", "-o", "attr_timeout=0,entry_timeout=0", source, dir)
}

// rclone mounts a local folder as its remote.
func rclone(t *testing.T, remote string, flags ...string) string {
	t.Helper()
	dir, own := newDir(t), newDir(t)
	args := []string{"mount", "--config", filepath.Join(own, "none.conf"), "--cache-dir", own, remote, dir}
	return mountFUSE(t, dir, "rclone", append(args, flags...)...).dir
}

func image(t *testing.T) string {
	t.Helper()
	path := filepath.Join(newDir(t), "disk.img")
	must(t, os.WriteFile(path, nil, 0o600))
	must(t, os.Truncate(path, 64<<20))
	return path
}

func ntfs(t *testing.T, driver, options string) string {
	t.Helper()
	disk, dir := image(t), newDir(t)
	runTool(t, "mkntfs", "-F", "-Q", disk)
	return mountFUSE(t, dir, driver, "-o", "no_detach,"+options, disk, dir).dir
}

func exFAT(t *testing.T) string {
	t.Helper()
	disk, dir := image(t), newDir(t)
	runTool(t, "mkfs.exfat", disk)
	loop := runTool(t, "losetup", "-f", "--show", disk)
	t.Cleanup(func() { runTool(t, "losetup", "-d", loop) })
	return mountFUSE(t, dir, "mount.exfat-fuse", "-d", loop, dir).dir
}

// onEveryDisk runs test side by side on an empty disk of each kind.
func onEveryDisk(t *testing.T, test func(t *testing.T, dir string)) {
	for name, mount := range map[string]func(*testing.T) string{
		"the system's own": newDir,
		"mergerfs": func(t *testing.T) string {
			return mergerfs(t, newDir(t), "category.create=mfs", newDir(t), newDir(t)).dir
		},
		"ntfs-3g": func(t *testing.T) string { return ntfs(t, "ntfs-3g", "rw") },
		"exFAT":   exFAT,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, mount(t))
		})
	}
}
