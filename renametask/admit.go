package renametask

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/folderkit/folderkit/smm"
)

// fewEntries is the most entries for which asking for each name is cheaper than
// reading their folders.
const fewEntries = 3

// admit checks typed renames and adds them to d in the disk's spelling: all of
// them, or none.
func (s *Service) admit(ctx context.Context, t Task, d *draft, renames []smm.Rename) ([]smm.Rename, error) {
	before := len(d.entries)
	if before+len(renames) > MaxEntries {
		return nil, refuse(smm.ErrInvalidInput, t.ID, fmt.Sprintf("a task holds at most %d entries; end this one and begin another", MaxEntries))
	}
	c := s.newChecker(ctx, t)
	typed, errs := make([]smm.Rename, len(renames)), make([]error, len(renames))
	var inside []smm.Rename
	for i, r := range renames {
		if typed[i], errs[i] = c.absolute(r); errs[i] == nil && len(renames) > fewEntries && below(t.Folder, typed[i].From) {
			inside = append(inside, typed[i])
		}
	}
	c.preload(inside)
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

// A checker decides what one rename shows by itself, for adding and for planning.
type checker struct {
	fs      smm.FS
	view    *smm.View
	task    Task
	base    base
	roots   []string
	state   []string // the store's files, if the task could reach them
	places  map[string]smm.Place
	devices map[string]uint64
}

func (s *Service) newChecker(ctx context.Context, t Task) *checker {
	c := &checker{
		fs: s.fs, view: s.lib.View(ctx), task: t, base: t.base(), roots: s.lib.Roots(),
		places: map[string]smm.Place{}, devices: map[string]uint64{},
	}
	for _, file := range s.store.Files() {
		file = smm.Fold(file)
		if related(parent(file), smm.Fold(t.Folder)) || related(parent(file), smm.Fold(t.Target)) {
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
	dir, name := smm.Split(r.To)
	place, err := c.peek(dir)
	if err != nil || !atOrBelow(c.task.Folder, place.Path) {
		// The task's own folder may have been retyped.
		place, err = c.view.Locate(dir)
	}
	if err != nil && r.To != c.task.Folder {
		return r, err
	}
	to := r.To
	if err == nil && place.Path != dir {
		to = smm.Join(place.Path, name)
	}
	if err := c.checkInside(to); err != nil {
		return r, err
	}
	if err := smm.CheckName(name); err != nil {
		return r, err
	}
	return smm.Rename{From: c.base.rel(from), To: c.base.rel(to)}, c.checkMove(from, to, kind, place)
}

func (c *checker) peek(dir string) (smm.Place, error) {
	if p, ok := c.places[dir]; ok {
		return p, nil
	}
	p, err := c.view.Peek(dir)
	if err == nil {
		c.places[dir] = p
	}
	return p, err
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
	case !kind.IsFile() && !smm.CanBeSidecar(smm.Entry{Name: from, Kind: kind}):
		return refuse(smm.ErrInvalidInput, c.base.rel(from), "this is a folder; use rename-folder for it, or add the files in it")
	}
	return nil
}

// checkMove refuses a move that would do harm even if its destination were free.
// The destination's folder leads to place.
func (c *checker) checkMove(from, to string, kind smm.Kind, place smm.Place) error {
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
	path = smm.Fold(path)
	return slices.ContainsFunc(c.state, func(file string) bool {
		dir := parent(file)
		return atOrBelow(path, file) || below(dir, path) && !slices.ContainsFunc(c.roots, func(root string) bool { return atOrBelow(dir, smm.Fold(root)) })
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
func existing(p smm.Place) string {
	if p.Kind.IsFile() {
		return parent(p.Found)
	}
	return p.Found
}

func isFolder(p smm.Place) bool { return p.Kind == smm.Folder && p.Found == p.Path }
