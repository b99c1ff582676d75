package medianame

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

const formatEllipsis = "..."

// A formatLayout has the pieces of each folder's name, and then the file's.
type formatLayout [][]formatNode

func (l formatLayout) file() []formatNode { return l[len(l)-1] }

func (l formatLayout) has(fact formatFact) bool {
	return slices.ContainsFunc(l, func(name []formatNode) bool { return fact.isIn(name...) })
}

// A formatName is a path that a format wrote.
type formatName struct{ folder, stem string }

// write fills the layout in. A folder whose name comes out empty is left out.
func (l formatLayout) write(v *formatValues) formatName {
	var folders []string
	for _, nodes := range l[:len(l)-1] {
		if folder := finish(fit(portable(writeFormat(nodes, v)), maxBytes)); folder != "" {
			folders = append(folders, folder)
		}
	}
	return formatName{strings.Join(folders, "/"), finish(portable(writeFormat(l.file(), v) + v.appended))}
}

// writeFormat joins the pieces that hold something. Of the separators between
// two of them only the last is written, so an empty token takes with it the
// separator that came before it.
func writeFormat(nodes []formatNode, v *formatValues) string {
	var written, separator string
	for i, node := range nodes {
		if node.text != "" && strings.Contains(formatSeparators, node.text[:1]) {
			separator = node.text
			continue
		}
		text := node.write(nodes[:i], v)
		switch {
		case text == "":
			continue
		case written == "":
			text = strings.TrimLeft(text, " ")
		case strings.IndexAny(node.before, formatSeparators) == 0:
			// The token brings its own, as "{-Release Group}" does.
			written = strings.TrimSuffix(strings.TrimRight(written, " "), node.before[:1])
		case separator != "":
			written = strings.TrimSuffix(written, separator[:1]) + separator
		}
		written, separator = written+text, ""
	}
	return strings.TrimRight(written, " ")
}

// write returns the node's text, which is empty if nothing fills it.
func (n *formatNode) write(earlier []formatNode, v *formatValues) string {
	var value string
	switch {
	case n.text != "":
		return n.text
	case n.token == nil:
		if n.isFilled(v) || !formatHas(n.inside, func(*formatToken) bool { return true }) {
			value = writeFormat(n.inside, v)
		}
	case n.token.number != nil:
		value = n.writeNumbers(earlier, v)
	default:
		value = n.writeText(v)
	}
	if value == "" {
		return ""
	}
	return n.before + value + n.after
}

// isFilled reports whether any token in a bracket has a value.
func (n *formatNode) isFilled(v *formatValues) bool {
	return formatHas(n.inside, func(t *formatToken) bool {
		if t.number != nil {
			return len(t.number(v)) > 0
		}
		return portable(t.text(v)) != ""
	})
}

func (n *formatNode) writeText(v *formatValues) string {
	text := n.token.text(v)
	if text == "" {
		return ""
	}
	// Dots hide a file only at the start of its name, which is cleaned as a whole.
	text = formatWhen(strings.HasPrefix(text, formatEllipsis), formatEllipsis) + portable(text)
	text = formatShorten(text, n.width)
	if n.changeCase != nil {
		text = n.changeCase(text)
	}
	if separator := n.wordSeparator; separator != "" && separator != " " {
		text = strings.ReplaceAll(strings.ReplaceAll(text, separator+" ", " "), " ", separator)
	}
	return text
}

// formatShorten cuts text to a number of characters, from its start if that is negative.
func formatShorten(text string, width int) string {
	length := max(width, -width)
	if width == 0 || utf8.RuneCountInString(text) <= length {
		return text
	}
	runes, keep := []rune(text), length-len(formatEllipsis)
	if width < 0 {
		return formatEllipsis + strings.TrimLeft(string(runes[len(runes)-keep:]), ". ")
	}
	return strings.TrimRight(fit(text, len(string(runes[:keep]))), ". ") + formatEllipsis
}

// writeNumbers writes several episodes as Sonarr does by default, repeating the
// letter that the format has before the number: "E01-E03", or "1x01-x03".
func (n *formatNode) writeNumbers(earlier []formatNode, v *formatValues) string {
	numbers := n.token.number(v)
	if len(numbers) == 0 {
		return ""
	}
	letter := ""
	if len(earlier) > 0 && oneOf(earlier[len(earlier)-1].text, "E", "e", "x") {
		letter = earlier[len(earlier)-1].text
	}
	first, last := numbers[0], numbers[len(numbers)-1]
	text := fmt.Sprintf("%0*d", n.width, first)
	isRange := last-first == len(numbers)-1
	if last > first && isRange && (!v.listEpisodes || letter == "") {
		return fmt.Sprintf("%s-%s%0*d", text, letter, n.width, last)
	}
	for _, number := range numbers[1:] {
		text += fmt.Sprintf("%s%0*d", letter+formatWhen(letter == "", "+"), n.width, number)
	}
	return text
}

// formatMark stands for a value while the text around it is worked out.
const formatMark = "\uf8ff"

// valueIn returns what stem has in the place of one of v's fields, if the rest of
// it is what the layout writes.
func (l formatLayout) valueIn(stem string, v *formatValues, field *string) (string, bool) {
	value := *field
	*field = formatMark
	before, after, found := strings.Cut(l.write(v).stem, formatMark)
	*field = value
	stem, starts := strings.CutPrefix(stem, before)
	stem, ends := strings.CutSuffix(stem, after)
	return stem, found && starts && ends
}

// replacing returns the layout with the words of the file's name that hold the
// facts, from the first to the last, replaced by other pieces.
func (l formatLayout) replacing(pieces []formatNode, facts ...formatFact) formatLayout {
	nodes := l.file()
	start, end := len(nodes), 0
	for i, node := range nodes {
		if slices.ContainsFunc(facts, func(f formatFact) bool { return f.isIn(node) }) {
			start, end = min(start, i), i+1
		}
	}
	if end == 0 {
		return l
	}
	if start > 0 && oneOf(nodes[start-1].text, "S", "s", "E", "e") {
		start--
	}
	return append(slices.Clone(l[:len(l)-1]), slices.Concat(nodes[:start], pieces, nodes[end:]))
}
