package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/fatih/color"
	"golang.org/x/term"

	"github.com/folderkit/folderkit/renametask"
)

// Package color leaves these plain for a pipe, NO_COLOR and TERM=dumb.
var (
	removed   = color.New(color.FgRed)
	added     = color.New(color.FgGreen)
	attention = color.New(color.FgYellow)
	strong    = color.New(color.Bold)
	faint     = color.New(color.Faint)
)

// A span is part of a line. Its style may be nil.
type span struct {
	text  string
	style *color.Color
}

// A screen is a stream that may be a terminal. All text passes through [printable]
// on its way there.
type screen struct {
	*bufio.Writer
	columns int // 0 if it is no terminal
}

func newScreen(w io.Writer, file *os.File) screen {
	const (
		buffer    = 64 << 10
		narrowest = 20
		usual     = 80
	)
	s := screen{Writer: bufio.NewWriterSize(w, buffer)}
	if term.IsTerminal(int(file.Fd())) {
		s.columns = usual
		if columns, _, err := term.GetSize(int(file.Fd())); err == nil && columns > 0 {
			s.columns = max(columns, narrowest)
		}
	}
	return s
}

// print prints one line after an indent. On a terminal, what does not fit goes on
// in further lines, which are indented more.
func (s screen) print(indent int, spans ...span) { s.wrap(indent, indent+2, spans) }

// paragraph prints prose, whose lines all start in one column.
func (s screen) paragraph(indent int, text string) { s.wrap(indent, indent, []span{{text: text}}) }

func (s screen) wrap(indent, further int, spans []span) {
	if s.columns == 0 {
		s.pad(indent)
		for _, part := range spans {
			_, _ = s.WriteString(printable(part.text))
		}
		_ = s.WriteByte('\n')
		return
	}
	var whole strings.Builder
	for i := range spans {
		spans[i].text = printable(spans[i].text)
		whole.WriteString(spans[i].text)
	}
	for rest, at := whole.String(), indent; ; at = further {
		end := lineEnd(rest, s.columns-at)
		s.pad(at)
		spans, rest = s.paint(spans, end), rest[end:]
		_ = s.WriteByte('\n')
		if rest == "" {
			return
		}
	}
}

// paint writes the first bytes of the spans, and returns the rest.
func (s screen) paint(spans []span, size int) []span {
	for size > 0 {
		part := &spans[0]
		text := part.text[:min(size, len(part.text))]
		part.text, size = part.text[len(text):], size-len(text)
		if part.style != nil && text != "" {
			text = part.style.Sprint(text)
		}
		_, _ = s.WriteString(text)
		if part.text == "" {
			spans = spans[1:]
		}
	}
	return spans
}

func (s screen) pad(columns int) { _, _ = s.WriteString(spaces(columns)) }

func spaces(n int) string { return strings.Repeat(" ", max(n, 0)) }

// A console is where a command prints.
type console struct {
	out, errs screen
	bar       *progressBar

	verbose bool // -v
	json    bool // -json
}

func newConsole() *console {
	errs := newScreen(os.Stderr, os.Stderr)
	return &console{out: newScreen(color.Output, os.Stdout), errs: errs, bar: newProgressBar(os.Stderr, errs.columns)}
}

// brief reports whether a person is reading, who wants what matters and not all of it.
func (c *console) brief() bool { return c.out.columns > 0 && !c.verbose }

func (c *console) print(indent int, spans ...span) {
	c.bar.erase()
	c.out.print(indent, spans...)
}

// line prints one line, whatever its arguments hold.
func (c *console) line(format string, args ...any) {
	c.print(0, span{text: fmt.Sprintf(format, args...)})
}

// command prints a command to paste. It is never wrapped, since a line's end would cut it.
func (c *console) command(purpose, command string) {
	if c.out.columns > 0 && width(purpose+": "+command) > c.out.columns {
		c.line("%s:", purpose)
		fmt.Fprintln(c.out, printable(command))
		return
	}
	c.line("%s: %s", purpose, command)
}

// table prints rows whose columns line up, wide characters included.
func (c *console) table(rows [][]string) {
	widths := make([]int, len(rows[0])-1)
	for _, row := range rows {
		for i := range widths {
			widths[i] = max(widths[i], width(row[i]))
		}
	}
	for _, row := range rows {
		var start string
		for i, columns := range widths {
			start += row[i] + spaces(columns-width(row[i])+2)
		}
		last := row[len(widths)]
		if c.out.columns > 0 && width(start+last) > c.out.columns {
			c.print(0, span{text: strings.TrimRight(start, " ")})
			c.print(2, span{text: last})
		} else {
			c.print(0, span{text: start + last})
		}
	}
}

// flush ignores a reader that has gone: the work still has to be finished.
func (c *console) flush() {
	c.bar.erase()
	_ = c.out.Flush()
}

func (c *console) warn(text string) {
	c.flush()
	first, rest, _ := strings.Cut(text, "\n")
	c.errs.print(0, span{text: "smmctl: " + first})
	for line := range strings.Lines(rest) {
		c.errs.print(2, span{text: strings.TrimSuffix(line, "\n")})
	}
	_ = c.errs.Flush()
}

func (c *console) fail(err error) {
	if errors.Is(err, context.Canceled) {
		err = errors.New("interrupted; nothing is left half done")
	}
	text := explain(err)
	// A disk that refuses one file refuses them all alike, and the next step is at the end.
	const few = 3
	many, isConflict := errors.AsType[*renametask.ConflictError](err)
	brief := c.errs.columns > 0 && !c.verbose
	if brief && isConflict && len(many.Conflicts) > few+1 {
		lines := strings.SplitN(err.Error(), "\n", few+2)
		lines[len(lines)-1] = fmt.Sprintf("and %d more; -v lists them", len(many.Conflicts)-few)
		text = strings.Join(appendSteps(lines, err), "\n")
	}
	c.warn(text)
}
