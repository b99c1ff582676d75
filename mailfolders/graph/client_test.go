package graph

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/folderkit/folderkit/mailfolders"
)

func TestConcurrentCallsShareTheLimit(t *testing.T) {
	g := newStandIn(t) // It fails the test if it is crowded.
	g.grow(200, 5)
	g.latency = 2 * time.Millisecond
	s := g.source(t, address)
	var calls sync.WaitGroup
	for range 8 {
		calls.Go(func() {
			if _, err := s.Folders(t.Context(), mailfolders.Query{}); err != nil {
				t.Error(err)
			}
		})
	}
	calls.Wait()
}

func TestRetryAfterIsObeyed(t *testing.T) {
	const pause = 150 * time.Millisecond
	for _, tt := range []struct {
		name       string
		refusal    *answer
		wholeBatch bool
	}{
		{"429 for the batch", failed(http.StatusTooManyRequests, "TooManyRequests", "Retry-After", "0.15"), true},
		{"503 for the batch", failed(http.StatusServiceUnavailable, "ServiceUnavailable", "Retry-After", "0.15"), true},
		{"429 inside it", failed(http.StatusTooManyRequests, "ApplicationThrottled", "Retry-After", "0.15"), false},
		{"in lower case", failed(http.StatusTooManyRequests, "ApplicationThrottled", "retry-after", "0.15"), false},
		{"424 inside it", failed(http.StatusFailedDependency, "FailedDependency", "Retry-After", "0.15"), false},
	} {
		t.Run(tt.name, func(t *testing.T) {
			g := newStandIn(t)
			g.grow(3, 3)
			var refusedAt time.Time
			g.whole = func(w http.ResponseWriter, _ *http.Request) bool {
				if !refusedAt.IsZero() {
					if waited := time.Since(refusedAt); waited < pause {
						t.Errorf("came back after %v", waited)
					}
				} else if tt.wholeBatch {
					refusedAt = time.Now()
					respond(w, tt.refusal)
					return true
				}
				return false
			}
			g.item = func(link string) *answer {
				if refusedAt.IsZero() && isTopPage(link) {
					refusedAt = time.Now()
					return tt.refusal
				}
				return nil
			}
			wantFolders(t, g.source(t, address), 3)
			if sent := g.sent(); len(sent) != 2 || !tt.wholeBatch && len(sent[1]) != 1 {
				t.Errorf("sent %q; want only what was refused sent again", sent)
			}
		})
	}
}

func TestPause(t *testing.T) {
	for value, want := range map[string]time.Duration{
		"7": 7 * time.Second, "2.128": 2128 * time.Millisecond, "0": 0, "1e99": maxRetryAfter,
		"Fri, 31 Dec 2100 23:59:59 GMT": maxRetryAfter,
		"":                              time.Hour, "-1": time.Hour, "NaN": time.Hour, "soon": time.Hour,
	} {
		if got := (reply{Headers: map[string]string{"Retry-After": value}}).pause(time.Hour); got != want {
			t.Errorf("%q: got %v, want %v", value, got, want)
		}
	}
}

func TestFailures(t *testing.T) {
	for _, tt := range []struct {
		refusal *answer
		target  error
		phrase  string
		batches int
	}{
		{failed(http.StatusTooManyRequests, "ApplicationThrottled"), ErrThrottled, "ApplicationThrottled", maxTries},
		{failed(http.StatusTooManyRequests, "ApplicationThrottled", "Retry-After", "300"), ErrThrottled, "try again in", 1},
		{failed(http.StatusGatewayTimeout, "GatewayTimeout"), nil, "status 504", maxTries},
		{failed(http.StatusUnauthorized, "Bad token s3cret-1"), mailfolders.ErrCredentials, "a new sign-in is needed", 2},
		{failed(http.StatusForbidden, "ErrorAccessDenied"), mailfolders.ErrCredentials, "Mail.ReadBasic", 1},
		{failed(http.StatusNotFound, "MailboxNotEnabledForRESTAPI"), nil, "use IMAP", 1},
	} {
		t.Run(tt.phrase, func(t *testing.T) {
			for _, wholeBatch := range []bool{false, true} {
				g := newStandIn(t)
				g.item = func(string) *answer { return new(*tt.refusal) }
				if wholeBatch {
					g.whole = func(w http.ResponseWriter, _ *http.Request) bool { respond(w, tt.refusal); return true }
				}
				wantFailure(t, g.source(t, address), tt.target, tt.phrase)
				if got := len(g.sent()); got != tt.batches {
					t.Errorf("sent %d batches, want %d", got, tt.batches)
				}
			}
		})
	}
}

func TestPauseOutlastsTheCall(t *testing.T) {
	g := newStandIn(t)
	g.item = func(string) *answer { return failed(http.StatusTooManyRequests, "Busy", "Retry-After", "100") }
	lister := mailfolders.NewLister(g.source(t, address))
	for range 3 {
		if _, err := lister.List(t.Context(), mailfolders.Options{}); !errors.Is(err, ErrThrottled) {
			t.Errorf("got %v, want ErrThrottled", err)
		}
	}
	if got := len(g.sent()); got != 1 {
		t.Errorf("sent %d batches, want 1", got)
	}
}

