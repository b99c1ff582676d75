package smm

import (
	"context"
	"slices"

	"github.com/folderkit/folderkit/smm/disk"
	"github.com/folderkit/folderkit/smm/medianame"
)

// Recognize works out what a folder holds, and stores nothing. It believes the
// hints first, then .nfo files, then names. earlier is what was known of the folder
// before, or the zero Metadata; what callers said then is kept, unless the hints
// reset or contradict it.
//
// If nothing shows the folder's type, it fails with [ErrInvalidInput] and asks for one.
func (l *Library) Recognize(ctx context.Context, folder string, hints Hints, earlier Metadata) (Metadata, error) {
	hints, err := hints.clean()
	if err != nil {
		return Metadata{}, err
	}
	view := disk.NewView(ctx, l.fs)
	dir, err := view.Folder(folder)
	if err != nil {
		return Metadata{}, err
	}
	if m, isLibrary, err := recognizeLibrary(view, dir, hints, earlier); isLibrary || err != nil {
		return m, err
	}
	f, err := readFolder(ctx, view, dir, nil)
	if err != nil {
		return Metadata{}, err
	}
	return f.recognize(hints, earlier)
}

func (f *mediaFolder) recognize(hints Hints, earlier Metadata) (Metadata, error) {
	hints, err := hints.clean()
	if err != nil {
		return Metadata{}, err
	}
	earlier = hints.keptOf(earlier)
	m := Metadata{Folder: f.tree.Dir, Given: hints.over(earlier.Given), EpisodeFormat: earlier.EpisodeFormat, FilmFormat: earlier.FilmFormat}
	m.Episodes, err = m.Given.list()
	if err != nil {
		return Metadata{}, err
	}
	m.Files = slices.Grow([]MediaFile(nil), len(hints.Files))
	for _, file := range earlier.Files {
		if file.GivenAs != "" {
			m.Files = append(m.Files, file)
		}
	}
	for _, file := range hints.Files {
		file.GivenAs, file.Episodes = file.Path, slices.Compact(slices.Sorted(slices.Values(file.Episodes)))
		m.Files = append(m.Files, file)
	}
	given := m.work().Given
	if given.Type == "" && len(m.Episodes)+len(hints.Files) > 0 {
		given.Type = "tvshow"
	}

	w := f.reader.Recognize(given, earlier.work())
	m.Type, m.Title, m.Year, m.IDs, m.Aliases = Type(w.Type), w.Title, w.Year, w.IDs, w.Aliases
	switch m.Type {
	case "":
		return Metadata{}, &Error{Kind: ErrInvalidInput, Subject: f.tree.Dir, Advice: "nothing in it shows what it holds; its type is one of " + typeChoices, Remedy: RemedyType}
	case TVShow:
		if medianame.Key(earlier.Title) == medianame.Key(m.Title) && earlier.Year == m.Year && !m.IDs.Contradicts(earlier.Catalog.IDs) {
			return f.withCatalog(m, earlier.Catalog), nil
		}
	default:
		m.Episodes, m.Files = nil, nil
	}
	return f.withCatalog(m, CatalogAnswer{}), nil
}
