package sqlitestore

import (
	"bytes"
	"database/sql"
	"encoding/gob"
	"strings"
	"time"

	"github.com/folderkit/folderkit/renametask"
	"github.com/folderkit/folderkit/smm"
)

const (
	setFormat1Aside = `
		DROP INDEX tasks_folder; DROP INDEX tasks_target; DROP INDEX tasks_underway; DROP INDEX tasks_open; DROP INDEX entries_task;
		ALTER TABLE tasks RENAME TO tasks1; ALTER TABLE entries RENAME TO entries1;
		ALTER TABLE plans RENAME TO plans1; ALTER TABLE metadata RENAME TO metadata1;`
	dropFormat1 = `DROP TABLE tasks1; DROP TABLE entries1; DROP TABLE plans1; DROP TABLE metadata1;`
)

// copyFormat1 writes every row of the tables that were set aside, as a commit would.
func (w *writer) copyFormat1() {
	w.eachRow(`SELECT id, state, folder, target, roots, leave_sidecars, files, sidecars, restored, created, updated, revision, action, phase
		FROM tasks1 ORDER BY seq`, func(rows *sql.Rows) error {
		t, err := scanTask1(rows)
		w.putTask(t)
		return err
	})
	w.eachRow("SELECT task, data FROM entries1 ORDER BY seq", sealed1(func(id string, data []byte) error {
		w.addEntries(id, entries1(data))
		return nil
	}))
	w.eachRow("SELECT task, data FROM plans1", sealed1(func(id string, data []byte) error {
		var p plan1
		err := gob.NewDecoder(bytes.NewReader(data)).Decode(&p)
		w.putPlan(id, new(p.current()))
		return err
	}))
	w.eachRow("SELECT folder, data FROM metadata1", sealed1(func(_ string, data []byte) error {
		var m metadata1
		err := gob.NewDecoder(bytes.NewReader(data)).Decode(&m)
		w.putMetadata(new(m.current()))
		return err
	}))
}

func (w *writer) eachRow(query string, do func(*sql.Rows) error) {
	rows, err := w.tx.Query(query)
	if err != nil {
		w.note(err)
		return
	}
	defer rows.Close()
	for w.err == nil && rows.Next() {
		w.note(do(rows))
	}
	w.note(rows.Err())
}

// sealed1 reads rows of a key and a value with a checksum.
func sealed1(do func(key string, data []byte) error) func(*sql.Rows) error {
	return func(rows *sql.Rows) error {
		var key string
		var data []byte
		if err := rows.Scan(&key, &data); err != nil {
			return err
		}
		data, err := unseal(data)
		if err != nil {
			return err
		}
		return do(key, data)
	}
}

func scanTask1(rows *sql.Rows) (t renametask.Task, err error) {
	var target, roots sql.NullString
	var created, updated int64
	err = rows.Scan(&t.ID, (*string)(&t.State), &t.Folder, &target, &roots, &t.LeaveSidecars, &t.Files, &t.Sidecars, &t.Restored,
		&created, &updated, &t.Revision, (*string)(&t.Action), (*string)(&t.Phase))
	t.Target, t.Created, t.Updated = target.String, time.Unix(0, created), time.Unix(0, updated)
	if roots.String != "" {
		t.Roots = strings.Split(roots.String, "\x00")
	}
	t.Kind = renametask.KindFiles
	if t.Target != "" {
		t.Kind = renametask.KindFolder
	}
	if t.State == renametask.Applied || t.Action == renametask.Undo {
		t.Ended, t.Batch = t.Updated, t.ID
	}
	return t, err
}

// entries1 reads paths that each end in NUL.
func entries1(data []byte) []smm.Rename {
	paths := strings.Split(string(data), "\x00")
	entries := make([]smm.Rename, len(paths)/2)
	for i := range entries {
		entries[i] = smm.Rename{From: paths[2*i], To: paths[2*i+1]}
	}
	return entries
}

// Format 1 stored plans and metadata with gob, which finds a field by its name. So
// the fields of these types never change.
type (
	plan1 struct {
		Action                   string
		Moves                    []move1
		Park                     []rename1
		Make, Remove, Bystanders []string
		Stranded                 []int
		Namesakes                []namesake1
	}
	rename1 struct{ From, To string }
	move1   struct {
		From, Via, To string
		Kind          uint8
		Size, ModTime int64
		Video         int
	}
	namesake1 struct {
		Task, State, Rest string
		Index             int
	}
	metadata1 struct {
		Folder, Type, Title string
		Year                int
		IDs                 ids1
		Episodes            []episode1
		Files               []file1
		Aliases             []string
		Given               hints1
	}
	hints1 struct {
		Type, Title string
		Year        int
		IDs         ids1
		Episodes    []episode1
		Files       []file1
	}
	ids1     struct{ TMDB, TVDB, IMDB string }
	episode1 struct {
		Season, Episode int
		Title           string
	}
	file1 struct {
		Path, GivenAs string
		Season        int
		Episodes      []int
	}
)

func (p plan1) current() renametask.Plan {
	return renametask.Plan{
		Action: renametask.Action(p.Action), Moves: each(p.Moves, move1.current), Park: each(p.Park, rename1.current),
		Make: p.Make, Remove: p.Remove, Bystanders: p.Bystanders, Stranded: p.Stranded, Namesakes: each(p.Namesakes, namesake1.current),
	}
}

func (r rename1) current() smm.Rename { return smm.Rename{From: r.From, To: r.To} }

func (m move1) current() renametask.Move {
	return renametask.Move{From: m.From, Via: m.Via, To: m.To, Kind: smm.Kind(m.Kind), Size: m.Size, ModTime: m.ModTime, Video: m.Video}
}

func (n namesake1) current() renametask.Namesake {
	return renametask.Namesake{Task: n.Task, State: renametask.State(n.State), Index: n.Index, Rest: n.Rest}
}

func (m metadata1) current() smm.Metadata {
	return smm.Metadata{
		Folder: m.Folder, Type: smm.Type(m.Type), Title: m.Title, Year: m.Year, IDs: m.IDs.current(),
		Episodes: each(m.Episodes, episode1.current), Files: each(m.Files, file1.current), Aliases: m.Aliases, Given: m.Given.current(),
	}
}

func (h hints1) current() smm.Hints {
	return smm.Hints{
		Type: smm.Type(h.Type), Title: h.Title, Year: h.Year, IDs: h.IDs.current(),
		Episodes: each(h.Episodes, episode1.current), Files: each(h.Files, file1.current),
	}
}

func (i ids1) current() smm.IDs { return smm.IDs{TMDB: i.TMDB, TVDB: i.TVDB, IMDB: i.IMDB} }

func (e episode1) current() smm.Episode {
	return smm.Episode{Season: e.Season, Episode: e.Episode, Title: e.Title}
}

func (f file1) current() smm.MediaFile {
	return smm.MediaFile{Path: f.Path, Season: f.Season, Episodes: f.Episodes, GivenAs: f.GivenAs}
}

func each[T, U any](in []T, convert func(T) U) []U {
	out := make([]U, len(in))
	for i, v := range in {
		out[i] = convert(v)
	}
	return out
}
