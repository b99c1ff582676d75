package medianame

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

const (
	maxFormat        = 1024 // bytes
	maxFormatFolders = 3    // no more are read back
	maxFormatPadding = 6
	formatSeparators = " .-_"
)

// A formatNode is one piece of a format: plain text, a token, or a bracket with
// the pieces inside it.
type formatNode struct {
	text string // plain text; all separators, or none at its ends

	token         *formatToken
	wordSeparator string              // stands for the spaces in the value
	changeCase    func(string) string // nil keeps the value's own
	width         int                 // digits to pad a number to, or characters to cut a text to

	before, after string       // written only if the token or the bracket holds something
	inside        []formatNode // of a bracket
}

// formatTokenSyntax matches "{[Episode.Title:90]}", and gives what stands before
// the name, the name, its separator, its option, and what stands after.
var formatTokenSyntax = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^\{([-. _\[(]*)([[:alnum:]]+(?:([-. _]+)[[:alnum:]]+)*)(?::([[:alnum:]|+,-]*[[:alnum:]+]))?([-. _\])]*)\}`)
})

// parseFormat returns the pieces of each folder's name, and then the file's.
func parseFormat(text string, film bool) (names [][]formatNode, err error) {
	if len(text) > maxFormat {
		return nil, fmt.Errorf("it is over %d bytes long", maxFormat)
	}
	if !utf8.ValidString(text) || strings.ContainsFunc(text, unicode.IsControl) {
		return nil, errors.New("it must be one line of text")
	}
	if IsVideo(text) {
		return nil, errors.New("it ends in a video's extension; leave that out, since each file keeps its own")
	}
	for name := range strings.SplitSeq(strings.ReplaceAll(text, `\`, "/"), "/") {
		if strings.Trim(name, ". ") == "" || strings.HasPrefix(name, "~") || strings.HasSuffix(name, ":") {
			return nil, errors.New(`it must end in a file's name and stay inside the folder, so it can have no drive, no "..", and no "/" at either end`)
		}
		p := formatParser{rest: name, film: film, open: []formatNode{{}}}
		if err := p.parse(); err != nil {
			return nil, err
		}
		names = append(names, p.open[0].inside)
	}
	if len(names) > maxFormatFolders+1 {
		return nil, fmt.Errorf("it can name at most %d folders", maxFormatFolders)
	}
	return names, nil
}

// A formatParser reads the format of one name.
type formatParser struct {
	rest string
	film bool
	open []formatNode // the name itself, then the brackets that are not yet closed
}

func (p *formatParser) parse() error {
	for p.rest != "" {
		if err := p.step(); err != nil {
			return err
		}
	}
	if len(p.open) > 1 {
		return fmt.Errorf("a %q is never closed", p.innermost().before)
	}
	return nil
}

func (p *formatParser) innermost() *formatNode { return &p.open[len(p.open)-1] }

func (p *formatParser) add(node formatNode) {
	p.innermost().inside = append(p.innermost().inside, node)
}

func (p *formatParser) step() error {
	if m := formatTokenSyntax().FindStringSubmatch(p.rest); m != nil {
		p.rest = p.rest[len(m[0]):]
		return p.addToken(m[1], m[2], m[3], m[4], m[5])
	}
	size := 1
	switch {
	case strings.HasPrefix(p.rest, "{{") && !p.startsBracedToken():
		p.open, size = append(p.open, formatNode{before: "{", after: "}}"}), 2
	case strings.HasPrefix(p.rest, "{["), strings.HasPrefix(p.rest, "{("):
		// These braces only make "{[tvdbid-{TvdbId}]}" optional, as every bracket is here.
		p.open = append(p.open, formatNode{after: "}"})
	case strings.HasPrefix(p.rest, "}}") && p.innermost().after == "}}":
		p.innermost().after, p.rest = "}", p.rest[1:]
		return nil
	default:
		var err error
		if size, err = p.addText(p.rest); err != nil {
			return err
		}
	}
	p.rest = p.rest[size:]
	return nil
}

