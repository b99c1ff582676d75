package renametask

import (
	"errors"
	"slices"
	"strings"

	"github.com/folderkit/folderkit/smm"
)

// consequences returns the change to metadata and to other tasks that keeps them
// true once t's plan has run.
func (tn *turn) consequences(t Task, plan Plan) (Change, error) {
	if len(plan.Moves) == 0 {
		return Change{}, nil
	}
	if t.Target != "" {
		return tn.followFolder(t, smm.Rename{From: plan.Moves[0].From, To: plan.Moves[0].To})
	}
	return tn.followFiles(t, plan.Moves)
}

func (tn *turn) followFiles(t Task, moves []Move) (c Change, err error) {
	var dirs, holders folderSet
	for _, m := range moves {
		dirs.addParents(m.From, m.To)
	}
	for _, dir := range dirs.list {
		for ; atOrBelow(t.Folder, dir) && !holders.has[dir]; dir = parent(dir) {
			holders.add(dir)
		}
	}
	inside, err := tn.store.Recognized(tn.ctx, t.Folder)
	if err != nil {
		return c, err
	}
	folders := slices.Collect(ancestors(t.Folder))
	for _, f := range inside {
		if holders.has[f.Path] {
			folders = append(folders, f.Path)
		}
	}
	var now map[string]string // a destination that is no source maps to "": what was known of it is stale
	c.Metadata, err = tn.rewriteMetadata(folders, func(path string) string {
		if now == nil {
			now = make(map[string]string, 2*len(moves))
			for _, m := range moves {
				now[m.To] = ""
			}
			for _, m := range moves {
				now[m.From] = m.To
			}
		}
		if to, ok := now[path]; ok {
			return to
		}
		return path
	})
	return c, err
}

func (tn *turn) followFolder(self Task, r smm.Rename) (c Change, err error) {
	for _, dir := range []string{r.To, r.From} {
		recognized, err := tn.store.Recognized(tn.ctx, dir)
		if err != nil {
			return c, err
		}
		// What is stored at the destination is of a folder that has gone.
		for _, f := range recognized {
			c.DeleteMetadata = append(c.DeleteMetadata, f.Path)
			if dir == r.From {
				m, err := tn.store.Metadata(tn.ctx, f.Path)
				if err != nil {
					return c, err
				}
				m.Folder = moved(r, m.Folder)
				c.Metadata = append(c.Metadata, m)
			}
		}
	}
	var above folderSet
	for _, path := range []string{r.From, r.To} {
		for dir := range ancestors(path) {
			above.add(dir)
		}
	}
	rewritten, err := tn.rewriteMetadata(above.list, func(path string) string {
		if below(r.To, path) {
			return ""
		}
		return moved(r, path)
	})
	if err != nil {
		return c, err
	}
	c.Metadata = append(c.Metadata, rewritten...)
	c.Tasks, err = tn.followTasks(self, r)
	return c, err
}

// rewriteMetadata returns the metadata of those folders in which now changes a
// file's absolute path. A file for which it returns "" is dropped.
func (tn *turn) rewriteMetadata(folders []string, now func(path string) string) ([]smm.Metadata, error) {
	var changed []smm.Metadata
	for _, folder := range folders {
		m, err := tn.store.Metadata(tn.ctx, folder)
		if errors.Is(err, smm.ErrNotRecognized) {
			continue
		} else if err != nil {
			return nil, err
		}
		files, same := make([]smm.MediaFile, 0, len(m.Files)), true
		for _, f := range m.Files {
			was := base(folder).abs(f.Path)
			is := now(was)
			same = same && is == was
			if is != "" {
				f.Path = base(folder).rel(is)
				files = append(files, f)
			}
		}
		if !same {
			slices.SortFunc(files, func(a, b smm.MediaFile) int { return strings.Compare(a.Path, b.Path) })
			m.Files = files
			changed = append(changed, m)
		}
	}
	return changed, nil
}

func (tn *turn) followTasks(self Task, r smm.Rename) ([]Update, error) {
	var updates []Update
	seen := map[string]bool{self.ID: true}
	for _, dir := range []string{r.From, r.To} {
		near, err := tn.store.Tasks(tn.ctx, Query{Near: dir}, "", 0)
		if err != nil {
			return nil, err
		}
		for _, t := range near {
			if seen[t.ID] {
				continue
			}
			seen[t.ID] = true
			u, changed, err := tn.followTask(t, r)
			if err != nil {
				return nil, err
			}
			if changed {
				u.Task.Revision++
				updates = append(updates, u)
			}
		}
	}
	return updates, nil
}

// followTask returns t as it must be once the folder r.From has become r.To.
func (tn *turn) followTask(t Task, r smm.Rename) (u Update, changed bool, err error) {
	u.Task = t
	u.Task.Folder = moved(r, t.Folder)
	// A Target is a free name. A folder that has had it since is another folder.
	if below(r.From, t.Target) {
		u.Task.Target = moved(r, t.Target)
	}
	if changed = u.Task.Folder != t.Folder || u.Task.Target != t.Target; changed {
		u.Task.Roots = tn.rootsAfter(u.Task, r)
	}
	if holdsPaths := t.Target != "" && changed || t.Target == "" && !changed && (below(t.Folder, r.From) || below(t.Folder, r.To)); !holdsPaths {
		return u, changed, nil
	}
	touched := false
	follow := func(path string) string {
		now := t.base().rel(moved(r, t.base().abs(path)))
		touched = touched || now != path
		return now
	}
	switch t.State {
	case Open:
		var entries []smm.Rename
		entries, err = tn.store.Entries(tn.ctx, t.ID)
		if entries = rewriteRenames(entries, follow); touched {
			u.ClearEntries, u.AddEntries = true, entries
		}
	case Applied:
		var plan Plan
		plan, err = tn.store.Plan(tn.ctx, t.ID, Apply)
		if plan = plan.rewrite(follow); touched {
			u.Plan = &plan
		}
	}
	return u, changed || touched, err
}

// rootsAfter keeps a task confined as narrowly as it was, wherever its folder went.
func (tn *turn) rootsAfter(t Task, r smm.Rename) []string {
	roots := mapped(t.Roots, func(root string) string { return moved(r, root) })
	for _, path := range []string{t.Folder, t.Target} {
		held := slices.ContainsFunc(roots, func(root string) bool { return atOrBelow(root, path) })
		if root, ok := tn.lib.Root(path); ok && !held {
			roots = append(roots, root)
		}
	}
	return slices.DeleteFunc(roots, func(root string) bool { return !atOrBelow(root, t.Folder) && !atOrBelow(root, t.Target) })
}
