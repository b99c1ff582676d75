package renametask

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/disk"
)

// A draft is an open task's entries, indexed so that adding one costs the same
// however many there are.
type draft struct {
	revision int
	entries  []smm.Rename
	bytes    int // of their paths
	sources  map[string]bool
	targets  map[string]string // to its source
}

// maxDrafts is how many open tasks stay in memory between calls. Together they
// hold no more than one task may.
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
	d.bytes += len(e.From) + len(e.To)
}

func (d *draft) remove(at int) {
	d.forget(d.entries[at])
	d.entries = slices.Delete(d.entries, at, at+1)
}

func (d *draft) truncate(n int) {
	for _, e := range d.entries[n:] {
		d.forget(e)
	}
	d.entries = d.entries[:n]
}

func (d *draft) forget(e smm.Rename) {
	delete(d.sources, e.From)
	delete(d.targets, e.To)
	d.bytes -= len(e.From) + len(e.To)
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

// A draftCache keeps a few drafts between calls. Whoever uses one takes it out.
type draftCache struct {
	mu     sync.Mutex
	drafts map[string]*draft
}

// take returns t's draft, or nil if there is none of this revision.
func (c *draftCache) take(t Task) *draft {
	c.mu.Lock()
	defer c.mu.Unlock()
	d := c.drafts[t.ID]
	delete(c.drafts, t.ID)
	if d == nil || d.revision != t.Revision {
		return nil
	}
	return d
}

func (c *draftCache) keep(t Task, d *draft) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.drafts == nil {
		c.drafts = map[string]*draft{}
	}
	entries, bytes := len(d.entries), d.bytes
	for id, other := range c.drafts {
		if len(c.drafts) >= maxDrafts || entries+len(other.entries) > MaxEntries || bytes+other.bytes > MaxEntryBytes {
			delete(c.drafts, id)
		} else {
			entries, bytes = entries+len(other.entries), bytes+other.bytes
		}
	}
	d.revision, c.drafts[t.ID] = t.Revision, d
}

func (cl *claim) draft(t Task) (*draft, error) {
	if d := cl.drafts.take(t); d != nil {
		return d, nil
	}
	entries, err := cl.storedEntries(cl.ctx, t.ID)
	return newDraft(entries), err
}

func (cl *claim) entries(t Task) ([]smm.Rename, error) {
	if d := cl.drafts.take(t); d != nil {
		return d.entries, nil
	}
	return cl.storedEntries(cl.ctx, t.ID)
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
