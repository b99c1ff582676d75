package name

import (
	"fmt"
	"strings"

	"github.com/folderkit/folderkit/smm/disk"
	"github.com/folderkit/folderkit/smm/internal/skip"
)

// tellApart returns the videos that need their version in their name, because others
// are the same episode or film. Those that no version tells apart are skipped.
func tellApart(videos []*Wanted, describe func(*Wanted) (what, version string)) (labelled map[*Wanted]bool) {
	type identity struct{ dir, what, version string }
	identities := make([]identity, len(videos))
	copies, first := make(map[identity]int, len(videos)), make(map[identity]*Wanted, len(videos))
	for i, v := range videos {
		what, version := describe(v)
		id := identity{v.ToDir, what, strings.ToLower(version)}
		identities[i] = id
		copies[identity{dir: id.dir, what: what}]++
		if other := first[id]; other == nil {
			first[id] = v
		} else {
			const same = "%s is also %s, and no version such as 1080p tells them apart; remove or rename one"
			v.skip(skip.Duplicate.Because(same, disk.Quote(other.Path()), what))
			other.skip(skip.Duplicate.Because(same, disk.Quote(v.Path()), what))
		}
	}
	labelled = map[*Wanted]bool{}
	for i, id := range identities {
		if copies[identity{dir: id.dir, what: id.what}] > 1 {
			labelled[videos[i]] = true
		}
	}
	return labelled
}

func partOf(part int) string {
	if part == 0 {
		return ""
	}
	return fmt.Sprintf(", part %d", part)
}
