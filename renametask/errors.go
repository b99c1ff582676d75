package renametask

import (
	"errors"
	"fmt"
	"strings"

	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/disk"
)

// The kinds of failure that tasks add to those of package smm. Their texts are the
// phrases that tools report.
var (
	ErrTaskNotFound = errors.New("task not found")
	ErrDuplicate    = errors.New("duplicate entry")
	ErrNoFiles      = errors.New("no files in task")
	ErrNotOpen      = errors.New("task not open")
	ErrNotApplied   = errors.New("task not applied")
	ErrStuck        = errors.New("task stuck")
	ErrNotApproved  = errors.New("not approved")
	ErrFileChanged  = disk.ErrFileChanged
	ErrCachedMount  = errors.New("mount caches names")
	ErrStalled      = errors.New("disk not answering")

	// ErrSourceNotFound is also [smm.ErrFolderNotFound].
	ErrSourceNotFound = fmt.Errorf("source %w", smm.ErrFolderNotFound)
)

// The next steps that an [smm.Error] from this package may call for. Each front end
// words them for its own users.
const (
	ListTasks         smm.Remedy = "list-tasks"          // look the ID up in the list of tasks
	ShowTask          smm.Remedy = "show-task"           // preview the task, to see where each file is
	AddEntry          smm.Remedy = "add-entry"           // add a rename, or cancel the task
	CheckEntries      smm.Remedy = "check-entries"       // compare the entries with the files, and remove one if need be
	UseFolderRename   smm.Remedy = "use-folder-rename"   // rename it as a folder
	UseFileTask       smm.Remedy = "use-file-task"       // rename it as an entry of a task
	SkipMissing       smm.Remedy = "skip-missing"        // undo with [UndoOptions.SkipMissing]
	RecoverElsewhere  smm.Remedy = "recover-elsewhere"   // run a program whose library holds the task's folders
	DeclareSoleWriter smm.Remedy = "declare-sole-writer" // use [Service.WithSoleWriter], if it is true
	UseCopy           smm.Remedy = "use-copy"            // file in [ModeCopy]
	UseMoveOrCopy     smm.Remedy = "use-move-or-copy"    // file in [ModeMove] or [ModeCopy]
	UseLinkOrMove     smm.Remedy = "use-link-or-move"    // make room, or file on the downloads' disk in another mode
)

// A Conflict is one rename that cannot be done, and why.
type Conflict struct {
	smm.Rename
	Err error
}

// A ConflictError holds every conflict that stopped a call; nothing was changed.
// [errors.Is] finds the kind of each.
type ConflictError struct {
	Conflicts []Conflict
}

// maxReport keeps an error's text to what a person or a model can read.
const maxReport = 32 << 10

func (e *ConflictError) Error() string {
	if len(e.Conflicts) == 1 {
		return e.Conflicts[0].Err.Error()
	}
	return fmt.Sprintf("%d conflicts, so nothing was changed:", len(e.Conflicts)) + report(e.Conflicts)
}

// Unwrap returns each conflict's error.
func (e *ConflictError) Unwrap() []error {
	errs := make([]error, len(e.Conflicts))
	for i, c := range e.Conflicts {
		errs[i] = c.Err
	}
	return errs
}

func report(conflicts []Conflict) string {
	var b strings.Builder
	for i, c := range conflicts {
		if b.Len() > maxReport {
			fmt.Fprintf(&b, "\nand %d more", len(conflicts)-i)
			break
		}
		b.WriteString("\n" + c.Err.Error())
	}
	return b.String()
}

func refuse(kind error, subject, advice string) error {
	return &smm.Error{Kind: kind, Subject: subject, Advice: advice}
}

func refuseWith(remedy smm.Remedy, kind error, subject, advice string) error {
	return &smm.Error{Kind: kind, Subject: subject, Advice: advice, Remedy: remedy}
}
