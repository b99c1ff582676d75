package smm

import (
	"cmp"
	"fmt"
	"sync"

	"github.com/folderkit/folderkit/smm/internal/name"
	"github.com/folderkit/folderkit/smm/medianame"
)

// A Naming says how new names are written. With the zero Naming, names that are right
// stay, and the rest follow the scheme that the folder shows, or else Plex's.
type Naming struct {
	// Scheme names the media server. Of a right name, only what it would misread changes.
	Scheme medianame.Scheme

	// EpisodeFormat and FilmFormat are in Sonarr's and Radarr's syntax, and rewrite right
	// names too. An empty one stands for the format that the folder remembers.
	EpisodeFormat, FilmFormat string

	// DefaultEpisodeFormat and DefaultFilmFormat serve folders that remember none.
	DefaultEpisodeFormat, DefaultFilmFormat string
}

// Check fails with [ErrInvalidInput] if the scheme or a format cannot be used.
func (n Naming) Check() error {
	_, err := n.parse()
	return err
}

// For returns n with the formats that hold for a folder in EpisodeFormat and FilmFormat.
func (n Naming) For(m Metadata) Naming {
	return Naming{
		Scheme:        n.Scheme,
		EpisodeFormat: cmp.Or(n.EpisodeFormat, m.EpisodeFormat, n.DefaultEpisodeFormat),
		FilmFormat:    cmp.Or(n.FilmFormat, m.FilmFormat, n.DefaultFilmFormat),
	}
}

// A parsedNaming is a checked Naming, for all the folders of one job. It is safe for
// concurrent use.
type parsedNaming struct {
	Naming
	parsed *sync.Map // from what For returns to its name.Options, since a library's folders share few formats
}

func (n Naming) parse() (parsedNaming, error) {
	p := parsedNaming{n, &sync.Map{}}
	_, err := p.options(Metadata{})
	if err == nil {
		_, err = parseOptions(Naming{EpisodeFormat: n.DefaultEpisodeFormat, FilmFormat: n.DefaultFilmFormat})
	}
	return p, err
}

func (p parsedNaming) options(m Metadata) (name.Options, error) {
	n := p.For(m)
	if options, ok := p.parsed.Load(n); ok {
		return options.(name.Options), nil
	}
	options, err := parseOptions(n)
	if err == nil {
		p.parsed.Store(n, options)
	}
	return options, err
}

func parseOptions(n Naming) (name.Options, error) {
	scheme, schemeErr := medianame.ParseScheme(string(n.Scheme))
	episodes, episodesErr := medianame.ParseEpisodeFormat(n.EpisodeFormat)
	films, filmsErr := medianame.ParseFilmFormat(n.FilmFormat)
	if err := cmp.Or(schemeErr, episodesErr, filmsErr); err != nil {
		return name.Options{}, fmt.Errorf("%w: %w", ErrInvalidInput, err)
	}
	return name.Options{Scheme: scheme, EpisodeFormat: episodes, FilmFormat: films}, nil
}

// folderName returns the name for a show's or a film's new folder.
func (p parsedNaming) folderName(title string, year int, ids IDs) (string, error) {
	options, _ := p.options(Metadata{})
	return options.Scheme.FolderName(medianame.Folder{Title: medianame.Capitalize(title), Year: year, IDs: ids})
}
