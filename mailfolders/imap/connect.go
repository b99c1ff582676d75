package imap

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"slices"
	"strings"
	"syscall"
)

// connect opens a secured connection. It returns what the server offers, and
// whether it needs no sign-in.
func (s *session) connect(ctx context.Context) (caps capabilities, signedIn bool, err error) {
	if err := s.dial(ctx); err != nil {
		return nil, false, err
	}
	if s.config.Security != NoTLS {
		if _, err := s.handshake(s.tlsConfig()); err != nil {
			return nil, false, s.unsecured(err, s.tlsAdvice(ctx, err))
		}
	}
	// After STARTTLS nothing that was said in the clear is believed.
	if s.config.Security != StartTLS {
		greeting, err := s.greeting()
		if err != nil {
			return nil, false, err
		}
		caps, signedIn = capabilitiesIn(greeting), greeting.kind == "PREAUTH"
	}
	caps, err = s.orAsk(caps)
	return caps, signedIn, err
}

// dial opens a new connection, and takes it to where TLS may start.
func (s *session) dial(ctx context.Context) error {
	s.hangUp()
	var dialer net.Dialer
	if s.config.Security == NoTLS {
		dialer.Control = refuseRemote
	}
	socket, err := dialer.DialContext(ctx, "tcp", s.config.Server)
	if err != nil {
		return fmt.Errorf("cannot connect: %w; check the server and the port", err)
	}
	s.socket, s.conn = socket, newConn(socket, s.maxBytes)
	s.unwatch = context.AfterFunc(ctx, func() { socket.Close() })
	if s.config.Security != StartTLS {
		return nil
	}

	greeting, err := s.greeting()
	if err != nil {
		return err
	}
	if greeting.kind == "PREAUTH" {
		// Anyone on the way could say so, to keep the connection in the clear.
		err = errors.New("the server skipped the sign-in before TLS")
	} else {
		_, err = s.conn.converse("STARTTLS")
	}
	if err != nil {
		return s.unsecured(err, checkPort)
	}
	return nil
}

// refuseRemote holds [NoTLS] to its promise when "localhost" resolves elsewhere.
func refuseRemote(_, address string, _ syscall.RawConn) error {
	if host, _, err := net.SplitHostPort(address); err != nil || !isLoopback(host) {
		return errors.New("the address is not on this machine, so it needs TLS")
	}
	return nil
}

func (s *session) greeting() (response, error) {
	r, err := s.conn.read()
	switch {
	case err != nil:
	case r.tag == "*" && (r.kind == "OK" || r.kind == "PREAUTH"):
		return r, nil
	case r.tag == "*" && r.kind == "BYE":
		return r, s.busy(r)
	default:
		err = r
	}
	return r, fmt.Errorf("%s did not greet as an IMAP server does%s; %s", s.config.Server, s.quote(err), checkPort)
}

func (s *session) tlsConfig() *tls.Config {
	return &tls.Config{ServerName: s.host, RootCAs: s.config.RootCAs}
}

// handshake starts TLS. Whatever had been read ahead in the clear is dropped
// with the old conn.
func (s *session) handshake(config *tls.Config) (tls.ConnectionState, error) {
	secured := tls.Client(s.socket, config)
	err := secured.Handshake()
	s.conn = newConn(secured, s.maxBytes)
	return secured.ConnectionState(), err
}

const checkPort = "check the port and the TLS mode"

func (s *session) unsecured(err error, advice string) error {
	return fmt.Errorf("cannot secure the connection to %s%s; %s", s.config.Server, s.quote(err), advice)
}

func (s *session) tlsAdvice(ctx context.Context, err error) string {
	switch {
	case errors.As(err, new(x509.HostnameError)):
		return "give the server under the name that its certificate has"
	case errors.As(err, new(*tls.CertificateVerificationError)):
		return "if the server has a private certificate authority, give the account its CA file"
	case errors.As(err, new(tls.RecordHeaderError)):
		return fmt.Sprintf("this port may need TLS mode %q", StartTLS)
	}
	if outdated := s.outdatedTLS(ctx); outdated != "" {
		return "the server offers only " + outdated + ", which is no longer safe; ask its administrator to turn on TLS 1.2 or later with ECDHE"
	}
	return checkPort
}

// outdatedTLS finds out what a server insists on, since its refusal does not
// say. The connection that it makes ends with the handshake, and carries nothing.
func (s *session) outdatedTLS(ctx context.Context) string {
	config := s.tlsConfig()
	config.MinVersion = tls.VersionTLS10
	for _, suite := range slices.Concat(tls.CipherSuites(), tls.InsecureCipherSuites()) {
		config.CipherSuites = append(config.CipherSuites, suite.ID)
	}
	if s.dial(ctx) != nil {
		return ""
	}
	// The server has chosen even if its certificate is then refused.
	state, _ := s.handshake(config)
	suite := tls.CipherSuiteName(state.CipherSuite)
	switch {
	case state.CipherSuite == 0:
		return ""
	case state.Version < tls.VersionTLS12:
		return tls.VersionName(state.Version)
	case strings.HasPrefix(suite, "TLS_RSA_"):
		return "RSA key exchange"
	}
	return ""
}
