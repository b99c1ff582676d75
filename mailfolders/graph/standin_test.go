package graph

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/folderkit/folderkit/mailfolders"
)

const address = "nick@work.example"

// A standIn is Microsoft Graph on loopback, as its documentation describes it:
// pages of 10 unless $top says otherwise, only the $select-ed properties,
// batches of at most 20 relative URLs answered in any order, four requests at a
// time, and tokens that expire. It shares no types with the code under test.
type standIn struct {
	*httptest.Server
	maxPage   int           // caps $top
	latency   time.Duration // of each batch
	tokenLife int           // in batches; 0 is for ever
	mailbox   string        // how links start
	// whole, if it returns true, has answered a batch in the stand-in's place.
	whole func(w http.ResponseWriter, r *http.Request) bool
	// item, unless it returns nil, answers one request of a batch.
	item func(link string) *answer

	children map[string][]*stored // by parent ID
	known    map[string]*stored   // by well-known name
	size     int

	inFlight atomic.Int32
	crowded  atomic.Bool

	mu      sync.Mutex
	issued  int // the valid token's number
	uses    int
	batches [][]string
}

type stored struct {
	id, name      string
	total, unread int
}

type object = map[string]any

type answer struct {
	ID      string            `json:"id"`
	Status  int               `json:"status"`
	Headers map[string]string `json:"headers,omitempty"`
	Body    object            `json:"body"`
}

func failed(status int, code string, headers ...string) *answer {
	a := &answer{Status: status, Body: object{"error": object{"code": code, "message": "Sorry."}}}
	if len(headers) == 2 {
		a.Headers = map[string]string{headers[0]: headers[1]}
	}
	return a
}

func newStandIn(tb testing.TB) *standIn {
	g := &standIn{maxPage: 1000, mailbox: "/me", children: map[string][]*stored{}, known: map[string]*stored{}}
	g.Server = httptest.NewTLSServer(g)
	tb.Cleanup(func() {
		g.Close()
		if g.crowded.Load() {
			tb.Error("more than four requests ran at once")
		}
	})
	return g
}

// add makes a folder whose ID, like a real one, needs escaping in a URL.
func (g *standIn) add(parentID, name string) *stored {
	g.size++
	f := &stored{id: fmt.Sprintf("AQ/%d+x==", g.size), name: name}
	g.children[parentID] = append(g.children[parentID], f)
	return f
}

// grow adds n folders, each with up to fanOut children.
func (g *standIn) grow(n, fanOut int) {
	ids := []string{""}
	for i := range n {
		ids = append(ids, g.add(ids[i/fanOut], fmt.Sprint("Folder ", i)).id)
	}
}

func (g *standIn) source(tb testing.TB, address string) *Source {
	s, err := New(Config{Address: address, BaseURL: g.URL + "/v1.0", Transport: g.Client().Transport, Token: g.token})
	if err != nil {
		tb.Fatal(err)
	}
	s.client.backoff = time.Millisecond
	return s
}

// token renews only when told to, as for a token that ends before its time.
func (g *standIn) token(_ context.Context, rejected string) (string, error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if rejected == g.current() {
		g.issued, g.uses = g.issued+1, 0
	}
	return g.current(), nil
}

func (g *standIn) current() string { return fmt.Sprint("s3cret-", g.issued) }

func (g *standIn) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var batch struct {
		Requests []struct{ ID, Method, URL string }
	}
	if r.Method != http.MethodPost || r.URL.Path != "/v1.0/$batch" || r.Header.Get("Content-Type") != "application/json" ||
		json.NewDecoder(r.Body).Decode(&batch) != nil || len(batch.Requests) > 20 {
		respond(w, failed(http.StatusBadRequest, "BadRequest"))
		return
	}
	running := int32(min(4, len(batch.Requests)))
	if g.inFlight.Add(running) > 4 {
		g.crowded.Store(true)
	}
	time.Sleep(g.latency)
	g.inFlight.Add(-running)

	g.mu.Lock()
	defer g.mu.Unlock()
	var links []string
	for _, request := range batch.Requests {
		links = append(links, request.URL)
	}
	g.batches = append(g.batches, links)
	if g.whole != nil && g.whole(w, r) {
		return
	}
	if g.uses++; r.Header.Get("Authorization") != "Bearer "+g.current() || g.tokenLife > 0 && g.uses > g.tokenLife {
		respond(w, failed(http.StatusUnauthorized, "InvalidAuthenticationToken"))
		return
	}
	var answers []*answer
	for _, request := range batch.Requests {
		a := g.get(request.Method, request.URL)
		a.ID = request.ID
		answers = append(answers, a)
	}
	slices.Reverse(answers)
	respond(w, &answer{Status: http.StatusOK, Body: object{"responses": answers}})
}

