package identify

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/folderkit/folderkit/smm/disk"
	"github.com/folderkit/folderkit/smm/internal/fact"
	"github.com/folderkit/folderkit/smm/internal/scan"
	"github.com/folderkit/folderkit/smm/internal/skip"
	"github.com/folderkit/folderkit/smm/medianame"
)

// episodes reads each video as an episode: by a caller's word, then by its .nfo, then by its name.
func (r *Reader) episodes(w Work, incoming []*Item) []*Item {
	items := r.newItems(r.context)
	if r.episodeNames == nil || r.episodeNamesShow != w.Title {
		r.episodeNames, r.episodeNamesShow = make([]medianame.Episode, len(items)), w.Title
		for i, it := range items {
			r.episodeNames[i] = medianame.ParseEpisode(it.above+it.Name(), w.Title)
		}
	}
	list := newEpisodeList(w.Given.Episodes)
	for i, it := range items {
		r.readEpisode(it, r.episodeNames[i], w, list)
	}
	for _, it := range incoming {
		it = it.arrive()
		r.readEpisode(it, medianame.ParseEpisode(it.above+it.Name(), it.Title), w, list)
		it.claim = newClaim(w.Title, 0)
		items = append(items, it)
	}
	return items
}

func (r *Reader) readEpisode(it *Item, named medianame.Episode, w Work, list episodeList) {
	it.Episode, it.claim = named, r.claimOf(named)
	season, episodes := it.NFO.Numbers()
	if f, ok := it.givenNumbers(w.Given.Files); ok {
		it.renumber(f.Season, f.Episodes)
		it.claim, it.GivenAs = newClaim("", 0), f.As
	} else if episodes != nil {
		if !it.renumber(season, episodes) {
			it.doubt(skip.Contradiction.Because("its .nfo says %s and its name %s; correct the one that is wrong", fact.Code(season, episodes...), fact.Code(named.Season, named.Episodes...)))
		}
		if !IsNumbered(named) || it.claim.title == "" {
			it.claim = newClaim(fact.CutYear(it.NFO.Show))
		}
	} else if named.Unsure == "" {
		list.place(it, w.Title)
	}
	it.Episode.Title = cmp.Or(list.title(it.Episode), it.nfoTitle(), it.Episode.Title)
}

// IsNumbered reports whether an episode has a season and a number.
func IsNumbered(e medianame.Episode) bool {
	return e.Unsure == "" && e.HasSeason && len(e.Episodes) > 0
}

func (r *Reader) claimOf(e medianame.Episode) claim {
	if e.Unsure != "" {
		return claim{}
	}
	c := newClaim(e.Show, e.Year)
	if e.ShowFromFolder && c.key == medianame.Key(r.folder.Title) {
		c = newClaim("", 0)
	}
	c.weak = !e.HasSeason && e.Date == ""
	return c
}

// renumber places the video whatever its name says, and reports whether the name
// allows it.
func (it *Item) renumber(season int, episodes []int) (agrees bool) {
	e := &it.Episode
	agrees = !IsNumbered(*e) || e.Season == season && slices.Equal(e.Episodes, episodes)
	if !agrees || e.Unsure != "" {
		e.Title = "" // it may be another episode's
	}
	e.HasSeason, e.Season, e.Episodes, e.Absolute, e.Date, e.Unsure = true, season, episodes, false, "", ""
	return agrees
}

func (it *Item) nfoTitle() string {
	if season, episodes := it.NFO.Numbers(); episodes != nil && (season != it.Episode.Season || !slices.Equal(episodes, it.Episode.Episodes)) {
		return ""
	}
	return joinTitles(it.NFO.Episodes)
}

// joinTitles returns "" unless every episode has a real title.
func joinTitles(episodes []fact.Episode) string {
	titles := make([]string, len(episodes))
	for i, e := range episodes {
		// A server that finds no match writes the file's name, or a stand-in, as the title.
		titles[i] = strings.TrimSpace(e.Title)
		if titles[i] == "" || titles[i] == "TBA" || titles[i] == "Episode "+strconv.Itoa(e.Episode) || isFileName(titles[i]) {
			return ""
		}
	}
	return strings.Join(slices.Compact(titles), " & ")
}

