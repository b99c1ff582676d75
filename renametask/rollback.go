package renametask

import (
	"errors"
	"fmt"
	"slices"

	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/disk"
)

// failed rolls back after a step on the disk failed. The stored phase is known to
// be durable, so the files go back even if the store's disk is full too.
func (r *run) failed(cause error, isNew bool) error {
	if err := r.rollBack(); err != nil {
		return fmt.Errorf("%w\n%w", cause, err)
	}
	if isNew {
		// Nobody has seen this task's ID. If it stays, it expires like any open task.
		_ = r.transact(r.uncancelled, func() (Change, error) { return Change{DeleteTasks: []string{r.task.ID}}, nil })
	}
	return fmt.Errorf("%w\nEvery file is back where it was", cause)
}

// uncertain goes on after a commit that failed and may yet have been stored. Only
// the store can say which way the run must go.
func (r *run) uncertain(cause error, isNew bool) error {
	cause = fmt.Errorf("storing task %s: %w", r.task.ID, cause)
	revision := r.task.Revision
	t, err := r.storedTask(r.uncancelled, r.task.ID)
	if err == nil {
		r.task, r.task.Revision = t, revision
		err = r.confirm()
	}
	if err != nil {
		return fmt.Errorf("%w\n%w", cause, refuse(ErrStuck, r.task.ID, "no file is lost, but the state folder cannot be written; mend that, and the next call about its folder finishes the task or puts every file back"))
	}
	if r.task.unfinished() {
		return r.failed(cause, isNew)
	}
	r.tidy()
	return nil
}

// confirm stores the task again as it was read: what is visible may not be durable.
func (r *run) confirm() error { return r.write(Update{}) }

