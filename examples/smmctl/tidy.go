package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/folderkit/folderkit/renametask"
	"github.com/folderkit/folderkit/smm"
)

const aboutTidy = `Prints the names that media servers expect. Each DIR is a whole library, a show or a film.
Nothing changes without -apply. With it, each DIR is one task that can be undone.`

func tidy(ctx context.Context, c *console, args []string) error {
	var opts renametask.TidyOptions
	line := c.commandLine("tidy", "DIR...", aboutTidy)
	apply := line.Bool("apply", false, "rename the files")
	line.BoolVar(&opts.RenameFolders, "rename-folder", false, "also give each show's or film's folder its suggested name")
	line.hintFlags(&opts.Hints)
	line.namingFlags(&opts.Naming)
	line.scanFlags(&opts.Exclude)
	line.soleWriterFlag()
	args, err := line.parse(args)
	if err != nil {
		return err
	}
	if err := errors.Join(opts.Hints.Check(), opts.Naming.Check()); err != nil {
		return line.refuse(err.Error())
	}
	if describesOneFolder(opts.Hints) && len(args) > 1 {
		return line.refuse(onlyForOneFolder)
	}
	dirs, lost, err := c.folders(args)
	if err != nil {
		return err
	}
	if describesOneFolder(opts.Hints) && len(dirs) > 1 {
		return line.refuse(onlyForOneFolder) // a pattern matched several
	}

	h, err := line.open(ctx, *apply)
	if err != nil {
		return err
	}
	defer h.close()
	svc, err := h.service(parents(dirs)...)
	if err != nil {
		return err
	}
	if *apply {
		if err := h.recover(ctx, dirs); err != nil {
			return err
		}
	}
	opts.Recover = *apply
	plan, err := svc.PlanTidy(ctx, dirs, opts)
	if err != nil {
		return err
	}
	var applied []renametask.Task
	if *apply {
		applied, err = svc.Tidy(ctx, plan)
	}

	// What was renamed before an interruption is printed too.
	plan.Folders = append(plan.Folders, lost...)
	if c.json {
		c.printJSON(tidyJSON(plan, *apply, applied))
		c.failures(plan.Folders)
	} else {
		c.tidyPlan(plan.Folders)
		c.failures(plan.Folders)
		c.tidyTotals(plan, *apply)
		h.sayHowToUndo(applied...)
	}
	if err == nil && plan.Totals().Failed > 0 {
		err = errReported
	}
	return err
}

const onlyForOneFolder = "-title, -year, -id, -alias and -seasons describe one DIR"

// tidyPlan prints nothing for a folder that is tidy, so that the others stand out.
func (c *console) tidyPlan(plans []smm.FolderPlan) {
	skips, lookups := skipList{}, lookupList{}
	for p := range eachFolder(plans) {
		lookups.add(p.Metadata, p.Lookup)
		skipsHere := p.Skipped
		if c.out.columns > 0 {
			skips.add(filepath.Base(p.Metadata.Folder), p.Skipped)
			skipsHere = nil
		}
		if len(p.Renames)+len(p.Sidecars)+len(p.Leftovers)+len(skipsHere) == 0 && p.NewName == "" {
			continue
		}
		c.heading(p.Metadata.Folder, describe(p.Metadata))
		c.renames(p.Renames, p.Sidecars, skipsHere)
		if p.NewName != "" {
			c.print(indent, span{text: "(the folder)  "}, span{arrow, faint}, span{p.NewName, added})
		}
		for _, leftover := range p.Leftovers {
			c.print(indent, span{text: leftover}, span{"  left over: it holds no video to keep", faint})
		}
		c.line("")
	}
	c.skips(skips)
	c.lookups(lookups)
}

func (c *console) tidyTotals(plan *renametask.TidyPlan, applied bool) {
	t, verb := plan.Totals(), "Would rename"
	if applied {
		verb = "Renamed"
	}
	parts := []string{"Nothing to rename"}
	switch files := t.Renames + t.Sidecars; {
	case files > 0:
		parts[0] = fmt.Sprintf("%s %s in %s", verb, count(files, "file"), count(t.Changed, "folder"))
	case t.FolderRenames > 0:
		parts[0] = verb + " " + count(t.FolderRenames, "folder")
	case t.Failed > 0 && applied:
		parts[0] = "Nothing was renamed"
	}
	parts = append(parts, c.skipTotal(t)...)
	if unchanged := t.Folders - t.Changed - t.Failed; unchanged > 0 && t.Folders > 1 {
		parts = append(parts, count(unchanged, "folder")+" unchanged")
	}
	interrupted := 0
	for p := range eachFolder(plan.Folders) {
		if errors.Is(p.Err, context.Canceled) {
			interrupted++
		}
	}
	if interrupted > 0 {
		parts = append(parts, count(interrupted, "folder")+" not reached")
	}
	if failed := t.Failed - interrupted; failed > 0 {
		parts = append(parts, count(failed, "folder")+" failed")
	}
	c.print(0, span{strings.Join(parts, "; ") + ".", strong})
	if !applied && t.Renames+t.Sidecars+t.FolderRenames > 0 {
		c.line("Nothing was changed. Add -apply to rename.")
	}
}
