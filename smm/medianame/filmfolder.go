package medianame

import (
	"cmp"
	"fmt"
	"strings"
)

// nearestFilmFolder returns the folder that is named after one film, if any.
func nearestFilmFolder(folders []*name) (*name, Film) {
	for i, folder := range folders[:min(2, len(folders))] {
		f := folder.film()
		if f.Title != "" && (f.Year != 0 || folder.tagged() || f.IDs != IDs{}) && !isCollection(f.Title) {
			return folder, f
		}
		if i == 0 && !folder.scrambled() && !folder.generic() {
			break
		}
	}
	if len(folders) > 0 {
		return folders[0], folders[0].film()
	}
	return nil, Film{}
}

func isCollection(title string) bool {
	last := strings.ToLower(title[strings.LastIndexByte(title, ' ')+1:])
	return oneOf(last, "movies", "films", "filme", "peliculas", "collection", "trilogy", "duology", "quadrilogy", "anthology", "pack", "boxset", "downloads", "videos", "media", "incoming", "unsorted", "complete", "temp", "tmp")
}

// generic reports whether the name is one that a ripper or a disc gives.
func (n *name) generic() bool {
	first := n.at(0)
	switch {
	case len(n.tokens) == 0, n.splitPart(0) > 0:
		return true
	case first.number():
		return len(n.tokens) == 1 && first.padded()
	case first.text == "video" && n.at(1).text == "ts", first.text == "vts":
		return true
	}
	return oneOf(first.text, "movie", "film", "video", "title", "main", "feature", "bdmv", "stream") &&
		(len(n.tokens) == 1 || len(n.tokens) <= 3 && n.at(len(n.tokens)-1).padded() || n.splitPart(1) > 0)
}

// shortened reports whether the name looks like "grp-flm.720p", which a scene
// release puts in a folder with the full name.
func (n *name) shortened() bool {
	return !n.spaced && (n.raw == n.lower || len(n.tokens) <= 3) && (n.at(n.wordEnd(0)).gap == "-" || n.tail(1) <= 3 && n.raw == n.lower)
}

// abbreviates reports whether the word after the group in "grp-flm" is made of
// the title's letters, in their order.
func (n *name) abbreviates(title string) bool {
	word, rest := n.at(n.wordEnd(0)), fold(title)
	if word.gap != "-" {
		return false
	}
	for _, r := range word.text {
		var ok bool
		if _, rest, ok = strings.Cut(rest, string(r)); !ok {
			return false
		}
	}
	return true
}

// inFolder weighs a file's own reading against its folder's.
func (f Film) inFolder(n, folder *name, outer Film) Film {
	if outer.Title == "" || isCollection(outer.Title) {
		if n.scrambled() || n.generic() {
			f.Title = ""
		}
		return f
	}
	own, other := Key(f.Title), Key(outer.Title)
	named := outer.Year != 0 || folder.tagged()
	switch {
	case own == other && (f.Year == 0 || f.Year == outer.Year || outer.Year == 0):
		if n.raw == n.lower {
			f.Title = outer.Title
		}
	case f.Year != 0 && f.Year != outer.Year:
		return f
	case outer.Year != 0 && (Key(withoutAside(f.Title)) == other || Key(withoutAside(outer.Title)) == own):
	case f.Title == "", n.scrambled(), n.generic():
		f.Title = outer.Title
	case f.Year != 0:
		if prefixed := strings.HasSuffix(own, other) && !n.spaced && (n.at(0).number() || n.shortened()); !prefixed && (!n.shortened() || !folder.tagged()) {
			return f
		}
		f.Title = outer.Title
	case named && n.shortened() && (folder.tagged() || n.abbreviates(outer.Title)):
		f.Title = outer.Title
	case outer.Year != 0:
		f.Unsure = fmt.Sprintf("the file's name says %q and its folder's says %q", f.Title, outer.Title)
		return f
	default:
		return f
	}
	f.Year, f.IDs, f.Edition = cmp.Or(f.Year, outer.Year), cmp.Or(f.IDs, outer.IDs), cmp.Or(f.Edition, outer.Edition)
	return f
}

// withoutAside drops a bracket from the end of a title, which usually holds
// the title in another language.
func withoutAside(title string) string {
	if before, _, ok := strings.Cut(title, " ("); ok && strings.HasSuffix(title, ")") {
		return before
	}
	return title
}
