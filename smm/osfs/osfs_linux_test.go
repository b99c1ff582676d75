package osfs_test

import (
	"path/filepath"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/folderkit/folderkit/smm/osfs"
	"github.com/folderkit/folderkit/smm/smmtest"
)

// This is also the way that macOS takes.
func TestConformanceWithoutOpenat2(t *testing.T) {
	osfs.WithoutOpenat2(t)
	smmtest.TestFS(t, open)
}

func TestReadFileDoesNotWaitOnAPipe(t *testing.T) {
	fsys := open(t, smmtest.Tree{"a": ""})
	pipe := filepath.Join(fsys.Roots()[0], "tvshow.nfo")
	if err := unix.Mkfifo(pipe, 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := fsys.ReadFile(pipe, 1); err == nil {
		t.Error("a pipe was read as a file")
	}
}
