package outlook_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/folderkit/folderkit/mailfolders"
	"github.com/folderkit/folderkit/mailfolders/outlook"
	"github.com/folderkit/folderkit/mailfolders/outlook/outlooktest"
	"github.com/folderkit/folderkit/mailfolders/sourcetest"
)

// standinDir holds the stand-ins for osascript and defaults.
var standinDir string

func TestMain(m *testing.M) {
	outlooktest.Main(func(dir string) {
		standinDir = dir
		m.Run()
	})
}

// A mac is the state that the stand-in answers from.
type mac struct {
	Accounts                []account
	Folders                 []folder
	Flat, Singly, New, Hang bool
	Stderr                  string
}

type account struct {
	Address string
	Top     []int
	Roles   map[mailfolders.Role]int
}

type folder struct {
	Name                *string
	Children            []int
	Total, Unread       int
	Uncountable, Closed bool
}

func named(name string, children ...int) folder { return folder{Name: &name, Children: children} }

// install makes m this test's Mac. The function returns the requests so far.
func (m mac) install(t testing.TB) (requests func() []string) {
	state := filepath.Join(t.TempDir(), "outlook.json")
	data, err := json.Marshal(m)
	if err = errors.Join(err, os.WriteFile(state, data, 0o600)); err != nil {
		t.Fatal(err)
	}
	t.Setenv("OUTLOOK_STANDIN", state)
	t.Setenv("PATH", standinDir)
	return func() []string {
		log, _ := os.ReadFile(state + ".log")
		return strings.Split(strings.TrimSpace(string(log)), "\n")
	}
}

func TestConformance(t *testing.T) {
	for name, kind := range map[string]mac{"top-level folders": {}, "flat folders": {Flat: true}, "one by one": {Singly: true}} {
		t.Run(name, func(t *testing.T) {
			if testing.Short() && (kind.Flat || kind.Singly) {
				t.Skip("starts hundreds of processes")
			}
			sourcetest.Run(t, sourcetest.Harness{
				MarksRoles: true, KeepsOrder: true,
				New: func(t *testing.T, address string, folders []sourcetest.Folder) mailfolders.Source {
					m, a := kind, account{Address: address, Roles: map[mailfolders.Role]int{}}
					for id, f := range folders {
						last := len(f.Path) - 1
						m.Folders = append(m.Folders, folder{Name: &f.Path[last], Total: f.Total, Unread: f.Unread})
						siblings := &a.Top
						if parent := slices.IndexFunc(folders, func(p sourcetest.Folder) bool { return slices.Equal(p.Path, f.Path[:last]) }); parent >= 0 {
							siblings = &m.Folders[parent].Children
						}
						*siblings = append(*siblings, id)
						a.Roles[f.Role] = id
					}
					m.Accounts = []account{a}
					m.install(t)
					return outlook.New()
				},
			})
		})
	}
}

// office has an Exchange account, an IMAP account whose folders hang from a
// nameless root, a POP account that delivers to a local folder, and a folder
// of no account.
func office() mac {
	return mac{
		Accounts: []account{
			{"work@x", []int{0, 1}, map[mailfolders.Role]int{"inbox": 0, "trash": 1, "junk": 1}},
			{"-imap@x", []int{4}, nil},
			{"pop@x", nil, map[mailfolders.Role]int{"inbox": 6}},
		},
		Folders: []folder{
			0: {Name: new("Post"), Total: 9, Unread: 2},
			1: named("Weg", 2), 2: named("2019", 3), 3: named("May"),
			4: {Children: []int{5}}, 5: {Name: new("Lists"), Uncountable: true},
			6: named("Local Inbox"), 7: named("Saved"),
		},
	}
}

