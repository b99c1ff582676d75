package mailconfig

import (
	"errors"
	"strings"
	"testing"

	"github.com/folderkit/folderkit/mailfolders"
	"github.com/folderkit/folderkit/mailfolders/graph"
	"github.com/folderkit/folderkit/mailfolders/mailconfig/internal/graphauth"
	"github.com/folderkit/folderkit/mailfolders/sourcetest"
)

// Nothing is listed here, so no provider is contacted.
func TestServerOfWellKnownProviders(t *testing.T) {
	for _, tt := range []struct{ address, line, want, mistake string }{
		{"Nick@GMail.com", "", "imap.gmail.com", ""},
		{"nick@me.com", "", "imap.mail.me.com", ""},
		{"nick@gmail.com", "server = 'localhost:1143'", "localhost:1143", ""},
		{"nick@gmail.com.example", "", "", "needs server"},
		{"nick@notgmail.com", "", "", "needs server"},
		{"gmail.com", "", "", "needs server"},
		{"nick@hotmail.com", "", "", `tenant = "consumers"`},
	} {
		f := &file{text: []byte("[[account]]\n" + tt.line)}
		_, accounts := f.tables()
		got, err := accounts[0].server(tt.address), errors.Join(f.mistakes...)
		if got != tt.want || (err == nil) != (tt.mistake == "") || err != nil && !strings.Contains(err.Error(), tt.mistake) {
			t.Errorf("%s: got %q, %v; want %q, %q", tt.address, got, err, tt.want, tt.mistake)
		}
	}
}

func TestSharedMailboxUsesItsOwnersSignIn(t *testing.T) {
	newHome(t)
	c, err := parse("mail.toml", []byte(microsoftAccount+microsoftAccount+"mailbox = 'sales@x'"))
	if err != nil {
		t.Fatal(err)
	}
	own, ownErr := c.findGraphAccount("G@X")
	shared, sharedErr := c.findGraphAccount("sales@x")
	if ownErr != nil || sharedErr != nil || own.Name() != "g@x" || shared.Name() != "sales@x" || own.signIn != shared.signIn {
		t.Errorf("got %+v, %v and %+v, %v", own, ownErr, shared, sharedErr)
	}
}

func TestPersonalAccountInAnOrganisationsTenant(t *testing.T) {
	for tenant, advised := range map[string]bool{"work.example": true, "consumers": false, "": false} {
		for _, cause := range []error{graph.ErrNoMailbox, graph.ErrTokenRefused} {
			a := graphAccount{Source: sourcetest.Memory{Err: cause}, person: graphauth.Config{Tenant: tenant}}
			_, err := a.Folders(t.Context(), mailfolders.Query{})
			if !errors.Is(err, cause) || strings.Contains(err.Error(), `tenant = "consumers"`) != advised {
				t.Errorf("tenant %q: got %v", tenant, err)
			}
		}
	}
}

func TestSampleLeadsWithTheKeychain(t *testing.T) {
	for goos, program := range map[string]string{"linux": "secret-tool", "darwin": "security", "windows": "powershell"} {
		text := sample(goos)
		_, err := parse("mail.toml", []byte(text))
		if err != nil || !strings.Contains(text, `password_command = ["`+program) || strings.Contains(text, "password_env") {
			t.Errorf("%s: %v\n%s", goos, err, text)
		}
	}
}
