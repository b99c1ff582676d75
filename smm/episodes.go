package smm

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/folderkit/folderkit/smm/disk"
	"github.com/folderkit/folderkit/smm/medianame"
)

// readEpisodes works out which episodes each video holds: by a caller's word, then
// by its .nfo, then by its name.
func (s *survey) readEpisodes(m Metadata) {
	given := map[string]MediaFile{}
	for _, f := range m.Files {
		if f.GivenAs != "" {
			given[f.Path] = f
		}
	}
	list := newEpisodeList(m.Episodes)
	for _, v := range s.videos {
		named := medianame.ParseEpisode(s.context+v.path(), m.Title)
		v.episode, v.claim, v.givenAs, v.skip = named, s.claimOf(named), "", ""
		season, episodes := v.nfo.numbers()
		if f, ok := v.word(given, named); ok {
			v.renumber(f.Season, f.Episodes)
			v.claim, v.givenAs = newClaim("", 0), f.GivenAs
		} else if episodes != nil {
			if !v.renumber(season, episodes) {
				v.skip = fmt.Sprintf("its .nfo says %s and its name %s; correct the one that is wrong", code(season, episodes...), code(named.Season, named.Episodes...))
			}
			if !isNumbered(named) || v.claim.title == "" {
				v.claim = newClaim(cutYear(v.nfo.show))
			}
		} else if named.Unsure == "" {
			list.place(v, m.Title)
		}
		v.episode.Title = cmp.Or(list.title(v.episode), v.nfoTitle(), v.episode.Title)
	}
}

func isNumbered(e medianame.Episode) bool {
	return e.Unsure == "" && e.HasSeason && len(e.Episodes) > 0
}

func (s *survey) claimOf(e medianame.Episode) claim {
	if e.Unsure != "" {
		return claim{}
	}
	c := newClaim(e.Show, e.Year)
	if e.ShowFromFolder && c.key == medianame.Key(s.name.Title) {
		c = newClaim("", 0)
	}
	c.weak = !e.HasSeason && e.Date == ""
	return c
}

// word returns what a caller said of the video, unless someone has since renamed it
// to other numbers: they did so to correct it.
func (v *video) word(given map[string]MediaFile, named medianame.Episode) (MediaFile, bool) {
	for _, e := range v.files {
		f, ok := given[v.dir+e.Name]
		contradicted := named.Unsure == "" && (!slices.Equal(named.Episodes, f.Episodes) || named.HasSeason && named.Season != f.Season)
		if ok && (disk.Stem(f.GivenAs) == disk.Stem(f.Path) || !contradicted) {
			return f, true
		}
	}
	return MediaFile{}, false
}

// renumber places the video whatever its name says, and reports whether the name
// allows it.
func (v *video) renumber(season int, episodes []int) (agrees bool) {
	e := &v.episode
	agrees = !isNumbered(*e) || e.Season == season && slices.Equal(e.Episodes, episodes)
	if !agrees || e.Unsure != "" {
		e.Title = "" // it may be another episode's
	}
	e.HasSeason, e.Season, e.Episodes, e.Absolute, e.Date, e.Unsure = true, season, episodes, false, "", ""
	return agrees
}

func (v *video) nfoTitle() string {
	if season, episodes := v.nfo.numbers(); episodes != nil && (season != v.episode.Season || !slices.Equal(episodes, v.episode.Episodes)) {
		return ""
	}
	return joinTitles(v.nfo.episodes)
}

// joinTitles returns "" unless every episode has a real title.
func joinTitles(episodes []Episode) string {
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
	return medianame.IsVideo(title) || e.Version != "" || isNumbered(e) && strings.Contains(strings.ToUpper(title), code(e.Season, e.Episodes[0]))
}

// An episodeList is a show's episodes, as a caller gave them.
type episodeList struct {
	sorted  []Episode
	counted []Episode // from the show's start, as far as the list has no gap
	highest int       // the highest number in any season
}

func newEpisodeList(episodes []Episode) episodeList {
	l := episodeList{sorted: slices.SortedFunc(slices.Values(episodes), byNumber)}
	for _, e := range episodes {
		l.highest = max(l.highest, e.Episode)
	}
	last := Episode{}
	for _, e := range l.sorted {
		if e.Season == 0 || e.Episode == 0 {
			continue
		}
		if (e.Season != last.Season || e.Episode != last.Episode+1) && (e.Season != last.Season+1 || e.Episode != 1) {
			break
		}
		l.counted, last = append(l.counted, e), e
	}
	return l
}

func (l episodeList) find(season, episode int) (Episode, bool) {
	if i, ok := slices.BinarySearchFunc(l.sorted, Episode{Season: season, Episode: episode}, byNumber); ok {
		return l.sorted[i], true
	}
	return Episode{}, false
}

