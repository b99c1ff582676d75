package renametask

import (
	"context"
	"errors"

	"github.com/folderkit/folderkit/smm"
)

// WithCatalog returns a copy of the service that looks shows up whenever it recognizes,
// tidies, files or reports. Without a finder, nothing leaves the machine.
func (s *Service) WithCatalog(finder *smm.ShowFinder) *Service {
	c := *s
	c.finder = finder
	return &c
}

// Catalog returns the finder that [Service.WithCatalog] gave, or nil.
func (s *Service) Catalog() *smm.ShowFinder { return s.finder }

// WithFolderProgress returns a copy of the service that calls report as the folders of a
// job are read and looked up, and again as [Service.Tidy] works through them. Calls come
// one at a time, from any goroutine. The total grows when a folder turns out to be a library.
func (s *Service) WithFolderProgress(report func(done, total int)) *Service {
	c := *s
	c.folderProgress = report
	return &c
}

// Metadata returns what is stored for a recognized folder. It does not wait for a rename.
func (s *Service) Metadata(ctx context.Context, folder string) (smm.Metadata, error) {
	return interruptible(ctx, func() (smm.Metadata, error) { return s.lib.Metadata(ctx, s.store, folder) })
}

// Folders returns the recognized folders and the library folders' other subfolders.
// It does not wait for a rename.
func (s *Service) Folders(ctx context.Context) ([]smm.MediaFolder, error) {
	return interruptible(ctx, func() ([]smm.MediaFolder, error) { return s.lib.Folders(ctx, s.store) })
}

// Recognize works out what a folder holds and stores it, after which tasks can be
// begun there. What hints said in earlier calls is kept. In a library of shows, each
// show is recognized too.
func (s *Service) Recognize(ctx context.Context, folder string, hints smm.Hints) (smm.Metadata, error) {
	plan, err := s.RecognizeAll(ctx, folder, hints)
	return plan.Metadata, err
}

// RecognizeAll is [Service.Recognize] with all that it finds: a library's shows, what it
// passed over, and the catalogue's answers.
func (s *Service) RecognizeAll(ctx context.Context, folder string, hints smm.Hints) (smm.FolderPlan, error) {
	return untilCurrent(func() (smm.FolderPlan, error) {
		dir, err := s.readyFolder(ctx, folder)
		if err != nil {
			return smm.FolderPlan{}, err
		}
		read := s.newReading()
		plan, err := onlyPlan(interruptible(ctx, func() ([]smm.FolderPlan, error) {
			return s.jobPlanner(read).Recognition(ctx, []string{dir}, hints, nil)
		}))
		if err != nil {
			return plan, err
		}
		return plan, s.saveMetadata(ctx, []string{dir}, read.strictChanges(ctx, metadataOf(plan)))
	})
}

// Report recognizes folders and libraries for [smm.Metadata.Missing] and
// [smm.Metadata.Duplicates]. It stores nothing and waits for nothing. One folder's
// failure is in its plan, and exclude is as in [smm.TidyOptions].
func (s *Service) Report(ctx context.Context, folders, exclude []string) ([]smm.FolderPlan, error) {
	return s.planFolders(ctx, folders, false, func() ([]smm.FolderPlan, error) {
		return s.jobPlanner(s.store).Recognition(ctx, folders, smm.Hints{}, exclude)
	})
}

func (s *Service) jobPlanner(store smm.MetadataStore) smm.Planner {
	return smm.Planner{Library: s.lib, Store: store, Finder: s.finder, Progress: s.folderProgress}
}

// readyFolder resolves a typed folder, and returns once no task is half done there.
func (s *Service) readyFolder(ctx context.Context, typed string) (string, error) {
	dir, err := s.folder(ctx, typed)
	if err != nil {
		return "", err
	}
	return dir, s.ready(ctx, dir)
}

// onlyPlan unpacks the answer about one folder.
func onlyPlan(plans []smm.FolderPlan, err error) (smm.FolderPlan, error) {
	switch {
	case err != nil:
		return smm.FolderPlan{}, err
	case len(plans) == 0:
		return smm.FolderPlan{}, refuse(smm.ErrInvalidInput, "exclude", "it leaves out the folder itself")
	case plans[0].Err != nil:
		return smm.FolderPlan{}, plans[0].Err
	}
	return plans[0], nil
}

// untilCurrent repeats work that another call has overtaken. Each repeat means that
// some other call has finished, so all get through.
func untilCurrent[T any](work func() (T, error)) (T, error) {
	for {
		result, err := work()
		if !errors.Is(err, errOvertaken) {
			return result, err
		}
	}
}
