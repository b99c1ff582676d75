package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

const idleEnv = "FOLDERKIT_BENCH_IDLE"

// TestMain lets this binary stand in for any program: it claims success and does nothing.
func TestMain(m *testing.M) {
	if os.Getenv(idleEnv) == "" {
		m.Run()
		return
	}
	requests := bufio.NewScanner(os.Stdin)
	for requests.Scan() {
		var request struct{ ID int }
		if json.Unmarshal(requests.Bytes(), &request) == nil && request.ID != 0 {
			fmt.Printf(`{"jsonrpc":"2.0","id":%d,"result":{"content":[{"type":"text","text":"[]"}],"structuredContent":{"success":true,"taskId":"t"}}}`+"\n", request.ID)
		}
	}
}

func small(t *testing.T, pattern string) options {
	return options{run: regexp.MustCompile(pattern), scale: 0.002, rounds: 1, dir: t.TempDir()}
}

func newBench(t *testing.T, p programs) bench {
	dir, err := makeWorkDir(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	return bench{ctx: t.Context(), programs: p, rounds: 1, dir: dir, report: &report{}}
}

func skipIfShort(t *testing.T) {
	if testing.Short() {
		t.Skip("builds the programs and runs every job")
	}
}

func TestEveryJobRuns(t *testing.T) {
	skipIfShort(t)
	o := small(t, "")
	var out strings.Builder
	if err := run(t.Context(), o, &out, io.Discard); err != nil {
		t.Fatal(err)
	}
	for _, j := range o.jobs() {
		row := "| " + j.title + " |"
		if strings.HasPrefix(j.title, "Slow disk") {
			row = "| End (in place) |"
		}
		if !strings.Contains(out.String(), row) {
			t.Errorf("no row for %q in:\n%s", j.title, &out)
		}
	}
	if os.Getenv("FOLDERKIT_REQUIRE_ALL") == "1" && strings.Contains(out.String(), "skipped") {
		t.Errorf("a peer is missing:\n%s", &out)
	}
	if left, _ := os.ReadDir(o.dir); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
}

func TestIdleProgramsAreCaught(t *testing.T) {
	skipIfShort(t)
	ours, err := buildPrograms(t.Context(), t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	idle, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv(idleEnv, "1")
	for _, tc := range []struct {
		name     string
		programs programs
		jobs     string
	}{
		{"ours", programs{smmMCP: idle, mailMCP: idle, smmctl: idle}, "^[^LS]|^Start"}, // all but those that run in this process
		{"reference", programs{smmMCP: ours.smmMCP, reference: idle}, "over MCP|round trip|initialized|memory"},
		{"f2", programs{smmMCP: ours.smmMCP, f2: idle}, "end alone"},
		{"fd", programs{fd: idle}, "from Go"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			jobs := small(t, tc.jobs).jobs()
			if len(jobs) == 0 {
				t.Fatal("no job matches")
			}
			b := newBench(t, tc.programs)
			for _, j := range jobs {
				if err := b.do(j); !errors.Is(err, errNotDone) {
					t.Errorf("%s: got %v, want %v", j.title, err, errNotDone)
				}
			}
			if rows := slices.Concat(b.report.cost, b.report.amounts, b.report.sideBySide, b.report.growth); len(rows) > 0 {
				t.Errorf("figures for work that was not done: %v", rows)
			}
		})
	}
}

func TestNearMissesAreCaught(t *testing.T) {
	// renamed does a tree's renames, spoils the result, and checks it.
	renamed := func(spoil func(first, second string)) func(*bench) {
		return func(b *bench) {
			tr := b.newTree(episodes(4, inPlace))
			for _, r := range tr.renames {
				must(os.Rename(tr.abs(r.From), tr.abs(r.To)))
			}
			spoil(tr.abs(tr.renames[0].To), tr.abs(tr.renames[1].To))
			tr.expectRenamed("it")
		}
	}
	for _, tc := range []struct {
		name string
		run  func(*bench)
		want error
	}{
		{"all renamed", renamed(func(_, _ string) {}), nil},
		{"one overwritten", renamed(func(a, b string) { must(os.Rename(a, b)) }), errNotDone},
		{"one copied", renamed(func(a, _ string) { must(os.WriteFile(a+"2", get(os.ReadFile(a)), 0o600)) }), errNotDone},
		{"two mixed up", renamed(func(a, b string) {
			spare := filepath.Join(filepath.Dir(a), "spare")
			must(errors.Join(os.Rename(a, spare), os.Rename(b, a), os.Rename(spare, b)))
		}), errNotDone},
		{"all listed", func(*bench) { expectFiles("it", []string{"b", "a"}, []string{"a", "b"}) }, nil},
		{"one listed twice", func(*bench) { expectFiles("it", []string{"a", "a"}, []string{"a", "b"}) }, errNotDone},
		{"out of order", func(*bench) { expectSorted("it", []string{"b", "a"}, []string{"a", "b"}) }, errNotDone},
	} {
		if err := newBench(t, programs{}).do(job{tc.name, tc.run}); !errors.Is(err, tc.want) {
			t.Errorf("%s: got %v, want %v", tc.name, err, tc.want)
		}
	}
}

func TestRaceInterleavesAndDropsTheWarmUp(t *testing.T) {
	b := newBench(t, programs{})
	b.rounds = 3
	var order string
	scripted := func(name string, samples ...time.Duration) contestant {
		return func() (took time.Duration) {
			order += name
			took, samples = samples[0], samples[1:]
			return took
		}
	}
	got := b.race(scripted("a", 900, 3, 1, 2), scripted("b", 900, 10, 80, 20), nil)
	if diff := cmp.Diff([]time.Duration{2, 20, 0}, got); diff != "" || order != "abbaabab" {
		t.Errorf("order %s, medians (-want +got):\n%s", order, diff)
	}
}

func TestVerdicts(t *testing.T) {
	b := newBench(t, programs{})
	for _, theirs := range []time.Duration{0, 4, 5, 8} {
		b.compareTimes(time.Second, "peer", theirs*time.Second, target{5, 8})
	}
	b.report.addGrowth("", time.Second, 12*time.Second, linear)
	b.report.addGrowth("", time.Second, 90*time.Second, linear)
	b.report.addGrowth("", time.Second, 9*time.Second, constant)
	for _, ours := range []time.Duration{7, 5, 4} {
		b.compareCost(ours*time.Second, "floor", time.Second, target{6, 4})
	}
	var got []string
	for _, row := range slices.Concat(b.report.sideBySide, b.report.growth, b.report.cost) {
		got = append(got, row[len(row)-1])
	}
	want := []string{
		"skipped: not available", "**missed**", "met, short of the aim", "met",
		"met", "**outgrows its work**", "**outgrows its work**",
		"**missed**", "met, short of the aim", "met",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("verdicts (-want +got):\n%s", diff)
	}
}