func TestEveryKindOfAccount(t *testing.T) {
	office().install(t)
	lister := mailfolders.NewLister(outlook.New())
	got, err := lister.List(t.Context(), mailfolders.Options{IncludeCounts: true})
	want := `Found 4 folders:

Post (work@x) [inbox] - 9 emails, 2 unread
Weg (work@x) [trash] - 0 emails
Lists (-imap@x)
Local Inbox (pop@x) [inbox] - 0 emails`
	if diff := cmp.Diff(want, got.Text()); err != nil || diff != "" {
		t.Errorf("error %v (-want +got):\n%s", err, diff)
	}
	flat, err := lister.Names(t.Context())
	if diff := cmp.Diff([]string{"Post", "Weg", "2019", "May", "Lists", "Local Inbox", "Saved"}, flat.Names); err != nil || diff != "" {
		t.Errorf("Names: error %v (-want +got):\n%s", err, diff)
	}
}

func TestOnlyWhatIsWantedIsAsked(t *testing.T) {
	for opts, want := range map[mailfolders.Options][]string{
		{Account: "WORK@x"}:                       {"accounts", "account =work@x", "children 1"},
		{Account: "work@x", IncludeCounts: true}:  {"accounts", "account =work@x", "children 1", "totals 0 1"},
		{Account: "work@x", IncludeDeleted: true}: {"accounts", "account =work@x", "children 1", "children 2"},
		{Account: `" & quit & "`}:                 {"accounts"},
	} {
		requests := office().install(t)
		_, err := mailfolders.NewLister(outlook.New()).List(t.Context(), opts)
		if diff := cmp.Diff(want, requests()); err != nil || diff != "" {
			t.Errorf("%+v: error %v (-want +got):\n%s", opts, err, diff)
		}
	}
}

func TestOneClosedFolderCostsOnlyItsSubfolders(t *testing.T) {
	m := office()
	m.Folders[2].Closed = true
	m.install(t)
	got, err := mailfolders.NewLister(outlook.New()).List(t.Context(), mailfolders.Options{Account: "work@x", IncludeDeleted: true})
	if err != nil || len(got.Rows) != 3 || len(got.Problems) != 1 || !strings.Contains(got.Problems[0].Error(), `under "2019" are missing`) {
		t.Errorf("got %q, %v", got.Text(), err)
	}
}

func TestAccountsThatShareAnAddressAreOne(t *testing.T) {
	m := office()
	m.Accounts[2].Address, m.Accounts[2].Top, m.Accounts[2].Roles = "WORK@x", []int{7}, nil
	m.install(t)
	got, err := mailfolders.NewLister(outlook.New()).List(t.Context(), mailfolders.Options{Account: "work@x"})
	if want := "Found 3 folders:\n\nPost (work@x) [inbox]\nWeg (work@x) [trash]\nSaved (work@x)"; err != nil || got.Text() != want {
		t.Errorf("got %q, %v\nwant %q", got.Text(), err, want)
	}
}

