package mcpadapter

import (
	"cmp"
	"context"

	"github.com/folderkit/folderkit/smm"
)

type recognizeArgs struct {
	folderArgs
	Type     smm.Type  `json:"type,omitempty" jsonschema:"enum=tvshow,enum=tvshows,enum=movie,enum=movies,enum=music" jsonschema_description:"Usually found by itself. tvshows is a folder of shows' folders, movies one of films."`
	Title    label     `json:"title,omitempty" jsonschema_description:"The show's or film's title, without the year."`
	Year     int       `json:"year,omitempty" jsonschema_description:"The year it first came out."`
	IDs      ids       `json:"ids,omitempty" jsonschema_description:"Its IDs in the public databases. Give only ones you are sure of."`
	Aliases  []label   `json:"aliases,omitempty" jsonschema_description:"Other titles that its files go by."`
	Seasons  []int     `json:"seasons,omitempty" jsonschema_description:"Each season's number of episodes, from season 1. They place numbers such as Show - 137."`
	Episodes []episode `json:"episodes,omitempty" jsonschema_description:"Added to any given before. They put titles in names. A date is YYYY-MM-DD."`
	Reset    bool      `json:"reset,omitempty" jsonschema_description:"First forget earlier calls' arguments and remembered formats."`
	paged
}

type ids struct {
	TMDB   label `json:"tmdb,omitempty"`
	TVDB   label `json:"tvdb,omitempty"`
	IMDB   label `json:"imdb,omitempty"`
	TVMaze label `json:"tvmaze,omitempty"`
}

func newIDs(from smm.IDs) ids {
	return ids{label(from.TMDB), label(from.TVDB), label(from.IMDB), label(from.TVMaze)}
}

type episode struct {
	Season  int    `json:"season"`
	Episode int    `json:"episode"`
	Title   label  `json:"title,omitempty"`
	Date    string `json:"date,omitempty"`
}

func (in recognizeArgs) hints() smm.Hints {
	return smm.Hints{
		Type:    in.Type,
		Title:   string(in.Title),
		Year:    in.Year,
		IDs:     smm.IDs{TMDB: string(in.IDs.TMDB), TVDB: string(in.IDs.TVDB), IMDB: string(in.IDs.IMDB), TVMaze: string(in.IDs.TVMaze)},
		Aliases: convert(in.Aliases, func(alias label) string { return string(alias) }),
		Seasons: in.Seasons,
		Episodes: convert(in.Episodes, func(e episode) smm.Episode {
			return smm.Episode{Season: e.Season, Episode: e.Episode, Title: string(e.Title), Date: e.Date}
		}),
		Reset: in.Reset,
	}
}

type recognizeResult struct {
	ShowCount int              `json:"showCount,omitempty" jsonschema_description:"For tvshows: how many shows were recognized."`
	Shows     []recognizedShow `json:"shows,omitempty" jsonschema_description:"For tvshows, the main list: the shows that have gaps, duplicates or candidates."`
	lookup
	metadataResult
}

func (m mediaTools) recognizeFolder(ctx context.Context, in recognizeArgs) (recognizeResult, error) {
	p, err := in.pager()
	if err != nil {
		return recognizeResult{}, err
	}
	key := snapshotKey{path: in.Path}
	found, done, err := whole(m.snapshot, p, key, func() (recognized, error) {
		plan, err := m.recognizeForPage(ctx, p, in)
		return recognized{plan, audit(plan.Metadata)}, err
	})
	if err != nil {
		return recognizeResult{}, err
	}
	defer done(key)

	plan := found.plan
	out := recognizeResult{lookup: lookupOf(plan), metadataResult: m.takeMetadata(p, found.audited)}
	if plan.Metadata.Type == smm.TVShows {
		out.ShowCount, out.Shows = len(plan.Shows), takeRecognizedShows(p, plan)
	}
	out.Credit = cmp.Or(out.Credit, creditOf(plan))
	out.page, err = p.finish("")
	return out, err
}

// recognizeForPage applies the arguments only for the first page.
func (m mediaTools) recognizeForPage(ctx context.Context, p *pager, in recognizeArgs) (smm.FolderPlan, error) {
	if p.isFirst() {
		return m.reader(ctx).RecognizeAll(ctx, in.Path, in.hints())
	}
	stored, err := m.storedMetadata(ctx, in.Path)
	if err != nil || stored.Type != smm.TVShows {
		return smm.FolderPlan{Metadata: stored}, err
	}
	return m.reader(ctx).RecognizeAll(ctx, in.Path, smm.Hints{})
}

