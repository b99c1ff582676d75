package smmtest

import (
	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/disk"
)

// WriteFile makes or replaces a file, with a modification time that no other has.
func (m *Mem) WriteFile(path, contents string) { m.create(path, smm.File, contents) }

// Symlink makes a link at path.
func (m *Mem) Symlink(target, path string) { m.create(path, smm.Link, Path(target)) }

func (m *Mem) create(path string, kind smm.Kind, data string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	dir, name := disk.Split(Path(path))
	parent := m.mkdirAll(dir)
	m.put(m.newNode(kind, data, parent), slot{dir: parent, name: name})
}

// MkdirAll makes a folder.
func (m *Mem) MkdirAll(dir string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.mkdirAll(Path(dir))
}

// Mount makes an empty folder on a device of its own.
func (m *Mem) Mount(dir string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.clock++
	m.mkdirAll(Path(dir)).device = uint64(m.clock)
}

func (m *Mem) mkdirAll(path string) *node {
	if n, err := m.folder(path); err == nil {
		return n
	}
	dir, name := disk.Split(path)
	parent := m.mkdirAll(dir)
	n := m.newNode(smm.Folder, "", parent)
	m.put(n, slot{dir: parent, name: name})
	return n
}

// Move moves a file or folder, over whatever is there. Moving to "" deletes it.
func (m *Mem) Move(from, to string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	n, err := m.find(Path(from))
	if err != nil {
		return
	}
	var dest slot
	if to != "" {
		dir, name := disk.Split(Path(to))
		dest = slot{dir: m.mkdirAll(dir), name: name}
	}
	m.put(n, dest)
}
