package renametask

import (
	"context"
	"errors"
	"io/fs"
	"slices"

	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/disk"
)

// A planner works out, from the disk as it is now, everything that a run would do
// and everything that stands in its way. It changes nothing. Paths are absolute.
type planner struct {
	*checker
	ctx       context.Context
	plan      Plan
	conflicts []Conflict
	reported  map[string]bool
	entries   int // that the run answers for, those that move nothing included
	measured  int // how many of plan.Moves came with their size and time

	soleWriter bool
	volumes    map[uint64]disk.Volume // by device
	emptied    []string               // plan.Remove, by the names that they have now
	metadata   []smm.Metadata         // to be stored if the plan takes effect

	// sources has each file that the task names: its index in plan.Moves, or stays.
	sources map[string]int
	layout
}

const stays = -1

func (s *Service) newPlanner(ctx context.Context, t Task, a Action, size int) *planner {
	return &planner{
		checker: s.newChecker(ctx, t, a), ctx: ctx, soleWriter: s.soleWriter, volumes: map[uint64]disk.Volume{},
		plan:    Plan{Action: a, Moves: make([]Move, 0, size)},
		sources: make(map[string]int, size), layout: newLayout(size), reported: map[string]bool{},
	}
}

// planApply plans a task's entries, which are relative to its folder.
func (s *Service) planApply(ctx context.Context, t Task, entries []smm.Rename) (*planner, error) {
	p := s.newPlanner(ctx, t, Apply, len(entries))
	if t.Kind == KindFolder {
		return p, p.moveFolder(nil)
	}
	if err := p.checkFolder(); err != nil {
		return nil, err
	}
	entries = rewriteRenames(entries, p.base.abs)
	p.preload(len(entries), func(i int) smm.Rename { return entries[i] })
	for _, e := range entries {
		from, kind, err := p.source(e.From)
		if err == nil {
			err = p.checkSource(from, kind)
		}
		switch {
		case err != nil:
			p.conflict(e, err)
		case e.To == e.From, p.rules.LeftToSystem(from):
			p.sources[from] = stays
		default:
			p.move(Move{From: from, To: e.To, Kind: kind})
		}
	}
	p.entries = len(entries)
	if !t.LeaveSidecars {
		p.addSidecars(nil)
	}
	p.complete(func(dir string) bool { return !p.adds && p.from.holder(dir) != "" && !p.from.has[dir] })
	if !t.LeaveSidecars && !p.adds {
		p.noteBystanders()
	}
	if t.Mode == ModeCopy {
		for i := range p.plan.Moves {
			m := &p.plan.Moves[i]
			m.Via = temporary(m.To, t.ID, i) + disk.PartialSuffix
		}
	}
	return p, ctx.Err()
}

// checkFolder fails if the task's one folder is not there. One of several may have gone,
// and then only its files are missed.
func (p *planner) checkFolder() error {
	if p.task.isSpread() {
		return nil
	}
	_, err := p.view.Folder(p.task.Folder)
	return err
}

// moveFolder plans a folder's rename, in either direction. It removes no folder
// but those in made.
func (p *planner) moveFolder(made []string) error {
	from, kind, err := p.source(p.task.Folder)
	switch {
	case err != nil:
		return err
	case kind != smm.Folder:
		return refuseWith(smm.ListFolders, ErrSourceNotFound, p.task.Folder, "it has been moved or removed since")
	case slices.ContainsFunc(p.roots, func(root string) bool { return atOrBelow(from, root) }):
		return isLibraryFolder(from)
	}
	p.entries = 1
	p.move(Move{From: from, To: p.task.Target, Kind: kind})
	p.complete(p.oneOf(made))
	return p.ctx.Err()
}

// source finds a file under the name that the task has for it. No look-alike will
// do: that name came from the disk, so another would be another file.
func (p *planner) source(path string) (string, smm.Kind, error) {
	dir, name := disk.Split(path)
	place, err := p.view.Peek(dir)
	if err != nil || !isFolder(place) {
		return path, 0, err
	}
	e, err := p.view.Holder(place.Path, name)
	if e.Kind != 0 && (e.Name != name || place.Path != dir) {
		path = disk.Join(place.Path, e.Name)
	}
	return path, e.Kind, err
}

