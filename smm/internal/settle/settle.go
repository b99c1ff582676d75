// Package settle is the last stage of a suggestion. Of the paths that videos should have,
// it keeps those that can all be given without a conflict. It knows nothing of shows.
//
// It takes names that differ only in case for one on every disk, since libraries get
// copied and shared.
package settle

import (
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/folderkit/folderkit/smm/disk"
	"github.com/folderkit/folderkit/smm/internal/name"
	"github.com/folderkit/folderkit/smm/internal/scan"
	"github.com/folderkit/folderkit/smm/internal/skip"
)

// A Rename is one file's old and new path.
type Rename struct {
	From string
	To   string
}

// An Outcome is renames with no conflict, and what stays. Each list is in byte order.
type Outcome struct {
	Renames   []Rename
	Sidecars  []Rename // those that follow their videos unasked
	Skipped   []skip.File
	Leftovers []string // folders that lose their videos, and keep other files
}

// A move is a video that wants another path, with every file that goes along.
type move struct {
	*name.Wanted
	steps   []step   // the video's files, then its tracks, then its sidecars
	refusal skip.Why // why it stays after all
	waiting []*move  // those that want a name which it gives up
}

// A step is one file's part in a move.
type step struct {
	Rename
	kind disk.Kind
}

func newMove(v *name.Wanted) move {
	m := move{Wanted: v, steps: make([]step, 0, len(v.Files)+len(v.Tracks)+len(v.Sidecars))}
	add := func(dir string, e disk.Entry, suffix string) {
		m.steps = append(m.steps, step{Rename{dir + e.Name, v.ToDir + v.ToStem + suffix}, e.Kind})
	}
	for _, e := range v.Files {
		add(v.Dir, e, path.Ext(e.Name))
	}
	for _, track := range v.Tracks {
		add(track.Dir, track.Entry, track.Suffix)
	}
	for _, s := range v.Sidecars {
		add(v.Dir, s.Entry, s.Suffix)
	}
	return m
}

// refuse keeps the first reason that is given.
func (m *move) refuse(why skip.Why) {
	if m.refusal.None() {
		m.refusal = why
	}
}

// A settlement is the state of one call of [Renames].
type settlement struct {
	tree    *scan.Tree
	checker *disk.MoveChecker
	indexed map[string]bool     // the folders that are in present
	present map[string][]string // what is on the disk, by nameKey
	leaving map[string]*move    // by path
	wanted  map[string]*move    // by nameKey
}

// Renames returns the renames of the videos that can move, and why the others cannot.
func Renames(tree *scan.Tree, plan name.Plan) Outcome {
	out := Outcome{Skipped: slices.Clone(plan.Passed)}
	var moves []move
	for i := range plan.Wanted {
		if v := &plan.Wanted[i]; v.Moves() {
			moves = append(moves, newMove(v))
		} else if !v.InPlace() {
			out.skip(v, v.Skip)
		}
	}
	if len(moves) > 0 {
		s := &settlement{
			tree: tree, checker: disk.NewMoveChecker(tree.View, tree.Dir), indexed: map[string]bool{},
			present: map[string][]string{}, leaving: map[string]*move{}, wanted: map[string]*move{},
		}
		s.decide(moves)
		s.collect(moves, plan, &out)
	}
	byOldPath := func(a, b Rename) int { return strings.Compare(a.From, b.From) }
	slices.SortFunc(out.Renames, byOldPath)
	slices.SortFunc(out.Sidecars, byOldPath)
	slices.SortFunc(out.Skipped, func(a, b skip.File) int { return strings.Compare(a.Path, b.Path) })
	return out
}

func (out *Outcome) skip(v *name.Wanted, why skip.Why) {
	for _, e := range v.Files {
		out.Skipped = append(out.Skipped, skip.File{Path: v.Dir + e.Name, Why: why})
	}
}

