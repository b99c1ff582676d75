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
func (m Metadata) Missing() []string {
	if m.Type != TVShow {
		return nil
	}
	held := newHoldings(m.Files)
	missing := held.gaps()
	today := time.Now().Format(time.DateOnly)
	own := medianame.ParseFolder(m.Folder)
	add := func(e Episode) {
		if e.Season > 0 && !held.has(e) && (!own.IsSeason || own.Title != "" || own.Season == e.Season) {
			missing = append(missing, Episode{Season: e.Season, Episode: e.Episode})
		}
	}
	for _, e := range m.Episodes {
		if e.Date < today { // callers seldom give dates, and list what exists
			add(e)
		}
	}
	// A catalogue that has none of the files numbers the show in another way.
	if held.isEmpty() || slices.ContainsFunc(m.Catalog.Episodes, held.has) {
		lengths := map[int]int{}
		for _, e := range m.Catalog.Episodes {
			lengths[e.Season] = max(lengths[e.Season], e.Episode)
		}
		for _, e := range m.Catalog.Episodes {
			if e.Date != "" && e.Date < today && !held.mayHaveElsewhere(e, lengths) {
				add(e)
			}
		}
	}
	slices.SortFunc(missing, func(a, b Episode) int { return cmp.Or(a.Season-b.Season, a.Episode-b.Episode) })
	return ranges(slices.Compact(missing))
}

// holdings are the episodes that a show's files hold.
type holdings struct {
	seasons map[int][]int // sorted
	dates   map[string]bool
}

func newHoldings(files []MediaFile) holdings {
	h := holdings{seasons: map[int][]int{}, dates: map[string]bool{}}
	for _, f := range files {
		if f.Season > 0 && len(f.Episodes) > 0 {
			h.seasons[f.Season] = append(h.seasons[f.Season], f.Episodes...)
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
func (h holdings) gaps() (missing []Episode) {
	for season, numbers := range h.seasons {
		next := h.firstNumber(season)
		for _, n := range numbers {
			for ; next < n; next++ {
				missing = append(missing, Episode{Season: season, Episode: next})
			}
			next = max(next, n+1)
		}
	}
	return missing
}

// firstNumber is 1, unless the season's files go on counting from earlier seasons.
func (h holdings) firstNumber(season int) int {
	lowest, before := h.seasons[season][0], h.seasons[season-1]
	followsOn := len(before) > 0 && lowest > 10 && lowest == before[len(before)-1]+1
	if followsOn || season > 1 && lowest > 100 {
		return lowest
	}
	return 1
}

// ranges writes sorted episodes, joining those that follow each other.
func ranges(episodes []Episode) (written []string) {
	for len(episodes) > 0 {
		first, n := episodes[0], 1
		for n < len(episodes) && episodes[n].Season == first.Season && episodes[n].Episode == first.Episode+n {
			n++
		}
		text := fact.Code(first.Season, first.Episode)
		if n > 1 {
			text += fmt.Sprintf("-E%02d", episodes[n-1].Episode)
		}
		written, episodes = append(written, text), episodes[n:]
	}
	return written
}
