package identify

import (
	"cmp"
	"slices"

	"github.com/folderkit/folderkit/smm/internal/skip"
)

// seasons are the episodes that have their place, by season. Specials are left out.
type seasons map[int]*season

type season struct {
	first, last int
	lastVideo   *Item
	has         map[int]bool
}

func (known seasons) add(it *Item, number int, episodes []int) {
	if number == 0 {
		return
	}
	s := known[number]
	if s == nil {
		s = &season{first: episodes[0], has: map[int]bool{}}
		known[number] = s
	}
	for _, n := range episodes {
		s.has[n], s.first = true, min(s.first, n)
		if n >= s.last {
			s.last, s.lastVideo = n, it
		}
	}
}

func statedSeasons(items []*Item) seasons {
	known := seasons{}
	for _, it := range items {
		if e := it.Episode; e.Stated {
			known.add(it, e.Season, e.Episodes)
		}
	}
	return known
}

// latest returns the highest season, or 0.
func (known seasons) latest() (latest int) {
	for number := range known {
		latest = max(latest, number)
	}
	return latest
}

// end returns a season's last episode, or 0.
func (known seasons) end(number int) int {
	if s := known[number]; s != nil {
		return s.last
	}
	return 0
}

// A group is the videos of one folder whose bare numbers stand in one pattern of name.
// It gets the one reading that fits all of it, or is skipped.
type group struct {
	groupKey
	videos  []*Item
	numbers []int // all of them, in order
	digits  int   // the widest that one is written

	reading reading  // nil until it is placed
	why     skip.Why // for the videos that are not
}

type groupKey struct {
	hasSeason       bool
	season, section int
	dir, pattern    string
}

// A reading turns a bare number into a season and an episode.
type reading func(number int) (season, episode int, ok bool)

func (g *group) lowest() int  { return g.numbers[0] }
func (g *group) highest() int { return g.numbers[len(g.numbers)-1] }

func (g *group) refuse(why skip.Why) { g.reading, g.why = nil, why }

// place returns where the group's reading puts one of its videos.
func (g *group) place(it *Item) (season int, episodes []int, ok bool) {
	if g.reading == nil {
		return 0, nil, false
	}
	for i, number := range it.Episode.Bare.Numbers {
		s, episode, ok := g.reading(number)
		if !ok || i > 0 && s != season {
			return 0, nil, false
		}
		season, episodes = s, append(episodes, episode)
	}
	return season, episodes, true
}

// groupsOf returns the groups in the order of the show, so that each can build on those before it.
func groupsOf(items []*Item) (groups []*group) {
	byKey := map[groupKey]*group{}
	for _, it := range items {
		if it.Episode.Stated || !isBare(it.Episode) {
			continue
		}
		b := &it.Episode.Bare
		key := groupKey{hasSeason: b.HasSeason, season: b.Season, section: max(b.Section, 1), dir: it.Dir, pattern: b.Pattern}
		if b.Digits <= 2 {
			key.pattern = "" // short numbers mean the same in every style
		}
		g := byKey[key]
		if g == nil {
			g = &group{groupKey: key}
			byKey[key], groups = g, append(groups, g)
		}
		g.videos, g.numbers, g.digits = append(g.videos, it), append(g.numbers, b.Numbers...), max(g.digits, b.Digits)
	}
	// A count that has passed 99 is one group with its start.
	for _, g := range groups {
		key := g.groupKey
		key.pattern = ""
		short := byKey[key]
		if short != nil && short != g && slices.ContainsFunc(short.videos, func(it *Item) bool { return it.Episode.Bare.Pattern == g.pattern }) {
			short.videos, short.numbers, short.digits = append(short.videos, g.videos...), append(short.numbers, g.numbers...), max(short.digits, g.digits)
			g.videos = nil
		}
	}
	groups = slices.DeleteFunc(groups, func(g *group) bool { return g.videos == nil })
	for _, g := range groups {
		slices.Sort(g.numbers)
	}
	slices.SortStableFunc(groups, func(a, b *group) int {
		return cmp.Or(cmp.Compare(a.season, b.season), cmp.Compare(a.section, b.section), cmp.Compare(a.lowest(), b.lowest()))
	})
	return groups
}

