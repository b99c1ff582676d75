package renametask_test

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/folderkit/folderkit/renametask"
	"github.com/folderkit/folderkit/smm"
)

func TestWhatEachStateAllows(t *testing.T) {
	w := inMemory(t, false, files("a", "b", "c", "d"))
	open, applied, undone, cancelled := w.begin("a>w"), w.apply("b>x"), w.apply("c>y"), w.begin("d>z")
	w.must(w.undo(undone))
	w.must(w.Cancel(w.ctx, cancelled))
	w.must(w.Cancel(w.ctx, cancelled))

	for _, id := range []string{applied, undone, cancelled} {
		w.is(w.Add(w.ctx, id, renames("a>v")...), renametask.ErrNotOpen)
		w.is(w.Remove(w.ctx, id, "a"), renametask.ErrNotOpen)
	}
	for _, id := range []string{open, undone, cancelled} {
		w.is(w.undo(id), renametask.ErrNotApplied)
	}
	w.is(w.end(undone), renametask.ErrNotOpen)
	w.is(w.end(cancelled), renametask.ErrNotOpen)
	w.is(w.Cancel(w.ctx, applied), renametask.ErrNotOpen)
	w.is(w.Add(w.ctx, open), smm.ErrInvalidInput)
	w.is(w.end("../../etc"), renametask.ErrTaskNotFound)
	equal(t, "a cancelled task's entries", w.preview(cancelled).Renames, renames("d>z"))
	w.holds(tree{"a": "a", "x": "b", "c": "c", "d": "d"})
}

func TestTasksArePagedNewestFirst(t *testing.T) {
	w := inMemory(t, false, nil)
	w.remember(w.root)
	a, b, top, c := w.begin(), w.begin(), w.beginIn(w.root), w.begin()
	for _, test := range []struct {
		opts  renametask.ListOptions
		want  []string
		total int
	}{
		{renametask.ListOptions{}, []string{c, top, b, a}, 4},
		{renametask.ListOptions{Folder: w.show, Limit: 2}, []string{c, b}, 3},
		{renametask.ListOptions{Folder: w.show, Limit: 2, After: b}, []string{a}, 0},
		{renametask.ListOptions{Folder: w.at("Gone")}, nil, 0},
	} {
		tasks, total, err := w.Tasks(w.ctx, test.opts)
		w.must(err)
		var ids []string
		for _, task := range tasks {
			ids = append(ids, task.ID)
		}
		equal(t, "tasks", ids, test.want)
		equal(t, "total", total, test.total)
	}
}

func TestAbandonedOpenTasksGoAndHistoryStays(t *testing.T) {
	w := inMemory(t, false, files("a"))
	abandoned, applied, recent := w.begin("a>b"), w.apply("a>c"), w.begin()
	for _, id := range []string{abandoned, applied} {
		task := w.task(id)
		task.Updated = time.Now().Add(-renametask.Abandoned - time.Minute)
		w.must(w.store.Commit(w.ctx, renametask.Change{Tasks: []renametask.Update{{Task: task}}}))
	}
	w.begin()
	w.is(w.end(abandoned), renametask.ErrTaskNotFound)
	w.state(recent, renametask.Open)
	w.must(w.undo(applied))
}

func TestLargestTask(t *testing.T) {
	if raceDetector || testing.Short() {
		t.Skip("large")
	}
	before, pairs := numbered(renametask.MaxEntries, func(i int) string { return fmt.Sprint("S", i/10_000) })
	before["extra"] = ""
	mem := inMemory(t, false, before).mem
	w := newWorld(t, mem, realStore(t, t.TempDir()))
	id := w.begin(pairs...)
	w.mentions(w.Add(w.ctx, id, renames("extra>x")...), "invalid input", "at most 200000")
	w.must(w.end(id))
	equal(t, "the last file", mem.Tree("/tv/Show/S19")["Ee200000.mkv"], "e200000.mkv")
}

func TestDryRunStoresNothing(t *testing.T) {
	w := inMemory(t, false, files("new/a.mkv", "new/a.srt"))
	p, err := w.DryRun(w.ctx, w.at("Show/new"), renametask.BeginOptions{Renames: renames("a.mkv>b.mkv")})
	w.must(err)
	equal(t, "renames", p.Renames, renames("a.mkv>b.mkv", "a.srt>b.srt"))
	tasks, err := w.store.Count(w.ctx, renametask.Query{})
	w.must(err)
	equal(t, "tasks", tasks, 0)
}

func TestLookingNeverWaitsForARename(t *testing.T) {
	w := inMemory(t, false, files("a.mkv", "b.mkv"))
	id := w.begin("a.mkv>x.mkv", "b.mkv>y.mkv")
	var reports [][2]int
	_, err := w.WithProgress(func(done, total int) {
		reports = append(reports, [2]int{done, total})
		// The lock is held here, so waiting for it would hang the test.
		_, listErr := w.Library().ListFiles(w.ctx, w.show, smm.ListOptions{})
		_, foldersErr := w.Folders(w.ctx)
		_, metadataErr := w.Metadata(w.ctx, w.show)
		_, _, tasksErr := w.Tasks(w.ctx, renametask.ListOptions{})
		w.must(errors.Join(listErr, foldersErr, metadataErr, tasksErr))
		equal(t, "preview", w.preview(id).Renames, renames("a.mkv>x.mkv", "b.mkv>y.mkv"))
	}).End(w.ctx, id)
	w.must(err)
	equal(t, "progress", reports, [][2]int{{1, 2}, {2, 2}})
}

