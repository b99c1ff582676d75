package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"slices"
	"time"
)

// A job makes its inputs, measures, and adds its rows to the report.
type job struct {
	title string
	run   func(*bench)
}

// A scale multiplies the size of every job.
type scale float64

// of keeps even the smallest job large enough to have pairs and a middle.
func (s scale) of(n int) int { return max(int(float64(n)*float64(s))/2*2, 4) }

// A bench is what one job works with.
type bench struct {
	ctx      context.Context
	programs programs
	rounds   int
	report   *report

	title    string
	dir      string
	env      []string // added for the programs
	cleanups []func()
}

// do runs a job in a folder of its own.
func (b bench) do(j job) (err error) {
	b.title = j.title
	if b.dir, err = os.MkdirTemp(b.dir, "job-"); err != nil {
		return err
	}
	defer func() {
		for _, cleanup := range slices.Backward(b.cleanups) {
			cleanup()
		}
		err = errors.Join(err, os.RemoveAll(b.dir))
		switch r := recover().(type) {
		case nil:
		case failure:
			err = errors.Join(r.err, err)
		default:
			panic(r)
		}
	}()
	j.run(&b)
	return nil
}

// Cleanup is named as in package testing, for the stand-ins that ask for it.
func (b *bench) Cleanup(f func()) { b.cleanups = append(b.cleanups, f) }

// tempDir returns a new folder that lasts until the job ends.
func (b *bench) tempDir() string { return get(os.MkdirTemp(b.dir, "")) }

// A failure ends a job, as testing's Fatal ends a test: no figure is worth
// anything after one, so jobs read as plain scripts.
type failure struct{ err error }

func must(err error) {
	if err != nil {
		panic(failure{err})
	}
}

func get[T any](v T, err error) T {
	must(err)
	return v
}

var errNotDone = errors.New("the work was not done")

// expect fails the job unless a contestant did its work.
func expect(ok bool, format string, args ...any) {
	if !ok {
		must(fmt.Errorf("%w: %s", errNotDone, fmt.Sprintf(format, args...)))
	}
}

// A contestant does a job once, checks its work, puts the inputs back as they
// were, and returns how long the work alone took. A missing one is nil.
type contestant func() time.Duration

// race returns each contestant's median, or 0 for a missing one. They take turns
// to go first, so that a drift in the machine's speed falls on all alike.
func (b *bench) race(contestants ...contestant) []time.Duration {
	samples := make([][]time.Duration, len(contestants))
	for round := range 1 + b.rounds {
		for turn := range contestants {
			must(b.ctx.Err())
			i := (round + turn) % len(contestants)
			if contestants[i] == nil {
				continue
			}
			if took := contestants[i](); round > 0 {
				samples[i] = append(samples[i], max(took, 1))
			}
		}
	}
	medians := make([]time.Duration, len(samples))
	for i := range samples {
		medians[i] = median(samples[i])
	}
	return medians
}

// ifInstalled returns c, or nil if its program is missing.
func ifInstalled(program string, c func() contestant) contestant {
	if program == "" {
		return nil
	}
	return c()
}

// settle comes before every timed run, so that none pays for the dirty pages or
// the garbage of the one before, or inherits its heap.
func (b *bench) settle() {
	must(syncDisk(b.dir))
	debug.FreeOSMemory()
}

// timed settles, and times work that this process does or waits for.
func (b *bench) timed(work func()) time.Duration {
	b.settle()
	start := time.Now()
	work()
	return time.Since(start)
}

// repeat returns the median of n runs of something too short to time once.
func (b *bench) repeat(n int, once func() time.Duration) time.Duration {
	b.settle()
	samples := make([]time.Duration, n)
	for i := range samples {
		samples[i] = once()
	}
	return median(samples)
}

func median[T cmp.Ordered](samples []T) (m T) {
	if len(samples) == 0 {
		return m
	}
	return slices.Sorted(slices.Values(samples))[len(samples)/2]
}

// How much a job's work grows when its size grows tenfold.
const (
	constant = 1
	linear   = 10
)

// growing returns a job that races one contestant at size n against itself at
// ten times n. The title has a %s for the two sizes.
func growing(title string, n, work int, setUp func(b *bench, n int) contestant) job {
	return job{fmt.Sprintf(title, commas(n)+" / "+commas(10*n)), func(b *bench) {
		took := b.race(setUp(b, n), setUp(b, 10*n))
		b.report.addGrowth(b.title, took[0], took[1], work)
	}}
}
