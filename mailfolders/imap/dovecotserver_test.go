package imap

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/folderkit/folderkit/mailfolders/internal/dovecottest"
	"github.com/folderkit/folderkit/mailfolders/sourcetest"
)

var dialects = []string{"full", "basic", "courier"}

var folder = dovecottest.Folder

func TestMain(m *testing.M) { dovecottest.Main(m) }

type dovecot struct{ *dovecottest.Server }

func startDovecot(tb testing.TB, dialect string) dovecot {
	return dovecot{dovecottest.Start(tb, dialect)}
}

// account adds a user, and returns a working configuration.
func (d dovecot) account(tb testing.TB, folders ...sourcetest.Folder) Config {
	return Config{
		Address: address, Username: d.AddUser(tb, folders...), Password: fixed(dovecottest.Password),
		Server: fmt.Sprint("127.0.0.1:", d.Port+1), RootCAs: d.Roots,
	}
}

// record turns on the user's raw log. The function that it returns gives the
// commands that Dovecot read after the sign-in, without tags or LOGOUT.
func (d dovecot) record(t *testing.T, user string) func() []string {
	dir := filepath.Join(d.Dir, "rawlog", user)
	dovecottest.Mkdir(t, dir)
	return func() []string {
		eventually(t, "the session's end", func() bool {
			return regexp.MustCompile(`imap\(` + user + `\).*(Disconnected|Logged out|Connection closed)`).MatchString(d.Log())
		})
		files, _ := filepath.Glob(filepath.Join(dir, "*.in"))
		if len(files) != 1 {
			t.Fatalf("got %d connections, want 1", len(files))
		}
		data, err := os.ReadFile(files[0])
		must(t, err)
		var commands []string
		for line := range strings.Lines(string(data)) {
			if command := strings.TrimSpace(strings.SplitN(line, " ", 3)[2]); command != "LOGOUT" {
				commands = append(commands, command)
			}
		}
		return commands
	}
}

func fixed(secret string) func(context.Context) (string, error) {
	return func(context.Context) (string, error) { return secret, nil }
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func eventually(t *testing.T, what string, happened func() bool) {
	t.Helper()
	for limit := time.Now().Add(30 * time.Second); !happened(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(limit) {
			t.Fatalf("still waiting for %s", what)
		}
	}
}
