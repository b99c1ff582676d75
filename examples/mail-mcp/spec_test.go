package main_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/folderkit/folderkit/examples/internal/mcptest"
)

// listing keeps the rows as raw JSON, to tell a null or a zero from an absent field.
type listing struct {
	Folders  []json.RawMessage
	Problems []struct {
		Account, Message string
		Partial          bool
	}
	text string
}

func listFolders(c *mcptest.Client, args mcptest.Args) listing {
	r := c.OK("list_folders", args)
	l := listing{text: r.Text}
	r.Decode(&l)
	return l
}

// wantRow looks for a row with exactly these fields.
func (l listing) wantRow(t *testing.T, row string) {
	t.Helper()
	var want, got any
	must(t, json.Unmarshal([]byte(row), &want))
	for _, raw := range l.Folders {
		if must(t, json.Unmarshal(raw, &got)); cmp.Equal(want, got) {
			return
		}
		got = nil
	}
	t.Errorf("no row %s among\n%s", row, l.Folders)
}

func (l listing) wantLine(t *testing.T, line string) {
	t.Helper()
	if !slices.Contains(strings.Split(l.text, "\n"), line) {
		t.Errorf("no line %q in\n%s", line, l.text)
	}
}

func (l listing) wantText(t *testing.T, lines ...string) {
	t.Helper()
	want := fmt.Sprintf("Found %d folders:\n\n%s", len(lines), strings.Join(lines, "\n"))
	if diff := cmp.Diff(want, l.text); diff != "" || len(l.Folders) != len(lines) {
		t.Errorf("%d rows, and the text (-want +got):\n%s", len(l.Folders), diff)
	}
}

func TestListFolders(t *testing.T) {
	work := maildirAccount(t, "nick@work.com",
		box{"", 38, 5}, box{dir: ".Sent Items"}, box{dir: ".Drafts"}, box{dir: ".Junk Email"}, box{dir: ".Archive"},
		box{dir: ".Deleted Items"}, box{dir: ".Deleted Items.Old"},
		box{".People.Julia Ward", 127, 0}, box{".People.Greg Kellerman", 43, 0}, box{".Supply Chain.OMS.Infios", 12, 0})
	home := maildirAccount(t, "nick@home.com", box{"", 1, 1})
	for name, http := range map[string]bool{"stdio": false, "HTTP": true} {
		t.Run(name, func(t *testing.T) {
			c := mcptest.Start(t, mcptest.Options{Program: "mail-mcp", Args: []string{"-config", configFile(t, work, home)}, HTTP: http})
			t.Run("Parameters", func(t *testing.T) { testParameters(t, c) })
			t.Run("Response format", func(t *testing.T) { testResponseFormat(t, c) })
			t.Run("Display formatting", func(t *testing.T) { testDisplayFormatting(t, c) })
			t.Run("folders remains unchanged", func(t *testing.T) {
				want := "Found 14 mail folders:\n\nInbox\nSent Items\nDrafts\nDeleted Items\nOld\nJunk Email\nArchive\n" +
					"People\nGreg Kellerman\nJulia Ward\nSupply Chain\nOMS\nInfios\nInbox"
				if diff := cmp.Diff(want, c.OK("folders", nil).Text); diff != "" {
					t.Errorf("(-want +got):\n%s", diff)
				}
			})
		})
	}
}

