package renametask

import (
	"slices"

	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/disk"
)

// A follower rewrites other tasks for the rename of one folder.
type follower struct {
	*turn
	smm.Rename

	stay  map[Namesake]bool // those that the rename which is being undone found
	found []Namesake
}

// followTasks returns the tasks that change when self's plan moves its folder. It
// notes in the plan what its undo will need to change them back exactly.
func (tn *turn) followTasks(self Task, plan *Plan) ([]Update, error) {
	f := follower{turn: tn, Rename: smm.Rename{From: plan.Moves[0].From, To: plan.Moves[0].To}, stay: map[Namesake]bool{}}
	for _, n := range plan.Namesakes {
		f.stay[n] = true
	}
	var updates []Update
	seen := map[string]bool{self.ID: true}
	for _, dir := range []string{f.From, f.To} {
		near, err := tn.store.Tasks(tn.ctx, Query{Near: dir}, "", 0)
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
func (f *follower) follow(t Task) (u Update, changed bool, err error) {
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
	if changed = u.Task.Folder != t.Folder || u.Task.Target != t.Target; changed {
		u.Task.Roots = f.rootsAfter(u.Task)
	}
	// The paths of a file task are relative, so they move with its own folder.
	if t.Target == "" && !below(t.Folder, f.From) && !below(t.Folder, f.To) {
		return u, changed, nil
	}
	touched := false
	nextStored := func(path string) string {
		now := t.base().rel(next(t.base().abs(path)))
		touched = touched || now != path
		return now
	}
	switch {
	case t.State == Open && t.Target == "":
		var entries []smm.Rename
		entries, err = f.storedEntries(f.ctx, t.ID)
		if entries = rewriteRenames(entries, nextStored); touched {
			u.ClearEntries, u.AddEntries = true, entries
		}
	case t.State == Applied:
		var plan Plan
		plan, err = f.store.Plan(f.ctx, t.ID, Apply)
		if plan = plan.rewrite(nextStored); touched {
			u.Plan = &plan
		}
	}
	return u, changed || touched, err
}

// rootsAfter keeps a task confined as narrowly as it was, wherever its folder went.
func (f *follower) rootsAfter(t Task) []string {
	roots := mapped(t.Roots, func(root string) string { return moved(f.Rename, root) })
	for _, path := range []string{t.Folder, t.Target} {
		held := slices.ContainsFunc(roots, func(root string) bool { return atOrBelow(root, path) })
		if root, ok := f.lib.Root(path); ok && !held {
			roots = append(roots, root)
		}
	}
	return slices.DeleteFunc(roots, func(root string) bool { return !atOrBelow(root, t.Folder) && !atOrBelow(root, t.Target) })
}

// checkLatest refuses to undo a folder's rename while a later one has given that
// name, whether to this folder or, once it had gone, to another.
func (tn *turn) checkLatest(t Task) error {
	tasks, err := tn.store.Tasks(tn.ctx, Query{Within: []string{t.Folder}}, "", 0)
	for _, later := range tasks {
		if later.ID == t.ID {
			break
		}
		if later.State == Applied && later.Target != "" && later.Folder == t.Folder {
			return refuse(ErrFileChanged, t.Folder, "the folder has this name from the later task "+later.ID+"; undo that one first")
		}
	}
	return err
}
