package smm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"
)

const (
	// requestPatience bounds one request, with its waits for a busy service.
	requestPatience = 20 * time.Second

	// After maxFailures in a row, or one request that was too slow, the catalogue is
	// left alone for failurePause, so that a library does not wait once a show.
	maxFailures  = 3
	failurePause = time.Minute
)

// A ShowFinder looks shows up in a [Catalog], and matches one only when it is
// certain. It sends nothing but a title or an ID, one request at a time, and is safe
// for concurrent use.
type ShowFinder struct {
	catalog Catalog
	cache   CatalogCache

	asking      chan struct{} // held during a request; guards the rest
	failures    int
	lastFailure error
	pausedUntil time.Time
}

// NewShowFinder returns a finder that keeps the catalogue's answers in cache, or in
// memory if that is nil.
func NewShowFinder(catalog Catalog, cache CatalogCache) *ShowFinder {
	if cache == nil {
		cache = &memoryCache{}
	}
	return &ShowFinder{catalog: catalog, cache: cache, asking: make(chan struct{}, 1)}
}

// Credit returns the catalogue's credit, to show beside its data.
func (f *ShowFinder) Credit() string { return f.catalog.Credit() }

// A ShowQuery is what is known of a show.
type ShowQuery struct {
	Title   string // may end in a country, as "Harbour Lights (UK)" does
	Year    int
	IDs     IDs
	Aliases []string // searched for if no show has Title

	// Files are never sent. One that a cached list lacks has that list fetched again, once.
	Files []MediaFile
}

// A ShowLookup is a catalogue's answer about one show.
type ShowLookup struct {
	Show       *CatalogShow  // nil unless the match is certain
	Episodes   []Episode     // Show's, in order; a placeholder such as "TBA" is no Title
	Candidates []CatalogShow // the shows that may be meant, if Show is nil
	Credit     string        // to be shown with any of those

	// Err says why the catalogue did not answer. The rest may still hold an older answer.
	Err error
}

// Find looks a show up. A match is a known ID, or the one show with that title or
// alias whose year and country agree.
func (f *ShowFinder) Find(ctx context.Context, q ShowQuery) ShowLookup {
	l := &lookup{ShowFinder: f, ctx: ctx}
	found := ShowLookup{Credit: f.Credit()}
	found.Show, found.Candidates = l.match(q)
	if found.Show != nil {
		found.Episodes = l.episodes(*found.Show, q.Files)
	}
	found.Err = l.err
	return found
}

// A lookup is one call of Find.
type lookup struct {
	*ShowFinder
	ctx context.Context
	err error // the first failure
}

// request makes one call of the catalogue, and reports whether it was answered.
func (l *lookup) request(call func(context.Context) error) bool {
	select {
	case l.asking <- struct{}{}:
		defer func() { <-l.asking }()
	case <-l.ctx.Done():
		l.err = cmp.Or(l.err, l.ctx.Err())
		return false
	}
	if time.Now().Before(l.pausedUntil) {
		l.err = cmp.Or(l.err, l.lastFailure)
		return false
	}
	ctx, cancel := context.WithTimeout(l.ctx, requestPatience)
	defer cancel()
	err := call(ctx)
	switch {
	case err == nil:
		l.failures = 0
	case l.ctx.Err() != nil: // the caller gave up, which says nothing of the catalogue
	case errors.Is(err, context.DeadlineExceeded):
		err = fmt.Errorf("the catalogue is too slow, so names are made without it; try again later: %w", err)
		l.noteFailure(err, maxFailures)
	default:
		err = fmt.Errorf("the catalogue failed, so names are made without it: %w", err)
		l.noteFailure(err, 1)
	}
	l.err = cmp.Or(l.err, err)
	return err == nil
}

func (f *ShowFinder) noteFailure(err error, weight int) {
	f.failures += weight
	f.lastFailure = err
	if f.failures >= maxFailures {
		f.pausedUntil = time.Now().Add(failurePause)
	}
}

// episodes returns a show's list. A cached one is fetched again for a file that it
// lacks, unless it lacked that file when it was fetched, too.
func (l *lookup) episodes(show CatalogShow, files []MediaFile) []Episode {
	key := l.key("episodes", fmt.Sprint(show.IDs))
	list, _ := load[cachedList](l, key)
	isNew := func(file string) bool {
		_, known := slices.BinarySearch(list.Value.Unlisted, file)
		return !known
	}
	if list.isFresh() && !slices.ContainsFunc(unlisted(list.Value.Episodes, files), isNew) {
		return list.Value.Episodes
	}
	var episodes []Episode
	if !l.request(func(ctx context.Context) (err error) {
		episodes, err = l.catalog.Episodes(ctx, show)
		return err
	}) {
		return list.Value.Episodes
	}
	episodes = checkedEpisodes(episodes)
	lacked := append(unlisted(episodes, files), list.Value.Unlisted...)
	slices.Sort(lacked)
	keep(l, key, cachedList{Episodes: episodes, Unlisted: slices.Compact(lacked)}, show.Ended)
	return episodes
}

type cachedList struct {
	Episodes []Episode
	Unlisted []string // sorted; the files for which it has been fetched in vain
}

// unlisted describes the files' episodes for which the list has no title.
func unlisted(list []Episode, files []MediaFile) (lacked []string) {
	type number struct{ season, episode int }
	numbers, dates := make(map[number]bool, 2*len(list)), map[string]bool{}
	for i, e := range list {
		if e.Title != "" {
			numbers[number{e.Season, e.Episode}], numbers[number{NoSeason, i + 1}], dates[e.Date] = true, true, true
		}
	}
	for _, f := range files {
		if f.Date != "" && !dates[f.Date] {
			lacked = append(lacked, f.Date)
		}
		for _, n := range f.Episodes {
			// No list has the specials.
			if f.Season != 0 && !numbers[number{f.Season, n}] {
				lacked = append(lacked, fmt.Sprintf("%dx%d", f.Season, n))
			}
		}
	}
	return lacked
}
