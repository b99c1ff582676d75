package renametask_test

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"pgregory.net/rapid"

	"github.com/folderkit/folderkit/renametask"
	"github.com/folderkit/folderkit/renametask/storetest"
	"github.com/folderkit/folderkit/smm"
)

// The tests that use synctest run on its clock, so waiting takes no time, and a call
// that would wait for ever fails them.

func withOtherShow(t tester, inShow tree) *world {
	w := inMemory(t, false, inShow)
	w.mem.WriteFile("/tv/Other/o.mkv", "o")
	w.remember(w.at("Other"))
	return w
}

// inBackground starts a call, waits until it is held up, and returns where its error comes.
func inBackground(call func() error) <-chan error {
	result := make(chan error, 1)
	go func() { result <- call() }()
	synctest.Wait()
	return result
}

func (w *world) stillWaits(result <-chan error) {
	w.Helper()
	select {
	case err := <-result:
		w.Fatalf("the call did not wait, and returned %v", err)
	case <-time.After(time.Minute):
	}
}

// holdAt makes the nth call of op wait until release is called.
func (w *world) holdAt(op string, n int) (release func()) {
	over := make(chan struct{})
	w.onCall(op, n, func() error { <-over; return nil })
	return func() { close(over) }
}

func (w *world) otherShowWorks() {
	w.Helper()
	id := w.beginIn(w.at("Other"), "o.mkv>p.mkv")
	w.must(w.end(id))
	w.must(w.undo(id))
}

func TestHungRunHoldsUpOnlyItsFolder(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := withOtherShow(t, files("a.mkv", "b.mkv"))
		w.remember(w.root)
		id := w.begin("a.mkv>x.mkv", "b.mkv>y.mkv")
		release := w.holdAt("Rename", 2)
		ctx, cancel := context.WithCancel(w.ctx)
		ending := inBackground(func() error { return second(w.End(ctx, id)) })

		w.must(w.end(w.beginIn(w.at("Other"), "o.mkv>p.mkv")))
		w.must(w.Recover(w.ctx)) // which must not take a live run for a dead one
		above := inBackground(func() error { return second(w.Begin(w.ctx, w.root, renametask.BeginOptions{})) })
		w.stillWaits(above)

		cancel()
		w.is(<-ending, renametask.ErrStalled)
		release()
		w.must(<-above)
		w.holds(tree{"x.mkv": "a.mkv", "y.mkv": "b.mkv"})
		equal(t, "metadata that both runs changed", w.episodes(w.root), map[string]int{"Other/p.mkv": 1, "Show/x.mkv": 2, "Show/y.mkv": 3})
	})
}

func TestCancelledCallReturnsFromAHungDiskAndChangesNothing(t *testing.T) {
	for name, call := range map[string]func(ctx context.Context, w *world, id string) error{
		"begin": func(ctx context.Context, w *world, _ string) error {
			return second(w.Begin(ctx, w.show, renametask.BeginOptions{}))
		},
		"add":     func(ctx context.Context, w *world, id string) error { return w.Add(ctx, id, renames("b.mkv>y.mkv")...) },
		"preview": func(ctx context.Context, w *world, id string) error { return second(w.Preview(ctx, id)) },
		"end":     func(ctx context.Context, w *world, id string) error { return second(w.End(ctx, id)) },
		"folder": func(ctx context.Context, w *world, _ string) error {
			return second(w.RenameFolder(ctx, w.show, w.at("New")))
		},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				w := withOtherShow(t, files("a.mkv", "b.mkv"))
				id := w.begin("a.mkv>x.mkv")
				before := w.task(id)
				release := w.mem.Hang("/tv/Show")
				ctx, cancel := context.WithCancel(w.ctx)
				result := inBackground(func() error { return call(ctx, w, id) })
				w.otherShowWorks()
				cancel()
				w.is(<-result, context.Canceled)

				release()
				synctest.Wait()
				w.holds(files("a.mkv", "b.mkv"))
				equal(t, "the task", w.task(id), before)
			})
		})
	}
}

