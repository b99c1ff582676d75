package renametask

import (
	"context"
	"errors"

	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/disk"
	"github.com/folderkit/folderkit/smm/medianame"
)

// Metadata returns what is stored for a recognized folder. It does not wait for a rename.
func (s *Service) Metadata(ctx context.Context, folder string) (smm.Metadata, error) {
	return s.lib.Metadata(ctx, s.store, folder)
}

// Folders returns the recognized folders and the library folders' other subfolders.
// It does not wait for a rename.
func (s *Service) Folders(ctx context.Context) ([]smm.MediaFolder, error) {
	return s.lib.Folders(ctx, s.store)
}

// Recognize works out what a folder holds and stores it, after which tasks can be
// begun there. What hints said in earlier calls is kept.
func (s *Service) Recognize(ctx context.Context, folder string, hints smm.Hints) (smm.Metadata, error) {
	return locked(ctx, s, func(tn *turn) (smm.Metadata, error) {
		folder, err := disk.NewView(ctx, s.fs).Folder(folder)
		if err == nil {
			err = tn.checkUnblocked(folder)
		}
		if err != nil {
			return smm.Metadata{}, err
		}
		earlier, err := s.store.Metadata(ctx, folder)
		if err != nil && !errors.Is(err, smm.ErrNotRecognized) {
			return smm.Metadata{}, err
		}
		m, err := s.lib.Recognize(ctx, folder, hints, earlier)
		if err != nil {
			return smm.Metadata{}, err
		}
		return m, s.store.Commit(ctx, Change{Metadata: []smm.Metadata{m}})
	})
}

// A Suggestion is the names that a folder's files should have, and the task that
// would give them.
type Suggestion struct {
	smm.Suggestion
	TaskID string // an open task, ready to end; "" if nothing needs renaming
}

// Suggest opens a task that gives a recognized folder's files the names that media
// servers expect. Nothing moves until [Service.End].
func (s *Service) Suggest(ctx context.Context, folder string, scheme medianame.Scheme) (Suggestion, error) {
	return locked(ctx, s, func(tn *turn) (Suggestion, error) {
		m, err := tn.unblockedMetadata(folder)
		if err != nil {
			return Suggestion{}, err
		}
		suggestion, err := s.lib.Suggest(ctx, m, scheme)
		if err != nil || len(suggestion.Renames) == 0 {
			return Suggestion{Suggestion: suggestion}, err
		}
		// Files that have come since recognition must be in the metadata to follow their renames.
		m.Files = suggestion.Files
		t, err := tn.begin(m.Folder, BeginOptions{Renames: suggestion.Renames}, Change{Metadata: []smm.Metadata{m}})
		return Suggestion{Suggestion: suggestion, TaskID: t.ID}, err
	})
}
