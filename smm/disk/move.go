package disk

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"golang.org/x/sync/errgroup"
)

// A MoveChecker finds what would make a move fail or do harm even if its destination
// were free. Suggestions and hand-made tasks both ask it, so they cannot disagree.
//
// It takes resolved paths, and asks the disk about each folder and link once. Its
// errors are of type [*Error], with an Advice that can stand alone as the reason for a
// skip. It is not safe for concurrent use.
type MoveChecker struct {
	view     *View
	base     string
	folders  map[string]*folderFacts
	searched map[string]bool   // the folders whose links are in linked
	linked   map[string]string // from where a link leads, to that link
}

type folderFacts struct {
	asked      bool
	missing    bool
	device     uint64 // 0 if it cannot be told; the rename itself then refuses
	unwritable error
}

// NewMoveChecker returns a checker whose messages give paths relative to base.
func NewMoveChecker(view *View, base string) *MoveChecker {
	return &MoveChecker{view: view, base: base, folders: map[string]*folderFacts{}, searched: map[string]bool{}, linked: map[string]string{}}
}

// Check is all three checks: [MoveChecker.CheckLinkedTo], [MoveChecker.CheckMove] and
// [MoveChecker.CheckWritable].
func (c *MoveChecker) Check(from, to string, kind Kind) error {
	if err := c.CheckLinkedTo(from); err != nil {
		return err
	}
	if err := c.CheckMove(from, to, kind); err != nil {
		return err
	}
	return c.CheckWritable(from, to)
}

// CheckMove refuses a move to another disk with [ErrDifferentDevice]. It refuses with
// [ErrInvalidInput] to move a link, or a folder that holds one, so that the link breaks.
func (c *MoveChecker) CheckMove(from, to string, kind Kind) error {
	fromDir, _ := Split(from)
	toDir, _ := Split(to)
	if fromDir != toDir {
		a, b := c.facts(fromDir).device, c.facts(toDir).device
		if a != b && a != 0 && b != 0 {
			advice := fmt.Sprintf("%s is on another disk than %s, and a move never copies; choose a destination on the same disk", c.quote(toDir), c.quote(from))
			return &Error{Kind: ErrDifferentDevice, Subject: c.show(to), Advice: advice}
		}
	}
	switch kind {
	case Folder:
		return c.checkLinksIn(from, from, to)
	case Link, FolderLink:
		return c.checkLink(from, from, to)
	}
	return nil
}

// checkLinksIn looks at every link below dir, which is or lies in the folder that moves.
func (c *MoveChecker) checkLinksIn(dir, from, to string) error {
	entries, _ := c.view.Entries(dir) // a folder that cannot be read can still move
	var subfolders []string
	for _, e := range entries {
		switch e.Kind {
		case Folder:
			subfolders = append(subfolders, Join(dir, e.Name))
		case Link, FolderLink:
			if err := c.checkLink(Join(dir, e.Name), from, to); err != nil {
				return err
			}
		}
	}
	c.view.Preload(subfolders)
	for _, sub := range subfolders {
		if err := c.checkLinksIn(sub, from, to); err != nil {
			return err
		}
	}
	return nil
}

// checkLink refuses if a link would lead somewhere else once from, which is the link or
// a folder above it, has become to.
func (c *MoveChecker) checkLink(link, from, to string) error {
	target, err := c.view.fs.Readlink(link)
	if err != nil {
		return Unreadable(link, err)
	}
	moved := func(path string) string { return Moved(from, to, path) }
	if leadsTo(moved(link), target) == moved(leadsTo(link, target)) {
		return nil
	}
	what := "a relative link"
	if filepath.IsAbs(target) {
		what = "a link into the folder that moves"
	}
	return Invalid(c.show(from), fmt.Sprintf("%s is %s, which would point at nothing from %s; change or remove the link first", c.quote(link), what, c.quote(moved(link))))
}

func leadsTo(link, target string) string {
	if filepath.IsAbs(target) {
		return filepath.Clean(target)
	}
	return filepath.Join(filepath.Dir(link), target)
}

