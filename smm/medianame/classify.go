package medianame

import (
	"slices"
	"strings"
)

// IsVideo reports whether a file's name has the extension of a video.
func IsVideo(name string) bool { return isVideoExtension(extension(name)) }

// IsUnfinished reports whether a file's name has the extension of a download in
// progress, which its program would lose track of if it moved.
func IsUnfinished(name string) bool { return isUnfinishedExtension(extension(name)) }

// CutUnfinished returns the name that a download in progress will have, or that the
// notes of its program are about: "X" for "X.part" or "X.aria2". X may be a folder.
func CutUnfinished(name string) (target string, ok bool) {
	if !IsUnfinished(name) {
		return name, false
	}
	return name[:strings.LastIndexByte(name, '.')], true
}

func isUnfinishedExtension(ext string) bool {
	switch ext {
	case "part", "partial", "crdownload", "download", "!qb", "!ut", "!bt", "bc!", "aria2", "filepart", "ytdl", "xltd":
		return true
	}
	return false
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
	return isSubtitleExtension(ext) || isAudioTrackExtension(ext) || oneOf(ext, "nfo", "jpg", "jpeg", "png", "nzb", "torrent")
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
	cut := lastSeparator(path) + 1
	rest, file := path[:cut], path[cut:]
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
	case "incomplete", ".incomplete", ".unwanted":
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
		"makingof", "backdrops", "thememusic", "nc", "ncop", "nced", "ncopnced", "menus", "webisodes", "minisodes", "promos",
		"previews", "bloopers", "outtakes", "bonusmaterial":
		return Extra
	}
	return Regular
}

func classifyFile(file string) Kind {
	ext := extension(file)
	switch {
	case strings.HasPrefix(file, "._"), equalsAny(file, ".ds_store", "thumbs.db", "desktop.ini"):
		return Litter
	case oneOf(ext, "ifo", "bup", "bdmv", "mpls", "clpi"):
		return Disc
	case ext == "vob" && (strings.EqualFold(file, "video_ts.vob") || strings.EqualFold(file[:4], "vts_")):
		return Disc
	case isUnfinishedExtension(ext):
		return Unfinished
	case isAdvertisement(stemOf(file)):
		return Sample
	}
	return stemKind(stemOf(file))
}

// isAdvertisement reports whether a video is named only for the site that packed it with a release.
func isAdvertisement(stem string) bool {
	isAddress := strings.HasPrefix(stem, "www.") && strings.Count(stem, ".") == 2 && !strings.Contains(stem, " ")
	return isAddress || equalsAny(stem, "rarbg", "rarbg.com", "rarbg.to", "etrg", "ettv")
}

func equalsAny(name string, others ...string) bool {
	return slices.ContainsFunc(others, func(other string) bool { return len(name) == len(other) && strings.EqualFold(name, other) })
}
