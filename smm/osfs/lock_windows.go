package osfs

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"sync"
	"unsafe"

	"golang.org/x/sys/windows"

	"github.com/folderkit/folderkit/smm/disk"
)

// tryLock uses two named mutexes a folder, one for each kind of lock, since Windows
// cannot lock a folder and still let it be renamed. Nobody ever owns them, which would
// tie a lock to one thread. A lock is held for as long as its mutex exists, and a mutex
// exists until its last handle is closed, as the end of a process does too.
//
// Each side makes its own mutex before it looks for the other, so of two that race at
// least one gives way.
func (p place) tryLock(exclusive bool) (folderLock, error) {
	lock := folderLock{folder: sha256.Sum256([]byte(disk.Fold(p.path)))}
	if err := p.through(p.path); err != nil {
		return lock, err
	}
	own, err := createMutex(mutexName(lock.folder, exclusive))
	existed := isAny(err, windows.ERROR_ALREADY_EXISTS, fs.ErrPermission)
	release := func() {
		if own != 0 {
			_ = windows.CloseHandle(own)
		}
	}
	if exclusive && existed || mutexExists(mutexName(lock.folder, !exclusive)) {
		release()
		return lock, disk.ErrLocked
	}
	lock.release = release
	return lock, nil
}

// A folderID is the hash of a folder's path, in any letter case.
type folderID [sha256.Size]byte

// mutexName is in the namespace that all users and sessions share.
func mutexName(folder folderID, exclusive bool) *uint16 {
	kind := "shared"
	if exclusive {
		kind = "exclusive"
	}
	return windows.StringToUTF16Ptr(fmt.Sprintf(`Global\folderkit-%s-%x`, kind, folder))
}

// everyoneMayOpen lets other users share a lock.
var everyoneMayOpen = sync.OnceValue(func() *windows.SECURITY_DESCRIPTOR {
	descriptor, _ := windows.SecurityDescriptorFromString("D:(A;;0x100000;;;WD)") // SYNCHRONIZE
	return descriptor
})

func createMutex(name *uint16) (windows.Handle, error) {
	attributes := windows.SecurityAttributes{SecurityDescriptor: everyoneMayOpen()}
	attributes.Length = uint32(unsafe.Sizeof(attributes))
	return windows.CreateMutexEx(&attributes, name, 0, windows.SYNCHRONIZE)
}

func mutexExists(name *uint16) bool {
	h, err := windows.OpenMutex(windows.SYNCHRONIZE, false, name)
	if err == nil {
		_ = windows.CloseHandle(h)
	}
	return err == nil || errors.Is(err, fs.ErrPermission)
}
