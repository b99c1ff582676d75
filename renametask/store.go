package renametask

import (
	"context"
	"slices"
	"time"

	"github.com/folderkit/folderkit/smm"
)

// A Store keeps tasks and metadata. It holds no rule: it returns what it was
// given, every string byte for byte, and times to the nanosecond.
//
// A Store must be safe for concurrent use, and reading must not wait for the lock.
// Package storetest checks all of this.
type Store interface {
	smm.MetadataStore

	// Lock waits until it holds the one lock over this store's data, against
	// every other goroutine and process, or until ctx is done. A process that
	// dies gives the lock up.
	Lock(ctx context.Context) (unlock func(), err error)

	// Commit makes all of a change or none of it, and returns nil only once it
	// would outlast a power cut. The caller holds the lock.
	Commit(ctx context.Context, c Change) error

	// Task returns one task, or [ErrTaskNotFound].
	Task(ctx context.Context, id string) (Task, error)

	// Tasks returns the tasks that match, the one first stored latest first. It
	// starts after the task with the ID after, unless that is "", and fails with
	// [ErrTaskNotFound] if there is none. A limit of 0 is no limit.
	Tasks(ctx context.Context, q Query, after string, limit int) ([]Task, error)

	// Count returns how many tasks match.
	Count(ctx context.Context, q Query) (int, error)

	// Entries returns a task's entries in the order in which they were added. The
	// caller owns the slice.
	Entries(ctx context.Context, id string) ([]smm.Rename, error)

	// Plan returns a task's latest plan for an action, or [ErrTaskNotFound].
	Plan(ctx context.Context, id string, a Action) (Plan, error)

	// Files returns the paths of the files that the store lives in, if any, so
	// that no task moves them.
	Files() []string
}

// A Change is one transaction. Deletions come first.
type Change struct {
	DeleteTasks    []string // IDs; their entries and plans go too
	DeleteMetadata []string // folders
	Tasks          []Update
	Metadata       []smm.Metadata
}

// An Update stores a task, new or not.
type Update struct {
	Task         Task
	ClearEntries bool
	AddEntries   []smm.Rename // after ClearEntries; the paths hold no NUL, and To may be ""
	Plan         *Plan        // replaces the task's plan for Plan.Action
}

// A Query selects tasks. Each field that is set narrows it.
type Query struct {
	Within     []string  // Folder is at or below one of these
	Near       string    // Folder or Target is at, above or below this
	Underway   bool      // Phase is set
	OpenBefore time.Time // State is Open, and Updated is before this
}

// Matches reports whether q selects t. It defines what a [Store] must answer.
func (q Query) Matches(t Task) bool {
	return (len(q.Within) == 0 || slices.ContainsFunc(q.Within, func(dir string) bool { return atOrBelow(dir, t.Folder) })) &&
		(q.Near == "" || related(q.Near, t.Folder) || related(q.Near, t.Target)) &&
		(!q.Underway || t.Phase != "") &&
		(q.OpenBefore.IsZero() || t.State == Open && t.Updated.Before(q.OpenBefore))
}
