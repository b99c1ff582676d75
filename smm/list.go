package smm

import (
	"context"
	"strings"

	"github.com/folderkit/folderkit/smm/disk"
	"github.com/folderkit/folderkit/smm/medianame"
)

// ListOptions narrow and page a listing. The zero value lists everything.
type ListOptions struct {
	// Filter is a glob, such as "*.mkv", "*.{srt,ass}" or "Season 1/**". One
	// without a "/" is matched against the file's name at any depth, and one
	// with it against the relative path. Letter case is ignored. A "\" counts as
	// a "/" unless it escapes a bracket or a brace.
	Filter string

	// VideosOnly keeps only files with a video's extension. It leaves out macOS's
	// "._" files, and the folders of systems and servers, such as $RECYCLE.BIN and @eaDir.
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
	keep, err := opts.matcher(ctx)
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
func (o ListOptions) matcher(ctx context.Context) (func(prefix, name string) bool, error) {
	if o.Filter == "" && !o.VideosOnly {
		return nil, nil
	}
	var filter *glob
	if o.Filter != "" {
		var err error
		if filter, err = parseGlob(o.Filter); err != nil {
			return nil, err
		}
	}
	return func(prefix, name string) bool {
		if o.VideosOnly && (!medianame.IsVideo(name) || strings.HasPrefix(name, "._")) {
			return false
		}
		// One huge folder and an intricate filter must not outlast a cancelled call.
		return filter == nil || ctx.Err() == nil && filter.matches(prefix, name)
	}, nil
}

// enters reports whether the files in a subfolder may be listed.
func (o ListOptions) enters(folder string) bool {
	return !o.VideosOnly || medianame.Classify(folder+"/") != medianame.Litter
}
