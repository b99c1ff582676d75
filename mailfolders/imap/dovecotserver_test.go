package imap

import (
	"bytes"
	"context"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/folderkit/folderkit/mailfolders/sourcetest"
)

var dialects = []string{"full", "basic", "courier"}

// running holds one server for each dialect. Tests keep apart by user name.
var running = map[string]*dovecot{}

func TestMain(m *testing.M) {
	m.Run()
	for _, d := range running {
		d.stop()
	}
}

// A dovecot is a real server on loopback, run by testdata/dovecot.sh.
type dovecot struct {
	dir    string
	port   int // STARTTLS; the next is implicit TLS
	roots  *x509.CertPool
	users  int
	tether io.Closer
	exited chan struct{}
}

func startDovecot(tb testing.TB, dialect string) *dovecot {
	tb.Helper()
	if d := running[dialect]; d != nil {
		return d
	}
	version, _ := exec.Command("bash", "-c", "PATH=$PATH:/usr/sbin dovecot --version").Output()
	if !bytes.HasPrefix(version, []byte("2.3.")) {
		if os.Getenv("FOLDERKIT_REQUIRE_ALL") == "1" {
			tb.Fatal("Dovecot 2.3 is not installed")
		}
		tb.Skip("Dovecot 2.3 is not installed")
	}
	var err error
	for range 5 { // Another program may have one of the two ports.
		d := new(dovecot)
		if err = d.start(dialect); err == nil {
			running[dialect] = d
			return d
		}
		d.stop()
	}
	tb.Fatal(err)
	return nil
}

func (d *dovecot) start(dialect string) (err error) {
	// The path must be short enough for Unix sockets.
	if d.dir, err = os.MkdirTemp("/tmp", "dovecot"); err != nil {
		return err
	}
	free, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	d.port = free.Addr().(*net.TCPAddr).Port
	free.Close()

	var stderr bytes.Buffer
	// The server ends when its input does, so even a panic leaves none running.
	const tethered = `(read -r; kill $$) <&0 2>&- & exec bash testdata/dovecot.sh "$@"`
	cmd := exec.Command("bash", "-c", tethered, "bash", d.dir, fmt.Sprint(d.port), dialect)
	cmd.Stderr, cmd.WaitDelay = &stderr, time.Second
	tether, err := cmd.StdinPipe()
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	d.tether, d.exited = tether, make(chan struct{})
	go func() {
		_ = cmd.Wait()
		close(d.exited)
	}()

	// Dovecot logs this once it has both ports.
	for limit := time.After(time.Minute); !strings.Contains(d.log(), "starting up"); {
		select {
		case <-d.exited:
			return fmt.Errorf("dovecot ended: %s%s", &stderr, d.log())
		case <-limit:
			return errors.New("dovecot did not start")
		case <-time.After(10 * time.Millisecond):
		}
	}
	cert, err := os.ReadFile(filepath.Join(d.dir, "cert.pem"))
	d.roots = x509.NewCertPool()
	d.roots.AppendCertsFromPEM(cert)
	return err
}

func (d *dovecot) stop() {
	if d.tether != nil {
		d.tether.Close()
		<-d.exited
	}
	os.RemoveAll(d.dir)
}

func (d *dovecot) log() string {
	data, _ := os.ReadFile(filepath.Join(d.dir, "dovecot.log"))
	return string(data)
}

// account writes a new user's Maildir, and returns a working configuration.
func (d *dovecot) account(tb testing.TB, folders ...sourcetest.Folder) Config {
	tb.Helper()
	d.users++
	user := fmt.Sprint("user", d.users)
	mkdir(tb, d.maildir(user))
	for _, f := range folders {
		if f.Container {
			continue
		}
		name := ""
		if path := strings.Join(f.Path, "."); path != "Inbox" {
			name = "." + encodeName(strings.Replace(path, "Inbox.", "INBOX.", 1))
		}
		dir := filepath.Join(d.maildir(user), name)
		for _, sub := range []string{"", "cur", "new", "tmp"} {
			mkdir(tb, filepath.Join(dir, sub))
		}
		for i := range f.Total {
			flags := "S"
			if i < f.Unread {
				flags = ""
			}
			must(tb, os.WriteFile(filepath.Join(dir, "cur", fmt.Sprintf("%d.test:2,%s", i, flags)), []byte("Subject: x\n\nx\n"), 0o644))
		}
	}
	return Config{Address: address, Username: user, Server: fmt.Sprint("127.0.0.1:", d.port+1), RootCAs: d.roots, Password: fixed("secret")}
}

func (d *dovecot) maildir(user string) string { return filepath.Join(d.dir, "mail", user) }

// record turns on the user's raw log. The function that it returns gives the
// commands that Dovecot read after the sign-in, without tags or LOGOUT.
func (d *dovecot) record(t *testing.T, user string) func() []string {
	dir := filepath.Join(d.dir, "rawlog", user)
	mkdir(t, dir)
	return func() []string {
		eventually(t, "the session's end", func() bool {
			return regexp.MustCompile(`imap\(` + user + `\).*(Disconnected|Logged out|Connection closed)`).MatchString(d.log())
		})
		files, _ := filepath.Glob(filepath.Join(dir, "*.in"))
		if len(files) != 1 {
			t.Fatalf("got %d connections, want 1", len(files))
		}
		data, err := os.ReadFile(files[0])
		must(t, err)
		var commands []string
		for line := range strings.Lines(string(data)) {
			if command := tidy(strings.SplitN(line, " ", 3)[2]); command != "LOGOUT" {
				commands = append(commands, command)
			}
		}
		return commands
	}
}

// tidy undoes go-imap's random order of status items.
func tidy(command string) string {
	return strings.Replace(strings.TrimSpace(command), "UNSEEN MESSAGES", "MESSAGES UNSEEN", 1)
}

// mkdir makes a folder in which Dovecot can write as another user.
func mkdir(tb testing.TB, dir string) {
	must(tb, os.MkdirAll(dir, 0o777))
	must(tb, os.Chmod(dir, 0o777))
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
