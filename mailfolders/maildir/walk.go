package maildir

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/folderkit/folderkit/mailfolders"
)

// readers is well above the number of cores because a network share, or a disk
// that is not cached, spends its time waiting.
const readers = 16

// A directory may be a mail folder, lead to some, or neither.
type directory struct {
	parent *directory
	disk   string   // its place, with links resolved
	id     string   // from the top, as spelled on disk
	path   []string // the mail folder's; empty for the top
	form   form
}

// A folder is a directory that holds mail.
type folder struct {
	mailfolders.Folder
	form     form
	messages []string // the directories that hold them
}

type walker struct {
	group     *errgroup.Group
	counts    bool
	evolution bool // the top has Evolution's marker
	visited   atomic.Int64

	mu      sync.Mutex
	folders []folder
	gaps    []error
}

// walk returns the top directory's folder first, if it has one.
func walk(ctx context.Context, dir string, counts bool) (folders []folder, gaps []error, err error) {
	disk, err := filepath.Abs(dir)
	if err == nil {
		disk, err = filepath.EvalSymlinks(disk)
	}
	if err != nil {
		return nil, nil, fmt.Errorf("cannot open the Maildir %s: %w; check the path", dir, err)
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(readers)
	_, noMarker := os.Stat(filepath.Join(disk, evolutionMarker))
	w := &walker{group: group, counts: counts, evolution: noMarker == nil}
	group.Go(func() error { return w.visit(ctx, &directory{disk: disk}) })
	if err := group.Wait(); err != nil {
		return nil, nil, err
	}
	// Where two directories spell one path, the same one must come first each time.
	slices.SortFunc(w.folders, func(a, b folder) int { return strings.Compare(a.ID, b.ID) })
	slices.SortFunc(w.gaps, func(a, b error) int { return strings.Compare(a.Error(), b.Error()) })
	return w.folders, w.gaps, nil
}

func (w *walker) visit(ctx context.Context, d *directory) error {
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case len(d.path) > mailfolders.MaxDepth:
		return fmt.Errorf("%w, under %q", mailfolders.ErrTooDeep, d.path[0])
	case w.visited.Add(1) > mailfolders.MaxFolders:
		return fmt.Errorf("%w; check that the path is the Maildir itself", mailfolders.ErrTooMany)
	}

	messages, subdirs, err := read(d.disk)
	switch {
	case d.parent != nil && errors.Is(err, fs.ErrNotExist):
		return nil // deleted since its parent was read
	case d.form == dotted && errors.Is(err, fs.ErrPermission):
		w.report(d, nil, nil) // in Maildir++ it cannot hide other folders
		return nil
	case err != nil:
		w.addGap(fmt.Errorf("cannot read the folders in a directory: %w", err))
		return nil
	case d.form == dotted && len(messages) == 0:
		return nil // .notmuch, .git and the like
	}

	for _, entry := range subdirs {
		child, err := w.child(d, entry)
		if err != nil {
			w.addGap(err)
		}
		if child == nil {
			continue
		}
		// Waiting for a free reader would deadlock once all of them wait.
		visit := func() error { return w.visit(ctx, child) }
		if !w.group.TryGo(visit) {
			if err := visit(); err != nil {
				return err
			}
		}
	}

	if len(messages) > 0 {
		var counts *mailfolders.Counts
		if w.counts {
			counts = count(ctx, messages)
		}
		w.report(d, messages, counts)
	}
	return ctx.Err()
}

func (w *walker) report(d *directory, messages []string, counts *mailfolders.Counts) {
	f := mailfolders.Folder{Path: d.path, ID: d.id, Counts: counts}
	if d.parent == nil {
		f.Path, f.Role = []string{inboxName}, mailfolders.Inbox
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.folders = append(w.folders, folder{f, d.form, messages})
}

func (w *walker) addGap(gap error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.gaps = append(w.gaps, gap)
}

// read sorts the subdirectories of dir into those that hold its messages and
// those that may be folders.
func read(dir string) (messages []string, subdirs []fs.DirEntry, err error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, nil, err
	}
	var own []fs.DirEntry
	for _, e := range entries {
		// Go calls a Windows junction irregular, not a link.
		switch name := e.Name(); {
		case e.Type()&(fs.ModeDir|fs.ModeSymlink|fs.ModeIrregular) == 0, name == "lost+found":
		case name == "cur", name == "new", name == "tmp":
			own = append(own, e)
		default:
			subdirs = append(subdirs, e)
		}
	}
	for _, e := range own {
		path := filepath.Join(dir, e.Name())
		// Without all three, either a copy dropped the empty ones, or this is
		// only the parent of a folder that happens to be called "new".
		if len(own) < 3 && isDir(filepath.Join(path, "cur")) {
			subdirs = append(subdirs, e)
		} else if e.Name() != "tmp" {
			messages = append(messages, path)
		}
	}
	return messages, subdirs, nil
}

func holdsMail(dir string) bool {
	messages, _, _ := read(dir) // The visit reports a failure.
	return len(messages) > 0
}

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// child returns the directory that entry is or links to, or nil if there is
// nothing to visit.
func (w *walker) child(d *directory, entry fs.DirEntry) (*directory, error) {
	name := entry.Name()
	c := &directory{parent: d, disk: filepath.Join(d.disk, name), id: d.id + "/" + name}
	c.path, c.form = w.childPath(d, name, c.disk)
	if entry.IsDir() {
		return c, nil
	}

	link := c.disk
	info, err := os.Stat(link)
	if errors.Is(err, fs.ErrNotExist) || err == nil && !info.IsDir() {
		return nil, nil
	}
	if err == nil {
		c.disk, err = filepath.EvalSymlinks(link)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot follow a link in the Maildir: %w; mend or remove it", err)
	}
	if c.disk == d.disk && len(c.path) == 1 && strings.EqualFold(c.path[0], inboxName) {
		return nil, nil // the usual alias for programs that want a directory named INBOX
	}
	for above := d; above != nil; above = above.parent {
		if rel, err := filepath.Rel(c.disk, above.disk); err == nil && filepath.IsLocal(rel) {
			return nil, fmt.Errorf("%w: the link %s leads back to %s; remove it", mailfolders.ErrCycle, link, c.disk)
		}
	}
	return c, nil
}
