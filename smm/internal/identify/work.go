package identify

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/folderkit/folderkit/smm/disk"
	"github.com/folderkit/folderkit/smm/internal/fact"
	"github.com/folderkit/folderkit/smm/internal/scan"
	"github.com/folderkit/folderkit/smm/internal/skip"
	"github.com/folderkit/folderkit/smm/medianame"
)

// Recognize works out what the folder holds. It believes what is given first, then .nfo
// files, then names. earlier is what it found before, or the zero Work.
func (r *Reader) Recognize(given Given, earlier Work) Work {
	w := Work{Type: given.Type, Title: given.Title, Year: given.Year, IDs: given.IDs, Given: given}
	if w.Type == "" {
		w.Type = cmp.Or(r.inferType(given.Title), earlier.Type)
	}
	switch w.Type {
	case fact.TVShow:
		n := r.ownNFO(fact.TVShow)
		guess := w
		guess.Title = cmp.Or(w.Title, n.Title, r.folder.Title)
		return r.entitle(w, r.episodes(guess, nil), n, earlier)
	case fact.Movie:
		items := r.films(r.context)
		return r.entitle(w, items, r.filmNFO(items), earlier)
	case fact.Music:
		w.Title, w.Year = cmp.Or(w.Title, r.folder.Title), cmp.Or(w.Year, r.folder.Year)
	default:
		w.Title = cmp.Or(w.Title, filepath.Base(r.tree.Dir))
	}
	return w
}

// ownNFO returns the media folder's tvshow.nfo or movie.nfo, unless it is of another kind.
func (r *Reader) ownNFO(kind fact.Type) scan.NFO {
	if n := r.tree.Top().NFO; n.Kind == "" || n.Kind == kind {
		return *n
	}
	return scan.NFO{}
}

// isStated reports whether a caller or an .nfo gave the title.
func (r *Reader) isStated(w Work) bool { return w.Given.Title != "" || r.tree.Top().NFO.Title != "" }

// inferType returns "" if the evidence is missing or evenly split.
func (r *Reader) inferType(title string) fact.Type {
	if r.holds("tvshow.nfo") || r.season != fact.NoSeason {
		return fact.TVShow
	}
	title = cmp.Or(title, r.folder.Title)
	asEpisodes, asFilms := r.episodes(Work{Title: title}, nil), r.films(r.context)
	var episodes, films []*Item
	for i, kind := range kindsOf(asEpisodes, asFilms) {
		switch kind {
		case Episode:
			episodes = append(episodes, asEpisodes[i])
		case Film:
			films = append(films, asFilms[i])
		}
	}
	ofThisShow := slices.ContainsFunc(episodes, func(it *Item) bool {
		return it.Episode.HasSeason && medianame.Key(it.Episode.Show) == medianame.Key(title)
	})
	hasSeasons := slices.ContainsFunc(r.tree.Top().Entries, func(e disk.Entry) bool {
		return e.Kind == disk.Folder && medianame.ParseFolder(e.Name).IsSeason
	})
	hasDiscs := slices.ContainsFunc(r.tree.Passed, func(f skip.File) bool { return f.Code == skip.Disc })
	switch videos := len(asFilms); {
	case r.holds("movie.nfo") && len(episodes) == 0:
		return fact.Movie
	case r.holds("album.nfo"), r.holds("artist.nfo"), len(r.tree.Songs) > 2*videos && !ofThisShow && !r.holdsOwnFilm(films):
		return fact.Music
	case len(episodes) > len(films), ofThisShow:
		return fact.TVShow
	case len(films) > len(episodes):
		return r.oneFilmOrMany(films)
	case len(episodes) > 0:
		return ""
	case hasSeasons, r.folder.IDs.TVDB != "":
		return fact.TVShow
	case videos == 0 && hasDiscs && r.folder.Year != 0:
		return fact.Movie
	case videos == 1 && (r.folder.Year != 0 || medianame.Key(asFilms[0].Film.Title) == medianame.Key(title)):
		return fact.Movie
	}
	return ""
}

func (r *Reader) holds(name string) bool {
	return slices.ContainsFunc(r.tree.Top().Entries, func(e disk.Entry) bool { return strings.EqualFold(e.Name, name) })
}

