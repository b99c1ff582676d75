package mailfolders

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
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

	// Advise, unless nil, gives a problem's next step in the words of the
	// program that lists, such as its command for [ErrSignInNeeded]. Whatever it
	// returns is added to the problem's message. Set it before the first use.
	Advise func(Problem) string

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
	// Problems are the accounts that could not be read, or only in part.
	Problems []Problem
	// KnownAccounts is set only when [Options.Account] matches none of them.
	KnownAccounts []string
}

// A NamesResult is the answer of [Lister.Names].
type NamesResult struct {
	// Names are the folders' own names, without their parents'. They may repeat.
	Names []string
	// Problems are the accounts that could not be read, or only in part.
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
		res.Rows = append(res.Rows, r.rows...)
		res.Problems = append(res.Problems, l.problems(r)...)
		switch {
		case opts.wants(r.account):
			matched = true
			succeeded = succeeded || r.err == nil
		case r.err == nil:
			others = append(others, r.account)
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
	readings := slices.Concat(sideBySide(l.sources, func(s Source) []reading {
		return l.readNames(ctx, s)
	})...)
	if err := ctx.Err(); err != nil {
		return NamesResult{}, err
	}

	var res NamesResult
	succeeded := false
	for _, r := range readings {
		for _, row := range r.rows {
			res.Names = append(res.Names, row.Path[len(row.Path)-1])
		}
		res.Problems = append(res.Problems, l.problems(r)...)
		succeeded = succeeded || r.err == nil
	}
	if !succeeded && len(res.Problems) > 0 {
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
	gaps    []error
	err     error
}

func (l *Lister) problems(r reading) []Problem {
	problems := gapProblems(r.account, r.gaps)
	if r.err != nil {
		problems = []Problem{{Account: r.account, Err: r.err}}
	}
	if l.Advise == nil {
		return problems
	}
	for i, p := range problems {
		if advice := l.Advise(p); advice != "" {
			problems[i].Err = fmt.Errorf("%w; %s", p.Err, advice)
		}
	}
	return problems
}

func (l *Lister) readSource(ctx context.Context, s Source, opts Options) []reading {
	accounts := []string{s.Name()}
	if multi, ok := s.(MultiSource); ok {
		var err error
		accounts, err = within(ctx, l.Timeout, multi.Accounts)
		if err != nil {
			return []reading{{account: s.Name(), err: err}}
		}
	}
	return sideBySide(accounts, func(account string) reading {
		if !opts.wants(account) {
			return reading{account: account}
		}
		return l.readAccount(ctx, s, Query{Account: account, Counts: opts.IncludeCounts, SkipDeleted: !opts.IncludeDeleted})
	})
}

func (l *Lister) readAccount(ctx context.Context, s Source, q Query) reading {
	r, err := within(ctx, l.Timeout, func(ctx context.Context) (reading, error) {
		listing, err := s.Folders(ctx, q)
		if err != nil {
			return reading{}, err
		}
		t, err := newTree(listing)
		if err != nil {
			return reading{}, err
		}
		return reading{rows: t.rows(q), gaps: listing.Gaps}, nil
	})
	r.account, r.err = q.Account, err
	return r
}

// readNames gives rows of which only the last element of the path is sure.
func (l *Lister) readNames(ctx context.Context, s Source) []reading {
	var names []string
	err := errors.ErrUnsupported
	if multi, ok := s.(MultiSource); ok {
		names, err = within(ctx, l.Timeout, multi.FolderNames)
	}
	switch {
	case errors.Is(err, errors.ErrUnsupported):
		return l.readSource(ctx, s, Options{IncludeDeleted: true})
	case err != nil:
		return []reading{{account: s.Name(), err: err}}
	}
	rows := make([]Row, len(names))
	for i := range names {
		rows[i].Path = names[i : i+1]
	}
	return []reading{{account: s.Name(), rows: rows}}
}
