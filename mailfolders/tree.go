package mailfolders

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A tree is one account's folders, linked.
type tree struct {
	root   node
	nodes  []*node // all but the root, parents before children
	byName map[childKey]*node
}

type node struct {
	name     string
	folder   *Folder // implied, until the source reports it
	shared   bool
	role     Role
	depth    int
	sortKey  string
	children []*node
}

type childKey struct {
	parent *node
	name   string
	shared bool
}

// implied stands for every parent that a source leaves out.
var implied = &Folder{Container: true}

// newTree links, labels and orders a listing. It does not change the listing.
func newTree(l Listing) (*tree, error) {
	byParent, total, err := groupByParent(l.Folders)
	if err != nil {
		return nil, err
	}
	t := &tree{nodes: make([]*node, 0, total), byName: make(map[childKey]*node, total)}
	if err := t.attach(&t.root, "", byParent); err != nil {
		return nil, err
	}
	// Every parent exists, so what the top does not lead to hangs from a cycle.
	for _, f := range l.Folders {
		if len(byParent[f.ParentID]) > 0 {
			return nil, fmt.Errorf("%w, at or above %q", ErrCycle, f.Path[len(f.Path)-1])
		}
	}
	t.assignRoles()
	if !l.Ordered {
		t.root.sortChildren()
		for _, n := range t.nodes {
			n.sortChildren()
		}
	}
	return t, nil
}

// groupByParent checks the reports, keeps one for each ID, and counts those kept.
func groupByParent(folders []Folder) (byParent map[string][]*Folder, total int, err error) {
	byID := make(map[string]*Folder)
	for i := range folders {
		f := &folders[i]
		if len(f.Path) == 0 {
			return nil, 0, fmt.Errorf("%w: a folder has no name", ErrBadListing)
		}
		if f.ID == "" {
			continue
		}
		if kept := byID[f.ID]; kept == nil || kept.ParentID == "" && f.ParentID != "" {
			byID[f.ID] = f
		}
	}
	byParent = make(map[string][]*Folder)
	for i := range folders {
		f := &folders[i]
		if f.ID != "" && byID[f.ID] != f {
			continue
		}
		if f.ParentID != "" && byID[f.ParentID] == nil {
			return nil, 0, fmt.Errorf("%w: the parent of %q is not listed", ErrBadListing, f.Path[0])
		}
		byParent[f.ParentID] = append(byParent[f.ParentID], f)
		total++
	}
	return byParent, total, nil
}

// attach moves the folders under parentID from byParent into the tree.
func (t *tree) attach(parent *node, parentID string, byParent map[string][]*Folder) error {
	folders := byParent[parentID]
	delete(byParent, parentID)
	for _, f := range folders {
		if parent.depth+len(f.Path) > MaxDepth {
			return ErrTooDeep
		}
		n := t.place(parent, f)
		if len(t.nodes) > MaxFolders {
			return ErrTooMany
		}
		if f.ID != "" {
			if err := t.attach(n, f.ID, byParent); err != nil {
				return err
			}
		}
	}
	return nil
}

// place finds or makes the node for f, and those on the way to it.
func (t *tree) place(n *node, f *Folder) *node {
	var parent *node
	for _, name := range f.Path {
		parent = n
		key := childKey{parent, name, f.Shared}
		n = t.byName[key]
		if n == nil {
			n = t.add(parent, name, f.Shared)
			t.byName[key] = n
		}
	}
	switch {
	case n.folder == implied:
		n.folder = f
	case n.folder.ID != f.ID:
		n = t.add(parent, n.name, f.Shared)
		n.folder = f
	case n.folder.Container && !f.Container:
		// Some IMAP servers list a name once as a directory and once as a mailbox.
		n.folder = f
	}
	return n
}

func (t *tree) add(parent *node, name string, shared bool) *node {
	n := &node{name: name, shared: shared, folder: implied, depth: parent.depth + 1}
	parent.children = append(parent.children, n)
	t.nodes = append(t.nodes, n)
	return n
}

// sortChildren puts special folders first, then names in order.
func (n *node) sortChildren() {
	if len(n.children) < 2 {
		return
	}
	for _, c := range n.children {
		c.sortKey = fold(c.name)
	}
	slices.SortFunc(n.children, func(a, b *node) int {
		if a.role != b.role {
			return cmp.Compare(a.role.position(), b.role.position())
		}
		if c := strings.Compare(a.sortKey, b.sortKey); c != 0 {
			return c
		}
		if a.shared != b.shared {
			return cmp.Compare(a.ownerPosition(), b.ownerPosition())
		}
		return cmp.Or(strings.Compare(a.name, b.name), strings.Compare(a.folder.ID, b.folder.ID))
	})
}

// ownerPosition puts the person's own folder before a shared one of its name.
func (n *node) ownerPosition() int {
	if n.shared {
		return 1
	}
	return 0
}

func (r Role) position() int {
	if r == "" {
		return len(roles)
	}
	return slices.Index(roles, r)
}

// rows flattens the tree, each folder followed by those under it.
func (t *tree) rows(q Query) []Row {
	rows := make([]Row, 0, len(t.nodes))
	var visit func(parent *node, path []string)
	visit = func(parent *node, path []string) {
		for _, n := range parent.children {
			row := Row{Path: slices.Concat(path, []string{n.name}), Account: q.Account, Role: n.role}
			if c := n.folder.Counts; q.Counts && c != nil && !n.folder.Container {
				row.Counts = new(*c)
			}
			rows = append(rows, row)
			if n.role != Trash || !q.SkipDeleted {
				visit(n, row.Path)
			}
		}
	}
	visit(&t.root, nil)
	return rows
}
