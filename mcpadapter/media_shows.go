package mcpadapter

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/folderkit/folderkit/smm"
)

// A library's results give a line a show. The lines say as much as lets all of them
// fit showBytes, so that 150 shows are recognized and suggested in one page's worth.
const showBytes = pageBytes * 45 / 100

// A detail is how much a show's line says.
type detail int

const (
	counts   detail = iota
	reasons         // and what needs a decision
	examples        // and what the new names are like
)

// takeShows is take, at the most detail that fits.
func takeShows[Line any](p *pager, shows []smm.FolderPlan, line func(smm.FolderPlan, detail) Line) []Line {
	level := examples
	atLevel := func(show smm.FolderPlan) Line { return line(show, level) }
	for ; level > counts; level-- {
		if lines, _ := fit(shows, showBytes-p.used, atLevel); len(lines) == len(shows) {
			break
		}
	}
	return take(p, shows, pageBytes, atLevel)
}

func showsWhere(library smm.FolderPlan, keep func(smm.FolderPlan) bool) []smm.FolderPlan {
	return slices.DeleteFunc(slices.Clone(library.Shows), func(show smm.FolderPlan) bool { return !keep(show) })
}

type recognizedShow struct {
	Path           string      `json:"path" jsonschema_description:"Relative to the library. recognize-folder on the show gives all its details."`
	Missing        string      `json:"missing,omitempty"`
	DuplicateCount int         `json:"duplicateCount,omitempty"`
	CandidateCount int         `json:"candidateCount,omitempty"`
	Candidates     []candidate `json:"candidates,omitempty" jsonschema_description:"Left out if many shows have some."`
}

func takeRecognizedShows(p *pager, library smm.FolderPlan) []recognizedShow {
	shows := showsWhere(library, func(show smm.FolderPlan) bool {
		return len(show.Lookup.Candidates) > 0 || len(show.Metadata.Missing()) > 0 || len(show.Metadata.Duplicates()) > 0
	})
	mostRanges := map[detail]int{counts: 1, reasons: 3, examples: 20}
	return takeShows(p, shows, func(show smm.FolderPlan, level detail) recognizedShow {
		line := recognizedShow{
			Path:           library.PathOf(show),
			Missing:        abridged(show.Metadata.Missing(), mostRanges[level]),
			DuplicateCount: len(show.Metadata.Duplicates()),
			CandidateCount: len(show.Lookup.Candidates),
		}
		if level >= reasons {
			line.Candidates = candidatesOf(show.Lookup)
		}
		return line
	})
}

func abridged(list []string, most int) string {
	text := strings.Join(first(list, most), ", ")
	if len(list) > most {
		text += fmt.Sprintf(" and %d more", len(list)-most)
	}
	return text
}

type totals struct {
	Shows        int `json:"shows"`
	ChangedShows int `json:"changedShows"`
	Renames      int `json:"renames"`
	Sidecars     int `json:"sidecars"`
	Skipped      int `json:"skipped"`
	Doubts       int `json:"doubts" jsonschema_description:"The skipped that are not samples, extras and the like."`
}

func newTotals(t smm.Totals) *totals {
	return &totals{t.Folders, t.Changed, t.Renames, t.Sidecars, t.Skipped, t.Doubts}
}

type suggestedShow struct {
	Path       string   `json:"path" jsonschema_description:"Relative to the library. suggest-renames on the show lists all its skips."`
	Renames    int      `json:"renames,omitempty"`
	Doubts     int      `json:"doubts,omitempty"`
	FirstDoubt *skipped `json:"firstDoubt,omitempty" jsonschema_description:"This and the rest are left out if there are many shows."`
	Example    *rename  `json:"example,omitempty"`
	FolderName string   `json:"folderName,omitempty" jsonschema_description:"A better name for its folder. rename-folder gives it."`
}

func (m mediaTools) takeSuggestedShows(p *pager, library smm.FolderPlan) []suggestedShow {
	shows := showsWhere(library, func(show smm.FolderPlan) bool { return show.Changes() || show.Totals().Doubts > 0 })
	return takeShows(p, shows, func(show smm.FolderPlan, level detail) suggestedShow {
		line := suggestedShow{Path: library.PathOf(show), Renames: len(show.Renames), Doubts: show.Totals().Doubts}
		if level >= reasons && line.Doubts > 0 {
			line.FirstDoubt = new(m.newSkipped(doubtsFirst(show.Skipped)[0]))
		}
		if level >= examples && len(show.Renames) > 0 {
			line.Example = new(rename(show.Renames[0]))
		}
		if level >= examples && show.FolderName != filepath.Base(show.Metadata.Folder) {
			line.FolderName = show.FolderName
		}
		return line
	})
}
