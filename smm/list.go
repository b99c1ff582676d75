package smm

import (
	"context"
	"path"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/folderkit/folderkit/smm/disk"
	"github.com/folderkit/folderkit/smm/medianame"
)

// maxFilter bounds a glob, and maxAlternatives its braces: matching tries every
// combination of them.
const (
	maxFilter       = 1024
	maxAlternatives = 4
)

// ListOptions narrow and page a listing. The zero value lists everything.
type ListOptions struct {
	// Filter is a glob, such as "*.mkv", "*.{srt,ass}" or "Season 1/**". One
	// without a "/" is matched against the file's name at any depth, and one
	// with it against the relative path. Letter case is ignored.
	Filter string

	// VideosOnly keeps only files with a video's extension.
	VideosOnly bool

	// Limit is the most files to return; 0 is no limit. A page runs over only
	// to keep together names that differ in nothing but invalid bytes.
	Limit int

	// After is the last path of the page before. It need not exist any more.
	After string
}

// A Listing is the files below a folder. Paths are relative, with "/" between names.
type Listing struct {
	Files      []string // sorted by bytes, an invalid one counting as U+FFFD
	More       bool     // Limit cut the list
	Unreadable []string // subfolders that could not be read, whose files are missing
}

// ListFiles lists every file below a folder, hidden ones too. A link to a file or
// to nothing is a file; linked folders are not entered. A page costs the folders
// that it touches, not the whole tree.
func (l *Library) ListFiles(ctx context.Context, folder string, opts ListOptions) (Listing, error) {
	if opts.Limit < 0 {
		return Listing{}, disk.Invalid(folder, "limit is negative; give a positive number, or none for every file")
	}
	keep, err := opts.matcher()
	if err != nil {
		return Listing{}, err
	}
	dir, err := disk.NewView(ctx, l.fs).Folder(folder)
	if err != nil {
		return Listing{}, err
	}
	return walkFiles(ctx, l.fs, dir, opts, keep)
}

// matcher returns the test that a file must pass, or nil if all do.
func (o ListOptions) matcher() (func(prefix, name string) bool, error) {
	if o.Filter == "" && !o.VideosOnly {
		return nil, nil
	}
	key := func(s string) string { return strings.ToLower(disk.Retyped(s)) }
	pattern := strings.TrimPrefix(key(o.Filter), "./")
	if len(pattern) > maxFilter || strings.Count(pattern, "{") > maxAlternatives || !doublestar.ValidatePattern(pattern) {
		return nil, disk.Invalid(o.Filter, `filter is not a glob, or too intricate a one; write it like "*.mkv" or "Season 1/**", with "\" before a literal [ or {`)
	}
	if path.IsAbs(pattern) {
		return nil, disk.Invalid(o.Filter, `filter is matched against relative paths; leave the folder out of it`)
	}
	wholePath := strings.Contains(o.Filter, "/")
	return func(prefix, name string) bool {
		if o.VideosOnly && !medianame.IsVideo(name) {
			return false
		}
		if wholePath {
			name = prefix + name
		}
		return pattern == "" || doublestar.MatchUnvalidated(pattern, key(name))
	}, nil
}
