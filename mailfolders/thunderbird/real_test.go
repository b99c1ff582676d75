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
			sync := exec.CommandContext(t.Context(), "bash", "testdata/thunderbird.sh", dir, fmt.Sprint(server.Port), user, dovecottest.Password)
			sync.Env = append(os.Environ(), "TB_SKIP=Unopened", "TB_TIMEOUT=240")
			if out, err := sync.CombinedOutput(); err != nil {
				t.Fatalf("%v\n%s", err, out)
			}

			direct, err := imap.New(imap.Config{
				Address: user + "@example.test", Username: user, Server: fmt.Sprint("127.0.0.1:", server.Port), Security: imap.NoTLS,
				Password: func(context.Context) (string, error) { return dovecottest.Password, nil },
			})
			must(t, err)
			want := list(t, direct)
			want.Rows[slices.IndexFunc(want.Rows, func(r mailfolders.Row) bool { return r.Path[0] == "Unopened" })].Counts = nil
			local := []string{"Trash (Local Folders) [trash] - 0 emails", "Projects/2024 (Local Folders) - 3 emails, 1 unread"}

			for _, place := range []string{dir, dir + " moved"} {
				if place != dir {
					must(t, os.Rename(dir, place))
				}
				got := list(t, thunderbird.New(place))
				for _, line := range local {
					if !strings.Contains(got.Text()+"\n", "\n"+line+"\n") {
						t.Errorf("no line %q in\n%s", line, got.Text())
					}
				}
				got.Rows = slices.DeleteFunc(got.Rows, func(r mailfolders.Row) bool { return r.Account == "Local Folders" })
				if diff := cmp.Diff(want.Text(), got.Text()); diff != "" {
					t.Errorf("%s (-server +profile):\n%s", place, diff)
				}
			}
		})
	}
}
