package smm

import (
	"context"
	"errors"
	"io/fs"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/folderkit/folderkit/smm/disk"
)

// maxDepth stops a walk through a filesystem that nests without end.
const maxDepth = 256

// A walker lists a tree in order. The calling goroutine goes through it depth
// first, while readers fetch the folders that it will reach next, so the waits
// for a slow disk overlap and a page reads little more than it returns.
type walker struct {
	ctx  context.Context
	fs   FS
	opts ListOptions
	keep func(prefix, name string) bool

	mu      sync.Mutex
	fetched sync.Cond
	queue   []*node // a stack: the folder that is needed soonest is on top
	readers int
	ahead   int // files that are fetched and not yet reached
	stopped bool
	running sync.WaitGroup

	runs       [][]string
	count      int
	last       string
	more       bool
	unreadable []string
}

// A node is a folder to list. Folders whose names differ only in invalid bytes
// print alike and share one node, or a page could end in one and skip the other.
type node struct {
	dirs   []string // absolute
	prefix []string // for each of dirs: relative, ending in "/"
	after  string   // what is left of ListOptions.After at this depth
	depth  int
	at     int // how many of the parent's files come before it

	claimed, done bool
	files         []string
	children      []*node
	err           error
}

func walkFiles(ctx context.Context, fsys FS, dir string, opts ListOptions, keep func(prefix, name string) bool) (Listing, error) {
	w := &walker{ctx: ctx, fs: fsys, opts: opts, keep: keep}
	w.fetched.L = &w.mu
	top := &node{dirs: []string{dir}, prefix: []string{""}, after: disk.Printed(filepath.ToSlash(opts.After))}
	w.visit(top)

	w.mu.Lock()
	w.stopped = true
	w.mu.Unlock()
	w.running.Wait()

	if err := ctx.Err(); err != nil {
		return Listing{}, err
	}
	if top.err != nil {
		return Listing{}, disk.Unreadable(dir, top.err)
	}
	files := slices.Concat(w.runs...)
	if files == nil {
		files = []string{}
	}
	return Listing{Files: files, More: w.more, Unreadable: w.unreadable}, nil
}

// visit adds a folder's files in order, and reports whether to go on.
func (w *walker) visit(n *node) bool {
	if w.ctx.Err() != nil {
		return false
	}
	w.await(n)
	if n.err != nil && !errors.Is(n.err, fs.ErrNotExist) {
		w.unreadable = append(w.unreadable, strings.TrimSuffix(n.prefix[0], "/"))
	}
	from := 0
	for _, child := range n.children {
		if !w.emit(n.files[from:child.at]) || !w.visit(child) {
			return false
		}
		from = child.at
	}
	return w.emit(n.files[from:])
}

func (w *walker) emit(files []string) bool {
	take := len(files)
	if w.opts.Limit > 0 && w.count+take > w.opts.Limit {
		take = max(w.opts.Limit-w.count, 0)
		if take > 0 {
			w.last = files[take-1]
		}
		for take < len(files) && disk.Printed(files[take]) == disk.Printed(w.last) {
			take++
		}
	}
	if take > 0 {
		w.runs, w.count, w.last = append(w.runs, files[:take]), w.count+take, files[take-1]
	}
	w.more = take < len(files)
	return !w.more
}

// await returns once n is fetched, by a reader or, if none has begun, here.
func (w *walker) await(n *node) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if !n.claimed {
		w.fetch(n)
	}
	for !n.done {
		w.fetched.Wait()
	}
	w.ahead -= len(n.files)
	w.hire()
}

// fetch is called with w.mu held, and releases it while it reads.
func (w *walker) fetch(n *node) {
	n.claimed = true
	w.mu.Unlock()
	w.read(n)
	w.mu.Lock()
	n.done = true
	w.ahead += len(n.files)
	for _, child := range slices.Backward(n.children) {
		w.queue = append(w.queue, child)
	}
	w.fetched.Broadcast()
}

func (w *walker) wanted() bool {
	pageIsFetched := w.opts.Limit > 0 && w.ahead >= w.opts.Limit
	return len(w.queue) > 0 && !pageIsFetched && !w.stopped && w.ctx.Err() == nil
}

