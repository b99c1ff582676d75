package renametask

import (
	"context"
	"errors"
	"slices"
)

// ErrNothingToUndo says that no task is applied.
var ErrNothingToUndo = errors.New("nothing to undo: no task has changed files, or each has been undone")

// Last returns what the latest command or call changed and is not yet undone: the tasks of
// one batch, in the order in which to undo them. It is for a program with no library of
// its own, which makes a service for each task's Roots.
//
// A task that is half done or half undone counts, so that the command before it is not
// taken for the latest. [Service.Undo] recovers such a task first.
func Last(ctx context.Context, store Store) ([]Task, error) {
	tasks, err := undoable(ctx, store)
	if err != nil {
		return nil, err
	}
	return lastBatch(tasks)
}

// UndoLast undoes what [Last] would return, among the tasks in the service's library. It
// stops at the first that fails, and returns those that it has undone. One that was
// interrupted is rolled back, and gives [ErrNotApplied] once the rest are undone.
func (s *Service) UndoLast(ctx context.Context, opts UndoOptions) (undone []Task, err error) {
	tasks, err := undoable(ctx, s.store)
	if err != nil {
		return nil, err
	}
	batch, result := lastBatch(slices.DeleteFunc(tasks, func(t Task) bool { return !s.sees(t) }))
	for _, t := range batch {
		switch t, err := s.Undo(ctx, t.ID, opts); {
		case errors.Is(err, ErrNotApplied):
			result = errors.Join(result, err)
		case err != nil:
			return undone, err
		default:
			undone = append(undone, t)
		}
	}
	return undone, result
}

// lastBatch takes the tasks latest first.
func lastBatch(tasks []Task) ([]Task, error) {
	if len(tasks) == 0 {
		return nil, ErrNothingToUndo
	}
	batch := tasks[0].Batch
	return slices.DeleteFunc(tasks, func(t Task) bool { return t.Batch != batch }), nil
}

// UndoOrder returns the IDs, each once, in the order in which to undo their tasks: the one
// that was applied last comes first, since it may have moved an earlier one's files. An ID
// of no applied task comes at the end, to be refused there.
func UndoOrder(ctx context.Context, store Store, ids []string) []string {
	ids = mapped(ids, canonicalID)
	pending := map[string]bool{}
	for _, id := range ids {
		pending[id] = true
	}
	tasks, _ := undoable(ctx, store) // a store that fails will fail the undo too
	var order []string
	for _, id := range append(mapped(tasks, func(t Task) string { return t.ID }), ids...) {
		if pending[id] {
			order, pending[id] = append(order, id), false
		}
	}
	return order
}

// undoable returns a store's tasks that have changed files, wholly or in part, latest first.
func undoable(ctx context.Context, store Store) ([]Task, error) {
	tasks, err := store.Tasks(ctx, Query{}, "", 0)
	tasks = slices.DeleteFunc(mapped(tasks, Task.withKind), func(t Task) bool { return t.State != Applied && !t.unfinished() })
	slices.SortStableFunc(tasks, latestFirst)
	return tasks, err
}

// latestFirst is for a stable sort: a store's own order settles what a coarse clock cannot.
func latestFirst(a, b Task) int { return b.Ended.Compare(a.Ended) }
