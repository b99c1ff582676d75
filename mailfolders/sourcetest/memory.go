package sourcetest

import (
	"context"

	"github.com/folderkit/folderkit/mailfolders"
)

// Memory is a [mailfolders.Source] that gives a fixed answer, for testing code
// that uses a [mailfolders.Lister].
type Memory struct {
	Address string
	Listing mailfolders.Listing
	// Err, if set, is returned instead of the listing.
	Err error
}

// Name returns the address.
func (m Memory) Name() string { return m.Address }

// Folders returns the listing, with its counts only if they are asked for.
func (m Memory) Folders(ctx context.Context, q mailfolders.Query) (mailfolders.Listing, error) {
	if err := ctx.Err(); err != nil {
		return mailfolders.Listing{}, err
	}
	if m.Err != nil {
		return mailfolders.Listing{}, m.Err
	}
	l := mailfolders.Listing{Ordered: m.Listing.Ordered, Gaps: m.Listing.Gaps}
	for _, f := range m.Listing.Folders {
		if !q.Counts {
			f.Counts = nil
		}
		l.Folders = append(l.Folders, f)
	}
	return l, nil
}
