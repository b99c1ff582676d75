package renametask

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"sync"

	"github.com/folderkit/folderkit/smm"
)

// A run is one stored plan on its way forwards or back. Its paths are absolute.
//
// The order of its steps is the whole of the safety argument. Each phase is stored
// before its first move, and only after the moves of the phase before are synced,
// so whatever subset of unsynced moves a power cut keeps, the stored phase and the
// names on the disk tell where every file is.
type run struct {
	*Service
	ctx  context.Context // never cancelled
	task Task
	plan Plan

	byOldName func() map[string]Move
}

func (s *Service) newRun(ctx context.Context, t Task, plan Plan) *run {
	return &run{Service: s, ctx: context.WithoutCancel(ctx), task: t, plan: plan, byOldName: sync.OnceValue(func() map[string]Move {
		moves := make(map[string]Move, len(plan.Moves))
		for _, m := range plan.Moves {
			moves[m.From] = m
		}
		return moves
	})}
}

// run carries out a plan that has no conflicts.
func (tn *turn) run(t Task, p *planner) (Task, error) {
	outcome, err := tn.consequences(t, &p.plan)
	if err == nil {
		err = tn.ctx.Err()
	}
	if err != nil {
		return t, err
	}
	delete(tn.drafts, t.ID)
	r := tn.newRun(tn.ctx, t, p.plan)
	if err := r.forwards(p.entries, outcome); err != nil {
		return t, err
	}
	r.log.Info("task "+string(r.task.State), "task", t.ID, "folder", r.task.Folder, "moves", len(r.plan.Moves))
	return r.task, nil
}

func (r *run) forwards(entries int, outcome Change) error {
	isNew := r.task.Revision == 0
	r.task.Action, r.task.Phase = r.plan.Action, Placing
	if len(r.plan.Park) > 0 {
		r.task.Phase = Parking
	}
	if err := r.commit(r.ctx, &r.task, Update{Plan: r.stored()}, Change{}); err != nil {
		// Nothing has moved. If the plan was stored after all, recovery drops it.
		return fmt.Errorf("storing the plan of task %s, so nothing was moved: %w", r.task.ID, err)
	}
	if r.task.Phase == Parking {
		if err := r.park(); err != nil {
			return r.failed(err, isNew)
		}
		r.task.Phase = Placing
		if err := r.commit(r.ctx, &r.task, Update{}, Change{}); err != nil {
			return r.uncertain(err, isNew)
		}
	}
	if err := r.place(); err != nil {
		return r.failed(err, isNew)
	}
	r.task = r.finished(entries)
	if err := r.commit(r.ctx, &r.task, Update{ClearEntries: true}, outcome); err != nil {
		return r.uncertain(err, isNew)
	}
	r.tidy()
	return nil
}

func (r *run) stored() *Plan { return new(r.plan.rewrite(r.task.base().rel)) }

func (r *run) park() error {
	if err := r.renameAll(r.plan.Park, func() {}); err != nil {
		return err
	}
	return r.sync(r.parkingFolders())
}

func (r *run) parkingFolders() []string {
	var dirs folderSet
	for _, p := range r.plan.Park {
		dirs.addParents(p.From)
	}
	return dirs.list
}

func (r *run) place() error {
	var parents, changed folderSet
	for _, dir := range r.plan.Make {
		// Another program may have made it meanwhile, which does no harm.
		if err := r.fs.Mkdir(dir); err != nil && !errors.Is(err, fs.ErrExist) {
			return r.explain("making the folder", dir, dir, err)
		}
		parents.addParents(dir)
	}
	if err := r.sync(parents.list); err != nil {
		return err
	}
	renames := mapped(r.plan.Moves, func(m Move) smm.Rename { return smm.Rename{From: m.start(), To: m.To} })
	if err := r.renameAll(renames, r.counter(len(renames))); err != nil {
		return err
	}
	if err := r.checkCleared(); err != nil {
		return err
	}
	for _, m := range renames {
		changed.addParents(m.From, m.To)
	}
	return r.sync(changed.list)
}

// renameAll stops at the first failure. Folders are worked on side by side, but the
// moves into one folder in turn, since a disk would only queue them.
func (r *run) renameAll(renames []smm.Rename, done func()) error {
	var groups [][]smm.Rename
	index := map[string]int{}
	for _, m := range renames {
		i, ok := index[parent(m.To)]
		if !ok {
			i, index[parent(m.To)], groups = len(groups), len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], m)
	}
	return inGroups(groups, func(m smm.Rename) error {
		if err := r.fs.Rename(m.From, m.To); err != nil {
			return r.explain("moving", r.oldName(m.From), m.To, err)
		}
		done()
		return nil
	})
}

