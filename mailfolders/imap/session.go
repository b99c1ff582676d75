package imap

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"sync/atomic"
	"syscall"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapclient"

	"github.com/folderkit/folderkit/mailfolders"
)

// maxBytes is room for [mailfolders.MaxFolders] long names, counted. go-imap
// has no limit of its own, and would buffer one endless line.
const maxBytes = 128 << 20

// A session is one connection, from fetching the secret to hanging up.
type session struct {
	*Source
	conn   *limitedConn
	client *imapclient.Client
	// unwatch stops the context from closing conn.
	unwatch func() bool
	// awaiting names the step in progress, for the error after a time-out.
	awaiting string
	// sent holds the secret in each form in which the server has seen it.
	sent []string
}

func (s *session) run(ctx context.Context, q mailfolders.Query) ([]mailfolders.Folder, error) {
	s.awaiting = "the " + s.secretKind() + "; a keychain may be asking to be unlocked"
	secret, err := s.fetchSecret(ctx)
	if err != nil {
		return nil, err
	}
	if err := s.guard.check(secret); err != nil {
		return nil, err
	}

	s.awaiting = s.config.Server + " to answer; check the server, the port and the TLS mode"
	if err := s.connect(ctx); err != nil {
		return nil, err
	}

	s.awaiting = s.config.Server + " to accept the sign-in"
	caps, err := s.login(ctx, secret)
	if err != nil {
		return nil, err
	}

	s.awaiting = s.config.Server + " to list the folders; allow it more time, or leave out the counts"
	folders, err := s.list(caps, q.Counts)
	if err == nil {
		s.client.Logout() // Its answer is not worth a round trip.
	}
	return folders, err
}

func (s *session) connect(ctx context.Context) error {
	var dialer net.Dialer
	if s.config.Security == NoTLS {
		dialer.Control = refuseRemote
	}
	raw, err := dialer.DialContext(ctx, "tcp", s.config.Server)
	if err != nil {
		return fmt.Errorf("cannot connect: %w; check the server and the port", err)
	}
	s.conn = &limitedConn{Conn: raw, limit: s.maxBytes}
	// go-imap takes no context and overwrites deadlines.
	s.unwatch = context.AfterFunc(ctx, func() { raw.Close() })

	config := &tls.Config{ServerName: s.host, RootCAs: s.config.RootCAs}
	switch s.config.Security {
	case ImplicitTLS:
		secured := tls.Client(s.conn, config)
		if err = secured.Handshake(); err == nil {
			s.client = imapclient.New(secured, nil)
		}
	case StartTLS:
		s.client, err = imapclient.NewStartTLS(s.conn, &imapclient.Options{TLSConfig: config})
	case NoTLS:
		s.client = imapclient.New(s.conn, nil)
	}
	if err != nil {
		return fmt.Errorf("cannot secure the connection to %s: %.300w; %s", s.config.Server, err, tlsAdvice(err))
	}
	if err := s.greeting(); err != nil {
		return fmt.Errorf("%s did not greet as a ready IMAP server does%s; check the port and the TLS mode", s.config.Server, s.quote(err))
	}
	return nil
}

// greeting keeps the server's reason for turning us away. When it has said why and
// hung up, go-imap reports one of the two at random; asking again costs nothing.
func (s *session) greeting() (err error) {
	for range 40 {
		if err = s.client.WaitGreeting(); err == nil || errors.As(err, new(*imap.Error)) {
			break
		}
	}
	return err
}

// refuseRemote holds [NoTLS] to its promise when "localhost" resolves elsewhere.
func refuseRemote(_, address string, _ syscall.RawConn) error {
	if host, _, err := net.SplitHostPort(address); err != nil || !isLoopback(host) {
		return errors.New("the address is not on this machine, so it needs TLS")
	}
	return nil
}

func tlsAdvice(err error) string {
	switch {
	case errors.As(err, new(x509.HostnameError)):
		return "give the server under the name that its certificate has"
	case errors.As(err, new(*tls.CertificateVerificationError)):
		return "if the server has a private certificate authority, give the account its CA file"
	case errors.As(err, new(tls.RecordHeaderError)):
		return fmt.Sprintf("this port may need TLS mode %q", StartTLS)
	}
	return "check the port and the TLS mode"
}

func (s *session) close() {
	if s.conn == nil {
		return
	}
	s.unwatch()
	// The socket goes first, because closing TLS can wait on a stalled peer.
	s.conn.Close()
	if s.client != nil {
		s.client.Close()
	}
}

// A limitedConn fails once more than limit bytes have been read.
type limitedConn struct {
	net.Conn
	limit int64
	read  atomic.Int64
}

func (c *limitedConn) exhausted() bool { return c.read.Load() > c.limit }

func (c *limitedConn) Read(p []byte) (int, error) {
	if c.exhausted() {
		return 0, errors.New("the answer is too long")
	}
	n, err := c.Conn.Read(p)
	c.read.Add(int64(n))
	return n, err
}
