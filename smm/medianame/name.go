package medianame

import (
	"fmt"
	"sync"
)

// maxName is the longest name that is read, in bytes. Disks allow 255
// characters at most, of up to four bytes each.
const maxName = 1024

// A name is one file or folder name, cut into tokens.
type name struct {
	raw    string
	lower  string // raw with ASCII in lower case
	tokens []token
	edge   token // what at returns beyond either end
	seen   class // every class that some token was given
	first  int   // the first token after a leading group or site
	from   int   // the first token that is not part of a known title
	spaced bool  // words are parted by spaces, so dots are punctuation
	fansub bool  // a leading group or a checksum shows anime conventions
}

// spareNames saves allocating the tokens, which would be half the cost of reading a name.
var spareNames = sync.Pool{New: func() any { return new(name) }}

// newName cuts raw into tokens and marks the words that it knows.
func newName(raw string) *name {
	n := spareNames.Get().(*name)
	*n = name{raw: raw, lower: lowerASCII(raw), tokens: n.tokens[:0]}
	n.cut()
	n.markWords()
	n.markTags()
	n.skipPrefix()
	return n
}

// recycle lets a later name use n's memory. Strings taken from n stay valid.
func (n *name) recycle() { spareNames.Put(n) }

// at returns token i, or an empty one, so that rules need no bounds checks.
func (n *name) at(i int) *token {
	if uint(i) < uint(len(n.tokens)) {
		return &n.tokens[i]
	}
	return &n.edge
}

// has reports whether some token may have the class, so that a rule can be passed over.
func (n *name) has(c class) bool { return n.seen&c != 0 }

// holds reports whether any of tokens i to end has the class.
func (n *name) holds(i, end int, c class) bool {
	for ; i < end; i++ {
		if n.at(i).is(c) {
			return true
		}
	}
	return false
}

// tagged reports whether the name carries release tags after its prefix.
func (n *name) tagged() bool {
	for i := n.first; i < len(n.tokens); i++ {
		if n.at(i).class&(tag|checksum) == tag {
			return true
		}
	}
	return false
}

// endsInYear reports whether the name ends as a film's does, in "(1999)".
func (n *name) endsInYear() bool {
	last := len(n.tokens) - 1
	return n.at(last).year() && n.alone(last)
}

func (n *name) inLowerCase() bool { return n.raw == n.lower }

// startsWithTitle reports whether the name starts with a title that the caller or a folder gave.
func (n *name) startsWithTitle() bool { return n.from > n.first }

// wordEnd returns the index after the run of glued tokens that starts at i.
func (n *name) wordEnd(i int) int {
	for n.at(i + 1).glued() {
		i++
	}
	return i + 1
}

// wordStart returns the index of the first in the run of glued tokens that holds i.
func (n *name) wordStart(i int) int {
	for n.at(i).glued() {
		i--
	}
	return i
}

// bracketStart returns the index of the first token in the bracket that holds token i.
func (n *name) bracketStart(i int) int {
	for i > 0 && !n.at(i).opens() {
		i--
	}
	return i
}

// bracketEnd returns the index after the bracket that holds token i.
func (n *name) bracketEnd(i int) int {
	for n.at(i+1).bracket != 0 && (!n.at(i+1).opens() || !n.closes(i)) {
		i++
	}
	return i + 1
}

// closes reports whether a bracket closes after token i.
func (n *name) closes(i int) bool { return n.at(i+1).marks&hasClosing != 0 }

// alone reports whether token i has a bracket to itself.
func (n *name) alone(i int) bool { return n.at(i).opens() && n.closes(i) }

// spelled returns token i as the name has it.
func (n *name) spelled(i int) string { return n.source(i, i+1) }

// source returns tokens i to end as the name has them.
func (n *name) source(i, end int) string { return n.raw[n.at(i).start:n.at(end-1).end] }

// quote puts tokens i to end into a reason.
func (n *name) quote(i, end int) string { return fmt.Sprintf("%q", n.source(i, end)) }
