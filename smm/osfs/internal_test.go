package osfs

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/disk"
	"github.com/folderkit/folderkit/smm/smmtest"
)

// replace gives one of the package's variables another value until the test ends.
func replace[T any](t *testing.T, variable *T, value T) {
	was := *variable
	*variable = value
	t.Cleanup(func() { *variable = was })
}

// library returns a filesystem that holds tree, and a function for the paths in it.
func library(t *testing.T, tree smmtest.Tree) (*FS, func(name string) string) {
	t.Helper()
	dir := t.TempDir()
	if err := tree.Write(dir); err != nil {
		t.Fatal(err)
	}
	f, err := New(dir)
	if err != nil {
		t.Fatal(err)
	}
	return f, func(name string) string { return filepath.Join(f.roots[0], name) }
}

func TestOneBadRootHoldsUpNoOther(t *testing.T) {
	_, at := library(t, smmtest.Tree{"sound/a.mkv": "", "locked/": "", "hung/": ""})
	asked, release := make(chan struct{}), make(chan struct{})
	defer close(release)
	replace(t, &patience, 200*time.Millisecond)
	replace(t, &statRoot, func(path string) (fs.FileInfo, error) {
		switch filepath.Base(path) {
		case "hung":
			close(asked)
			<-release
		case "locked":
			return nil, errors.New("this drive is locked by BitLocker")
		case "sound":
			<-asked
		}
		return os.Stat(path)
	})
	f, err := New(at("hung"), at("locked"), at("sound"))
	if err != nil || len(f.Roots()) != 3 {
		t.Fatalf("got %+v, %v; want all three roots", f, err)
	}
	if _, err := f.Stat(at("sound/a.mkv")); err != nil {
		t.Error(err)
	}
	problems := errors.Join(f.Unreachable()...).Error()
	for _, want := range []string{at("hung"), "not responding", at("locked"), "BitLocker"} {
		if !strings.Contains(problems, want) || len(f.Unreachable()) != 2 {
			t.Errorf("the problems do not name %q, or are not two:\n%s", want, problems)
		}
	}
	if _, err := New(at("locked")); err == nil {
		t.Error("a library whose only folder is locked was accepted")
	}
}

func TestFolderThatCannotBeSyncedIsNoError(t *testing.T) {
	f, at := library(t, smmtest.Tree{"dir/": ""})
	for _, answer := range append([]error{errors.ErrUnsupported}, cannotSync...) {
		replace(t, &fsync, func(*os.File) error { return &fs.PathError{Op: "sync", Err: answer} })
		if err := f.Sync(at("dir")); err != nil {
			t.Errorf("the answer %q gives %v", answer, err)
		}
	}
}

func TestCopyThatCannotBeSyncedLeavesNothing(t *testing.T) {
	f, at := library(t, smmtest.Tree{"a": "a"})
	replace(t, &fsync, func(*os.File) error { return diskFull[0] })
	to := at(disk.TemporaryPrefix + disk.PartialSuffix)
	if err := f.Copy(t.Context(), at("a"), to, nil); !errors.Is(err, disk.ErrNoRoom) {
		t.Errorf("error is %v, want %v", err, disk.ErrNoRoom)
	}
	if _, err := f.Stat(to); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("the partial copy is left: %v", err)
	}
}

func TestOneDrivesFilesAreRegular(t *testing.T) {
	for mode, want := range map[fs.FileMode]bool{
		0o644: true, fs.ModeIrregular | 0o666: true,
		fs.ModeDir | fs.ModeIrregular: false, fs.ModeNamedPipe: false, fs.ModeDevice: false, fs.ModeSymlink: false,
	} {
		if isRegular(mode) != want {
			t.Errorf("isRegular(%v) is not %t", mode, want)
		}
	}
}

func TestVolumesOfOtherSystems(t *testing.T) {
	for _, test := range []struct{ got, want disk.Volume }{
		{volumeOfType("FUSE-rclone"), disk.Volume{CachesNames: true}},
		{volumeOfType("NTFS"), disk.Volume{}},
		{macVolume("apfs", "/dev/disk3s5"), disk.Volume{}},
		{macVolume("exfat", "/dev/disk4s1"), disk.Volume{MovesAppleDouble: true}},
		{macVolume("macfuse", "drive:TV"), disk.Volume{CachesNames: true, MovesAppleDouble: true}},
		{macVolume("macfuse", "me@nas:/tv"), disk.Volume{MovesAppleDouble: true}},
		{macVolume("nfs", "localhost:/"), disk.Volume{CachesNames: true, MovesAppleDouble: true}},
		{macVolume("nfs", "nas:/tv"), disk.Volume{MovesAppleDouble: true}},
	} {
		if test.got != test.want {
			t.Errorf("got %+v, want %+v", test.got, test.want)
		}
	}
}

func TestResolveTakesRelativeAndHomePaths(t *testing.T) {
	f, at := library(t, smmtest.Tree{"dir/": ""})
	t.Chdir(at("dir"))
	t.Setenv("HOME", at("dir"))
	t.Setenv("USERPROFILE", at("dir"))
	for typed, want := range map[string]string{".": "dir", "../x/y": "x/y", "S.W.A.T.": "dir/S.W.A.T.", "~": "dir", "~/TV": "dir/TV", "~x": "dir/~x"} {
		if got, err := f.Resolve(typed); got != at(want) || err != nil {
			t.Errorf("Resolve(%q) = %q, %v; want %q", typed, got, err, at(want))
		}
	}
	t.Setenv("HOME", "")
	t.Setenv("USERPROFILE", "")
	if _, err := New("~/TV"); !errors.Is(err, smm.ErrInvalidInput) {
		t.Errorf("with no home folder the error is %v", err)
	}
}
