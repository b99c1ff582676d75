package medianame

import (
	"cmp"
	"slices"
)

// A release is the folder of one episode, whose file often has a scrambled or shortened name.
type release struct {
	episode Episode
	tagged  bool
	loose   bool // its number is only a guess, good for a file that says nothing
}

// mostInRelease is the most episodes that one file is believed to hold on its folder's word.
const mostInRelease = 3

// findRelease reads the two nearest folders, since an obfuscated file may have a folder of its own.
func (s *showFolders) findRelease(folders []string, show knownTitle) *release {
	for _, folder := range folders[:min(2, len(folders))] {
		n := newName(folder)
		n.protect(show)
		r, isSeason := s.readRelease(n), n.season().found
		n.recycle()
		if r != nil || isSeason {
			return r
		}
	}
	return nil
}

func (s *showFolders) readRelease(n *name) *release {
	if n.scrambled() {
		return nil
	}
	c := n.clues(s.season)
	m := n.apply(c, folderRules...)
	loose := !m.found()
	if loose {
		m = n.apply(c, afterDash, looseNumber)
		fromGroup := n.fansub && n.at(m.start).dashed()
		if !m.coded && !fromGroup { // "Tide.203.HDTV", "[Grp] Tide - 03"
			return nil
		}
	}
	if m.doubt != "" || len(m.episodes) > mostInRelease {
		return nil
	}
	return &release{episode: s.describe(n, m, c), tagged: n.tagged(), loose: loose}
}

// weigh returns what a file in the release is, given what its own name n says.
func (r *release) weigh(own Episode, n *name, m match) Episode {
	outer := r.episode
	sameNumber := len(m.episodes) > 0 && (slices.Equal(m.episodes, outer.Episodes) || slices.Equal(own.Episodes, outer.Episodes))
	switch {
	case r.loose && !n.scrambled(), own.Right:
		return own
	case sameNumber && (!own.Stated || own.Season == outer.Season):
		return r.completed(own, n)
	case len(own.Episodes) == 1 && slices.Contains(outer.Episodes, own.Episodes[0]): // one of "S02E01-E03"
		return own
	case n.plainlyNumbered(m):
		return own
	case len(own.Episodes) > 0 && (!r.tagged || n.startsWithTitle() || n.isShortNumber()):
		return Episode{Show: own.Show, ShowFromFolder: own.ShowFromFolder, Doubt: Conflict, Unsure: "the file's name and its folder's give different episodes"}
	}
	outer.Part = cmp.Or(own.Part, n.filePart(), outer.Part)
	outer.OwnIDs = own.OwnIDs
	return outer.clone()
}

// completed fills in what a file of the release's own number leaves out.
func (r *release) completed(own Episode, n *name) Episode {
	e := r.episode.clone()
	if own.Stated && n.spaced {
		e.Show, e.Year = own.Show, own.Year
	}
	if own.Title != "" && (e.Title == "" || !n.inLowerCase()) {
		e.Title, e.TitleInName = own.Title, true
	}
	e.Part, e.Version, e.Date = cmp.Or(own.Part, e.Part), cmp.Or(own.Version, e.Version), cmp.Or(own.Date, e.Date)
	e.OwnIDs = own.OwnIDs
	return e
}

// clone keeps one file's slices apart from the next file's.
func (e Episode) clone() Episode {
	e.Episodes, e.Bare.Numbers = slices.Clone(e.Episodes), slices.Clone(e.Bare.Numbers)
	return e
}

// plainlyNumbered reports whether a match is written as people and releases write
// one, and is not just something that random letters happen to spell.
func (n *name) plainlyNumbered(m match) bool {
	first, last := n.at(m.start), n.at(m.end-1)
	switch {
	case !m.marked, first.glued():
		return false
	case n.at(m.end).glued() && n.at(m.end).word() && !n.isPartLetter(m.end): // "s9e1x"
		return false
	case m.date != "": // "2020-01-31", but not "20200131"
		return m.end > m.start+1
	}
	return m.hasSeason && (last.digits > 1 || first.letters())
}

// isShortNumber reports whether the name is just "05".
func (n *name) isShortNumber() bool { return len(n.tokens) == 1 && n.at(0).count(2) }

// filePart returns the number of a CD2 or part2 anywhere in the name, or 0.
func (n *name) filePart() int {
	for i := range n.tokens {
		if part := n.splitPart(i); part > 0 {
			return part
		}
	}
	return 0
}
