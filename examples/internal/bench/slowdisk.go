package main

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/folderkit/folderkit/renametask"
	"github.com/folderkit/folderkit/renametask/sqlitestore"
	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/medianame"
	"github.com/folderkit/folderkit/smm/osfs"
)

// latency is about one round trip to a NAS.
const latency = time.Millisecond

// slowDiskJobs count and time the library's filesystem calls where each is a round trip.
func slowDiskJobs(s scale) []job {
	return []job{
		{"Slow disk: listing", func(b *bench) { slowListing(b, s.of(20_000)) }},
		{"Slow disk: a library", func(b *bench) { slowLibrary(b, s.of(100)) }},
		{"Slow disk: filing", func(b *bench) { slowFiling(b, s.of(2000), s.of(10)) }},
		{"Slow disk: a show's task, " + string(inPlace), func(b *bench) { slowTask(b, s.of(1100), inPlace) }},
		{"Slow disk: a show's task, " + string(fromFlat), func(b *bench) { slowTask(b, s.of(1100), fromFlat) }},
	}
}

func slowListing(b *bench, n int) {
	want := libraryFiles(n)
	dir := b.plant(want)
	disk := b.newSlowDisk(dir)
	library := smm.NewLibrary(disk)
	for range b.rounds {
		var got smm.Listing
		disk.step("ListFiles", n, func() { got = get(library.ListFiles(b.ctx, dir, smm.ListOptions{})) })
		expectSorted("ListFiles", got.Files, want)
	}
	disk.addRows("")
}

func slowLibrary(b *bench, shows int) {
	t := b.newLibrary(messyLibrary(shows))
	disk := b.newSlowDisk(t.library)
	for range b.rounds {
		tasks := disk.newService()
		var plan *renametask.TidyPlan
		disk.step("PlanTidy", len(t.renames), func() { plan = get(tasks.PlanTidy(b.ctx, []string{t.dir}, renametask.TidyOptions{})) })
		disk.step("Tidy", len(t.renames), func() { get(tasks.Tidy(b.ctx, plan)) })
		t.checkAndRestore("Tidy")
	}
	disk.addRows(fmt.Sprintf(" (%s shows)", commas(shows)))
}

func slowFiling(b *bench, shows, downloads int) {
	f := b.newFiling(shows, downloads)
	disk := b.newSlowDisk(filepath.Dir(f.tv))
	options := renametask.FilingOptions{FilingOptions: smm.FilingOptions{TV: f.tv}}
	for range b.rounds {
		tasks := disk.newService()
		var plan *renametask.FilingPlan
		disk.step("PlanFiling", len(f.files), func() { plan = get(tasks.PlanFiling(b.ctx, []string{f.downloads}, options)) })
		disk.step("File", len(f.files), func() { get(tasks.File(b.ctx, plan)) })
		b.checkAndReset("File", f)
	}
	disk.addRows(fmt.Sprintf(" (%d downloads into %s shows)", downloads, commas(shows)))
}

// newService returns a service on the disk, with no history.
func (d *slowDisk) newService() *renametask.Service {
	store := get(sqlitestore.Open(d.bench.ctx, d.bench.tempDir()))
	d.bench.Cleanup(func() { store.Close() })
	return renametask.New(smm.NewLibrary(d), store)
}

func slowTask(b *bench, n int, l layout) {
	videos := episodes(n, l)
	t := b.newTree(withSubtitles(videos))
	entries := make([]smm.Rename, n)
	for i, r := range videos {
		entries[i] = smm.Rename(r)
	}
	disk := b.newSlowDisk(t.library)
	tasks := disk.newService()

	var anyScheme medianame.Scheme
	for range b.rounds {
		disk.step("Recognize", 2*n, func() {
			m := get(tasks.Recognize(b.ctx, t.dir, smm.Hints{Type: smm.TVShow}))
			expect(len(m.Files) == n, "Recognize found %d episodes of %d", len(m.Files), n)
		})
		disk.step("Suggest", 2*n, func() {
			s := get(tasks.Suggest(b.ctx, t.dir, anyScheme))
			expect(len(s.Renames) == n, "Suggest named %d episodes of %d", len(s.Renames), n)
		})
		id := get(tasks.Begin(b.ctx, t.dir, renametask.BeginOptions{})).ID
		disk.step("Add, all but one at once", n-1, func() { must(tasks.Add(b.ctx, id, entries[:n-1]...)) })
		disk.step("Add, one more", 1, func() { must(tasks.Add(b.ctx, id, entries[n-1])) })
		disk.step("Preview", 2*n, func() {
			p := get(tasks.Preview(b.ctx, id))
			expect(len(p.Renames) == 2*n, "Preview showed %d renames of %d", len(p.Renames), 2*n)
		})
		disk.step("End", 2*n, func() { get(tasks.End(b.ctx, id)) })
		t.checkAndRestore("End")
	}
	disk.addRows(" (" + string(l) + ")")
}

// A slowDisk is an smm.FS that adds latency to each call, and counts the calls
// of each step.
type slowDisk struct {
	fs    *osfs.FS // not embedded, so that a new method cannot go uncounted
	bench *bench
	steps []*step

	mu     sync.Mutex
	calls  map[string]int
	inTurn time.Duration
}

type step struct {
	name         string
	files        int
	calls        map[string]int // by method
	took, inTurn []time.Duration
}

func (b *bench) newSlowDisk(library string) *slowDisk {
	return &slowDisk{fs: get(osfs.New(library)), bench: b, calls: map[string]int{}}
}

// step measures one run of a named step.
func (d *slowDisk) step(name string, files int, work func()) {
	i := slices.IndexFunc(d.steps, func(s *step) bool { return s.name == name })
	if i < 0 {
		i, d.steps = len(d.steps), append(d.steps, &step{name: name, files: files})
	}
	s := d.steps[i]
	d.calls, d.inTurn = map[string]int{}, 0
	s.took = append(s.took, d.bench.timed(work))
	s.calls, s.inTurn = maps.Clone(d.calls), append(s.inTurn, d.inTurn)
}

func (d *slowDisk) addRows(suffix string) {
	for _, s := range d.steps {
		var total int
		var kinds []string
		for _, method := range slices.Sorted(maps.Keys(s.calls)) {
			total += s.calls[method]
			kinds = append(kinds, fmt.Sprintf("%s %s", commas(s.calls[method]), method))
		}
		took, inTurn := median(s.took), median(s.inTurn)
		d.bench.report.slowDisk = append(d.bench.report.slowDisk, []string{
			s.name + suffix, commas(s.files), strings.Join(kinds, ", "), figure(float64(total) / float64(s.files)),
			millis(took).String(), millis(inTurn).String(), times(float64(inTurn) / float64(took)),
		})
	}
}