type recognized struct {
	plan smm.FolderPlan
	audited
}

// audited is metadata with its gaps and duplicates, which are worked out once for all pages.
type audited struct {
	smm.Metadata
	missing    []string
	duplicates []smm.Duplicate
}

func audit(md smm.Metadata) audited { return audited{md, md.Missing(), md.Duplicates()} }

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
	Aliases         []string    `json:"aliases,omitempty"`
	EpisodeFormat   string      `json:"episodeFormat,omitempty" jsonschema_description:"The format that the folder remembers."`
	FilmFormat      string      `json:"filmFormat,omitempty"`
	Missing         []string    `json:"missing" jsonschema_description:"Episodes with no file, such as S01E03-E05, or as days for a daily show: gaps or, with a list of episodes, all that have aired."`
	Duplicates      []duplicate `json:"duplicates" jsonschema_description:"Episodes or films that have several files."`
	MediaFiles      []mediaFile `json:"mediaFiles"`
	credit
	page
}

type duplicate struct {
	What  string   `json:"what"`
	Paths []string `json:"paths"`
}

type mediaFile struct {
	Path     string `json:"path" jsonschema_description:"Relative to the folder."`
	Season   *int   `json:"season,omitempty" jsonschema_description:"Absent if unknown; 0 holds the specials."`
	Episodes []int  `json:"episodes"`
	Date     string `json:"date,omitempty"`
	Title    string `json:"title,omitempty" jsonschema_description:"A film's, or a dated episode's."`
	Year     int    `json:"year,omitempty"`
	Edition  string `json:"edition,omitempty"`
	Part     int    `json:"part,omitempty"`
}

type storedResult struct {
	Advice string `json:"advice,omitempty" jsonschema_description:"For tvshows, whose own lists are empty: how to get its shows'."`
	metadataResult
}

func (m mediaTools) getMediaMetadata(ctx context.Context, in metadataArgs) (storedResult, error) {
	p, err := in.pager()
	if err != nil {
		return storedResult{}, err
	}
	key := snapshotKey{path: in.Path}
	stored, done, err := whole(m.snapshot, p, key, func() (audited, error) {
		md, err := m.storedMetadata(ctx, in.Path)
		return audit(md), err
	})
	if err != nil {
		return storedResult{}, err
	}
	defer done(key)
	out := storedResult{metadataResult: m.takeMetadata(p, stored)}
	if stored.Type == smm.TVShows {
		out.Advice = "This is a library of shows. Missing episodes, duplicates and files are kept for each show, so ask about a show's folder."
		if m.offered["recognize-folder"] {
			out.Advice += " recognize-folder on the library lists every show that has gaps or duplicates."
		}
	}
	out.page, err = p.finish("")
	return out, err
}

func (m mediaTools) takeMetadata(p *pager, md audited) metadataResult {
	const mostAliases, mostPaths = 20, 20
	out := metadataResult{
		MediaFolderPath: md.Folder,
		Type:            md.Type,
		Title:           md.Title,
		Year:            cmp.Or(md.Year, md.Catalog.Year),
		IDs:             newIDs(md.IDs.Or(md.Catalog.IDs)),
		Aliases:         first(md.Aliases, mostAliases),
		EpisodeFormat:   md.EpisodeFormat,
		FilmFormat:      md.FilmFormat,
	}
	out.Missing = take(p, md.missing, pageBytes/4, func(episodes string) string { return episodes })
	out.Duplicates = take(p, md.duplicates, pageBytes/2, func(d smm.Duplicate) duplicate { return duplicate{d.What, first(d.Paths, mostPaths)} })
	out.MediaFiles = take(p, md.Files, pageBytes, newMediaFile)
	out.Credit = md.Catalog.Credit
	return out
}

func newMediaFile(f smm.MediaFile) mediaFile {
	file := mediaFile{
		Path: f.Path, Episodes: append([]int{}, f.Episodes...),
		Date: f.Date, Title: f.Title, Year: f.Year, Edition: f.Edition, Part: f.Part,
	}
	if f.Season != smm.NoSeason {
		file.Season = &f.Season
	}
	return file
}
