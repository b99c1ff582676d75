package graphauth

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"os/exec"
	"runtime"
	"sync"
	"time"

	"golang.org/x/oauth2"
)

// loginInBrowser runs the authorization code flow with PKCE (RFC 8252).
func (a *Account) loginInBrowser(ctx context.Context, out io.Writer, open func(url string) error) error {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return fmt.Errorf("cannot listen for the browser's answer: %w", err)
	}
	config := a.oauth
	// Microsoft ignores the port when it matches this, and its portal accepts
	// plain HTTP for the name "localhost" only.
	config.RedirectURL = fmt.Sprintf("http://localhost:%d", listener.Addr().(*net.TCPAddr).Port)
	state, verifier := rand.Text(), oauth2.GenerateVerifier()

	result := make(chan error, 1)
	server := &http.Server{
		ReadHeaderTimeout: 10 * time.Second,
		Handler: redirectHandler(state, result, func(answer url.Values) error {
			if code := answer.Get("error"); code != "" {
				return refused(code, answer.Get("error_description"))
			}
			code := answer.Get("code")
			token, err := config.Exchange(withClient(ctx), code, oauth2.VerifierOption(verifier))
			if err != nil {
				return explain(err, code)
			}
			return a.keep(token)
		}),
	}
	go func() { _ = server.Serve(listener) }() // It ends with Close.
	defer server.Close()

	link := config.AuthCodeURL(state, oauth2.S256ChallengeOption(verifier), oauth2.SetAuthURLParam("login_hint", a.address))
	fmt.Fprintf(out, "Sign in as %s at this address, in a browser on this machine:\n\n%s\n\n", a.address, link)
	if err := open(link); err != nil {
		fmt.Fprintln(out, "No browser could be started, so open the address yourself.")
	}
	select {
	case err := <-result:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

// redirectHandler finishes the sign-in once. A request without the state, such
// as one for an icon or from another page, neither finishes nor ends it.
func redirectHandler(state string, result chan<- error, finish func(url.Values) error) http.HandlerFunc {
	var once sync.Once
	return func(w http.ResponseWriter, r *http.Request) {
		answer := r.URL.Query()
		if subtle.ConstantTimeCompare([]byte(answer.Get("state")), []byte(state)) != 1 {
			http.Error(w, "This is not the answer to the sign-in in progress.", http.StatusBadRequest)
			return
		}
		once.Do(func() {
			err := finish(answer)
			page := "You are signed in. You can close this page.\n"
			if err != nil {
				page = "The sign-in failed. The terminal says why.\n"
			}
			// The page must be whole and sent before the result closes the server.
			w.Header().Set("Content-Type", "text/plain; charset=utf-8")
			w.Header().Set("Content-Length", fmt.Sprint(len(page)))
			fmt.Fprint(w, page)
			_ = http.NewResponseController(w).Flush() // A closed tab changes nothing.
			result <- err
		})
	}
}

func openBrowser(link string) error {
	cmd := exec.Command("xdg-open", link)
	switch runtime.GOOS {
	case "darwin":
		cmd = exec.Command("open", link)
	case "windows":
		cmd = exec.Command("rundll32", "url.dll,FileProtocolHandler", link)
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	// Some openers stay until the browser is closed.
	go func() { _ = cmd.Wait() }()
	return nil
}
