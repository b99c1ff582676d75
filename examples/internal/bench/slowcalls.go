package main

import (
	"time"

	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/disk"
)

// call waits out the latency, and returns what records the call once it is done.
func (d *slowDisk) call(method string) (done func()) {
	start := time.Now()
	time.Sleep(latency)
	return func() {
		took := time.Since(start)
		d.mu.Lock()
		defer d.mu.Unlock()
		d.calls[method]++
		d.inTurn += took
	}
}

func (d *slowDisk) Roots() []string { return d.fs.Roots() }

func (d *slowDisk) Resolve(path string) (string, error) {
	defer d.call("Resolve")()
	return d.fs.Resolve(path)
}

func (d *slowDisk) ReadDir(dir string) ([]smm.Entry, error) {
	defer d.call("ReadDir")()
	return d.fs.ReadDir(dir)
}

func (d *slowDisk) Stat(path string) (smm.Info, error) {
	defer d.call("Stat")()
	return d.fs.Stat(path)
}

func (d *slowDisk) ReadFile(path string, limit int) ([]byte, error) {
	defer d.call("ReadFile")()
	return d.fs.ReadFile(path, limit)
}

func (d *slowDisk) Readlink(path string) (string, error) {
	defer d.call("Readlink")()
	return d.fs.Readlink(path)
}

func (d *slowDisk) Mkdir(dir string) error {
	defer d.call("Mkdir")()
	return d.fs.Mkdir(dir)
}

func (d *slowDisk) Rmdir(dir string) error {
	defer d.call("Rmdir")()
	return d.fs.Rmdir(dir)
}

func (d *slowDisk) Rename(from, to string) error {
	defer d.call("Rename")()
	return d.fs.Rename(from, to)
}

func (d *slowDisk) Sync(dir string) error {
	defer d.call("Sync")()
	return d.fs.Sync(dir)
}

func (d *slowDisk) SetAccess(dir string, access disk.Access) error {
	defer d.call("SetAccess")()
	return d.fs.SetAccess(dir, access)
}

func (d *slowDisk) Writable(dir string) error {
	defer d.call("Writable")()
	return d.fs.Writable(dir)
}

func (d *slowDisk) Volume(dir string) (disk.Volume, error) {
	defer d.call("Volume")()
	return d.fs.Volume(dir)
}

func (d *slowDisk) TryLock(exclusive, shared []string) (unlock func(), err error) {
	defer d.call("TryLock")()
	return d.fs.TryLock(exclusive, shared)
}

func (d *slowDisk) HardLink(from, to string) error {
	defer d.call("HardLink")()
	return d.fs.HardLink(from, to)
}

func (d *slowDisk) RemoveSpare(s disk.Spare) error {
	defer d.call("RemoveSpare")()
	return d.fs.RemoveSpare(s)
}

func (d *slowDisk) RemovePartial(path string) error {
	defer d.call("RemovePartial")()
	return d.fs.RemovePartial(path)
}

func (d *slowDisk) RemovePlaceholder(from, to string) error {
	defer d.call("RemovePlaceholder")()
	return d.fs.RemovePlaceholder(from, to)
}
