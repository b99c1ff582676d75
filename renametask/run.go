package renametask

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"sync"
	"time"

	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/disk"
)

// A run is one stored plan on its way forwards or back. Its paths are absolute.
//
// The order of its steps is the whole of the safety argument. Each phase is stored
// before its first move, and only after the moves of the phase before are synced,
// so whatever subset of unsynced moves a power cut keeps, the stored phase and the
// names on the disk tell where every file is.
type run struct {
	*claim
	uncancelled context.Context
	task        Task
	plan        Plan

	// outcomes says what became of each move in placing. It is nil in a recovery, which
	// has only the names on the disk to go by.
	outcomes []moveOutcome

	// givingUp is set when a person says that the files which cannot be found are gone.
	givingUp bool

	byOldName   func() map[string]Move
	parkedNames func() *scope // folded
}

type moveOutcome uint8

const (
	untried moveOutcome = iota // or it certainly did nothing
	made
	unsure // it failed, and may have been done in part or in whole
)

func (cl *claim) newRun(t Task, plan Plan) *run {
	r := &run{claim: cl, uncancelled: context.WithoutCancel(cl.ctx), task: t, plan: plan}
	r.byOldName = sync.OnceValue(func() map[string]Move {
		moves := make(map[string]Move, len(plan.Moves))
		for _, m := range plan.Moves {
			moves[m.From] = m
		}
		return moves
	})
	r.parkedNames = sync.OnceValue(func() *scope {
		return newScope(mapped(plan.Park, func(p smm.Rename) string { return disk.Fold(p.From) }))
	})
	return r
}

func (r *run) isRecovery() bool { return r.outcomes == nil }

// run carries out a plan that has no conflicts.
func (cl *claim) run(t Task, p *planner) (Task, error) {
	if err := cl.begin(cl.ctx); err != nil {
		return t, err
	}
	r := cl.newRun(t, p.plan)
	r.outcomes = make([]moveOutcome, len(r.plan.Moves))
	if err := r.forwards(p.entries, p.metadata); err != nil {
		return t, err
	}
	r.log.Info("task "+string(r.task.State), "task", t.ID, "folder", r.task.Folder, "moves", len(r.plan.Moves))
	return r.task, nil
}

func (r *run) forwards(entries int, metadata []smm.Metadata) error {
	isNew := r.task.Revision == 0
	r.task.Action = r.plan.Action
	r.task.Phase = r.firstPhase()
	if r.task.Action == Apply {
		// If the run is killed, these show that it was the latest command.
		r.task.Ended, r.task.Batch = time.Now(), cmp.Or(r.batch, r.task.ID)
	}
	if err := r.write(Update{Plan: r.storedPlan()}); err != nil {
		// Nothing has moved. If the plan was stored after all, recovery drops it.
		return fmt.Errorf("storing the plan of task %s, so nothing was moved: %w", r.task.ID, err)
	}
	if r.task.Phase != Placing {
		u, err := r.stage()
		if err != nil {
			return r.rollBackAfter(err, isNew)
		}
		r.task.Phase = Placing
		if err := r.write(u); err != nil {
			return r.afterFailedCommit(err, isNew)
		}
	}
	if err := r.place(); err != nil {
		return r.rollBackAfter(err, isNew)
	}
	if err := r.takeEffect(entries, metadata); err != nil {
		return r.afterFailedCommit(err, isNew)
	}
	r.cleanUp()
	return nil
}

func (r *run) firstPhase() Phase {
	switch {
	case r.copies():
		return Copying
	case len(r.plan.Park) > 0:
		return Parking
	}
	return Placing
}

// stage gives files their temporary names, and returns what placing must know of that.
func (r *run) stage() (Update, error) {
	if !r.copies() {
		return Update{}, r.park()
	}
	err := r.copyAll()
	return Update{Plan: r.storedPlan()}, err
}

// write stores the run's task as it is now, whether or not the call is cancelled.
func (r *run) write(u Update) error {
	return r.transact(r.uncancelled, func() (Change, error) { return Change{}.with(&r.task, u), nil })
}

func (r *run) storedPlan() *Plan { return new(r.plan.rewrite(r.task.base().rel)) }

// move returns the ith move as it is made. A spare goes no further than a temporary
// name until the task has taken effect, so that a rollback can still put it back.
func (r *run) move(i int) Move {
	m := r.plan.Moves[i]
	if m.Spare {
		m.To = temporary(m.From, r.task.ID, len(r.plan.Park)+i)
	}
	return m
}

