// Package identify is the second stage of a suggestion. From a scanned tree and what
// callers and a catalogue say, it works out what a folder holds, and for each video what
// it is or why that is in doubt. It knows nothing of new names.
package identify

import (
	"path/filepath"

	"github.com/folderkit/folderkit/smm/disk"
	"github.com/folderkit/folderkit/smm/internal/fact"
	"github.com/folderkit/folderkit/smm/internal/scan"
	"github.com/folderkit/folderkit/smm/internal/skip"
	"github.com/folderkit/folderkit/smm/medianame"
)

// Given is what callers have said of a folder. Zero fields say nothing.
type Given struct {
	Type     fact.Type
	Title    string
	Year     int
	IDs      medianame.IDs
	Aliases  []string
	Episodes []fact.Episode // in order
	Files    map[string]GivenFile
}

// A GivenFile is the episodes that a caller said a file holds.
type GivenFile struct {
	Season   int
	Episodes []int
	As       string // the path that the file had then
}

// A Work is the show, the film or the collection that a folder holds.
type Work struct {
	Type    fact.Type // "" if nothing shows it
	Title   string
	Year    int
	IDs     medianame.IDs
	Aliases []string // what the files call it, where that is not Title

	Given   Given
	Catalog []fact.Episode // in order
}

// A Kind says what a video is.
type Kind int

// The kinds of video.
const (
	Unknown Kind = iota // or another show's or film's
	Episode
	Film
)

// An Item is a video and what it is.
type Item struct {
	*scan.Video
	Kind    Kind
	Episode medianame.Episode
	Film    medianame.Film
	Doubt   skip.Why // why it has to keep its name
	Tracks  []Track

	// Title, Year and IDs are of the show or film to which [Loose] found it to belong.
	Title string
	Year  int
	IDs   medianame.IDs

	GivenAs   string // [GivenFile.As], if that placed it
	Described bool   // Film comes from an .nfo

	// Home is the subfolder that is its season's or its film's, or "". Group is the
	// nearest folder above a film that is not that film's.
	Home, Group string

	// Incoming is set for a download from another tree, whose Dir is absolute. Label is a
	// version that its new name must show.
	Incoming bool
	Label    string

	origin   *scan.Tree // of a loose item
	above    string     // the folders that count as evidence, its own included
	claim    claim
	disputed bool // its name contradicts its .nfo
}

// doubt keeps the first reason that is given, so the checks run from the most telling on.
func (it *Item) doubt(why skip.Why) {
	if it.Doubt.None() {
		it.Doubt = why
	}
}

// A Result is what each video of a folder is.
type Result struct {
	Work
	Items []*Item

	Folder  medianame.Folder // what the name of the show's or film's folder says
	Season  int              // if the media folder is one season of a show, else NoSeason
	InDoubt bool             // the videos do not bear the title out, so the folder keeps its name

	Strays []Stray // the tracks of no known video

	// Anchored are the subfolders that their films must not leave, because extras or
	// tracks of no known video lie below them.
	Anchored map[string]bool
}

// A Reader identifies the videos of one tree, and reads each name only once however often
// it is asked. It is not safe for concurrent use.
type Reader struct {
	tree    *scan.Tree
	folder  medianame.Folder // as Result.Folder
	season  int              // as Result.Season
	context string           // the folders above the tree that count as evidence

	episodeNames     []medianame.Episode // by video
	episodeNamesShow string              // the title with which they were read
	filmNames        []medianame.Film
	filmNamesContext string
}

// New returns a Reader of a tree.
func New(tree *scan.Tree) *Reader {
	above, own := disk.Split(tree.Dir)
	r := &Reader{tree: tree, folder: medianame.ParseFolder(own), season: fact.NoSeason, context: own + "/"}
	if !r.folder.IsSeason {
		return r
	}
	// The media folder may be only a season of the show whose folder it is in.
	show := medianame.ParseFolder(above)
	if r.folder.Title == "" || medianame.Key(r.folder.Title) == medianame.Key(show.Title) {
		r.folder, r.season, r.context = show, r.folder.Season, filepath.Base(above)+"/"+r.context
	}
	return r
}

// Videos says what each video is in a folder that holds w. Its result ends with copies of
// incoming, which are taken to be of w, and numbered together with the folder's own videos.
func (r *Reader) Videos(w Work, incoming ...*Item) Result {
	result := Result{Work: w, Folder: r.folder, Season: r.season}
	switch w.Type {
	case fact.TVShow:
		result.Items = r.episodes(w, incoming)
		result.InDoubt = r.doubtOthers(w, result.Items)
		r.matchTracks(&result)
		r.placeEpisodes(w, result.Items)
	case fact.Movie:
		result.Items = r.films(r.context)
		result.InDoubt = r.doubtOthers(w, result.Items) || disputed(result.Items) != nil
		r.matchTracks(&result)
		r.placeFilm(w, result.Items)
		result.Items = append(result.Items, incomingFilms(w, incoming)...)
	case fact.Movies:
		result.Items = r.films("")
		r.matchTracks(&result)
		placeLooseFilms(result.Items)
	default:
		result.Items = r.newItems("")
		for _, it := range result.Items {
			it.doubt(skip.Music.Because("it is in a folder of music, where nothing is renamed"))
		}
	}
	return result
}

func (r *Reader) newItems(context string) []*Item {
	items, all := make([]*Item, len(r.tree.Videos)), make([]Item, len(r.tree.Videos))
	var above string
	for i, v := range r.tree.Videos {
		if i == 0 || v.Dir != items[i-1].Dir {
			above = context + v.Dir
		}
		all[i].Video, all[i].above = v, above
		items[i] = &all[i]
	}
	return items
}
