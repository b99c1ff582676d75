package imap

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/folderkit/folderkit/mailfolders"
	"github.com/folderkit/folderkit/mailfolders/internal/imaplayout"
)

const (
	identify     = `ID ("name" "folderkit")`
	listAll      = `LIST "" "*"`
	wantedCounts = "(MESSAGES UNSEEN)"
)

// errReconnect says that the server hung up on a command that the session can do
// without, and from now on avoids.
var errReconnect = errors.New("the server hung up on an optional command")

// answers gather what the server says about the folders.
type answers struct {
	mailboxes []imaplayout.Mailbox
	counts    map[string]*mailfolders.Counts // by a mailbox's name
	layout    *imaplayout.Layout             // nil unless the server named its namespaces
	// unreadable are the lines that may have been folders.
	unreadable []response
}

func (a *answers) add(r response) error {
	switch {
	case r.tag != "*": // perhaps the rest of a name that holds a line end
		a.unreadable = append(a.unreadable, r)
	case r.kind == "LIST":
		if m, ok := parseList(r.rest); ok {
			a.mailboxes = append(a.mailboxes, m)
		} else {
			a.unreadable = append(a.unreadable, r)
		}
	case r.kind == "STATUS":
		if name, counts, ok := parseStatus(r.rest); ok {
			a.counts[name] = counts
		}
	case r.kind == "NAMESPACE":
		if namespaces, ok := parseNamespaces(r.rest); ok {
			a.layout = new(imaplayout.New(namespaces))
		}
	}
	if max(len(a.mailboxes)+len(a.unreadable), len(a.counts)/2) > mailfolders.MaxFolders {
		return mailfolders.ErrTooMany
	}
	return nil
}

func (a *answers) hasInbox() bool {
	return slices.ContainsFunc(a.mailboxes, func(m imaplayout.Mailbox) bool { return m.Name == imaplayout.Inbox })
}

// mayBeFiltered is true of the answer of a server that takes RETURN
// (SPECIAL-USE) to mean only the special folders.
func (a *answers) mayBeFiltered() bool {
	isCustom := func(m imaplayout.Mailbox) bool { return m.Role == "" && !m.AllMail && !m.Container }
	return !a.hasInbox() || !slices.ContainsFunc(a.mailboxes, isCustom)
}

// list takes one round trip, and a second for counts that the first left out.
func (s *session) list(caps capabilities, counts bool) (mailfolders.Listing, error) {
	a := &answers{counts: map[string]*mailfolders.Counts{}}
	if err := s.readMailboxes(a, caps, counts); err != nil {
		return mailfolders.Listing{}, err
	}
	var listing mailfolders.Listing
	for _, r := range a.unreadable {
		line := errors.New(r.tag + " " + r.Error())
		listing.Gaps = append(listing.Gaps, fmt.Errorf("%w: a folder may be missing, because a line of the server's list cannot be read%s; "+
			"an unusual character in its name is the likely cause", mailfolders.ErrBadListing, s.quote(line)))
	}
	if !a.hasInbox() {
		listing.Gaps = append(listing.Gaps, fmt.Errorf("%w: the server lists no inbox, so other folders may be missing too", mailfolders.ErrBadListing))
	}
	if len(a.mailboxes) == 0 {
		return mailfolders.Listing{}, listing.Gaps[0]
	}
	if counts {
		if err := s.count(a); err != nil {
			listing.Gaps = append(listing.Gaps, s.failed("count every folder", err))
		}
	}

	if a.layout == nil {
		a.layout = new(imaplayout.Guess(a.mailboxes))
	}
	listing.Folders = make([]mailfolders.Folder, 0, len(a.mailboxes))
	for _, m := range a.mailboxes {
		f, shown := a.layout.Place(m)
		if len(f.Path) > mailfolders.MaxDepth {
			return mailfolders.Listing{}, mailfolders.ErrTooDeep
		}
		if counts && !f.Container {
			f.Counts = a.counts[m.Name]
		}
		if shown {
			listing.Folders = append(listing.Folders, f)
		}
	}
	return listing, nil
}

func (s *session) readMailboxes(a *answers, caps capabilities, counts bool) error {
	var commands []string
	if caps["ID"] && !slices.Contains(s.avoided, identify) {
		// Some servers refuse other commands until they know who is asking.
		commands = append(commands, identify)
	}
	if caps["NAMESPACE"] && !slices.Contains(s.avoided, "NAMESPACE") {
		commands = append(commands, "NAMESPACE")
	}
	list := listCommand(caps, counts)
	ends, err := s.conn.pipeline(append(commands, list), a.add)
	if err != nil && len(commands) > 0 && len(a.mailboxes) == 0 && !s.conn.exhausted() {
		// The first that has no answer is to blame or, if all have one, the last.
		blamed := slices.IndexFunc(ends, func(r response) bool { return r.tag == "" })
		s.avoided = append(s.avoided, commands[min(blamed, len(commands)-1)])
		return errReconnect
	}
	err = cmp.Or(err, ends[len(commands)].err())
	if list != listAll && (isRefusal(err) || err == nil && a.mayBeFiltered()) {
		// One folder that cannot be counted makes some servers refuse it all.
		err = s.askPlainly(a)
	}
	if err == nil || errors.Is(err, mailfolders.ErrTooMany) {
		return err
	}
	return s.failed("list the folders", err)
}

func listCommand(caps capabilities, counts bool) string {
	var options []string
	if counts && caps["LIST-STATUS"] {
		options = append(options, "STATUS "+wantedCounts)
	}
	if caps["SPECIAL-USE"] {
		options = append(options, "SPECIAL-USE")
	}
	if options == nil {
		return listAll
	}
	return listAll + " RETURN (" + strings.Join(options, " ") + ")"
}

// askPlainly lists again with no options, and keeps the roles of the first answer.
func (s *session) askPlainly(a *answers) error {
	first := make(map[string]imaplayout.Mailbox, len(a.mailboxes))
	for _, m := range a.mailboxes {
		first[m.Name] = m
	}
	a.mailboxes, a.unreadable = nil, nil
	ends, err := s.conn.pipeline([]string{listAll}, a.add)
	for i, m := range a.mailboxes {
		a.mailboxes[i].Role = cmp.Or(m.Role, first[m.Name].Role)
		a.mailboxes[i].AllMail = m.AllMail || first[m.Name].AllMail
	}
	return cmp.Or(err, ends[0].err())
}

// count asks, in one stream, for each count that is still missing. A folder
// whose count is refused has none.
func (s *session) count(a *answers) error {
	var commands []string
	for _, m := range a.mailboxes {
		if !m.Container && a.counts[m.Name] == nil && !endsLine(m.Name) {
			commands = append(commands, "STATUS "+quoted(m.Name)+" "+wantedCounts)
		}
	}
	if commands == nil {
		return nil
	}
	_, err := s.conn.pipeline(commands, a.add)
	return err
}

func (s *session) failed(task string, err error) error {
	return fmt.Errorf("%s did not %s%s; try again", s.config.Server, task, s.quote(err))
}
