package renametask

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/disk"
)

// A layout is the names that a plan needs: its destinations, and the folders that
// it must make for them.
type layout struct {
	needs   needs
	twins   map[string]need // by path, where a disk tells apart names that fold alike
	folders map[string]disk.Place
	giving  map[string]bool // the folders that hold a source, once asked for
}

func newLayout(size int) layout {
	return layout{needs: newNeeds(size), twins: map[string]need{}, folders: map[string]disk.Place{}}
}

// reserve records that a name is needed on the disk of the existing folder dir, or
// returns who needs it already.
func (p *planner) reserve(n need, dir string) (need, bool) {
	first, ok := p.needs.add(n)
	if !ok {
		return n, false
	}
	if first.path == n.path || p.view.IgnoresCase(dir) {
		return first, true
	}
	if first, ok = p.twins[n.path]; ok {
		return first, true
	}
	p.twins[n.path] = n
	return n, false
}

// destination resolves the folder that a file goes to, and reserves the part of it
// that is missing. Two spellings of one new folder become the first.
func (p *planner) destination(dir string) (disk.Place, error) {
	if place, ok := p.folders[dir]; ok {
		return place, nil
	}
	locate := p.view.Locate
	if p.plan.Action == Undo {
		locate = p.view.Peek // these names came from the disk
	}
	place, err := locate(dir)
	if err != nil {
		return place, err
	}
	if place.Kind == 0 {
		return place, refuse(smm.ErrFolderNotFound, dir, "its library folder is not there; mount its disk")
	}
	if missing, _ := disk.Within(existing(place), place.Path); missing != "" {
		place.Path = existing(place)
		for name := range strings.SplitSeq(missing, string(filepath.Separator)) {
			n, _ := p.reserve(need{path: disk.Join(place.Path, name), move: -1}, existing(place))
			place.Path = n.path
		}
	}
	p.folders[dir], p.folders[place.Path] = place, place
	return place, nil
}

// complete decides what depends on the whole task: which folders come and go, whether
// each destination will be free, and what must be parked to free it. Of the folders
// that end up empty, only those that are removable go.
func (p *planner) complete(removable func(dir string) bool) {
	receiving := p.planFolders()
	emptied := p.planEmptied(receiving, removable)
	var cleared []string
	for i, m := range p.plan.Moves {
		if m.Spare {
			continue
		}
		holder, err := p.checkFree(i, emptied)
		if err == nil {
			err = p.checkOutsideMoved(m, receiving)
		}
		if err != nil {
			p.conflict(smm.Rename{From: m.From, To: m.To}, err)
		} else if emptied[holder] {
			cleared = append(cleared, holder)
		}
	}
	if !p.soleWriter {
		p.checkSoleWriter()
	}
	p.noteOccupied(emptied)
	p.emptied = p.plan.Remove
	if !p.adds {
		p.planParking(cleared)
	}
}

// planFolders lists the folders to make, and returns all that will hold a destination.
func (p *planner) planFolders() map[string]bool {
	receiving := map[string]bool{}
	for _, m := range p.plan.Moves {
		if m.Spare || receiving[parent(m.To)] {
			continue
		}
		found := existing(p.folders[parent(m.To)])
		for dir := range disk.Ancestors(m.To) {
			if !receiving[dir] && below(found, dir) {
				p.plan.Make = append(p.plan.Make, dir)
			}
			receiving[dir] = true
		}
	}
	slices.Sort(p.plan.Make)
	return receiving
}

func (p *planner) planEmptied(receiving map[string]bool, removable func(string) bool) map[string]bool {
	emptied, leaving := map[string]bool{}, map[string]int{}
	for _, m := range p.plan.Moves {
		for dir := parent(m.From); !receiving[dir] && removable(dir) && !slices.Contains(p.roots, dir); dir = parent(dir) {
			leaving[dir]++
			entries, err := p.view.Entries(dir)
			if err != nil {
				p.conflict(smm.Rename{From: m.From, To: m.To}, err)
			}
			if leaving[dir] != len(entries) || p.mustStay(dir) {
				break
			}
			emptied[dir], p.plan.Remove = true, append(p.plan.Remove, dir)
		}
	}
	return emptied
}

