// Package maildir lists the folders of a Maildir on disk.
//
// It reads these layouts, and needs no setting to tell them apart:
//
//	Maildir++ (Dovecot, Courier, mbsync)   .A.B
//	Dovecot's fs layout, mbsync Verbatim   A/B
//	mbsync Legacy                          A/.B
//
// The top directory, if it holds mail, is the inbox. Messages are counted from
// their file names alone: none is opened or even stat-ed, and nothing is written.
package maildir

import (
	"context"
	"errors"
	"fmt"

	"github.com/folderkit/folderkit/mailfolders"
)

// ErrNotMaildir means that there is no mail folder at or below the directory.
var ErrNotMaildir = errors.New("not a Maildir")

// A Source is a [mailfolders.Source] for one Maildir.
type Source struct {
	address, dir string
}

// New returns the source for the Maildir at dir, shown as the account address.
// The directory is not touched until its folders are asked for.
func New(address, dir string) *Source {
	return &Source{address: address, dir: dir}
}

// Name returns the account's address.
func (s *Source) Name() string { return s.address }

// Folders reads the directories, several at a time. Links are followed; one
// that leads back up is [mailfolders.ErrCycle].
func (s *Source) Folders(ctx context.Context, q mailfolders.Query) (mailfolders.Listing, error) {
	folders, err := walk(ctx, s.dir, q.Counts)
	if err != nil {
		return mailfolders.Listing{}, err
	}
	if len(folders) == 0 {
		return mailfolders.Listing{}, fmt.Errorf("%s is %w: no directory in it has cur or new; check the path", s.dir, ErrNotMaildir)
	}
	return mailfolders.Listing{Folders: folders}, nil
}
