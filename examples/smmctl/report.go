package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/folderkit/folderkit/smm"
)

// report prints nothing for a folder that is tidy, so that the others stand out.
func (t *tidier) report(dir string, o outcome) {
	if o.err != nil {
		o.newName = ""
	}
	changes := len(o.renames) > 0 || o.newName != ""
	if changes || len(o.skipped) > 0 {
		t.console.line("%s  [%s]", dir, describe(o.metadata))
		slices.SortFunc(o.renames, func(a, b smm.Rename) int { return strings.Compare(a.To, b.To) })
		if o.newName != "" {
			o.renames = append(o.renames, smm.Rename{From: "(the folder)", To: o.newName})
			t.files--
		}
		for i, s := range o.skipped {
			o.skipped[i].Reason = commandWords.Replace(s.Reason)
		}
		t.console.renames(o.renames, o.skipped)
		t.console.line("")
	}
	t.files, t.skipped = t.files+len(o.renames), t.skipped+len(o.skipped)
	named, _ := errors.AsType[*smm.Error](o.err)
	switch {
	case errors.Is(o.err, context.Canceled):
	case named != nil && named.Subject == dir:
		t.refuse(o.err)
	case o.err != nil:
		t.refuse(fmt.Errorf("%s: %w", smm.Quote(dir), o.err))
	case changes:
		t.changed++
	default:
		t.unchanged++
	}
}

func describe(m smm.Metadata) string {
	if m.Type == smm.Movies {
		return "loose films"
	}
	text := string(m.Type) + ": " + m.Title
	if m.Year != 0 {
		text += ", " + strconv.Itoa(m.Year)
	}
	return text
}

func (t *tidier) summarize() {
	parts := []string{"Nothing to rename"}
	if t.changed+t.files > 0 {
		verb := "Would rename"
		if t.apply {
			verb = "Renamed"
		}
		parts[0] = fmt.Sprintf("%s %s in %s", verb, count(t.files, "file"), count(t.changed, "folder"))
	}
	if t.skipped > 0 {
		parts = append(parts, strconv.Itoa(t.skipped)+" skipped")
	}
	if t.unchanged > 0 && t.changed+t.unchanged+t.failed > 1 {
		parts = append(parts, count(t.unchanged, "folder")+" unchanged")
	}
	if t.failed > 0 {
		parts = append(parts, count(t.failed, "folder")+" failed")
	}
	t.console.line("%s.", strings.Join(parts, "; "))
	if slices.Reverse(t.tasks); len(t.tasks) > 0 {
		t.console.line("To undo: %s", command("undo", t.dir, t.tasks...))
	} else if t.changed+t.files > 0 {
		t.console.line("Nothing was changed. Add -apply to rename.")
	}
}