func (l episodeList) title(e medianame.Episode) string {
	if !isNumbered(e) || len(l.sorted) == 0 {
		return ""
	}
	episodes := make([]Episode, len(e.Episodes))
	for i, n := range e.Episodes {
		episodes[i], _ = l.find(e.Season, n)
	}
	return joinTitles(episodes)
}

// place gives a season to numbers that count from the show's start, where the list shows it.
func (l episodeList) place(v *video, show string) {
	e := &v.episode
	if len(e.Episodes) == 0 || e.Episodes[0] < 1 || e.Episodes[len(e.Episodes)-1] > len(l.counted) {
		return
	}
	first, last := l.counted[e.Episodes[0]-1], l.counted[e.Episodes[len(e.Episodes)-1]-1]
	switch _, listed := l.find(e.Season, e.Episodes[0]); {
	case first.Season != last.Season:
		return
	case e.HasSeason:
		// "Season 2/Show - 14" goes on counting from season 1, if season 2 has no such episode.
		if listed || first.Season != e.Season || medianame.ParseEpisode(v.files[0].Name, show).HasSeason {
			return
		}
	case e.Date != "", !e.Absolute && e.Episodes[0] <= l.highest && l.sorted[len(l.sorted)-1].Season > 1:
		return
	}
	episodes := make([]int, len(e.Episodes))
	for i, n := range e.Episodes {
		episodes[i] = l.counted[n-1].Episode
	}
	e.HasSeason, e.Season, e.Episodes, e.Absolute = true, first.Season, episodes, false
}

// nameEpisodes gives each of the show's own videos its destination.
func (s *survey) nameEpisodes(m Metadata, n naming) {
	var placed []*video
	for _, v := range s.videos {
		e := &v.episode
		switch {
		case v.skip != "":
		case e.Unsure != "":
			v.skip = e.Unsure
		case e.Date == "" && !e.HasSeason:
			v.skip = fmt.Sprintf("nothing says which season episode %d is in; %s", e.Episodes[0], placingAdvice(*e, m))
		case s.season != NoSeason && e.HasSeason && e.Season != s.season:
			v.skip = fmt.Sprintf("it is of season %d, and this folder is season %d; recognize the show's folder instead", e.Season, s.season)
		default:
			if !e.HasSeason {
				e.Season, _ = strconv.Atoi(e.Date[:4]) // a daily show's seasons are its years
			}
			placed = append(placed, v)
		}
	}
	labelled := tellApart(placed, func(v *video) (what, version string) {
		e := v.episode
		if what = e.Date; isNumbered(e) {
			what = code(e.Season, e.Episodes...)
		} else if e.Title != "" {
			what += " " + Quote(e.Title) // a day may have several
		}
		return what + partOf(e.Part), e.Version
	})
	homes := map[string]string{}
	for _, v := range placed {
		e := v.episode
		if e.Show = m.Title; !labelled[v] {
			e.Version = ""
		}
		if s.season == NoSeason {
			s.sendTo(v, "", n.scheme.SeasonFolder(e.Season))
		}
		v.name(n.only(len(e.Episodes) > 1), func(s medianame.Scheme, reserve int) (string, error) { return s.EpisodeStem(e, reserve) })
		if n.others != nil && v.toDir == v.dir && hasYearInName(v.stem, v.toStem, m.Year) {
			v.toStem = v.stem
		}
		if key := v.dir + strconv.Itoa(e.Season); v.dir != v.toDir {
			if _, ok := homes[key]; !ok {
				homes[key] = seasonFolder(v)
			}
			v.home = homes[key]
		}
	}
}

// placingAdvice offers only what would give this episode a season.
func placingAdvice(e medianame.Episode, m Metadata) string {
	const list, folder = "give the show's episodes from season 1 on", "put it in a season's folder"
	switch {
	case e.Episodes[0] >= 100: // read as a count from the show's start, in any folder
		return list
	case !e.Absolute && len(m.Episodes) > 0:
		return folder
	}
	return list + ", or " + folder
}

// hasYearInName reports whether a stem is right but for the show's year, as in
// "Show (2019) - s01e02", which is how Plex's own manual writes it.
func hasYearInName(stem, right string, year int) bool {
	show, rest, ok := strings.Cut(stem, fmt.Sprintf(" (%d) - ", year))
	number, _, _ := strings.Cut(rest, " ")
	return ok && show+" - "+strings.ToUpper(number)+rest[len(number):] == right
}

// seasonFolder returns the folder above a video that is its season's, or "".
func seasonFolder(v *video) string {
	for dir, name := range upward(v.dir) {
		// The folder of one episode's release names a season too.
		if f := medianame.ParseFolder(name); f.IsSeason && f.Season == v.episode.Season && !isNumbered(medianame.ParseEpisode(name, f.Title)) {
			return dir
		}
	}
	return ""
}
