package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/folderkit/folderkit/examples/internal/mcptest"
	"github.com/folderkit/folderkit/smm/smmtest"
)

// suggested has a running server open a task, as an assistant would.
func (h *home) suggested(folder string) string {
	h.t.Helper()
	server := mcptest.Start(h.t, mcptest.Options{Program: "smm-mcp", Args: []string{"-state", h.state, h.root}})
	server.OK("recognize-folder", mcptest.Args{"path": filepath.Join(h.root, folder)})
	var task struct{ TaskID string }
	server.OK("suggest-renames", mcptest.Args{"mediaFolderPath": filepath.Join(h.root, folder)}).Decode(&task)
	return task.TaskID
}

func TestReviewApplyAndUndoAnAssistantsTask(t *testing.T) {
	h := newHome(t, "Show/S01E01.mkv", "Show/S01E01.srt", "Show/S01E02.mkv")
	id := h.suggested("Show")
	h.says(h.run(0, "tasks", "Show"), id+"  open   2")
	h.says(h.run(0, "tasks", "Other"), "No tasks.")
	h.says(h.run(0, "show", id), "S01E01.srt  → Season 01/Show - S01E01.srt", "smmctl apply")
	h.says(h.run(1, "undo", id), "task not applied")
	h.says(h.run(0, "apply", id), "Renamed 2 files and 1 sidecar")
	h.says(h.run(0, "apply", id), "already")

	if err := os.Remove(filepath.Join(h.root, "Show/Season 01/Show - S01E02.mkv")); err != nil {
		t.Fatal(err)
	}
	h.says(h.run(1, "undo", id), "file not found", "-skip-missing")
	h.says(h.run(1, "undo", "unknown", id, "-skip-missing"), "task not found", "moved 1 file back")
	h.holds(smmtest.Tree{"Show/S01E01.mkv": "Show/S01E01.mkv", "Show/S01E01.srt": "Show/S01E01.srt"})
}

func TestConflictIsShownAndTheTaskCanBeCancelled(t *testing.T) {
	h := newHome(t, "Show/S01E01.mkv")
	id := h.suggested("Show")
	h.write(h.root, smmtest.Tree{"Show/Season 01/Show - S01E01.mkv": "new"})
	before := h.read(h.root)
	h.says(h.run(0, "show", id), "Conflict: destination already exists")
	h.says(h.run(1, "apply", id), "destination already exists")
	h.says(h.run(0, "cancel", id), "Cancelled")
	h.says(h.run(1, "apply", id), "task not open")
	h.holds(before)
}

func TestUndoTakesTheLatestTaskFirst(t *testing.T) {
	h := newHome(t, "Show/S01E01.mkv")
	before := h.read(h.root)
	first := h.undoIDs(h.run(0, "tidy", "-apply", "Show"))
	second := h.undoIDs(h.run(0, "tidy", "-apply", "-title", "Renamed", "Show"))
	h.run(0, "undo", first[0], second[0])
	h.holds(before)
}
