//go:build unix

package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/folderkit/folderkit/smm/disk"
	"github.com/folderkit/folderkit/smm/smmtest"
)

func TestNamesStayTextOnATerminal(t *testing.T) {
	h := newHome(t, "Sh\x1b[2Jow/S01E01 - \x1b]0;x\a.mkv", "Sh\x1b[2Jow/a\nb.mkv")
	out := h.run(0, "tidy", "-apply", "Sh\x1b[2Jow")
	out += h.run(0, "tasks") + h.run(0, "show", h.undoIDs(out)[0]) + h.run(1, "tidy", "\x1b[31m")
	if h.says(out, `\x1b[2J`, `a\nb.mkv`); strings.ContainsAny(out, "\x1b\a\r") {
		t.Errorf("raw control characters in %q", out)
	}
}

func TestApplyDoesNotFollowALinkOutOfTheTasksLibrary(t *testing.T) {
	h := newHome(t, "Show/S01E01.mkv")
	id := h.suggested("Show")
	h.write(filepath.Dir(h.root), smmtest.Tree{"elsewhere/": "", "tv/Show/Season 01": "-> ../../elsewhere"})
	h.says(h.run(1, "apply", id), "outside the library")
}

// midRename returns a tidy of two folders that has begun to move the first one's files.
func midRename(t *testing.T) (h *home, before smmtest.Tree, tidy *exec.Cmd, out *bytes.Buffer) {
	files := []string{"Later/S01E01.mkv"}
	for i := range 4000 {
		files = append(files, fmt.Sprintf("Show/S%02dE%02d.mkv", i/50+1, i%50+1))
	}
	h, out = newHome(t, files...), new(bytes.Buffer)
	before, tidy = h.read(h.root), h.program("tidy", "-apply", "Show", "Later")
	tidy.Stdout, tidy.Stderr = out, out
	startUntil(t, tidy, func() bool {
		_, err := os.Stat(filepath.Join(h.root, "Show/Season 01/Show - S01E01.mkv"))
		return err == nil
	})
	return h, before, tidy, out
}

// startUntil starts a command, and returns as soon as its work shows on the disk.
func startUntil(t *testing.T, cmd *exec.Cmd, shows func() bool) {
	t.Helper()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	for deadline := time.Now().Add(time.Minute); !shows(); {
		if time.Now().After(deadline) {
			_ = cmd.Process.Kill()
			t.Fatalf("nothing changed: %v\n%s", cmd.Wait(), cmd.Stdout)
		}
	}
}

func TestCtrlCLetsTheRunningRenameFinish(t *testing.T) {
	h, before, tidy, out := midRename(t)
	_ = tidy.Process.Signal(os.Interrupt)
	if tidy.Wait() == nil {
		t.Skip("it was done before the signal came")
	}
	h.says(out.String(), "Renamed 4000 files in 1 folder; 1 folder not reached.", "interrupted")
	h.run(0, "undo", h.undoIDs(out.String())...)
	h.holds(before)
}

func TestCtrlCTakesACopyBack(t *testing.T) {
	h, out := newHome(t, "TV/Ebb/Season 01/Ebb - S01E01.mkv", "Downloads/Ebb.S01E02.mkv", "Downloads/Ebb.S01E03.mkv"), new(bytes.Buffer)
	for i := range 2000 {
		name := fmt.Sprintf("Downloads/Fog.S%02dE%02d.mkv", i/50+1, i%50+1)
		h.write(h.root, smmtest.Tree{name: name})
	}
	before := h.read(h.root)
	file := h.program("file", "-apply", "-mode", "copy", "-settle", "0", "-tv", "TV", "Downloads")
	file.Stdout, file.Stderr = out, out
	startUntil(t, file, func() bool {
		copies, _ := filepath.Glob(filepath.Join(h.root, "TV", "*", "*", disk.TemporaryPrefix+"*"+disk.PartialSuffix))
		return len(copies) > 0
	})
	_ = file.Process.Signal(os.Interrupt)
	if file.Wait() == nil {
		t.Skip("it was done before the signal came")
	}
	h.says(out.String(), "interrupted; nothing is left half done")
	if file.ProcessState.ExitCode() != 1 {
		t.Errorf("it ended with %v", file.ProcessState)
	}
	h.holds(before)
	h.says(h.run(0, "file", "-settle", "0", "-tv", "TV", "Downloads"), "Would link 2002 files")
}

func TestKilledTaskIsRecovered(t *testing.T) {
	h, before, tidy, _ := midRename(t)
	_ = tidy.Process.Kill()
	_ = tidy.Wait()
	preview, _ := h.program("tidy", "Show").CombinedOutput()
	if strings.Contains(h.run(0, "tasks"), "applied") {
		t.Skip("it was done before the signal came")
	}
	h.says(string(preview), "interrupted")
	h.holds(before)
}
