package renametask

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/folderkit/folderkit/smm"
)

// BeginOptions shape a new task. The zero value is an empty task whose sidecars follow.
type BeginOptions struct {
	LeaveSidecars bool         // move only what the task names
	Renames       []smm.Rename // first entries; if one is refused, no task is made
}

// Begin opens a task on a recognized folder. Nothing moves until [Service.End].
func (s *Service) Begin(ctx context.Context, folder string, opts BeginOptions) (Task, error) {
	return locked(ctx, s, func(tn *turn) (Task, error) {
		m, err := tn.unblockedMetadata(folder)
		if err != nil {
			return Task{}, err
		}
		return tn.begin(m.Folder, opts, Change{})
	})
}

func (tn *turn) unblockedMetadata(folder string) (smm.Metadata, error) {
	m, err := tn.Metadata(tn.ctx, folder)
	if err != nil {
		return m, err
	}
	return m, tn.checkUnblocked(m.Folder)
}

// begin stores a new task together with c, and deletes abandoned ones on the way.
func (tn *turn) begin(folder string, opts BeginOptions, c Change) (Task, error) {
	t := tn.newTask(folder, "")
	t.LeaveSidecars = opts.LeaveSidecars
	old, err := tn.store.Tasks(tn.ctx, Query{Within: tn.lib.Roots(), OpenBefore: time.Now().Add(-Abandoned)}, "", 0)
	if err != nil {
		return Task{}, err
	}
	for _, o := range old {
		if o.Phase == "" {
			c.DeleteTasks = append(c.DeleteTasks, o.ID)
		}
	}
	if err := tn.add(&t, newDraft(nil), opts.Renames, c); err != nil {
		return Task{}, err
	}
	return t, nil
}

func (s *Service) newTask(folder, target string) Task {
	t := Task{ID: newID(), State: Open, Folder: folder, Target: target, Created: time.Now()}
	t.Roots = s.rootsOf(t)
	return t
}

func (s *Service) rootsOf(t Task) (roots []string) {
	for _, path := range []string{t.Folder, t.Target} {
		if root, ok := s.lib.Root(path); ok && !slices.Contains(roots, root) {
			roots = append(roots, root)
		}
	}
	return roots
}

// Add adds renames to an open task: all of them, or none and a [*ConflictError].
// It refuses what an entry shows by itself. Whether a destination is free depends
// on the whole task, and is for [Service.Preview] and [Service.End] to say.
func (s *Service) Add(ctx context.Context, id string, renames ...smm.Rename) error {
	return s.edit(ctx, id, func(tn *turn, t Task, d *draft) error {
		if len(renames) == 0 {
			return refuse(smm.ErrInvalidInput, t.ID, "there are no renames to add; give at least one")
		}
		return tn.add(&t, d, renames, Change{})
	})
}

func (tn *turn) add(t *Task, d *draft, renames []smm.Rename, c Change) error {
	added, err := tn.admit(tn.ctx, *t, d, renames)
	if err != nil {
		return err
	}
	t.Files = len(d.entries)
	if err := tn.commit(tn.ctx, t, Update{AddEntries: added}, c); err != nil {
		delete(tn.drafts, t.ID)
		return err
	}
	tn.keep(*t, d)
	return nil
}

// Remove takes the entry for one source out of an open task. The file need not
// exist any more.
func (s *Service) Remove(ctx context.Context, id, from string) error {
	return s.edit(ctx, id, func(tn *turn, t Task, d *draft) error {
		view := s.lib.View(ctx)
		typed, err := view.Abs(t.Folder, from)
		if err != nil {
			return err
		}
		source := t.base().rel(typed)
		if !d.sources[source] {
			found, _, _ := view.Lookup(typed)
			source = t.base().rel(found)
		}
		at := slices.IndexFunc(d.entries, func(e smm.Rename) bool { return e.From == source })
		if at < 0 {
			at = d.lookalike(t.base().rel(typed))
		}
		if at < 0 {
			return refuse(smm.ErrFileNotFound, from, "the task has no entry for it; get-rename-task lists the entries, and a sidecar stays if it is added with its own name as destination")
		}
		d = newDraft(slices.Delete(slices.Clone(d.entries), at, at+1))
		t.Files = len(d.entries)
		if err := s.commit(ctx, &t, Update{ClearEntries: true, AddEntries: d.entries}, Change{}); err != nil {
			return err
		}
		tn.keep(t, d)
		return nil
	})
}

