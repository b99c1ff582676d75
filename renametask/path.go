package renametask

import (
	"path/filepath"
	"strconv"

	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/disk"
)

// A base is a folder that paths are stored relative to, so that renaming the
// folder rewrites one string. A path that is not below it stays absolute.
type base string

func (b base) rel(path string) string { return disk.Relative(string(b), path) }

func (b base) quote(path string) string { return smm.Quote(b.rel(path)) }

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
func moved(r smm.Rename, path string) string { return disk.Moved(r.From, r.To, path) }

func parent(path string) string {
	dir, _ := disk.Split(path)
	return dir
}

// A folderSet collects folders once each, in the order in which they come.
type folderSet struct {
	list []string
	has  map[string]bool
	last string
}

func (s *folderSet) add(dirs ...string) {
	for _, dir := range dirs {
		if dir == s.last || s.has[dir] {
			continue
		}
		if s.has == nil {
			s.has = map[string]bool{}
		}
		s.list, s.has[dir], s.last = append(s.list, dir), true, dir
	}
}

func (s *folderSet) addParents(paths ...string) {
	for _, path := range paths {
		if path != "" {
			s.add(parent(path))
		}
	}
}

// A scope is some folders, of which it finds the one that holds a path.
type scope struct {
	folderSet
	found string // the last answer, which is mostly the next one too
}

func newScope(dirs []string) *scope {
	s := &scope{}
	s.add(dirs...)
	return s
}

// holder returns the outermost of the folders that path lies inside, or "".
func (s *scope) holder(path string) string {
	if s.found != "" && below(s.found, path) {
		return s.found
	}
	s.found = ""
	for dir := range disk.Ancestors(path) {
		if s.has[dir] {
			s.found = dir
		}
	}
	return s.found
}

func (s *scope) covers(dir string) bool { return s.holder(dir) != "" || s.has[dir] }

// temporary is a name beside path that tells which task it belongs to.
func temporary(path, id string, n int) string {
	return disk.Join(parent(path), disk.TemporaryPrefix+id+"-"+strconv.Itoa(n))
}