// startsBracedToken tells Radarr's "{{Edition Tags}}", a token whose value gets
// braces, from Sonarr's "{{text}}", which is plain text in braces.
func (p *formatParser) startsBracedToken() bool {
	m := formatTokenSyntax().FindStringSubmatch(p.rest[1:])
	return m != nil && lookUpFormatToken(m[2]) != nil
}

// addText reads one bracket, one run of separators or one word, and returns its size.
func (p *formatParser) addText(text string) (size int, err error) {
	const opening, closing, forbidden = "([{", ")]}", `<>:"|?*`
	first := text[:1]
	switch {
	case strings.Contains(forbidden, first):
		return 0, fmt.Errorf("%q is not part of a token here, and some disks allow it in no name", first)
	case strings.Contains(opening, first):
		i := strings.Index(opening, first)
		p.open = append(p.open, formatNode{before: first, after: closing[i : i+1]})
		return 1, nil
	case strings.Contains(closing, first):
		return 1, p.closeBracket(first)
	case strings.Contains(formatSeparators, first):
		size = len(text) - len(strings.TrimLeft(text, formatSeparators))
	default:
		size = strings.IndexAny(text+" ", opening+closing+forbidden+formatSeparators)
	}
	p.add(formatNode{text: text[:size]})
	return size, nil
}

func (p *formatParser) closeBracket(closing string) error {
	bracket := *p.innermost()
	if bracket.after != closing {
		return fmt.Errorf("a %q closes nothing", closing)
	}
	if bracket.before == "" {
		bracket.after = ""
	}
	p.open = p.open[:len(p.open)-1]
	p.add(bracket)
	return nil
}

func (p *formatParser) addAllText(text string) error {
	for text != "" {
		size, err := p.addText(text)
		if err != nil {
			return err
		}
		text = text[size:]
	}
	return nil
}

func (p *formatParser) addToken(before, name, separator, option, after string) error {
	node := formatNode{token: lookUpFormatToken(name), wordSeparator: separator, before: before, after: after}
	switch {
	case node.token == nil:
		return fmt.Errorf("{%s} is not one of Sonarr's or Radarr's tokens", name)
	case p.film && node.token.only == formatForEpisodes:
		return fmt.Errorf("{%s} is a token for episodes", name)
	case !p.film && node.token.only == formatForFilms:
		return fmt.Errorf("{%s} is a token for films", name)
	case name == strings.ToLower(name):
		node.changeCase = strings.ToLower
	case name == strings.ToUpper(name):
		node.changeCase = strings.ToUpper
	}
	if err := node.setOption(name, option); err != nil {
		return err
	}
	// In "{[AudioCodec}{ AudioChannels]}" the bracket is both tokens'. It must
	// close even if the second is empty.
	opens, closes := strings.ContainsAny(before, "(["), strings.ContainsAny(after, ")]")
	if opens == closes {
		p.add(node)
		return nil
	}
	if opens {
		node.before, after = "", ""
	} else {
		node.after, before = "", ""
	}
	if err := p.addAllText(before); err != nil {
		return err
	}
	p.add(node)
	return p.addAllText(after)
}

// setOption reads what follows the colon. Options that choose a language or a
// custom format are accepted and have no effect.
func (n *formatNode) setOption(name, option string) error {
	if n.token.number != nil {
		if strings.Trim(option, "0") != "" || len(option) > maxFormatPadding {
			return fmt.Errorf("{%s:%s} must be padded with zeros, as in {%[1]s:00}", name, option)
		}
		n.width = len(option)
		return nil
	}
	width, err := strconv.Atoi(option)
	if err != nil || width == 0 {
		return nil
	}
	if -len(formatEllipsis) <= width && width <= len(formatEllipsis) {
		return fmt.Errorf("{%s:%s} leaves no room for any text", name, option)
	}
	n.width = width
	return nil
}

// formatHas reports whether any of the nodes is or holds a token that passes the test.
func formatHas(nodes []formatNode, test func(*formatToken) bool) bool {
	return slices.ContainsFunc(nodes, func(n formatNode) bool {
		return n.token != nil && test(n.token) || formatHas(n.inside, test)
	})
}
