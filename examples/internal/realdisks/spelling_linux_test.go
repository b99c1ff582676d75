package realdisks_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/folderkit/folderkit/examples/internal/mcptest"
	"github.com/folderkit/folderkit/renametask"
	"github.com/folderkit/folderkit/renametask/sqlitestore"
	"github.com/folderkit/folderkit/smm"
)

// A history is an applied task, the rename of its folder, an open task and one that was killed.
type history struct{ files, folder, open, killed string }

// storedAsTyped leaves what an earlier release did when TV was typed as tv. It makes a
// history in a folder that is called tv, and then changes that name's case.
func storedAsTyped(u *user, disk string) (h history) {
	t, ctx, typed := u.T, u.Context(), filepath.Join(disk, "tv")
	must(t, tree{"Harbour/a.mkv": "a", "Harbour/b.mkv": "b", "Lantern/c.mkv": "c", "Lantern/d.mkv": "d"}.Write(typed))
	store, err := sqlitestore.Open(ctx, u.state)
	must(t, err)
	defer store.Close()
	svc := renametask.New(smm.NewLibrary(openFS(t, typed)), store)
	id := func(task renametask.Task, err error) string {
		must(t, err)
		return task.ID
	}
	begin := func(folder string, renames ...smm.Rename) string {
		_, err := svc.Recognize(ctx, filepath.Join(typed, folder), smm.Hints{Type: smm.TVShow, Title: "A given title"})
		must(t, err)
		return id(svc.Begin(ctx, filepath.Join(typed, folder), renametask.BeginOptions{Renames: renames}))
	}
	h.files = id(svc.End(ctx, begin("Harbour", smm.Rename{From: "a.mkv", To: "S1/x.mkv"})))
	h.open = begin("Harbour", smm.Rename{From: "b.mkv", To: "y.mkv"})
	h.folder = id(svc.RenameFolder(ctx, typed+"/Harbour", typed+"/New/Harbour Lights"))
	h.killed = begin("Lantern", smm.Rename{From: "c.mkv", To: "d.mkv"}, smm.Rename{From: "d.mkv", To: "c.mkv"})
	func() {
		defer func() { _ = recover() }()
		_, _ = svc.WithProgress(func(int, int) { panic("killed") }).End(ctx, h.killed)
	}()
	must(t, os.Rename(typed, typed+"2"))
	must(t, os.Rename(typed+"2", filepath.Join(disk, "TV")))
	return h
}

func TestHistoryStoredInAnotherCaseOpensWhole(t *testing.T) {
	want := tree{"Harbour/a.mkv": "a", "Harbour/y.mkv": "b", "Lantern/c.mkv": "d", "Lantern/d.mkv": "c"}
	t.Run("smmctl", func(t *testing.T) {
		t.Parallel()
		u, disk := newUser(t), exFAT(t)
		h := storedAsTyped(u, disk)
		if got := u.ok("tasks", disk+"/TV/New"); !strings.Contains(got, h.files) {
			t.Errorf("the tasks are listed as:\n%s", got)
		}
		u.ok("apply", h.open)
		u.ok("apply", h.killed)
		u.ok("undo", h.files, h.folder)
		holds(t, disk+"/TV", want)
	})
	t.Run("smm-mcp", func(t *testing.T) {
		t.Parallel()
		u, disk := newUser(t), exFAT(t)
		h := storedAsTyped(u, disk)
		c := u.serve(disk + "/tv")
		if got := c.OK("get-media-metadata", mcptest.Args{"path": disk + "/tv/Lantern"}); !strings.Contains(got.Text, "A given title") {
			t.Errorf("the metadata is %s", got.Text)
		}
		c.OK("end-rename-task", mcptest.Args{"taskId": h.open})
		c.OK("end-rename-task", mcptest.Args{"taskId": h.killed})
		c.OK("undo-rename-task", mcptest.Args{"taskId": h.folder})
		c.OK("undo-rename-task", mcptest.Args{"taskId": h.files})
		holds(t, disk+"/TV", want)
	})
}

func TestHistoryStaysWhereTheDiskTellsCaseApart(t *testing.T) {
	t.Parallel()
	u, disk := newUser(t), newDir(t)
	h := storedAsTyped(u, disk)
	u.serve(disk+"/TV").Fails("undo-rename-task", mcptest.Args{"taskId": h.files}, "task not found")
}
