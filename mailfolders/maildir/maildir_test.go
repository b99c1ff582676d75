package maildir_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/folderkit/folderkit/mailfolders"
	"github.com/folderkit/folderkit/mailfolders/internal/utf7"
	"github.com/folderkit/folderkit/mailfolders/maildir"
	"github.com/folderkit/folderkit/mailfolders/sourcetest"
)

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func makeFolder(tb testing.TB, dir string, total, unread int) {
	tb.Helper()
	for _, sub := range []string{"cur", "new", "tmp"} {
		must(tb, os.MkdirAll(filepath.Join(dir, sub), 0o700))
	}
	for i := range total {
		name := fmt.Sprintf("cur/%d.M20P31.host,S=1234!2,S", 1700000000+i)
		if i < unread {
			name = fmt.Sprintf("new/%d.M20P31.host,S=1234", 1700000000+i)
		}
		must(tb, os.WriteFile(filepath.Join(dir, name), nil, 0o600))
	}
}

// build makes a tree from lines: "dir*" is a mail folder, "dir/" a directory,
// "link -> target" a link, and anything else a file.
func build(t *testing.T, lines ...string) string {
	top := t.TempDir()
	for _, line := range lines {
		name, target, isLink := strings.Cut(line, " -> ")
		path := filepath.Join(top, strings.TrimSuffix(name, "*"))
		must(t, os.MkdirAll(filepath.Dir(path), 0o700))
		switch {
		case isLink && runtime.GOOS == "windows":
			t.Skip("links need privileges on Windows")
		case isLink:
			must(t, os.Symlink(target, path))
		case strings.HasSuffix(line, "*"):
			makeFolder(t, path, 0, 0)
		case strings.HasSuffix(line, "/"):
			must(t, os.MkdirAll(path, 0o700))
		default:
			must(t, os.WriteFile(path, nil, 0o600))
		}
	}
	return top
}

// list returns a line for each row, and the error or else the problems.
func list(t *testing.T, dir, separator string) ([]string, error) {
	source := maildir.New("me", dir)
	source.Separator = separator
	res, err := mailfolders.NewLister(source).List(t.Context(), mailfolders.Options{IncludeCounts: true})
	var lines []string
	for _, row := range res.Rows {
		lines = append(lines, strings.NewReplacer(" (me)", "", " emails", "").Replace(row.String()))
	}
	for _, p := range res.Problems {
		err = errors.Join(err, p)
	}
	return lines, err
}

func TestConformance(t *testing.T) {
	inboxAtTop := func(dir string) string { return strings.TrimSuffix(strings.TrimPrefix(dir, "."), "Inbox") }
	for _, layout := range []struct {
		name string
		utf7 bool
		dir  func(path []string) string
	}{
		{"Maildir++", true, func(p []string) string { return "." + strings.Replace(strings.Join(p, "."), "Inbox.", "INBOX.", 1) }},
		{"mbsync Maildir++", false, func(p []string) string { return "." + strings.TrimPrefix(strings.Join(p, "."), "Inbox") }},
		{"Dovecot fs", true, func(p []string) string { return strings.Replace(strings.Join(p, "/"), "Inbox/", "INBOX/", 1) }},
		{"mbsync Verbatim", false, func(p []string) string { return strings.Replace(strings.Join(p, "/"), "Inbox", "INBOX", 1) }},
		{"KMail", false, func(p []string) string {
			dir := ""
			for _, parent := range p[:len(p)-1] {
				dir += "." + parent + ".directory/"
			}
			return dir + p[len(p)-1]
		}},
		{"mbsync Legacy", false, func(p []string) string { return strings.Replace(strings.Join(p, "/."), "Inbox", "INBOX", 1) }},
	} {
		t.Run(layout.name, func(t *testing.T) {
			sourcetest.Run(t, sourcetest.Harness{
				HasContainers: true,
				CanName: func(name string) bool {
					if runtime.GOOS == "windows" && strings.ContainsAny(name, "|\"\\\t\n") {
						return false
					}
					return layout.utf7 || !strings.Contains(name, "/") && len(strings.Split(layout.dir([]string{name}), ".")) < 3
				},
				New: func(t *testing.T, address string, folders []sourcetest.Folder) mailfolders.Source {
					top := t.TempDir()
					for _, f := range folders {
						var path []string
						for _, name := range f.Path {
							if layout.utf7 {
								name = utf7.Encode(name, "./")
							}
							path = append(path, name)
						}
						dir := layout.dir(path)
						if f.Role == mailfolders.Inbox && layout.name != "KMail" {
							dir = inboxAtTop(dir)
						}
						if !f.Container {
							makeFolder(t, filepath.Join(top, dir), f.Total, f.Unread)
						}
					}
					return maildir.New(address, top)
				},
			})
		})
	}
}

