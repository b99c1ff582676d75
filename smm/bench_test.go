package smm_test

import (
	"fmt"
	"testing"

	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/osfs"
	"github.com/folderkit/folderkit/smm/smmtest"
)

// realLibrary returns a library on disk with n files, so many to a folder.
func realLibrary(b *testing.B, n, perFolder int) (*smm.Library, string) {
	tree, dir := smmtest.Tree{}, b.TempDir()
	for i := range n {
		folder := i / perFolder
		tree[fmt.Sprintf("Show %04d/Season %02d/Show - S%02dE%05d - A Title.mkv", folder/5, folder%5, folder%5, i%perFolder)] = ""
	}
	if err := tree.Write(dir); err != nil {
		b.Fatal(err)
	}
	fsys, err := osfs.New(dir)
	if err != nil {
		b.Fatal(err)
	}
	return smm.NewLibrary(fsys), fsys.Roots()[0]
}

func BenchmarkListFiles(b *testing.B) {
	for _, size := range []struct{ n, perFolder int }{{1000, 20}, {20_000, 20}, {100_000, 20}, {100_000, 100_000}} {
		b.Run(fmt.Sprintf("%d files, %d a folder", size.n, size.perFolder), func(b *testing.B) {
			lib, root := realLibrary(b, size.n, size.perFolder)
			for _, opts := range []smm.ListOptions{{}, {Limit: 1000, After: "Show 0000/Season 00/Show - S00E00010"}} {
				b.Run(fmt.Sprint("limit ", opts.Limit), func(b *testing.B) {
					b.ReportAllocs()
					for b.Loop() {
						if _, err := lib.ListFiles(b.Context(), root, opts); err != nil {
							b.Fatal(err)
						}
					}
				})
			}
		})
	}
}

func BenchmarkFolderExists(b *testing.B) {
	lib, root := realLibrary(b, 100, 20)
	for b.Loop() {
		if ok, err := lib.FolderExists(b.Context(), root+"/Show 0000/Season 01"); !ok {
			b.Fatal(err)
		}
	}
}
