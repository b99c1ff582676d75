package renametask_test

import (
	"errors"
	"flag"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/folderkit/folderkit/renametask"
	"github.com/folderkit/folderkit/renametask/storetest"
	"github.com/folderkit/folderkit/smm/smmtest"
)

// The sweep runs a scenario once for each way in which one step can go wrong, and
// then again for each way in which a later step, of the rollback or the recovery,
// can go wrong too. Every run must end wholly before or wholly after.

type scenario struct {
	name    string
	before  tree     // in Show
	renames []string // or, with folder set, one folder's
	folder  bool
	undo    bool

	// A job takes the place of the renames. It sets the disk up further, and returns
	// the call that applies it.
	job  func(w *world) func() (id string, err error)
	mode string         // if it files downloads
	then func(w *world) // happens between a job and its undo
}

func scenarios() (all []scenario) {
	for _, s := range append([]scenario{
		{name: "two files", before: files("a.mkv", "x/b.mkv", "x/c.mkv"), renames: []string{"a.mkv>1.mkv", "x/b.mkv>x/2.mkv"}},
		{name: "swap", before: files("a.mkv", "b.mkv"), renames: []string{"a.mkv>b.mkv", "b.mkv>a.mkv"}},
		{name: "chain across folders", before: files("a.mkv", "x/b.mkv", "x/c.mkv"), renames: []string{"a.mkv>x/b.mkv", "x/b.mkv>x/B2.mkv"}},
		{name: "case only", before: files("pilot.mkv", "pilot.srt"), renames: []string{"pilot.mkv>Pilot.mkv"}},
		{name: "folders come and go", before: files("o/p/a.mkv", "o/p/a.trickplay/1"), renames: []string{"o/p/a.mkv>n/m/b.mkv"}},
		{name: "file becomes folder", before: files("Pilot", "b.mkv"), renames: []string{"Pilot>p.mkv", "b.mkv>Pilot/b.mkv"}},
		{name: "folder", before: files("s1/a.mkv"), renames: []string{"Show/s1>Show/new/Season 1"}, folder: true},
		{name: "folder's case", before: files("a.mkv"), renames: []string{"Show>SHOW"}, folder: true},
	}, jobScenarios()...) {
		if s.then == nil {
			all = append(all, s)
		}
		s.name, s.undo = "undo of "+s.name, true
		all = append(all, s)
	}
	return all
}

// A setting is a kind of disk and store.
type setting struct {
	name       string
	ignoreCase bool
	fuse       bool // placeholders, and no birth times
	oneLock    bool
}

var (
	plain    = setting{name: "plain"}
	caseless = setting{name: "ignoring case with one lock", ignoreCase: true, oneLock: true}
	fuse     = setting{name: "with placeholders", fuse: true}
)

type sweep struct {
	t *testing.T
	scenario
	setting
	dropped string
	sites   map[string]bool

	before, after outcome
	runs          int
}

// A play is one run of a scenario under a script.
type play struct {
	*rig
	w       *world
	faults  []fault
	callErr error
	atOnce  outcome // just after the call
}

// start runs the scenario's call, and the recoveries that the script's faults reach.
func (s *sweep) start(script []fault) play {
	s.runs++
	mem := smmtest.NewMem("/tv")
	mem.IgnoreCase, mem.Placeholders, mem.NoBirthTimes = s.ignoreCase, s.fuse, s.fuse
	mem.WriteTree("/tv/Show", s.scenario.before)
	r := &rig{Store: storetest.NewMem(), Mem: mem, twins: s.mode == ""}
	store := renametask.Store(r)
	if !s.oneLock {
		store = withClaims(r)
	}
	w := newWorld(s.t, r, store)
	w.mem = mem
	call := s.prepare(w)
	if script == nil {
		s.before = r.outcome(w.ctx)
	}

	r.script, r.steps, r.dropped, r.sites, r.live = script, nil, s.dropped, s.sites, true
	mem.Before = func(op, path string) error {
		if r.next(op, path) != nil {
			return errDisk
		}
		return nil
	}
	p := play{rig: r, w: w, faults: script, callErr: call()}
	p.atOnce, r.live = r.outcome(w.ctx), false
	for range len(script) + 1 {
		if r.dead != nil && r.dead.mishap == powerCut {
			r.cutPower(r.dead.keep)
		}
		r.dead = nil
		p.recover()
	}
	mem.Before, r.script = nil, nil
	return p
}

func (p play) recover() {
	_ = renametask.New(p.w.Library(), p.w.store).Recover(p.w.ctx) // judged by the outcome
}

// finish returns the outcome in the very end. Whatever was left unsynced must not matter.
func (p play) finish() outcome {
	steps := p.steps
	p.cutPower(0)
	p.recover()
	p.steps = steps
	return p.outcome(p.w.ctx)
}

func (s *sweep) prepare(w *world) func() error {
	var apply func() (string, error)
	switch {
	case s.job != nil:
		apply = s.job(w)
	case s.folder:
		r := renames(s.renames...)[0]
		apply = func() (string, error) { return w.renameFolder(r.From, r.To) }
	default:
		id := w.begin(s.renames...)
		apply = func() (string, error) { return id, w.end(id) }
	}
	if !s.undo {
		return func() error { return second(apply()) }
	}
	id, err := apply()
	w.must(err)
	if s.then != nil {
		s.then(w)
	}
	return func() error { return w.undo(id) }
}

