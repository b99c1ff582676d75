package thunderbird_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/folderkit/folderkit/mailfolders"
	"github.com/folderkit/folderkit/mailfolders/internal/utf7"
	"github.com/folderkit/folderkit/mailfolders/sourcetest"
	"github.com/folderkit/folderkit/mailfolders/thunderbird"
)

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func write(tb testing.TB, path, text string) {
	tb.Helper()
	must(tb, errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)))
}

func list(t *testing.T, s mailfolders.Source) mailfolders.Result {
	t.Helper()
	result, err := mailfolders.NewLister(s).List(t.Context(), mailfolders.Options{IncludeCounts: true, IncludeDeleted: true})
	must(t, err)
	return result
}

type fields = map[string]any

// A profile is written as Thunderbird writes one.
type profile struct {
	tb       testing.TB
	dir      string
	prefs    strings.Builder
	accounts []string
	cache    map[string]fields
}

func newProfile(tb testing.TB, dir string) *profile {
	return &profile{tb: tb, dir: dir, cache: map[string]fields{}}
}

// account adds one, and returns the folder of its files.
func (p *profile) account(address string, server fields) string {
	key := fmt.Sprint("a", len(p.accounts))
	p.accounts = append(p.accounts, key)
	fmt.Fprintf(&p.prefs, "user_pref(\"mail.account.%s.server\", %[1]q);\r\nuser_pref(\"mail.account.%[1]s.identities\", \"%[1]s,other\");\r\n", key)
	fmt.Fprintf(&p.prefs, "user_pref(\"mail.identity.%s.useremail\", %q);\r\n", key, address)
	server["directory-rel"] = "[ProfD]Mail/" + key
	for name, value := range server {
		fmt.Fprintf(&p.prefs, "user_pref(\"mail.server.%s.%s\", %#v);\r\n", key, name, value)
	}
	return filepath.Join(p.dir, "Mail", key)
}

// folder adds a summary file, and an entry of no messages with these changes.
func (p *profile) folder(dir, file string, changes fields) {
	e := fields{"flags": 0x2004, "hierDelim": '/', "totalMsgs": 0, "totalUnreadMsgs": 0, "pendingMsgs": 0, "pendingUnreadMsgs": 0,
		"aclFlags": 0, "boxFlags": 262208, "expungedBytes": 0, "folderSize": -1, "serverUnseen": 9, "userSortOrder": uint32(4294967295), "MRUTime": "1798899228"}
	for name, value := range changes {
		e[name] = value
	}
	path := filepath.Join(dir, file+".msf")
	write(p.tb, path, "")
	p.cache[path] = e
}

func (p *profile) save() *thunderbird.Source {
	cache, err := json.Marshal(p.cache)
	must(p.tb, err)
	write(p.tb, filepath.Join(p.dir, "folderCache.json"), string(cache))
	write(p.tb, filepath.Join(p.dir, "prefs.js"), fmt.Sprintf("%suser_pref(\"mail.accountmanager.accounts\", %q);\n", &p.prefs, strings.Join(p.accounts, ",")))
	return thunderbird.New(p.dir)
}

