package imap

import (
	"slices"
	"strings"

	goimap "github.com/emersion/go-imap/v2"

	"github.com/folderkit/folderkit/mailfolders"
)

const inbox = "INBOX"

// A layout says where on a server the person's own folders are.
type layout struct {
	// personal is the path that they all start with, often none.
	personal []string
	// foreign are the starts of the names of other people's folders.
	foreign []string
}

func newLayout(n *goimap.NamespaceData) layout {
	var l layout
	if len(n.Personal) > 0 && n.Personal[0].Prefix != "" {
		l.personal = split(n.Personal[0].Prefix, n.Personal[0].Delim)
	}
	for _, ns := range slices.Concat(n.Other, n.Shared) {
		if ns.Prefix != "" {
			l.foreign = append(l.foreign, ns.Prefix)
		}
	}
	return l
}

func (l layout) folders(mailboxes []*goimap.ListData, counts bool) ([]mailfolders.Folder, error) {
	folders := make([]mailfolders.Folder, 0, len(mailboxes))
	for _, m := range mailboxes {
		f, shown := l.place(m)
		if !shown {
			continue
		}
		if len(f.Path) > mailfolders.MaxDepth {
			return nil, mailfolders.ErrTooDeep
		}
		// A colleague's shared trash folder is not this account's.
		if !slices.ContainsFunc(l.foreign, func(prefix string) bool { return strings.HasPrefix(m.Mailbox, prefix) }) {
			f.Role, f.AllMail = roleOf(m), slices.Contains(m.Attrs, goimap.MailboxAttrAll)
		}
		if counts && !f.Container {
			f.Counts = countsOf(m)
		}
		folders = append(folders, f)
	}
	return folders, nil
}

// place takes the personal prefix off a mailbox's path. Where that can give two
// mailboxes one path, an ID keeps them apart.
func (l layout) place(m *goimap.ListData) (f mailfolders.Folder, shown bool) {
	f = mailfolders.Folder{Path: split(m.Mailbox, m.Delim), Container: isContainer(m)}
	n := len(l.personal)
	switch {
	case m.Mailbox == "":
		return f, false // the root of the hierarchy
	case n == 0 || m.Mailbox == inbox:
	case slices.Equal(f.Path, l.personal):
		return f, !f.Container
	case len(f.Path) > n && slices.Equal(f.Path[:n], l.personal):
		f.Path = f.Path[n:]
		if len(f.Path) == 1 && f.Path[0] == inbox {
			// Dovecot lists INBOX.INBOX as the parent of the inbox's subfolders.
			f.ID = m.Mailbox
			return f, !f.Container
		}
	default:
		f.ID = m.Mailbox
	}
	return f, true
}

// split cuts a name at the delimiter, which is 0 on a server that has none.
func split(name string, delimiter rune) []string {
	if delimiter == 0 {
		return []string{name}
	}
	// Some servers end a directory's name with the delimiter. The limit spares
	// the memory of a path that will be refused anyway.
	d := string(delimiter)
	path := strings.SplitN(strings.TrimSuffix(name, d), d, 2*mailfolders.MaxDepth)
	// The inbox is one folder in any letter case, in its children's names too.
	if strings.EqualFold(path[0], inbox) {
		path[0] = inbox
	}
	return path
}

func isContainer(m *goimap.ListData) bool {
	return slices.Contains(m.Attrs, goimap.MailboxAttrNoSelect) || slices.Contains(m.Attrs, goimap.MailboxAttrNonExistent)
}

// roleOf honours the flags even of a server that does not advertise them.
func roleOf(m *goimap.ListData) mailfolders.Role {
	if m.Mailbox == inbox {
		return mailfolders.Inbox
	}
	for _, attr := range m.Attrs {
		switch attr {
		case goimap.MailboxAttrSent:
			return mailfolders.Sent
		case goimap.MailboxAttrDrafts:
			return mailfolders.Drafts
		case goimap.MailboxAttrTrash:
			return mailfolders.Trash
		case goimap.MailboxAttrJunk:
			return mailfolders.Junk
		case goimap.MailboxAttrArchive:
			return mailfolders.Archive
		}
	}
	return ""
}

func countsOf(m *goimap.ListData) *mailfolders.Counts {
	if m.Status == nil || m.Status.NumMessages == nil || m.Status.NumUnseen == nil {
		return nil
	}
	return &mailfolders.Counts{Total: int(*m.Status.NumMessages), Unread: int(*m.Status.NumUnseen)}
}
