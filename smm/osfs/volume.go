package osfs

import (
	"strings"

	"github.com/folderkit/folderkit/smm/disk"
)

// volumeOfType knows a disk by the name that its system gives to its filesystem:
// "fuse.rclone" on Linux, and "FUSE-rclone" on Windows.
func volumeOfType(name string) disk.Volume {
	name = strings.ToLower(name)
	return disk.Volume{CachesNames: strings.HasSuffix(name, "rclone"), Pooled: strings.HasSuffix(name, "mergerfs")}
}

// macVolume knows a disk by its filesystem's name and its source, as macOS gives them.
// There rclone shows only in the source, which is "remote:path" where sshfs has
// "user@host:path".
func macVolume(name, source string) disk.Volume {
	fuse := strings.Contains(name, "fuse") && strings.Contains(source, ":") && !strings.Contains(source, "@")
	return disk.Volume{CachesNames: fuse || isOwnNFS(name, source), MovesAppleDouble: !isMacNative(name)}
}

// isOwnNFS reports whether a mount is served over NFS by this machine, as "rclone nfsmount" does.
func isOwnNFS(name, source string) bool {
	return name == "nfs" && (strings.HasPrefix(source, "localhost:") || strings.HasPrefix(source, "127.0.0.1:"))
}

func isMacNative(name string) bool { return name == "apfs" || name == "hfs" }
