package mcpadapter

import (
	"context"
	"fmt"

	"github.com/folderkit/folderkit/renametask"
	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/medianame"
)

// WithNaming sets the scheme that suggest-renames uses when a call names none.
// Without it, names that are right in any scheme stay.
func WithNaming(scheme medianame.Scheme) Option {
	return func(s *settings) { s.naming = scheme }
}

type suggestArgs struct {
	mediaFolderArgs
	Naming string `json:"naming,omitempty" jsonschema:"enum=plex,enum=jellyfin,enum=kodi" jsonschema_description:"Leave out unless the person names their media server."`
	paged
}

type suggestResult struct {
	TaskID       string    `json:"taskId,omitempty" jsonschema_description:"An open task, ready for end-rename-task. Absent if nothing needs renaming."`
	Renames      []rename  `json:"renames" jsonschema_description:"Relative to the folder. Sidecars follow without being listed."`
	Skipped      []skipped `json:"skipped" jsonschema_description:"Videos that keep their names, and why."`
	SkippedCount int       `json:"skippedCount" jsonschema_description:"How many are skipped on all pages."`
	FolderName   string    `json:"folderName" jsonschema_description:"The name that the folder itself should have, which it may have already. Empty if there is none to give."`
	page
}

type skipped struct {
	Path   string `json:"path"`
	Reason string `json:"reason"`
}

func (m mediaTools) suggestRenames(ctx context.Context, in suggestArgs) (suggestResult, error) {
	scheme := m.naming
	if in.Naming != "" {
		if err := scheme.UnmarshalText([]byte(in.Naming)); err != nil {
			return suggestResult{}, fmt.Errorf("%w: naming: %w", smm.ErrInvalidInput, err)
		}
	}
	p, err := in.pager()
	if err != nil {
		return suggestResult{}, err
	}
	// Only the first page opens a task, whose ID the cursor carries on.
	suggestion, done, err := whole(m.snapshot, p, snapshotKey{path: in.MediaFolderPath, taskID: p.after.key}, func() (renametask.Suggestion, error) {
		if p.isFirst() {
			return m.tasks.Suggest(ctx, in.MediaFolderPath, scheme)
		}
		again, err := m.suggestOnly(ctx, in.MediaFolderPath, scheme)
		return renametask.Suggestion{Suggestion: again, TaskID: p.after.key}, err
	})
	if err != nil {
		return suggestResult{}, err
	}
	defer done(snapshotKey{path: in.MediaFolderPath, taskID: suggestion.TaskID})

	out := suggestResult{TaskID: suggestion.TaskID, SkippedCount: len(suggestion.Skipped), FolderName: suggestion.FolderName}
	out.Skipped = take(p, suggestion.Skipped, pageBytes/2, m.newSkipped)
	out.Renames = take(p, suggestion.Renames, pageBytes, newRename)
	out.page, err = p.finish(out.TaskID)
	return out, err
}

func (m mediaTools) newSkipped(s smm.Skip) skipped {
	return skipped{s.Path, m.withRemedy(s.Reason, s.Remedy)}
}

func (m mediaTools) suggestOnly(ctx context.Context, folder string, scheme medianame.Scheme) (smm.Suggestion, error) {
	metadata, err := m.tasks.Metadata(ctx, folder)
	if err != nil {
		return smm.Suggestion{}, err
	}
	return m.tasks.Library().Suggest(ctx, metadata, scheme)
}
