package maildir_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/folderkit/folderkit/mailfolders/internal/dovecottest"
	"github.com/folderkit/folderkit/mailfolders/sourcetest"
)

func TestMain(m *testing.M) { dovecottest.Main(m) }

// The settings of two programs that copy the account USER, at PORT on loopback,
// to DIR. OPTIONS chooses the layout.
var syncSettings = map[string]string{
	"mbsync": `IMAPStore far
Host 127.0.0.1
Port PORT
User USER
Pass secret
SSLType None
AuthMechs LOGIN

MaildirStore near
OPTIONS

Channel all
Far :far:
Near :near:
Patterns *
Sync Pull
Create Near
SyncState *
`,
	"offlineimap": `[general]
accounts = all
metadata = HOME/metadata
[Account all]
localrepository = near
remoterepository = far
[Repository far]
type = IMAP
remotehost = 127.0.0.1
remoteport = PORT
remoteuser = USER
remotepass = secret
ssl = no
starttls = no
readonly = yes
[Repository near]
type = Maildir
localfolders = DIR
OPTIONS
`,
}

func TestWhatRealProgramsWrite(t *testing.T) {
	if testing.Short() {
		t.Skip("starts a server and copies its mail")
	}
	folder := dovecottest.Folder
	folders := []sourcetest.Folder{
		folder("Inbox", 3, 1), folder("Sent", 1, 0), folder("Trash", 0, 0), folder("Trash/Old", 1, 0), folder("Entwürfe", 0, 0),
		folder("People", 0, 0), folder("People/Julia Ward", 2, 1), folder("R&D", 1, 1), folder("Supply Chain/OMS", 1, 0),
	}
	want := []string{
		"Inbox [inbox] - 3, 1 unread", "Sent [sent] - 1", "Entwürfe [drafts] - 0", "Trash [trash] - 0",
		"People - 0", "People/Julia Ward - 2, 1 unread", "R&D - 1, 1 unread", "Supply Chain", "Supply Chain/OMS - 1",
	}
	const beside = "Path DIR/\nInbox DIR/INBOX\n"
	for _, tt := range []struct {
		name, program, dialect, options string
		// doubt is for a flat layout, where "Supply Chain" has no directory.
		doubt bool
	}{
		{"Verbatim", "mbsync", "full", beside + "SubFolders Verbatim", false},
		{"Legacy", "mbsync", "full", beside + "SubFolders Legacy", false},
		{"Maildir++", "mbsync", "full", "Inbox DIR\nSubFolders Maildir++", false},
		{"Flatten", "mbsync", "full", beside + "Flatten .", true},
		{"Verbatim from Courier", "mbsync", "courier", beside + "SubFolders Verbatim", false},
		{"default", "offlineimap", "full", "", true},
		{"default from Courier", "offlineimap", "courier", "", false},
		{"directories", "offlineimap", "full", "sep = /", false},
		{"directories from Courier", "offlineimap", "courier", "sep = /", false},
	} {
		t.Run(tt.program+" "+tt.name, func(t *testing.T) {
			dovecottest.Need(t, tt.program)
			server, home := dovecottest.Start(t, tt.dialect), t.TempDir()
			dir, settings := filepath.Join(home, "Mail"), filepath.Join(home, "settings")
			text := strings.NewReplacer("PORT", fmt.Sprint(server.Port), "USER", server.AddUser(t, folders...), "HOME", home, "DIR", dir).
				Replace(strings.Replace(syncSettings[tt.program], "OPTIONS", tt.options, 1))
			must(t, os.WriteFile(settings, []byte(text), 0o600))
			must(t, os.Mkdir(dir, 0o700))
			which := map[string][]string{"mbsync": {"all"}, "offlineimap": {"-o", "-u", "quiet"}}[tt.program]
			sync := exec.CommandContext(t.Context(), tt.program, slices.Concat([]string{"-c", settings}, which)...)
			sync.Env = append(os.Environ(), "HOME="+home)
			if out, err := sync.CombinedOutput(); err != nil {
				t.Fatalf("%v\n%s", err, out)
			}

			got, err := list(t, dir, "")
			if diff := cmp.Diff(want, got); diff != "" || (err != nil) != tt.doubt {
				t.Errorf("problem %v (-want +got):\n%s", err, diff)
			}
			if tt.doubt {
				got, err = list(t, dir, ".")
				if diff := cmp.Diff(want, got); diff != "" || err != nil {
					t.Errorf("with a separator: problem %v (-want +got):\n%s", err, diff)
				}
			}
		})
	}
}
