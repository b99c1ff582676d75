package renametask

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"strings"
	"time"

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

	log       *slog.Logger
	approvers []Approver
	progress  func(done, total int)

	// These are shared by the copies that the With methods make, and guarded by
	// the store's lock.
	drafts  map[string]*draft
	retried map[string]time.Time
}

// New returns the service for a library. Call [Service.Recover] once at start.
func New(lib *smm.Library, store Store) *Service {
	return &Service{
		lib: lib, fs: lib.FS(), store: store, log: slog.New(slog.DiscardHandler),
		drafts: map[string]*draft{}, retried: map[string]time.Time{},
	}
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

// WithProgress returns a copy of the service that calls report as files move.
// Calls come one at a time, from any goroutine, and the rename waits for them.
func (s *Service) WithProgress(report func(done, total int)) *Service {
	c := *s
	c.progress = report
	return &c
}

// Task returns one task. It does not wait for a rename.
func (s *Service) Task(ctx context.Context, id string) (Task, error) {
	t, err := s.store.Task(ctx, strings.ToLower(strings.TrimSpace(id)))
	if _, visible := s.lib.Root(t.Folder); errors.Is(err, ErrTaskNotFound) || err == nil && !visible {
		return Task{}, refuse(ErrTaskNotFound, id, "use the ID that begin-rename-task gave; list-rename-tasks lists them")
	}
	return t, err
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
		view := disk.NewView(ctx, s.fs)
		path, err := view.Abs("", opts.Folder)
		if err != nil {
			return nil, 0, err
		}
		place, err := view.Locate(path)
		if err != nil {
			return nil, 0, err
		}
		q.Within = []string{place.Path}
	}
	tasks, err = s.store.Tasks(ctx, q, opts.After, max(opts.Limit, 0))
	if errors.Is(err, ErrTaskNotFound) {
		return nil, 0, refuse(ErrTaskNotFound, opts.After, "after must be the last task of the page before; start again without it")
	} else if err != nil || opts.After != "" {
		return tasks, 0, err
	}
	total, err = s.store.Count(ctx, q)
	return tasks, total, err
}

// A turn is one holding of the lock, after recovery.
type turn struct {
	*Service
	ctx     context.Context
	blocked []Task // whose files recovery could not put back
}

// locked takes the lock, recovers what an earlier holder left, and runs do.
func locked[T any](ctx context.Context, s *Service, do func(*turn) (T, error)) (result T, err error) {
	unlock, err := s.store.Lock(ctx)
	if err != nil {
		return result, err
	}
	defer unlock()
	tn := &turn{Service: s, ctx: ctx}
	if err := tn.recoverAll(); err != nil {
		return result, err
	}
	return do(tn)
}

// commit stores t, together with whatever else c holds.
func (s *Service) commit(ctx context.Context, t *Task, u Update, c Change) error {
	t.Revision++
	t.Updated = time.Now()
	u.Task = *t
	c.Tasks = append(slices.Clip(c.Tasks), u)
	return s.store.Commit(ctx, c)
}

// openTask returns a task that can still be changed, in a folder that is not blocked.
func (tn *turn) openTask(id string) (Task, error) {
	t, err := tn.unblockedTask(id)
	if err == nil && t.State != Open {
		err = notOpen(t)
	}
	return t, err
}

func notOpen(t Task) error {
	return refuse(ErrNotOpen, t.ID, "it is "+string(t.State)+"; begin a new task for further renames")
}

// unblockedTask reads the task again after the check, which may have recovered it.
func (tn *turn) unblockedTask(id string) (Task, error) {
	t, err := tn.Task(tn.ctx, id)
	if err != nil || len(tn.blocked) == 0 {
		return t, err
	}
	if err := tn.checkUnblocked(t.Folder, t.Target); err != nil {
		return t, err
	}
	return tn.Task(tn.ctx, id)
}
