package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/fatih/color"

	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/disk"
)

const (
	indent = 2
	arrow  = "→ "

	// maxColumn keeps one long name from pushing every other row to the right.
	maxColumn = 120
)

func (c *console) heading(folder, about string) {
	// Terminals are narrow, and most libraries are in the home folder.
	if home, err := os.UserHomeDir(); err == nil && c.out.columns > 0 && filepath.Dir(home) != home {
		if rest, ok := strings.CutPrefix(folder, home+string(filepath.Separator)); ok {
			folder = filepath.Join("~", rest)
		}
	}
	c.print(0, span{folder, strong}, span{"  [" + about + "]", faint})
}

// byNewName returns the renames in the order of their new names, which puts each
// sidecar beside its video.
func byNewName(lists ...[]smm.Rename) []smm.Rename {
	all := slices.Concat(lists...)
	slices.SortFunc(all, func(a, b smm.Rename) int { return strings.Compare(a.To, b.To) })
	return all
}

// plainRows prints a line for each rename and each skip, for a pipe.
func (c *console) plainRows(renames []smm.Rename, skipped []smm.Skip) {
	column := 0
	widen := func(name string) {
		if columns := width(name); columns <= maxColumn {
			column = max(column, columns)
		}
	}
	for _, r := range renames {
		widen(r.From)
	}
	for _, s := range skipped {
		widen(s.Path)
	}
	gap := func(name string) span { return span{text: spaces(max(column-width(name), 0) + 2)} }
	for _, r := range renames {
		c.print(indent, span{text: r.From}, gap(r.From), span{text: arrow}, span{text: r.To})
	}
	for _, s := range skipped {
		c.print(indent, span{text: s.Path}, gap(s.Path), span{text: "skipped: " + explainSkip(s)})
	}
}

// A change is one rename as a terminal shows it.
type change struct {
	from, to string
	whole    string // from, before it was shortened
	sidecars string // the endings of those that only follow it, such as "  + .en.srt"
}

// renames prints each old and new name: side by side if all of them fit, or else
// one below the other. Only a pipe gets the skips here; a terminal has [skipList].
func (c *console) renames(videos, sidecars []smm.Rename, skipped []smm.Skip) {
	if c.out.columns == 0 {
		c.plainRows(byNewName(videos, sidecars), skipped)
		return
	}
	changes := c.changes(videos, sidecars)
	column, rest := 0, 0
	for _, ch := range changes {
		column, rest = max(column, width(ch.from)), max(rest, width(ch.to)+width(ch.sidecars))
	}
	sideBySide := indent+column+2+width(arrow)+rest <= c.out.columns
	for _, ch := range changes {
		from := highlight(ch.from, ch.to, removed)
		to := slices.Concat([]span{{arrow, faint}}, highlight(ch.to, ch.whole, added), []span{{ch.sidecars, faint}})
		if sideBySide {
			c.print(indent, slices.Concat(from, []span{{text: spaces(column - width(ch.from) + 2)}}, to)...)
		} else {
			c.print(indent, from...)
			c.print(indent+2, to...)
		}
	}
}

// changes returns the rows to show. Without -v, a sidecar that keeps its ending is
// only mentioned beside its video, and a long folder of an old name is shortened.
func (c *console) changes(videos, sidecars []smm.Rename) []change {
	endings := map[string]string{}
	if c.brief() {
		sidecars = foldSidecars(videos, sidecars, endings)
	}
	var changes []change
	all := slices.Concat(videos, sidecars)
	// By its stem, a video comes before its sidecars.
	slices.SortStableFunc(all, func(a, b smm.Rename) int { return strings.Compare(disk.Stem(a.To), disk.Stem(b.To)) })
	for _, r := range all {
		ch := change{from: r.From, to: r.To, whole: r.From}
		if list := endings[r.To]; list != "" {
			ch.sidecars = "  +" + list
		}
		if c.brief() {
			ch.from = shortenFolder(printable(r.From), c.out.columns-indent)
		}
		changes = append(changes, ch)
	}
	return changes
}

// foldSidecars adds to endings, under each video's new name, those of the sidecars
// that change just as it does. It returns the others.
func foldSidecars(videos, sidecars []smm.Rename, endings map[string]string) (others []smm.Rename) {
	byStem := make(map[string]smm.Rename, len(videos))
	for _, video := range videos {
		byStem[disk.Stem(video.To)] = video
	}
	for _, sidecar := range sidecars {
		base := disk.Stem(sidecar.To)
		video, found := byStem[base]
		for !found && disk.Stem(base) != base {
			base = disk.Stem(base)
			video, found = byStem[base]
		}
		if ending := sidecar.To[len(base):]; found && sidecar.From == disk.Stem(video.From)+ending {
			endings[video.To] += " " + ending
		} else {
			others = append(others, sidecar)
		}
	}
	return others
}

// shortenFolder cuts the end off the folders of a path that is too wide, if that
// is enough to keep the file's own name on one line.
func shortenFolder(name string, columns int) string {
	const least = 8
	folder, file := filepath.Split(name)
	room := columns - width(file) - width("…/")
	if width(name) <= columns || room < least {
		return name
	}
	return folder[:fitting(folder, room)] + "…/" + file
}

// words returns the runs of letters and digits in a name.
func words(name string) []string {
	return strings.FieldsFunc(name, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && (r < utf8.RuneSelf || !unicode.IsMark(r))
	})
}

// highlight gives a style to those of a name's words that the other name lacks,
// and to what joins two of them.
func highlight(name, other string, style *color.Color) []span {
	if color.NoColor {
		return []span{{text: name}}
	}
	var spans []span
	start, end, changed := 0, 0, false
	kept := words(other)
	for _, word := range words(name) {
		at := end + strings.Index(name[end:], word)
		isNew := !slices.Contains(kept, word)
		switch {
		case isNew && !changed:
			spans, start = append(spans, span{text: name[start:at]}), at
		case changed && !isNew:
			spans, start = append(spans, span{name[start:end], style}), end
		}
		end, changed = at+len(word), isNew
	}
	if changed {
		spans, start = append(spans, span{name[start:end], style}), end
	}
	return append(spans, span{text: name[start:]})
}
