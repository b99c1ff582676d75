package smm

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/folderkit/folderkit/smm/internal/fact"
	"github.com/folderkit/folderkit/smm/medianame"
)

// Missing returns the episodes of a show that have no file, as ranges such as
// "S01E03-E05". They are the gaps in each season and, if callers or a catalogue gave a
// list, every episode in it that has aired. Specials are never missing.
//
// For a show whose files are named by their day, the ranges are of days, such as
// "2024-01-02 to 2024-01-05".
func (m Metadata) Missing() []string {
	if m.Type != TVShow {
		return nil
	}
	held := newHoldings(m.Files)
	missing := held.gaps()
	own := medianame.ParseFolder(m.Folder)
	isOneSeason := own.IsSeason && own.Title == ""
	for _, e := range m.aired(held) {
		run := episodeRun{season: e.Season, first: e.Episode, last: e.Episode}
		switch {
		case e.Season <= 0, held.has(e):
		case isOneSeason && e.Season != own.Season:
		case !held.goesByDay(e.Season):
			missing = append(missing, run)
		case e.Date != "": // without one, any of the files may be this episode
			run.firstDay, run.lastDay = e.Date, e.Date
			missing = append(missing, run)
		}
	}
	var written []string
	for _, run := range joinRuns(missing) {
		written = append(written, run.String())
	}
	return written
}

// aired returns the listed episodes that the show's files could hold by now.
func (m Metadata) aired(held holdings) (aired []Episode) {
	now := time.Now()
	today := now.Format(time.DateOnly)
	hasAired := func(e Episode) bool {
		if !e.AirTime.IsZero() { // a day may be over here before the evening where it airs
			return e.AirTime.Before(now)
		}
		return e.Date != "" && e.Date < today
	}
	for _, e := range m.Episodes {
		if e.Date == "" || hasAired(e) { // callers seldom give dates, and list what exists
			aired = append(aired, e)
		}
	}
	// A catalogue that has none of the files numbers the show in another way.
	if !held.isEmpty() && !slices.ContainsFunc(m.Catalog.Episodes, held.has) {
		return aired
	}
	lengths := map[int]int{}
	for _, e := range m.Catalog.Episodes {
		lengths[e.Season] = max(lengths[e.Season], e.Episode)
	}
	for _, e := range m.Catalog.Episodes {
		if hasAired(e) && !held.mayHaveElsewhere(e, lengths) {
			aired = append(aired, e)
		}
	}
	return aired
}

// holdings are the episodes that a show's files hold.
type holdings struct {
	seasons  map[int][]int // sorted
	dates    map[string]bool
	numbered int // how many files are in seasons
}

func newHoldings(files []MediaFile) holdings {
	h := holdings{seasons: map[int][]int{}, dates: map[string]bool{}}
	for _, f := range files {
		if f.Season > 0 && len(f.Episodes) > 0 {
			h.seasons[f.Season] = append(h.seasons[f.Season], f.Episodes...)
			h.numbered++
		} else if f.Date != "" {
			h.dates[f.Date] = true
		}
	}
	for _, numbers := range h.seasons {
		slices.Sort(numbers)
	}
	return h
}

func (h holdings) isEmpty() bool { return len(h.seasons)+len(h.dates) == 0 }

// goesByDay reports whether a season's episodes would be named by their day.
func (h holdings) goesByDay(season int) bool {
	return len(h.dates) > h.numbered && len(h.seasons[season]) == 0
}

func (h holdings) has(e Episode) bool {
	_, found := slices.BinarySearch(h.seasons[e.Season], e.Episode)
	return found || h.dates[e.Date]
}

// last returns a season's highest number, or 0.
func (h holdings) last(season int) int {
	if numbers := h.seasons[season]; len(numbers) > 0 {
		return numbers[len(numbers)-1]
	}
	return 0
}

// mayHaveElsewhere reports whether the files may hold a listed episode under another
// number, because they split a season that the list does not, or join two that it splits.
func (h holdings) mayHaveElsewhere(e Episode, lengths map[int]int) bool {
	split := e.Episode > h.last(e.Season) && h.last(e.Season+1) > 0 && lengths[e.Season+1] == 0
	joined := h.last(e.Season) == 0 && lengths[e.Season-1] > 0 && e.Episode <= h.last(e.Season-1)-lengths[e.Season-1]
	return split || joined
}

// gaps returns the episodes below each season's highest that have no file.
func (h holdings) gaps() (missing []episodeRun) {
	for season, numbers := range h.seasons {
		next := h.firstNumber(season)
		for _, n := range numbers {
			if n > next {
				missing = append(missing, episodeRun{season: season, first: next, last: n - 1})
			}
			next = max(next, n+1)
		}
	}
	return missing
}

// firstNumber is 1, unless the season's files go on counting from earlier seasons.
func (h holdings) firstNumber(season int) int {
	lowest := h.seasons[season][0]
	followsOn := lowest > 10 && lowest == h.last(season-1)+1
	if followsOn || season > 1 && lowest > 100 {
		return lowest
	}
	return 1
}

// An episodeRun is episodes of one season that follow each other.
type episodeRun struct {
	season, first, last int
	firstDay, lastDay   string // only where the files are named by their day
}

// joinRuns returns the runs in order, as one wherever they meet or overlap.
func joinRuns(runs []episodeRun) (joined []episodeRun) {
	slices.SortStableFunc(runs, func(a, b episodeRun) int { return cmp.Or(a.season-b.season, a.first-b.first) })
	for _, run := range runs {
		n := len(joined) - 1
		switch {
		case n < 0, run.season != joined[n].season, run.first > joined[n].last+1:
			joined = append(joined, run)
		case run.last > joined[n].last:
			joined[n].last, joined[n].lastDay = run.last, run.lastDay
		}
	}
	return joined
}

func (r episodeRun) String() string {
	switch {
	case r.firstDay != r.lastDay:
		return r.firstDay + " to " + r.lastDay
	case r.firstDay != "":
		return r.firstDay
	case r.first != r.last:
		return fmt.Sprintf("%s-E%02d", fact.Code(r.season, r.first), r.last)
	}
	return fact.Code(r.season, r.first)
}
