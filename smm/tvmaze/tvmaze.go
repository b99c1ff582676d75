// Package tvmaze is the [smm.Catalog] of TVmaze (https://www.tvmaze.com), which needs
// no key. Its data is under CC BY-SA: show [Catalog.Credit] wherever it is shown.
//
// It is tested against a stand-in and recorded answers, and has not been run against
// the service.
package tvmaze

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"github.com/folderkit/folderkit/smm"
)

const serviceURL = "https://api.tvmaze.com"

// Catalog asks TVmaze. It is safe for concurrent use, and keeps one connection.
type Catalog struct {
	base   *url.URL
	client *http.Client
}

var _ smm.Catalog = (*Catalog)(nil)

// New returns the catalogue at an address, or at TVmaze's own if that is "".
func New(address string) (*Catalog, error) {
	base, err := url.Parse(cmp.Or(address, serviceURL))
	if err != nil || base.Host == "" || base.Scheme != "https" && base.Scheme != "http" {
		// The address is left out, since it may hold a proxy's password.
		return nil, fmt.Errorf("%w: TVmaze's address must look like %s", smm.ErrInvalidInput, serviceURL)
	}
	return &Catalog{base: base, client: newClient()}, nil
}

// Credit implements [smm.Catalog].
func (*Catalog) Credit() string {
	return "Show data from TVmaze (https://www.tvmaze.com), CC BY-SA."
}

// Search implements [smm.Catalog]. TVmaze gives at most ten shows.
func (c *Catalog) Search(ctx context.Context, title string) ([]smm.CatalogShow, error) {
	results, err := get[[]struct{ Show show }](ctx, c, url.Values{"q": {title}}, "search", "shows")
	shows := make([]smm.CatalogShow, len(results))
	for i, r := range results {
		shows[i] = r.Show.convert()
	}
	return shows, err
}

// Show implements [smm.Catalog]. TVmaze knows its own, TheTVDB's and IMDb's IDs.
func (c *Catalog) Show(ctx context.Context, ids smm.IDs) (smm.CatalogShow, error) {
	if ids.TVMaze != "" {
		found, err := getOfShow[show](ctx, c, ids)
		return found.convert(), err
	}
	for _, id := range []struct{ database, value string }{{"thetvdb", ids.TVDB}, {"imdb", ids.IMDB}} {
		if id.value == "" {
			continue
		}
		found, err := get[show](ctx, c, url.Values{id.database: {id.value}}, "lookup", "shows")
		if !errors.Is(err, smm.ErrShowNotFound) {
			return found.convert(), err
		}
	}
	return smm.CatalogShow{}, smm.ErrShowNotFound
}

// Aliases implements [smm.Catalog].
func (c *Catalog) Aliases(ctx context.Context, of smm.CatalogShow) ([]string, error) {
	akas, err := getOfShow[[]struct{ Name string }](ctx, c, of.IDs, "akas")
	titles := make([]string, len(akas))
	for i, aka := range akas {
		titles[i] = aka.Name
	}
	return titles, err
}

// Episodes implements [smm.Catalog].
func (c *Catalog) Episodes(ctx context.Context, of smm.CatalogShow) ([]smm.Episode, error) {
	all, err := getOfShow[[]episode](ctx, c, of.IDs, "episodes")
	var episodes []smm.Episode
	for _, e := range all {
		if e.Number != 0 { // a special's is null
			airTime, _ := time.Parse(time.RFC3339, e.Airstamp) // zero if there is none
			episodes = append(episodes, smm.Episode{Season: e.Season, Episode: e.Number, Title: e.Name, Date: e.Airdate, AirTime: airTime})
		}
	}
	return episodes, err
}

func getOfShow[T any](ctx context.Context, c *Catalog, ids smm.IDs, below ...string) (answer T, err error) {
	// Anything but digits could lead to another path.
	if _, err := strconv.ParseUint(ids.TVMaze, 10, 63); err != nil {
		return answer, smm.ErrShowNotFound
	}
	return get[T](ctx, c, nil, append([]string{"shows", ids.TVMaze}, below...)...)
}

// Any field of an answer may be null, which leaves it zero.
type (
	show struct {
		ID         int
		Name       string
		Status     string
		Premiered  string
		Network    channel
		WebChannel channel
		Externals  struct {
			TheTVDB int
			IMDB    string
		}
	}
	channel struct{ Country struct{ Code string } }
	episode struct {
		Name, Airdate, Airstamp string
		Season, Number          int
	}
)

func (s show) convert() smm.CatalogShow {
	found := smm.CatalogShow{
		Title: s.Name, Country: cmp.Or(s.Network.Country.Code, s.WebChannel.Country.Code), Ended: s.Status == "Ended",
		IDs: smm.IDs{TVMaze: id(s.ID), TVDB: id(s.Externals.TheTVDB), IMDB: s.Externals.IMDB},
	}
	if first, err := time.Parse(time.DateOnly, s.Premiered); err == nil {
		found.Year = first.Year()
	}
	return found
}

func id(n int) string {
	if n == 0 {
		return ""
	}
	return strconv.Itoa(n)
}
