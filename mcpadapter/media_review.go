package mcpadapter

import (
	"context"
	"errors"
	"strconv"
	"strings"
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
	Renames         []rename         `json:"renames" jsonschema_description:"The entries, then their sidecars, relative to the folder. A folder's own rename is absolute."`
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
	preview, done, err := paging(m.snapshot, snapshotKey{taskID: task.ID, revision: task.Revision}, in.After, func() (renametask.Preview, error) {
		return m.tasks.Preview(ctx, task.ID)
	})
	if err != nil {
		return previewResult{}, err
	}
	p := newPager(in.After)
	out := previewResult{
		TaskID:          preview.Task.ID,
		State:           preview.Task.State,
		MediaFolderPath: preview.Task.Folder,
		ConflictCount:   len(preview.Conflicts),
	}
	out.Conflicts = take(p, preview.Conflicts, pageBytes/2, func(c renametask.Conflict) conflict {
		return conflict{rename(c.Rename), c.Err.Error()}
	})
	out.Renames = take(p, preview.Renames, pageBytes, newRename)
	out.page, err = p.finish(len(preview.Renames))
	done(out.page)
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
	FolderRename    *rename          `json:"folderRename,omitempty" jsonschema_description:"Present if the task renames the folder itself."`
	FileCount       int              `json:"fileCount"`
	SidecarCount    int              `json:"sidecarCount"`
	CreatedAt       string           `json:"createdAt"`
	UpdatedAt       string           `json:"updatedAt"`
}

// maxTasks short summaries about fill a page.
const maxTasks = pageBytes / 160

func (m mediaTools) listRenameTasks(ctx context.Context, in historyArgs) (historyResult, error) {
	// The cursor is the last task and the total, which only the first page counts.
	last, counted, _ := strings.Cut(in.After, "/")
	tasks, total, err := m.tasks.Tasks(ctx, renametask.ListOptions{Folder: in.MediaFolderPath, After: last, Limit: maxTasks + 1})
	if in.After != "" && (err == nil || errors.Is(err, renametask.ErrTaskNotFound)) {
		if n, atoiErr := strconv.Atoi(counted); err == nil && atoiErr == nil {
			total = n
		} else {
			return historyResult{}, errCursor
		}
	}
	out := historyResult{page: page{Total: total}}
	out.Tasks, _ = fit(tasks[:min(len(tasks), maxTasks)], pageBytes, newTaskSummary)
	if n := len(out.Tasks); n < len(tasks) {
		out.Next = tasks[n-1].ID + "/" + strconv.Itoa(total)
	}
	return out, err
}

func newTaskSummary(t renametask.Task) taskSummary {
	summary := taskSummary{
		TaskID:          t.ID,
		State:           t.State,
		MediaFolderPath: t.Folder,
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
