package renametask

import (
	"errors"
	"fmt"
	"strings"

	"github.com/folderkit/folderkit/smm"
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
	ErrFileChanged  = errors.New("file changed")

	// ErrSourceNotFound is also [smm.ErrFolderNotFound].
	ErrSourceNotFound = fmt.Errorf("source %w", smm.ErrFolderNotFound)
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
