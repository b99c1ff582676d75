// Package scan is the first stage of a suggestion. It reads a folder once, and returns
// its videos, their sidecars and what its .nfo files say. It knows nothing of shows.
package scan

import (
	"iter"
	"path"
	"path/filepath"
	"strings"
	"time"

	"github.com/folderkit/folderkit/smm/disk"
	"github.com/folderkit/folderkit/smm/internal/skip"
)

// A Tree is one look at everything below a media folder. Its paths are relative to that
// folder with "/" between names. A folder's ends in "/", and the media folder's own is "".
//
// Later stages do not change it. Its methods ask the disk for the few facts that are too
// costly to have for every file, and are not safe for concurrent use.
type Tree struct {
	View *disk.View
	Dir  string // the media folder, absolute

	Folders    map[string]*Folder // those that were read
	Unreadable []string

	Videos []*Video    // those that may be episodes or films
	Passed []skip.File // the other videos, and the folders that were not entered
	Tracks []File      // subtitles and possible sound tracks that are no sidecars
	Songs  []string
	Links  []string // absolute
}

// A Folder is one folder of a tree.
type Folder struct {
	Entries []disk.Entry // in byte order
	NFO     *NFO         // its movie.nfo, or the media folder's tvshow.nfo; never nil
	Artwork []disk.Entry // its pictures, theme and .nfo files that are no sidecars

	// HasExtras is set if videos that a film must not be parted from lie in or below it.
	HasExtras bool

	alike map[string]bool // the looseKey of each entry
}

// A File is an entry and its folder.
type File struct {
	Dir string
	disk.Entry
}

// Path returns the file's path in its tree.
func (f File) Path() string { return f.Dir + f.Name }

// A Video is one episode or film on the disk.
type Video struct {
	Dir, Stem string
	Files     []disk.Entry // several if they differ only in their extension, and so share sidecars
	Sidecars  []disk.Sidecar
	NFO       *NFO // never nil
}

// Name returns the name of the video's first file.
func (v *Video) Name() string { return v.Files[0].Name }

// Path returns the path of the video's first file.
func (v *Video) Path() string { return v.Dir + v.Name() }

// noNFO says nothing, and is never written to.
var noNFO = &NFO{}

// Empty returns the tree of a folder that is still to be made.
func Empty(view *disk.View, dir string) *Tree {
	return &Tree{View: view, Dir: dir, Folders: map[string]*Folder{"": {NFO: noNFO}}}
}

// Top returns the media folder itself.
func (t *Tree) Top() *Folder { return t.Folders[""] }

// Abs returns a path as the system spells it. One that is absolute already, as a
// download's is, stays where it is.
func (t *Tree) Abs(rel string) string {
	rel = filepath.FromSlash(strings.TrimSuffix(rel, "/"))
	if filepath.IsAbs(rel) {
		return rel
	}
	return disk.Join(t.Dir, rel)
}

// Place returns the folder that a path leads to, spelled as the disk has it as far as it
// exists. It is not usable if anything but a folder that was read is in its way.
func (t *Tree) Place(dir string) (spelled string, usable bool) {
	if t.Folders[dir] != nil {
		return dir, true
	}
	parent, name := path.Split(dir[:len(dir)-1])
	parent, usable = t.Place(parent)
	spelled = parent + name + "/"
	if !usable || t.Folders[spelled] != nil || !t.Folders[parent].mayHold(name) {
		return spelled, usable
	}
	e, err := t.View.Find(t.Abs(parent), name)
	if e.Kind == 0 {
		return spelled, err == nil
	}
	spelled = parent + e.Name + "/"
	return spelled, t.Folders[spelled] != nil
}

// mayHold spares asking the disk about a name that nothing in the folder resembles.
func (f *Folder) mayHold(name string) bool {
	if f == nil {
		return false
	}
	if f.alike == nil {
		f.alike = map[string]bool{}
		for _, e := range f.Entries {
			f.alike[looseKey(e.Name)] = true
		}
	}
	return f.alike[looseKey(name)]
}

func looseKey(name string) string { return disk.Fold(disk.Retyped(name)) }

// ModTime returns when a file was last written, or the zero time if that cannot be told.
func (t *Tree) ModTime(rel string) time.Time {
	info, _ := t.View.FS().Stat(t.Abs(rel))
	return info.ModTime
}

// ReadNFO returns what an .nfo file says. One that cannot be read says nothing.
func (t *Tree) ReadNFO(rel string) NFO {
	data, _ := t.View.FS().ReadFile(t.Abs(rel), maxNFO)
	return parseNFO(data)
}

// Upward yields a subfolder and those above it, with their names, short of the media folder.
func Upward(dir string) iter.Seq2[string, string] {
	return func(yield func(dir, name string) bool) {
		for dir != "" {
			above, name := path.Split(dir[:len(dir)-1])
			if !yield(dir, name) {
				return
			}
			dir = above
		}
	}
}
