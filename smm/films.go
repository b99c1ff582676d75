package smm

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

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

// readFilms works out which film each video is: by its .nfo, then by its name.
func (s *survey) readFilms(context string) {
	// One .nfo speaks for all the parts and versions beside it, so that they stay together.
	described, only := map[filmPlace]*nfo{}, map[string]bool{}
	first := map[string]filmKey{}
	for _, v := range s.videos {
		v.film = medianame.ParseFilm(context + v.path())
		key := keyOf(v.film)
		if v.nfo.kind == Movie && v.nfo.title != "" && v.film.Unsure == "" {
			described[filmPlace{v.dir, key}] = &v.nfo
		}
		if other, seen := first[v.dir]; seen {
			only[v.dir] = only[v.dir] && other == key && v.film.Unsure == ""
		} else {
			first[v.dir], only[v.dir] = key, true
		}
	}
	for _, v := range s.videos {
		n := described[filmPlace{v.dir, keyOf(v.film)}]
		if v.nfo.kind == Movie && v.nfo.title != "" {
			n = &v.nfo
		} else if n == nil && v.dir != "" && only[v.dir] {
			n = s.nfos[v.dir]
		}
		if v.described = n != nil && n.kind == Movie && n.title != ""; v.described {
			v.film.Title, v.film.Year, v.film.Unsure = n.title, cmp.Or(n.year, v.film.Year), ""
		}
		if v.claim, v.skip = (claim{}), ""; v.film.Unsure == "" {
			v.claim = newClaim(v.film.Title, v.film.Year)
		}
	}
}

// filmNFO returns what describes the folder's one film: its movie.nfo, or else the
// .nfo beside a video if all of them are that film.
func (s *survey) filmNFO() nfo {
	n := s.ownNFO()
	if n.kind == TVShow {
		n = nfo{}
	}
	if slices.ContainsFunc(s.videos, func(v *video) bool { return keyOf(v.film) != keyOf(s.videos[0].film) }) {
		return n
	}
	for _, v := range s.videos {
		if n.title == "" && v.nfo.kind == Movie {
			n.title, n.original, n.year = v.nfo.title, v.nfo.original, cmp.Or(n.year, v.nfo.year)
		}
		n.ids = firstIDs(n.ids, v.nfo.ids, wellFormed(v.film.IDs))
	}
	return n
}

// nameFilm gives the videos of a folder's one film their destinations.
func (s *survey) nameFilm(m Metadata, n naming) {
	stated := cmp.Or(m.Given.Title, s.ownNFO().title) != ""
	var placed []*video
	for _, v := range s.videos {
		if v.film.Unsure != "" && (!stated || len(s.videos) > 1 || isNumbered(medianame.ParseEpisode(v.path(), m.Title))) {
			v.skip = v.film.Unsure
		}
		if v.skip != "" {
			continue
		}
		v.film.Title, v.film.Year, v.film.IDs = m.Title, cmp.Or(m.Year, v.film.Year), medianame.ParseFolder(filepath.Base(s.dir)).IDs
		if s.anchored[v.dir] {
			v.toDir = v.dir
		} else if len(s.videos) == 1 {
			v.home = v.dir
		}
		placed = append(placed, v)
	}
	nameFilmFiles(placed, n)
}

// nameLooseFilms sends each film to a folder of its own, within whatever folder
// groups it with others, such as "Kids" or "Alien Collection".
func (s *survey) nameLooseFilms(n naming) {
	folders := s.filmFolders()
	var placed []*video
	groups := map[filmPlace][]*video{}
	for _, v := range s.videos {
		if v.film.Unsure != "" || v.film.Year == 0 {
			v.skip = cmp.Or(v.film.Unsure, "the name has no year, so it may not be a film; add the year, or give it a folder and recognize that")
			continue
		}
		place := filmPlace{v.climb(folders), keyOf(v.film)}
		placed, groups[place] = append(placed, v), append(groups[place], v)
	}
	for place, group := range groups {
		film, name, err := n.filmFolder(place.dir, group)
		for _, v := range group {
			v.film.Title, v.film.IDs = film.Title, film.IDs
			switch {
			case err != nil:
				v.skip = "it " + err.Error()
			case s.anchored[v.home]:
				// Its extras and subtitles would be left behind, so it keeps its folder.
				v.toDir, v.film.IDs = v.home, folders[v.home].IDs
			default:
				s.sendTo(v, place.dir, name)
			}
		}
	}
	nameFilmFiles(placed, n)
}

