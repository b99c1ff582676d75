package smm

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/folderkit/folderkit/smm/disk"
	"github.com/folderkit/folderkit/smm/medianame"
)

// A subtitle is one that is no sidecar, because it lies in a folder such as "Subs"
// or is named otherwise than its video. It becomes one if its video moves.
type subtitle struct {
	Entry
	dir    string
	home   string // the folder in which its video would be
	owner  *video // nil if nothing shows whose it is
	suffix string // what is to follow the owner's stem
}

// matchSubtitles finds the owners of loose subtitles, once the videos have been read.
// One that has none keeps the films above it in their folder.
func (s *survey) matchSubtitles(kind Type) {
	if len(s.subtitles) == 0 {
		return
	}
	byDir, byName := map[string][]*video{}, map[string][]*video{}
	for _, v := range s.videos {
		// A video that reads as nothing, such as a release's advertisement, is no rival for subtitles.
		if others := byDir[v.dir]; others == nil || v.claim.made && !others[0].claim.made {
			byDir[v.dir] = []*video{v}
		} else if v.claim.made {
			byDir[v.dir] = append(others, v)
		}
		name := v.files[0].Name
		if kind != TVShow {
			name = s.context + v.path() // its folder may have the year
		}
		for _, key := range []string{v.dir + disk.Fold(v.stem), v.dir + workKey(kind, name)} {
			byName[key] = append(byName[key], v)
		}
	}
	for _, sub := range s.subtitles {
		dir, label := sub.dir, ""
		if byDir[dir] == nil { // with videos in it, "Sub" is the fellow of "Dub"
			dir, label = aboveSubtitles(dir)
		}
		sub.home = dir
		named := byName[dir+disk.Fold(label)]
		var infix string
		if label != "" && named == nil {
			infix = "." + strings.ReplaceAll(label, "/", ".") // it may be all that tells the language
		}
		for stem := sub.Name; path.Ext(stem) != ""; {
			stem = disk.Stem(stem)
			sub.offer(byName[dir+disk.Fold(stem)], infix+sub.Name[len(stem):])
		}
		sub.offer(named, "")
		if key := workKey(kind, sub.Name); key != unnamed {
			sub.offer(byName[dir+key], infix+languageSuffix(sub.Name))
		} else if videos := byDir[dir]; label == "" && len(videos) == 1 && s.isFolderOf(kind, videos[0]) {
			sub.offer(videos, "")
		}
		if sub.owner != nil {
			continue
		}
		if byDir[sub.dir] == nil {
			s.anchor(sub.dir)
		} else {
			s.artwork[sub.dir] = append(s.artwork[sub.dir], sub.Entry)
		}
	}
}

// offer gives a subtitle that has no owner yet to a video, if there is just one. With
// no suffix, or one that is taken, its whole name becomes the suffix.
func (sub *subtitle) offer(videos []*video, suffix string) {
	if sub.owner != nil || len(videos) != 1 {
		return
	}
	v := videos[0]
	if suffix == "" || slices.ContainsFunc(v.sidecars, func(s disk.Sidecar) bool { return strings.EqualFold(s.Suffix, suffix) }) ||
		slices.ContainsFunc(v.subtitles, func(s *subtitle) bool { return strings.EqualFold(s.suffix, suffix) }) {
		suffix = "." + strings.ReplaceAll(sub.Name, "_", ".") // servers look for a language between dots
	}
	sub.owner, sub.suffix, v.subtitles = v, suffix, append(v.subtitles, sub)
}

// aboveSubtitles cuts a folder's path at its "Subs", if it has one. The label is what
// else the path says from there on: "Show.S01E01" for "Subs/Show.S01E01/", and "RUS"
// for "RUS Subs/".
func aboveSubtitles(dir string) (above, label string) {
	for at, name := range upward(dir) {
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
func workKey(kind Type, name string) string {
	if e := medianame.ParseEpisode(name, ""); isNumbered(e) && kind == TVShow {
		return unnamed + titled(medianame.Key(e.Show), e.Year) + code(e.Season, e.Episodes...) + partOf(e.Part)
	}
	if f := medianame.ParseFilm(name); f.Year != 0 {
		return unnamed + titled(medianame.Key(f.Title), f.Year) + f.Edition + partOf(f.Part)
	}
	return unnamed
}

// isFolderOf reports whether a video's folder is named for that one episode or film.
func (s *survey) isFolderOf(kind Type, v *video) bool {
	name := path.Base(s.context + v.dir)
	if kind == TVShow {
		return isNumbered(medianame.ParseEpisode(name, ""))
	}
	f := medianame.ParseFolder(name)
	return v.dir != "" && (kind == Movie || f.Year != 0 && keyOf(v.film) == filmKey{medianame.Key(f.Title), f.Year})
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

// checkSubtitles skips a film whose new name would make it the owner of a subtitle
// that nothing shows to be its own.
func (s *survey) checkSubtitles(films []*video) {
	unowned := map[string][]*subtitle{}
	for _, sub := range s.subtitles {
		if sub.owner == nil && sub.home != sub.dir {
			unowned[sub.home] = append(unowned[sub.home], sub)
		}
	}
	for _, v := range films {
		if !v.moving() || !s.anchored[v.toDir] {
			continue
		}
		for _, sub := range unowned[v.toDir] {
			if key := workKey(Movie, sub.Name); strings.HasPrefix(disk.Fold(sub.Name), disk.Fold(v.toStem)+".") || key != unnamed && key == workKey(Movie, v.toStem+".mkv") {
				v.skip = fmt.Sprintf("%s would pass for its subtitle; give that its video's name, or remove it", Quote(sub.dir+sub.Name))
			}
		}
	}
}

// strandedSubtitles names those in a folder of subtitles that is losing a video,
// and whose owner is not known.
func (s *survey) strandedSubtitles() (stranded []Skip) {
	left := map[string]bool{}
	for _, v := range s.videos {
		if v.moving() && v.toDir != v.dir {
			left[v.dir] = true
		}
	}
	for _, sub := range s.subtitles {
		if sub.owner == nil && sub.home != sub.dir && left[sub.home] {
			stranded = append(stranded, Skip{Path: sub.dir + sub.Name, Reason: "nothing shows which video this subtitle is for; give it that video's name"})
		}
	}
	return stranded
}
