package disk

import (
	"path"
	"slices"
	"strings"

	"github.com/folderkit/folderkit/smm/medianame"
)

// A Sidecar is a file that belongs to a video beside it, such as its subtitles,
// .nfo or artwork, or Jellyfin's .trickplay folder.
type Sidecar struct {
	Entry
	Suffix string   // what follows the video's stem, such as ".en.forced.srt"
	Videos []string // its video; several if they differ only in their extension
}

// Sidecars finds the sidecars among the entries of one folder. A sidecar's name is
// a video's stem, in any letter case, then "." or "-". When several stems fit, the
// longest owns it. Another video, finished or not, is never a sidecar.
func Sidecars(entries []Entry) []Sidecar {
	videos := make([]string, 0, len(entries))
	candidates := make([]Entry, 0, len(entries))
	for _, e := range entries {
		if e.Kind.IsFile() && medianame.IsVideo(e.Name) {
			videos = append(videos, e.Name)
		} else if CanBeSidecar(e) {
			candidates = append(candidates, e)
		}
	}
	if len(candidates) == 0 || len(videos) == 0 {
		return nil
	}
	byStem := make(map[string][]string, len(videos))
	for i, name := range videos {
		key := Fold(Stem(name))
		if others := byStem[key]; others != nil {
			byStem[key] = append(others, name)
		} else {
			byStem[key] = videos[i : i+1 : i+1]
		}
	}
	sidecars := make([]Sidecar, 0, len(candidates))
	for _, e := range candidates {
		// Folding keeps every "." and "-", so the name and its key are cut side by side.
		for stem, key := e.Name, Fold(e.Name); ; {
			cut, keyCut := lastMark(stem), lastMark(key)
			if cut <= 0 || keyCut <= 0 {
				break
			}
			stem, key = stem[:cut], key[:keyCut]
			if owners := byStem[key]; owners != nil {
				sidecars = append(sidecars, Sidecar{Entry: e, Suffix: e.Name[cut:], Videos: closest(owners, stem)})
				break
			}
		}
	}
	return sidecars
}

// lastMark returns the position of the last "." or "-", or -1.
func lastMark(name string) int {
	i := len(name) - 1
	for i >= 0 && name[i] != '.' && name[i] != '-' {
		i--
	}
	return i
}

// CanBeSidecar reports whether an entry would follow a video whose stem it had.
func CanBeSidecar(e Entry) bool {
	if e.Kind == Folder {
		return strings.EqualFold(path.Ext(e.Name), ".trickplay")
	}
	return e.Kind.IsFile() && !medianame.IsVideo(e.Name) && !medianame.IsUnfinished(e.Name)
}

// closest prefers the videos whose stem is spelled exactly as the sidecar's is.
func closest(videos []string, stem string) []string {
	if len(videos) == 1 {
		return videos
	}
	videos = slices.Sorted(slices.Values(videos))
	exact := slices.DeleteFunc(slices.Clone(videos), func(name string) bool { return Stem(name) != stem })
	if len(exact) > 0 {
		return exact
	}
	return videos
}

// Stem returns a file's name without its extension.
func Stem(name string) string {
	return strings.TrimSuffix(name, path.Ext(name))
}
