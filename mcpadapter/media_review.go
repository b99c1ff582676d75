package mcpadapter

import (
	"context"
	"errors"
	"time"

	"github.com/folderkit/folderkit/renametask"
	"github.com/folderkit/folderkit/smm"
)

type rename struct {
	From string `json:"from"`
	To   string `json:"to"`
}

func newRename(r smm.Rename) rename { return rename(r) }

type previewArgs struct {
	taskArgs
	paged
}

type previewResult struct {
	TaskID          string           `json:"taskId"`
	State           renametask.State `json:"state" jsonschema:"enum=open,enum=applied,enum=undone,enum=cancelled,enum=stuck"`
	MediaFolderPath string           `json:"mediaFolderPath"`
	Mode            renametask.Mode  `json:"mode,omitempty" jsonschema_description:"Present if the task files downloads."`
	Renames         []rename         `json:"renames" jsonschema_description:"The entries, then their sidecars, relative to the folder. Paths outside it, and a folder's own rename, are absolute."`
	Conflicts       []conflict       `json:"conflicts" jsonschema_description:"What would stop an open task, or where a stuck task's files are."`
	ConflictCount   int              `json:"conflictCount" jsonschema_description:"How many conflicts there are on all pages."`
	page
}

type conflict struct {
	rename
	Reason string `json:"reason"`
}

func (m mediaTools) getRenameTask(ctx context.Context, in previewArgs) (previewResult, error) {
	task, err := m.tasks.Task(ctx, in.TaskID)
	if err != nil {
		return previewResult{}, err
	}
	p, err := in.pager()
	if err != nil {
		return previewResult{}, err
	}
	key := snapshotKey{taskID: task.ID, revision: task.Revision}
	preview, done, err := whole(m.snapshot, p, key, func() (renametask.Preview, error) {
		return m.tasks.Preview(ctx, task.ID)
	})
	if err != nil {
		return previewResult{}, err
	}
	defer done(key)
	out := previewResult{
		TaskID:          preview.Task.ID,
		State:           preview.Task.State,
		MediaFolderPath: preview.Task.Folder,
		Mode:            preview.Task.Mode,
		ConflictCount:   len(preview.Conflicts),
	}
	out.Conflicts = take(p, preview.Conflicts, pageBytes/2, func(c renametask.Conflict) conflict {
		return conflict{rename(c.Rename), m.explain(c.Err)}
	})
	out.Renames = take(p, preview.Renames, pageBytes, newRename)
	out.page, err = p.finish("")
	return out, err
}

type historyArgs struct {
	MediaFolderPath string `json:"mediaFolderPath,omitempty" jsonschema_description:"Only tasks at or below this absolute path."`
	paged
}

type historyResult struct {
	Tasks []taskSummary `json:"tasks"`
	page
}

type taskSummary struct {
	TaskID          string           `json:"taskId"`
	State           renametask.State `json:"state" jsonschema:"enum=open,enum=applied,enum=undone,enum=cancelled,enum=stuck"`
	MediaFolderPath string           `json:"mediaFolderPath"`
	Mode            renametask.Mode  `json:"mode,omitempty" jsonschema_description:"Present if the task files downloads."`
	FolderRename    *rename          `json:"folderRename,omitempty" jsonschema_description:"Present if the task renames the folder itself."`
	FileCount       int              `json:"fileCount"`
	SidecarCount    int              `json:"sidecarCount"`
	CreatedAt       string           `json:"createdAt"`
	UpdatedAt       string           `json:"updatedAt"`
}

// maxTasks is more than fit a page: no summary is as short as 160 bytes.
const maxTasks = pageBytes / 160

func (m mediaTools) listRenameTasks(ctx context.Context, in historyArgs) (historyResult, error) {
	p, err := in.pager()
	if err != nil {
		return historyResult{}, err
	}
	tasks, total, err := m.tasks.Tasks(ctx, renametask.ListOptions{Folder: in.MediaFolderPath, After: p.after.key, Limit: maxTasks})
	if errors.Is(err, renametask.ErrTaskNotFound) {
		return historyResult{}, errCursor
	}
	if err != nil {
		return historyResult{}, err
	}
	if !p.isFirst() {
		total = p.after.marks[0].length // only the first page counts them
	}
	out := historyResult{Tasks: takeRest(p, tasks, total, pageBytes, newTaskSummary)}
	out.page, err = p.finish(lastOf(out.Tasks).TaskID)
	return out, err
}

func newTaskSummary(t renametask.Task) taskSummary {
	summary := taskSummary{
		TaskID:          t.ID,
		State:           t.State,
		MediaFolderPath: t.Folder,
		Mode:            t.Mode,
		FileCount:       t.Files,
		SidecarCount:    t.Sidecars,
		CreatedAt:       t.Created.Format(time.RFC3339),
		UpdatedAt:       t.Updated.Format(time.RFC3339),
	}
	if r, ok := t.Rename(); ok {
		summary.FolderRename = new(rename(r))
	}
	return summary
}
