package renametask

import (
	"errors"
	"fmt"
	"slices"

	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/disk"
)

// A misplacedFile is one that is not back at its old name.
type misplacedFile struct {
	Conflict
	found bool // it is known to be the task's file, and so must go back
}

// findMisplaced looks for each file of an unfinished plan, and returns those that are not
// at their old names. It changes nothing.
func (r *run) findMisplaced() ([]misplacedFile, error) {
	find := r.findMoved
	if r.adds() {
		find = r.findAdded
	}
	all := make([]misplacedFile, len(r.plan.Moves))
	err := inParallel(len(all), func(i int) (err error) {
		if r.isOwn(i) {
			all[i], err = find(i)
		}
		return err
	})
	return slices.DeleteFunc(all, func(w misplacedFile) bool { return w.Err == nil }), err
}

func (r *run) misplaced(m Move, found bool, where string) (misplacedFile, error) {
	rel := r.task.base().rel
	c := Conflict{Rename: smm.Rename{From: rel(m.From), To: rel(m.To)}, Err: refuse(ErrStuck, rel(m.From), where)}
	return misplacedFile{Conflict: c, found: found}, nil
}

func (r *run) findMoved(i int) (misplacedFile, error) {
	const mend = "; free its old name, see that its folder is writable and its disk has room, and close any program that has it open"
	m, quote := r.move(i), r.task.base().quote
	if m.Via != "" {
		switch _, parked, err := r.statFile(m, m.Via); {
		case err != nil:
			return misplacedFile{}, err
		case parked:
			return r.misplaced(m, true, "it is at "+quote(m.Via)+mend)
		}
	}
	atStart, taken, err := r.stat(m.From)
	if err != nil {
		return misplacedFile{}, err
	}
	home := taken && m.Via == "" && m.matches(atStart)
	if r.isStranded(i) || r.task.Phase == Placing && !home {
		switch atEnd, placed, err := r.placed(m); {
		case err != nil:
			return misplacedFile{}, err
		case placed && (m.matches(atEnd) || !taken && m.isProbably(atEnd)):
			return r.misplaced(m, true, "it is at "+quote(m.To)+mend)
		case placed:
			return r.misplaced(m, false, "what is at "+quote(m.To)+" has another size or modification time; if it is the same file, move it back by hand, replacing nothing")
		}
	}
	if !taken {
		return r.misplaced(m, false, "it is under none of its names; mount its disk or put it back, or cancel the task if it has gone for good")
	}
	return misplacedFile{}, nil
}

func (r *run) findAdded(i int) (misplacedFile, error) {
	m, spare, quote := r.plan.Moves[i], r.spare(i), r.task.base().quote
	for _, path := range []string{m.Via, spare.Temporary} {
		if path == "" {
			continue
		}
		switch _, there, err := r.stat(path); {
		case err != nil:
			return misplacedFile{}, err
		case there:
			return r.misplaced(m, true, "its "+string(r.task.Mode)+" is at "+quote(path)+"; make that folder writable")
		}
	}
	if r.task.Phase != Placing {
		return misplacedFile{}, nil
	}
	switch added, err := r.isAdded(m); {
	case disk.IsAbsent(err):
		return misplacedFile{}, nil
	case err != nil || !added:
		return misplacedFile{}, err
	case spare.Check(r.fs, m.To) == nil:
		return r.misplaced(m, true, "its "+string(r.task.Mode)+" is at "+quote(m.To)+"; make that folder writable")
	}
	return r.misplaced(m, false, "it has gone or changed, so "+quote(m.To)+" is kept; bring the download back, or cancel the task to keep that file for good")
}

// stuck explains why the run's files are not all back.
func (r *run) stuck(misplaced []misplacedFile, cause error) error {
	blocks := "it could not be rolled back, and blocks work in " + smm.Quote(r.task.Folder)
	if len(r.task.Folders) > 0 {
		blocks = "it could not be rolled back, and blocks work in its folders"
	}
	switch {
	case cause != nil:
		return fmt.Errorf("%w\n%w", refuseWith(ShowTask, ErrStuck, r.task.ID, blocks+". Mend what follows, and it is tried again:"), cause)
	case len(misplaced) == 0:
		return refuseWith(ShowTask, ErrStuck, r.task.ID, blocks+", because files came and went meanwhile; try again")
	}
	return refuse(ErrStuck, r.task.ID, blocks+"; every other file is at its old name. Mend what follows, and it is tried again:"+report(conflictsOf(misplaced)))
}

func conflictsOf(misplaced []misplacedFile) []Conflict {
	return mapped(misplaced, func(w misplacedFile) Conflict { return w.Conflict })
}

// abandon drops a stuck task's plan, if no file that can be found is still away from its
// old name. An end is then cancelled, and an undo leaves its task applied.
func (r *run) abandon() error {
	wasUndo := r.task.settled() == Applied
	r.givingUp = true
	if err := r.recover(); err != nil {
		misplaced, findErr := r.findMisplaced()
		if findErr != nil || slices.ContainsFunc(misplaced, func(w misplacedFile) bool { return w.found }) {
			return errors.Join(err, findErr)
		}
	}
	if wasUndo {
		return r.restore(Applied)
	}
	return r.restore(Cancelled)
}
