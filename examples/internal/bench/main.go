// Bench measures folderkit beside its peers, and prints Markdown tables.
//
// Usage, from a checkout:
//
//	go run ./examples/internal/bench [-run REGEXP] [-scale F] [-rounds N] [-dir DIR]
//
// It builds the programs and its own inputs, runs the contestants of each job
// interleaved, and checks after every run, outside the timing, that the work
// was done. A job whose work was not done prints no figure and fails the
// command; a missed target does not.
//
// The peers are found on PATH, and one that is missing is skipped by name:
//
//	npm install -g @modelcontextprotocol/server-filesystem
//	micromamba create -p DIR -c conda-forge f2    # then put DIR/bin on PATH
//	apt-get install fd-find
//
// A full run needs about 1.1 million free inodes and 5 GB, and 4 GB in /dev/shm. Peak memory, the
// bare renames and the sync before each run are for Linux only.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"regexp"
	"slices"
	"time"
)

type options struct {
	run    *regexp.Regexp
	scale  scale
	rounds int
	dir    string
}

func main() {
	o := options{run: regexp.MustCompile("")}
	flag.TextVar(o.run, "run", regexp.MustCompile(""), "run only the jobs whose titles match this `regexp`")
	flag.Float64Var((*float64)(&o.scale), "scale", 1, "multiply every size by this `factor`; the targets are set for 1")
	flag.IntVar(&o.rounds, "rounds", 5, "how many runs a median is taken from, after one to warm up")
	flag.StringVar(&o.dir, "dir", os.TempDir(), "the `folder` in which inputs are made, and removed again")
	list := flag.Bool("list", false, "print the jobs' titles and run nothing")
	flag.Parse()
	if flag.NArg() > 0 || !(o.scale > 0) || o.rounds < 1 {
		fmt.Fprintln(os.Stderr, "bench: give flags only, with -scale and -rounds above 0")
		flag.Usage()
		os.Exit(2)
	}
	if *list {
		for _, j := range o.jobs() {
			fmt.Println(j.title)
		}
		return
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, o, os.Stdout, os.Stderr)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

// jobs returns the chosen jobs, in the order of the tables.
func (o options) jobs() []job {
	s := o.scale
	all := slices.Concat(
		weeklyJobs(s), listingJobs(s), renamingJobs(s), servingJobs(s),
		taskJobs(s), libraryJobs(s), commandJobs(s),
		slowDiskJobs(s),
	)
	return slices.DeleteFunc(all, func(j job) bool { return !o.run.MatchString(j.title) })
}

func run(ctx context.Context, o options, out, progress io.Writer) (err error) {
	jobs := o.jobs()
	if len(jobs) == 0 {
		return fmt.Errorf("no job matches -run %q; -list shows their titles", o.run)
	}
	dir, err := makeWorkDir(o.dir)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	programs, err := buildPrograms(ctx, filepath.Join(dir, "bin"))
	if err != nil {
		return err
	}

	b := bench{ctx: ctx, programs: programs, rounds: o.rounds, dir: dir, report: &report{}}
	var failures []error
	for _, j := range jobs {
		start := time.Now()
		if err := b.do(j); ctx.Err() != nil {
			failures = append(failures, errors.New("interrupted"))
			break
		} else if err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", j.title, err))
		}
		fmt.Fprintf(progress, "%6.1f s  %s\n", time.Since(start).Seconds(), j.title)
	}
	fmt.Fprintf(out, "%s; %s. Medians of %d, at scale %g.\n", describeSystem(dir), programs.describe(ctx), o.rounds, o.scale)
	b.report.print(out)
	return errors.Join(failures...)
}

// makeWorkDir returns a path with no link in it, as the servers report paths.
func makeWorkDir(parent string) (string, error) {
	parent, err := filepath.Abs(parent)
	if err == nil {
		parent, err = filepath.EvalSymlinks(parent)
	}
	if err != nil {
		return "", fmt.Errorf("-dir must be a folder: %w", err)
	}
	return os.MkdirTemp(parent, "folderkit-bench-")
}
