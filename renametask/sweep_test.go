package renametask_test

import (
	"context"
	"flag"
	"fmt"
	"maps"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/folderkit/folderkit/renametask"
	"github.com/folderkit/folderkit/renametask/storetest"
	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/smmtest"
)

// The sweep runs a scenario once for each way in which one step can go wrong, and
// then again for each way in which a later step, of the rollback or the recovery,
// can go wrong too. Every run must end wholly before or wholly after.

type scenario struct {
	name    string
	before  tree
	renames []string // or, with folder set, one folder's
	folder  bool
	undo    bool
}

func scenarios() (all []scenario) {
	for _, s := range []scenario{
		{name: "swap", before: files("a.mkv", "b.mkv"), renames: []string{"a.mkv>b.mkv", "b.mkv>a.mkv"}},
		{name: "chain across folders", before: files("a.mkv", "x/b.mkv", "x/c.mkv"), renames: []string{"a.mkv>x/b.mkv", "x/b.mkv>x/B2.mkv"}},
		{name: "case only", before: files("pilot.mkv", "pilot.srt"), renames: []string{"pilot.mkv>Pilot.mkv"}},
		{name: "folders come and go", before: files("o/p/a.mkv", "o/p/a.trickplay/1"), renames: []string{"o/p/a.mkv>n/m/b.mkv"}},
		{name: "file becomes folder", before: files("Pilot", "b.mkv"), renames: []string{"Pilot>p.mkv", "b.mkv>Pilot/b.mkv"}},
		{name: "folder", before: files("s1/a.mkv"), renames: []string{"Show/s1>Show/new/Season 1"}, folder: true},
		{name: "folder's case", before: files("a.mkv"), renames: []string{"Show>SHOW"}, folder: true},
	} {
		all = append(all, s)
		s.name, s.undo = "undo of "+s.name, true
		all = append(all, s)
	}
	return all
}

type mishap int

const (
	fails      mishap = iota // the step returns an error and does nothing
	failsLate                // a commit returns an error, yet is visible, though not durable
	killed                   // the process dies before the step
	killedLate               // or in a commit that is visible, though not durable
	powerCut                 // the power fails before the step
)

// A fault is a mishap at the nth step. For a power cut, bit i of keep says whether
// the ith unsynced change survives; a commit that is not durable counts last.
type fault struct {
	step   int
	mishap mishap
	keep   int
}

// A step is one call that the run made.
type step struct {
	op       string
	unsynced int
}

// A rig is a disk and a store that follow a script of faults.
type rig struct {
	renametask.Store // what is visible
	*smmtest.Mem

	log     []renametask.Change
	durable int // how much of log is

	script  []fault
	steps   []step
	dead    *fault
	dropped string          // the call site whose syncs or commits silently do nothing
	sites   map[string]bool // if not nil, collects every such site
}

func (r *rig) unsynced() int { return r.Unsynced() + min(len(r.log)-r.durable, 1) }

// next counts a step and returns the fault that is scripted for it.
func (r *rig) next(op string) *fault {
	if r.dead != nil {
		return &fault{mishap: fails}
	}
	r.steps = append(r.steps, step{op: op, unsynced: r.unsynced()})
	i := slices.IndexFunc(r.script, func(f fault) bool { return f.step == len(r.steps)-1 })
	if i < 0 {
		return nil
	}
	if r.script[i].mishap >= killed {
		r.dead = &r.script[i]
	}
	return &r.script[i]
}

