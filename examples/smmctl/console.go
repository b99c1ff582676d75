package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
	"golang.org/x/term"

	"github.com/folderkit/folderkit/smm"
)

const (
	// Work that is over within patience needs no progress bar.
	patience = 500 * time.Millisecond
	redraw   = 100 * time.Millisecond
	barWidth = 30

	// maxColumn keeps one long name from pushing every other row off the screen.
	maxColumn = 120
)

// A console is where a command prints. Names pass through [printable] on the way.
type console struct {
	out      *bufio.Writer
	errs     *os.File
	terminal bool // errs is one
	nextDraw time.Time
	drawn    int // the width of the bar that is showing
}

func newConsole(out, errs *os.File) *console {
	return &console{out: bufio.NewWriter(out), errs: errs, terminal: term.IsTerminal(int(errs.Fd())), nextDraw: time.Now().Add(patience)}
}

// line prints one line, whatever its arguments hold.
func (c *console) line(format string, args ...any) {
	c.erase()
	fmt.Fprintln(c.out, printable(fmt.Sprintf(format, args...)))
}

// table prints rows whose columns line up on a terminal, wide characters included.
func (c *console) table(indent string, rows [][]string) {
	var widths []int
	for _, row := range rows {
		for i := range row[:len(row)-1] {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			if w := width(row[i]); w <= maxColumn {
				widths[i] = max(widths[i], w)
			}
		}
	}
	for _, row := range rows {
		text := indent
		for i, cell := range row[:len(row)-1] {
			text += cell + strings.Repeat(" ", max(widths[i]-width(cell), 0)+2)
		}
		c.line("%s", text+row[len(row)-1])
	}
}

func width(cell string) int {
	if !strings.ContainsFunc(cell, func(r rune) bool { return r < ' ' || r > '~' }) {
		return len(cell)
	}
	return uniseg.StringWidth(printable(cell))
}

// renames prints a before-and-after view, and the videos that keep their names.
func (c *console) renames(renames []smm.Rename, skipped []smm.Skip) {
	rows := make([][]string, 0, len(renames)+len(skipped))
	for _, r := range renames {
		rows = append(rows, []string{r.From, "→ " + r.To})
	}
	for _, s := range skipped {
		rows = append(rows, []string{s.Path, "skipped: " + s.Reason})
	}
	c.table("  ", rows)
}

// flush ignores a reader that has gone: the work still has to be finished.
func (c *console) flush() {
	c.erase()
	_ = c.out.Flush()
}

// commandWords turns the library's advice, which names tools, into this program's.
var commandWords = strings.NewReplacer(
	"; get-media-folders lists the folders", "",
	"use the ID that begin-rename-task gave; list-rename-tasks lists them", `"smmctl tasks" lists the IDs`,
	"set skipMissing", "add -skip-missing",
	"give its type:", "give its type with -type:",
	"give the show's episodes from season 1 on", "give the seasons' lengths with -seasons",
	"give the title and year", "give -title and -year",
	"give the title", "give -title",
)

func (c *console) warn(text string) {
	c.flush()
	for i, line := range strings.Split(commandWords.Replace(text), "\n") {
		prefix := "smmctl: "
		if i > 0 {
			prefix = "  "
		}
		fmt.Fprintln(c.errs, prefix+printable(line))
	}
}

func (c *console) fail(err error) {
	if errors.Is(err, context.Canceled) {
		err = errors.New("interrupted; nothing is left half done")
	}
	c.warn(err.Error())
}

// progress draws a bar on a terminal, once the work has proved long.
func (c *console) progress(what string, done, total int) {
	if !c.terminal || total == 0 || time.Now().Before(c.nextDraw) {
		return
	}
	c.flush()
	filled := barWidth * done / total
	bar := fmt.Sprintf("[%-*s] %d of %d %s", barWidth, strings.Repeat("#", filled), done, total, what)
	fmt.Fprint(c.errs, bar)
	c.drawn, c.nextDraw = len(bar), time.Now().Add(redraw)
}

// erase writes spaces, which need no terminal that knows escape sequences.
func (c *console) erase() {
	if c.drawn > 0 {
		fmt.Fprintf(c.errs, "\r%*s\r", c.drawn, "")
		c.drawn = 0
	}
}

// printable spells out whatever a terminal would obey, or reorder the line for,
// rather than show.
func printable(text string) string {
	unsafe := func(r rune) bool {
		return unicode.IsControl(r) || r >= utf8.RuneSelf && (r == utf8.RuneError || unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp))
	}
	var b strings.Builder
	for {
		at := strings.IndexFunc(text, unsafe)
		if at < 0 {
			return b.String() + text
		}
		_, size := utf8.DecodeRuneInString(text[at:])
		b.WriteString(text[:at] + strings.Trim(strconv.QuoteToASCII(text[at:at+size]), `"`))
		text = text[at+size:]
	}
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

// command spells a command line that a person can paste.
func command(name, stateDir string, ids ...string) string {
	if stateDir != "" {
		name += " -state " + shellWord(stateDir)
	}
	return "smmctl " + name + " " + strings.Join(ids, " ")
}

func shellWord(word string) string {
	switch {
	case !strings.ContainsFunc(word, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("/._-", r)
	}):
		return word
	case runtime.GOOS == "windows":
		return `"` + word + `"`
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
