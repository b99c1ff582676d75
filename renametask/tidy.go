package renametask

import (
	"context"
	"errors"
	"slices"
	"sync"

	"golang.org/x/sync/semaphore"

	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/disk"
)

// ErrUnderway is the failure of a preview in a folder whose files may be half way to
// their new names. It comes with [RemedyRecover].
var ErrUnderway = errors.New("task under way")

// RemedyRecover is the remedy of waiting for a task, or of calling [Service.Recover].
const RemedyRecover smm.Remedy = "recover"

// TidyOptions shape [Service.PlanTidy].
type TidyOptions struct {
	smm.TidyOptions

	// Recover waits for a task that is under way in a folder, or puts back one that was
	// interrupted, which moves files. Without it, that folder fails with [ErrUnderway].
	Recover bool
}

// A TidyPlan is everything that tidying some folders would change, with the names that
// would be written. It comes from [Service.PlanTidy].
type TidyPlan struct {
	Folders []smm.FolderPlan

	naming smm.Naming
	read   *reading
}

// Totals counts the whole plan.
func (p *TidyPlan) Totals() smm.Totals {
	var t smm.Totals
	for _, f := range p.Folders {
		t.Add(f)
	}
	return t
}

// PlanTidy works out the tidying of shows, films and libraries, recognized or not, for
// showing and for [Service.Tidy]. It stores nothing, and holds no lock while it reads.
// One folder's failure is in its plan, as for [smm.Planner.Tidying].
func (s *Service) PlanTidy(ctx context.Context, folders []string, opts TidyOptions) (*TidyPlan, error) {
	read := s.newReading()
	plans, err := s.planFolders(ctx, folders, opts.Recover, func() ([]smm.FolderPlan, error) {
		return s.jobPlanner(read).Tidying(ctx, folders, opts.TidyOptions)
	})
	if err != nil {
		return nil, err
	}
	return &TidyPlan{Folders: plans, naming: opts.Naming, read: read}, nil
}

// planFolders calls plan, and fails the folders in which a task is half done.
func (s *Service) planFolders(ctx context.Context, folders []string, mayRecover bool, plan func() ([]smm.FolderPlan, error)) ([]smm.FolderPlan, error) {
	blocked, err := s.blockedFolders(ctx, folders, mayRecover)
	if err != nil {
		return nil, err
	}
	plans, err := interruptible(ctx, plan)
	for i, p := range plans {
		if err := blocked[p.Metadata.Folder]; err != nil {
			plans[i] = smm.FolderPlan{Metadata: smm.Metadata{Folder: p.Metadata.Folder}, Err: err}
		}
	}
	return plans, err
}

// blockedFolders says, by resolved path, why some of the typed paths cannot be planned now.
func (s *Service) blockedFolders(ctx context.Context, typed []string, mayRecover bool) (map[string]error, error) {
	underway, err := s.stored(ctx, Query{Underway: true})
	underway = slices.DeleteFunc(underway, func(t Task) bool { return !t.unfinished() })
	if len(underway) == 0 {
		return nil, err
	}
	blocked := map[string]error{}
	for _, path := range typed {
		dir, err := interruptible(ctx, func() (string, error) { return s.locate(ctx, path) })
		i := slices.IndexFunc(underway, func(t Task) bool { return Overlap([]string{dir}, t.Touches()) })
		switch {
		case err != nil, i < 0: // planning reports a bad path
		case mayRecover:
			blocked[dir] = s.ready(ctx, dir)
		default:
			advice := "the task " + underway[i].ID + " is under way there, or was interrupted"
			blocked[dir] = &smm.Error{Kind: ErrUnderway, Subject: dir, Advice: advice, Remedy: RemedyRecover}
		}
	}
	return blocked, ctx.Err()
}

// Tidy carries a plan out, and stores what it recognized. The files of each folder that
// was given are one task, even if it is a whole library, and each folder's rename is
// another. It returns the tasks in the order in which they were applied. They are one
// batch, which [Service.UndoLast] undoes.
//
// Several folders are worked on at once, and [Service.WithProgress] counts the moves of
// them all. A folder that fails does not stop the rest. Its plan gets the error, and
// loses the changes that were not made. Tidy itself fails only if ctx ends.
func (s *Service) Tidy(ctx context.Context, plan *TidyPlan) ([]Task, error) {
	if plan.read == nil {
		plan.read = s.newReading()
	}
	batch, progress := s.InBatch(), tidyProgress{Service: s, total: plan.Totals(), folders: len(plan.Folders)}
	tidiers := make([]tidier, len(plan.Folders))
	var unchanged []*smm.FolderPlan
	var running sync.WaitGroup
	room := semaphore.NewWeighted(movesAtOnce)
	for i := range plan.Folders {
		f := &plan.Folders[i]
		if !f.Changes() {
			if f.Metadata.Type != "" {
				unchanged = append(unchanged, f)
			}
			progress.folderDone()
			continue
		}
		tidiers[i] = tidier{Service: progress.of(batch), plan: plan}
		share := s.shareOf(f.Totals())
		_ = room.Acquire(context.WithoutCancel(ctx), share) // a cancelled folder fails in its turn
		running.Go(func() {
			defer room.Release(share)
			tidiers[i].tidyFolder(ctx, f)
			progress.folderDone()
		})
	}
	running.Wait()
	s.remember(ctx, plan, unchanged)
	var applied []Task
	for _, t := range tidiers {
		applied = append(applied, t.applied...)
	}
	slices.SortStableFunc(applied, func(a, b Task) int { return latestFirst(b, a) })
	return applied, ctx.Err()
}

