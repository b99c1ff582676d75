package renametask

import (
	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/disk"
)

// A Plan is everything that one run of a task does. A [Store] keeps it as it is.
// Its paths are relative to the task's folder with "/" between names, or absolute.
type Plan struct {
	Action Action
	Moves  []Move
	Park   []smm.Rename // files and emptied folders, to temporary names
	Make   []string     // missing folders, parents first
	Remove []string     // emptied folders, children first

	// Bystanders were there before and only look like sidecars of the new names,
	// so an undo leaves them.
	Bystanders []string

	// Stranded are the Moves that a rollback left at their destinations, or could not find.
	Stranded []int

	// Namesakes are noted by a folder's rename, for its undo.
	Namesakes []Namesake

	// Access is noted for the folders that the run removes, so that an undo can make
	// them again as they were.
	Access []FolderAccess

	// Occupied are folders that hold something whatever the run does. If one is
	// empty, its disk is not there, and a name that is missing there proves nothing.
	Occupied []string
}

// A FolderAccess is a folder's mode and owners.
type FolderAccess struct {
	Path   string
	Access disk.Access
}

// A Namesake is a path in another task that lay under a folder's new name before the
// folder came there. It meant an earlier folder of that name, or one still to be
// made, so it stays when the rename is undone.
type Namesake struct {
	Task  string
	State State
	Index int    // among that task's paths
	Rest  string // what follows the folder's name
}

// A Move is one file's way from its old name to its new one. In a plan that links or
// copies, the file keeps its old name too.
type Move struct {
	From string
	Via  string // where parking or copying leaves it, or ""
	To   string

	Kind smm.Kind

	// Spare is set in the undo of a link or a copy whose download is still at To.
	// The file at From is then removed, not moved.
	Spare bool

	// The [disk.Identity] of the file at From.
	Size    int64
	ModTime int64
	Number  uint64
	Birth   int64

	// ToTime is the modification time of the file at To, where one is a copy of the other.
	ToTime int64

	// Video is 0 for an entry. For a sidecar it is its video's index in Moves, plus one.
	Video int
}

func (m Move) identity() disk.Identity {
	return disk.Identity{Size: m.Size, ModTime: m.ModTime, Number: m.Number, Birth: m.Birth}
}

func (m *Move) record(info smm.Info) {
	id := info.Identity()
	m.Size, m.ModTime, m.Number, m.Birth = id.Size, id.ModTime, id.Number, id.Birth
}

// copyIdentity is the record of the file at To, where one is a copy of the other.
func (m Move) copyIdentity() disk.Identity { return disk.Identity{Size: m.Size, ModTime: m.ToTime} }

// matches reports whether info describes the file that was at From.
func (m Move) matches(info smm.Info) bool {
	if (m.Kind == smm.Folder) != (info.Kind == smm.Folder) {
		return false
	}
	if m.Kind == smm.Folder {
		info.Size = m.Size // a folder's size says nothing
	}
	return m.identity().Same(info)
}

// isProbably is matches for a name that only this run was heading for. A folder's
// time changes with its contents, and is no proof against it. A spare was heading for a
// temporary name, which no other file has.
func (m Move) isProbably(info smm.Info) bool {
	if m.Spare && info.Kind == smm.File && !m.isPlaceholder(info) {
		return true
	}
	return m.matches(info) || m.Kind == smm.Folder && info.Kind == smm.Folder
}

// isPlaceholder reports whether info may describe the empty file that a rename which was
// cut short leaves at its destination, and so is no sign of the file itself.
func (m Move) isPlaceholder(info smm.Info) bool {
	return info.Kind == smm.File && info.Size == 0 && m.Size > 0
}

// inParkedFolder reports whether the file was parked with its whole folder.
func (m Move) inParkedFolder() bool { return m.Via != "" && parent(m.Via) != parent(m.From) }

// start is where the file is when placing begins.
func (m Move) start() string {
	if m.Via != "" {
		return m.Via
	}
	return m.From
}

// rewrite returns a copy of the plan with every path passed through f.
func (p Plan) rewrite(f func(string) string) Plan {
	all := func(paths []string) []string { return mapped(paths, f) }
	p.Make, p.Remove, p.Bystanders = all(p.Make), all(p.Remove), all(p.Bystanders)
	p.Park = rewriteRenames(p.Park, f)
	p.Moves = mapped(p.Moves, func(m Move) Move {
		m.From, m.To = f(m.From), f(m.To)
		if m.Via != "" {
			m.Via = f(m.Via)
		}
		return m
	})
	p.Access = mapped(p.Access, func(a FolderAccess) FolderAccess { return FolderAccess{Path: f(a.Path), Access: a.Access} })
	p.Occupied = all(p.Occupied)
	return p
}

func rewriteRenames(renames []smm.Rename, f func(string) string) []smm.Rename {
	return mapped(renames, func(r smm.Rename) smm.Rename { return smm.Rename{From: f(r.From), To: f(r.To)} })
}

func mapped[T, U any](in []T, f func(T) U) []U {
	if len(in) == 0 {
		return nil
	}
	out := make([]U, len(in))
	for i, v := range in {
		out[i] = f(v)
	}
	return out
}
