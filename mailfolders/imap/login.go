package imap

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"regexp"
	"strings"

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
func (s *session) login(ctx context.Context, before capabilities, secret string) (capabilities, error) {
	lines, err := s.loginCommand(before, secret)
	if err != nil {
		return nil, err
	}
	var after capabilities
	err = s.guard.attempt(ctx, secret, func() (verdict, error) {
		after, err = s.conn.converse(lines...)
		return s.judge(err)
	})
	if err != nil {
		return nil, err
	}
	after, err = s.orAsk(after)
	if err != nil {
		return nil, err
	}
	after["ID"] = after["ID"] || before["ID"]
	return after, nil
}

// loginCommand chooses how to send the secret. No second method is ever tried,
// as each try counts towards a lock-out.
func (s *session) loginCommand(caps capabilities, secret string) (lines []string, err error) {
	user, isToken := s.config.Username, s.config.Token != nil
	s.sent = append(s.sent, secret)

	var method, message string
	switch {
	case isToken && caps["AUTH=OAUTHBEARER"]:
		user = strings.NewReplacer("=", "=3D", ",", "=2C").Replace(user) // RFC 5801
		method, message = "OAUTHBEARER", "n,a="+user+",\x01auth=Bearer "+secret+"\x01\x01"
	case isToken && caps["AUTH=XOAUTH2"]:
		method, message = "XOAUTH2", "user="+user+"\x01auth=Bearer "+secret+"\x01\x01"
	case isToken:
		return nil, fmt.Errorf("%w: %s accepts no OAuth tokens; use a password", mailfolders.ErrCredentials, s.config.Server)
	case !caps["LOGINDISABLED"]:
		return withArguments("LOGIN", user, secret), nil
	case caps["AUTH=PLAIN"]:
		method, message = "PLAIN", "\x00"+user+"\x00"+secret
	default:
		return nil, fmt.Errorf("%w: %s accepts no passwords on this connection; it needs TLS or an OAuth token", mailfolders.ErrCredentials, s.config.Server)
	}
	message = base64.StdEncoding.EncodeToString([]byte(message))
	s.sent = append(s.sent, message)
	if caps["SASL-IR"] {
		return []string{"AUTHENTICATE " + method + " " + message}, nil
	}
	return []string{"AUTHENTICATE " + method, message}, nil
}

// withArguments returns the lines of a command. An argument that quotes cannot
// hold is a literal: its size ends one line, and it starts the next.
func withArguments(command string, arguments ...string) []string {
	var lines []string
	for _, argument := range arguments {
		if strings.ContainsFunc(argument, func(r rune) bool { return r < ' ' || r > '~' }) {
			lines = append(lines, fmt.Sprintf("%s {%d}", command, len(argument)))
			command = argument
		} else {
			command += " " + quoted(argument)
		}
	}
	return append(lines, command)
}

// busyWords are how servers that have no code for it say that they are busy. Too
// many failed sign-ins is not among them.
var busyWords = regexp.MustCompile(`(?i)too many (\w+ ){0,2}(connections|sessions)|connection limit|number of connections|server (is )?(too )?busy|temporarily unavailable`)

// judge tells a refused secret from a server that is busy or gone.
func (s *session) judge(err error) (verdict, error) {
	if err == nil {
		return accepted, nil
	}
	answer, _ := errors.AsType[response](err)
	v := doubted
	switch code, _ := answer.code(); {
	case code == "AUTHENTICATIONFAILED":
		v = refused
	case code == "UNAVAILABLE", code == "INUSE", code == "LIMIT", code == "SERVERBUG", busyWords.MatchString(answer.rest):
		return postponed, s.busy(err)
	case !isRefusal(err) && !errors.Is(err, errChallenged):
		return doubted, fmt.Errorf("%s broke off the sign-in%s; check the %s", s.config.Server, s.quote(err), s.secretKind())
	}

	advice := "check it and the user name; many providers require an app password"
	if s.config.Token != nil {
		advice = "check the user name, and that the token is current and allows IMAP"
	}
	return v, fmt.Errorf("%w: %s refused the %s%s; %s", mailfolders.ErrCredentials, s.config.Server, s.secretKind(), s.quote(err), advice)
}

func (s *session) busy(answer error) error {
	return fmt.Errorf("%s is busy%s; try again later", s.config.Server, s.quote(answer))
}
