package graphauth

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/folderkit/folderkit/mailfolders"
	"github.com/folderkit/folderkit/mailfolders/graph"
)

// visit is a browser whose user agrees to everything.
func visit(link string) (status int, page string) {
	resp, err := http.Get(link)
	if err != nil {
		return 0, err.Error()
	}
	defer resp.Body.Close()
	body, _ := io.ReadAll(resp.Body)
	return resp.StatusCode, string(body)
}

func (s *standIn) login(t *testing.T) error {
	return s.account(t).loginInBrowser(t.Context(), io.Discard, func(link string) error {
		visit(link)
		return nil
	})
}

func signedIn(t *testing.T, expiresIn int) *standIn {
	s := newStandIn(t)
	s.expiresIn = expiresIn
	if err := s.login(t); err != nil {
		t.Fatal(err)
	}
	return s
}

func wantToken(t *testing.T, a *Account, rejected, want string) {
	t.Helper()
	if got, err := a.Token(t.Context(), rejected); got != want || err != nil {
		t.Errorf("Token = %q, %v; want %q", got, err, want)
	}
}

func wantError(t *testing.T, err error, phrase string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), phrase) || strings.Contains(err.Error(), "s3cret") {
		t.Errorf("got %v; want an error with %q and no secret", err, phrase)
	}
}

func TestBrowserLogin(t *testing.T) {
	s := newStandIn(t)
	server := s.account(t)
	_, err := server.Token(t.Context(), "")
	wantError(t, err, "a new sign-in is needed")

	var out strings.Builder
	var redirect string
	err = s.account(t).loginInBrowser(t.Context(), &out, func(link string) error {
		u, _ := url.Parse(link)
		redirect = u.Query().Get("redirect_uri")
		for _, stray := range []string{"/favicon.ico", "/?code=other&state=other", "/?error=access_denied"} {
			if status, _ := visit(redirect + stray); status != http.StatusBadRequest {
				t.Errorf("%s: status %d", stray, status)
			}
		}
		if _, page := visit(link); !strings.Contains(page, "You are signed in") {
			t.Errorf("the browser shows %q", page)
		}
		return errors.New("the person had to open it")
	})
	if err != nil || !strings.Contains(out.String(), "/authorize?") || strings.Contains(out.String(), "s3cret") {
		t.Fatalf("got %v, and printed %q", err, &out)
	}
	if got, want := s.asked.Get("scope"), "https://graph.microsoft.com/Mail.ReadBasic offline_access openid profile email"; got != want {
		t.Errorf("asked for %q, want %q", got, want)
	}
	wantToken(t, server, "", "s3cret-access-1")
}

func TestSharedMailboxesNeedOneMorePermission(t *testing.T) {
	s := newStandIn(t)
	a := s.account(t)
	a.AskForShared()
	a.AskForShared()
	err := a.loginInBrowser(t.Context(), io.Discard, func(link string) error {
		visit(link)
		return nil
	})
	if scope := s.asked.Get("scope"); err != nil || strings.Count(scope, "/Mail.ReadBasic.Shared") != 1 {
		t.Errorf("asked for %q, %v", scope, err)
	}
}

func TestBrowserLoginIsDeclined(t *testing.T) {
	err := newStandIn(t).account(t).loginInBrowser(t.Context(), io.Discard, func(link string) error {
		u, _ := url.Parse(link)
		answer := url.Values{"state": {u.Query().Get("state")}, "error": {"access_denied"}, "error_description": {"AADSTS90094: \x1b[2J"}}
		visit(u.Query().Get("redirect_uri") + "/?" + answer.Encode())
		return nil
	})
	wantError(t, err, `\x1b[2J"); an administrator must grant`)
}

func TestDeviceLogin(t *testing.T) {
	t.Parallel()
	s := newStandIn(t)
	s.pending = 1
	var out strings.Builder
	if err := s.account(t).Login(t.Context(), &out, false); err != nil || !strings.Contains(out.String(), "ABCD1234") || strings.Contains(out.String(), "s3cret") {
		t.Fatalf("got %v, and printed %q", err, &out)
	}
	wantToken(t, s.account(t), "", "s3cret-access-1")
}

func TestDeviceLoginIsBlocked(t *testing.T) {
	t.Parallel()
	s := newStandIn(t)
	s.override = func(w http.ResponseWriter, _ *http.Request) { refuse(w, "invalid_grant", "AADSTS53003: Blocked.") }
	wantError(t, s.account(t).Login(t.Context(), io.Discard, false), "sign in through the browser")
}

func TestLoginIsCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	silent := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		cancel()
		<-r.Context().Done()
	}))
	defer silent.Close()
	s := newStandIn(t)
	s.config.Authority = silent.URL
	if err := s.account(t).Login(ctx, io.Discard, false); !errors.Is(err, context.Canceled) {
		t.Errorf("device code: got %v", err)
	}
	if err := s.account(t).loginInBrowser(ctx, io.Discard, func(string) error { return nil }); !errors.Is(err, context.Canceled) {
		t.Errorf("browser: got %v", err)
	}
}

