package mcpadapter

import (
	"context"
	"path/filepath"
	"slices"

	"golang.org/x/sync/semaphore"

	"github.com/folderkit/folderkit/mcpadapter/internal/admission"
	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/disk"
)

// About the memory that a call needs, in bytes, for each file of its task and for
// each name that it lists or reads.
const (
	costOfEntry   = 1500
	costOfListing = 300
	costOfReading = 1500
)

// A scope is what a call's arguments say that it is about.
type scope struct {
	taskID  string
	folders []string // as they were typed

	// costOfName is set if the call scans the folders, and so learns its size as it goes.
	costOfName int64
}

// bindScoped is bind for a tool that works on a task or on folders. Its calls wait
// for earlier ones about the same, and for memory if they are large.
func bindScoped[In interface{ scope() scope }, Out any](m mediaTools, s spec, f func(context.Context, In) (Out, error)) tool {
	s.namesSubjects = s.effect != reads
	return bind(s, func(ctx context.Context, in In) (out Out, err error) {
		ctx, err = m.admit(ctx, in.scope())
		if err != nil {
			return out, err
		}
		return f(ctx, in)
	})
}

// admit touches no disk, so that a call about a hung one gets as far as saying so.
func (m mediaTools) admit(ctx context.Context, sc scope) (context.Context, error) {
	ticket := admission.From(ctx)
	var entries int
	if sc.taskID != "" {
		task, err := m.tasks.Task(ctx, sc.taskID)
		if err != nil {
			return ctx, err
		}
		sc.taskID, sc.folders, entries = task.ID, task.Touches(), task.Files+task.Sidecars
	}
	if err := ticket.Turn.About(ctx, m.subjects(sc)...); err != nil {
		return ctx, err
	}
	if sc.costOfName > 0 {
		return disk.WithMeter(ctx, func(names int) error { return ticket.Use(ctx, int64(names)*sc.costOfName) }), nil
	}
	return ctx, ticket.Use(ctx, int64(entries)*costOfEntry)
}

// subjects returns none, which stands for everything, if only the disk could say
// where one of the folders is.
func (m mediaTools) subjects(sc scope) []string {
	var subjects []string
	for _, folder := range sc.folders {
		folder = filepath.Clean(folder)
		if _, inLibrary := m.tasks.Library().Root(folder); !inLibrary {
			return nil
		}
		subjects = append(subjects, disk.Fold(folder))
	}
	if sc.taskID != "" {
		subjects = append(subjects, sc.taskID)
	}
	return subjects
}

// metadataReaders bounds how many folders' metadata are decoded at once. Their size
// is not known beforehand, and the work takes moments.
var metadataReaders = semaphore.NewWeighted(2)

func (m mediaTools) storedMetadata(ctx context.Context, folder string) (smm.Metadata, error) {
	// If the disk hangs, it does so here, with nothing held. Metadata reports any failure.
	_, _ = m.tasks.Library().FolderExists(ctx, folder)
	if err := metadataReaders.Acquire(ctx, 1); err != nil {
		return smm.Metadata{}, err
	}
	defer metadataReaders.Release(1)
	return m.tasks.Metadata(ctx, folder)
}

func (a taskArgs) scope() scope         { return scope{taskID: a.TaskID} }
func (a folderArgs) scope() scope       { return scope{folders: []string{a.Path}} }
func (a mediaFolderArgs) scope() scope  { return scope{folders: []string{a.MediaFolderPath}} }
func (a renameFolderArgs) scope() scope { return scope{folders: []string{a.From, a.To}} }

func (a listFilesArgs) scope() scope {
	return scope{folders: []string{a.Path}, costOfName: costOfListing}
}
func (a recognizeArgs) scope() scope {
	return scope{folders: []string{a.Path}, costOfName: costOfReading}
}
func (a suggestArgs) scope() scope {
	return scope{folders: []string{a.MediaFolderPath}, costOfName: costOfReading}
}

func (a filingArgs) scope() scope {
	folders := slices.DeleteFunc([]string{a.From, a.TVFolder, a.MovieFolder}, func(path string) bool { return path == "" })
	return scope{folders: folders, costOfName: costOfReading}
}
