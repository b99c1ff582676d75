package mailfolders_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"

	mf "github.com/folderkit/folderkit/mailfolders"
	"github.com/folderkit/folderkit/mailfolders/sourcetest"
)

// sourceFunc is a source that cannot even see its context.
type sourceFunc struct {
	name    string
	folders func(mf.Query) (mf.Listing, error)
}

func (s sourceFunc) Name() string { return s.name }

func (s sourceFunc) Folders(_ context.Context, q mf.Query) (mf.Listing, error) { return s.folders(q) }

func slow(name string, d time.Duration) mf.Source {
	return sourceFunc{name, func(mf.Query) (mf.Listing, error) {
		time.Sleep(d)
		return mf.Listing{Folders: []mf.Folder{at("A")}}, nil
	}}
}

// program is a MultiSource that records what it is asked.
type program struct {
	accounts []string
	err      error

	mu    sync.Mutex
	asked []string
}

func (p *program) note(what string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.asked = append(p.asked, what)
}

func (*program) Name() string { return "Program" }

func (p *program) Accounts(context.Context) ([]string, error) {
	p.note("accounts")
	return p.accounts, p.err
}

func (p *program) FolderNames(context.Context) ([]string, error) {
	return []string{"A", "A", "Local"}, p.err
}

func (p *program) Folders(_ context.Context, q mf.Query) (mf.Listing, error) {
	p.note(q.Account)
	return mf.Listing{Folders: []mf.Folder{at("A")}}, nil
}

func TestAccountFilter(t *testing.T) {
	broken := errors.New("broken")
	for _, tt := range []struct {
		name, filter string
		programErr   error
		wantText     string
		wantAsked    []string
	}{
		{"none", "", nil, "Found 3 folders:\n\nA (p1@x)\nA (p2@x)\nA (Own@x)", []string{"Own@x", "accounts", "p1@x", "p2@x"}},
		{"a source of its own", " oWN@X ", nil, "Found 1 folders:\n\nA (Own@x)", []string{"Own@x"}},
		{"an account of a program", "P2@x", nil, "Found 1 folders:\n\nA (p2@x)", []string{"accounts", "p2@x"}},
		{"no match", "own", nil, "No folders found.\n\nKnown accounts: p1@x, p2@x, Own@x", []string{"accounts"}},
		{"no match, and a program that cannot say", "p1@x", broken,
			"No folders found.\n\nKnown accounts: Own@x\n\nAccounts that could not be read:\nProgram: broken", []string{"accounts"}},
	} {
		t.Run(tt.name, func(t *testing.T) {
			p := &program{accounts: []string{"p1@x", "p2@x"}, err: tt.programErr}
			own := sourceFunc{"Own@x", func(q mf.Query) (mf.Listing, error) { return p.Folders(t.Context(), q) }}
			got, err := mf.NewLister(p, own).List(t.Context(), mf.Options{Account: tt.filter})
			if err != nil || got.Text() != tt.wantText {
				t.Errorf("got %q, %v\nwant %q", got.Text(), err, tt.wantText)
			}
			slices.Sort(p.asked)
			if diff := cmp.Diff(tt.wantAsked, p.asked); diff != "" {
				t.Errorf("contacted (-want +got):\n%s", diff)
			}
		})
	}
}

func TestOptionsReachTheSource(t *testing.T) {
	for opts, want := range map[mf.Options]mf.Query{
		{}: {Account: "me", SkipDeleted: true},
		{IncludeCounts: true, IncludeDeleted: true, Account: "ME"}: {Account: "me", Counts: true},
	} {
		var got mf.Query
		source := sourceFunc{"me", func(q mf.Query) (mf.Listing, error) { got = q; return mf.Listing{}, nil }}
		if _, err := mf.NewLister(source).List(t.Context(), opts); err != nil || got != want {
			t.Errorf("%+v: asked %+v, %v; want %+v", opts, got, err, want)
		}
	}
}

func TestAccountsAreReadSideBySideAndShownInOrder(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		start := time.Now()
		got, err := mf.NewLister(slow("a", 3*time.Second), slow("b", time.Second), slow("c", 2*time.Second)).List(t.Context(), mf.Options{})
		if want := []string{"A (a)", "A (b)", "A (c)"}; err != nil || !slices.Equal(want, lines(got.Rows)) {
			t.Errorf("got %v, %v; want %q", got.Rows, err, want)
		}
		if took := time.Since(start); took != 3*time.Second {
			t.Errorf("took %v, want as long as the slowest", took)
		}
	})
}

