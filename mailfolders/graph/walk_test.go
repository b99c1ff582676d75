package graph

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/folderkit/folderkit/mailfolders"
	"github.com/folderkit/folderkit/mailfolders/sourcetest"
)

func TestConformance(t *testing.T) {
	wellKnownName := map[mailfolders.Role]string{
		mailfolders.Inbox: "inbox", mailfolders.Sent: "sentitems", mailfolders.Drafts: "drafts",
		mailfolders.Trash: "deleteditems", mailfolders.Junk: "junkemail",
	}
	sourcetest.Run(t, sourcetest.Harness{
		MarksRoles: true,
		New: func(t *testing.T, address string, folders []sourcetest.Folder) mailfolders.Source {
			g := newStandIn(t)
			g.maxPage, g.latency = 10, time.Millisecond
			ids := map[string]string{}
			for _, f := range folders {
				last := len(f.Path) - 1
				made := g.add(ids[fmt.Sprintf("%q", f.Path[:last])], f.Path[last])
				made.total, made.unread = f.Total, f.Unread
				ids[fmt.Sprintf("%q", f.Path)] = made.id
				g.known[wellKnownName[f.Role]] = made
			}
			return g.source(t, address)
		},
	})
}

func TestSixRolesComeInOneBatch(t *testing.T) {
	g := newStandIn(t)
	for i, name := range []string{"inbox", "sentitems", "drafts", "deleteditems", "junkemail", "archive"} {
		g.known[name] = g.add("", fmt.Sprint("Kansio ", i))
	}
	g.add(g.known["deleteditems"].id, "Not worth a round trip")
	listing, err := g.source(t, address).Folders(t.Context(), mailfolders.Query{SkipDeleted: true})
	var got []mailfolders.Role
	for _, f := range listing.Folders {
		got = append(got, f.Role)
	}
	if diff := cmp.Diff([]mailfolders.Role{"inbox", "sent", "drafts", "trash", "junk", "archive"}, got); err != nil || diff != "" {
		t.Errorf("error %v; roles (-want +got):\n%s", err, diff)
	}
	if sent := g.sent(); len(sent) != 1 || strings.Contains(fmt.Sprint(sent), "ItemCount") {
		t.Errorf("sent %q; want one batch that asks for no counts", sent)
	}
}

func TestTwentyParentsARoundTrip(t *testing.T) {
	g := newStandIn(t)
	g.grow(40+40*40, 40)
	wantFolders(t, g.source(t, address), 1640)
	if got := len(g.sent()); got != 3 {
		t.Errorf("took %d round trips, want 3", got)
	}
}

func TestAnyTreeIsListedWhole(t *testing.T) {
	g := newStandIn(t)
	rapid.Check(t, func(r *rapid.T) {
		g.children = map[string][]*stored{}
		g.maxPage = rapid.IntRange(1, 12).Draw(r, "page")
		g.tokenLife = rapid.IntRange(0, 3).Draw(r, "token life")
		period, requests := rapid.IntRange(2, 30).Draw(r, "throttle every"), 0
		g.item = func(string) *answer {
			if requests++; requests%period == 0 {
				return failed(http.StatusTooManyRequests, "ApplicationThrottled", "Retry-After", "0")
			}
			return nil
		}
		ids, want, got := []string{""}, map[string]string{}, map[string]string{}
		for range rapid.IntRange(0, 60).Draw(r, "folders") {
			parent := rapid.SampledFrom(ids).Draw(r, "parent")
			id := g.add(parent, "Same name").id
			ids, want[id] = append(ids, id), parent
		}
		listing, err := g.source(t, address).Folders(t.Context(), mailfolders.Query{})
		for _, f := range listing.Folders {
			got[f.ID] = f.ParentID
		}
		if diff := cmp.Diff(want, got); err != nil || diff != "" || len(listing.Folders) != len(want) {
			r.Fatalf("error %v; parents (-want +got):\n%s", err, diff)
		}
	})
}

func pageOf(next string, folders ...object) *answer {
	return &answer{Status: http.StatusOK, Body: object{"value": append([]object{}, folders...), "@odata.nextLink": next}}
}

func TestMailboxChangesMeanwhile(t *testing.T) {
	g := newStandIn(t)
	a, b := object{"id": "a", "displayName": "A", "childFolderCount": 1}, object{"id": "b", "displayName": "B"}
	g.item = func(link string) *answer {
		switch {
		case isTopPage(link):
			return pageOf(g.URL+"/v1.0/empty", a)
		case link == "/empty":
			return pageOf(g.URL + "/v1.0/overlap")
		case link == "/overlap":
			return pageOf("", a, b)
		}
		return failed(http.StatusNotFound, "ErrorItemNotFound")
	}
	wantFolders(t, g.source(t, address), 2)
}

