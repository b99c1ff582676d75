package main

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/folderkit/folderkit/smm"
)

// A lookupList gathers what a catalogue said in a run, to print it once.
type lookupList struct {
	unsure   []unsureShow
	failures []string // each once, since a service that is down fails every show alike
	credit   string
}

type unsureShow struct {
	folder     string
	candidates []smm.CatalogShow
}

func (l *lookupList) add(m smm.Metadata, lookup smm.ShowLookup) {
	l.credit = cmp.Or(l.credit, lookup.Credit)
	if len(lookup.Candidates) > 0 {
		l.unsure = append(l.unsure, unsureShow{m.Folder, lookup.Candidates})
	}
	if lookup.Err != nil && !slices.Contains(l.failures, lookup.Err.Error()) {
		l.failures = append(l.failures, lookup.Err.Error())
	}
}

func (c *console) lookups(l lookupList) {
	for _, show := range l.unsure {
		c.print(0, span{"Which show is " + smm.Quote(filepath.Base(show.folder)) + "?", attention}, span{text: " Tidy its folder with -apply and one of these:"})
		for _, candidate := range show.candidates {
			c.print(indent, span{"-id " + catalogID(candidate.IDs), strong}, span{text: "  " + describeCandidate(candidate)})
		}
		c.line("")
	}
	for _, failure := range l.failures {
		c.warn(failure)
	}
	if l.credit != "" {
		c.print(0, span{l.credit, faint})
	}
}

// catalogID returns the value of -id that picks a candidate.
func catalogID(ids smm.IDs) string {
	switch {
	case ids.TVMaze != "":
		return "tvmaze:" + ids.TVMaze
	case ids.TVDB != "":
		return "tvdb:" + ids.TVDB
	case ids.TMDB != "":
		return "tmdb:" + ids.TMDB
	}
	return "imdb:" + ids.IMDB
}

func describeCandidate(show smm.CatalogShow) string {
	text := show.Title
	if show.Year != 0 {
		text += fmt.Sprintf(", %d", show.Year)
	}
	if show.Country != "" {
		text += ", " + show.Country
	}
	return text
}
