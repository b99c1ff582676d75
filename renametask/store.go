package renametask

import (
	"context"
	"slices"
	"time"

	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/disk"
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
	// dies gives the lock up. Unless the store is a [ClaimStore], the lock is held
	// for the whole of each call that changes something, so they run one at a time.
	Lock(ctx context.Context) (unlock func(), err error)

	// Commit makes all of a change or none of it, and returns nil only once it
	// would outlast a power cut. The caller holds the lock, or that of a [ClaimStore].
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

// A ClaimStore is a [Store] that lets work in unrelated folders go on side by side,
// so that a long copy or a disk that hangs holds up only the calls about its folders.
//
// Its Lock must also wait until no claim is held, and keep TryClaim waiting. A program
// that knows only Lock, as one that wraps the store may, is then still safe.
type ClaimStore interface {
	Store

	// TryClaim claims folders against every other goroutine and process, until
	// release is called or the process ends. If they [Overlap] with those of a claim
	// that is held, it claims nothing and ok is false.
	TryClaim(ctx context.Context, folders []string) (release func(), ok bool, err error)

	// LockCommits is Lock without the wait for claims. The holder of a claim takes
	// it for one Commit and the reading that leads up to it.
	LockCommits(ctx context.Context) (unlock func(), err error)
}

// Overlap reports whether a folder in a is at, above or below a folder in b.
func Overlap(a, b []string) bool {
	for _, x := range a {
		for _, y := range b {
			if related(x, y) {
				return true
			}
		}
	}
	return false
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
	Within     []string  // a folder that it touches, other than Target, is at or below one of these
	Near       string    // a folder that it touches is at, above or below this
	Underway   bool      // Phase is set
	OpenBefore time.Time // State is Open, and Updated is before this
	Spread     bool      // Folders or Sources is set
	State      State
	Kind       Kind
}

// Matches reports whether q selects t. It defines what a [Store] must answer.
func (q Query) Matches(t Task) bool {
	switch {
	case q.State != "" && t.State != q.State,
		q.Kind != "" && t.Kind != q.Kind,
		q.Underway && t.Phase == "",
		q.Spread && !t.isSpread(),
		!q.OpenBefore.IsZero() && (t.State != Open || !t.Updated.Before(q.OpenBefore)),
		q.Near != "" && !Overlap([]string{q.Near}, t.Touches()):
		return false
	}
	return len(q.Within) == 0 || slices.ContainsFunc(t.worksIn(), func(dir string) bool {
		_, within := disk.Root(q.Within, dir)
		return within
	})
}

func (t Task) isSpread() bool { return len(t.Folders) > 0 || len(t.Sources) > 0 }
