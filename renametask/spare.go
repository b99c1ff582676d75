package renametask

import (
	"context"
	"errors"
	"io/fs"
	"slices"
	"sync/atomic"

	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/disk"
)

// How a run makes links and copies, and removes them again.

// adds reports whether the run makes links or copies.
func (r *run) adds() bool { return r.task.keepsDownloads() && r.plan.Action == Apply }

func (r *run) links() bool  { return r.adds() && r.task.Mode == ModeLink }
func (r *run) copies() bool { return r.adds() && r.task.Mode == ModeCopy }

func (r *run) removesSpares() bool { return r.task.keepsDownloads() && r.plan.Action == Undo }

// copyAll writes every copy under its temporary name. It is the only step that
// cancelling stops, and it copies one file at a time, as a disk likes best.
func (r *run) copyAll() error {
	if err := r.makeFolders(); err != nil {
		return err
	}
	ctx, stop := context.WithCancel(r.ctx)
	defer stop()
	r.copying.Store(r.task.ID, stop)
	defer r.copying.Delete(r.task.ID)

	var done, total int64
	for _, m := range r.plan.Moves {
		total += m.Size
	}
	var dirs folderSet
	for _, m := range r.plan.Moves {
		err := disk.Copy(ctx, r.fs, m.From, m.Via, func(written int64) {
			r.noteProgress()
			if r.copyProgress != nil {
				r.copyProgress(done+min(written, m.Size), total)
			}
		})
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err != nil {
			return r.explain("copying", m.From, m.To, err)
		}
		done += m.Size
		dirs.addParents(m.Via)
	}
	if err := inParallel(len(r.plan.Moves), func(i int) error { return r.checkCopy(&r.plan.Moves[i]) }); err != nil {
		return err
	}
	return r.sync(dirs.list)
}

// checkCopy makes sure that a download is still what was copied. It notes the copy's
// time as read back, since a disk may round it or refuse to set it.
func (r *run) checkCopy(m *Move) error {
	download, there, err := r.stat(m.From)
	if err != nil {
		return r.explain("copying", m.From, m.To, err)
	}
	copied, err := r.fs.Stat(m.Via)
	switch {
	case err != nil:
		return r.explain("copying", m.From, m.To, err)
	case !there, !m.identity().Unchanged(download), copied.Size != m.Size:
		return changedWhileCopied(r.task.base().rel(m.From))
	}
	m.ToTime = copied.ModTime.UnixNano()
	return nil
}

func changedWhileCopied(path string) error {
	return refuse(ErrFileChanged, path, "it was written to or removed while it was being copied; file it again once its download has finished")
}

// spare describes the link or copy that the ith move makes, or removes.
func (r *run) spare(i int) disk.Spare {
	m := r.plan.Moves[i]
	s := disk.Spare{Path: m.From, Original: m.To, Linked: r.task.Mode == ModeLink, Copied: m.identity(), CopiedFrom: m.copyIdentity()}
	if r.plan.Action == Apply {
		s.Path, s.Original, s.Copied, s.CopiedFrom = s.Original, s.Path, s.CopiedFrom, s.Copied
	}
	s.Temporary = temporary(s.Path, r.task.ID, len(r.plan.Park)+i)
	return s
}

// checkSpare makes sure, while an undo can still be rolled back, that a file which it
// has set aside can go.
func (r *run) checkSpare(i int) error {
	if !r.plan.Moves[i].Spare {
		return nil
	}
	s := r.spare(i)
	return s.Check(r.fs, s.Temporary)
}

// removeSpares removes what an undo has set aside. A file whose download has gone or
// changed in the meantime gets its name back. It returns how many entries stay so.
func (r *run) removeSpares() (int, error) {
	if !r.removesSpares() {
		return 0, nil
	}
	namesReused, err := r.isFollowedByAnother()
	if err != nil {
		return 0, err
	}
	var staying atomic.Int64
	var dirs folderSet
	for _, m := range r.plan.Moves {
		dirs.addParents(m.From)
	}
	err = r.forEachPresent(len(r.plan.Moves), func(i int) error {
		if !r.plan.Moves[i].Spare {
			return nil
		}
		if namesReused {
			// Only what is still set aside is certain to be this task's.
			if _, err := r.fs.Stat(r.spare(i).Temporary); err != nil {
				return err
			}
		}
		kept, err := r.removeSpare(r.spare(i))
		if errors.Is(kept, disk.ErrLastCopy) {
			if !r.sourcesPresent() {
				return kept // it is tried again when the downloads' disk is back
			}
			kept, err = r.removeSpare(r.spare(i)) // which may have been just now
		}
		if kept == nil || err != nil {
			return err
		}
		r.log.Warn("a filed file is kept", "task", r.task.ID, "error", kept)
		if r.plan.Moves[i].Video == 0 {
			staying.Add(1)
		}
		return nil
	})
	if err != nil {
		return 0, err
	}
	return int(staying.Load()), r.syncPresent(dirs.list)
}

