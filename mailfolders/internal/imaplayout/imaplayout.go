// Package imaplayout turns an IMAP server's names into folders' paths, for the
// sources that hear them from the server or from a mail program's cache.
package imaplayout

import (
	"slices"
	"strings"

	"github.com/folderkit/folderkit/mailfolders"
	"github.com/folderkit/folderkit/mailfolders/internal/utf7"
)

const (
	// Inbox is the one name that every server has.
	Inbox = "INBOX"
	// sharedTop is the parent for shared folders that have no prefix. Cyrus gives
	// them the same one when it is set to.
	sharedTop = "Shared Folders"
)

// A Mailbox is a folder as the server lists it.
type Mailbox struct {
	// Name is as the server sent it, which is how it must be sent back.
	Name string
	// Delimiter is empty on a server that has no hierarchy.
	Delimiter string
	Role      mailfolders.Role
	AllMail   bool
	Container bool
}

// A Namespace is a part of a server's hierarchy.
type Namespace struct {
	Prefix, Delimiter string
	Personal          bool
}

// A Layout says where on a server the person's own folders are.
type Layout struct {
	// personal is the path that they all start with, often none.
	personal []string
	// foreign are the starts of the names of other people's folders.
	foreign []string
	// sharedOutside says that what is outside personal is other people's too.
	sharedOutside bool
}

// New returns the layout of a server that names its namespaces. The first is
// the one that holds the person's own folders.
func New(namespaces []Namespace) Layout {
	var l Layout
	for i, ns := range namespaces {
		switch {
		case ns.Personal && i == 0 && ns.Prefix != "":
			l.personal = split(ns.Prefix, ns.Delimiter)
		case ns.Personal:
		case ns.Prefix == "":
			l.sharedOutside = true
		default:
			l.foreign = append(l.foreign, utf7.Decode(ns.Prefix))
		}
	}
	return l
}

// Guess is for a server that does not name its namespaces. If it lists
// nothing outside "INBOX.", that is its prefix, as on Courier and Cyrus.
func Guess(mailboxes []Mailbox) Layout {
	for _, m := range mailboxes {
		if m.Name != "" && (m.Delimiter != "." || split(m.Name, ".")[0] != Inbox) {
			return Layout{}
		}
	}
	return Layout{personal: []string{Inbox}}
}

func (l Layout) isForeign(path []string, delimiter string) bool {
	return slices.ContainsFunc(l.foreign, func(prefix string) bool {
		return strings.HasPrefix(strings.Join(path, delimiter)+delimiter, prefix)
	})
}

// Place turns a mailbox into a folder, and takes the personal prefix off its
// path. Where that can give two of the person's mailboxes one path, an ID keeps
// them apart.
func (l Layout) Place(m Mailbox) (f mailfolders.Folder, shown bool) {
	path, n := split(m.Name, m.Delimiter), len(l.personal)
	f = mailfolders.Folder{Path: path, Container: m.Container}
	foreign := l.isForeign(path, m.Delimiter)
	top := path[:1]
	switch {
	case m.Name == "":
		return f, false // the root of the hierarchy
	case n == 0 || m.Name == Inbox:
	case slices.Equal(path, l.personal):
		return f, !f.Container
	case len(path) > n && slices.Equal(path[:n], l.personal):
		f.Path, top = path[n:], path[:n+1]
		if len(f.Path) == 1 && f.Path[0] == Inbox {
			// Dovecot lists INBOX.INBOX as the parent of the inbox's subfolders.
			f.ID = m.Name
			return f, !f.Container
		}
	case foreign:
	case l.sharedOutside && path[0] != Inbox:
		f.Path, f.Shared = slices.Concat([]string{sharedTop}, path), true
		return f, true
	default:
		f.ID = m.Name
	}
	if foreign {
		// A colleague's trash folder is not this account's.
		f.Shared = l.isForeign(top, m.Delimiter)
	} else {
		f.Role, f.AllMail = m.Role, m.AllMail
	}
	return f, true
}

// split cuts a name at the delimiter, if the server has one, and decodes it.
func split(name, delimiter string) []string {
	path := []string{name}
	if delimiter != "" {
		// Some servers end a directory's name with the delimiter. The limit
		// spares the memory of a path that will be refused anyway.
		path = strings.SplitN(strings.TrimSuffix(name, delimiter), delimiter, 2*mailfolders.MaxDepth)
	}
	for i, element := range path {
		path[i] = utf7.Decode(element)
	}
	// The inbox is one folder in any letter case, in its children's names too.
	if strings.EqualFold(path[0], Inbox) {
		path[0] = Inbox
	}
	return path
}
