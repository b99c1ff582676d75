package osfs

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/sys/windows"

	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/disk"
)

// literal spells a path so that Windows takes it as it is: however long, with a dot at
// the end of a name, or with a name that is also a device's.
func literal(path string) string {
	if share, ok := strings.CutPrefix(path, `\\`); ok {
		path = `UNC\` + share
	}
	if path == filepath.VolumeName(path) {
		path += `\`
	}
	return `\\?\` + path
}

// plain is the reverse of literal.
func plain(path string) string {
	if share, ok := strings.CutPrefix(path, `\\?\UNC\`); ok {
		return `\\` + share
	}
	return strings.TrimPrefix(path, `\\?\`)
}

func wide(path string) (*uint16, error) { return windows.UTF16PtrFromString(literal(path)) }

// open opens a file or a folder without keeping any other program from it.
func open(path string, access, flags uint32) (*os.File, error) {
	name, err := wide(path)
	if err != nil {
		return nil, err
	}
	const shared = windows.FILE_SHARE_READ | windows.FILE_SHARE_WRITE | windows.FILE_SHARE_DELETE
	h, err := windows.CreateFile(name, access, shared, nil, windows.OPEN_EXISTING, flags|windows.FILE_FLAG_BACKUP_SEMANTICS, 0)
	if err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(h), literal(path)), nil
}

// finalPath asks the system where dir leads. It is a variable so that tests can stand in
// for the drives of rclone, WinFsp and ImDisk, which cannot answer.
var finalPath = func(dir string) (string, error) {
	folder, err := open(dir, 0, 0)
	if err != nil {
		return "", err
	}
	defer folder.Close()
	buf := make([]uint16, windows.MAX_LONG_PATH)
	n, err := windows.GetFinalPathNameByHandle(windows.Handle(folder.Fd()), &buf[0], uint32(len(buf)), 0)
	if err != nil {
		return "", err
	}
	return plain(windows.UTF16ToString(buf[:n])), nil
}

func realPath(dir string) string {
	// The answer can lack the dot or space at the end of a name, and so be another folder.
	plainNames := !strings.Contains(dir+`\`, `.\`) && !strings.Contains(dir+`\`, ` \`)
	if path, err := finalPath(dir); err == nil && plainNames {
		return path
	}
	dir = realPathByHand(dir)
	if dir[1] == ':' {
		return strings.ToUpper(dir[:1]) + dir[1:]
	}
	return dir
}

// through checks that dir, and every folder from the root to it, is a real folder.
func (p place) through(dir string) error {
	if len(dir) <= len(p.root) {
		return nil
	}
	above, _ := disk.Split(dir)
	if err := p.through(above); err != nil {
		return err
	}
	info, err := os.Lstat(literal(dir))
	if err == nil && kindOf(dir, info.Mode()) != smm.Folder {
		return smm.ErrNotDirectory
	}
	return err
}

func (p place) throughParent() error {
	dir, _ := disk.Split(p.path)
	return p.through(dir)
}

// kindOf sorts out what Go calls irregular: a junction is a link, a volume that is
// mounted here and has no other path is a folder, and OneDrive's files are files.
func kindOf(path string, mode fs.FileMode) smm.Kind {
	if mode.IsDir() {
		return smm.Folder
	}
	if mode&(fs.ModeSymlink|fs.ModeIrregular) == 0 {
		return smm.File
	}
	target, err := os.Stat(literal(path))
	leadsToFolder := err == nil && target.IsDir()
	switch {
	case leadsToFolder && mode&fs.ModeSymlink == 0 && strings.EqualFold(realPath(path), path):
		return smm.Folder
	case leadsToFolder:
		return smm.FolderLink
	case mode&fs.ModeSymlink != 0:
		return smm.Link
	}
	return smm.File
}

func (p place) readDir() ([]smm.Entry, error) {
	if err := p.through(p.path); err != nil {
		return nil, err
	}
	dir, err := os.Open(literal(p.path))
	if err != nil {
		return nil, err
	}
	defer dir.Close()
	found, err := dir.ReadDir(-1)
	entries := make([]smm.Entry, len(found))
	for i, e := range found {
		entries[i] = smm.Entry{Name: e.Name(), Kind: kindOf(disk.Join(p.path, e.Name()), e.Type())}
	}
	return entries, err
}

func (p place) stat() (smm.Info, error) {
	if err := p.throughParent(); err != nil {
		return smm.Info{}, err
	}
	found, err := os.Lstat(literal(p.path))
	if err != nil {
		return smm.Info{}, err
	}
	info := smm.Info{Kind: kindOf(p.path, found.Mode()), Size: found.Size(), ModTime: found.ModTime()}
	p.identify(&info)
	return info, nil
}

// identify adds what only an open file tells.
func (p place) identify(info *smm.Info) {
	var flags uint32
	if info.Kind != smm.Folder {
		flags = windows.FILE_FLAG_OPEN_REPARSE_POINT
	}
	file, err := open(p.path, 0, flags)
	if err != nil {
		return
	}
	defer file.Close()
	var found windows.ByHandleFileInformation
	if windows.GetFileInformationByHandle(windows.Handle(file.Fd()), &found) != nil {
		return
	}
	info.Device = uint64(found.VolumeSerialNumber)
	// Windows hands a deleted file's birth time to the next with its name, so a number
	// serves only if it counts its reuses, as NTFS's does in its top 16 bits.
	if found.FileIndexHigh>>16 != 0 {
		info.Number = uint64(found.FileIndexHigh)<<32 | uint64(found.FileIndexLow)
		info.Birth = time.Unix(0, found.CreationTime.Nanoseconds())
	}
}

func (p place) checkRegular() error {
	info, err := p.stat()
	if err == nil && info.Kind != smm.File {
		return errNotRegular
	}
	return err
}

func (p place) openFile() (file *os.File, err error) {
	if err := p.checkRegular(); err != nil {
		return nil, err
	}
	err = whileHeld(func() (err error) {
		file, err = open(p.path, windows.GENERIC_READ, 0)
		return err
	})
	return file, err
}

func (p place) readlink() (string, error) {
	if err := p.throughParent(); err != nil {
		return "", err
	}
	return os.Readlink(literal(p.path))
}

func systemSync(file *os.File) error { return file.Sync() }

func (p place) sync() error {
	if err := p.through(p.path); err != nil {
		return err
	}
	dir, err := open(p.path, windows.GENERIC_WRITE, 0)
	if err == nil {
		defer dir.Close()
		err = syncFile(dir)
	}
	// These are how shares, folders we may not write to and folders in use decline.
	if isAny(err, fs.ErrPermission, errors.ErrUnsupported, windows.ERROR_WRITE_PROTECT, windows.ERROR_SHARING_VIOLATION) || isAny(err, cannotSync...) {
		return nil
	}
	return err
}

func (p place) setAccess(disk.Access) error { return p.through(p.path) }

func copyAccess(*os.File, fs.FileInfo) {}

func (p place) writable() error {
	if err := p.through(p.path); err != nil {
		return err
	}
	const addFile = windows.FILE_WRITE_DATA // what that right is called for a folder
	dir, err := open(p.path, addFile, 0)
	if err == nil {
		return dir.Close()
	}
	if isAny(err, fs.ErrPermission, fs.ErrNotExist, windows.ERROR_WRITE_PROTECT) {
		return err
	}
	return nil // a disk that cannot tell gets the benefit of the doubt
}

func (p place) volume() (disk.Volume, error) {
	if err := p.through(p.path); err != nil {
		return disk.Volume{}, err
	}
	dir, err := open(p.path, 0, 0)
	if err != nil {
		return disk.Volume{}, err
	}
	defer dir.Close()
	var name [windows.MAX_PATH + 1]uint16
	// A disk that will not give its name is an ordinary one.
	_ = windows.GetVolumeInformationByHandle(windows.Handle(dir.Fd()), nil, 0, nil, nil, nil, &name[0], uint32(len(name)))
	return volumeOfType(windows.UTF16ToString(name[:])), nil
}

func (p place) room() (int64, error) {
	if err := p.through(p.path); err != nil {
		return 0, err
	}
	// A share's path must end in a backslash here.
	name, err := wide(strings.TrimSuffix(p.path, `\`) + `\`)
	if err != nil {
		return 0, err
	}
	var free uint64
	err = windows.GetDiskFreeSpaceEx(name, &free, nil, nil)
	return int64(free), err
}

// The ways in which disks say that they cannot hold a name, cannot sync, and are full.
var (
	refusedName = []error{windows.ERROR_INVALID_NAME, windows.ERROR_FILENAME_EXCED_RANGE}
	cannotSync  = []error{windows.ERROR_INVALID_FUNCTION, windows.ERROR_INVALID_PARAMETER}
	diskFull    = []error{windows.ERROR_DISK_FULL, windows.ERROR_HANDLE_DISK_FULL, windows.ERROR_DISK_QUOTA_EXCEEDED}
)

func portable(err error) error {
	switch err := disk.Cause(err); {
	case errors.Is(err, windows.ERROR_DIRECTORY):
		return smm.ErrNotDirectory
	case errors.Is(err, windows.ERROR_NOT_SAME_DEVICE):
		return smm.ErrDifferentDevice
	default:
		return err
	}
}
