package sourcetest

import (
	"fmt"
	"slices"

	"github.com/folderkit/folderkit/mailfolders"
)

// A scenario is a mailbox together with how it must be listed.
type scenario struct {
	name      string
	needs     string // what the server lacks for it, if anything
	entries   []entry
	ordered   bool     // whether the order of rows is checked
	wantOrder []string // own names, if that order is not the entries'
}

type entry struct {
	Folder
	shownAs mailfolders.Role
	deleted bool
}

func custom(path ...string) entry { return entry{Folder: Folder{Path: path}} }

func inbox() entry { return marked(mailfolders.Inbox, "Inbox") }

// named is a folder whose role must be found from its name.
func named(role mailfolders.Role, name string) entry {
	return entry{Folder: Folder{Path: []string{name}}, shownAs: role}
}

// marked is a folder whose role the server gives.
func marked(role mailfolders.Role, path ...string) entry {
	return entry{Folder: Folder{Path: path, Role: role}, shownAs: role}
}

func deleted(path ...string) entry { return entry{Folder: Folder{Path: path}, deleted: true} }

func container(path ...string) entry { return entry{Folder: Folder{Path: path, Container: true}} }

func (e entry) holding(total, unread int) entry {
	e.Total, e.Unread = total, unread
	return e
}

func scenarios(h Harness) []scenario {
	unless := func(has bool, feature string) string {
		if has {
			return ""
		}
		return feature
	}
	return []scenario{
		{name: "only an inbox", entries: []entry{inbox()}},
		{name: "paths and counts", entries: []entry{
			inbox().holding(5, 2),
			custom("Inbox", "Receipts").holding(1, 1),
			custom("People"),
			custom("People", "Julia Ward").holding(3, 0),
			custom("Supply Chain"),
			custom("Supply Chain", "OMS").holding(1, 0),
			custom("Supply Chain", "OMS", "Infios").holding(2, 2),
			custom("Supply Chain", "People"),
		}},
		{name: "each name is one path element", entries: awkwardNames(h)},
		{name: "well-known names count only at the top", entries: []entry{
			inbox(),
			custom("Projects"), custom("Projects", "Archive"),
			custom("Clients"), custom("Clients", "Trash"), custom("Clients", "Trash", "Old"),
		}},
		{name: "roles from names when the server marks none", entries: []entry{
			inbox(),
			named(mailfolders.Sent, "Éléments envoyés"),
			named(mailfolders.Drafts, "Черновики"),
			named(mailfolders.Junk, "SPAM"),
			named(mailfolders.Archive, "Archive"),
			named(mailfolders.Trash, "Gelöschte Elemente").holding(2, 1),
			deleted("Gelöschte Elemente", "2019").holding(1, 0),
			deleted("Gelöschte Elemente", "2019", "May"),
		}},
		{name: "the server's roles win over names", needs: unless(h.MarksRoles, "roles"), entries: []entry{
			inbox(),
			marked(mailfolders.Trash, "Bin").holding(1, 0), deleted("Bin", "Gone").holding(1, 1),
			custom("Trash"), custom("Trash", "Kept"),
			marked(mailfolders.Sent, "Outgoing"), custom("Sent"),
			marked(mailfolders.Drafts, "Unfinished"),
			marked(mailfolders.Junk, "Unwanted"),
		}},
		{name: "containers have no counts", needs: unless(h.HasContainers, "containers"), entries: []entry{
			inbox(),
			container("Years"), container("Years", "2019"), custom("Years", "2019", "May").holding(2, 1),
		}},
		{name: "35 children five levels deep", entries: wideAndDeep()},
		order(h),
	}
}

func awkwardNames(h Harness) []entry {
	entries := []entry{inbox(), custom("Parent")}
	for _, name := range []string{
		"Smith, John", "A|B", "Q1/Q2", "R&D", `"quoted"`, "Überweisungen", "受信箱", "tab\there",
		"v1.2", `back\slash`, "100%", "two\nlines", "📬 Post", "-dash", "missing value",
	} {
		if h.CanName == nil || h.CanName(name) {
			entries = append(entries, custom(name).holding(1, 0), custom("Parent", name))
		}
	}
	return append(entries, named(mailfolders.Drafts, "Entwürfe"))
}

// wideAndDeep has more children than a server's default page, at a depth that
// one level of expansion does not reach.
func wideAndDeep() []entry {
	entries := []entry{inbox()}
	var path []string
	for level := range 5 {
		path = append(slices.Clone(path), fmt.Sprint("Level ", level+1))
		entries = append(entries, custom(path...))
	}
	for i := range 35 {
		entries = append(entries, custom(append(slices.Clone(path), fmt.Sprint("Child ", i))...).holding(i%2, 0))
	}
	return entries
}

func order(h Harness) scenario {
	s := scenario{name: "order", ordered: true, entries: []entry{
		inbox(),
		custom("Zoo"), custom("Zoo", "Yak"), custom("Zoo", "emu"),
		named(mailfolders.Trash, "Trash"),
		custom("Zoo 2"),
		custom("apples"),
		named(mailfolders.Sent, "Sent"),
	}}
	if !h.KeepsOrder {
		s.wantOrder = []string{"Inbox", "Sent", "Trash", "apples", "Zoo", "emu", "Yak", "Zoo 2"}
	}
	return s
}
