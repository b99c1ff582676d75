package smmtest

import (
	"errors"
	"io/fs"
	"time"

	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/disk"
)

// A node is a name. Hard links are nodes with one inode.
type node struct {
	*inode
	name     string
	parent   *node
	children map[string]*node
}

type inode struct {
	kind      smm.Kind // a link is Link here, whatever it points to
	data      string   // a file's contents, or a link's target
	modTime   time.Time
	born      int64 // by the clock, which never shows one time twice
	device    uint64
	access    disk.Access
	protected bool
}

func (m *Mem) find(path string) (*node, error) {
	dir, name := disk.Split(path)
	if name == "" {
		return m.top, nil
	}
	parent, err := m.folder(dir)
	if err != nil {
		return nil, err
	}
	if n := m.child(parent, name); n != nil {
		return n, nil
	}
	return nil, fs.ErrNotExist
}

func (m *Mem) folder(path string) (*node, error) {
	n, err := m.find(path)
	if err == nil && n.kind != smm.Folder {
		return nil, smm.ErrNotDirectory
	}
	return n, err
}

func (m *Mem) child(dir *node, name string) *node {
	if n := dir.children[name]; n != nil || !m.IgnoreCase {
		return n
	}
	key := disk.Fold(name)
	for other, n := range dir.children {
		if disk.Fold(other) == key {
			return n
		}
	}
	return nil
}

// free returns the slot for a new name, or taken if something has it.
func (m *Mem) free(path string, taken error) (slot, error) {
	dir, name := disk.Split(path)
	parent, err := m.folder(dir)
	switch {
	case err != nil:
		return slot{}, err
	case len(name) > disk.MaxName:
		return slot{}, errors.New("file name too long")
	case m.child(parent, name) != nil:
		return slot{}, taken
	}
	return slot{dir: parent, name: name}, parent.writable()
}

func (m *Mem) newNode(kind smm.Kind, data string, parent *node) *node {
	m.clock++
	n := &node{inode: &inode{kind: kind, data: data, modTime: time.Unix(m.clock, 0), born: m.clock, device: parent.device, access: disk.Access{Mode: 0o644}}}
	if kind == smm.Folder {
		n.children, n.access = map[string]*node{}, parent.access
	}
	return n
}

func (n *node) within(dir *node) bool {
	for ; n != nil; n = n.parent {
		if n == dir {
			return true
		}
	}
	return false
}
