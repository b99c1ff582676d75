package renametask

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/disk"
	"github.com/folderkit/folderkit/smm/medianame"
)

// UndoOptions shape an undo. The zero value moves everything back, or nothing.
type UndoOptions struct {
	// SkipMissing leaves out entries that are gone or changed, with their sidecars.
	SkipMissing bool
}

// Undo moves an applied task's files back, with the guarantees of [Service.End]. It
// restores the folders that the task removed, removes those that it made, and also
// carries sidecars that have arrived since. It fails with [ErrFileChanged] if a
// name now holds a file of another size or modification time.
func (s *Service) Undo(ctx context.Context, id string, opts UndoOptions) (Task, error) {
	return s.carryOut(ctx, func(tn *turn) (Task, *planner, error) {
		t, err := tn.unblockedTask(id)
		if err != nil {
			return t, nil, err
		}
		if t.State != Applied {
			return t, nil, refuse(ErrNotApplied, t.ID, "it is "+string(t.State)+", so there is nothing to undo")
		}
		done, err := s.store.Plan(ctx, t.ID, Apply)
		if err == nil && t.Target != "" {
			err = tn.checkLatest(t)
		}
		if err != nil {
			return t, nil, err
		}
		p, err := s.planUndo(ctx, t, done.rewrite(t.base().abs), opts)
		return t, p, err
	})
}

// planUndo plans the reverse of done.
func (s *Service) planUndo(ctx context.Context, t Task, done Plan, opts UndoOptions) (*planner, error) {
	p := s.newPlanner(ctx, t, Undo, len(done.Moves))
	if t.Target != "" {
		p.plan.Namesakes = done.Namesakes
		return p, p.moveFolder(done.Make)
	}
	if _, err := p.view.Folder(t.Folder); err != nil {
		return nil, err
	}
	p.preload(mapped(done.Moves, func(m Move) smm.Rename { return smm.Rename{From: m.To, To: m.From} }))
	back, errs := p.identify(done.Moves)

	if opts.SkipMissing {
		p.skipNamedSidecars(back, errs)
	}
	p.entries = t.Files
	index := make([]int, len(back))
	leave := map[string]bool{}
	for i, m := range back {
		index[i] = stays
		switch {
		case m.Video != 0 && (isMissingOrChanged(errs[i]) || index[m.Video-1] == stays):
			leave[m.From] = true
		case m.Video != 0 && errs[i] == nil:
			m.Video = index[m.Video-1] + 1
			p.move(m)
		case errs[i] == nil:
			index[i] = p.move(m)
		case opts.SkipMissing && isMissingOrChanged(errs[i]):
			p.entries--
			leave[m.From] = true
		default:
			p.conflict(smm.Rename{From: m.From, To: m.To}, errs[i])
		}
	}
	p.measured = len(p.plan.Moves)
	if !t.LeaveSidecars {
		for _, path := range done.Bystanders {
			leave[path] = true
		}
		p.addSidecars(leave)
	}
	made := map[string]bool{}
	for _, dir := range done.Make {
		made[dir] = true
	}
	p.settle(func(dir string) bool { return made[dir] })
	return p, ctx.Err()
}

// identify reverses each move as the file is now, or says why that is not the file
// that was moved.
func (p *planner) identify(done []Move) ([]Move, []error) {
	back, errs := make([]Move, len(done)), make([]error, len(done))
	for i, m := range done {
		back[i] = Move{To: m.From, Video: m.Video}
		back[i].From, back[i].Kind, errs[i] = p.source(m.To)
		if errs[i] == nil && (back[i].Kind == 0 || p.checkInside(back[i].From) != nil) {
			errs[i] = refuse(smm.ErrFileNotFound, p.base.rel(m.To), "it has been moved or removed since; undo the later task first, or set skipMissing to leave it out")
		}
	}
	same := make([]bool, len(done))
	_ = inParallel(len(done), func(i int) error {
		if errs[i] == nil {
			var info smm.Info
			info, errs[i] = p.fs.Stat(back[i].From)
			back[i].Size, back[i].ModTime, same[i] = info.Size, info.ModTime.UnixNano(), done[i].matches(info)
		}
		return nil
	})

	// Media servers rewrite .nfo files and artwork all the time. If every video is
	// the one that was moved, what lies beside it is still its own.
	videos, intact := false, true
	for i, m := range done {
		if medianame.IsVideo(m.From) {
			videos, intact = true, intact && same[i]
		}
	}
	for i, m := range done {
		rewritable := m.Video != 0 || m.Kind == smm.Folder || videos && intact && isCompanion(m.To)
		if errs[i] == nil && !same[i] && (!rewritable || (m.Kind == smm.Folder) != (back[i].Kind == smm.Folder)) {
			errs[i] = refuse(ErrFileChanged, p.base.rel(m.To), "its size or modification time is not that of the file which was renamed; undo the later task first, or set skipMissing to leave it out")
		}
	}
	return back, errs
}

// skipNamedSidecars keeps a sidecar that the task named itself with a video that is
// left out as changed.
func (p *planner) skipNamedSidecars(back []Move, errs []error) {
	var dirs folderSet
	index := map[string]int{}
	for i, m := range back {
		if index[m.From] = i; errors.Is(errs[i], ErrFileChanged) {
			dirs.addParents(m.From)
		}
	}
	for _, dir := range dirs.list {
		entries, _ := p.view.Entries(dir) // read already, in finding the video
		for _, s := range disk.Sidecars(entries) {
			sidecar, named := index[disk.Join(dir, s.Name)]
			if video, ok := index[disk.Join(dir, s.Videos[0])]; named && ok && errs[sidecar] == nil {
				errs[sidecar] = errs[video]
			}
		}
	}
}

func isCompanion(path string) bool {
	companions := []string{".nfo", ".xml", ".jpg", ".jpeg", ".png", ".webp", ".tbn", ".srt", ".ass", ".ssa", ".vtt", ".sub", ".idx", ".sup"}
	return slices.Contains(companions, strings.ToLower(filepath.Ext(path)))
}

func isMissingOrChanged(err error) bool {
	return errors.Is(err, smm.ErrFileNotFound) || errors.Is(err, ErrFileChanged)
}
