// Package smmtest has an in-memory [smm.FS] that can fail and lose power, and the
// conformance suite that every filesystem should pass.
package smmtest

import (
	"errors"
	"io/fs"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/disk"
)

// Path spells an absolute path such as "/tv/Show" as this system does, so that one
// test runs everywhere.
func Path(slashed string) string {
	if runtime.GOOS == "windows" && strings.HasPrefix(slashed, "/") {
		slashed = "C:" + slashed
	}
	return filepath.FromSlash(slashed)
}

// Mem is a filesystem in memory. Set its fields before it is used.
//
// The methods that are not part of [smm.FS] stand for other programs: they take
// paths as [Path] does, reach outside the roots, make missing folders, never fail,
// and are durable at once.
type Mem struct {
	// IgnoreCase makes names that differ only in case or normalisation one name.
	IgnoreCase bool

	// Before, if set, is called before each method of [smm.FS] but Roots, with the
	// method's name and its first path. If it returns an error, the call fails with
	// it and does nothing. It may use the filesystem.
	Before func(op, path string) error

	mu      sync.Mutex
	roots   []string
	top     *node
	clock   int64
	pending []*change
}

var _ smm.FS = (*Mem)(nil)

type node struct {
	kind     smm.Kind // a link is Link here, whatever it points to
	data     string   // a file's contents, or a link's target
	modTime  int64
	device   uint64
	name     string
	parent   *node
	children map[string]*node
}

// NewMem returns a filesystem that holds the given roots and nothing else.
func NewMem(roots ...string) *Mem {
	m := &Mem{top: &node{kind: smm.Folder, device: 1, children: map[string]*node{}}}
	for _, root := range roots {
		m.roots = append(m.roots, Path(root))
		m.MkdirAll(root)
	}
	return m
}

// Roots implements [smm.FS].
func (m *Mem) Roots() []string { return slices.Clone(m.roots) }

// Resolve implements [smm.FS]. The home folder is /home.
func (m *Mem) Resolve(path string) (string, error) {
	if m.Before != nil {
		if err := m.Before("Resolve", path); err != nil {
			return "", err
		}
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if path == "~" || strings.HasPrefix(filepath.ToSlash(path), "~/") {
		path = Path("/home") + path[1:]
	}
	return m.resolve(filepath.Clean(path), 0), nil
}

func (m *Mem) resolve(path string, hops int) string {
	dir, name := disk.Split(path)
	if name == "" {
		return path
	}
	dir = m.resolve(dir, hops)
	path = disk.Join(dir, name)
	if n, err := m.find(path); err == nil && n.kind == smm.Link && hops < 8 {
		target := n.data
		if !filepath.IsAbs(target) {
			target = filepath.Join(dir, target)
		}
		target = m.resolve(target, hops+1)
		if n, err := m.find(target); err == nil && n.kind == smm.Folder {
			return target
		}
	}
	return path
}

func (m *Mem) kindOf(path string, n *node) smm.Kind {
	if n.kind == smm.Link && m.resolve(path, 0) != path {
		return smm.FolderLink
	}
	return n.kind
}

// ReadDir implements [smm.FS].
func (m *Mem) ReadDir(dir string) (entries []smm.Entry, err error) {
	err = m.do("ReadDir", dir, func() error {
		n, err := m.folder(dir)
		if err != nil {
			return err
		}
		for name, child := range n.children {
			entries = append(entries, smm.Entry{Name: name, Kind: m.kindOf(disk.Join(dir, name), child)})
		}
		// Backwards, so that runs repeat and yet nothing comes to rely on order.
		slices.SortFunc(entries, func(a, b smm.Entry) int { return strings.Compare(b.Name, a.Name) })
		return nil
	})
	return entries, err
}

// Stat implements [smm.FS].
func (m *Mem) Stat(path string) (info smm.Info, err error) {
	err = m.do("Stat", path, func() error {
		n, err := m.find(path)
		if err == nil {
			info = smm.Info{Kind: m.kindOf(path, n), Size: int64(len(n.data)), ModTime: time.Unix(n.modTime, 0), Device: n.device}
		}
		return err
	})
	return info, err
}

// ReadFile implements [smm.FS].
func (m *Mem) ReadFile(path string, limit int) ([]byte, error) {
	data, err := m.read("ReadFile", path, smm.File)
	return []byte(data[:min(len(data), limit)]), err
}

// Readlink implements [smm.FS].
func (m *Mem) Readlink(path string) (string, error) { return m.read("Readlink", path, smm.Link) }

func (m *Mem) read(op, path string, kind smm.Kind) (data string, err error) {
	err = m.do(op, path, func() error {
		n, err := m.find(path)
		if err != nil {
			return err
		}
		if n.kind != kind {
			return fs.ErrInvalid
		}
		data = n.data
		return nil
	})
	return data, err
}

// Mkdir implements [smm.FS].
func (m *Mem) Mkdir(dir string) error {
	return m.do("Mkdir", dir, func() error {
		to, err := m.free(dir, fs.ErrExist)
		if err == nil {
			m.record(m.newNode(smm.Folder, "", to.dir), to)
		}
		return err
	})
}

// Rmdir implements [smm.FS].
func (m *Mem) Rmdir(dir string) error {
	return m.do("Rmdir", dir, func() error {
		n, err := m.folder(dir)
		switch {
		case err != nil:
			return err
		case slices.Contains(m.roots, dir):
			return smm.ErrOutsideLibrary
		case len(n.children) > 0:
			return fs.ErrExist
		}
		m.record(n, slot{})
		return nil
	})
}

// Rename implements [smm.FS].
func (m *Mem) Rename(from, to string) error {
	return m.do("Rename", from, func() error {
		if !m.inside(to) || slices.Contains(m.roots, from) {
			return smm.ErrOutsideLibrary
		}
		n, err := m.find(from)
		if err != nil {
			return err
		}
		dest, err := m.free(to, smm.ErrDestinationExists)
		if err != nil {
			return err
		}
		if dest.dir.device != n.device || n.parent.device != n.device {
			return smm.ErrDifferentDevice
		}
		if dest.dir.within(n) {
			return fs.ErrInvalid
		}
		m.record(n, dest)
		return nil
	})
}

// Sync implements [smm.FS].
func (m *Mem) Sync(dir string) error {
	return m.do("Sync", dir, func() error {
		n, err := m.folder(dir)
		if err == nil {
			m.synced(n)
		}
		return err
	})
}

func (m *Mem) do(op, path string, call func() error) (err error) {
	if m.Before != nil {
		err = m.Before(op, path)
	}
	if err == nil && !m.inside(path) {
		err = smm.ErrOutsideLibrary
	}
	if err == nil {
		m.mu.Lock()
		defer m.mu.Unlock()
		err = call()
	}
	if err != nil {
		return &fs.PathError{Op: op, Path: path, Err: err}
	}
	return nil
}

func (m *Mem) inside(path string) bool {
	return filepath.Clean(path) == path && slices.ContainsFunc(m.roots, func(root string) bool {
		_, ok := disk.Within(root, path)
		return ok
	})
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
	return slot{dir: parent, name: name}, nil
}

func (m *Mem) newNode(kind smm.Kind, data string, parent *node) *node {
	m.clock++
	n := &node{kind: kind, data: data, modTime: m.clock, device: parent.device}
	if kind == smm.Folder {
		n.children = map[string]*node{}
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
