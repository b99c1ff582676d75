package smm

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/folderkit/folderkit/smm/disk"
	"github.com/folderkit/folderkit/smm/internal/identify"
	"github.com/folderkit/folderkit/smm/medianame"
)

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

// detail ranks a name by how surely it picks out one folder.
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
	case to != nil:
		return to, nil
	case why != nil && (why.Code == SkipAmbiguous || d.isVague()):
		return nil, why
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
	to, why = library.create(w)
	if to != nil {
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
