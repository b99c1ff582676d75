package identify

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/folderkit/folderkit/smm/internal/scan"
	"github.com/folderkit/folderkit/smm/internal/skip"
	"github.com/folderkit/folderkit/smm/medianame"
)

// Loose says what each video of a heap, such as a folder of downloads, is by its own
// name. An episode's number is settled only when [Reader.Videos] reads it with its show.
func Loose(tree *scan.Tree) []*Item {
	r := New(tree)
	if IsHeap(r.folder.Title) {
		r.context = ""
	}
	episodes, films := r.episodes(Work{}, nil), r.films(r.context)
	items := slices.Clone(films)
	for i, kind := range kindsOf(episodes, films) {
		switch it := episodes[i]; {
		case kind == Film:
			f := films[i]
			f.Kind, f.Title, f.Year, f.IDs = Film, f.Film.Title, f.Film.Year, f.Film.IDs.Or(f.NFO.IDs).WellFormed()
		case kind == Episode && it.claim.title != "" && !IsHeap(it.claim.title):
			it.Kind, it.Title, it.Year = Episode, it.claim.title, it.claim.year
			items[i] = it
		case kind == Episode:
			items[i].doubt(skip.OtherTitle.Because("neither its name nor its folder says which show it is"))
		default:
			items[i].doubt(skip.Unrecognized.Because("the name has no episode number or date, and no year after a title"))
		}
	}
	r.matchTracks(&Result{Items: items})
	for _, it := range items {
		it.origin = tree
	}
	return items
}

// arrive returns a copy of a loose item, with the absolute paths that it has in another tree.
func (it *Item) arrive() *Item {
	absolute := func(dir string) string { return filepath.ToSlash(it.origin.Abs(dir)) + "/" }
	video, arrived := *it.Video, *it
	video.Dir = absolute(it.Dir)
	arrived.Video, arrived.Incoming, arrived.Tracks = &video, true, slices.Clone(it.Tracks)
	for i, track := range it.Tracks {
		arrived.Tracks[i].Dir = absolute(track.Dir)
	}
	return &arrived
}

func incomingFilms(w Work, incoming []*Item) (items []*Item) {
	for _, it := range incoming {
		it = it.arrive()
		it.Film.Title, it.Film.Year = w.Title, cmp.Or(w.Year, it.Film.Year)
		items = append(items, it)
	}
	return items
}

// IsHeap reports whether a folder's name is one that people give to a place for anything.
func IsHeap(name string) bool {
	return slices.Contains([]string{
		"downloads", "download", "torrents", "incoming", "complete", "completed", "unsorted", "new", "newfolder", "temp", "tmp",
		"desktop", "media", "videos", "video", "tv", "tvshows", "shows", "series", "anime", "movies", "films",
	}, medianame.Key(name))
}
