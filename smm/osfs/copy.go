package osfs

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/folderkit/folderkit/smm/disk"
)

const (
	copyStep   = 8 << 20   // how much is copied between reports, and looks at the context
	copyBuffer = 256 << 10 // small enough to stay in the processor's cache
)

// Copy implements [disk.CopyFS]. On Linux it shares the file's blocks where the disk
// can, and otherwise lets the kernel or the file server do the copying where they can.
func (f *FS) Copy(ctx context.Context, from, to string, progress func(written int64)) error {
	if progress == nil {
		progress = func(int64) {}
	}
	return f.between("copy", from, to, func(from, to place) error {
		if !disk.IsPartial(to.path) {
			return fs.ErrInvalid
		}
		err := from.copy(ctx, to, progress)
		if isAny(err, diskFull...) {
			return fmt.Errorf("%w: %w", disk.ErrNoRoom, disk.Cause(err))
		}
		return err
	})
}

func (p place) copy(ctx context.Context, to place, progress func(int64)) error {
	source, was, err := p.openRegular()
	if err != nil {
		return err
	}
	defer source.Close()
	dest, err := to.create()
	if err != nil {
		return err
	}
	err = copyContents(ctx, dest, source, was.Size(), progress)
	if err == nil {
		err = checkUnchanged(source, was)
	}
	if err == nil {
		to.setTime(was.ModTime())
		copyAccess(dest, was)
		err = syncFile(dest)
	}
	if closeErr := dest.Close(); err == nil {
		err = closeErr
	}
	if err != nil {
		_ = to.unlink() // if this fails too, the caller's RemovePartial will say why
		return err
	}
	// Shares and rclone may set the time again when the file is closed.
	if now, err := to.stat(); err == nil && !now.ModTime.Equal(was.ModTime()) {
		to.setTime(was.ModTime())
	}
	return nil
}

func copyContents(ctx context.Context, dest, source *os.File, size int64, progress func(int64)) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	if size == 0 || clone(dest, source) {
		progress(size)
		return nil
	}
	var buffer []byte // made once the system has declined to copy
	for written := int64(0); written < size; {
		step := min(copyStep, size-written)
		var n int64
		var err error
		if buffer == nil {
			n = copyInSystem(dest, source, step)
		}
		if n == 0 {
			if buffer == nil {
				buffer = make([]byte, min(copyBuffer, size))
			}
			// The wrapper hides ReadFrom, which would bring its own small buffer.
			n, err = io.CopyBuffer(struct{ io.Writer }{dest}, io.LimitReader(source, step), buffer)
		}
		if err != nil {
			return err
		}
		if n == 0 {
			return disk.ErrFileChanged // it has become shorter
		}
		writeBehind(dest, written, n)
		written += n
		progress(written)
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	return nil
}

func checkUnchanged(file *os.File, was fs.FileInfo) error {
	now, err := file.Stat()
	if err == nil && (now.Size() != was.Size() || !now.ModTime().Equal(was.ModTime())) {
		return disk.ErrFileChanged
	}
	return err
}

// fsync is a variable so that tests can give another system's answer.
var fsync = systemSync

// syncFile syncs a file or a folder, unless its disk has no way to.
func syncFile(file *os.File) error {
	if err := fsync(file); !isAny(err, cannotSync...) && !errors.Is(err, errors.ErrUnsupported) {
		return err
	}
	return nil
}
