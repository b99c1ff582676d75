package smm

import (
	"context"
	"slices"
	"strings"
	"time"
)

// DefaultSettle is a good [FilingOptions.Settle] where no client says that it has finished.
const DefaultSettle = 2 * time.Minute

// SkipNoLibrary is the cause of an episode or a film for which no folder was given.
const SkipNoLibrary SkipCode = "no-library"

// The remedies of filing.
const (
	RemedyTVFolder    Remedy = "give-tv-folder"    // give [FilingOptions.TV]
	RemedyMovieFolder Remedy = "give-movie-folder" // give [FilingOptions.Movies]
	RemedySettle      Remedy = "settle"            // wait, or lower [FilingOptions.Settle]

	// RemedyFolderAlias is to recognize the library's folder that the download belongs
	// in, with the download's title in [Hints.Aliases].
	RemedyFolderAlias Remedy = "give-folder-alias"
)

// FilingOptions say where downloads go. At least one of TV and Movies is needed.
type FilingOptions struct {
	TV     string // the folder that holds the shows' folders
	Movies string // the folder that holds the films' folders
	Naming Naming

	// Settle is how long a video must have gone unchanged to count as finished. With 0,
	// only a client's markers say that it is not.
	Settle time.Duration

	Exclude []string // as in [TidyOptions]
}

// A Filing is where each download belongs. Its paths are absolute.
type Filing struct {
	Sources []string       // the folders that the downloads are in
	Folders []FilingFolder // those that get a file, in byte order
	Skipped []Skip
}

// A FilingFolder is a show's or a film's folder, and the downloads that go to it.
type FilingFolder struct {
	// Metadata lists each download in Files under its absolute path, until it has come.
	Metadata Metadata
	New      bool // the folder is still to be made
	Files    []FiledFile
	Lookup   ShowLookup // the catalogue's answer about a show, if one was asked
}

// A FiledFile is one download and its name in the library.
type FiledFile struct {
	Rename
	Sidecar bool   // a subtitle or an audio track
	Beside  string // another version of this episode or film, which stays as it is; or ""
}

// Renames returns every file's old and new path, a folder at a time.
func (f Filing) Renames() (renames []Rename) {
	for _, folder := range f.Folders {
		for _, file := range folder.Files {
			renames = append(renames, file.Rename)
		}
	}
	return renames
}

// Totals counts the videos as Renames.
func (f Filing) Totals() Totals {
	t := Totals{Folders: len(f.Folders), Changed: len(f.Folders)}
	for _, folder := range f.Folders {
		for _, file := range folder.Files {
			if file.Sidecar {
				t.Sidecars++
			} else {
				t.Renames++
			}
		}
	}
	t.addSkips(f.Skipped)
	return t
}

// A FilingHistory is what a task service knows and the disk does not show.
type FilingHistory interface {
	// Ready fails if files in these folders may be half way to other names.
	Ready(ctx context.Context, folders []string) error

	// Filed returns a function that gives the ID of the task that has filed a download
	// from these folders, or "".
	Filed(ctx context.Context, sources []string) (func(path string, info Info) string, error)
}

// Filing finds the show's or film's folder for each finished video at or below the paths
// in from, and its name there. It reads the names in opts.TV and opts.Movies, and the
// folders concerned. What it cannot place for certain is skipped. history may be nil.
func (p Planner) Filing(ctx context.Context, from []string, opts FilingOptions, history FilingHistory) (Filing, error) {
	j, err := p.newJob(ctx, opts.Naming, opts.Exclude)
	if err != nil {
		return Filing{}, err
	}
	f := &filing{job: j, opts: opts, history: history}
	sources, err := f.resolve(from)
	if err != nil {
		return Filing{}, err
	}
	downloads, err := f.readDownloads(sources)
	if err != nil {
		return Filing{}, err
	}
	deliveries, err := f.address(downloads, sources)
	if err == nil {
		err = f.ready(mapped(deliveries, func(d *delivery) string { return d.to.dir }))
	}
	if err != nil {
		return Filing{}, err
	}
	f.eachFolder(len(deliveries), func(i int) { f.plan(deliveries[i]) })
	for _, d := range deliveries {
		if len(d.folder.Files) > 0 {
			f.result.Folders = append(f.result.Folders, d.folder)
		}
		f.result.Skipped = append(f.result.Skipped, d.skipped...)
	}
	slices.SortFunc(f.result.Folders, func(a, b FilingFolder) int { return strings.Compare(a.Metadata.Folder, b.Metadata.Folder) })
	slices.SortFunc(f.result.Skipped, func(a, b Skip) int { return strings.Compare(a.Path, b.Path) })
	return f.result, ctx.Err()
}

// A filing is a job that plans where downloads go.
type filing struct {
	*job
	opts    FilingOptions // with its folders resolved
	history FilingHistory
	result  Filing
}

func (f *filing) ready(folders []string) error {
	if f.history == nil {
		return nil
	}
	return f.history.Ready(f.ctx, folders)
}

func (f *filing) skip(d download, s Skip) {
	f.result.Skipped = append(f.result.Skipped, d.skips(s)...)
}
