// Package datadir finds where the programs keep what must last: undo history
// and sign-ins.
package datadir

import (
	"os"
	"path/filepath"
	"runtime"
)

// Path returns folderkit's folder in the user's data folder. That is neither a
// cache, which may be emptied, nor on Linux the config folder, which people
// publish. The folder may not exist yet.
func Path() (string, error) {
	base, err := userDataDir()
	if err != nil {
		return "", err
	}
	return filepath.Join(base, "folderkit"), nil
}

func userDataDir() (string, error) {
	switch runtime.GOOS {
	case "windows":
		return os.UserCacheDir() // %LOCALAPPDATA%, which is kept and does not roam
	case "darwin":
		return os.UserConfigDir() // ~/Library/Application Support
	}
	if dir := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(dir) {
		return dir, nil
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".local", "share"), err
}