// decide gives a refusal to each move that cannot be made.
func (s *settlement) decide(moves []move) {
	s.checker.AddLinks(s.tree.Links...)
	for i := range moves {
		s.admit(&moves[i])
	}
	for i := range moves {
		if m := &moves[i]; m.refusal.None() {
			s.index(m.ToDir)
			for _, st := range m.steps {
				s.want(m, st.To)
			}
			s.checkInheritedNFO(m)
		}
	}
	// A video that stays holds up those that wanted its names, and so on down a chain.
	var stay []*move
	for i := range moves {
		if !moves[i].refusal.None() {
			stay = append(stay, &moves[i])
		}
	}
	for i := 0; i < len(stay); i++ {
		for _, m := range stay[i].waiting {
			if m.refusal.None() {
				m.refuse(skip.NameTaken.Because("its new name is held by %s, which stays", disk.Quote(stay[i].Path())))
				stay = append(stay, m)
			}
		}
	}
}

// admit refuses a move that would fail or break a link even if its new names were free.
func (s *settlement) admit(m *move) {
	if slices.ContainsFunc(m.Files, func(e disk.Entry) bool { return disk.Stem(e.Name) != m.Stem }) {
		m.refuse(skip.NameTaken.Because("another video's name differs from its own only in letter case; rename one"))
	}
	for _, st := range m.steps {
		m.refuse(s.checkStep(st, m.Incoming))
		s.leaving[st.From] = m
	}
}

// checkStep leaves a download's disk and links to the task, which knows whether it is
// to be linked, moved or copied.
func (s *settlement) checkStep(st step, incoming bool) skip.Why {
	if disk.CheckName(path.Base(st.To)) != nil {
		return skip.Unnameable.Because("%s would need a name that this system does not allow", disk.Quote(st.From))
	}
	var err error
	if incoming {
		err = s.checker.CheckWritable(s.tree.Abs(st.To))
	} else {
		err = s.checker.Check(s.tree.Abs(st.From), s.tree.Abs(st.To), st.kind)
	}
	refusal, refused := errors.AsType[*disk.Error](err)
	switch {
	case !refused:
		return skip.Why{}
	case errors.Is(err, disk.ErrDifferentDevice):
		return skip.OtherDisk.Because("it belongs in %s, which is on another disk, and files are never copied", disk.Quote(path.Dir(st.To)))
	case errors.Is(err, disk.ErrInvalidInput):
		return skip.Why{Code: skip.Link, Reason: refusal.Advice}
	}
	return skip.Why{Code: skip.Unwritable, Reason: refusal.Advice}
}

func (s *settlement) index(dir string) {
	folder := s.tree.Folders[dir]
	if folder == nil || s.indexed[dir] {
		return
	}
	s.indexed[dir] = true
	for _, e := range folder.Entries {
		key := nameKey(dir + e.Name)
		s.present[key] = append(s.present[key], dir+e.Name)
	}
}

// nameKey folds only the last name: the folder's is the disk's own spelling.
func nameKey(rel string) string {
	dir, name := path.Split(rel)
	return dir + disk.Fold(name)
}

// want reserves a name for a move, or refuses the move if it cannot have it.
func (s *settlement) want(m *move, to string) {
	key := nameKey(to)
	if other := s.wanted[key]; other != nil {
		why := skip.NameTaken.Because("two files would both become %s; rename one", disk.Quote(to))
		m.refuse(why)
		other.refuse(why)
	}
	s.wanted[key] = m
	for _, holder := range s.present[key] {
		if owner := s.leaving[holder]; owner == nil {
			m.refuse(skip.NameTaken.Because("%s is in the way, and nothing is ever overwritten", disk.Quote(holder)))
		} else if owner != m {
			owner.waiting = append(owner.waiting, m)
		}
	}
}

// checkInheritedNFO refuses a move that would make the video the owner of an .nfo that was
// left there and describes something else. Media servers would believe it.
func (s *settlement) checkInheritedNFO(m *move) {
	for _, left := range s.present[nameKey(m.ToDir+m.ToStem+".nfo")] {
		if owner := s.leaving[left]; owner != nil {
			owner.waiting = append(owner.waiting, m)
		} else if !m.Fits(s.tree.ReadNFO(left)) {
			m.refuse(skip.NameTaken.Because("%s would become its .nfo, and says something else; remove or rename that", disk.Quote(left)))
		}
	}
}
