package graph

import (
	"context"
	"fmt"
	"net/http"
	"net/url"

	"github.com/folderkit/folderkit/mailfolders"
)

const (
	pageSize = 250
	// maxPages of one folder's children hold more than an account may.
	maxPages = 1000
	// maxIdlePages is how many pages in a row may bring nothing new. Graph is
	// allowed to send an empty page before a full one.
	maxIdlePages = 10
)

// wellKnown are Graph's names for the special folders, in every language.
var wellKnown = [...]struct {
	name string
	role mailfolders.Role
}{
	{"inbox", mailfolders.Inbox}, {"sentitems", mailfolders.Sent}, {"drafts", mailfolders.Drafts},
	{"deleteditems", mailfolders.Trash}, {"junkemail", mailfolders.Junk}, {"archive", mailfolders.Archive},
}

// A mailFolder is the part of Graph's resource that is asked for.
type mailFolder struct {
	ID       string `json:"id"`
	Name     string `json:"displayName"`
	Children int    `json:"childFolderCount"`
	Total    *int   `json:"totalItemCount"`
	Unread   *int   `json:"unreadItemCount"`
}

type page struct {
	Folders []mailFolder `json:"value"`
	Next    string       `json:"@odata.nextLink"`
}

// A cursor is the next page to read of one folder's children.
type cursor struct {
	link        string
	parentID    string // empty at the top
	parentName  string
	depth       int // of the children
	pages, idle int
}

// A walk reads a mailbox from the top down.
//
// Graph's delta query would take fewer requests, but it is not documented to
// give nested folders, and it writes its state into the mailbox.
type walk struct {
	*Source
	query   mailfolders.Query
	root    string // the link to the top-level folders
	options string // the query string of each first page

	queue   []cursor
	roles   map[string]mailfolders.Role // by folder ID
	parents map[string]string           // of each folder found, by ID
	folders []mailfolders.Folder
	gaps    []error
}

func newWalk(s *Source, q mailfolders.Query) *walk {
	options := fmt.Sprintf("?$top=%d&$select=id,displayName,childFolderCount", pageSize)
	if q.Counts {
		options += ",totalItemCount,unreadItemCount"
	}
	root := "/me/mailFolders"
	if s.mailbox != "" {
		root = "/users/" + url.PathEscape(s.mailbox) + "/mailFolders"
	}
	return &walk{Source: s, query: q, root: root, options: options, roles: map[string]mailfolders.Role{}, parents: map[string]string{}}
}

func (w *walk) run(ctx context.Context) error {
	if err := w.start(ctx); err != nil {
		return err
	}
	for len(w.queue) > 0 {
		batch := w.queue[:min(batchSize, len(w.queue))]
		w.queue = w.queue[len(batch):]
		links := make([]string, len(batch))
		for i, c := range batch {
			links[i] = c.link
		}
		replies, err := w.client.get(ctx, links)
		if err != nil {
			return err
		}
		for i, r := range replies {
			switch at := batch[i]; {
			case r.Status == http.StatusNotFound && at.pages == 0:
				// The folder was deleted a moment ago.
			case at.parentID != "" && r.concernsOneFolder():
				w.gaps = append(w.gaps, fmt.Errorf("folders under %q are missing: Microsoft Graph would not list them (%s)", at.parentName, r.said()))
			default:
				if err := w.read(at, r); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// start asks for the six roles and the first page in one batch.
func (w *walk) start(ctx context.Context) error {
	top := cursor{link: w.root + w.options, depth: 1}
	var links []string
	for _, known := range wellKnown {
		links = append(links, w.root+"/"+known.name+"?$select=id")
	}
	replies, err := w.client.get(ctx, append(links, top.link))
	if err != nil {
		return err
	}
	firstPage := replies[len(wellKnown)]
	if w.mailbox != "" && (firstPage.Status == http.StatusForbidden || firstPage.Status == http.StatusNotFound) {
		return fmt.Errorf("the shared mailbox cannot be opened (%s); check its address and that the person has Full Access to it. "+
			"If their sign-in lacks the permission Mail.ReadBasic.Shared, %w", firstPage.said(), mailfolders.ErrSignInNeeded)
	}
	for i, known := range wellKnown {
		// Not every mailbox has an archive, or shares each of its folders.
		if replies[i].Status == http.StatusNotFound || replies[i].Status == http.StatusForbidden {
			continue
		}
		var f mailFolder
		if err := replies[i].decode(&f); err != nil {
			return err
		}
		w.roles[f.ID] = known.role
	}
	return w.read(top, firstPage)
}

// read takes in one page, and queues the one after it.
func (w *walk) read(at cursor, r reply) error {
	var p page
	if err := r.decode(&p); err != nil {
		return err
	}
	if p.Folders == nil {
		return fmt.Errorf("%w: a page from Microsoft Graph has no list of folders", mailfolders.ErrBadListing)
	}
	before := len(w.folders)
	for _, f := range p.Folders {
		if err := w.add(at, f); err != nil {
			return err
		}
	}
	if p.Next == "" {
		return nil
	}

	at.pages++
	at.idle++
	if len(w.folders) > before {
		at.idle = 0
	}
	if at.pages == maxPages || at.idle == maxIdlePages {
		return fmt.Errorf("%w: Microsoft Graph's pages do not end (stopped after %d); try again later", mailfolders.ErrBadListing, at.pages)
	}
	var err error
	at.link, err = w.client.relative(p.Next)
	w.queue = append(w.queue, at)
	return err
}

func (w *walk) add(at cursor, f mailFolder) error {
	if f.ID == "" {
		return fmt.Errorf("%w: a folder from Microsoft Graph has no ID", mailfolders.ErrBadListing)
	}
	if _, seen := w.parents[f.ID]; seen {
		for id := at.parentID; id != ""; id = w.parents[id] {
			if id == f.ID {
				return fmt.Errorf("%w: %q", mailfolders.ErrCycle, f.Name)
			}
		}
		return nil // Pages overlap when a folder is made or moved meanwhile.
	}
	if at.depth > mailfolders.MaxDepth {
		return mailfolders.ErrTooDeep
	}
	if len(w.folders) == mailfolders.MaxFolders {
		return mailfolders.ErrTooMany
	}

	folder := mailfolders.Folder{Path: []string{f.Name}, ID: f.ID, ParentID: at.parentID, Role: w.roles[f.ID]}
	if w.query.Counts && f.Total != nil && f.Unread != nil {
		folder.Counts = &mailfolders.Counts{Total: *f.Total, Unread: *f.Unread}
	}
	w.folders = append(w.folders, folder)
	w.parents[f.ID] = at.parentID

	if f.Children > 0 && (folder.Role != mailfolders.Trash || !w.query.SkipDeleted) {
		link := w.root + "/" + url.PathEscape(f.ID) + "/childFolders" + w.options
		w.queue = append(w.queue, cursor{link: link, parentID: f.ID, parentName: f.Name, depth: at.depth + 1})
	}
	return nil
}