func isFileName(title string) bool {
	if !strings.ContainsAny(title, "0123456789") {
		return false
	}
	e := medianame.ParseEpisode(title, "")
	return medianame.IsVideo(title) || e.Version != "" || IsNumbered(e) && strings.Contains(strings.ToUpper(title), fact.Code(e.Season, e.Episodes[0]))
}

// seasonFolder returns the folder above a video that is its season's, or "".
func seasonFolder(it *Item) string {
	for dir, name := range scan.Upward(it.Dir) {
		// The folder of one episode's release names a season too.
		if f := medianame.ParseFolder(name); f.IsSeason && f.Season == it.Episode.Season && !IsNumbered(medianame.ParseEpisode(name, f.Title)) {
			return dir
		}
	}
	return ""
}

// placingAdvice offers only what would give this episode a season.
func placingAdvice(e medianame.Episode, w Work) string {
	const list, folder = "give the show's episodes from season 1 on", "put it in a season's folder"
	switch {
	case e.Episodes[0] >= 100: // read as a count from the show's start, in any folder
		return list
	case !e.Absolute && len(w.Given.Episodes) > 0:
		return folder
	}
	return list + ", or " + folder
}

// givenNumbers returns what a caller said of the video, unless someone has since renamed it
// to other numbers: they did so to correct it.
func (it *Item) givenNumbers(given map[string]GivenFile) (GivenFile, bool) {
	if len(given) == 0 {
		return GivenFile{}, false
	}
	named := &it.Episode
	for _, e := range it.Files {
		f, ok := given[it.Dir+e.Name]
		contradicted := named.Unsure == "" && (!slices.Equal(named.Episodes, f.Episodes) || named.HasSeason && named.Season != f.Season)
		if ok && (disk.Stem(f.As) == it.Dir+disk.Stem(e.Name) || !contradicted) {
			return f, true
		}
	}
	return GivenFile{}, false
}

// placeEpisodes doubts the show's own videos that have no place in it.
func (r *Reader) placeEpisodes(w Work, items []*Item) {
	homes := map[string]string{}
	for _, it := range items {
		e := &it.Episode
		if e.Unsure == "" && !it.claim.foreign {
			it.Kind = Episode
		}
		switch {
		case e.Unsure != "":
			it.doubt(skip.Why{Code: skip.Unrecognized, Reason: e.Unsure})
		case e.Date == "" && !e.HasSeason:
			it.doubt(skip.NoSeason.Because("nothing says which season episode %d is in; %s", e.Episodes[0], placingAdvice(*e, w)))
		case r.season != fact.NoSeason && e.HasSeason && e.Season != r.season:
			it.doubt(skip.Contradiction.Because("it is of season %d, and this folder is season %d; recognize the show's folder instead", e.Season, r.season))
		case !it.Incoming:
			if !e.HasSeason {
				e.Season, _ = strconv.Atoi(e.Date[:4]) // a daily show's seasons are its years
			}
			key := it.Dir + strconv.Itoa(e.Season)
			if _, ok := homes[key]; !ok {
				homes[key] = seasonFolder(it)
			}
			it.Home = homes[key]
		case !e.HasSeason:
			e.Season, _ = strconv.Atoi(e.Date[:4])
		}
	}
}

// Fits reports whether the video would be the same episode or film if n were its .nfo.
func (it *Item) Fits(n scan.NFO) bool {
	if it.Kind == Film {
		isAnother := medianame.Key(n.Title) != medianame.Key(it.Film.Title) || cmp.Or(n.Year, it.Film.Year) != it.Film.Year
		return n.Kind != fact.Movie || n.Title == "" || !isAnother
	}
	season, episodes := n.Numbers()
	title := joinTitles(n.Episodes)
	return (episodes == nil || season == it.Episode.Season && slices.Equal(episodes, it.Episode.Episodes)) && (title == "" || title == it.Episode.Title)
}