func TestHangingAccountIsAProblem(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		defer time.Sleep(time.Hour) // lets the abandoned source finish
		start := time.Now()
		got, err := mf.NewLister(slow("hung", time.Hour), slow("fine", 0)).List(t.Context(), mf.Options{})
		if err != nil || len(got.Rows) != 1 || len(got.Problems) != 1 || !errors.Is(got.Problems[0], mf.ErrTimeout) {
			t.Errorf("got %+v, %v; want one row and a time-out", got, err)
		}
		if took := time.Since(start).Truncate(time.Second); took != mf.DefaultTimeout {
			t.Errorf("took %v, want %v", took, mf.DefaultTimeout)
		}
	})
}

func TestCancellationIsHonouredAtOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		defer time.Sleep(time.Hour)
		ctx, cancel := context.WithCancel(t.Context())
		time.AfterFunc(time.Second, cancel)
		start := time.Now()
		_, err := mf.NewLister(slow("hung", time.Hour), slow("fine", 0)).List(ctx, mf.Options{})
		if took := time.Since(start); !errors.Is(err, context.Canceled) || took != time.Second {
			t.Errorf("got %v after %v, want context.Canceled after 1s", err, took)
		}
	})
}

func TestCrashingSourceIsAProblem(t *testing.T) {
	crash := sourceFunc{"bad", func(mf.Query) (mf.Listing, error) { panic("oops") }}
	got, err := mf.NewLister(crash, slow("fine", 0)).List(t.Context(), mf.Options{})
	if err != nil || len(got.Rows) != 1 || !strings.HasSuffix(got.Text(), "bad: the source crashed: oops") {
		t.Errorf("got %q, %v", got.Text(), err)
	}
}

func TestAllFailed(t *testing.T) {
	down := errors.New("down")
	a, b := sourcetest.Memory{Address: "a", Err: mf.ErrCredentials}, &program{err: down}
	_, listErr := mf.NewLister(a, b).List(t.Context(), mf.Options{})
	_, namesErr := mf.NewLister(a, b).Names(t.Context())
	for _, err := range []error{listErr, namesErr} {
		for _, want := range []error{mf.ErrAllFailed, mf.ErrCredentials, down} {
			if !errors.Is(err, want) {
				t.Errorf("%v is not %v", err, want)
			}
		}
		if p, ok := errors.AsType[mf.Problem](err); !ok || p.Account != "a" {
			t.Errorf("%v does not wrap a's Problem", err)
		}
	}
	if _, err := mf.NewLister(a, slow("fine", 0)).List(t.Context(), mf.Options{Account: "a"}); !errors.Is(err, mf.ErrAllFailed) {
		t.Errorf("the only wanted account fails: got %v", err)
	}
}

func TestNames(t *testing.T) {
	got, err := mf.NewLister(
		account("a", at("Trash/Old")), &program{}, sourcetest.Memory{Address: "b", Err: errors.New("down")},
	).Names(t.Context())
	want := "Found 5 mail folders:\n\nTrash\nOld\nA\nA\nLocal\n\nAccounts that could not be read:\nb: down"
	if err != nil || got.Text() != want {
		t.Errorf("got %q, %v\nwant %q", got.Text(), err, want)
	}
}

func TestGapsAreProblemsBesideTheRows(t *testing.T) {
	partly := account("a", at("Inbox"))
	partly.Listing.Gaps = slices.Repeat([]error{mf.ErrBadListing}, 25)
	lister := mf.NewLister(partly, sourcetest.Memory{Address: "b", Err: mf.ErrTimeout})
	problems := "\n\nAccounts that could not be read:\nb: timed out\n\nAccounts that could be read only in part:" +
		strings.Repeat("\na: malformed folder list", 10) + "\na: 15 more problems are not shown"

	got, err := lister.List(t.Context(), mf.Options{})
	if diff := cmp.Diff("Found 1 folders:\n\nInbox (a) [inbox]"+problems, got.Text()); err != nil || diff != "" {
		t.Errorf("List: error %v (-want +got):\n%s", err, diff)
	}
	names, err := lister.Names(t.Context())
	if diff := cmp.Diff("Found 1 mail folders:\n\nInbox"+problems, names.Text()); err != nil || diff != "" {
		t.Errorf("Names: error %v (-want +got):\n%s", err, diff)
	}
}

func TestAdviceIsAddedToTheProblem(t *testing.T) {
	lister := mf.NewLister(sourcetest.Memory{Address: "a", Err: mf.ErrSignInNeeded})
	lister.Advise = func(p mf.Problem) string { return "open the settings of " + p.Account }
	_, err := lister.List(t.Context(), mf.Options{})
	if !errors.Is(err, mf.ErrSignInNeeded) || !strings.HasSuffix(err.Error(), "a: a new sign-in is needed; open the settings of a") {
		t.Errorf("got %v", err)
	}
}