func TestTrees(t *testing.T) {
	for _, tt := range []struct {
		name       string
		tree, want []string
	}{
		{"other programs' files", []string{"*", "dovecot.index", ".notmuch/xapian/new/", ".git/objects/", "courierimapkeywords/", "sieve/tmp/", ".mbsyncstate"},
			[]string{"Inbox [inbox] - 0"}},
		{"only cur and new count, without dotfiles", []string{"cur/1!2,S", "cur/2!2,T", "cur/.DS_Store", "new/3", "new/4!2,S", "tmp/5"},
			[]string{"Inbox [inbox] - 4, 2 unread"}},
		{"a copy that dropped empty directories", []string{"cur/1!2,S", ".A/new/2", "B/cur/3"},
			[]string{"Inbox [inbox] - 1", "A - 1, 1 unread", "B - 1, 1 unread"}},
		{"folders called new, cur and tmp", []string{"INBOX*", "Jobs/new*", "Jobs/old*", "tmp*"},
			[]string{"Inbox [inbox] - 0", "Jobs", "Jobs/new - 0", "Jobs/old - 0", "tmp - 0"}},
		{"a Maildir++ parent that does not exist", []string{"*", ".Gel&APY-schte Elemente.2019*", ".A.B.C*"},
			[]string{"Inbox [inbox] - 0", "Gelöschte Elemente [trash]", "A", "A/B", "A/B/C - 0"}},
		{"KMail", []string{"*", "inbox*", "sent-mail*", "Work*", ".Work.directory/Clients*", ".Work.directory/.Clients.directory/a.b*", ".Work.directory/.directory"},
			[]string{"inbox [inbox] - 0", "sent-mail [sent] - 0", "Work - 0", "Work/Clients - 0", "Work/Clients/a.b - 0"}},
		{"a Maildir++ folder called directory", []string{"*", ".Work.directory*"}, []string{"Inbox [inbox] - 0", "Work", "Work/directory - 0"}},
		{"Evolution", []string{"*", "..maildir++", "..Bills*", ".v1_2E2*", ".v1_2E2.a_5F2E*"},
			[]string{"Inbox [inbox] - 0", "Inbox/Bills - 0", "v1.2 - 0", "v1.2/a_2E - 0"}},
		{"Evolution without its marker", []string{".v1_2E2*", ".Class_2E*", ".Room_5F*"}, []string{"Class_2E - 0", "Room_5F - 0", "v1.2 - 0"}},
		{"two directories for one path", []string{"*", "new/1", "INBOX*"},
			[]string{"Inbox [inbox] - 1, 1 unread", "INBOX - 0"}},
		{"links to folders, files and nothing", []string{"*", ".Sent/cur/1", ".Out -> .Sent", "f", ".f -> f", ".#lock -> gone"},
			[]string{"Inbox [inbox] - 0", "Sent [sent] - 1, 1 unread", "Out - 1, 1 unread"}},
		{"an alias of the inbox", []string{"*", ".INBOX -> .", "INBOX -> ."}, []string{"Inbox [inbox] - 0"}},
		{"a count that cannot be read", []string{"*", ".A/new/1", ".A/cur -> gone"}, []string{"Inbox [inbox] - 0", "A"}},
		// Opening or stat-ing either message would fail.
		{"messages are known by name alone", []string{"*", "cur/1:2,S -> gone", "new/2 -> 2"}, []string{"Inbox [inbox] - 2, 1 unread"}},
	} {
		t.Run(tt.name, func(t *testing.T) {
			got, err := list(t, build(t, tt.tree...), "")
			if diff := cmp.Diff(tt.want, got); err != nil || diff != "" {
				t.Errorf("error %v (-want +got):\n%s", err, diff)
			}
		})
	}
}

