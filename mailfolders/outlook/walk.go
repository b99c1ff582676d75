package outlook

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/folderkit/folderkit/mailfolders"
)

// A walker descends from an account's top-level folders, with one run of the
// script for each level and one more for the counts.
//
// Some Outlooks may give an account's folders flat, all depths together. Then
// each is reported again under its parent, and the Lister keeps that report.
type walker struct {
	roles map[string]mailfolders.Role // by ID
	// skipUnder is the trash folder's ID, if what is under it is not wanted.
	skipUnder string

	listing  mailfolders.Listing
	wanted   []string          // IDs, each once
	names    map[string]string // of those
	nameless map[string]string // a hidden root's ID, to its parent's
	unread   map[string]int
}

func walk(ctx context.Context, top facts, q mailfolders.Query) (mailfolders.Listing, error) {
	w := &walker{
		roles: map[string]mailfolders.Role{}, names: map[string]string{}, nameless: map[string]string{},
		unread: top.unread, listing: mailfolders.Listing{Ordered: true},
	}
	// One folder can serve two roles, often trash and junk. The first counts.
	for _, r := range slices.Backward(top.roles) {
		w.roles[r.id] = r.role
	}
	if q.SkipDeleted {
		w.skipUnder = soleTrash(w.roles)
	}
	level := top.children
	if len(level) == 0 {
		// A POP account has no folders of its own, and delivers to local ones.
		level = top.roles
	}
	err := w.descend(ctx, level)
	if err == nil && q.Counts {
		err = w.count(ctx)
	}
	if err != nil {
		return mailfolders.Listing{}, err
	}
	return w.listing, nil
}

func (w *walker) descend(ctx context.Context, level []folder) error {
	for depth := 1; len(level) > 0; depth++ {
		if depth > mailfolders.MaxDepth {
			return mailfolders.ErrTooDeep
		}
		parents := w.add(level)
		if len(w.listing.Folders) > mailfolders.MaxFolders {
			return mailfolders.ErrTooMany
		}
		below, err := askEach(ctx, "children", parents)
		if err != nil {
			return err
		}
		for _, id := range below.refused {
			w.listing.Gaps = append(w.listing.Gaps, fmt.Errorf("any folders under %q are missing: Outlook would not list them", w.names[id]))
		}
		maps.Copy(w.unread, below.unread)
		level = below.children
	}
	return nil
}

// add reports one level, and returns the IDs of the folders to look into.
func (w *walker) add(level []folder) (parents []string) {
	for _, f := range level {
		if above, ok := w.nameless[f.parent]; ok {
			f.parent = above
		}
		if f.named {
			w.listing.Folders = append(w.listing.Folders, mailfolders.Folder{Path: []string{f.name}, ID: f.id, ParentID: f.parent, Role: w.roles[f.id]})
		} else {
			w.nameless[f.id] = f.parent
		}
		// The trash folder's own children are still read: in a flat list,
		// nothing else shows that they are not top-level folders.
		if _, seen := w.names[f.id]; seen || w.skipUnder != "" && f.parent == w.skipUnder {
			continue
		}
		w.names[f.id] = f.name
		w.wanted = append(w.wanted, f.id)
		if !f.childless {
			parents = append(parents, f.id)
		}
	}
	return parents
}

// count asks for each folder's total, which Outlook cannot give for several at
// once, and for the numbers of unread messages that did not come with the names.
func (w *walker) count(ctx context.Context) error {
	requests := map[string][]string{}
	for _, id := range w.wanted {
		request := "counts"
		if _, known := w.unread[id]; known {
			request = "totals"
		}
		requests[request] = append(requests[request], id)
	}
	totals := map[string]int{}
	for request, ids := range requests {
		counted, err := askEach(ctx, request, ids)
		if err != nil {
			return err
		}
		maps.Copy(totals, counted.totals)
		maps.Copy(w.unread, counted.unread)
	}
	for i, f := range w.listing.Folders {
		total, hasTotal := totals[f.ID]
		unread, hasUnread := w.unread[f.ID]
		if hasTotal && hasUnread {
			w.listing.Folders[i].Counts = &mailfolders.Counts{Total: total, Unread: unread}
		}
	}
	return nil
}

// soleTrash returns the trash folder's ID, unless there are none or several.
func soleTrash(roles map[string]mailfolders.Role) string {
	var trash []string
	for id, role := range roles {
		if role == mailfolders.Trash {
			trash = append(trash, id)
		}
	}
	if len(trash) != 1 {
		return ""
	}
	return trash[0]
}
