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
// carries sidecars that have arrived since. It fails with [ErrFileChanged] if a name now
// holds another file.
//
// It removes a link or a copy that filing made, but never a file's last copy: a link
// whose download has gone is moved there, and for such a copy it fails with
// [ErrFileChanged]. The ID "" does nothing, as in End.
func (s *Service) Undo(ctx context.Context, id string, opts UndoOptions) (Task, error) {
	if id == "" {
		return Task{}, nil
	}
	before, err := s.Task(ctx, id)
	if err != nil {
		return Task{}, err
	}
	return s.carryOut(ctx, func(approved string) (attempt, error) {
		return withTaskClaimed(ctx, s, id, func(cl *claim, t Task) (attempt, error) {
			switch {
			case t.State == Open && before.unfinished():
				return attempt{}, refuse(ErrNotApplied, t.ID, "it was interrupted, and every file is now back where it was, so there is nothing more to undo")
			case t.State != Applied:
				return attempt{}, refuse(ErrNotApplied, t.ID, "it is "+string(t.State)+", so there is nothing to undo")
			}
			return cl.attempt(t, approved, func() (*planner, error) {
				done, err := s.appliedPlan(ctx, t)
				if err == nil && t.Kind == KindFolder {
					err = cl.checkLatest(t)
				}
				if err != nil {
					return nil, err
				}
				return s.planUndo(cl.ctx, t, done, opts)
			})
		})
	})
}

// planUndo plans the reverse of done.
func (s *Service) planUndo(ctx context.Context, t Task, done Plan, opts UndoOptions) (*planner, error) {
	p := s.newPlanner(ctx, t, Undo, len(done.Moves))
	if t.Kind == KindFolder {
		p.plan.Namesakes = done.Namesakes
		return p, p.moveFolder(done.Make)
	}
	if err := p.checkFolder(); err != nil {
		return nil, err
	}
	p.plan.Access = done.Access
	p.preload(len(done.Moves), func(i int) smm.Rename { return smm.Rename{From: done.Moves[i].To, To: done.Moves[i].From} })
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
		case m.Video != 0 && (p.canLeaveSidecar(errs[i], opts) || index[m.Video-1] == stays):
			leave[m.From] = true
		case m.Video != 0 && errs[i] == nil:
			m.Video = index[m.Video-1] + 1
			p.moveBack(m)
		case errs[i] == nil:
			index[i] = p.moveBack(m)
		case opts.SkipMissing && isMissingOrChanged(errs[i]):
			p.entries--
			leave[m.From] = true
		default:
			p.conflict(smm.Rename{From: m.From, To: m.To}, errs[i])
		}
	}
	p.measured = len(p.plan.Moves)
	if !t.LeaveSidecars && !t.keepsDownloads() {
		for _, path := range done.Bystanders {
			leave[path] = true
		}
		p.addSidecars(leave)
	}
	p.complete(p.oneOf(done.Make))
	return p, ctx.Err()
}

// canLeaveSidecar reports whether a sidecar with this problem is left out of an undo. A
// changed link or copy is left only on request, since it would stay without its video.
func (p *planner) canLeaveSidecar(problem error, opts UndoOptions) bool {
	if p.task.keepsDownloads() && !opts.SkipMissing {
		return errors.Is(problem, smm.ErrFileNotFound)
	}
	return isMissingOrChanged(problem)
}

func (p *planner) moveBack(m Move) int {
	if !m.Spare {
		return p.move(m)
	}
	if err := p.rules.CheckWritable(m.From); err != nil {
		p.conflict(smm.Rename{From: m.From, To: m.To}, err)
		return stays
	}
	return p.push(m)
}

// identify reverses each move as the file is now, or says why that is not the file
// that was moved.
func (p *planner) identify(done []Move) ([]Move, []error) {
	back, errs := make([]Move, len(done)), make([]error, len(done))
	for i, m := range done {
		back[i] = Move{To: m.From, Video: m.Video}
		back[i].From, back[i].Kind, errs[i] = p.source(m.To)
		if errs[i] == nil && (back[i].Kind == 0 || p.checkFrom(back[i].From) != nil) {
			errs[i] = refuseWith(SkipMissing, smm.ErrFileNotFound, p.base.rel(m.To), "it has been moved or removed since; mount its disk, or undo the later task first")
		}
	}
	same := make([]bool, len(done))
	_ = inParallel(len(done), func(i int) error {
		if errs[i] != nil {
			return nil
		}
		var info smm.Info
		info, errs[i] = p.fs.Stat(back[i].From)
		back[i].record(info)
		same[i] = done[i].matches(info)
		if errs[i] == nil && p.task.keepsDownloads() {
			errs[i] = p.identifySpare(done[i], &back[i], same[i])
		}
		return nil
	})
	if p.task.keepsDownloads() {
		return back, errs
	}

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
			errs[i] = refuseWith(SkipMissing, ErrFileChanged, p.base.rel(m.To), "its size or modification time is not that of the file which was renamed; undo the later task first")
		}
	}
	return back, errs
}

// identifySpare decides how a link or a copy is undone: it is removed if its download is
// still there, and a link whose download has gone is moved there.
func (p *planner) identifySpare(done Move, back *Move, same bool) error {
	spare := disk.Spare{Path: back.From, Original: done.From, Linked: p.task.Mode == ModeLink, Copied: done.copyIdentity(), CopiedFrom: done.identity()}
	err := spare.Check(p.fs, spare.Path)
	why := "it is kept, because it is no longer the same as its download " + smm.Quote(done.From)
	switch {
	case err == nil:
		back.Spare, back.ToTime = true, done.ModTime
		return nil
	case errors.Is(err, disk.ErrLastCopy) && spare.Linked && same:
		return nil
	case errors.Is(err, disk.ErrLastCopy):
		why = "it is kept, because its download " + smm.Quote(done.From) + " has gone and this may be the only copy"
	case !errors.Is(err, ErrFileChanged):
		return err
	}
	return refuseWith(SkipMissing, ErrFileChanged, p.base.rel(done.To), why)
}

// skipNamedSidecars keeps a sidecar that the task named itself with a video that is
// left out as changed.
func (p *planner) skipNamedSidecars(back []Move, errs []error) {
	var dirs folderSet
	index := map[string]int{}
	for i, m := range back {
		index[m.From] = i
		if errors.Is(errs[i], ErrFileChanged) {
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
