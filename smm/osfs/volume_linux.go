package osfs

import (
	"errors"
	"os"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/folderkit/folderkit/smm/disk"
)

// usesPlaceholders reports whether the file at p, whose folder is open as dir, is on a disk
// that may need a placeholder and is known to cope with one. rclone with a write cache does
// not: seconds after the rename, it uploads the empty file over the real one.
func (p place) usesPlaceholders(dir int) bool {
	var system unix.Statfs_t
	var folder unix.Stat_t
	if unix.Fstatfs(dir, &system) != nil || unix.Fstat(dir, &folder) != nil {
		return false
	}
	switch uint32(system.Type) {
	case unix.EXT4_SUPER_MAGIC, unix.XFS_SUPER_MAGIC, unix.BTRFS_SUPER_MAGIC, unix.F2FS_SUPER_MAGIC, unix.TMPFS_MAGIC:
		return false // these always refuse to replace
	case unix.FUSE_SUPER_MAGIC:
		return isBlockDevice(folder) || isPassedToRealDisk(p.path)
	}
	return !readMounts().holding(p.path).volume().CachesNames
}

func isBlockDevice(st unix.Stat_t) bool { return unix.Major(uint64(st.Dev)) != 0 } //nolint:unconvert // 32 bits on MIPS

// isPassedToRealDisk tells a file of mergerfs or bindfs that is on a real disk from one that
// is in a cloud, even in a container that cannot see the mounts underneath. A real disk
// knows the "user" kind of attribute and no made-up kind. rclone knows neither, and a pool
// that is set to answer without asking its disks seems to know both.
func isPassedToRealDisk(path string) bool {
	_, known := unix.Lgetxattr(path, "user.folderkit.probe", nil)
	_, madeUp := unix.Lgetxattr(path, "folderkit.probe", nil)
	return errors.Is(known, unix.ENODATA) && errors.Is(madeUp, unix.EOPNOTSUPP)
}

func (p place) volume() (volume disk.Volume, err error) {
	var st unix.Stat_t
	if err := p.inFolder(func(dir int) error { return unix.Fstat(dir, &st) }); err != nil {
		return volume, err
	}
	if isBlockDevice(st) {
		return volume, nil
	}
	mounts := readMounts()
	own := mounts.holding(p.path)
	volume = own.volume()
	if volume.Pooled {
		volume.CachesNames = slices.ContainsFunc(writableBranches(own.dir), func(branch string) bool {
			return mounts.holding(branch).volume().CachesNames
		})
		volume.Split = preservesPaths(own.dir) && isOnSeveralBranches(p.path)
	}
	return volume, nil
}

// askPool reads one of the attributes by which mergerfs answers questions. It is "" if
// the pool was mounted without them.
func askPool(path, question string) string {
	answer := make([]byte, 64<<10)
	n, _ := unix.Lgetxattr(path, "user.mergerfs."+question, answer)
	return string(answer[:max(n, 0)])
}

func poolSetting(pool, name string) string { return askPool(disk.Join(pool, ".mergerfs"), name) }

// preservesPaths takes a pool that will not tell for one that does, as its default was.
func preservesPaths(pool string) bool {
	policy := poolSetting(pool, "func.create")
	preserving := policy == "" || strings.HasPrefix(policy, "ep") || strings.HasPrefix(policy, "msp")
	return preserving && poolSetting(pool, "ignorepponrename") != "true"
}

func isOnSeveralBranches(dir string) bool {
	paths := askPool(dir, "allpaths")
	return paths == "" || strings.Contains(paths, "\x00")
}

// writableBranches asks a mergerfs pool for its disks, which it lists as "/a=RW:/b=RO".
func writableBranches(pool string) (branches []string) {
	for branch := range strings.SplitSeq(poolSetting(pool, "branches"), ":") {
		if dir, mode, _ := strings.Cut(branch, "="); dir != "" && !strings.HasPrefix(mode, "RO") {
			branches = append(branches, dir)
		}
	}
	return branches
}

type mount struct{ dir, filesystem, source string }

func (m mount) volume() disk.Volume {
	volume := volumeOfType(m.filesystem)
	volume.CachesNames = volume.CachesNames || isOwnNFS(m.filesystem, m.source)
	return volume
}

type mountTable []mount

// readMounts reads the kernel's own table, and so waits for no mount.
func readMounts() mountTable {
	table, _ := os.ReadFile("/proc/self/mountinfo")
	return parseMounts(string(table))
}

// parseMounts reads the format that proc_pid_mountinfo(5) describes.
func parseMounts(table string) (mounts mountTable) {
	for line := range strings.Lines(table) {
		before, after, _ := strings.Cut(line, " - ")
		fields := strings.Split(before, " ")
		filesystem, source, _ := strings.Cut(after, " ")
		if len(fields) > 4 {
			mounts = append(mounts, mount{dir: unescapeMount(fields[4]), filesystem: filesystem, source: source})
		}
	}
	return mounts
}

// unescapeMount decodes the octal escapes of spaces, tabs, newlines and backslashes.
func unescapeMount(field string) string {
	parts := strings.Split(field, `\`)
	for i, part := range parts[1:] {
		if code, err := strconv.ParseUint(part[:min(3, len(part))], 8, 8); err == nil && len(part) >= 3 {
			parts[i+1] = string([]byte{byte(code)}) + part[3:]
		}
	}
	return strings.Join(parts, "")
}

// holding returns the deepest mount at or above path and, of several there, the latest.
func (t mountTable) holding(path string) (found mount) {
	for _, m := range t {
		if _, below := disk.Within(m.dir, path); below && len(m.dir) >= len(found.dir) {
			found = m
		}
	}
	return found
}
