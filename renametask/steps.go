package renametask

import (
	"errors"
	"io/fs"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/disk"
)

// The calls to the disk that a run makes in both directions, and the words for their failures.

func (r *run) rename(from, to string) error {
	defer r.noteProgress()
	return r.fs.Rename(from, to)
}

func (r *run) stat(path string) (info smm.Info, there bool, err error) {
	defer r.noteProgress()
	info, err = r.fs.Stat(path)
	if disk.IsAbsent(err) {
		return info, false, nil
	}
	return info, err == nil, err
}

// statFile is stat for a name that a move's file may have. A placeholder is not there.
func (r *run) statFile(m Move, path string) (info smm.Info, there bool, err error) {
	info, there, err = r.stat(path)
	return info, there && !m.isPlaceholder(info), err
}

func (r *run) sync(dirs []string) error {
	return inParallel(len(dirs), func(i int) error {
		defer r.noteProgress()
		return r.fs.Sync(dirs[i])
	})
}

// forEachPresent calls do for things that may rightly be missing. A disk that has gone
// gives the same answer, so if any is missing, the disk is looked for and those are
// tried again.
func (r *run) forEachPresent(n int, do func(i int) error) error {
	missing := make([]bool, n)
	var anyMissing atomic.Bool
	pass := func(again bool) error {
		return inParallel(n, func(i int) error {
			if again && !missing[i] {
				return nil
			}
			defer r.noteProgress()
			err := do(i)
			if disk.IsAbsent(err) {
				missing[i] = true
				anyMissing.Store(true)
				return nil
			}
			return err
		})
	}
	if err := pass(false); err != nil || !anyMissing.Load() {
		return err
	}
	if err := r.checkPresent(); err != nil {
		return err
	}
	return pass(true)
}

// syncPresent is sync for folders that may not have been made yet, or have gone.
// One that may not be read can never be synced, and must not keep its files away.
func (r *run) syncPresent(dirs []string) error {
	return r.forEachPresent(len(dirs), func(i int) error {
		if err := r.fs.Sync(dirs[i]); !errors.Is(err, fs.ErrPermission) {
			return err
		}
		return nil
	})
}

// removeFolders removes those of dirs that are empty, the deepest first, for good.
func (r *run) removeFolders(dirs []string) error {
	var parents folderSet
	gone := map[string]bool{}
	for _, level := range slices.Backward(byDepth(dirs)) {
		removed := make([]bool, len(level))
		err := r.forEachPresent(len(level), func(i int) error {
			err := r.fs.Rmdir(level[i])
			removed[i] = err == nil
			return r.rmdirFailure(level[i], err)
		})
		if err != nil {
			return err
		}
		for i, dir := range level {
			gone[dir] = removed[i]
		}
		parents.addParents(level...)
	}
	return r.syncPresent(slices.DeleteFunc(parents.list, func(dir string) bool { return gone[dir] }))
}

// rmdirFailure is nil for a folder that has gone or has to stay.
func (r *run) rmdirFailure(dir string, err error) error {
	switch {
	case err == nil, errors.Is(err, fs.ErrExist), errors.Is(err, fs.ErrPermission):
		return nil
	case disk.IsAbsent(err):
		return err
	}
	// A folder that was never made fails in many ways on a read-only disk.
	if _, statErr := r.fs.Stat(dir); disk.IsAbsent(statErr) {
		return statErr
	}
	return err
}

func (r *run) isTemporary(path string) bool {
	return strings.Contains(path, disk.TemporaryPrefix+r.task.ID)
}

// oldName is what a path was called before it, or its folder, was parked.
func (r *run) oldName(path string) string {
	if r.isTemporary(path) {
		for _, p := range r.plan.Park {
			path = moved(smm.Rename{From: p.To, To: p.From}, path)
		}
	}
	return path
}

// explain gives the failure of one step its cause and the way on.
func (r *run) explain(doing, from, to string, err error) error {
	err = disk.Cause(err)
	toDir, rel := parent(to), r.task.base().rel
	from, to = rel(from), rel(to)
	switch {
	case errors.Is(err, smm.ErrDestinationExists):
		return refuse(err, to, "it appeared while "+smm.Quote(from)+" was on its way there, and is untouched; choose another name")
	case errors.Is(err, smm.ErrDifferentDevice):
		volume, _ := disk.VolumeOf(r.fs, toDir) // the usual advice will do
		return differentDevice(r.task, from, to, volume)
	case errors.Is(err, disk.ErrNoHardLinks):
		return refuseWith(UseMoveOrCopy, err, from, "its disk or its owner does not allow a hard link to it, and nothing is copied unasked")
	case errors.Is(err, disk.ErrNoRoom) && r.copies():
		return refuseWith(UseLinkOrMove, err, from, "the disk of "+smm.Quote(to)+" filled up while it was being copied")
	case errors.Is(err, ErrFileChanged):
		return changedWhileCopied(from)
	case errors.Is(err, disk.ErrInUse):
		return refuse(err, from, "another program has it open, such as a player, a media server or a virus scanner; close that and try again")
	case from != to && !r.isTemporary(to):
		doing += " it to " + smm.Quote(to)
	}
	return refuse(err, from, doing+` failed; check that the disk is there, is writable and has room, and that it allows the name (some refuse <>:"\|?*)`)
}

// differentDevice explains why a file cannot be moved or linked from one name to another.
func differentDevice(t Task, from, to string, volume disk.Volume) error {
	e := &smm.Error{Kind: smm.ErrDifferentDevice, Subject: to}
	switch {
	case volume.Pooled:
		e.Advice = "mergerfs keeps it on another branch than " + smm.Quote(from) + "; mount the pool with ignorepponrename=true, which lets a file stay on its branch"
	case t.Mode == ModeLink:
		e.Advice = "it is on another disk or mount than " + smm.Quote(from) + ", which a hard link cannot reach, and nothing is copied unasked"
	default:
		e.Advice = "it is on another disk or mount than " + smm.Quote(from) + ", and a move never copies; choose a destination on the same disk"
	}
	if t.Kind == KindFiling && t.settled() == Open {
		e.Remedy = UseCopy
	}
	return e
}
