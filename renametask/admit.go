package renametask

import (
	"cmp"
	"context"
	"path/filepath"
	"strings"

	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/disk"
)

// fewEntries is the most entries for which asking for each name is cheaper than
// reading their folders.
const fewEntries = 3

// admit checks typed renames and adds them to d in the disk's spelling: all of
// them, or none.
func (s *Service) admit(ctx context.Context, t Task, d *draft, renames []smm.Rename) ([]smm.Rename, error) {
	before := len(d.entries)
	if err := checkSize(cmp.Or(t.ID, t.Folder), before, d.bytes, renames); err != nil {
		return nil, err
	}
	c := s.newChecker(ctx, t, Apply)
	typed, errs := make([]smm.Rename, len(renames)), make([]error, len(renames))
	var inside []smm.Rename
	for i, r := range renames {
		typed[i], errs[i] = c.absolute(r)
		if errs[i] == nil && len(renames) > fewEntries && c.from.holder(typed[i].From) != "" {
			inside = append(inside, typed[i])
		}
	}
	c.preload(len(inside), func(i int) smm.Rename { return inside[i] })
	d.reserve(len(renames))
	var conflicts []Conflict
	for i, r := range renames {
		e, err := typed[i], errs[i]
		if err == nil {
			e, err = c.entry(e)
		}
		if err == nil {
			err = d.checkUnique(e)
		}
		if err != nil {
			conflicts = append(conflicts, Conflict{Rename: r, Err: err})
			continue
		}
		d.push(e)
	}
	if err := ctx.Err(); err != nil || conflicts != nil {
		d.truncate(before)
		if err == nil {
			err = &ConflictError{Conflicts: conflicts}
		}
		return nil, err
	}
	return d.entries[before:], nil
}

func (c *checker) absolute(r smm.Rename) (abs smm.Rename, err error) {
	if abs.From, err = c.view.Abs(c.task.Folder, r.From); err != nil {
		return abs, err
	}
	abs.To, err = c.view.Abs(c.task.Folder, r.To)
	if _, name := filepath.Split(r.To); err == nil && r.To != r.From && (strings.TrimSpace(name) == "" || name == "." || name == "..") {
		err = refuse(smm.ErrInvalidInput, r.To, "a destination is the file's whole new path, not a folder; add its name")
	}
	return abs, err
}

// entry turns a typed, absolute rename into the form in which it is stored.
func (c *checker) entry(r smm.Rename) (smm.Rename, error) {
	from, kind, err := c.view.Lookup(r.From)
	if err == nil {
		err = c.checkSource(from, kind)
	}
	if err != nil {
		return r, err
	}
	if r.To == r.From {
		return smm.Rename{From: c.base.rel(from), To: c.base.rel(from)}, nil
	}
	dir, name := disk.Split(r.To)
	place, err := c.view.Peek(dir)
	if err != nil || !c.to.covers(place.Path) {
		// The task's own folder may have been retyped.
		place, err = c.view.Locate(dir)
	}
	if err != nil && r.To != c.task.Folder {
		return r, err
	}
	to := r.To
	if err == nil && place.Path != dir {
		to = disk.Join(place.Path, name)
	}
	if err := c.checkTo(from, to); err != nil {
		return r, err
	}
	if err := cmp.Or(disk.CheckName(name), place.CheckNew()); err != nil {
		return r, err
	}
	return smm.Rename{From: c.base.rel(from), To: c.base.rel(to)}, c.checkMove(from, to, kind)
}
