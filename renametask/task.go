package renametask

import (
	"crypto/rand"
	"slices"
	"strings"
	"time"

	"github.com/folderkit/folderkit/smm"
)

const (
	// MaxEntries is the most renames that one task takes, sidecars not counted.
	MaxEntries = 200_000

	// MaxEntryBytes is the most that the paths of one task's entries may add up to.
	MaxEntryBytes = 64 << 20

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

// Kind is the sort of work that a task does.
type Kind string

// The kinds of task.
const (
	KindFiles  Kind = "files"  // renames files, each within its own folder
	KindFolder Kind = "folder" // renames or moves one folder
	KindFiling Kind = "filing" // brings downloads into the library
)

// Mode is how a filing task brings a download into the library.
type Mode string

// The modes of filing.
const (
	ModeLink Mode = "link" // a hard link, so the download stays and takes no more room
	ModeMove Mode = "move" // a rename, on one disk
	ModeCopy Mode = "copy" // a copy, so the download stays and may be on another disk
)

// MarshalText implements [encoding.TextMarshaler].
func (m Mode) MarshalText() ([]byte, error) { return []byte(m), nil }

// UnmarshalText reads a mode's name in any letter case. No name is [ModeLink].
func (m *Mode) UnmarshalText(text []byte) error {
	switch mode := Mode(strings.ToLower(strings.TrimSpace(string(text)))); mode {
	case "":
		*m = ModeLink
	case ModeLink, ModeMove, ModeCopy:
		*m = mode
	default:
		return refuse(smm.ErrInvalidInput, string(text), "the mode must be link, move or copy")
	}
	return nil
}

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
	Copying Phase = "copying" // in place of parking: copies are written under temporary names
	Placing Phase = "placing" // folders are made and files move to their destinations
	Tidying Phase = "tidying" // the task has taken effect; emptied folders are removed
)

// A Task is a set of changes that take effect together or not at all.
type Task struct {
	ID    string
	State State
	Kind  Kind
	Mode  Mode // only for filing

	// Folder is the folder that the task works in, and that its relative paths start
	// from. For a folder's rename it is where that folder is now. Like the paths
	// below, it follows later renames.
	Folder string

	// Target is set only for a folder's rename: it is the folder's other name,
	// which ending or undoing the task would give it.
	Target string

	// Folders, if there are any, are the folders that the task works in, and Folder
	// is only where relative paths start. Filing makes those that are missing.
	Folders []string

	// Sources are the folders that filing takes its downloads from.
	Sources []string

	// Roots are the library folders that hold all that the task [Task.Touches]. A
	// program with no library of its own confines itself to them.
	Roots []string

	LeaveSidecars bool

	// EpisodeFormat and FilmFormat are the formats, if any, that gave the new names.
	EpisodeFormat string
	FilmFormat    string

	Files    int // entries
	Sidecars int // what followed them, once applied
	Restored int // entries that were moved back, once undone

	Created time.Time
	Updated time.Time
	Ended   time.Time // when it was applied or, while that is under way, when that began

	// Batch is equal for the tasks that one command applied; see [Service.InBatch].
	// For a task that was applied by itself it is the task's ID.
	Batch string

	// The rest is the service's record of its own progress.
	Revision int    // grows with every write
	Action   Action // of the plan that is under way
	Phase    Phase
	Followed []FolderChange // since its plan was stored, oldest first
}

// Touches returns the folders at or below which the task may change something.
func (t Task) Touches() []string {
	if t.Target != "" {
		return []string{t.Folder, t.Target}
	}
	return t.worksIn()
}

// worksIn is Touches without a folder's other name, where nothing is at present.
func (t Task) worksIn() []string { return slices.Concat(t.destinations(), t.Sources) }

// destinations are the folders in which ending the task puts its files.
func (t Task) destinations() []string {
	if len(t.Folders) > 0 {
		return t.Folders
	}
	return []string{t.Folder}
}

// Rename returns the old and new path of a folder's rename, or false for a task
// of another kind.
func (t Task) Rename() (smm.Rename, bool) {
	isFolder := t.withKind().Kind == KindFolder
	if t.settled() == Applied {
		return smm.Rename{From: t.Target, To: t.Folder}, isFolder
	}
	return smm.Rename{From: t.Folder, To: t.Target}, isFolder
}

// withKind completes a task that was stored before tasks had kinds.
func (t Task) withKind() Task {
	switch {
	case t.Kind != "":
		return t
	case t.Target != "":
		t.Kind = KindFolder
	default:
		t.Kind = KindFiles
	}
	if t.settled() == Applied && t.Ended.IsZero() {
		t.Ended, t.Batch = t.Updated, t.ID
	}
	return t
}

// keepsDownloads reports whether the task adds links or copies, and moves nothing.
func (t Task) keepsDownloads() bool { return t.Mode == ModeLink || t.Mode == ModeCopy }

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
func (t Task) unfinished() bool { return t.Phase != "" && t.Phase != Tidying }

// base is what the task's stored paths are relative to. A folder's rename has
// nothing that stands still, so its paths are absolute.
func (t Task) base() base {
	if t.Kind == KindFolder {
		return ""
	}
	return base(t.Folder)
}

// newID is short enough to type, and has too many bits to come up twice.
func newID() string { return strings.ToLower(rand.Text()[:12]) }
