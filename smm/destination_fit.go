package smm

import (
	"slices"
	"strings"

	"github.com/folderkit/folderkit/smm/internal/identify"
	"github.com/folderkit/folderkit/smm/medianame"
)

// A fit is how surely a folder is a download's. The best fit wins.
type fit int

const (
	noFit        fit = iota
	doubtfulFit      // only one of the two names has a country, or a series' name in front
	titleFit         // nothing tells them apart
	yearFit          // and their years are the same
	aliasFit         // a caller said that the title is this folder's
	aliasYearFit     // and their years are the same
	idFit
)

// choose returns the folders that fit best, and those that are in doubt.
func (d *destinations) choose(w workName, among []*destination) (fits, doubtful []*destination) {
	if w.ids != (IDs{}) {
		among = d.all // an ID holds under any title
	}
	best := titleFit
	for _, dest := range among {
		switch f := d.fitOf(w, dest); {
		case f == noFit, slices.Contains(fits, dest), !d.exists(dest):
		case f == doubtfulFit:
			doubtful = append(doubtful, dest)
		case f > best:
			best, fits = f, []*destination{dest}
		case f == best:
			fits = append(fits, dest)
		}
	}
	// An edition's own folder goes before the film's.
	if slices.ContainsFunc(fits, func(dest *destination) bool { return dest.edition != "" }) {
		fits = slices.DeleteFunc(fits, func(dest *destination) bool { return dest.edition == "" })
	}
	byDir := func(a, b *destination) int { return strings.Compare(a.dir, b.dir) }
	slices.SortFunc(fits, byDir)
	slices.SortFunc(doubtful, byDir)
	return fits, slices.Compact(doubtful)
}

// fitOf looks into a folder whose name leaves open what its contents could settle. "Tide"
// fits a download of 2021 only until its file turns out to be the film of 1984.
func (d *destinations) fitOf(w workName, dest *destination) fit {
	f := d.fitAsKnown(w, dest)
	downloadSaysMore := w.year != 0 && dest.year == 0 || w.ids != IDs{}
	mayBeAnother := f >= titleFit && f != idFit && downloadSaysMore
	mayGoByIt := f < titleFit && dest.glimpsed != "" && medianame.SameTitle(w.title, dest.glimpsed)
	if !mayBeAnother && !mayGoByIt {
		return f
	}
	d.examine(dest)
	return d.fitAsKnown(w, dest)
}

func (d *destinations) fitAsKnown(w workName, dest *destination) fit {
	sameYear := w.year != 0 && w.year == dest.year
	isAlias := func(alias string) bool { return alias != "" && medianame.SameTitle(w.title, alias) }
	switch {
	case dest.groups, w.ids.Contradicts(dest.ids):
		return noFit
	case dest.edition != "" && medianame.Key(dest.edition) != medianame.Key(w.edition):
		return noFit
	case shareID(w.ids, dest.ids):
		return idFit
	case !d.yearsAgree(w.year, dest.year):
		return noFit
	case slices.ContainsFunc(dest.known.Given.Aliases, isAlias) && sameYear:
		return aliasYearFit
	case slices.ContainsFunc(dest.known.Given.Aliases, isAlias):
		return aliasFit
	}
	f := d.titleFit(w.title, dest.title)
	if slices.ContainsFunc(dest.aliases, isAlias) {
		f = titleFit
	}
	_, country := medianame.CutCountry(w.title)
	if sameYear && (f == titleFit || f == doubtfulFit && country == "") {
		return yearFit
	}
	return f
}

// yearsAgree allows a show the year between its premiere and its release. Two films of
// one title a year apart are more likely two.
func (d *destinations) yearsAgree(a, b int) bool {
	return a == 0 || b == 0 || a == b || d.kind == TVShow && max(a-b, b-a) == 1
}

func (d *destinations) titleFit(named, title string) fit {
	if medianame.SameTitle(named, title) {
		return titleFit
	}
	if d.kind != TVShow {
		return noFit
	}
	named, country := medianame.CutCountry(named)
	title, folderCountry := medianame.CutCountry(title)
	// One word is too many shows' initials to stand for one of them.
	alike := medianame.SameTitle(named, title) || strings.Contains(named, " ") && identify.GoesBy(named, title, nil)
	_, subtitle, _ := strings.Cut(title, " - ")
	switch {
	case !alike && subtitle != "" && medianame.SameTitle(named, subtitle): // "Andor" and "Star Wars - Andor"
		return doubtfulFit
	case !alike:
		return noFit
	case country == folderCountry:
		return titleFit
	case country == "", folderCountry == "": // an original's name has no country, and its remakes' have
		return doubtfulFit
	}
	return noFit
}

// shareID reports whether some database has one ID for both.
func shareID(a, b IDs) bool {
	same := func(x, y string) bool { return x != "" && x == y }
	return same(a.TMDB, b.TMDB) || same(a.TVDB, b.TVDB) || same(a.IMDB, b.IMDB) || same(a.TVMaze, b.TVMaze)
}
