package renametask

import (
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/folderkit/folderkit/smm/disk"
)

// fewCalls is the most calls that are made in turn rather than side by side.
const fewCalls = 8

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
	workers := min(disk.Overlap, n)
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

// byFolder calls do for 0 to n-1, and starts no more calls after the first error. The
// calls whose paths share a folder are made in turn, since a disk would only queue them.
func byFolder(n int, path func(i int) string, do func(i int) error) error {
	var groups [][]int
	index := map[string]int{}
	for i := range n {
		dir := parent(path(i))
		at, ok := index[dir]
		if !ok {
			at = len(groups)
			index[dir], groups = at, append(groups, nil)
		}
		groups[at] = append(groups[at], i)
	}
	var g errgroup.Group
	var failed atomic.Bool
	g.SetLimit(disk.Overlap)
	for _, group := range groups {
		work := func() error {
			for _, i := range group {
				if failed.Load() {
					break
				}
				if err := do(i); err != nil {
					failed.Store(true)
					return err
				}
			}
			return nil
		}
		if n > fewCalls*fewCalls && len(groups) > 1 {
			g.Go(work)
		} else if err := work(); err != nil {
			return err
		}
	}
	return g.Wait()
}

// byDepth groups folders so that none lies in another of its group, the shallowest first.
func byDepth(dirs []string) (levels [][]string) {
	for _, dir := range dirs {
		depth := strings.Count(dir, string(filepath.Separator))
		for len(levels) <= depth {
			levels = append(levels, nil)
		}
		levels[depth] = append(levels[depth], dir)
	}
	return slices.DeleteFunc(levels, func(level []string) bool { return level == nil })
}
