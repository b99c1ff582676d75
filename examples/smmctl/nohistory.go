package main

import (
	"context"
	"errors"

	"github.com/folderkit/folderkit/renametask"
	"github.com/folderkit/folderkit/smm"
)

// noHistory stands in for a state folder that has never been used, so that a command
// which only looks need not make one.
type noHistory struct{}

func (noHistory) Commit(context.Context, renametask.Change) error {
	return errors.New("this command stores nothing")
}

func (noHistory) Metadata(context.Context, string) (smm.Metadata, error) {
	return smm.Metadata{}, smm.ErrNotRecognized
}

func (noHistory) Task(context.Context, string) (renametask.Task, error) {
	return renametask.Task{}, renametask.ErrTaskNotFound
}

func (noHistory) Plan(context.Context, string, renametask.Action) (renametask.Plan, error) {
	return renametask.Plan{}, renametask.ErrTaskNotFound
}

func (noHistory) Tasks(context.Context, renametask.Query, string, int) ([]renametask.Task, error) {
	return nil, nil
}

func (noHistory) Count(context.Context, renametask.Query) (int, error)          { return 0, nil }
func (noHistory) Entries(context.Context, string) ([]smm.Rename, error)         { return nil, nil }
func (noHistory) Recognized(context.Context, string) ([]smm.MediaFolder, error) { return nil, nil }
func (noHistory) Lock(context.Context) (unlock func(), err error)               { return func() {}, nil }
func (noHistory) Files() []string                                               { return nil }
