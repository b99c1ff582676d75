package renametask

import (
	"crypto/rand"
	"strings"
	"time"

	"github.com/folderkit/folderkit/smm"
)

const (
	// MaxEntries is the most renames that one task takes, sidecars not counted.
	MaxEntries = 200_000

	// Abandoned is how long an open task may go unchanged before it is deleted.
	// Tasks in every other state are kept.
	Abandoned = 30 * 24 * time.Hour
)

// State is where a task stands.
type State string

// The states of a task.
const (
	Open      State = "open"
	Applied   State = "applied"
	Undone    State = "undone"
	Cancelled State = "cancelled"
	Stuck     State = "stuck" // a rollback could not finish, and is retried
)

// Action is the direction in which a task is run.
type Action string

// The actions.
const (
	Apply Action = "apply"
	Undo  Action = "undo"
)

// Phase is how far a stored plan may have got. It is "" when none is under way.
type Phase string

// The phases, in order.
const (
	Parking Phase = "parking" // sources whose names are needed move to temporary names
	Placing Phase = "placing" // folders are made and files move to their destinations
	Tidying Phase = "tidying" // the task has taken effect; emptied folders are removed
)

// A Task is a set of renames in one folder, or the rename of one folder.
type Task struct {
	ID    string
	State State

	// Folder is the folder that the task works in or, for a folder's rename,
	// where that folder is now. It follows later renames.
	Folder string

	// Target is set only for a folder's rename: it is the folder's other name,
	// which ending or undoing the task would give it.
	Target string

	// Roots are the library folders that hold Folder and Target. A program with
	// no library of its own confines itself to them.
	Roots []string

	LeaveSidecars bool

	Files    int // entries
	Sidecars int // what followed them, once applied
	Restored int // entries that were moved back, once undone

	Created time.Time
	Updated time.Time

	// The rest is the service's record of its own progress.
	Revision int    // grows with every write
	Action   Action // of the plan that is under way
	Phase    Phase
}

// Rename returns the old and new path of a folder's rename, or false for a task
// that renames files.
func (t Task) Rename() (smm.Rename, bool) {
	if t.settled() == Applied {
		return smm.Rename{From: t.Target, To: t.Folder}, t.Target != ""
	}
	return smm.Rename{From: t.Folder, To: t.Target}, t.Target != ""
}

// settled is the task's state, or the one that it returns to if it is stuck.
func (t Task) settled() State {
	switch {
	case t.State != Stuck:
		return t.State
	case t.Action == Undo:
		return Applied
	}
	return Open
}

// unfinished reports whether some of the task's files may be half way.
func (t Task) unfinished() bool { return t.Phase == Parking || t.Phase == Placing }

// base is what the task's stored paths are relative to. A folder's rename has
// nothing that stands still, so its paths are absolute.
func (t Task) base() base {
	if t.Target != "" {
		return ""
	}
	return base(t.Folder)
}

// newID is short enough to type, and has too many bits to come up twice.
func newID() string { return strings.ToLower(rand.Text()[:12]) }

// A Plan is everything that one run of a task does. A [Store] keeps it as it is.
// Its paths are relative to the task's folder with "/" between names, or absolute.
type Plan struct {
	Action Action
	Moves  []Move
	Park   []smm.Rename // files and emptied folders, to temporary names
	Make   []string     // missing folders, parents first
	Remove []string     // emptied folders, children first

	// Bystanders were there before and only look like sidecars of the new names,
	// so an undo leaves them.
	Bystanders []string

	// Stranded are the Moves that a rollback left at their destinations.
	Stranded []int

	// Namesakes are noted by a folder's rename, for its undo.
	Namesakes []Namesake
}

// A Namesake is a path in another task that lay under a folder's new name before the
// folder came there. It meant an earlier folder of that name, or one still to be
// made, so it stays when the rename is undone.
type Namesake struct {
	Task  string
	State State
	Index int    // among that task's paths
	Rest  string // what follows the folder's name
}

// A Move is one file's way from its old name to its new one.
type Move struct {
	From string
	Via  string // where parking leaves it, or ""
	To   string

	Kind    smm.Kind
	Size    int64
	ModTime int64 // in nanoseconds since 1970

	// Video is 0 for an entry. For a sidecar it is its video's index in Moves, plus one.
	Video int
}

func (m Move) matches(info smm.Info) bool {
	return (m.Kind == smm.Folder) == (info.Kind == smm.Folder) && m.ModTime == info.ModTime.UnixNano() && (m.Kind == smm.Folder || m.Size == info.Size)
}

// start is where the file is when placing begins.
func (m Move) start() string {
	if m.Via != "" {
		return m.Via
	}
	return m.From
}

// rewrite returns a copy of the plan with every path passed through f.
func (p Plan) rewrite(f func(string) string) Plan {
	all := func(paths []string) []string { return mapped(paths, f) }
	p.Make, p.Remove, p.Bystanders = all(p.Make), all(p.Remove), all(p.Bystanders)
	p.Park = rewriteRenames(p.Park, f)
	p.Moves = mapped(p.Moves, func(m Move) Move {
		m.From, m.To = f(m.From), f(m.To)
		if m.Via != "" {
			m.Via = f(m.Via)
		}
		return m
	})
	return p
}

func rewriteRenames(renames []smm.Rename, f func(string) string) []smm.Rename {
	return mapped(renames, func(r smm.Rename) smm.Rename { return smm.Rename{From: f(r.From), To: f(r.To)} })
}

func mapped[T, U any](in []T, f func(T) U) []U {
	if len(in) == 0 {
		return nil
	}
	out := make([]U, len(in))
	for i, v := range in {
		out[i] = f(v)
	}
	return out
}
