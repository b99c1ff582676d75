package renametask

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"strings"
	"sync"

	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/disk"
)

// A Service makes every change to a library, and keeps its metadata and history.
// It is safe for concurrent use. It sees only the tasks and metadata inside its
// library, whatever else the store holds.
//
// Folder paths are absolute. A task's entries are absolute, or relative to its folder.
type Service struct {
	lib   *smm.Library
	fs    smm.FS
	store Store

	log            *slog.Logger
	approvers      []Approver
	progress       func(done, total int)
	copyProgress   func(done, total int64)
	folderProgress func(done, total int)
	finder         *smm.ShowFinder
	soleWriter     bool
	batch          string

	// These are shared by the copies that the With methods make.
	drafts   *draftCache
	copying  *sync.Map // from a task's ID to the function that stops its copying
	released *event    // a claim has been given up
}

// New returns the service for a library. Call [Service.Recover] once at start.
func New(lib *smm.Library, store Store) *Service {
	return &Service{lib: lib, fs: lib.FS(), store: store, log: slog.New(slog.DiscardHandler), drafts: &draftCache{}, copying: &sync.Map{}, released: &event{}}
}

// Library returns the library that the service changes.
func (s *Service) Library() *smm.Library { return s.lib }

// WithLogger returns a copy of the service that logs what it moves and recovers.
// Without one it is silent.
func (s *Service) WithLogger(log *slog.Logger) *Service {
	c := *s
	c.log = log
	return &c
}

// WithProgress returns a copy of the service that calls report as files get their new
// names. Calls come one at a time, from any goroutine, and the run waits for them.
func (s *Service) WithProgress(report func(done, total int)) *Service {
	c := *s
	c.progress = report
	return &c
}

// WithCopyProgress is [Service.WithProgress] for the bytes that a task copies, all of
// which are written before the first copy gets its name.
func (s *Service) WithCopyProgress(report func(done, total int64)) *Service {
	c := *s
	c.copyProgress = report
	return &c
}

// WithSoleWriter returns a copy of the service that also works on mounts that cache
// names, such as rclone's. They are otherwise refused with [ErrCachedMount], because a
// file that another machine has just put there can be replaced unseen. Use it only if
// nothing else writes to what is mounted.
func (s *Service) WithSoleWriter() *Service {
	c := *s
	c.soleWriter = true
	return &c
}

// InBatch returns a copy of the service that gives every task which it applies the same
// [Task.Batch], so that all that one command did can be undone together. If the service
// is in a batch already, the copy is in that one.
func (s *Service) InBatch() *Service {
	c := *s
	if c.batch == "" {
		c.batch = newID()
	}
	return &c
}

// Task returns one task. It does not wait for a rename.
func (s *Service) Task(ctx context.Context, id string) (Task, error) {
	t, err := s.storedTask(ctx, canonicalID(id))
	if errors.Is(err, ErrTaskNotFound) || err == nil && !s.sees(t) {
		return Task{}, refuseWith(ListTasks, ErrTaskNotFound, id, "no task in this library has that ID")
	}
	return t, err
}

func canonicalID(typed string) string { return strings.ToLower(strings.TrimSpace(typed)) }

func (s *Service) sees(t Task) bool {
	return !slices.ContainsFunc(t.worksIn(), func(dir string) bool {
		_, inside := s.lib.Root(dir)
		return !inside
	})
}

func (s *Service) storedTask(ctx context.Context, id string) (Task, error) {
	t, err := s.store.Task(ctx, id)
	return t.withKind(), err
}

// stored returns every task that matches, in any library, newest first.
func (s *Service) stored(ctx context.Context, q Query) ([]Task, error) {
	return s.page(ctx, q, "", 0, func(Task) bool { return true })
}

// find returns up to limit of this library's tasks that match, newest first; 0 is all.
func (s *Service) find(ctx context.Context, q Query, limit int) ([]Task, error) {
	return s.page(ctx, q, "", limit, s.sees)
}

// page tests each task itself, since a store may be older than some of the query's fields.
func (s *Service) page(ctx context.Context, q Query, after string, limit int, keep func(Task) bool) (kept []Task, err error) {
	for {
		tasks, err := s.store.Tasks(ctx, q, after, limit)
		if err != nil {
			return nil, err
		}
		kept = slices.Grow(kept, len(tasks))
		for _, t := range tasks {
			t = t.withKind()
			if q.Matches(t) && keep(t) {
				kept = append(kept, t)
			}
		}
		switch {
		case limit > 0 && len(kept) >= limit:
			return kept[:limit], nil
		case limit == 0 || len(tasks) < limit:
			return kept, nil
		}
		after = tasks[len(tasks)-1].ID
	}
}

// ListOptions narrow and page a list of tasks. The zero value lists them all.
type ListOptions struct {
	Folder string // only tasks at or below this folder, which need not exist any more
	After  string // the ID of the last task of the page before
	Limit  int
}

// Tasks returns a page of tasks, newest first. With the first page it counts how many
// there are on all; later pages save that cost, and their total is 0. It does not
// wait for a rename.
func (s *Service) Tasks(ctx context.Context, opts ListOptions) (tasks []Task, total int, err error) {
	q := Query{Within: s.lib.Roots()}
	if opts.Folder != "" {
		folder, err := interruptible(ctx, func() (string, error) { return s.locate(ctx, opts.Folder) })
		if err != nil {
			return nil, 0, err
		}
		q.Within = []string{folder}
	}
	tasks, err = s.page(ctx, q, opts.After, max(opts.Limit, 0), s.sees)
	switch {
	case errors.Is(err, ErrTaskNotFound):
		return nil, 0, refuse(ErrTaskNotFound, opts.After, "after must be the last task of the page before; start again without it")
	case err != nil || opts.After != "":
		return tasks, 0, err
	case len(tasks) != opts.Limit:
		return tasks, len(tasks), nil
	}
	total, err = s.count(ctx, q)
	return tasks, total, err
}

// count leaves out the tasks that are only partly in this library.
func (s *Service) count(ctx context.Context, q Query) (int, error) {
	total, err := s.store.Count(ctx, q)
	if err != nil {
		return 0, err
	}
	q.Spread = true
	hidden, err := s.page(ctx, q, "", 0, func(t Task) bool { return !s.sees(t) })
	return total - len(hidden), err
}

// locate resolves a typed path as far as it exists.
func (s *Service) locate(ctx context.Context, typed string) (string, error) {
	view := disk.NewView(ctx, s.fs)
	path, err := view.Abs("", typed)
	if err != nil {
		return "", err
	}
	place, err := view.Locate(path)
	return place.Path, err
}

// folder resolves a typed path that must lead to a folder.
func (s *Service) folder(ctx context.Context, typed string) (string, error) {
	return resolved(ctx, s, typed, func() (string, error) { return disk.NewView(ctx, s.fs).Folder(typed) })
}

// resolved calls resolve, which looks at a typed path before anything is claimed. If it
// fails, that may be because a folder's rename is half done, so it is tried again after.
func resolved[T any](ctx context.Context, s *Service, typed string, resolve func() (T, error)) (T, error) {
	result, err := interruptible(ctx, resolve)
	if err == nil {
		return result, nil
	}
	path, locateErr := interruptible(ctx, func() (string, error) { return s.locate(ctx, typed) })
	if locateErr != nil {
		return result, err
	}
	if err := s.ready(ctx, path); err != nil {
		return result, err
	}
	return interruptible(ctx, resolve)
}

func notOpen(t Task) error {
	return refuse(ErrNotOpen, t.ID, "it is "+string(t.State)+"; begin a new task for further renames")
}
