package admission

import (
	"context"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"pgregory.net/rapid"
)

// Whatever the calls are about and however long they take,
// each starts just when the last earlier one about the same has left.
func TestACallWaitsForRelatedCallsAndNoOthers(t *testing.T) {
	type call struct {
		subject    string // "" for everything
		takes      time.Duration
		start, end time.Time
	}
	related := func(a, b string) bool {
		return strings.HasPrefix(a+"/", b+"/") || strings.HasPrefix(b+"/", a+"/")
	}
	subjects := rapid.SampledFrom([]string{"", "/tv", "/tv/a", "/tv/ab", "/tv/a/1", "/films", "/music"})
	for seed := range 200 {
		drawn := rapid.SliceOfN(subjects, 1, 12).Example(seed)
		synctest.Test(t, func(t *testing.T) {
			var queue Queue
			var all sync.WaitGroup
			begun, calls := time.Now(), make([]call, len(drawn))
			for i, subject := range drawn {
				c, turn := &calls[i], queue.Join()
				*c = call{subject: subject, takes: time.Duration((seed+i*7)%5+1) * time.Second}
				all.Go(func() {
					defer turn.Leave()
					named := slices.DeleteFunc([]string{filepath.FromSlash(subject)}, func(s string) bool { return s == "" })
					if turn.AwaitNamed(t.Context()) != nil || turn.About(t.Context(), named...) != nil {
						t.Error("a wait failed")
					}
					c.start = time.Now()
					time.Sleep(c.takes)
					c.end = time.Now()
				})
			}
			all.Wait()
			for i, c := range calls {
				want := begun
				for _, earlier := range calls[:i] {
					if related(c.subject, earlier.subject) && earlier.end.After(want) {
						want = earlier.end
					}
				}
				if !c.start.Equal(want) {
					t.Fatalf("of %q, call %d started after %v, want %v", drawn, i, c.start.Sub(begun), want.Sub(begun))
				}
			}
		})
	}
}

func TestCallsThatGrowAllFinishAndFewAreLargeAtOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const step, steps = 4 << 20, 50
		var mu sync.Mutex
		var inUse, peak int64
		var all sync.WaitGroup
		for range 16 {
			all.Go(func() {
				var ticket Ticket
				defer ticket.Close()
				for range steps {
					if err := ticket.Use(t.Context(), step); err != nil {
						t.Error(err)
					}
					mu.Lock()
					inUse += step
					peak = max(peak, inUse)
					mu.Unlock()
					time.Sleep(time.Second)
				}
				mu.Lock()
				inUse -= step * steps
				mu.Unlock()
			})
		}
		all.Wait()
		if most := int64(step*steps + mediumCalls*medium + 12*Small); peak > most {
			t.Errorf("%d MiB were in use at once, want at most %d", peak>>20, most>>20)
		}
	})
}

func TestACancelledCallKeepsItsMemoryOnlyWhileItGetsOn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var first, second Ticket
		defer second.Close()
		ctx, cancel := context.WithCancel(t.Context())
		if err := first.Use(ctx, 1<<30); err != nil {
			t.Fatal(err)
		}
		defer first.CloseIfAbandoned(ctx)()
		cancel()
		start := time.Now()
		go func() {
			for range 120 {
				time.Sleep(time.Second / 2)
				first.Progress()
			}
		}()
		err := second.Use(t.Context(), 1<<30)
		if waited := time.Since(start); err != nil || waited < time.Minute || waited > time.Minute+3*Stall {
			t.Errorf("the next large call waited %v (%v) for one that worked for a minute and then hung", waited, err)
		}
	})
}
