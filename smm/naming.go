package smm

import (
	"cmp"
	"fmt"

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
	if _, err := medianame.ParseScheme(string(n.Scheme)); err != nil {
		return fmt.Errorf("%w: %w", ErrInvalidInput, err)
	}
	return nil
}

// For returns n with the formats that hold for a folder in EpisodeFormat and FilmFormat.
func (n Naming) For(m Metadata) Naming {
	return Naming{
		Scheme:        n.Scheme,
		EpisodeFormat: cmp.Or(n.EpisodeFormat, m.EpisodeFormat, n.DefaultEpisodeFormat),
		FilmFormat:    cmp.Or(n.FilmFormat, m.FilmFormat, n.DefaultFilmFormat),
	}
}
