package renametask_test

import (
	"context"

	"github.com/folderkit/folderkit/renametask"
)

// claiming gives a rig the claims of the store behind it.
type claiming struct{ *rig }

func withClaims(r *rig) renametask.Store { return claiming{r} }

func (c claiming) TryClaim(ctx context.Context, folders []string) (release func(), ok bool, err error) {
	return c.Store.(renametask.ClaimStore).TryClaim(ctx, folders)
}

func (c claiming) LockCommits(ctx context.Context) (unlock func(), err error) {
	return c.Store.(renametask.ClaimStore).LockCommits(ctx)
}

func jobScenarios() []scenario {
	// One download joins a show, and the other makes a new one.
	filing := func(mode renametask.Mode) func(*world) func() (string, error) {
		return func(w *world) func() (string, error) {
			if mode == renametask.ModeCopy {
				w.mem.Mount("/tv/dl")
			}
			w.mem.WriteTree("/tv/dl", files("a.mkv", "r/b.mkv"))
			task, err := w.OpenJob(w.ctx, w.filing(mode, "Show", "New"), renames("dl/a.mkv>Show/1.mkv", "dl/r/b.mkv>New/2.mkv"))
			w.must(err)
			return func() (string, error) { return task.ID, w.end(task.ID) }
		}
	}
	twoShows := func(w *world) func() (string, error) {
		w.mem.WriteFile("/tv/Other/b.mkv", "b.mkv")
		w.remember(w.at("Other"))
		return func() (string, error) {
			task, err := w.ApplyJob(w.ctx, renametask.Task{Folders: []string{w.show, w.at("Other")}}, renames("Show/old.mkv>Show/1.mkv", "Other/b.mkv>Other/2.mkv"))
			return task.ID, err
		}
	}
	deleteOne := func(w *world) { w.mem.Move("/tv/dl/r", "") }
	old := files("old.mkv")
	return []scenario{
		{name: "two shows at once", before: old, job: twoShows},
		{name: "filing by link", before: old, job: filing(renametask.ModeLink), mode: "link"},
		{name: "filing by move", before: old, job: filing(renametask.ModeMove), mode: "move"},
		{name: "filing by copy", before: old, job: filing(renametask.ModeCopy), mode: "copy"},
		{name: "a link whose download has gone", before: old, job: filing(renametask.ModeLink), mode: "link", then: deleteOne},
	}
}

// filing returns the shape of a task that files from dl into some shows.
func (w *world) filing(mode renametask.Mode, shows ...string) renametask.Task {
	t := renametask.Task{Kind: renametask.KindFiling, Mode: mode, Folder: w.root, Sources: []string{w.at("dl")}}
	for _, show := range shows {
		t.Folders = append(t.Folders, w.at(show))
	}
	return t
}