func TestSomeoneElsesSignInIsNotKept(t *testing.T) {
	s := signedIn(t, 3600)
	s.who = map[string]string{"preferred_username": "ann@work.example"}
	wantError(t, s.login(t), `signed in as "ann@work.example"`)
	wantToken(t, s.account(t), "", "s3cret-access-1")

	s.who = map[string]string{"preferred_username": "u123@corp.example", "email": "nick@work.example"}
	if err := s.login(t); err != nil {
		t.Errorf("a sign-in name that is not the address: %v", err)
	}
}

func TestRefreshTokenRotatesAndStaysPrivate(t *testing.T) {
	s := signedIn(t, 1) // Each token has as good as expired when it arrives.
	wantToken(t, s.account(t), "", "s3cret-access-2")
	wantToken(t, s.account(t), "", "s3cret-access-3")
	if diff := cmp.Diff([]string{"s3cret-refresh-1", "s3cret-refresh-2"}, s.refreshed); diff != "" {
		t.Errorf("refresh tokens sent (-want +got):\n%s", diff)
	}
	if entries, err := os.ReadDir(s.config.Dir); err != nil || len(entries) != 1 {
		t.Errorf("the folder holds %v, %v; want one file", entries, err)
	}
	for _, path := range []string{s.config.Dir, string(s.account(t).file)} {
		if info, err := os.Stat(path); err != nil || runtime.GOOS != "windows" && info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s is not private: %v, %v", path, info, err)
		}
	}
}

func TestRejectedTokenIsRenewedOnce(t *testing.T) {
	a := signedIn(t, 3600).account(t)
	var calls sync.WaitGroup
	for range 8 {
		calls.Go(func() { wantToken(t, a, "s3cret-access-1", "s3cret-access-2") })
	}
	calls.Wait()
}

func TestProgramsNeverSeeHalfAFile(t *testing.T) {
	s := signedIn(t, 1)
	var programs sync.WaitGroup
	for range 4 {
		a := s.account(t)
		programs.Go(func() {
			for range 25 {
				if _, err := a.Token(t.Context(), ""); err != nil {
					t.Error(err)
				}
			}
		})
	}
	programs.Wait()
}

func TestFailedRenewalKeepsTheSignIn(t *testing.T) {
	other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
		t.Error("the refresh token went to the other server")
	}))
	defer other.Close()
	for phrase, answer := range map[string]http.HandlerFunc{
		"a new sign-in is needed": func(w http.ResponseWriter, r *http.Request) {
			refuse(w, "invalid_grant", "AADSTS700082: Expired: "+r.FormValue("refresh_token"))
		},
		`tenant = "consumers"`: func(w http.ResponseWriter, _ *http.Request) {
			refuse(w, "invalid_request", "AADSTS9002331: For Microsoft Account users only.")
		},
		"status 502": func(w http.ResponseWriter, r *http.Request) { http.Error(w, r.Form.Encode(), http.StatusBadGateway) },
		"status 307": func(w http.ResponseWriter, r *http.Request) {
			http.Redirect(w, r, other.URL, http.StatusTemporaryRedirect)
		},
	} {
		s := signedIn(t, 1)
		s.override = answer
		_, err := s.account(t).Token(t.Context(), "")
		wantError(t, err, phrase)
		s.override = nil
		wantToken(t, s.account(t), "", "s3cret-access-2")
	}
}

func TestDamagedFile(t *testing.T) {
	a := signedIn(t, 3600).account(t)
	if err := os.WriteFile(string(a.file), []byte(`{"expiry": "s3cret`), 0o600); err != nil {
		t.Fatal(err)
	}
	_, err := a.Token(t.Context(), "")
	wantError(t, err, "is damaged; a new sign-in is needed")
}

func TestGraphGetsARenewedToken(t *testing.T) {
	var seen []string
	api := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		seen = append(seen, r.Header.Get("Authorization"))
		w.WriteHeader(http.StatusUnauthorized)
	}))
	defer api.Close()
	source, err := graph.New(graph.Config{Address: address, BaseURL: api.URL, Token: signedIn(t, 3600).account(t).Token})
	if err != nil {
		t.Fatal(err)
	}
	_, err = source.Folders(t.Context(), mailfolders.Query{})
	wantError(t, err, "a new sign-in is needed")
	if diff := cmp.Diff([]string{"Bearer s3cret-access-1", "Bearer s3cret-access-2"}, seen); diff != "" {
		t.Errorf("tokens (-want +got):\n%s", diff)
	}
}

func TestHasBrowser(t *testing.T) {
	for machine, want := range map[[2]string]bool{
		{"linux", ""}: false, {"linux", "DISPLAY"}: true, {"linux", "WAYLAND_DISPLAY"}: true,
		{"darwin", ""}: true, {"darwin", "SSH_CONNECTION"}: false, {"windows", ""}: true,
	} {
		getenv := func(name string) string { return map[string]string{machine[1]: "set"}[name] }
		if got := hasBrowser(machine[0], getenv); got != want {
			t.Errorf("%s: got %v", fmt.Sprint(machine), got)
		}
	}
}
