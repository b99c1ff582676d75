package renametask

import (
	"errors"
	"fmt"
	"slices"

	"github.com/folderkit/folderkit/smm"
)

// whereabouts tell of a file that is not back at its old name.
type whereabouts struct {
	Conflict
	found bool // it is known to be the task's file, and so must go back
}

// survey looks for each file of an unfinished plan, and returns those that are not
// at their old names. It changes nothing.
func (r *run) survey() ([]whereabouts, error) {
	all := make([]whereabouts, len(r.plan.Moves))
	err := inParallel(len(all), func(i int) (err error) {
		all[i], err = r.find(i)
		return err
	})
	return slices.DeleteFunc(all, func(w whereabouts) bool { return w.Err == nil }), err
}

func (r *run) find(i int) (whereabouts, error) {
	m, rel := r.plan.Moves[i], r.task.base().rel
	astray := func(found bool, where string) (whereabouts, error) {
		c := Conflict{Rename: smm.Rename{From: rel(m.From), To: rel(m.To)}, Err: refuse(ErrStuck, rel(m.From), where)}
		return whereabouts{Conflict: c, found: found}, nil
	}
	if m.Via != "" {
		if _, parked, err := r.stat(m.Via); err != nil {
			return whereabouts{}, err
		} else if parked {
			return astray(true, "it is at "+smm.Quote(rel(m.Via))+"; free its old name and make its folder writable")
		}
	}
	atStart, taken, err := r.stat(m.From)
	if err != nil {
		return whereabouts{}, err
	}
	if r.isStranded(i) || r.task.Phase == Placing && (m.Via != "" || !taken || !m.matches(atStart)) {
		switch atEnd, placed, err := r.placed(m); {
		case err != nil:
			return whereabouts{}, err
		case placed && (m.matches(atEnd) || !taken && m.isProbably(atEnd)):
			return astray(true, "it is at "+smm.Quote(rel(m.To))+"; free its old name and make its folder writable")
		case placed:
			return astray(false, "what is at "+smm.Quote(rel(m.To))+" has another size or modification time; if it is the same file, move it back by hand, replacing nothing")
		}
	}
	if !taken {
		return astray(false, "it is under none of its names; put it back, or cancel the task if it has gone for good")
	}
	return whereabouts{}, nil
}

// stuck explains why the run's files are not all back.
func (r *run) stuck(astray []whereabouts, cause error) error {
	advice := "it could not be rolled back, and blocks work in " + smm.Quote(r.task.Folder) + "; every other file is at its old name. Mend what follows, and it is tried again:"
	if cause != nil {
		advice = "it could not be rolled back, and blocks work in " + smm.Quote(r.task.Folder) + "; get-rename-task says where each file is. Mend what follows, and it is tried again:"
		return fmt.Errorf("%w\n%w", refuse(ErrStuck, r.task.ID, advice), cause)
	}
	return refuse(ErrStuck, r.task.ID, advice+report(conflictsOf(astray)))
}

func conflictsOf(astray []whereabouts) []Conflict {
	return mapped(astray, func(w whereabouts) Conflict { return w.Conflict })
}

// abandon returns a stuck task without its plan, if no file that can be found is
// still away from its old name.
func (tn *turn) abandon(t Task) (Task, error) {
	r, err := tn.recover(t)
	if r == nil {
		return t, err
	}
	if err != nil {
		astray, surveyErr := r.survey()
		if surveyErr != nil || slices.ContainsFunc(astray, func(w whereabouts) bool { return w.found }) {
			return t, errors.Join(err, surveyErr)
		}
	}
	t = r.task
	t.State, t.Action, t.Phase = t.settled(), "", ""
	return t, nil
}