// Small tasks run side by side, so that one's waits for the disk are another's time to
// work. A large one keeps the disk busy by itself. It runs alone, so that cancelling has
// little more to wait for.
const (
	tasksAtOnce = 8
	movesAtOnce = 1000
)

// shareOf returns how much of movesAtOnce a folder takes up.
func (s *Service) shareOf(t smm.Totals) int64 {
	if len(s.approvers) > 0 {
		return movesAtOnce // a person answers one question at a time
	}
	return min(max(int64(t.Renames+t.Sidecars), movesAtOnce/tasksAtOnce), movesAtOnce)
}

// A tidyProgress adds up the progress of tasks that run side by side.
type tidyProgress struct {
	*Service
	total   smm.Totals
	folders int

	mu                     sync.Mutex
	foldersDone, movesDone int
}

func (p *tidyProgress) folderDone() {
	if p.folderProgress == nil {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.foldersDone++
	p.folderProgress(p.foldersDone, p.folders)
}

// of returns a copy of s whose moves count towards the whole plan.
func (p *tidyProgress) of(s *Service) *Service {
	if p.progress == nil {
		return s
	}
	return s.WithProgress(func(int, int) {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.movesDone++
		p.progress(p.movesDone, max(p.movesDone, p.total.Renames+p.total.Sidecars+p.total.FolderRenames))
	})
}

// A tidier carries out the plan of one folder that was given.
type tidier struct {
	*Service
	plan    *TidyPlan
	applied []Task
}

// tidyFolder renames folders before files, since a folder's rename has to rewrite the
// record of every task that has moved files in it.
func (t *tidier) tidyFolder(ctx context.Context, f *smm.FolderPlan) {
	planned, totals := metadataOf(*f), f.Totals()
	if totals.Renames == 0 { // there will be no task of files to bring the formats
		planned = remembering(t.plan.naming, planned)
	}
	metadata, renamed := t.plan.read.changes(ctx, planned), *f
	if totals.FolderRenames > 0 {
		// Once it is stored, the metadata follows its folder.
		if err := t.saveMetadata(ctx, []string{f.Metadata.Folder}, metadata); err != nil {
			f.Err = err
			withdraw(f, true)
			return
		}
		metadata, renamed = nil, t.renameFolders(ctx, f)
	}
	j := tidyJob(renamed.Metadata.Folder, renamed.AllRenames(), t.plan.naming)
	if len(j.renames) == 0 {
		return
	}
	j.metadata = metadata
	task, err := t.apply(ctx, j)
	if err != nil {
		f.Err = err
		withdraw(f, false)
		return
	}
	t.applied = append(t.applied, task)
}

// renameFolders gives a folder, or its shows, their new names. It returns the plan with
// the folders where they are then.
func (t *tidier) renameFolders(ctx context.Context, f *smm.FolderPlan) smm.FolderPlan {
	rename := func(p *smm.FolderPlan) (dir string) {
		if p.NewName == "" {
			return p.Metadata.Folder
		}
		task, err := t.RenameFolder(ctx, p.Metadata.Folder, disk.Join(parent(p.Metadata.Folder), p.NewName))
		if err != nil {
			// The files' new names may start with the folder's, so they must wait too.
			p.Err = err
			withdraw(p, true)
			return p.Metadata.Folder
		}
		t.applied = append(t.applied, task)
		return task.Folder
	}
	dir := rename(f)
	renamed := *f
	renamed.Metadata.Folder, renamed.Shows = dir, make([]smm.FolderPlan, len(f.Shows))
	for i := range f.Shows {
		dir := rename(&f.Shows[i])
		renamed.Shows[i] = f.Shows[i]
		renamed.Shows[i].Metadata.Folder = dir
	}
	return renamed
}

// withdraw takes the files' renames out of a plan, and perhaps the folders' too.
func withdraw(f *smm.FolderPlan, foldersToo bool) {
	f.Renames, f.Sidecars, f.Leftovers = nil, nil, nil
	if foldersToo {
		f.NewName = ""
	}
	for i := range f.Shows {
		withdraw(&f.Shows[i], foldersToo)
	}
}

// remember stores the metadata of folders that needed no task, in one commit.
func (s *Service) remember(ctx context.Context, plan *TidyPlan, unchanged []*smm.FolderPlan) {
	if len(unchanged) == 0 {
		return
	}
	var folders []string
	var metadata []smm.Metadata
	for _, f := range unchanged {
		folders, metadata = append(folders, f.Metadata.Folder), append(metadata, metadataOf(*f)...)
	}
	err := s.saveMetadata(ctx, folders, plan.read.changes(ctx, remembering(plan.naming, metadata)))
	for _, f := range unchanged {
		if f.Err == nil {
			f.Err = err
		}
	}
}

func tidyJob(dir string, renames []smm.Rename, n smm.Naming) job {
	return job{shape: Task{Kind: KindFiles, Folder: dir, EpisodeFormat: n.EpisodeFormat, FilmFormat: n.FilmFormat}, renames: renames}
}
