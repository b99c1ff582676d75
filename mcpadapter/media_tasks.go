package mcpadapter

import (
	"context"

	"github.com/folderkit/folderkit/renametask"
	"github.com/folderkit/folderkit/smm"
)

type taskArgs struct {
	TaskID string `json:"taskId" jsonschema_description:"The task's ID."`
}

type taskResult struct {
	Success bool   `json:"success"`
	TaskID  string `json:"taskId"`
}

type mediaFolderArgs struct {
	MediaFolderPath string `json:"mediaFolderPath" jsonschema_description:"Absolute path of a recognized folder."`
}

type beginArgs struct {
	mediaFolderArgs
	Sidecars *bool `json:"sidecars,omitempty" jsonschema:"default=true" jsonschema_description:"Subtitles, .nfo and artwork follow their video without being added."`
}

type beginResult struct {
	taskResult
	MediaFolderPath string `json:"mediaFolderPath"`
}

func (m mediaTools) beginRenameTask(ctx context.Context, in beginArgs) (beginResult, error) {
	task, err := m.tasks.Begin(ctx, in.MediaFolderPath, renametask.BeginOptions{LeaveSidecars: in.Sidecars != nil && !*in.Sidecars})
	return beginResult{taskResult{true, task.ID}, task.Folder}, err
}

type entry struct {
	From string `json:"from" jsonschema_description:"The file's path now: relative to the task's folder, or absolute."`
	To   string `json:"to" jsonschema_description:"Its new path in that folder, with any subfolder and the extension."`
}

type addArgs struct {
	taskArgs
	entry
}

func (m mediaTools) addRenameFile(ctx context.Context, in addArgs) (taskResult, error) {
	return taskResult{true, in.TaskID}, m.tasks.Add(ctx, in.TaskID, smm.Rename(in.entry))
}

type addManyArgs struct {
	taskArgs
	Renames []entry `json:"renames" jsonschema_description:"The renames to add."`
}

func (m mediaTools) addRenameFiles(ctx context.Context, in addManyArgs) (taskResult, error) {
	renames := convert(in.Renames, func(e entry) smm.Rename { return smm.Rename(e) })
	return taskResult{true, in.TaskID}, m.tasks.Add(ctx, in.TaskID, renames...)
}

type removeArgs struct {
	taskArgs
	From string `json:"from" jsonschema_description:"The entry's from."`
}

func (m mediaTools) removeRenameFile(ctx context.Context, in removeArgs) (taskResult, error) {
	return taskResult{true, in.TaskID}, m.tasks.Remove(ctx, in.TaskID, in.From)
}

func (m mediaTools) cancelRenameTask(ctx context.Context, in taskArgs) (taskResult, error) {
	return taskResult{true, in.TaskID}, m.tasks.Cancel(ctx, in.TaskID)
}

type endResult struct {
	taskResult
	FileCount    int `json:"fileCount" jsonschema_description:"The task's entries."`
	SidecarCount int `json:"sidecarCount" jsonschema_description:"The files that followed them."`
}

func (m mediaTools) endRenameTask(ctx context.Context, in taskArgs) (endResult, error) {
	task, err := m.mover(ctx, renametask.UndoOptions{}).End(ctx, in.TaskID)
	return endResult{taskResult{true, task.ID}, task.Files, task.Sidecars}, err
}

type undoArgs struct {
	taskArgs
	SkipMissing bool `json:"skipMissing,omitempty" jsonschema_description:"Leave out files that are gone or have changed, and move the rest back."`
}

type undoResult struct {
	taskResult
	FileCount int `json:"fileCount" jsonschema_description:"The entries that were moved back."`
}

func (m mediaTools) undoRenameTask(ctx context.Context, in undoArgs) (undoResult, error) {
	options := renametask.UndoOptions{SkipMissing: in.SkipMissing}
	task, err := m.mover(ctx, options).Undo(ctx, in.TaskID, options)
	return undoResult{taskResult{true, task.ID}, task.Restored}, err
}

type renameFolderArgs struct {
	From string `json:"from" jsonschema_description:"Absolute path of the folder."`
	To   string `json:"to" jsonschema_description:"Its new absolute path, which must be free."`
}

type renameFolderResult struct {
	Renamed bool `json:"renamed"`
	rename
	TaskID string `json:"taskId"`
}

func (m mediaTools) renameFolder(ctx context.Context, in renameFolderArgs) (renameFolderResult, error) {
	task, err := m.mover(ctx, renametask.UndoOptions{}).RenameFolder(ctx, in.From, in.To)
	r, _ := task.Rename()
	return renameFolderResult{true, rename(r), task.ID}, err
}
