package renametask

import (
	"errors"
	"fmt"
	"slices"

	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/disk"
)

// What a plan must know of the disks that it works on.

// volume describes a folder's disk. One that cannot be asked counts as ordinary.
func (p *planner) volume(dir string) disk.Volume {
	device := p.rules.Device(dir)
	v, ok := p.volumes[device]
	if !ok || device == 0 {
		v, _ = disk.VolumeOf(p.fs, dir)
		p.volumes[device] = v
	}
	return v
}

// checkSoleWriter refuses to give names on a mount where a taken name can look free.
func (p *planner) checkSoleWriter() {
	var dirs folderSet
	for _, m := range p.plan.Moves {
		if m.Spare {
			dirs.addParents(m.From)
		} else {
			dirs.addParents(m.To)
		}
	}
	i := slices.IndexFunc(dirs.list, func(dir string) bool { return p.volume(dir).CachesNames })
	if i < 0 {
		return
	}
	const advice = "it is on a mount, such as rclone's, that can hide another writer's file for minutes, so a new name could replace that file unseen; work on the disk itself, unless nothing else writes there"
	folder := dirs.list[i]
	if holder := p.to.holder(folder); holder != "" {
		folder = holder
	}
	p.conflict(smm.Rename{}, refuseWith(DeclareSoleWriter, ErrCachedMount, folder, advice))
}

// mustStay reports whether an emptied folder could not be made again for an undo. A
// pool of disks would make it on one of them, and refuse to move files there from another.
func (p *planner) mustStay(dir string) bool {
	if p.plan.Action != Apply || !p.volume(dir).Pooled {
		return false
	}
	v, err := disk.VolumeOf(p.fs, parent(dir))
	return err != nil || v.Split
}

// checkRoom refuses copies that do not all fit. It needs the files measured.
func (p *planner) checkRoom() {
	var first []Move // on each device
	needed := map[uint64]int64{}
	for _, m := range p.plan.Moves {
		device := p.rules.Device(parent(m.To))
		if _, seen := needed[device]; !seen {
			first = append(first, m)
		}
		needed[device] += m.Size
	}
	for _, m := range first {
		dir := existing(p.folders[parent(m.To)])
		size := needed[p.rules.Device(parent(m.To))]
		room, err := disk.Room(p.fs, dir)
		switch {
		case errors.Is(err, errors.ErrUnsupported):
			err = refuseWith(UseLinkOrMove, errors.ErrUnsupported, dir, "this filesystem cannot copy")
		case err != nil:
			err = disk.Unreadable(dir, err)
		case size > room:
			err = refuseWith(UseLinkOrMove, disk.ErrNoRoom, dir, fmt.Sprintf("the copies need %s, and its disk has %s free", megabytes(size), megabytes(room)))
		}
		if err != nil {
			p.conflict(smm.Rename{From: m.From, To: m.To}, err)
		}
	}
}

func megabytes(n int64) string { return fmt.Sprintf("%.1f MB", float64(n)/1e6) }

// noteOccupied finds the folders by which a recovery can tell that the disk is there.
func (p *planner) noteOccupied(emptied map[string]bool) {
	switch p.task.Kind {
	case KindFiles: // whose files stay in their folders
		var holders folderSet
		for _, m := range p.plan.Moves {
			holders.add(p.from.holder(m.From))
		}
		p.plan.Occupied = holders.list
	case KindFiling:
		p.noteOccupiedInLibrary(emptied)
	}
}

// noteOccupiedInLibrary finds, for each folder in the library that filing changes, the
// nearest one that holds something which stays.
func (p *planner) noteOccupiedInLibrary(emptied map[string]bool) {
	var seen folderSet
	for _, m := range p.plan.Moves {
		dir := parent(m.From)
		if p.plan.Action == Apply {
			dir = existing(p.folders[parent(m.To)])
		}
		for ; !seen.has[dir]; dir = parent(dir) {
			seen.add(dir)
			entries, _ := p.view.Entries(dir) // above the library there are none
			stays := func(e smm.Entry) bool {
				path := disk.Join(dir, e.Name)
				return !p.leaves(path) && !emptied[path]
			}
			if slices.ContainsFunc(entries, stays) {
				p.plan.Occupied = append(p.plan.Occupied, dir)
				break
			}
			if slices.Contains(p.roots, dir) {
				break
			}
		}
	}
}