func TestHungRecoveryHoldsUpOnlyItsFolder(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := withOtherShow(t, files("a.mkv", "b.mkv"))
		hung, other := w.begin("a.mkv>x.mkv", "b.mkv>y.mkv"), w.beginIn(w.at("Other"), "o.mkv>O.mkv")
		w.killAt(2, func() error { return w.end(hung) })
		w.killAt(2, func() error { return w.end(other) })

		release := w.mem.Hang("/tv/Show")
		w.must(w.Recover(w.ctx))
		equal(t, "the other show", w.tree(w.at("Other")), tree{"o.mkv": "o"})
		w.otherShowWorks()

		release()
		synctest.Wait()
		w.holds(files("a.mkv", "b.mkv"))
	})
}

// oneLock hides that a store can claim folders, as a host's wrapper would.
type oneLock struct{ renametask.Store }

func TestProgramThatKnowsOnlyTheOneLockWaitsForEveryRun(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := withOtherShow(t, files("a.mkv", "b.mkv"))
		id := w.begin("a.mkv>x.mkv", "b.mkv>y.mkv")
		release := w.holdAt("Rename", 2)
		ending := inBackground(func() error { return w.end(id) })

		// Its filesystem has no locks either, so only the store keeps it from rolling the run back.
		wrapped := renametask.New(smm.NewLibrary(struct{ smm.FS }{w.mem}), oneLock{w.store})
		beginning := inBackground(func() error { return second(wrapped.Begin(w.ctx, w.show, renametask.BeginOptions{})) })
		w.stillWaits(beginning)
		release()
		w.must(errors.Join(<-ending, <-beginning))
		w.holds(tree{"x.mkv": "a.mkv", "y.mkv": "b.mkv"})
	})
}

func TestAnotherStateFolderWaitsAndThenPlansAnew(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		first := inMemory(t, false, files("a.mkv", "b.mkv"))
		second := newWorld(t, first.mem, storetest.NewMem())
		winner, loser := first.begin("a.mkv>x.mkv", "b.mkv>y.mkv"), second.begin("b.mkv>y.mkv", "a.mkv>x.mkv")
		release := first.holdAt("Rename", 2)
		winning := inBackground(func() error { return first.end(winner) })
		losing := inBackground(func() error { return second.end(loser) })
		first.stillWaits(losing)

		release()
		first.must(<-winning)
		first.is(<-losing, smm.ErrFileNotFound)
		first.holds(tree{"x.mkv": "a.mkv", "y.mkv": "b.mkv"})
	})
}

// Several programs, on two state folders, rotate the files of overlapping folders at once.
// Each rotation must happen whole, as if it had been alone.
func TestConcurrentTasksAgreeWithAModel(t *testing.T) {
	shows := []string{"Show", "Show/Sub", "Other"}
	rapid.Check(t, func(t *rapid.T) {
		w := inMemory(t, false, nil)
		names := []string{"1", "2", "3"}
		for _, show := range shows {
			w.mem.WriteTree("/tv/"+show, files(names...))
		}
		services := []*renametask.Service{w.Service, renametask.New(w.Library(), w.store), renametask.New(w.Library(), storetest.NewMem())}
		turns := map[string]int{}
		errs := make([]error, rapid.IntRange(2, 6).Draw(t, "tasks"))
		var wg sync.WaitGroup
		for i := range errs {
			service := services[rapid.IntRange(0, 2).Draw(t, "program")]
			var shape renametask.Task
			var pairs []string
			for _, show := range rapid.SliceOfNDistinct(rapid.SampledFrom(shows), 1, 3, rapid.ID).Draw(t, "folders") {
				turns[show]++
				shape.Folder, shape.Folders = w.root, append(shape.Folders, w.at(show))
				for n, name := range names {
					pairs = append(pairs, fmt.Sprintf("%s/%s>%s/%s", show, name, show, names[(n+1)%3]))
				}
			}
			wg.Go(func() { errs[i] = second(service.ApplyJob(w.ctx, shape, renames(pairs...))) })
		}
		wg.Wait()
		w.must(errors.Join(errs...))
		want := tree{}
		for _, show := range shows {
			for n, name := range names {
				want[show+"/"+names[(n+turns[show])%3]] = name
			}
		}
		equal(t, "library", w.tree(w.root), want)
	})
}

