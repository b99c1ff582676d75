package identify

import (
	"slices"

	"github.com/folderkit/folderkit/smm/internal/fact"
	"github.com/folderkit/folderkit/smm/medianame"
)

// An episodeList is the lists that a caller and a catalogue gave, as far as they can be the files'.
type episodeList struct {
	given, catalog listing

	// counting is the list that places numbers, and counted its episodes from the show's
	// start, as far as it has no gap.
	counting listing
	counted  []fact.Episode
	asked    bool // counting is the caller's, not a catalogue's
}

// newEpisodeList leaves out of the catalogue's list each season that has fewer episodes
// than the files: it then divides the show in another way.
func newEpisodeList(w Work, known seasons) episodeList {
	l := episodeList{given: newListing(w.Given.Episodes), catalog: newListing(w.Catalog)}
	canCount := true
	for number, s := range known {
		length := l.catalog.length(number)
		if length > 0 && s.last > length {
			l.catalog = newListing(slices.DeleteFunc(slices.Clone(l.catalog.episodes), func(e fact.Episode) bool { return e.Season == number }))
		}
		isMissing := length == 0 && number > 1 && l.catalog.length(number-1) == 0
		canCount = canCount && !isMissing && (length == 0 || s.last <= length)
	}
	l.counting, l.counted, l.asked = l.given, l.given.fromStart(), true
	if whole := l.catalog.fromStart(); canCount && !w.Given.Lengths && len(whole) > len(l.counted) && startsWith(whole, l.counted) {
		l.counting, l.counted, l.asked = l.catalog, whole, false
	}
	return l
}

func startsWith(episodes, start []fact.Episode) bool {
	return slices.EqualFunc(episodes[:len(start)], start, func(a, b fact.Episode) bool { return fact.ByNumber(a, b) == 0 })
}

// Listed returns what the lists add to an episode for a format: the day on which it aired,
// and its number counted from the show's start. Either may be zero.
func (r *Result) Listed(e *medianame.Episode) (date string, absolute int) {
	if len(e.Episodes) == 0 {
		return "", 0
	}
	if i, ok := slices.BinarySearchFunc(r.list.counted, fact.Episode{Season: e.Season, Episode: e.Episodes[0]}, fact.ByNumber); ok {
		absolute = i + 1
	}
	listed, _ := r.list.given.find(e.Season, e.Episodes[0])
	if listed.Date == "" {
		listed, _ = r.list.catalog.find(e.Season, e.Episodes[0])
	}
	return listed.Date, absolute
}

// A listing is one list of a show's episodes. The zero listing is empty.
type listing struct {
	episodes []fact.Episode // in order
	byDate   map[string][]fact.Episode
	titles   map[string]bool // their keys; made when first needed
}

func newListing(episodes []fact.Episode) listing {
	if len(episodes) == 0 {
		return listing{}
	}
	return listing{episodes: episodes, byDate: map[string][]fact.Episode{}, titles: map[string]bool{}}
}

func (l listing) search(season, episode int) (int, bool) {
	return slices.BinarySearchFunc(l.episodes, fact.Episode{Season: season, Episode: episode}, fact.ByNumber)
}

func (l listing) find(season, episode int) (fact.Episode, bool) {
	if i, ok := l.search(season, episode); ok {
		return l.episodes[i], true
	}
	return fact.Episode{}, false
}

// length returns a season's highest number, or 0.
func (l listing) length(season int) int {
	if i, _ := l.search(season+1, 0); i > 0 && l.episodes[i-1].Season == season {
		return l.episodes[i-1].Episode
	}
	return 0
}

func (l listing) fromStart() (counted []fact.Episode) {
	first, _ := l.search(1, 1)
	var last fact.Episode
	for _, e := range l.episodes[first:] {
		goesOn := e.Season == last.Season && e.Episode == last.Episode+1
		startsNext := e.Season == last.Season+1 && e.Episode == 1
		switch {
		case e.Episode == 0:
		case !goesOn && !startsNext:
			return counted
		default:
			counted, last = append(counted, e), e
		}
	}
	return counted
}

// title returns the listed title of an episode, or "". A day with several episodes gives none.
func (l listing) title(e *medianame.Episode) string {
	if len(l.episodes) == 0 {
		return ""
	}
	if len(e.Episodes) == 0 {
		if day := l.on(e.Date); len(day) == 1 {
			return joinTitles(day)
		}
		return ""
	}
	if !e.Stated {
		return ""
	}
	episodes := make([]fact.Episode, len(e.Episodes))
	for i, n := range e.Episodes {
		episodes[i], _ = l.find(e.Season, n)
	}
	return joinTitles(episodes)
}

func (l listing) on(date string) []fact.Episode {
	if len(l.byDate) == 0 {
		for _, e := range l.episodes {
			l.byDate[e.Date] = append(l.byDate[e.Date], e)
		}
	}
	if date == "" {
		return nil
	}
	return l.byDate[date]
}

// hasElsewhere reports whether the list has this title, but not at these numbers. It is then
// in another order than the files, as the order of airing is to that of the discs.
func (l listing) hasElsewhere(title string, season int, episodes []int) bool {
	if title == "" || len(l.episodes) == 0 || season < 1 {
		return false
	}
	key := medianame.Key(title)
	for _, n := range episodes {
		if e, _ := l.find(season, n); e.Title == title || medianame.Key(e.Title) == key {
			return false
		}
	}
	if len(l.titles) == 0 {
		for _, e := range l.episodes {
			l.titles[medianame.Key(e.Title)] = true
		}
	}
	return l.titles[key]
}
