package sqlitestore

import (
	"github.com/folderkit/folderkit/renametask"
	"github.com/folderkit/folderkit/smm"
)

// How tasks, their entries and their plans are stored. A released number keeps its meaning.

func taskFields(r *record, t *renametask.Task) {
	text(r, 1, &t.ID)
	text(r, 2, &t.State)
	text(r, 3, &t.Folder)
	text(r, 4, &t.Target)
	list(r, 5, &t.Roots, textValue)
	yesNo(r, 6, &t.LeaveSidecars)
	number(r, 7, &t.Files)
	number(r, 8, &t.Sidecars)
	number(r, 9, &t.Restored)
	moment(r, 10, &t.Created)
	moment(r, 11, &t.Updated)
	number(r, 12, &t.Revision)
	text(r, 13, &t.Action)
	text(r, 14, &t.Phase)
	text(r, 15, &t.Kind)
	text(r, 16, &t.Mode)
	list(r, 17, &t.Folders, textValue)
	list(r, 18, &t.Sources, textValue)
	moment(r, 19, &t.Ended)
	text(r, 20, &t.Batch)
	text(r, 21, &t.EpisodeFormat)
	text(r, 22, &t.FilmFormat)
	list(r, 23, &t.Followed, whole(folderChangeFields))
}

func folderChangeFields(r *record, c *renametask.FolderChange) {
	text(r, 1, &c.Task)
	text(r, 2, &c.From)
	text(r, 3, &c.To)
}

func entriesFields(r *record, entries *[]smm.Rename) {
	list(r, 1, entries, whole(renameFields))
}

func renameFields(r *record, e *smm.Rename) {
	path(r, 1, &e.From, 0)
	path(r, 2, &e.To, 1)
}

func planFields(r *record, p *renametask.Plan) {
	text(r, 1, &p.Action)
	list(r, 2, &p.Moves, whole(moveFields))
	list(r, 3, &p.Park, whole(renameFields))
	list(r, 4, &p.Make, textValue)
	list(r, 5, &p.Remove, textValue)
	list(r, 6, &p.Bystanders, textValue)
	list(r, 7, &p.Stranded, numberValue)
	list(r, 8, &p.Namesakes, whole(namesakeFields))
	list(r, 9, &p.Access, whole(accessFields))
	list(r, 10, &p.Occupied, textValue)
}

func accessFields(r *record, a *renametask.FolderAccess) {
	text(r, 1, &a.Path)
	number(r, 2, &a.Access.Mode)
	number(r, 3, &a.Access.Owner)
	number(r, 4, &a.Access.Group)
}

func moveFields(r *record, m *renametask.Move) {
	path(r, 1, &m.From, 0)
	text(r, 2, &m.Via)
	path(r, 3, &m.To, 1)
	number(r, 4, &m.Kind)
	number(r, 5, &m.Size)
	number(r, 6, &m.ModTime)
	number(r, 7, &m.Video)
	number(r, 8, &m.Number)
	number(r, 9, &m.Birth)
	number(r, 10, &m.ToTime)
	yesNo(r, 11, &m.Spare)
}

func namesakeFields(r *record, n *renametask.Namesake) {
	text(r, 1, &n.Task)
	text(r, 2, &n.State)
	number(r, 3, &n.Index)
	text(r, 4, &n.Rest)
}
