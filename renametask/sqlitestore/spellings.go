package sqlitestore

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/folderkit/folderkit/renametask"
	"github.com/folderkit/folderkit/smm/disk"
)

var _ renametask.SpellingStore = (*Store)(nil)

const separator = string(filepath.Separator)

// OtherSpellings implements [renametask.SpellingStore]. It runs at every start, so it steps
// through the index from one folder to the next, and leaps over all that lies below each.
func (s *Store) OtherSpellings(ctx context.Context, dir string) (others []string, err error) {
	for _, table := range []string{"tasks", "metadata"} {
		for from := "\x00"; ; {
			next, err := collect(ctx, s, scalar[string], "SELECT folder FROM "+table+" WHERE folder >= ? ORDER BY folder LIMIT 1", []byte(from))
			if err != nil {
				return nil, err
			}
			if len(next) == 0 {
				break
			}
			top := partingFolder(next[0], dir)
			if top != dir && disk.Fold(top) == disk.Fold(dir) && !slices.Contains(others, top) {
				others = append(others, top)
			}
			// "Show 2" sorts between "Show" and "Show/", so the leap is made only from inside.
			from = top + "\x00"
			if top != next[0] {
				from = top + string(filepath.Separator+1)
			}
		}
	}
	return others, nil
}

// partingFolder cuts path after its first name that is no spelling of dir's, or at dir's depth.
func partingFolder(path, dir string) string {
	names, wanted := strings.Split(path, separator), strings.Split(strings.TrimSuffix(dir, separator), separator)
	depth := 1
	for depth < min(len(names), len(wanted)) && disk.Fold(names[depth-1]) == disk.Fold(wanted[depth-1]) {
		depth++
	}
	return strings.Join(names[:depth], separator)
}
