package settle

import (
	"errors"
	"maps"
	"path"
	"slices"

	"github.com/folderkit/folderkit/smm/disk"
	"github.com/folderkit/folderkit/smm/internal/skip"
)

// A route is the folders between which a file moves. All plain files on one are alike to the disk.
type route struct{ from, to string }

// prepareChecks asks about all folders side by side, since a slow disk would be waited for at each.
func (s *settlement) prepareChecks(moves []move) {
	s.checker.AddLinks(s.tree.Links...)
	dirs := map[string]bool{}
	for i := range moves {
		dirs[s.existing(moves[i].ToDir)] = true
		if !moves[i].Incoming {
			dirs[moves[i].Dir] = true
		}
	}
	absolute := slices.Collect(maps.Keys(dirs))
	for i, dir := range absolute {
		absolute[i] = s.tree.Abs(dir)
	}
	s.checker.Preload(absolute)
}

// existing returns dir or, if it is still to be made, the nearest folder above it.
func (s *settlement) existing(dir string) string {
	for s.tree.Folders[dir] == nil {
		dir, _ = path.Split(dir[:len(dir)-1])
	}
	return dir
}

// admit refuses a move that would fail or break a link even if its new names were free.
func (s *settlement) admit(m *move) {
	if slices.ContainsFunc(m.Files, func(e disk.Entry) bool { return disk.Stem(e.Name) != m.Stem }) {
		m.refuse(skip.NameTaken.Because("another video's name differs from its own only in letter case; rename one"))
	}
	for _, st := range m.steps {
		m.refuse(s.checkStep(m, st))
		s.leaving[st.From] = m
	}
}

func (s *settlement) checkStep(m *move, st step) skip.Why {
	if disk.CheckName(path.Base(st.To)) != nil {
		return skip.Unnameable.Because("%s would need a name that this system does not allow", disk.Quote(st.From))
	}
	if st.kind != disk.File || len(s.tree.Links) > 0 {
		return s.askDisk(m, st, st.To)
	}
	r := route{st.fromDir, m.ToDir}
	why, asked := s.routes[r]
	if !asked {
		why = s.askDisk(m, st, s.existing(m.ToDir)+path.Base(st.To))
		s.routes[r] = why
	}
	return why
}

// askDisk leaves a download's disk and links to the task, which knows whether it is
// to be linked, moved or copied.
func (s *settlement) askDisk(m *move, st step, to string) skip.Why {
	var err error
	if m.Incoming {
		err = s.checker.CheckWritable(s.tree.Abs(to))
	} else {
		err = s.checker.Check(s.tree.Abs(st.From), s.tree.Abs(to), st.kind)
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
