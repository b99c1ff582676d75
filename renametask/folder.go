package renametask

import (
	"cmp"
	"context"
	"slices"

	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/disk"
)

// RenameFolder renames or moves a folder below a library folder, recognized or not,
// as a task of its own that [Service.Undo] reverses. Missing parents are made.
// Metadata and tasks at, below and above the folder follow it. [Task.Rename] gives
// the two paths as the disk spells them.
func (s *Service) RenameFolder(ctx context.Context, from, to string) (Task, error) {
	return s.carryOut(ctx, func(approved string) (attempt, error) {
		r, err := resolved(ctx, s, from, func() (smm.Rename, error) { return s.resolveFolders(ctx, from, to) })
		if err != nil {
			return attempt{}, err
		}
		return withClaim(ctx, s, []string{r.From, r.To}, func(cl *claim) (attempt, error) {
			t, err := cl.folderTask(r)
			if err != nil {
				return attempt{}, err
			}
			return cl.attempt(t, approved, func() (*planner, error) { return s.planApply(cl.ctx, t, nil) })
		})
	})
}

// folderTask returns the task that an earlier call left waiting for approval, or a
// new one that is not stored yet.
func (cl *claim) folderTask(r smm.Rename) (Task, error) {
	tasks, err := cl.stored(cl.ctx, Query{Within: []string{r.From}, Kind: KindFolder, State: Open})
	if i := slices.IndexFunc(tasks, func(t Task) bool { return t.Folder == r.From && t.Target == r.To }); i >= 0 {
		return tasks[i], nil
	}
	t := cl.newTask(Task{Kind: KindFolder, Folder: r.From, Target: r.To, Files: 1})
	return t, err
}

func (s *Service) resolveFolders(ctx context.Context, from, to string) (r smm.Rename, err error) {
	view := disk.NewView(ctx, s.fs)
	if r.From, err = view.Abs("", from); err != nil {
		return r, err
	}
	if r.To, err = view.Abs("", to); err != nil {
		return r, err
	}
	same := r.From == r.To
	if r.From, err = s.sourceFolder(view, r.From); err != nil {
		return r, err
	}
	// Following the whole path shows a link that leads out, and a name that is too long.
	whole, err := view.Peek(r.To)
	if err != nil {
		return r, err
	}
	dir, name := disk.Split(r.To)
	place, err := view.Locate(dir)
	r.To = disk.Join(place.Path, name)
	if same || r.To == r.From || slices.Contains(s.lib.Roots(), whole.Path) {
		return r, refuse(smm.ErrDestinationExists, to, "a folder has that name already; choose another")
	}
	if err != nil {
		return r, err
	}
	return r, cmp.Or(disk.CheckName(name), place.CheckNew())
}

func (s *Service) sourceFolder(view *disk.View, typed string) (string, error) {
	path, kind, err := view.Lookup(typed)
	switch {
	case err != nil:
		return "", err
	case kind == 0:
		return "", refuseWith(smm.ListFolders, ErrSourceNotFound, typed, "check the spelling")
	case kind.IsFile():
		return "", refuseWith(UseFileTask, smm.ErrNotDirectory, typed, "this is a file, not a folder")
	case kind == smm.FolderLink:
		target, err := view.Locate(path)
		if err != nil {
			return "", err
		}
		return "", refuse(smm.ErrNotDirectory, typed, "this is a link; the folder itself is "+smm.Quote(target.Path))
	case slices.Contains(s.lib.Roots(), path):
		return "", isLibraryFolder(typed)
	}
	return path, nil
}

func isLibraryFolder(path string) error {
	return refuse(smm.ErrInvalidInput, path, "this is a library folder, or holds one, and cannot be renamed; rename the folders inside it")
}
