package main

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/folderkit/folderkit/smm"
)

// maxExamples is how many of one folder's skips for one cause are shown without -v.
const maxExamples = 5

// A skipList gathers a run's skips, so that a terminal can show them together
// after the renames.
type skipList map[smm.SkipCode][]skipped

// A skipped is a skip, and the name of the folder that its path starts from.
type skipped struct {
	smm.Skip
	folder string
}

func (l skipList) add(folder string, skips []smm.Skip) {
	for _, s := range skips {
		l[s.Code] = append(l[s.Code], skipped{s, folder})
	}
}

// skips prints the skips by cause, the commonest first. Routine ones are only counted.
func (c *console) skips(list skipList) {
	codes := slices.SortedFunc(maps.Keys(list), func(a, b smm.SkipCode) int {
		return cmp.Or(len(list[b])-len(list[a]), cmp.Compare(a, b))
	})
	var routine []string
	for _, code := range codes {
		if skips := list[code]; c.brief() && skips[0].Routine() {
			routine = append(routine, countRoutine(len(skips), code))
		} else {
			c.skipsOfOneCause(skips)
		}
	}
	if len(routine) > 0 {
		c.print(0, span{"Left alone: " + strings.Join(routine, ", ") + ". -v lists them.", faint})
	}
}

func countRoutine(n int, code smm.SkipCode) string {
	switch code {
	case smm.SkipExtra, smm.SkipSample:
		return count(n, string(code))
	case smm.SkipExcluded:
		return strconv.Itoa(n) + " excluded"
	case smm.SkipFiled:
		return strconv.Itoa(n) + " already filed"
	}
	return count(n, string(code)+" file")
}

func (c *console) skipsOfOneCause(skips []skipped) {
	cause := strings.ReplaceAll(string(skips[0].Code), "-", " ")
	c.print(0, span{"Skipped: " + cause, attention}, span{"  [" + strconv.Itoa(len(skips)) + "]", faint})
	for _, sameStep := range groupBy(skips, func(s skipped) string { return string(s.Remedy) }) {
		shown, more := c.examples(sameStep)
		for _, alike := range groupBy(shown, c.reasonKey) {
			c.print(indent, span{text: alike[0].Reason + ":"})
			for _, s := range alike {
				c.print(2*indent, span{path.Join(s.folder, s.Path), faint})
			}
		}
		for _, text := range more {
			c.print(2*indent, span{text + "; -v lists them", faint})
		}
		if step := remedies[sameStep[0].Remedy]; step != "" {
			c.print(indent, span{"Next: ", strong}, span{text: step})
		}
	}
	c.line("")
}

// examples returns the skips to show, and the words for those of each folder that are not.
func (c *console) examples(skips []skipped) (shown []skipped, more []string) {
	for _, inFolder := range groupBy(skips, func(s skipped) string { return s.folder }) {
		if rest := len(inFolder) - maxExamples; c.brief() && rest > 1 {
			text := "and " + strconv.Itoa(rest) + " more"
			if folder := inFolder[0].folder; folder != "" {
				text += " in " + folder
			}
			inFolder, more = inFolder[:maxExamples], append(more, text)
		}
		shown = append(shown, inFolder...)
	}
	return shown, more
}

// reasonKey is equal for skips whose reason is said once for all of them. Without -v,
// the first stands for those that differ from it only in a number.
func (c *console) reasonKey(s skipped) string {
	if !c.brief() {
		return s.Reason
	}
	return strings.Join(strings.FieldsFunc(s.Reason, unicode.IsDigit), "0")
}

// groupBy returns the skips in groups, in the order in which each key first appears.
func groupBy(skips []skipped, key func(skipped) string) (groups [][]skipped) {
	index := map[string]int{}
	for _, s := range skips {
		k := key(s)
		if _, seen := index[k]; !seen {
			index[k], groups = len(groups), append(groups, nil)
		}
		groups[index[k]] = append(groups[index[k]], s)
	}
	return groups
}

// skipTotal counts the skips that were listed as such, if there are any.
func (c *console) skipTotal(t smm.Totals) []string {
	listed := t.Skipped
	if c.brief() {
		listed = t.Doubts
	}
	if listed == 0 {
		return nil
	}
	return []string{strconv.Itoa(listed) + " skipped"}
}
