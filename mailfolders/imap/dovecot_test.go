package imap

import (
	"crypto/x509"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/folderkit/folderkit/mailfolders"
	"github.com/folderkit/folderkit/mailfolders/internal/dovecottest"
	"github.com/folderkit/folderkit/mailfolders/sourcetest"
)

func eachDialect(t *testing.T, test func(t *testing.T, dialect string, d dovecot)) {
	for _, dialect := range dialects {
		t.Run(dialect, func(t *testing.T) { test(t, dialect, startDovecot(t, dialect)) })
	}
}

func TestDovecotConformance(t *testing.T) {
	eachDialect(t, func(t *testing.T, _ string, d dovecot) {
		sourcetest.Run(t, sourcetest.Harness{
			New: func(t *testing.T, address string, folders []sourcetest.Folder) mailfolders.Source {
				c := d.account(t, folders...)
				c.Address = address
				return newSource(t, c)
			},
			// Maildir++ keeps both characters for itself.
			CanName:       func(name string) bool { return !strings.ContainsAny(name, "./") },
			HasContainers: true,
		})
	})
}

// Dovecot obeys extensions that it does not advertise, so right rows alone do
// not show that a plainer server would have understood.
func TestDovecotCommands(t *testing.T) {
	plain := []string{"NAMESPACE", `LIST "" "*"`}
	status := func(names ...string) []string {
		commands := slices.Clone(plain)
		for _, name := range names {
			commands = append(commands, "STATUS "+name+" (MESSAGES UNSEEN)")
		}
		return commands
	}
	want := map[string]map[bool][]string{
		"full": {
			false: {`ID ("name" "folderkit")`, "NAMESPACE", `LIST "" "*" RETURN (SPECIAL-USE)`},
			true:  {`ID ("name" "folderkit")`, "NAMESPACE", `LIST "" "*" RETURN (STATUS (MESSAGES UNSEEN) SPECIAL-USE)`},
		},
		"basic":   {false: plain, true: status(`"A/B"`, `"INBOX"`)},
		"courier": {false: plain, true: status(`"INBOX"`, `"INBOX.A.B"`)},
	}
	eachDialect(t, func(t *testing.T, dialect string, d dovecot) {
		for counts, want := range want[dialect] {
			c := d.account(t, folder("Inbox", 1, 1), folder("A/B", 2, 1))
			sent := d.record(t, c.Username)
			_, err := newSource(t, c).Folders(t.Context(), mailfolders.Query{Counts: counts})
			must(t, err)
			got := sent()
			if dialect != "full" {
				slices.Sort(got[min(2, len(got)):])
			}
			if diff := cmp.Diff(want, got); diff != "" {
				t.Errorf("counts %v (-want +got):\n%s", counts, diff)
			}
			if _, err := os.Stat(filepath.Join(d.Maildir(c.Username), "cur", "0.test:2,")); err != nil {
				t.Errorf("the unread message was touched: %v", err)
			}
		}
	})
}

func TestDovecotPrefixIsLeftOutOfPaths(t *testing.T) {
	c := startDovecot(t, "courier").account(t, folder("Inbox", 1, 0), folder("Inbox/Bills", 2, 2), folder("Sent", 0, 0), folder("A/B", 3, 1))
	wantRows(t, c, "Inbox [inbox] 1/0", "Inbox > Bills 2/2", "Sent [sent] 0/0", "A", "A > B 3/1")
}

func TestDovecotFlagBeatsName(t *testing.T) {
	// By name alone, "Sent Items" would win.
	c := startDovecot(t, "full").account(t, folder("Inbox", 0, 0), folder("Sent Items", 0, 0), folder("Sent", 0, 0))
	wantRows(t, c, "Inbox [inbox] 0/0", "Sent [sent] 0/0", "Sent Items 0/0")
}

