package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"time"
	"unicode/utf8"

	"github.com/folderkit/folderkit/renametask"
	"github.com/folderkit/folderkit/smm"
)

// These types are what -json promises to scripts, so the library's own are free to change.
// A list that a command is about is never left out or null.
type (
	jsonRun struct {
		Applied bool         `json:"applied"`
		Mode    string       `json:"mode,omitempty"`
		Folders []jsonFolder `json:"folders"`
		Skipped []jsonSkip   `json:"skipped,omitzero"`
		Totals  jsonTotals   `json:"totals"`
		Tasks   []string     `json:"tasks"`
		Error   string       `json:"error,omitempty"`
	}
	jsonFolder struct {
		Folder     string          `json:"folder,omitempty"`
		Type       smm.Type        `json:"type,omitempty"`
		Title      string          `json:"title,omitempty"`
		Year       int             `json:"year,omitempty"`
		IDs        smm.IDs         `json:"ids,omitzero"`
		New        bool            `json:"new,omitempty"`
		NewName    string          `json:"newName,omitempty"`
		Renames    []jsonRename    `json:"renames,omitzero"`
		Skipped    []jsonSkip      `json:"skipped,omitzero"`
		Leftovers  []string        `json:"leftovers,omitempty"`
		Missing    []string        `json:"missing,omitzero"`
		Duplicates []jsonDuplicate `json:"duplicates,omitzero"`
		Catalog    *jsonCatalog    `json:"catalog,omitempty"`
		Error      string          `json:"error,omitempty"`
	}
	jsonRename struct {
		From    string `json:"from"`
		To      string `json:"to"`
		Sidecar bool   `json:"sidecar,omitempty"`
		Beside  string `json:"beside,omitempty"`
		Error   string `json:"error,omitempty"`
	}
	jsonSkip struct {
		Path    string       `json:"path"`
		Code    smm.SkipCode `json:"code"`
		Reason  string       `json:"reason"`
		Routine bool         `json:"routine"`
	}
	jsonDuplicate struct {
		What  string   `json:"what"`
		Paths []string `json:"paths"`
	}
	jsonCatalog struct {
		Candidates []jsonCandidate `json:"candidates,omitempty"`
		Credit     string          `json:"credit,omitempty"`
		Error      string          `json:"error,omitempty"`
	}
	jsonCandidate struct {
		Title   string  `json:"title"`
		Year    int     `json:"year,omitempty"`
		Country string  `json:"country,omitempty"`
		IDs     smm.IDs `json:"ids"`
	}
	jsonTotals struct {
		Folders       int `json:"folders"`
		Changed       int `json:"changed"`
		Failed        int `json:"failed"`
		Renames       int `json:"renames"`
		Sidecars      int `json:"sidecars"`
		FolderRenames int `json:"folderRenames"`
		Skipped       int `json:"skipped"`
		Doubts        int `json:"doubts"`
	}
	jsonReport struct {
		Folders []jsonFolder `json:"folders"`
	}
	jsonTasks struct {
		Tasks []jsonTask `json:"tasks"`
		Total int        `json:"total"`
	}
	jsonTask struct {
		ID        string       `json:"id"`
		State     string       `json:"state"`
		Kind      string       `json:"kind"`
		Mode      string       `json:"mode,omitempty"`
		Folder    string       `json:"folder"`
		Target    string       `json:"target,omitempty"`
		Files     int          `json:"files"`
		Updated   time.Time    `json:"updated"`
		Renames   []jsonRename `json:"renames,omitzero"`
		Conflicts []jsonRename `json:"conflicts,omitzero"`
	}
)

// printJSON prints one line. It escapes the controls that JSON would let through
// to a terminal, which changes no value.
func (c *console) printJSON(value any) {
	var buffer bytes.Buffer
	encoder := json.NewEncoder(&buffer)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // strings, numbers and times in a buffer cannot fail
	c.bar.erase()
	for text := buffer.Bytes(); ; {
		at := bytes.IndexFunc(text, func(r rune) bool { return r > '~' && isUnprintable(r) })
		if at < 0 {
			_, _ = c.out.Write(text)
			return
		}
		r, size := utf8.DecodeRune(text[at:])
		fmt.Fprintf(c.out, `%s\u%04x`, text[:at], r)
		text = text[at+size:]
	}
}

