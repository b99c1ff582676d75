package main

import (
	"crypto/rand"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/folderkit/folderkit/renametask"
	"github.com/folderkit/folderkit/renametask/sqlitestore"
	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/osfs"
)

// libraryJobs time the other media tools, as a folder, the library or its history grows.
func libraryJobs(s scale) []job {
	show, flat, folders, history := s.of(1100), s.of(10_000), s.of(500), s.of(5000)
	return []job{
		growing("recognize-folder, %s episodes with sidecars", show, linear, recognizeShow),
		growing("get-media-metadata, every page of %s episodes", show, linear, metadataPages),
		growing("suggest-renames, first page of %s episodes with sidecars", show, linear, suggestFirstPage),
		growing("suggest-renames, every page of %s episodes with sidecars", show, linear, suggestEveryPage),
		growing("list-files, a flat folder of %s files", flat, linear, listFlat(0)),
		// A folder has no order, so even one page has to read all of it.
		growing("list-files, one page of a flat folder of %s files", flat, linear, listFlat(s.of(1000))),
		growing("get-media-folders, every page of %s recognized folders", folders, linear, folderPages),
		growing("rename-folder among %s recognized folders", folders, constant, renameFolder),
		// The first page's total has to count every task.
		growing("list-rename-tasks, first page of %s tasks", history, linear, historyFirstPage),
		growing("list-rename-tasks, every page of %s tasks", history, linear, historyEveryPage),
		growing("A task of one file, with %s tasks of history", history, constant, taskAfterHistory),
		growing("Start with %s tasks of history", history, constant, func(b *bench, n int) contestant {
			state, t := b.history(n)
			return b.starts(func() *client { return b.serveFrom(state, t.library) })
		}),
	}
}

func recognizeShow(b *bench, n int) contestant {
	t := b.newTree(withSubtitles(episodes(n, inPlace)))
	return func() time.Duration {
		c := b.serve(t.library)
		defer c.stop()
		b.settle()
		r := c.recognize(t.dir)
		expect(r.Total == n, "recognize-folder found %d episodes of %d", r.Total, n)
		return r.took
	}
}

func metadataPages(b *bench, n int) contestant {
	c, t := b.openShow(episodes(n, inPlace))
	return func() time.Duration {
		var got []string
		b.settle()
		took := c.pages("get-media-metadata", params{Path: t.dir}, func(r reply) {
			for _, f := range r.MediaFiles {
				got = append(got, f.Path)
			}
		})
		expectFiles("get-media-metadata", got, sources(t.renames))
		return took
	}
}

func suggestFirstPage(b *bench, n int) contestant {
	c, t := b.openShow(withSubtitles(episodes(n, fromFlat)))
	return func() time.Duration {
		b.settle()
		r := c.call("suggest-renames", params{MediaFolderPath: t.dir})
		c.expectEntries(r.TaskID, 2*n)
		return r.took
	}
}

func suggestEveryPage(b *bench, n int) contestant {
	videos := episodes(n, fromFlat)
	c, t := b.openShow(withSubtitles(videos))
	return func() time.Duration {
		var got []rename
		b.settle()
		took := c.pages("suggest-renames", params{MediaFolderPath: t.dir}, func(r reply) { got = append(got, r.Renames...) })
		expectSorted("suggest-renames", sources(got), sources(videos))
		return took
	}
}

// listFlat lists one folder: all of it, or a page of limit files from its middle.
func listFlat(limit int) func(*bench, int) contestant {
	return func(b *bench, n int) contestant {
		want := sources(episodes(n, fromFlat))
		p := params{Path: b.plant(want)}
		if limit > 0 {
			p.Limit, p.After, want = limit, want[n/2-1], want[n/2:min(n/2+limit, n)]
		}
		c := b.serve(p.Path)
		return func() time.Duration { b.settle(); return c.listFiles(p, want) }
	}
}

