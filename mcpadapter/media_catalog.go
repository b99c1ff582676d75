package mcpadapter

import (
	"cmp"

	"github.com/folderkit/folderkit/smm"
)

// credit is embedded in each result that may show a catalogue's data.
type credit struct {
	Credit string `json:"credit,omitempty" jsonschema_description:"Show this with the catalogue's data."`
}

// lookup is embedded in the result of a call that may have asked a catalogue.
type lookup struct {
	Candidates     []candidate `json:"candidates,omitempty" jsonschema_description:"Shows in the catalogue that this may be. It is not used until one's ids are given to recognize-folder."`
	CatalogProblem string      `json:"catalogProblem,omitempty" jsonschema_description:"Why the catalogue did not answer. The work went on without it."`
}

type candidate struct {
	Title   string `json:"title"`
	Year    int    `json:"year,omitempty"`
	Country string `json:"country,omitempty"`
	IDs     ids    `json:"ids"`
}

func candidatesOf(l smm.ShowLookup) []candidate {
	return convert(l.Candidates, func(s smm.CatalogShow) candidate { return candidate{s.Title, s.Year, s.Country, newIDs(s.IDs)} })
}

// lookupOf gives a show's candidates, and the first problem of a show or a library.
func lookupOf(plan smm.FolderPlan) lookup {
	out := lookup{Candidates: candidatesOf(plan.Lookup), CatalogProblem: problemOf(plan.Lookup)}
	for _, show := range plan.Shows {
		out.CatalogProblem = cmp.Or(out.CatalogProblem, problemOf(show.Lookup))
	}
	return out
}

func problemOf(l smm.ShowLookup) string {
	if l.Err == nil {
		return ""
	}
	return l.Err.Error()
}

func creditOf(plan smm.FolderPlan) string {
	text := plan.Lookup.Credit
	for _, show := range plan.Shows {
		text = cmp.Or(text, show.Lookup.Credit)
	}
	return text
}
