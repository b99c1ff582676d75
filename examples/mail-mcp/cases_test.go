package main_test

import (
	"encoding/json"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/folderkit/folderkit/examples/internal/mcptest"
)

func TestAwkwardNamesAreOnePathElement(t *testing.T) {
	names := []string{"Smith, John", "A|B", "Q1/Q2", "R&D", `"quoted"`, "Entwürfe", "受信箱", "a\tb", "two\nlines"}
	var folders, ids []string
	for i, name := range names {
		folders, ids = append(folders, fmt.Sprintf(`{"Name": %q}`, name)), append(ids, fmt.Sprint(i+1))
	}
	state := fmt.Sprintf(`{"Accounts": [{"Address": "a@x", "Top": [0]}], "Folders": [{"Name": "P", "Children": [%s]}, %s]}`,
		strings.Join(ids, ","), strings.Join(folders, ","))
	c := start(t, outlookStandin(t, state), outlookAccount)

	l := listFolders(c, nil)
	for _, name := range names {
		l.wantRow(t, fmt.Sprintf(`{"path": ["P", %q], "account": "a@x", "specialFolder": null}`, name))
	}
	for _, text := range []string{l.text, c.OK("folders", nil).Text} {
		if strings.Count(text, "\n") != 2+len(names) {
			t.Errorf("want one line a folder:\n%s", text)
		}
	}
}

func TestAccountWithAppleScriptIsOnlyText(t *testing.T) {
	env := outlookStandin(t, `{"Accounts": [{"Address": "a@x", "Top": [0]}], "Folders": [{"Name": "Inbox"}]}`)
	l := listFolders(start(t, env, outlookAccount), mcptest.Args{"account": "a@x\" then\ndisplay dialog \"hi\" --"})
	if l.text != "No folders found.\n\nKnown accounts: a@x" || len(l.Folders) > 0 {
		t.Errorf("got %q and the rows %s", l.text, l.Folders)
	}
	requests, err := os.ReadFile(strings.TrimPrefix(env[0], "OUTLOOK_STANDIN=") + ".log")
	if err != nil || string(requests) != "accounts\n" {
		t.Errorf("osascript was asked %q, %v; want only for the accounts", requests, err)
	}
}

func TestNestedWellKnownNamesAreCustom(t *testing.T) {
	c := start(t, nil, maildirAccount(t, "a@x", box{dir: ".Projects.Archive"}, box{dir: ".Clients.Trash.Old"}))
	listFolders(c, nil).wantText(t,
		"Clients (a@x)", "Clients/Trash (a@x)", "Clients/Trash/Old (a@x)", "Projects (a@x)", "Projects/Archive (a@x)")
}

func TestGermanTrashWithNoRolesMarked(t *testing.T) {
	c := start(t, nil, maildirAccount(t, "a@x", box{dir: ".Gel&APY-schte Elemente"}, box{dir: ".Gel&APY-schte Elemente.2019"}))
	listFolders(c, nil).wantText(t, "Gelöschte Elemente (a@x) [trash]")
	listFolders(c, mcptest.Args{"excludeDeleted": false}).wantText(t, "Gelöschte Elemente (a@x) [trash]", "Gelöschte Elemente/2019 (a@x)")
}

func TestOutlookRolesCountsAndLocalFolders(t *testing.T) {
	c := start(t, outlookStandin(t, `{
		"Accounts": [{"Address": "a@x", "Top": [0, 1], "Roles": {"trash": 1}}],
		"Folders": [{"Name": "Trash", "Uncountable": true}, {"Name": "Bin", "Total": 2}, {"Name": "On my Mac"}]}`), outlookAccount)
	t.Run("only the flagged folder is trash", func(t *testing.T) {
		listFolders(c, nil).wantText(t, "Trash (a@x)", "Bin (a@x) [trash]")
	})
	t.Run("a refused count leaves the rest counted", func(t *testing.T) {
		listFolders(c, mcptest.Args{"includeCounts": true}).wantText(t, "Trash (a@x)", "Bin (a@x) [trash] - 2 emails")
	})
	t.Run("folders includes those of no account", func(t *testing.T) {
		if got, want := c.OK("folders", nil).Text, "Found 3 mail folders:\n\nTrash\nBin\nOn my Mac"; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	})
}

func TestNewOutlookIsAnErrorThatPointsToGraph(t *testing.T) {
	c := start(t, outlookStandin(t, `{"New": true, "Folders": [{"Name": "Inbox"}]}`), outlookAccount)
	for _, tool := range []string{"list_folders", "folders"} {
		c.Fails(tool, nil, "New Outlook")
		c.Fails(tool, nil, `"graph"`)
	}
}

func TestSilentServerIsAProblemAfterATimeout(t *testing.T) {
	// The system accepts connections to a listener that never calls Accept.
	silent, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	defer silent.Close()
	imap := fmt.Sprintf("[[account]]\nkind = 'imap'\naddress = 'hung@x'\nserver = %q\npassword_env = 'PW'", silent.Addr())
	c := start(t, []string{"PW=secret"}, "timeout = '2s'", imap, maildirAccount(t, "a@x", box{}))

	l := listFolders(c, nil)
	l.wantRow(t, `{"path": ["Inbox"], "account": "a@x", "specialFolder": "inbox"}`)
	if len(l.Problems) != 1 || l.Problems[0].Account != "hung@x" || !strings.Contains(l.Problems[0].Message, "timed out") {
		t.Fatalf("problems: %+v", l.Problems)
	}
	l.wantLine(t, "hung@x: "+l.Problems[0].Message)
}

func TestCallFailsOnlyIfEveryAccountDoes(t *testing.T) {
	c := start(t, nil, lostAccount, maildirAccount(t, "a@x", box{}))
	c.Fails("list_folders", mcptest.Args{"account": "lost@work.com"}, "lost@work.com: cannot open the Maildir")

	var raw struct{ Problems json.RawMessage }
	c.OK("list_folders", mcptest.Args{"account": "a@x"}).Decode(&raw)
	if string(raw.Problems) != "[]" {
		t.Errorf("the broken account was contacted, or problems is no list: %s", raw.Problems)
	}
}

func TestThunderbirdNeedsNoSetUp(t *testing.T) {
	home := t.TempDir()
	place := map[string]string{"linux": ".thunderbird", "windows": "Thunderbird"}[runtime.GOOS]
	if place == "" {
		t.Skip("a Mac's own Outlook would be started")
	}
	must(t, os.CopyFS(filepath.Join(home, place), os.DirFS("../../mailfolders/thunderbird/testdata/Thunderbird")))
	c := mcptest.Start(t, mcptest.Options{Program: "mail-mcp", Env: homeAt(home)})
	listFolders(c, mcptest.Args{"account": "local folders"}).wantText(t, "Trash (Local Folders) [trash]")
	if got, want := c.OK("folders", nil).Text, "Found 4 mail folders:\n\nInbox\nPeople\nJulia\nTrash"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestDoubtIsAPartialProblemBesideTheFolders(t *testing.T) {
	l := listFolders(start(t, nil, maildirAccount(t, "a@x", box{dir: "Years.2019"})), nil)
	l.wantLine(t, "Years.2019 (a@x)")
	if len(l.Problems) != 1 || !l.Problems[0].Partial || !strings.Contains(l.Problems[0].Message, "separator") {
		t.Errorf("problems: %+v", l.Problems)
	}
}
