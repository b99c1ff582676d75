package imap

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"

	"github.com/folderkit/folderkit/mailfolders"
)

// maxBytes is room for [mailfolders.MaxFolders] long names, counted.
const maxBytes = 128 << 20

// A session is one listing, from fetching the secret to hanging up.
type session struct {
	*Source
	socket net.Conn
	conn   *conn // over socket, and usually over TLS
	// unwatch stops the context from closing socket.
	unwatch func() bool
	// awaiting names the step in progress, for the error after a time-out.
	awaiting string
	// sent holds the secret in each form in which the server has seen it.
	sent []string
	// avoided are the commands on which the server has hung up.
	avoided []string
}

func (s *session) run(ctx context.Context, q mailfolders.Query) (mailfolders.Listing, error) {
	s.awaiting = "the " + s.secretKind() + "; a keychain may be asking to be unlocked"
	secret, err := s.fetchSecret(ctx)
	if err != nil {
		return mailfolders.Listing{}, err
	}
	if err := s.guard.check(secret); err != nil {
		return mailfolders.Listing{}, err
	}
	for {
		listing, err := s.visit(ctx, secret, q)
		if !errors.Is(err, errReconnect) {
			return listing, err
		}
	}
}

// visit lists the folders over a new connection.
func (s *session) visit(ctx context.Context, secret string, q mailfolders.Query) (mailfolders.Listing, error) {
	s.awaiting = s.config.Server + " to answer; check the server, the port and the TLS mode"
	caps, signedIn, err := s.connect(ctx)
	if err != nil {
		return mailfolders.Listing{}, err
	}

	if !signedIn {
		s.awaiting = s.config.Server + " to accept the sign-in"
		caps, err = s.login(ctx, caps, secret)
		if err != nil {
			return mailfolders.Listing{}, err
		}
	}

	s.awaiting = s.config.Server + " to list the folders; allow it more time, or leave out the counts"
	listing, err := s.list(caps, q.Counts)
	if err == nil {
		_, _ = io.WriteString(s.conn, "T LOGOUT\r\n") // Its answer is not worth a round trip.
	}
	return listing, err
}

// orAsk returns caps or, if the server has announced none, asks for them.
func (s *session) orAsk(caps capabilities) (capabilities, error) {
	if caps != nil {
		return caps, nil
	}
	caps, err := s.conn.converse("CAPABILITY")
	if err != nil {
		return nil, s.failed("say what it supports", err)
	}
	if caps == nil {
		return nil, fmt.Errorf("%s did not say what it supports; check that it is an IMAP server", s.config.Server)
	}
	return caps, nil
}

// hangUp closes the socket itself, because closing TLS can wait on a stalled peer.
func (s *session) hangUp() {
	if s.socket != nil {
		s.unwatch()
		s.socket.Close()
	}
}
