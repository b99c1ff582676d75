package renametask

import (
	"context"
	"fmt"
	"slices"

	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/disk"
)

// A draft is an open task's entries, indexed so that adding one costs the same
// however many there are.
type draft struct {
	revision int
	entries  []smm.Rename
	sources  map[string]bool
	targets  map[string]string // to its source
}

// maxDrafts is how many open tasks stay in memory between calls.
const maxDrafts = 8

func newDraft(entries []smm.Rename) *draft {
	d := &draft{}
	d.reserve(len(entries))
	for _, e := range entries {
		d.push(e)
	}
	return d
}

func (d *draft) reserve(n int) {
	if len(d.entries) == 0 {
		d.sources, d.targets = make(map[string]bool, n), make(map[string]string, n)
	}
	d.entries = slices.Grow(d.entries, n)
}

func (d *draft) push(e smm.Rename) {
	d.entries, d.sources[e.From], d.targets[e.To] = append(d.entries, e), true, e.From
}

func (d *draft) remove(at int) {
	delete(d.sources, d.entries[at].From)
	delete(d.targets, d.entries[at].To)
	d.entries = slices.Delete(d.entries, at, at+1)
}

func (d *draft) truncate(n int) {
	for _, e := range d.entries[n:] {
		delete(d.sources, e.From)
		delete(d.targets, e.To)
	}
	d.entries = d.entries[:n]
}

func (d *draft) checkUnique(e smm.Rename) error {
	if d.sources[e.From] {
		return refuse(ErrDuplicate, e.From, "the task already renames this file; remove that entry first to change it")
	}
	if other, ok := d.targets[e.To]; ok {
		return refuse(ErrDuplicate, e.To, fmt.Sprintf("the task already moves %s there; choose another name for %s", smm.Quote(other), smm.Quote(e.From)))
	}
	return nil
}

// index finds the entry for a source or, since a retyped one may be gone from the
// disk, the only one that looks like it.
func (d *draft) index(from string) int {
	if d.sources[from] {
		return slices.IndexFunc(d.entries, func(e smm.Rename) bool { return e.From == from })
	}
	at := -1
	for i, e := range d.entries {
		if disk.LooksLike(e.From, from) {
			if at >= 0 {
				return -1
			}
			at = i
		}
	}
	return at
}

func (tn *turn) draft(t Task) (*draft, error) {
	if d := tn.drafts[t.ID]; d != nil && d.revision == t.Revision {
		return d, nil
	}
	entries, err := tn.storedEntries(tn.ctx, t.ID)
	return newDraft(entries), err
}

func (tn *turn) entries(t Task) ([]smm.Rename, error) {
	if d := tn.drafts[t.ID]; d != nil && d.revision == t.Revision {
		return d.entries, nil
	}
	return tn.storedEntries(tn.ctx, t.ID)
}

// storedEntries returns a task's entries. In the store they are a log, so that no
// change rewrites them all: one with no To takes back the earlier one of its From.
func (s *Service) storedEntries(ctx context.Context, id string) ([]smm.Rename, error) {
	log, err := s.store.Entries(ctx, id)
	removed, kept := map[string]bool{}, len(log)
	for _, e := range slices.Backward(log) {
		if e.To == "" {
			removed[e.From] = true
		} else if !removed[e.From] {
			kept--
			log[kept] = e
		}
	}
	return log[kept:], err
}

func (tn *turn) keep(t Task, d *draft) {
	delete(tn.drafts, t.ID)
	for id := range tn.drafts {
		if len(tn.drafts) >= maxDrafts {
			delete(tn.drafts, id)
		}
	}
	d.revision, tn.drafts[t.ID] = t.Revision, d
}