func TestDovecotRefusesOneCount(t *testing.T) {
	eachDialect(t, func(t *testing.T, _ string, d dovecot) {
		c := d.account(t, folder("Inbox", 1, 0), folder("Locked", 2, 0), folder("Open", 3, 1))
		locked := filepath.Join(d.Maildir(c.Username), ".Locked", "cur")
		must(t, os.Chmod(locked, 0))
		defer dovecottest.Mkdir(t, locked)
		wantRows(t, c, "Inbox [inbox] 1/0", "Locked", "Open 3/1")
	})
}

func TestDovecotSecurity(t *testing.T) {
	d := startDovecot(t, "full")
	plainPort, tlsPort := fmt.Sprint("127.0.0.1:", d.Port), fmt.Sprint("127.0.0.1:", d.Port+1)
	for _, tt := range []struct {
		name     string
		security Security
		server   string
		roots    *x509.CertPool
		want     string // in the error
	}{
		{"implicit by default", "", tlsPort, d.Roots, ""},
		{"STARTTLS", StartTLS, plainPort, d.Roots, ""},
		{"none", NoTLS, plainPort, nil, ""},
		{"implicit, unknown authority", "", tlsPort, nil, "CA file"},
		{"STARTTLS, unknown authority", StartTLS, plainPort, nil, "CA file"},
		{"implicit on the plain port", "", plainPort, d.Roots, `"starttls"`},
	} {
		t.Run(tt.name, func(t *testing.T) {
			c := d.account(t, folder("Inbox", 0, 0))
			c.Security, c.Server, c.RootCAs = tt.security, tt.server, tt.roots
			if tt.want == "" {
				wantRows(t, c, "Inbox [inbox] 0/0")
			} else {
				wantFailure(t, newSource(t, c), nil, tt.want)
			}
		})
	}
	t.Run("certificate for another name", func(t *testing.T) {
		s := newSource(t, d.account(t))
		s.host = "other.example"
		wantFailure(t, s, nil, "name that its certificate has")
	})
}

func TestDovecotTokens(t *testing.T) {
	eachDialect(t, func(t *testing.T, dialect string, d dovecot) {
		c := d.account(t, folder("Inbox", 2, 1))
		c.Password, c.Token = nil, fixed("secret")
		method := map[string]string{"full": "OAUTHBEARER", "basic": "XOAUTH2"}[dialect]
		if method == "" {
			wantFailure(t, newSource(t, c), mailfolders.ErrCredentials, "accepts no OAuth tokens")
			return
		}
		wantRows(t, c, "Inbox [inbox] 2/1")
		eventually(t, method, func() bool { return strings.Contains(d.Log(), "Login: user=<"+c.Username+">, method="+method) })

		c.Token = fixed("expired")
		wantFailure(t, newSource(t, c), mailfolders.ErrCredentials, "refused the token")
	})
}

func TestDovecotWrongPassword(t *testing.T) {
	d := startDovecot(t, "full")
	c := d.account(t)
	c.Password = fixed("pässwörd\"\r\nT9 LOGOUT")
	s := newSource(t, c)
	wantFailure(t, s, mailfolders.ErrCredentials, "Authentication failed")
	wantFailure(t, s, mailfolders.ErrCredentials, "not tried again")
	eventually(t, "one failed attempt", func() bool { return strings.Contains(d.Log(), "auth failed, 1 attempts") })
}

func TestDovecotUndecodableName(t *testing.T) {
	eachDialect(t, func(t *testing.T, _ string, d dovecot) {
		c := d.account(t, folder("Inbox", 0, 0), folder("RnD", 0, 0))
		must(t, os.Rename(filepath.Join(d.Maildir(c.Username), ".RnD"), filepath.Join(d.Maildir(c.Username), ".R&D")))
		listing, err := newSource(t, c).Folders(t.Context(), mailfolders.Query{Counts: true})
		if !slices.ContainsFunc(listing.Folders, func(f mailfolders.Folder) bool { return f.Path[0] == "R&D" }) {
			t.Errorf("got %v, %v; want R&D", listing, err)
		}
	})
}
