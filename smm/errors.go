package smm

import (
	"slices"

	"github.com/folderkit/folderkit/smm/disk"
)

// The kinds of failure. Their texts are the phrases that tools report.
var (
	ErrInvalidInput      = disk.ErrInvalidInput
	ErrOutsideLibrary    = disk.ErrOutsideLibrary
	ErrFolderNotFound    = disk.ErrFolderNotFound
	ErrFileNotFound      = disk.ErrFileNotFound
	ErrNotDirectory      = disk.ErrNotDirectory
	ErrNotRecognized     = disk.ErrNotRecognized
	ErrDestinationExists = disk.ErrDestinationExists
	ErrDifferentDevice   = disk.ErrDifferentDevice
	ErrInUse             = disk.ErrInUse
	ErrNoHardLinks       = disk.ErrNoHardLinks
	ErrNoRoom            = disk.ErrNoRoom
)

type (
	// An Error says what went wrong, with what, and what to do next.
	Error = disk.Error

	// A Remedy is the code of a next step that each program words for its own users.
	Remedy = disk.Remedy
)

// ListFolders is the remedy of looking at which folders the library has.
const ListFolders = disk.ListFolders

// Remedies returns the remedy of each [*Error] in err, in order and each once. An error
// about a task may hold several, of which [errors.As] would give only the first.
func Remedies(err error) []Remedy { return appendRemedies(nil, err) }

func appendRemedies(codes []Remedy, err error) []Remedy {
	//nolint:errorlint // this is the unwrapping
	if e, ok := err.(*Error); ok && e.Remedy != "" && !slices.Contains(codes, e.Remedy) {
		codes = append(codes, e.Remedy)
	}
	switch err := err.(type) { //nolint:errorlint // as above
	case interface{ Unwrap() error }:
		return appendRemedies(codes, err.Unwrap())
	case interface{ Unwrap() []error }:
		for _, inner := range err.Unwrap() {
			codes = appendRemedies(codes, inner)
		}
	}
	return codes
}

// Quote puts a name in quotes for a message, so that it stays text on a terminal.
func Quote(name string) string { return disk.Quote(name) }
