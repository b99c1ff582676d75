package renametask

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/disk"
)

// relatedChanges returns the change to metadata and to other tasks that keeps them true
// once the plan has run. fresh is metadata that takes the place of what is stored.
func (r *run) relatedChanges(fresh []smm.Metadata) (c Change, err error) {
	k := &metadataUpdater{store: r.store, ctx: r.uncancelled, fresh: map[string]smm.Metadata{}}
	if r.task.Kind == KindFolder {
		if len(r.plan.Moves) == 0 {
			return c, nil
		}
		c, err = k.followFolder(smm.Rename{From: r.plan.Moves[0].From, To: r.plan.Moves[0].To})
		if err == nil {
			c.Tasks, err = r.followTasks()
		}
		return c, err
	}
	for _, m := range fresh {
		k.fresh[m.Folder] = m
	}
	c.Metadata, err = k.followFiles(r.task, r.plan)
	if err != nil {
		return c, err
	}
	for _, m := range c.Metadata {
		delete(k.fresh, m.Folder)
	}
	c.Metadata = slices.AppendSeq(c.Metadata, maps.Values(k.fresh))
	return r.rememberFormats(r.uncancelled, r.task, &r.plan, c)
}

// A metadataUpdater keeps metadata true to the files.
type metadataUpdater struct {
	store smm.MetadataStore
	ctx   context.Context
	fresh map[string]smm.Metadata
}

// followFiles returns the metadata that a plan's moves change.
func (k *metadataUpdater) followFiles(t Task, plan Plan) ([]smm.Metadata, error) {
	var dirs, holders folderSet
	for _, m := range plan.Moves {
		dirs.addParents(m.From, m.To)
	}
	for _, dir := range dirs.list {
		for ; !holders.has[dir]; dir = parent(dir) {
			holders.add(dir)
		}
	}
	// One query for each of the task's folders is cheaper than one for each holder.
	var folders folderSet
	changed := t.Touches()
	if t.keepsDownloads() {
		changed = t.destinations()
	}
	for _, dir := range changed {
		inside, err := k.store.Recognized(k.ctx, dir)
		if err != nil {
			return nil, err
		}
		for _, f := range inside {
			folders.add(f.Path)
		}
		folders.add(slices.Collect(disk.Ancestors(dir))...)
	}
	folders.add(slices.Sorted(maps.Keys(k.fresh))...)
	holding := slices.DeleteFunc(folders.list, func(dir string) bool { return !holders.has[dir] })
	return k.rewriteMetadata(holding, pathsAfter(t, plan))
}

// pathsAfter returns a function from each path to where its file is once a plan has run, or to
// "" if what is known of it no longer holds.
func pathsAfter(t Task, plan Plan) func(path string) string {
	index := func(path func(m *Move) string) func() map[string]int32 {
		return sync.OnceValue(func() map[string]int32 {
			byPath := make(map[string]int32, len(plan.Moves))
			for i := range plan.Moves {
				byPath[path(&plan.Moves[i])] = int32(i)
			}
			return byPath
		})
	}
	sources, destinations := index(func(m *Move) string { return m.From }), index(func(m *Move) string { return m.To })
	leavesLibrary := t.Kind == KindFiling && plan.Action == Undo
	return func(path string) string {
		i, isSource := sources()[path]
		switch {
		case isSource && leavesLibrary:
			return ""
		case isSource:
			return plan.Moves[i].To
		}
		if i, stale := destinations()[path]; stale && !plan.Moves[i].Spare {
			return ""
		}
		return path
	}
}

func (k *metadataUpdater) followFolder(r smm.Rename) (c Change, err error) {
	for _, dir := range []string{r.To, r.From} {
		recognized, err := k.store.Recognized(k.ctx, dir)
		if err != nil {
			return c, err
		}
		// What is stored at the destination is of a folder that has gone.
		for _, f := range recognized {
			c.DeleteMetadata = append(c.DeleteMetadata, f.Path)
			if dir == r.From {
				m, err := k.store.Metadata(k.ctx, f.Path)
				if err != nil {
					return c, err
				}
				c.Metadata = append(c.Metadata, movedMetadata(r, m))
			}
		}
	}
	var above folderSet
	for _, path := range []string{r.From, r.To} {
		for dir := range disk.Ancestors(path) {
			above.add(dir)
		}
	}
	rewritten, err := k.rewriteMetadata(above.list, func(path string) string {
		if below(r.To, path) {
			return ""
		}
		return moved(r, path)
	})
	c.Metadata = append(c.Metadata, rewritten...)
	return c, err
}

func (k *metadataUpdater) metadata(folder string) (smm.Metadata, error) {
	if m, ok := k.fresh[folder]; ok {
		return m, nil
	}
	return k.store.Metadata(k.ctx, folder)
}

// rewriteMetadata returns the metadata of those folders in which now changes a
// file's absolute path. A file for which it returns "" is dropped, and one that moves
// from one of the folders into another is known there too.
func (k *metadataUpdater) rewriteMetadata(folders []string, now func(path string) string) ([]smm.Metadata, error) {
	var all []smm.Metadata
	for _, folder := range folders {
		m, err := k.metadata(folder)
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
				// A library of shows lists no files; each show does.
				if entered, ok := index[dir]; ok && all[entered].Type != smm.TVShows {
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
