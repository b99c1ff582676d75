package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/folderkit/folderkit/renametask"
	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/disk"
)

const aboutFile = `Prints where each finished video under PATH belongs in the library, with its subtitles.
Nothing changes without -apply. With it, the whole run is one task that can be undone.`

// pastTense words each mode of filing.
var pastTense = map[renametask.Mode]string{renametask.ModeLink: "Linked", renametask.ModeMove: "Moved", renametask.ModeCopy: "Copied"}

func file(ctx context.Context, c *console, args []string) error {
	opts := renametask.FilingOptions{Mode: renametask.ModeLink}
	line := c.commandLine("file", "PATH...", aboutFile)
	apply := line.Bool("apply", false, "file the downloads")
	line.StringVar(&opts.TV, "tv", "", "the `folder` that holds the shows' folders")
	line.StringVar(&opts.Movies, "movies", "", "the `folder` that holds the films' folders")
	line.Func("mode", "`how` to file: link (the default; the download stays and can seed), move or copy", func(text string) error {
		return opts.Mode.UnmarshalText([]byte(text))
	})
	line.DurationVar(&opts.Settle, "settle", smm.DefaultSettle, "leave a video that was written to within this `time` (default 2m); 0 when a client says that it has finished")
	line.namingFlags(&opts.Naming)
	line.scanFlags(&opts.Exclude)
	line.soleWriterFlag()
	args, err := line.parse(args)
	switch {
	case err != nil:
		return err
	case opts.TV == "" && opts.Movies == "":
		return line.refuse("give the library's folder with -tv, -movies or both")
	case opts.Settle < 0:
		return line.refuse("-settle cannot be negative")
	}
	if err := opts.Naming.Check(); err != nil {
		return line.refuse(err.Error())
	}
	from, roots, err := filingFolders(args, &opts.FilingOptions)
	if err != nil {
		return err
	}

	h, err := line.open(ctx, *apply)
	if err != nil {
		return err
	}
	defer h.close()
	svc, err := h.service(roots...)
	if err != nil {
		return err
	}
	var plan *renametask.FilingPlan
	var task renametask.Task
	if *apply {
		if err := h.recover(ctx, append([]string{opts.TV, opts.Movies}, from...)); err != nil {
			return err
		}
		plan, task, err = svc.FileNow(ctx, from, opts)
	} else {
		plan, err = svc.PlanFiling(ctx, from, opts)
	}
	if plan == nil {
		return err
	}
	var applied []renametask.Task
	if err == nil && task.ID != "" {
		applied = append(applied, task)
	}

	switch {
	case c.json:
		c.printJSON(fileJSON(plan, *apply && err == nil, applied, err))
	case err == nil:
		c.filing(plan.Filing, from)
		c.filingTotals(plan, *apply)
		h.sayHowToUndo(applied...)
	case !*apply:
		c.filing(plan.Filing, from) // what another mode would do
	}
	return err
}

// filingFolders resolves the downloads and the library's folders, and returns the
// folders that the task may reach. One run is one task, so one bad path stops it.
func filingFolders(args []string, opts *smm.FilingOptions) (from, roots []string, err error) {
	places, errs := locate(args)
	for _, p := range places {
		from = append(from, p.resolved)
	}
	roots = parents(from)
	for _, dir := range []*string{&opts.TV, &opts.Movies} {
		if *dir == "" {
			continue
		}
		p, err := locateOne(*dir)
		if err != nil {
			errs = append(errs, err)
		}
		*dir, roots = p.resolved, append(roots, p.resolved)
	}
	return from, roots, errors.Join(errs...)
}

func (c *console) filing(filing smm.Filing, from []string) {
	// A terminal has no room to repeat the downloads' folder on every line.
	download := func(path string) string {
		if c.out.columns > 0 && len(from) == 1 {
			if path == from[0] {
				return filepath.Base(path)
			}
			return below(from[0], path)
		}
		return path
	}
	var lookups lookupList
	for _, folder := range filing.Folders {
		lookups.add(folder.Metadata, folder.Lookup)
		if len(folder.Files) > 0 {
			c.filingFolder(folder, download)
		}
	}
	skipped := make([]smm.Skip, len(filing.Skipped))
	for i, s := range filing.Skipped {
		s.Path = download(s.Path)
		skipped[i] = s
	}
	if c.out.columns > 0 {
		skips := skipList{}
		skips.add("", skipped)
		c.skips(skips)
	} else if len(skipped) > 0 {
		c.line("Not filed")
		c.renames(nil, nil, skipped)
		c.line("")
	}
	c.lookups(lookups)
}

func (c *console) filingFolder(folder smm.FilingFolder, download func(path string) string) {
	dir, about := folder.Metadata.Folder, describe(folder.Metadata)
	if folder.New {
		about += "; a new folder"
	}
	c.heading(dir, about)
	var videos, sidecars []smm.Rename
	for _, f := range folder.Files {
		if r := (smm.Rename{From: download(f.From), To: below(dir, f.To)}); f.Sidecar {
			sidecars = append(sidecars, r)
		} else {
			videos = append(videos, r)
		}
	}
	c.renames(videos, sidecars, nil)
	for _, f := range folder.Files {
		if f.Beside != "" {
			c.print(indent, span{"another version stays: ", attention}, span{text: below(dir, f.Beside)})
		}
	}
	c.line("")
}

// below returns path relative to dir, or as it is if it lies elsewhere.
func below(dir, path string) string {
	if rel, _ := disk.Within(dir, path); rel != "" {
		return filepath.ToSlash(rel)
	}
	return path
}

func (c *console) filingTotals(plan *renametask.FilingPlan, applied bool) {
	t, verb := plan.Totals(), "Would "+string(plan.Mode)
	if applied {
		verb = pastTense[plan.Mode]
	}
	parts := []string{"Nothing to file"}
	files := t.Renames + t.Sidecars
	if files > 0 {
		parts[0] = fmt.Sprintf("%s %s into %s", verb, count(files, "file"), count(t.Changed, "folder"))
	}
	c.print(0, span{strings.Join(append(parts, c.skipTotal(t)...), "; ") + ".", strong})
	if !applied && files > 0 {
		c.line("Nothing was changed. Add -apply to file them.")
	}
}
