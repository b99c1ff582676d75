package renametask

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"

	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/disk"
)

// A Preview is what a task would do, or did. Paths are relative to the task's
// folder with "/" between names; those of a folder's rename, and any that
// lie outside the task's folder, are absolute. In the undo of a link or a copy, each
// rename leads from the file that is removed to its download.
type Preview struct {
	Task   Task
	Action Action

	// Renames are the entries that move something, in order, and then the sidecars
	// that follow them.
	Renames  []smm.Rename
	Sidecars int // how many of the Renames are sidecars

	// Conflicts are what would stop an open task. For a stuck one they say where
	// each file is that is not at its old name.
	Conflicts []Conflict

	// Digest is set for an [Approver]. It is equal for two plans only if they move
	// the same files to the same names, so an answer that comes later can be tied to it.
	Digest string
}

// Preview returns what [Service.End] would do with a task now, or what it did. It
// changes nothing and does not wait for a rename.
func (s *Service) Preview(ctx context.Context, id string) (Preview, error) {
	for {
		t, err := s.Task(ctx, id)
		if err != nil {
			return Preview{}, err
		}
		p, err := interruptible(ctx, func() (Preview, error) { return s.preview(ctx, t) })
		// With no lock held, the task may have been run while it was looked at.
		if now, _ := s.Task(ctx, id); now.State == t.State && now.Phase == t.Phase || ctx.Err() != nil {
			return p, err
		}
	}
}

func (s *Service) preview(ctx context.Context, t Task) (Preview, error) {
	if t.unfinished() {
		r, err := (&claim{Service: s, stallWatch: &stallWatch{}, ctx: ctx}).resume(t) // it only looks, so it needs no claim
		if err != nil {
			return Preview{}, err
		}
		p := previewOf(t, r.plan)
		if err := r.checkReachable(); err != nil {
			p.Conflicts = []Conflict{{Err: err}}
		} else if t.State == Stuck {
			misplaced, err := r.findMisplaced()
			p.Conflicts = conflictsOf(misplaced)
			return p, err
		}
		return p, nil
	}
	if r, ok := t.Rename(); ok && t.State != Open {
		return Preview{Task: t, Action: Apply, Renames: []smm.Rename{r}}, nil
	}
	if t.State == Applied || t.State == Undone {
		plan, err := s.appliedPlan(ctx, t)
		return previewOf(t, plan), err
	}
	entries, err := s.storedEntries(ctx, t.ID)
	if err != nil || t.State == Cancelled {
		return Preview{Task: t, Action: Apply, Renames: entries}, err
	}
	p, err := s.previewEntries(ctx, t, entries)
	if err != nil {
		// Such as a folder that has gone: the entries are still worth showing.
		return Preview{Task: t, Action: Apply, Renames: entries, Conflicts: []Conflict{{Err: err}}}, ctx.Err()
	}
	return p, nil
}

func (s *Service) previewEntries(ctx context.Context, t Task, entries []smm.Rename) (Preview, error) {
	p, err := s.planApply(ctx, t, entries)
	if err != nil {
		return Preview{}, err
	}
	if t.Mode == ModeCopy {
		p.measure() // to see whether there is room
	}
	return p.preview(), nil
}

// DryRun returns what a task with these renames would do in a folder, recognized or
// not. It stores nothing and does not wait for a rename.
func (s *Service) DryRun(ctx context.Context, folder string, opts BeginOptions) (Preview, error) {
	return interruptible(ctx, func() (Preview, error) {
		folder, err := disk.NewView(ctx, s.fs).Folder(folder)
		if err != nil {
			return Preview{}, err
		}
		t := Task{State: Open, Kind: KindFiles, Folder: folder, LeaveSidecars: opts.LeaveSidecars, Files: len(opts.Renames)}
		entries, err := s.admit(ctx, t, newDraft(nil), opts.Renames)
		if err != nil {
			return Preview{}, err
		}
		return s.previewEntries(ctx, t, entries)
	})
}

func (p *planner) preview() Preview {
	preview := previewOf(p.task, p.plan)
	preview.Conflicts = p.conflicts
	return preview
}

func previewOf(t Task, plan Plan) Preview {
	p := Preview{Task: t, Action: plan.Action, Renames: make([]smm.Rename, len(plan.Moves)), Sidecars: sidecarsIn(plan.Moves)}
	for i, m := range plan.Moves {
		p.Renames[i] = smm.Rename{From: t.base().rel(m.From), To: t.base().rel(m.To)}
	}
	return p
}

// digest covers each entry's size and time too, so that a yes to moving one file
// is no yes for another that has taken its name.
func digest(plan Plan) string {
	h := sha256.New()
	buf := []byte(plan.Action)
	for _, m := range plan.Moves {
		buf = append(append(append(append(buf, m.From...), 0), m.To...), 0)
		if m.Kind == smm.Folder || m.Video != 0 {
			m.Size, m.ModTime = 0, 0
		}
		h.Write(binary.AppendVarint(binary.AppendVarint(buf, m.Size), m.ModTime))
		buf = buf[:0]
	}
	return hex.EncodeToString(h.Sum(nil))
}
