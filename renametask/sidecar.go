package renametask

import (
	"slices"
	"strings"

	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/disk"
)

// addSidecars makes each moving video's sidecars follow it, except those that the
// task names itself and those in leave.
func (p *planner) addSidecars(leave map[string]bool) {
	var dirs folderSet
	for _, m := range p.plan.Moves {
		dirs.addParents(m.From)
	}
	others := -len(p.sources) // no more sidecars than this can follow
	for _, dir := range dirs.list {
		entries, _ := p.view.Entries(dir)
		others += len(entries)
	}
	p.plan.Moves = slices.Grow(p.plan.Moves, max(0, min(others, len(p.plan.Moves))))
	for _, dir := range dirs.list {
		entries, err := p.view.Entries(dir)
		if err != nil {
			p.conflict(smm.Rename{From: dir}, err)
			continue
		}
		sidecars := disk.Sidecars(entries)
		slices.SortFunc(sidecars, func(a, b disk.Sidecar) int { return strings.Compare(a.Name, b.Name) })
		for _, s := range sidecars {
			from := disk.Join(dir, s.Name)
			if _, named := p.sources[from]; named || leave[from] || p.adds && s.Kind != smm.File || p.rules.LeftToSystem(from) {
				continue
			}
			// A sidecar that two videos share stays for as long as one of them does.
			if slices.ContainsFunc(s.Videos, func(name string) bool { return !p.isSource(disk.Join(dir, name)) }) {
				continue
			}
			video := p.sources[disk.Join(dir, s.Videos[0])]
			toDir, name := disk.Split(p.plan.Moves[video].To)
			name = disk.Stem(name) + s.Suffix
			if err := disk.CheckName(name); err != nil {
				p.conflict(smm.Rename{From: from, To: disk.Join(toDir, name)}, err)
				continue
			}
			p.move(Move{From: from, To: disk.Join(toDir, name), Kind: s.Kind, Video: video + 1})
		}
	}
}

// noteBystanders records the files that do not move but will look like sidecars of
// a video that does. Undo carries sidecars that arrived since, and these did not.
func (p *planner) noteBystanders() {
	staying := map[string][]smm.Entry{}
	for _, m := range p.plan.Moves {
		dir, name := disk.Split(m.To)
		future, seen := staying[dir]
		if !seen && isFolder(p.folders[dir]) {
			entries, err := p.view.Entries(dir)
			if err != nil {
				p.conflict(smm.Rename{From: m.From, To: m.To}, err)
			}
			for _, e := range entries {
				if disk.CanBeSidecar(e) && !p.leaves(disk.Join(dir, e.Name)) {
					future = append(future, e)
				}
			}
		}
		if e := (smm.Entry{Name: name, Kind: m.Kind}); future != nil && !disk.CanBeSidecar(e) {
			future = append(future, e)
		}
		if !seen || future != nil {
			staying[dir] = future
		}
	}
	for dir, future := range staying {
		for _, s := range disk.Sidecars(future) {
			p.plan.Bystanders = append(p.plan.Bystanders, disk.Join(dir, s.Name))
		}
	}
	slices.Sort(p.plan.Bystanders)
}
