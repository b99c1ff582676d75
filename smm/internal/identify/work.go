package identify

import (
	"cmp"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/folderkit/folderkit/smm/internal/fact"
	"github.com/folderkit/folderkit/smm/internal/scan"
	"github.com/folderkit/folderkit/smm/medianame"
)

// Recognize works out what the folder holds. It believes what is given first, then .nfo
// files, then names. earlier is what it found before, or the zero Work.
func (r *Reader) Recognize(given Given, earlier Work) Work {
	w := Work{Type: given.Type, Title: given.Title, Year: given.Year, IDs: given.IDs, Given: given}
	if w.Type == "" {
		w.Type = cmp.Or(r.inferType(cmp.Or(given.Title, r.tree.Top().NFO.Title)), earlier.Type)
	}
	switch w.Type {
	case fact.TVShow:
		n := r.ownNFO(fact.TVShow)
		guess := w
		guess.Title = cmp.Or(w.Title, n.Title, r.folder.Title)
		return r.entitle(w, r.keepEpisodes(guess), n, earlier)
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
func (r *Reader) isStated(w Work) bool {
	describesFilm := func(v *scan.Video) bool { return v.NFO.Kind == fact.Movie && v.NFO.Title == w.Title }
	return w.Given.Title != "" || r.tree.Top().NFO.Title != "" || w.Type == fact.Movie && slices.ContainsFunc(r.tree.Videos, describesFilm)
}

// entitle settles the title, year and IDs of a show or a film that the caller left open,
// and the other titles under which its files go.
func (r *Reader) entitle(w Work, items []*Item, n scan.NFO, earlier Work) Work {
	t := tallyOf(items)
	folderYear, whole := r.folder.Year, r.titleWithYear()
	if whole != "" && t.names(newTitleSet("", whole)) { // "Wonder Woman 1984" holds "Wonder.Woman.1984.2020"
		folderYear = 0
	} else {
		whole = ""
	}
	w.Year = cmp.Or(w.Year, n.Year, folderYear)
	if stated := cmp.Or(w.Title, n.Title, whole); stated != "" {
		w.Title = stated
	} else {
		w.Title = r.titleFromNames(w, t, items, earlier)
	}
	if !medianame.SameTitle(earlier.Title, w.Title) {
		earlier = Work{}
	}
	w.Aliases = slices.Concat(r.aliases(w, t, items, n), earlier.Aliases)
	w.Aliases = slices.Compact(slices.Sorted(slices.Values(w.Aliases)))

	// Tidy names have no year, so the one that the old names gave is kept.
	if years := t.years(newTitleSet(w.Type, w.Title, w.Aliases, w.Given.Aliases)); w.Year == 0 && len(years) == 1 {
		w.Year = years[0]
	}
	w.Year = cmp.Or(w.Year, earlier.Year)
	w.IDs = w.IDs.Or(n.IDs).Or(r.folder.IDs.WellFormed())
	return w
}

// titleWithYear returns a folder's name such as "Space 1999", whose year is in no
// bracket and so may be its title's end. For any other it returns "".
func (r *Reader) titleWithYear() string {
	name, _, _ := strings.Cut(r.context, "/")
	if r.folder.Year == 0 || name != r.folder.Title+" "+strconv.Itoa(r.folder.Year) {
		return ""
	}
	return name
}

// titleFromNames returns the folder's title, unless nothing speaks for it and the files agree on another.
func (r *Reader) titleFromNames(w Work, t tally, items []*Item, earlier Work) string {
	title, sole := r.folder.Title, t.sole()
	switch {
	case t.names(newTitleSet(w.Type, title, w.Given.Aliases)):
	case sole != "" && differsInDetail(w.Type, t.claims[0], title, w.Year):
	case title != "" && !r.folder.Release && (r.folder.Year != 0 || r.folder.IDs != medianame.IDs{}): // someone chose that name with care
	case earlier.Title != "" && t.names(newTitleSet(w.Type, earlier.Title)):
		return earlier.Title
	case sole == "", slices.ContainsFunc(items, func(it *Item) bool { return r.inOwnFolder(it, sole) || r.hasDoubtfulTitle(it) }):
	case w.Type == fact.TVShow && title != "" && NamesOnePart(sole, title):
	case w.Type == fact.Movie && t.claims[0].year == 0: // with no year, a film's name is as likely "rip" as its title
	default:
		title = sole
	}
	return bestSpelling(title, t.claims)
}

// aliases returns the other titles that the files, the folder and the .nfo show to be w's.
func (r *Reader) aliases(w Work, t tally, items []*Item, n scan.NFO) (aliases []string) {
	if medianame.SameTitle(n.Title, w.Title) && n.Original != "" && n.Original != w.Title {
		aliases = append(aliases, n.Original)
	}
	own, sole := newTitleSet(w.Type, w.Title, w.Given.Aliases), t.sole()
	stated := cmp.Or(w.Given.Title, n.Title) != ""
	switch {
	case sole != "" && !own.has(sole):
		if differsInDetail(w.Type, t.claims[0], w.Title, w.Year) || stated && !r.looksMisfiled(t, w) && !NamesOnePart(sole, w.Title) {
			aliases = append(aliases, sole)
		}
	case stated && !own.has(r.folder.Title) && t.names(newTitleSet("", r.folder.Title)):
		// A caller's title picks one of two shows. An .nfo's is the folder's own, in another language.
		if w.Given.Title == "" || !t.names(own) {
			aliases = append(aliases, r.folder.Title)
		}
	case w.Type == fact.TVShow:
		aliases = append(aliases, titleWithCountry(w.Title, t, items)...)
	}
	return aliases
}

// looksMisfiled reports whether videos that all go by another title than the stated
// one are more likely strangers than a translation of it.
func (r *Reader) looksMisfiled(t tally, w Work) bool {
	c := t.claims[0]
	switch {
	case c.year != 0 && w.Year != 0:
		return !sameYear(c.year, w.Year)
	case !medianame.SameTitle(r.folder.Title, w.Title):
		return false // whoever stated it did not just read the folder's name
	case w.Type == fact.Movie:
		return c.year != 0
	}
	return t.videos == 1
}

// titleWithCountry returns "The Office US" if several episodes in "The Office" go by that, none
// by another country, and they are not episodes that the folder also has under its plain title.
func titleWithCountry(title string, t tally, items []*Item) []string {
	var found string
	for _, c := range t.claims {
		if base, country := medianame.CutCountry(c.title); country != "" && medianame.SameTitle(base, title) {
			if found != "" && !medianame.SameTitle(found, c.title) {
				return nil
			}
			found = c.title
		}
	}
	if found == "" {
		return nil
	}
	hasCountry, count := map[string]bool{}, 0
	for _, it := range items {
		if !IsNumbered(it.Episode) {
			continue
		}
		code, mine := fact.Code(it.Episode.Season, it.Episode.Episodes[0]), medianame.SameTitle(it.claim.title, found)
		if other, seen := hasCountry[code]; seen && other != mine {
			return nil
		}
		hasCountry[code] = mine
		if mine {
			count++
		}
	}
	if count < 2 {
		return nil
	}
	return []string{found}
}
