package smm

import (
	"cmp"
	"context"

	"github.com/folderkit/folderkit/smm/medianame"
)

// Recognize works out what a folder holds, and stores nothing. earlier is what was
// known of it before, or the zero Metadata.
func (l *Library) Recognize(ctx context.Context, folder string, hints Hints, earlier Metadata) (Metadata, error) {
	dir, err := l.View(ctx).Folder(folder)
	if err != nil {
		return Metadata{}, err
	}
	name := medianame.ParseFolder(dir)
	m := Metadata{
		Folder: dir, Type: cmp.Or(hints.Type, earlier.Type, TVShow), Title: cmp.Or(hints.Title, name.Title),
		Year: cmp.Or(hints.Year, name.Year), IDs: cmp.Or(hints.IDs, name.IDs), Episodes: hints.Episodes, Given: hints,
	}
	videos, err := l.ListFiles(ctx, dir, ListOptions{VideosOnly: true})
	for _, path := range videos.Files {
		f := MediaFile{Path: path, Season: NoSeason}
		if e := medianame.ParseEpisode(path, m.Title); e.Unsure == "" && e.HasSeason {
			f.Season, f.Episodes = e.Season, e.Episodes
		}
		m.Files = append(m.Files, f)
	}
	return m, err
}
