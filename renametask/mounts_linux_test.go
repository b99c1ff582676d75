package renametask_test

import (
	"fmt"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/folderkit/folderkit/renametask"
	"github.com/folderkit/folderkit/smm"
)

// mount mounts a filesystem at dir until the test ends.
func mount(t *testing.T, source, dir string, flags uintptr, options string) {
	t.Helper()
	err := os.MkdirAll(dir, 0o777)
	if err == nil {
		err = syscall.Mount(source, dir, "tmpfs", flags, options)
	}
	if err != nil && os.Getenv("FOLDERKIT_REQUIRE_ALL") == "1" {
		t.Fatal(err)
	} else if err != nil {
		t.Skip("mounting needs root:", err)
	}
	t.Cleanup(func() { _ = syscall.Unmount(dir, syscall.MNT_DETACH) })
}

func TestDestinationOnAnotherMount(t *testing.T) {
	w := onDisk(t, t.TempDir(), files("a.mkv", "b.mkv", "real/"))
	mount(t, "tmpfs", w.at("Show/disk"), 0, "")
	w.is(w.Add(w.ctx, w.begin(), renames("a.mkv>disk/a.mkv")...), smm.ErrDifferentDevice)

	// A bind mount has the same device number, so only the rename can tell.
	mount(t, w.at("Show/real"), w.at("Show/bound"), syscall.MS_BIND, "")
	w.is(w.end(w.begin("b.mkv>c.mkv", "a.mkv>bound/a.mkv")), smm.ErrDifferentDevice)
	w.holds(files("a.mkv", "b.mkv", "real/", "disk/", "bound/"))
}

func TestReadOnlyDisk(t *testing.T) {
	root := t.TempDir()
	mount(t, "tmpfs", root, 0, "")
	before := files("a.mkv", "b.mkv")
	w := onDisk(t, root, before)
	w.must(syscall.Mount("", root, "", syscall.MS_REMOUNT|syscall.MS_RDONLY, ""))
	for _, pairs := range [][]string{{"a.mkv>x.mkv"}, {"a.mkv>new/sub/x.mkv"}, {"a.mkv>b.mkv", "b.mkv>a.mkv"}} {
		id := w.begin(pairs...)
		w.is(w.end(id), syscall.EROFS)
		w.state(id, renametask.Open)
		w.holds(before)
	}
}

func TestFullDisk(t *testing.T) {
	root := t.TempDir()
	mount(t, "tmpfs", root, 0, "nr_inodes=160")
	before, pairs := numbered(100, func(i int) string { return fmt.Sprint("S", i) })
	w := onDisk(t, root, before)
	id := w.begin(pairs...)
	w.is(w.end(id), syscall.ENOSPC)
	w.state(id, renametask.Open)
	w.holds(before)
}

// The state's disk fills up at each commit of a run in turn, and then has room again.
func TestFullStateDisk(t *testing.T) {
	before := files("a.mkv", "b.mkv")
	outcomes := map[bool]int{}
	for room := int64(0); room <= 128<<10; room += 8 << 10 {
		root, state := t.TempDir(), t.TempDir()
		mount(t, "tmpfs", state, 0, "size=1m")
		write(t, filepath.Join(root, "Show"), before)
		w := newWorld(t, realFS(t, root), realStore(t, state))
		id := w.begin("a.mkv>b.mkv", "b.mkv>a.mkv")

		filler := filepath.Join(state, "filler")
		w.is(os.WriteFile(filler, make([]byte, 1<<20), 0o600), syscall.ENOSPC)
		info, err := os.Stat(filler)
		w.must(err)
		w.must(os.Truncate(filler, info.Size()-room))
		applied := w.end(id) == nil
		outcomes[applied]++

		w.must(os.Remove(filler))
		w.must(w.Recover(w.ctx))
		if applied {
			w.must(w.undo(id))
		}
		w.holds(before)
	}
	if len(outcomes) != 2 {
		t.Errorf("applied in %d runs and refused in %d; want some of each", outcomes[true], outcomes[false])
	}
}
