package renametask

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/disk"
)

// Recover finishes or rolls back whatever a killed process or a power cut left half
// done. Every call that changes something does this first for its own folders; calling
// it at start also sets the files right for those who only look.
//
// It holds up no call about other folders, and passes over a task whose run is alive.
// If a disk stops answering, it returns after some seconds and leaves that recovery
// waiting. A task that stays stuck is no error here: it blocks only its own folders,
// and says so to whoever works there.
func (s *Service) Recover(ctx context.Context) error {
	if err := s.Respell(ctx); err != nil {
		return err
	}
	tasks, err := s.stored(ctx, Query{Underway: true})
	if len(tasks) == 0 {
		return err
	}
	w := &stallWatch{optional: true}
	_, err = watched(ctx, w, func() (struct{}, error) {
		var wg sync.WaitGroup
		for _, t := range tasks[1:] {
			wg.Go(func() { _ = s.recoverTask(ctx, w, t.ID) })
		}
		_ = s.recoverTask(ctx, w, tasks[0].ID) // it has been logged
		wg.Wait()
		return struct{}{}, ctx.Err()
	})
	if errors.Is(err, ErrStalled) {
		s.log.Warn("an interrupted task waits for a disk that does not answer")
		return nil
	}
	return err
}

// ready waits for the runs in some folders, and recovers those that were interrupted.
func (s *Service) ready(ctx context.Context, folders ...string) error {
	if tasks, err := s.underwayIn(ctx, folders); len(tasks) == 0 {
		return err
	}
	_, err := withClaim(ctx, s, folders, func(*claim) (struct{}, error) { return struct{}{}, nil })
	return err
}

// underwayIn returns the tasks in some folders whose plan is under way, with or without its run.
func (s *Service) underwayIn(ctx context.Context, folders []string) ([]Task, error) {
	tasks, err := s.stored(ctx, Query{Underway: true})
	if len(tasks) == 0 {
		return nil, err
	}
	folders = mapped(folders, disk.Fold)
	return slices.DeleteFunc(tasks, func(t Task) bool { return !Overlap(folders, mapped(t.Touches(), disk.Fold)) }), nil
}

// claimRecovered is claimFolders for folders in which no file is left half way.
func (s *Service) claimRecovered(ctx context.Context, w *stallWatch, folders []string) (*claim, error) {
	tried := map[string]bool{}
	for {
		cl, err := s.claimFolders(ctx, w, folders)
		if err != nil {
			return nil, err
		}
		tasks, err := s.underwayIn(ctx, folders)
		// What is left of a task that has taken effect is in nobody's way.
		tasks = slices.DeleteFunc(tasks, func(t Task) bool { return tried[t.ID] && !t.unfinished() })
		if err == nil && len(tasks) == 0 {
			return cl, nil
		}
		// An interrupted task may reach further than these folders, and needs its own claim.
		cl.release()
		if err != nil {
			return nil, err
		}
		for _, t := range tasks {
			tried[t.ID] = true
			if err := s.recoverTask(ctx, w, t.ID); err != nil && t.unfinished() {
				return nil, blockedBy(ctx, t, err)
			}
		}
	}
}

func blockedBy(ctx context.Context, t Task, cause error) error {
	if errors.Is(cause, ErrStuck) || ctx.Err() != nil {
		return cause
	}
	return errors.Join(refuse(ErrStuck, t.ID, "it was interrupted, and cannot be recovered until this is mended:"), cause)
}

func (s *Service) recoverTask(ctx context.Context, w *stallWatch, id string) error {
	cl, t, err := claimTask(ctx, w, s.claimFolders, func() (Task, error) { return s.storedTask(ctx, id) })
	if errors.Is(err, ErrTaskNotFound) {
		return nil // its own run rolled it back, and deleted it
	} else if err != nil {
		return err
	}
	defer cl.release()
	if t.Phase == "" {
		return nil
	}
	return cl.takeOver(t, (*run).recover)
}

// resume returns a run for a task's stored plan.
func (cl *claim) resume(t Task) (*run, error) {
	plan, err := cl.store.Plan(cl.ctx, t.ID, t.Action)
	return cl.newRun(t, plan.rewrite(t.base().abs)), err
}

// takeOver calls finish for a plan whose run has ended, once it is safe to go on with it.
func (cl *claim) takeOver(t Task, finish func(*run) error) error {
	r, err := cl.resume(t)
	if err != nil {
		return err
	}
	if err := r.checkReachable(); err != nil {
		return err
	}
	unlock, err := r.lockFolders(t)
	if err != nil {
		return err
	}
	defer unlock()
	if err := r.begin(r.ctx); err != nil {
		return err
	}
	if err := r.storeAgain(); err != nil {
		return err
	}
	return finish(r)
}

// lockFolders keeps programs with other state folders out of a task's folders.
func (cl *claim) lockFolders(t Task) (unlock func(), err error) {
	var dirs []string
	for _, dir := range t.Touches() {
		// One outside the library is refused in planning, in better words.
		if _, ok := cl.lib.Root(dir); ok {
			dirs = append(dirs, dir)
		}
	}
	// Where case is ignored, both names of a folder may lead to it, and it would wait for itself.
	if len(dirs) == 2 && related(disk.Fold(dirs[0]), disk.Fold(dirs[1])) && t.Kind == KindFolder {
		dirs = dirs[:1]
	}
	return disk.Lock(cl.ctx, cl.fs, dirs...)
}

func (r *run) recover() error {
	if r.task.Phase == Tidying {
		r.cleanUp()
		return nil
	}
	wasStuck := r.task.State == Stuck
	err := r.rollBack()
	switch {
	case err == nil:
		r.log.Warn("rolled back an interrupted task", "task", r.task.ID, "folder", r.task.Folder)
	case !wasStuck:
		r.log.Error("task stuck", "task", r.task.ID, "error", err)
	}
	return err
}

// checkReachable refuses to judge a plan whose files this process cannot see.
func (r *run) checkReachable() error {
	for _, path := range r.task.Touches() {
		if _, ok := r.lib.Root(path); !ok {
			return refuseWith(RecoverElsewhere, ErrStuck, r.task.ID, "it was interrupted in "+smm.Quote(path)+", which is outside this library; only a program that can see that folder can recover it")
		}
	}
	return r.checkPresent()
}

// checkPresent fails if the run's disk is not there. A folder that should hold
// something and is empty is taken for the mount point of a disk that has gone.
func (r *run) checkPresent() error {
	occupied := r.plan.Occupied
	switch {
	case r.task.Kind == KindFolder:
		return r.checkFolderPresent()
	case r.task.Kind == KindFiles && !r.task.isSpread():
		occupied = []string{r.task.Folder} // which plans of format 1 do not note
	}
	for _, dir := range occupied {
		entries, err := r.fs.ReadDir(dir)
		r.noteProgress()
		if err != nil && !disk.IsAbsent(err) {
			return err
		}
		if len(entries) == 0 {
			return r.absent(dir)
		}
	}
	return nil
}

func (r *run) checkFolderPresent() error {
	if len(r.plan.Moves) == 0 {
		return nil
	}
	m := r.plan.Moves[0]
	for _, path := range []string{m.From, m.start(), m.To} {
		if _, there, err := r.stat(path); there || err != nil {
			return err
		}
	}
	return r.absent(r.task.Folder)
}

func (r *run) absent(dir string) error {
	return refuse(ErrStuck, r.task.ID, "it was interrupted, and "+smm.Quote(dir)+" is missing or empty; mount its disk or, if it has gone for good, make that folder, put a file in it and cancel the task")
}
