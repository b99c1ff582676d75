package smm

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/folderkit/folderkit/smm/disk"
	"github.com/folderkit/folderkit/smm/internal/fact"
	"github.com/folderkit/folderkit/smm/internal/identify"
	"github.com/folderkit/folderkit/smm/internal/scan"
	"github.com/folderkit/folderkit/smm/internal/skip"
)

// A mediaFolder is one scan of a folder, which recognizing, suggesting and filing share.
// It passes this package's types to the stages and back. It is not safe for concurrent use.
type mediaFolder struct {
	tree   *scan.Tree
	reader *identify.Reader

	// What was last identified, since suggesting mostly follows recognizing.
	result identify.Result
	listed []MediaFile
}

// readFolder scans a resolved folder. exclude is as for [scan.Read].
func readFolder(ctx context.Context, view *disk.View, dir string, exclude func(rel string) bool) (*mediaFolder, error) {
	tree, err := scan.Read(ctx, view, dir, exclude)
	if err != nil {
		return nil, err
	}
	return &mediaFolder{tree: tree, reader: identify.New(tree)}, nil
}

// emptyFolder stands for a show's or a film's folder that is still to be made.
func emptyFolder(view *disk.View, dir string) *mediaFolder {
	tree := scan.Empty(view, dir)
	return &mediaFolder{tree: tree, reader: identify.New(tree)}
}

// identify says what each video is. The result ends with copies of incoming.
func (f *mediaFolder) identify(m Metadata, incoming ...*identify.Item) identify.Result {
	return f.reader.Videos(m.work(), incoming...)
}

// withCatalog returns m with a catalogue's answer, which fills only what is missing.
func (f *mediaFolder) withCatalog(m Metadata, answer CatalogAnswer) Metadata {
	m.Catalog, m.Year, m.IDs = answer, cmp.Or(m.Year, answer.Year), m.IDs.Or(answer.IDs)
	_, m.Files = f.identifyOwn(m)
	return m
}

// identifyOwn is identify with no downloads, and also lists the files.
func (f *mediaFolder) identifyOwn(m Metadata) (identify.Result, []MediaFile) {
	if w := m.work(); f.result.Type == "" || !w.Equal(f.result.Work) {
		f.result = f.reader.Videos(w)
		f.listed = f.files(m, f.result)
	}
	return f.result, f.listed
}

func (m Metadata) work() identify.Work {
	given := identify.Given{
		Type: fact.Type(m.Given.Type), Title: m.Given.Title, Year: m.Given.Year, IDs: m.Given.IDs, Aliases: m.Given.Aliases,
		Episodes: facts(m.Episodes), Lengths: len(m.Given.Seasons) > 0, Files: map[string]identify.GivenFile{},
	}
	for _, f := range m.Files {
		if f.GivenAs != "" {
			given.Files[f.Path] = identify.GivenFile{Season: f.Season, Episodes: f.Episodes, As: f.GivenAs}
		}
	}
	return identify.Work{
		Type: fact.Type(m.Type), Title: m.Title, Year: m.Year, IDs: m.IDs, Aliases: m.Aliases,
		Given: given, Catalog: facts(m.Catalog.Episodes),
	}
}

// facts returns episodes in order.
func facts(episodes []Episode) []fact.Episode {
	list := make([]fact.Episode, len(episodes))
	for i, e := range episodes {
		list[i] = e.fact()
	}
	slices.SortStableFunc(list, fact.ByNumber)
	return list
}

// files lists the folder's videos as they were identified.
func (f *mediaFolder) files(m Metadata, result identify.Result) []MediaFile {
	files := slices.Grow([]MediaFile(nil), len(result.Items))
	for _, it := range result.Items {
		file := describe(it)
		for _, e := range it.Files {
			file.Path = it.Dir + e.Name
			files = append(files, file)
		}
	}
	if m.Type == Music {
		for _, song := range f.tree.Songs {
			files = append(files, MediaFile{Path: song, Season: NoSeason})
		}
	}
	// What a caller said of a file cannot be worked out again, so a folder that fails once must not lose it.
	for _, file := range m.Files {
		if file.GivenAs != "" && slices.ContainsFunc(f.tree.Unreadable, func(dir string) bool { return strings.HasPrefix(file.Path, dir) }) {
			files = append(files, file)
		}
	}
	slices.SortFunc(files, func(a, b MediaFile) int { return strings.Compare(a.Path, b.Path) })
	return files
}

// describe returns all that a MediaFile says but its path.
func describe(it *identify.Item) MediaFile {
	file := MediaFile{Season: NoSeason}
	switch it.Kind {
	case identify.Episode:
		e := it.Episode
		file.Episodes, file.Date, file.Part, file.GivenAs = e.Episodes, e.Date, e.Part, it.GivenAs
		if e.HasSeason {
			file.Season = e.Season
		}
		if len(e.Episodes) == 0 {
			file.Title = e.Title
		}
	case identify.Film:
		film := it.Film
		file.Title, file.Year, file.IDs, file.Edition, file.Part = film.Title, film.Year, film.IDs, film.Edition, film.Part
	}
	return file
}

func newSkips(files []skip.File) []Skip {
	skips := slices.Grow([]Skip(nil), len(files))
	for _, f := range files {
		skips = append(skips, Skip{Path: f.Path, Reason: f.Reason, Code: f.Code, Remedy: f.Remedy})
	}
	return skips
}
