package identify

import (
	"slices"

	"github.com/folderkit/folderkit/smm/internal/fact"
	"github.com/folderkit/folderkit/smm/medianame"
)

// An episodeList is a show's episodes, as a caller gave them.
type episodeList struct {
	sorted  []fact.Episode
	counted []fact.Episode // from the show's start, as far as the list has no gap
	highest int            // the highest number in any season
}

func newEpisodeList(episodes []fact.Episode) episodeList {
	l := episodeList{sorted: slices.SortedFunc(slices.Values(episodes), fact.ByNumber)}
	for _, e := range episodes {
		l.highest = max(l.highest, e.Episode)
	}
	last := fact.Episode{}
	for _, e := range l.sorted {
		if e.Season == 0 || e.Episode == 0 {
			continue
		}
		if (e.Season != last.Season || e.Episode != last.Episode+1) && (e.Season != last.Season+1 || e.Episode != 1) {
			break
		}
		l.counted, last = append(l.counted, e), e
	}
	return l
}

func (l episodeList) find(season, episode int) (fact.Episode, bool) {
	if i, ok := slices.BinarySearchFunc(l.sorted, fact.Episode{Season: season, Episode: episode}, fact.ByNumber); ok {
		return l.sorted[i], true
	}
	return fact.Episode{}, false
}

func (l episodeList) title(e medianame.Episode) string {
	if !IsNumbered(e) || len(l.sorted) == 0 {
		return ""
	}
	episodes := make([]fact.Episode, len(e.Episodes))
	for i, n := range e.Episodes {
		episodes[i], _ = l.find(e.Season, n)
	}
	return joinTitles(episodes)
}

// place gives a season to numbers that count from the show's start, where the list shows it.
func (l episodeList) place(it *Item, show string) {
	e := &it.Episode
	if len(e.Episodes) == 0 || e.Episodes[0] < 1 || e.Episodes[len(e.Episodes)-1] > len(l.counted) {
		return
	}
	first, last := l.counted[e.Episodes[0]-1], l.counted[e.Episodes[len(e.Episodes)-1]-1]
	switch _, listed := l.find(e.Season, e.Episodes[0]); {
	case first.Season != last.Season:
		return
	case e.HasSeason:
		// "Season 2/Show - 14" goes on counting from season 1, if season 2 has no such episode.
		if listed || first.Season != e.Season || medianame.ParseEpisode(it.Name(), show).HasSeason {
			return
		}
	case e.Date != "", !e.Absolute && e.Episodes[0] <= l.highest && l.sorted[len(l.sorted)-1].Season > 1:
		return
	}
	episodes := make([]int, len(e.Episodes))
	for i, n := range e.Episodes {
		episodes[i] = l.counted[n-1].Episode
	}
	e.HasSeason, e.Season, e.Episodes, e.Absolute = true, first.Season, episodes, false
}