// each converts a list, and never returns nil.
func each[From, To any](list []From, convert func(From) To) []To {
	converted := make([]To, len(list))
	for i, item := range list {
		converted[i] = convert(item)
	}
	return converted
}

func tidyJSON(plan *renametask.TidyPlan, applied bool, tasks []renametask.Task) jsonRun {
	run := jsonRun{Applied: applied, Totals: jsonTotals(plan.Totals()), Tasks: each(tasks, taskID)}
	for p := range eachFolder(plan.Folders) {
		f := folderJSON(p.Metadata, p.Lookup, p.Err)
		f.NewName, f.Leftovers, f.Skipped = p.NewName, p.Leftovers, each(p.Skipped, skipJSON)
		f.Renames = each(p.Renames, renameJSON)
		for _, r := range p.Sidecars {
			f.Renames = append(f.Renames, jsonRename{From: r.From, To: r.To, Sidecar: true})
		}
		run.Folders = append(run.Folders, f)
	}
	return run
}

func fileJSON(plan *renametask.FilingPlan, applied bool, tasks []renametask.Task, err error) jsonRun {
	return jsonRun{
		Applied: applied, Mode: string(plan.Mode), Totals: jsonTotals(plan.Totals()), Tasks: each(tasks, taskID),
		Skipped: each(plan.Skipped, skipJSON), Error: explain(err),
		Folders: each(plan.Folders, func(folder smm.FilingFolder) jsonFolder {
			f := folderJSON(folder.Metadata, folder.Lookup, nil)
			f.New = folder.New
			f.Renames = each(folder.Files, func(file smm.FiledFile) jsonRename {
				return jsonRename{From: file.From, To: file.To, Sidecar: file.Sidecar, Beside: file.Beside}
			})
			return f
		}),
	}
}

func reportJSON(plans []smm.FolderPlan) (report jsonReport) {
	for p := range eachFolder(plans) {
		f := folderJSON(p.Metadata, p.Lookup, p.Err)
		f.Missing, f.Skipped = append([]string{}, p.Metadata.Missing()...), each(unreadable(p), skipJSON)
		f.Duplicates = each(p.Metadata.Duplicates(), func(d smm.Duplicate) jsonDuplicate { return jsonDuplicate(d) })
		report.Folders = append(report.Folders, f)
	}
	return report
}

func folderJSON(m smm.Metadata, lookup smm.ShowLookup, err error) jsonFolder {
	f := jsonFolder{Folder: m.Folder, Type: m.Type, Title: m.Title, Year: m.Year, IDs: m.IDs, Error: explain(err)}
	if lookup.Credit != "" || lookup.Err != nil {
		f.Catalog = &jsonCatalog{Credit: lookup.Credit, Error: explain(lookup.Err)}
		f.Catalog.Candidates = each(lookup.Candidates, func(show smm.CatalogShow) jsonCandidate {
			return jsonCandidate{show.Title, show.Year, show.Country, show.IDs}
		})
	}
	return f
}

func renameJSON(r smm.Rename) jsonRename { return jsonRename{From: r.From, To: r.To} }

func skipJSON(s smm.Skip) jsonSkip { return jsonSkip{s.Path, s.Code, explainSkip(s), s.Routine()} }

func taskID(t renametask.Task) string { return t.ID }

func tasksJSON(list []renametask.Task, total int) jsonTasks {
	return jsonTasks{each(list, taskJSON), total}
}

func taskJSON(t renametask.Task) jsonTask {
	return jsonTask{ID: t.ID, State: status(t), Kind: string(t.Kind), Mode: string(t.Mode), Folder: t.Folder, Target: t.Target, Files: t.Files, Updated: t.Updated}
}

func showJSON(p renametask.Preview) jsonTask {
	t := taskJSON(p.Task)
	t.Renames = each(p.Renames, renameJSON)
	t.Conflicts = each(p.Conflicts, func(c renametask.Conflict) jsonRename {
		return jsonRename{From: c.From, To: c.To, Error: explain(c.Err)}
	})
	return t
}