func TestFlatLayouts(t *testing.T) {
	for _, tt := range []struct {
		name, separator, dirs, want string
		doubt                       bool
	}{
		{"parents show the dots that nest", "", "INBOX|INBOX.Bills|People|People.Julia|People.Dr. Who|Trash.Old|v1.2 notes|v1.2 notes.Old",
			"Inbox [inbox]|Inbox/Bills|Trash [trash]|People|People/Dr. Who|People/Julia|v1.2 notes|v1.2 notes/Old", false},
		{"Gmail", "", "INBOX|[Gmail].Sent Mail", "Inbox [inbox]|[Gmail]|[Gmail]/Sent Mail", false},
		{"all under INBOX.", "", "INBOX|INBOX.People.Julia|INBOX.Trash|INBOX.Trash.Old", "Inbox [inbox]|Trash [trash]|People|People/Julia", false},
		{"the same with a separator", ".", "INBOX|INBOX.People", "Inbox [inbox]|People", false},
		{"all under INBOX/", "", "INBOX|INBOX/People|INBOX/Trash", "Inbox [inbox]|Trash [trash]|People", false},
		{"only the inbox has children", "", "INBOX|INBOX/Bills", "Inbox [inbox]|Inbox/Bills", false},
		{"addresses and domains", "", "example.com|ann@work.example", "ann@work.example|example.com", false},
		{"directories nest, so dots do not", "", "A|A.B|A/C", "A|A/C|A.B", false},
		{"no parent in a flat layout", "", "A|A.B|Years.2019", "A|A/B|Years|Years/2019", true},
		{"nothing shows the layout", "", "A|2019.01", "2019.01|A", true},
		{"every dot nests", ".", "A|2019.01", "2019|2019/01|A", false},
		{"no dot nests", "/", "A|A.B|2019.01", "2019.01|A|A.B", false},
		{"another separator", "_", "A_B.C|_old", "_old|A|A/B.C", false},
	} {
		t.Run(tt.name, func(t *testing.T) {
			lines, err := list(t, build(t, strings.Split(strings.ReplaceAll(tt.dirs, "|", "*|")+"*", "|")...), tt.separator)
			if got := strings.ReplaceAll(strings.Join(lines, "|"), " - 0", ""); got != tt.want {
				t.Errorf("got  %s\nwant %s", got, tt.want)
			}
			if (err != nil) != tt.doubt || err != nil && !strings.Contains(err.Error(), "separator") {
				t.Errorf("got the problem %v, want one: %v", err, tt.doubt)
			}
		})
	}
}

func TestErrors(t *testing.T) {
	for _, tt := range []struct {
		name string
		tree []string
		want error
	}{
		{"no mail", []string{"Mail/Documents/a.txt"}, maildir.ErrNotMaildir},
		{"no directory", nil, fs.ErrNotExist},
		{"a link to its parent", []string{"Mail/A*", "Mail/A/up -> .."}, mailfolders.ErrCycle},
		{"a link above the Maildir", []string{"Mail*", "Mail/out -> .."}, mailfolders.ErrCycle},
		{"links to each other's folders", []string{"Mail/A*", "Mail/B*", "Mail/A/b -> ../B", "Mail/B/a -> ../A"}, mailfolders.ErrCycle},
		{"absurd depth", []string{"Mail/" + strings.Repeat("a/", mailfolders.MaxDepth) + "a*"}, mailfolders.ErrTooDeep},
	} {
		t.Run(tt.name, func(t *testing.T) {
			if got, err := list(t, filepath.Join(build(t, tt.tree...), "Mail"), ""); !errors.Is(err, tt.want) {
				t.Errorf("got %q, %v; want %v", got, err, tt.want)
			}
		})
	}
}

func BenchmarkFolders(b *testing.B) {
	for _, size := range []struct{ folders, messages int }{{5_000, 0}, {50_000, 0}, {10, 1_000}, {10, 10_000}} {
		b.Run(fmt.Sprintf("%dx%d", size.folders, size.messages), func(b *testing.B) {
			top := b.TempDir()
			for i := range size.folders {
				makeFolder(b, filepath.Join(top, fmt.Sprintf(".Client %d.Project %d", i/20, i)), size.messages, size.messages/10)
			}
			source := maildir.New("me", top)
			for b.Loop() {
				l, err := source.Folders(b.Context(), mailfolders.Query{Counts: true})
				if err != nil || len(l.Folders) != size.folders || l.Folders[0].Counts.Total != size.messages {
					b.Fatal(len(l.Folders), err)
				}
			}
		})
	}
}
