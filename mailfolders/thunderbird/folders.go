package thunderbird

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/folderkit/folderkit/mailfolders"
	"github.com/folderkit/folderkit/mailfolders/internal/imaplayout"
)

// A folder "A/B" has its mail in "A.sbd/B", and its summary in "A.sbd/B.msf".
const (
	summarySuffix  = ".msf"
	childrenSuffix = ".sbd/"
)

// unknownDelimiter is noted for a folder that the server has not listed yet.
const unknownDelimiter = '^'

// A reader turns one account's entries into folders.
type reader struct {
	account
	// entries are by the path of the folder's mail file, from the account's folder.
	entries map[string]*entry
	// files are the names in each folder on disk that has been looked into.
	files   map[string]map[string]bool
	listing mailfolders.Listing
}

func (a account) list(ctx context.Context, cache []entry, counts bool) (mailfolders.Listing, error) {
	r := &reader{account: a, entries: a.ownEntries(cache), files: map[string]map[string]bool{}}
	if len(r.entries) > mailfolders.MaxFolders {
		return mailfolders.Listing{}, mailfolders.ErrTooMany
	}
	var files []string
	for _, file := range slices.Sorted(maps.Keys(r.entries)) {
		if err := ctx.Err(); err != nil {
			return mailfolders.Listing{}, err
		}
		if r.isFolder(file) {
			files = append(files, file)
		}
	}
	if a.kind == "imap" {
		r.addIMAP(files, counts)
	} else {
		r.addLocal(files, counts)
	}
	if len(r.listing.Folders) == 0 {
		none := errors.New("the profile has no folders of this account yet; open it in Thunderbird, and wait a minute")
		return mailfolders.Listing{}, cmp.Or(append(r.listing.Gaps, none)...)
	}
	return r.listing, nil
}

// ownEntries picks out the account's entries. A profile that has moved keeps its
// old ones, which serve until Thunderbird has made new ones.
func (a account) ownEntries(cache []entry) map[string]*entry {
	resolved, _ := filepath.EvalSymlinks(a.dir)
	entries := map[string]*entry{}
	// From the least likely place to the likeliest, which replaces the others.
	for i, dir := range []string{"/" + a.relativeDir, a.recordedDir, resolved, a.dir} {
		dir = strings.TrimSuffix(withSlashes(dir), "/") + "/"
		if dir == "/" {
			continue
		}
		for j, e := range cache {
			before, file, found := strings.Cut(e.key, dir)
			if found && (before == "" || i == 0) && filepath.IsLocal(path.Dir(file)) {
				entries[strings.TrimSuffix(file, summarySuffix)] = &cache[j]
			}
		}
	}
	return entries
}

func (r *reader) isFolder(file string) bool {
	switch e := r.entries[file]; {
	case !r.exists(file) && !r.exists(file+summarySuffix): // removed behind Thunderbird's back
		return false
	case e.garbled:
		r.missing(file, "its entry in "+cacheFile+" cannot be read")
		return false
	case e.has(savedSearch):
		return false
	case r.kind == "imap" && !e.has(onIMAPServer): // such as a Junk that was never made
		return false
	}
	return true
}

func (r *reader) missing(file, reason string) {
	r.listing.Gaps = append(r.listing.Gaps, fmt.Errorf("the folder that Thunderbird keeps in %q is missing: %s", file, reason))
}

// exists reads each folder on disk once, which is far less than a look at each file.
func (r *reader) exists(file string) bool {
	dir, name := path.Split(file)
	names, read := r.files[dir]
	if !read {
		found, err := os.ReadDir(filepath.Join(r.dir, dir))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			r.listing.Gaps = append(r.listing.Gaps, fmt.Errorf("some folders are missing: %w", err))
		}
		names = make(map[string]bool, len(found))
		for _, f := range found {
			names[fileKey(f.Name())] = true
		}
		r.files[dir] = names
	}
	return names[fileKey(name)]
}

// fileKey hides that some of macOS's disks decompose the names that they are given.
func fileKey(name string) string { return norm.NFC.String(name) }

// addIMAP gives the folders the paths that the imap source would.
func (r *reader) addIMAP(files []string, counts bool) {
	usual := r.usualDelimiter(files)
	mailboxes := make([]imaplayout.Mailbox, len(files))
	for i, file := range files {
		e := r.entries[file]
		mailboxes[i] = imaplayout.Mailbox{Name: e.OnlineName, Delimiter: cmp.Or(e.delimiter(), usual), Role: e.role(), Container: e.has(unselectable)}
	}
	layout := imaplayout.Guess(mailboxes)
	if r.namespaces != nil {
		for i := range r.namespaces {
			r.namespaces[i].Delimiter = usual
		}
		layout = imaplayout.New(r.namespaces)
	}
	for i, file := range files {
		e := r.entries[file]
		f, shown := layout.Place(mailboxes[i])
		if e.OnlineName == "" {
			r.missing(file, "its name is not noted; open it in Thunderbird")
		}
		// A folder that was never opened claims to be empty.
		if c := e.counts(); counts && c != nil && (c.Total > 0 || e.NextUID > 0) {
			f.Counts = c
		}
		if shown {
			r.listing.Folders = append(r.listing.Folders, f)
		}
	}
}

func (r *reader) usualDelimiter(files []string) string {
	for _, file := range files {
		if delimiter := r.entries[file].delimiter(); delimiter != "" {
			return delimiter
		}
	}
	return "/"
}

func (e *entry) delimiter() string {
	if e.Delimiter <= 0 || e.Delimiter == unknownDelimiter {
		return ""
	}
	return string(e.Delimiter)
}

func (r *reader) addLocal(files []string, counts bool) {
	for _, file := range files {
		names, known := r.localPath(file)
		if !known {
			r.missing(file, "its name is not noted; open it in Thunderbird")
			continue
		}
		f := mailfolders.Folder{Path: names, Role: r.entries[file].role()}
		if counts {
			f.Counts = r.localCounts(file)
		}
		r.listing.Folders = append(r.listing.Folders, f)
	}
}

// hashed matches the file name that Thunderbird makes of a long or odd name.
var hashed = regexp.MustCompile(`[0-9a-f]{8}$`)

// localPath returns the names of a folder's ancestors, and then its own.
func (r *reader) localPath(file string) (names []string, known bool) {
	ancestor := ""
	for name := range strings.SplitSeq(file, childrenSuffix) {
		ancestor += name
		if e := r.entries[ancestor]; e != nil && e.Name != "" {
			name = e.Name
		} else if hashed.MatchString(name) {
			return nil, false
		}
		names = append(names, name)
		ancestor += childrenSuffix
	}
	return names, true
}

// localCounts is nil for mail that was copied in, and not yet read by
// Thunderbird: it claims to be empty.
func (r *reader) localCounts(file string) *mailfolders.Counts {
	e := r.entries[file]
	c := e.counts()
	switch {
	case c == nil, !r.exists(file + summarySuffix):
		return nil
	case c.Total > 0:
		return c
	case r.kind != "none" && r.kind != "pop3": // The server may not have been asked yet.
		return nil
	}
	info, err := os.Stat(filepath.Join(r.dir, file))
	if err == nil && !info.IsDir() && info.Size() > 0 && e.ExpungedBytes == 0 {
		return nil
	}
	return c
}
