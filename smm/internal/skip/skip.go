// Package skip has the causes for which a stage leaves a file as it is. Package smm
// publishes them.
package skip

import (
	"fmt"

	"github.com/folderkit/folderkit/smm/disk"
)

// A Code names a cause.
type Code string

// The causes. Package smm says what each means.
const (
	Extra      Code = "extra"
	Sample     Code = "sample"
	Disc       Code = "disc"
	Hidden     Code = "hidden"
	Excluded   Code = "excluded"
	Music      Code = "music"
	Filed      Code = "already-filed"
	Unfinished Code = "unfinished"
	Unreadable Code = "unreadable"
	Unwritable Code = "unwritable"
	Link       Code = "link"
	OtherDisk  Code = "other-disk"

	Unrecognized  Code = "unrecognized"
	Ambiguous     Code = "ambiguous"
	NoSeason      Code = "no-season"
	OtherTitle    Code = "other-title"
	Contradiction Code = "contradiction"
	Duplicate     Code = "duplicate"
	Unnameable    Code = "unnameable"
	NameTaken     Code = "name-taken"
	LeftBehind    Code = "left-behind"
)

// The next steps that each program words for its own users.
const (
	GiveAlias   disk.Remedy = "give-alias"
	GiveSeasons disk.Remedy = "give-seasons"
	GiveTitle   disk.Remedy = "give-title"
)

// Why is the reason for a skip. The zero Why is no skip.
type Why struct {
	Code   Code
	Reason string
	Remedy disk.Remedy
}

// Because returns a Why whose reason is formatted as by [fmt.Sprintf].
func (c Code) Because(format string, args ...any) Why {
	return Why{Code: c, Reason: fmt.Sprintf(format, args...)}
}

// With adds a remedy.
func (w Why) With(remedy disk.Remedy) Why {
	w.Remedy = remedy
	return w
}

// None reports whether there is no reason to skip.
func (w Why) None() bool { return w.Code == "" }

// A File is a path that stays, and why.
type File struct {
	Path string
	Why
}
