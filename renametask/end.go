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
// Cancelling ctx stops the work until the first file gets a new name, and so rolls back
// a copy that is being written. After that the call waits for the outcome, unless the
// disk stops answering: then it returns [ErrStalled], and the task is recovered later.
//
// The ID "", which a suggestion with nothing to rename has, does nothing.
func (s *Service) End(ctx context.Context, id string) (Task, error) {
	if id == "" {
		return Task{}, nil
	}
	return s.carryOut(ctx, func(approved string) (attempt, error) {
		return withTaskClaimed(ctx, s, id, func(cl *claim, t Task) (attempt, error) {
			switch {
			case t.State == Applied:
				// The first call may have been killed before its commit was durable.
				t.Revision++
				return attempt{task: t}, cl.save(Change{Tasks: []Update{{Task: t}}})
			case t.State != Open:
				return attempt{}, notOpen(t)
			case t.Files == 0:
				return attempt{}, refuseWith(AddEntry, ErrNoFiles, t.ID, "it has no entries, so there is nothing to do")
			}
			return cl.attempt(t, approved, func() (*planner, error) {
				entries, err := cl.entries(t)
				if err != nil {
					return nil, err
				}
				return cl.planApply(cl.ctx, t, entries)
			})
		})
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

// An attempt is a task that has been carried out, or whose plan waits for approval.
type attempt struct {
	task    Task
	pending *Preview
}

// attempt plans a task with its folders locked, and runs the plan unless that needs
// approval and its digest is not the approved one.
func (cl *claim) attempt(t Task, approved string, plan func() (*planner, error)) (attempt, error) {
	unlock, err := cl.lockFolders(t)
	if err != nil {
		return attempt{}, err
	}
	defer unlock()
	p, err := plan()
	if err != nil {
		return attempt{}, err
	}
	p.measure()
	if err := p.err(); err != nil {
		return attempt{}, err
	}
	if len(cl.approvers) > 0 && len(p.plan.Moves) > 0 && digest(p.plan) != approved {
		pending := p.preview()
		pending.Digest = digest(p.plan)
		if t.Revision == 0 {
			err = cl.commit(&pending.Task, Update{}, Change{})
		}
		return attempt{pending: &pending}, err
	}
	t, err = cl.run(t, p)
	return attempt{task: t}, err
}

// carryOut makes an attempt. If that needs approval, it is asked with nothing claimed,
// and the plan is then made again and must be the same.
func (s *Service) carryOut(ctx context.Context, try func(approved string) (attempt, error)) (Task, error) {
	first, err := try("")
	if err != nil {
		return Task{}, err
	}
	if first.pending == nil {
		return first.task, nil
	}
	if err := s.approve(ctx, *first.pending); err != nil {
		return Task{}, err
	}
	second, err := try(first.pending.Digest)
	switch {
	case err != nil:
		return Task{}, err
	case second.pending != nil:
		return Task{}, refuse(ErrNotApproved, second.pending.Task.ID, "the plan changed while it was being approved, so nothing moved; ask again")
	}
	return second.task, nil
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
