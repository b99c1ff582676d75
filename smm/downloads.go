package smm

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/folderkit/folderkit/smm/disk"
	"github.com/folderkit/folderkit/smm/internal/identify"
	"github.com/folderkit/folderkit/smm/medianame"
)

// maxClockSkew is how far ahead another machine's clock may be. A file dated later than
// that is not being written: its date is simply wrong.
const maxClockSkew = 24 * time.Hour

// A source is a folder of downloads, or some of the files in one.
type source struct {
	dir  string
	only map[string]bool // names of files; nil for all that is below dir
}

// resolve checks the job's paths, and returns its sources, none inside another.
func (f *filing) resolve(from []string) ([]source, error) {
	switch {
	case len(from) == 0:
		return nil, disk.Invalid("", "there is nothing to file; give a folder of downloads, or one file")
	case f.opts.TV == "" && f.opts.Movies == "":
		return nil, &Error{Kind: ErrInvalidInput, Subject: from[0], Advice: "there is no folder of shows or of films to file into", Remedy: RemedyTVFolder}
	case f.opts.Settle < 0:
		return nil, disk.Invalid(f.opts.Settle.String(), "the time for a download to settle cannot be negative")
	}
	view := f.newView()
	var err error
	for _, root := range []*string{&f.opts.TV, &f.opts.Movies} {
		if *root == "" {
			continue
		}
		if *root, err = view.Folder(*root); err != nil {
			return nil, err
		}
	}
	whole, files := map[string]bool{}, map[string]map[string]bool{}
	for _, typed := range from {
		dir, file, err := f.locateSource(view, typed)
		switch {
		case err != nil:
			return nil, err
		case f.exclude.hasFolder(disk.Join(dir, file)):
		case file == "":
			whole[dir] = true
		case files[dir] == nil:
			files[dir] = map[string]bool{file: true}
		default:
			files[dir][file] = true
		}
	}
	return outermostSources(whole, files), nil
}

// locateSource resolves a typed path to a folder, or to a file in one.
func (f *filing) locateSource(view *disk.View, typed string) (dir, file string, err error) {
	abs, err := view.Abs("", typed)
	if err != nil {
		return "", "", err
	}
	found, kind, err := view.Lookup(abs)
	switch {
	case err != nil:
		return "", "", err
	case kind == 0:
		return "", "", &Error{Kind: ErrFileNotFound, Subject: typed, Advice: "there is no such folder or file to file; check the spelling, and that its disk is mounted"}
	case kind.IsFile():
		dir, file = disk.Split(found)
		return dir, file, nil
	}
	if dir, err = view.Folder(abs); err != nil {
		return "", "", err
	}
	for _, root := range []string{f.opts.TV, f.opts.Movies} {
		if root != "" && isAtOrBelow(dir, root) {
			return "", "", disk.Invalid(root, fmt.Sprintf("this destination is inside the source %s, so the library would be filed into itself; give the downloads' own folder, or each download", Quote(dir)))
		}
	}
	return dir, "", nil
}

func outermostSources(whole map[string]bool, files map[string]map[string]bool) (sources []source) {
	covered := func(dir string) bool {
		return slices.ContainsFunc(slices.Collect(disk.Ancestors(dir)), func(above string) bool { return whole[above] })
	}
	for dir := range whole {
		if !covered(dir) {
			sources = append(sources, source{dir: dir})
		}
	}
	for dir, only := range files {
		if !whole[dir] && !covered(dir) {
			sources = append(sources, source{dir: dir, only: only})
		}
	}
	slices.SortFunc(sources, func(a, b source) int { return strings.Compare(a.dir, b.dir) })
	return sources
}

// A download is one video that may be filed.
type download struct {
	*identify.Item
	path string // absolute; the first of its files, if they differ only in their extension
	info Info
	err  error // of asking for info
}

func (d download) name() workName {
	return workName{title: d.Title, year: d.Year, ids: d.IDs, edition: d.Film.Edition}
}

