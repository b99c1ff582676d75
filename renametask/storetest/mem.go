// Package storetest has an in-memory [renametask.Store], for tests and for hosts
// that keep nothing, and the conformance suite that every store should pass.
package storetest

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"github.com/folderkit/folderkit/renametask"
	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/disk"
)

// Mem is a store in memory. What it holds ends with the process, so a rename that
// is interrupted by that end is not recovered.
type Mem struct {
	localLock chan struct{}

	mu       sync.Mutex
	claims   map[*[]string]bool
	order    []string // task IDs, oldest first
	tasks    map[string]*record
	metadata map[string]smm.Metadata
}

type record struct {
	task    renametask.Task
	entries []smm.Rename
	plans   map[renametask.Action]renametask.Plan
}

var _ renametask.ClaimStore = (*Mem)(nil)

// NewMem returns an empty store.
func NewMem() *Mem {
	return &Mem{localLock: make(chan struct{}, 1), claims: map[*[]string]bool{}, tasks: map[string]*record{}, metadata: map[string]smm.Metadata{}}
}

// Files implements [renametask.Store]. There are none.
func (m *Mem) Files() []string { return nil }

// Lock implements [renametask.Store].
func (m *Mem) Lock(ctx context.Context) (unlock func(), err error) {
	for {
		unlock, err := m.LockCommits(ctx)
		if err != nil {
			return nil, err
		}
		m.mu.Lock()
		free := len(m.claims) == 0
		m.mu.Unlock()
		if free {
			return unlock, nil
		}
		unlock()
		time.Sleep(time.Millisecond)
	}
}

// TryClaim implements [renametask.ClaimStore].
func (m *Mem) TryClaim(ctx context.Context, folders []string) (release func(), ok bool, err error) {
	unlock, err := m.LockCommits(ctx)
	if err != nil {
		return nil, false, err
	}
	defer unlock()
	m.mu.Lock()
	defer m.mu.Unlock()
	for held := range m.claims {
		if renametask.Overlap(*held, folders) {
			return nil, false, nil
		}
	}
	m.claims[&folders] = true
	return func() {
		m.mu.Lock()
		defer m.mu.Unlock()
		delete(m.claims, &folders)
	}, true, nil
}

// LockCommits implements [renametask.ClaimStore].
func (m *Mem) LockCommits(ctx context.Context) (unlock func(), err error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	select {
	case m.localLock <- struct{}{}:
		return func() { <-m.localLock }, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// Commit implements [renametask.Store].
func (m *Mem) Commit(_ context.Context, c renametask.Change) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, id := range c.DeleteTasks {
		delete(m.tasks, id)
		m.order = slices.DeleteFunc(m.order, func(other string) bool { return other == id })
	}
	for _, folder := range c.DeleteMetadata {
		delete(m.metadata, folder)
	}
	for _, u := range c.Tasks {
		r := m.tasks[u.Task.ID]
		if r == nil {
			r = &record{plans: map[renametask.Action]renametask.Plan{}}
			m.tasks[u.Task.ID], m.order = r, append(m.order, u.Task.ID)
		}
		r.task = cloneTask(u.Task)
		if u.ClearEntries {
			r.entries = nil
		}
		r.entries = append(r.entries, u.AddEntries...)
		if u.Plan != nil {
			r.plans[u.Plan.Action] = clonePlan(*u.Plan)
		}
	}
	for _, md := range c.Metadata {
		m.metadata[md.Folder] = cloneMetadata(md)
	}
	return nil
}

// Task implements [renametask.Store].
func (m *Mem) Task(_ context.Context, id string) (renametask.Task, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if r := m.tasks[id]; r != nil {
		return cloneTask(r.task), nil
	}
	return renametask.Task{}, renametask.ErrTaskNotFound
}

// Tasks implements [renametask.Store].
func (m *Mem) Tasks(_ context.Context, q renametask.Query, after string, limit int) ([]renametask.Task, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	end := len(m.order)
	if after != "" {
		if end = slices.Index(m.order, after); end < 0 {
			return nil, renametask.ErrTaskNotFound
		}
	}
	var tasks []renametask.Task
	for _, id := range slices.Backward(m.order[:end]) {
		if t := m.tasks[id].task; q.Matches(t) {
			if tasks = append(tasks, cloneTask(t)); len(tasks) == limit {
				break
			}
		}
	}
	return tasks, nil
}

// Count implements [renametask.Store].
func (m *Mem) Count(ctx context.Context, q renametask.Query) (int, error) {
	tasks, err := m.Tasks(ctx, q, "", 0)
	return len(tasks), err
}

// Entries implements [renametask.Store].
func (m *Mem) Entries(_ context.Context, id string) ([]smm.Rename, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if r := m.tasks[id]; r != nil {
		return slices.Clone(r.entries), nil
	}
	return nil, nil
}

// Plan implements [renametask.Store].
func (m *Mem) Plan(_ context.Context, id string, a renametask.Action) (renametask.Plan, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if r := m.tasks[id]; r != nil {
		if plan, ok := r.plans[a]; ok {
			return clonePlan(plan), nil
		}
	}
	return renametask.Plan{}, renametask.ErrTaskNotFound
}

// Metadata implements [smm.MetadataStore].
func (m *Mem) Metadata(_ context.Context, folder string) (smm.Metadata, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if md, ok := m.metadata[folder]; ok {
		return cloneMetadata(md), nil
	}
	return smm.Metadata{}, smm.ErrNotRecognized
}

// Recognized implements [smm.MetadataStore].
func (m *Mem) Recognized(_ context.Context, dir string) ([]smm.MediaFolder, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	var folders []smm.MediaFolder
	for path, md := range m.metadata {
		if _, ok := disk.Within(dir, path); ok {
			folders = append(folders, smm.MediaFolder{Path: path, Recognized: true, Type: md.Type, Title: md.Title, Year: md.Year})
		}
	}
	slices.SortFunc(folders, func(a, b smm.MediaFolder) int { return cmp.Compare(a.Path, b.Path) })
	return folders, nil
}

func cloneTask(t renametask.Task) renametask.Task {
	t.Roots, t.Folders, t.Sources = slices.Clone(t.Roots), slices.Clone(t.Folders), slices.Clone(t.Sources)
	t.Followed = slices.Clone(t.Followed)
	return t
}

func clonePlan(p renametask.Plan) renametask.Plan {
	p.Moves, p.Park, p.Make, p.Remove = slices.Clone(p.Moves), slices.Clone(p.Park), slices.Clone(p.Make), slices.Clone(p.Remove)
	p.Bystanders, p.Stranded, p.Namesakes = slices.Clone(p.Bystanders), slices.Clone(p.Stranded), slices.Clone(p.Namesakes)
	p.Access, p.Occupied = slices.Clone(p.Access), slices.Clone(p.Occupied)
	return p
}

func cloneMetadata(m smm.Metadata) smm.Metadata {
	m.Episodes, m.Given.Episodes, m.Files = slices.Clone(m.Episodes), slices.Clone(m.Given.Episodes), slices.Clone(m.Files)
	m.Aliases = slices.Clone(m.Aliases)
	for i := range m.Files {
		m.Files[i].Episodes = slices.Clone(m.Files[i].Episodes)
	}
	return m
}
