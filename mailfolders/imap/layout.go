package imap

import (
	"encoding/base64"
	"encoding/binary"
	"slices"
	"strings"
	"unicode/utf16"

	goimap "github.com/emersion/go-imap/v2"

	"github.com/folderkit/folderkit/mailfolders"
)

const inbox = "INBOX"

// A layout says where on a server the person's own folders are. It holds the
// prefixes as they were sent: go-imap decodes only the names of mailboxes.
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

// guessLayout is for a server that does not name its namespaces. If it lists
// nothing outside "INBOX.", that is its prefix, as on Courier and Cyrus.
func guessLayout(mailboxes []*goimap.ListData) layout {
	for _, m := range mailboxes {
		if m.Mailbox != "" && (m.Delim != '.' || split(m.Mailbox, m.Delim)[0] != inbox) {
			return layout{}
		}
	}
	return layout{personal: []string{inbox}}
}

func (l layout) isPersonal(path []string) bool {
	return slices.EqualFunc(path, l.personal, func(name, sent string) bool { return name == sent || encodeName(name) == sent })
}

func (l layout) isForeign(name string) bool {
	return slices.ContainsFunc(l.foreign, func(sent string) bool {
		return strings.HasPrefix(name, sent) || strings.HasPrefix(encodeName(name), sent)
	})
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
		if !l.isForeign(m.Mailbox) {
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
	case l.isPersonal(f.Path):
		return f, !f.Container
	case len(f.Path) > n && l.isPersonal(f.Path[:n]):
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

// encodeName writes a name in modified UTF-7 (RFC 3501, section 5.1.3).
func encodeName(name string) string {
	var b strings.Builder
	for name != "" {
		shifted := strings.TrimLeftFunc(name, isPlain)
		rest := strings.TrimLeftFunc(shifted, isShifted)
		b.WriteString(strings.ReplaceAll(strings.TrimSuffix(name, shifted), "&", "&-"))
		var units []byte
		for _, unit := range utf16.Encode([]rune(strings.TrimSuffix(shifted, rest))) {
			units = binary.BigEndian.AppendUint16(units, unit)
		}
		if units != nil {
			b.WriteString("&" + strings.ReplaceAll(base64.RawStdEncoding.EncodeToString(units), "/", ",") + "-")
		}
		name = rest
	}
	return b.String()
}

// isPlain reports whether r stands for itself in modified UTF-7.
func isPlain(r rune) bool { return r >= ' ' && r <= '~' }

func isShifted(r rune) bool { return !isPlain(r) }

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