func TestBadAnswers(t *testing.T) {
	for phrase, body := range map[string]string{
		"sign-in page":     "<html>Welcome to the hotel</html>",
		"unanswered":       `{"responses":[{"id":"0","status":200},{"id":"99","status":200}]}`,
		"more than 32 MiB": strings.Repeat(" ", maxResponse+1),
	} {
		g := newStandIn(t)
		g.whole = func(w http.ResponseWriter, _ *http.Request) bool { fmt.Fprint(w, body); return true }
		wantFailure(t, g.source(t, address), mailfolders.ErrBadListing, phrase)
	}
}

func TestDroppedConnectionIsTriedOnceMore(t *testing.T) {
	g := newStandIn(t)
	g.grow(3, 3)
	g.whole = func(http.ResponseWriter, *http.Request) bool {
		if len(g.batches) != 2 {
			panic(http.ErrAbortHandler)
		}
		return false
	}
	s := g.source(t, address)
	wantFolders(t, s, 3)
	wantFailure(t, s, nil, "cannot reach")
	if got := len(g.sent()); got != 4 {
		t.Errorf("sent %d batches, want 4", got)
	}
}

func TestTokenExpiresMidway(t *testing.T) {
	g := newStandIn(t)
	g.grow(10, 1)
	g.tokenLife = 3
	wantFolders(t, g.source(t, address), 10)
	if g.issued != 3 {
		t.Errorf("renewed the token %d times, want 3", g.issued)
	}
}

func TestTokenGoesNowhereElse(t *testing.T) {
	// The client trusts this server too, so only the rule keeps it away.
	other := httptest.NewTLSServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		t.Errorf("the other server was asked for %s", r.URL)
	}))
	defer other.Close()
	otherHost := strings.TrimPrefix(other.URL, "https://")

	for _, next := range []string{
		other.URL + "/v1.0/me/mailFolders", "//" + otherHost + "/v1.0/me/mailFolders",
		"https://GRAPH@" + otherHost + "/v1.0/me/mailFolders", "http://GRAPH/v1.0/me/mailFolders", "https://GRAPH/v1.0x/me/mailFolders",
	} {
		g := newStandIn(t)
		g.item = func(link string) *answer {
			if isTopPage(link) {
				return pageOf(strings.Replace(next, "GRAPH", strings.TrimPrefix(g.URL, "https://"), 1))
			}
			return nil
		}
		wantFailure(t, g.source(t, address), mailfolders.ErrBadListing, "leads outside")
	}
	for _, status := range []int{http.StatusFound, http.StatusTemporaryRedirect} {
		g := newStandIn(t)
		g.whole = func(w http.ResponseWriter, r *http.Request) bool { http.Redirect(w, r, other.URL, status); return true }
		wantFailure(t, g.source(t, address), nil, "redirect")
	}
}

func TestCancellation(t *testing.T) {
	for name, stall := range map[string]func(http.ResponseWriter, *http.Request, func()){
		"during a request": func(_ http.ResponseWriter, r *http.Request, cancel func()) {
			cancel()
			<-r.Context().Done()
		},
		"during a pause": func(w http.ResponseWriter, _ *http.Request, cancel func()) {
			respond(w, failed(http.StatusTooManyRequests, "Busy", "Retry-After", "100"))
			time.AfterFunc(50*time.Millisecond, cancel)
		},
	} {
		t.Run(name, func(t *testing.T) {
			ctx, cancel := context.WithCancel(t.Context())
			g := newStandIn(t)
			g.whole = func(w http.ResponseWriter, r *http.Request) bool { stall(w, r, cancel); return true }
			s := g.source(t, address)
			_, err := s.Folders(ctx, mailfolders.Query{})
			if waitedOut := !s.client.notBefore.IsZero() && time.Now().After(s.client.notBefore); waitedOut || !errors.Is(err, context.Canceled) {
				t.Errorf("got %v, want context.Canceled before the pause ends", err)
			}
		})
	}
}

func TestMissingTokenContactsNothing(t *testing.T) {
	g := newStandIn(t)
	s := g.source(t, address)
	s.client.token = func(context.Context, string) (string, error) { return "", errors.New("not signed in") }
	wantFailure(t, s, mailfolders.ErrCredentials, "not signed in")
	if sent := g.sent(); len(sent) > 0 {
		t.Errorf("sent %q", sent)
	}
}

func TestNewWantsHTTPS(t *testing.T) {
	token := func(context.Context, string) (string, error) { return "", nil }
	for base, ok := range map[string]bool{
		"": true, "https://graph.example/v1.0/": true, "http://127.0.0.1:1/v1.0": true,
		"http://graph.example/v1.0": false, "graph.example": false, "https://": false,
	} {
		if _, err := New(Config{Address: address, Token: token, BaseURL: base}); (err == nil) != ok {
			t.Errorf("New(%q): %v", base, err)
		}
	}
}
