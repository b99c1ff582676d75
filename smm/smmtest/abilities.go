package smmtest

import (
	"context"
	"io/fs"
	"math"
	"slices"
	"sync"

	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/disk"
)

var _ interface {
	disk.AccessFS
	disk.CopyFS
	disk.LinkFS
	disk.LockFS
	disk.VolumeFS
} = (*Mem)(nil)

func (m *Mem) inFolder(op, dir string, call func(*node) error) error {
	return m.do(op, dir, func() error {
		n, err := m.folder(dir)
		if err != nil {
			return err
		}
		return call(n)
	})
}

// SetAccess implements [disk.AccessFS].
func (m *Mem) SetAccess(dir string, access disk.Access) error {
	return m.inFolder("SetAccess", dir, func(n *node) error {
		n.access = access
		return nil
	})
}

// Writable implements [disk.AccessFS].
func (m *Mem) Writable(dir string) error { return m.inFolder("Writable", dir, (*node).writable) }

func (n *node) writable() error {
	if n.protected {
		return fs.ErrPermission
	}
	return nil
}

// Volume implements [disk.VolumeFS].
func (m *Mem) Volume(dir string) (volume disk.Volume, err error) {
	err = m.inFolder("Volume", dir, func(n *node) error {
		volume = m.volumes[n.device]
		return nil
	})
	return volume, err
}

type lock struct {
	holders   int
	exclusive bool
}