// number places the videos that have only a bare number, or doubts them. It returns the lists
// of episodes that are in the files' order.
func (r *Reader) number(items []*Item, w Work) episodeList {
	groups := groupsOf(items)
	if len(groups)+len(w.Given.Episodes)+len(w.Catalog) == 0 {
		return episodeList{}
	}
	list := r.decide(items, groups, w)
	otherOrder := false
	if isInAnotherOrder(list.given, items, groups) {
		w.Given.Episodes, otherOrder = nil, true
	}
	if isInAnotherOrder(list.catalog, items, groups) {
		w.Catalog, otherOrder = nil, true
	}
	if otherOrder {
		list = r.decide(items, groups, w)
	}
	for _, it := range checkRivals(items, groups) {
		it.doubt(skip.Duplicate.Because("a file with only a number may be the same episode, and no version such as 1080p tells them apart; keep one, or correct the name that is wrong"))
	}
	r.checkSecondRun(items, groups, w)
	for _, g := range groups {
		if otherOrder && g.why.Remedy == skip.GiveSeasons {
			g.why = skip.Contradiction.Because("the list of episodes has the files' titles at other numbers, so it cannot place this one; put the season and episode in its name")
		}
		for _, it := range g.videos {
			if season, episodes, ok := g.place(it); ok {
				it.place(season, episodes)
			} else {
				e := it.editEpisode()
				e.HasSeason, e.Episodes = false, e.Bare.Numbers
				it.doubt(g.why)
			}
		}
	}
	return list
}

// decide gives each group its reading, or the reason why it has none.
func (r *Reader) decide(items []*Item, groups []*group, w Work) episodeList {
	n := numbering{reader: r, work: w, known: statedSeasons(items)}
	n.list = newEpisodeList(w, n.known)
	for _, g := range groups {
		g.reading = n.asHundreds(g)
		n.record(g)
	}
	n.firstSeason = soleFirstSeason(groups, n.known)
	// A group that is placed may be what another goes on from, as it would be in a second run.
	for round, placed := 0, true; placed && round < maxRounds; round++ {
		placed = false
		for _, g := range groups {
			if g.reading == nil {
				g.reading, g.why = n.read(g)
				placed = n.record(g) || placed
			}
		}
	}
	return n.list
}

// maxRounds keeps the time linear. In the show's order, one round places all but odd folders.
const maxRounds = 4

func (n *numbering) record(g *group) (placed bool) {
	for _, it := range g.videos {
		if season, episodes, ok := g.place(it); ok {
			n.known.add(it, season, episodes)
		}
	}
	return g.reading != nil
}

// soleFirstSeason returns the group that is the show's first season: the only one that
// starts the count, with no season anywhere.
func soleFirstSeason(groups []*group, known seasons) (first *group) {
	if len(known) > 0 || slices.ContainsFunc(groups, func(g *group) bool { return g.season > 0 }) {
		return nil
	}
	for _, g := range groups {
		if !g.hasSeason && g.section == 1 && slices.Contains(g.numbers, 1) {
			if first != nil {
				return nil
			}
			first = g
		}
	}
	return first
}

func isInAnotherOrder(l listing, items []*Item, groups []*group) bool {
	for _, g := range groups {
		for _, it := range g.videos {
			if season, episodes, ok := g.place(it); ok && l.hasElsewhere(it.Episode.Title, season, episodes) {
				return true
			}
		}
	}
	return slices.ContainsFunc(items, func(it *Item) bool {
		e := it.Episode
		return e.Stated && l.hasElsewhere(e.Title, e.Season, e.Episodes)
	})
}
