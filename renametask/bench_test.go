package renametask_test

import (
	"fmt"
	"testing"

	"github.com/folderkit/folderkit/renametask"
)

// benchShow returns a real show of n episodes, 50 a season, and renames for them all.
func benchShow(b *testing.B, n int) (*world, []string) {
	before, pairs := tree{}, make([]string, n)
	for i := range n {
		season, episode := i/50+1, i%50+1
		from := fmt.Sprintf("Season %02d/harbour.lights.s%02de%02d.1080p.web.h264-grp.mkv", season, season, episode)
		before[from], pairs[i] = "", fmt.Sprintf("%s>Season %02d/Harbour Lights - S%02dE%02d.mkv", from, season, season, episode)
	}
	return onDisk(b, b.TempDir(), before), pairs
}

// Each round goes through a whole task, and times the one call that it is named for.
func BenchmarkTask(b *testing.B) {
	for _, n := range []int{100, 10_000} {
		for _, timed := range []string{"Add", "Preview", "End", "Undo"} {
			b.Run(fmt.Sprintf("%s/%d", timed, n), func(b *testing.B) {
				w, pairs := benchShow(b, n)
				entries := renames(pairs...)
				step := func(name string, call func() error) {
					if name == timed {
						b.StartTimer()
						defer b.StopTimer()
					}
					w.must(call())
				}
				b.ReportAllocs()
				b.ResetTimer()
				b.StopTimer()
				for range b.N {
					id := w.begin()
					step("Add", func() error { return w.Add(w.ctx, id, entries...) })
					step("Preview", func() error { return second(w.Preview(w.ctx, id)) })
					step("End", func() error { return w.end(id) })
					step("Undo", func() error { return w.undo(id) })
				}
			})
		}
	}
}

func BenchmarkRenameFolder(b *testing.B) {
	w, _ := benchShow(b, 100)
	for b.Loop() {
		task, err := w.RenameFolder(w.ctx, w.show, w.at("New"))
		w.must(err)
		w.must(second(w.Undo(w.ctx, task.ID, renametask.UndoOptions{})))
	}
}
