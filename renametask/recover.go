package renametask

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/disk"
)

// A stuck task with more than largePlan files is retried at most once in
// retryLarge, except for work in its own folder, so that it slows no other.
const (
	largePlan  = 1000
	retryLarge = time.Minute
)

// Recover finishes or rolls back whatever a killed process or a power cut left half
// done. Every call that changes something does this first; calling it at start also
// sets the files right for those who only look. It takes the lock only if there is
// something to do. A task that stays stuck is no error here: it blocks only its own
// folder, and says so to whoever works there.
func (s *Service) Recover(ctx context.Context) error {
	if n, err := s.store.Count(ctx, Query{Underway: true}); n == 0 {
		return err
	}
	_, err := locked(ctx, s, func(*turn) (Task, error) { return Task{}, nil })
	return err
}

func (tn *turn) recoverAll() error {
	tasks, err := tn.store.Tasks(tn.ctx, Query{Underway: true}, "", 0)
	for _, t := range tasks {
		resting := t.State == Stuck && t.Files > largePlan && time.Since(tn.retried[t.ID]) < retryLarge
		if !resting {
			if _, err := tn.recover(t); err == nil {
				continue
			}
		}
		if t.unfinished() {
			tn.blocked = append(tn.blocked, t)
		}
	}
	return err
}

// recover takes up a stored plan. The run is nil if it has to be left for later.
func (tn *turn) recover(t Task) (*run, error) {
	r, err := tn.resume(context.WithoutCancel(tn.ctx), t)
	if err == nil {
		err = r.checkReachable()
	}
	if err == nil {
		err = r.confirm()
	}
	if err != nil {
		return nil, err
	}
	if t.Phase == Tidying {
		r.tidy()
		return r, nil
	}
	if err := r.rollBack(); err != nil {
		if t.State != Stuck {
			tn.log.Error("task stuck", "task", t.ID, "error", err)
		}
		tn.retried[t.ID] = time.Now()
		return r, err
	}
	delete(tn.retried, t.ID)
	tn.log.Warn("rolled back an interrupted task", "task", t.ID, "folder", t.Folder)
	return r, nil
}

func (s *Service) resume(ctx context.Context, t Task) (*run, error) {
	plan, err := s.store.Plan(ctx, t.ID, t.Action)
	return s.newRun(ctx, t, plan.rewrite(t.base().abs)), err
}

// checkReachable refuses to judge a plan whose files this process cannot see.
func (r *run) checkReachable() error {
	t := r.task
	for _, path := range []string{t.Folder, t.Target} {
		if _, ok := r.lib.Root(path); !ok && path != "" {
			return refuse(ErrStuck, t.ID, "it was interrupted in "+smm.Quote(path)+", which is outside this library; run the program that began it, or smmctl, to recover it")
		}
	}
	there, err := r.present()
	if err == nil && !there {
		err = refuse(ErrStuck, t.ID, "it was interrupted, and "+smm.Quote(t.Folder)+" is missing or empty; mount its disk or, if it has gone for good, make that folder, put a file in it and cancel the task")
	}
	return err
}

// present reports whether the task's folder is there. An empty one is taken for the
// mount point of a disk that is not.
func (r *run) present() (bool, error) {
	if r.task.Target == "" {
		entries, err := r.fs.ReadDir(r.task.Folder)
		if isAbsent(err) {
			return false, nil
		}
		return len(entries) > 0, err
	}
	for _, m := range r.plan.Moves {
		for _, path := range []string{m.From, m.start(), m.To} {
			if _, there, err := r.stat(path); there || err != nil {
				return there, err
			}
		}
	}
	return len(r.plan.Moves) == 0, nil
}

// checkUnblocked refuses work at, above or below the folder of an unfinished task.
func (tn *turn) checkUnblocked(folders ...string) error {
	for _, t := range tn.blocked {
		near := slices.ContainsFunc(folders, func(dir string) bool {
			return related(disk.Fold(dir), disk.Fold(t.Folder)) || related(disk.Fold(dir), disk.Fold(t.Target))
		})
		if !near {
			continue
		}
		t, err := tn.store.Task(tn.ctx, t.ID)
		if err == nil && t.unfinished() {
			_, err = tn.recover(t)
		}
		if err != nil && !errors.Is(err, ErrStuck) {
			err = errors.Join(refuse(ErrStuck, t.ID, "it was interrupted, and cannot be recovered until this is mended:"), err)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
