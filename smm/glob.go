package smm

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/folderkit/folderkit/smm/disk"
)

// The limits of a filter, as it is typed and with every combination of its braces
// written out. Without braces, matching takes at most the pattern's length times the name's.
const (
	maxFilter   = 1024
	maxExpanded = 32 << 10
)

// A glob is a filter as patterns without braces, of which a file must match one.
type glob struct {
	names []string // matched against a file's name
	paths []string // matched against its relative path
}

func globKey(s string) string { return strings.ToLower(disk.Retyped(s)) }

// parseGlob reads "\" as a separator unless it escapes a bracket or a brace. Where a
// name can hold "*" or "\", it may also be escaping one of those, and either reading matches.
func parseGlob(filter string) (*glob, error) {
	if len(filter) > maxFilter {
		return nil, disk.Invalid(filter, "filter is longer than 1,024 bytes; use a shorter one")
	}
	readings := []string{withSeparators(filter)}
	if filepath.Separator == '/' && readings[0] != filter {
		readings = append(readings, filter)
	}
	readings = slices.DeleteFunc(readings, func(r string) bool { return !doublestar.ValidatePattern(r) })
	if len(readings) == 0 {
		return nil, disk.Invalid(filter, `filter is not a glob; write it like "*.mkv" or "Season 1/**", with "\" before a literal [ or {`)
	}
	readings = slices.DeleteFunc(readings, func(r string) bool { return path.IsAbs(r) || filepath.IsAbs(r) })
	if len(readings) == 0 {
		return nil, disk.Invalid(filter, "filter is matched against relative paths; leave the folder out of it")
	}
	g := &glob{}
	for _, reading := range readings {
		patterns, ok := expandBraces(cmp.Or(strings.TrimPrefix(globKey(reading), "./"), "**"))
		switch {
		case !ok:
			return nil, disk.Invalid(filter, "filter has too many combinations of {…} alternatives; use fewer, or several calls")
		case strings.Contains(reading, "/"):
			g.paths = append(g.paths, patterns...)
		default:
			g.names = append(g.names, patterns...)
		}
	}
	return g, nil
}

func withSeparators(filter string) string {
	slashed := []byte(filter)
	for i, c := range slashed {
		escapes := i+1 < len(filter) && strings.IndexByte("[]{}", filter[i+1]) >= 0
		if c == '\\' && !escapes {
			slashed[i] = '/'
		}
	}
	return string(slashed)
}

// expandBraces writes out the alternatives of a valid pattern, unless they pass maxExpanded.
func expandBraces(pattern string) (plain []string, ok bool) {
	size := 0
	for pending := []string{pattern}; len(pending) > 0; {
		next := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		marks := firstBraces(next)
		if marks == nil {
			plain, size = append(plain, next), size+len(next)+1
			if size > maxExpanded {
				return nil, false
			}
			continue
		}
		before, after := next[:marks[0]], next[marks[len(marks)-1]+1:]
		for i := range len(marks) - 1 {
			pending = append(pending, before+next[marks[i]+1:marks[i+1]]+after)
		}
	}
	slices.Sort(plain)
	return slices.Compact(plain), true
}

// firstBraces returns the positions of the first group's "{", its own commas and its "}".
func firstBraces(pattern string) (marks []int) {
	depth, inClass := 0, false
	for i := 0; i < len(pattern); i++ {
		switch c := pattern[i]; {
		case c == '\\':
			i++
		case inClass, c == '[':
			inClass = c != ']'
		case c == '{':
			depth++
			if depth == 1 {
				marks = append(marks, i)
			}
		case c == ',' && depth == 1:
			marks = append(marks, i)
		case c == '}' && depth == 1:
			return append(marks, i)
		case c == '}':
			depth--
		}
	}
	return nil
}

// matches reports whether the file name, in the relative folder prefix, passes.
func (g *glob) matches(prefix, name string) bool {
	return len(g.names) > 0 && matchesAny(g.names, globKey(name)) || len(g.paths) > 0 && matchesAny(g.paths, globKey(prefix+name))
}

func matchesAny(patterns []string, key string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool { return doublestar.MatchUnvalidated(pattern, key) })
}
