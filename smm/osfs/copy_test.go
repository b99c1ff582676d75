package osfs_test

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/folderkit/folderkit/smm/disk"
	"github.com/folderkit/folderkit/smm/osfs"
)

// largeFile returns a filesystem with one file of random bytes, and a name for its copy.
func largeFile(t testing.TB, size int) (fsys *osfs.FS, from, to string, data []byte) {
	fsys, err := osfs.New(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	data = make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	from = filepath.Join(fsys.Roots()[0], "a.mkv")
	if err := os.WriteFile(from, data, 0o666); err != nil {
		t.Fatal(err)
	}
	return fsys, from, filepath.Join(fsys.Roots()[0], disk.TemporaryPrefix+"1"+disk.PartialSuffix), data
}

func TestCopyInSeveralSteps(t *testing.T) {
	fsys, from, to, data := largeFile(t, 17<<20+1)
	var reports []int64
	if err := fsys.Copy(t.Context(), from, to, func(n int64) { reports = append(reports, n) }); err != nil {
		t.Fatal(err)
	}
	if got, err := os.ReadFile(to); !bytes.Equal(got, data) || err != nil {
		t.Errorf("the copy has %d bytes and differs; error %v", len(got), err)
	}
	if !slices.IsSorted(reports) || slices.Max(reports) != int64(len(data)) {
		t.Errorf("progress was %v", reports)
	}
}

func TestCopyThatIsDisturbedLeavesNothing(t *testing.T) {
	fsys, from, to, _ := largeFile(t, 9<<20)
	ctx, cancel := context.WithCancel(t.Context())
	for _, test := range []struct {
		name    string
		disturb func()
		want    error
	}{
		{"the file grows", func() { _ = os.Truncate(from, 10<<20) }, disk.ErrFileChanged},
		{"the file shrinks", func() { _ = os.Truncate(from, 9<<20) }, disk.ErrFileChanged},
		{"it is cancelled", cancel, context.Canceled},
	} {
		if err := fsys.Copy(ctx, from, to, func(int64) { test.disturb() }); !errors.Is(err, test.want) {
			t.Errorf("%s: error is %v, want %v", test.name, err, test.want)
		}
		if _, err := fsys.Stat(to); !errors.Is(err, fs.ErrNotExist) {
			t.Fatalf("%s: the partial copy is left: %v", test.name, err)
		}
	}
}

func BenchmarkCopy(b *testing.B) {
	fsys, from, to, data := largeFile(b, 256<<20)
	b.SetBytes(int64(len(data)))
	b.ReportAllocs()
	for b.Loop() {
		if err := errors.Join(fsys.Copy(b.Context(), from, to, nil), fsys.RemovePartial(to)); err != nil {
			b.Fatal(err)
		}
	}
}
