package mailfolders

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"
)

// DefaultTimeout is how long an account may take unless [Lister.Timeout] says
// otherwise. It is short enough for the other accounts' folders to arrive
// before an MCP client gives up, which most do after a minute.
const DefaultTimeout = 30 * time.Second

// A Lister lists the folders of several accounts. It keeps nothing between
// calls, and is safe for concurrent use.
type Lister struct {
	// Timeout limits each call to a source. Zero means [DefaultTimeout]. Set
	// it before the first use.
	Timeout time.Duration

	sources []Source
}

// NewLister returns a Lister that shows the sources' accounts in this order.
func NewLister(sources ...Source) *Lister {
	return &Lister{sources: slices.Clone(sources)}
}

// Options choose what [Lister.List] shows. The zero value shows every account,
// without counts and without what is under the trash folder.
type Options struct {
	// IncludeCounts fills in [Row.Counts], which is slower.
	IncludeCounts bool

	// IncludeDeleted shows the folders under the trash folder. The trash
	// folder itself is always shown.
	IncludeDeleted bool

	// Account, unless empty, is the one address to show, in any letter case.
	// No other account is contacted, and a [MultiSource] is asked whether it
	// has the address only if no other source has it.
	Account string
}

// A Row is one folder.
type Row struct {
	// Path holds the names from the top-level folder down to this one.
	Path    []string
	Account string
	// Role is empty for a custom folder.
	Role Role
	// Counts is nil unless they were asked for, the folder can hold mail and
	// the server gave them.
	Counts *Counts
}

// A Result is the answer of [Lister.List].
type Result struct {
	// Rows come account by account, parents before children.
	Rows []Row
	// Problems are the accounts that could not be read.
	Problems []Problem
	// KnownAccounts is set only when [Options.Account] matches none of them.
	KnownAccounts []string
}

// A NamesResult is the answer of [Lister.Names].
type NamesResult struct {
	// Names are the folders' own names, without their parents'. They may repeat.
	Names []string
	// Problems are the accounts that could not be read.
	Problems []Problem
}

// List reads the accounts side by side and returns their folders with full
// paths. An account that fails or hangs becomes a [Problem] while the others
// are listed. The error is [ErrAllFailed] if every wanted account fails, or
// the context's if that ends first.
func (l *Lister) List(ctx context.Context, opts Options) (Result, error) {
	opts.Account = strings.TrimSpace(opts.Account)
	readings := slices.Concat(sideBySide(l.candidates(opts), func(s Source) []reading {
		return l.readSource(ctx, s, opts)
	})...)
	if err := ctx.Err(); err != nil {
		return Result{}, err
	}

	var res Result
	var others []string
	matched, succeeded := false, false
	for _, r := range readings {
		switch {
		case !opts.wants(r.account) && r.err == nil:
			others = append(others, r.account)
		case r.err != nil:
			res.Problems = append(res.Problems, Problem{r.account, r.err})
			matched = matched || opts.wants(r.account)
		default:
			res.Rows = append(res.Rows, r.rows...)
			matched, succeeded = true, true
		}
	}
	if !matched {
		res.KnownAccounts = others
	}
	if !succeeded && len(res.Problems) > 0 && len(res.KnownAccounts) == 0 {
		return Result{}, allFailed(res.Problems)
	}
	return res, nil
}

// Names returns the flat list of every folder's own name: deleted ones too,
// and those of a [MultiSource] that belong to no account. It fails as
// [Lister.List] does.
func (l *Lister) Names(ctx context.Context) (NamesResult, error) {
	parts := sideBySide(l.sources, func(s Source) NamesResult {
		names, err := l.readNames(ctx, s)
		if err != nil {
			return NamesResult{Problems: []Problem{{s.Name(), err}}}
		}
		return NamesResult{Names: names}
	})
	if err := ctx.Err(); err != nil {
		return NamesResult{}, err
	}
	var res NamesResult
	for _, part := range parts {
		res.Names = append(res.Names, part.Names...)
		res.Problems = append(res.Problems, part.Problems...)
	}
	if len(res.Problems) > 0 && len(res.Problems) == len(parts) {
		return NamesResult{}, allFailed(res.Problems)
	}
	return res, nil
}

