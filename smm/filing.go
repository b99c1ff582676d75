package smm

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/folderkit/folderkit/smm/disk"
	"github.com/folderkit/folderkit/smm/internal/identify"
	"github.com/folderkit/folderkit/smm/medianame"
)

// DefaultSettle is a good [FilingOptions.Settle] where no client says that it has finished.
const DefaultSettle = 2 * time.Minute

// SkipNoLibrary is the cause of an episode or a film for which no folder was given.
const SkipNoLibrary SkipCode = "no-library"

// The remedies of filing.
const (
	RemedyTVFolder    Remedy = "give-tv-folder"    // give [FilingOptions.TV]
	RemedyMovieFolder Remedy = "give-movie-folder" // give [FilingOptions.Movies]
	RemedySettle      Remedy = "settle"            // wait, or lower [FilingOptions.Settle]

	// RemedyFolderAlias is to recognize the library's folder that the download belongs
	// in, with the download's title in [Hints.Aliases].
	RemedyFolderAlias Remedy = "give-folder-alias"
)

// FilingOptions say where downloads go. At least one of TV and Movies is needed.
type FilingOptions struct {
	TV     string // the folder that holds the shows' folders
	Movies string // the folder that holds the films' folders
	Naming Naming

	// Settle is how long a video must have gone unchanged to count as finished. With 0,
	// only a client's markers say that it is not.
	Settle time.Duration

	Exclude []string // as in [TidyOptions]
}

// A Filing is where each download belongs. Its paths are absolute.
type Filing struct {
	Sources []string       // the folders that the downloads are in
	Folders []FilingFolder // those that get a file, in byte order
	Skipped []Skip
}

// A FilingFolder is a show's or a film's folder, and the downloads that go to it.
type FilingFolder struct {
	// Metadata lists each download in Files under its absolute path, until it has come.
	Metadata Metadata
	New      bool // the folder is still to be made
	Files    []FiledFile
	Lookup   ShowLookup // the catalogue's answer about a show, if one was asked
}

// A FiledFile is one download and its name in the library.
type FiledFile struct {
	Rename
	Sidecar bool   // a subtitle or an audio track
	Beside  string // another version of this episode or film, which stays as it is; or ""
}

// Renames returns every file's old and new path, a folder at a time.
func (f Filing) Renames() (renames []Rename) {
	for _, folder := range f.Folders {
		for _, file := range folder.Files {
			renames = append(renames, file.Rename)
		}
	}
	return renames
}

// Totals counts the videos as Renames.
func (f Filing) Totals() Totals {
	t := Totals{Folders: len(f.Folders), Changed: len(f.Folders)}
	for _, folder := range f.Folders {
		for _, file := range folder.Files {
			if file.Sidecar {
				t.Sidecars++
			} else {
				t.Renames++
			}
		}
	}
	t.addSkips(f.Skipped)
	return t
}

// A FilingHistory is what a task service knows and the disk does not show.
type FilingHistory interface {
	// Ready fails if files in these folders may be half way to other names.
	Ready(ctx context.Context, folders []string) error

	// Filed returns a function that gives the ID of the task that has filed a download
	// from these folders, or "".
	Filed(ctx context.Context, sources []string) (func(path string, info Info) string, error)
}

// Filing finds the show's or film's folder for each finished video at or below the paths
// in from, and its name there. It reads the names in opts.TV and opts.Movies, and the
// folders concerned. What it cannot place for certain is skipped. history may be nil.
func (p Planner) Filing(ctx context.Context, from []string, opts FilingOptions, history FilingHistory) (Filing, error) {
	j, err := p.newJob(ctx, opts.Naming, opts.Exclude)
	if err != nil {
		return Filing{}, err
	}
	f := &filing{job: j, opts: opts, history: history}
	sources, err := f.resolve(from)
	if err != nil {
		return Filing{}, err
	}
	downloads, err := f.readDownloads(sources)
	if err != nil {
		return Filing{}, err
	}
	deliveries, err := f.address(downloads, sources)
	if err == nil {
		err = f.ready(mapped(deliveries, func(d *delivery) string { return d.to.dir }))
	}
	if err != nil {
		return Filing{}, err
	}
	f.eachFolder(len(deliveries), func(i int) { f.plan(deliveries[i]) })
	for _, d := range deliveries {
		if len(d.folder.Files) > 0 {
			f.result.Folders = append(f.result.Folders, d.folder)
		}
		f.result.Skipped = append(f.result.Skipped, d.skipped...)
	}
	slices.SortFunc(f.result.Folders, func(a, b FilingFolder) int { return strings.Compare(a.Metadata.Folder, b.Metadata.Folder) })
	slices.SortFunc(f.result.Skipped, func(a, b Skip) int { return strings.Compare(a.Path, b.Path) })
	return f.result, ctx.Err()
}

