package medianame

import (
	"strings"
	"unicode"
)

// editionAt returns the edition that starts at token i and the index after it,
// which is i if there is none.
func (n *name) editionAt(i int) (string, int) {
	t := n.at(i)
	end := i + 1
	if t.number() && n.at(end).glued() && ordinal(n.at(end).text) && n.at(end+1).text == "anniversary" {
		label, after := n.editionAt(end + 1)
		return t.text + n.at(end).text + " " + label, after
	}
	label, alone := editionWord(t.text)
	if label == "" || t.glued() {
		return "", i
	}
	if n.at(end).text == "s" && n.at(end).gap != "" {
		end++
	}
	for oneOf(n.at(end).text, "collectors", "directors") && n.at(end).near() {
		more, _ := editionWord(n.at(end).text)
		label, end = label+" "+more, end+1
	}
	if noun := n.at(end).text; oneOf(noun, "cut", "edition", "version", "collection", "matte", "fassung") && !n.at(end).dashed() {
		return label + " " + strings.ToUpper(noun[:1]) + noun[1:], end + 1
	}
	if alone {
		return label, end
	}
	return "", i
}

// editionWord returns the spelling of a word that starts an edition, and
// whether it is one without "Cut" or "Edition" after it.
func editionWord(word string) (label string, alone bool) {
	switch word {
	case "director", "directors":
		return "Director's", false
	case "collector", "collectors":
		return "Collector's", false
	case "imax":
		return "IMAX", true
	case "extended", "unrated", "uncut", "theatrical", "remastered", "criterion", "redux", "despecialized", "kinofassung", "langfassung":
		alone = true
	case "final", "special", "ultimate", "limited", "deluxe", "definitive", "anniversary", "alternate", "alternative",
		"international", "assembly", "open", "restored", "integral", "diamond", "platinum":
	default:
		return "", false
	}
	return strings.ToUpper(word[:1]) + word[1:], alone
}

// plainEdition reports whether the edition at i could as well end a title.
func (n *name) plainEdition(i int) bool {
	return oneOf(n.at(i).text, "redux", "uncut") && !n.tagged()
}

// edition finds the edition among the tokens that follow a title.
func (n *name) edition(from, year int) string {
	if _, rest, ok := strings.Cut(n.lower, "{edition-"); ok {
		start := len(n.lower) - len(rest)
		if size := strings.IndexByte(rest, '}'); size >= 0 {
			return strings.TrimSpace(n.raw[start : start+size])
		}
	}
	if label := n.editionLabel(from, year); label != "" {
		return label
	}
	var labels []string
	for i := from; i < len(n.tokens); i++ {
		if label, end := n.editionAt(i); end > i {
			labels, i = append(labels, label), end-1
		} else if n.spelled(i) == "DC" && n.at(i).gap != "-" {
			labels = append(labels, "Director's Cut")
		}
	}
	return strings.Join(append(labels, n.stereo(from)...), " ")
}

// stereo returns "3D" and its layout, such as "HSBS", if they stand at token i or
// after. Players know from these words alone that a file holds two pictures.
func (n *name) stereo(i int) (labels []string) {
	if i >= len(n.tokens) {
		return nil
	}
	for word := range strings.FieldsFuncSeq(n.lower[n.at(i).start:], func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		if word == "3d" && labels == nil || len(labels) == 1 && oneOf(word, "sbs", "hsbs", "fsbs", "tab", "htab", "ftab", "ou", "hou", "mvc") {
			labels = append(labels, strings.ToUpper(word))
		}
	}
	return labels
}

// editionLabel reads the free text in "Film (1999) - Black and Chrome", which
// is how Jellyfin and Kodi name an edition.
func (n *name) editionLabel(from, year int) string {
	if year > 0 && !n.closes(year) {
		return ""
	}
	i := max(from, year+1)
	for n.at(i).is(checksum) {
		i++
	}
	if t := n.at(i); !strings.HasSuffix(t.gap, " - ") || t.bracket != 0 {
		return ""
	}
	end := i
	for end < len(n.tokens) && (end == i || !n.at(end).dashed()) && n.splitPart(end) == 0 && !n.at(end).is(tag) && (!n.at(end).opens() || n.at(end).bracket == '(') {
		end++
	}
	if n.at(end).is(tag) && !n.at(end).dashed() && !n.at(end).opens() || n.at(i).is(partWord|resolution|source|revision) && n.at(i).text != "" && end <= i+2 {
		return ""
	}
	if label := n.text(i, end); strings.ContainsFunc(label, unicode.IsLetter) {
		return label
	}
	return ""
}