// AddLinks makes [MoveChecker.CheckLinkedTo] consider links in other folders too.
func (c *MoveChecker) AddLinks(links ...string) {
	for _, link := range links {
		if target, err := c.view.fs.Readlink(link); err == nil {
			c.linked[leadsTo(link, target)] = link
		}
	}
}

// CheckLinkedTo refuses with [ErrInvalidInput] to move what a link beside it, or one
// given to [MoveChecker.AddLinks], leads to. It reads the folder that from is in.
func (c *MoveChecker) CheckLinkedTo(from string) error {
	if dir, _ := Split(from); !c.searched[dir] {
		c.searched[dir] = true
		entries, _ := c.view.Entries(dir)
		for _, e := range entries {
			if e.Kind == Link || e.Kind == FolderLink {
				c.AddLinks(Join(dir, e.Name))
			}
		}
	}
	if link, ok := c.linked[from]; ok {
		return Invalid(c.show(from), fmt.Sprintf("the link %s leads to %s, and would break; change or remove the link first", c.quote(link), c.quote(from)))
	}
	return nil
}

// CheckWritable refuses, with the filesystem's own error, if the folder of any of paths
// cannot be changed. For a folder that is still to be made, the nearest above it counts.
func (c *MoveChecker) CheckWritable(paths ...string) error {
	for _, path := range paths {
		dir, _ := Split(path)
		if err := c.facts(dir).unwritable; err != nil {
			advice := fmt.Sprintf("the folder %s cannot be changed by this user; check its owner and permissions, and that its disk is not read-only", c.quote(dir))
			return &Error{Kind: Cause(err), Subject: c.show(path), Advice: advice}
		}
	}
	return nil
}

// Device returns the device of a folder or, if it is still to be made, of the nearest
// above it. It is 0 if it cannot be told.
func (c *MoveChecker) Device(dir string) uint64 { return c.facts(dir).device }

// Preload asks side by side about the folders that files will leave or enter.
func (c *MoveChecker) Preload(dirs []string) {
	if len(dirs) < Overlap/2 {
		return
	}
	var g errgroup.Group
	g.SetLimit(Overlap)
	for _, dir := range dirs {
		if c.folders[dir] == nil {
			facts := &folderFacts{}
			c.folders[dir] = facts
			g.Go(func() error {
				facts.ask(c.view.fs, dir)
				return nil
			})
		}
	}
	_ = g.Wait()
}

func (c *MoveChecker) facts(dir string) *folderFacts {
	facts := c.folders[dir]
	if facts == nil {
		facts = &folderFacts{}
		c.folders[dir] = facts
	}
	if !facts.asked {
		facts.ask(c.view.fs, dir)
	}
	if above, name := Split(dir); facts.missing && name != "" {
		facts = c.facts(above)
		c.folders[dir] = facts
	}
	return facts
}

func (f *folderFacts) ask(fsys FS, dir string) {
	f.asked = true
	info, err := fsys.Stat(dir)
	f.missing = IsAbsent(err) || err == nil && info.Kind != Folder
	if f.missing || err != nil {
		return
	}
	f.device = info.Device
	if err := Writable(fsys, dir); !IsAbsent(err) && !errors.Is(err, ErrOutsideLibrary) {
		f.unwritable = err
	}
}

func (c *MoveChecker) show(path string) string { return Relative(c.base, path) }

func (c *MoveChecker) quote(path string) string { return Quote(c.show(path)) }

// LeftToSystem reports whether path is the "._x" of a file "x" beside it, on a disk where
// macOS moves the two together. A task that moved it as well would fail, or lose it.
func (c *MoveChecker) LeftToSystem(path string) bool {
	dir, name := Split(path)
	owner, ok := strings.CutPrefix(name, "._")
	if !ok || owner == "" {
		return false
	}
	volume, _ := VolumeOf(c.view.fs, dir)
	return volume.MovesAppleDouble && c.view.holds(dir, owner)
}
