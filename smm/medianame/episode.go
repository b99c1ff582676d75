package medianame

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// An Episode is what a path says about an episode of a show. It is placed by
// a season and episodes, by absolute numbers, or by a date. Episodes with
// neither HasSeason nor Absolute, as in "03 - Title.mkv" outside any season's
// folder, belong to a season that the path does not name.
type Episode struct {
	Show           string // as the path spells it; compare with Key
	ShowFromFolder bool   // Show is only the name of a folder above the file
	Year           int    // the show's; 0 if unknown

	HasSeason bool
	Season    int    // 0 is the specials
	Episodes  []int  // in rising order, ranges spelled out
	Absolute  bool   // Episodes count from the show's start
	Date      string // YYYY-MM-DD

	Title   string // the episode's own, never release tags
	Part    int    // of an episode split over several files; 0 if whole
	Version string // such as "1080p" or "v2", to tell two files of one episode apart

	// Unsure says, in words for a user, why the episode cannot be placed. The
	// other fields then hold only what is certain, and the file should keep
	// its name. When it is empty, there are Episodes or a Date.
	Unsure string
}

// ParseEpisode reads the path of an episode, with slashes or backslashes. The
// nearest folders count as evidence, but the file's own name comes first.
//
// show is the show's title if it is known, and may be empty. Numbers in it, as
// in "24" or "1923", are then never read as an episode or a year.
func ParseEpisode(path, show string) Episode {
	stem, folders := splitPath(path)
	if len(stem) > maxName {
		return Episode{Unsure: tooLong}
	}
	n := newName(stem)
	above := readFolders(folders, show)
	if !n.protect(show) && !endsPadded(above.show) {
		n.protect(above.show)
	}

	c := n.clues(above.season)
	var m match
	if !n.scrambled() {
		m = apply(episodeRules(), n, c)
	}
	if !m.marked && len(folders) > 0 {
		n, m, c = preferRelease(n, m, c, folders, show)
	}

	if above.laterDisc && len(m.episodes) > 0 && !m.marked && !m.hasSeason && m.start == 0 {
		m = doubt(m.start, m.end, "the number may count from the start of its disc, not of the season")
	}

	e := Episode{Episodes: m.episodes, Date: m.date, Unsure: m.unsure}
	e.placeInSeason(n, m, c, above.special)
	if m.found() {
		e.describe(n, m, c)
	} else {
		e.Unsure = "the name has no episode number or date"
	}
	if e.Show == "" {
		e.Show, e.ShowFromFolder = above.show, above.show != ""
		// In "01 - Show - Title", the show's name has only changed places with the number.
		if first, rest, _ := strings.Cut(e.Title, dash); first != "" && Key(first) == Key(cmp.Or(show, above.show)) {
			e.Title = rest
		}
	}
	if e.Year == 0 && above.year != 0 && Key(e.Show) == Key(above.show) {
		e.Year = above.year
	}
	return e
}

// endsPadded tells a folder made for one episode, "Show 03", from a title.
func endsPadded(title string) bool {
	last := title[strings.LastIndexByte(title, ' ')+1:]
	return len(last) > 1 && (last[0] == '0' || strings.HasSuffix(title, "- "+last))
}

// surroundings is what the folders above a file say.
type surroundings struct {
	show   string
	year   int
	season seasonMark

	special   bool // a folder such as "OVA"
	laterDisc bool // a folder such as "Disc 2"
}

func readFolders(folders []*name, show string) surroundings {
	var s surroundings
	for _, n := range folders {
		if n.at(0).is(discWord|countWord) && len(n.tokens) == 2 && n.at(1).number() {
			s.laterDisc = s.laterDisc || n.at(0).is(discWord) && n.at(1).value > 1
			continue
		}
		if len(n.tokens) == 1 && oneOf(n.at(0).text, "ova", "ovas", "oad", "oads", "sp", "sps") {
			s.special = true
			continue
		}
		known := n.protect(show)
		f := n.folder()
		if f.IsSeason && !s.season.found {
			s.season = seasonMark{found: true, number: f.Season}
		}
		if s.show == "" && !n.at(0).is(episodeWord) {
			s.show, s.year = f.Title, f.Year
		}
		if known && !f.IsSeason {
			break // what lies above the show's own folder says nothing about it
		}
	}
	return s
}

// preferRelease reads the folder in place of the file when the folder is that
// of a single release, whose file often has a scrambled or shortened name.
func preferRelease(n *name, m match, c clues, folders []*name, show string) (*name, match, clues) {
	for _, folder := range folders[:min(2, len(folders))] {
		folder.protect(show)
		outerClues := folder.clues(c.inFolder)
		outer := apply(folderRules(), folder, outerClues)
		if !outer.found() && n.scrambled() {
			if loose := apply([]rule{afterDash, looseNumber}, folder, outerClues); loose.hasSeason || folder.fansub && folder.at(loose.start).dashed() {
				outer = loose
			}
		}
		switch {
		case !outer.found() || outer.unsure != "":
			if folder.season().found {
				return n, m, c
			}
			continue
		case len(outer.episodes) > 3, len(outer.episodes) > 1 && len(m.episodes) == 1 && slices.Contains(outer.episodes, m.episodes[0]):
			return n, m, c // a pack, in which the file must speak for itself
		case len(m.episodes) > 0 && !slices.Equal(m.episodes, outer.episodes) && (!folder.tagged() || len(n.tokens) == 1 && n.at(0).digits <= 2):
			return n, doubt(m.start, m.end, "the file's name and its folder's give different episodes"), c
		}
		return folder, outer, outerClues
	}
	return n, m, c
}

