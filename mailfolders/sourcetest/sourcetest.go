// Package sourcetest checks that a [mailfolders.Source] behaves as the others
// do. A driver's test builds real mailboxes for [Run]:
//
//	func TestConformance(t *testing.T) {
//		sourcetest.Run(t, sourcetest.Harness{New: newMailbox, MarksRoles: true})
//	}
//
// It also has [Memory], a source for other code's tests.
package sourcetest

import (
	"context"
	"errors"
	"slices"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/folderkit/folderkit/mailfolders"
)

// A Harness builds mailboxes, and says what its kind of server can represent.
// Checks that need more than that are skipped.
type Harness struct {
	// New makes a fresh account with this address that holds exactly these
	// folders, and returns its source. The first folder is always the inbox,
	// with the path {"Inbox"}. Parents come before children.
	New func(t *testing.T, address string, folders []Folder) mailfolders.Source

	// CanName reports whether a folder can have this name, which one that
	// holds the server's delimiter cannot. Nil means that any can.
	CanName func(name string) bool

	// MarksRoles says that New can make the server mark [Folder.Role]. Without
	// it, the inbox is the only folder that is given a role.
	MarksRoles bool

	// HasContainers says that New can make a [Folder.Container].
	HasContainers bool

	// KeepsOrder says that the source reports siblings in the order given.
	KeepsOrder bool
}

// A Folder is one for [Harness.New] to make.
type Folder struct {
	Path []string
	// Role is for the server to mark. It is never [mailfolders.Archive], which
	// not every server that marks the others has.
	Role mailfolders.Role
	// Container marks a parent that cannot hold mail.
	Container bool
	// Total is the number of messages, of which Unread are unread.
	Total, Unread int
}

const address = "Nick@work.example"

// Run runs the conformance suite as subtests of t.
func Run(t *testing.T, h Harness) {
	for _, s := range scenarios(h) {
		t.Run(s.name, func(t *testing.T) {
			if s.needs != "" {
				t.Skip("the server has no " + s.needs)
			}
			s.run(t, h)
		})
	}
	t.Run("counts nothing unless asked", h.testNoCounts)
	t.Run("account filter", h.testAccountFilter)
	t.Run("cancelled context", h.testCancelled)
	t.Run("concurrent calls", h.testConcurrent)
}

// run lists the scenario's mailbox under every combination of options.
func (s scenario) run(t *testing.T, h Harness) {
	folders := make([]Folder, len(s.entries))
	for i, e := range s.entries {
		folders[i] = e.Folder
	}
	lister := mailfolders.NewLister(h.New(t, address, folders))
	for _, opts := range []mailfolders.Options{
		{}, {IncludeCounts: true}, {IncludeDeleted: true}, {IncludeCounts: true, IncludeDeleted: true},
	} {
		got, err := lister.List(t.Context(), opts)
		if err != nil {
			t.Fatalf("List(%+v): %v", opts, err)
		}
		want := s.want(opts)
		if !s.ordered {
			sortByPath(want.Rows)
			sortByPath(got.Rows)
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("List(%+v) (-want +got):\n%s", opts, diff)
		}
	}

	flat, err := lister.Names(t.Context())
	if err != nil {
		t.Fatalf("Names: %v", err)
	}
	var want []string
	for _, f := range folders {
		want = append(want, f.Path[len(f.Path)-1])
	}
	slices.Sort(want)
	slices.Sort(flat.Names)
	if diff := cmp.Diff(want, flat.Names); diff != "" {
		t.Errorf("Names (-want +got):\n%s", diff)
	}
}

func (s scenario) want(opts mailfolders.Options) mailfolders.Result {
	var res mailfolders.Result
	for _, e := range s.entries {
		if e.deleted && !opts.IncludeDeleted {
			continue
		}
		row := mailfolders.Row{Path: e.Path, Account: address, Role: e.shownAs}
		if opts.IncludeCounts && !e.Container {
			row.Counts = &mailfolders.Counts{Total: e.Total, Unread: e.Unread}
		}
		res.Rows = append(res.Rows, row)
	}
	if s.wantOrder != nil {
		slices.SortFunc(res.Rows, func(a, b mailfolders.Row) int {
			return slices.Index(s.wantOrder, a.Path[len(a.Path)-1]) - slices.Index(s.wantOrder, b.Path[len(b.Path)-1])
		})
	}
	return res
}

func sortByPath(rows []mailfolders.Row) {
	slices.SortFunc(rows, func(a, b mailfolders.Row) int { return slices.Compare(a.Path, b.Path) })
}

func (h Harness) small(t *testing.T) mailfolders.Source {
	return h.New(t, address, []Folder{inbox().Folder, custom("People").holding(2, 1).Folder})
}

func (h Harness) testNoCounts(t *testing.T) {
	listing, err := h.small(t).Folders(t.Context(), mailfolders.Query{Account: address})
	if err != nil || len(listing.Folders) == 0 {
		t.Fatalf("Folders = %v, %v; want some", listing, err)
	}
	for _, f := range listing.Folders {
		if f.Counts != nil {
			t.Errorf("%q was counted", f.Path)
		}
	}
}

func (h Harness) testAccountFilter(t *testing.T) {
	lister := mailfolders.NewLister(h.small(t))
	got, err := lister.List(t.Context(), mailfolders.Options{Account: "nick@WORK.example"})
	if err != nil || len(got.Rows) != 2 {
		t.Errorf("the address in another case: got %v, %v; want 2 rows", got, err)
	}
	got, err = lister.List(t.Context(), mailfolders.Options{Account: `x" & (do shell script "true") & "`})
	if diff := cmp.Diff(mailfolders.Result{KnownAccounts: []string{address}}, got); err != nil || diff != "" {
		t.Errorf("another address: error %v (-want +got):\n%s", err, diff)
	}
}

func (h Harness) testCancelled(t *testing.T) {
	source := h.small(t)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := source.Folders(ctx, mailfolders.Query{Account: address}); !errors.Is(err, context.Canceled) {
		t.Errorf("Folders: got %v, want context.Canceled", err)
	}
}

func (h Harness) testConcurrent(t *testing.T) {
	lister := mailfolders.NewLister(h.small(t))
	var wg sync.WaitGroup
	for range 4 {
		wg.Go(func() {
			got, err := lister.List(t.Context(), mailfolders.Options{IncludeCounts: true})
			if err != nil || len(got.Rows) != 2 {
				t.Errorf("List = %v, %v; want 2 rows", got, err)
			}
		})
	}
	wg.Wait()
}
