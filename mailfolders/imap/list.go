package imap

import (
	"errors"
	"fmt"
	"strings"

	goimap "github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapclient"

	"github.com/folderkit/folderkit/mailfolders"
)

// statusWindow is how many STATUS commands may be unanswered. It is more than
// a server answers in a round trip, so the stream does not stall. Without it
// the time would be quadratic: go-imap shifts its queue for each answer.
const statusWindow = 4096

var wantedCounts = &goimap.StatusOptions{NumMessages: true, NumUnseen: true}

// list takes one round trip, and a second for counts that the first left out.
// IMAP4rev2 includes NAMESPACE and LIST-STATUS, which caps.Has knows.
func (s *session) list(caps goimap.CapSet, counts bool) ([]mailfolders.Folder, error) {
	var namespace *imapclient.NamespaceCommand
	if caps.Has(goimap.CapNamespace) {
		namespace = s.client.Namespace()
	}
	options := goimap.ListOptions{ReturnSpecialUse: caps.Has(goimap.CapSpecialUse)}
	if counts && caps.Has(goimap.CapListStatus) {
		options.ReturnStatus = wantedCounts
	}
	mailboxes, err := s.mailboxes(&options)
	if isRefusal(err) && options != (goimap.ListOptions{}) {
		// One folder that cannot be counted makes some servers refuse it all.
		mailboxes, err = s.mailboxes(nil)
	}
	switch {
	case errors.Is(err, mailfolders.ErrTooMany):
		return nil, err
	case err != nil && strings.Contains(err.Error(), "invalid mailbox name"): // go-imap has no type for it
		return nil, undecodable(mailboxes)
	case err != nil:
		return nil, s.failed("list the folders", err)
	}

	where := guessLayout(mailboxes)
	if namespace != nil {
		if namespaces, err := namespace.Wait(); err == nil {
			where = newLayout(namespaces)
		} else if !isRefusal(err) {
			return nil, s.failed("name its namespaces", err)
		}
	}
	if counts {
		if err := s.count(caps, mailboxes); err != nil {
			return nil, s.failed("count the messages", err)
		}
	}
	return where.folders(mailboxes, counts)
}

// mailboxes returns those that it has read even when it fails.
func (s *session) mailboxes(options *goimap.ListOptions) ([]*goimap.ListData, error) {
	cmd := s.client.List("", "*", options)
	var all []*goimap.ListData
	for mailbox := cmd.Next(); mailbox != nil; mailbox = cmd.Next() {
		if len(all) == mailfolders.MaxFolders {
			s.conn.Close()
			cmd.Close() // go-imap's reader ends only once its rows are taken.
			return all, mailfolders.ErrTooMany
		}
		all = append(all, mailbox)
	}
	return all, cmd.Close()
}

// count fills in each missing Status that the server will give.
//
// To a server that speaks both IMAP4rev1 and IMAP4rev2, go-imap sends names in
// UTF-8, which must be agreed first. But it goes on writing and reading "&" as
// modified UTF-7 does, so LIST and the names that hold one come before that.
func (s *session) count(caps goimap.CapSet, mailboxes []*goimap.ListData) error {
	speaksBoth := caps.Has(goimap.CapIMAP4rev1) && caps.Has(goimap.CapIMAP4rev2)
	var now, inUTF8 []*goimap.ListData
	for _, m := range mailboxes {
		switch {
		case isContainer(m) || countsOf(m) != nil:
		case speaksBoth && strings.ContainsFunc(m.Mailbox, isShifted) && !strings.Contains(m.Mailbox, "&"):
			inUTF8 = append(inUTF8, m)
		default:
			now = append(now, m)
		}
	}
	if err := s.status(now); err != nil || len(inUTF8) == 0 {
		return err
	}
	if _, err := s.client.Enable(goimap.CapIMAP4rev2).Wait(); err != nil && !isRefusal(err) {
		return err
	}
	return s.status(inUTF8)
}

// status asks for the counts in one stream. go-imap reads answers while this
// writes, so full socket buffers cannot deadlock it.
func (s *session) status(uncounted []*goimap.ListData) error {
	commands := make([]*imapclient.StatusCommand, 0, len(uncounted))
	for i, m := range uncounted {
		for len(commands) < min(i+statusWindow, len(uncounted)) {
			commands = append(commands, s.client.Status(uncounted[len(commands)].Mailbox, wantedCounts))
		}
		status, err := commands[i].Wait()
		if err == nil {
			m.Status = status
		} else if !isRefusal(err) {
			return err
		}
	}
	return nil
}

// isRefusal tells the server's NO or BAD from a broken connection.
func isRefusal(err error) bool { return errors.As(err, new(*goimap.Error)) }

func (s *session) failed(task string, err error) error {
	return fmt.Errorf("%s did not %s%s; try again", s.config.Server, task, s.quote(err))
}

// undecodable can only say where the name is, because go-imap discards it.
func undecodable(before []*goimap.ListData) error {
	place := "first"
	if len(before) > 0 {
		place = fmt.Sprintf("after %.200q", before[len(before)-1].Mailbox)
	}
	return fmt.Errorf(`%w: the folder that the server lists %s has a name that is not valid modified UTF-7, most often because of a bare "&"; rename it in webmail or on the server`,
		mailfolders.ErrBadListing, place)
}
