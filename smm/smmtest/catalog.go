package smmtest

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/medianame"
)

// A Show is all that a catalogue knows of one show.
type Show struct {
	smm.CatalogShow
	Aliases  []string
	Episodes []smm.Episode
}

// Catalog is an [smm.Catalog] in memory. Set its fields only while it is not in use.
type Catalog struct {
	Shows []Show
	Err   error // if set, the answer to every request

	mu       sync.Mutex
	requests int
}

// Requests returns how many requests the catalogue has had.
func (c *Catalog) Requests() int {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.requests
}

func (c *Catalog) request(ctx context.Context) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.requests++
	return errors.Join(ctx.Err(), c.Err)
}

// Credit implements [smm.Catalog].
func (*Catalog) Credit() string { return "Show data from a test's catalogue." }

// Search implements [smm.Catalog]. It finds the shows whose title or alias holds the one given.
func (c *Catalog) Search(ctx context.Context, title string) (found []smm.CatalogShow, err error) {
	if err := c.request(ctx); err != nil {
		return nil, err
	}
	holdsTitle := func(own string) bool { return strings.Contains(medianame.Key(own), medianame.Key(title)) }
	for _, s := range c.Shows {
		if holdsTitle(s.Title) || slices.ContainsFunc(s.Aliases, holdsTitle) {
			found = append(found, s.CatalogShow)
		}
	}
	return found, nil
}

// Show implements [smm.Catalog].
func (c *Catalog) Show(ctx context.Context, ids smm.IDs) (smm.CatalogShow, error) {
	s, err := c.find(ctx, ids)
	return s.CatalogShow, err
}

// Aliases implements [smm.Catalog].
func (c *Catalog) Aliases(ctx context.Context, show smm.CatalogShow) ([]string, error) {
	s, err := c.find(ctx, show.IDs)
	return slices.Clone(s.Aliases), err
}

// Episodes implements [smm.Catalog].
func (c *Catalog) Episodes(ctx context.Context, show smm.CatalogShow) ([]smm.Episode, error) {
	s, err := c.find(ctx, show.IDs)
	return slices.Clone(s.Episodes), err
}

func (c *Catalog) find(ctx context.Context, ids smm.IDs) (Show, error) {
	if err := c.request(ctx); err != nil {
		return Show{}, err
	}
	for _, s := range c.Shows {
		if ids != (smm.IDs{}) && s.IDs.Or(ids) == s.IDs && ids.Or(s.IDs) == s.IDs {
			return s, nil
		}
	}
	return Show{}, smm.ErrShowNotFound
}

// TestCatalog checks that a catalogue keeps the contract of [smm.Catalog]. open returns
// one that holds the given shows. It need keep only one of each show's IDs.
func TestCatalog(t *testing.T, open func(t *testing.T, shows []Show) smm.Catalog) {
	shows := []Show{
		{
			CatalogShow: smm.CatalogShow{Title: "Harbour Lights", Year: 2019, Country: "GB", IDs: smm.IDs{TVMaze: "11", TVDB: "12", IMDB: "tt0000013"}, Ended: true},
			Aliases:     []string{"Luces del Puerto"},
			Episodes: []smm.Episode{
				{Season: 1, Episode: 1, Title: "Low Tide", Date: "2019-03-04", AirTime: time.Date(2019, 3, 4, 21, 0, 0, 0, time.UTC)},
				{Season: 2020, Episode: 2, Title: `Fog & "Ébène" <港湾>`},
			},
		},
		{CatalogShow: smm.CatalogShow{Title: "Harbour Lights", IDs: smm.IDs{TVMaze: "21", TVDB: "22"}}},
		{CatalogShow: smm.CatalogShow{Title: "50% Ebb & Flow/港?#", Year: 2001, IDs: smm.IDs{TVMaze: "31", TVDB: "32"}}},
	}
	catalog, ctx := open(t, shows), t.Context()
	if catalog.Credit() == "" {
		t.Error("Credit is empty")
	}
	for _, want := range shows {
		for _, title := range append([]string{want.Title}, want.Aliases...) {
			found, err := catalog.Search(ctx, title)
			i := slices.IndexFunc(found, func(s smm.CatalogShow) bool { return s.IDs != (smm.IDs{}) && !s.IDs.Contradicts(want.IDs) })
			if err != nil || i < 0 {
				t.Errorf("Search(%q) lacks %+v: got %+v, %v", title, want.CatalogShow, found, err)
				continue
			}
			checkShow(t, catalog, found[i], want)
		}
	}
	if found, err := catalog.Search(ctx, "Qwxz"); len(found) > 0 || err != nil {
		t.Errorf("Search for no show's title: got %+v, %v", found, err)
	}
	for _, ids := range []smm.IDs{{}, {TVMaze: "99"}, {TMDB: "99", TVDB: "99", IMDB: "tt0000099"}} {
		if found, err := catalog.Show(ctx, ids); !errors.Is(err, smm.ErrShowNotFound) {
			t.Errorf("Show(%+v): got %+v, %v, want %v", ids, found, err, smm.ErrShowNotFound)
		}
	}
	cancelled, cancel := context.WithCancel(ctx)
	cancel()
	if _, err := catalog.Search(cancelled, "Harbour Lights"); !errors.Is(err, context.Canceled) {
		t.Errorf("Search, once cancelled: error is %v", err)
	}
}

func checkShow(t *testing.T, catalog smm.Catalog, found smm.CatalogShow, want Show) {
	t.Helper()
	again, showErr := catalog.Show(t.Context(), found.IDs)
	aliases, aliasErr := catalog.Aliases(t.Context(), found)
	episodes, episodeErr := catalog.Episodes(t.Context(), found)
	if err := errors.Join(showErr, aliasErr, episodeErr); err != nil || again != found {
		t.Errorf("asking about %+v: Show gave %+v; errors: %v", found, again, err)
	}
	found.IDs = found.IDs.Or(want.IDs)
	inOrder := cmpopts.SortSlices(func(a, b smm.Episode) bool { return a.Episode < b.Episode })
	if diff := cmp.Diff(want, Show{found, aliases, episodes}, inOrder, cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("%s (-want +got):\n%s", want.Title, diff)
	}
}
