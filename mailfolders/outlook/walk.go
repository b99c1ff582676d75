package outlook

import (
	"context"
	"slices"

	"github.com/folderkit/folderkit/mailfolders"
)

// walk descends from an account's top-level folders, with one run of the script
// for each level and one more for the counts.
//
// Some Outlooks may give an account's folders flat, all depths together. Then
// each is reported again under its parent, and the Lister keeps that report.
func walk(ctx context.Context, top facts, q mailfolders.Query) ([]mailfolders.Folder, error) {
	level := top.children
	if len(level) == 0 {
		// A POP account has no folders of its own, and delivers to local ones.
		level = top.roles
	}
	roles := make(map[string]mailfolders.Role)
	// One folder can serve two roles, often trash and junk. The first counts.
	for _, r := range slices.Backward(top.roles) {
		roles[r.id] = r.role
	}
	skipUnder := ""
	if q.SkipDeleted {
		skipUnder = soleTrash(roles)
	}

	var folders []mailfolders.Folder
	var toCount []string
	seen := make(map[string]bool)
	nameless := make(map[string]string) // a hidden root's ID, to its parent's
	for depth := 1; len(level) > 0; depth++ {
		if depth > mailfolders.MaxDepth {
			return nil, mailfolders.ErrTooDeep
		}
		var next []string
		for _, f := range level {
			if above, ok := nameless[f.parent]; ok {
				f.parent = above
			}
			if f.named {
				folders = append(folders, mailfolders.Folder{Path: []string{f.name}, ID: f.id, ParentID: f.parent, Role: roles[f.id]})
			} else {
				nameless[f.id] = f.parent
			}
			// The trash folder's own children are still read: in a flat list,
			// nothing else shows that they are not top-level folders.
			if seen[f.id] || skipUnder != "" && f.parent == skipUnder {
				continue
			}
			seen[f.id] = true
			next = append(next, f.id)
		}
		if len(folders) > mailfolders.MaxFolders {
			return nil, mailfolders.ErrTooMany
		}
		toCount = append(toCount, next...)
		below, err := askEach(ctx, "children", next)
		if err != nil {
			return nil, err
		}
		level = below.children
	}

	if q.Counts {
		counted, err := askEach(ctx, "counts", toCount)
		if err != nil {
			return nil, err
		}
		for i, f := range folders {
			folders[i].Counts = counted.counts[f.ID]
		}
	}
	return folders, nil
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