// isVague reports whether too little says what this is for a new folder to be made on its
// word. "Lecture 01", a camera's "VID_20200131" and "ubuntu-24.04.iso" are no episodes, and
// "seeding/S01E01" is not of "seeding".
func (d download) isVague() bool {
	e := d.Episode
	if d.Kind == identify.Episode && e.ShowFromFolder && d.Dir == "" {
		folder := medianame.ParseFolder(filepath.Dir(d.path))
		return !folder.Release && !folder.IsSeason && folder.Year == 0
	}
	switch {
	case qualityOf(d.path) != quality{}, e.Right, d.Film.Right:
		return false
	case strings.EqualFold(filepath.Ext(d.path), ".iso"):
		return true
	}
	isAnimeStyle := e.Absolute && (strings.HasPrefix(d.Name(), "[") || strings.Contains(d.Name(), " - "))
	return d.Kind == identify.Episode && !e.HasSeason && !isAnimeStyle && !e.Bare.Marked
}

// isNamedByFolder reports whether only its release's folder says what the video is.
func (d download) isNamedByFolder() bool {
	e, film := readLoose(d.Name(), "")
	return d.Kind != identify.Unknown && film.Title == "" && !isEpisodeName(e)
}

// skips returns s for each of the download's files.
func (d download) skips(s Skip) []Skip {
	dir, _ := disk.Split(d.path)
	return mapped(d.Files, func(e Entry) Skip {
		s.Path = disk.Join(dir, e.Name)
		return s
	})
}

// readDownloads returns the finished videos that are recognized and not yet filed, in
// the order of their sources, and skips the rest.
func (f *filing) readDownloads(sources []source) ([]download, error) {
	f.result.Sources = mapped(sources, func(s source) string { return s.dir })
	if err := f.ready(f.result.Sources); err != nil {
		return nil, err
	}
	found, skipped, errs := make([][]download, len(sources)), make([][]Skip, len(sources)), make([]error, len(sources))
	f.eachFolder(len(sources), func(i int) { found[i], skipped[i], errs[i] = f.readSource(sources[i]) })
	if i := slices.IndexFunc(errs, func(err error) bool { return err != nil }); i >= 0 {
		return nil, errs[i]
	}
	f.result.Skipped = slices.Concat(skipped...)
	downloads := slices.Concat(found...)
	f.measure(downloads)
	notes := releaseNotes(downloads, f.result.Skipped)
	filedBy := func(string, Info) string { return "" }
	if f.history != nil && len(downloads) > 0 {
		var err error
		if filedBy, err = f.history.Filed(f.ctx, f.result.Sources); err != nil {
			return nil, err
		}
	}
	return slices.DeleteFunc(downloads, func(d download) bool {
		why, held := f.holdBack(d, filedBy(d.path, d.info))
		if !held && notes[d.path] {
			why, held = Skip{Code: SkipExtra, Reason: "its name says nothing, and another video in its folder is the release itself"}, true
		}
		if held {
			f.skip(d, why)
		}
		return held
	}), f.ctx.Err()
}

// releaseNotes returns the paths of the advertisements and the like, which would pass for
// the episode or film of the folder that they are in. They are those beside a larger video
// of it, or beside one that is unfinished.
func releaseNotes(downloads []download, skipped []Skip) map[string]bool {
	type release struct {
		dir  string
		part int
	}
	releaseOf := func(d download) release { return release{filepath.Dir(d.path), describe(d.Item).Part} }
	largest, unfinished := map[release]int64{}, map[string]bool{}
	for _, d := range downloads {
		largest[releaseOf(d)] = max(largest[releaseOf(d)], d.info.Size)
	}
	for _, s := range skipped {
		if s.Code == SkipUnfinished {
			unfinished[filepath.Dir(s.Path)] = true
		}
	}
	notes := map[string]bool{}
	for _, d := range downloads {
		if r := releaseOf(d); (d.info.Size < largest[r] || unfinished[r.dir]) && d.isNamedByFolder() {
			notes[d.path] = true
		}
	}
	return notes
}

