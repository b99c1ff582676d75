package smm

import (
	"context"
	"errors"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/folderkit/folderkit/smm/disk"
	"github.com/folderkit/folderkit/smm/internal/identify"
)

// A Planner works out whole jobs: tidying folders and libraries, and filing downloads.
// It changes and stores nothing. Package renametask carries its plans out.
type Planner struct {
	Library *Library
	Store   MetadataStore // what is known from earlier calls; nil if nothing is
	Finder  *ShowFinder   // nil to look nothing up

	// Progress, unless nil, is called after each folder. Calls come one at a time, and
	// total grows when a folder turns out to be a library.
	Progress func(done, total int)
}

// A job is one call of a Planner.
type job struct {
	Planner
	ctx     context.Context
	naming  parsedNaming
	exclude exclusion

	mu          sync.Mutex
	done, total int
}

func (p Planner) newJob(ctx context.Context, naming Naming, exclude []string) (*job, error) {
	j := &job{Planner: p, ctx: ctx}
	var err error
	if j.naming, err = naming.parse(); err != nil {
		return nil, err
	}
	j.exclude, err = newExclusion(exclude)
	return j, err
}

func (j *job) newView() *disk.View { return disk.NewView(j.ctx, j.Library.fs) }

// eachFolder is sideBySide, and counts each call as a folder's progress.
func (j *job) eachFolder(n int, do func(i int)) {
	j.advance(0, n)
	j.sideBySide(n, func(i int) {
		do(i)
		j.advance(1, 0)
	})
}

// sideBySide calls do for 0 to n-1, which hides a NAS's round trips and uses every
// processor. It starts no more calls once the job is cancelled.
func (j *job) sideBySide(n int, do func(i int)) {
	var g errgroup.Group
	g.SetLimit(disk.Overlap)
	for i := 0; i < n && j.ctx.Err() == nil; i++ {
		g.Go(func() error {
			do(i)
			return nil
		})
	}
	_ = g.Wait()
}

func (j *job) advance(done, more int) {
	if j.Progress == nil {
		return
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	j.done += done
	j.total += more
	if done > 0 {
		j.Progress(j.done, j.total)
	}
}

// stored returns what is known of a folder, which may be nothing.
func (j *job) stored(dir string) (Metadata, error) {
	if j.Store == nil {
		return Metadata{}, nil
	}
	m, err := j.Store.Metadata(j.ctx, dir)
	if errors.Is(err, ErrNotRecognized) {
		return Metadata{}, nil
	}
	return m, err
}

// recognizedIn returns the recognized folders at or below dir.
func (j *job) recognizedIn(dir string) ([]MediaFolder, error) {
	if j.Store == nil {
		return nil, nil
	}
	return j.Store.Recognized(j.ctx, dir)
}

// lookUp adds the catalogue's answer to a show's metadata. The incoming files are those
// that are about to join the show.
func (j *job) lookUp(f *mediaFolder, m Metadata, incoming []MediaFile) (Metadata, ShowLookup) {
	hasTitle := func() bool { return m.Given.Title != "" || !identify.IsHeap(m.Title) } // "Downloads" is none
	if j.Finder == nil || m.Type != TVShow || !hasTitle() {
		return m, ShowLookup{Credit: m.Catalog.Credit}
	}
	found := j.Finder.Find(j.ctx, ShowQuery{
		Title: m.Title, Year: m.Year, IDs: m.IDs, Aliases: m.Aliases, Files: append(incoming, m.Files...),
	})
	if found.Show == nil || found.Err != nil && len(found.Episodes) == 0 {
		return m, found
	}
	answer := CatalogAnswer{Year: found.Show.Year, IDs: found.Show.IDs, Episodes: found.Episodes, Credit: found.Credit}
	return f.withCatalog(m, answer), found
}
