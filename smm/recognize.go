package smm

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/folderkit/folderkit/smm/disk"
	"github.com/folderkit/folderkit/smm/medianame"
)

// Recognize works out what a folder holds, and stores nothing. It believes the
// hints first, then .nfo files, then names. earlier is what was known of the folder
// before, or the zero Metadata; what callers said then is kept.
//
// If nothing shows the folder's type, it fails with [ErrInvalidInput] and asks for one.
func (l *Library) Recognize(ctx context.Context, folder string, hints Hints, earlier Metadata) (Metadata, error) {
	hints, err := hints.clean()
	if err != nil {
		return Metadata{}, err
	}
	s, err := l.survey(ctx, folder)
	if err != nil {
		return Metadata{}, err
	}
	given := hints.over(earlier.Given)
	m := Metadata{Folder: s.dir, Type: given.Type, Title: given.Title, Year: given.Year, IDs: given.IDs, Given: given}
	if m.Type == "" && len(given.Episodes)+len(hints.Files) > 0 {
		m.Type = TVShow
	}
	if m.Type == "" {
		m.Type = cmp.Or(s.inferType(given.Title), earlier.Type)
	}
	switch m.Type {
	case TVShow:
		m.Episodes, m.Files = given.Episodes, slices.Clone(earlier.Files)
		for _, f := range hints.Files {
			f.GivenAs, f.Episodes = f.Path, slices.Compact(slices.Sorted(slices.Values(f.Episodes)))
			m.Files = append(m.Files, f)
		}
		s.identifyShow(&m, earlier)
	case Movie:
		s.readFilms(s.context)
		s.identify(&m, s.filmNFO(), earlier)
	case Movies:
		m.Title = cmp.Or(m.Title, filepath.Base(s.dir))
	case Music:
		m.Title, m.Year = cmp.Or(m.Title, s.name.Title), cmp.Or(m.Year, s.name.Year)
	default:
		return Metadata{}, disk.Invalid(folder, "nothing in it shows what it holds; give its type: "+typeChoices)
	}
	m.Files = s.mediaFiles(m)
	return m, nil
}

func (s *survey) identifyShow(m *Metadata, earlier Metadata) {
	n := s.ownNFO()
	if n.kind == Movie {
		n = nfo{}
	}
	// A number in the title is no episode, so names are read again if it turns out another.
	guess := *m
	guess.Title = cmp.Or(m.Title, n.title, s.name.Title)
	s.readEpisodes(guess)
	if s.identify(m, n, earlier); m.Title != guess.Title {
		s.readEpisodes(*m)
	}
	s.skipOthers(*m)
}

// mediaFiles lists what the survey found, once its videos have been read.
func (s *survey) mediaFiles(m Metadata) []MediaFile {
	files := slices.Grow([]MediaFile(nil), len(s.videos))
	for _, v := range s.videos {
		f := MediaFile{Season: NoSeason}
		if e := v.episode; m.Type == TVShow && e.Unsure == "" && !v.claim.foreign {
			f.Episodes, f.GivenAs = e.Episodes, v.givenAs
			if e.HasSeason {
				f.Season = e.Season
			}
		}
		for _, e := range v.files {
			f.Path = v.dir + e.Name
			files = append(files, f)
		}
	}
	if m.Type == Music {
		for _, track := range s.tracks {
			files = append(files, MediaFile{Path: track, Season: NoSeason})
		}
	}
	// What a caller said of a file cannot be worked out again, so a folder that fails once must not lose it.
	for _, f := range m.Files {
		if f.GivenAs != "" && slices.ContainsFunc(s.unreadable, func(dir string) bool { return strings.HasPrefix(f.Path, dir) }) {
			files = append(files, f)
		}
	}
	slices.SortFunc(files, func(a, b MediaFile) int { return strings.Compare(a.Path, b.Path) })
	return files
}

// inferType returns "" if the evidence is missing or evenly split.
func (s *survey) inferType(title string) Type {
	if s.holds("tvshow.nfo") || s.season != NoSeason {
		return TVShow
	}
	title = cmp.Or(title, s.name.Title)
	s.readEpisodes(Metadata{Title: title})
	s.readFilms(s.context)
	episodes, films := s.sortOut()
	ofThisShow := func(v *video) bool {
		return v.episode.HasSeason && medianame.Key(v.episode.Show) == medianame.Key(title)
	}
	switch {
	case s.holds("movie.nfo") && len(episodes) == 0:
		return Movie
	case s.holds("album.nfo"), s.holds("artist.nfo"), len(s.tracks) > 2*len(s.videos) && !slices.ContainsFunc(episodes, ofThisShow) && !s.holdsOwnFilm(films):
		return Music
	case len(episodes) > len(films), slices.ContainsFunc(episodes, ofThisShow):
		return TVShow
	case len(films) > len(episodes):
		return s.oneFilmOrMany(films)
	case len(episodes) > 0:
		return ""
	case slices.ContainsFunc(s.folders[""], func(e Entry) bool { return e.Kind == Folder && medianame.ParseFolder(e.Name).IsSeason }), s.name.IDs.TVDB != "":
		return TVShow
	case len(s.videos) == 0 && s.discs && s.name.Year != 0,
		len(s.videos) == 1 && (s.name.Year != 0 || medianame.Key(s.videos[0].film.Title) == medianame.Key(title)):
		return Movie
	}
	return ""
}

func (s *survey) holds(name string) bool {
	return slices.ContainsFunc(s.folders[""], func(e Entry) bool { return strings.EqualFold(e.Name, name) })
}

// sortOut returns the videos that read as episodes, and those that read as films
// with a year. "Apollo 13 (1995)" reads as both, and is a film unless the same title
// and year come with another number too, or it lies in a season's folder.
func (s *survey) sortOut() (episodes, films []*video) {
	first, serial := map[filmKey]*video{}, map[filmKey]bool{}
	for _, v := range s.videos {
		key := keyOf(v.film)
		if other := first[key]; other == nil {
			first[key] = v
		} else if !slices.Equal(other.episode.Episodes, v.episode.Episodes) && v.film.Part == other.film.Part {
			serial[key] = true
		}
	}
	for _, v := range s.videos {
		numbered, dated := v.episode.Unsure == "", v.film.Year != 0
		switch {
		case numbered && (!dated || serial[keyOf(v.film)] || len(v.nfo.episodes) > 0 || v.episode.HasSeason && seasonFolder(v) != ""):
			episodes = append(episodes, v)
		case dated:
			films = append(films, v)
		}
	}
	return episodes, films
}

func (s *survey) oneFilmOrMany(films []*video) Type {
	several := slices.ContainsFunc(films, func(v *video) bool { return keyOf(v.film) != keyOf(films[0].film) })
	if s.holdsOwnFilm(films) && (s.name.Year != 0 || !several) {
		return Movie
	}
	if several || s.name.Year == 0 && (slices.Contains(s.view.FS().Roots(), s.dir) || isHeap(s.name.Title) || inOwnFolder(films[0], films[0].film.Title)) {
		return Movies
	}
	return Movie
}

func (s *survey) holdsOwnFilm(films []*video) bool {
	key := medianame.Key(s.name.Title)
	return slices.ContainsFunc(films, func(v *video) bool { return keyOf(v.film).title == key })
}
