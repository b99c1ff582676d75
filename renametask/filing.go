package renametask

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/medianame"
)

// FilingOptions shape the filing of downloads.
type FilingOptions struct {
	smm.FilingOptions
	Mode Mode // [ModeLink] if it is not set

	// Recover is as in [TidyOptions], for [Service.PlanFiling].
	Recover bool

	// FromTask is as in [SuggestOptions], for [Service.SuggestFiling].
	FromTask string
}

// A FilingPlan is where each download would go. It comes from [Service.PlanFiling] or
// [Service.SuggestFiling].
type FilingPlan struct {
	smm.Filing
	Mode Mode

	// TaskID is the open task that SuggestFiling gives, or "" if there is nothing to file.
	TaskID string

	naming smm.Naming
	read   *reading
}

// PlanFiling works out where the videos at or below some paths belong, for showing and for
// [Service.File]. It stores nothing, and holds no lock while it reads. A download that an
// applied task has filed is left out, whatever has become of the library's file.
//
// If the disks do not allow the mode, it returns the plan and a [*ConflictError].
func (s *Service) PlanFiling(ctx context.Context, from []string, opts FilingOptions) (*FilingPlan, error) {
	plan, err := s.planFiling(ctx, from, opts)
	if err != nil {
		return nil, err
	}
	return plan, s.checkFiling(ctx, plan)
}

// File carries a plan out as one task: every download is filed or none is. It returns the
// zero Task if there is nothing to file.
func (s *Service) File(ctx context.Context, plan *FilingPlan) (Task, error) {
	if plan.TaskID != "" || len(plan.Folders) == 0 {
		return s.End(ctx, plan.TaskID)
	}
	if plan.read == nil {
		plan.read = s.newReading()
	}
	return s.apply(ctx, plan.job(ctx))
}

// FileNow plans and files in one call, for a program that shows no plan first. If another
// run files something meanwhile that is in the way, it plans again and files what is left.
// The plan is the last one, and is nil only if none could be made.
func (s *Service) FileNow(ctx context.Context, from []string, opts FilingOptions) (*FilingPlan, Task, error) {
	opts.Recover = true
	var refused []smm.Rename
	for tries := 1; ; tries++ {
		var t Task
		plan, err := s.PlanFiling(ctx, from, opts)
		if err == nil {
			t, err = s.File(ctx, plan)
		}
		_, isConflict := errors.AsType[*ConflictError](err)
		if !isConflict || plan == nil || tries == maxFilingTries {
			return plan, t, err
		}
		if slices.Equal(refused, plan.Renames()) { // no other run was the cause
			return plan, t, err
		}
		refused = plan.Renames()
	}
}

// maxFilingTries ends the planning where something keeps changing the folders.
const maxFilingTries = 20

// SuggestFiling is [Service.PlanFiling], and opens a task for [Service.End]. Suggesting
// again with the same outcome gives the same task. If it fails, no task is opened.
func (s *Service) SuggestFiling(ctx context.Context, from []string, opts FilingOptions) (*FilingPlan, error) {
	opts.Recover = true
	plan, err := s.planFiling(ctx, from, opts)
	switch {
	case err != nil:
		return nil, err
	case opts.FromTask != "":
		return s.filingOf(ctx, opts.FromTask, plan)
	case len(plan.Folders) == 0:
		return plan, nil
	}
	if err := s.checkFiling(ctx, plan); err != nil {
		return nil, err
	}
	t, err := s.open(ctx, plan.job(ctx))
	if err != nil {
		return nil, err
	}
	plan.TaskID = t.ID
	return plan, nil
}

func (s *Service) planFiling(ctx context.Context, from []string, opts FilingOptions) (*FilingPlan, error) {
	plan := &FilingPlan{naming: opts.Naming, read: s.newReading()}
	if err := plan.Mode.UnmarshalText([]byte(opts.Mode)); err != nil {
		return nil, err
	}
	history := filingHistory{Service: s, mayRecover: opts.Recover}
	var err error
	plan.Filing, err = interruptible(ctx, func() (smm.Filing, error) {
		return s.jobPlanner(plan.read).Filing(ctx, from, opts.FilingOptions, history)
	})
	return plan, err
}