// checkCleared makes sure that nothing new has come into a parked folder, where it
// would be left under the temporary name.
func (r *run) checkCleared() error {
	children := map[string]int{}
	for _, dir := range r.plan.Remove {
		children[parent(dir)]++
		if !r.isTemporary(dir) {
			continue
		}
		entries, err := r.fs.ReadDir(dir)
		if err != nil {
			return err
		}
		if len(entries) != children[dir] {
			return refuse(smm.ErrDestinationExists, r.task.base().rel(r.oldName(dir)), "something new has been put into this folder; move it away and try again")
		}
	}
	return nil
}

func (r *run) isTemporary(path string) bool {
	return strings.Contains(path, temporaryPrefix+r.task.ID)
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

func (r *run) explain(doing, from, to string, err error) error {
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	}
	from, to = r.task.base().rel(from), r.task.base().rel(to)
	switch {
	case errors.Is(err, smm.ErrDestinationExists):
		return refuse(err, to, "it appeared while "+smm.Quote(from)+" was on its way there, and is untouched; choose another name")
	case errors.Is(err, smm.ErrDifferentDevice):
		return refuse(err, to, "it is on another disk than "+smm.Quote(from)+", and files are never copied; choose a destination on the same disk")
	case from != to && !r.isTemporary(to):
		doing += " it to " + smm.Quote(to)
	}
	return refuse(err, from, doing+` failed; check that the disk is writable and has room, that it allows the name (some refuse <>:"\|?*), and that no program has the file open`)
}

// counter returns a function to call after each of total moves.
func (r *run) counter(total int) func() {
	if r.progress == nil {
		return func() {}
	}
	var mu sync.Mutex
	done := 0
	return func() {
		mu.Lock()
		defer mu.Unlock()
		done++
		r.progress(done, total)
	}
}

func (r *run) sync(dirs []string) error {
	return inParallel(len(dirs), func(i int) error { return r.fs.Sync(dirs[i]) })
}

// syncPresent is sync for folders that may not have been made yet, or have gone.
// One that may not be read can never be synced, and must not keep its files away.
func (r *run) syncPresent(dirs []string) error {
	return inParallel(len(dirs), func(i int) error {
		if err := r.fs.Sync(dirs[i]); !isAbsent(err) && !errors.Is(err, fs.ErrPermission) {
			return err
		}
		return nil
	})
}

func isAbsent(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, smm.ErrNotDirectory)
}

// finished is the task as it is once the plan has taken effect.
func (r *run) finished(entries int) Task {
	t := r.task
	if t.Action == Apply {
		t.State, t.Sidecars = Applied, 0
		for _, m := range r.plan.Moves {
			if m.Video != 0 {
				t.Sidecars++
			}
		}
	} else {
		t.State, t.Restored = Undone, entries
	}
	if t.Target != "" && len(r.plan.Moves) > 0 {
		t.Folder, t.Target = r.plan.Moves[0].To, r.plan.Moves[0].From
	}
	if t.Phase = Tidying; len(r.plan.Remove) == 0 {
		t.Action, t.Phase = "", ""
	}
	return t
}

// tidy removes the emptied folders and drops the plan. The task has taken effect
// whatever happens here, so a failure only leaves the rest for the next holder of
// the lock.
func (r *run) tidy() {
	if r.task.Phase != Tidying {
		return
	}
	err := r.removeFolders(r.plan.Remove)
	if err == nil {
		r.task.Action, r.task.Phase = "", ""
		err = r.commit(r.ctx, &r.task, Update{}, Change{})
	}
	if err != nil {
		r.log.Warn("emptied folders are left for later", "task", r.task.ID, "error", err)
	}
}

// removeFolders removes those of dirs that are empty, in order, for good.
func (r *run) removeFolders(dirs []string) error {
	var parents folderSet
	for _, dir := range dirs {
		if err := r.fs.Rmdir(dir); err != nil && !errors.Is(err, fs.ErrExist) && !errors.Is(err, fs.ErrPermission) {
			// A folder that was never made fails in many ways on a read-only disk.
			if _, statErr := r.fs.Stat(dir); !isAbsent(err) && !isAbsent(statErr) {
				return err
			}
		}
		parents.addParents(dir)
	}
	return r.syncPresent(parents.list)
}
