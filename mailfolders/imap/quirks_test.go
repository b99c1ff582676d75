package imap

import (
	"crypto/tls"
	"crypto/x509"
	"io"
	"net"
	"net/http/httptest"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/folderkit/folderkit/mailfolders"
	"github.com/folderkit/folderkit/mailfolders/internal/imaplayout"
)

// wantProblems checks that there is one partial problem for each phrase.
func wantProblems(t *testing.T, got []mailfolders.Problem, phrases ...string) {
	t.Helper()
	if len(got) != len(phrases) {
		t.Fatalf("got the problems %q, want %q", got, phrases)
	}
	for i, p := range got {
		if !p.Partial || !strings.Contains(p.Error(), phrases[i]) {
			t.Errorf("got %+v, want a partial problem with %q", p, phrases[i])
		}
	}
}

func TestOneOddLineCostsOnlyItself(t *testing.T) {
	for _, tt := range []struct{ name, line, row, problem string }{
		{"a tab and no quotes", "() \"/\" Old\tMail", "Old\tMail", ""},
		{"spaces and no quotes", `() "/" Old Mail (2019)`, "Old Mail (2019)", ""},
		{"a bare backslash as a flag", `(\HasNoChildren \) "/" Old`, "Old", ""},
		{"a backslash that escapes nothing", `() "/" "Old\Mail"`, `Old\Mail`, ""},
		{"a space at the end", `() "/" "Old" `, "Old", ""},
		{"an empty line", "() \"/\" Old\r\n", "Old", ""},
		{"extended data", `() "/" "Old" ("CHILDINFO" ("SUBSCRIBED"))`, "Old", ""},
		{"a bare ampersand", `() "/" "R&D"`, "R&D", ""},
		{"Latin-1", "() \"/\" \"M\xfcll\"", "M\xfcll", ""},
		{"quotes that are not escaped", `() "/" "The "old" mail"`, "", `The \"old\" mail`},
		{"no end to the quotes", `() "/" "Old\"`, "", "cannot be read"},
		{"no delimiter", `() Old`, "", "cannot be read"},
		{"a line end in a name", "() \"/\" Old\r\nMail", "Old", "Mail"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			s := &script{list: []string{`() "/" INBOX`, tt.line, `() "/" Zoo`}}
			rows := strings.FieldsFunc("Inbox [inbox]|"+tt.row+"|Zoo", func(r rune) bool { return r == '|' })
			problems := wantRows(t, s.start(t), rows...)
			if tt.problem == "" {
				wantProblems(t, problems)
			} else {
				wantProblems(t, problems, tt.problem)
			}
		})
	}
}

func TestFilteredListIsAskedForAgain(t *testing.T) {
	for name, filtered := range map[string][]string{
		"only special folders": {`* LIST (\Sent) "/" Out`, "TAG OK done"},
		"those and the inbox":  {`* LIST () "/" INBOX`, `* LIST (\Sent) "/" Out`, "TAG OK done"},
		"nothing":              {"TAG OK done"},
	} {
		t.Run(name, func(t *testing.T) {
			s := (&script{caps: "SPECIAL-USE"}).on("LIST", func(w io.Writer, tag, args string) {
				if strings.Contains(args, "RETURN") {
					say(filtered...)(w, tag, args)
				} else {
					say(`* LIST () "/" INBOX`, `* LIST () "/" Out`, `* LIST () "/" Work`, "TAG OK done")(w, tag, args)
				}
			})
			out := "Out [sent]"
			if name == "nothing" {
				out = "Out"
			}
			wantProblems(t, wantRows(t, s.start(t), "Inbox [inbox]", out, "Work"))
		})
	}
}

func TestListWithNoInboxIsNeverWhole(t *testing.T) {
	wantProblems(t, wantRows(t, (&script{list: []string{`() "/" Work`}}).start(t), "Work"), "no inbox")
}

// GNU Mailutils answers like this.
func TestStatusWithoutQuotes(t *testing.T) {
	s := &script{list: []string{`() "/" INBOX`, `() "/" "Old Mail (2019)"`}}
	s.on("STATUS", func(w io.Writer, tag, args string) {
		name := strings.Trim(strings.TrimSuffix(args, " "+wantedCounts), `"`)
		say("* STATUS "+name+" (MESSAGES 2 UNSEEN 1) ", "TAG OK done")(w, tag, args)
	})
	wantProblems(t, wantRows(t, s.start(t), "Inbox [inbox] 2/1", "Old Mail (2019) 2/1"))
}

