package renametask

import (
	"iter"
	"path/filepath"
	"strconv"

	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/disk"
)

// A base is a folder that paths are stored relative to, so that renaming the
// folder rewrites one string. A path that is not below it stays absolute.
type base string

func (b base) rel(path string) string {
	if rest, ok := disk.Within(string(b), path); ok && b != "" && rest != "" {
		return filepath.ToSlash(rest)
	}
	return path
}

func (b base) abs(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return disk.Join(string(b), filepath.FromSlash(path))
}

// below reports whether path lies inside dir, and is not dir itself.
func below(dir, path string) bool {
	rest, ok := disk.Within(dir, path)
	return ok && rest != ""
}

func atOrBelow(dir, path string) bool {
	_, ok := disk.Within(dir, path)
	return ok
}

// related reports whether one folder is at, above or below the other.
func related(a, b string) bool {
	return a != "" && b != "" && (atOrBelow(a, b) || atOrBelow(b, a))
}

// moved returns where path is once the folder r.From has become r.To.
func moved(r smm.Rename, path string) string {
	if rest, ok := disk.Within(r.From, path); ok {
		return disk.Join(r.To, rest)
	}
	return path
}

func parent(path string) string {
	dir, _ := disk.Split(path)
	return dir
}

// ancestors yields the folders above path, nearest first.
func ancestors(path string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for dir := parent(path); dir != path && yield(dir); {
			path, dir = dir, parent(dir)
		}
	}
}

// A folderSet collects folders once each, in the order in which they come.
type folderSet struct {
	list []string
	has  map[string]bool
	last string
}

func (s *folderSet) add(dir string) {
	if dir == s.last || s.has[dir] {
		return
	}
	if s.has == nil {
		s.has = map[string]bool{}
	}
	s.list, s.has[dir], s.last = append(s.list, dir), true, dir
}

func (s *folderSet) addParents(paths ...string) {
	for _, path := range paths {
		if path != "" {
			s.add(parent(path))
		}
	}
}

const temporaryPrefix = ".folderkit-"

// temporary is a name beside path that tells which task it belongs to.
func temporary(path, id string, n int) string {
	return disk.Join(parent(path), temporaryPrefix+id+"-"+strconv.Itoa(n))
}