func TestEndlessMailboxes(t *testing.T) {
	folder := func(id any, children int) object {
		return object{"id": fmt.Sprint(id), "displayName": "Loop", "childFolderCount": children}
	}
	for _, tt := range []struct {
		name   string
		page   func(next string, n int) *answer
		target error
		phrase string
	}{
		{"the same page", func(next string, _ int) *answer { return pageOf(next, folder(0, 0)) }, mailfolders.ErrBadListing, "do not end"},
		{"empty pages", func(next string, _ int) *answer { return pageOf(next) }, mailfolders.ErrBadListing, "do not end"},
		{"new pages", func(next string, n int) *answer { return pageOf(next, folder(n, 0)) }, mailfolders.ErrBadListing, "do not end"},
		{"full pages", func(next string, n int) *answer {
			folders := make([]object, 5000)
			for i := range folders {
				folders[i] = object{"id": fmt.Sprint(n, "-", i)}
			}
			return pageOf(next, folders...)
		}, mailfolders.ErrTooMany, ""},
		{"inside itself", func(string, int) *answer { return pageOf("", folder(0, 1)) }, mailfolders.ErrCycle, "Loop"},
		{"a longer cycle", func(_ string, n int) *answer { return pageOf("", folder(n%3, 1)) }, mailfolders.ErrCycle, "Loop"},
		{"bottomless", func(_ string, n int) *answer { return pageOf("", folder(n, 1)) }, mailfolders.ErrTooDeep, ""},
		{"no ID", func(string, int) *answer { return pageOf("", folder("", 0)) }, mailfolders.ErrBadListing, "no ID"},
		{"no list", func(string, int) *answer { return &answer{Status: http.StatusOK, Body: object{}} }, mailfolders.ErrBadListing, "no list"},
		{"a later page is missing", func(next string, n int) *answer {
			return []*answer{pageOf(next, folder(0, 0)), failed(http.StatusNotFound, "ErrorItemNotFound")}[n-1]
		}, nil, "ErrorItemNotFound"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			g, n := newStandIn(t), 0
			g.item = func(link string) *answer {
				if strings.HasSuffix(link, "$select=id") {
					return nil
				}
				n++
				return tt.page(fmt.Sprintf("%s/v1.0/me/mailFolders?$skip=%d", g.URL, n), n)
			}
			wantFailure(t, g.source(t, address), tt.target, tt.phrase)
		})
	}
}

// BenchmarkFolders lists mailboxes in which a folder has up to 20 children.
func BenchmarkFolders(b *testing.B) {
	for _, n := range []int{5000, 50_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			g := newStandIn(b)
			g.grow(n, 20)
			lister := mailfolders.NewLister(g.source(b, address))
			for b.Loop() {
				res, err := lister.List(b.Context(), mailfolders.Options{IncludeCounts: true})
				if err != nil || len(res.Rows) != n {
					b.Fatalf("got %d rows, %v", len(res.Rows), err)
				}
			}
			b.ReportMetric(float64(len(g.sent()))/float64(b.N), "round-trips/op")
			b.ReportMetric(float64(len(slices.Concat(g.sent()...)))/float64(b.N), "requests/op")
		})
	}
}

func TestOneRefusedFolderCostsOnlyItsSubfolders(t *testing.T) {
	for _, status := range []int{http.StatusForbidden, http.StatusBadRequest, http.StatusInternalServerError} {
		g := newStandIn(t)
		private, open := g.add("", "Private"), g.add("", "Open")
		g.add(private.id, "Hidden")
		g.add(g.add(open.id, "A").id, "B")
		g.item = func(link string) *answer {
			if strings.Contains(link, url.PathEscape(private.id)) {
				return failed(status, "Refused")
			}
			return nil
		}
		got, err := mailfolders.NewLister(g.source(t, "a")).List(t.Context(), mailfolders.Options{})
		want := "Found 4 folders:\n\nOpen (a)\nOpen/A (a)\nOpen/A/B (a)\nPrivate (a)\n\nAccounts that could be read only in part:\n" +
			fmt.Sprintf(`a: folders under "Private" are missing: Microsoft Graph would not list them (status %d, "Refused: Sorry.")`, status)
		if diff := cmp.Diff(want, got.Text()); err != nil || diff != "" {
			t.Errorf("error %v (-want +got):\n%s", err, diff)
		}
	}
}

func TestSharedMailbox(t *testing.T) {
	g := newStandIn(t)
	g.mailbox, g.maxPage = "/users/r&d%2Fsales%3F@work.example", 5
	g.grow(40, 8)
	s, err := New(Config{Address: address, Mailbox: "r&d/sales?@work.example", BaseURL: g.URL + "/v1.0", Transport: g.Client().Transport, Token: g.token})
	if err != nil {
		t.Fatal(err)
	}
	wantFolders(t, s, 40)

	g.item = func(string) *answer { return failed(http.StatusForbidden, "ErrorAccessDenied") }
	wantFailure(t, s, mailfolders.ErrSignInNeeded, "Full Access")
}
