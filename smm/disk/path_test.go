package disk_test

import (
	"path/filepath"
	"testing"

	"pgregory.net/rapid"

	"github.com/folderkit/folderkit/smm/disk"
	"github.com/folderkit/folderkit/smm/smmtest"
)

func TestSplitAndJoinAgreeWithFilepath(t *testing.T) {
	names := rapid.SliceOfN(rapid.SampledFrom([]string{"a", "b c", "..d", "e.", "é"}), 1, 4)
	rapid.Check(t, func(t *rapid.T) {
		path := smmtest.Path("/") + filepath.Join(names.Draw(t, "names")...)
		dir, name := disk.Split(path)
		if dir != filepath.Dir(path) || name != filepath.Base(path) || disk.Join(dir, name) != path {
			t.Fatalf("%q splits into %q and %q, which join into %q", path, dir, name, disk.Join(dir, name))
		}
	})
}

// This is the reason for having Split and Join, which a run calls several times a file.
func BenchmarkSplitAndJoin(b *testing.B) {
	path := smmtest.Path("/mnt/media/TV/Harbour Lights (2019)/Season 01/Harbour Lights - S01E01 - Low Tide.mkv")
	b.Run("disk", func(b *testing.B) {
		for b.Loop() {
			disk.Join(disk.Split(path))
		}
	})
	b.Run("filepath", func(b *testing.B) {
		for b.Loop() {
			filepath.Join(filepath.Dir(path), filepath.Base(path))
		}
	})
}
