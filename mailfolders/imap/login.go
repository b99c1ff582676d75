package imap

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"maps"
	"strings"

	goimap "github.com/emersion/go-imap/v2"

	"github.com/folderkit/folderkit/mailfolders"
)

func (s *session) secretKind() string {
	if s.config.Token != nil {
		return "token"
	}
	return "password"
}

func (s *session) fetchSecret(ctx context.Context) (string, error) {
	fetch := s.config.Password
	if s.config.Token != nil {
		fetch = s.config.Token
	}
	if fetch == nil {
		return "", fmt.Errorf("%w: the account has no password or token; say where to get one", mailfolders.ErrCredentials)
	}
	secret, err := fetch(ctx)
	if err != nil {
		return "", fmt.Errorf("%w: %w", mailfolders.ErrCredentials, err)
	}
	if secret == "" {
		return "", fmt.Errorf("%w: the %s is empty", mailfolders.ErrCredentials, s.secretKind())
	}
	return secret, nil
}

// login signs in by one method, and returns what the server offers after that.
func (s *session) login(ctx context.Context, secret string) (goimap.CapSet, error) {
	before := s.client.Caps()
	if before == nil {
		return nil, fmt.Errorf("%s did not say what it supports; check that it is an IMAP server", s.config.Server)
	}
	if s.client.State() == goimap.ConnStateAuthenticated {
		return before, nil
	}
	send, err := s.method(before, secret)
	if err != nil {
		return nil, err
	}
	if err := s.guard.attempt(ctx, secret, func() (verdict, error) { return s.judge(send()) }); err != nil {
		return nil, err
	}

	// Most servers announce their new capabilities with the sign-in. For one
	// that does not, go-imap may still be holding the old ones.
	if after := s.client.Caps(); after != nil && !maps.Equal(before, after) {
		return after, nil
	}
	if _, err := s.client.Capability().Wait(); err != nil {
		return nil, s.failed("say what it supports", err)
	}
	return s.client.Caps(), nil
}

// method chooses how to send the secret. No second method is ever tried, as
// each try counts towards a lock-out.
func (s *session) method(caps goimap.CapSet, secret string) (send func() error, err error) {
	user, isToken := s.config.Username, s.config.Token != nil
	s.sent = append(s.sent, secret)

	var sasl oneStep
	switch {
	case isToken && caps.Has("AUTH=OAUTHBEARER"):
		user = strings.NewReplacer("=", "=3D", ",", "=2C").Replace(user) // RFC 5801
		sasl = oneStep{"OAUTHBEARER", "n,a=" + user + ",\x01auth=Bearer " + secret + "\x01\x01"}
	case isToken && caps.Has("AUTH=XOAUTH2"):
		sasl = oneStep{"XOAUTH2", "user=" + user + "\x01auth=Bearer " + secret + "\x01\x01"}
	case isToken:
		return nil, fmt.Errorf("%w: %s accepts no OAuth tokens; use a password", mailfolders.ErrCredentials, s.config.Server)
	case !caps.Has(goimap.CapLoginDisabled):
		return func() error { return s.client.Login(user, secret).Wait() }, nil
	case caps.Has("AUTH=PLAIN"):
		sasl = oneStep{"PLAIN", "\x00" + user + "\x00" + secret}
	default:
		return nil, fmt.Errorf("%w: %s accepts no passwords on this connection; it needs TLS or an OAuth token", mailfolders.ErrCredentials, s.config.Server)
	}
	s.sent = append(s.sent, base64.StdEncoding.EncodeToString([]byte(sasl.message)))
	return func() error { return s.client.Authenticate(sasl) }, nil
}

// judge tells a refused secret from a server that is busy or gone.
func (s *session) judge(err error) (verdict, error) {
	if err == nil {
		return accepted, nil
	}
	var answer *goimap.Error
	if errors.As(err, &answer) {
		switch answer.Code {
		case goimap.ResponseCodeUnavailable, goimap.ResponseCodeInUse, goimap.ResponseCodeLimit, goimap.ResponseCodeServerBug:
			return postponed, fmt.Errorf("%s cannot sign anyone in now%s; try again later", s.config.Server, s.quote(err))
		}
	} else if !errors.Is(err, errChallenged) {
		return unanswered, fmt.Errorf("%s broke off the sign-in%s; check the %s", s.config.Server, s.quote(err), s.secretKind())
	}

	advice := "check it and the user name; many providers require an app password"
	if s.config.Token != nil {
		advice = "check the user name, and that the token is current and allows IMAP"
	}
	return refused, fmt.Errorf("%w: %s refused the %s%s; %s", mailfolders.ErrCredentials, s.config.Server, s.secretKind(), s.quote(err), advice)
}

// oneStep is a SASL mechanism that says everything in its first message.
type oneStep struct{ name, message string }

var errChallenged = errors.New("the server answered with an error report")

func (m oneStep) Start() (string, []byte, error) { return m.name, []byte(m.message), nil }

// Next is called only with the report of a refusal.
func (oneStep) Next([]byte) ([]byte, error) { return nil, errChallenged }
