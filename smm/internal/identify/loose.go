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
	r.folder = medianame.Folder{} // its title is a claim like any other
	episodes, films := r.episodes(Work{}), r.films(r.context)
	items := slices.Clone(films)
	for i, kind := range r.kindsOf(episodes, films) {
		origin := &Origin{tree: tree}
		switch it := episodes[i]; {
		case kind == Film:
			f := films[i]
			f.Kind, origin.Title, origin.Year, origin.IDs = Film, f.Film.Title, f.Film.Year, f.Film.IDs.Or(f.NFO.IDs).WellFormed()
		case kind == Episode && it.claim.title != "" && !IsHeap(it.claim.title):
			it.Kind, origin.Title, origin.Year, origin.IDs = Episode, it.claim.title, it.claim.year, it.Episode.OwnIDs.WellFormed()
			items[i] = it
		case kind == Episode:
			items[i].doubt(skip.OtherTitle.Because("neither its name nor its folder says which show it is"))
		case it.Episode.Doubt != medianame.NoNumber && it.Episode.Doubt != medianame.UnclearNumber:
			items[i].doubt(unsure(it.Episode.Doubt, it.Episode.Unsure))
		default:
			items[i].doubt(skip.Unrecognized.Because("the name has no episode number or date, and no year after a title"))
		}
		items[i].Origin = origin
	}
	r.matchTracks(&Result{}, items)
	return items
}

// arrive returns a copy of a loose item, with the absolute paths that it has in another tree.
func (it *Item) arrive() *Item {
	absolute := func(dir string) string { return filepath.ToSlash(it.tree.Abs(dir)) + "/" }
	video, arrived := *it.Video, *it
	video.Dir = absolute(it.Dir)
	arrived.Video, arrived.Incoming, arrived.Tracks, arrived.edited = &video, true, slices.Clone(it.Tracks), false
	for i, track := range it.Tracks {
		arrived.Tracks[i].Dir = absolute(track.Dir)
	}
	return &arrived
}

func incomingEpisodes(title string, incoming []*Item) (items []*Item) {
	for _, it := range incoming {
		it = it.arrive()
		it.Retitled = !medianame.SameTitle(it.Episode.Show, title)
		items = append(items, it)
	}
	return items
}

func incomingFilms(w Work, title string, incoming []*Item) (items []*Item) {
	for _, it := range incoming {
		it = it.arrive()
		film := *it.Film
		film.Title, film.Year = title, cmp.Or(w.Year, film.Year)
		it.Retitled = keyOf(&film) != keyOf(it.Film)
		it.Film = &film
		items = append(items, it)
	}
	return items
}
