package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/folderkit/folderkit/renametask"
)

const aboutUndo = `Moves the files of applied tasks back, the latest task first.
Each is undone whole or not at all, and one that fails does not stop the rest.`

func undo(ctx context.Context, c *console, args []string) error {
	var opts renametask.UndoOptions
	line := c.commandLine("undo", "[ID...]", aboutUndo)
	last := line.Bool("last", false, "undo the latest command, or call of an assistant, that changed files and is not yet undone")
	line.BoolVar(&opts.SkipMissing, "skip-missing", false, "leave out files that are gone or have changed since")
	line.verboseFlag()
	line.soleWriterFlag()
	ids, err := line.parse(args)
	switch {
	case err != nil:
		return err
	case *last == (len(ids) > 0):
		return line.refuse("it needs either ID or -last")
	}
	h, err := line.open(ctx, false)
	if err != nil {
		return err
	}
	defer h.close()
	if *last {
		latest, err := renametask.Last(ctx, h.Store)
		if err != nil {
			return err
		}
		for _, t := range latest {
			ids = append(ids, t.ID)
		}
	} else {
		ids = renametask.UndoOrder(ctx, h.Store, ids)
	}
	return h.each(ctx, ids, func(svc *renametask.Service, id string) error {
		t, err := svc.Undo(ctx, id, opts)
		if err == nil {
			c.line("Undid %s: %s.", id, describeUndone(t))
		}
		return err
	})
}

func describeUndone(t renametask.Task) string {
	if r, ok := t.Rename(); ok {
		return r.To + " is " + r.From + " again"
	}
	if t.Kind == renametask.KindFiling && t.Restored < t.Files {
		return "took " + count(t.Restored, "file") + " out of the library, and left " + count(t.Files-t.Restored, "file") + " alone"
	}
	if t.Kind == renametask.KindFiling {
		return "took " + count(t.Restored, "file") + " out of the library; the downloads are where they were"
	}
	text := "moved " + count(t.Restored, "file") + " back in " + t.Folder
	if t.Sidecars > 0 {
		text += ", with the sidecars"
	}
	return text
}

func cancel(ctx context.Context, c *console, args []string) error {
	line := c.commandLine("cancel", "ID...", "Closes open tasks, moving nothing. It gives up on a stuck one once its files are back.")
	line.soleWriterFlag()
	ids, err := line.parse(args)
	if err != nil {
		return err
	}
	h, err := line.open(ctx, false)
	if err != nil {
		return err
	}
	defer h.close()
	return h.each(ctx, renametask.UndoOrder(ctx, h.Store, ids), func(svc *renametask.Service, id string) error {
		err := svc.Cancel(ctx, id)
		if err == nil {
			c.line("Cancelled %s.", id)
		}
		return err
	})
}

// each works through tasks, and goes on past one that fails.
func (h *history) each(ctx context.Context, ids []string, do func(svc *renametask.Service, id string) error) (result error) {
	c := h.line.console
	for _, id := range ids {
		if err := ctx.Err(); err != nil {
			return err
		}
		svc, t, err := h.serviceFor(ctx, id)
		if err == nil {
			err = do(svc, t.ID)
		}
		if err != nil && len(ids) > 1 {
			err = fmt.Errorf("task %s: %w", id, err)
		}
		if errors.Is(err, context.Canceled) {
			return err
		} else if err != nil {
			c.fail(err)
			result = errReported
		}
		c.flush()
	}
	return result
}
