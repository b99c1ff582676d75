package medianame

import (
	"strings"
	"unicode"
)

// shouted reports whether token i is written as scene tags are, in capitals
// with at most a small i, in a name that is not all capitals.
func (n *name) shouted(i int) bool {
	word := n.spelled(i)
	return len(word) > 1 && !strings.ContainsFunc(word, func(r rune) bool { return r != 'i' && !unicode.IsUpper(r) }) &&
		(strings.ContainsFunc(n.raw[n.at(n.first).start:max(n.at(i).start, n.at(n.first).start)], unicode.IsLower) ||
			len(word) > 2 && n.at(i-1).number())
}

// tail returns where the release tags start, looking from token i on: at the
// first sure tag or bracket of tags, or at the doubtful ones just before it.
func (n *name) tail(i int) int {
	end := i
	for ; end < len(n.tokens); end++ {
		t := n.at(end)
		if t.is(tag) || t.opens() && (t.bracket != '(' || n.holds(end, n.bracketEnd(end), tag|jargon|language)) {
			break
		}
		if t.is(jargon|plain|language) && (!n.spaced || t.gap == ".") && len(t.text) > 4 && n.shouted(end) {
			break
		}
	}
	sure := n.at(end).is(anyTag) && n.at(end).bracket == 0
	for end > i {
		start := end - 1
		for start > i && n.at(start).glued() && n.at(start-1).is(anyTag) {
			start--
		}
		if !n.looksLikeTag(start, sure) || start > i && n.at(start-1).is(binder) {
			break
		}
		end = start
	}
	return end
}

// looksLikeTag judges a doubtful word, given whether sure tags follow it.
func (n *name) looksLikeTag(i int, beforeTags bool) bool {
	t := n.at(i)
	switch {
	case !t.is(anyTag) || t.gap == "'" || t.gap == "-" && n.at(i-1).letters() && !n.at(i-1).is(anyTag) && !beforeTags:
		return false
	case t.is(jargon) && t.is(revision|source|resolution), t.is(revision) && beforeTags && !n.spaced:
		return true
	case t.is(jargon | language):
		return beforeTags && (t.is(language) || len(t.text) > 2 || n.raw == n.lower) || n.shouted(i)
	}
	return n.shouted(i) && (beforeTags || t.is(revision|source)) || !n.spaced && n.spelled(i) == t.text && (beforeTags || t.is(revision))
}

// version builds a version label from the tags at token i and after: the
// resolution, or else the source, and then the revision.
func (n *name) version(i int) string {
	var size, origin, issue string
	for ; i < len(n.tokens); i++ {
		t := n.at(i)
		label := t.label
		if label == "" && t.letters() && !t.glued() && !n.at(i+1).glued() {
			label = n.spelled(i)
		}
		switch {
		case t.is(resolution) && (size == "" || t.is(tag) && t.label != ""):
			size = label
		case t.is(source) && origin == "":
			origin = label
		case t.is(revision) && issue == "":
			issue = label
		}
	}
	if size == "" {
		size = origin
	}
	return strings.TrimSpace(size + " " + issue)
}
