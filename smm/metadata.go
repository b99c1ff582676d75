package smm

import (
	"context"
	"time"

	"github.com/folderkit/folderkit/smm/internal/fact"
	"github.com/folderkit/folderkit/smm/medianame"
)

// Type is what a folder holds.
type Type string

// The types of media folder.
const (
	TVShow  Type = "tvshow"
	TVShows Type = "tvshows" // a folder of shows' folders
	Movie   Type = "movie"
	Movies  Type = "movies" // several loose films
	Music   Type = "music"
)

// NoSeason is the Season of a file that has none. Season 0 holds a show's specials.
const NoSeason = -1

// Metadata is what is known of one recognized folder.
type Metadata struct {
	Folder   string // resolved, as [disk.View.Folder] gives it
	Type     Type
	Title    string
	Year     int // 0 if unknown
	IDs      IDs
	Episodes []Episode   // what callers gave as episodes and as seasons' lengths, in order
	Files    []MediaFile // in byte order; extras, samples and discs are left out

	// Aliases are what the files call this show or film, where that is not Title.
	Aliases []string

	// Given is what callers have said of the folder, which recognizing it again keeps.
	Given Hints

	// Catalog is what a catalogue said of the show. What callers gave wins over it.
	Catalog CatalogAnswer

	// EpisodeFormat and FilmFormat are the formats that were last applied here. Later
	// suggestions follow them until [Hints.Reset].
	EpisodeFormat, FilmFormat string
}

// A CatalogAnswer is what a catalogue knows of one show. Zero fields say nothing.
type CatalogAnswer struct {
	Year     int
	IDs      IDs
	Episodes []Episode
	Credit   string // to be shown with its data, which outlasts the run that asked
}

// IDs name a show or film in the public databases.
type IDs = medianame.IDs

// An Episode is one entry in a show's list of episodes.
type Episode struct {
	Season  int
	Episode int
	Title   string
	Date    string // the day on which it first aired, where it aired, as YYYY-MM-DD; "" if unknown

	// AirTime is the moment of that airing, if a catalogue knows it.
	AirTime time.Time
}

func (e Episode) fact() fact.Episode {
	return fact.Episode{Season: e.Season, Episode: e.Episode, Title: e.Title, Date: e.Date}
}

// A MediaFile is a video or a track, and what it holds. Of a video that is not
// recognized, or is another show's, only the Path is known.
type MediaFile struct {
	Path     string // relative to the folder, with "/" between names
	Season   int    // or NoSeason
	Episodes []int
	Date     string // of an episode that is named by its day, as YYYY-MM-DD
	Title    string // the film's; of an episode with only a Date, the episode's own
	Year     int    // the film's
	IDs      IDs    // the film's, among several films
	Edition  string // the film's
	Part     int    // of an episode or film that is split over several files; 0 if whole

	// GivenAs is set if a caller said which episodes these are: it is the path that
	// the file had then. That word holds until a new name gives other numbers.
	GivenAs string
}

// Hints are what a caller knows of a folder. Zero fields say nothing.
type Hints struct {
	Type     Type
	Title    string
	Year     int
	IDs      IDs
	Episodes []Episode // gives titles, and seasons to numbers that count from the show's start
	Seasons  []int     // the seasons' lengths from season 1 on, which places such numbers too
	Aliases  []string  // other titles under which this show's or film's files go

	// Reset forgets what earlier calls said, and the formats that the folder remembers.
	Reset bool

	// Files say which episodes some videos hold, whatever their names. They are kept
	// in [Metadata.Files], where they follow renames.
	Files []MediaFile
}

// A MediaFolder is a folder in which an assistant may work.
type MediaFolder struct {
	Path       string
	Recognized bool
	Type       Type // this and the rest only if it is recognized
	Title      string
	Year       int

	// Problem is set for a library folder that cannot be listed, and says why. It is not stored.
	Problem string
}

// A MetadataStore holds the metadata of recognized folders. It is written through
// the task store of package renametask, which includes it, so that metadata and
// files change together. Reading never waits for a rename.
type MetadataStore interface {
	// Metadata returns what is stored for exactly this folder, or
	// [ErrNotRecognized]. Every string comes back byte for byte.
	Metadata(ctx context.Context, folder string) (Metadata, error)

	// Recognized returns the recognized folders at or below dir, in byte order.
	Recognized(ctx context.Context, dir string) ([]MediaFolder, error)
}

// A Rename is one file's old and new path. In results both are relative to their
// folder, with "/" between names.
type Rename struct {
	From string
	To   string
}
