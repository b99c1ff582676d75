// Package name is the third stage of a suggestion. It gives each identified video the
// path that it should have. Of the disk it knows only which folders the scan found.
package name

import (
	"path"
	"path/filepath"
	"strings"

	"github.com/folderkit/folderkit/smm/disk"
	"github.com/folderkit/folderkit/smm/internal/fact"
	"github.com/folderkit/folderkit/smm/internal/identify"
	"github.com/folderkit/folderkit/smm/internal/scan"
	"github.com/folderkit/folderkit/smm/internal/skip"
	"github.com/folderkit/folderkit/smm/medianame"
)

// Options say how names are written.
type Options struct {
	Scheme        medianame.Scheme // "" for the one that the folder shows
	EpisodeFormat *medianame.EpisodeFormat
	FilmFormat    *medianame.FilmFormat

	RenameFolder bool // the media folder is about to get [Plan.FolderName]
	OnlyIncoming bool // the folder's own videos stay, and are left out of the plan
}

// A Plan is the paths that a folder's videos should have.
type Plan struct {
	Wanted     []Wanted
	Strays     []identify.Stray
	Passed     []skip.File // what the scan left out
	FolderName string      // for the media folder, which may have it already; "" if there is none to give
}

// Wanted is a video and its new path, or why it has none.
type Wanted struct {
	*identify.Item
	ToDir, ToStem string
	ArtworkFrom   string // the folder whose artwork goes where the video goes, or ""
	Skip          skip.Why

	film medianame.Film // as it is to be written
}

// InPlace reports whether the video has its path already.
func (v *Wanted) InPlace() bool { return v.ToDir == v.Dir && v.ToStem == v.Stem }

// Moves reports whether the video is to get another path.
func (v *Wanted) Moves() bool { return v.Skip.None() && !v.InPlace() }

// skip keeps the first reason that is given.
func (v *Wanted) skip(why skip.Why) {
	if v.Skip.None() {
		v.Skip = why
	}
}

// A namer names the videos of one folder.
type namer struct {
	identify.Result
	naming
	tree       *scan.Tree
	folderName string // that the media folder will have
}

// Paths returns the path that each video should have.
func Paths(tree *scan.Tree, result identify.Result, o Options) Plan {
	n := &namer{Result: result, naming: naming{scheme: o.Scheme}, tree: tree, folderName: filepath.Base(tree.Dir)}
	if o.Scheme == "" {
		n.naming = naming{scheme: shownScheme(tree), others: medianame.Schemes()}
	}
	plan := Plan{FolderName: n.ownFolder(), Wanted: make([]Wanted, 0, len(result.Items))}
	if o.RenameFolder && plan.FolderName != "" {
		n.folderName = plan.FolderName
	}
	if !o.OnlyIncoming {
		plan.Strays, plan.Passed = result.Strays, tree.Passed
	}
	known := make([]*Wanted, 0, len(result.Items))
	for _, it := range result.Items {
		if o.OnlyIncoming && !it.Incoming {
			continue
		}
		plan.Wanted = append(plan.Wanted, Wanted{Item: it, Skip: it.Doubt})
		if it.Doubt.None() {
			known = append(known, &plan.Wanted[len(plan.Wanted)-1])
		}
	}
	switch result.Type {
	case fact.TVShow:
		n.episodes(known)
	case fact.Movie:
		n.film(known)
	case fact.Movies:
		n.looseFilms(known)
	}
	return plan
}

// ownFolder returns the name that the media folder should have, or "".
func (n *namer) ownFolder() string {
	switch {
	case n.Type != fact.TVShow && n.Type != fact.Movie, n.InDoubt:
		return ""
	case identify.IsHeap(n.Folder.Title) && n.Folder.Year == 0 && n.Given.Title == "":
		return ""
	case n.Season != fact.NoSeason && n.Type == fact.TVShow:
		return n.scheme.SeasonFolder(n.Season)
	}
	f := medianame.Folder{Title: n.Title, Year: n.Year, IDs: n.IDs}
	// A name holds one ID, and the one that it has is as good as any other.
	if own := n.Folder.IDs; own != (medianame.IDs{}) && own.Or(n.IDs) == n.IDs {
		f.IDs = own
	}
	name, _ := n.folder(n.folderName, f)
	return name
}

// sendTo sets a video's new folder, spelled as the disk has it if it exists.
func (n *namer) sendTo(v *Wanted, dir string) {
	var usable bool
	v.ToDir, usable = n.tree.Place(dir)
	if !usable {
		v.skip(skip.NameTaken.Because("it belongs in %s, which is taken by something other than a folder that can be read", disk.Quote(strings.TrimSuffix(dir, "/"))))
	}
}

// name sets the video's new stem, or says why it cannot have one.
func (v *Wanted) name(n naming, write func(s medianame.Scheme, reserve int) (string, error)) {
	reserve := v.reserve()
	fitted := func(s medianame.Scheme) (string, error) { return write(s, reserve) }
	var err error
	v.ToStem, err = n.choose(v.Stem, fitted)
	// Loose tracks need room only if the video moves, since otherwise they stay.
	if v.Tracks != nil && !v.InPlace() {
		for _, track := range v.Tracks {
			reserve = max(reserve, len(track.Suffix))
		}
		v.ToStem, err = n.choose(v.Stem, fitted)
	}
	if err != nil {
		v.skip(skip.Unnameable.Because("it %v", err))
	}
}

// reserve is the longest ending among the video's files and sidecars.
func (v *Wanted) reserve() (n int) {
	for _, e := range v.Files {
		n = max(n, len(path.Ext(e.Name)))
	}
	for _, s := range v.Sidecars {
		n = max(n, len(s.Suffix))
	}
	return n
}
