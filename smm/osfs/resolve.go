package osfs

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/folderkit/folderkit/smm/disk"
)

// Resolve implements [smm.FS]. A relative path is taken from the working folder. Where
// a disk ignores letter case, the folders that exist get the disk's own spelling.
func (f *FS) Resolve(path string) (string, error) {
	path, err := absolute(path)
	if err != nil {
		return "", err
	}
	return resolve(path), nil
}

// ExpandHome replaces a leading "~" with the user's home folder, for paths that no
// shell has seen. Any other path is returned as it is.
func ExpandHome(path string) (string, error) {
	if !disk.IsHomePath(path) {
		return path, nil
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return "", disk.Invalid(path, "the home folder is not known; give the full path")
	}
	return filepath.Join(home, path[1:]), nil
}

// absolute avoids [filepath.Abs] where it can, because on Windows that drops the last
// dot of "S.W.A.T." and takes "Con" for a device.
func absolute(path string) (string, error) {
	path, err := ExpandHome(plain(path))
	if err != nil || filepath.IsAbs(path) {
		return filepath.Clean(path), err
	}
	start := filepath.VolumeName(path) // "D:Show" and `\Show` each lack a part
	path = path[len(start):]
	if path != "" && os.IsPathSeparator(path[0]) {
		start += path[:1]
	} else {
		start += "."
	}
	dir, err := filepath.Abs(start)
	if err != nil {
		return "", disk.Invalid(path, "the working folder is not known; give the full path")
	}
	return filepath.Join(dir, path), nil
}

// resolve gives the longest part of path that is a folder its real path.
func resolve(path string) string {
	for dir, rest := path, ""; ; {
		if info, err := os.Stat(literal(dir)); err == nil && info.IsDir() {
			return disk.Join(realPath(dir), rest)
		}
		above, name := disk.Split(dir)
		if name == "" {
			return path
		}
		dir, rest = above, filepath.Join(name, rest)
	}
}

// maxLinks is more than any system follows in one path.
const maxLinks = 255

// followLinks is [filepath.EvalSymlinks], except that it follows Windows's junctions too
// and only ever reads links, which the top of a hung mount survives. It tells soFar the
// whole path again after each link, in case a later step never returns.
func followLinks(path string, soFar func(path string)) string {
	dir, names := splitAll(path)
	for links := 0; len(names) > 0; {
		next := filepath.Join(dir, names[0])
		names = names[1:]
		target, err := os.Readlink(literal(next))
		if err != nil || links == maxLinks || isVolumeWithoutLetter(target) {
			dir = next
			continue
		}
		links++
		top, first := splitAll(plain(target))
		if top != "" {
			dir = top
		}
		names = append(first, names...)
		soFar(filepath.Join(dir, filepath.Join(names...)))
	}
	return dir
}

func isVolumeWithoutLetter(target string) bool { return strings.HasPrefix(target, `\\?\Volume{`) }

// splitAll returns the top of a path, which is "" if it is relative, and its names.
func splitAll(path string) (top string, names []string) {
	if filepath.IsAbs(path) {
		volume := filepath.VolumeName(path)
		top, path = volume+string(filepath.Separator), path[len(volume):]
	}
	return top, strings.FieldsFunc(filepath.ToSlash(path), func(r rune) bool { return r == '/' })
}

// realPathByHand follows dir's links and gives each name the disk's spelling. Tasks are
// stored by path, so a folder that had two spellings would have two histories.
func realPathByHand(dir string) string {
	dir, names := splitAll(followLinks(dir, func(string) {}))
	for _, name := range names {
		dir = disk.Join(dir, spelling(dir, name))
	}
	return dir
}

func spelling(dir, name string) string {
	isTaken := func(other string) bool {
		_, err := os.Lstat(literal(disk.Join(dir, other)))
		return err == nil
	}
	if !slices.ContainsFunc(disk.OtherSpellings(name), isTaken) {
		return name
	}
	folder, err := os.Open(literal(dir))
	if err != nil {
		return name
	}
	defer folder.Close()
	names, _ := folder.Readdirnames(-1)
	if slices.Contains(names, name) {
		return name
	}
	key := disk.Fold(name)
	if i := slices.IndexFunc(names, func(other string) bool { return disk.Fold(other) == key }); i >= 0 {
		return names[i]
	}
	return name
}
