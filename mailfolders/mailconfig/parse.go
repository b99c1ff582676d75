package mailconfig

import (
	"bytes"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/folderkit/folderkit/mailfolders"
)

// maxMistakes keeps the report of a file that is no mail.toml at all readable.
const maxMistakes = 10

// A file is a mail.toml that is being checked.
type file struct {
	path     string
	text     []byte
	mistakes []error
}

func parse(path string, text []byte) (*Config, error) {
	f := &file{path: path, text: text}
	if err := f.checkSyntax(); err != nil {
		return nil, err
	}
	top, accounts := f.tables()
	top.allow("the top of the file", "timeout")
	timeout := top.duration("timeout")

	c := &Config{}
	var sources []mailfolders.Source
	seen := make(map[string]bool)
	for _, account := range accounts {
		source := c.newSource(account)
		if source == nil {
			continue
		}
		name := strings.ToLower(source.Name())
		if _, isProgram := source.(mailfolders.MultiSource); isProgram {
			name += " at " + account.optional("path") // A person may have two profiles.
		}
		if seen[name] {
			account.mistake("address", "%q is listed twice; remove one", source.Name())
		}
		seen[name] = true
		sources = append(sources, source)
	}
	switch {
	case len(f.mistakes) > 0:
		return nil, errors.Join(f.mistakes...)
	case len(sources) == 0:
		return nil, fmt.Errorf("%s has no accounts. Add this, with your own details:\n\n%s", path, sample(runtime.GOOS))
	}
	c.Lister = mailfolders.NewLister(sources...)
	c.Lister.Timeout = timeout
	return c, nil
}

// checkSyntax has the decoder apply TOML's own rules, such as no key twice.
func (f *file) checkSyntax() error {
	err := toml.Unmarshal(f.text, &struct{}{})
	bad, placed := errors.AsType[*toml.DecodeError](err)
	if !placed {
		if err != nil {
			return fmt.Errorf("%s: %w", f.path, err)
		}
		return nil
	}
	row, column := bad.Position()
	advice := `a setting looks like key = "value", and an account starts with [[account]]`
	switch line := bytes.Split(f.text, []byte("\n"))[row-1]; {
	case !utf8.Valid(line) || bytes.IndexByte(line, 0) >= 0:
		advice = "save the file as UTF-8"
	case bytes.ContainsRune(bytes.TrimSpace(line), '\r'):
		advice = "save the file with LF or CRLF line ends"
	case bytes.HasPrefix(line, []byte("```")):
		advice = "remove the lines of backticks, which came with the paste"
	case bytes.ContainsAny(line, "“”„‘’"):
		advice = `use straight quotes ("), not curly ones`
	case bytes.ContainsAny(line, "\u00a0\u200b\u3000"):
		advice = "the line holds an invisible or no-break space, so type it again"
	case bytes.ContainsRune(line, '\\'):
		advice = backslashAdvice
	}
	return fmt.Errorf("%s:%d:%d: %s; %s", f.path, row, column, strings.TrimPrefix(bad.Error(), "toml: "), advice)
}

const backslashAdvice = `put text that has backslashes in single quotes, as in 'C:\Mail'`

func (f *file) mistake(offset int, format string, args ...any) {
	if len(f.mistakes) == maxMistakes {
		return
	}
	before := f.text[:offset]
	row, column := bytes.Count(before, []byte("\n"))+1, offset-bytes.LastIndexByte(before, '\n')
	f.mistakes = append(f.mistakes, fmt.Errorf("%s:%d:%d: %s", f.path, row, column, fmt.Sprintf(format, args...)))
}

// tables splits a file whose syntax is right.
func (f *file) tables() (top *table, accounts []*table) {
	top = &table{file: f}
	current := top
	var p unstable.Parser
	p.Reset(f.text)
	for p.NextExpression() {
		node := p.Expression()
		key, offset := keyOf(node)
		switch {
		case node.Kind == unstable.KeyValue && current == top && key == "account":
			accounts = append(accounts, f.inlineAccounts(node.Value(), offset)...)
		case node.Kind == unstable.KeyValue:
			current.add(node)
		case key == "account":
			current = &table{file: f, offset: offset}
			accounts = append(accounts, current)
		default:
			f.mistake(offset, "unknown section %q; each account starts with [[account]]", key)
			current = &table{file: f}
		}
	}
	return top, accounts
}

// inlineAccounts reads account = [{...}], which programs that write TOML like.
func (f *file) inlineAccounts(value *unstable.Node, offset int) []*table {
	if value.Kind != unstable.Array {
		f.mistake(offset, "each account starts with [[account]], on a line of its own")
		return nil
	}
	var accounts []*table
	for items := value.Children(); items.Next(); {
		if items.Node().Kind != unstable.InlineTable {
			f.mistake(offset, "each account starts with [[account]], on a line of its own")
			return nil
		}
		account := &table{file: f, offset: int(items.Node().Raw.Offset)}
		for pairs := items.Node().Children(); pairs.Next(); {
			account.add(pairs.Node())
		}
		accounts = append(accounts, account)
	}
	return accounts
}
