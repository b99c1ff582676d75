package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/osfs"
)

func listingJobs(s scale) []job {
	return []job{
		listOverMCP(s.of(1000), target{5, 8}), listOverMCP(s.of(20_000), target{10, 14}),
		listFromGo(s.of(1_000_000), s.of(1000)),
	}
}

func listOverMCP(n int, goal target) job {
	return job{fmt.Sprintf("list-files over MCP, %s files", commas(n)), func(b *bench) {
		want := libraryFiles(n)
		dir := b.plant(want)
		// Node compiles what runs often, so one run a round would not show its best.
		const runs = 5
		ours := b.serve(dir)
		took := b.race(
			func() time.Duration {
				return b.repeat(runs, func() time.Duration { return ours.listFiles(params{Path: dir}, want) })
			},
			ifInstalled(b.programs.reference, func() contestant {
				theirs := b.connect(b.programs.reference, dir)
				return func() time.Duration {
					return b.repeat(runs, func() time.Duration { return theirs.directoryTree(dir, want) })
				}
			}),
			func() time.Duration {
				return b.repeat(runs, func() time.Duration { return timeBareWalk(dir, n) })
			},
		)
		b.compareTimes(took[0], "reference's directory_tree", took[1], goal)
		b.compareTimes(took[0], "bare walk", took[2], target{})
	}}
}

func (c *client) listFiles(p params, want []string) time.Duration {
	r := c.call("list-files", p)
	var got []string
	must(json.Unmarshal([]byte(r.text), &got))
	expectSorted("list-files", got, want)
	return r.took
}

func (c *client) directoryTree(dir string, want []string) time.Duration {
	r := c.call("directory_tree", params{Path: dir})
	var top []node
	must(json.Unmarshal([]byte(r.text), &top))
	expectFiles("directory_tree", flatten(nil, "", top), want)
	return r.took
}

type node struct {
	Name, Type string
	Children   []node
}

func flatten(files []string, prefix string, nodes []node) []string {
	for _, n := range nodes {
		if n.Type == "file" {
			files = append(files, prefix+n.Name)
		}
		files = flatten(files, prefix+n.Name+"/", n.Children)
	}
	return files
}

// listFromGo makes the truth anew for each check. Kept, it would be ballast that
// spares the listing its garbage collections.
func listFromGo(n, pageSize int) job {
	return job{fmt.Sprintf("Listing from Go, %s files, sorted", commas(n)), func(b *bench) {
		dir := b.plant(libraryFiles(n))
		library := smm.NewLibrary(get(osfs.New(dir)))
		list := func(opts smm.ListOptions, from, to int) contestant {
			return func() time.Duration {
				var got smm.Listing
				took := b.timed(func() { got = get(library.ListFiles(b.ctx, dir, opts)) })
				expectSorted("ListFiles", got.Files, libraryFiles(n)[from:to])
				return took
			}
		}
		deep := n * 3 / 4
		took := b.race(
			list(smm.ListOptions{}, 0, n),
			b.fd(dir, libraryFiles(n)),
			func() time.Duration { b.settle(); return timeBareWalk(dir, n) },
			list(smm.ListOptions{After: libraryFiles(n)[deep-1], Limit: pageSize}, deep, min(deep+pageSize, n)),
		)
		b.compareTimes(took[0], "fd", took[1], target{1.3, 2})
		b.compareTimes(took[0], "bare walk", took[2], target{})

		// The page is a thousandth of the tree, but has to read all of the top folder.
		b.title = fmt.Sprintf("One page of %s, deep in that tree", commas(pageSize))
		b.compareTimes(took[3], "our listing of the whole tree", took[0], target{need: 100})
	}}
}

func timeBareWalk(dir string, n int) time.Duration {
	start := time.Now()
	got := bareWalk(dir)
	took := time.Since(start)
	expectSorted("the bare walk", got, libraryFiles(n))
	return took
}

// bareWalk is a listing with no checks: two goroutines share out the top folders.
func bareWalk(root string) []string {
	top := get(os.ReadDir(root))
	parts := make([][]string, len(top))
	var g errgroup.Group
	for first := range 2 {
		g.Go(func() (err error) {
			for i := first; i < len(top) && err == nil; i += 2 {
				parts[i], err = walk(nil, root+string(filepath.Separator), top[i].Name())
			}
			return err
		})
	}
	must(g.Wait())
	return slices.Concat(parts...)
}

func walk(files []string, root, dir string) ([]string, error) {
	entries, err := os.ReadDir(root + dir)
	for _, e := range entries {
		if path := dir + "/" + e.Name(); !e.IsDir() {
			files = append(files, path)
		} else if files, err = walk(files, root, path); err != nil {
			break
		}
	}
	return files, err
}
