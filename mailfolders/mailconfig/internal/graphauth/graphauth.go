// Package graphauth signs a person in to Microsoft 365 and keeps them signed in.
//
// [Account.Login] runs once, in a terminal. After that [Account.Token] renews
// the access token as needed, and stores each new refresh token in a file that
// only the user can read. Tokens go to the sign-in host alone, and appear in no
// output or error.
package graphauth

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"golang.org/x/oauth2"

	"github.com/folderkit/folderkit/mailfolders"
)

const (
	defaultAuthority = "https://login.microsoftonline.com"
	requestTimeout   = time.Minute
)

// Config says who signs in, and through which app registration.
type Config struct {
	// Address is the account's mail address or sign-in name.
	Address string
	// ClientID is the registration's "Application (client) ID".
	ClientID string
	// Tenant is the organisation's ID or domain, "organizations", "consumers"
	// or, by default, "common".
	Tenant string
	// Dir is the folder for token files. It is made when first needed.
	Dir string
	// Authority replaces https://login.microsoftonline.com.
	Authority string
}

// An Account is one person's sign-in. It is safe for concurrent use, and
// several processes may share its file.
type Account struct {
	address string
	oauth   oauth2.Config
	file    tokenFile
	// renewing is a lock for which a cancelled call stops waiting.
	renewing chan struct{}
}

// New checks the configuration. It reads and contacts nothing.
func New(c Config) (*Account, error) {
	switch {
	case c.Address == "":
		return nil, errors.New("the address is missing")
	case c.ClientID == "":
		return nil, errors.New("the client ID is missing; copy it from the app registration")
	case c.Dir == "":
		return nil, errors.New("there is no folder to keep the sign-in in")
	}
	base := cmp.Or(c.Authority, defaultAuthority) + "/" + url.PathEscape(cmp.Or(c.Tenant, "common")) + "/oauth2/v2.0/"
	return &Account{
		address: c.Address,
		oauth: oauth2.Config{
			ClientID: c.ClientID,
			// Mail.ReadBasic is the least that lists folders. The last three
			// open no data: they make Microsoft say who signed in.
			Scopes: []string{"https://graph.microsoft.com/Mail.ReadBasic", "offline_access", "openid", "profile", "email"},
			Endpoint: oauth2.Endpoint{
				AuthURL:       base + "authorize",
				TokenURL:      base + "token",
				DeviceAuthURL: base + "devicecode",
				// Left to guess, oauth2 sends every refused request twice.
				AuthStyle: oauth2.AuthStyleInParams,
			},
		},
		file:     newTokenFile(c.Dir, c.Address, c.ClientID),
		renewing: make(chan struct{}, 1),
	}, nil
}

// AskForShared makes a sign-in cover the mailboxes that are shared with the
// person too. Call it before the first use.
func (a *Account) AskForShared() {
	const scope = "https://graph.microsoft.com/Mail.ReadBasic.Shared"
	if !slices.Contains(a.oauth.Scopes, scope) {
		a.oauth.Scopes = append(a.oauth.Scopes, scope)
	}
}

// Token returns an access token other than rejected, renewing the stored one
// if need be. It is a graph.TokenFunc. The file is read each time, so a running
// server notices a new login.
func (a *Account) Token(ctx context.Context, rejected string) (string, error) {
	select {
	case a.renewing <- struct{}{}:
		defer func() { <-a.renewing }()
	case <-ctx.Done():
		return "", ctx.Err()
	}

	stored, err := a.file.load()
	if errors.Is(err, fs.ErrNotExist) {
		return "", fmt.Errorf("not signed in yet; %w", mailfolders.ErrSignInNeeded)
	} else if err != nil {
		return "", fmt.Errorf("%w; %w", err, mailfolders.ErrSignInNeeded)
	}
	if stored.Valid() && stored.AccessToken != rejected {
		return stored.AccessToken, nil
	}

	fresh, err := a.oauth.TokenSource(withClient(ctx), &oauth2.Token{RefreshToken: stored.RefreshToken}).Token()
	if err != nil {
		return "", explain(err, stored.RefreshToken)
	}
	if err := a.file.save(fresh); err != nil {
		return "", err
	}
	return fresh.AccessToken, nil
}

// withClient gives oauth2 a client that follows no redirect, since that would
// post the refresh token again to wherever it leads.
func withClient(ctx context.Context) context.Context {
	return context.WithValue(ctx, oauth2.HTTPClient, &http.Client{
		Transport:     contextTransport{ctx},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	})
}

// contextTransport makes every request end with the context and in bounded
// time: oauth2 sends the request for a device code with neither.
type contextTransport struct{ ctx context.Context }

func (t contextTransport) RoundTrip(r *http.Request) (*http.Response, error) {
	ctx, cancel := context.WithCancel(t.ctx)
	time.AfterFunc(requestTimeout, cancel)
	return http.DefaultTransport.RoundTrip(r.WithContext(ctx))
}

// explain rewrites an error of oauth2, which may hold a whole response body.
func explain(err error, sent string) error {
	var refusal *oauth2.RetrieveError
	switch {
	case !errors.As(err, &refusal):
		return fmt.Errorf("cannot reach Microsoft's sign-in service: %w", err)
	case refusal.ErrorCode == "":
		return fmt.Errorf("the sign-in service answered with HTTP status %d; try again later", refusal.Response.StatusCode)
	}
	description := refusal.ErrorDescription
	if sent != "" {
		description = strings.ReplaceAll(description, sent, "…")
	}
	return refused(refusal.ErrorCode, description)
}

// PersonalAdvice is for a personal account that is sent to an organisation's
// tenant, where it is at most a guest with no mailbox.
const PersonalAdvice = `for a personal account, such as Outlook.com's, set tenant = "consumers"`

// advice is keyed by the number that starts Microsoft's description.
var advice = [...]struct{ code, text string }{
	{"AADSTS65001", "an administrator must grant the app consent"},
	{"AADSTS90094", "an administrator must grant the app consent"},
	{"AADSTS700016", "check client_id and tenant against the app registration"},
	{"AADSTS50194", "set tenant to the registration's Directory (tenant) ID; " + PersonalAdvice + " and let the registration accept it"},
	{"AADSTS50059", "set tenant to the registration's Directory (tenant) ID"},
	{"AADSTS50020", "the account is not in that tenant; " + PersonalAdvice},
	{"AADSTS500200", PersonalAdvice + ", and let the registration accept personal accounts"},
	{"AADSTS9002331", PersonalAdvice},
	{"AADSTS9002346", PersonalAdvice},
	{"AADSTS50011", `add the redirect URI http://localhost to the registration, under "Mobile and desktop applications"`},
	{"AADSTS7000218", `register http://localhost under "Mobile and desktop applications" and, for device codes, turn on "Allow public client flows"`},
	{"AADSTS53003", "a Conditional Access policy blocks this; if you used a device code, sign in through the browser"},
}

func refused(code, description string) error {
	next := mailfolders.ErrSignInNeeded
	if code == "temporarily_unavailable" || code == "server_error" {
		next = errors.New("try again later")
	}
	for _, known := range advice {
		if strings.Contains(description, known.code+":") {
			next = errors.New(known.text)
		}
	}
	// Later lines are trace IDs.
	description, _, _ = strings.Cut(description, "\n")
	return fmt.Errorf("the sign-in service refused (%.400q); %w", strings.TrimSpace(code+" "+description), next)
}