func TestHangUpOnAnOptionalCommand(t *testing.T) {
	for _, command := range []string{"ID", "NAMESPACE"} {
		s := &script{caps: "ID NAMESPACE", namespace: `(("INBOX." ".")) NIL NIL`, list: []string{`() "." INBOX`, `() "." INBOX.Sent`}}
		wantProblems(t, wantRows(t, s.on(command, hangUp).start(t), "Inbox [inbox]", "Sent [sent]"))
	}
	s := (&script{caps: "ID NAMESPACE", namespace: "NIL NIL NIL"}).on("LIST", hangUp)
	wantFailure(t, newSource(t, s.start(t)), nil, "did not list the folders")
}

func TestHangUpWhileCountingKeepsTheFolders(t *testing.T) {
	s := &script{list: []string{`() "/" INBOX`, `() "/" Work`}}
	s.on("STATUS", func(w io.Writer, tag, args string) {
		if strings.Contains(args, "Work") {
			hangUp(w, tag, args)
		} else {
			say("* STATUS INBOX (MESSAGES 2 UNSEEN 1)", "TAG OK done")(w, tag, args)
		}
	})
	wantProblems(t, wantRows(t, s.start(t), "Inbox [inbox] 2/1", "Work"), "did not count every folder")
}

func TestIDIsSentWhereItIsAdvertised(t *testing.T) {
	for caps, want := range map[string]string{"ID": "Inbox [inbox] 2/1", "": "Inbox [inbox]"} {
		s := &script{caps: caps}
		s.on("STATUS", func(w io.Writer, tag, args string) {
			if len(s.received("ID")) == 0 {
				say("TAG NO Unsafe Login")(w, tag, args)
			} else {
				say("* STATUS INBOX (MESSAGES 2 UNSEEN 1)", "TAG OK done")(w, tag, args)
			}
		})
		wantRows(t, s.start(t), want)
	}
}

// certificate borrows httptest's, which is for 127.0.0.1 and has an RSA key.
func certificate() (tls.Certificate, *x509.CertPool) {
	server := httptest.NewTLSServer(nil)
	defer server.Close()
	roots := x509.NewCertPool()
	roots.AddCert(server.Certificate())
	return server.TLS.Certificates[0], roots
}

func TestOutdatedTLSIsNamed(t *testing.T) {
	cert, roots := certificate()
	for cause, config := range map[string]*tls.Config{
		"only RSA key exchange": {MaxVersion: tls.VersionTLS12, CipherSuites: []uint16{tls.TLS_RSA_WITH_AES_128_GCM_SHA256}},
		"only TLS 1.0":          {MinVersion: tls.VersionTLS10, MaxVersion: tls.VersionTLS10},
	} {
		config.Certificates = []tls.Certificate{cert}
		s := new(script)
		server := serve(t, func(conn net.Conn) { s.talk(tls.Server(conn, config)) })
		for _, roots := range []*x509.CertPool{roots, x509.NewCertPool()} {
			wantFailure(t, newSource(t, Config{Address: address, Server: server, RootCAs: roots, Password: fixed("secret")}), nil, cause)
		}
		if sent := s.received(""); len(sent) > 0 {
			t.Errorf("%s: sent %q", cause, sent)
		}
	}
}

func TestNothingSaidBeforeTLSIsBelieved(t *testing.T) {
	cert, roots := certificate()
	secured := &script{greeting: "* OK now in private"}
	plain := (&script{caps: "STARTTLS LOGINDISABLED"}).on("STARTTLS", func(w io.Writer, tag, args string) {
		say("TAG OK go on", `* LIST () "/" Planted`)(w, tag, args)
		secured.talk(tls.Server(w.(net.Conn), &tls.Config{Certificates: []tls.Certificate{cert}}))
	})
	c := plain.start(t)
	c.Security, c.RootCAs = StartTLS, roots
	wantRows(t, c, "Inbox [inbox]")
}

func TestAnyQuotedNameIsReadBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		name := rapid.StringOf(rapid.RuneFrom([]rune("a \"\\(){}1\t\né"))).Draw(t, "name")
		m, listed := parseList(`(\Marked) "/" ` + quoted(name))
		counted, _, ok := parseStatus(quoted(name) + " (MESSAGES 1 UNSEEN 0)")
		if !listed || !ok || m.Name != name || counted != name {
			t.Fatalf("LIST gave %q, %v; STATUS gave %q, %v", m.Name, listed, counted, ok)
		}
	})
}

func FuzzLine(f *testing.F) {
	for _, seed := range []string{`(("INBOX." ".")) NIL (("" "\" ))`, `(\All) nil a (OLDNAME ("b"))`, `"a" (UNSEEN 1 MESSAGES)`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, line string) {
		namespaces, _ := parseNamespaces(line)
		m, _ := parseList(line)
		if folder, _ := imaplayout.New(namespaces).Place(m); len(folder.Path) == 0 {
			t.Errorf("%q gave a folder with no path", line)
		}
		if _, counts, ok := parseStatus(line); ok && (counts.Total < 0 || counts.Unread < 0) {
			t.Errorf("%q gave the counts %v", line, counts)
		}
	})
}
