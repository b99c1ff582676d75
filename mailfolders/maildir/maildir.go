// Package maildir lists the folders of a Maildir on disk.
//
// It reads these layouts, and needs no setting to tell them apart:
//
//	Maildir++ (Dovecot, Courier, mbsync)   .A.B
//	Dovecot's fs layout, mbsync Verbatim   A/B
//	mbsync Legacy                          A/.B
//	offlineimap, mbsync Flatten            A.B
//	KMail                                  .A.directory/B
//
// Where a name such as "A.B" could be one folder or two, the listing says so,
// and [Source.Separator] settles it.
//
// The top directory, if it holds mail, is the inbox. Messages are counted from
// their file names alone: none is opened or even stat-ed, and nothing is written.
package maildir

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/folderkit/folderkit/mailfolders"
)

// ErrNotMaildir means that there is no mail folder at or below the directory.
var ErrNotMaildir = errors.New("not a Maildir")

// A Source is a [mailfolders.Source] for one Maildir.
type Source struct {
	// Separator says how the names of the directories at the top nest: with "."
	// the directory "A.B" is B under A, and with "/" it is one folder. If it is
	// empty, the other folders show which is meant. Set it before the first use.
	Separator string

	address, dir string
}

// New returns the source for the Maildir at dir, shown as the account address.
// The directory is not touched until its folders are asked for.
func New(address, dir string) *Source {
	return &Source{address: address, dir: dir}
}

// Name returns the account's address.
func (s *Source) Name() string { return s.address }

// Folders reads the directories, several at a time, and follows links. A
// directory that cannot be read, or a link that leads back up, is a gap.
func (s *Source) Folders(ctx context.Context, q mailfolders.Query) (mailfolders.Listing, error) {
	folders, gaps, err := walk(ctx, s.dir, q.Counts)
	if err != nil {
		return mailfolders.Listing{}, err
	}
	if len(folders) == 0 {
		none := fmt.Errorf("%s is %w: no directory in it has cur or new; check the path", s.dir, ErrNotMaildir)
		return mailfolders.Listing{}, cmp.Or(append(gaps, none)...)
	}
	folders = withoutSpareInbox(ctx, folders)

	if doubt := unflatten(folders, s.Separator); doubt != nil {
		gaps = append(gaps, doubt)
	}
	if hasServersPrefix(folders) {
		dropInboxPrefix(folders)
	}

	listing := mailfolders.Listing{Folders: make([]mailfolders.Folder, len(folders)), Gaps: gaps}
	for i, f := range folders {
		listing.Folders[i] = f.Folder
	}
	return listing, nil
}

// withoutSpareInbox leaves out the top directory if it is empty and the inbox has
// a directory of its own, as with KMail.
func withoutSpareInbox(ctx context.Context, folders []folder) []folder {
	isInbox := func(f folder) bool { return f.form == plain && strings.EqualFold(f.Path[0], inboxName) }
	if folders[0].form != top || !slices.ContainsFunc(folders, isInbox) {
		return folders
	}
	if c := count(ctx, folders[0].messages); c == nil || c.Total > 0 {
		return folders
	}
	return folders[1:]
}
