package medianame

import (
	"fmt"
	"strings"
)

// A Video is what a format needs to know about a file, besides which episode or
// film it is. Every field may be left out.
type Video struct {
	// Path is where the video is now. Its quality, codecs and group are read from
	// this, by [ParseRelease].
	Path string

	// Reserve is the length in bytes of the longest ending that the name will get,
	// as for [Scheme.EpisodeStem].
	Reserve int

	// Scheme decides how to write what the format does not: several episodes in
	// one file, and an edition that it has no token for.
	Scheme Scheme

	ShowIDs  IDs // for an episode; a film has its own
	Absolute int // the episode's number, counted from the show's start
}

// values returns what the layout can take from the video's present name.
func (v Video) values(l formatLayout) formatValues {
	values := formatValues{original: releaseStem(v.Path)}
	if l.has(formatRelease) {
		values.release = ParseRelease(v.Path)
	}
	return values
}

// holds reports whether the video already has the name.
func (v Video) holds(name formatName) bool { return releaseStem(v.Path) == name.stem }

func (v Video) room() int { return maxBytes - max(v.Reserve, 0) }

// unwrapOriginal keeps "{Series Title} - {Original Title}" from wrapping a name
// once more on every run.
func (l formatLayout) unwrapOriginal(v *formatValues) {
	if !l.has(formatOriginal) {
		return
	}
	if original, ok := l.valueIn(v.original, v, &v.original); ok {
		v.original = original
	}
}

// A formatAttempt is one way to name a video, such as with a plainer title.
type formatAttempt struct {
	write func(Video) formatName

	// readsBack reports whether the name is read as what was written, and would be
	// written again from what is read. The video is as it would be under that name.
	readsBack func(formatName, Video) bool
}

// maxFormatRounds is more than any name has needed to stop changing.
const maxFormatRounds = 4

// settle returns the name that the attempt would leave as it is, and the video under
// that name. A tag that is not read back, such as a group with no quality before it,
// is gone from the next name, so the first may not be the last.
func (a formatAttempt) settle(video Video) (_ formatName, moved Video, ok bool) {
	for range maxFormatRounds {
		name := a.write(video)
		if name.stem == "" || len(name.stem) > video.room() {
			break
		}
		if video.holds(name) {
			return name, video, a.readsBack(name, video)
		}
		video.Path = name.path("")
	}
	return formatName{}, video, false
}

// chooseFormatName returns the name that the first attempt to succeed gives. Once a later
// attempt has dropped a tag an earlier one may succeed after all, as it would in a
// second run, so they are then tried again.
func chooseFormatName(video Video, attempts []formatAttempt) (folder, stem string, err error) {
	wanted := video
	for round, i := 0, 0; round < maxFormatRounds && i < len(attempts); {
		name, moved, ok := attempts[i].settle(video)
		switch {
		case !ok:
			i++
		case i == 0, video.holds(name):
			return name.folder, name.stem, nil
		default:
			round, i, video = round+1, 0, moved
		}
	}
	return "", "", fmt.Errorf("%w: the format gives %q, which is too long or would be read as something else", ErrUnwritable, attempts[0].write(wanted).stem)
}

// path returns the name as the path of a video, in its own folder or else the given one.
func (n formatName) path(folder string) string {
	if n.folder != "" {
		folder = n.folder
	}
	return strings.TrimPrefix(folder+"/", "/") + n.stem + ".mkv"
}

// formatSameTitle reports whether a title that was read back is the one written, in any
// of the spellings that a format has.
func formatSameTitle(back, title string) bool {
	return Key(back) == Key(title) || Key(back) == Key(formatClean(title))
}

func formatError(kind string, err error) error {
	return fmt.Errorf("the %s format cannot be used: %w", kind, err)
}
