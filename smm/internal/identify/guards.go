package identify

import (
	"slices"
	"strings"
	"unicode"

	"github.com/folderkit/folderkit/smm/internal/fact"
	"github.com/folderkit/folderkit/smm/internal/scan"
	"github.com/folderkit/folderkit/smm/internal/skip"
	"github.com/folderkit/folderkit/smm/medianame"
)

// This file checks the readings of a show's names against each other.

// checkDuplicates takes the reading from a group if one of its videos may have to keep its
// name, as a second copy of an episode, and would then be read as another episode once the
// rest of the group has been renamed.
func (r *Reader) checkDuplicates(items []*Item, groups []*group, w Work) {
	type placing struct {
		group    *group
		season   int
		episodes []int
	}
	placings, copies := map[*Item]placing{}, map[[2]int]int{}
	for _, g := range groups {
		for _, it := range g.videos {
			if season, episodes, ok := g.place(it); ok {
				placings[it] = placing{g, season, episodes}
				copies[[2]int{season, episodes[0]}]++
			}
		}
	}
	if len(placings) == 0 {
		return
	}
	for _, it := range items {
		if e := it.Episode; e.Stated {
			copies[[2]int{e.Season, e.Episodes[0]}]++
		}
	}
	isCopy := func(it *Item) bool {
		p, ok := placings[it]
		return ok && copies[[2]int{p.season, p.episodes[0]}] > 1
	}
	if !slices.ContainsFunc(items, isCopy) {
		return
	}

	afterwards := slices.Clone(items)
	for i, it := range items {
		if p, ok := placings[it]; ok && !isCopy(it) {
			renamed := *it
			renamed.edited = false
			renamed.place(p.season, p.episodes)
			afterwards[i] = &renamed
		}
	}
	left := groupsOf(afterwards)
	r.decide(afterwards, left, w)
	for _, g := range left {
		for _, it := range g.videos {
			p := placings[it]
			season, episodes, ok := g.place(it)
			if ok && isCopy(it) && (season != p.season || !slices.Equal(episodes, p.episodes)) {
				p.group.reading = nil
				p.group.why = skip.Ambiguous.Because("number %d here may be a second copy of %s, or else %s; put the season and episode in that one's name",
					it.Episode.Bare.Numbers[0], fact.Code(p.season, p.episodes...), fact.Code(season, episodes...))
			}
		}
	}
}

// unexplainedFolder returns the name of a subfolder, such as "Final Season" or "Year 3", that
// may be why the group's numbers are low, or "". Seasons' lengths that were given go before it.
func (n *numbering) unexplainedFolder(g *group) string {
	it := g.videos[0]
	if n.list.asked && len(n.list.counted) > 0 || g.lowest() > longestFirst || g.digits > 2 || it.Incoming {
		return ""
	}
	for _, name := range scan.Upward(g.dir) {
		f := n.reader.subfolder(name)
		switch {
		case f.IsPack:
			return name
		case f.Title == "", f.Section > 0, sortsFiles(f.Title), strings.HasPrefix(it.Stem, name):
		case GoesBy(f.Title, n.work.Title, n.work.Aliases), isSpelling(f.Title, it.Episode.Show) && !it.Episode.ShowFromFolder:
		case medianame.ParseEpisode(name, "").Bare.Marked: // "Episode 1"
		default:
			return name
		}
	}
	return ""
}

// fewestTagged is how many episodes' titles must end in one word to show that it is a tag.
const fewestTagged = 3

// dropRepeatedTags takes a release tag that no list has from the end of titles. It shows
// itself by its capitals, and by ending every title in a season's releases, as in
// "Tide.S01E02.Low.Water.XyZSub.720p".
func dropRepeatedTags(items []*Item) {
	bySeason := map[int][]*Item{}
	for _, it := range items {
		if e := it.Episode; !e.Right && e.Title != "" && e.Version != "" && len(e.Episodes) > 0 {
			bySeason[e.Season] = append(bySeason[e.Season], it)
		}
	}
	for _, videos := range bySeason {
		for word := commonTag(videos); word != ""; word = commonTag(videos) {
			for _, it := range videos {
				e := it.editEpisode()
				e.Title = strings.TrimRight(strings.TrimSuffix(e.Title, word), " -")
				e.TitleInName = e.Title != ""
			}
		}
	}
}

// commonTag returns the possible tag that ends all the titles, if they are of enough episodes, or "".
func commonTag(videos []*Item) string {
	word, episodes := videos[0].possibleTag(), map[int]bool{}
	for _, it := range videos {
		if word == "" || it.possibleTag() != word {
			return ""
		}
		episodes[it.Episode.Episodes[0]] = true
	}
	if len(episodes) < fewestTagged {
		return ""
	}
	return word
}

// possibleTag returns the last word of the title, if it is written as release tags are, or "".
func (it *Item) possibleTag() string {
	e := it.Episode
	word := e.Title[strings.LastIndexByte(e.Title, ' ')+1:]
	switch {
	case len(word) < 2, word == medianame.Capitalize(strings.ToLower(word)), isLower(word), !strings.ContainsFunc(e.Show, unicode.IsLower):
		return ""
	case strings.ContainsFunc(word, isSeparator), !strings.Contains(it.Stem, "."+word+"."):
		return ""
	}
	if _, part := medianame.CutPart(e.Title); part > 0 { // "Part II"
		return ""
	}
	return word
}

// extraWords in a title make a second file of an episode a piece about that episode.
var extraWords = []string{
	"making", "behind", "inside", "interview", "interviews", "scene", "scenes", "commentary", "recap", "preview", "promo",
	"peek", "bonus", "featurette", "aftershow", "trailer",
}

// looksLikeExtra reports whether a title says so, or only the folder of a release numbers the video.
func looksLikeExtra(it *Item) bool {
	if hasWord(it.Episode.Title, extraWords) {
		return true
	}
	isDescribed := len(it.NFO.Episodes) > 0 || it.GivenAs != ""
	return !isDescribed && medianame.ParseEpisode(it.Name(), "").Doubt == medianame.NoNumber
}

// doubtExtras doubts a file such as "S01E02.Cast.Interviews" beside another of that episode.
func doubtExtras(items []*Item) {
	if !slices.ContainsFunc(items, func(it *Item) bool { return !it.Episode.Right }) {
		return
	}
	type episode struct{ season, number, part int }
	keyOf := func(e *medianame.Episode) episode { return episode{e.Season, e.Episodes[0], e.Part} }
	first, copies := make(map[episode]*Item, len(items)), map[*Item][]*Item{}
	for _, it := range items {
		if !IsNumbered(it.Episode) || !it.Doubt.None() {
			continue
		}
		if other := first[keyOf(it.Episode)]; other != nil {
			copies[other] = append(copies[other], it)
		} else {
			first[keyOf(it.Episode)] = it
		}
	}
	for it, others := range copies {
		all := slices.Concat(others, []*Item{it})
		if !slices.ContainsFunc(all, func(it *Item) bool { return !looksLikeExtra(it) }) {
			continue
		}
		for _, it := range all {
			if looksLikeExtra(it) && !it.Episode.Right && !it.Incoming {
				it.doubt(skip.Ambiguous.Because("another file is %s too, and this one's name suggests an extra; if it is the episode, correct the other's name",
					fact.Code(it.Episode.Season, it.Episode.Episodes...)))
			}
		}
	}
}