// kindsOf weighs each video's reading as an episode against that as a film with a year.
// "Apollo 13 (1995)" reads as both, and is a film unless the same title and year come with
// another number too, or it lies in a season's folder.
func kindsOf(episodes, films []*Item) []Kind {
	first, serial := map[filmKey]int{}, map[filmKey]bool{}
	for i, it := range films {
		key := keyOf(it.Film)
		if other, seen := first[key]; !seen {
			first[key] = i
		} else if !slices.Equal(episodes[other].Episode.Episodes, episodes[i].Episode.Episodes) && it.Film.Part == films[other].Film.Part {
			serial[key] = true
		}
	}
	kinds := make([]Kind, len(films))
	for i, it := range episodes {
		numbered, dated := it.Episode.Unsure == "", films[i].Film.Year != 0
		switch {
		case numbered && (!dated || serial[keyOf(films[i].Film)] || len(it.NFO.Episodes) > 0 || it.Episode.HasSeason && seasonFolder(it) != ""):
			kinds[i] = Episode
		case dated:
			kinds[i] = Film
		}
	}
	return kinds
}

func (r *Reader) oneFilmOrMany(films []*Item) fact.Type {
	several := slices.ContainsFunc(films, func(it *Item) bool { return keyOf(it.Film) != keyOf(films[0].Film) })
	isPlace := slices.Contains(r.tree.View.FS().Roots(), r.tree.Dir) || IsHeap(r.folder.Title) || inOwnFolder(films[0], films[0].Film.Title)
	switch {
	case r.holdsOwnFilm(films) && (r.folder.Year != 0 || !several):
		return fact.Movie
	case several, r.folder.Year == 0 && isPlace:
		return fact.Movies
	}
	return fact.Movie
}

func (r *Reader) holdsOwnFilm(films []*Item) bool {
	key := medianame.Key(r.folder.Title)
	return slices.ContainsFunc(films, func(it *Item) bool { return keyOf(it.Film).title == key })
}

// entitle settles the title, year and IDs of a show or a film that the caller left open,
// and the other titles under which its files may go.
func (r *Reader) entitle(w Work, items []*Item, n scan.NFO, earlier Work) Work {
	claims := claimsOf(items)
	isClaimed := func(title string) bool {
		key := medianame.Key(title)
		return slices.ContainsFunc(claims, func(c claim) bool { return c.title != "" && c.key == key })
	}
	var sole string // what every video calls it
	if len(claims) > 0 && !slices.ContainsFunc(claims, func(c claim) bool { return c.key != claims[0].key }) {
		sole = claims[0].title
	}
	folder, stated, year := r.folder, cmp.Or(w.Title, n.Title) != "", cmp.Or(w.Year, n.Year, r.folder.Year)
	w.Title = cmp.Or(w.Title, n.Title, folder.Title)
	switch {
	case isClaimed(w.Title):
		if !stated {
			w.Title = bestSpelling(w.Title, claims)
		}
	case sole != "" && sameButForDetail(claims[0], w, year), sole != "" && stated && !r.looksMisfiled(claims, w, year):
		w.Aliases = []string{sole}
	case stated:
		if isClaimed(folder.Title) {
			w.Aliases = []string{folder.Title}
		}
	case w.Title != "" && (folder.Year != 0 || folder.IDs != medianame.IDs{}):
		// Someone chose this folder's name, so the files do not outvote it.
	case isClaimed(earlier.Title):
		w.Title = earlier.Title
	case w.Type == fact.Movie && len(yearsOf(claims, []string{medianame.Key(sole)})) == 0:
		// With no year, a film's name is as likely "rip" as its title.
	case sole != "" && !slices.ContainsFunc(items, func(it *Item) bool { return inOwnFolder(it, sole) }):
		w.Title = bestSpelling(sole, claims)
	}
	if medianame.Key(earlier.Title) != medianame.Key(w.Title) {
		earlier = Work{}
	}
	if medianame.Key(n.Title) == medianame.Key(w.Title) && n.Original != "" && n.Original != w.Title {
		w.Aliases = append(w.Aliases, n.Original)
	}
	w.Aliases = slices.Compact(slices.Sorted(slices.Values(append(w.Aliases, earlier.Aliases...))))

	// Tidy names have no year or IDs, so those that the old names gave are kept.
	if years := yearsOf(claims, titleKeys(w, claims)); year == 0 && len(years) == 1 {
		year = years[0]
	}
	w.Year = cmp.Or(year, earlier.Year)
	w.IDs = w.IDs.Or(n.IDs).Or(folder.IDs.WellFormed())
	return w
}

// looksMisfiled reports whether videos that all go by another title than the stated
// one are more likely strangers than a translation of it.
func (r *Reader) looksMisfiled(claims []claim, w Work, year int) bool {
	c := claims[0]
	switch {
	case c.year != 0 && year != 0:
		return !sameYear(c.year, year)
	case medianame.Key(r.folder.Title) != medianame.Key(w.Title):
		return false // whoever stated it did not just read the folder's name
	case w.Type == fact.Movie:
		return c.year != 0
	}
	return len(claims) == 1
}
