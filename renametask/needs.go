package renametask

import (
	"unicode/utf8"

	"github.com/folderkit/folderkit/smm/disk"
)

// A need is a name that a plan must have free.
type need struct {
	path string
	move int // whose destination it is, or -1 for a folder
}

// needs finds a need by any path that some disk might take for its own. It is keyed by
// hashes, since a folded copy of every destination would be most of a large plan's memory.
type needs struct {
	byHash   map[uint64]need
	collided map[string]need // by folded path, for a hash that another path had first
}

func newNeeds(size int) needs {
	return needs{byHash: make(map[uint64]need, size), collided: map[string]need{}}
}

// find returns the need whose path folds as this one does.
func (s needs) find(path string) (need, bool) {
	n, ok := s.byHash[foldedHash(path)]
	if !ok || n.path == path || disk.Fold(n.path) == disk.Fold(path) {
		return n, ok
	}
	n, ok = s.collided[disk.Fold(path)]
	return n, ok
}

// add records n, unless it finds an earlier need, which it returns.
func (s needs) add(n need) (earlier need, found bool) {
	hash := foldedHash(n.path)
	if _, taken := s.byHash[hash]; !taken {
		s.byHash[hash] = n
		return need{}, false
	}
	earlier, found = s.find(n.path)
	if !found {
		s.collided[disk.Fold(n.path)] = n
	}
	return earlier, found
}

// foldedHash is the FNV-1a hash of disk.Fold(path), which it builds only if it must.
func foldedHash(path string) uint64 {
	hash, ascii := lowerHash(path)
	if !ascii {
		hash, _ = lowerHash(disk.Fold(path))
	}
	return hash
}

func lowerHash(s string) (hash uint64, ascii bool) {
	hash = 14695981039346656037
	var all byte
	for _, c := range []byte(s) {
		all |= c
		if 'A' <= c && c <= 'Z' {
			c += 'a' - 'A'
		}
		hash = (hash ^ uint64(c)) * 1099511628211
	}
	return hash, all < utf8.RuneSelf
}
