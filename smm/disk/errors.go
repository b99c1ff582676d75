package disk

import (
	"errors"
	"fmt"
	"io/fs"
	"strconv"
	"strings"
)

// The kinds of failure. Their texts are the phrases that tools report.
var (
	ErrInvalidInput      = errors.New("invalid input")
	ErrOutsideLibrary    = errors.New("outside the library")
	ErrFolderNotFound    = errors.New("folder not found")
	ErrFileNotFound      = errors.New("file not found")
	ErrNotDirectory      = errors.New("not a directory")
	ErrNotRecognized     = errors.New("folder not recognized")
	ErrDestinationExists = errors.New("destination already exists")
	ErrDifferentDevice   = errors.New("different device")
	ErrFileChanged       = errors.New("file changed")
	ErrInUse             = errors.New("file in use")
	ErrLastCopy          = errors.New("last copy")
	ErrLocked            = errors.New("folder locked")
	ErrNoHardLinks       = errors.New("hard link not possible")
	ErrNoRoom            = errors.New("not enough room")
)

// ErrDeniedBySystem is macOS's refusal, for privacy, of what a file's permissions allow.
// It is also an [io/fs.ErrPermission].
var ErrDeniedBySystem = fmt.Errorf("%w by macOS (allow this program, or the app that starts it, in System Settings > Privacy & Security, under Files & Folders or Full Disk Access; a file that Finder has locked gives this error too)", fs.ErrPermission)

// An Error says what went wrong, with what, and what to do next.
type Error struct {
	Kind    error  // one of the Err values, or the filesystem's own error
	Subject string // the path or task ID
	Advice  string // the cause and the next step, for a person or a model
	Remedy  Remedy // set if a program has a step of its own to add to Advice
}

// A Remedy is the code of a next step that each program words for its own users,
// because one has a tool for it and another a flag or a command.
type Remedy string

// ListFolders is the remedy of looking at which folders the library has.
const ListFolders Remedy = "list-folders"

func (e *Error) Error() string {
	return e.Kind.Error() + ": " + Quote(e.Subject) + ": " + e.Advice
}

// Unwrap returns e.Kind, for [errors.Is].
func (e *Error) Unwrap() error { return e.Kind }

// Quote puts a name in quotes for a message. A name that holds control
// characters is escaped, so it stays text on a terminal; any other is left as it
// is, so it can be copied, backslashes and all.
func Quote(name string) string {
	if len(name) > maxPath {
		name = name[:100] + "…"
	}
	if strings.ContainsFunc(name, func(r rune) bool { return !strconv.IsGraphic(r) }) || Printed(name) != name {
		return strconv.QuoteToGraphic(name)
	}
	return `"` + name + `"`
}

// Unreadable gives a filesystem's error its next step.
func Unreadable(dir string, err error) error {
	if errors.Is(err, ErrDeniedBySystem) {
		return &Error{Kind: ErrDeniedBySystem, Subject: dir, Advice: "this folder cannot be read until that is allowed"}
	}
	return &Error{Kind: Cause(err), Subject: dir, Advice: "this folder cannot be read; check its permissions, and that its disk is working"}
}

// Invalid returns an [ErrInvalidInput] about a path or another value.
func Invalid(path, advice string) error {
	return &Error{Kind: ErrInvalidInput, Subject: path, Advice: advice}
}

// Cause returns a filesystem's error without the operation and path around it.
func Cause(err error) error {
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		return inner.Err
	}
	return err
}

// IsAbsent reports whether err says that nothing is at a path, because its name or a
// folder on the way to it is missing.
func IsAbsent(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, ErrNotDirectory)
}
