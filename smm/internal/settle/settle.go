// Package settle is the last stage of a suggestion. Of the paths that videos should have,
// it keeps those that can all be given without a conflict. It knows nothing of shows.
//
// It takes names that differ only in case for one on every disk, since libraries get
// copied and shared.
package settle

import (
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
	fromDir string
	kind    disk.Kind
}

// plannedMoves returns a move for each video that wants one. Their steps share one slice.
func plannedMoves(wanted []name.Wanted) (moves []move, files int) {
	count := 0
	for i := range wanted {
		if v := &wanted[i]; v.Moves() {
			count, files = count+1, files+len(v.Files)+len(v.Tracks)+len(v.Sidecars)
		}
	}
	moves, steps := make([]move, 0, count), make([]step, 0, files)
	for i := range wanted {
		v, first := &wanted[i], len(steps)
		if !v.Moves() {
			continue
		}
		add := func(dir string, e disk.Entry, suffix string) {
			steps = append(steps, step{Rename{dir + e.Name, v.ToDir + v.ToStem + suffix}, dir, e.Kind})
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
		moves = append(moves, move{Wanted: v, steps: steps[first:]})
	}
	return moves, files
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
	routes  map[route]skip.Why
	indexed map[string]bool      // the folders that are in present
	present map[nameKey][]string // the paths that are on the disk
	leaving map[string]*move     // by path
	wanted  map[nameKey]*move
}

// A nameKey is equal for paths that some disk takes for one. The folder is in the disk's own spelling.
type nameKey struct{ dir, foldedName string }

func keyOf(dir, name string) nameKey { return nameKey{dir, disk.Fold(name)} }

// Renames returns the renames of the videos that can move, and why the others cannot.
func Renames(tree *scan.Tree, plan name.Plan) Outcome {
	out := Outcome{Skipped: slices.Clone(plan.Passed)}
	for i := range plan.Wanted {
		if v := &plan.Wanted[i]; !v.Skip.None() && !v.InPlace() {
			out.skip(v, v.Skip)
		}
	}
	if moves, files := plannedMoves(plan.Wanted); len(moves) > 0 {
		s := &settlement{
			tree: tree, checker: disk.NewMoveChecker(tree.View, tree.Dir), routes: map[route]skip.Why{}, indexed: map[string]bool{},
			present: map[nameKey][]string{}, leaving: make(map[string]*move, files), wanted: make(map[nameKey]*move, files),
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
	s.prepareChecks(moves)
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

func (s *settlement) index(dir string) {
	folder := s.tree.Folders[dir]
	if folder == nil || s.indexed[dir] {
		return
	}
	s.indexed[dir] = true
	for _, e := range folder.Entries {
		key := keyOf(dir, e.Name)
		s.present[key] = append(s.present[key], dir+e.Name)
	}
}

// want reserves a name for a move, or refuses the move if it cannot have it.
func (s *settlement) want(m *move, to string) {
	key := keyOf(m.ToDir, to[len(m.ToDir):])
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
	if !s.indexed[m.ToDir] {
		return
	}
	for _, left := range s.present[keyOf(m.ToDir, m.ToStem+".nfo")] {
		if owner := s.leaving[left]; owner != nil {
			owner.waiting = append(owner.waiting, m)
		} else if !m.Fits(s.tree.ReadNFO(left)) {
			m.refuse(skip.NameTaken.Because("%s would become its .nfo, and says something else; remove or rename that", disk.Quote(left)))
		}
	}
}
