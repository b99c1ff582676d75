package renametask

import (
	"context"

	"github.com/folderkit/folderkit/smm"
)

// BeginOptions shape a new task. The zero value is an empty task whose sidecars follow.
type BeginOptions struct {
	LeaveSidecars bool         // move only what the task names
	Renames       []smm.Rename // first entries; if one is refused, no task is made
}

// Begin opens a task on a recognized folder. Nothing moves until [Service.End].
func (s *Service) Begin(ctx context.Context, folder string, opts BeginOptions) (Task, error) {
	folder, err := s.folder(ctx, folder)
	if err == nil {
		err = s.expire(ctx)
	}
	if err != nil {
		return Task{}, err
	}
	return withClaim(ctx, s, []string{folder}, func(cl *claim) (Task, error) {
		m, err := s.Metadata(cl.ctx, folder)
		if err != nil {
			return Task{}, err
		}
		t := s.newTask(Task{Kind: KindFiles, Folder: m.Folder, LeaveSidecars: opts.LeaveSidecars})
		if err := cl.add(&t, newDraft(nil), opts.Renames); err != nil {
			return Task{}, err
		}
		return t, nil
	})
}

// Add adds renames to an open task: all of them, or none and a [*ConflictError].
// It refuses what an entry shows by itself. Whether a destination is free depends
// on the whole task, and is for [Service.Preview] and [Service.End] to say.
func (s *Service) Add(ctx context.Context, id string, renames ...smm.Rename) error {
	return s.edit(ctx, id, func(cl *claim, t Task, d *draft) error {
		if len(renames) == 0 {
			return refuse(smm.ErrInvalidInput, t.ID, "there are no renames to add; give at least one")
		}
		return cl.add(&t, d, renames)
	})
}

func (cl *claim) add(t *Task, d *draft, renames []smm.Rename) error {
	added, err := cl.admit(cl.ctx, *t, d, renames)
	if err != nil {
		cl.drafts.keep(*t, d)
		return err
	}
	t.Files = len(d.entries)
	if err := cl.commit(t, Update{AddEntries: added}, Change{}); err != nil {
		return err
	}
	cl.drafts.keep(*t, d)
	return nil
}

// Remove takes the entry for one source out of an open task. The file need not
// exist any more. In a task that files downloads, a video takes its tracks out with it.
func (s *Service) Remove(ctx context.Context, id, from string) error {
	return s.edit(ctx, id, func(cl *claim, t Task, d *draft) error {
		at, err := s.newChecker(cl.ctx, t, Apply).findEntry(d, from)
		if err != nil {
			cl.drafts.keep(t, d)
			return err
		}
		sources := []string{d.entries[at].From}
		if t.Kind == KindFiling {
			sources = append(sources, tracksOf(d.entries[at], d.entries)...)
		}
		removals := mapped(sources, func(from string) smm.Rename { return smm.Rename{From: from} })
		t.Files -= len(removals)
		if err := cl.commit(&t, Update{AddEntries: removals}, Change{}); err != nil {
			return err
		}
		for _, from := range sources {
			d.remove(d.index(from))
		}
		cl.drafts.keep(t, d)
		return nil
	})
}

// findEntry returns the index of the entry that a typed source means.
func (c *checker) findEntry(d *draft, from string) (int, error) {
	path, err := c.view.Abs(c.task.Folder, from)
	if err == nil && !d.sources[c.base.rel(path)] {
		if path, _, err = c.view.Lookup(path); err == nil {
			err = c.checkFrom(path)
		}
	}
	if err != nil {
		return 0, err
	}
	at := d.index(c.base.rel(path))
	if at < 0 {
		return 0, refuseWith(CheckEntries, smm.ErrFileNotFound, from, "the task has no entry for it; a sidecar stays if it is added with its own name as destination")
	}
	return at, nil
}

func (s *Service) edit(ctx context.Context, id string, do func(*claim, Task, *draft) error) error {
	_, err := withTaskClaimed(ctx, s, id, func(cl *claim, t Task) (Task, error) {
		switch {
		case t.State != Open:
			return t, notOpen(t)
		case t.Kind == KindFolder:
			return t, refuse(smm.ErrInvalidInput, t.ID, "this task renames a folder and has no entries; end it or cancel it")
		}
		d, err := cl.draft(t)
		if err != nil {
			return t, err
		}
		return t, do(cl, t, d)
	})
	return err
}

// Cancel closes an open task without moving anything. It also gives up on a stuck
// task once its folder is there and every file that can be found is back; if it
// was an undo that got stuck, the task is applied again.
//
// If this service is writing the task's copies, it stops that. For any other run it waits.
func (s *Service) Cancel(ctx context.Context, id string) error {
	if stop, ok := s.copying.Load(canonicalID(id)); ok {
		stop.(context.CancelFunc)()
	}
	w := &stallWatch{}
	_, err := watched(ctx, w, func() (Task, error) {
		cl, t, err := claimTask(ctx, w, s.claimFolders, func() (Task, error) { return s.Task(ctx, id) })
		if err != nil {
			return t, err
		}
		defer cl.release()
		switch {
		case t.unfinished():
			return t, cl.takeOver(t, (*run).abandon)
		case t.State == Cancelled:
			return t, nil
		case t.State != Open:
			return t, notOpen(t)
		}
		s.drafts.take(t)
		t.State = Cancelled
		return t, cl.commit(&t, Update{}, Change{})
	})
	return err
}
