package renametask

import (
	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/disk"
)

// unpark gives parked files their names back. One stays parked if its name is taken,
// or may be held by a file that is out of sight.
func (r *run) unpark() (allBack bool, err error) {
	held := map[string]bool{}
	for _, i := range r.plan.Stranded {
		m := r.move(i)
		held[disk.Fold(m.Via)], held[disk.Fold(m.To)] = true, true
		for dir := range disk.Ancestors(disk.Fold(m.To)) {
			held[dir] = true
		}
	}
	allBack = true
	for _, p := range r.plan.Park {
		if held[disk.Fold(p.To)] || held[disk.Fold(p.From)] {
			continue // the task is stuck already
		}
		unparkOne := r.unparkFile
		if _, isMove := r.byOldName()[p.From]; !isMove {
			unparkOne = r.unparkFolder
		}
		back, err := unparkOne(p)
		if err != nil {
			return false, err
		}
		allBack = allBack && back
	}
	return allBack, r.syncPresent(r.parkingFolders())
}

func (r *run) unparkFile(p smm.Rename) (back bool, err error) {
	m := r.byOldName()[p.From]
	if err := r.removePlaceholders(m, p.From, p.To); err != nil {
		return false, err
	}
	switch _, parked, err := r.statFile(m, p.To); {
	case err != nil:
		return false, err
	case parked:
		return r.moveBack(p.To, p.From), nil
	case r.movedByAnother(m):
		return true, disk.RemovePlaceholder(r.fs, m.To, p.To)
	}
	_, home, err := r.statFile(m, p.From)
	if err != nil || !home {
		return false, err
	}
	return true, r.removePlaceholders(m, p.From, p.To) // again, since the disk may have been away until just now
}

// unparkFolder is for a folder that was to be emptied. It stays parked while one of its
// files is away, which would otherwise come back under the temporary name.
func (r *run) unparkFolder(p smm.Rename) (back bool, err error) {
	if err := disk.RemovePlaceholder(r.fs, p.To, p.From); err != nil {
		return false, err
	}
	complete, err := r.hasItsFiles(p)
	if err != nil || !complete && !r.givingUp {
		return false, err
	}
	_, parked, err := r.stat(p.To)
	if err != nil {
		return false, err
	}
	atHome, home, err := r.stat(p.From)
	switch {
	case err != nil || !parked:
		return home, err
	case atHome.Kind == smm.Folder && r.fs.Rmdir(p.To) == nil:
		return true, nil // it was only a placeholder, or its files are all at home
	}
	return r.moveBack(p.To, p.From), nil
}

func (r *run) hasItsFiles(p smm.Rename) (bool, error) {
	for _, m := range r.plan.Moves {
		if !below(p.From, m.From) {
			continue
		}
		_, parked, err := r.statFile(m, m.Via)
		if err != nil {
			return false, err
		}
		_, home, err := r.statFile(m, m.From)
		if err != nil || !parked && !home && !r.movedByAnother(m) {
			return false, err
		}
	}
	return true, nil
}

// moveBack reports whether it could. If not, the task is stuck, and says where the file is.
func (r *run) moveBack(from, to string) bool {
	err := r.rename(from, to)
	if err != nil {
		r.log.Warn("a file cannot be moved back", "task", r.task.ID, "error", err)
	}
	return err == nil
}