// placeInSeason settles the season, for a rule that did not read one itself.
func (e *Episode) placeInSeason(n *name, m match, c clues, inSpecialFolder bool) {
	season, numbered := c.season(), len(m.episodes) > 0
	switch {
	case m.hasSeason:
		e.HasSeason, e.Season = true, m.season
	case numbered && (inSpecialFolder || n.special(m)) && (!season.found || season.number != 0):
		e.Unsure = "it looks like a special, and its number does not say which of the show's specials it is"
	case numbered && m.episodes[0] >= 100 && (!m.marked || !c.inName.found):
		e.Absolute = true // a season seldom runs so long, and a show's count often does
	case season.found:
		e.HasSeason, e.Season = true, season.number
	case m.miniseries:
		e.HasSeason, e.Season = true, 1
	default:
		e.Absolute = numbered && (m.start > n.first || n.fansub)
	}
}

// special reports whether a word such as OVA stands beside the number.
func (n *name) special(m match) bool {
	before, after := n.at(m.start-1), n.at(m.end)
	return before.is(specialWord) && m.start > n.from || after.is(specialWord) && (!n.at(m.end+1).near() || n.at(m.end+1).is(tag))
}

// describe fills in the titles, the part and the version around a match.
func (e *Episode) describe(n *name, m match, c clues) {
	showEnd, start := m.start, m.end
	if s := c.inName; s.found && s.start >= n.first && s.start < showEnd {
		showEnd = s.start
	} else if s.found && s.start == start && !m.hasSeason && m.date == "" {
		start = s.end
	}
	if date := airDate(n, c); date.date != "" && e.Date == "" {
		e.Date = date.date
		if date.start > n.first {
			showEnd = min(showEnd, date.start)
		}
	}
	if other := afterDash(n, c); m.hasSeason && other.found() && other.end == showEnd {
		showEnd = other.start // "Show - 27 (S02E03)" counts the episode twice
	}
	e.Show, e.Year = n.titleAndYear(showEnd)

	if t := n.at(start); t.glued() && len(t.text) == 1 && "a" <= t.text && t.text <= "d" && !n.at(start+1).glued() {
		e.Part = int(t.text[0]-'a') + 1
		start++
	}
	issue := start
	for n.at(start).is(revision) && n.at(start).is(jargon) && !n.at(start).dashed() {
		start++
	}
	end := n.tail(start)
	if e.Version = n.version(end); start > issue && !n.holds(end, len(n.tokens), revision) {
		e.Version = strings.TrimSpace(e.Version + " " + n.spelledLabel(issue))
	}
	for i := len(n.tokens) - 2; i >= start; i-- {
		if part := n.splitPart(i); part > 0 && (i+2 >= end || n.at(i).is(discWord) && n.at(i+1).glued()) {
			e.Part, end = part, min(end, i)
			break
		}
	}
	e.Title = n.episodeTitle(start, end)
}

func (n *name) spelledLabel(i int) string {
	if label := n.at(i).label; label != "" {
		return label
	}
	return n.spelled(i)
}

// splitPart returns the number in CD2 or part2 at token i, or 0. "Part 2" with
// a space is left to titles.
func (n *name) splitPart(i int) int {
	t, next := n.at(i), n.at(i+1)
	if t.glued() || next.digits == 0 || next.digits > 2 || next.is(tag) || n.at(i+2).glued() && !n.at(i+2).is(ofWord) {
		return 0
	}
	if t.is(discWord) && next.near() && (t.text != "dvd" || next.glued()) || t.is(partWord) && next.glued() {
		return next.value
	}
	return 0
}

// episodeTitle returns tokens i to end if they are a title, and not a group's
// name, a second count or some other leftover.
func (n *name) episodeTitle(i, end int) string {
	if t := n.at(i); t.opens() && !t.dashed() && t.number() {
		i = n.bracketEnd(i) // "(233)", "(22 October 2016)"
	}
	if i >= end || n.at(i).glued() && n.at(i-1).number() || n.at(i).bracket != 0 && !n.at(i).dashed() {
		return ""
	}
	if n.at(i).dashed() && n.spaced {
		return n.text(i, end)
	}
	last := end - 1
	for n.at(last).glued() && last > i {
		last--
	}
	switch t := n.at(last); {
	case t.year() && end < len(n.tokens) && last > i && !n.at(last-1).is(binder):
		end = last
	case t.gap == "-" && end == len(n.tokens) && !n.spaced && (n.shouted(last) || last == i && strings.Contains(n.raw, ".")):
		end = last
	}
	// One word in capitals, in a release's name, is more often a tag that the vocabulary lacks.
	if end == i+1 && n.shouted(i) && (end < len(n.tokens) || oneOf(n.at(i).text, "end", "final", "fin")) || n.onlyTags(i, end) ||
		!slices.ContainsFunc(n.tokens[i:end], func(t token) bool { return t.letters() && !t.is(anyTag) }) {
		return ""
	}
	return n.text(i, end)
}

// quote puts tokens i to end into a reason.
func (n *name) quote(i, end int) string {
	return fmt.Sprintf("%q", n.raw[n.at(i).start:n.at(end-1).end])
}
