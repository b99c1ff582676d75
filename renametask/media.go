package renametask

import (
	"context"
	"errors"

	"github.com/folderkit/folderkit/smm"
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
	folder, err := s.folder(ctx, folder)
	if err != nil {
		return smm.Metadata{}, err
	}
	return locked(ctx, s, []string{folder}, func(tn *turn) (smm.Metadata, error) {
		earlier, err := s.store.Metadata(ctx, folder)
		if err != nil && !errors.Is(err, smm.ErrNotRecognized) {
			return smm.Metadata{}, err
		}
		m, err := s.lib.Recognize(tn.ctx, folder, hints, earlier)
		if err != nil {
			return smm.Metadata{}, err
		}
		return m, tn.save(Change{Metadata: []smm.Metadata{m}})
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
	folder, err := s.folder(ctx, folder)
	if err == nil {
		err = s.ready(ctx, folder)
	}
	if err != nil {
		return Suggestion{}, err
	}
	m, err := s.Metadata(ctx, folder)
	if err != nil {
		return Suggestion{}, err
	}
	suggestion, err := interruptible(ctx, func() (smm.Suggestion, error) { return s.lib.Suggest(ctx, m, scheme) })
	if err != nil || len(suggestion.Renames) == 0 {
		return Suggestion{Suggestion: suggestion}, err
	}
	// Files that have come since recognition must be in the metadata to follow their renames.
	m.Files = suggestion.Files
	metadata := func() ([]smm.Metadata, error) { return []smm.Metadata{m}, nil }
	t, err := s.open(ctx, job{shape: Task{Kind: KindFiles, Folder: folder}, renames: suggestion.Renames, metadata: metadata})
	return Suggestion{Suggestion: suggestion, TaskID: t.ID}, err
}
