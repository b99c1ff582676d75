package renametask

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/medianame"
)

// A Suggestion is the names that a folder's files should have, and the task that
// would give them.
type Suggestion struct {
	smm.FolderPlan

	// TaskID is an open task, ready to end. It is "" if nothing needs renaming, and
	// ending or undoing "" does nothing.
	TaskID string
}

// SuggestOptions shape a suggestion. The zero value keeps the names that are right.
type SuggestOptions struct {
	Naming  smm.Naming
	Exclude []string // as in [smm.TidyOptions]

	// FromTask is the TaskID of an earlier suggestion, for showing more of it. The
	// renames are then that task's, however the folder has changed, and nothing is stored.
	FromTask string
}

// Suggest opens a task that gives a recognized folder's files the names that media
// servers expect. Nothing moves until [Service.End]. A library of shows gets one task
// for all of them. Suggesting again with the same outcome gives the same task.
func (s *Service) Suggest(ctx context.Context, folder string, scheme medianame.Scheme) (Suggestion, error) {
	return s.SuggestWith(ctx, folder, SuggestOptions{Naming: smm.Naming{Scheme: scheme}})
}

// SuggestWith is [Service.Suggest] with formats, and with files to leave out.
func (s *Service) SuggestWith(ctx context.Context, folder string, opts SuggestOptions) (Suggestion, error) {
	return untilCurrent(func() (Suggestion, error) {
		dir, err := s.readyFolder(ctx, folder)
		if err != nil {
			return Suggestion{}, err
		}
		if _, err := s.Metadata(ctx, folder); err != nil {
			return Suggestion{}, err
		}
		read := s.newReading()
		plan, err := onlyPlan(interruptible(ctx, func() ([]smm.FolderPlan, error) {
			return s.jobPlanner(read).Tidying(ctx, []string{dir}, smm.TidyOptions{Naming: opts.Naming, Exclude: opts.Exclude})
		}))
		if err != nil {
			return Suggestion{}, err
		}
		if opts.FromTask != "" {
			return s.suggestionOf(ctx, opts.FromTask, plan)
		}
		j := tidyJob(dir, plan.AllRenames(), opts.Naming)
		if len(j.renames) == 0 {
			return Suggestion{FolderPlan: plan}, s.saveMetadata(ctx, []string{dir}, read.strictChanges(ctx, remembering(opts.Naming, metadataOf(plan))))
		}
		// Files that have come since recognition must be in the metadata to follow their renames.
		j.metadata = read.strictChanges(ctx, metadataOf(plan))
		t, err := s.open(ctx, j)
		return Suggestion{FolderPlan: plan, TaskID: t.ID}, err
	})
}

// suggestionOf returns a plan with an open task's entries in place of its own renames.
func (s *Service) suggestionOf(ctx context.Context, id string, plan smm.FolderPlan) (Suggestion, error) {
	t, entries, err := s.openEntries(ctx, id)
	if err != nil {
		return Suggestion{}, err
	}
	if t.Kind != KindFiles || t.Folder != plan.Metadata.Folder {
		return Suggestion{}, refuse(smm.ErrInvalidInput, id, "this task is not a suggestion for "+smm.Quote(plan.Metadata.Folder))
	}
	if plan.Metadata.Type == smm.TVShows {
		plan.Shows = showsWith(plan, entries)
	} else {
		plan.Renames = entries
	}
	return Suggestion{FolderPlan: plan, TaskID: t.ID}, nil
}

func (s *Service) openEntries(ctx context.Context, id string) (Task, []smm.Rename, error) {
	t, err := s.Task(ctx, id)
	if err != nil {
		return t, nil, err
	}
	if t.State != Open {
		return t, nil, notOpen(t)
	}
	entries, err := s.storedEntries(ctx, t.ID)
	return t, entries, err
}

// showsWith returns a library's shows, each with those of the entries that lie in it.
func showsWith(library smm.FolderPlan, entries []smm.Rename) []smm.FolderPlan {
	shows, index := slices.Clone(library.Shows), map[string]int{}
	for i := range shows {
		shows[i].Renames = nil
		index[library.PathOf(shows[i])] = i
	}
	for _, e := range entries {
		dir := path.Dir(e.From)
		i, found := index[dir]
		for !found && path.Dir(dir) != "." {
			dir = path.Dir(dir)
			i, found = index[dir]
		}
		if !found { // the show has gone since
			i, index[dir] = len(shows), len(shows)
			shows = append(shows, smm.FolderPlan{Metadata: smm.Metadata{Folder: base(library.Metadata.Folder).abs(dir)}})
		}
		shows[i].Renames = append(shows[i].Renames, smm.Rename{From: strings.TrimPrefix(e.From, dir+"/"), To: strings.TrimPrefix(e.To, dir+"/")})
	}
	slices.SortFunc(shows, func(a, b smm.FolderPlan) int { return strings.Compare(a.Metadata.Folder, b.Metadata.Folder) })
	return shows
}
