package imap

import (
	"bufio"
	"context"
	"encoding/base64"
	"errors"
	"io"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/folderkit/folderkit/mailfolders"
)

func TestSignInMethod(t *testing.T) {
	sasl := func(name, message string) []string {
		return []string{"AUTHENTICATE " + name + " " + base64.StdEncoding.EncodeToString([]byte(message))}
	}
	for _, tt := range []struct {
		name   string
		script *script
		token  bool
		want   []string
	}{
		{"password", &script{caps: "AUTH=PLAIN"}, false, []string{`LOGIN "a,b" "secret"`}},
		{"LOGIN is disabled", &script{caps: "SASL-IR LOGINDISABLED AUTH=PLAIN"}, false, sasl("PLAIN", "\x00a,b\x00secret")},
		{"XOAUTH2", &script{caps: "SASL-IR AUTH=XOAUTH2"}, true, sasl("XOAUTH2", "user=a,b\x01auth=Bearer secret\x01\x01")},
		{"OAUTHBEARER", &script{caps: "SASL-IR AUTH=XOAUTH2 AUTH=OAUTHBEARER"}, true, sasl("OAUTHBEARER", "n,a=a=2Cb,\x01auth=Bearer secret\x01\x01")},
		{"signed in already", &script{greeting: "* PREAUTH welcome"}, false, []string{}},
	} {
		t.Run(tt.name, func(t *testing.T) {
			c := tt.script.start(t)
			c.Username = "a,b"
			if tt.token {
				c.Password, c.Token = nil, c.Password
			}
			wantRows(t, c, "Inbox [inbox]")
			if diff := cmp.Diff(tt.want, tt.script.received("LOGIN", "AUTHENTICATE")); diff != "" {
				t.Errorf("commands (-want +got):\n%s", diff)
			}
		})
	}
}

// Exchange names its capabilities neither in the greeting nor at sign-in.
func TestCapabilitiesAreThoseAfterSignIn(t *testing.T) {
	s := &script{greeting: "* OK ready", namespace: `(("Mail." ".")) NIL NIL`, list: []string{`() "." Mail.A`}}
	s.on("CAPABILITY", func(w io.Writer, tag, _ string) {
		caps := "* CAPABILITY IMAP4rev1"
		if len(s.received("LOGIN")) > 0 {
			caps += " NAMESPACE"
		}
		say(caps, "TAG OK done")(w, tag, "")
	})
	wantRows(t, s.start(t), "A")
}

func TestSASLWaitsToBeAskedWithoutSASLIR(t *testing.T) {
	s := (&script{caps: "AUTH=XOAUTH2"}).on("AUTHENTICATE", func(w io.Writer, tag, args string) {
		say("+ ")(w, tag, args)
		line, _ := bufio.NewReader(w.(io.Reader)).ReadString('\n')
		if message, _ := base64.StdEncoding.DecodeString(line); args == "XOAUTH2" && strings.Contains(string(message), "Bearer secret") {
			say("TAG OK welcome")(w, tag, args)
		} else {
			say("TAG NO no")(w, tag, args)
		}
	})
	c := s.start(t)
	c.Password, c.Token = nil, c.Password
	wantRows(t, c, "Inbox [inbox]")
}

func TestSecretIsWithheld(t *testing.T) {
	for _, tt := range []struct {
		name     string
		script   *script
		security Security
		phrase   string
	}{
		{"STARTTLS is refused", new(script), StartTLS, "cannot secure"},
		{"PREAUTH in place of STARTTLS", &script{greeting: "* PREAUTH welcome"}, StartTLS, "cannot secure"},
		{"passwords are disabled", &script{caps: "LOGINDISABLED"}, NoTLS, "accepts no passwords"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			c := tt.script.start(t)
			c.Security = tt.security
			wantFailure(t, newSource(t, c), nil, tt.phrase)
			if sent := tt.script.received("LOGIN", "AUTHENTICATE", "LIST"); len(sent) > 0 {
				t.Errorf("sent %q", sent)
			}
		})
	}
}

func TestMissingSecretContactsNothing(t *testing.T) {
	for phrase, fetch := range map[string]func(context.Context) (string, error){
		"no password or token": nil,
		"password is empty":    fixed(""),
		"keychain is locked":   func(context.Context) (string, error) { return "", errors.New("keychain is locked") },
	} {
		s := &script{greeting: "* BYE you should not have called"}
		c := s.start(t)
		c.Password = fetch
		wantFailure(t, newSource(t, c), mailfolders.ErrCredentials, phrase)
	}
}

