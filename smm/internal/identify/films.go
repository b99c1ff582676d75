package identify

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/folderkit/folderkit/smm/disk"
	"github.com/folderkit/folderkit/smm/internal/fact"
	"github.com/folderkit/folderkit/smm/internal/scan"
	"github.com/folderkit/folderkit/smm/internal/skip"
	"github.com/folderkit/folderkit/smm/medianame"
)

// A filmKey is equal for the files of one film.
type filmKey struct {
	title string
	year  int
}

func keyOf(f medianame.Film) filmKey { return filmKey{medianame.Key(f.Title), f.Year} }

// A filmPlace is the files of one film in one folder.
type filmPlace struct {
	dir string
	filmKey
}

// films reads each video as a film: by its .nfo, then by its name.
func (r *Reader) films(context string) []*Item {
	items := r.newItems(context)
	if r.filmNames == nil || r.filmNamesContext != context {
		r.filmNames, r.filmNamesContext = make([]medianame.Film, len(items)), context
		for i, it := range items {
			r.filmNames[i] = medianame.ParseFilm(it.above + it.Name())
		}
	}
	// One .nfo speaks for all of a film's parts and versions, so that they stay together.
	// With no year, only the parts beside it are surely that film.
	scope := func(it *Item) filmPlace {
		if it.Film.Year != 0 {
			return filmPlace{filmKey: keyOf(it.Film)}
		}
		return filmPlace{it.Dir, keyOf(it.Film)}
	}
	described, only := map[filmPlace]*scan.NFO{}, map[string]bool{}
	first := map[string]filmKey{}
	for i, it := range items {
		it.Film = r.filmNames[i]
		key := keyOf(it.Film)
		if it.NFO.Kind == fact.Movie && it.NFO.Title != "" && it.Film.Unsure == "" {
			described[scope(it)] = it.NFO
		}
		if other, seen := first[it.Dir]; seen {
			only[it.Dir] = only[it.Dir] && other == key && it.Film.Unsure == ""
		} else {
			first[it.Dir], only[it.Dir] = key, true
		}
	}
	for _, it := range items {
		var n *scan.NFO
		if it.Film.Year != 0 || it.Film.Part != 0 {
			n = described[scope(it)]
		}
		if it.NFO.Kind == fact.Movie && it.NFO.Title != "" {
			n = it.NFO
		} else if n == nil && it.Dir != "" && only[it.Dir] {
			n = r.tree.Folders[it.Dir].NFO
		}
		if it.Described = n != nil && n.Kind == fact.Movie && n.Title != ""; it.Described {
			// Titles differ by language, but another year means that a server matched the wrong film, or the name is wrong.
			if it.disputed = n.Year != 0 && it.Film.Year != 0 && !sameYear(n.Year, it.Film.Year); it.disputed {
				it.doubt(skip.Contradiction.Because("its .nfo says %s and its name %s; correct the one that is wrong", fact.Titled(n.Title, n.Year), fact.Titled(it.Film.Title, it.Film.Year)))
			}
			it.Film.Title, it.Film.Year, it.Film.Unsure = n.Title, cmp.Or(n.Year, it.Film.Year), ""
		}
		if it.Film.Unsure == "" {
			it.claim = newClaim(it.Film.Title, it.Film.Year)
		}
	}
	return items
}

// filmNFO returns what describes the folder's one film: its movie.nfo, or else the
// .nfo beside a video if all of them are that film.
func (r *Reader) filmNFO(items []*Item) scan.NFO {
	n := r.ownNFO(fact.Movie)
	if slices.ContainsFunc(items, func(it *Item) bool { return keyOf(it.Film) != keyOf(items[0].Film) }) {
		return n
	}
	for _, it := range items {
		if n.Title == "" && it.NFO.Kind == fact.Movie {
			n.Title, n.Original, n.Year = it.NFO.Title, it.NFO.Original, cmp.Or(n.Year, it.NFO.Year)
		}
		n.IDs = n.IDs.Or(it.NFO.IDs).Or(it.Film.IDs.WellFormed())
	}
	return n
}

