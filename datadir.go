package folderkit

import (
	"os"
	"path/filepath"
	"runtime"
)

// DataDir returns the folder in which folderkit's programs keep what must last: undo
// history, metadata and sign-ins. A host that opens its store there shares that
// history with them. The folder may not exist yet.
//
//	Linux    $XDG_DATA_HOME/folderkit, or ~/.local/share/folderkit
//	macOS    ~/Library/Application Support/folderkit
//	Windows  %USERPROFILE%\.folderkit
//
// On Windows it first moves there what is in %LOCALAPPDATA%\folderkit.
func DataDir() (string, error) {
	// Neither a cache, which may be emptied, nor Linux's config folder, which people publish.
	if base := os.Getenv("XDG_DATA_HOME"); runtime.GOOS != "windows" && runtime.GOOS != "darwin" && filepath.IsAbs(base) {
		return filepath.Join(base, "folderkit"), nil
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return "", err
	}
	switch runtime.GOOS {
	case "windows":
		// A packaged app such as Claude Desktop gives its servers a private %LOCALAPPDATA%.
		dir := filepath.Join(home, ".folderkit")
		if local := os.Getenv("LOCALAPPDATA"); local != "" {
			err = moveData(filepath.Join(local, "folderkit"), dir, os.Rename)
		}
		return dir, err
	case "darwin":
		return filepath.Join(home, "Library", "Application Support", "folderkit"), nil
	}
	return filepath.Join(home, ".local", "share", "folderkit"), nil
}
