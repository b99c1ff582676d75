package renametask

import (
	"context"
	"path/filepath"
	"slices"

	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/disk"
)

// A checker decides what one rename shows by itself, for adding and for planning.
type checker struct {
	fs      smm.FS
	view    *disk.View
	task    Task
	base    base
	roots   []string
	state   []string // the store's files, if the task could reach them
	devices map[string]uint64
}

func (s *Service) newChecker(ctx context.Context, t Task) *checker {
	c := &checker{
		fs: s.fs, view: disk.NewView(ctx, s.fs), task: t, base: t.base(), roots: s.lib.Roots(),
		devices: map[string]uint64{},
	}
	for _, file := range s.store.Files() {
		file = disk.Fold(file)
		if related(parent(file), disk.Fold(t.Folder)) || related(parent(file), disk.Fold(t.Target)) {
			c.state = append(c.state, file)
		}
	}
	return c
}

// preload asks side by side for what checking renames would ask for in turn: the
// folders on the way to their sources and destinations, and the devices of those
// that a file leaves or enters.
func (c *checker) preload(renames []smm.Rename) {
	var dirs, crossed folderSet
	for _, r := range renames {
		from, to := parent(r.From), parent(r.To)
		if from != to {
			crossed.add(from)
			crossed.add(to)
		}
		for _, dir := range []string{from, to} {
			for ; !dirs.has[dir] && atOrBelow(c.task.Folder, dir); dir = parent(dir) {
				dirs.add(dir)
			}
		}
	}
	c.view.Preload(dirs.list)
	if len(crossed.list) <= fewCalls {
		return
	}
	infos := make([]smm.Info, len(crossed.list))
	_ = inParallel(len(infos), func(i int) error {
		infos[i], _ = c.fs.Stat(crossed.list[i])
		return nil
	})
	for i, info := range infos {
		if info.Kind == smm.Folder {
			c.devices[crossed.list[i]] = info.Device
		}
	}
}

func (c *checker) checkInside(path string) error {
	if c.task.Target != "" || below(c.task.Folder, path) {
		return nil
	}
	return refuse(smm.ErrInvalidInput, path, "it is not inside the task's folder "+smm.Quote(c.task.Folder)+"; a task moves files only within its own folder")
}

func (c *checker) checkSource(from string, kind smm.Kind) error {
	if kind == smm.FolderLink {
		if _, err := c.view.Locate(from); err != nil {
			return err
		}
	}
	if err := c.checkInside(from); err != nil {
		return err
	}
	switch {
	case kind == 0:
		return refuse(smm.ErrFileNotFound, c.base.rel(from), "it is not in "+smm.Quote(c.task.Folder)+"; list-files gives the names that are, and remove-rename-file drops an entry")
	case !kind.IsFile() && !disk.CanBeSidecar(smm.Entry{Name: from, Kind: kind}):
		return refuse(smm.ErrInvalidInput, c.base.rel(from), "this is a folder; use rename-folder for it, or add the files in it")
	}
	return nil
}

// checkMove refuses a move that would do harm even if its destination were free.
// The destination's folder leads to place.
func (c *checker) checkMove(from, to string, kind smm.Kind, place disk.Place) error {
	for _, path := range []string{from, to} {
		if c.holdsState(path) {
			return refuse(smm.ErrInvalidInput, path, "folderkit keeps its tasks and undo history there; leave it where it is")
		}
	}
	fromDir, toDir := parent(from), parent(to)
	if fromDir == toDir {
		return nil
	}
	if kind == smm.Folder && below(from, to) {
		return refuse(smm.ErrInvalidInput, to, "a folder cannot move into itself; choose a destination outside "+smm.Quote(from))
	}
	if kind == smm.Link {
		target, err := c.fs.Readlink(from)
		if err != nil {
			return err
		}
		if !filepath.IsAbs(target) && filepath.Join(fromDir, target) != filepath.Join(toDir, target) {
			return refuse(smm.ErrInvalidInput, c.base.rel(from), "this is a relative link, which would point at nothing from "+smm.Quote(c.base.rel(to))+"; rename it within its folder")
		}
	}
	if a, b := c.device(fromDir), c.device(existing(place)); a != b && a != 0 && b != 0 {
		return refuse(smm.ErrDifferentDevice, c.base.rel(to), "it is on another disk than "+smm.Quote(c.base.rel(from))+", and files are never copied; choose a destination on the same disk")
	}
	return nil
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

// device is 0 if it cannot be told; the rename itself then refuses.
func (c *checker) device(dir string) uint64 {
	dev, ok := c.devices[dir]
	if !ok {
		info, _ := c.fs.Stat(dir)
		dev = info.Device
		c.devices[dir] = dev
	}
	return dev
}

// existing is the deepest folder on the way to a place.
func existing(p disk.Place) string {
	if p.Kind.IsFile() {
		return parent(p.Found)
	}
	return p.Found
}

func isFolder(p disk.Place) bool { return p.Kind == smm.Folder && p.Found == p.Path }
