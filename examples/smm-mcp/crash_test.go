package main

import (
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/folderkit/folderkit/examples/internal/mcptest"
)

// rotated returns pairs in which every other file takes the name of the next such
// file, so that it must be parked, and the rest move to folders that must be made.
func rotated(pairs []string) []string {
	pairs = slices.Clone(pairs)
	for i := 0; i < len(pairs); i += 4 {
		pairs[i+1] = pairs[(i+4)%len(pairs)]
		pairs[i+3] = "New/" + pairs[i+3]
	}
	return pairs
}

// stamp is a file's time, or 0 if it is not there.
func stamp(path string) int64 {
	info, err := os.Lstat(path)
	if err != nil {
		return 0
	}
	return info.ModTime().Unix()
}

// killDuring calls a tool, and kills the server a moment after the file at watch
// has left its name. It reports whether that left the library half way.
func (l *library) killDuring(tool, id, watch string, delay time.Duration, ends ...map[string]string) bool {
	l.t.Helper()
	// On Windows a file that is open cannot be renamed, so it is only looked at.
	was := stamp(watch)
	ctx, cancel := context.WithCancel(context.Background())
	var call sync.WaitGroup
	call.Go(func() { _, _ = l.Try(ctx, tool, args{"taskId": id}) })
	for start := time.Now(); time.Since(start) < time.Minute; time.Sleep(50 * time.Microsecond) {
		if stamp(watch) != was {
			break
		}
	}
	time.Sleep(delay)
	l.Kill()
	cancel()
	call.Wait()
	now := l.contents()
	return !slices.ContainsFunc(ends, func(end map[string]string) bool { return maps.Equal(now, end) })
}

func TestKilledInTheMiddleOfALargeTask(t *testing.T) {
	l := serveLibrary(t)
	pairs := rotated(l.longShow(many(4000)))
	watched, longAgo := l.path("Long/"+pairs[4]), time.Date(2001, 1, 1, 0, 0, 0, 0, time.UTC)
	if err := os.Chtimes(watched, longAgo, longAgo); err != nil {
		t.Fatal(err)
	}
	before := l.contents()
	after := maps.Clone(before)
	for i := 0; i < len(pairs); i += 2 {
		delete(after, "Long/"+pairs[i])
	}
	for i := 0; i < len(pairs); i += 2 {
		after["Long/"+pairs[i+1]] = "Long/" + pairs[i]
	}

	// settled runs a server that gets no call, which must set everything right.
	settled := func(id string) (applied bool) {
		t.Helper()
		idle := mcptest.Launch(t, l.options(mcptest.Options{}))
		idle.Stdin.Close()
		idle.Wait()
		now := l.contents()
		if applied = maps.Equal(now, after); !applied && !maps.Equal(now, before) {
			t.Fatalf("after a restart the %d files are neither all at their old names nor all at their new ones", len(now))
		}
		l.start(mcptest.Options{})
		var task struct{ State string }
		l.OK("get-rename-task", args{"taskId": id}).Decode(&task)
		_, err := os.Stat(l.path("Long/New"))
		metadata := l.OK("get-media-metadata", args{"path": l.path("Long")}).Text
		if (task.State == "applied") != applied || (err == nil) != applied || strings.Contains(metadata, `"New/`) != applied {
			t.Fatalf("the files are applied: %v; but the task is %s, and the new folder gives %v", applied, task.State, err)
		}
		return applied
	}

	halfway := map[string]int{}
	for _, delay := range []time.Duration{0, 10 * time.Millisecond, 40 * time.Millisecond} {
		id := l.begin("Long", pairs...)
		for _, tool := range []string{"end-rename-task", "undo-rename-task"} {
			if l.killDuring(tool, id, watched, delay, before, after) {
				halfway[tool]++
			}
			// The recovery is killed too, wherever it has got to.
			recovering := mcptest.Launch(t, l.options(mcptest.Options{}))
			time.Sleep(20*time.Millisecond + delay)
			recovering.Kill()

			if wantApplied := tool == "end-rename-task"; settled(id) != wantApplied {
				l.OK(tool, args{"taskId": id})
			}
		}
		if !maps.Equal(l.contents(), before) {
			t.Fatal("the undo did not restore every file")
		}
	}
	if len(halfway) != 2 {
		t.Errorf("kills that left the files half way: %v; the test proves nothing without one for each tool", halfway)
	}
}

func TestTwoProcessesRaceForTheSameFiles(t *testing.T) {
	first := serveLibrary(t)
	second := *first
	second.start(mcptest.Options{})
	pairs := first.longShow(many(1000))
	other := slices.Clone(pairs)
	for i := 1; i < len(other); i += 2 {
		other[i] = "Other/" + filepath.Base(other[i])
	}
	ids := []string{first.begin("Long", pairs...), second.begin("Long", other...)}

	// Each server ends both tasks, in opposite orders.
	won := make([][2]bool, 2)
	var wg sync.WaitGroup
	for server, l := range []*library{first, &second} {
		wg.Go(func() {
			for _, task := range []int{server, 1 - server} {
				r, err := l.Try(t.Context(), "end-rename-task", args{"taskId": ids[task]})
				if won[server][task] = !r.IsError; err != nil || r.IsError && !strings.Contains(r.Text, "file not found") {
					t.Errorf("ending: %v %.200s", err, r.Text)
				}
			}
		})
	}
	wg.Wait()
	if won[0] != won[1] || won[0][0] == won[0][1] {
		t.Fatalf("successes by server and task: %v; want one task to win for both", won)
	}
	if won[0][1] {
		pairs = other
	}
	if moved := first.countMoved(pairs); moved != many(1000) {
		t.Errorf("%d files have the winner's names, want all", moved)
	}
}
