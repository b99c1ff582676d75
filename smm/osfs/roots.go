package osfs

import (
	"errors"
	"io/fs"
	"os"
	"slices"
	"sync/atomic"
	"time"

	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/disk"
)

// How long New waits for a folder that does not answer. While no other folder has
// answered there is nothing to hold up, so a sleeping disk gets time to wake.
var (
	patience      = time.Second
	patienceAlone = 15 * time.Second
)

var errNoAnswer = errors.New("no answer")

// New returns the filesystem confined to dirs. Some may be missing, unreadable or hung,
// as a disk that is unplugged or a share that is down is: they stay among the roots,
// and [FS.Unreachable] names them. It fails if one is a file, or if all are missing
// or unreadable.
func New(dirs ...string) (*FS, error) {
	if len(dirs) == 0 || slices.Contains(dirs, "") {
		return nil, disk.Invalid("", "name at least one library folder, and no empty one")
	}
	f := &FS{}
	usable := false
	for i, root := range examineAll(dirs) {
		switch {
		case root.err == nil:
			usable = true
		case errors.Is(root.err, smm.ErrInvalidInput), errors.Is(root.err, smm.ErrNotDirectory):
			return nil, root.err
		case errors.Is(root.err, errNoAnswer):
			usable = true
			f.unreachable = append(f.unreachable, &smm.Error{Kind: root.err, Subject: dirs[i], Advice: "its disk or share is not responding; calls about it will wait until it does"})
		case errors.Is(root.err, fs.ErrNotExist):
			f.unreachable = append(f.unreachable, &smm.Error{Kind: smm.ErrFolderNotFound, Subject: dirs[i], Advice: "check the spelling, and that its disk is mounted"})
		default:
			f.unreachable = append(f.unreachable, disk.Unreadable(dirs[i], portable(root.err)))
		}
		if !slices.Contains(f.roots, root.path) {
			f.roots = append(f.roots, root.path)
		}
	}
	if !usable {
		return nil, f.unreachable[0]
	}
	return f, nil
}

// Roots implements [smm.FS].
func (f *FS) Roots() []string { return slices.Clone(f.roots) }

// Unreachable returns an [*smm.Error] for each folder that [New] could not reach. It
// does not look again.
func (f *FS) Unreachable() []error { return slices.Clone(f.unreachable) }

// An examined folder has the best spelling known for it, and why it cannot be used.
type examined struct {
	path string
	err  error
}

// examineAll looks at the folders side by side. A call to a hung mount cannot be
// cancelled, so its goroutine is left behind.
func examineAll(dirs []string) []examined {
	latest := make([]atomic.Pointer[examined], len(dirs))
	reached := make(chan bool, len(dirs))
	for i, dir := range dirs {
		path, err := absolute(dir)
		if err != nil {
			latest[i].Store(&examined{err: err})
			reached <- false
			continue
		}
		latest[i].Store(&examined{path, errNoAnswer})
		go func() {
			followLinks(path, func(soFar string) { latest[i].Store(&examined{soFar, errNoAnswer}) })
			root := examine(dir, path)
			latest[i].Store(&root)
			reached <- root.err == nil
		}()
	}
	await(reached, len(dirs))
	roots := make([]examined, len(dirs))
	for i := range roots {
		roots[i] = *latest[i].Load()
	}
	return roots
}

func await(reached <-chan bool, count int) {
	timeout := time.NewTimer(patienceAlone)
	defer timeout.Stop()
	for range count {
		select {
		case ok := <-reached:
			if ok {
				timeout.Reset(patience)
			}
		case <-timeout.C:
			return
		}
	}
}

// statRoot is a variable so that tests can stand in for a drive that is locked or hung.
var statRoot = os.Stat

func examine(typed, path string) examined {
	path = resolve(path)
	info, err := statRoot(literal(path))
	if err == nil && !info.IsDir() || errors.Is(portable(err), smm.ErrNotDirectory) {
		err = &smm.Error{Kind: smm.ErrNotDirectory, Subject: typed, Advice: "a library is made of folders; name the folder that holds this file"}
	}
	return examined{path, err}
}
