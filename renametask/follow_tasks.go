package renametask

import (
	"slices"

	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/disk"
)

// A taskUpdater rewrites other tasks for the rename of one folder.
type taskUpdater struct {
	*run
	smm.Rename

	stay  map[Namesake]bool // those that the rename which is being undone found
	found []Namesake
}

// followTasks returns the tasks that change when the run moves its folder. It
// notes in the plan what its undo will need to change them back exactly.
func (r *run) followTasks() ([]Update, error) {
	plan := &r.plan
	f := taskUpdater{run: r, Rename: smm.Rename{From: plan.Moves[0].From, To: plan.Moves[0].To}, stay: map[Namesake]bool{}}
	for _, n := range plan.Namesakes {
		f.stay[n] = true
	}
	var updates []Update
	seen := map[string]bool{r.task.ID: true}
	for _, dir := range []string{f.From, f.To} {
		near, err := r.stored(r.uncancelled, Query{Near: dir})
		if err != nil {
			return nil, err
		}
		for _, t := range near {
			if seen[t.ID] {
				continue
			}
			seen[t.ID] = true
			u, changed, err := f.follow(t)
			if err != nil {
				return nil, err
			}
			if changed {
				u.Task.Revision++
				updates = append(updates, u)
			}
		}
	}
	plan.Namesakes = f.found
	return updates, nil
}

// follow returns t as it must be once the folder has moved.
func (f *taskUpdater) follow(t Task) (u Update, changed bool, err error) {
	index := 0
	next := func(path string) string {
		index++
		if rest, ok := disk.Within(f.To, path); ok {
			f.found = append(f.found, Namesake{Task: t.ID, State: t.State, Index: index, Rest: rest})
		}
		if rest, _ := disk.Within(f.From, path); f.stay[Namesake{Task: t.ID, State: t.State, Index: index, Rest: rest}] {
			return path
		}
		return moved(f.Rename, path)
	}

	u.Task = t
	u.Task.Folder, u.Task.Target = next(t.Folder), next(t.Target)
	if t.Target == f.From {
		u.Task.Target = t.Target // it is a free name, and the folder that has had it since is another
	}
	u.Task.Folders, u.Task.Sources = mapped(t.Folders, next), mapped(t.Sources, next)
	changed = u.Task.Folder != t.Folder || !slices.Equal(u.Task.Touches(), t.Touches())
	if changed {
		u.Task.Roots = f.rootsAfter(u.Task)
	}
	if t.Kind == KindFiles {
		inside := below(t.Folder, f.From) || below(t.Folder, f.To)
		switch {
		case !inside && !t.isSpread():
			return u, changed, nil // relative paths move with the task's own folder
		case inside && f.canFollowLater(t, index):
			rel := t.base().rel
			u.Task.Followed = noted(t.Followed, FolderChange{Task: f.task.ID, Rename: smm.Rename{From: rel(f.From), To: rel(f.To)}})
			return u, true, nil
		}
	}
	touched := false
	nextStored := func(path string) string {
		now := u.Task.base().rel(next(t.base().abs(path)))
		touched = touched || now != t.base().rel(path)
		return now
	}
	switch {
	case t.State == Open && t.Kind != KindFolder:
		var entries []smm.Rename
		entries, err = f.storedEntries(f.uncancelled, t.ID)
		entries = rewriteRenames(entries, nextStored)
		if touched {
			u.ClearEntries, u.AddEntries = true, entries
		}
	case t.State == Applied:
		var plan Plan
		plan, err = f.appliedPlan(f.uncancelled, t)
		plan = plan.rewrite(nextStored)
		if touched {
			u.Plan, u.Task.Followed = &plan, nil
		}
	}
	return u, changed || touched, err
}

// canFollowLater reports whether a task's plan may follow when it is next read. Its own paths
// have the indexes up to ownPaths.
func (f *taskUpdater) canFollowLater(t Task, ownPaths int) bool {
	// A store that is older than claims may not keep the note.
	_, keepsNotes := f.store.(ClaimStore)
	if t.State != Applied || len(t.Followed) == 0 && (!keepsNotes || t.Files <= largePlan) {
		return false
	}
	for n := range f.stay {
		if n.Task == t.ID && n.State == Applied && n.Index > ownPaths {
			return false // the rename that is being undone rewrote this plan at once
		}
	}
	return true
}

// rootsAfter keeps a task confined as narrowly as it was, wherever its folder went.
func (f *taskUpdater) rootsAfter(t Task) []string {
	roots := mapped(t.Roots, func(root string) string { return moved(f.Rename, root) })
	for _, path := range t.Touches() {
		held := slices.ContainsFunc(roots, func(root string) bool { return atOrBelow(root, path) })
		if root, ok := f.lib.Root(path); ok && !held {
			roots = append(roots, root)
		}
	}
	return slices.DeleteFunc(roots, func(root string) bool {
		return !slices.ContainsFunc(t.Touches(), func(dir string) bool { return atOrBelow(root, dir) })
	})
}

// checkLatest refuses to undo a folder's rename while a later one has given that
// name, whether to this folder or, once it had gone, to another.
func (cl *claim) checkLatest(t Task) error {
	tasks, err := cl.stored(cl.ctx, Query{Within: []string{t.Folder}, Kind: KindFolder})
	for _, later := range tasks {
		if later.ID == t.ID {
			break
		}
		if later.State == Applied && later.Folder == t.Folder {
			return refuse(ErrFileChanged, t.Folder, "the folder has this name from the later task "+later.ID+"; undo that one first")
		}
	}
	return err
}
