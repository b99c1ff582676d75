package renametask

import (
	"errors"
	"fmt"
	"time"

	"github.com/folderkit/folderkit/smm"
)

// rollBackAfter rolls back when a step on the disk has failed. The stored phase is known to
// be durable, so the files go back even if the store's disk is full too.
func (r *run) rollBackAfter(cause error, isNew bool) error {
	if err := r.rollBack(); err != nil {
		return fmt.Errorf("%w\n%w", cause, err)
	}
	if isNew {
		// Nobody has seen this task's ID. If it stays, it expires like any open task.
		_ = r.transact(r.uncancelled, func() (Change, error) { return Change{DeleteTasks: []string{r.task.ID}}, nil })
	}
	return fmt.Errorf("%w\nEvery file is back where it was", cause)
}

// afterFailedCommit goes on after a commit that failed and may yet have been stored. Only
// the store can say which way the run must go.
func (r *run) afterFailedCommit(cause error, isNew bool) error {
	cause = fmt.Errorf("storing task %s: %w", r.task.ID, cause)
	revision := r.task.Revision
	t, err := r.storedTask(r.uncancelled, r.task.ID)
	if err == nil {
		r.task, r.task.Revision = t, revision
		err = r.storeAgain()
	}
	if err != nil {
		return fmt.Errorf("%w\n%w", cause, refuse(ErrStuck, r.task.ID, "no file is lost, but the state folder cannot be written; mend that, and the next call about its folder finishes the task or puts every file back"))
	}
	if r.task.unfinished() {
		return r.rollBackAfter(cause, isNew)
	}
	r.cleanUp()
	return nil
}

// storeAgain stores the task again as it was read: what is visible may not be durable.
func (r *run) storeAgain() error { return r.write(Update{}) }

// rollBack puts every file back and restores the task's earlier state. It never moves
// a file that it cannot tell is the task's, and counts a file as back only when it has
// seen it there. If any stays behind, the rest go back, the plan is kept, and the task
// is stuck.
func (r *run) rollBack() error {
	reverse := r.moveAllBack
	if r.adds() {
		reverse = r.removeAdded
	}
	r.syncWhatWasDone()
	allBack, err := reverse()
	if err == nil && allBack {
		return r.restore(r.task.settled())
	}
	var misplaced []misplacedFile
	if err == nil {
		misplaced, err = r.findMisplaced()
	}
	if r.task.State != Stuck {
		err = errors.Join(err, r.markStuck())
	}
	return r.stuck(misplaced, err)
}

// syncWhatWasDone keeps a placeholder that the rollback makes from outlasting, in a power
// cut, the move that freed its name. If the disk cannot sync, the files go back anyway.
func (r *run) syncWhatWasDone() {
	var dirs folderSet
	for i, m := range r.plan.Moves {
		if r.isOwn(i) {
			dirs.addParents(m.From, m.Via, m.To)
		}
	}
	dirs.add(r.parkingFolders()...)
	_ = inParallel(len(dirs.list), func(i int) error {
		defer r.noteProgress()
		_ = r.fs.Sync(dirs.list[i])
		return nil
	})
}

// restore drops the plan of a task that has not happened.
func (r *run) restore(state State) error {
	var u Update
	if r.task.Action == Apply && r.task.Kind != KindFolder {
		// A task that was applied as soon as it was made has its entries only in its plan.
		stored, err := r.store.Entries(r.uncancelled, r.task.ID)
		if err != nil {
			return err
		}
		if len(stored) == 0 {
			u.AddEntries = entriesOf(r.storedPlan().Moves)
			r.task.Files = len(u.AddEntries)
		}
	}
	if r.task.Action == Apply {
		r.task.Ended, r.task.Batch = time.Time{}, ""
	}
	r.task.State, r.task.Action, r.task.Phase = state, "", ""
	return r.write(u)
}

func entriesOf(moves []Move) (entries []smm.Rename) {
	for _, m := range moves {
		if m.Video == 0 {
			entries = append(entries, smm.Rename{From: m.From, To: m.To})
		}
	}
	return entries
}

// markStuck reads the task again first, since a failed commit leaves its phase unknown.
func (r *run) markStuck() error {
	t, err := r.store.Task(r.uncancelled, r.task.ID)
	if err != nil {
		return err
	}
	r.task.Phase, r.task.State = t.Phase, Stuck
	return r.write(Update{})
}

func (r *run) moveAllBack() (allBack bool, err error) {
	unplaced := true
	wasPlacing := r.task.Phase == Placing
	if wasPlacing || r.task.State == Stuck {
		unplaced, err = r.unplace()
	}
	if err == nil && !unplaced && wasPlacing {
		// With no file left in another's old name, more can be told from the names.
		unplaced, err = r.unplace()
	}
	if err != nil {
		return false, err
	}
	unparked, err := r.unpark()
	return unplaced && unparked, err
}
