package renametask

import (
	"context"

	"github.com/folderkit/folderkit/smm"
)

// These let tests give the engine any job, without the scan that would produce it.

func (s *Service) OpenJob(ctx context.Context, shape Task, renames []smm.Rename) (Task, error) {
	return s.open(ctx, job{shape: shape, renames: renames})
}

func (s *Service) ApplyJob(ctx context.Context, shape Task, renames []smm.Rename, metadata ...smm.Metadata) (Task, error) {
	return s.apply(ctx, job{shape: shape, renames: renames, metadata: func() ([]smm.Metadata, error) { return metadata, nil }})
}

func (s *Service) FiledBy(ctx context.Context, source, path string) (string, error) {
	info, err := s.fs.Stat(path)
	if err != nil {
		return "", err
	}
	set, err := s.filed(ctx, []string{source})
	return set.task(path, info), err
}

// TreatPlansAsLarge makes every applied task note folders' renames, until restore is called.
func TreatPlansAsLarge() (restore func()) {
	was := largePlan
	largePlan = 0
	return func() { largePlan = was }
}

// CountMissingAsBack makes rollbacks unsafe, until restore is called.
func CountMissingAsBack() (restore func()) {
	was := isHome
	isHome = func(*run, Move) (bool, error) { return true, nil }
	return func() { isHome = was }
}
