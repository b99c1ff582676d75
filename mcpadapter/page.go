package mcpadapter

import (
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
)

// pageBytes is about what a model can take in as one result. Claude Code cuts
// a result at 25,000 tokens.
const pageBytes = 40_000

// paged is embedded in the arguments of a tool whose result comes in pages.
type paged struct {
	After string `json:"after,omitempty" jsonschema_description:"The previous result's next."`
}

// page is embedded in such a result.
type page struct {
	Total int    `json:"total" jsonschema_description:"How many items the main list has on all pages."`
	Next  string `json:"next,omitempty" jsonschema_description:"Present if there is more: repeat the call with this as after."`
}

// fit converts items from the start of list until they fill room bytes. It
// takes at least one, so that paging always gets on.
func fit[From, To any](list []From, room int, f func(From) To) (items []To, size int) {
	items = []To{}
	for _, from := range list {
		item := f(from)
		data, _ := marshal(item) // a failure shows when the whole result is encoded
		if size+len(data) >= room && len(items) > 0 {
			break
		}
		items, size = append(items, item), size+len(data)+1
	}
	return items, size
}

// A pager cuts one page from the lists of a result that have no key to go by.
// Its cursor holds a position in each list, and the list's length, so that an
// item added or removed between two pages is noticed and none is passed over.
type pager struct {
	after []string
	next  []string
	used  int
	more  bool
	stale bool
}

func newPager(after string) *pager {
	if after == "" {
		return &pager{}
	}
	return &pager{after: strings.Split(after, ",")}
}

// take returns this page's part of list, filling the page up to limit bytes.
// Every page of a result must take its lists in the same order.
func take[From, To any](p *pager, list []From, limit int, f func(From) To) []To {
	var at, length int
	if i := len(p.next); i < len(p.after) {
		_, err := fmt.Sscanf(p.after[i], "%d/%d", &at, &length)
		if err != nil || length != len(list) || at < 0 || at > length {
			p.stale, at = true, 0
		}
	}
	items, size := fit(list[at:], limit-p.used, f)
	at += len(items)
	p.used += size
	p.more = p.more || at < len(list)
	p.next = append(p.next, fmt.Sprintf("%d/%d", at, len(list)))
	return items
}

// A snapshot keeps a costly result while its pages are being read. Without it each
// page would cost the whole.
type snapshot[K comparable, V any] struct {
	kept atomic.Pointer[keyed[K, V]]
}

type keyed[K comparable, V any] struct {
	key   K
	value V
}

// get returns what was kept for a page after the first, or else a fresh value.
func (s *snapshot[K, V]) get(key K, after string, fresh func() (V, error)) (V, error) {
	if kept := s.kept.Load(); after != "" && kept != nil && kept.key == key {
		return kept.value, nil
	}
	return fresh()
}

// keep holds on to value if the page that was cut from it is not the last.
func (s *snapshot[K, V]) keep(key K, value V, p page) {
	if p.Next != "" {
		s.kept.Store(&keyed[K, V]{key, value})
	} else if kept := s.kept.Load(); kept != nil && kept.key == key {
		s.kept.CompareAndSwap(kept, nil)
	}
}

var errCursor = errors.New("invalid input: after is not the previous result's next, or the list has changed since; start again without after")

func (p *pager) finish(total int) (page, error) {
	switch {
	case p.stale || p.after != nil && len(p.after) != len(p.next):
		return page{}, errCursor
	case p.more:
		return page{total, strings.Join(p.next, ",")}, nil
	default:
		return page{Total: total}, nil
	}
}
