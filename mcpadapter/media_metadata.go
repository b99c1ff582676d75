package mcpadapter

import (
	"context"
	"sort"

	"github.com/folderkit/folderkit/smm"
)

type foldersResult struct {
	Roots   []string      `json:"roots"`
	Folders []mediaFolder `json:"folders"`
	page
}

type mediaFolder struct {
	Path       string   `json:"path"`
	Recognized bool     `json:"recognized"`
	Type       smm.Type `json:"type,omitempty"`
	Title      string   `json:"title,omitempty"`
	Year       int      `json:"year,omitempty"`
}

func (m mediaTools) getMediaFolders(ctx context.Context, in paged) (foldersResult, error) {
	p, err := in.pager()
	if err != nil {
		return foldersResult{}, err
	}
	all, done, err := whole(m.snapshot, p, snapshotKey{}, func() ([]smm.MediaFolder, error) { return m.tasks.Folders(ctx) })
	if err != nil {
		return foldersResult{}, err
	}
	defer done(snapshotKey{})
	// The key is the last path, since folders get renamed between pages.
	rest := all[sort.Search(len(all), func(i int) bool { return all[i].Path > p.after.key }):]
	out := foldersResult{Roots: m.tasks.Library().Roots()}
	out.Folders = takeRest(p, rest, len(all), pageBytes, func(f smm.MediaFolder) mediaFolder { return mediaFolder(f) })
	out.page, err = p.finish(lastOf(out.Folders).Path)
	return out, err
}

type recognizeArgs struct {
	folderArgs
	Type     smm.Type  `json:"type,omitempty" jsonschema:"enum=tvshow,enum=movie,enum=movies,enum=music" jsonschema_description:"movies is a folder of loose films."`
	Title    label     `json:"title,omitempty" jsonschema_description:"The show's or film's title, without the year."`
	Year     int       `json:"year,omitempty" jsonschema_description:"The year it first came out."`
	IDs      ids       `json:"ids,omitempty" jsonschema_description:"Its IDs in the public databases. Give only ones you are sure of."`
	Episodes []episode `json:"episodes,omitempty" jsonschema_description:"The show's episodes, added to any given before. They put titles in names, and place numbers such as Show - 137 in seasons."`
	paged
}

type ids struct {
	TMDB label `json:"tmdb,omitempty"`
	TVDB label `json:"tvdb,omitempty"`
	IMDB label `json:"imdb,omitempty"`
}

type episode struct {
	Season  int   `json:"season"`
	Episode int   `json:"episode"`
	Title   label `json:"title,omitempty"`
}

func (m mediaTools) recognizeFolder(ctx context.Context, in recognizeArgs) (metadataResult, error) {
	if in.After != "" {
		return m.getMediaMetadata(ctx, metadataArgs{in.folderArgs, in.paged})
	}
	return m.metadataPage(in.Path, in.paged, func() (smm.Metadata, error) {
		return m.tasks.Recognize(ctx, in.Path, smm.Hints{
			Type:  in.Type,
			Title: string(in.Title),
			Year:  in.Year,
			IDs:   smm.IDs{TMDB: string(in.IDs.TMDB), TVDB: string(in.IDs.TVDB), IMDB: string(in.IDs.IMDB)},
			Episodes: convert(in.Episodes, func(e episode) smm.Episode {
				return smm.Episode{Season: e.Season, Episode: e.Episode, Title: string(e.Title)}
			}),
		})
	})
}

type metadataArgs struct {
	folderArgs
	paged
}

type metadataResult struct {
	MediaFolderPath string      `json:"mediaFolderPath"`
	Type            smm.Type    `json:"type"`
	Title           string      `json:"title"`
	Year            int         `json:"year,omitempty"`
	IDs             ids         `json:"ids"`
	MediaFiles      []mediaFile `json:"mediaFiles"`
	page
}

type mediaFile struct {
	Path     string `json:"path" jsonschema_description:"Relative to the folder."`
	Season   *int   `json:"season,omitempty" jsonschema_description:"Absent if unknown; 0 holds the specials."`
	Episodes []int  `json:"episodes"`
}

func (m mediaTools) getMediaMetadata(ctx context.Context, in metadataArgs) (metadataResult, error) {
	return m.metadataPage(in.Path, in.paged, func() (smm.Metadata, error) { return m.tasks.Metadata(ctx, in.Path) })
}

func (m mediaTools) metadataPage(path string, in paged, fresh func() (smm.Metadata, error)) (metadataResult, error) {
	p, err := in.pager()
	if err != nil {
		return metadataResult{}, err
	}
	md, done, err := whole(m.snapshot, p, snapshotKey{path: path}, fresh)
	if err != nil {
		return metadataResult{}, err
	}
	defer done(snapshotKey{path: path})
	out := metadataResult{
		MediaFolderPath: md.Folder,
		Type:            md.Type,
		Title:           md.Title,
		Year:            md.Year,
		IDs:             ids{label(md.IDs.TMDB), label(md.IDs.TVDB), label(md.IDs.IMDB)},
		MediaFiles:      take(p, md.Files, pageBytes, newMediaFile),
	}
	out.page, err = p.finish("")
	return out, err
}

func newMediaFile(f smm.MediaFile) mediaFile {
	file := mediaFile{Path: f.Path, Episodes: append([]int{}, f.Episodes...)}
	if f.Season != smm.NoSeason {
		file.Season = &f.Season
	}
	return file
}
