package identify

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/folderkit/folderkit/smm/disk"
	"github.com/folderkit/folderkit/smm/internal/fact"
	"github.com/folderkit/folderkit/smm/internal/scan"
	"github.com/folderkit/folderkit/smm/medianame"
)

// A Track is a subtitle that is no sidecar, because it lies in a folder such as "Subs" or is
// named otherwise than its video. It becomes one if its video moves.
type Track struct {
	scan.File
	Suffix string // what is to follow the video's stem
}

// A Stray is a track that no video is known to own.
type Stray struct {
	scan.File
	Home string // the folder in which its video would be
}

// matchTracks finds the owners of loose tracks, once the videos have been read.
func (r *Reader) matchTracks(result *Result) {
	result.Anchored = map[string]bool{}
	for dir, folder := range r.tree.Folders {
		if folder.HasExtras {
			result.Anchored[dir] = true
		}
	}
	if len(r.tree.Tracks) == 0 {
		return
	}
	kind := cmp.Or(result.Type, fact.TVShow)
	byDir, byName := map[string][]*Item{}, map[string][]*Item{}
	for _, it := range result.Items {
		// A video that reads as nothing, such as a release's advertisement, is no rival for subtitles.
		if others := byDir[it.Dir]; others == nil || it.claim.made && !others[0].claim.made {
			byDir[it.Dir] = []*Item{it}
		} else if it.claim.made {
			byDir[it.Dir] = append(others, it)
		}
		name := it.Name()
		if kind != fact.TVShow {
			name = r.context + it.Path() // its folder may have the year
		}
		for _, key := range []string{it.Dir + disk.Fold(it.Stem), it.Dir + workKey(kind, name)} {
			byName[key] = append(byName[key], it)
		}
	}
	for _, f := range r.tree.Tracks {
		dir, label := f.Dir, ""
		if byDir[dir] == nil { // with videos in it, "Sub" is the fellow of "Dub"
			dir, label = aboveSubtitles(dir)
		}
		named := byName[dir+disk.Fold(label)]
		var infix string
		if label != "" && named == nil {
			infix = "." + strings.ReplaceAll(label, "/", ".") // it may be all that tells the language
		}
		owned := false
		for stem := f.Name; path.Ext(stem) != ""; {
			stem = disk.Stem(stem)
			owned = owned || offer(f, byName[dir+disk.Fold(stem)], infix+f.Name[len(stem):])
		}
		owned = owned || offer(f, named, "")
		if key := workKey(kind, f.Name); key != unnamed {
			owned = owned || offer(f, byName[dir+key], infix+languageSuffix(f.Name))
		} else if videos := byDir[dir]; label == "" && len(videos) == 1 && r.isFolderOf(kind, videos[0]) {
			owned = owned || offer(f, videos, "")
		}
		if owned {
			continue
		}
		result.Strays = append(result.Strays, Stray{f, dir})
		if byDir[f.Dir] == nil {
			for dir := range scan.Upward(f.Dir) {
				result.Anchored[dir] = true
			}
		}
	}
}

// offer gives a track to a video, if there is just one. With no suffix, or one that is
// taken, its whole name becomes the suffix.
func offer(f scan.File, videos []*Item, suffix string) bool {
	if len(videos) != 1 {
		return false
	}
	it := videos[0]
	if suffix == "" || slices.ContainsFunc(it.Sidecars, func(s disk.Sidecar) bool { return strings.EqualFold(s.Suffix, suffix) }) ||
		slices.ContainsFunc(it.Tracks, func(t Track) bool { return strings.EqualFold(t.Suffix, suffix) }) {
		suffix = "." + strings.ReplaceAll(f.Name, "_", ".") // servers look for a language between dots
	}
	it.Tracks = append(it.Tracks, Track{f, suffix})
	return true
}

// PassesFor reports whether the track would be taken for that of a film with this stem.
func (s Stray) PassesFor(stem string) bool {
	key := workKey(fact.Movie, s.Name)
	return strings.HasPrefix(disk.Fold(s.Name), disk.Fold(stem)+".") || key != unnamed && key == workKey(fact.Movie, stem+".mkv")
}

// aboveSubtitles cuts a folder's path at its "Subs", if it has one. The label is what
// else the path says from there on: "Show.S01E01" for "Subs/Show.S01E01/", and "RUS"
// for "RUS Subs/".
func aboveSubtitles(dir string) (above, label string) {
	for at, name := range scan.Upward(dir) {
		cut := strings.LastIndexByte(name, ' ') + 1
		if slices.Contains([]string{"subs", "sub", "subtitles", "subtitle", "vobsubs", "soustitres", "untertitel", "subtitulos"}, medianame.Key(name[cut:])) {
			return strings.TrimSuffix(at, name+"/"), path.Join(strings.TrimSpace(name[:cut]), dir[len(at):])
		}
	}
	return dir, ""
}

// unnamed is the workKey of a name such as "English.srt". Every key starts with it, so none is a stem.
const unnamed = "/"

// workKey is equal for names that give the same episodes or film.
func workKey(kind fact.Type, name string) string {
	if e := medianame.ParseEpisode(name, ""); IsNumbered(e) && kind == fact.TVShow {
		return unnamed + fact.Titled(medianame.Key(e.Show), e.Year) + fact.Code(e.Season, e.Episodes...) + "/" + strconv.Itoa(e.Part)
	}
	if f := medianame.ParseFilm(name); f.Year != 0 {
		return unnamed + fact.Titled(medianame.Key(f.Title), f.Year) + f.Edition + "/" + strconv.Itoa(f.Part)
	}
	return unnamed
}

// isFolderOf reports whether a video's folder is named for that one episode or film.
func (r *Reader) isFolderOf(kind fact.Type, it *Item) bool {
	name := path.Base(r.context + it.Dir)
	if kind == fact.TVShow {
		return IsNumbered(medianame.ParseEpisode(name, ""))
	}
	f := medianame.ParseFolder(name)
	return it.Dir != "" && (kind == fact.Movie || f.Year != 0 && keyOf(it.Film) == filmKey{medianame.Key(f.Title), f.Year})
}

// languageSuffix returns the ".en.forced.srt" of "Show.S01E01.HDTV.en.forced.srt".
func languageSuffix(name string) string {
	name = strings.NewReplacer("_", ".", " (", ".", " [", ".", ")", "", "]", "").Replace(name)
	stem := disk.Stem(name)
	for {
		word := strings.TrimPrefix(path.Ext(stem), ".")
		language, _, _ := strings.Cut(word, "-")
		isCode := (len(language) == 2 || len(language) == 3) && strings.Trim(language, "abcdefghijklmnopqrstuvwxyz") == ""
		if !isCode && !medianame.IsSubtitleLabel(word) {
			return name[len(stem):]
		}
		stem = disk.Stem(stem)
	}
}
