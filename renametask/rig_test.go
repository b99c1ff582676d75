package renametask_test

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/folderkit/folderkit/renametask"
	"github.com/folderkit/folderkit/renametask/storetest"
	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/smmtest"
)

type mishap int

const (
	meddled    mishap = iota // something else happens to the disk just before the step
	returns                  // what has vanished comes back
	fails                    // the step returns an error and does nothing
	failsLate                // a commit returns an error, yet is visible, though not durable
	killed                   // the process dies before the step
	killedLate               // or in a commit that is visible, though not durable
	powerCut                 // the power fails before the step
)

// A fault is a mishap at the nth step. For a power cut, bit i of keep says whether
// the ith unsynced change survives; a commit that is not durable counts last.
type fault struct {
	step     int
	mishap   mishap
	keep     int
	meddling *meddling
}

func (f fault) String() string {
	if f.mishap == meddled {
		return fmt.Sprintf("%d: %s", f.step, f.meddling.name)
	}
	names := []string{"", "returns", "fails", "fails late", "killed", "killed late", fmt.Sprintf("power cut keeping %b", f.keep)}
	return fmt.Sprintf("%d: %s", f.step, names[f.mishap])
}

// A step is one call that the run made.
type step struct {
	op, path string
	unsynced int
	live     bool // the first call made it, and not a recovery
}

// A rig is a disk and a store that follow a script of faults.
type rig struct {
	renametask.Store // what is visible
	*smmtest.Mem
	twins bool // every file has one time

	log     []renametask.Change
	durable int // how much of log is

	script  []fault
	steps   []step
	live    bool
	dead    *fault
	dropped string          // the call site whose syncs or commits silently do nothing
	sites   map[string]bool // if not nil, collects every such site

	meddled bool   // the script's meddling was possible, and has happened
	restore func() // brings back what has vanished
	owed    string // contents that must not be lost
}

func (r *rig) unsynced() int { return r.Unsynced() + min(len(r.log)-r.durable, 1) }

// next counts a step and returns the fault, if any, that makes it fail.
func (r *rig) next(op, path string) *fault {
	if r.dead != nil {
		return &fault{mishap: fails}
	}
	r.steps = append(r.steps, step{op: op, path: path, unsynced: r.unsynced(), live: r.live})
	i := slices.IndexFunc(r.script, func(f fault) bool { return f.step == len(r.steps)-1 })
	if i < 0 {
		return nil
	}
	f := &r.script[i]
	switch {
	case f.mishap == meddled:
		r.meddled = f.meddling.do(r)
		return nil
	case f.mishap == returns:
		r.bringBack()
		return nil
	case f.mishap >= killed:
		r.dead = f
	}
	return f
}

func (r *rig) bringBack() {
	if r.restore != nil {
		r.restore()
		r.restore = nil
	}
}

// Stat can give every file one time, as unpacking an archive does, so that files of one
// size can be told apart only by the protocol.
func (r *rig) Stat(path string) (smm.Info, error) {
	info, err := r.Mem.Stat(path)
	if r.twins {
		info.ModTime = time.Unix(1, 0)
	}
	return info, err
}

func (r *rig) Sync(dir string) error {
	if r.isDropped() {
		return nil
	}
	return r.Mem.Sync(dir)
}

func (r *rig) Commit(ctx context.Context, c renametask.Change) error {
	if r.isDropped() {
		return nil
	}
	f := r.next("Commit", "")
	if f != nil && f.mishap != failsLate && f.mishap != killedLate {
		return errDisk
	}
	r.log = append(r.log, c)
	if err := r.Store.Commit(ctx, c); err != nil || f != nil {
		return errDisk
	}
	r.durable = len(r.log)
	return nil
}

// isDropped names the place in the protocol that asked for this sync or commit.
func (r *rig) isDropped() bool {
	if r.dropped == "" && r.sites == nil {
		return false
	}
	helpers := []string{"sync", "syncPresent", "forEachPresent", "inParallel", "transact", "write", "storeAgain", "removeFolders", "Commit"}
	pcs := make([]uintptr, 24)
	for frames := runtime.CallersFrames(pcs[:runtime.Callers(3, pcs)]); ; {
		frame, _ := frames.Next()
		name, _, _ := strings.Cut(frame.Function, ".func")
		name = name[strings.LastIndex(name, ".")+1:]
		if slices.Contains(helpers, name) {
			continue
		}
		site := fmt.Sprintf("%s:%d", name, frame.Line)
		if r.sites != nil {
			r.sites[site] = true
		}
		return site == r.dropped
	}
}

func (r *rig) cutPower(keep int) {
	if keep>>r.Unsynced()&1 == 0 {
		r.log = r.log[:r.durable]
	}
	r.PowerCut(func(i int) bool { return keep>>i&1 == 1 })
	r.Store, r.durable = storetest.NewMem(), len(r.log)
	for _, c := range r.log {
		_ = r.Store.Commit(context.Background(), c) // cannot fail
	}
}

// An outcome is everything that must agree.
type outcome struct {
	Tree     tree
	Metadata []smm.Metadata
	Applied  bool
	Underway int
}

func (o outcome) String() string {
	var known []string
	for _, m := range o.Metadata {
		for _, f := range m.Files {
			known = append(known, f.Path)
		}
	}
	return fmt.Sprintf("%v, metadata of %v, applied %v, %d under way", o.Tree, known, o.Applied, o.Underway)
}

func (r *rig) outcome(ctx context.Context) outcome {
	o := outcome{Tree: r.Tree("/tv")}
	folders, _ := r.Recognized(ctx, smmtest.Path("/tv"))
	for _, f := range folders {
		m, _ := r.Metadata(ctx, f.Path)
		o.Metadata = append(o.Metadata, m)
	}
	tasks, _ := r.Tasks(ctx, renametask.Query{}, "", 0)
	for _, t := range tasks {
		o.Applied = t.State == renametask.Applied
		if t.Phase != "" || t.State == renametask.Stuck {
			o.Underway++
		}
	}
	return o
}
