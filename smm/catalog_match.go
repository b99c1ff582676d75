package smm

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/folderkit/folderkit/smm/medianame"
)

// maxSearches bounds the requests for a show that has many aliases.
const maxSearches = 3

// match returns the show that q certainly means, or else those that it may.
func (l *lookup) match(q ShowQuery) (*CatalogShow, []CatalogShow) {
	if q.IDs != (IDs{}) {
		shows, answered := l.withIDs(q)
		switch {
		case len(shows) > 0:
			return &shows[0], nil
		case !answered:
			return nil, nil
		case q.IDs.TVMaze != "": // it was given to choose a show, and the title may choose another
			_, candidates := l.withTitle(q, q.Title)
			return nil, candidates
		}
	}
	titles := append([]string{q.Title}, q.Aliases...)
	var first []CatalogShow
	for _, title := range titles[:min(len(titles), maxSearches)] {
		certain, candidates := l.withTitle(q, title)
		switch {
		case certain != nil:
			return certain, nil
		case l.err != nil, slices.ContainsFunc(candidates, newWanted(q, title).hasTitle):
			return nil, candidates
		case first == nil:
			first = candidates
		}
	}
	return nil, first
}

// withIDs returns the show that has q's IDs, if there is one.
func (l *lookup) withIDs(q ShowQuery) (shows []CatalogShow, answered bool) {
	// A folder is often named after its match, with an ID that the search gave.
	searched, _ := load[[]CatalogShow](l, l.searchKey(newWanted(q, q.Title).title))
	for _, show := range searched.Value {
		if searched.isFresh() && shareID(show.IDs, q.IDs) && !show.IDs.Contradicts(q.IDs) {
			return []CatalogShow{show}, true
		}
	}
	return ask(l, l.key("show", fmt.Sprint(q.IDs)), func(ctx context.Context) ([]CatalogShow, error) {
		show, err := l.catalog.Show(ctx, q.IDs)
		if errors.Is(err, ErrShowNotFound) {
			return nil, nil
		}
		return checkedShows([]CatalogShow{show}), err
	})
}

func (l *lookup) searchKey(title string) string { return l.key("search", medianame.Key(title)) }

func (l *lookup) withTitle(q ShowQuery, title string) (certain *CatalogShow, candidates []CatalogShow) {
	w := newWanted(q, title)
	if medianame.Key(w.title) == "" {
		return nil, nil
	}
	results, _ := ask(l, l.searchKey(w.title), func(ctx context.Context) ([]CatalogShow, error) {
		shows, err := l.catalog.Search(ctx, w.title)
		return checkedShows(shows), err
	})
	namesakes := filter(results, w.hasTitle)
	fitting := filter(namesakes, w.mayBe)
	// Aliases cost a request a show, so they are asked for only if no title fits.
	if len(fitting) == 0 {
		for _, show := range filter(results, w.mayBe) {
			aliases, answered := ask(l, l.key("aliases", fmt.Sprint(show.IDs)), func(ctx context.Context) ([]string, error) {
				return l.catalog.Aliases(ctx, show)
			})
			if !answered {
				return nil, results
			}
			if slices.ContainsFunc(aliases, w.isTitle) {
				fitting, namesakes = append(fitting, show), append(namesakes, show)
			}
		}
	}
	if len(fitting) == 1 && w.isConfirmedBy(fitting[0]) {
		certain = &fitting[0]
	}
	if len(namesakes) > 0 {
		return certain, namesakes
	}
	return nil, results
}

// A wanted is a query with one of its titles.
type wanted struct {
	title, typed string // without its country, and with it
	country      string
	year         int
	ids          IDs
}

func newWanted(q ShowQuery, typed string) wanted {
	title, country := medianame.CutCountry(typed)
	if country == "UK" {
		country = "GB"
	}
	ids := q.IDs
	ids.TVMaze = "" // unknown to the catalogue, or there would be no search
	return wanted{title: title, typed: typed, country: country, year: q.Year, ids: ids}
}

func (w wanted) isTitle(title string) bool {
	key := medianame.Key(title)
	return key == medianame.Key(w.title) || key == medianame.Key(w.typed)
}

func (w wanted) hasTitle(show CatalogShow) bool {
	plain, _ := medianame.CutCountry(show.Title)
	return w.isTitle(show.Title) || w.isTitle(plain)
}

// mayBe reports whether nothing that is known of both tells them apart.
func (w wanted) mayBe(show CatalogShow) bool {
	return !show.IDs.Contradicts(w.ids) && !contradicts(show.Year, w.year) && !contradicts(show.Country, w.country)
}

// isConfirmedBy reports whether the show has the year and country that were asked
// for, rather than none.
func (w wanted) isConfirmedBy(show CatalogShow) bool {
	return (w.year == 0 || show.Year == w.year) && (w.country == "" || show.Country == w.country)
}

func contradicts[T comparable](a, b T) bool {
	var unknown T
	return a != unknown && b != unknown && a != b
}

func filter(shows []CatalogShow, keep func(CatalogShow) bool) []CatalogShow {
	return slices.DeleteFunc(slices.Clone(shows), func(show CatalogShow) bool { return !keep(show) })
}
