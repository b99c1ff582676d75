package mcpadapter

import (
	"errors"
	"fmt"
	"net/url"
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

// A cursor says where the next page of a result starts. Every tool has the same.
type cursor struct {
	// key is the task that the lists come from or, for a list that may change
	// between pages, the last item that was given.
	key string

	marks []mark // one for each list of the result; none before the first page
}

// A mark is a place in a list. With the list's length, an item that is added or
// removed between two pages is noticed, and none is passed over.
type mark struct{ at, length int }

var errCursor = errors.New("invalid input: after is not the previous result's next, or the list has changed since; start again without after")

func (c cursor) String() string {
	text := url.PathEscape(c.key) // JSON would not carry invalid bytes
	for _, m := range c.marks {
		text += fmt.Sprintf(",%d/%d", m.at, m.length)
	}
	return text
}

func parseCursor(text string) (cursor, error) {
	if text == "" {
		return cursor{}, nil
	}
	const mostFields = 8
	fields := strings.SplitN(text, ",", mostFields)
	key, err := url.PathUnescape(fields[0])
	if err != nil || len(fields) == 1 {
		return cursor{}, errCursor
	}
	c := cursor{key: key, marks: make([]mark, len(fields)-1)}
	for i, field := range fields[1:] {
		m := &c.marks[i]
		if _, err := fmt.Sscanf(field, "%d/%d", &m.at, &m.length); err != nil || m.at < 0 || m.at > m.length {
			return cursor{}, errCursor
		}
	}
	return c, nil
}

// A pager cuts one page from the lists of a result.
type pager struct {
	after, next cursor

	used  int // bytes
	more  bool
	stale bool
}

func (p paged) pager() (*pager, error) {
	after, err := parseCursor(p.After)
	return &pager{after: after}, err
}

func (p *pager) isFirst() bool { return p.after.marks == nil }

// take returns this page's part of list, filling the page up to limit bytes.
// Every page of a result must take its lists in the same order.
func take[From, To any](p *pager, list []From, limit int, f func(From) To) []To {
	from := mark{0, len(list)}
	if i := len(p.next.marks); i < len(p.after.marks) {
		from = p.after.marks[i]
	}
	if from.length != len(list) {
		p.stale = true
		return nil
	}
	return takeRest(p, list[from.at:], len(list), limit, f)
}

// takeRest is take for a list that is paged by key: rest is what follows the key,
// or at least more of that than fits a page.
func takeRest[From, To any](p *pager, rest []From, total, limit int, f func(From) To) []To {
	items, size := fit(rest, limit-p.used, f)
	left := len(rest) - len(items)
	p.used += size
	p.more = p.more || left > 0
	p.next.marks = append(p.next.marks, mark{max(total-left, 0), total})
	return items
}

// finish ends the page. The list that was taken last is the main one.
func (p *pager) finish(key string) (page, error) {
	if p.stale || !p.isFirst() && len(p.after.marks) != len(p.next.marks) {
		return page{}, errCursor
	}
	out := page{Total: p.next.marks[len(p.next.marks)-1].length}
	if p.more {
		p.next.key = key
		out.Next = p.next.String()
	}
	return out, nil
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

// lastOf returns the zero value for an empty list.
func lastOf[T any](list []T) (last T) {
	if len(list) > 0 {
		last = list[len(list)-1]
	}
	return last
}

// first returns at most n items from the start of list.
func first[T any](list []T, n int) []T { return list[:min(len(list), n)] }
