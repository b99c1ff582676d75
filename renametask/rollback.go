package renametask

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/folderkit/folderkit/smm"
)

// failed rolls back after a step on the disk failed. The stored phase is known to
// be durable, so the files go back even if the store's disk is full too.
func (r *run) failed(cause error, isNew bool) error {
	if err := r.rollBack(); err != nil {
		return fmt.Errorf("%w\n%w", cause, err)
	}
	if isNew {
		// Nobody has seen this task's ID. If it stays, it expires like any open task.
		_ = r.store.Commit(r.ctx, Change{DeleteTasks: []string{r.task.ID}})
	}
	return fmt.Errorf("%w\nEvery file is back where it was", cause)
}

// uncertain goes on after a commit that failed and may yet have been stored. Only
// the store can say which way the run must go.
func (r *run) uncertain(cause error, isNew bool) error {
	cause = fmt.Errorf("storing task %s: %w", r.task.ID, cause)
	revision := r.task.Revision
	t, err := r.store.Task(r.ctx, r.task.ID)
	if err == nil {
		r.task, r.task.Revision = t, revision
		err = r.confirm()
	}
	if err != nil {
		return fmt.Errorf("%w\n%w", cause, refuse(ErrStuck, r.task.ID, "no file is lost, but the state folder cannot be written; mend that, and the next call finishes the task or puts every file back"))
	}
	if r.task.unfinished() {
		return r.failed(cause, isNew)
	}
	r.tidy()
	return nil
}

// confirm stores the task again as it was read: what is visible may not be durable.
func (r *run) confirm() error { return r.commit(r.ctx, &r.task, Update{}, Change{}) }

// rollBack puts every file back and restores the task's earlier state. It never
// moves a file that it cannot tell is the task's. If any stays behind, the rest go
// back, the plan is kept, and the task is stuck.
func (r *run) rollBack() error {
	var err error
	if r.task.Phase == Placing || r.task.State == Stuck {
		err = r.unplace()
	}
	if err == nil {
		err = r.unpark()
	}
	var astray []whereabouts
	if err == nil {
		astray, err = r.survey()
	}
	if err == nil && len(astray) == 0 {
		r.task.State, r.task.Action, r.task.Phase = r.task.settled(), "", ""
		return r.commit(r.ctx, &r.task, Update{}, Change{})
	}
	if r.task.State != Stuck {
		err = errors.Join(err, r.markStuck())
	}
	return r.stuck(astray, err)
}

// markStuck reads the task again first, since a failed commit leaves its phase unknown.
func (r *run) markStuck() error {
	t, err := r.store.Task(r.ctx, r.task.ID)
	if err != nil {
		return err
	}
	r.task.Phase, r.task.State = t.Phase, Stuck
	return r.commit(r.ctx, &r.task, Update{}, Change{})
}

// unplace takes the run from placing back to parking.
func (r *run) unplace() error {
	var stranded []int
	var dirs folderSet
	for i, m := range r.plan.Moves {
		dirs.addParents(m.From, m.Via, m.To)
		if r.task.Phase == Placing || r.isStranded(i) {
			back, err := r.takeBack(m)
			if err != nil {
				return err
			}
			if !back {
				stranded = append(stranded, i)
			}
		}
	}
	if err := r.syncPresent(dirs.list); err != nil {
		return err
	}
	made := slices.Clone(r.plan.Make)
	slices.Reverse(made)
	if err := r.removeFolders(made); err != nil {
		return err
	}
	// From here on a destination may hold a file that is back at its old name, so
	// the ones still to look at are written down.
	var u Update
	if !slices.Equal(stranded, r.plan.Stranded) {
		r.plan.Stranded = stranded
		u.Plan = r.stored()
	}
	if r.task.Phase == Parking && u.Plan == nil {
		return nil
	}
	if r.task.Phase = Parking; len(stranded) > 0 {
		r.task.State = Stuck
	}
	return r.commit(r.ctx, &r.task, u, Change{})
}

func (r *run) isStranded(move int) bool {
	_, found := slices.BinarySearch(r.plan.Stranded, move)
	return found
}

// takeBack moves a placed file back to where placing found it. It reports false if
// the file, or something that may be it, is still at the destination.
func (r *run) takeBack(m Move) (bool, error) {
	start := m.start()
	if m.Via != "" && parent(m.Via) != parent(m.From) {
		// Its folder was parked, and may have its old name again.
		if info, _, err := r.stat(parent(m.From)); err != nil {
			return false, err
		} else if info.Kind == smm.Folder && r.task.Phase == Parking {
			start = m.From
		}
	}
	atStart, taken, err := r.stat(start)
	if err != nil || taken && (start == m.Via || m.matches(atStart)) {
		return true, err
	}
	atEnd, placed, err := r.placed(m)
	if err != nil || !placed {
		return true, err
	}
	if taken || !m.isProbably(atEnd) {
		return false, nil
	}
	if err = r.fs.Rename(m.To, start); errors.Is(err, fs.ErrNotExist) {
		if err = r.remake(parent(start)); err == nil {
			err = r.fs.Rename(m.To, start)
		}
	}
	if err != nil {
		r.log.Warn("a file cannot be moved back", "task", r.task.ID, "error", err)
	}
	return err == nil, nil
}

// placed returns what is at a move's destination, unless that is plainly not its
// file, because someone has put the files of a swap or a chain back by hand.
func (r *run) placed(m Move) (smm.Info, bool, error) {
	atEnd, there, err := r.stat(m.To)
	if err != nil || !there || m.matches(atEnd) {
		return atEnd, there, err
	}
	if owner, ok := r.byOldName()[m.To]; ok && owner.matches(atEnd) {
		return atEnd, false, nil
	}
	atHome, home, err := r.stat(m.From)
	return atEnd, !home || !m.matches(atHome), err
}

// remake makes a source's folder again, which stood empty and has been cleaned away.
func (r *run) remake(dir string) error {
	err := r.fs.Mkdir(dir)
	if errors.Is(err, fs.ErrNotExist) && dir != parent(dir) {
		if err = r.remake(parent(dir)); err == nil {
			err = r.fs.Mkdir(dir)
		}
	}
	if err != nil {
		return err
	}
	return r.fs.Sync(parent(dir))
}

// isProbably is matches for a name that only this run was heading for. A folder's
// time changes with its contents, and is no proof against it.
func (m Move) isProbably(info smm.Info) bool {
	return m.matches(info) || m.Kind == smm.Folder && info.Kind == smm.Folder
}

// unpark gives parked files their names back. One whose name is taken stays.
func (r *run) unpark() error {
	stranded := map[string]bool{}
	for _, i := range r.plan.Stranded {
		stranded[r.plan.Moves[i].Via] = true
	}
	for _, p := range r.plan.Park {
		if stranded[p.To] {
			continue
		}
		if err := r.fs.Rename(p.To, p.From); err != nil && !isAbsent(err) {
			r.log.Warn("a file cannot be moved back", "task", r.task.ID, "error", err)
		}
	}
	return r.syncPresent(r.parkingFolders())
}

func (r *run) stat(path string) (info smm.Info, there bool, err error) {
	if info, err = r.fs.Stat(path); isAbsent(err) {
		return info, false, nil
	}
	return info, err == nil, err
}