func TestOneTaskOverSeveralShows(t *testing.T) {
	w := withOtherShow(t, files("old/a.mkv", "old/a.srt"))
	w.mem.WriteFile("/tv/Third/t.mkv", "t")
	before := w.tree(w.root)
	shape := renametask.Task{Folders: []string{w.show, w.at("Other")}}
	for _, stray := range []string{"Third/t.mkv>Third/u.mkv", "Other/o.mkv>Show/o.mkv", "Other/o.mkv>o.mkv"} {
		w.is(second(w.ApplyJob(w.ctx, shape, renames(stray))), smm.ErrInvalidInput)
	}
	entries := renames("Show/old/a.mkv>Show/S1/x.mkv", "Other/o.mkv>Other/p.mkv")
	task, err := w.OpenJob(w.ctx, shape, entries)
	w.must(err)
	again, err := w.OpenJob(w.ctx, shape, entries)
	w.must(err)
	equal(t, "the same job's task", again.ID, task.ID)
	w.must(w.end(task.ID))
	equal(t, "metadata", []map[string]int{w.episodes(w.show), w.episodes(w.at("Other"))}, []map[string]int{{"S1/x.mkv": 1, "S1/x.srt": 2}, {"p.mkv": 1}})

	// A program that sees only one of the shows does not see the task.
	own := w.begin()
	narrow := renametask.New(smm.NewLibrary(narrowed{w.mem, "/tv/Show"}), w.store)
	w.is(second(narrow.Task(w.ctx, task.ID)), renametask.ErrTaskNotFound)
	tasks, total, err := narrow.Tasks(w.ctx, renametask.ListOptions{Limit: 1})
	w.must(err)
	equal(t, "its tasks", []any{tasks[0].ID, total}, []any{own, 1})

	w.must(second(w.renameFolder("Other", "Drama/Other")))
	w.must(w.undo(task.ID))
	before["Drama/Other/o.mkv"] = "o"
	delete(before, "Other/o.mkv")
	equal(t, "library", w.tree(w.root), before)
}

func TestJobThatWasKilledCanBeEnded(t *testing.T) {
	w := inMemory(t, false, files("a.mkv", "a.srt", "b.mkv"))
	w.killAt(2, func() error {
		return second(w.ApplyJob(w.ctx, renametask.Task{Folder: w.show}, renames("a.mkv>x.mkv", "b.mkv>y.mkv")))
	})
	tasks, _, err := w.Tasks(w.ctx, renametask.ListOptions{})
	w.must(err)
	w.must(w.end(tasks[0].ID))
	equal(t, "names", strings.Join(slices.Sorted(maps.Keys(w.tree(w.show))), " "), "x.mkv x.srt y.mkv")
}

func TestBatch(t *testing.T) {
	w := inMemory(t, false, files("a.mkv", "b.mkv"))
	alone, early := w.apply("a.mkv>x.mkv"), w.begin("b.mkv>y.mkv")
	batch := w.InBatch()
	ended, err := batch.End(w.ctx, early)
	w.must(err)
	renamed, err := batch.InBatch().RenameFolder(w.ctx, w.show, w.at("New"))
	w.must(err)
	equal(t, "a task by itself", w.task(alone).Batch, alone)
	if ended.Batch != renamed.Batch || ended.Batch == "" || ended.Batch == alone {
		t.Errorf("batches are %q and %q, want one new one", ended.Batch, renamed.Batch)
	}
}

func TestOneOfSeveralShowsHasGone(t *testing.T) {
	w := withOtherShow(t, files("a.mkv", "b.mkv"))
	task, err := w.ApplyJob(w.ctx, renametask.Task{Folders: []string{w.show, w.at("Other")}}, renames("Show/a.mkv>Show/S1/x.mkv", "Show/b.mkv>Show/y.mkv", "Other/o.mkv>Other/p.mkv"))
	w.must(err)
	w.mem.Move("/tv/Other", "")
	undo := func() error { return second(w.Undo(w.ctx, task.ID, renametask.UndoOptions{SkipMissing: true})) }
	w.killAt(2, undo)
	w.must(undo())
	equal(t, "library", w.tree(w.root), tree{"Show/a.mkv": "a.mkv", "Show/b.mkv": "b.mkv"})
}
