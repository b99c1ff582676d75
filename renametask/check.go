package renametask

import (
	"context"
	"errors"
	"slices"

	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/disk"
)

// A checker decides what one rename shows by itself, for adding and for planning.
type checker struct {
	fs    smm.FS
	view  *disk.View
	rules *disk.MoveChecker
	task  Task
	base  base
	roots []string
	state []string // the store's files, if the task could reach them

	from, to *scope // where sources and destinations may be
	adds     bool   // sources are linked or copied, and stay
}

func (s *Service) newChecker(ctx context.Context, t Task, a Action) *checker {
	c := &checker{fs: s.fs, view: disk.NewView(ctx, s.fs), task: t, base: t.base(), roots: s.lib.Roots(), adds: t.keepsDownloads() && a == Apply}
	c.rules = disk.NewMoveChecker(c.view, string(c.base))
	c.to = newScope(t.destinations())
	c.from = c.to
	switch {
	case t.Kind == KindFiling && a == Apply:
		c.from = newScope(t.Sources)
	case t.Kind == KindFiling:
		c.to = newScope(t.Sources)
	}
	touched := mapped(t.Touches(), disk.Fold)
	for _, file := range s.store.Files() {
		file = disk.Fold(file)
		if Overlap([]string{parent(file)}, touched) {
			c.state = append(c.state, file)
		}
	}
	return c
}

// preload asks side by side for what checking n renames would ask for in turn: the
// folders on the way to their sources and destinations.
func (c *checker) preload(n int, rename func(i int) smm.Rename) {
	var dirs, ends folderSet
	var last smm.Rename
	for i := range n {
		r := rename(i)
		r = smm.Rename{From: parent(r.From), To: parent(r.To)}
		if r != last {
			ends.add(r.From, r.To)
		}
		last = r
	}
	ends.list = slices.DeleteFunc(ends.list, func(dir string) bool { return !c.from.covers(dir) && !c.to.covers(dir) })
	for _, dir := range ends.list {
		for ; !dirs.has[dir] && (c.from.covers(dir) || c.to.covers(dir)); dir = parent(dir) {
			dirs.add(dir)
		}
	}
	c.view.Preload(dirs.list)
	c.rules.Preload(ends.list)
}

// checkFrom refuses a source outside the task's folders.
func (c *checker) checkFrom(from string) error {
	if c.task.Kind == KindFolder || c.from.holder(from) != "" {
		return nil
	}
	return notInside(from, c.from.list)
}

// checkTo refuses a destination that a source, which has passed checkFrom, may not have.
func (c *checker) checkTo(from, to string) error {
	switch {
	case c.task.Kind == KindFolder:
		return nil
	case c.task.Kind == KindFiles && !below(c.from.holder(from), to):
		return notInside(to, []string{c.from.holder(from)})
	case c.to.holder(to) == "":
		return notInside(to, c.to.list)
	}
	return nil
}

func notInside(path string, dirs []string) error {
	if len(dirs) != 1 {
		return refuse(smm.ErrInvalidInput, path, "it is not inside one of the task's folders; a task moves files only within its own folders")
	}
	return refuse(smm.ErrInvalidInput, path, "it is not inside the task's folder "+smm.Quote(dirs[0])+"; a task moves files only within its own folder")
}

func (c *checker) checkSource(from string, kind smm.Kind) error {
	if kind == smm.FolderLink {
		if _, err := c.view.Locate(from); err != nil {
			return err
		}
	}
	if err := c.checkFrom(from); err != nil {
		return err
	}
	switch {
	case kind == 0:
		return refuseWith(CheckEntries, smm.ErrFileNotFound, c.base.rel(from), "it is not in "+smm.Quote(c.from.holder(from)))
	case c.adds && kind != smm.File:
		return refuse(smm.ErrInvalidInput, c.base.rel(from), "only a plain file can be linked or copied, and this is a folder or a link; leave it out")
	case !kind.IsFile() && !disk.CanBeSidecar(smm.Entry{Name: from, Kind: kind}):
		return refuseWith(UseFolderRename, smm.ErrInvalidInput, c.base.rel(from), "this is a folder, and an entry names a file")
	}
	return nil
}

// checkMove refuses a move that would do harm even if its destination were free.
func (c *checker) checkMove(from, to string, kind smm.Kind) error {
	for _, path := range []string{from, to} {
		if c.holdsState(path) {
			return refuse(smm.ErrInvalidInput, path, "folderkit keeps its tasks and undo history there; leave it where it is")
		}
	}
	switch {
	case kind == smm.Folder && below(from, to):
		return refuse(smm.ErrInvalidInput, to, "a folder cannot move into itself; choose a destination outside "+smm.Quote(from))
	case c.task.Mode == ModeCopy:
		return nil
	}
	err := c.rules.CheckMove(from, to, kind)
	if c.task.Kind == KindFiling && errors.Is(err, smm.ErrDifferentDevice) {
		return differentDevice(c.task, c.base.rel(from), c.base.rel(to), disk.Volume{})
	}
	return err
}

// holdsState reports whether path is one of the store's files, holds one, or is in
// their folder. The last does not count if a library folder is in there too.
func (c *checker) holdsState(path string) bool {
	if len(c.state) == 0 {
		return false
	}
	path = disk.Fold(path)
	return slices.ContainsFunc(c.state, func(file string) bool {
		dir := parent(file)
		return atOrBelow(path, file) || below(dir, path) && !slices.ContainsFunc(c.roots, func(root string) bool { return atOrBelow(dir, disk.Fold(root)) })
	})
}

// existing is the deepest folder on the way to a place.
func existing(p disk.Place) string {
	if p.Kind.IsFile() {
		return parent(p.Found)
	}
	return p.Found
}

func isFolder(p disk.Place) bool { return p.Kind == smm.Folder && p.Found == p.Path }
