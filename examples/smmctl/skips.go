package main

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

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

// skipsOfOneCause says each reason once, above the files that it is true of.
func (c *console) skipsOfOneCause(skips []skipped) {
	c.print(0, span{"Skipped: " + strings.ReplaceAll(string(skips[0].Code), "-", " "), attention}, span{"  [" + count(len(skips), "file") + "]", faint})
	var reasons, crowded []string
	paths, inFolder := map[string][]string{}, map[string]int{}
	for _, s := range skips {
		inFolder[s.folder]++
		if n := inFolder[s.folder]; c.brief() && n > maxExamples {
			if n == maxExamples+1 {
				crowded = append(crowded, s.folder)
			}
			continue
		}
		reason := explainSkip(s.Skip)
		if paths[reason] == nil {
			reasons = append(reasons, reason)
		}
		paths[reason] = append(paths[reason], path.Join(s.folder, s.Path))
	}
	for _, reason := range reasons {
		c.print(indent, span{text: reason + ":"})
		for _, name := range paths[reason] {
			c.print(2*indent, span{name, faint})
		}
	}
	for _, folder := range crowded {
		more := "and " + strconv.Itoa(inFolder[folder]-maxExamples) + " more"
		if folder != "" {
			more += " in " + folder
		}
		c.print(indent, span{text: more + "; -v lists them"})
	}
	c.line("")
}
