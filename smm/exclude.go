package smm

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/folderkit/folderkit/smm/disk"
)

// An exclusion is the files and folders that a job is told to leave alone.
type exclusion struct {
	globs []*glob
	names []string // the patterns as plain text, since "[Subs] Show" is a name and a glob
	paths []string // absolute
}

// newExclusion takes globs as [ListOptions.Filter] does, and absolute paths.
func newExclusion(patterns []string) (exclusion, error) {
	var x exclusion
	for _, pattern := range patterns {
		if filepath.IsAbs(pattern) {
			x.paths = append(x.paths, filepath.Clean(pattern))
			continue
		}
		trimmed := strings.TrimSuffix(pattern, "/")
		glob, err := parseGlob(trimmed)
		if err != nil || trimmed == "" {
			return x, disk.Invalid(pattern, `what is to be excluded is not a glob, or too intricate a one; write it like "*.iso" or "Season 1/**", with "\" before a literal [ or {`)
		}
		x.globs, x.names = append(x.globs, glob), append(x.names, trimmed)
	}
	return x, nil
}

// hasFolder reports whether a folder that the job was given is itself excluded.
func (x exclusion) hasFolder(dir string) bool {
	above, name := disk.Split(dir)
	return x.has(above, name)
}

// has reports whether a file or folder is excluded. Its path is relative to base.
func (x exclusion) has(base, rel string) bool {
	prefix, name := path.Split(strings.TrimSuffix(rel, "/"))
	for i, glob := range x.globs {
		if glob.matches(prefix, name) || name == x.names[i] || prefix+name == x.names[i] {
			return true
		}
	}
	return slices.ContainsFunc(x.paths, func(pattern string) bool {
		abs := disk.Join(base, filepath.FromSlash(prefix+name))
		matches, _ := filepath.Match(pattern, abs) // a name that is no glob is compared as it is
		return matches || pattern == abs
	})
}

// below returns the test for paths relative to dir, or nil if nothing is excluded. A
// glob may start at dir or at top, the folder that the job was given.
func (x exclusion) below(top, dir string) func(rel string) bool {
	if len(x.globs)+len(x.paths) == 0 {
		return nil
	}
	way, _ := disk.Within(top, dir)
	return func(rel string) bool {
		return x.has(dir, rel) || way != "" && x.has(top, filepath.ToSlash(way)+"/"+rel)
	}
}
