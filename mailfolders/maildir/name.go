package maildir

import (
	"regexp"
	"slices"
	"strings"

	"github.com/folderkit/folderkit/mailfolders/internal/utf7"
)

const inboxName = "INBOX"

// A form is how a directory's place on disk gives its folder's path.
type form int

const (
	top    form = iota // the Maildir itself
	plain              // "A", at the top
	dotted             // ".A.B", at the top, as in Maildir++
	nested             // "A/B", "A/.B" or ".A.directory/B"
)

// childPath returns the folder that the directory name inside parent stands for.
func (w *walker) childPath(parent *directory, name, disk string) ([]string, form) {
	bare, hasDot := strings.CutPrefix(name, ".")
	// KMail keeps the children of "A" in ".A.directory", which holds no mail.
	if owner, ok := strings.CutSuffix(bare, ".directory"); ok && hasDot && owner != "" && !holdsMail(disk) {
		return slices.Concat(parent.path, []string{owner}), nested
	}
	switch {
	case parent.form != top:
		return slices.Concat(parent.path, []string{utf7.Decode(bare)}), nested
	case hasDot:
		return dottedPath(bare, w.evolution), dotted
	}
	return []string{utf7.Decode(name)}, plain
}

// evolutionMarker is a file at the top of a Maildir in which Evolution writes a
// dot in a name as "_2E", and an underscore as "_5F".
const evolutionMarker = "..maildir++"

var (
	evolutionEscapes = strings.NewReplacer("_2E", ".", "_5F", "_")
	// writtenByEvolution is for a copy that has lost the marker. It matches a
	// name with an escaped dot inside it, and no underscore that is not an escape.
	writtenByEvolution = regexp.MustCompile(`^([^_]|_5F)+(_2E([^_]|_5F)+)+$`)
)

// dottedPath splits a Maildir++ name such as "A.B". mbsync and Evolution leave
// the inbox's name out of its children's: ".B".
func dottedPath(name string, evolution bool) []string {
	path := strings.Split(name, ".")
	if path[0] == "" {
		path[0] = inboxName
	}
	for i, element := range path {
		if evolution || strings.Contains(element, "_2E") && writtenByEvolution.MatchString(element) {
			path[i] = evolutionEscapes.Replace(element)
		} else {
			path[i] = utf7.Decode(element)
		}
	}
	return path
}
