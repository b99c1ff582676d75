package name

import (
	"fmt"
	"strings"

	"github.com/folderkit/folderkit/smm/disk"
	"github.com/folderkit/folderkit/smm/internal/fact"
	"github.com/folderkit/folderkit/smm/internal/identify"
	"github.com/folderkit/folderkit/smm/medianame"
)

// episodes gives each of the show's own videos its destination.
func (n *namer) episodes(videos []*Wanted) {
	labelled := tellApart(videos, func(v *Wanted) (what, version string) {
		e := &v.Episode
		if what = e.Date; identify.IsNumbered(*e) {
			what = fact.Code(e.Season, e.Episodes...)
		} else if e.Title != "" {
			what += " " + disk.Quote(e.Title) // a day may have several
		}
		return what + partOf(e.Part), e.Version
	})
	for _, v := range videos {
		e := v.Episode
		e.Show = n.Title
		if !labelled[v] {
			e.Version = v.Label
		}
		if n.Season == fact.NoSeason {
			n.sendTo(v, n.scheme.SeasonFolder(e.Season)+"/")
		}
		v.name(n.only(len(e.Episodes) > 1), func(s medianame.Scheme, reserve int) (string, error) { return s.EpisodeStem(e, reserve) })
		if n.others != nil && v.ToDir == v.Dir && hasYearInName(v.Stem, v.ToStem, n.Year) {
			v.ToStem = v.Stem
		}
		v.ArtworkFrom = v.Home
	}
}

// hasYearInName reports whether a stem is right but for the show's year, as in
// "Show (2019) - s01e02", which is how Plex's own manual writes it.
func hasYearInName(stem, right string, year int) bool {
	show, rest, ok := strings.Cut(stem, fmt.Sprintf(" (%d) - ", year))
	number, _, _ := strings.Cut(rest, " ")
	return ok && show+" - "+strings.ToUpper(number)+rest[len(number):] == right
}
