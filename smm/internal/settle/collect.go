package settle

import (
	"slices"
	"strings"

	"github.com/folderkit/folderkit/smm/disk"
	"github.com/folderkit/folderkit/smm/internal/identify"
	"github.com/folderkit/folderkit/smm/internal/name"
	"github.com/folderkit/folderkit/smm/internal/skip"
	"github.com/folderkit/folderkit/smm/medianame"
)

// collect adds the decided moves to out, with what they take along and leave behind.
func (s *settlement) collect(moves []move, plan name.Plan, out *Outcome) {
	beside := map[string][]disk.Entry{} // strays that lie among videos count as their folder's
	for _, stray := range plan.Strays {
		if stray.Home == stray.Dir {
			beside[stray.Dir] = append(beside[stray.Dir], stray.Entry)
		}
	}
	left, carried := map[string]bool{}, map[string]bool{}
	for i := range moves {
		m := &moves[i]
		if !m.refusal.None() {
			out.skip(m.Wanted, m.refusal)
			continue
		}
		for i, st := range m.steps {
			if i < len(m.Files)+len(m.Tracks) {
				out.Renames = append(out.Renames, st.Rename)
			} else {
				out.Sidecars = append(out.Sidecars, st.Rename)
			}
		}
		if m.ToDir != m.Dir {
			left[m.Dir] = true
		}
		if from := m.ArtworkFrom; from != "" && from != m.ToDir && m.Dir != m.ToDir && !carried[from] {
			carried[from] = true
			out.Renames = append(out.Renames, s.carry(m, slices.Concat(s.tree.Folders[from].Artwork, beside[from]))...)
		}
	}
	for _, stray := range plan.Strays {
		if stray.Home != stray.Dir && left[stray.Home] {
			why := skip.LeftBehind.Because("nothing shows which video this subtitle is for; give it that video's name")
			out.Skipped = append(out.Skipped, skip.File{Path: stray.Path(), Why: why})
		}
	}
}

// carry returns the renames that take the pictures and .nfo files of a video's old
// folder to its new one. One whose name is taken there stays.
func (s *settlement) carry(m *move, artwork []disk.Entry) (renames []Rename) {
	for _, e := range artwork {
		st := step{Rename{m.ArtworkFrom + e.Name, m.ToDir + e.Name}, e.Kind}
		key := nameKey(st.To)
		// What is named after a video that has gone is not the folder's.
		named := medianame.ParseEpisode(e.Name, "")
		orphan := identify.IsNumbered(named) || named.Date != "" || disk.Fold(e.Name) == disk.Fold(m.ToStem+".nfo")
		first, _, _ := strings.Cut(e.Name, "/") // "extrafanart" is not merged with one that is there
		if s.wanted[key] == nil && s.present[nameKey(m.ToDir+first)] == nil && !orphan && s.checkStep(st, false).None() {
			s.wanted[key] = m
			renames = append(renames, st.Rename)
		}
	}
	return renames
}
