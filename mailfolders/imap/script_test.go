package imap

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"net"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/folderkit/folderkit/mailfolders"
)

const address = "nick@work.example"

// A script is a server on loopback for what Dovecot will not do: other
// providers' layouts, and misbehaviour.
type script struct {
	greeting  string            // by default, OK with caps
	caps      string            // besides IMAP4rev1
	namespace string            // the answer to NAMESPACE
	list      []string          // what follows "* LIST "; by default, only an inbox
	status    map[string]string // by the name as sent; others are refused
	// override takes over the commands with these names.
	override map[string]func(w io.Writer, tag, args string)

	mu       sync.Mutex
	commands []string
}

func (s *script) start(t testing.TB) Config {
	server := serve(t, s.talk)
	return Config{Address: address, Server: server, Security: NoTLS, Password: fixed("secret")}
}

// serve handles connections on a loopback port until the test ends.
func serve(tb testing.TB, handle func(net.Conn)) (address string) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(tb, err)
	var wg sync.WaitGroup
	wg.Go(func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			wg.Go(func() {
				defer conn.Close()
				handle(conn)
			})
		}
	})
	// This hangs if the client leaves a connection open.
	tb.Cleanup(func() {
		listener.Close()
		wg.Wait()
	})
	return listener.Addr().String()
}

var literalFollows = regexp.MustCompile(`\{\d+\}$`)

func (s *script) talk(conn net.Conn) {
	caps := strings.TrimSpace("IMAP4rev1 " + s.caps)
	if s.greeting != "" {
		fmt.Fprint(conn, s.greeting, "\r\n")
	} else {
		fmt.Fprintf(conn, "* OK [CAPABILITY %s] ready\r\n", caps)
	}
	for lines := bufio.NewScanner(conn); lines.Scan(); {
		tag, command, _ := strings.Cut(lines.Text(), " ")
		for literalFollows.MatchString(command) {
			fmt.Fprint(conn, "+ go on\r\n")
			lines.Scan()
			command += lines.Text()
		}
		name, args, _ := strings.Cut(command, " ")
		s.mu.Lock()
		s.commands = append(s.commands, command)
		s.mu.Unlock()
		if handle := s.override[name]; handle != nil {
			handle(conn, tag, args)
			continue
		}
		var answer strings.Builder
		result := "OK done"
		switch name {
		case "LOGIN", "AUTHENTICATE", "LOGOUT", "ID":
		case "CAPABILITY":
			fmt.Fprintf(&answer, "* CAPABILITY %s\r\n", caps)
		case "NAMESPACE":
			fmt.Fprintf(&answer, "* NAMESPACE %s\r\n", s.namespace)
		case "LIST":
			if s.list == nil {
				answer.WriteString("* LIST () NIL INBOX\r\n")
			}
			for _, line := range s.list {
				fmt.Fprintf(&answer, "* LIST %s\r\n", line)
			}
		case "STATUS":
			mailbox := args[:strings.LastIndex(args, " (")]
			if items, ok := s.status[mailbox]; ok {
				fmt.Fprintf(&answer, "* STATUS %s (%s)\r\n", mailbox, items)
			} else {
				result = "NO not for you"
			}
		default:
			result = "BAD unknown command"
		}
		fmt.Fprintf(conn, "%s%s %s\r\n", &answer, tag, result)
	}
}

// on takes over one command, and returns s.
func (s *script) on(name string, handle func(w io.Writer, tag, args string)) *script {
	if s.override == nil {
		s.override = map[string]func(io.Writer, string, string){}
	}
	s.override[name] = handle
	return s
}

// say is a handler that sends fixed lines, with TAG and ARGS filled in.
func say(lines ...string) func(io.Writer, string, string) {
	return func(w io.Writer, tag, args string) {
		fmt.Fprint(w, strings.NewReplacer("TAG", tag, "ARGS", args).Replace(strings.Join(lines, "\r\n")), "\r\n")
	}
}

func hangUp(w io.Writer, _, _ string) { w.(io.Closer).Close() }

// received returns the commands that start with one of the prefixes.
func (s *script) received(prefixes ...string) []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(s.commands), func(command string) bool {
		return !slices.ContainsFunc(prefixes, func(p string) bool { return strings.HasPrefix(command, p) })
	})
}

func newSource(tb testing.TB, c Config) *Source {
	tb.Helper()
	s, err := New(c)
	must(tb, err)
	return s
}

// wantRows compares the counted rows, each as "A > B [role] total/unread".
func wantRows(t *testing.T, c Config, want ...string) []mailfolders.Problem {
	t.Helper()
	res, err := mailfolders.NewLister(newSource(t, c)).List(t.Context(), mailfolders.Options{IncludeCounts: true})
	must(t, err)
	var got []string
	for _, row := range res.Rows {
		line := strings.Join(row.Path, " > ")
		if row.Role != "" {
			line += fmt.Sprintf(" [%s]", row.Role)
		}
		if row.Counts != nil {
			line += fmt.Sprintf(" %d/%d", row.Counts.Total, row.Counts.Unread)
		}
		got = append(got, line)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("rows (-want +got):\n%s", diff)
	}
	return res.Problems
}

// wantFailure checks that listing gives no folders, and an error that holds the
// phrase and, unless that is nil, is the target. It returns the error's text.
func wantFailure(t *testing.T, s *Source, target error, phrase string) string {
	t.Helper()
	listing, err := s.Folders(t.Context(), mailfolders.Query{Counts: true})
	if err == nil || len(listing.Folders) > 0 || target != nil && !errors.Is(err, target) || !strings.Contains(err.Error(), phrase) {
		t.Errorf("got %d folders and error %v; want none, and %v with %q", len(listing.Folders), err, target, phrase)
	}
	return fmt.Sprint(err)
}
