package renametask

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/folderkit/folderkit/smm"
)

// End carries an open task out: every file moves or none does, and nothing is
// overwritten. If anything stands in the way it returns a [*ConflictError] with all
// of it, and the task stays open to mend. Ending an applied task again changes
// nothing and answers as the first call did.
//
// Once files start to move, cancelling ctx no longer stops the work.
func (s *Service) End(ctx context.Context, id string) (Task, error) {
	return s.carryOut(ctx, func(tn *turn) (Task, *planner, error) {
		t, err := tn.unblockedTask(id)
		switch {
		case err != nil:
			return t, nil, err
		case t.State == Applied:
			// The first call may have been killed before its commit was durable.
			t.Revision++
			return t, nil, s.store.Commit(ctx, Change{Tasks: []Update{{Task: t}}})
		case t.State != Open:
			return t, nil, notOpen(t)
		case t.Files == 0:
			return t, nil, refuse(ErrNoFiles, t.ID, "add a rename with add-rename-file first, or cancel the task")
		}
		entries, err := tn.entries(t)
		if err != nil {
			return t, nil, err
		}
		p, err := s.planApply(ctx, t, entries)
		return t, p, err
	})
}

// An Approver sees exactly what an end, an undo or a folder's rename would move,
// and says whether it may. No lock is held while it thinks.
type Approver func(ctx context.Context, p Preview) (bool, error)

// WithApproval returns a copy of the service that asks approve, after any approver
// that it has already, before anything moves. A no is [ErrNotApproved], and so is a
// plan that changed while it was being approved; an approver's error is returned
// wrapped in it. The task then stays as it was, a folder's rename as an open task.
func (s *Service) WithApproval(approve Approver) *Service {
	c := *s
	c.approvers = append(slices.Clip(s.approvers), approve)
	return &c
}

// carryOut plans under the lock and runs the plan. If it needs approval, that is
// asked without the lock, and the plan is then made again and must be the same.
// A nil planner from prepare means that there is nothing to do.
func (s *Service) carryOut(ctx context.Context, prepare func(*turn) (Task, *planner, error)) (Task, error) {
	for approved := ""; ; {
		var pending *Preview
		t, err := locked(ctx, s, func(tn *turn) (Task, error) {
			t, p, err := prepare(tn)
			if err != nil || p == nil {
				return t, err
			}
			p.measure()
			if err := p.err(); err != nil {
				return t, err
			}
			if len(s.approvers) > 0 && len(p.plan.Moves) > 0 {
				if sum := digest(p.plan); sum != approved {
					pending = new(p.preview())
					pending.Digest = sum
					if t.Revision == 0 {
						err = s.commit(ctx, &pending.Task, Update{}, Change{})
					}
					return t, err
				}
			}
			return tn.run(t, p)
		})
		switch {
		case err != nil:
			return Task{}, err
		case pending == nil:
			return t, nil
		case approved != "":
			return Task{}, refuse(ErrNotApproved, t.ID, "the plan changed while it was being approved, so nothing moved; ask again")
		}
		if err := s.approve(ctx, *pending); err != nil {
			return Task{}, err
		}
		approved = pending.Digest
	}
}

func (s *Service) approve(ctx context.Context, p Preview) error {
	for _, approver := range s.approvers {
		switch ok, err := approver(ctx, p); {
		case errors.Is(err, ErrNotApproved):
			return err
		case err != nil:
			return fmt.Errorf("%w: %s: %w", ErrNotApproved, smm.Quote(p.Task.ID), err)
		case !ok:
			return refuse(ErrNotApproved, p.Task.ID, "the answer was no, so nothing moved; ask what should be different")
		}
	}
	return nil
}
