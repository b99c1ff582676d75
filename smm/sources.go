package smm

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/folderkit/folderkit/smm/disk"
	"github.com/folderkit/folderkit/smm/internal/identify"
	"github.com/folderkit/folderkit/smm/medianame"
)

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

func isAtOrBelow(dir, path string) bool {
	_, ok := disk.Within(dir, path)
	return ok
}
