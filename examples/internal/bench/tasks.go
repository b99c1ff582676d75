package main

import (
	"slices"
	"time"
)

// taskJobs time the tools that work on one task, as the task grows.
func taskJobs(s scale) []job {
	n := s.of(1000)
	return []job{
		growing("add-rename-file as entry %s, in place", n, constant, lastEntry(inPlace, "add-rename-file")),
		growing("add-rename-file as entry %s, into seasons", n, constant, lastEntry(fromFlat, "add-rename-file")),
		growing("remove-rename-file among %s entries", n, constant, lastEntry(inPlace, "remove-rename-file")),
		growing("add-rename-files, %s entries", n, linear, addMany),
		growing("get-rename-task, first page of %s entries", n, linear, previewFirstPage),
		growing("get-rename-task, every page of %s entries", n, linear, previewEveryPage),
		growing("end-rename-task, %s episodes with sidecars", n, linear, endAndUndo("end-rename-task")),
		growing("undo-rename-task, %s episodes with sidecars", n, linear, endAndUndo("undo-rename-task")),
		growing("end-rename-task, swapping every pair of %s files", n, linear, swapPairs),
	}
}

// openShow starts a server on a recognized show.
func (b *bench) openShow(renames []rename) (*client, tree) {
	t := b.newTree(renames)
	c := b.serve(t.library)
	c.recognize(t.dir)
	return c, t
}

func (c *client) expectEntries(id string, want int) reply {
	r := c.call("get-rename-task", params{TaskID: id})
	expect(r.Total == want, "the task has %d renames, not %d", r.Total, want)
	return r
}

// lastEntry adds and removes a task's last entry, and times one of the two tools.
func lastEntry(l layout, timedTool string) func(*bench, int) contestant {
	return func(b *bench, n int) contestant {
		c, t := b.openShow(episodes(n, l))
		id, _ := c.open(t.dir, t.renames[:n-1])
		last := t.renames[n-1]
		add, remove := params{TaskID: id, From: last.From, To: last.To}, params{TaskID: id, From: last.From}
		return func() time.Duration {
			took := b.repeat(9, func() time.Duration {
				added, removed := c.call("add-rename-file", add), c.call("remove-rename-file", remove)
				if timedTool == "add-rename-file" {
					return added.took
				}
				return removed.took
			})
			c.call("add-rename-file", add)
			c.expectEntries(id, n)
			c.call("remove-rename-file", remove)
			c.expectEntries(id, n-1)
			return took
		}
	}
}

func addMany(b *bench, n int) contestant {
	c, t := b.openShow(episodes(n, inPlace))
	return func() time.Duration {
		id := c.begin(t.dir).TaskID
		b.settle()
		took := c.call("add-rename-files", params{TaskID: id, Renames: t.renames}).took
		c.expectEntries(id, n)
		return took
	}
}

func previewFirstPage(b *bench, n int) contestant {
	c, t := b.openShow(episodes(n, inPlace))
	return func() time.Duration {
		id, _ := c.open(t.dir, t.renames)
		b.settle()
		return c.expectEntries(id, n).took
	}
}

func previewEveryPage(b *bench, n int) contestant {
	c, t := b.openShow(episodes(n, inPlace))
	return func() time.Duration {
		id, _ := c.open(t.dir, t.renames)
		var got []rename
		b.settle()
		took := c.pages("get-rename-task", params{TaskID: id}, func(r reply) { got = append(got, r.Renames...) })
		expect(slices.Equal(got, t.renames), "get-rename-task gave %d renames that are not the task's %d", len(got), n)
		return took
	}
}

// endAndUndo ends and undoes a task, and times one of the two tools.
func endAndUndo(timedTool string) func(*bench, int) contestant {
	return func(b *bench, n int) contestant {
		videos := episodes(n, fromFlat)
		c, t := b.openShow(withSubtitles(videos))
		return func() time.Duration {
			ended, undone := b.thereAndBack(c, t, videos)
			if timedTool == "end-rename-task" {
				return ended
			}
			return undone
		}
	}
}

func swapPairs(b *bench, n int) contestant {
	swaps := episodes(n, inPlace)
	for i := range swaps {
		swaps[i].To = swaps[i^1].From
	}
	c, t := b.openShow(swaps)
	return func() time.Duration {
		ended, _ := b.thereAndBack(c, t, swaps)
		return ended
	}
}

func (b *bench) thereAndBack(c *client, t tree, entries []rename) (ended, undone time.Duration) {
	id, _ := c.open(t.dir, entries)
	b.settle()
	ended = c.end(id)
	t.expectRenamed("end-rename-task")
	b.settle()
	undone = c.call("undo-rename-task", params{TaskID: id}).took
	t.expectUnchanged("undo-rename-task")
	return ended, undone
}
