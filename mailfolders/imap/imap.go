// Package imap is the [mailfolders.Source] for IMAP servers.
//
// Each listing is one short connection that selects no mailbox, so no message
// is opened or marked. The server's certificate is always verified. Counts come
// with the list where the server offers LIST-STATUS, and in one stream of
// STATUS commands where it does not, so distance to the server is paid for a
// few times and not once a folder.
//
// The package speaks the few commands that it needs itself. Real servers break
// the grammar in small ways, and a strict client then drops the connection,
// where here a line that cannot be read costs only that line.
//
// A [Source] holds back a password or token that the server has refused, so
// repeated calls cannot lock the account. No error holds it, even if the server
// repeats it.
package imap

import (
	"cmp"
	"context"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"strconv"
	"strings"

	"github.com/folderkit/folderkit/mailfolders"
)

// Security says how a connection is encrypted.
type Security string

const (
	// ImplicitTLS encrypts from the first byte, usually on port 993.
	ImplicitTLS Security = "implicit"
	// StartTLS encrypts before signing in, usually on port 143. A server that
	// will not is an error.
	StartTLS Security = "starttls"
	// NoTLS is accepted only for a server on this machine, such as a bridge.
	NoTLS Security = "none"
)

// Config describes one account.
type Config struct {
	// Address is the name under which the account is listed.
	Address string
	// Server is "host:port", or a host for the usual port.
	Server string
	// Username is the address by default.
	Username string
	// Security is [ImplicitTLS] by default.
	Security Security
	// RootCAs, unless nil, replaces the system's certificate authorities.
	RootCAs *x509.CertPool

	// Password or Token, but not both, is called for each listing. Token gives
	// an OAuth access token, which is sent by OAUTHBEARER or XOAUTH2.
	Password, Token func(context.Context) (string, error)
}

// A Source lists one IMAP account. Keep it between calls: it remembers a
// refused password.
type Source struct {
	config   Config // with the defaults filled in
	host     string
	maxBytes int64
	guard    *loginGuard
}

// New checks the configuration. It contacts nothing and fetches no secret.
func New(c Config) (*Source, error) {
	c.Username = cmp.Or(c.Username, c.Address)
	c.Security = cmp.Or(c.Security, ImplicitTLS)
	switch {
	case c.Address == "":
		return nil, errors.New("the address is missing")
	case c.Security != ImplicitTLS && c.Security != StartTLS && c.Security != NoTLS:
		return nil, fmt.Errorf("unknown TLS mode %q; use %q, %q or %q", c.Security, ImplicitTLS, StartTLS, NoTLS)
	case c.Password != nil && c.Token != nil:
		return nil, errors.New("both a password and a token are given; keep one")
	}
	host, port, err := splitServer(c.Server, c.Security)
	if err != nil {
		return nil, err
	}
	if c.Security == NoTLS && !isLoopback(host) {
		return nil, fmt.Errorf("TLS mode %q is only for a server on this machine, and %q is not; use %q or %q", NoTLS, host, ImplicitTLS, StartTLS)
	}
	c.Server = net.JoinHostPort(host, port)
	return &Source{config: c, host: host, maxBytes: maxBytes, guard: newLoginGuard()}, nil
}

func splitServer(server string, security Security) (host, port string, err error) {
	host, port, err = net.SplitHostPort(server)
	if err != nil {
		port = "143"
		if security == ImplicitTLS {
			port = "993"
		}
		host, port, err = net.SplitHostPort(server + ":" + port)
	}
	number, portErr := strconv.ParseUint(port, 10, 16)
	isPort := portErr == nil && number != 0
	isHost := host != "" && !strings.ContainsAny(host, "/@ ")
	if err != nil || !isHost || !isPort {
		// The value is not repeated: a URL may hold the password.
		return "", "", errors.New(`the server must be a host and a port, such as "imap.example.com:993"`)
	}
	return host, port, nil
}

func isLoopback(host string) bool {
	ip, err := netip.ParseAddr(host)
	return err == nil && ip.IsLoopback() || strings.EqualFold(host, "localhost")
}

// Name returns the account's address.
func (s *Source) Name() string { return s.config.Address }

// Folders connects, signs in, lists the folders and hangs up.
func (s *Source) Folders(ctx context.Context, q mailfolders.Query) (mailfolders.Listing, error) {
	if err := ctx.Err(); err != nil {
		return mailfolders.Listing{}, err
	}
	session := &session{Source: s}
	defer session.hangUp()

	listing, err := session.run(ctx, q)
	switch {
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		// The context's error is for errors.Is. Its words would add nothing.
		err = fmt.Errorf("%w waiting for %s%.0w", mailfolders.ErrTimeout, session.awaiting, ctx.Err())
	case ctx.Err() != nil:
		err = ctx.Err()
	case session.conn != nil && session.conn.exhausted():
		err = fmt.Errorf("%w: the server sent more than %d MiB without finishing", mailfolders.ErrBadListing, s.maxBytes>>20)
	case err == nil:
		return listing, nil
	}
	return mailfolders.Listing{}, err
}
