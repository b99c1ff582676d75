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
	applied, err := store.Tasks(ctx, Query{State: Applied}, "", 0)
	if err != nil {
		return nil, err
	}
	return lastBatch(mapped(applied, Task.withKind))
}

// UndoLast undoes what [Last] would return, among the tasks in the service's library. It
// stops at the first that fails, and returns those that it has undone.
func (s *Service) UndoLast(ctx context.Context, opts UndoOptions) (undone []Task, err error) {
	applied, err := s.find(ctx, Query{State: Applied}, 0)
	if err != nil {
		return nil, err
	}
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

// lastBatch takes tasks in a store's order, which settles it if the clock cannot.
func lastBatch(applied []Task) ([]Task, error) {
	if len(applied) == 0 {
		return nil, ErrNothingToUndo
	}
	slices.SortStableFunc(applied, latestFirst)
	batch := applied[0].Batch
	return slices.DeleteFunc(applied, func(t Task) bool { return t.Batch != batch }), nil
}

// UndoOrder returns the IDs, each once, in the order in which to undo their tasks: the one
// that was applied last comes first, since it may have moved an earlier one's files. An ID
// of no applied task comes at the end, to be refused in its turn.
func UndoOrder(ctx context.Context, store Store, ids []string) []string {
	var tasks []Task
	seen := map[string]bool{}
	for _, id := range ids {
		id = strings.ToLower(strings.TrimSpace(id))
		if seen[id] {
			continue
		}
		seen[id] = true
		t, err := store.Task(ctx, id)
		if err != nil || t.settled() != Applied {
			t = Task{ID: id}
		}
		tasks = append(tasks, t.withKind())
	}
	slices.SortStableFunc(tasks, latestFirst)
	return mapped(tasks, func(t Task) string { return t.ID })
}

func latestFirst(a, b Task) int { return b.Ended.Compare(a.Ended) }
