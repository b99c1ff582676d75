package renametask

import (
	"context"
	"errors"
	"reflect"
	"sync"

	"github.com/folderkit/folderkit/smm"
)

// errOvertaken says that a folder's metadata changed while the folder was being read.
var errOvertaken = errors.New("the metadata has changed since it was read")

// A reading notes the metadata that a plan starts from. Folders are read with no lock
// held, so it is checked again before anything is stored on top of it.
type reading struct {
	smm.MetadataStore

	mu   sync.Mutex
	seen map[string]smm.Metadata
}

func (s *Service) newReading() *reading {
	return &reading{MetadataStore: s.store, seen: map[string]smm.Metadata{}}
}

// Metadata implements [smm.MetadataStore].
func (r *reading) Metadata(ctx context.Context, folder string) (smm.Metadata, error) {
	m, err := r.MetadataStore.Metadata(ctx, folder)
	if err == nil {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.seen[folder] = m
	}
	return m, err
}

// A metadataChanges returns the metadata to store. It is called with the folders claimed.
type metadataChanges = func() ([]smm.Metadata, error)

// strictChanges fails with errOvertaken if the store no longer has what was read.
func (r *reading) strictChanges(ctx context.Context, planned []smm.Metadata) metadataChanges {
	return func() ([]smm.Metadata, error) {
		changes, overtaken, err := r.compare(ctx, planned)
		if overtaken {
			return nil, errOvertaken
		}
		return changes, err
	}
}

// changes leaves out the folders of which the store has learned more since.
func (r *reading) changes(ctx context.Context, planned []smm.Metadata) metadataChanges {
	return func() ([]smm.Metadata, error) {
		changes, _, err := r.compare(ctx, planned)
		return changes, err
	}
}

func (r *reading) compare(ctx context.Context, planned []smm.Metadata) (changes []smm.Metadata, overtaken bool, err error) {
	for _, m := range planned {
		now, err := r.MetadataStore.Metadata(ctx, m.Folder)
		switch {
		case errors.Is(err, smm.ErrNotRecognized):
			changes = append(changes, m)
		case err != nil:
			return nil, false, err
		case !reflect.DeepEqual(now, r.seen[m.Folder]):
			overtaken = true
		case !reflect.DeepEqual(now, m):
			changes = append(changes, m)
		}
	}
	return changes, overtaken, nil
}

// saveMetadata stores what is known of some folders, or of those in them.
func (s *Service) saveMetadata(ctx context.Context, folders []string, changes metadataChanges) error {
	_, err := withClaim(ctx, s, folders, func(cl *claim) (struct{}, error) {
		metadata, err := changes()
		if err == nil && len(metadata) > 0 {
			err = cl.save(Change{Metadata: metadata})
		}
		return struct{}{}, err
	})
	return err
}

// metadataOf returns the metadata of a folder and of its shows.
func metadataOf(plan smm.FolderPlan) []smm.Metadata {
	all := []smm.Metadata{plan.Metadata}
	for _, show := range plan.Shows {
		all = append(all, show.Metadata)
	}
	return all
}
