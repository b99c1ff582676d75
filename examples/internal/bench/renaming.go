package main

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"time"
)

func renamingJobs(s scale) []job {
	var jobs []job
	for _, n := range []int{2000, 10_000} {
		jobs = append(jobs, beginAddEnd(s.of(n), inPlace), beginAddEnd(s.of(n), fromFlat))
	}
	for _, n := range []int{100, 10_000} {
		jobs = append(jobs, endAlone(s.of(n), inPlace), endAlone(s.of(n), fromFlat))
	}
	return jobs
}

func beginAddEnd(n int, l layout) job {
	return job{fmt.Sprintf("begin, add and end over MCP, %s files %s", commas(n), l), func(b *bench) {
		t := b.newTree(episodes(n, l))
		ours := b.serve(t.library)
		// The reference has no call for many files. An assistant makes its calls
		// in turn, but the protocol lets a program overlap them, which is quicker.
		reference := func(depth int) contestant {
			return ifInstalled(b.programs.reference, func() contestant {
				theirs := b.connect(b.programs.reference, t.library)
				return func() time.Duration { b.settle(); return theirs.moveFiles(t, depth) }
			})
		}
		const overlap = 64
		took := b.race(
			func() time.Duration { return b.wholeTask(ours, t) },
			reference(1), reference(overlap),
		)
		b.compareTimes(took[0], "reference's move_file, in turn", took[1], target{12, 25})
		b.compareTimes(took[0], fmt.Sprintf("reference's move_file, %d at once", overlap), took[2], target{})
	}}
}

// wholeTask has smm-mcp do a tree's renames, and checks and restores the tree.
func (b *bench) wholeTask(c *client, t tree) time.Duration {
	c.recognize(t.dir)
	b.settle()
	id, took := c.open(t.dir, t.renames)
	took += c.end(id)
	t.checkAndRestore("end-rename-task")
	return took
}

// moveFiles has the reference do a tree's renames, and checks and restores the tree.
func (c *client) moveFiles(t tree, depth int) time.Duration {
	var folders, moves []params
	for _, folder := range t.newFolders() {
		folders = append(folders, params{Path: t.abs(folder)})
	}
	for _, r := range t.renames {
		moves = append(moves, params{Source: t.abs(r.From), Destination: t.abs(r.To)})
	}
	took := c.pipeline("create_directory", folders, depth) + c.pipeline("move_file", moves, depth)
	t.checkAndRestore("move_file")
	return took
}

func endAlone(n int, l layout) job {
	return job{fmt.Sprintf("end alone, %s files %s", commas(n), l), func(b *bench) {
		t := b.newTree(episodes(n, l))
		ours := b.serve(t.library)
		took := b.race(
			func() time.Duration {
				id := ours.prepare(t.dir, t.renames)
				b.settle()
				took := ours.end(id)
				t.checkAndRestore("end-rename-task")
				return took
			},
			ifInstalled(b.programs.f2, func() contestant { return b.f2(t, l) }),
			b.bareRenames(t, syncEachFolder),
		)
		b.compareTimes(took[0], "f2", took[1], target{1, 1.7})
		b.compareTimes(took[0], "bare renames", took[2], target{aim: 1 / 1.25})
	}}
}

func (b *bench) f2(t tree, l layout) contestant {
	args := []string{"--exec", "--quiet", "--find", `the\.show\.s(\d+)e(\d+)\.1080p\.web`}
	if l == inPlace {
		args = append(args, "--recursive", "--replace", "The Show - S${1}E${2}")
	} else {
		args = append(args, "--replace", "Season ${1}/The Show - S${1}E${2}")
	}
	return func() time.Duration {
		_, took := b.execute(t.dir, b.programs.f2, args...)
		t.checkAndRestore("f2")
		return took
	}
}

// bareRenames is a plain loop of the system calls that durable renames need,
// with no check and no record.
func (b *bench) bareRenames(t tree, sync func(changed []string)) contestant {
	if runtime.GOOS != "linux" {
		return nil
	}
	made := t.newFolders()
	moves, changed := make([]rename, len(t.renames)), map[string]bool{}
	for i, r := range t.renames {
		moves[i] = rename{t.abs(r.From), t.abs(r.To)}
		changed[filepath.Dir(moves[i].From)], changed[filepath.Dir(moves[i].To)] = true, true
	}
	folders := slices.Collect(maps.Keys(changed))
	return func() time.Duration {
		took := b.timed(func() {
			for _, folder := range made {
				must(os.Mkdir(t.abs(folder), 0o755))
			}
			for _, m := range moves {
				must(renameNoReplace(m.From, m.To))
			}
			sync(folders)
		})
		t.checkAndRestore("the bare loop")
		return took
	}
}

func syncEachFolder(changed []string) {
	for _, folder := range changed {
		f := get(os.Open(folder))
		must(f.Sync())
		must(f.Close())
	}
}

func syncWholeDisk(changed []string) { must(syncDisk(changed[0])) }

func (c *client) recognize(dir string) reply {
	return c.call("recognize-folder", params{Path: dir, Type: "tvshow"})
}

func (c *client) begin(dir string) reply {
	return c.call("begin-rename-task", params{MediaFolderPath: dir})
}

// open begins a task in a recognized folder and adds renames to it.
func (c *client) open(dir string, renames []rename) (id string, took time.Duration) {
	begun := c.begin(dir)
	return begun.TaskID, begun.took + c.call("add-rename-files", params{TaskID: begun.TaskID, Renames: renames}).took
}

// prepare returns a task that is ready to end. It recognizes the folder afresh,
// because the files are moved back behind the server's back.
func (c *client) prepare(dir string, renames []rename) (id string) {
	c.recognize(dir)
	id, _ = c.open(dir, renames)
	return id
}

func (c *client) end(id string) time.Duration {
	return c.call("end-rename-task", params{TaskID: id}).took
}
