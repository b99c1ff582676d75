package name

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/folderkit/folderkit/smm/disk"
	"github.com/folderkit/folderkit/smm/internal/fact"
	"github.com/folderkit/folderkit/smm/internal/identify"
	"github.com/folderkit/folderkit/smm/internal/skip"
	"github.com/folderkit/folderkit/smm/medianame"
)

// film gives the videos of a folder's one film their destinations.
func (n *namer) film(videos []*Wanted) {
	for _, v := range videos {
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
	namesakes := groupBy(videos, func(v *Wanted) string {
		return v.Group + "/" + medianame.Key(v.Film.Title) + "/" + strconv.Itoa(v.Film.Year)
	})
	for _, group := range namesakes {
		films, unclear := partByIDs(group)
		for _, files := range films {
			n.sendFilm(files, len(films) > 1)
		}
		for _, v := range unclear {
			v.skip(skip.Ambiguous.Because("several films here are called %s, and no ID says which it is; put it in its film's folder", fact.Titled(v.Film.Title, v.Film.Year)))
		}
	}
	n.filmFiles(slices.DeleteFunc(videos, func(v *Wanted) bool { return !v.Skip.None() }))
}

// partByIDs parts videos of one title and year into films. If their IDs show that there are
// several, one with neither an ID nor a folder of its own is unclear.
func partByIDs(videos []*Wanted) (films [][]*Wanted, unclear []*Wanted) {
	var all medianame.IDs
	several := false
	for _, v := range videos {
		several = several || all.Contradicts(v.Film.IDs)
		all = all.Or(v.Film.IDs)
	}
	// IDs from different databases are of one film only if some video has them all.
	if !several && slices.ContainsFunc(videos, func(v *Wanted) bool { return v.Film.IDs == all }) {
		return [][]*Wanted{videos}, nil
	}
	for key, files := range groupBy(videos, func(v *Wanted) string { return cmp.Or(v.Film.IDs.TMDB, v.Film.IDs.IMDB, v.Film.IDs.TVDB, v.Home) }) {
		if key == "" {
			unclear = files
		} else {
			films = append(films, files)
		}
	}
	return films, unclear
}

// sendFilm gives one film's files their folder. Each stays in one that is right already,
// and the others join the first such, or else get a new one.
func (n *namer) sendFilm(files []*Wanted, needsID bool) {
	// Among equals, any order will do that renaming the files does not change.
	slices.SortFunc(files, func(a, b *Wanted) int {
		return cmp.Or(plainness(a.Film.Title)-plainness(b.Film.Title), strings.Compare(a.Film.Title, b.Film.Title), strings.Compare(a.Home, b.Home))
	})
	var shared string
	film := medianame.Folder{Title: medianame.Capitalize(files[0].Film.Title), Year: files[0].Film.Year}
	for _, v := range files {
		v.ToDir = n.rightFolder(v)
		shared, film.IDs = cmp.Or(shared, v.ToDir), film.IDs.Or(v.Film.IDs)
	}
	var err error
	if shared == "" {
		scheme := n.writing
		if needsID && scheme == medianame.Kodi { // which writes none, and ignores them
			scheme = medianame.Plex
		}
		shared, err = scheme.FolderName(film)
		shared = files[0].Group + shared + "/"
	}
	for _, v := range files {
		v.ArtworkFrom, v.title = v.Home, film.Title
		switch {
		case n.Anchored[v.Home]: // its extras or subtitles would be left behind
			v.ToDir = v.Home
		case err != nil:
			v.setStem("", err)
		default:
			n.sendTo(v, cmp.Or(v.ToDir, shared))
		}
		if v.Film.Right && n.FilmFormat == nil {
			continue
		}
		// The folder spells the title, as it will from now on.
		title := medianame.ParseFolder(v.ToDir).Title
		if v.NFO.Title == "" && plainness(title) <= plainness(v.title) && medianame.Key(title) == medianame.Key(v.title) && (v.ToDir != v.Home || !n.Anchored[v.Home]) {
			v.title = title
		}
	}
}

// rightFolder returns the film's own folder if its name is right, or "". If the file's name is
// right too, the folder's may have more, such as release tags or its number in a series.
func (n *namer) rightFolder(v *Wanted) string {
	if v.Home == "" {
		return ""
	}
	name := path.Base(v.Home)
	f := medianame.ParseFolder(name)
	_, isRight := cutTitleAndYear(name, f)
	if v.Film.Right {
		isRight = strings.Contains(name, " ("+strconv.Itoa(f.Year)+")")
	}
	if !isRight || f.Year == 0 || f.Release && !v.Film.Right {
		return ""
	}
	return v.Group + n.keptFolder(name, f.IDs) + "/"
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

func (n *namer) filmFiles(videos []*Wanted) {
	versions := map[string]int{} // by folder; the parts of a film are one
	for _, v := range videos {
		if v.Film.Right && v.ToDir != v.Dir && n.FilmFormat == nil && !v.Incoming && folderSaysMore(v) {
			v.ToDir = v.Dir
		}
		if v.Film.Part <= 1 {
			versions[v.ToDir]++
		}
	}
	identityOf := func(v *Wanted) identity {
		return identity{title: v.ToDir + "/" + medianame.Key(v.Film.Title) + "/" + disk.Fold(v.Film.Edition), part: v.Film.Part}
	}
	n.writeAll(videos, n.FilmFormat != nil, identityOf, func(v *Wanted) { n.writeFilm(v, versions[v.ToDir] > 1 || v.Label != "") })
	n.checkStrays(videos)
}

// folderSaysMore reports whether only its folder gives a film's part or edition, as "CD1" does.
func folderSaysMore(v *Wanted) bool {
	if v.Film.Part == 0 && v.Film.Edition == "" {
		return false
	}
	named := medianame.ParseFilm(v.Name())
	return named.Part != v.Film.Part || named.Edition != v.Film.Edition
}

// lacksDetail reports whether a download's right name would not tell it from the library's other files.
func (v *Wanted) lacksDetail() bool {
	return v.Label != "" && v.Film.Version == "" || v.Incoming && folderSaysMore(v)
}

// checkStrays skips a film whose new name would make it the owner of a track in "Subs"
// that nothing shows to be its own.
func (n *namer) checkStrays(videos []*Wanted) {
	strays := map[string][]identify.Stray{}
	for _, s := range n.Strays {
		if s.Home != s.Dir && n.Anchored[s.Home] {
			strays[s.Home] = append(strays[s.Home], s)
		}
	}
	for _, v := range videos {
		for _, s := range strays[v.ToDir] {
			if v.Moves() && strings.HasPrefix(disk.Fold(s.Name), disk.Fold(v.ToStem)) && len(s.Rivals) == 0 {
				v.skip(skip.NameTaken.Because("%s would pass for its subtitle; give that its own video's name", disk.Quote(s.Path())))
			}
		}
	}
}

var yearInBrackets = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\(\d{4}\)`) })

// writeFilm sets the video's new stem, and its new folder if a format gives one.
func (n *namer) writeFilm(v *Wanted, hasVersions bool) {
	f, folder := *v.Film, n.folderName
	if n.Type == fact.Movies {
		folder = path.Base(v.ToDir)
	}
	switch {
	case n.FilmFormat != nil:
		f.Title, f.Version, f.IDs = cmp.Or(v.title, f.Title), v.version, f.IDs.Or(n.IDs)
		dir, stem, err := n.FilmFormat.Name(f, n.forFormat(v))
		v.setStem(stem, err)
		if dir != "" && n.Type == fact.Movies && !n.Anchored[v.Home] {
			n.sendTo(v, dir+"/")
		}
	case f.Right && !v.lacksDetail():
		stem := v.Stem
		if at := yearInBrackets().FindStringIndex(stem); v.Retitled && at != nil {
			stem = n.retitled(stem, at[1], f.Title, f.Year)
		}
		v.setStem(n.Scheme.KeepFilm(stem, f, versionsFolder(folder, f, hasVersions), v.reserve()))
	default:
		f.Title, f.Version, f.IDs = cmp.Or(v.title, f.Title), v.version, medianame.ParseFolder(folder).IDs
		stem, err := n.writing.FilmStem(f, v.reserve())
		if folder = versionsFolder(folder, f, hasVersions); err == nil && folder != "" {
			stem, err = n.writing.KeepFilm(stem, f, folder, v.reserve())
		}
		v.setStem(stem, err)
	}
}

// versionsFolder returns the folder's name if a server may need the film's name to start
// with it, and that name would still be right. Otherwise it returns "".
func versionsFolder(name string, f medianame.Film, hasVersions bool) string {
	if !hasVersions || f.Year == 0 {
		return ""
	}
	folder := medianame.ParseFolder(name)
	if _, ok := cutTitleAndYear(name, folder); !ok || folder.Release || folder.Year != f.Year || !medianame.SameTitle(folder.Title, f.Title) || strings.Contains(name, "{edition-") {
		return ""
	}
	return name
}