// move adds m to the plan, with its destination in the disk's spelling, and
// returns its index: stays if it is refused, or turns out to move nothing.
func (p *planner) move(m Move) int {
	r := smm.Rename{From: m.From, To: m.To}
	if _, ok := p.sources[m.From]; ok {
		p.conflict(r, refuse(ErrDuplicate, p.base.rel(m.From), "two entries now lead to this one file; remove one of them"))
		return stays
	}
	p.sources[m.From] = stays
	dir, name := disk.Split(m.To)
	place, err := p.destination(dir)
	if err == nil && place.Path != dir {
		m.To = disk.Join(place.Path, name)
	}
	if err == nil {
		err = p.checkTo(m.From, m.To)
	}
	if err == nil && m.To != m.From {
		err = p.checkAllowed(m)
	}
	if err != nil {
		p.conflict(r, err)
	}
	if err != nil || m.To == m.From {
		return stays
	}
	return p.push(m)
}

// checkAllowed is checkMove, and what may yet be mended after an entry has been added.
func (p *planner) checkAllowed(m Move) error {
	if err := p.checkMove(m.From, m.To, m.Kind); err != nil {
		return err
	}
	if p.adds {
		return p.rules.CheckWritable(m.To)
	}
	// An undo gives a file the name that older links know, and so mends more than it breaks.
	if p.plan.Action == Apply && p.task.Kind != KindFolder {
		if err := p.rules.CheckLinkedTo(m.From); err != nil {
			return err
		}
	}
	return p.rules.CheckWritable(m.From, m.To)
}

// oneOf returns a test for some folders, however the disk spells them now.
func (p *planner) oneOf(dirs []string) func(dir string) bool {
	set := make(map[string]bool, len(dirs))
	for _, dir := range dirs {
		place, err := p.view.Peek(dir)
		if err == nil && disk.Fold(place.Path) == disk.Fold(dir) {
			set[place.Path] = true
		}
	}
	return func(dir string) bool { return set[dir] }
}

func (p *planner) push(m Move) int {
	p.sources[m.From] = len(p.plan.Moves)
	p.plan.Moves = append(p.plan.Moves, m)
	return len(p.plan.Moves) - 1
}

// measure records how a rollback or an undo will know each file, and make each emptied
// folder again. It costs a call a file, so a plan that is only shown mostly goes without.
func (p *planner) measure() {
	p.measureFiles()
	if p.plan.Action != Apply {
		return
	}
	if p.task.Mode == ModeCopy {
		p.checkRoom()
	}
	p.plan.Access = make([]FolderAccess, len(p.emptied))
	_ = inParallel(len(p.emptied), func(i int) error {
		info, _ := p.fs.Stat(p.emptied[i]) // with none, it is made like a new folder
		p.plan.Access[i] = FolderAccess{Path: p.emptied[i], Access: info.Access}
		return nil
	})
}

func (p *planner) measureFiles() {
	moves := p.plan.Moves[p.measured:]
	errs := make([]error, len(moves))
	_ = inParallel(len(moves), func(i int) error {
		var info smm.Info
		info, errs[i] = p.fs.Stat(moves[i].From)
		moves[i].record(info)
		return nil
	})
	for i, err := range errs {
		if errors.Is(err, fs.ErrNotExist) {
			err = p.checkSource(moves[i].From, 0)
		}
		if err != nil {
			p.conflict(smm.Rename{From: moves[i].From, To: moves[i].To}, err)
		}
	}
}

// conflict reports each cause once, though a folder that cannot be read is in the
// way of every entry in it.
func (p *planner) conflict(r smm.Rename, err error) {
	if p.reported[err.Error()] {
		return
	}
	p.reported[err.Error()] = true
	p.conflicts = append(p.conflicts, Conflict{Rename: smm.Rename{From: p.base.rel(r.From), To: p.base.rel(r.To)}, Err: err})
}

func (p *planner) err() error {
	if len(p.conflicts) == 0 {
		return nil
	}
	return &ConflictError{Conflicts: p.conflicts}
}
