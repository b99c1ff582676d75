package thunderbird_test

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/folderkit/folderkit/mailfolders"
	"github.com/folderkit/folderkit/mailfolders/imap"
	"github.com/folderkit/folderkit/mailfolders/internal/dovecottest"
	"github.com/folderkit/folderkit/mailfolders/sourcetest"
	"github.com/folderkit/folderkit/mailfolders/thunderbird"
)

func TestMain(m *testing.M) { dovecottest.Main(m) }

// A profile that Thunderbird itself has synced must give the rows that its
// server gives, but for what Thunderbird cannot know.
func TestRealProfile(t *testing.T) {
	if testing.Short() {
		t.Skip("starts Thunderbird")
	}
	dovecottest.Need(t, "thunderbird")
	folder := dovecottest.Folder
	folders := []sourcetest.Folder{
		folder("Inbox", 5, 2), folder("Sent", 1, 0), folder("Trash", 0, 0), folder("Trash/Old", 1, 0),
		folder("People", 0, 0), folder("People/Julia Ward", 3, 1), folder("Supply Chain/OMS/Infios", 2, 2),
		folder("Entwürfe", 1, 0), folder("R&D", 1, 1), folder("A|B?", 2, 0), folder("受信箱/📬", 1, 0),
		folder(strings.Repeat("long ", 20)+"name", 1, 0), folder("Unopened", 4, 4),
	}
	for _, dialect := range []string{"full", "courier"} {
		t.Run(dialect, func(t *testing.T) {
			server := dovecottest.Start(t, dialect)
			user := server.AddUser(t, folders...)
			dir := filepath.Join(t.TempDir(), "thunderbird")
			quit := startThunderbird(t, dir, server.Port, user)

			direct, err := imap.New(imap.Config{
				Address: user + "@example.test", Username: user, Server: fmt.Sprint("127.0.0.1:", server.Port), Security: imap.NoTLS,
				Password: func(context.Context) (string, error) { return dovecottest.Password, nil },
			})
			must(t, err)
			want := list(t, direct)
			want.Rows[slices.IndexFunc(want.Rows, func(r mailfolders.Row) bool { return r.Path[0] == "Unopened" })].Counts = nil
			local := []string{"Trash (Local Folders) [trash] - 0 emails", "Projects/2024 (Local Folders) - 3 emails, 1 unread"}

			check := func(when, place string) {
				got := list(t, thunderbird.New(place))
				for _, line := range local {
					if !strings.Contains(got.Text()+"\n", "\n"+line+"\n") {
						t.Errorf("no line %q in\n%s", line, got.Text())
					}
				}
				got.Rows = slices.DeleteFunc(got.Rows, func(r mailfolders.Row) bool { return r.Account == "Local Folders" })
				if diff := cmp.Diff(want.Text(), got.Text()); diff != "" {
					t.Errorf("%s (-server +profile):\n%s", when, diff)
				}
			}
			check("while Thunderbird runs", dir)
			quit()
			check("once it has quit", dir)
			must(t, os.Rename(dir, dir+" moved"))
			check("in another place", dir+" moved")
		})
	}
}

// startThunderbird returns once Thunderbird has synced a new profile. It runs until quit is called.
func startThunderbird(t *testing.T, dir string, port int, user string) (quit func()) {
	marker := filepath.Join(t.TempDir(), "running")
	script := exec.Command("bash", "testdata/thunderbird.sh", dir, fmt.Sprint(port), user, dovecottest.Password) //nolint:noctx // killing the script would leave Thunderbird running
	script.Env = append(os.Environ(), "TB_SKIP=Unopened", "TB_TIMEOUT=240", "TB_HOLD="+marker)
	exited := make(chan struct{})
	go func() {
		defer close(exited)
		if out, err := script.CombinedOutput(); err != nil {
			t.Errorf("%v\n%s", err, out)
		}
	}()
	quit = func() {
		_ = os.Remove(marker)
		<-exited
	}
	t.Cleanup(quit)
	for {
		if _, err := os.Stat(marker); err == nil {
			return quit
		}
		select {
		case <-exited:
			t.Fatal("Thunderbird did not stay running")
		case <-time.After(50 * time.Millisecond):
		}
	}
}