// explore checks a script, and every script that adds up to depth later faults to it.
// It returns the first violation.
func (s *sweep) explore(script []fault, depth int) error {
	p := s.start(script)
	atLast := p.finish()
	isBefore, isAfter := reflect.DeepEqual(atLast, s.before), reflect.DeepEqual(atLast, s.after)
	switch {
	case !isBefore && !isAfter:
		return fmt.Errorf("faults %v left %+v", script, atLast)
	case p.callErr == nil && !isAfter:
		return fmt.Errorf("faults %v: success was reported, and then taken back", script)
	case script == nil && !reflect.DeepEqual(p.atOnce, s.after):
		return fmt.Errorf("with no fault, the call left %+v", p.atOnce)
	case p.callErr != nil && len(script) == 1 && script[0].mishap < killed && !maps.Equal(p.atOnce.Tree, s.before.Tree):
		return errors.Join(p.callErr, fmt.Errorf("faults %v: that was reported with the files at %v", script, p.atOnce.Tree))
	case depth == 0:
		return nil
	}
	for n := firstFree(script); n < len(p.steps); n++ {
		for _, f := range faultsAt(n, p.steps[n]) {
			if err := s.explore(append(slices.Clip(script), f), depth-1); err != nil {
				return err
			}
		}
	}
	return nil
}

func firstFree(script []fault) int {
	if len(script) == 0 {
		return 0
	}
	return script[len(script)-1].step + 1
}

func (s step) writes() bool {
	return !slices.Contains([]string{"Stat", "ReadDir", "Resolve", "Readlink", "TryLock", "Writable", "Volume", "Room"}, s.op)
}

func faultsAt(n int, s step) []fault {
	faults := []fault{{step: n, mishap: fails}}
	if !s.writes() {
		return faults // dying before a read is dying before the next write
	}
	if s.op == "Commit" {
		faults = append(faults, fault{step: n, mishap: failsLate}, fault{step: n, mishap: killedLate})
	}
	faults = append(faults, fault{step: n, mishap: killed})
	for keep := range 1 << s.unsynced {
		faults = append(faults, fault{step: n, mishap: powerCut, keep: keep})
	}
	return faults
}

func newSweep(t *testing.T, sc scenario, in setting) *sweep {
	s := &sweep{t: t, scenario: sc, setting: in}
	p := s.start(nil)
	s.after = p.finish()
	if p.callErr != nil || reflect.DeepEqual(s.before, s.after) {
		t.Fatalf("with no fault: %+v, %v", s.after, p.callErr)
	}
	return s
}

var sweepDepth = flag.Int("faults", 0, "how many faults the sweeps combine in one run, in every setting")

// eachSweep runs check for every scenario in every setting. Unless told otherwise it
// combines two faults in the first setting, and tries one at a time in the others.
func eachSweep(t *testing.T, settings []setting, check func(s *sweep, depth int) error) {
	for _, sc := range scenarios() {
		for i, in := range settings {
			depth := *sweepDepth
			switch {
			case depth != 0:
			case i > 0 || raceDetector || testing.Short():
				depth = 1
			default:
				depth = 2
			}
			t.Run(sc.name+", "+in.name, func(t *testing.T) {
				t.Parallel()
				s := newSweep(t, sc, in)
				if err := check(s, depth); err != nil {
					t.Error(err)
				}
				t.Log(s.runs, "runs")
			})
		}
	}
}

func TestSweep(t *testing.T) {
	eachSweep(t, []setting{plain, caseless, fuse}, func(s *sweep, depth int) error { return s.explore(nil, depth) })
}

// The sites are found by watching the engine, so one that is added later is checked too.
func TestSweepFailsWithoutAnyOneSyncOrPhaseWrite(t *testing.T) {
	if raceDetector || testing.Short() {
		t.Skip("long, and all on one goroutine")
	}
	type trial struct {
		scenario
		setting
	}
	sites := map[string][]trial{}
	for _, in := range []setting{plain, fuse} {
		for _, sc := range scenarios() {
			if in.fuse && sc.mode == "" {
				continue // they reach no further site there
			}
			s := newSweep(t, sc, in)
			s.sites = map[string]bool{}
			if err := s.explore(nil, 1); err != nil {
				t.Fatal(err)
			}
			for site := range s.sites {
				// These two write no phase: one deletes a task that nobody has seen,
				// and the other only labels a task as stuck.
				name, _, _ := strings.Cut(site, ":")
				writesNoPhase := name == "rollBackAfter" || name == "markStuck"
				onlyForPlaceholders := name == "syncWhatWasDone" || name == "removeSpare" || name == "removePartial"
				inPackageDisk := name == "RemoveSpare" // it takes a third fault to need that one
				if !writesNoPhase && !inPackageDisk && (in.fuse || !onlyForPlaceholders) {
					sites[site] = append(sites[site], trial{sc, in})
				}
			}
		}
	}
	if len(sites) < 14 {
		t.Errorf("only %d sites were found: %v", len(sites), slices.Sorted(maps.Keys(sites)))
	}
	for site, reaching := range sites {
		t.Run(site, func(t *testing.T) {
			t.Parallel()
			for depth := 1; depth <= 2; depth++ {
				for _, tr := range reaching {
					s := newSweep(t, tr.scenario, tr.setting)
					s.dropped = site
					if err := s.explore(nil, depth); err != nil {
						t.Logf("%s: %v", tr.scenario.name, err)
						return
					}
				}
			}
			t.Error("the sweep stayed green without it")
		})
	}
}
