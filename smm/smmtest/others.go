package smmtest

import (
	"slices"
	"time"

	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/disk"
)

// Append adds to a file, which keeps its number and birth time and gets a new
// modification time. It does nothing if there is no such file.
func (m *Mem) Append(path, more string) {
	m.edit(path, func(n *node) {
		if n.kind == smm.File {
			m.clock++
			n.data, n.modTime = n.data+more, time.Unix(m.clock, 0)
		}
	})
}

// SetModTime sets a file's modification time.
func (m *Mem) SetModTime(path string, t time.Time) { m.edit(path, func(n *node) { n.modTime = t }) }

// Chmod sets the mode, owner and group that Stat reports. They forbid nothing.
func (m *Mem) Chmod(path string, access disk.Access) {
	m.edit(path, func(n *node) { n.access = access })
}

// Protect makes a folder one that no name can be added to or removed from, as another
// user's is.
func (m *Mem) Protect(dir string) { m.edit(dir, func(n *node) { n.protected = true }) }

// SetVolume says what kind of disk dir's device is.
func (m *Mem) SetVolume(dir string, volume disk.Volume) {
	m.edit(dir, func(n *node) { m.volumes[n.device] = volume })
}

// SetRoom says how many more bytes can be copied to dir's device. There is no limit
// until it is called.
func (m *Mem) SetRoom(dir string, bytes int64) {
	m.edit(dir, func(n *node) { m.room[n.device] = bytes })
}

func (m *Mem) edit(path string, change func(*node)) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if n, err := m.find(Path(path)); err == nil {
		change(n)
	}
}

// Renumber gives every file a number that it has not had, and that another may have
// had, as mounting a FUSE disk again does.
func (m *Mem) Renumber() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.numberShift++
}

// Unmount leaves dir an empty folder until remount is called.
func (m *Mem) Unmount(dir string) (remount func()) {
	var paths []string
	m.edit(dir, func(n *node) {
		for name := range n.children {
			paths = append(paths, disk.Join(Path(dir), name))
		}
	})
	return m.Hide(paths...)
}

// Hide makes files and folders vanish until restore is called, as those on one disk of
// a pool do when it drops out. They come back at the same paths. A file that has taken
// such a path meanwhile gets " (shadowed)" added to its name, so that a test sees both.
// Each of the two steps makes all earlier changes durable.
func (m *Mem) Hide(paths ...string) (restore func()) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.pending = nil
	var hidden []*node
	var homes []string
	for _, path := range paths {
		if n, err := m.find(Path(path)); err == nil {
			dir, _ := disk.Split(Path(path))
			hidden, homes = append(hidden, n), append(homes, disk.Join(dir, n.name))
			m.put(n, slot{})
		}
	}
	return func() {
		m.mu.Lock()
		defer m.mu.Unlock()
		m.pending = nil
		for i, n := range slices.Backward(hidden) {
			dir, name := disk.Split(homes[i])
			m.merge(n, slot{dir: m.mkdirAll(dir), name: name})
		}
		hidden = nil
	}
}

func (m *Mem) merge(n *node, to slot) {
	switch other := m.child(to.dir, to.name); {
	case other == nil:
	case other.kind == smm.Folder && n.kind == smm.Folder:
		for name, child := range n.children {
			m.merge(child, slot{dir: other, name: name})
		}
		return
	default:
		m.merge(other, slot{dir: to.dir, name: other.name + " (shadowed)"})
	}
	m.put(n, to)
}

// A hang is a folder whose calls wait until over is closed.
type hang struct {
	dir  string
	over chan struct{}
}

// Hang makes every call about dir, or anything below it, wait until release is called.
func (m *Mem) Hang(dir string) (release func()) {
	m.mu.Lock()
	defer m.mu.Unlock()
	h := hang{dir: Path(dir), over: make(chan struct{})}
	m.hangs = append(m.hangs, h)
	return func() {
		m.mu.Lock()
		defer m.mu.Unlock()
		if i := slices.Index(m.hangs, h); i >= 0 {
			m.hangs = slices.Delete(slices.Clone(m.hangs), i, i+1)
			close(h.over)
		}
	}
}

func (m *Mem) waitWhileHung(path string) {
	m.mu.Lock()
	hangs := m.hangs
	m.mu.Unlock()
	for _, h := range hangs {
		if _, below := disk.Within(h.dir, path); below {
			<-h.over
		}
	}
}