// hire starts readers while there is work for them. It is called with w.mu held.
func (w *walker) hire() {
	for w.readers < min(disk.Overlap, len(w.queue)-1) && w.wanted() {
		w.readers++
		w.running.Go(func() {
			w.mu.Lock()
			defer w.mu.Unlock()
			for w.wanted() {
				n := w.queue[len(w.queue)-1]
				w.queue = w.queue[:len(w.queue)-1]
				if !n.claimed {
					w.fetch(n)
					w.hire()
				}
			}
			w.readers--
		})
	}
}

// An item is an entry under the key that it sorts by: its printed name, with a
// "/" after a folder's, so that names in one folder sort as their paths do.
type item struct {
	key, name string
	dir       int32 // index into node.dirs
	folder    bool
}

// itemSlices spares each folder the slice that its entries are sorted in, which was a
// quarter of a listing's garbage. That of a huge folder is not kept.
var itemSlices = sync.Pool{New: func() any { return new([]item) }}

const maxPooledItems = 4096

func (w *walker) read(n *node) {
	if n.depth > maxDepth {
		n.err = ErrInvalidInput
		return
	}
	scratch := itemSlices.Get().(*[]item)
	items := w.items(n, *scratch)
	defer func() {
		if cap(items) <= maxPooledItems {
			clear(items)
			*scratch = items[:0]
			itemSlices.Put(scratch)
		}
	}()

	// One allocation holds every path in the folder.
	size := 0
	for _, it := range items {
		size += len(n.prefix[it.dir]) + len(it.name) + 1
	}
	var paths strings.Builder
	paths.Grow(size)
	n.files = make([]string, 0, len(items))
	for i, it := range items {
		start := paths.Len()
		paths.WriteString(n.prefix[it.dir])
		paths.WriteString(it.name)
		if !it.folder {
			n.files = append(n.files, paths.String()[start:])
			continue
		}
		paths.WriteByte('/')
		if i == 0 || items[i-1].key != it.key {
			child := &node{depth: n.depth + 1, at: len(n.files)}
			if rest, ok := strings.CutPrefix(n.after, it.key); ok {
				child.after = rest
			}
			n.children = append(n.children, child)
		}
		child := n.children[len(n.children)-1]
		child.dirs = append(child.dirs, disk.Join(n.dirs[it.dir], it.name))
		child.prefix = append(child.prefix, paths.String()[start:])
	}
}

// items appends a folder's entries in order. Of a huge folder it sorts and keeps
// little more than the page can use.
func (w *walker) items(n *node, items []item) []item {
	ceiling, batch := "", math.MaxInt
	if w.opts.Limit > 0 && w.opts.Limit < math.MaxInt/4 {
		batch = 2*w.opts.Limit + 2
	}
	for i, dir := range n.dirs {
		entries, err := disk.ReadDir(w.ctx, w.fs, dir)
		if err != nil {
			n.err = err
		}
		items = slices.Grow(items, min(len(entries), batch))
		for _, e := range entries {
			it, ok := w.item(n, i, e)
			if !ok || ceiling != "" && it.key >= ceiling {
				continue
			}
			items = append(items, it)
			if len(items) >= batch {
				items, ceiling = w.firstPage(items)
				batch = max(batch, 2*len(items))
			}
		}
	}
	items, _ = w.firstPage(items)
	return items
}

// firstPage sorts items and drops those after the first file that a full page would
// leave out, whose key it returns. That file stays, to show that there is more.
func (w *walker) firstPage(items []item) ([]item, string) {
	slices.SortFunc(items, func(a, b item) int { return strings.Compare(a.key, b.key) })
	files := 0
	for i, it := range items {
		if it.folder {
			continue
		}
		files++
		if w.opts.Limit > 0 && files > w.opts.Limit && it.key != items[i-1].key {
			return items[:i+1], it.key
		}
	}
	return items, ""
}

// item reports whether an entry belongs in the listing, or may hold files that do.
func (w *walker) item(n *node, dir int, e Entry) (item, bool) {
	it := item{key: e.Name, name: e.Name, dir: int32(dir), folder: e.Kind == Folder}
	if !utf8.ValidString(e.Name) {
		it.key = disk.Printed(e.Name)
	}
	if it.folder {
		it.key += "/"
		return it, (it.key > n.after || strings.HasPrefix(n.after, it.key)) && w.opts.enters(e.Name)
	}
	return it, e.Kind.IsFile() && it.key > n.after && (w.keep == nil || w.keep(n.prefix[dir], e.Name))
}