// A filing is a job that plans where downloads go.
type filing struct {
	*job
	opts    FilingOptions // with its folders resolved
	history FilingHistory
	result  Filing
}

func (f *filing) ready(folders []string) error {
	if f.history == nil {
		return nil
	}
	return f.history.Ready(f.ctx, folders)
}

func (f *filing) skip(d download, s Skip) {
	f.result.Skipped = append(f.result.Skipped, d.skips(s)...)
}

// A delivery is the downloads for one folder, and what becomes of them.
type delivery struct {
	from      *destinations
	to        *destination
	downloads []download

	folder  FilingFolder
	skipped []Skip
}

// address finds each download's folder.
func (f *filing) address(downloads []download, sources []source) (deliveries []*delivery, err error) {
	// Names that say most go first, so that "Show" joins the new folder of "Show 2019".
	slices.SortStableFunc(downloads, func(a, b download) int { return detail(b.name()) - detail(a.name()) })
	libraries, byDir := map[Type]*destinations{}, map[string]*delivery{}
	for _, d := range downloads {
		kind, root, missing := f.libraryFor(d)
		if root == "" {
			f.skip(d, missing)
			continue
		}
		if libraries[kind] == nil {
			if libraries[kind], err = f.readDestinations(root, kind, sources); err != nil {
				return nil, err
			}
		}
		to, why := f.destinationOf(libraries[kind], d)
		if why != nil {
			f.skip(d, *why)
			continue
		}
		if isAtOrBelow(to.dir, d.path) {
			f.skip(d, Skip{Code: SkipFiled, Reason: "it is in its folder of the library already; tidying that folder names it"})
			continue
		}
		if byDir[to.dir] == nil {
			byDir[to.dir] = &delivery{from: libraries[kind], to: to}
			deliveries = append(deliveries, byDir[to.dir])
		}
		if byDir[to.dir].from.kind != kind {
			f.skip(d, Skip{Code: SkipOtherTitle, Reason: "a show and a film would share the folder " + Quote(to.dir)})
			continue
		}
		byDir[to.dir].downloads = append(byDir[to.dir].downloads, d)
	}
	return deliveries, nil
}

func detail(w workName) (n int) {
	if w.ids != (IDs{}) {
		n += 4
	}
	if w.year != 0 {
		n += 2
	}
	if _, country := medianame.CutCountry(w.title); country != "" {
		n++
	}
	return n
}

func (f *filing) libraryFor(d download) (kind Type, root string, missing Skip) {
	if d.Kind == identify.Episode {
		return TVShow, f.opts.TV, Skip{Code: SkipNoLibrary, Reason: "it is an episode, and no folder of shows was given", Remedy: RemedyTVFolder}
	}
	return Movie, f.opts.Movies, Skip{Code: SkipNoLibrary, Reason: "it is a film, and no folder of films was given", Remedy: RemedyMovieFolder}
}