func (f *filing) readSource(s source) (downloads []download, skipped []Skip, err error) {
	view := f.newView()
	if s.only == nil && isUnfinishedFolder(view, s.dir) {
		return nil, []Skip{{Path: s.dir, Code: SkipUnfinished, Reason: medianame.Unfinished.Reason()}}, nil
	}
	exclude := f.exclude.below(s.dir, s.dir)
	if s.only != nil {
		exclude = allButTracks(view, s.dir)
	}
	folder, err := readFolder(f.ctx, view, s.dir, exclude)
	if err != nil {
		return nil, nil, err
	}
	isWanted := func(rel string) bool { return s.only == nil || s.only[rel] }
	for _, skip := range newSkips(folder.tree.Passed) {
		if isWanted(skip.Path) {
			skip.Path = disk.Join(s.dir, filepath.FromSlash(skip.Path))
			skipped = append(skipped, skip)
		}
	}
	for _, item := range identify.Loose(folder.tree) {
		if !slices.ContainsFunc(item.Files, func(e Entry) bool { return isWanted(item.Dir + e.Name) }) {
			continue
		}
		item.Sidecars = slices.DeleteFunc(item.Sidecars, func(s disk.Sidecar) bool { return !isTrack(s.Entry) })
		downloads = append(downloads, download{Item: item, path: disk.Join(s.dir, filepath.FromSlash(item.Path()))})
	}
	return downloads, skipped, nil
}

// isTrack reports whether a file goes with its video. Release notes and pictures stay.
func isTrack(e Entry) bool {
	return e.Kind == File && (medianame.IsSubtitle(e.Name) || medianame.IsAudioTrack(e.Name))
}

// isUnfinishedFolder looks for a client's markers on a source itself, as a scan does below it.
func isUnfinishedFolder(view *disk.View, dir string) bool {
	above, name := disk.Split(dir)
	_, err := view.FS().Stat(disk.Join(above, name+".aria2"))
	return err == nil || medianame.Classify(name+"/") == medianame.Unfinished
}

// allButTracks excludes the subfolders that cannot hold the subtitles of a file in dir.
func allButTracks(view *disk.View, dir string) func(rel string) bool {
	return func(rel string) bool {
		top, _, _ := strings.Cut(path.Clean(rel), "/")
		if _, holdsTracks := medianame.TrackFolder(top); holdsTracks {
			return false
		}
		e, _ := view.Holder(dir, top)
		return e.Kind == Folder
	}
}

// measure asks for the downloads' sizes and times side by side.
func (f *filing) measure(downloads []download) {
	var g errgroup.Group
	g.SetLimit(disk.Overlap)
	for i := 0; i < len(downloads) && f.ctx.Err() == nil; i++ {
		g.Go(func() error {
			downloads[i].info, downloads[i].err = f.Library.fs.Stat(downloads[i].path)
			return nil
		})
	}
	_ = g.Wait()
}

// holdBack says why a download stays where it is, whatever the library holds.
func (f *filing) holdBack(d download, filedBy string) (why Skip, held bool) {
	age := time.Since(d.info.ModTime)
	switch {
	case d.err != nil:
		return Skip{Code: SkipUnreadable, Reason: "it cannot be read: " + disk.Cause(d.err).Error()}, true
	case filedBy != "":
		return Skip{Code: SkipFiled, Reason: "it was filed by the task " + filedBy}, true
	case d.info.Kind != File:
		return Skip{Code: SkipLink, Reason: "it is a link; file the video that it leads to"}, true
	case f.opts.Settle > 0 && -maxClockSkew < age && age < f.opts.Settle:
		return Skip{Code: SkipUnfinished, Reason: fmt.Sprintf("it has changed in the last %s, so it may be unfinished", f.opts.Settle), Remedy: RemedySettle}, true
	case d.Kind == identify.Film && d.Year > time.Now().Year()+1:
		return Skip{Code: SkipUnrecognized, Reason: fmt.Sprintf("the %d in its name is too late to be a film's year", d.Year)}, true
	case d.Kind == identify.Unknown:
		return Skip{Code: d.Doubt.Code, Reason: d.Doubt.Reason}, true
	}
	return Skip{}, false
}
