package name

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/folderkit/folderkit/smm/internal/fact"
	"github.com/folderkit/folderkit/smm/internal/identify"
	"github.com/folderkit/folderkit/smm/medianame"
)

// episodes gives each of the show's own videos its destination.
func (n *namer) episodes(videos []*Wanted) {
	if n.writing.StacksByName() {
		shareTitles(videos)
	}
	n.writeAll(videos, n.EpisodeFormat != nil, episodeIdentity, n.writeEpisode)
	if n.Season != fact.NoSeason {
		for _, v := range videos {
			v.ToDir = ""
		}
		return
	}

	folders := n.seasonFolders()
	for _, it := range n.Items {
		if it.Episode.Right && it.Doubt.None() {
			folders.use(it)
		}
	}
	for _, v := range videos {
		if !v.Episode.Right && v.ToStem == v.Stem { // it is as a format wants it
			folders.use(v.Item)
		}
	}
	if n.OnlyIncoming {
		folders.useAll()
	}
	for _, v := range videos {
		v.ArtworkFrom = v.Home
		n.sendTo(v, cmp.Or(v.ToDir, n.seasonFolder(v, folders)))
	}
}

func (n *namer) seasonFolder(v *Wanted, folders seasonFolders) string {
	e := v.Episode
	season := identify.SeasonOf(e)
	dir, ofFolder := folders.above(v.Item)
	// A daily show's seasons need not be its years.
	if dir != "" && (e.Right || v.ToStem == v.Stem) && (ofFolder == season || len(e.Episodes) == 0) {
		return dir
	}
	if dir := folders.inUse[season]; dir != "" {
		return dir
	}
	return n.writing.SeasonFolder(season) + "/"
}

var numberAfterDash = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(` - ([Ss]\d+[Ee]\d|\d{4}-\d\d-\d\d)`) })

// writeEpisode sets the video's new stem, and its new folder if a format gives one.
func (n *namer) writeEpisode(v *Wanted) {
	if v.Episode.Right && n.EpisodeFormat == nil && !v.Retitled && v.Label == "" {
		v.setStem(n.Scheme.KeepEpisode(v.Stem, *v.Episode, v.reserve()))
		return
	}
	e := *v.Episode
	e.Show, e.Year, e.Title, e.Version = n.Spelling, n.Year, cmp.Or(v.title, e.Title), v.version
	switch {
	case n.EpisodeFormat != nil:
		video := n.forFormat(v)
		date, absolute := n.Listed(&e)
		e.Date, video.Absolute = cmp.Or(e.Date, date), absolute
		folder, stem, err := n.EpisodeFormat.Name(e, video)
		v.setStem(stem, err)
		if folder != "" {
			v.ToDir = folder + "/"
		}
	case e.Right && (v.Label == "" || v.Episode.Version != ""):
		stem := v.Stem
		if at := numberAfterDash().FindStringIndex(stem); v.Retitled && at != nil {
			end, year := at[0], 0
			if ids := strings.IndexAny(stem[:end], "{["); ids > 0 {
				end = ids - 1
			}
			if strings.HasSuffix(stem[:end], ")") && v.Episode.Year != 0 {
				year = n.Year
			}
			stem = n.retitled(stem, end, n.Spelling, year)
		}
		v.setStem(n.Scheme.KeepEpisode(stem, e, v.reserve()))
	default:
		v.setStem(n.writing.EpisodeStem(e, v.reserve()))
	}
}

func episodeIdentity(v *Wanted) identity {
	e := v.Episode
	if len(e.Episodes) == 0 {
		return identity{date: e.Date, title: medianame.Key(e.Title), part: e.Part} // a day may have several
	}
	return identity{season: e.Season, first: e.Episodes[0], last: e.Episodes[len(e.Episodes)-1], part: e.Part}
}

// shareTitles gives all parts of an episode their titles together, for a server that joins
// parts only if their names are otherwise the same.
func shareTitles(videos []*Wanted) {
	episodes := map[identity][]*Wanted{}
	for _, v := range videos {
		if v.Episode.Part != 0 && len(v.Episode.Episodes) > 0 {
			id := episodeIdentity(v)
			id.part = 0
			episodes[id] = append(episodes[id], v)
		}
	}
	for _, parts := range episodes {
		slices.SortStableFunc(parts, func(a, b *Wanted) int { return a.Episode.Part - b.Episode.Part })
		var titles []string
		for _, v := range parts {
			if title := v.Episode.Title; title != "" && !slices.Contains(titles, title) {
				titles = append(titles, title)
			}
		}
		shared := strings.Join(titles, " & ")
		for _, v := range parts {
			v.title = shared
		}
	}
}
