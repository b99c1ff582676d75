package main

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/folderkit/folderkit/smm"
)

const aboutReport = `Lists the episodes that are missing, and the episodes and films that have several files.
It changes nothing. Without -catalog it can see only the gaps inside a season.`

func report(ctx context.Context, c *console, args []string) error {
	var exclude []string
	line := c.commandLine("report", "DIR...", aboutReport)
	line.scanFlags(&exclude)
	args, err := line.parse(args)
	if err != nil {
		return err
	}
	dirs, lost, err := c.folders(args)
	if err != nil {
		return err
	}
	h, err := line.open(ctx, false)
	if err != nil {
		return err
	}
	defer h.close()
	svc, err := h.service(parents(dirs)...)
	if err != nil {
		return err
	}
	plans, err := svc.Report(ctx, dirs, exclude)
	if err != nil {
		return err
	}
	plans = append(plans, lost...)
	if c.json {
		c.printJSON(reportJSON(plans))
		c.failures(plans)
	} else {
		c.report(plans)
	}
	if slices.ContainsFunc(plans, func(p smm.FolderPlan) bool { return p.Err != nil }) {
		return errReported
	}
	return nil
}

func (c *console) report(plans []smm.FolderPlan) {
	var folders, incomplete, duplicated int
	var lookups lookupList
	for p := range eachFolder(plans) {
		lookups.add(p.Metadata, p.Lookup)
		if p.Err == nil && p.Metadata.Type != smm.TVShows {
			folders++
		}
		missing, duplicates, unread := p.Metadata.Missing(), p.Metadata.Duplicates(), unreadable(p)
		if len(missing)+len(duplicates)+len(unread) == 0 {
			continue
		}
		c.heading(p.Metadata.Folder, describe(p.Metadata))
		if len(missing) > 0 {
			c.print(indent, span{"missing: ", attention}, span{text: strings.Join(missing, ", ")})
			incomplete++
		}
		for _, d := range duplicates {
			c.print(indent, span{"duplicate: ", attention}, span{text: d.What})
			for _, path := range d.Paths {
				c.print(2*indent, span{text: path})
			}
		}
		for _, s := range unread {
			c.print(indent, span{"not read: ", attention}, span{text: s.Path + ": " + explainSkip(s)})
		}
		duplicated += len(duplicates)
		c.line("")
	}
	c.lookups(lookups)
	c.failures(plans)
	totals := fmt.Sprintf("Looked at %s: %d with missing episodes; %s.", count(folders, "folder"), incomplete, count(duplicated, "duplicate"))
	c.print(0, span{totals, strong})
}

// unreadable returns the folders about which a report can say nothing.
func unreadable(p *smm.FolderPlan) []smm.Skip {
	return slices.DeleteFunc(slices.Clone(p.Skipped), func(s smm.Skip) bool { return s.Code != smm.SkipUnreadable })
}
