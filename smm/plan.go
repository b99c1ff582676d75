package smm

import (
	"path/filepath"

	"github.com/folderkit/folderkit/smm/disk"
)

// A FolderPlan is what one folder holds, and what tidying it would change. Its paths
// are relative to Metadata.Folder.
type FolderPlan struct {
	Metadata Metadata
	Suggestion

	// NewName is set if the folder itself is to be renamed. The renames of its files
	// then give the names that suit it.
	NewName string

	// Shows are the folders of a [TVShows] library, in byte order. The library's own
	// plan renames nothing, and skips its loose videos and the shows that fail.
	Shows []FolderPlan

	// Lookup is the catalogue's answer about a show, if one was asked.
	Lookup ShowLookup

	// Err says why the folder cannot be tidied. If only its new name is refused, the
	// renames of its files still stand.
	Err error
}

// Totals count what a job changes and leaves.
type Totals struct {
	Folders int // shows, films and folders of films; a library counts as its shows
	Changed int // the Folders in which something changes
	Failed  int // the Folders that have an error

	Renames       int // without Sidecars
	Sidecars      int
	FolderRenames int

	Skipped int
	Doubts  int // the Skipped that are not routine
}

// Totals counts the folder and, for a library, its shows.
func (p FolderPlan) Totals() Totals {
	var t Totals
	t.Add(p)
	return t
}

// Add counts one more folder and, for a library, its shows.
func (t *Totals) Add(p FolderPlan) {
	if p.Metadata.Type != TVShows || p.Err != nil {
		t.Folders++
	}
	if p.Err != nil {
		t.Failed++
	}
	if p.changesItself() {
		t.Changed++
	}
	if p.NewName != "" {
		t.FolderRenames++
	}
	t.Renames += len(p.Renames)
	t.Sidecars += len(p.Sidecars)
	t.addSkips(p.Skipped)
	for _, show := range p.Shows {
		t.Add(show)
	}
}

func (t *Totals) addSkips(skipped []Skip) {
	t.Skipped += len(skipped)
	for _, s := range skipped {
		if !s.Routine() {
			t.Doubts++
		}
	}
}

// Changes reports whether anything is renamed, in the folder or in one of its shows.
func (p FolderPlan) Changes() bool { return p.Totals().Changed > 0 }

func (p FolderPlan) changesItself() bool { return len(p.Renames) > 0 || p.NewName != "" }

// AllRenames returns the renames of the folder and its shows, relative to the folder.
// They are the entries of the one task that tidies it.
func (p FolderPlan) AllRenames() []Rename {
	if len(p.Shows) == 0 {
		return p.Renames
	}
	renames := make([]Rename, 0, p.Totals().Renames)
	for _, show := range p.Shows {
		prefix := p.PathOf(show) + "/"
		for _, r := range show.Renames {
			renames = append(renames, Rename{From: prefix + r.From, To: prefix + r.To})
		}
	}
	return renames
}

// PathOf returns the folder of one of a library's shows, relative to the library.
func (p FolderPlan) PathOf(show FolderPlan) string {
	rel, _ := disk.Within(p.Metadata.Folder, show.Metadata.Folder)
	return filepath.ToSlash(rel)
}
