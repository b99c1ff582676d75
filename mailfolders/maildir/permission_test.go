//go:build unix

package maildir_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// dropRoot makes permissions bind the process until the test ends. It affects
// every thread, so the test must not be parallel, which t.Setenv ensures.
func dropRoot(t *testing.T) {
	if os.Geteuid() != 0 {
		return
	}
	// Root's own temporary folder may be private.
	t.Setenv("TMPDIR", "/tmp")
	t.Setenv("GOTMPDIR", "/tmp")
	const nobody = 65534
	must(t, syscall.Seteuid(nobody))
	t.Cleanup(func() { must(t, syscall.Seteuid(0)) })
}

func TestUnreadableDirectories(t *testing.T) {
	dropRoot(t)
	top := build(t, "*", ".A*", ".B*", "lost+found/", "C/D*")
	lock := func(dir string) {
		must(t, os.Chmod(filepath.Join(top, dir), 0))
		t.Cleanup(func() { must(t, os.Chmod(filepath.Join(top, dir), 0o700)) })
	}
	lock(".A")
	lock(".B/cur")
	lock("lost+found")
	got, err := list(t, top, "")
	if diff := cmp.Diff([]string{"Inbox [inbox] - 0", "A", "B", "C", "C/D - 0"}, got); err != nil || diff != "" {
		t.Errorf("error %v (-want +got):\n%s", err, diff)
	}
	lock("C")
	if got, err := list(t, top, ""); !errors.Is(err, fs.ErrPermission) || len(got) != 3 {
		t.Errorf("a directory that may hide folders: got %q, %v", got, err)
	}
}