func respond(w http.ResponseWriter, a *answer) {
	for name, value := range a.Headers {
		w.Header().Set(name, value)
	}
	w.WriteHeader(a.Status)
	_ = json.NewEncoder(w).Encode(a.Body) // The client may have gone.
}

func (g *standIn) get(method, link string) *answer {
	if g.item != nil {
		if a := g.item(link); a != nil {
			return a
		}
	}
	u, err := url.Parse(link)
	if err != nil || u.Host != "" || method != http.MethodGet {
		return failed(http.StatusBadRequest, "BadRequest")
	}
	rest, ok := strings.CutPrefix(u.EscapedPath(), g.mailbox+"/mailFolders")
	switch parts := strings.Split(rest, "/"); {
	case ok && rest == "":
		return g.page(u, "")
	case ok && len(parts) == 3 && parts[2] == "childFolders":
		id, _ := url.PathUnescape(parts[1])
		return g.page(u, id)
	case ok && len(parts) == 2 && g.known[parts[1]] != nil:
		return &answer{Status: http.StatusOK, Body: g.resource(u.Query(), g.known[parts[1]])}
	case ok && len(parts) == 2:
		return failed(http.StatusNotFound, "ErrorFolderNotFound")
	}
	return failed(http.StatusBadRequest, "BadRequest")
}

func (g *standIn) page(u *url.URL, parentID string) *answer {
	query := u.Query()
	top, err := strconv.Atoi(query.Get("$top"))
	if err != nil {
		top = 10
	}
	skip, _ := strconv.Atoi(query.Get("$skip"))
	all := g.children[parentID]
	end := min(skip+min(top, g.maxPage), len(all))
	value := []object{}
	for _, f := range all[skip:end] {
		value = append(value, g.resource(query, f))
	}
	body := object{"value": value}
	if end < len(all) {
		query.Set("$skip", strconv.Itoa(end))
		body["@odata.nextLink"] = g.URL + "/v1.0" + u.EscapedPath() + "?" + query.Encode()
	}
	return &answer{Status: http.StatusOK, Body: body}
}

func (g *standIn) resource(query url.Values, f *stored) object {
	all := object{
		"id": f.id, "displayName": f.name, "childFolderCount": len(g.children[f.id]),
		"totalItemCount": f.total, "unreadItemCount": f.unread, "isHidden": false,
	}
	if !query.Has("$select") {
		return all
	}
	selected := object{"id": f.id}
	for name := range strings.SplitSeq(query.Get("$select"), ",") {
		selected[name] = all[name]
	}
	return selected
}

// sent returns the links of each batch so far.
func (g *standIn) sent() [][]string {
	g.mu.Lock()
	defer g.mu.Unlock()
	return slices.Clone(g.batches)
}

func isTopPage(link string) bool { return strings.HasPrefix(link, "/me/mailFolders?") }

func wantFolders(tb testing.TB, s *Source, n int) {
	tb.Helper()
	listing, err := s.Folders(tb.Context(), mailfolders.Query{Counts: true})
	if err != nil || len(listing.Folders) != n {
		tb.Fatalf("got %d folders, %v; want %d", len(listing.Folders), err, n)
	}
}

// wantFailure checks that listing gives no folders, and an error that holds the
// phrase, holds no token and, unless that is nil, is the target.
func wantFailure(t *testing.T, s *Source, target error, phrase string) {
	t.Helper()
	listing, err := s.Folders(t.Context(), mailfolders.Query{})
	if err == nil || len(listing.Folders) > 0 || target != nil && !errors.Is(err, target) ||
		!strings.Contains(err.Error(), phrase) || strings.Contains(err.Error(), "s3cret") {
		t.Errorf("got %d folders and error %v; want none, and %v with %q", len(listing.Folders), err, target, phrase)
	}
}