func TestErrorsSayWhatToDo(t *testing.T) {
	const failed = "69:83: execution error: Microsoft Outlook got an error: "
	one := []account{{Address: "a@x", Top: []int{0}}}
	for _, tt := range []struct {
		name   string
		mac    mac
		want   error
		advice string
	}{
		{"permission denied", mac{Stderr: failed + "Keine Berechtigung (siehe Hilfe). (-1743)"}, outlook.ErrPermission, "Privacy & Security > Automation"},
		{"not running", mac{Stderr: failed + "Application isn’t running. (-600)"}, outlook.ErrNotRunning, "open it"},
		{"not installed", mac{Stderr: `0:9: syntax error: Can’t get application id "com.microsoft.Outlook". (-1728)`}, outlook.ErrNotInstalled, "install it"},
		{"installed, but with no such object", mac{Stderr: failed + "Can’t get every exchange account. (-1728)"}, mailfolders.ErrAllFailed, "New Outlook"},
		{"another dictionary", mac{Stderr: "9:16: syntax error: Expected class name but found identifier. (-2741)"}, mailfolders.ErrAllFailed, "does not compile"},
		{"Apple event timed out", mac{Stderr: failed + "AppleEvent timed out. (-1712)"}, mailfolders.ErrTimeout, "dialog"},
		{"only the last number counts", mac{Stderr: failed + `"(-1743)" is odd. (-2700)`}, mailfolders.ErrAllFailed, "restart Outlook"},
		{"New Outlook", mac{New: true, Folders: []folder{named("Inbox")}}, outlook.ErrNewOutlook, `with the "graph" source. For any other account`},
		{"no accounts", mac{}, outlook.ErrNoFolders, `"graph"`},
		{"an account with no folders", mac{Accounts: []account{{Address: "a@x"}}}, outlook.ErrNoFolders, "connected"},
		{"a cycle", mac{Accounts: one, Folders: []folder{named("A", 1), named("B", 0)}}, mailfolders.ErrCycle, "a@x"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			tt.mac.install(t)
			_, err := mailfolders.NewLister(outlook.New()).List(t.Context(), mailfolders.Options{})
			if !errors.Is(err, tt.want) || !strings.Contains(err.Error(), tt.advice) {
				t.Errorf("got %v\nwant %v, with %q", err, tt.want, tt.advice)
			}
		})
	}
}

func TestNoOsascript(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	if _, err := outlook.New().Accounts(t.Context()); !errors.Is(err, outlook.ErrNotInstalled) {
		t.Errorf("got %v, want ErrNotInstalled", err)
	}
}

func TestHangingOutlook(t *testing.T) {
	mac{Hang: true}.install(t)
	ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
	defer cancel()
	if _, err := outlook.New().Accounts(ctx); !errors.Is(err, mailfolders.ErrTimeout) || !errors.Is(err, context.DeadlineExceeded) || !strings.HasSuffix(err.Error(), "with more time") {
		t.Errorf("got %v, want a time-out with advice", err)
	}
}

// BenchmarkFolders measures the Go side and the stand-in, not Apple events. A
// folder has up to 20 children.
func BenchmarkFolders(b *testing.B) {
	for _, n := range []int{5000, 50_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			m := mac{Accounts: []account{{Address: "a@x", Top: []int{0}}}, Folders: []folder{named("Top")}}
			for id := 1; id < n; id++ {
				m.Folders = append(m.Folders, named(fmt.Sprint("Folder ", id)))
				parent := &m.Folders[(id-1)/20]
				parent.Children = append(parent.Children, id)
			}
			m.install(b)
			for b.Loop() {
				res, err := mailfolders.NewLister(outlook.New()).List(b.Context(), mailfolders.Options{IncludeCounts: true})
				if err != nil || len(res.Rows) != n {
					b.Fatalf("got %d rows, %v", len(res.Rows), err)
				}
			}
		})
	}
}

// TestLive reads the real Outlook. It changes nothing.
func TestLive(t *testing.T) {
	if os.Getenv("FOLDERKIT_LIVE_OUTLOOK") != "1" {
		t.Skip("on a Mac with legacy Outlook, set FOLDERKIT_LIVE_OUTLOOK=1")
	}
	lister := mailfolders.NewLister(outlook.New())
	lister.Timeout = 5 * time.Minute // the first run waits for the permission dialog
	got, err := lister.List(t.Context(), mailfolders.Options{IncludeCounts: true, IncludeDeleted: true})
	if err != nil || len(got.Problems) > 0 {
		t.Fatal(err, got.Problems)
	}
	t.Log(got.Text())
	if !slices.ContainsFunc(got.Rows, func(r mailfolders.Row) bool { return r.Role == mailfolders.Inbox && r.Counts != nil }) {
		t.Error("no account has a counted inbox")
	}
	flat, err := lister.Names(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range got.Rows {
		if row.Role != mailfolders.Inbox && !slices.Contains(flat.Names, row.Path[len(row.Path)-1]) {
			t.Errorf("%v is not in Outlook's flat list", row)
		}
	}
}
