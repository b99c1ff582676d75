package imap

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/folderkit/folderkit/mailfolders"
	"github.com/folderkit/folderkit/mailfolders/internal/utf7"
	"github.com/folderkit/folderkit/mailfolders/sourcetest"
)

// Unlike Dovecot, a script can mark any folder, and name one anything. Its
// names are literals, and its flags are not advertised.
func TestConformanceWithAnyNameAndRole(t *testing.T) {
	sourcetest.Run(t, sourcetest.Harness{
		MarksRoles: true, HasContainers: true,
		New: func(t *testing.T, address string, folders []sourcetest.Folder) mailfolders.Source {
			s := &script{status: map[string]string{}}
			for _, f := range folders {
				name, flag := utf7.Encode(strings.Join(f.Path, "^"), ""), ""
				sent := strconv.Quote(name)
				switch {
				case f.Role == mailfolders.Inbox:
					sent = `"INBOX"`
				case f.Role != "":
					flag = `\` + string(f.Role)
				case f.Container:
					flag = `\Noselect`
				}
				s.list = append(s.list, fmt.Sprintf("(%s) \"^\" {%d}\r\n%s", flag, len(name), name))
				s.status[sent] = fmt.Sprintf("MESSAGES %d UNSEEN %d", f.Total, f.Unread)
			}
			c := s.start(t)
			c.Address = address
			return newSource(t, c)
		},
	})
}

func TestLayouts(t *testing.T) {
	gmail := []string{
		`(\HasNoChildren) "/" "INBOX"`, `(\HasChildren \Noselect) "/" "[Gmail]"`,
		`(\All) "/" "[Gmail]/Alle Nachrichten"`, `(\Drafts) "/" "[Gmail]/Entw&APw-rfe"`,
		`(\Flagged) "/" "[Gmail]/Markiert"`, `(\Trash) "/" "[Gmail]/Papierkorb"`,
	}
	for _, tt := range []struct {
		name, namespace string
		list, want      []string
	}{
		{"Gmail", `(("" "/")) NIL NIL`, gmail, []string{
			"Inbox [inbox]", "[Gmail]", "[Gmail] > Entwürfe [drafts]", "[Gmail] > Papierkorb [trash]",
			"[Gmail] > Alle Nachrichten [archive]", "[Gmail] > Markiert",
		}},
		{"All Mail yields to an archive", "", []string{`(\All) "/" Everything`, `(\Archive) "/" Old`},
			[]string{"Old [archive]", "Everything"}},
		{"no delimiter", `(("" NIL)) NIL NIL`, []string{`() NIL INBOX`, `() NIL "Q1/Q2.final"`},
			[]string{"Inbox [inbox]", "Q1/Q2.final"}},
		{"backslash delimiter", "", []string{`() "\\" "A\\B/C"`}, []string{"A", "A > B/C"}},
		{"missing parents", "", []string{`() "/" A/B/C`}, []string{"A", "A > B", "A > B > C"}},
		{"inbox in mixed case", "", []string{`() "/" Inbox`, `() "/" Inbox/Bills`, `() "/" inbox/Tax`},
			[]string{"Inbox [inbox]", "Inbox > Bills", "Inbox > Tax"}},
		{"directories end with the delimiter", "", []string{`(\Noselect) "/" ""`, `(\Noselect) "/" A/`, `() "/" A/B`},
			[]string{"A", "A > B"}},
		{"a prefix other than INBOX", `(("Mail/" "/")) NIL NIL`, []string{`() "/" INBOX`, `(\Noselect) "/" Mail`, `() "/" Mail/Sent`, `() "/" Mailing`},
			[]string{"Inbox [inbox]", "Sent [sent]", "Mailing"}},
		{"one name inside and outside the prefix", `(("INBOX." ".")) NIL NIL`, []string{`() "." INBOX.News`, `() "." News`},
			[]string{"News", "News"}},
		{"Cyrus, whose shared folders have no prefix", `(("INBOX." ".")) (("user." ".")) (("" "."))`, []string{
			`() "." INBOX`, `() "." INBOX.Work.Mine`, `() "." INBOX.user.Mine`,
			`() "." Work.Ours`, `(\Trash) "." Trash`, `() "." Trash.Old`, `(\Sent) "." user.ann.Sent`,
		}, []string{
			"Inbox [inbox]", "Shared Folders", "Shared Folders > Trash", "Shared Folders > Trash > Old", "Shared Folders > Work", "Shared Folders > Work > Ours",
			"user", "user > Mine", "user", "user > ann", "user > ann > Sent", "Work", "Work > Mine",
		}},
		{"a shared prefix with a well-known name", `(("" "/")) NIL (("Archive/" "/"))`, []string{`(\Noselect) "/" Archive`, `() "/" Archive/2019`},
			[]string{"Archive", "Archive > 2019"}},
		{"a shared prefix inside the person's folder", `(("" "/")) NIL (("Work/Team/" "/" "X-EXT" ("a)" "b")))`, []string{`() "/" Work`, `(\Trash) "/" Work/Team/Bin`},
			[]string{"Work", "Work > Team", "Work > Team > Bin"}},
		{"a colleague's trash", `(("" "/")) (("Users/" "/")) NIL`, []string{`(\Trash) "/" Users/ann/Trash`, `() "/" Users/ann/Trash/Old`},
			[]string{"Users", "Users > ann", "Users > ann > Trash", "Users > ann > Trash > Old"}},
		{"a prefix in modified UTF-7", `(("&U9dP4Xux-/R&-D/" "/")) NIL NIL`,
			[]string{`(\Noselect) "/" &U9dP4Xux-/R&-D`, `() "/" &U9dP4Xux-/R&-D/Sent`}, []string{"Sent [sent]"}},
		{"a prefix in raw UTF-8", `(("Büro/" "/")) NIL NIL`, []string{`() "/" "Büro/Sent"`}, []string{"Sent [sent]"}},
		{"a shared prefix in modified UTF-7", `(("" "/")) NIL (("&ANY-ffentlich/" "/"))`, []string{`(\Trash) "/" &ANY-ffentlich/Weg`},
			[]string{"Öffentlich", "Öffentlich > Weg"}},
		{"no NAMESPACE, and everything under INBOX.", "", []string{`() "." INBOX`, `() "." INBOX.Trash`, `() "." INBOX.Trash.Old`, `() "." INBOX.A.B`},
			[]string{"Inbox [inbox]", "Trash [trash]", "A", "A > B"}},
		{"no NAMESPACE, and a folder beside the inbox", "", []string{`() "." INBOX`, `() "." INBOX.Trash`, `() "." A`},
			[]string{"Inbox [inbox]", "Inbox > Trash", "A"}},
		{"NAMESPACE says that there is no prefix", `(("" ".")) NIL NIL`, []string{`() "." INBOX`, `() "." INBOX.Trash`},
			[]string{"Inbox [inbox]", "Inbox > Trash"}},
		{"raw UTF-8", "", []string{`() "/" "受信箱"`}, []string{"受信箱"}},
	} {
		t.Run(tt.name, func(t *testing.T) {
			s := &script{list: tt.list, namespace: tt.namespace}
			if tt.namespace != "" {
				s.caps = "NAMESPACE"
			}
			wantRows(t, s.start(t), tt.want...)
		})
	}
}

func TestCounts(t *testing.T) {
	newScript := func(caps string) *script {
		return &script{
			caps:   caps,
			list:   []string{`() "/" A`, `(\Noselect) "/" B`, `(\NonExistent) "/" C`, `() "/" Half`, `() "/" Refused`},
			status: map[string]string{`"A"`: "MESSAGES 3 UNSEEN 1", `"Half"`: "MESSAGES 3"},
		}
	}
	rows := []string{"A 3/1", "B", "C", "Half", "Refused"}

	t.Run("containers are not asked and refusals are passed over", func(t *testing.T) {
		s := newScript("")
		wantRows(t, s.start(t), rows...)
		if asked := s.received(`STATUS "B"`, `STATUS "C"`, "NAMESPACE"); len(asked) > 0 {
			t.Errorf("sent %q", asked)
		}
	})
	t.Run("counts that LIST-STATUS leaves out are asked for", func(t *testing.T) {
		wantRows(t, newScript("LIST-STATUS").start(t), rows...)
	})
	t.Run("LIST-STATUS is refused", func(t *testing.T) {
		s := newScript("LIST-STATUS").on("LIST", func(w io.Writer, tag, args string) {
			if strings.Contains(args, "RETURN") {
				say("TAG NO cannot count")(w, tag, args)
			} else {
				say(`* LIST () "/" A`, "TAG OK done")(w, tag, args)
			}
		})
		wantRows(t, s.start(t), "A 3/1")
	})
	t.Run("IMAP4rev2 counts with the list, whatever the names", func(t *testing.T) {
		s := (&script{caps: "IMAP4rev2", namespace: "NIL NIL NIL"}).on("LIST", func(w io.Writer, tag, args string) {
			say(`* LIST () "/" "&AMQ- &- B"`)(w, tag, args)
			if strings.Contains(args, "RETURN (STATUS") {
				say(`* STATUS "&AMQ- &- B" (MESSAGES 1 UNSEEN 0)`)(w, tag, args)
			}
			say("TAG OK done")(w, tag, args)
		})
		wantRows(t, s.start(t), "Ä & B 1/0")
	})
	t.Run("names go back as they came", func(t *testing.T) {
		wantRows(t, (&script{
			list:   []string{`() "/" &AMQ-pfel`, `() "/" Büro`, `() "/" R&D`, "() \"/\" {11}\r\nx\r\nT LOGOUT"},
			status: map[string]string{`"&AMQ-pfel"`: "MESSAGES 1 UNSEEN 0", `"Büro"`: "UNSEEN 1 MESSAGES 2", `"R&D"`: "MESSAGES 3 UNSEEN 0"},
		}).start(t), "Äpfel 1/0", "Büro 2/1", "R&D 3/0", "x\r\nT LOGOUT")
	})
}

func manyFolders(n int) *script {
	s := &script{status: map[string]string{}}
	for i := range n {
		name := fmt.Sprintf(`"Clients/A long name that helps to fill the buffers/%d"`, i)
		s.list = append(s.list, `() "/" `+name)
		s.status[name] = fmt.Sprintf("MESSAGES %d UNSEEN 0", i)
	}
	return s
}

// The server answers nothing until it has every STATUS, and then backwards.
func TestStatusIsPipelined(t *testing.T) {
	const n = 500
	s, held := manyFolders(n), ""
	s.on("STATUS", func(w io.Writer, tag, args string) {
		name := args[:strings.LastIndex(args, " (")]
		held = fmt.Sprintf("* STATUS %s (%s)\r\n%s OK done\r\n%s", name, s.status[name], tag, held)
		if strings.Count(held, "OK done") == n {
			fmt.Fprint(w, held)
		}
	})
	wantAllCounted(t, s, n)
}

// The server does not read while it writes, as a real one need not.
func TestFiftyThousandFoldersDoNotDeadlock(t *testing.T) {
	wantAllCounted(t, manyFolders(50_000), 50_000)
}

func wantAllCounted(t *testing.T, s *script, n int) {
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	listing, err := newSource(t, s.start(t)).Folders(ctx, mailfolders.Query{Counts: true})
	if err != nil || len(listing.Folders) != n {
		t.Fatalf("got %d folders, %v; want %d", len(listing.Folders), err, n)
	}
	for i, f := range listing.Folders {
		if f.Counts == nil || f.Counts.Total != i {
			t.Fatalf("folder %d has counts %v", i, f.Counts)
		}
	}
}

func TestListThatCannotBeUsed(t *testing.T) {
	one := []string{`() "/" A`}
	endless := func(text string) func(io.Writer, string, string) {
		return func(w io.Writer, _, _ string) {
			for chunk := strings.Repeat(text, 1000); ; {
				if _, err := io.WriteString(w, chunk); err != nil {
					return
				}
			}
		}
	}
	for _, tt := range []struct {
		name     string
		script   *script
		maxBytes int64
		target   error
		phrase   string
	}{
		{"an empty list", &script{list: []string{}}, maxBytes, mailfolders.ErrBadListing, "no inbox"},
		{"endless literal", new(script).on("LIST", endless("* LIST () NIL {2000000000}\r\n")), 1 << 20, mailfolders.ErrBadListing, "more than 1 MiB"},
		{"LIST is refused halfway", new(script).on("LIST", say(`* LIST () "/" A`, "TAG NO disk on fire")), maxBytes, nil, "disk on fire"},
		{"hang-up in LIST", new(script).on("LIST", hangUp), maxBytes, nil, "did not list the folders"},
		{"absurd depth", &script{list: []string{`() "/" ` + strings.Repeat("a/", 1000)}}, maxBytes, mailfolders.ErrTooDeep, ""},
		{"endless folders", new(script).on("LIST", endless("* LIST () NIL a\r\n")), maxBytes, mailfolders.ErrTooMany, ""},
		{"endless line", new(script).on("LIST", endless("a")), 1 << 20, mailfolders.ErrBadListing, "more than 1 MiB"},
		{"endless chatter", (&script{list: one}).on("STATUS", endless("* OK still here\r\n")), 1 << 20, mailfolders.ErrBadListing, "more than 1 MiB"},
		{"not IMAP", &script{greeting: "220 mail.example ESMTP"}, maxBytes, nil, "check the port"},
		{"turned away", &script{greeting: "* BYE too many connections"}, maxBytes, nil, "too many connections"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			s := newSource(t, tt.script.start(t))
			s.maxBytes = tt.maxBytes
			wantFailure(t, s, tt.target, tt.phrase)
		})
	}
}

func TestCancellationAtEachStep(t *testing.T) {
	check := func(ctx context.Context, t *testing.T, c Config) {
		if _, err := newSource(t, c).Folders(ctx, mailfolders.Query{Counts: true}); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v, want context.Canceled", err)
		}
	}
	for _, command := range []string{"LOGIN", "CAPABILITY", "NAMESPACE", "LIST", "STATUS"} {
		t.Run(command, func(t *testing.T) {
			ctx, cancel := context.WithCancel(t.Context())
			s := &script{caps: "NAMESPACE", namespace: "NIL NIL NIL", list: []string{`() "/" A`}}
			check(ctx, t, s.on(command, func(io.Writer, string, string) { cancel() }).start(t))
		})
	}
	for _, security := range []Security{ImplicitTLS, StartTLS, NoTLS} {
		t.Run("silent server, "+string(security), func(t *testing.T) {
			ctx, cancel := context.WithCancel(t.Context())
			server := serve(t, func(conn net.Conn) {
				cancel()
				_, _ = io.Copy(io.Discard, conn)
			})
			check(ctx, t, Config{Address: address, Server: server, Security: security, Password: fixed("secret")})
		})
	}
}

func TestSilentServerIsAProblemWhileOthersAreListed(t *testing.T) {
	silent := serve(t, func(conn net.Conn) { _, _ = io.Copy(io.Discard, conn) })
	lister := mailfolders.NewLister(
		newSource(t, Config{Address: "silent@work.example", Server: silent, Password: fixed("secret")}),
		newSource(t, (&script{list: []string{`() "/" INBOX`}}).start(t)),
	)
	lister.Timeout = 2 * time.Second
	res, err := lister.List(t.Context(), mailfolders.Options{})
	if err != nil || len(res.Rows) != 1 || len(res.Problems) != 1 || !errors.Is(res.Problems[0], mailfolders.ErrTimeout) {
		t.Errorf("got %+v, %v; want one row and one time-out", res, err)
	}
}

// Whatever a server answers to LIST, the call ends and every path has a name.
func FuzzListAnswer(f *testing.F) {
	for _, seed := range []string{`() "." INBOX.a`, `(\Noselect) "." "INBOX."`, `() NIL ""`, `() "." "..."`, "() \".\" {3}\r\n&-&", `(\All \Trash) "é" aéb`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, line string) {
		s := &script{caps: "NAMESPACE", namespace: `(("INBOX." ".")) NIL NIL`}
		s.on("LIST", func(w io.Writer, tag, _ string) {
			fmt.Fprintf(w, "* LIST %s\r\n%s OK done\r\n", line, tag)
			hangUp(w, "", "")
		})
		listing, _ := newSource(t, s.start(t)).Folders(t.Context(), mailfolders.Query{})
		for _, folder := range listing.Folders {
			if len(folder.Path) == 0 {
				t.Errorf("%q gave a folder with no path", line)
			}
		}
	})
}