func wantLines(t *testing.T, s mailfolders.Source, want ...string) {
	t.Helper()
	if diff := cmp.Diff(want, strings.Split(list(t, s).Text(), "\n")[2:]); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestConformance(t *testing.T) {
	flags := map[mailfolders.Role]int{"inbox": 0x1000, "sent": 0x200, "drafts": 0x400, "trash": 0x100, "junk": 0x40000000}
	for _, kind := range []string{"imap", "pop3"} {
		t.Run(kind, func(t *testing.T) {
			sourcetest.Run(t, sourcetest.Harness{
				MarksRoles: true, HasContainers: kind == "imap",
				New: func(t *testing.T, address string, folders []sourcetest.Folder) mailfolders.Source {
					p := newProfile(t, t.TempDir())
					dir := p.account(address, fields{"type": kind, "namespace.personal": `""`})
					parents := map[string]string{}
					for i, f := range folders {
						last := len(f.Path) - 1
						file := fmt.Sprintf("%s%08x", parents[strings.Join(f.Path[:last], "~")], i)
						parents[strings.Join(f.Path, "~")] = file + ".sbd/"
						e := fields{"flags": 0x2004 | flags[f.Role], "totalMsgs": f.Total, "totalUnreadMsgs": f.Unread}
						if f.Container {
							e["flags"] = 0x1002004
						}
						if kind == "imap" {
							e["onlineName"], e["hierDelim"], e["nextUID"] = utf7.Encode(strings.Join(f.Path, "~"), ""), '~', 1
						} else {
							e["folderName"] = f.Path[last]
						}
						p.folder(dir, file, e)
					}
					return p.save()
				},
			})
		})
	}
}

func TestWhichAccountsAreListed(t *testing.T) {
	p := newProfile(t, t.TempDir())
	p.account("a@x", fields{"type": "imap"})
	p.account("A@x", fields{"type": "pop3"})
	p.account("deferred@x", fields{"type": "pop3", "deferred_to_account": "a4"})
	p.account("", fields{"type": "none", "hidden": true, "name": "Unified Folders"})
	p.account("", fields{"type": "none", "name": "Lokale Ordner"})
	p.account("", fields{"type": "rss", "name": "Feeds"})
	p.account("news@x", fields{"type": "nntp"})
	p.account("", fields{"type": "ews", "name": `"Work" \ Büro`})
	got, err := p.save().Accounts(t.Context())
	if diff := cmp.Diff([]string{"a@x", "A@x (2)", "Local Folders", `"Work" \ Büro`}, got); err != nil || diff != "" {
		t.Errorf("error %v (-want +got):\n%s", err, diff)
	}
}

func TestIMAPEntries(t *testing.T) {
	p := newProfile(t, t.TempDir())
	dir := p.account("a", fields{"type": "imap"})
	p.folder(dir, "INBOX", fields{"onlineName": "INBOX", "flags": 0x3004, "totalMsgs": 5, "totalUnreadMsgs": 1, "pendingMsgs": 2, "pendingUnreadMsgs": 2})
	p.folder(dir, "Empty", fields{"onlineName": "Empty", "nextUID": 1})
	p.folder(dir, "Unopened", fields{"onlineName": "Unopened"})
	p.folder(dir, "Unknown", fields{"onlineName": "Unknown", "nextUID": 9, "totalMsgs": -1})
	p.folder(dir, "Empty.sbd/New", fields{"onlineName": "Empty/Büro & Co", "hierDelim": 94})
	p.folder(dir, "Junk", fields{"onlineName": "Junk", "flags": 0x40000000})
	p.folder(dir, "Search", fields{"onlineName": "Search", "flags": 0x2124})
	p.folder(dir, "Gone", fields{"onlineName": "Gone"})
	p.folder(dir, "Odd", fields{"onlineName": 7})
	must(t, os.Remove(filepath.Join(dir, "Gone.msf")))
	wantLines(t, p.save(), "Inbox (a) [inbox] - 7 emails, 3 unread", "Empty (a) - 0 emails", "Empty/Büro & Co (a)", "Unknown (a)", "Unopened (a)",
		"", "Accounts that could be read only in part:",
		`a: the folder that Thunderbird keeps in "Odd" is missing: its entry in folderCache.json cannot be read`)
}

func TestSharedFoldersOfCyrus(t *testing.T) {
	p := newProfile(t, t.TempDir())
	dir := p.account("a", fields{"type": "imap", "namespace.personal": `"INBOX."`, "namespace.other_users": `"user."`, "namespace.public": `""`})
	for _, name := range []string{"INBOX.Work", "Trash", "user.ann"} {
		p.folder(dir, name, fields{"onlineName": name, "hierDelim": '.'})
	}
	wantLines(t, p.save(), "Shared Folders (a)", "Shared Folders/Trash (a)", "user (a)", "user/ann (a)", "Work (a)")
}

func TestLocalEntries(t *testing.T) {
	p := newProfile(t, t.TempDir())
	dir := p.account("a", fields{"type": "pop3"})
	for file, changes := range map[string]fields{"Copied": nil, "Indexed later": nil, "Emptied": {"expungedBytes": 9}} {
		p.folder(dir, file, changes)
		write(t, filepath.Join(dir, file), "From a@x\n")
	}
	must(t, os.Remove(filepath.Join(dir, "Copied.msf")))
	p.folder(dir, "Q1a862b500", nil)
	wantLines(t, p.save(), "Copied (a)", "Emptied (a) - 0 emails", "Indexed later (a)",
		"", "Accounts that could be read only in part:",
		`a: the folder that Thunderbird keeps in "Q1a862b500" is missing: its name is not noted; open it in Thunderbird`)
}

func TestMovedProfilePrefersItsNewEntries(t *testing.T) {
	p := newProfile(t, t.TempDir())
	dir := p.account("a", fields{"type": "pop3"})
	p.folder(dir, "A", fields{"totalMsgs": 2})
	write(t, filepath.Join(dir, "B.msf"), "")
	for _, old := range []string{"/a/old/Mail/a0/A.msf", `Z:\old\Mail\a0\A.msf`, "/zzz/Mail/a0/B.msf", "/zzz/Mail/a0/Deleted.msf", "/zzz/ImapMail/a0/B.msf"} {
		p.cache[old] = fields{"totalMsgs": len(old), "totalUnreadMsgs": 0}
	}
	wantLines(t, p.save(), "A (a) - 2 emails", "B (a) - 18 emails")
}

func TestWhichProfileIsRead(t *testing.T) {
	top := t.TempDir()
	for i, name := range []string{"old", "new", "newest"} {
		p := newProfile(t, filepath.Join(top, name))
		p.account(name, fields{"type": "imap"})
		p.save()
		saved := time.Unix(int64(1e9+i*10), 0)
		must(t, os.Chtimes(filepath.Join(p.dir, "prefs.js"), saved, saved))
	}
	const others = "[Profile0]\nPath=newest\n[Profile1]\nPath=new\nDefault=1\n"
	for _, tt := range []struct{ ini, want string }{
		{others + "[InstallAB]\nDefault=old", "old"},
		{others + "[InstallAB]\nDefault=old\n[InstallCD]\nDefault=new\n[InstallEF]\nDefault=gone", "new"},
		{others, "new"},
		{"[Profile0]\nIsRelative=0\nPath=" + filepath.Join(top, "old"), "old"},
		{"\ufeff; a note\r\n[ profile0 ]\r\n path = old \r\n", "old"},
		{others + "[InstallAB]\nDefault=gone", ""},
		{"[General]", ""},
	} {
		write(t, filepath.Join(top, "profiles.ini"), tt.ini)
		for _, dir := range []string{top, filepath.Join(top, "profiles.ini")} {
			got, err := thunderbird.New(dir).Accounts(t.Context())
			if strings.Join(got, "") != tt.want || errors.Is(err, thunderbird.ErrNoProfile) != (tt.want == "") {
				t.Errorf("%q: got %q, %v; want %q", tt.ini, got, err, tt.want)
			}
		}
	}
}

func TestUsualPlaces(t *testing.T) {
	places := map[string][]string{"windows": {"Thunderbird"}, "darwin": {"Library/Thunderbird"}}[runtime.GOOS]
	if places == nil {
		places = []string{".thunderbird", "snap/thunderbird/common/.thunderbird", ".var/app/org.mozilla.Thunderbird/.thunderbird"}
	}
	for _, place := range places {
		home := t.TempDir()
		for _, name := range []string{"HOME", "USERPROFILE", "XDG_CONFIG_HOME", "AppData"} {
			t.Setenv(name, home)
		}
		before := thunderbird.HasProfile()
		must(t, os.CopyFS(filepath.Join(home, place), os.DirFS("testdata/Thunderbird")))
		if after := thunderbird.HasProfile(); before || !after {
			t.Errorf("%s: HasProfile is %v without the profile and %v with it", place, before, after)
		}
	}
}

func TestUnusableCache(t *testing.T) {
	for cache, phrase := range map[string]string{
		"absent": "after running for a minute", "": "is damaged", "[]": "is damaged", `{"/a.msf": {"flags": 4}`: "is damaged", "{}": "no folders of this account",
	} {
		p := newProfile(t, t.TempDir())
		p.account("a", fields{"type": "imap"})
		source, path := p.save(), filepath.Join(p.dir, "folderCache.json")
		write(t, path, cache)
		if cache == "absent" {
			must(t, os.Remove(path))
		}
		if _, err := source.Folders(t.Context(), mailfolders.Query{Account: "a"}); err == nil || !strings.Contains(err.Error(), phrase) {
			t.Errorf("%q: got %v, want %q", cache, err, phrase)
		}
	}
}

// BenchmarkList lists four accounts, with counts.
func BenchmarkList(b *testing.B) {
	for _, n := range []int{500, 5000, 50_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			p := newProfile(b, b.TempDir())
			for account := range 4 {
				dir := p.account(fmt.Sprint(account), fields{"type": "imap"})
				for i := range n / 4 {
					p.folder(dir, fmt.Sprintf("Group %d.sbd/Folder %d", i/25, i), fields{"onlineName": fmt.Sprintf("Group %d/Folder %d", i/25, i), "totalMsgs": 2})
				}
			}
			lister := mailfolders.NewLister(p.save())
			b.ReportAllocs()
			for b.Loop() {
				if got, err := lister.List(b.Context(), mailfolders.Options{IncludeCounts: true}); err != nil || len(got.Rows) != n+n/25 {
					b.Fatal(len(got.Rows), err)
				}
			}
		})
	}
}
