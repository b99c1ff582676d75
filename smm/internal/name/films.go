package name

import (
	"cmp"
	"slices"
	"strings"

	"github.com/folderkit/folderkit/smm/disk"
	"github.com/folderkit/folderkit/smm/internal/fact"
	"github.com/folderkit/folderkit/smm/internal/identify"
	"github.com/folderkit/folderkit/smm/internal/skip"
	"github.com/folderkit/folderkit/smm/medianame"
)

// film gives the videos of a folder's one film their destinations.
func (n *namer) film(videos []*Wanted) {
	for _, v := range videos {
		v.film = v.Film
		v.film.IDs = medianame.ParseFolder(n.folderName).IDs
		if n.Anchored[v.Dir] {
			v.ToDir = v.Dir
		} else if len(n.Items) == 1 && !v.Incoming {
			v.ArtworkFrom = v.Dir
		}
	}
	n.filmFiles(videos)
}

// looseFilms sends each film to a folder of its own, within whatever folder groups it with others.
func (n *namer) looseFilms(videos []*Wanted) {
	type place struct {
		group, title string
		year         int
	}
	groups := map[place][]*Wanted{}
	for _, v := range videos {
		v.film, v.ArtworkFrom = v.Film, v.Home
		at := place{v.Group, medianame.Key(v.Film.Title), v.Film.Year}
		groups[at] = append(groups[at], v)
	}
	for at, group := range groups {
		shared, sharedName, err := n.filmFolder(at.group, group)
		for _, v := range group {
			film, name, settled := n.rightFolder(at.group, v)
			if !settled {
				film, name = shared, sharedName
			}
			v.film.Title, v.film.IDs = film.Title, film.IDs
			switch {
			case err != nil:
				v.skip(skip.Unnameable.Because("it %v", err))
			case n.Anchored[v.Home]:
				// Its extras and subtitles would be left behind, so it keeps its folder.
				v.ToDir, v.film.IDs = v.Home, medianame.ParseFolder(v.Home).IDs
			default:
				// A folder that is there already spells the title, as it will from now on.
				n.sendTo(v, at.group+name+"/")
				if title := medianame.ParseFolder(v.ToDir).Title; v.ToDir != at.group+name+"/" && !v.Described && title != strings.ToLower(title) {
					v.film.Title = title
				}
			}
		}
	}
	n.filmFiles(videos)
}

// filmFolder returns the one spelling and the one folder for a film's loose files.
// A folder that one of them has, and that is right already, wins.
func (n naming) filmFolder(dir string, group []*Wanted) (film medianame.Folder, name string, err error) {
	// Among equals, any order will do that renaming the files does not change.
	slices.SortFunc(group, func(a, b *Wanted) int {
		return cmp.Or(plainness(a.film.Title)-plainness(b.film.Title), strings.Compare(a.film.Title, b.film.Title), strings.Compare(a.Home, b.Home))
	})
	for _, v := range group {
		if own, name, ok := n.rightFolder(dir, v); ok {
			return own, name, nil
		}
		film = medianame.Folder{Title: cmp.Or(film.Title, v.film.Title), Year: v.film.Year, IDs: film.IDs.Or(v.film.IDs)}
	}
	if !strings.Contains(group[0].Stem, " ") && !group[0].Described {
		film.Title = identify.Capitalized(film.Title)
	}
	name, err = n.scheme.FolderName(film)
	film.IDs = medianame.ParseFolder(name).IDs
	return film, name, err
}

// rightFolder reports whether a film has a folder in dir whose name is right already.
func (n naming) rightFolder(dir string, v *Wanted) (film medianame.Folder, name string, ok bool) {
	if v.Home == "" {
		return film, "", false
	}
	current := strings.TrimSuffix(strings.TrimPrefix(v.Home, dir), "/")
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
func (v *Wanted) hasLongName() bool {
	f, ids := v.film, medianame.ParseFilm(v.Name()).IDs
	if f.IDs = (medianame.IDs{}); ids == f.IDs && f.Version == "" {
		return false
	}
	return slices.ContainsFunc(medianame.Schemes(), func(s medianame.Scheme) bool {
		stem, _ := s.FilmStem(f, v.reserve())
		short, _ := s.FolderName(medianame.Folder{Title: f.Title, Year: f.Year})
		long, _ := s.FolderName(medianame.Folder{Title: f.Title, Year: f.Year, IDs: ids})
		return v.Stem == strings.Replace(stem, short, long, 1)
	})
}

func (n *namer) filmFiles(videos []*Wanted) {
	labelled := tellApart(videos, func(v *Wanted) (what, version string) {
		return strings.TrimSpace(fact.Titled(v.film.Title, v.film.Year)+" "+v.film.Edition) + partOf(v.film.Part), v.film.Version
	})
	for _, v := range videos {
		f := v.film
		if n.others != nil && v.ToDir == v.Dir && v.hasLongName() {
			v.ToStem = v.Stem
			continue
		}
		if !labelled[v] {
			f.Version = v.Label
		}
		v.name(n.only(f.Edition+f.Version != ""), func(s medianame.Scheme, reserve int) (string, error) { return s.FilmStem(f, reserve) })
	}
	n.checkStrays(videos)
}

// checkStrays skips a film whose new name would make it the owner of a subtitle that
// nothing shows to be its own.
func (n *namer) checkStrays(videos []*Wanted) {
	strays := map[string][]identify.Stray{}
	for _, s := range n.Strays {
		if s.Home != s.Dir && n.Anchored[s.Home] {
			strays[s.Home] = append(strays[s.Home], s)
		}
	}
	for _, v := range videos {
		for _, s := range strays[v.ToDir] {
			if v.Moves() && s.PassesFor(v.ToStem) {
				v.skip(skip.NameTaken.Because("%s would pass for its subtitle; give that its video's name, or remove it", disk.Quote(s.Path())))
			}
		}
	}
}
