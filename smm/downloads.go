package smm

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/folderkit/folderkit/smm/disk"
	"github.com/folderkit/folderkit/smm/internal/identify"
	"github.com/folderkit/folderkit/smm/medianame"
)

// maxClockSkew is how far ahead another machine's clock may be. A file dated later than
// that is not being written: its date is simply wrong.
const maxClockSkew = 24 * time.Hour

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
	if err := cmp.Or(errs...); err != nil {
		return nil, err
	}
	f.result.Skipped = slices.Concat(skipped...)
	downloads := slices.Concat(found...)
	f.sideBySide(len(downloads), func(i int) { downloads[i].info, downloads[i].err = f.Library.fs.Stat(downloads[i].path) })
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
		r := releaseOf(d)
		isOutranked := d.info.Size < largest[r] || unfinished[r.dir]
		if isOutranked && d.isNamedByFolder() {
			notes[d.path] = true
		}
	}
	return notes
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
