package smm

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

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

// claims returns the firm claims or, if there are none, the weak ones.
func (s *survey) claims() []claim {
	weak := !slices.ContainsFunc(s.videos, func(v *video) bool { return v.claim.made && !v.claim.weak })
	claims := make([]claim, 0, len(s.videos))
	for _, v := range s.videos {
		if v.claim.made && v.claim.weak == weak {
			claims = append(claims, v.claim)
		}
	}
	return claims
}

// identify settles the title, year and IDs of a show or a film that the caller left
// open, and the other titles under which its files may go.
func (s *survey) identify(m *Metadata, n nfo, earlier Metadata) {
	claims := s.claims()
	naming := func(title string) int {
		key := medianame.Key(title)
		return slices.IndexFunc(claims, func(c claim) bool { return c.title != "" && c.key == key })
	}
	var sole string // what every video calls it
	if len(claims) > 0 && !slices.ContainsFunc(claims, func(c claim) bool { return c.key != claims[0].key }) {
		sole = claims[0].title
	}
	folder, stated, year := s.name, cmp.Or(m.Title, n.title) != "", cmp.Or(m.Year, n.year, s.name.Year)
	m.Title = cmp.Or(m.Title, n.title, folder.Title)
	switch {
	case naming(m.Title) >= 0:
		if !stated {
			m.Title = bestSpelling(m.Title, claims)
		}
	case sole != "" && sameButForDetail(claims[0], *m, year), sole != "" && stated && !s.looksMisfiled(claims, *m, year):
		m.Aliases = []string{sole}
	case stated:
		if naming(folder.Title) >= 0 {
			m.Aliases = []string{folder.Title}
		}
	case m.Title != "" && (folder.Year != 0 || folder.IDs != IDs{}):
		// Someone chose this folder's name, so the files do not outvote it.
	case naming(earlier.Title) >= 0:
		m.Title = earlier.Title
	case m.Type == Movie && len(yearsOf(claims, []string{medianame.Key(sole)})) == 0:
		// With no year, a film's name is as likely "rip" as its title.
	case sole != "" && !slices.ContainsFunc(s.videos, func(v *video) bool { return inOwnFolder(v, sole) }):
		m.Title = bestSpelling(sole, claims)
	}
	if medianame.Key(earlier.Title) != medianame.Key(m.Title) {
		earlier = Metadata{}
	}
	if medianame.Key(n.title) == medianame.Key(m.Title) && n.original != "" && n.original != m.Title {
		m.Aliases = append(m.Aliases, n.original)
	}
	m.Aliases = slices.Compact(slices.Sorted(slices.Values(append(m.Aliases, earlier.Aliases...))))

	// Tidy names have no year or IDs, so those that the old names gave are kept.
	if years := yearsOf(claims, titleKeys(*m, claims)); year == 0 && len(years) == 1 {
		year = years[0]
	}
	m.Year = cmp.Or(year, earlier.Year)
	m.IDs = firstIDs(m.IDs, n.ids, wellFormed(folder.IDs))
}

// looksMisfiled reports whether videos that all go by another title than the stated
// one are more likely strangers than a translation of it.
func (s *survey) looksMisfiled(claims []claim, m Metadata, year int) bool {
	c := claims[0]
	switch {
	case c.year != 0 && year != 0:
		return !sameYear(c.year, year)
	case medianame.Key(s.name.Title) != medianame.Key(m.Title):
		return false // whoever stated it did not just read the folder's name
	case m.Type == Movie:
		return c.year != 0
	}
	return len(claims) == 1
}

// inOwnFolder reports whether a subfolder is the whole show's or film's, which makes
// the media folder a library rather than that show or film.
func inOwnFolder(v *video, title string) bool {
	name, _, nested := strings.Cut(v.dir, "/")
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

// skipOthers marks the videos of other shows or films, and reports whether there
// are such videos and none of the folder's own.
func (s *survey) skipOthers(m Metadata) (allForeign bool) {
	claims := s.claims()
	keys := titleKeys(m, claims)
	years := yearsOf(claims, keys)
	// The caller's year corrects the files' only if they agree, and so are one work.
	// Those that have been given its title and year since do not count against that.
	pending := slices.DeleteFunc(slices.Clone(claims), func(c claim) bool { return c.key == keys[0] && c.year == m.Year })
	corrected := m.Given.Year != 0 && !slices.ContainsFunc(pending, func(c claim) bool {
		return c.year != pending[0].year || c.key != pending[0].key || c.key == keys[0] && len(pending) < len(claims) ||
			c.key != keys[0] && c.title != "" // another title and another year are another work
	})
	var own, silent, foreign int
	others := map[string]bool{}
	for _, v := range s.videos {
		c := &v.claim
		inYear := c.year == 0 || corrected || m.Year == 0 && len(years) < 2 || sameYear(c.year, m.Year)
		switch c.foreign = c.made && (!inYear || c.title != "" && !slices.Contains(keys, c.key)); {
		case c.foreign && !c.weak:
			foreign, others[c.key] = foreign+1, true
		case c.foreign || !c.made:
		case c.title != "" || v.givenAs != "":
			own++
		default:
			silent++
		}
	}
	// "Downloads/S01E01.mkv" is not of the show "Downloads", nor of any folder that mostly holds others.
	heap := isHeap(m.Title) || own == 0 && (len(others) > 1 || foreign > silent)
	mixed := heap && m.Year == 0 && cmp.Or(m.Given.Title, s.ownNFO().title) == "" && (own == 0 || m.Type == Movie)
	aliasWouldHelp := own+silent == 0 && len(others) <= 1 && len(years) <= 1 && (m.Given.Title == "" || m.Given.Year == 0) && (m.Type == Movie || foreign > 1)
	noun := map[Type]string{TVShow: "show", Movie: "film"}[m.Type]
	for _, v := range s.videos {
		switch c := &v.claim; {
		case v.skip != "":
		case c.foreign:
			v.skip = fmt.Sprintf("%s another %s: %s, not %s", v.witness(), noun, titled(cmp.Or(c.title, m.Title), c.year), titled(m.Title, m.Year))
			switch {
			case aliasWouldHelp:
				v.skip += "; if they are one, give the title and year"
			case c.title != "" && inOwnFolder(v, c.title):
				v.skip += "; tidy its own folder instead"
			case own+silent == 0:
				v.skip += "; move it to a folder of its own, or correct its name"
			}
		case c.made && mixed:
			c.foreign, v.skip = true, fmt.Sprintf("neither its name nor its folder says which %s it is; give the title", noun)
		}
	}
	return mixed || foreign > 0 && own+silent == 0
}

// witness starts a reason with what made the video's claim.
func (v *video) witness() string {
	switch {
	case v.described, v.nfo.show != "" && v.claim.key != medianame.Key(v.episode.Show):
		return "its .nfo is for"
	case v.episode.ShowFromFolder:
		return "its folder is named for"
	}
	return "it is named for"
}

// sameYear allows for the gap between a premiere and a release, on which databases differ.
func sameYear(a, b int) bool { return max(a-b, b-a) <= 1 }

// isHeap reports whether a folder's name is one that people give to a place for anything.
func isHeap(name string) bool {
	return slices.Contains([]string{
		"downloads", "download", "torrents", "incoming", "complete", "completed", "unsorted", "new", "newfolder", "temp", "tmp",
		"desktop", "media", "videos", "video", "tv", "tvshows", "shows", "series", "anime", "movies", "films",
	}, medianame.Key(name))
}

func titled(title string, year int) string {
	if year == 0 {
		return Quote(title)
	}
	return fmt.Sprintf("%s (%d)", Quote(title), year)
}
