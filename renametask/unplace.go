package renametask

import (
	"slices"

	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/disk"
)

// isOwn reports whether this run may have moved a file. A live run knows, and leaves
// alone what another program has moved in the same way.
func (r *run) isOwn(i int) bool {
	return r.isRecovery() || r.outcomes[i] != untried || r.plan.Moves[i].Via != ""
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
		case there && isFree && r.isRecovery():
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
	if err != nil {
		return false, err
	}
	if !r.isRecovery() && r.outcomes[i] != unsure {
		return r.returnTo(start, i)
	}
	if err := r.removePlaceholders(m, start, m.To); err != nil {
		return false, err
	}
	back, err := r.returnTo(start, i)
	if err != nil || !back {
		return false, err
	}
	// The disk may have been away the first time, and now it has been seen.
	return true, r.removePlaceholders(m, start, m.To)
}

func (r *run) returnTo(start string, i int) (bool, error) {
	m := r.move(i)
	atStart, taken, err := r.stat(start)
	if err != nil {
		return false, err
	}
	if taken && m.Kind == smm.Folder && m.Via == "" && r.isStranded(i) {
		// Nothing tells a folder from a new one of its old name, except that it is still away.
		if _, away, err := r.stat(m.To); away || err != nil {
			return false, err
		}
	}
	isParked := start == m.Via && !m.isPlaceholder(atStart)
	if taken && (isParked || m.matches(atStart)) {
		return true, nil
	}
	atEnd, placed, err := r.placed(m)
	switch {
	case err != nil:
		return false, err
	case !placed:
		return isHome(r, m)
	case taken || !m.isProbably(atEnd):
		return false, nil
	case !r.isRecovery() && r.outcomes[i] == untried:
		return true, nil // another program has put it there
	}
	if err := r.recreateFolder(parent(start)); err != nil {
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
	// The file itself may be empty. A folder's time says nothing, but an empty one is no loss.
	isAtA := m.Kind != smm.Folder && m.matches(atA)
	isAtB := m.Kind != smm.Folder && m.matches(atB)
	if isAtA || !isAtB {
		err = disk.RemovePlaceholder(r.fs, a, b)
	}
	// A live run has not begun to move it back, so an empty file at a is a stranger's.
	if err == nil && r.isRecovery() && !isAtA {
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

// isHome is a variable so that a test can show the sweep to fail without it.
var isHome = (*run).isHome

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

// recreateFolder makes a source's folder again if it stood empty and has been cleaned away.
func (r *run) recreateFolder(dir string) error {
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
