package name

import (
	"cmp"
	"slices"
	"strings"

	"github.com/folderkit/folderkit/smm/disk"
	"github.com/folderkit/folderkit/smm/internal/skip"
	"github.com/folderkit/folderkit/smm/medianame"
)

// An identity is equal for twins: the files of one episode, or of one film in one folder.
type identity struct {
	season, first, last, part int
	date, title               string
}

// writeAll calls write for each video, once twins have the labels that tell them apart. A
// format may say enough by itself, so under one they get labels only if their names would be the same.
func (n *namer) writeAll(videos []*Wanted, formatted bool, identityOf func(*Wanted) identity, write func(*Wanted)) {
	if !formatted {
		for _, v := range videos {
			v.version = v.Label
		}
	}
	for _, twins := range twinsAmong(videos, formatted, identityOf) {
		switch {
		case formatted && haveOwnNames(twins, write):
		case !formatted && n.OnlyIncoming: // filing has labelled them, and compared them with the library too
		default:
			label(twins, formatted)
		}
	}
	for _, v := range videos {
		write(v)
		if formatted && v.Label != "" && n.hasVideoNamed(v.ToStem) {
			v.version = v.Label
			write(v)
		}
	}
}

func twinsAmong(videos []*Wanted, formatted bool, identityOf func(*Wanted) identity) (all [][]*Wanted) {
	if !formatted && !slices.ContainsFunc(videos, func(v *Wanted) bool { return !v.isRight() }) {
		return nil
	}
	first, twins := make(map[identity]*Wanted, len(videos)), map[*Wanted][]*Wanted{}
	for _, v := range videos {
		id := identityOf(v)
		if other := first[id]; other != nil {
			twins[other] = append(twins[other], v)
		} else {
			first[id] = v
		}
	}
	for v, others := range twins {
		all = append(all, append([]*Wanted{v}, others...))
	}
	return all
}

func (v *Wanted) isRight() bool { return v.Episode.Right || v.Film.Right }

func haveOwnNames(twins []*Wanted, write func(*Wanted)) bool {
	stems := map[string]bool{}
	for _, v := range twins {
		write(v)
		stems[disk.Fold(v.ToStem)] = true
	}
	return len(stems) == len(twins)
}

func (n *namer) hasVideoNamed(stem string) bool {
	for _, v := range n.tree.Videos {
		if strings.EqualFold(v.Stem, stem) {
			return true
		}
	}
	return false
}

// label gives each twin the shortest version that no other has, or skips it. Right names need none.
func label(twins []*Wanted, formatted bool) {
	short := func(v *Wanted) string { return cmp.Or(v.Label, v.Episode.Version, v.Film.Version) }
	for _, tied := range groupBy(twins, short) {
		version := short
		if len(tied) > 1 {
			version = func(v *Wanted) string { return longVersion(v, short(v)) }
		}
		for _, same := range groupBy(tied, version) {
			for i, v := range same {
				v.version = version(v)
				if len(same) > 1 && (formatted || !v.isRight()) {
					other := same[(i+1)%len(same)]
					v.skip(skip.Duplicate.Because("%s is read as the same %s, and no version such as 1080p tells them apart; if they are different things, correct the name that is wrong",
						disk.Quote(other.Path()), v.noun()))
				}
			}
		}
	}
}

// longVersion adds the source, such as "Bluray", to a version that is not enough.
func longVersion(v *Wanted, short string) string {
	r := medianame.ParseRelease(v.Path())
	switch {
	case r.Resolution == "", v.Label != "":
		return short
	case r.Remux:
		return short + " Remux"
	}
	return strings.TrimSpace(short + " " + r.Source)
}

// groupBy keeps the videos' order within each group, and ignores the keys' letter case.
func groupBy(videos []*Wanted, key func(*Wanted) string) map[string][]*Wanted {
	groups := map[string][]*Wanted{}
	for _, v := range videos {
		k := strings.ToLower(key(v))
		groups[k] = append(groups[k], v)
	}
	return groups
}

func (v *Wanted) noun() string {
	if v.Film.Title != "" {
		return "film"
	}
	return "episode"
}
