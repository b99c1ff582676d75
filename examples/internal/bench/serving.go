package main

import (
	"fmt"
	"path/filepath"
	"strings"
	"time"
)

func servingJobs(s scale) []job {
	n, moved := s.of(20_000), s.of(10_000)
	return []job{
		roundTrip(s.of(1000)),
		{"Start to initialized", startUp},
		{"Peak memory, idle", func(b *bench) {
			b.compareMemory(b.tempDir(), (*client).expectTools, (*client).expectTools)
		}},
		{fmt.Sprintf("Peak memory, listing %s files", commas(n)), func(b *bench) {
			want := libraryFiles(n)
			dir := b.plant(want)
			b.compareMemory(dir,
				func(c *client) { c.listFiles(params{Path: dir}, want) },
				func(c *client) { c.directoryTree(dir, want) })
		}},
		{fmt.Sprintf("Peak memory, renaming %s files", commas(moved)), func(b *bench) {
			t := b.newTree(episodes(moved, inPlace))
			b.compareMemory(t.library,
				func(c *client) { c.end(c.prepare(t.dir, t.renames)); t.checkAndRestore("end-rename-task") },
				func(c *client) { c.moveFiles(t, 1) })
		}},
	}
}

func roundTrip(calls int) job {
	return job{"is-folder-exist round trip", func(b *bench) {
		files := libraryFiles(1000)
		dir := b.plant(files)
		season := params{Path: filepath.Join(dir, filepath.Dir(files[0]))}
		ours := b.serve(dir)
		many := func(once func() time.Duration) contestant {
			return func() time.Duration { return b.repeat(calls, once) }
		}
		took := b.race(
			many(func() time.Duration {
				r := ours.call("is-folder-exist", season)
				expect(r.Exists, "is-folder-exist answered %s", r.text)
				return r.took
			}),
			ifInstalled(b.programs.reference, func() contestant {
				theirs := b.connect(b.programs.reference, dir)
				return many(func() time.Duration {
					r := theirs.call("get_file_info", season)
					expect(strings.Contains(r.text, "isDirectory: true"), "get_file_info answered %s", r.text)
					return r.took
				})
			}),
			many(func() time.Duration { return ours.request("ping").took }),
		)
		b.compareTimes(took[0], "reference's get_file_info", took[1], target{need: 1.5})
		b.compareTimes(took[0], "bare ping of smm-mcp", took[2], target{})
	}}
}

// startUp times a start like every one but the first: the state file is there.
func startUp(b *bench) {
	state, library := b.tempDir(), b.tempDir()
	took := b.race(
		b.starts(func() *client { return b.serveFrom(state, library) }),
		ifInstalled(b.programs.reference, func() contestant {
			return b.starts(func() *client { return b.connect(b.programs.reference, library) })
		}),
	)
	b.compareTimes(took[0], "reference", took[1], target{need: 15})
}

func (b *bench) starts(start func() *client) contestant {
	return func() time.Duration {
		return b.repeat(3, func() time.Duration {
			c := start()
			defer c.stop()
			c.expectTools()
			return c.startup
		})
	}
}

func (c *client) expectTools() {
	expect(len(c.request("tools/list").Tools) > 0, "%s has no tools", filepath.Base(c.cmd.Path))
}

// compareMemory has a fresh process of each server do the same work once.
func (b *bench) compareMemory(library string, ourWork, theirWork func(*client)) {
	peak := func(c *client, work func(*client)) memory {
		defer c.stop()
		work(c)
		return peakMemory(c.cmd.Process.Pid)
	}
	var ours, theirs []memory
	for range b.rounds {
		ours = append(ours, peak(b.serve(library), ourWork))
		if b.programs.reference != "" {
			theirs = append(theirs, peak(b.connect(b.programs.reference, library), theirWork))
		}
	}
	compare(b, median(ours), "reference", median(theirs), target{3, 4})
}