// rollBack puts every file back and restores the task's earlier state. It never moves
// a file that it cannot tell is the task's, and counts a file as back only when it has
// seen it there. If any stays behind, the rest go back, the plan is kept, and the task
// is stuck.
func (r *run) rollBack() error {
	reverse := r.moveAllBack
	if r.adds() {
		reverse = r.removeAdded
	}
	allBack, err := reverse()
	if err == nil && allBack {
		return r.restore(r.task.settled())
	}
	var astray []whereabouts
	if err == nil {
		astray, err = r.survey()
	}
	if r.task.State != Stuck {
		err = errors.Join(err, r.markStuck())
	}
	return r.stuck(astray, err)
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

// isOwn reports whether this run may have moved a file. A live run knows, and leaves
// alone what another program has moved in the same way.
func (r *run) isOwn(i int) bool {
	return r.tries == nil || r.tries[i] != untried || r.plan.Moves[i].Via != ""
}

// unplace takes the run from placing back to parking.
func (r *run) unplace() (allBack bool, err error) {
	var stranded []int
	var dirs folderSet
	allBack = true
	for i := range r.plan.Moves {
		if !r.isOwn(i) {
			continue
		}
		m := r.move(i)
		dirs.addParents(m.From, m.Via, m.To)
		back, strand, err := r.unplaceOne(i)
		if err != nil {
			return false, err
		}
		allBack = allBack && back
		if strand {
			stranded = append(stranded, i)
		}
	}
	if err := r.syncPresent(dirs.list); err != nil {
		return false, err
	}
	if err := r.removeFolders(r.plan.Make); err != nil {
		return false, err
	}
	// From here on a destination may hold a file that is back at its old name, so
	// the ones still to look at are written down.
	var u Update
	if !slices.Equal(stranded, r.plan.Stranded) {
		r.plan.Stranded = stranded
		u.Plan = r.storedPlan()
	}
	if r.task.Phase == Parking && u.Plan == nil {
		return allBack, nil
	}
	r.task.Phase = Parking
	if len(stranded) > 0 {
		r.task.State = Stuck
	}
	return allBack, r.write(u)
}

func (r *run) unplaceOne(i int) (back, strand bool, err error) {
	if r.task.Phase == Parking && !r.isStranded(i) {
		back, err = r.lookAgain(i)
		return back, false, err
	}
	back, err = r.takeBack(i)
	if err != nil || back || !r.givingUp {
		return back, !back, err
	}
	_, placed, err := r.placed(r.move(i))
	return false, placed, err
}

func (r *run) isStranded(move int) bool {
	_, found := slices.BinarySearch(r.plan.Stranded, move)
	return found
}

// lookAgain looks, under every name, for a file that an earlier rollback did not leave
// at its destination. That name is believed only if it is no other file's old one.
func (r *run) lookAgain(i int) (back bool, err error) {
	m := r.move(i)
	isFree := !r.isParkedName(m.To)
	for _, path := range slices.Compact([]string{m.From, m.start()}) {
		switch _, there, err := r.statFile(m, path); {
		case err != nil:
			return false, err
		case there && isFree && r.tries == nil:
			// Its placeholder may have been on a part of the disk that was away.
			return true, r.removePlaceholders(m, path, m.To)
		case there:
			return true, nil
		}
	}
	if !isFree {
		return false, nil
	}
	return r.takeBack(i)
}

// isParkedName reports whether some disk might take path, or a folder above it, for the
// old name of something that is parked.
func (r *run) isParkedName(path string) bool {
	return r.parkedNames().covers(disk.Fold(path))
}

// takeBack moves a placed file back to where placing found it. It reports false if the
// file, or something that may be it, is still at the destination, or is nowhere.
func (r *run) takeBack(i int) (bool, error) {
	m := r.move(i)
	start, err := r.startOf(m)
	if err == nil && (r.tries == nil || r.tries[i] == unsure) {
		err = r.removePlaceholders(m, start, m.To)
	}
	if err != nil {
		return false, err
	}
	atStart, taken, err := r.stat(start)
	if err != nil || taken && (start == m.Via && !m.isPlaceholder(atStart) || m.matches(atStart)) {
		return true, err
	}
	atEnd, placed, err := r.placed(m)
	switch {
	case err != nil:
		return false, err
	case !placed:
		return r.isHome(m)
	case taken || !m.isProbably(atEnd):
		return false, nil
	case r.tries != nil && r.tries[i] == untried:
		return true, nil // another program has put it there
	}
	if err := r.remake(parent(start)); err != nil {
		r.log.Warn("a folder cannot be made again", "task", r.task.ID, "error", err)
		return false, nil
	}
	return r.moveBack(m.To, start), nil
}

// startOf is Move.start, unless the file's folder was parked and has its old name again.
func (r *run) startOf(m Move) (string, error) {
	if !m.inParkedFolder() || r.task.Phase != Parking {
		return m.start(), nil
	}
	info, _, err := r.stat(parent(m.From))
	if info.Kind == smm.Folder {
		return m.From, err
	}
	return m.Via, err
}

// removePlaceholders removes the empty file that a rename between a and b, in either
// direction, leaves if it is cut short on a disk that must create a name to keep it.
func (r *run) removePlaceholders(m Move, a, b string) error {
	atA, aThere, err := r.stat(a)
	if err != nil || !aThere {
		return err
	}
	atB, bThere, err := r.stat(b)
	if err != nil || !bThere {
		return err
	}
	// The file itself may be empty.
	if m.matches(atA) || !m.matches(atB) && atA.Size >= atB.Size {
		err = disk.RemovePlaceholder(r.fs, a, b)
	}
	if err == nil && !m.matches(atA) {
		err = disk.RemovePlaceholder(r.fs, b, a)
	}
	return err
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

// isHome reports whether a file that is not at its destination is at its old name. It
// may have been written to, but what is there must not be another of the run's files.
func (r *run) isHome(m Move) (bool, error) {
	if m.Via != "" && r.task.Phase == Placing {
		return false, nil
	}
	atHome, there, err := r.statFile(m, m.From)
	if err != nil || !there || m.Via == "" {
		return there, err
	}
	home := disk.Fold(m.From)
	for _, i := range r.plan.Stranded {
		other := r.move(i)
		if other.From != m.From && atOrBelow(home, disk.Fold(other.To)) && (other.matches(atHome) || !m.matches(atHome)) {
			return false, nil
		}
	}
	return true, nil
}

// remake makes a source's folder again if it stood empty and has been cleaned away.
func (r *run) remake(dir string) error {
	if _, there, err := r.stat(dir); there || err != nil {
		return err
	}
	if err := r.checkPresent(); err != nil {
		return err
	}
	missing := []string{dir}
	for above := range disk.Ancestors(dir) {
		if _, there, err := r.stat(above); there || err != nil {
			break
		}
		missing = append(missing, above)
	}
	for _, dir := range slices.Backward(missing) {
		if err := r.fs.Mkdir(dir); err != nil {
			return err
		}
		if err := r.fs.Sync(parent(dir)); err != nil {
			return err
		}
	}
	return nil
}
