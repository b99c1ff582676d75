package main

import (
	"context"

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
