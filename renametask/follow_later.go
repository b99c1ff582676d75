package renametask

import (
	"context"
	"slices"

	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/disk"
)

// A FolderChange is the rename of a folder, or its undo, that a large task's stored plan
// has yet to follow. Rewriting a whole library's plan for each of its shows that is
// renamed would take time in the square of their number.
//
// Its paths are relative to the folder of the task that notes it, or absolute.
type FolderChange struct {
	Task string // that renamed the folder
	smm.Rename
}

// largePlan is the most entries for which a plan is rewritten at once.
var largePlan = 1000

// noted returns a task's changes with one more. An undo of the latest cancels it.
func noted(changes []FolderChange, c FolderChange) []FolderChange {
	reverse := FolderChange{Task: c.Task, Rename: smm.Rename{From: c.To, To: c.From}}
	if last := len(changes) - 1; last >= 0 && changes[last] == reverse {
		return changes[:last]
	}
	return append(slices.Clip(changes), c)
}

// appliedPlan returns what a task did, with absolute paths as they are now.
func (s *Service) appliedPlan(ctx context.Context, t Task) (Plan, error) {
	plan, err := s.store.Plan(ctx, t.ID, Apply)
	base := t.base()
	if len(t.Followed) == 0 {
		return plan.rewrite(base.abs), err
	}
	changes, names := slices.Clone(t.Followed), map[string]bool{}
	for i, c := range changes {
		changes[i].Rename = smm.Rename{From: base.abs(c.From), To: base.abs(c.To)}
		for _, path := range []string{changes[i].From, changes[i].To} {
			_, name := disk.Split(path)
			names[name] = true
		}
	}
	dirs := map[string]string{}
	return plan.rewrite(func(path string) string {
		path = base.abs(path)
		dir, name := disk.Split(path)
		if names[name] {
			return replay(changes, path)
		}
		// It was never renamed itself, so it has gone wherever its folder went.
		if dirs[dir] == "" {
			dirs[dir] = replay(changes, dir)
		}
		if dirs[dir] == dir {
			return path
		}
		return disk.Join(dirs[dir], name)
	}), err
}

// replay returns where a path is after some changes. As a [Namesake] does, one that lay
// under a folder's new name beforehand stays when that rename is undone.
func replay(changes []FolderChange, path string) string {
	type namesake struct{ task, rest string }
	var stays []namesake
	for _, c := range changes {
		if rest, ok := disk.Within(c.To, path); ok {
			stays = append(stays, namesake{c.Task, rest})
		} else if rest, ok := disk.Within(c.From, path); ok && !slices.Contains(stays, namesake{c.Task, rest}) {
			path = disk.Join(c.To, rest)
		}
	}
	return path
}