// destinationOf asks the catalogue before it settles for a new show's folder, or for doubt
// about an old one. The answer gives the year, and IDs that may be those of a folder.
func (f *filing) destinationOf(library *destinations, d download) (*destination, *Skip) {
	w := d.name()
	to, why := library.find(w)
	switch {
	case to != nil, why != nil && (why.Code == SkipAmbiguous || d.isVague()):
		return to, why
	case d.isVague():
		return nil, &Skip{Code: SkipUnrecognized, Reason: "too little shows that it is a show or film named " + Quote(w.title) + "; if it is, make its folder in the library"}
	}
	ids := w.ids
	if f.Finder != nil && library.kind == TVShow {
		show := f.Finder.Find(f.ctx, ShowQuery{Title: w.title, Year: w.year, IDs: w.ids}).Show
		f.advance(1, 1) // a catalogue may be slow
		if show != nil {
			w.year, ids = cmp.Or(w.year, show.Year), ids.Or(show.IDs)
			to, why = library.find(workName{title: w.title, year: w.year, ids: ids})
		}
	}
	if to != nil || why != nil {
		return to, why
	}
	if to, why = library.create(w); to != nil {
		to.ids = ids // for this show's downloads under its other titles
	}
	return to, why
}

// plan names one folder's downloads. If the folder fails, they are skipped.
func (f *filing) plan(d *delivery) {
	if err := f.name(d); err != nil {
		why := skipFor("", err)
		why.Reason = fmt.Sprintf("it belongs in %s: %s", Quote(d.to.dir), why.Reason)
		d.folder, d.skipped = FilingFolder{}, nil
		for _, download := range d.downloads {
			d.skipped = append(d.skipped, download.skips(why)...)
		}
	}
}

func (f *filing) name(d *delivery) error {
	slices.SortFunc(d.downloads, func(a, b download) int { return strings.Compare(a.path, b.path) })
	folder, m, err := f.recognizeDestination(d)
	if err != nil {
		return err
	}
	items := mapped(d.downloads, func(d download) *identify.Item { return d.Item })
	m, d.folder.Lookup = f.lookUp(folder, m, mapped(items, describe))
	identified := folder.identify(m, items...)
	beside := f.compareVersions(d, m.Folder, identified.Items)
	s, err := folder.file(f.ctx, m, identified, f.naming)
	if err != nil {
		return err
	}
	for _, skip := range s.Skipped {
		skip.Path = filepath.FromSlash(skip.Path)
		if d.to.isNew && skip.Remedy == RemedySeasons {
			skip.Reason += "; the show has no folder yet, so make " + Quote(d.to.dir)
		}
		d.skipped = append(d.skipped, skip)
	}
	arriving := map[string]bool{}
	for _, r := range slices.Concat(s.Renames, s.Sidecars) {
		r = Rename{From: filepath.FromSlash(r.From), To: disk.Join(m.Folder, filepath.FromSlash(r.To))}
		d.folder.Files = append(d.folder.Files, FiledFile{Rename: r, Sidecar: !medianame.IsVideo(r.From), Beside: beside[r.From]})
		arriving[r.From] = true
	}
	slices.SortFunc(d.folder.Files, func(a, b FiledFile) int { return strings.Compare(a.To, b.To) })
	for i, item := range identified.Items[len(identified.Items)-len(items):] {
		if file := describe(item); arriving[d.downloads[i].path] {
			file.Path = d.downloads[i].path
			m.Files = append(m.Files, file)
		}
	}
	d.folder.Metadata, d.folder.New = m, d.to.isNew
	return nil
}

// recognizeDestination reads the folder that downloads go to, as tidying would.
func (f *filing) recognizeDestination(d *delivery) (*mediaFolder, Metadata, error) {
	view, earlier := f.newView(), inheriting(d.from.library)
	dir, folder := d.to.dir, emptyFolder(view, d.to.dir)
	var err error
	if !d.to.isNew {
		if dir, err = view.Folder(dir); err != nil {
			return nil, earlier, err
		}
		if folder, err = readFolder(f.ctx, view, dir, nil); err != nil {
			return nil, earlier, err
		}
	}
	stored, err := f.stored(dir)
	if err != nil {
		return nil, earlier, err
	}
	if stored.Folder != "" && !d.to.isNew {
		earlier = stored
	}
	earlier.Type = cmp.Or(earlier.Type, d.from.kind) // for a folder that shows nothing
	m, err := folder.recognize(Hints{}, earlier)
	if err == nil && m.Type != d.from.kind {
		err = disk.Invalid(dir, "that folder is of the type "+string(m.Type))
	}
	return folder, m, err
}