// TryLock implements [disk.LockFS]. Before is called for each exclusive lock.
func (m *Mem) TryLock(exclusive, shared []string) (unlock func(), err error) {
	for _, dir := range exclusive {
		if err := m.do("TryLock", dir, func() error { return nil }); err != nil {
			return nil, err
		}
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	wanted, err := m.wantedLocks(exclusive, shared)
	if err != nil {
		return nil, err
	}
	locks := m.locks // PowerCut replaces the map, and so disarms this unlock
	for n, exclusive := range wanted {
		locks[n] = lock{holders: locks[n].holders + 1, exclusive: exclusive}
	}
	return sync.OnceFunc(func() {
		m.mu.Lock()
		defer m.mu.Unlock()
		for n, exclusive := range wanted {
			locks[n] = lock{holders: locks[n].holders - 1, exclusive: exclusive}
		}
	}), nil
}

// wantedLocks returns the folders to lock, each with whether its lock is exclusive.
func (m *Mem) wantedLocks(exclusive, shared []string) (map[*node]bool, error) {
	wanted := map[*node]bool{}
	for i, dir := range slices.Concat(exclusive, shared) {
		isAbove := func(root string) bool {
			_, above := disk.Within(dir, root)
			return above
		}
		if !m.inside(dir) && !slices.ContainsFunc(m.roots, isAbove) {
			return nil, &fs.PathError{Op: "TryLock", Path: dir, Err: smm.ErrOutsideLibrary}
		}
		n, err := m.folder(dir)
		if err != nil {
			continue
		}
		wanted[n] = wanted[n] || i < len(exclusive)
		if held := m.locks[n]; held.holders > 0 && (held.exclusive || wanted[n]) {
			return nil, &fs.PathError{Op: "TryLock", Path: dir, Err: disk.ErrLocked}
		}
	}
	return wanted, nil
}

// HardLink implements [disk.LinkFS].
func (m *Mem) HardLink(from, to string) error {
	return m.do("HardLink", from, func() error {
		n, dest, err := m.fileAndFreeName(from, to)
		switch {
		case err != nil:
			return err
		case dest.dir.device != n.device:
			return smm.ErrDifferentDevice
		case m.NoHardLinks:
			return disk.ErrNoHardLinks
		}
		m.record(&node{inode: n.inode}, dest)
		return nil
	})
}

func (m *Mem) fileAndFreeName(from, to string) (*node, slot, error) {
	if !m.inside(to) {
		return nil, slot{}, smm.ErrOutsideLibrary
	}
	n, err := m.file(from)
	if err != nil {
		return nil, slot{}, err
	}
	dest, err := m.free(to, smm.ErrDestinationExists)
	return n, dest, err
}

func (m *Mem) file(path string) (*node, error) {
	n, err := m.find(path)
	if err == nil && n.kind != smm.File {
		return nil, fs.ErrInvalid
	}
	return n, err
}

// Copy implements [disk.CopyFS]. When half is written it reports its progress, and
// calls Before with "CopyRest".
func (m *Mem) Copy(ctx context.Context, from, to string, progress func(written int64)) error {
	if progress == nil {
		progress = func(int64) {}
	}
	var source, partial *node
	var was inode
	err := m.do("Copy", from, func() error {
		n, dest, err := m.fileAndFreeName(from, to)
		if err != nil {
			return err
		}
		if !disk.IsPartial(to) {
			return fs.ErrInvalid
		}
		source, was, partial = n, *n.inode, m.newNode(smm.File, "", dest.dir)
		m.record(partial, dest)
		return m.write(partial, was.data[:len(was.data)/2])
	})
	if err == nil {
		progress(int64(len(was.data) / 2))
		err = m.do("CopyRest", from, func() error {
			switch {
			case ctx.Err() != nil:
				return ctx.Err()
			case source.data != was.data, !source.modTime.Equal(was.modTime):
				return disk.ErrFileChanged
			}
			partial.modTime, partial.access = was.modTime, was.access
			return m.write(partial, was.data[len(was.data)/2:])
		})
	}
	if err == nil {
		progress(int64(len(was.data)))
	} else if partial != nil {
		_ = m.RemovePartial(to) // this fails too if the process was killed
	}
	return err
}

func (m *Mem) write(n *node, more string) error {
	if room, limited := m.room[n.device]; limited && room < int64(len(more)) {
		return disk.ErrNoRoom
	}
	m.addRoom(n.device, -len(more))
	n.data += more
	return nil
}

func (m *Mem) addRoom(device uint64, bytes int) {
	if _, limited := m.room[device]; limited {
		m.room[device] += int64(bytes)
	}
}

// Room implements [disk.CopyFS].
func (m *Mem) Room(dir string) (room int64, err error) {
	err = m.inFolder("Room", dir, func(n *node) error {
		var limited bool
		room, limited = m.room[n.device]
		if !limited {
			room = math.MaxInt64
		}
		return nil
	})
	return room, err
}

// RemoveSpare implements [disk.RemoveFS].
func (m *Mem) RemoveSpare(s disk.Spare) error {
	return m.do("RemoveSpare", s.Temporary, func() error {
		if err := s.Removable(locked{m}); err != nil {
			return err
		}
		return m.remove(s.Temporary, !s.Linked)
	})
}

// RemovePartial implements [disk.RemoveFS].
func (m *Mem) RemovePartial(path string) error {
	return m.do("RemovePartial", path, func() error {
		if !disk.IsPartial(path) {
			return fs.ErrInvalid
		}
		if _, err := m.file(path); err != nil {
			return err
		}
		return m.remove(path, true)
	})
}

// RemovePlaceholder implements [disk.RemoveFS].
func (m *Mem) RemovePlaceholder(from, to string) error {
	return m.do("RemovePlaceholder", to, func() error {
		if !m.Placeholders {
			return nil
		}
		if is, err := disk.IsPlaceholder(locked{m}, from, to); !is {
			return err
		}
		return m.remove(to, false)
	})
}

func (m *Mem) remove(path string, freesRoom bool) error {
	n, err := m.find(path)
	if err == nil {
		err = n.parent.writable()
	}
	if err != nil {
		return err
	}
	if freesRoom {
		m.addRoom(n.device, len(n.data))
	}
	m.record(n, slot{})
	return nil
}

// locked reads a Mem whose mutex is held, so that a check and its removal are one step.
type locked struct{ *Mem }

func (l locked) Stat(path string) (smm.Info, error) {
	if !l.inside(path) {
		return smm.Info{}, smm.ErrOutsideLibrary
	}
	return l.stat(path)
}

func (l locked) ReadDir(dir string) ([]smm.Entry, error) { return l.readDir(dir) }
