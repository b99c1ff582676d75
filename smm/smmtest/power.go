package smmtest

import "slices"

// A slot is a name in a folder. The zero slot is nowhere.
type slot struct {
	dir  *node
	name string
}

// A change is the making, moving or removal of a name, which a power cut may still take
// back. It is durable once every folder that it touched has been synced.
type change struct {
	node     *node
	from, to slot
	replaced *node // what was at to
	unsynced []*node
}

func (m *Mem) record(n *node, to slot) {
	c := &change{node: n, from: slot{dir: n.parent, name: n.name}, to: to}
	if to.dir != nil {
		c.replaced = m.child(to.dir, to.name)
	}
	for _, dir := range []*node{c.from.dir, to.dir} {
		if dir != nil {
			c.unsynced = append(c.unsynced, dir)
		}
	}
	m.pending = append(m.pending, c)
	m.put(n, to)
}

func (m *Mem) synced(dir *node) {
	for _, c := range m.pending {
		c.unsynced = slices.DeleteFunc(c.unsynced, func(n *node) bool { return n == dir })
	}
	for len(m.pending) > 0 && len(m.pending[0].unsynced) == 0 {
		m.pending = m.pending[1:]
	}
}

// put moves a node to a slot, over whatever is there.
func (m *Mem) put(n *node, to slot) {
	if n.parent != nil {
		delete(n.parent.children, n.name)
	}
	n.parent, n.name = nil, ""
	if to.dir == nil || to.dir.within(n) {
		return
	}
	if old := m.child(to.dir, to.name); old != nil {
		m.put(old, slot{})
	}
	n.parent, n.name, to.dir.children[to.name] = to.dir, to.name, n
}

// Unsynced returns how many changes a power cut could take back.
func (m *Mem) Unsynced() (n int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, c := range m.pending {
		if len(c.unsynced) > 0 {
			n++
		}
	}
	return n
}

// PowerCut loses the changes that were not synced, except those for which keep
// returns true. They are numbered from 0, oldest first.
//
// The disk is as unkind as POSIX allows. Each change is atomic, but one that is kept
// does not bring along those it relied on: a file moved into a folder whose making
// is lost goes with it, and one moved onto a name whose freeing is lost replaces
// the file that had it.
func (m *Mem) PowerCut(keep func(i int) bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, c := range slices.Backward(m.pending) {
		m.put(c.node, c.from)
		if c.replaced != nil {
			m.put(c.replaced, c.to)
		}
	}
	i := 0
	for _, c := range m.pending {
		durable := len(c.unsynced) == 0
		if durable || keep(i) {
			m.put(c.node, c.to)
		}
		if !durable {
			i++
		}
	}
	m.pending, m.locks = nil, map[*node]lock{}
}
