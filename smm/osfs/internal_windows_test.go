package osfs

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/windows"

	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/disk"
	"github.com/folderkit/folderkit/smm/smmtest"
)

func TestHeldFileIsWaitedFor(t *testing.T) {
	f, at := library(t, smmtest.Tree{"a.mkv": "a"})
	scanner, err := os.Open(at("a.mkv")) // os.Open does not let others rename the file
	if err != nil {
		t.Fatal(err)
	}
	defer scanner.Close()

	replace(t, &heldPatience, 20*time.Millisecond)
	if err := f.Rename(at("a.mkv"), at("b.mkv")); !errors.Is(err, disk.ErrInUse) {
		t.Fatalf("error is %v, want %v", err, disk.ErrInUse)
	}

	tries := 0
	replace(t, &heldPatience, time.Minute)
	replace(t, &moveFile, func(from, to *uint16, flags uint32) error {
		if tries++; tries == 3 {
			scanner.Close()
		}
		return windows.MoveFileEx(from, to, flags)
	})
	if err := f.Rename(at("a.mkv"), at("b.mkv")); tries < 3 || err != nil {
		t.Errorf("after %d tries: %v", tries, err)
	}
}

// Windows denies access to a folder's rename while a file in it is open. Wine does not.
func TestFolderWithAnOpenFileIsInUse(t *testing.T) {
	f, at := library(t, smmtest.Tree{"dir/a.mkv": "a"})
	replace(t, &heldPatience, 20*time.Millisecond)
	replace(t, &moveFile, func(_, _ *uint16, _ uint32) error { return windows.ERROR_ACCESS_DENIED })
	if err := f.Rename(at("dir"), at("new")); !errors.Is(err, disk.ErrInUse) {
		t.Errorf("for a folder the error is %v", err)
	}
	if err := f.Rename(at("dir/a.mkv"), at("b.mkv")); !errors.Is(err, fs.ErrPermission) {
		t.Errorf("for a file the error is %v", err)
	}
}

func TestNamesFromOtherSystems(t *testing.T) {
	f, at := library(t, nil)
	err := errors.Join(
		os.Mkdir(literal(at("S.W.A.T.")), 0o777),
		os.WriteFile(literal(at("S.W.A.T./Con.Air.1997.mkv")), []byte("film"), 0o666),
		f.Rename(at("S.W.A.T./Con.Air.1997.mkv"), at("Con Air (1997).mkv")),
		f.Rmdir(at("S.W.A.T.")),
		f.Mkdir(at("S.W.A.T.")),
		f.Rename(at("Con Air (1997).mkv"), at("S.W.A.T./Con.Air.1997.mkv")),
	)
	if err != nil {
		t.Fatal(err)
	}
	defer os.RemoveAll(literal(at("")))
	got, err := smmtest.ReadTree(f, at(""))
	if !maps.Equal(got, smmtest.Tree{"S.W.A.T./Con.Air.1997.mkv": "film"}) || err != nil {
		t.Errorf("the disk holds %v, %v", got, err)
	}
	for _, typed := range []string{at("S.W.A.T."), literal(at("S.W.A.T."))} {
		if own, err := New(typed); err != nil || own.roots[0] != at("S.W.A.T.") {
			t.Errorf("New(%q) = %+v, %v", typed, own, err)
		}
	}
}

func TestRootGetsTheDisksSpelling(t *testing.T) {
	_, at := library(t, smmtest.Tree{"TV/": ""})
	check := func(drive string) {
		if f, err := New(strings.ToLower(at("TV"))); err != nil || f.roots[0] != at("TV") {
			t.Errorf("on %s: got %+v, %v; want %s", drive, f, err, at("TV"))
		}
	}
	check("an ordinary drive")
	replace(t, &finalPath, func(string) (string, error) { return "", windows.ERROR_UNRECOGNIZED_VOLUME })
	check("a drive that cannot give a final path")
}

func TestIrregularEntries(t *testing.T) {
	_, at := library(t, smmtest.Tree{"tvshow.nfo": "", "mounted/": "", "junction/": ""})
	replace(t, &finalPath, func(dir string) (string, error) { return strings.Replace(dir, "junction", "elsewhere", 1), nil })
	for name, want := range map[string]smm.Kind{"tvshow.nfo": smm.File, "mounted": smm.Folder, "junction": smm.FolderLink} {
		if got := kindOf(at(name), fs.ModeIrregular); got != want {
			t.Errorf("%s has kind %d, want %d", name, got, want)
		}
	}
}