func (o Options) wants(account string) bool {
	return o.Account == "" || fold(o.Account) == fold(account)
}

// candidates leaves out mail programs when the wanted account is a source of
// its own: asking a program for its accounts may start it.
func (l *Lister) candidates(opts Options) []Source {
	named := slices.DeleteFunc(slices.Clone(l.sources), func(s Source) bool {
		_, multi := s.(MultiSource)
		return multi || !opts.wants(s.Name())
	})
	if opts.Account == "" || len(named) == 0 {
		return l.sources
	}
	return named
}

// A reading is what became of one account. One that is not wanted has neither
// rows nor an error.
type reading struct {
	account string
	rows    []Row
	err     error
}

func (l *Lister) readSource(ctx context.Context, s Source, opts Options) []reading {
	accounts := []string{s.Name()}
	if multi, ok := s.(MultiSource); ok {
		var err error
		if accounts, err = within(ctx, l.Timeout, multi.Accounts); err != nil {
			return []reading{{account: s.Name(), err: err}}
		}
	}
	return sideBySide(accounts, func(account string) reading {
		r := reading{account: account}
		if opts.wants(account) {
			r.rows, r.err = l.readRows(ctx, s, Query{Account: account, Counts: opts.IncludeCounts, SkipDeleted: !opts.IncludeDeleted})
		}
		return r
	})
}

func (l *Lister) readRows(ctx context.Context, s Source, q Query) ([]Row, error) {
	return within(ctx, l.Timeout, func(ctx context.Context) ([]Row, error) {
		listing, err := s.Folders(ctx, q)
		if err != nil {
			return nil, err
		}
		t, err := newTree(listing)
		if err != nil {
			return nil, err
		}
		return t.rows(q), nil
	})
}

func (l *Lister) readNames(ctx context.Context, s Source) ([]string, error) {
	if multi, ok := s.(MultiSource); ok {
		return within(ctx, l.Timeout, multi.FolderNames)
	}
	rows, err := l.readRows(ctx, s, Query{Account: s.Name()})
	names := make([]string, len(rows))
	for i, row := range rows {
		names[i] = row.Path[len(row.Path)-1]
	}
	return names, err
}

// sideBySide calls f on all inputs at once and returns the results in order.
func sideBySide[In, Out any](inputs []In, f func(In) Out) []Out {
	results := make([]Out, len(inputs))
	var wg sync.WaitGroup
	for i, in := range inputs {
		wg.Go(func() { results[i] = f(in) })
	}
	wg.Wait()
	return results
}

// lastWords is how long a source that has run out of time gets to say what it
// was waiting for.
const lastWords = 250 * time.Millisecond

// within calls a source with a time limit. It does not rely on the source to
// return, because a read of a dead network share cannot be interrupted.
func within[T any](parent context.Context, limit time.Duration, call func(context.Context) (T, error)) (T, error) {
	var zero T
	if err := parent.Err(); err != nil {
		return zero, err
	}
	if limit <= 0 {
		limit = DefaultTimeout
	}
	ctx, cancel := context.WithTimeout(parent, limit)
	defer cancel()

	type answer struct {
		value T
		err   error
	}
	done := make(chan answer, 1)
	go func() {
		// The caller cannot recover a panic on this goroutine, and one
		// account's must not end the program.
		defer func() {
			if r := recover(); r != nil {
				done <- answer{err: fmt.Errorf("the source crashed: %v", r)}
			}
		}()
		value, err := call(ctx)
		done <- answer{value, err}
	}()

	var a answer
	select {
	case a = <-done:
	case <-parent.Done():
		return zero, parent.Err()
	case <-time.After(limit + lastWords):
		a.err = context.DeadlineExceeded
	}
	if a.err != nil && ctx.Err() != nil {
		return zero, timedOut(limit, a.err)
	}
	return a.value, a.err
}
