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
	var candidates, videos []Entry
	for _, e := range entries {
		if e.Kind.IsFile() && medianame.IsVideo(e.Name) {
			videos = append(videos, e)
		} else if CanBeSidecar(e) {
			candidates = append(candidates, e)
		}
	}
	if len(candidates) == 0 {
		return nil
	}
	byStem := make(map[string][]string, len(videos))
	for _, e := range videos {
		key := Fold(Stem(e.Name))
		byStem[key] = append(byStem[key], e.Name)
	}
	var sidecars []Sidecar
	for _, e := range candidates {
		for stem := e.Name; ; {
			cut := strings.LastIndexAny(stem, ".-")
			if cut <= 0 {
				break
			}
			stem = stem[:cut]
			if owners := byStem[Fold(stem)]; owners != nil {
				sidecars = append(sidecars, Sidecar{Entry: e, Suffix: e.Name[cut:], Videos: closest(owners, stem)})
				break
			}
		}
	}
	return sidecars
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
