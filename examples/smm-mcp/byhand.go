package main

import (
	"fmt"

	"github.com/folderkit/folderkit/examples/internal/shell"
	"github.com/folderkit/folderkit/mcpadapter"
	"github.com/folderkit/folderkit/renametask"
	"github.com/folderkit/folderkit/smm/osfs"
)

// byHand gives the smmctl commands with which a person can review a plan and
// carry it out.
func byHand(stateDir string, soleWriter bool) func(mcpadapter.Pending) string {
	var flags string
	if stateDir != "" {
		// The person's terminal has another working folder.
		if resolved, err := new(osfs.FS).Resolve(stateDir); err == nil {
			stateDir = resolved
		}
		flags = " -state " + shell.Quote(stateDir)
	}
	return func(p mcpadapter.Pending) string {
		command := "apply" + flags
		if p.Action == renametask.Undo {
			command = "undo" + flags
		}
		if p.Undo.SkipMissing {
			command += " -skip-missing"
		}
		if soleWriter {
			command += " -sole-writer"
		}
		return fmt.Sprintf("The person can review it and carry it out in a terminal:\n  smmctl show%s %s\n  smmctl %s %[2]s", flags, p.Task.ID, command)
	}
}
