package renametask

import (
	"context"
	"errors"
	"slices"
	"strings"
)

// ErrNothingToUndo says that no task is applied.
var ErrNothingToUndo = errors.New("nothing to undo: no task has changed files, or each has been undone")

// Last returns what the latest command or call changed and is not yet undone: the applied
// tasks of one batch, in the order in which to undo them. It is for a program with no
// library of its own, which makes a service for each task's Roots.
func Last(ctx context.Context, store Store) ([]Task, error) {
	applied, err := appliedTasks(ctx, store)
	if err != nil {
		return nil, err
	}
	return lastBatch(applied)
}

// UndoLast undoes what [Last] would return, among the tasks in the service's library. It
// stops at the first that fails, and returns those that it has undone.
func (s *Service) UndoLast(ctx context.Context, opts UndoOptions) (undone []Task, err error) {
	applied, err := s.find(ctx, Query{State: Applied}, 0)
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(applied, latestFirst)
	batch, err := lastBatch(applied)
	for _, t := range batch {
		t, err := s.Undo(ctx, t.ID, opts)
		if err != nil {
			return undone, err
		}
		undone = append(undone, t)
	}
	return undone, err
}

// lastBatch takes the tasks latest first.
func lastBatch(applied []Task) ([]Task, error) {
	if len(applied) == 0 {
		return nil, ErrNothingToUndo
	}
	batch := applied[0].Batch
	return slices.DeleteFunc(applied, func(t Task) bool { return t.Batch != batch }), nil
}

// UndoOrder returns the IDs, each once, in the order in which to undo their tasks: the one
// that was applied last comes first, since it may have moved an earlier one's files. An ID
// of no applied task comes at the end, to be refused in its turn.
func UndoOrder(ctx context.Context, store Store, ids []string) []string {
	ids = mapped(ids, func(id string) string { return strings.ToLower(strings.TrimSpace(id)) })
	pending := map[string]bool{}
	for _, id := range ids {
		pending[id] = true
	}
	applied, _ := appliedTasks(ctx, store) // a store that fails will fail the undo too
	var order []string
	for _, id := range append(mapped(applied, func(t Task) string { return t.ID }), ids...) {
		if pending[id] {
			order, pending[id] = append(order, id), false
		}
	}
	return order
}

// appliedTasks returns a store's applied tasks, latest first.
func appliedTasks(ctx context.Context, store Store) ([]Task, error) {
	applied, err := store.Tasks(ctx, Query{State: Applied}, "", 0)
	applied = mapped(applied, Task.withKind)
	slices.SortStableFunc(applied, latestFirst)
	return applied, err
}

// latestFirst is for a stable sort: a store's own order settles what a coarse clock cannot.
func latestFirst(a, b Task) int { return b.Ended.Compare(a.Ended) }
