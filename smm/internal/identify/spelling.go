package identify

import (
	"slices"
	"strings"
	"unicode"

	"github.com/folderkit/folderkit/smm/internal/fact"
	"github.com/folderkit/folderkit/smm/medianame"
)

// titleKeys returns the keys under which a folder's own files may go, its title's first.
func titleKeys(w Work, claims []claim) []string {
	keys := []string{medianame.Key(w.Title), medianame.Key(withoutUmlauts(w.Title))}
	for _, alias := range w.Aliases {
		keys = append(keys, medianame.Key(alias))
	}
	if w.Type != fact.TVShow {
		return keys
	}
	keys = append(keys, shortForms(w.Title, 2)...)
	if short, ok := cutCountry(w.Title); ok {
		keys = append(keys, medianame.Key(short))
	}
	seen := map[string]bool{}
	for _, c := range claims {
		// Two initials are too many other shows' whole title.
		if !seen[c.key] && c.key != keys[0] && slices.Contains(shortForms(c.title, 3), keys[0]) {
			keys = append(keys, c.key)
		}
		seen[c.key] = true
	}
	return keys
}

// shortForms returns the keys of a title without its studio, as in "Marvel's", and with
// its last words as so many initials or more: "Star Trek TNG", or "hl" for "Harbour Lights".
func shortForms(title string, fewest int) (keys []string) {
	words := strings.FieldsFunc(title, func(r rune) bool { return r == ' ' || r == ':' })
	words = slices.DeleteFunc(words, func(word string) bool { return word == "-" || word == "&" })
	if len(words) > 1 && slices.Contains([]string{"marvels", "dcs", "disneys"}, medianame.Key(words[0])) {
		keys = append(keys, medianame.Key(strings.Join(words[1:], " ")))
	}
	var initials string
	for i, word := range slices.Backward(words) {
		first := []rune(word)[0]
		if !unicode.IsLetter(first) {
			break
		}
		if initials = string(first) + initials; len(words)-i >= fewest {
			keys = append(keys, medianame.Key(strings.Join(words[:i], " ")+" "+initials))
		}
	}
	return keys
}

func withoutUmlauts(title string) string {
	if !strings.ContainsAny(title, "äöüÄÖÜ") {
		return title
	}
	return strings.NewReplacer("ä", "ae", "ö", "oe", "ü", "ue").Replace(strings.ToLower(title))
}

// cutCountry drops the "US" or "(UK)" that tells a show from its remake.
func cutCountry(title string) (rest string, found bool) {
	at := strings.LastIndexByte(title, ' ')
	if at > 0 && slices.Contains([]string{"us", "uk", "au", "nz", "ca"}, medianame.Key(title[at:])) {
		return title[:at], true
	}
	return title, false
}

// sameButForDetail reports whether files that all make this claim are the folder's:
// "The Office US" in "The Office", "Voyager" in "Star Trek Voyager", or a film of the
// folder's year under its longer title.
func sameButForDetail(c claim, w Work, year int) bool {
	name, title := strings.ToLower(c.title), strings.ToLower(w.Title)
	if rest, ok := strings.CutPrefix(name, title+" "); ok && w.Type == fact.Movie && c.year != 0 && c.year == year {
		// "Part 2" or "Vol II" is one of several films of that year.
		return len(strings.Fields(strings.TrimPrefix(rest, "- "))) > 2
	}
	short, _ := cutCountry(name)
	return medianame.Key(short) == medianame.Key(title) || strings.HasSuffix(title, " "+name) || slices.Contains(titleKeys(w, []claim{c}), c.key)
}

// bestSpelling prefers a file's "Harbour Lights" to a folder's "harbour lights", and
// its "S.W.A.T." to the "S.W.A.T" that a folder's name has to be.
func bestSpelling(title string, claims []claim) string {
	key := medianame.Key(title)
	for _, c := range claims {
		if c.key == key && (c.title == title+"." || title == strings.ToLower(title) && c.title != strings.ToLower(c.title)) {
			return c.title
		}
	}
	return title
}

// Capitalized gives capitals to a title that a release wrote with none.
func Capitalized(title string) string {
	if title != strings.ToLower(title) {
		return title
	}
	words := strings.Fields(title)
	for i, word := range words {
		switch letters := []rune(word); {
		case slices.Contains([]string{"ii", "iii", "iv", "vii", "viii"}, word):
			words[i] = strings.ToUpper(word)
		case i == 0 || i == len(words)-1 || !slices.Contains([]string{"a", "an", "and", "at", "de", "for", "in", "of", "on", "the", "to"}, word):
			words[i] = string(unicode.ToTitle(letters[0])) + string(letters[1:])
		}
	}
	return strings.Join(words, " ")
}

// GoesBy reports whether a file that is named for one title can be the show's that has
// this title and these aliases.
func GoesBy(named, title string, aliases []string) bool {
	c := newClaim(named, 0)
	return slices.Contains(titleKeys(Work{Type: fact.TVShow, Title: title, Aliases: aliases}, []claim{c}), c.key)
}
