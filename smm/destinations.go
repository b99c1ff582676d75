package smm

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/folderkit/folderkit/smm/disk"
	"github.com/folderkit/folderkit/smm/internal/identify"
	"github.com/folderkit/folderkit/smm/medianame"
)

// A workName says which show or film a download, or a folder, is of.
type workName struct {
	title   string
	year    int
	ids     IDs
	edition string // of a film; Plex lets one have a folder of its own
}

// A destination is a show's or a film's folder that downloads may go to.
type destination struct {
	workName
	dir        string
	isNew      bool
	recognized bool
	known      Metadata // once it has been asked for
	aliases    []string // the titles that its files go by, or that callers gave
	glimpsed   string   // the title of one of its files, which may be a stray
	examined   bool     // all of it has been read
	groups     bool     // it turned out to hold several shows or films
}

// destinations are the folders in the library of shows, or in that of films.
type destinations struct {
	*job
	view    *disk.View
	root    string
	kind    Type     // TVShow or Movie
	sources []source // which may lie in root
	library Metadata

	all     []*destination
	byDir   map[string]*destination   // by folded path
	byTitle map[string][]*destination // by the key of a title without its country
	loose   map[string][]string       // the paths of films with no folder of their own, by the key of their title
	widened bool
}

// readDestinations reads the names in root, and nothing in the folders that they name.
func (j *job) readDestinations(root string, kind Type, sources []source) (*destinations, error) {
	d := &destinations{
		job: j, view: j.newView(), root: root, kind: kind, sources: sources,
		byDir: map[string]*destination{}, byTitle: map[string][]*destination{}, loose: map[string][]string{},
	}
	entries, err := d.view.Entries(root)
	if err != nil {
		return nil, err
	}
	if d.library, err = j.stored(root); err != nil {
		return nil, err
	}
	if isOneWork(root, entries) {
		return nil, disk.Invalid(root, "this is the folder of one show or film; give the folder that holds it and the others")
	}
	for _, e := range entries {
		if (e.Kind == Folder || e.Kind == FolderLink) && !isUnlisted(e.Name) {
			d.addNamed(disk.Join(root, e.Name))
		}
	}
	d.addLooseFilms(root)
	recognized, err := j.recognizedIn(root)
	for _, f := range recognized {
		d.addRecognized(f)
	}
	return d, err
}

// isOneWork reports whether a folder is plainly a single show's or film's, and no library.
func isOneWork(dir string, entries []Entry) bool {
	if identify.IsHeap(medianame.ParseFolder(dir).Title) {
		return false
	}
	folders, seasons := 0, 0
	for _, e := range entries {
		if e.Kind != Folder || isUnlisted(e.Name) {
			continue
		}
		folders++
		if name := medianame.ParseFolder(e.Name); name.IsSeason && name.Title == "" {
			seasons++
		}
		if folders > sampledEntries {
			break
		}
	}
	return 2*seasons > folders || slices.ContainsFunc(entries, describesFolder)
}

// addLooseFilms notes the films that lie in the library itself, or in a folder such as "Kids".
func (d *destinations) addLooseFilms(dir string) {
	if d.kind != Movie {
		return
	}
	entries, _ := d.view.Entries(dir) // a folder that cannot be read shows nothing
	for _, e := range entries {
		isVideo := e.Kind.IsFile() && medianame.IsVideo(e.Name)
		if isVideo && !isUnlisted(e.Name) && medianame.Classify(e.Name) == medianame.Regular {
			key := medianame.Key(medianame.ParseFilm(e.Name).Title)
			d.loose[key] = append(d.loose[key], disk.Join(dir, e.Name))
		}
	}
}

// addNamed adds a folder under what its name says.
func (d *destinations) addNamed(dir string) *destination {
	name := medianame.ParseFolder(dir)
	isSource := slices.ContainsFunc(d.sources, func(s source) bool { return s.only == nil && s.dir == dir })
	switch {
	case name.IsSeason: // a show's seasons do not go into one of them
		return nil
	case isSource && name.Release, isInboxName(filepath.Base(dir)):
		return nil
	}
	dest := &destination{dir: dir, workName: workName{title: name.Title, year: name.Year, ids: name.IDs}}
	if _, rest, ok := strings.Cut(dir[len(d.root):], "{edition-"); ok {
		dest.edition, _, _ = strings.Cut(rest, "}")
	}
	if isSource {
		dest.known.Folder = dir // only its name may speak for it, and not the downloads in it
	}
	d.add(dest)
	return dest
}