// isFollowedByAnother reports whether a later task may have given the spares' names again
// while their removal was left unfinished, as filing the same downloads would.
func (r *run) isFollowedByAnother() (bool, error) {
	if !r.isRecovery() {
		return false, nil
	}
	applied, err := r.stored(r.uncancelled, Query{State: Applied})
	return slices.ContainsFunc(applied, func(t Task) bool {
		return !t.Ended.Before(r.task.Ended) && Overlap(t.destinations(), r.task.destinations())
	}), err
}

// removeSpare is [disk.RemoveSpare]. kept says why a file has stayed under its name. One
// that is not there afterwards gives [fs.ErrNotExist], since a disk that has just gone
// looks like success, and the caller must look again.
func (r *run) removeSpare(s disk.Spare) (kept, err error) {
	if r.isRecovery() {
		// Renames to the temporary name and back may each have left a placeholder.
		err := errors.Join(disk.RemovePlaceholder(r.fs, s.Original, s.Temporary), disk.RemovePlaceholder(r.fs, s.Temporary, s.Path))
		if err != nil {
			return nil, err
		}
	}
	err = disk.RemoveSpare(r.fs, s)
	if err == nil {
		return nil, fs.ErrNotExist
	}
	if !errors.Is(err, disk.ErrLastCopy) && !errors.Is(err, ErrFileChanged) {
		_ = r.fs.Sync(parent(s.Path)) // it has its name back, which the next attempt builds on
		return nil, err
	}
	if _, aside, statErr := r.stat(s.Temporary); aside || statErr != nil {
		return nil, refuse(ErrStuck, s.Temporary, "it has to be kept, and cannot get its name "+smm.Quote(s.Path)+" back; free that name")
	}
	return err, nil
}

func (r *run) sourcesPresent() bool {
	for _, dir := range r.task.Sources {
		if entries, _ := r.fs.ReadDir(dir); len(entries) == 0 {
			return false
		}
	}
	return true
}

// removeAdded rolls back a run that links or copies.
func (r *run) removeAdded() (allGone bool, err error) {
	kept := make([]bool, len(r.plan.Moves))
	err = r.forEachPresent(len(kept), func(i int) (err error) {
		kept[i], err = r.removeOneAdded(i)
		return err
	})
	if err != nil {
		return false, err
	}
	var dirs folderSet
	allGone = true
	for i, m := range r.plan.Moves {
		dirs.addParents(m.To)
		allGone = allGone && !kept[i]
	}
	if err := r.syncPresent(dirs.list); err != nil {
		return false, err
	}
	return allGone, r.removeFolders(r.plan.Make)
}

// removeOneAdded removes one link or copy. Its absence is [fs.ErrNotExist], even just
// after it has been removed.
func (r *run) removeOneAdded(i int) (kept bool, err error) {
	m := r.plan.Moves[i]
	mayBeNamed := r.task.Phase == Placing && (r.outcomes == nil || r.outcomes[i] != untried)
	if m.Via != "" {
		_, unnamed, err := r.stat(m.Via)
		switch {
		case err != nil:
			return false, err
		case unnamed:
			return false, r.removePartial(m, mayBeNamed)
		case !mayBeNamed:
			return false, fs.ErrNotExist
		}
	}
	if !mayBeNamed {
		return false, nil
	}
	reason, err := r.removeSpare(r.spare(i))
	if reason == nil || err != nil {
		return false, err
	}
	kept, err = r.isAdded(m)
	if err == nil && !kept {
		err = fs.ErrNotExist // what has the name is not this run's file
	}
	return kept, err
}

func (r *run) removePartial(m Move, mayHavePlaceholder bool) error {
	if mayHavePlaceholder {
		// Only the copy beside it shows what a placeholder is, so that must go second.
		if err := disk.RemovePlaceholder(r.fs, m.Via, m.To); err != nil {
			return err
		}
		if err := r.fs.Sync(parent(m.To)); err != nil {
			return err
		}
	}
	if err := disk.RemovePartial(r.fs, m.Via); err != nil {
		return err
	}
	return fs.ErrNotExist
}

// isAdded reports whether the file at a move's destination is the link or copy that the
// move made, and not a stranger's.
func (r *run) isAdded(m Move) (bool, error) {
	atEnd, there, err := r.stat(m.To)
	switch {
	case err != nil:
		return false, err
	case !there:
		return false, fs.ErrNotExist
	case r.task.Mode == ModeCopy:
		return m.copyIdentity().Unchanged(atEnd), nil
	}
	return m.matches(atEnd), nil
}
