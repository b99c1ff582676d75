package renametask

import (
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

const (
	// overlap is how many filesystem calls are under way at once. It is sized for
	// a network share, where each waits for a round trip.
	overlap = 16

	// fewCalls is the most calls that are made in turn rather than side by side.
	fewCalls = 8
)

// inParallel calls do for 0 to n-1, and starts no more calls after the first error.
func inParallel(n int, do func(i int) error) error {
	if n <= fewCalls {
		for i := range n {
			if err := do(i); err != nil {
				return err
			}
		}
		return nil
	}
	var g errgroup.Group
	var failed atomic.Bool
	// Each worker takes a run of neighbours, which tend to share a folder.
	workers := min(overlap, n)
	for w := range workers {
		g.Go(func() error {
			for i := w * n / workers; i < (w+1)*n/workers && !failed.Load(); i++ {
				if err := do(i); err != nil {
					failed.Store(true)
					return err
				}
			}
			return nil
		})
	}
	return g.Wait()
}

// inGroups calls do for each item, in turn within a group and side by side across
// groups, and starts no more calls after the first error.
func inGroups[T any](groups [][]T, do func(T) error) error {
	total := 0
	for _, g := range groups {
		total += len(g)
	}
	var g errgroup.Group
	var failed atomic.Bool
	g.SetLimit(overlap)
	for _, group := range groups {
		work := func() error {
			for _, item := range group {
				if failed.Load() {
					break
				}
				if err := do(item); err != nil {
					failed.Store(true)
					return err
				}
			}
			return nil
		}
		if total > fewCalls*fewCalls && len(groups) > 1 {
			g.Go(work)
		} else if err := work(); err != nil {
			return err
		}
	}
	return g.Wait()
}
