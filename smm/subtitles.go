package smm

import (
	"path"
	"slices"
	"strings"

	"github.com/folderkit/folderkit/smm/medianame"
)

// A subtitle is one that is no sidecar, because it lies in a folder such as "Subs"
// or is named otherwise than its video. It becomes one if its video moves.
type subtitle struct {
	Entry
	dir    string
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
		if v.claim.made { // a release's advertisement is no rival for its subtitles
			byDir[v.dir] = append(byDir[v.dir], v)
		}
		for _, key := range []string{v.dir + Fold(v.stem), v.dir + workKey(kind, v.files[0].Name)} {
			byName[key] = append(byName[key], v)
		}
	}
	for _, sub := range s.subtitles {
		dir, below := sub.videoFolder()
		for stem := sub.Name; path.Ext(stem) != ""; {
			stem = Stem(stem)
			sub.offer(byName[dir+Fold(stem)], sub.Name[len(stem):])
		}
		if below != "" {
			sub.offer(byName[dir+Fold(below)], "")
		}
		if key := workKey(kind, sub.Name); key != unnamed {
			sub.offer(byName[dir+key], languageSuffix(sub.Name))
		} else if videos := byDir[dir]; below == "" && len(videos) == 1 && s.isFolderOf(kind, videos[0]) {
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
	if suffix == "" || slices.ContainsFunc(v.sidecars, func(s Sidecar) bool { return strings.EqualFold(s.Suffix, suffix) }) ||
		slices.ContainsFunc(v.subtitles, func(s *subtitle) bool { return strings.EqualFold(s.suffix, suffix) }) {
		suffix = "." + strings.ReplaceAll(sub.Name, "_", ".") // servers look for a language between dots
	}
	sub.owner, sub.suffix, v.subtitles = v, suffix, append(v.subtitles, sub)
}

// videoFolder returns the folder in which the subtitle's video would be. For
// "Subs/Show.S01E01/English.srt", below is "Show.S01E01".
func (sub *subtitle) videoFolder() (dir, below string) {
	for at, name := range upward(sub.dir) {
		if slices.Contains([]string{"subs", "sub", "subtitles", "subtitle", "vobsubs", "soustitres", "untertitel", "subtitulos"}, medianame.Key(name)) {
			return strings.TrimSuffix(at, name+"/"), strings.TrimSuffix(sub.dir[len(at):], "/")
		}
	}
	return sub.dir, ""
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
	return v.dir != "" && f.Year != 0 && keyOf(v.film) == filmKey{medianame.Key(f.Title), f.Year}
}

// languageSuffix returns the ".en.forced.srt" of "Show.S01E01.HDTV.en.forced.srt".
func languageSuffix(name string) string {
	name = strings.NewReplacer("_", ".", " (", ".", " [", ".", ")", "", "]", "").Replace(name)
	stem := Stem(name)
	for {
		word := strings.TrimPrefix(path.Ext(stem), ".")
		language, _, _ := strings.Cut(word, "-")
		isCode := (len(language) == 2 || len(language) == 3) && strings.Trim(language, "abcdefghijklmnopqrstuvwxyz") == ""
		if !isCode && !medianame.IsSubtitleLabel(word) {
			return name[len(stem):]
		}
		stem = Stem(stem)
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
		if dir, _ := sub.videoFolder(); sub.owner == nil && dir != sub.dir && left[dir] {
			stranded = append(stranded, Skip{sub.dir + sub.Name, "nothing shows which video this subtitle is for; give it that video's name"})
		}
	}
	return stranded
}