func TestWrongPasswordIsTriedOnce(t *testing.T) {
	for _, tt := range []struct {
		name   string
		answer func(io.Writer, string, string)
		target error
		tries  int
	}{
		{"refused with a code", say("TAG NO [AUTHENTICATIONFAILED] no"), mailfolders.ErrCredentials, 1},
		{"refused without one", say("TAG NO LOGIN failed."), mailfolders.ErrCredentials, 1},
		{"hung up on", hangUp, nil, 1},
		{"too many failures", say("TAG NO [ALERT] Too many login failures"), mailfolders.ErrCredentials, 1},
		{"too many connections", say("TAG NO [ALERT] Too many simultaneous connections. (Failure)"), nil, 9},
		{"too many connections, and a hang-up", func(w io.Writer, _, _ string) {
			say("* BYE Maximum number of connections exceeded")(w, "", "")
			hangUp(w, "", "")
		}, nil, 9},
		{"the server is down, which is no refusal", say("TAG NO [UNAVAILABLE] later"), nil, 9},
	} {
		t.Run(tt.name, func(t *testing.T) {
			server := new(script).on("LOGIN", func(w io.Writer, tag, args string) {
				if strings.Contains(args, "right") {
					say("TAG OK welcome")(w, tag, args)
				} else {
					tt.answer(w, tag, args)
				}
			})
			password := "wrong"
			c := server.start(t)
			c.Password = func(context.Context) (string, error) { return password, nil }
			s := newSource(t, c)

			var burst sync.WaitGroup
			for range 8 {
				burst.Go(func() { wantFailure(t, s, tt.target, "") })
			}
			burst.Wait()
			wantFailure(t, s, tt.target, "")
			if got := len(server.received("LOGIN")); got != tt.tries {
				t.Errorf("9 calls tried it %d times, want %d", got, tt.tries)
			}

			password = "right"
			if _, err := s.Folders(t.Context(), mailfolders.Query{}); err != nil {
				t.Errorf("with the password mended: %v", err)
			}
		})
	}
}

func TestOnlyAClearRefusalLasts(t *testing.T) {
	for answer, want := range map[string][]int{
		"[AUTHENTICATIONFAILED] no": {0},
		"LOGIN failed.":             {0, 1, 5, 21, 81, 141},
	} {
		synctest.Test(t, func(t *testing.T) {
			s := &session{Source: newSource(t, Config{Address: address, Server: "localhost"})}
			var tried []int
			for minute := range 180 {
				_ = s.guard.attempt(t.Context(), "secret", func() (verdict, error) {
					tried = append(tried, minute)
					return s.judge(response{kind: "NO", rest: answer})
				})
				time.Sleep(time.Minute)
			}
			if diff := cmp.Diff(want, tried); diff != "" {
				t.Errorf("%s: minutes of the tries (-want +got):\n%s", answer, diff)
			}
		})
	}
}

func TestEchoedSecretStaysOutOfErrors(t *testing.T) {
	const secret = `zq"7x\k9-Wv3j-пароль`
	for name, s := range map[string]*script{
		"whole":            new(script).on("LOGIN", say("TAG NO wrong: "+secret)),
		"as sent":          new(script).on("LOGIN", say("TAG BAD cannot parse ARGS")),
		"cut short":        new(script).on("LOGIN", say("TAG NO wrong: "+secret[:7])),
		"only its end":     new(script).on("LOGIN", say("TAG NO wrong: пароль")),
		"as a code":        new(script).on("LOGIN", say("TAG NO [zq7xk9] no")),
		"in capitals":      new(script).on("LOGIN", say("TAG NO K9-WV3J")),
		"after signing in": new(script).on("LIST", say("TAG NO not with "+secret)),
		"in base64":        (&script{caps: "SASL-IR LOGINDISABLED AUTH=PLAIN"}).on("AUTHENTICATE", say("TAG NO ARGS")),
	} {
		t.Run(name, func(t *testing.T) {
			c := s.start(t)
			c.Username, c.Password = "u", fixed(secret)
			text := strings.ToLower(wantFailure(t, newSource(t, c), nil, ""))
			encoded := base64.StdEncoding.EncodeToString([]byte("\x00u\x00" + secret))
			for _, part := range []string{"zq", "wv3j", "пароль", strings.ToLower(encoded[4:12])} {
				if strings.Contains(text, part) {
					t.Errorf("the error holds %q: %s", part, text)
				}
			}
		})
	}
	t.Run("other words are passed on", func(t *testing.T) {
		s := new(script).on("LOGIN", say("TAG NO [ALERT] Application-specific password required"))
		wantFailure(t, newSource(t, s.start(t)), mailfolders.ErrCredentials, "Application-specific password required")
	})
}