// A filmFolder is what a subfolder's name says, and how that fits what it holds.
type filmFolder struct {
	medianame.Folder
	first   filmKey
	several bool // it holds other videos than that film's
	named   bool // for a film in it, year and all
	disc    bool // such as "CD1"
}

func (s *survey) filmFolders() map[string]*filmFolder {
	folders := map[string]*filmFolder{}
	for _, v := range s.videos {
		key := keyOf(v.film)
		for dir, name := range upward(v.dir) {
			f := folders[dir]
			if f == nil {
				f = &filmFolder{Folder: medianame.ParseFolder(name), first: key}
				f.disc = v.film.Part > 0 && medianame.ParseFilm(name+"/film.mkv").Part > 0
				folders[dir] = f
			}
			f.several = f.several || key != f.first
			f.named = f.named || f.Year != 0 && key == filmKey{medianame.Key(f.Title), f.Year}
		}
	}
	return folders
}

// climb returns the nearest folder above a video that is not one film's. On the way
// it notes the film's own folder, and takes the title as that spells it.
func (v *video) climb(folders map[string]*filmFolder) string {
	key := keyOf(v.film)
	for dir := range upward(v.dir) {
		f := folders[dir]
		sameTitle := medianame.Key(f.Title) == key.title
		switch {
		case f.disc:
		case f.named && (!sameTitle || f.Year != key.year): // it has strayed into another film's
		case f.named, !f.several && (sameTitle || f.Year != 0 && v.home == ""):
			v.home, v.film.IDs = dir, firstIDs(v.film.IDs, f.IDs)
			if f.named && !v.described && f.Title != strings.ToLower(f.Title) {
				v.film.Title = f.Title
			}
		default:
			return dir
		}
	}
	return ""
}

// filmFolder returns the one spelling and the one folder for all of a film's files.
// A folder that one of them has, and that is right already, wins.
func (n naming) filmFolder(dir string, group []*video) (film medianame.Folder, name string, err error) {
	// Capitals sort first, and any order will do that the files' names do not change.
	slices.SortFunc(group, func(a, b *video) int {
		return cmp.Or(strings.Compare(a.film.Title, b.film.Title), strings.Compare(a.home, b.home))
	})
	for _, v := range group {
		own := medianame.Folder{Title: v.film.Title, Year: v.film.Year, IDs: v.film.IDs}
		current := strings.TrimSuffix(strings.TrimPrefix(v.home, dir), "/")
		if name, err := n.choose(current, func(s medianame.Scheme) (string, error) { return s.FolderName(own) }); err == nil && name == current {
			own.IDs = medianame.ParseFolder(name).IDs
			return own, name, nil
		}
		film = medianame.Folder{Title: cmp.Or(film.Title, own.Title), Year: own.Year, IDs: firstIDs(film.IDs, own.IDs)}
	}
	name, err = n.scheme.FolderName(film)
	film.IDs = medianame.ParseFolder(name).IDs
	return film, name, err
}

func nameFilmFiles(placed []*video, n naming) {
	labelled := tellApart(placed, func(v *video) (what, version string) {
		return strings.TrimSpace(titled(v.film.Title, v.film.Year)+" "+v.film.Edition) + partOf(v.film.Part), v.film.Version
	})
	for _, v := range placed {
		f := v.film
		if !labelled[v] {
			f.Version = ""
		}
		v.name(n.only(f.Edition+f.Version != ""), func(s medianame.Scheme) (string, error) { return s.FilmStem(f, v.reserve()) })
	}
}
