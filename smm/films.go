package smm

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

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
	// One .nfo speaks for all of a film's parts and versions, so that they stay together.
	// With no year, only the parts beside it are surely that film.
	scope := func(v *video) filmPlace {
		if v.film.Year != 0 {
			return filmPlace{filmKey: keyOf(v.film)}
		}
		return filmPlace{v.dir, keyOf(v.film)}
	}
	described, only := map[filmPlace]*nfo{}, map[string]bool{}
	first := map[string]filmKey{}
	for _, v := range s.videos {
		v.film = medianame.ParseFilm(context + v.path())
		key := keyOf(v.film)
		if v.nfo.kind == Movie && v.nfo.title != "" && v.film.Unsure == "" {
			described[scope(v)] = v.nfo
		}
		if other, seen := first[v.dir]; seen {
			only[v.dir] = only[v.dir] && other == key && v.film.Unsure == ""
		} else {
			first[v.dir], only[v.dir] = key, true
		}
	}
	for _, v := range s.videos {
		var n *nfo
		if v.film.Year != 0 || v.film.Part != 0 {
			n = described[scope(v)]
		}
		if v.nfo.kind == Movie && v.nfo.title != "" {
			n = v.nfo
		} else if n == nil && v.dir != "" && only[v.dir] {
			n = s.nfos[v.dir]
		}
		v.claim, v.skip = claim{}, ""
		if v.described = n != nil && n.kind == Movie && n.title != ""; v.described {
			// Titles differ by language, but another year means that a server matched the wrong film, or the name is wrong.
			if v.disputed = n.year != 0 && v.film.Year != 0 && !sameYear(n.year, v.film.Year); v.disputed {
				v.skip = fmt.Sprintf("its .nfo says %s and its name %s; correct the one that is wrong", titled(n.title, n.year), titled(v.film.Title, v.film.Year))
			}
			v.film.Title, v.film.Year, v.film.Unsure = n.title, cmp.Or(n.year, v.film.Year), ""
		}
		if v.film.Unsure == "" {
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

func (s *survey) disputed() *video {
	if i := slices.IndexFunc(s.videos, func(v *video) bool { return v.disputed }); i >= 0 {
		return s.videos[i]
	}
	return nil
}

// nameFilm gives the videos of a folder's one film their destinations.
func (s *survey) nameFilm(m Metadata, n naming) {
	stated := cmp.Or(m.Given.Title, s.ownNFO().title) != ""
	disputed := s.disputed()
	var placed []*video
	for _, v := range s.videos {
		if disputed != nil && v.skip == "" {
			v.skip = fmt.Sprintf("which film this is stays open while %s and its .nfo disagree", Quote(disputed.path()))
		}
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
	s.checkSubtitles(placed)
}

// nameLooseFilms sends each film to a folder of its own, within whatever folder
// groups it with others, such as "Kids" or "Alien Collection".
func (s *survey) nameLooseFilms(n naming) {
	folders := s.filmFolders()
	var placed []*video
	groups := map[filmPlace][]*video{}
	for _, v := range s.videos {
		if v.film.Unsure != "" || v.film.Year == 0 {
			v.skip = cmp.Or(v.film.Unsure, "the name has no year after a title, so it may not be a film; add the year, or give it a folder and recognize that")
			continue
		}
		place := filmPlace{v.climb(folders), keyOf(v.film)}
		if v.skip == "" {
			placed, groups[place] = append(placed, v), append(groups[place], v)
		}
	}
	for place, group := range groups {
		shared, sharedName, err := n.filmFolder(place.dir, group)
		for _, v := range group {
			film, name, settled := n.rightFolder(place.dir, v)
			if !settled {
				film, name = shared, sharedName
			}
			v.film.Title, v.film.IDs = film.Title, film.IDs
			switch {
			case err != nil:
				v.skip = "it " + err.Error()
			case s.anchored[v.home]:
				// Its extras and subtitles would be left behind, so it keeps its folder.
				v.toDir, v.film.IDs = v.home, folders[v.home].IDs
			default:
				// A folder that is there already spells the title, as it will from now on.
				if s.sendTo(v, place.dir, name); v.toDir != place.dir+name+"/" {
					v.spellLike(medianame.ParseFolder(v.toDir).Title)
				}
			}
		}
	}
	nameFilmFiles(placed, n)
	s.checkSubtitles(placed)
}

// A filmFolder is what a subfolder's name says, and how that fits what it holds.
type filmFolder struct {
	medianame.Folder
	first   filmKey
	several bool // it holds other videos than that film's
	disc    bool // such as "CD1"
}

var spanOfYears = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\b(19|20)\d\d ?- ?(19|20)\d\d\b`) })

func (s *survey) filmFolders() map[string]*filmFolder {
	folders := map[string]*filmFolder{}
	for _, v := range s.videos {
		key := keyOf(v.film)
		for dir, name := range upward(v.dir) {
			f := folders[dir]
			if f == nil {
				f = &filmFolder{Folder: medianame.ParseFolder(name), first: key}
				f.disc = v.film.Part > 0 && medianame.ParseFilm(name+"/film.mkv").Part > 0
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
func (v *video) climb(folders map[string]*filmFolder) string {
	key := keyOf(v.film)
	for dir := range upward(v.dir) {
		f := folders[dir]
		sameTitle := medianame.Key(f.Title) == key.title
		switch {
		case f.disc:
		case f.IsSeason && f.Title == "":
			v.skip = "it is in a season's folder, so it is not a film"
			return dir
		case sameTitle && f.Year == key.year:
			v.home, v.film.IDs = dir, firstIDs(v.film.IDs, f.IDs)
			v.spellLike(f.Title)
		case !f.several && (sameTitle && f.Year == 0 || v.described && v.home == "" && f.Year == key.year):
			v.home, v.film.IDs = dir, firstIDs(v.film.IDs, f.IDs)
		case f.Year != 0 && v.home == "":
			v.skip = fmt.Sprintf("it is named %s, and its folder %s; correct one, or tidy that folder by itself", titled(v.film.Title, v.film.Year), titled(f.Title, f.Year))
			return dir
		default:
			return dir
		}
	}
	return ""
}

func (v *video) spellLike(folderTitle string) {
	if !v.described && folderTitle != strings.ToLower(folderTitle) {
		v.film.Title = folderTitle
	}
}

// filmFolder returns the one spelling and the one folder for a film's loose files.
// A folder that one of them has, and that is right already, wins.
func (n naming) filmFolder(dir string, group []*video) (film medianame.Folder, name string, err error) {
	// Among equals, any order will do that renaming the files does not change.
	slices.SortFunc(group, func(a, b *video) int {
		return cmp.Or(plainness(a.film.Title)-plainness(b.film.Title), strings.Compare(a.film.Title, b.film.Title), strings.Compare(a.home, b.home))
	})
	for _, v := range group {
		if own, name, ok := n.rightFolder(dir, v); ok {
			return own, name, nil
		}
		film = medianame.Folder{Title: cmp.Or(film.Title, v.film.Title), Year: v.film.Year, IDs: firstIDs(film.IDs, v.film.IDs)}
	}
	if !strings.Contains(group[0].stem, " ") && !group[0].described {
		film.Title = capitalized(film.Title)
	}
	name, err = n.scheme.FolderName(film)
	film.IDs = medianame.ParseFolder(name).IDs
	return film, name, err
}

// rightFolder reports whether a film has a folder in dir whose name is right already.
func (n naming) rightFolder(dir string, v *video) (film medianame.Folder, name string, ok bool) {
	if v.home == "" {
		return film, "", false
	}
	current := strings.TrimSuffix(strings.TrimPrefix(v.home, dir), "/")
	film = medianame.Folder{Title: v.film.Title, Year: v.film.Year, IDs: medianame.ParseFolder(current).IDs}
	name, err := n.folder(current, film)
	return film, name, err == nil && name == current
}

// plainness ranks "Heat" before "HEAT", and that before "heat".
func plainness(title string) int {
	switch title {
	case strings.ToLower(title):
		return 2
	case strings.ToUpper(title):
		return 1
	}
	return 0
}

// hasLongName reports whether a film's name is right but for an ID or a version that
// it does not need, as the servers' own manuals write them.
func (v *video) hasLongName() bool {
	f, ids := v.film, medianame.ParseFilm(v.files[0].Name).IDs
	if f.IDs = (IDs{}); ids == f.IDs && f.Version == "" {
		return false
	}
	return slices.ContainsFunc(medianame.Schemes(), func(s medianame.Scheme) bool {
		stem, _ := s.FilmStem(f, v.reserve())
		short, _ := s.FolderName(medianame.Folder{Title: f.Title, Year: f.Year})
		long, _ := s.FolderName(medianame.Folder{Title: f.Title, Year: f.Year, IDs: ids})
		return v.stem == strings.Replace(stem, short, long, 1)
	})
}

func nameFilmFiles(placed []*video, n naming) {
	labelled := tellApart(placed, func(v *video) (what, version string) {
		return strings.TrimSpace(titled(v.film.Title, v.film.Year)+" "+v.film.Edition) + partOf(v.film.Part), v.film.Version
	})
	for _, v := range placed {
		f := v.film
		if n.others != nil && v.toDir == v.dir && v.hasLongName() {
			v.toStem = v.stem
			continue
		}
		if !labelled[v] {
			f.Version = ""
		}
		v.name(n.only(f.Edition+f.Version != ""), func(s medianame.Scheme, reserve int) (string, error) { return s.FilmStem(f, reserve) })
	}
}
