package settle

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/folderkit/folderkit/smm/disk"
	"github.com/folderkit/folderkit/smm/internal/identify"
	"github.com/folderkit/folderkit/smm/internal/name"
	"github.com/folderkit/folderkit/smm/internal/scan"
	"github.com/folderkit/folderkit/smm/internal/skip"
	"github.com/folderkit/folderkit/smm/medianame"
)

// collect adds the decided moves to out, with what they take along and leave behind.
func (s *settlement) collect(moves []move, plan name.Plan, out *Outcome) {
	beside := map[string][]disk.Entry{} // strays that lie among videos go with their folder's artwork
	for _, stray := range plan.Strays {
		if stray.Home == stray.Dir {
			beside[stray.Dir] = append(beside[stray.Dir], stray.Entry)
		}
	}
	left, carried := map[string]bool{}, map[string]bool{}
	out.Renames, out.Sidecars = make([]Rename, 0, len(moves)), make([]Rename, 0, max(len(s.leaving)-len(moves), 0))
	for i := range moves {
		m := &moves[i]
		if !m.refusal.None() {
			out.skip(m.Wanted, m.refusal)
			continue
		}
		for i, st := range m.steps {
			switch {
			case st.From == st.To: // a track that has the new name already
			case i < len(m.Files)+len(m.Tracks):
				out.Renames = append(out.Renames, st.Rename)
			default:
				out.Sidecars = append(out.Sidecars, st.Rename)
			}
		}
		if m.ToDir == m.Dir || m.Incoming {
			continue
		}
		left[m.Dir] = true
		if from := m.ArtworkFrom; from != "" && from != m.ToDir && !carried[from] {
			carried[from] = true
			out.Renames = append(out.Renames, s.carry(m, slices.Concat(s.tree.Folders[from].Artwork, beside[from]))...)
		}
	}
	out.Skipped = append(out.Skipped, s.leftBehind(plan.Strays, left)...)
	out.Leftovers = s.leftovers(plan.Wanted, moves, left)
}

// carry returns the renames that take the pictures and .nfo files of a video's old
// folder to its new one. One whose name is taken there stays.
func (s *settlement) carry(m *move, artwork []disk.Entry) (renames []Rename) {
	for _, e := range artwork {
		st := step{Rename: Rename{m.ArtworkFrom + e.Name, m.ToDir + e.Name}, kind: e.Kind}
		st.fromDir, _ = path.Split(st.From)
		key := keyOf(m.ToDir, e.Name)
		// What is named after a video that has gone is not the folder's.
		named := medianame.ParseEpisode(e.Name, "")
		orphan := identify.IsNumbered(&named) || named.Date != "" || disk.Fold(e.Name) == disk.Fold(m.ToStem+".nfo")
		first, _, _ := strings.Cut(e.Name, "/") // "extrafanart" is not merged with one that is there
		isFree := s.wanted[key] == nil && s.present[keyOf(m.ToDir, first)] == nil
		if isFree && !orphan && s.checkStep(m, st).None() {
			s.wanted[key], s.leaving[st.From] = m, m
			renames = append(renames, st.Rename)
		}
	}
	return renames
}

// goes reports whether the file at a path is renamed.
func (s *settlement) goes(path string) bool {
	m := s.leaving[path]
	return m != nil && m.refusal.None()
}

// leftBehind reports the tracks that stay while a video moves which they may belong to.
func (s *settlement) leftBehind(strays []identify.Stray, left map[string]bool) (skips []skip.File) {
	for _, stray := range strays {
		losesRival := slices.ContainsFunc(stray.Rivals, func(it *identify.Item) bool { return s.goes(it.Path()) })
		losesFolder := left[stray.Home] && (stray.Nameless || stray.Home != stray.Dir)
		if (losesRival || losesFolder) && !s.goes(stray.Path()) {
			why := skip.LeftBehind.Because("nothing shows which video this subtitle or sound track is for; give it that video's name")
			skips = append(skips, skip.File{Path: stray.Path(), Why: why})
		}
	}
	return skips
}

// leftovers returns the topmost folders that lose all their videos and keep other files.
func (s *settlement) leftovers(videos []name.Wanted, moves []move, left map[string]bool) []string {
	if len(left) == 0 || len(left) == 1 && left[""] {
		return nil
	}
	inUse, emptied := map[string]bool{}, map[string]bool{}
	mark := func(set map[string]bool, dir string) {
		for dir := range scan.Upward(dir) {
			set[dir] = true
		}
	}
	for i := range videos {
		if v := &videos[i]; !v.Moves() && !inUse[v.Dir] {
			mark(inUse, v.Dir)
		}
	}
	for i := range moves {
		dir := moves[i].ToDir
		if !moves[i].refusal.None() {
			dir = moves[i].Dir
		}
		if !inUse[dir] {
			mark(inUse, dir)
		}
	}
	lost := map[string]int{} // how many files leave each folder
	for from, m := range s.leaving {
		if dir, _ := path.Split(from); m.refusal.None() {
			lost[dir]++
		}
	}
	for dir := range left {
		mark(emptied, dir)
	}
	leftovers := map[string]bool{}
	for dir, folder := range s.tree.Folders {
		var top string
		for above := range scan.Upward(dir) {
			if emptied[above] && !inUse[above] && !s.tree.Folders[above].HasExtras {
				top = above
			}
		}
		mayKeepFiles := top != "" && lost[dir] < len(folder.Entries)
		if mayKeepFiles && slices.ContainsFunc(folder.Entries, func(e disk.Entry) bool { return e.Kind != disk.Folder && !s.goes(dir+e.Name) }) {
			leftovers[strings.TrimSuffix(top, "/")] = true
		}
	}
	return slices.Sorted(maps.Keys(leftovers))
}