func disputed(items []*Item) *Item {
	if i := slices.IndexFunc(items, func(it *Item) bool { return it.disputed }); i >= 0 {
		return items[i]
	}
	return nil
}

// A filmFolder is what a subfolder's name says, and how that fits what it holds.
type filmFolder struct {
	medianame.Folder
	first   filmKey
	several bool // it holds other videos than that film's
	disc    bool // such as "CD1"
}

var spanOfYears = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\b(19|20)\d\d ?- ?(19|20)\d\d\b`) })

func filmFolders(items []*Item) map[string]*filmFolder {
	folders := map[string]*filmFolder{}
	for _, it := range items {
		key := keyOf(it.Film)
		for dir, name := range scan.Upward(it.Dir) {
			f := folders[dir]
			if f == nil {
				f = &filmFolder{Folder: medianame.ParseFolder(name), first: key}
				f.disc = it.Film.Part > 0 && medianame.ParseFilm(name+"/film.mkv").Part > 0
				if spanOfYears().MatchString(name) {
					f.Year = 0 // a collection's, not a film's
				}
				folders[dir] = f
			}
			f.several = f.several || key != f.first
		}
	}
	return folders
}

// climb returns the nearest folder above a video that is not one film's. On the way
// it notes the film's own folder, and takes the title as that spells it.
func (it *Item) climb(folders map[string]*filmFolder) string {
	key := keyOf(it.Film)
	for dir := range scan.Upward(it.Dir) {
		f := folders[dir]
		sameTitle := medianame.Key(f.Title) == key.title
		switch {
		case f.disc:
		case f.IsSeason && f.Title == "":
			it.Doubt = skip.Contradiction.Because("it is in a season's folder, so it is not a film")
			return dir
		case sameTitle && f.Year == key.year:
			it.Home, it.Film.IDs = dir, it.Film.IDs.Or(f.IDs)
			it.spellLike(f.Title)
		case !f.several && (sameTitle && f.Year == 0 || it.Described && it.Home == "" && f.Year == key.year):
			it.Home, it.Film.IDs = dir, it.Film.IDs.Or(f.IDs)
		case f.Year != 0 && it.Home == "":
			it.Doubt = skip.Contradiction.Because("it is named %s, and its folder %s; correct one, or tidy that folder by itself", fact.Titled(it.Film.Title, it.Film.Year), fact.Titled(f.Title, f.Year))
			return dir
		default:
			return dir
		}
	}
	return ""
}

func (it *Item) spellLike(folderTitle string) {
	if !it.Described && folderTitle != strings.ToLower(folderTitle) {
		it.Film.Title = folderTitle
	}
}

// placeFilm makes the videos of a folder's one film that film, or doubts them.
func (r *Reader) placeFilm(w Work, items []*Item) {
	disputed := disputed(items)
	for _, it := range items {
		if it.Film.Unsure != "" && (!r.isStated(w) || len(items) > 1 || IsNumbered(medianame.ParseEpisode(it.Path(), w.Title))) {
			it.Doubt = skip.Why{Code: skip.Unrecognized, Reason: it.Film.Unsure}
		}
		if disputed != nil {
			it.doubt(skip.Contradiction.Because("which film this is stays open while %s and its .nfo disagree", disk.Quote(disputed.Path())))
		}
		if it.Doubt.None() {
			it.Kind, it.Film.Title, it.Film.Year = Film, w.Title, cmp.Or(w.Year, it.Film.Year)
		}
	}
}

// placeLooseFilms finds each film's own folder, and the one that groups it with others,
// such as "Kids" or "Alien Collection".
func placeLooseFilms(items []*Item) {
	folders := filmFolders(items)
	for _, it := range items {
		if it.Film.Unsure != "" || it.Film.Year == 0 {
			it.Doubt = skip.Why{Code: skip.Unrecognized, Reason: cmp.Or(it.Film.Unsure, "the name has no year after a title, so it may not be a film; add the year, or give it a folder and recognize that")}
			continue
		}
		it.Group = it.climb(folders)
		if it.Doubt.None() {
			it.Kind = Film
		}
	}
}
