package mailconfig

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/folderkit/folderkit/mailfolders"
	"github.com/folderkit/folderkit/mailfolders/outlook"
)

const (
	imapAccount      = "[[account]]\nkind = \"imap\"\naddress = \"a@x\"\nserver = \"localhost:1\"\n"
	microsoftAccount = "[[account]]\nkind = \"graph\"\naddress = \"g@x\"\nclient_id = \"id\"\n"
	maildirAccount   = "[[account]]\nkind = \"maildir\"\naddress = \"é@x\"\npath = \"Mail\"\n"
)

// newHome gives the test an empty home, with a Maildir in "Mail".
func newHome(t *testing.T) string {
	home := t.TempDir()
	for _, name := range []string{"HOME", "USERPROFILE", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "AppData", "LocalAppData"} {
		t.Setenv(name, home)
	}
	write(t, filepath.Join(home, "Mail", "new", "1"), "")
	return home
}

func write(t *testing.T, path, text string) string {
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestMistakesHaveTheirPlace(t *testing.T) {
	for _, tt := range []struct{ text, want string }{
		{imapAccount + "  pasword_env = 'X'", `5:3: unknown key "pasword_env"; an imap account takes kind, address, server,`},
		{imapAccount + "path = 'x'", `5:1: unknown key "path"`},
		{imapAccount + "password = 'hunter2'", "5:1: a password does not belong in this file"},
		{imapAccount + "password_env = 'hunter2!'", "5:1: password_env must be the bare name"},
		{imapAccount + "password_env = hunter2", "5:16: "},
		{imapAccount + "password_command = 'echo hunter2'", "5:1: password_command must be a program and its arguments"},
		{imapAccount + "password_command = []", "5:1: password_command must be"},
		{imapAccount + "token_command = ['a', 1]", "5:1: token_command must be"},
		{imapAccount + "password_env = 'X'\ntoken_command = ['a']", "6:1: the account has both password_env and token_command"},
		{imapAccount + "tls = true", "5:1: tls must be text in quotes"},
		{imapAccount + "tls = 'ssl'", `5:1: tls must be "implicit"`},
		{imapAccount + "ca_file = 'gone.pem'", "5:1: ca_file: "},
		{imapAccount + "timeout = '1m'", "5:1: timeout is for all accounts"},
		{imapAccount + "server = 'b'", "5:1: "},
		{imapAccount + "Server = 'b'", "5:1: server is set twice"},
		{imapAccount + imapAccount, `7:1: "a@x" is listed twice`},
		{strings.Replace(imapAccount, "localhost", "imap.example.com", 1) + "tls = 'none'", `4:1: TLS mode "none" is only for a server on this machine`},
		{strings.Replace(imapAccount, "localhost", "imaps://a:hunter2@host", 1), "4:1: the server must be a host and a port"},
		{microsoftAccount + "\n[[account]]\nkind = 'imap'\naddress = 'a@x'", "6:3: this account needs server"},
		{"[[account]]\nkind = 'graph'\naddress = ' '", "3:1: this account needs address"},
		{"[[account]]\nkind = 'maildir'\naddress = 'a'\npath = \"D:\\temp\"", "4:1: path holds a control character; put text that has backslashes in single quotes"},
		{"[[account]]\npath = \"C:\\Mail\"", "put text that has backslashes in single quotes"},
		{"[[account]]\nkind = “imap”", "use straight quotes"},
		{"[[account]]\naddress = \"\xe9\"", "save the file as UTF-8"},
		{"[[account]]\rkind = 'outlook'\r", "LF or CRLF"},
		{"```toml\n" + imapAccount, "remove the lines of backticks"},
		{"[[account]]\nkind = 'pop'", `2:1: this account needs kind = "imap"`},
		{"[[account]]\nkind = 'outlook'\naddress = 'a'", "3:1: unknown key"},
		{"[[accounts]]\nkind = 'imap'", `1:3: unknown section "accounts"`},
		{"kind = 'imap'", "1:1: put a line [[account]] above"},
		{"account = 'a@x'", "1:1: each account starts with [[account]]"},
		{"account = [{kind = 'imap'}]", "1:12: this account needs address"},
		{"timeout = 30\n" + imapAccount, "1:1: timeout must be a time with its unit"},
		{"# nothing yet", "has no accounts. Add this"},
	} {
		_, err := parse("mail.toml", []byte(tt.text))
		if err == nil || !strings.Contains(err.Error(), tt.want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s\ngot  %v\nwant %s, and no password", tt.text, err, tt.want)
		}
	}
}

func TestFileAsPeopleSaveIt(t *testing.T) {
	home := newHome(t)
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(maildirAccount)
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{
		"clean":               maildirAccount,
		"CRLF":                strings.ReplaceAll(maildirAccount, "\n", "\r\n"),
		"byte-order mark":     "\ufeff" + maildirAccount,
		"UTF-16":              utf16,
		"capitals and spaces": "[[Account]]\nKIND = ' Maildir'\nAddress = 'é@x '\nPath = '~/Mail/'",
		"single brackets":     strings.Replace(maildirAccount, "[[account]]", "[account]", 1),
		"inline":              `account = [{kind = "maildir", address = "é@x", path = "./Mail"}]`,
	} {
		c, err := Load(write(t, filepath.Join(home, "mail.toml"), text))
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		got, err := c.Lister.List(t.Context(), mailfolders.Options{})
		if want := "Found 1 folders:\n\nInbox (é@x) [inbox]"; err != nil || got.Text() != want {
			t.Errorf("%s: got %q, %v", name, got.Text(), err)
		}
	}
}

func TestMissingCredentialIsThatAccountsProblem(t *testing.T) {
	second := strings.Replace(imapAccount, "a@x", "b@x", 1)
	text := "timeout = '2m'\n" + imapAccount + "password_env = 'FOLDERKIT_UNSET'\n" + second + maildirAccount + microsoftAccount
	c, err := Load(write(t, filepath.Join(newHome(t), "mail.toml"), text))
	if err != nil || c.Lister.Timeout != 2*time.Minute {
		t.Fatal(c, err)
	}
	got, err := c.Lister.List(t.Context(), mailfolders.Options{})
	if err != nil || len(got.Rows) != 1 {
		t.Fatal(got, err)
	}
	var locked []string
	for _, p := range got.Problems {
		if errors.Is(p, mailfolders.ErrCredentials) {
			locked = append(locked, p.Account)
		}
	}
	if diff := cmp.Diff([]string{"a@x", "b@x", "g@x"}, locked); diff != "" {
		t.Errorf("%v (-want +got):\n%s", got.Problems, diff)
	}
	if err := c.SignIn(t.Context(), "a@x", DeviceCode, io.Discard); err == nil || !strings.Contains(err.Error(), `it has "g@x"`) {
		t.Errorf("SignIn to an IMAP account: got %v", err)
	}
}

func TestNoConfig(t *testing.T) {
	home := newHome(t)
	if outlook.Installed() {
		t.Skip("this Mac's Outlook would be used")
	}
	_, err := Load("")
	if err == nil {
		t.Fatal("no error with neither a config nor a mail program")
	}
	advice, toPaste, _ := strings.Cut(err.Error(), "\n\n")
	path, _, _ := strings.Cut(strings.TrimPrefix(advice, "there is no "), ". Save")

	places := map[string]string{"darwin": "Library/Thunderbird", "windows": "Thunderbird"}
	place, special := places[runtime.GOOS]
	if !special {
		place = ".thunderbird"
	}
	if err := os.CopyFS(filepath.Join(home, place), os.DirFS("../thunderbird/testdata/Thunderbird")); err != nil {
		t.Fatal(err)
	}
	wantAccount(t, "", "Local Folders")
	wantAccount(t, write(t, filepath.Join(home, "named.toml"), "[[account]]\nkind = 'thunderbird'\npath = '~/"+place+"'"), "Local Folders")
	if _, err := Load(filepath.Join(home, "typo.toml")); err == nil {
		t.Error("a named file that is missing was taken for Thunderbird")
	}

	write(t, path, toPaste)
	if _, err := Load(""); err != nil {
		t.Errorf("after doing as the message says: %v", err)
	}
}

func wantAccount(t *testing.T, path, account string) {
	t.Helper()
	c, err := Load(path)
	if err != nil {
		t.Fatal(err)
	}
	if got, err := c.Lister.List(t.Context(), mailfolders.Options{Account: account}); err != nil || len(got.Rows) == 0 {
		t.Errorf("got %+v, %v; want folders of %s", got, err, account)
	}
}

func TestSeparator(t *testing.T) {
	home := newHome(t)
	write(t, filepath.Join(home, "Mail", "Years_2019", "new", "1"), "")
	c, err := Load(write(t, filepath.Join(home, "mail.toml"), maildirAccount+"separator = '_'"))
	if err != nil {
		t.Fatal(err)
	}
	if got, err := c.Lister.List(t.Context(), mailfolders.Options{}); err != nil || !strings.Contains(got.Text(), "Years/2019") {
		t.Errorf("got %q, %v", got.Text(), err)
	}
}

func TestHugeFile(t *testing.T) {
	_, err := Load(write(t, filepath.Join(t.TempDir(), "mail.toml"), strings.Repeat("\n", maxSize+1)))
	if err == nil || !strings.Contains(err.Error(), "larger than") {
		t.Errorf("got %v", err)
	}
}

func TestDocumentedConfigsLoad(t *testing.T) {
	newHome(t)
	mail, mailErr := os.ReadFile("../../docs/mail.md")
	microsoft, microsoftErr := os.ReadFile("../../docs/microsoft-365.md")
	blocks := strings.Split(string(mail)+string(microsoft), "```toml\n")[1:]
	if err := errors.Join(mailErr, microsoftErr); err != nil || len(blocks) == 0 {
		t.Fatal("no configs in the docs: ", err)
	}
	for _, p := range providers {
		for _, domain := range p.domains {
			if !strings.Contains(string(mail), " "+domain) {
				t.Errorf("the docs do not list %s", domain)
			}
		}
	}
	for _, block := range blocks {
		text, _, _ := strings.Cut(block, "```")
		if _, err := parse("mail.toml", []byte(text)); err != nil {
			t.Errorf("%s\n%v", text, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, text := range []string{sample("linux"), microsoftAccount, maildirAccount, "account = [{kind = 'outlook'}, 1]", "[account.x]\na.b = [[]]"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if strings.Contains(strings.ToLower(text), "ca_file") {
			t.Skip("would read an arbitrary file")
		}
		c, err := parse("mail.toml", []byte(text))
		if err == nil && c.Lister == nil || err != nil && !strings.HasPrefix(err.Error(), "mail.toml") {
			t.Fatalf("got %v, %v", c, err)
		}
	})
}
