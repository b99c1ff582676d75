package mcpadapter

import (
	"cmp"
	"context"
	"time"

	"github.com/folderkit/folderkit/renametask"
	"github.com/folderkit/folderkit/smm"
)

// WithSettle sets how long a download must have gone unchanged before suggest-filing
// takes it for finished. The default is [smm.DefaultSettle].
func WithSettle(d time.Duration) Option {
	return func(s *settings) { s.settle = d }
}

type filingArgs struct {
	From        string          `json:"from" jsonschema_description:"Absolute path of the downloads: a folder or one video."`
	TVFolder    string          `json:"tvFolder,omitempty" jsonschema_description:"The folder of the shows' folders."`
	MovieFolder string          `json:"movieFolder,omitempty" jsonschema_description:"The folder of the films' folders."`
	Mode        renametask.Mode `json:"mode,omitempty" jsonschema:"enum=link,enum=move,enum=copy,default=link" jsonschema_description:"A hard link keeps the download seeding and takes no room. Only copy reaches another disk."`
	namingArgs
	paged
}

type filingResult struct {
	TaskID       string          `json:"taskId,omitempty" jsonschema_description:"An open task, absent if there is nothing to file. It is ready for end-rename-task."`
	Mode         renametask.Mode `json:"mode"`
	Renames      []filedVideo    `json:"renames" jsonschema_description:"Absolute paths. Subtitles come along without being listed."`
	Folders      []filingFolder  `json:"folders,omitempty" jsonschema_description:"Those that will be made, or whose show the catalogue could not settle."`
	Skipped      []skipped       `json:"skipped" jsonschema_description:"What stays, and why. Of samples, extras and what is already filed, only the first 20."`
	SkippedCount int             `json:"skippedCount" jsonschema_description:"How many stay in all."`
	credit
	page
}

type filedVideo struct {
	rename
	Beside string `json:"beside,omitempty" jsonschema_description:"Another version in the library, which is not touched."`
}

type filingFolder struct {
	Path string `json:"path"`
	New  bool   `json:"new,omitempty"`
	lookup
}

// routineSkips is how many are listed. A folder that seeds holds all that was ever filed.
const routineSkips = 20

func (m mediaTools) suggestFiling(ctx context.Context, in filingArgs) (filingResult, error) {
	naming, err := in.over(m.naming)
	if err != nil {
		return filingResult{}, err
	}
	p, err := in.pager()
	if err != nil {
		return filingResult{}, err
	}
	plan, done, err := whole(m.snapshot, p, snapshotKey{path: in.From, taskID: p.after.key}, func() (*renametask.FilingPlan, error) {
		return m.reader(ctx).SuggestFiling(ctx, []string{in.From}, renametask.FilingOptions{
			FilingOptions: smm.FilingOptions{TV: in.TVFolder, Movies: in.MovieFolder, Naming: naming, Settle: m.settle},
			Mode:          in.Mode,
			FromTask:      p.after.key,
		})
	})
	if err != nil {
		return filingResult{}, err
	}
	defer done(snapshotKey{path: in.From, taskID: plan.TaskID})

	out := filingResult{TaskID: plan.TaskID, Mode: plan.Mode, SkippedCount: len(plan.Skipped)}
	var videos []smm.FiledFile
	var notable []smm.FilingFolder
	for _, folder := range plan.Folders {
		out.Credit = cmp.Or(out.Credit, folder.Lookup.Credit)
		if folder.New || len(folder.Lookup.Candidates) > 0 || folder.Lookup.Err != nil {
			notable = append(notable, folder)
		}
		for _, file := range folder.Files {
			if !file.Sidecar {
				videos = append(videos, file)
			}
		}
	}
	out.Folders = take(p, notable, pageBytes/4, func(f smm.FilingFolder) filingFolder {
		return filingFolder{f.Metadata.Folder, f.New, lookup{candidatesOf(f.Lookup), problemOf(f.Lookup)}}
	})
	out.Skipped = take(p, first(doubtsFirst(plan.Skipped), plan.Totals().Doubts+routineSkips), pageBytes/2, m.newSkipped)
	out.Renames = take(p, videos, pageBytes, func(f smm.FiledFile) filedVideo { return filedVideo{rename(f.Rename), f.Beside} })
	out.page, err = p.finish(plan.TaskID)
	return out, err
}
