package name

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/folderkit/folderkit/smm/internal/scan"
	"github.com/folderkit/folderkit/smm/medianame"
)

// A naming is the scheme for new names, and others in which a name may stay.
type naming struct {
	scheme medianame.Scheme
	others []medianame.Scheme
}

// only saves trying the other schemes for a name in which they do not differ.
func (n naming) only(differ bool) naming {
	if !differ {
		n.others = nil
	}
	return n
}

// choose returns current if it is right already, and otherwise the scheme's name.
func (n naming) choose(current string, write func(medianame.Scheme) (string, error)) (string, error) {
	// Some disks store every name decomposed, whatever they are given.
	composed := norm.NFC.String(current)
	name, err := write(n.scheme)
	if err == nil && name == composed || slices.ContainsFunc(n.others, func(s medianame.Scheme) bool {
		other, err := write(s)
		return err == nil && other == composed
	}) {
		return current, nil
	}
	return name, err
}

// folder is choose for a show's or a film's folder. Plex lets an edition have a
// folder of its own, which is not to be merged with the film's.
func (n naming) folder(current string, f medianame.Folder) (string, error) {
	return n.choose(current, func(s medianame.Scheme) (string, error) {
		name, err := s.FolderName(f)
		if before, rest, ok := strings.Cut(current, " {edition-"); ok && s == medianame.Plex {
			if _, after, _ := strings.Cut(rest, "}"); before+after == name {
				return current, err
			}
		}
		return name, err
	})
}

// shownScheme returns the scheme of the folder's name or, failing that, of most of
// the names in it.
func shownScheme(tree *scan.Tree) medianame.Scheme {
	if scheme := medianame.SchemeOf(tree.Dir); scheme != "" {
		return scheme
	}
	votes := map[medianame.Scheme]int{}
	for dir := range tree.Folders {
		votes[medianame.SchemeOf(dir)]++
	}
	for _, v := range tree.Videos {
		if strings.Contains(v.Stem, " ") { // no scheme writes a name without one
			votes[medianame.SchemeOf(v.Name())]++
		}
	}
	return slices.MaxFunc(medianame.Schemes(), func(a, b medianame.Scheme) int { return cmp.Compare(votes[a], votes[b]) })
}
