package renametask

import (
	"context"
	"errors"
	"slices"

	"github.com/folderkit/folderkit/smm"
)

// A SpellingStore is a [Store] that may hold one folder under several spellings. Earlier
// releases stored a library folder as it was typed, even where the disk ignores case.
type SpellingStore interface {
	Store

	// OtherSpellings returns the paths that differ from dir only in letter case or Unicode
	// normalisation, and at or below which a task has its Folder or metadata is stored.
	OtherSpellings(ctx context.Context, dir string) ([]string, error)
}

// Respell gives the disk's spelling to the tasks and metadata that are stored under another
// spelling of a library folder, and are not seen until then. It moves no file, and looks
// at the disk only if there are such.
//
// [Service.Recover] does this first. Call it yourself if you do not wait for that.
func (s *Service) Respell(ctx context.Context) error {
	store, ok := s.store.(SpellingStore)
	if !ok {
		return nil
	}
	for _, root := range s.lib.Roots() {
		others, err := store.OtherSpellings(ctx, root)
		if err != nil {
			return err
		}
		for _, other := range others {
			if err := s.respell(ctx, smm.Rename{From: other, To: root}); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *Service) respell(ctx context.Context, r smm.Rename) error {
	w := &stallWatch{}
	_, err := watched(ctx, w, func() (none struct{}, err error) {
		if now, err := s.fs.Resolve(r.From); err != nil || now != r.To {
			return none, err // on this disk they are two folders
		}
		cl, err := s.claimFolders(ctx, w, []string{r.To})
		if err != nil {
			return none, err
		}
		defer cl.release()
		var c Change
		if err := errors.Join(s.respellTasks(ctx, r, &c), s.respellMetadata(ctx, r, &c)); err != nil {
			return none, err
		}
		return none, cl.save(c)
	})
	return err
}

func (s *Service) respellTasks(ctx context.Context, r smm.Rename, c *Change) error {
	tasks, err := s.stored(ctx, Query{Within: []string{r.From}})
	respelled := func(path string) string { return moved(r, path) }
	for _, t := range tasks {
		if t.Kind == KindFolder && t.Folder == r.From && t.Target == r.To {
			continue // this change of case is the task's own work
		}
		t.Folder, t.Target, t.Roots = respelled(t.Folder), respelled(t.Target), mapped(t.Roots, respelled)
		t.Folders, t.Sources = mapped(t.Folders, respelled), mapped(t.Sources, respelled)
		t.Revision++
		c.Tasks = append(c.Tasks, Update{Task: t})
		for _, action := range []Action{Apply, Undo} {
			plan, err := s.store.Plan(ctx, t.ID, action)
			if err == nil {
				c.Tasks = append(c.Tasks, Update{Task: t, Plan: new(plan.rewrite(respelled))})
			} else if !errors.Is(err, ErrTaskNotFound) {
				return err
			}
		}
	}
	return err
}

// respellMetadata keeps what the disk's spelling has already, where a folder has both.
func (s *Service) respellMetadata(ctx context.Context, r smm.Rename, c *Change) error {
	misspelled, err := s.store.Recognized(ctx, r.From)
	if err != nil {
		return err
	}
	known, err := s.store.Recognized(ctx, r.To)
	if err != nil {
		return err
	}
	for _, f := range misspelled {
		c.DeleteMetadata = append(c.DeleteMetadata, f.Path)
		if slices.ContainsFunc(known, func(k smm.MediaFolder) bool { return k.Path == moved(r, f.Path) }) {
			continue
		}
		m, err := s.store.Metadata(ctx, f.Path)
		if err != nil {
			return err
		}
		c.Metadata = append(c.Metadata, movedMetadata(r, m))
	}
	return nil
}

// movedMetadata returns m as it is once the folder r.From has become r.To.
func movedMetadata(r smm.Rename, m smm.Metadata) smm.Metadata {
	m.Folder = moved(r, m.Folder)
	for i, f := range m.Files {
		m.Files[i].Path = moved(r, f.Path) // changes only one that has left its folder, and is absolute
	}
	return m
}
