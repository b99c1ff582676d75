package smm

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/folderkit/folderkit/smm/disk"
	"github.com/folderkit/folderkit/smm/internal/identify"
	"github.com/folderkit/folderkit/smm/internal/skip"
	"github.com/folderkit/folderkit/smm/medianame"
)

// A quality is what a name says that makes a video another version of the same thing.
type quality struct{ resolution, source, revision string }

// reissued matches "02v2", which is an anime group's PROPER.
var reissued = regexp.MustCompile(`(?i)[ ._e-]\d{1,4}v[2-9][ ._\[(]`)

func qualityOf(path string) quality {
	r := medianame.ParseRelease(path)
	q := quality{resolution: r.Resolution, source: r.Source}
	if r.Remux {
		q.source = "Remux"
	}
	if r.Proper || reissued.MatchString(filepath.Base(path)) {
		q.revision = "Proper"
	}
	return q
}

// addsTo reports whether q says anything that old does not.
func (q quality) addsTo(old quality) bool {
	differs := func(mine, theirs string) bool { return mine != "" && mine != theirs }
	return differs(q.resolution, old.resolution) || differs(q.source, old.source) || differs(q.revision, old.revision)
}

func (q quality) words() []string {
	return strings.Fields(q.resolution + " " + q.source + " " + q.revision)
}

// A version is one file of an episode or a film, in the library or on its way there.
type version struct {
	item    *identify.Item // nil for a film that lies loose in the library
	path    string
	quality quality
	size    int64 // -1 until it is asked for

	// hasDuplicate is set if another download is held back because of this one. The new
	// name must then say its quality, or the next run would take that one for a new version.
	hasDuplicate bool
}

// compareVersions holds back the downloads that the library has already, and labels
// those that are another version. The last of items are d's downloads. It returns, by a
// download's path, the library's file that it will lie beside.
func (f *filing) compareVersions(d *delivery, dir string, items []*identify.Item) (beside map[string]string) {
	own, incoming := items[:len(items)-len(d.downloads)], items[len(items)-len(d.downloads):]
	held := versionIndex{}
	for _, item := range own {
		held.add(&version{item: item, path: disk.Join(dir, filepath.FromSlash(item.Path())), size: -1})
	}
	var arriving []*version
	for i, item := range incoming {
		if item.Doubt.None() {
			arriving = append(arriving, &version{item: item, path: d.downloads[i].path, quality: qualityOf(d.downloads[i].path), size: d.downloads[i].info.Size})
		}
	}
	// A PROPER adds to the release that it mends, so that one has to come first. Of two
	// that nothing tells apart, the larger is filed.
	slices.SortStableFunc(arriving, func(a, b *version) int {
		return cmp.Or(cmp.Compare(len(a.quality.words()), len(b.quality.words())), cmp.Compare(b.size, a.size))
	})
	rivalsOf := func(v *version) []*version { return append(d.from.looseFilms(v.item), held.rivals(v)...) }
	for _, v := range arriving {
		v.item.Doubt = f.objection(v, rivalsOf(v))
		if v.item.Doubt.None() {
			held.add(v)
		}
	}
	beside = map[string]string{}
	for _, v := range arriving {
		rivals := rivalsOf(v)
		if len(rivals) > 0 || v.hasDuplicate {
			v.item.Label = strings.Join(v.quality.words(), " ")
		}
		if len(rivals) > 0 && (rivals[0].item == nil || !rivals[0].item.Incoming) {
			beside[v.path] = rivals[0].path
		}
	}
	return beside
}

// objection says why a download is not to join the other files of its episode or film.
func (f *filing) objection(v *version, rivals []*version) skip.Why {
	for _, old := range rivals {
		if old.size < 0 {
			// Only its own name counts: a folder's may be that of an earlier release.
			old.quality = qualityOf(filepath.Base(old.path))
			if info, err := f.Library.fs.Stat(old.path); err == nil {
				old.size = info.Size
			}
		}
		if old.size == v.size {
			return skip.Filed.Because("it is already filed: %s has the same size", Quote(old.path))
		}
	}
	for _, old := range rivals {
		if !v.quality.addsTo(old.quality) {
			old.hasDuplicate = true
			return skip.Duplicate.Because("%s is another file of it, and no resolution, source or PROPER tells them apart; remove the one that you do not want", Quote(old.path))
		}
	}
	return skip.Why{}
}

// A versionIndex finds the versions of an episode or a film in one folder.
type versionIndex map[versionKey][]*version

type versionKey struct {
	season, episode, part int
	date, edition         string
}

// keysOf returns one key for each episode that a video holds, or its film's.
func keysOf(item *identify.Item) []versionKey {
	file := describe(item)
	switch {
	case item.Doubt.Code == SkipOtherTitle, item.Kind == identify.Unknown:
		return nil
	case item.Kind == identify.Film:
		return []versionKey{{part: file.Part, edition: medianame.Key(file.Edition)}}
	}
	keys := mapped(file.Episodes, func(n int) versionKey { return versionKey{season: file.Season, episode: n, part: file.Part} })
	if file.Date != "" {
		keys = append(keys, versionKey{date: file.Date, part: file.Part})
	}
	return keys
}

func (x versionIndex) add(v *version) {
	for _, key := range keysOf(v.item) {
		x[key] = append(x[key], v)
	}
}

// rivals returns the other files that hold all that v holds.
func (x versionIndex) rivals(v *version) (rivals []*version) {
	keys := keysOf(v.item)
	if len(keys) == 0 {
		return nil
	}
	for _, other := range x[keys[0]] {
		if other != v && holdsAll(other.item.Episode, v.item.Episode) {
			rivals = append(rivals, other)
		}
	}
	return rivals
}

func holdsAll(old, e *medianame.Episode) bool {
	if len(e.Episodes) == 0 { // a day may have several episodes
		return e.Title == "" || old.Title == "" || medianame.Key(e.Title) == medianame.Key(old.Title)
	}
	return !slices.ContainsFunc(e.Episodes, func(n int) bool { return !slices.Contains(old.Episodes, n) })
}

// looseFilms returns the files of a film that lie in the library without a folder.
func (d *destinations) looseFilms(item *identify.Item) (versions []*version) {
	for _, path := range d.loose[medianame.Key(item.Film.Title)] {
		name := filepath.Base(path)
		film := medianame.ParseFilm(name)
		sameCut := film.Part == item.Film.Part && medianame.Key(film.Edition) == medianame.Key(item.Film.Edition)
		if film.Year == item.Film.Year && sameCut && !film.IDs.Contradicts(item.IDs) {
			versions = append(versions, &version{path: path, quality: qualityOf(name), size: -1})
		}
	}
	return versions
}
