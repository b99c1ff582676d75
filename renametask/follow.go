package renametask

import (
	"errors"
	"slices"
	"strings"

	"github.com/folderkit/folderkit/smm"
)

// consequences returns the change to metadata and to other tasks that keeps them
// true once t's plan has run.
func (tn *turn) consequences(t Task, plan *Plan) (Change, error) {
	if len(plan.Moves) == 0 {
		return Change{}, nil
	}
	if t.Target != "" {
		c, err := tn.followFolder(smm.Rename{From: plan.Moves[0].From, To: plan.Moves[0].To})
		if err == nil {
			c.Tasks, err = tn.followTasks(t, plan)
		}
		return c, err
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

func (tn *turn) followFolder(r smm.Rename) (c Change, err error) {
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
				for i, f := range m.Files {
					m.Files[i].Path = moved(r, f.Path) // changes only one that has left its folder, and is absolute
				}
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
	c.Metadata = append(c.Metadata, rewritten...)
	return c, err
}

// rewriteMetadata returns the metadata of those folders in which now changes a
// file's absolute path. A file for which it returns "" is dropped, and one that moves
// from one of the folders into another is known there too.
func (tn *turn) rewriteMetadata(folders []string, now func(path string) string) ([]smm.Metadata, error) {
	var all []smm.Metadata
	for _, folder := range folders {
		m, err := tn.store.Metadata(tn.ctx, folder)
		if err == nil {
			all = append(all, m)
		} else if !errors.Is(err, smm.ErrNotRecognized) {
			return nil, err
		}
	}
	index, arrived := map[string]int{}, make([][]smm.MediaFile, len(all))
	for i, m := range all {
		index[m.Folder] = i
	}
	changed := make([]bool, len(all))
	for i, m := range all {
		all[i].Files = make([]smm.MediaFile, 0, len(m.Files))
		for _, f := range m.Files {
			was := base(m.Folder).abs(f.Path)
			is := now(was)
			changed[i] = changed[i] || is != was
			if is == "" {
				continue
			}
			f.Path = base(m.Folder).rel(is)
			all[i].Files = append(all[i].Files, f)
			for dir := parent(is); is != was && !atOrBelow(dir, was) && dir != parent(dir); dir = parent(dir) {
				if entered, ok := index[dir]; ok {
					f.Path = base(dir).rel(is)
					arrived[entered], changed[entered] = append(arrived[entered], f), true
				}
			}
		}
	}
	var rewritten []smm.Metadata
	for i, m := range all {
		if changed[i] {
			// The sort is stable, so what a folder knew itself of a file is what is kept.
			m.Files = append(m.Files, arrived[i]...)
			slices.SortStableFunc(m.Files, func(a, b smm.MediaFile) int { return strings.Compare(a.Path, b.Path) })
			m.Files = slices.CompactFunc(m.Files, func(a, b smm.MediaFile) bool { return a.Path == b.Path })
			rewritten = append(rewritten, m)
		}
	}
	return rewritten, nil
}