func TestGoroutinesShareOneStateFolder(t *testing.T) {
	root, state := t.TempDir(), t.TempDir()
	before, pairs := numbered(24, func(int) string { return "S1" })
	write(t, root+"/Show", before)
	worlds := []*world{newWorld(t, realFS(t, root), realStore(t, state)), newWorld(t, realFS(t, root), realStore(t, state))}
	id := worlds[0].begin()

	// Each entry is offered twice, through both stores, and must be taken once.
	errs := make([]error, 2*len(pairs))
	var wg sync.WaitGroup
	for i := range errs {
		wg.Go(func() { errs[i] = worlds[i%2].Add(t.Context(), id, renames(pairs[i/2])...) })
	}
	wg.Wait()
	for i := 0; i < len(errs); i += 2 {
		if (errs[i] == nil) == (errs[i+1] == nil) || !errors.Is(errors.Join(errs[i], errs[i+1]), renametask.ErrDuplicate) {
			t.Errorf("%s: errors %v and %v, want one duplicate", pairs[i/2], errs[i], errs[i+1])
		}
	}
	for i := range errs {
		wg.Go(func() { errs[i] = worlds[i%2].end(id) })
	}
	wg.Wait()
	worlds[0].must(errors.Join(errs...))
	equal(t, "moved", len(worlds[0].tree(worlds[0].at("Show/S1"))), len(pairs))
}

func TestApproval(t *testing.T) {
	type call func(w *world, s *renametask.Service) error
	for name, prepare := range map[string]func(w *world) (call, []smm.Rename){
		"end": func(w *world) (call, []smm.Rename) {
			id := w.begin("a.mkv>x.mkv")
			return func(w *world, s *renametask.Service) error { return second(s.End(w.ctx, id)) }, renames("a.mkv>x.mkv", "a.srt>x.srt")
		},
		"undo": func(w *world) (call, []smm.Rename) {
			id := w.apply("a.mkv>x.mkv")
			return func(w *world, s *renametask.Service) error {
				return second(s.Undo(w.ctx, id, renametask.UndoOptions{}))
			}, renames("x.mkv>a.mkv", "x.srt>a.srt")
		},
		"folder": func(w *world) (call, []smm.Rename) {
			return func(w *world, s *renametask.Service) error { return second(s.RenameFolder(w.ctx, w.show, w.at("New"))) },
				[]smm.Rename{{From: w.show, To: w.at("New")}}
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := inMemory(t, false, files("a.mkv", "a.srt"))
			run, plan := prepare(w)
			before := w.tree(w.root)
			answering := func(yes bool, err error) *renametask.Service {
				return w.WithApproval(func(ctx context.Context, p renametask.Preview) (bool, error) {
					equal(t, "the plan shown", p.Renames, plan)
					equal(t, "the task shown", w.task(p.Task.ID).Folder, w.show)
					unlock, lockErr := w.store.Lock(ctx) // hangs if it is held
					w.must(lockErr)
					unlock()
					return yes, err
				})
			}
			w.is(run(w, answering(false, nil)), renametask.ErrNotApproved)
			w.is(run(w, answering(true, errDisk)), errDisk)
			w.is(run(w, answering(false, nil).WithApproval(func(context.Context, renametask.Preview) (bool, error) { return true, nil })), renametask.ErrNotApproved)
			equal(t, "library", w.tree(w.root), before)

			w.must(run(w, answering(true, nil)))
			tasks, _, err := w.Tasks(w.ctx, renametask.ListOptions{})
			w.must(err)
			if len(tasks) != 1 || tasks[0].State == renametask.Open {
				t.Errorf("tasks are %+v, want the one that was approved", tasks)
			}
		})
	}
}

func second[T any](_ T, err error) error { return err }

func TestPlanThatChangesWhileItIsApprovedIsNotApplied(t *testing.T) {
	for name, change := range map[string]func(w *world, id string){
		"an entry is added":   func(w *world, id string) { w.must(w.Add(w.ctx, id, renames("b.mkv>y.mkv")...)) },
		"a sidecar arrives":   func(w *world, _ string) { w.mem.WriteFile("/tv/Show/a.srt", "") },
		"the file is another": func(w *world, _ string) { w.mem.WriteFile("/tv/Show/a.mkv", "other") },
	} {
		t.Run(name, func(t *testing.T) {
			w := inMemory(t, false, files("a.mkv", "b.mkv"))
			id := w.begin("a.mkv>x.mkv")
			_, err := w.WithApproval(func(context.Context, renametask.Preview) (bool, error) {
				change(w, id)
				return true, nil
			}).End(w.ctx, id)
			w.is(err, renametask.ErrNotApproved)
			w.state(id, renametask.Open)
		})
	}
}
