package sqlitestore

import "github.com/folderkit/folderkit/smm"

// How a folder's metadata is stored. A released number keeps its meaning.

func metadataFields(r *record, m *smm.Metadata) {
	text(r, 1, &m.Folder)
	text(r, 2, &m.Type)
	text(r, 3, &m.Title)
	number(r, 4, &m.Year)
	nested(r, 5, &m.IDs, idFields)
	list(r, 6, &m.Episodes, whole(episodeFields))
	list(r, 7, &m.Files, whole(fileFields))
	list(r, 8, &m.Aliases, textValue)
	nested(r, 9, &m.Given, hintFields)
	nested(r, 10, &m.Catalog, catalogFields)
	text(r, 11, &m.EpisodeFormat)
	text(r, 12, &m.FilmFormat)
}

func catalogFields(r *record, a *smm.CatalogAnswer) {
	number(r, 1, &a.Year)
	nested(r, 2, &a.IDs, idFields)
	list(r, 3, &a.Episodes, whole(episodeFields))
	text(r, 4, &a.Credit)
}

func idFields(r *record, ids *smm.IDs) {
	text(r, 1, &ids.TMDB)
	text(r, 2, &ids.TVDB)
	text(r, 3, &ids.IMDB)
	text(r, 4, &ids.TVMaze)
}

func episodeFields(r *record, e *smm.Episode) {
	number(r, 1, &e.Season)
	number(r, 2, &e.Episode)
	text(r, 3, &e.Title)
	text(r, 4, &e.Date)
	moment(r, 5, &e.AirTime)
	if r.reading {
		e.AirTime = e.AirTime.UTC() // as a catalogue's answer has it, so that an unchanged one is not stored again
	}
}

func fileFields(r *record, f *smm.MediaFile) {
	text(r, 1, &f.Path)
	number(r, 2, &f.Season)
	list(r, 3, &f.Episodes, numberValue)
	text(r, 4, &f.GivenAs)
	text(r, 5, &f.Date)
	text(r, 6, &f.Title)
	number(r, 7, &f.Year)
	nested(r, 8, &f.IDs, idFields)
	text(r, 9, &f.Edition)
	number(r, 10, &f.Part)
}

func hintFields(r *record, h *smm.Hints) {
	text(r, 1, &h.Type)
	text(r, 2, &h.Title)
	number(r, 3, &h.Year)
	nested(r, 4, &h.IDs, idFields)
	list(r, 5, &h.Episodes, whole(episodeFields))
	list(r, 6, &h.Files, whole(fileFields))
	list(r, 7, &h.Seasons, numberValue)
	list(r, 8, &h.Aliases, textValue)
	yesNo(r, 9, &h.Reset)
}