func (s *Service) edit(ctx context.Context, id string, do func(*turn, Task, *draft) error) error {
	_, err := locked(ctx, s, func(tn *turn) (Task, error) {
		t, err := tn.openTask(id)
		if err != nil {
			return t, err
		}
		if t.Target != "" {
			return t, refuse(smm.ErrInvalidInput, t.ID, "this task renames a folder and has no entries; end it or cancel it")
		}
		d, err := tn.draft(t)
		if err != nil {
			return t, err
		}
		return t, do(tn, t, d)
	})
	return err
}

// Cancel closes an open task without moving anything. It also gives up on a stuck
// task once its folder is there and every file that can be found is back; if it
// was an undo that got stuck, the task is applied again.
func (s *Service) Cancel(ctx context.Context, id string) error {
	_, err := locked(ctx, s, func(tn *turn) (Task, error) {
		t, err := s.Task(ctx, id)
		if err != nil {
			return t, err
		}
		switch {
		case t.unfinished():
			if t, err = tn.abandon(t); err != nil {
				return t, err
			}
		case t.State == Cancelled:
			return t, nil
		case t.State != Open:
			return t, notOpen(t)
		}
		if t.State == Open {
			t.State = Cancelled
		}
		delete(s.drafts, t.ID)
		return t, s.commit(ctx, &t, Update{}, Change{})
	})
	return err
}

// A draft is an open task's entries, indexed so that adding one costs the same
// however many there are.
type draft struct {
	revision int
	entries  []smm.Rename
	sources  map[string]bool
	targets  map[string]string // to its source
}

// maxDrafts is how many open tasks stay in memory between calls.
const maxDrafts = 8

func newDraft(entries []smm.Rename) *draft {
	d := &draft{}
	d.reserve(len(entries))
	for _, e := range entries {
		d.push(e)
	}
	return d
}

func (d *draft) reserve(n int) {
	if len(d.entries) == 0 {
		d.sources, d.targets = make(map[string]bool, n), make(map[string]string, n)
	}
	d.entries = slices.Grow(d.entries, n)
}

func (d *draft) push(e smm.Rename) {
	d.entries, d.sources[e.From], d.targets[e.To] = append(d.entries, e), true, e.From
}

func (d *draft) truncate(n int) {
	for _, e := range d.entries[n:] {
		delete(d.sources, e.From)
		delete(d.targets, e.To)
	}
	d.entries = d.entries[:n]
}

func (d *draft) checkUnique(e smm.Rename) error {
	if d.sources[e.From] {
		return refuse(ErrDuplicate, e.From, "the task already renames this file; remove that entry first to change it")
	}
	if other, ok := d.targets[e.To]; ok {
		return refuse(ErrDuplicate, e.To, fmt.Sprintf("the task already moves %s there; choose another name for %s", smm.Quote(other), smm.Quote(e.From)))
	}
	return nil
}

// lookalike finds the one entry whose source, now gone from the disk, was retyped.
func (d *draft) lookalike(from string) int {
	at := -1
	for i, e := range d.entries {
		if smm.LooksLike(e.From, from) {
			if at >= 0 {
				return -1
			}
			at = i
		}
	}
	return at
}

func (tn *turn) draft(t Task) (*draft, error) {
	if d := tn.drafts[t.ID]; d != nil && d.revision == t.Revision {
		return d, nil
	}
	entries, err := tn.store.Entries(tn.ctx, t.ID)
	return newDraft(entries), err
}

func (tn *turn) entries(t Task) ([]smm.Rename, error) {
	if d := tn.drafts[t.ID]; d != nil && d.revision == t.Revision {
		return d.entries, nil
	}
	return tn.store.Entries(tn.ctx, t.ID)
}

func (tn *turn) keep(t Task, d *draft) {
	delete(tn.drafts, t.ID)
	for id := range tn.drafts {
		if len(tn.drafts) >= maxDrafts {
			delete(tn.drafts, id)
		}
	}
	d.revision, tn.drafts[t.ID] = t.Revision, d
}
