package identify

import (
	"cmp"
	"slices"
	"strings"

	"github.com/folderkit/folderkit/smm/internal/fact"
	"github.com/folderkit/folderkit/smm/internal/skip"
	"github.com/folderkit/folderkit/smm/medianame"
)

// A claim is the show or film to which a video says that it belongs.
type claim struct {
	made    bool   // the video reads as an episode or a film at all
	weak    bool   // only a loose number says so, as in "Making of 2"
	title   string // "" if it names none
	key     string
	year    int
	foreign bool // it is not the folder's
}

func newClaim(title string, year int) claim {
	return claim{made: true, title: title, key: medianame.Key(title), year: year}
}

// claimsOf returns the firm claims or, if there are none, the weak ones.
func claimsOf(items []*Item) []claim {
	weak := !slices.ContainsFunc(items, func(it *Item) bool { return it.claim.made && !it.claim.weak })
	claims := make([]claim, 0, len(items))
	for _, it := range items {
		if it.claim.made && it.claim.weak == weak {
			claims = append(claims, it.claim)
		}
	}
	return claims
}

// inOwnFolder reports whether a subfolder is the whole show's or film's, which makes
// the media folder a library rather than that show or film.
func inOwnFolder(it *Item, title string) bool {
	name, _, nested := strings.Cut(it.Dir, "/")
	if !nested {
		return false
	}
	f := medianame.ParseFolder(name)
	return !f.IsSeason && medianame.Key(f.Title) == medianame.Key(title)
}

// yearsOf returns the different years that come with these titles, or with none.
func yearsOf(claims []claim, keys []string) (years []int) {
	for _, c := range claims {
		if c.year != 0 && (c.title == "" || slices.Contains(keys, c.key)) && !slices.Contains(years, c.year) {
			years = append(years, c.year)
		}
	}
	return years
}

// witness starts a reason with what made the video's claim.
func (it *Item) witness() string {
	switch {
	case it.Described, it.NFO.Show != "" && it.claim.key != medianame.Key(it.Episode.Show):
		return "its .nfo is for"
	case it.Episode.ShowFromFolder:
		return "its folder is named for"
	}
	return "it is named for"
}

// sameYear allows for the gap between a premiere and a release, on which databases differ.
func sameYear(a, b int) bool { return max(a-b, b-a) <= 1 }

// doubtOthers marks the videos of other shows or films, and reports whether there are
// such videos and none of the folder's own.
func (r *Reader) doubtOthers(w Work, items []*Item) (allForeign bool) {
	claims := claimsOf(items)
	keys := titleKeys(w, claims)
	years := yearsOf(claims, keys)
	// The caller's year corrects the files' only if they agree, and so are one work.
	// Those that have been given its title and year since do not count against that.
	pending := slices.DeleteFunc(slices.Clone(claims), func(c claim) bool { return c.key == keys[0] && c.year == w.Year })
	corrected := w.Given.Year != 0 && !slices.ContainsFunc(pending, func(c claim) bool {
		return c.year != pending[0].year || c.key != pending[0].key || c.key == keys[0] && len(pending) < len(claims) ||
			c.key != keys[0] && c.title != "" // another title and another year are another work
	})
	var own, silent, foreign int
	others := map[string]bool{}
	for _, it := range items {
		c := &it.claim
		inYear := c.year == 0 || corrected || w.Year == 0 && len(years) < 2 || sameYear(c.year, w.Year)
		switch c.foreign = c.made && (!inYear || c.title != "" && !slices.Contains(keys, c.key)); {
		case c.foreign && !c.weak:
			foreign, others[c.key] = foreign+1, true
		case c.foreign || !c.made:
		case c.title != "" || it.GivenAs != "":
			own++
		default:
			silent++
		}
	}
	// "Downloads/S01E01.mkv" is not of the show "Downloads", nor of any folder that mostly holds others.
	heap := IsHeap(w.Title) || own == 0 && (len(others) > 1 || foreign > silent)
	mixed := heap && w.Year == 0 && !r.isStated(w) && (own == 0 || w.Type == fact.Movie)
	aliasWouldHelp := own+silent == 0 && len(others) <= 1 && len(years) <= 1 && (w.Given.Title == "" || w.Given.Year == 0) && (w.Type == fact.Movie || foreign > 1)
	noun := map[fact.Type]string{fact.TVShow: "show", fact.Movie: "film"}[w.Type]
	for _, it := range items {
		switch c := &it.claim; {
		case c.foreign:
			why := skip.OtherTitle.Because("%s another %s: %s, not %s", it.witness(), noun, fact.Titled(cmp.Or(c.title, w.Title), c.year), fact.Titled(w.Title, w.Year))
			switch {
			case aliasWouldHelp:
				why.Reason += "; if they are one, give the title and year"
			case c.title != "" && inOwnFolder(it, c.title):
				why.Reason += "; tidy its own folder instead"
			case own+silent == 0:
				why.Reason += "; move it to a folder of its own, or correct its name"
			}
			it.doubt(why)
		case c.made && mixed && it.Doubt.None():
			c.foreign = true
			it.doubt(skip.OtherTitle.Because("neither its name nor its folder says which %s it is; give the title", noun))
		}
	}
	return mixed || foreign > 0 && own+silent == 0
}