func (r *run) park() error {
	park := r.plan.Park
	err := byFolder(len(park), func(i int) string { return park[i].To }, func(i int) error {
		if err := r.rename(park[i].From, park[i].To); err != nil {
			return r.explain("moving", park[i].From, park[i].To, err)
		}
		return nil
	})
	if err != nil {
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
	if !r.copies() { // which needed the folders earlier
		if err := r.makeFolders(); err != nil {
			return err
		}
	}
	report := r.counter(len(r.plan.Moves))
	err := byFolder(len(r.plan.Moves), func(i int) string { return r.move(i).To }, func(i int) error {
		if err := r.placeOne(i); err != nil {
			return err
		}
		report()
		return nil
	})
	if err == nil {
		err = r.checkCleared()
	}
	if err != nil {
		return err
	}
	var changed folderSet
	for i := range r.plan.Moves {
		m := r.move(i)
		if !r.links() {
			changed.addParents(m.start())
		}
		changed.addParents(m.To)
	}
	return r.sync(changed.list)
}

func (r *run) placeOne(i int) (err error) {
	m, doing := r.move(i), "moving"
	if r.links() {
		doing, err = "linking", disk.HardLink(r.fs, m.From, m.To)
		r.noteProgress()
	} else {
		err = r.rename(m.start(), m.To)
	}
	switch {
	case err == nil:
		r.outcomes[i] = made
		return r.checkSpare(i)
	case errors.Is(err, smm.ErrDestinationExists), disk.IsAbsent(err) && (m.Via == "" || m.inParkedFolder()) && r.movedByAnother(m):
		r.outcomes[i] = untried
	default:
		r.outcomes[i] = unsure
	}
	return r.explain(doing, m.From, m.To, err)
}

// movedByAnother reports whether a file that this run has not placed is at its
// destination all the same.
func (r *run) movedByAnother(m Move) bool {
	// A recovery cannot know, and nor can a run whose file may look like the one it follows.
	if _, follows := r.byOldName()[m.To]; follows || r.isRecovery() {
		return false
	}
	if _, home, err := r.statFile(m, m.From); home || err != nil {
		return false
	}
	atEnd, there, _ := r.stat(m.To)
	if there && atEnd.Kind == smm.Folder {
		entries, _ := r.fs.ReadDir(m.To)
		there = len(entries) > 0 // or it may be this run's placeholder
	}
	return there && m.isProbably(atEnd)
}

// makeFolders makes the missing folders, one level of them at a time.
func (r *run) makeFolders() error {
	access := make(map[string]disk.Access, len(r.plan.Access))
	for _, a := range r.plan.Access {
		access[a.Path] = a.Access
	}
	for _, level := range byDepth(r.plan.Make) {
		err := inParallel(len(level), func(i int) error {
			defer r.noteProgress()
			err := r.fs.Mkdir(level[i])
			if err == nil {
				err = disk.SetAccess(r.fs, level[i], access[level[i]])
			}
			// Another program may have made it meanwhile, which does no harm.
			if err != nil && !errors.Is(err, fs.ErrExist) {
				return r.explain("making the folder", level[i], level[i], err)
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	var parents folderSet
	parents.addParents(r.plan.Make...)
	return r.sync(parents.list)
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

// takeEffect is the commit after which the task has happened.
func (r *run) takeEffect(entries int, metadata []smm.Metadata) error {
	return r.transact(r.uncancelled, func() (Change, error) {
		c, err := r.relatedChanges(metadata)
		u := Update{ClearEntries: true}
		if r.task.Kind == KindFolder {
			u.Plan = r.storedPlan() // with its namesakes
		}
		r.task = r.finished(entries)
		return c.with(&r.task, u), err
	})
}

// finished is the task as it is once the plan has taken effect.
func (r *run) finished(entries int) Task {
	t := r.task
	if t.Action == Apply {
		t.State, t.Sidecars, t.Ended = Applied, sidecarsIn(r.plan.Moves), time.Now()
	} else {
		t.State, t.Restored = Undone, entries
	}
	if t.Kind == KindFolder && len(r.plan.Moves) > 0 {
		t.Folder, t.Target = r.plan.Moves[0].To, r.plan.Moves[0].From
	}
	if len(r.plan.Remove) > 0 || r.removesSpares() {
		t.Phase = Tidying
	} else {
		t.Action, t.Phase = "", ""
	}
	return t
}

func sidecarsIn(moves []Move) (n int) {
	for _, m := range moves {
		if m.Video != 0 {
			n++
		}
	}
	return n
}

// cleanUp removes the spares and the emptied folders, and drops the plan. The task has
// taken effect whatever happens here, so a failure only leaves the rest for the next
// call about its folders.
func (r *run) cleanUp() {
	if r.task.Phase != Tidying {
		return
	}
	kept, err := r.removeSpares()
	if err == nil {
		err = r.removeFolders(r.plan.Remove)
	}
	if err == nil {
		r.task.Action, r.task.Phase = "", ""
		r.task.Restored -= kept
		err = r.write(Update{})
	}
	if err != nil {
		r.log.Warn("what the task leaves behind will be removed later", "task", r.task.ID, "error", err)
	}
}
