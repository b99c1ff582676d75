// Package smmtest has an in-memory [smm.FS] that can fail and lose power, and the
// conformance suite that every filesystem should pass.
package smmtest

import (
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
// It has every optional ability of package disk. Its other methods stand for other programs: they take
// paths as [Path] does, reach outside the roots, make missing folders, never fail,
// and are durable at once.
type Mem struct {
	// IgnoreCase makes names that differ only in case or normalisation one name.
	IgnoreCase bool

	// Placeholders makes it a disk with no rename that refuses to replace. Rename then
	// creates its destination empty, calls Before with "RenameOver", and replaces that.
	Placeholders bool

	// NoBirthTimes and NoHardLinks make it a disk that has none.
	NoBirthTimes, NoHardLinks bool

	// Before, if set, is called before each method of the filesystem but Roots, with the
	// method's name and its first path. If it returns an error, the call fails with
	// it and does nothing. It may use the filesystem.
	Before func(op, path string) error

	mu          sync.Mutex
	roots       []string
	top         *node
	clock       int64
	numberShift uint64
	pending     []*change
	hangs       []hang
	locks       map[*node]lock
	volumes     map[uint64]disk.Volume // by device
	room        map[uint64]int64       // by device
}

var _ smm.FS = (*Mem)(nil)

// NewMem returns a filesystem that holds the given roots and nothing else.
func NewMem(roots ...string) *Mem {
	m := &Mem{
		top:   &node{inode: &inode{kind: smm.Folder, device: 1, access: disk.Access{Mode: 0o755}}, children: map[string]*node{}},
		locks: map[*node]lock{}, volumes: map[uint64]disk.Volume{}, room: map[uint64]int64{},
	}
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
	if err := m.begin("Resolve", path); err != nil {
		return "", err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if disk.IsHomePath(path) {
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
	err = m.do("ReadDir", dir, func() (err error) {
		entries, err = m.readDir(dir)
		return err
	})
	return entries, err
}

func (m *Mem) readDir(dir string) (entries []smm.Entry, err error) {
	n, err := m.folder(dir)
	if err != nil {
		return nil, err
	}
	for name, child := range n.children {
		entries = append(entries, smm.Entry{Name: name, Kind: m.kindOf(disk.Join(dir, name), child)})
	}
	// Backwards, so that runs repeat and yet nothing comes to rely on order.
	slices.SortFunc(entries, func(a, b smm.Entry) int { return strings.Compare(b.Name, a.Name) })
	return entries, nil
}

// Stat implements [smm.FS].
func (m *Mem) Stat(path string) (info smm.Info, err error) {
	err = m.do("Stat", path, func() (err error) {
		info, err = m.stat(path)
		return err
	})
	return info, err
}

func (m *Mem) stat(path string) (smm.Info, error) {
	n, err := m.find(path)
	if err != nil {
		return smm.Info{}, err
	}
	info := smm.Info{
		Kind: m.kindOf(path, n), Size: int64(len(n.data)), ModTime: n.modTime,
		Device: n.device, Number: uint64(n.born) + m.numberShift, Access: n.access,
	}
	if !m.NoBirthTimes {
		info.Birth = time.Unix(n.born, 0)
	}
	return info, nil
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
		return m.remove(dir, false)
	})
}

// Rename implements [smm.FS].
func (m *Mem) Rename(from, to string) error {
	var placeholder *node
	err := m.do("Rename", from, func() error {
		n, dest, err := m.checkRename(from, to)
		if err != nil {
			return err
		}
		if m.Placeholders {
			placeholder = m.newPlaceholder(n, dest.dir)
			n = placeholder
		}
		m.record(n, dest)
		return nil
	})
	if placeholder == nil {
		return err
	}
	err = m.do("RenameOver", from, func() error { return m.renameOver(from, to) })
	if err != nil {
		_ = m.RemovePlaceholder(from, to) // this fails too if the process was killed
	}
	return err
}

func (m *Mem) checkRename(from, to string) (*node, slot, error) {
	if !m.inside(to) || slices.Contains(m.roots, from) {
		return nil, slot{}, smm.ErrOutsideLibrary
	}
	n, err := m.find(from)
	if err != nil {
		return nil, slot{}, err
	}
	dest, err := m.free(to, smm.ErrDestinationExists)
	switch {
	case err != nil:
	case dest.dir.device != n.device, n.parent.device != n.device:
		err = smm.ErrDifferentDevice
	case dest.dir.within(n), disk.IsPartial(to):
		err = fs.ErrInvalid
	default:
		err = n.parent.writable()
	}
	return n, dest, err
}

func (m *Mem) newPlaceholder(source, dir *node) *node {
	if source.kind == smm.Folder {
		return m.newNode(smm.Folder, "", dir)
	}
	return m.newNode(smm.File, "", dir)
}

// renameOver is the plain rename of POSIX, which replaces a file or an empty folder.
func (m *Mem) renameOver(from, to string) error {
	n, err := m.find(from)
	if err != nil {
		return err
	}
	dir, name := disk.Split(to)
	parent, err := m.folder(dir)
	if err != nil {
		return err
	}
	if old := m.child(parent, name); old != nil && len(old.children) > 0 {
		return smm.ErrDestinationExists
	}
	m.record(n, slot{dir: parent, name: name})
	return nil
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

func (m *Mem) do(op, path string, call func() error) error {
	err := m.begin(op, path)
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

func (m *Mem) begin(op, path string) (err error) {
	if m.Before != nil {
		err = m.Before(op, path)
	}
	m.waitWhileHung(path)
	return err
}

func (m *Mem) inside(path string) bool {
	return filepath.Clean(path) == path && slices.ContainsFunc(m.roots, func(root string) bool {
		_, ok := disk.Within(root, path)
		return ok
	})
}
