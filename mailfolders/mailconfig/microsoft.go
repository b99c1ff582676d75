package mailconfig

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/folderkit/folderkit"
	"github.com/folderkit/folderkit/mailfolders"
	"github.com/folderkit/folderkit/mailfolders/graph"
	"github.com/folderkit/folderkit/mailfolders/mailconfig/internal/graphauth"
)

// A SignInMethod is a way to sign in to Microsoft.
type SignInMethod int

const (
	// BrowserIfAny is Browser where the machine seems to have one, and
	// DeviceCode elsewhere.
	BrowserIfAny SignInMethod = iota
	// Browser opens a browser here, and receives its answer on loopback.
	Browser
	// DeviceCode shows a code to type on another device. Many organisations
	// block it.
	DeviceCode
)

// SignIn signs the person in to the graph account with this address or shared
// mailbox, which is the remedy for [mailfolders.ErrSignInNeeded]. It writes what
// they must do to out, and waits up to 15 minutes for them.
//
// The sign-in is kept in [folderkit.DataDir], where running programs find it at
// their next call. If it fails, an earlier one stays as it was.
func (c *Config) SignIn(ctx context.Context, address string, method SignInMethod, out io.Writer) error {
	a, err := c.findGraphAccount(address)
	if err != nil {
		return err
	}
	return a.signIn.Login(ctx, out, method == Browser || method == BrowserIfAny && graphauth.HasBrowser())
}

func (c *Config) findGraphAccount(address string) (graphAccount, error) {
	var names []string
	for _, a := range c.graphAccounts {
		if strings.EqualFold(a.Name(), address) || strings.EqualFold(a.person.Address, address) {
			return a, nil
		}
		names = append(names, fmt.Sprintf("%q", a.Name()))
	}
	advice := `only an account of kind "graph" signs in this way, and docs/microsoft-365.md shows how to add one`
	if len(names) > 0 {
		advice = "it has " + strings.Join(names, ", ")
	}
	return graphAccount{}, fmt.Errorf("mail.toml has no Microsoft 365 account %q; %s", address, advice)
}

// A graphAccount is a mailbox, and the sign-in of the person who opens it.
type graphAccount struct {
	mailfolders.Source
	person graphauth.Config
	signIn *graphauth.Account
}

func (c *Config) newGraph(t *table) mailfolders.Source {
	t.allow("a graph account", "kind", "address", "client_id", "tenant", "mailbox")
	person := graphauth.Config{
		Address:  t.address(),
		ClientID: t.required("client_id", "the Application (client) ID of your app registration"),
		Tenant:   strings.ToLower(t.optional("tenant")),
	}
	mailbox := t.optional("mailbox")
	if person.Address == "" || person.ClientID == "" {
		return nil
	}
	signIn, err := c.signInOf(person)
	if err != nil {
		t.mistake("kind", "%v", err)
		return nil
	}
	if mailbox != "" {
		signIn.AskForShared()
	}
	source, err := graph.New(graph.Config{Address: cmp.Or(mailbox, person.Address), Mailbox: mailbox, Token: signIn.Token})
	if err != nil {
		t.mistake("kind", "%v", err)
		return nil
	}
	account := graphAccount{source, person, signIn}
	c.graphAccounts = append(c.graphAccounts, account)
	return account
}

// signInOf gives a person one sign-in, however many mailboxes they open.
func (c *Config) signInOf(person graphauth.Config) (*graphauth.Account, error) {
	for _, a := range c.graphAccounts {
		if strings.EqualFold(a.person.Address, person.Address) && strings.EqualFold(a.person.ClientID, person.ClientID) {
			return a.signIn, nil
		}
	}
	data, err := folderkit.DataDir()
	if err != nil {
		return nil, fmt.Errorf("there is nowhere to keep the sign-in: %w", err)
	}
	person.Dir = filepath.Join(data, "tokens")
	return graphauth.New(person)
}

// Folders adds the cause that Graph cannot know: a personal account that signs
// in to the tenant of its app registration gets a token, but no mailbox.
func (a graphAccount) Folders(ctx context.Context, q mailfolders.Query) (mailfolders.Listing, error) {
	listing, err := a.Source.Folders(ctx, q)
	isOrganisation := a.person.Tenant != "" && a.person.Tenant != "common" && a.person.Tenant != "consumers"
	if isOrganisation && (errors.Is(err, graph.ErrNoMailbox) || errors.Is(err, graph.ErrTokenRefused)) {
		err = fmt.Errorf("%w (%s first)", err, graphauth.PersonalAdvice)
	}
	return listing, err
}