func (d *destinations) add(dest *destination) {
	d.all, d.byDir[disk.Fold(dest.dir)] = append(d.all, dest), dest
	d.index(dest, dest.title)
}

func (d *destinations) index(dest *destination, title string) {
	base, _ := medianame.CutCountry(title)
	for _, key := range []string{medianame.Key(title), medianame.Key(base)} {
		if key != "" && !slices.Contains(d.byTitle[key], dest) {
			d.byTitle[key] = append(d.byTitle[key], dest)
		}
	}
}

// addRecognized adds what is stored of a folder, which may lie in one that groups others.
func (d *destinations) addRecognized(f MediaFolder) {
	dest := d.byDir[disk.Fold(f.Path)]
	above, _ := disk.Split(f.Path)
	isGrouped := above != d.root && f.Path != d.root
	if dest == nil && isGrouped && f.Type == d.kind {
		dest = d.addNamed(f.Path)
	}
	if dest == nil {
		return
	}
	dest.recognized = true
	if dest.year == 0 && f.Type == d.kind {
		dest.year = f.Year
	}
	if f.Type == d.kind && medianame.Key(f.Title) != medianame.Key(dest.title) {
		dest.aliases = append(dest.aliases, f.Title)
		d.index(dest, f.Title)
	}
}

// find returns the folder that a download's name picks out, or nil if it needs a new one.
func (d *destinations) find(w workName) (*destination, *Skip) {
	if whole := fmt.Sprintf("%s %d", w.title, w.year); d.kind == TVShow && d.byTitle[medianame.Key(whole)] != nil {
		w.title, w.year = whole, 0 // "Space.1999.S01E01", where there is a "Space 1999 (1975)"
	}
	base, _ := medianame.CutCountry(w.title)
	named := slices.Concat(d.byTitle[medianame.Key(w.title)], d.byTitle[medianame.Key(base)])
	fits, doubtful := d.choose(w, named)
	if len(fits) != 1 {
		// What is stored, and the files in the folders, may settle it.
		for _, dest := range named {
			d.learn(dest)
		}
		fits, doubtful = d.choose(w, named)
	}
	if len(fits)+len(doubtful) == 0 {
		d.widen()
		fits, doubtful = d.choose(w, d.all)
	}
	if len(fits) == 0 && len(doubtful) > 1 {
		fits = doubtful
	}
	switch {
	case len(fits) == 1:
		return fits[0], nil
	case len(fits) > 1:
		reason := fmt.Sprintf("it could belong in %s or in %s", d.quote(fits[0]), d.quote(fits[1]))
		return nil, &Skip{Code: SkipAmbiguous, Reason: reason, Remedy: RemedyFolderAlias}
	case len(doubtful) > 0:
		reason := fmt.Sprintf("it is named %s, and nothing says whether %s is that show; if it is not, make the show's own folder in the library", Quote(w.title), d.quote(doubtful[0]))
		return nil, &Skip{Code: SkipOtherTitle, Reason: reason, Remedy: RemedyFolderAlias}
	}
	return nil, nil
}

func (d *destinations) quote(dest *destination) string {
	rel, _ := disk.Within(d.root, dest.dir)
	return Quote(rel)
}

// exists is for folders that are known only from the store.
func (d *destinations) exists(dest *destination) bool {
	if dest.isNew {
		return true
	}
	_, kind, _ := d.view.Lookup(dest.dir)
	return kind == Folder || kind == FolderLink
}

// create returns a folder that is still to be made. Later downloads can find it. If the
// library has the film with no folder, it is the one that tidying would give that file.
func (d *destinations) create(w workName) (*destination, *Skip) {
	w.edition = ""
	above := d.root
	for _, path := range d.loose[medianame.Key(w.title)] {
		dir, name := disk.Split(path)
		if film := medianame.ParseFilm(name); film.Year == w.year && !film.IDs.Contradicts(w.ids) {
			above, w.title = dir, film.Title
			break
		}
	}
	name, err := d.naming.folderName(w.title, w.year, w.ids)
	if err != nil {
		return nil, &Skip{Code: SkipUnnameable, Reason: "its folder " + err.Error()}
	}
	dest := &destination{workName: w, dir: disk.Join(above, name), isNew: true}
	holder, err := d.view.Holder(above, name)
	if err != nil || holder.Kind != 0 || d.byDir[disk.Fold(dest.dir)] != nil {
		return nil, &Skip{Code: SkipNameTaken, Reason: fmt.Sprintf("it needs a new folder %s, and something else has that name", Quote(name))}
	}
	d.add(dest)
	return dest, nil
}
