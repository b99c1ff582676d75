package mcpadapter

import (
	"context"
	"fmt"
	"slices"

	"github.com/folderkit/folderkit/renametask"
	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/medianame"
)

// WithNaming sets the scheme that suggest-renames and suggest-filing use when a call
// names none. Without it, names that are right in any scheme stay.
func WithNaming(scheme medianame.Scheme) Option {
	return func(s *settings) { s.naming.Scheme = scheme }
}

// WithFormats sets the formats for episodes and films, in Sonarr's and Radarr's
// syntax, where a call gives none and the folder remembers none. Either may be empty.
// [smm.Naming.Check] says whether they are valid.
func WithFormats(episode, film string) Option {
	return func(s *settings) { s.naming.DefaultEpisodeFormat, s.naming.DefaultFilmFormat = episode, film }
}

type namingArgs struct {
	Naming        string `json:"naming,omitempty" jsonschema:"enum=plex,enum=jellyfin,enum=kodi" jsonschema_description:"Leave out unless the person names their media server."`
	EpisodeFormat string `json:"episodeFormat,omitempty" jsonschema_description:"Only if the person has one, in Sonarr's syntax. Remembered once applied."`
	FilmFormat    string `json:"filmFormat,omitempty" jsonschema_description:"Likewise, in Radarr's."`
}

func (in namingArgs) over(defaults smm.Naming) (smm.Naming, error) {
	naming := defaults
	naming.EpisodeFormat, naming.FilmFormat = in.EpisodeFormat, in.FilmFormat
	if in.Naming != "" {
		if err := naming.Scheme.UnmarshalText([]byte(in.Naming)); err != nil {
			return naming, fmt.Errorf("%w: naming: %w", smm.ErrInvalidInput, err)
		}
	}
	return naming, nil
}

type suggestArgs struct {
	mediaFolderArgs
	namingArgs
	paged
}

type suggestResult struct {
	Totals       *totals         `json:"totals,omitempty" jsonschema_description:"For tvshows."`
	TaskID       string          `json:"taskId,omitempty" jsonschema_description:"An open task, absent if nothing needs renaming. It is ready for end-rename-task."`
	Shows        []suggestedShow `json:"shows,omitempty" jsonschema_description:"For tvshows, the main list: the shows that change or have doubts. get-rename-task has every rename."`
	Renames      []rename        `json:"renames" jsonschema_description:"Relative to the folder. Sidecars follow without being listed. Empty for tvshows."`
	Skipped      []skipped       `json:"skipped" jsonschema_description:"What keeps its name, and why. For tvshows, only loose videos and whole shows."`
	SkippedCount int             `json:"skippedCount" jsonschema_description:"How many are skipped on all pages."`
	Leftovers    []string        `json:"leftovers,omitempty" jsonschema_description:"Folders that will hold only notes, samples and the like."`
	FolderName   string          `json:"folderName" jsonschema_description:"The name that the folder itself should have, which it may have already. Empty if there is none to give."`
	lookup
	credit
	page
}

type skipped struct {
	Path   string `json:"path"`
	Reason string `json:"reason"`
}

func (m mediaTools) suggestRenames(ctx context.Context, in suggestArgs) (suggestResult, error) {
	naming, err := in.over(m.naming)
	if err != nil {
		return suggestResult{}, err
	}
	p, err := in.pager()
	if err != nil {
		return suggestResult{}, err
	}
	// The cursor carries the first page's task, from which later pages come.
	s, done, err := whole(m.snapshot, p, snapshotKey{path: in.MediaFolderPath, taskID: p.after.key}, func() (renametask.Suggestion, error) {
		return m.reader(ctx).SuggestWith(ctx, in.MediaFolderPath, renametask.SuggestOptions{Naming: naming, FromTask: p.after.key})
	})
	if err != nil {
		return suggestResult{}, err
	}
	defer done(snapshotKey{path: in.MediaFolderPath, taskID: s.TaskID})

	out := suggestResult{TaskID: s.TaskID, SkippedCount: len(s.Skipped), FolderName: s.FolderName, Renames: []rename{}}
	out.lookup, out.Credit = lookupOf(s.FolderPlan), creditOf(s.FolderPlan)
	out.Leftovers = take(p, s.Leftovers, pageBytes/8, func(folder string) string { return folder })
	out.Skipped = take(p, doubtsFirst(s.Skipped), pageBytes/2, m.newSkipped)
	if s.Metadata.Type == smm.TVShows {
		out.Totals, out.Shows = newTotals(s.Totals()), m.takeSuggestedShows(p, s.FolderPlan)
	} else {
		out.Renames = take(p, s.Renames, pageBytes, newRename)
	}
	out.page, err = p.finish(s.TaskID)
	return out, err
}

func (m mediaTools) newSkipped(s smm.Skip) skipped {
	return skipped{s.Path, m.withRemedy(s.Reason, s.Remedy)}
}

// doubtsFirst keeps samples and extras from burying the skips that need a decision.
func doubtsFirst(skips []smm.Skip) []smm.Skip {
	doubts := slices.DeleteFunc(slices.Clone(skips), smm.Skip.Routine)
	for _, s := range skips {
		if s.Routine() {
			doubts = append(doubts, s)
		}
	}
	return doubts
}