// seed returns a state folder that holds a change. Made through the tools, a
// large one would take minutes of syncing.
func (b *bench) seed(change renametask.Change) string {
	state := b.tempDir()
	store := get(sqlitestore.Open(b.ctx, state))
	defer store.Close()
	unlock := get(store.Lock(b.ctx))
	defer unlock()
	must(store.Commit(b.ctx, change))
	return state
}

// recognizedShows starts a server on n recognized shows, and returns one of them.
func (b *bench) recognizedShows(n int) (c *client, middle string) {
	files := downloads(n, 4)
	dir := b.plant(sources(files))
	library := smm.NewLibrary(get(osfs.New(dir)))
	var change renametask.Change
	for i := range n {
		m := get(library.Recognize(b.ctx, filepath.Join(dir, showName(i)), smm.Hints{Type: smm.TVShow}, smm.Metadata{}))
		change.Metadata = append(change.Metadata, m)
	}
	return b.serveFrom(b.seed(change), dir), change.Metadata[n/2].Folder
}

func folderPages(b *bench, n int) contestant {
	c, _ := b.recognizedShows(n)
	return func() time.Duration {
		recognized := 0
		b.settle()
		took := c.pages("get-media-folders", params{}, func(r reply) {
			for _, f := range r.Folders {
				if f.Recognized {
					recognized++
				}
			}
		})
		expect(recognized == n, "get-media-folders gave %d recognized folders of %d", recognized, n)
		return took
	}
}

func renameFolder(b *bench, n int) contestant {
	c, from := b.recognizedShows(n)
	to := from + " (2004)"
	return func() time.Duration {
		return b.repeat(5, func() time.Duration {
			took := c.call("rename-folder", params{From: from, To: to}).took
			_, oldErr := os.Stat(from)
			_, newErr := os.Stat(to)
			expect(oldErr != nil && newErr == nil, "rename-folder did not move %q", from)
			expect(c.call("get-media-metadata", params{Path: to}).Total > 0, "the metadata did not follow %q", from)
			from, to = to, from
			return took
		})
	}
}

// history returns a state folder with n applied tasks, ten to a show, and a
// small show in the same library.
func (b *bench) history(n int) (state string, t tree) {
	t = b.newTree(episodes(1, inPlace))
	var change renametask.Change
	for i := range n {
		when := time.Now().Add(time.Duration(i-n) * time.Minute)
		change.Tasks = append(change.Tasks, renametask.Update{
			Task: renametask.Task{
				ID: rand.Text(), State: renametask.Applied, Files: 1, Created: when, Updated: when, Revision: 1,
				Folder: filepath.Join(t.library, showName(i/10)), Roots: []string{t.library},
			},
			AddEntries: []smm.Rename{smm.Rename(t.renames[0])},
			Plan: &renametask.Plan{Action: renametask.Apply, Moves: []renametask.Move{
				{From: t.renames[0].From, To: t.renames[0].To, Kind: smm.File},
			}},
		})
	}
	return b.seed(change), t
}

func historyFirstPage(b *bench, n int) contestant {
	state, t := b.history(n)
	c := b.serveFrom(state, t.library)
	return func() time.Duration {
		b.settle()
		r := c.call("list-rename-tasks", params{})
		expect(r.Total == n && len(r.Tasks) > 0, "list-rename-tasks gave %d tasks, and counted %d of %d", len(r.Tasks), r.Total, n)
		return r.took
	}
}

func historyEveryPage(b *bench, n int) contestant {
	state, t := b.history(n)
	c := b.serveFrom(state, t.library)
	return func() time.Duration {
		seen := map[string]bool{}
		b.settle()
		took := c.pages("list-rename-tasks", params{}, func(r reply) {
			for _, task := range r.Tasks {
				seen[task.TaskID] = true
			}
		})
		expect(len(seen) == n, "list-rename-tasks gave %d tasks of %d", len(seen), n)
		return took
	}
}

func taskAfterHistory(b *bench, n int) contestant {
	state, t := b.history(n)
	c := b.serveFrom(state, t.library)
	return func() time.Duration { return b.wholeTask(c, t) }
}

func showName(i int) string { return fmt.Sprintf("Show %05d", i+1) }