func testParameters(t *testing.T, c *mcptest.Client) {
	defaults := []string{
		"Inbox (nick@work.com) [inbox]", "Sent Items (nick@work.com) [sent]", "Drafts (nick@work.com) [drafts]",
		"Deleted Items (nick@work.com) [trash]", "Junk Email (nick@work.com) [junk]", "Archive (nick@work.com) [archive]",
		"People (nick@work.com)", "People/Greg Kellerman (nick@work.com)", "People/Julia Ward (nick@work.com)",
		"Supply Chain (nick@work.com)", "Supply Chain/OMS (nick@work.com)", "Supply Chain/OMS/Infios (nick@work.com)",
		"Inbox (nick@home.com) [inbox]",
	}
	for _, tt := range []struct {
		name string
		args mcptest.Args
		want []string
	}{
		{"defaults", nil, defaults},
		{"includeCounts false", mcptest.Args{"includeCounts": false}, defaults},
		{"includeCounts true", mcptest.Args{"includeCounts": true, "account": "nick@home.com"}, []string{"Inbox (nick@home.com) [inbox] - 1 emails, 1 unread"}},
		{"excludeDeleted true", mcptest.Args{"excludeDeleted": true}, defaults},
		{"excludeDeleted false", mcptest.Args{"excludeDeleted": false}, slices.Insert(slices.Clone(defaults), 4, "Deleted Items/Old (nick@work.com)")},
		{"account null", mcptest.Args{"account": nil}, defaults},
		{"account", mcptest.Args{"account": "nick@work.com"}, defaults[:12]},
		{"account in another case", mcptest.Args{"account": "Nick@HOME.com"}, defaults[12:]},
	} {
		t.Run(tt.name, func(t *testing.T) { listFolders(c, tt.args).wantText(t, tt.want...) })
	}
	t.Run("account matches none", func(t *testing.T) {
		l := listFolders(c, mcptest.Args{"account": "nick"})
		if want := "No folders found.\n\nKnown accounts: nick@work.com, nick@home.com"; l.text != want || l.Folders == nil || len(l.Folders) > 0 {
			t.Errorf("got %q and the rows %s", l.text, l.Folders)
		}
	})
	for _, args := range []mcptest.Args{{"includeCounts": 2}, {"account": []string{"a"}}, {"acount": "a"}} {
		c.Fails("list_folders", args, "invalid input")
	}
}

func testResponseFormat(t *testing.T, c *mcptest.Client) {
	plain, counted := listFolders(c, nil), listFolders(c, mcptest.Args{"includeCounts": true})
	t.Run("a custom folder has a null specialFolder and no counts", func(t *testing.T) {
		plain.wantRow(t, `{"path": ["People", "Julia Ward"], "account": "nick@work.com", "specialFolder": null}`)
	})
	t.Run("includeCounts adds count and unreadCount, zero included", func(t *testing.T) {
		counted.wantRow(t, `{"path": ["People", "Julia Ward"], "account": "nick@work.com", "specialFolder": null, "count": 127, "unreadCount": 0}`)
		counted.wantRow(t, `{"path": ["Drafts"], "account": "nick@work.com", "specialFolder": "drafts", "count": 0, "unreadCount": 0}`)
	})
	t.Run("a container has no counts", func(t *testing.T) {
		counted.wantRow(t, `{"path": ["People"], "account": "nick@work.com", "specialFolder": null}`)
	})
	t.Run("path holds every level", func(t *testing.T) {
		plain.wantRow(t, `{"path": ["Supply Chain", "OMS", "Infios"], "account": "nick@work.com", "specialFolder": null}`)
	})
	for role, name := range map[string]string{
		"inbox": "Inbox", "sent": "Sent Items", "drafts": "Drafts", "trash": "Deleted Items", "junk": "Junk Email", "archive": "Archive",
	} {
		t.Run("specialFolder "+role, func(t *testing.T) {
			plain.wantRow(t, fmt.Sprintf(`{"path": [%q], "account": "nick@work.com", "specialFolder": %q}`, name, role))
		})
	}
}

func testDisplayFormatting(t *testing.T, c *mcptest.Client) {
	for _, tt := range []struct {
		name, line string
		counts     bool
	}{
		{"heading", "Found 13 folders:", false},
		{"role, count and unread", "Inbox (nick@work.com) [inbox] - 38 emails, 5 unread", true},
		{"role alone", "Sent Items (nick@work.com) [sent]", false},
		{"neither", "People (nick@work.com)", true},
		{"no unread", "People/Julia Ward (nick@work.com) - 127 emails", true},
		{"a sibling", "People/Greg Kellerman (nick@work.com) - 43 emails", true},
		{"three levels", "Supply Chain/OMS/Infios (nick@work.com) - 12 emails", true},
	} {
		t.Run(tt.name, func(t *testing.T) { listFolders(c, mcptest.Args{"includeCounts": tt.counts}).wantLine(t, tt.line) })
	}
}
