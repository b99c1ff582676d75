package folderkit

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gofrs/flock"
)

// stateFile is the name of the state file, and how the names of its logs begin.
const stateFile = "folderkit.db"

// moveData moves the files of an earlier data folder into dir, and replaces none.
// Every program calls it before it opens any of them, so one that is killed half way
// leaves the rest to the next.
func moveData(old, dir string, rename func(from, to string) error) error {
	if isMissing(old) {
		return nil
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	lock := flock.New(filepath.Join(dir, "move.lock"))
	if err := lock.Lock(); err != nil {
		return err
	}
	defer lock.Close()
	if isMissing(old) { // another program was first
		return nil
	}
	if err := moveFolder(old, dir, rename); err != nil {
		return fmt.Errorf("moving %s to %s: %w; close every folderkit program, and the assistant that runs them, and try again", old, dir, err)
	}
	return nil
}

func moveFolder(old, dir string, rename func(from, to string) error) error {
	entries, err := os.ReadDir(old)
	if err == nil {
		err = os.MkdirAll(dir, 0o700)
	}
	if err != nil {
		return err
	}
	hasHistory := !isMissing(filepath.Join(dir, stateFile))
	// Backwards, the state file goes after its logs, so it is never here without them.
	for _, e := range slices.Backward(entries) {
		from, to := filepath.Join(old, e.Name()), filepath.Join(dir, e.Name())
		switch {
		case e.IsDir():
			err = moveFolder(from, to, rename)
		case hasHistory && strings.HasPrefix(e.Name(), stateFile): // a log fits only its own file
		case isMissing(to):
			err = moveFile(from, to, rename)
		}
		if err != nil {
			return err
		}
	}
	_ = os.Remove(old) // stays if anything does
	return nil
}

// moveFile copies where it cannot rename, as between a packaged app's folder and the user's.
func moveFile(from, to string, rename func(from, to string) error) error {
	if rename(from, to) == nil {
		return nil
	}
	if err := copyFile(from, to); err != nil {
		return err
	}
	// Windows does not remove a file that a program is using, and that program may change it.
	if err := os.Remove(from); err != nil {
		return errors.Join(err, os.Remove(to))
	}
	return nil
}

func copyFile(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	partial, err := os.OpenFile(to+".partial", os.O_CREATE|os.O_TRUNC|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(partial, source)
	if err := errors.Join(err, partial.Sync(), partial.Close()); err != nil {
		return errors.Join(err, os.Remove(partial.Name()))
	}
	return os.Rename(partial.Name(), to)
}

func isMissing(path string) bool {
	_, err := os.Lstat(path)
	return errors.Is(err, fs.ErrNotExist)
}