// checkFiling asks the engine for what only the mode decides, such as room for copies.
func (s *Service) checkFiling(ctx context.Context, plan *FilingPlan) error {
	if len(plan.Folders) == 0 {
		return nil
	}
	preview, err := s.dryRun(ctx, plan.job(ctx))
	if err == nil && len(preview.Conflicts) > 0 {
		return &ConflictError{Conflicts: onceForTheMode(preview.Conflicts)}
	}
	return err
}

// onceForTheMode keeps the first of the conflicts that another mode would mend. A library
// on another disk gives one for every download, and they would bury the way on.
func onceForTheMode(conflicts []Conflict) []Conflict {
	seen := map[smm.Remedy]bool{}
	return slices.DeleteFunc(conflicts, func(c Conflict) bool {
		e, ok := errors.AsType[*smm.Error](c.Err)
		if !ok || e.Remedy != UseCopy && e.Remedy != UseMoveOrCopy {
			return false
		}
		repeated := seen[e.Remedy]
		seen[e.Remedy] = true
		return repeated
	})
}

// job names every file, since a release's notes have its video's name but are to stay.
func (p *FilingPlan) job(ctx context.Context) job {
	shape := Task{
		Kind: KindFiling, Mode: p.Mode, Sources: p.Sources, LeaveSidecars: true,
		EpisodeFormat: p.naming.EpisodeFormat, FilmFormat: p.naming.FilmFormat,
	}
	metadata := mapped(p.Folders, func(f smm.FilingFolder) smm.Metadata { return f.Metadata })
	shape.Folders = mapped(metadata, func(m smm.Metadata) string { return m.Folder })
	shape.Folder = commonFolder(mapped(shape.Folders, parent))
	return job{shape: shape, renames: p.Renames(), metadata: p.read.changes(ctx, metadata)}
}

// filingOf returns a plan with an open task's entries in place of its own files.
func (s *Service) filingOf(ctx context.Context, id string, plan *FilingPlan) (*FilingPlan, error) {
	t, entries, err := s.openEntries(ctx, id)
	if err != nil {
		return nil, err
	}
	if t.Kind != KindFiling {
		return nil, refuse(smm.ErrInvalidInput, id, "this task does not file downloads")
	}
	folders, files := map[string]smm.FilingFolder{}, map[smm.Rename]smm.FiledFile{}
	for _, f := range plan.Folders {
		folders[f.Metadata.Folder] = f
		for _, file := range f.Files {
			files[file.Rename] = file
		}
	}
	plan.TaskID, plan.Mode, plan.Folders = t.ID, t.Mode, nil
	for _, dir := range t.destinations() {
		f := folders[dir]
		f.Metadata.Folder, f.Files = dir, nil
		plan.Folders = append(plan.Folders, f)
	}
	for _, e := range rewriteRenames(entries, t.base().abs) {
		if i := slices.IndexFunc(t.destinations(), func(dir string) bool { return below(dir, e.To) }); i >= 0 {
			file := smm.FiledFile{Rename: e, Sidecar: !medianame.IsVideo(e.From), Beside: files[e].Beside}
			plan.Folders[i].Files = append(plan.Folders[i].Files, file)
		}
	}
	return plan, nil
}

// tracksOf returns the sources of the subtitles and audio tracks that are filed only
// because of one video, since their new names are its new name with more added.
func tracksOf(video smm.Rename, entries []smm.Rename) (sources []string) {
	if !medianame.IsVideo(video.To) {
		return nil
	}
	stem := strings.TrimSuffix(video.To, filepath.Ext(video.To)) + "."
	for _, e := range entries {
		switch {
		case e == video, !strings.HasPrefix(e.To, stem):
		case medianame.IsVideo(e.To):
			return nil // they are that video's too
		default:
			sources = append(sources, e.From)
		}
	}
	return sources
}

// A filingHistory tells package smm what tasks have done, and are doing.
type filingHistory struct {
	*Service
	mayRecover bool
}

// Ready implements [smm.FilingHistory].
func (h filingHistory) Ready(ctx context.Context, folders []string) error {
	blocked, err := h.blockedFolders(ctx, folders, h.mayRecover)
	for _, dir := range folders {
		if err == nil {
			err = blocked[dir]
		}
	}
	return err
}

// Filed implements [smm.FilingHistory].
func (h filingHistory) Filed(ctx context.Context, sources []string) (func(path string, info smm.Info) string, error) {
	set, err := h.filed(ctx, sources)
	return set.task, err
}
