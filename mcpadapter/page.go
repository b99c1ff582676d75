package mcpadapter

import (
	"errors"
	"fmt"
	"strings"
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
