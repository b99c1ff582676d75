package renametask_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/folderkit/folderkit/renametask"
	"github.com/folderkit/folderkit/renametask/sqlitestore"
	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/osfs"
)

// BenchmarkLibrary works on 100 shows of 50 episodes with subtitles, on a real disk.
func BenchmarkLibrary(b *testing.B) {
	h := &home{TB: b}
	tv := filepath.Join(b.TempDir(), "TV")
	for show := range 100 {
		title := fmt.Sprintf("Harbour Qu%c%c", 'a'+show/26, 'a'+show%26)
		h.ok(os.MkdirAll(filepath.Join(tv, title), 0o755))
		for i := range 50 {
			stem := filepath.Join(tv, title, fmt.Sprintf("Harbour.%s.S%02dE%02d.1080p.WEB.x264-GRP", title[8:], 1+i/10, 1+i%10))
			h.ok(os.WriteFile(stem+".mkv", nil, 0o644))
			h.ok(os.WriteFile(stem+".en.srt", nil, 0o644))
		}
	}
	fsys, err := osfs.New(tv)
	h.ok(err)
	store, err := sqlitestore.Open(b.Context(), b.TempDir())
	h.ok(err)
	defer store.Close()
	h.svc = renametask.New(smm.NewLibrary(fsys), store)
	plan := func(b *testing.B, renames int) *renametask.TidyPlan {
		plan, err := h.svc.PlanTidy(b.Context(), []string{tv}, renametask.TidyOptions{})
		if err != nil || plan.Totals().Renames != renames {
			b.Fatalf("want %d renames: %v", renames, err)
		}
		return plan
	}
	apply := func(b *testing.B) {
		if tasks, err := h.svc.Tidy(b.Context(), plan(b, 5000)); len(tasks) != 1 {
			b.Fatalf("got %d tasks: %v", len(tasks), err)
		}
	}

	b.Run("preview", func(b *testing.B) {
		for b.Loop() {
			plan(b, 5000)
		}
	})
	b.Run("apply", func(b *testing.B) {
		for b.Loop() {
			apply(b)
			b.StopTimer()
			if _, err := h.svc.UndoLast(b.Context(), renametask.UndoOptions{}); err != nil {
				b.Fatal(err)
			}
			b.StartTimer()
		}
	})
	b.Run("nothing-to-do", func(b *testing.B) {
		apply(b)
		for b.Loop() {
			plan(b, 0)
		}
	})
}
