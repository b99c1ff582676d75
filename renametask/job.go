package renametask

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/disk"
)

// A job is a whole task that a scan of the disk has produced. Its paths were not
// typed, so they need not be looked up until it is planned.
type job struct {
	// shape gives the task's kind, mode, folders and options. With no Folder, relative
	// paths start from the folder that holds all of Folders.
	shape Task

	renames []smm.Rename // clean, and absolute or relative to the task's folder

	// metadata, if it is set, is called with the task's folders claimed. What it returns
	// describes the files as they are before the task, and is stored with the task.
	metadata func() ([]smm.Metadata, error)
}

// open stores a job as an open task, or returns an open task that is just the same.
func (s *Service) open(ctx context.Context, j job) (Task, error) {
	t, entries, err := s.prepare(j)
	if err == nil {
		err = s.expire(ctx)
	}
	if err != nil {
		return Task{}, err
	}
	return withClaim(ctx, s, t.Touches(), func(cl *claim) (Task, error) {
		metadata, err := j.currentMetadata()
		if err != nil {
			return Task{}, err
		}
		u := Update{AddEntries: entries}
		switch same, found, err := cl.sameTask(t, entries); {
		case err != nil:
			return Task{}, err
		case found:
			t, u = same, Update{}
		}
		err = cl.commit(&t, u, Change{Metadata: metadata})
		return t, err
	})
}

// apply carries a job out at once. If it is refused, nothing is stored.
func (s *Service) apply(ctx context.Context, j job) (Task, error) {
	if len(s.approvers) > 0 {
		// An approver needs a task to speak of, which stays open if the answer is no.
		t, err := s.open(ctx, j)
		if err != nil {
			return Task{}, err
		}
		return s.End(ctx, t.ID)
	}
	t, entries, err := s.prepare(j)
	if err != nil {
		return Task{}, err
	}
	done, err := withClaim(ctx, s, t.Touches(), func(cl *claim) (attempt, error) {
		return cl.attempt(t, "", func() (*planner, error) {
			metadata, err := j.currentMetadata()
			if err != nil {
				return nil, err
			}
			p, err := cl.planApply(cl.ctx, t, entries)
			if err == nil {
				p.metadata = metadata
			}
			return p, err
		})
	})
	return done.task, err
}

// dryRun returns what apply would do. It stores nothing and waits for nothing.
func (s *Service) dryRun(ctx context.Context, j job) (Preview, error) {
	t, entries, err := s.prepare(j)
	if err != nil {
		return Preview{}, err
	}
	t.ID = ""
	return interruptible(ctx, func() (Preview, error) { return s.previewEntries(ctx, t, entries) })
}

func (j job) currentMetadata() ([]smm.Metadata, error) {
	if j.metadata == nil {
		return nil, nil
	}
	return j.metadata()
}

// prepare returns a job's task and entries as they are stored.
func (s *Service) prepare(j job) (Task, []smm.Rename, error) {
	t := s.newTask(j.shape)
	if err := checkSize(t.Folder, 0, 0, j.renames); err != nil {
		return t, nil, err
	}
	t.Files = len(j.renames)
	for _, r := range j.renames {
		if err := cmp.Or(disk.CheckPath(r.From), disk.CheckPath(r.To)); err != nil {
			return t, nil, err
		}
	}
	if slices.ContainsFunc(j.renames, func(r smm.Rename) bool { return filepath.IsAbs(r.From) || filepath.IsAbs(r.To) }) {
		return t, rewriteRenames(j.renames, t.base().rel), nil
	}
	return t, j.renames, nil
}

// checkSize refuses to add renames to a task that has some entries of so many bytes.
func checkSize(subject string, entries, bytes int, renames []smm.Rename) error {
	for _, r := range renames {
		bytes += len(r.From) + len(r.To)
	}
	if entries+len(renames) <= MaxEntries && bytes <= MaxEntryBytes {
		return nil
	}
	limits := fmt.Sprintf("a task holds at most %d entries, and %d MiB of paths", MaxEntries, MaxEntryBytes>>20)
	return refuse(smm.ErrInvalidInput, subject, limits+"; divide the work among several tasks")
}

// newTask returns an open task of some shape, which is not stored yet.
func (s *Service) newTask(shape Task) Task {
	t := shape.withKind()
	t.ID, t.State, t.Created, t.Roots = newID(), Open, time.Now(), nil
	t.Folders = slices.Compact(slices.Sorted(slices.Values(t.Folders)))
	t.Sources = slices.Compact(slices.Sorted(slices.Values(t.Sources)))
	if t.Kind == KindFiling {
		t.Mode = cmp.Or(t.Mode, ModeLink)
	}
	if t.Folder == "" {
		t.Folder = commonFolder(t.Folders)
	}
	if len(t.Folders) == 1 && t.Folders[0] == t.Folder {
		t.Folders = nil
	}
	for _, path := range t.Touches() {
		if root, ok := s.lib.Root(path); ok && !slices.Contains(t.Roots, root) {
			t.Roots = append(t.Roots, root)
		}
	}
	return t
}

// commonFolder returns the deepest folder that is or holds each of dirs. Folders on
// different drives have none, and get the top of the first one's drive.
func commonFolder(dirs []string) (common string) {
	for _, dir := range dirs {
		common = cmp.Or(common, dir)
		for !atOrBelow(common, dir) && common != parent(common) {
			common = parent(common)
		}
	}
	return common
}

// sameTask finds an open task that would do what t with these entries would.
func (cl *claim) sameTask(t Task, entries []smm.Rename) (Task, bool, error) {
	open, err := cl.stored(cl.ctx, Query{Within: t.destinations()[:1], State: Open})
	for _, other := range open {
		if !sameShape(t, other) || other.Files != len(entries) {
			continue
		}
		stored, err := cl.storedEntries(cl.ctx, other.ID)
		if err != nil || slices.Equal(stored, entries) {
			return other, err == nil, err
		}
	}
	return Task{}, false, err
}

func sameShape(a, b Task) bool {
	sameWork := a.Kind == b.Kind && a.Mode == b.Mode && a.LeaveSidecars == b.LeaveSidecars
	sameFormats := a.EpisodeFormat == b.EpisodeFormat && a.FilmFormat == b.FilmFormat
	return sameWork && sameFormats && a.Folder == b.Folder && slices.Equal(a.Touches(), b.Touches())
}

// expire deletes the open tasks that nobody has changed for long, except in folders
// where someone is at work.
func (s *Service) expire(ctx context.Context) error {
	q := Query{Within: s.lib.Roots(), OpenBefore: time.Now().Add(-Abandoned)}
	old, err := s.find(ctx, q, 0)
	if len(old) == 0 {
		return err
	}
	var folders folderSet
	for _, t := range old {
		folders.add(t.Touches()...)
	}
	cl, err := s.claimFolders(ctx, &stallWatch{optional: true}, folders.list)
	if err != nil {
		return ctx.Err() // they can go another time
	}
	defer cl.release()
	old, err = s.find(ctx, q, 0)
	if err != nil {
		return err
	}
	var c Change
	for _, t := range old {
		if t.Phase == "" && folders.has[t.Touches()[0]] {
			c.DeleteTasks = append(c.DeleteTasks, t.ID)
		}
	}
	return cl.save(c)
}
