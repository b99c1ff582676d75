package smm

import "github.com/folderkit/folderkit/smm/internal/skip"

// A Skip is a video that keeps its name, a subtitle or audio track that is left behind
// or a folder that was not entered, and why.
type Skip struct {
	Path   string
	Reason string // the cause and, if it is the same in every program, the next step
	Code   SkipCode
	Remedy Remedy // set if a program has a step of its own to add to Reason
}

// Routine reports whether the file is meant to stay, so that nobody needs to look at it.
func (s Skip) Routine() bool {
	switch s.Code {
	case SkipExtra, SkipSample, SkipDisc, SkipHidden, SkipExcluded, SkipMusic, SkipFiled:
		return true
	}
	return false
}

// A SkipCode is a string that names the cause of a [Skip], such as "no-season".
type SkipCode = skip.Code

// The causes that are routine.
const (
	SkipExtra    = skip.Extra    // a trailer, a featurette or a deleted scene
	SkipSample   = skip.Sample   // a release's sample
	SkipDisc     = skip.Disc     // inside a DVD or Blu-ray folder
	SkipHidden   = skip.Hidden   // a name on its path starts with a dot
	SkipExcluded = skip.Excluded // the caller left it out
	SkipMusic    = skip.Music    // in a folder of music
	SkipFiled    = skip.Filed    // a download that the library has already
)

// The causes that a person may want to put right.
const (
	SkipUnrecognized  = skip.Unrecognized  // the name gives no episode or film
	SkipAmbiguous     = skip.Ambiguous     // the name can be read in two ways
	SkipNoSeason      = skip.NoSeason      // nothing places its number in a season
	SkipOtherTitle    = skip.OtherTitle    // it is another show's or film's, or nothing says whose
	SkipContradiction = skip.Contradiction // its name disagrees with its .nfo, its folder or the list of episodes
	SkipDuplicate     = skip.Duplicate     // nothing tells it from another file of the same episode or film
	SkipUnnameable    = skip.Unnameable    // no valid name would say all that it has to
	SkipNameTaken     = skip.NameTaken     // something is in the way of its new name
	SkipLeftBehind    = skip.LeftBehind    // a subtitle or audio track that does not follow a video
	SkipUnfinished    = skip.Unfinished    // a download in progress
	SkipUnreadable    = skip.Unreadable    // a folder that cannot be read
	SkipUnwritable    = skip.Unwritable    // its folder, or its new one, cannot be changed
	SkipLink          = skip.Link          // a link to a folder, or a move that would break a link
	SkipOtherDisk     = skip.OtherDisk     // its new folder is on another disk
)

// The remedies of recognizing a folder again with more [Hints].
const (
	RemedyAlias          = skip.GiveAlias   // if the file's title is this show's or film's, give it in Aliases
	RemedySeasons        = skip.GiveSeasons // give the seasons' lengths from season 1 on, in Seasons
	RemedyTitle          = skip.GiveTitle   // give the Title and Year
	RemedyType    Remedy = "give-type"      // give the Type
)
