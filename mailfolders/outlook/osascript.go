package outlook

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"time"
)

//go:embed facts.applescript
var script string

// idsPerRun keeps a command line far below the system's limit.
const idsPerRun = 5000

// survey asks about Outlook as a whole. New Outlook would answer too, but with
// no accounts and only empty local folders.
func survey(ctx context.Context, request string) (facts, error) {
	// The setting is absent, and the command fails, if New Outlook was never on.
	out, _ := run(ctx, "defaults", "read", bundleID, "IsRunningNewOutlook")
	if strings.TrimSpace(out) == "1" {
		return facts{}, errNewOutlook
	}
	return ask(ctx, request)
}

// ask runs the script once.
func ask(ctx context.Context, request string, args ...string) (facts, error) {
	f := newFacts()
	err := f.add(ctx, request, args)
	return f, err
}

// askEach asks about each of the folders, in as few runs as will do.
func askEach(ctx context.Context, request string, ids []string) (facts, error) {
	f := newFacts()
	for some := range slices.Chunk(ids, idsPerRun) {
		if err := f.add(ctx, request, some); err != nil {
			return facts{}, err
		}
	}
	return f, nil
}

func (f *facts) add(ctx context.Context, request string, args []string) error {
	out, err := run(ctx, "osascript", append([]string{"-e", script, request}, args...)...)
	switch {
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		// The context's error is for errors.Is. Its words would add nothing.
		return fmt.Errorf("%w%.0w", errTimeout, ctx.Err())
	case ctx.Err() != nil:
		return ctx.Err()
	case err != nil:
		return explain(err)
	}
	return f.parse(out)
}

func run(ctx context.Context, program string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, program, args...)
	// A process that it started may keep its output open after it is killed.
	cmd.WaitDelay = 100 * time.Millisecond
	out, err := cmd.Output()
	if errors.Is(err, exec.ErrWaitDelay) {
		err = nil // it succeeded, and the last line shows whether its answer is whole
	}
	return string(out), err
}
