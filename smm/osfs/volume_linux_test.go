package osfs

import "testing"

func TestMountTable(t *testing.T) {
	mounts := parseMounts(`22 1 8:1 / / rw shared:1 - ext4 /dev/sda1 rw
30 22 0:40 / /mnt/my\040-\040cloud rw - autofs systemd-1 rw
31 30 0:41 / /mnt/my\040-\040cloud rw shared:7 master:2 - fuse.rclone drive: rw
32 31 0:42 / /mnt/my\040-\040cloud/local rw - tmpfs tmpfs rw
`)
	for path, want := range map[string]string{"/mnt/my - cloud/TV": "fuse.rclone", "/mnt/my - cloud/local": "tmpfs", "/mnt/my - cloud 2": "ext4"} {
		if got := mounts.holding(path).filesystem; got != want {
			t.Errorf("%s is on %q, want %q", path, got, want)
		}
	}
}
