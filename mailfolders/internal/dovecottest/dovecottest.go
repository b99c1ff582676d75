// Package dovecottest runs a real IMAP server on loopback, for the tests of the
// sources and of the programs whose files they read.
package dovecottest

import (
	"bytes"
	"crypto/x509"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/folderkit/folderkit/mailfolders/internal/utf7"
	"github.com/folderkit/folderkit/mailfolders/sourcetest"
)

// Password is every user's password, and their token too.
const Password = "secret"

//go:embed dovecot.sh
var script string

// running holds one server for each dialect. Tests keep apart by user name.
var running = map[string]*Server{}

// Main runs a package's tests and stops the servers that they started. Call it
// from TestMain.
func Main(m *testing.M) {
	m.Run()
	for _, d := range running {
		d.stop()
	}
}

// Need skips the test unless the program is installed.
func Need(tb testing.TB, program string) {
	tb.Helper()
	if _, err := exec.LookPath(program); err != nil {
		missing(tb, program)
	}
}

func missing(tb testing.TB, program string) {
	tb.Helper()
	if os.Getenv("FOLDERKIT_REQUIRE_ALL") == "1" && runtime.GOOS == "linux" {
		tb.Fatal(program, "is not installed")
	}
	tb.Skip(program, "is not installed")
}

// A Server is a Dovecot, run by dovecot.sh.
type Server struct {
	Dir    string
	Port   int // STARTTLS; the next is implicit TLS
	Roots  *x509.CertPool
	users  int
	tether io.Closer
	exited chan struct{}
}

// Start returns the server with this dialect, which dovecot.sh describes.
func Start(tb testing.TB, dialect string) *Server {
	tb.Helper()
	if d := running[dialect]; d != nil {
		return d
	}
	version, _ := exec.Command("bash", "-c", "PATH=$PATH:/usr/sbin dovecot --version").Output()
	if !bytes.HasPrefix(version, []byte("2.3.")) {
		missing(tb, "Dovecot 2.3")
	}
	var err error
	for range 5 { // Another program may have one of the two ports.
		d := new(Server)
		err = d.start(dialect)
		if err == nil {
			running[dialect] = d
			return d
		}
		d.stop()
	}
	tb.Fatal(err)
	return nil
}

func (d *Server) start(dialect string) (err error) {
	// The path must be short enough for Unix sockets.
	if d.Dir, err = os.MkdirTemp("/tmp", "dovecot"); err != nil {
		return err
	}
	free, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	d.Port = free.Addr().(*net.TCPAddr).Port
	free.Close()

	var stderr bytes.Buffer
	// The server ends when its input does, so even a panic leaves none running.
	const tethered = `(read -r; kill $$) <&0 2>&- & exec bash -c "$0" dovecot.sh "$@"`
	cmd := exec.Command("bash", "-c", tethered, script, d.Dir, fmt.Sprint(d.Port), dialect)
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
	for limit := time.After(time.Minute); !strings.Contains(d.Log(), "starting up"); {
		select {
		case <-d.exited:
			return fmt.Errorf("dovecot ended: %s%s", &stderr, d.Log())
		case <-limit:
			return errors.New("dovecot did not start")
		case <-time.After(10 * time.Millisecond):
		}
	}
	cert, err := os.ReadFile(filepath.Join(d.Dir, "cert.pem"))
	d.Roots = x509.NewCertPool()
	d.Roots.AppendCertsFromPEM(cert)
	return err
}

func (d *Server) stop() {
	if d.tether != nil {
		d.tether.Close()
		<-d.exited
	}
	os.RemoveAll(d.Dir)
}

// Log returns what the server has logged.
func (d *Server) Log() string {
	data, _ := os.ReadFile(filepath.Join(d.Dir, "dovecot.log"))
	return string(data)
}

// AddUser writes a new user's Maildir, and returns their name.
func (d *Server) AddUser(tb testing.TB, folders ...sourcetest.Folder) string {
	tb.Helper()
	d.users++
	user := fmt.Sprint("user", d.users)
	Mkdir(tb, d.Maildir(user))
	subscriptions := "V\t2\n\n" // Mail programs sync only what is in this file.
	for _, f := range folders {
		if f.Container {
			continue
		}
		name := ""
		if path := strings.Join(f.Path, "."); path != "Inbox" {
			name = "." + utf7.Encode(strings.Replace(path, "Inbox.", "INBOX.", 1), "")
		}
		if name != "" {
			subscriptions += strings.ReplaceAll(name[1:], ".", "\t") + "\n"
		}
		dir := filepath.Join(d.Maildir(user), name)
		for _, sub := range []string{"", "cur", "new", "tmp"} {
			Mkdir(tb, filepath.Join(dir, sub))
		}
		for i := range f.Total {
			flags := "S"
			if i < f.Unread {
				flags = ""
			}
			must(tb, os.WriteFile(filepath.Join(dir, "cur", fmt.Sprintf("%d.test:2,%s", i, flags)), fmt.Appendf(nil, "Subject: %d\n\nx\n", i), 0o644))
		}
	}
	must(tb, os.WriteFile(filepath.Join(d.Maildir(user), "subscriptions"), []byte(subscriptions), 0o644))
	return user
}

// Maildir returns where a user's mail is.
func (d *Server) Maildir(user string) string { return filepath.Join(d.Dir, "mail", user) }

// Folder describes the folder at a path such as "A/B".
func Folder(path string, total, unread int) sourcetest.Folder {
	return sourcetest.Folder{Path: strings.Split(path, "/"), Total: total, Unread: unread}
}

// Mkdir makes a folder in which Dovecot can write as another user.
func Mkdir(tb testing.TB, dir string) {
	must(tb, os.MkdirAll(dir, 0o777))
	must(tb, os.Chmod(dir, 0o777))
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}
