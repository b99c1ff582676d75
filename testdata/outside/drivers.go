// Package outside uses folderkit as another module does, with drivers of its own.
// Its tests show that the exported API is enough for that, and that the programs
// install from a git URL.
package outside

import (
	"context"
	"io/fs"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/folderkit/folderkit/mailfolders"
	"github.com/folderkit/folderkit/renametask"
	"github.com/folderkit/folderkit/smm"
)

// Seeding is a filesystem that keeps the files which a torrent client is using.
type Seeding struct {
	smm.FS
	Paths []string
}

// Rename refuses a file that is being seeded.
func (s Seeding) Rename(from, to string) error {
	if slices.Contains(s.Paths, from) {
		return &fs.PathError{Op: "rename", Path: from, Err: fs.ErrPermission}
	}
	return s.FS.Rename(from, to)
}

// Metered is a store that counts its commits.
type Metered struct {
	renametask.Store
	Commits atomic.Int64
}

// Commit counts, and commits.
func (m *Metered) Commit(ctx context.Context, c renametask.Change) error {
	m.Commits.Add(1)
	return m.Store.Commit(ctx, c)
}

// Labels is a mail source whose folders are labels such as "People|Julia".
type Labels struct {
	Address string
	Counts  map[string]mailfolders.Counts
}

// Name returns the address.
func (l Labels) Name() string { return l.Address }

// Folders reports each label as a path.
func (l Labels) Folders(ctx context.Context, q mailfolders.Query) (mailfolders.Listing, error) {
	var listing mailfolders.Listing
	for label, counts := range l.Counts {
		f := mailfolders.Folder{Path: strings.Split(label, "|")}
		if q.Counts {
			f.Counts = &counts
		}
		listing.Folders = append(listing.Folders, f)
	}
	return listing, ctx.Err()
}
