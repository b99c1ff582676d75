package medianame

import (
	"fmt"
	"strings"
)

// A FilmFormat names films in a person's own way, given in Radarr's syntax:
//
//	{Movie Title} ({Release Year}) {[Quality Full]}{-Release Group}
type FilmFormat struct {
	text   string
	layout formatLayout
}

// ParseFilmFormat reads a format, and returns nil for an empty one. It refuses
// one that has an unknown token, that would leave the folder of films, or whose
// names would not be read back as the same film.
func ParseFilmFormat(text string) (*FilmFormat, error) {
	text = strings.TrimSpace(text)
	if text == "" {
		return nil, nil
	}
	layout, err := parseFormat(text, true)
	if err != nil {
		return nil, formatError("film", err)
	}
	f := &FilmFormat{text: text, layout: layout}
	film, sample := Film{Title: "Low Tide", Year: 1999}, Video{Path: "Low.Tide.1999.1080p.BluRay.x264-GRP.mkv"}
	if _, _, err := f.Name(film, sample); err != nil {
		example := f.write(film, sample, false).path("")
		return nil, formatError("film", fmt.Errorf("%q would not be read back as the same film; start its name with {Movie Title} ({Release Year})", example))
	}
	return f, nil
}

// String returns the format as it was given, and "" for a nil one.
func (f *FilmFormat) String() string {
	if f == nil {
		return ""
	}
	return f.text
}

// Name returns a film's file name without the extension, and its folder below the
// folder of films, with slashes. The folder is empty if the format names none.
//
// The film's Version and Part are appended if set, and so is its Edition if the
// format has no place for it. Naming the result again gives the same result. The
// error wraps [ErrUnwritable].
func (f *FilmFormat) Name(film Film, video Video) (folder, stem string, err error) {
	film.Edition = fit(plainer(film.Edition), maxEdition)
	plain := film
	plain.Title = plainer(film.Title)
	return chooseFormatName(video, []formatAttempt{f.attempt(film, false), f.attempt(film, true), f.attempt(plain, false), f.attempt(plain, true)})
}

func (f *FilmFormat) attempt(film Film, appendEdition bool) formatAttempt {
	return formatAttempt{
		write:     func(v Video) formatName { return f.write(film, v, appendEdition) },
		readsBack: func(name formatName, moved Video) bool { return f.readsBack(name, film, moved, appendEdition) },
	}
}

func (f *FilmFormat) write(film Film, video Video, appendEdition bool) formatName {
	v := video.values(f.layout)
	v.film, v.title, v.year, v.ids = true, film.Title, film.Year, film.IDs
	switch {
	case !appendEdition:
		v.edition = film.Edition
	case video.Scheme == Jellyfin, video.Scheme == Kodi:
		v.appended = optional(film.Edition)
	default:
		v.appended = formatWhen(film.Edition != "", " {edition-"+film.Edition+"}")
	}
	if film.Version != "" || film.Part > 0 {
		has := ParseFilm(f.layout.write(&v).path(""))
		v.appended += formatWhen(has.Version != film.Version, optional(film.Version)) + formatWhen(has.Part != film.Part, partSuffix(film.Part))
	}
	f.layout.unwrapOriginal(&v)
	return f.layout.write(&v)
}

func (f *FilmFormat) readsBack(name formatName, film Film, moved Video, appendEdition bool) bool {
	back := ParseFilm(name.path(""))
	switch {
	case back.Unsure != "", Classify(name.path("")) != Regular:
		return false
	case !formatSameTitle(back.Title, film.Title), back.Year != film.Year:
		return false
	case Key(back.Edition) != Key(film.Edition), back.Part != film.Part:
		return false
	}
	film.Title, film.Edition = back.Title, back.Edition
	return f.write(film, moved, appendEdition).stem == name.stem
}
