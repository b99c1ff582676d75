package smm

import (
	"context"
	"errors"

	"github.com/folderkit/folderkit/smm/medianame"
)

// A Suggestion is the names that a folder's files should have.
type Suggestion struct {
	Renames    []Rename // sidecars are left to follow
	Skipped    []Skip
	FolderName string // for the folder itself; "" if there is none to give
}

// A Skip is a video that keeps its name, and why.
type Skip struct {
	Path   string
	Reason string
}

// Suggest works out names for a recognized folder's files, and stores nothing.
func (l *Library) Suggest(context.Context, Metadata, medianame.Scheme) (Suggestion, error) {
	return Suggestion{}, errors.ErrUnsupported
}
