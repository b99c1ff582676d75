package medianame

import "strings"

// IsVideo reports whether a file's name has the extension of a video.
func IsVideo(name string) bool { return isVideoExtension(extension(name)) }

// IsUnfinished reports whether a file's name has the extension of a download in
// progress, which its program would lose track of if it moved.
func IsUnfinished(name string) bool {
	return oneOf(extension(name), "part", "partial", "crdownload", "download", "!qb", "!ut", "!bt", "bc!", "aria2", "filepart")
}

// IsSubtitleLabel reports whether a word in a subtitle's name gives its language or
// its kind, as "English" and "forced" do.
func IsSubtitleLabel(word string) bool {
	n := newName(word)
	return len(n.tokens) == 1 && (n.at(0).is(language) || oneOf(n.at(0).text, "english", "forced", "sdh", "hi", "cc", "default"))
}

func isVideoExtension(ext string) bool {
	switch ext {
	case "mkv", "mp4", "avi", "m4v", "mov", "wmv", "mpg", "mpeg", "mpe", "m2v", "ts", "m2ts", "mts", "webm", "flv",
		"f4v", "ogv", "ogm", "divx", "xvid", "rm", "rmvb", "vob", "3gp", "3g2", "asf", "wtv", "dvr-ms", "mk3d", "mxf",
		"iso", "strm":
		return true
	}
	return false
}

// isCompanionExtension covers the other files that are named after a video.
func isCompanionExtension(ext string) bool {
	return oneOf(ext, "srt", "ass", "ssa", "sub", "idx", "sup", "vtt", "smi", "nfo", "jpg", "jpeg", "png", "nzb", "torrent")
}

// A Kind says what a path is to a media server.
type Kind int

// The kinds of path. Only Regular ones are episodes or films.
const (
	Regular    Kind = iota // none of the others
	Sample                 // a short cut of a release
	Extra                  // a trailer, a featurette, a deleted scene
	Unfinished             // a download in progress
	Disc                   // a DVD or Blu-ray folder, or something in one
	Litter                 // made by a NAS, a system or a media server
)

// Reason says, in words for a user, why such a path is left alone. It is empty
// for Regular.
func (k Kind) Reason() string {
	switch k {
	case Sample:
		return "it is a sample"
	case Extra:
		return "it is an extra"
	case Unfinished:
		return "it is an unfinished download"
	case Disc:
		return "it is part of a disc folder"
	case Litter:
		return "it belongs to the system, a NAS or a media server"
	}
	return ""
}

// Classify tells what a file or folder is from its path. Give the path below
// the show's or film's own folder, so that a show named Extras is not one. End
// a folder's path with a separator.
func Classify(path string) Kind {
	kind := Regular
	rest, file := "", ""
	if i := strings.LastIndexAny(path, `/\`); i >= 0 {
		rest, file = path[:i], path[i+1:]
	} else {
		file = path
	}
	for folder := range strings.FieldsFuncSeq(rest, func(r rune) bool { return r == '/' || r == '\\' }) {
		kind = max(kind, classifyFolder(strings.ToLower(folder)))
	}
	return max(kind, classifyFile(file))
}

func classifyFolder(lower string) Kind {
	switch lower {
	case "@eadir", "#recycle", "#snapshot", "@recycle", "@recently-snapshot", ".@__thumb", "$recycle.bin", "recycler",
		"system volume information", "lost+found", "plex versions", "__macosx", ".appledouble", ".trash", ".trashes",
		".recycle", ".snapshot", ".snapshots", ".zfs", ".stversions", ".actors", ".grab":
		return Litter
	case "video_ts", "audio_ts", "hvdvd_ts", "bdmv", "aacs":
		return Disc
	case "incomplete", ".incomplete":
		return Unfinished
	case "sample", "samples", "!sample":
		return Sample
	}
	switch {
	case strings.HasPrefix(lower, ".trash-"), strings.HasSuffix(lower, ".trickplay"):
		return Litter
	case strings.HasPrefix(lower, "_unpack_"), strings.HasPrefix(lower, "_failed_"):
		return Unfinished
	}
	if strings.HasPrefix(lower, "the") && !strings.HasPrefix(lower, "theme") {
		return Regular // Key would drop the word that makes it a title
	}
	switch Key(lower) {
	case "extras", "extra", "featurettes", "featurette", "trailers", "trailer", "behindthescenes", "deletedscenes",
		"interviews", "scenes", "shorts", "clips", "other", "bonus", "bonusfeatures", "bonusdisc", "specialfeatures",
		"makingof", "backdrops", "thememusic", "nc", "ncop", "nced", "ncopnced", "menus":
		return Extra
	}
	return Regular
}

func classifyFile(file string) Kind {
	lower := strings.ToLower(file)
	ext := extension(lower)
	switch {
	case strings.HasPrefix(lower, "._"), oneOf(lower, ".ds_store", "thumbs.db", "desktop.ini"):
		return Litter
	case oneOf(ext, "ifo", "bup", "bdmv", "mpls", "clpi"), ext == "vob" && (lower == "video_ts.vob" || strings.HasPrefix(lower, "vts_")):
		return Disc
	case IsUnfinished(file):
		return Unfinished
	case len(file) > maxName:
		return Regular
	}
	stem, _ := splitPath(file)
	return newName(stem).kind()
}

// kind tells a sample or an extra from a title that holds the same word, as
// "The Sample" and "Trailer Park Boys" do, by where the word stands.
func (n *name) kind() Kind {
	last := len(n.tokens) - 1
	if n.at(last).digits == 1 || n.at(last).digits == 2 && n.at(last).glued() {
		last--
	}
	afterTags := false
	for i := 0; i <= last; i++ {
		t := n.at(i)
		if t.is(tag) && i >= n.first {
			afterTags = true
		}
		alone := i == 0 && last == 0 || t.opens() && n.closes(i)
		suffix := i == last && t.gap == "-" // how Plex and Jellyfin mark extras
		// What ends "Show - S01E02 - Free Sample" is the episode's title.
		loose := i == last && !n.at(i-1).is(binder) && (!n.spaced || n.at(i-1).year() || t.dashed() && !n.numbered())
		switch t.text {
		case "sample":
			if alone || suffix || loose || afterTags || i == 0 && n.at(1).gap == "-" {
				return Sample
			}
		case "trailer", "teaser", "featurette", "behindthescenes", "deletedscene":
			if alone || suffix || loose || afterTags || i > 0 && n.at(i-1).year() && n.at(i+1).is(tag) {
				return Extra
			}
		case "deleted", "interview", "scene", "short", "clip", "other", "extra":
			if suffix && n.spelled(i) == t.text {
				return Extra
			}
		case "ncop", "nced", "creditless":
			return Extra
		}
	}
	return Regular
}

// numbered reports whether the name has an unmistakable episode number or date.
func (n *name) numbered() bool {
	return seasonEpisode(n, clues{}).found() || cross(n, clues{}).found() || airDate(n, clues{}).found()
}
