package mailfolders

import (
	"errors"
	"fmt"
	"time"
)

// Reasons for a [Problem], to test with [errors.Is]. Sources wrap them too.
var (
	// ErrCredentials means that a password or token is missing or was refused.
	ErrCredentials = errors.New("cannot sign in")
	// ErrSignInNeeded means that the person must sign in themselves, in a
	// browser. Each program has its own way to start that: see [Lister.Advise].
	ErrSignInNeeded = errors.New("a new sign-in is needed")
	// ErrTimeout means that the account did not answer in time.
	ErrTimeout = errors.New("timed out")
	// ErrTooDeep means that a path has more than [MaxDepth] elements.
	ErrTooDeep = fmt.Errorf("folders are nested more than %d deep", MaxDepth)
	// ErrTooMany means that the account has more than [MaxFolders] folders.
	ErrTooMany = fmt.Errorf("the account has more than %d folders", MaxFolders)
	// ErrCycle means that a folder is inside itself.
	ErrCycle = errors.New("a folder is inside itself")
	// ErrBadListing means that a source's answer cannot be understood.
	ErrBadListing = errors.New("malformed folder list")
)

// ErrAllFailed is returned when none of the wanted accounts could be read. The
// error also wraps each account's [Problem].
var ErrAllFailed = errors.New("no mail account could be read")

// A Problem is an account, or a part of one, that could not be read.
type Problem struct {
	// Account is the address, or the name of a [MultiSource] that could not
	// say which accounts it has.
	Account string
	Err     error
	// Partial says that the account's other folders are listed.
	Partial bool
}

// maxGaps keeps a server that garbles every line from filling the answer.
const maxGaps = 10

// gapProblems turns a listing's gaps into problems.
func gapProblems(account string, gaps []error) []Problem {
	var problems []Problem
	for i, gap := range gaps {
		if i == maxGaps {
			rest := fmt.Errorf("%d more problems are not shown", len(gaps)-maxGaps)
			return append(problems, Problem{Account: account, Err: rest, Partial: true})
		}
		problems = append(problems, Problem{Account: account, Err: gap, Partial: true})
	}
	return problems
}

// Error returns the account and the cause, on one printable line.
func (p Problem) Error() string { return printable(p.Account + ": " + p.Err.Error()) }

// Unwrap returns the cause.
func (p Problem) Unwrap() error { return p.Err }

func allFailed(problems []Problem) error {
	errs := make([]error, len(problems))
	for i, p := range problems {
		errs[i] = p
	}
	return fmt.Errorf("%w:\n%w", ErrAllFailed, errors.Join(errs...))
}

// timedOut keeps a source's own advice if it wrapped [ErrTimeout]. Any other
// error is only the echo of the closed connection.
func timedOut(limit time.Duration, err error) error {
	if errors.Is(err, ErrTimeout) {
		return err
	}
	return fmt.Errorf("%w after %v; check that the account can be reached, or allow it more time", ErrTimeout, limit)
}