// Stat gives every file one time, as unpacking an archive does, so that files of one
// size can be told apart only by the protocol.
func (r *rig) Stat(path string) (smm.Info, error) {
	info, err := r.Mem.Stat(path)
	info.ModTime = time.Unix(1, 0)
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
	f := r.next("Commit")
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
	pcs := make([]uintptr, 16)
	for frames := runtime.CallersFrames(pcs[:runtime.Callers(3, pcs)]); ; {
		frame, _ := frames.Next()
		name, _, _ := strings.Cut(frame.Function, ".func")
		name = name[strings.LastIndex(name, ".")+1:]
		if slices.Contains([]string{"sync", "syncPresent", "inParallel", "commit", "confirm", "removeFolders"}, name) {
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

func (r *rig) outcome(ctx context.Context) outcome {
	o := outcome{Tree: r.Tree("/tv")}
	folders, _ := r.Recognized(ctx, smmtest.Path("/tv"))
	for _, f := range folders {
		m, _ := r.Metadata(ctx, f.Path)
		o.Metadata = append(o.Metadata, m)
	}
	tasks, _ := r.Tasks(ctx, renametask.Query{}, "", 0)
	for _, t := range tasks {
		if o.Applied = t.State == renametask.Applied; t.Phase != "" || t.State == renametask.Stuck {
			o.Underway++
		}
	}
	return o
}

type sweep struct {
	t *testing.T
	scenario
	ignoreCase bool
	dropped    string
	sites      map[string]bool

	before, after outcome
	runs          int
}

// play runs the scenario under a script. It returns the steps that were taken, the
// call's error, and the outcomes just after the call and in the very end.
func (s *sweep) play(script []fault) (r *rig, atOnce, atLast outcome, callErr error) {
	s.runs++
	mem := smmtest.NewMem("/tv")
	mem.IgnoreCase = s.ignoreCase
	mem.WriteTree("/tv/Show", s.scenario.before)
	r = &rig{Store: storetest.NewMem(), Mem: mem}
	w := newWorld(s.t, r, r)
	call := s.prepare(w)
	s.before = r.outcome(w.ctx)

	r.script, r.steps, r.dropped, r.sites = script, nil, s.dropped, s.sites
	mem.Before = func(op, _ string) error {
		if r.next(op) != nil {
			return errDisk
		}
		return nil
	}
	callErr = call()
	atOnce = r.outcome(w.ctx)
	for range len(script) + 1 {
		if r.dead != nil && r.dead.mishap == powerCut {
			r.cutPower(r.dead.keep)
		}
		r.dead = nil
		_ = renametask.New(w.Library(), r).Recover(w.ctx) // judged by the outcome
	}
	// Whatever was left unsynced must not matter.
	mem.Before, r.script = nil, nil
	steps := r.steps
	r.cutPower(0)
	_ = renametask.New(w.Library(), r).Recover(w.ctx)
	r.steps = steps
	return r, atOnce, r.outcome(w.ctx), callErr
}

func (s *sweep) prepare(w *world) func() error {
	var id string
	call := func() (err error) {
		r := renames(s.renames...)[0]
		id, err = w.renameFolder(r.From, r.To)
		return err
	}
	if !s.folder {
		id = w.begin(s.renames...)
		call = func() error { return w.end(id) }
	}
	if !s.undo {
		return call
	}
	w.must(call())
	return func() error { return w.undo(id) }
}

// explore checks a script, and every script that adds up to depth later faults to it.
// It returns the first violation.
func (s *sweep) explore(script []fault, depth int) error {
	r, atOnce, atLast, callErr := s.play(script)
	isBefore, isAfter := reflect.DeepEqual(atLast, s.before), reflect.DeepEqual(atLast, s.after)
	switch {
	case !isBefore && !isAfter:
		return fmt.Errorf("faults %+v left %+v", script, atLast)
	case callErr == nil && !isAfter:
		return fmt.Errorf("faults %+v: success was reported, and then taken back", script)
	case script == nil && !reflect.DeepEqual(atOnce, s.after):
		return fmt.Errorf("with no fault, the call left %+v", atOnce)
	case callErr != nil && len(script) == 1 && script[0].mishap < killed && !maps.Equal(atOnce.Tree, s.before.Tree):
		return fmt.Errorf("faults %+v: %w was reported with the files at %v", script, callErr, atOnce.Tree)
	case depth == 0:
		return nil
	}
	first := 0
	if len(script) > 0 {
		first = script[len(script)-1].step + 1
	}
	for n := first; n < len(r.steps); n++ {
		for _, f := range faultsAt(n, r.steps[n]) {
			if err := s.explore(append(slices.Clip(script), f), depth-1); err != nil {
				return err
			}
		}
	}
	return nil
}

func faultsAt(n int, s step) []fault {
	faults := []fault{{step: n, mishap: fails}}
	switch s.op {
	case "Commit":
		faults = append(faults, fault{step: n, mishap: failsLate}, fault{step: n, mishap: killedLate})
	case "Rename", "Mkdir", "Rmdir", "Sync":
	default:
		return faults // dying before a read is dying before the next write
	}
	faults = append(faults, fault{step: n, mishap: killed})
	for keep := range 1 << s.unsynced {
		faults = append(faults, fault{step: n, mishap: powerCut, keep: keep})
	}
	return faults
}

func newSweep(t *testing.T, sc scenario, ignoreCase bool) *sweep {
	s := &sweep{t: t, scenario: sc, ignoreCase: ignoreCase}
	var err error
	if _, _, s.after, err = s.play(nil); err != nil || reflect.DeepEqual(s.before, s.after) {
		t.Fatalf("with no fault: %+v, %v", s.after, err)
	}
	return s
}

var sweepDepth = flag.Int("faults", 2, "how many faults TestSweep combines in one run")

func TestSweep(t *testing.T) {
	depth := *sweepDepth
	if raceDetector || testing.Short() {
		depth = 1
	}
	for _, sc := range scenarios() {
		for _, ignoreCase := range []bool{false, true} {
			t.Run(fmt.Sprintf("%s, ignoring case %v", sc.name, ignoreCase), func(t *testing.T) {
				t.Parallel()
				s := newSweep(t, sc, ignoreCase)
				if err := s.explore(nil, depth); err != nil {
					t.Error(err)
				}
				t.Log(s.runs, "runs")
			})
		}
	}
}

// The sites are found by watching the engine, so one that is added later is checked too.
func TestSweepFailsWithoutAnyOneSyncOrPhaseWrite(t *testing.T) {
	if raceDetector || testing.Short() {
		t.Skip("long, and all on one goroutine")
	}
	sites := map[string][]scenario{}
	for _, sc := range scenarios() {
		s := newSweep(t, sc, false)
		s.sites = map[string]bool{}
		if err := s.explore(nil, 1); err != nil {
			t.Fatal(err)
		}
		for site := range s.sites {
			// These two write no phase: one deletes a task that nobody has seen,
			// and the other only labels a task as stuck.
			if !strings.HasPrefix(site, "failed:") && !strings.HasPrefix(site, "markStuck:") {
				sites[site] = append(sites[site], sc)
			}
		}
	}
	if len(sites) < 14 {
		t.Errorf("only %d sites were found: %v", len(sites), slices.Sorted(maps.Keys(sites)))
	}
	for site, reaching := range sites {
		t.Run(site, func(t *testing.T) {
			t.Parallel()
			for depth := 1; depth <= 3; depth++ {
				for _, sc := range reaching {
					s := newSweep(t, sc, false)
					s.dropped = site
					if err := s.explore(nil, depth); err != nil {
						t.Logf("%s: %v", sc.name, err)
						return
					}
				}
			}
			t.Error("the sweep stayed green without it")
		})
	}
}
