// Package graph is the [mailfolders.Source] for Microsoft 365 and Outlook.com,
// through Microsoft Graph. It needs the delegated permission Mail.ReadBasic or,
// for a shared mailbox, Mail.ReadBasic.Shared.
//
// It reads every page of folders at every depth, up to twenty pages in a round
// trip, and stays within Graph's limit on concurrent requests. When Graph asks
// it to wait it does, a bounded number of times.
//
// Every request goes to one URL, Graph's $batch, and no redirect is followed,
// so nothing that an answer says can send the token elsewhere.
package graph

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"strings"

	"golang.org/x/oauth2"

	"github.com/folderkit/folderkit/mailfolders"
)

const defaultBaseURL = "https://graph.microsoft.com/v1.0"

// ErrThrottled means that Graph kept asking for a pause, or asked for a longer
// one than there was time for.
var ErrThrottled = errors.New("too busy")

// ErrTokenRefused means that Graph refused a token even after it was renewed.
var ErrTokenRefused = errors.New("the token was refused by Microsoft Graph")

// ErrNoMailbox means that Exchange Online has no mailbox for the account.
var ErrNoMailbox = errors.New("the account has no mailbox in Exchange Online")

// A TokenFunc returns an access token. It is called before each request, so it
// should keep the token between calls. Unless empty, rejected is a token that
// Graph has just refused, and that should be replaced though it has not expired.
type TokenFunc func(ctx context.Context, rejected string) (string, error)

// FromTokenSource returns a TokenFunc that asks ts, which can be neither
// cancelled nor made to renew a token early.
func FromTokenSource(ts oauth2.TokenSource) TokenFunc {
	return func(context.Context, string) (string, error) {
		token, err := ts.Token()
		if err != nil {
			return "", err
		}
		return token.AccessToken, nil
	}
}

// Config describes one account.
type Config struct {
	// Address is the name under which the account is listed.
	Address string
	// Mailbox is the address of a mailbox that is shared with the person. Without
	// it, the mailbox is that of whoever the token belongs to.
	Mailbox string
	// Token supplies the person's access tokens.
	Token TokenFunc
	// BaseURL replaces https://graph.microsoft.com/v1.0, for a national cloud.
	// It must be HTTPS unless its host is a loopback address.
	BaseURL string
	// Transport replaces [http.DefaultTransport].
	Transport http.RoundTripper
}

// A Source lists one mailbox. Keep it between calls: it is what holds them,
// together, to Graph's limits.
type Source struct {
	address string
	mailbox string // empty for the person's own
	client  *client
}

// New checks the configuration. It contacts nothing and fetches no token.
func New(c Config) (*Source, error) {
	if c.Address == "" {
		return nil, errors.New("the address is missing")
	}
	if c.Token == nil {
		return nil, errors.New("the source of tokens is missing")
	}
	base, err := url.Parse(strings.TrimSuffix(cmp.Or(c.BaseURL, defaultBaseURL), "/"))
	if err != nil || !isPrivateChannel(base) {
		return nil, fmt.Errorf("the base URL must be an HTTPS address such as %s", defaultBaseURL)
	}
	return &Source{address: c.Address, mailbox: c.Mailbox, client: newClient(base, c.Token, c.Transport)}, nil
}

func isPrivateChannel(u *url.URL) bool {
	ip, err := netip.ParseAddr(u.Hostname())
	return u.Scheme == "https" && u.Host != "" || u.Scheme == "http" && err == nil && ip.IsLoopback()
}

// Name returns the account's address.
func (s *Source) Name() string { return s.address }

// Folders reports the folders that Outlook shows. Hidden ones are left out. A
// folder whose subfolders Graph will not list is a gap.
func (s *Source) Folders(ctx context.Context, q mailfolders.Query) (mailfolders.Listing, error) {
	w := newWalk(s, q)
	if err := w.run(ctx); err != nil {
		return mailfolders.Listing{}, cmp.Or(ctx.Err(), err)
	}
	return mailfolders.Listing{Folders: w.folders, Gaps: w.gaps}, nil
}