// checkFree refuses a destination that another entry needs too, or whose holder
// stays. It returns the holder's path, if there is one.
func (p *planner) checkFree(i int, emptied map[string]bool) (string, error) {
	m := p.plan.Moves[i]
	dir, name := disk.Split(m.To)
	place := p.folders[dir]
	if other, taken := p.reserve(need{path: m.To, move: i}, existing(place)); taken {
		why := "another entry needs a folder of that name"
		if other.move >= 0 {
			why = fmt.Sprintf("%s also goes to %s", p.base.quote(p.plan.Moves[other.move].From), p.base.quote(other.path))
		}
		return "", refuse(ErrDuplicate, p.base.rel(m.To), why+"; choose another name for "+p.base.quote(m.From))
	}
	if place.Kind.IsFile() && !p.leaves(place.Found) {
		return "", refuse(smm.ErrNotDirectory, p.base.rel(place.Found), "a folder of that name is needed for "+p.base.quote(m.To)+", but that destination already exists as a file; rename that file too, or choose another folder")
	}
	if !isFolder(place) {
		return "", nil
	}
	e, err := p.view.Holder(dir, name)
	if err != nil || e.Kind == 0 {
		return "", err
	}
	holder := disk.Join(dir, e.Name)
	if p.leaves(holder) || emptied[holder] {
		return holder, nil
	}
	advice := "nothing is ever overwritten; choose another name for " + p.base.quote(m.From)
	if p.plan.Action == Undo {
		advice = "something new has taken the old name of " + p.base.quote(m.From) + "; move it away, then undo again"
	} else if p.task.Kind == KindFiles {
		advice += ", or rename what is there too"
	}
	return "", refuse(smm.ErrDestinationExists, p.base.rel(holder), advice)
}

// checkOutsideMoved refuses an entry that lies in a folder which itself moves.
func (p *planner) checkOutsideMoved(m Move, receiving map[string]bool) error {
	if m.Kind != smm.Folder {
		return nil
	}
	if p.giving == nil {
		p.giving = map[string]bool{}
		for _, m := range p.plan.Moves {
			for dir := range disk.Ancestors(m.From) {
				p.giving[dir] = true
			}
		}
	}
	if p.giving[m.From] || receiving[m.From] {
		return refuse(smm.ErrInvalidInput, p.base.rel(m.From), "this folder moves, so no entry may lie inside it; remove those entries")
	}
	return nil
}

// planParking moves aside every source whose name some disk might take for one that
// is needed, so that in placing no source is a destination. The disk then shows how
// far a run got. An emptied folder that is in the way is parked whole.
func (p *planner) planParking(cleared []string) {
	park := func(path string) string {
		r := smm.Rename{From: path, To: temporary(path, p.task.ID, len(p.plan.Park))}
		p.plan.Park = append(p.plan.Park, r)
		return r.To
	}
	parked := map[string]string{}
	for _, dir := range cleared {
		parked[dir] = park(dir)
	}
	inParked := func(path string) string {
		for dir := path; len(parked) > 0 && dir != parent(dir); dir = parent(dir) {
			if to, ok := parked[dir]; ok {
				return moved(smm.Rename{From: dir, To: to}, path)
			}
		}
		return path
	}
	p.plan.Remove = mapped(p.plan.Remove, inParked)
	for i := range p.plan.Moves {
		m := &p.plan.Moves[i]
		if via := inParked(m.From); via != m.From {
			m.Via = via
		} else if _, needed := p.needs.find(m.From); needed && !m.Spare {
			m.Via = park(m.From)
		}
	}
}

// leaves reports whether a name will be free.
func (p *planner) leaves(path string) bool { return !p.adds && p.isSource(path) }

func (p *planner) isSource(path string) bool {
	i, ok := p.sources[path]
	return ok && i != stays
}
