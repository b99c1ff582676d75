package main

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/folderkit/folderkit/examples/internal/shell"
	"github.com/folderkit/folderkit/examples/internal/state"
	"github.com/folderkit/folderkit/renametask"
	"github.com/folderkit/folderkit/renametask/sqlitestore"
	"github.com/folderkit/folderkit/smm"
)

// A history is the store of tasks, for a program that has no library of its own.
// Each command makes a service for just the folders that it is about.
type history struct {
	*sqlitestore.Store
	line    *commandLine
	finder  *smm.ShowFinder // nil without -catalog
	scratch string          // the store's folder, if it is only for this run
}

// open opens the store. A command that stores nothing leaves nothing behind, not
// even an empty history. A catalogue's answers are worth keeping, though.
func (l *commandLine) open(ctx context.Context, stores bool) (_ *history, err error) {
	h, dir, catalog := &history{line: l}, *l.stateDir, ""
	if l.catalog != nil {
		catalog = *l.catalog
	}
	if _, err := state.OpenCatalog(catalog, nil); err != nil {
		return nil, l.refuse(err.Error())
	}
	if !stores && catalog == "" && state.IsUnused(dir) {
		if h.scratch, err = os.MkdirTemp("", "smmctl"); err != nil {
			return nil, err
		}
		dir = h.scratch
	}
	if h.Store, err = state.OpenStore(ctx, dir); err == nil {
		h.finder, err = state.OpenCatalog(catalog, h.Store)
	}
	if err != nil {
		h.close()
		return nil, err
	}
	return h, nil
}

func (h *history) close() {
	if h.Store != nil {
		_ = h.Close()
	}
	if h.scratch != "" {
		_ = os.RemoveAll(h.scratch)
	}
}

// service returns the service that reaches these library folders, and no others.
func (h *history) service(roots ...string) (*renametask.Service, error) {
	svc, err := state.NewService(h.Store, roots...)
	if err != nil {
		return nil, err
	}
	if h.line.soleWriter {
		svc = svc.WithSoleWriter()
	}
	bar := h.line.console.bar
	return svc.WithCatalog(h.finder).WithFolderProgress(bar.folders).WithProgress(bar.manyFiles).WithCopyProgress(bar.bytes), nil
}

// parents returns the folders that hold the paths, which are a command's library.
func parents(paths []string) (dirs []string) {
	seen := map[string]bool{}
	for _, path := range paths {
		if dir := filepath.Dir(path); !seen[dir] {
			seen[dir], dirs = true, append(dirs, dir)
		}
	}
	return dirs
}

// serviceFor returns a task, and the service that reaches its own library folders.
func (h *history) serviceFor(ctx context.Context, id string) (*renametask.Service, renametask.Task, error) {
	t, err := h.Task(ctx, strings.ToLower(strings.TrimSpace(id)))
	if errors.Is(err, renametask.ErrTaskNotFound) {
		err = &smm.Error{Kind: renametask.ErrTaskNotFound, Subject: id, Advice: "this state folder has no such task", Remedy: renametask.ListTasks}
	}
	if err != nil {
		return nil, t, err
	}
	svc, err := h.service(t.Roots...)
	return svc, t, err
}

// recover puts back what a killed process left half done, so that what is printed
// is true of the disk. A task that it cannot reach is printed as under way.
func (h *history) recover(ctx context.Context) error {
	underway, err := h.Tasks(ctx, renametask.Query{Underway: true}, "", 0)
	for _, t := range underway {
		if svc, err := h.service(t.Roots...); err == nil {
			_ = svc.Recover(ctx)
		}
	}
	return err
}

// command spells a command line that works on this history.
func (h *history) command(name string, args ...string) string {
	words := []string{"smmctl", name}
	if dir := *h.line.stateDir; dir != "" {
		words = append(words, "-state", shell.Quote(dir))
	}
	if h.line.soleWriter {
		words = append(words, "-sole-writer")
	}
	return strings.Join(append(words, args...), " ")
}

// sayHowToUndo takes the tasks in the order in which they were applied.
func (h *history) sayHowToUndo(applied ...renametask.Task) {
	const fewTasks = 3
	c := h.line.console
	var ids []string
	for i := range applied {
		ids = append(ids, applied[len(applied)-1-i].ID)
	}
	if c.brief() && len(ids) > fewTasks {
		ids = []string{"-last"}
	}
	if len(ids) > 0 {
		c.command("To undo", h.command("undo", ids...))
	}
}
