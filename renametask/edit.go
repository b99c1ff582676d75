package renametask

import (
	"context"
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
		at, err := s.newChecker(ctx, t).findEntry(d, from)
		if err != nil {
			return err
		}
		removal := smm.Rename{From: d.entries[at].From}
		t.Files--
		if err := s.commit(ctx, &t, Update{AddEntries: []smm.Rename{removal}}, Change{}); err != nil {
			return err
		}
		d.remove(at)
		tn.keep(t, d)
		return nil
	})
}

// findEntry returns the index of the entry that a typed source means.
func (c *checker) findEntry(d *draft, from string) (int, error) {
	path, err := c.view.Abs(c.task.Folder, from)
	if err == nil && !d.sources[c.base.rel(path)] {
		if path, _, err = c.view.Lookup(path); err == nil {
			err = c.checkInside(path)
		}
	}
	if err != nil {
		return 0, err
	}
	at := d.index(c.base.rel(path))
	if at < 0 {
		return 0, refuse(smm.ErrFileNotFound, from, "the task has no entry for it; get-rename-task lists the entries, and a sidecar stays if it is added with its own name as destination")
	}
	return at, nil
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
