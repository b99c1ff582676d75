package smm

import (
	"context"
	"iter"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/folderkit/folderkit/smm/disk"
	"github.com/folderkit/folderkit/smm/medianame"
)

// A survey is one look at everything below a media folder, on which recognizing and
// suggesting both work. Its paths are relative to that folder with "/" between
// names. A folder's ends in "/", and the media folder's own is "".
type survey struct {
	view *disk.View
	dir  string // the media folder, absolute

	name    medianame.Folder // what the show's or film's folder says
	context string           // the folders above the videos that count as evidence
	season  int              // if the media folder is one season of a show, else NoSeason

	folders    map[string][]Entry
	unreadable []string
	videos     []*video // those that may be episodes or films
	passed     []Skip   // the others
	discs      bool
	tracks     []string
	links      []string
	subtitles  []*subtitle

	nfos     map[string]*nfo    // each folder's tvshow.nfo or movie.nfo
	artwork  map[string][]Entry // each folder's pictures, .nfo files and subtitles that are no sidecars
	anchored map[string]bool    // folders with extras, or subtitles of no known video, below them
}

// A video is one episode or film on the disk, and what is worked out about it.
type video struct {
	dir, stem string
	files     []Entry // several if they differ only in their extension, and so share sidecars
	sidecars  []disk.Sidecar
	subtitles []*subtitle
	nfo       *nfo // noNFO if it has none

	episode   medianame.Episode
	film      medianame.Film
	claim     claim
	givenAs   string
	described bool // film comes from an .nfo
	disputed  bool // which the name contradicts

	skip          string // why it keeps its name
	toDir, toStem string
	home          string // the folder whose artwork goes where the video goes, or ""
}

// noNFO says nothing, and is never written to.
var noNFO = &nfo{}

func (v *video) path() string { return v.dir + v.files[0].Name }

func (l *Library) survey(ctx context.Context, folder string) (*survey, error) {
	s := &survey{
		view: disk.NewView(ctx, l.fs), folders: map[string][]Entry{},
		nfos: map[string]*nfo{}, artwork: map[string][]Entry{}, anchored: map[string]bool{},
	}
	var err error
	if s.dir, err = s.view.Folder(folder); err != nil {
		return nil, err
	}
	if _, err := s.view.Entries(s.dir); err != nil {
		return nil, err
	}
	s.readOwnName()
	reads := map[string]*nfo{}
	// A level at a time, so that the waits for a slow disk overlap.
	for level, depth := []string{""}, 0; len(level) > 0; depth++ {
		dirs := make([]string, len(level))
		for i, dir := range level {
			dirs[i] = s.abs(dir)
		}
		s.view.Preload(dirs)
		var next []string
		for i, dir := range level {
			if entries, err := s.view.Entries(dirs[i]); err != nil || depth > maxDepth {
				s.unreadable = append(s.unreadable, dir)
			} else {
				next = append(next, s.addFolder(dir, entries, reads)...)
			}
		}
		level = next
	}
	s.readNFOs(ctx, reads)
	return s, ctx.Err()
}

func (s *survey) abs(rel string) string {
	return disk.Join(s.dir, filepath.FromSlash(strings.TrimSuffix(rel, "/")))
}

// readOwnName looks one folder up if the media folder is only a season of its show.
func (s *survey) readOwnName() {
	above, own := disk.Split(s.dir)
	s.name, s.context, s.season = medianame.ParseFolder(own), own+"/", NoSeason
	if !s.name.IsSeason {
		return
	}
	if show := medianame.ParseFolder(above); s.name.Title == "" || medianame.Key(s.name.Title) == medianame.Key(show.Title) {
		s.name, s.context, s.season = show, filepath.Base(above)+"/"+s.context, s.name.Season
	}
}

// addFolder sorts out one folder's entries, notes the .nfo files to read, and
// returns the subfolders to enter.
func (s *survey) addFolder(dir string, entries []Entry, reads map[string]*nfo) (subfolders []string) {
	entries = slices.SortedFunc(slices.Values(entries), func(a, b Entry) int { return strings.Compare(a.Name, b.Name) })
	s.folders[dir] = entries
	downloading := map[string]bool{}
	for _, e := range entries {
		if isUnfinishedVideo(e.Name) {
			downloading[disk.Stem(disk.Stem(e.Name))] = true
		}
	}
	byStem := map[string]*video{}
	for _, e := range entries {
		switch {
		case e.Kind == Folder && medianame.Classify(e.Name+"/") != medianame.Litter:
			subfolders = append(subfolders, dir+e.Name+"/")
		case e.Kind == FolderLink:
			s.passed = append(s.passed, Skip{Path: dir + e.Name, Reason: "it is a link to a folder, and those are not entered"})
		case e.Kind.IsFile():
			if e.Kind == Link {
				s.links = append(s.links, dir+e.Name)
			}
			if s.isRegularVideo(dir, e.Name, downloading) {
				s.addVideo(dir, e, byStem)
			}
		}
	}
	owned := map[string]bool{}
	for _, sidecar := range disk.Sidecars(entries) {
		owned[sidecar.Name] = true
		if v := byStem[disk.Fold(disk.Stem(sidecar.Videos[0]))]; v != nil {
			v.sidecars = append(v.sidecars, sidecar)
			if isNFO(sidecar) && !slices.ContainsFunc(v.sidecars[:len(v.sidecars)-1], isNFO) {
				v.nfo = &nfo{}
				reads[dir+sidecar.Name] = v.nfo
			}
		}
	}
	for _, e := range entries {
		if e.Kind.IsFile() && !owned[e.Name] && !strings.HasPrefix(e.Name, ".") {
			s.addOther(dir, e, reads)
		}
	}
	return subfolders
}

func isNFO(s disk.Sidecar) bool { return strings.EqualFold(s.Suffix, ".nfo") }

func isUnfinishedVideo(name string) bool {
	return medianame.IsUnfinished(name) && medianame.IsVideo(disk.Stem(name))
}

// isRegularVideo also notes why a video is not.
func (s *survey) isRegularVideo(dir, name string, downloading map[string]bool) bool {
	if !medianame.IsVideo(name) && !isUnfinishedVideo(name) {
		return false
	}
	kind := medianame.Classify(dir + name)
	if kind == medianame.Litter {
		return false
	}
	if kind == medianame.Regular && downloading[disk.Stem(name)] {
		kind = medianame.Unfinished // some programs write to the final name, and keep their notes beside it
	}
	reason := kind.Reason()
	if reason == "" && strings.Contains("/"+dir+name, "/.") && !strings.Contains("/"+dir+name, "/...") {
		reason = "it is hidden"
	}
	if reason == "" {
		return true
	}
	s.passed = append(s.passed, Skip{Path: dir + name, Reason: reason})
	s.discs = s.discs || kind == medianame.Disc
	if kind != medianame.Sample {
		s.anchor(dir)
	}
	return false
}

func (s *survey) addVideo(dir string, e Entry, byStem map[string]*video) {
	key := disk.Fold(disk.Stem(e.Name))
	v := byStem[key]
	if v == nil {
		v = &video{dir: dir, stem: disk.Stem(e.Name), nfo: noNFO}
		byStem[key], s.videos = v, append(s.videos, v)
	}
	v.files = append(v.files, e)
}

// addOther notes a file that is no video's sidecar.
func (s *survey) addOther(dir string, e Entry, reads map[string]*nfo) {
	name := strings.ToLower(e.Name)
	if (name == "movie.nfo" || name == "tvshow.nfo" && dir == "") && s.nfos[dir] == nil {
		s.nfos[dir] = &nfo{}
		reads[dir+e.Name] = s.nfos[dir]
	}
	switch path.Ext(name) {
	case ".nfo", ".jpg", ".jpeg", ".png", ".webp", ".tbn":
		if above, own := path.Split(strings.TrimSuffix(dir, "/")); strings.EqualFold(own, "extrafanart") || strings.EqualFold(own, "extrathumbs") {
			dir, e.Name = above, own+"/"+e.Name
		}
		if name != "tvshow.nfo" {
			s.artwork[dir] = append(s.artwork[dir], e)
		}
	case ".srt", ".ass", ".ssa", ".sub", ".idx", ".sup", ".vtt":
		s.subtitles = append(s.subtitles, &subtitle{Entry: e, dir: dir})
	case ".mp3", ".flac", ".m4a", ".m4b", ".aac", ".ogg", ".opus", ".wav", ".wma", ".aif", ".aiff", ".ape", ".wv", ".dsf":
		if disk.Stem(name) == "theme" {
			s.artwork[dir] = append(s.artwork[dir], e)
		} else {
			s.tracks = append(s.tracks, dir+e.Name)
		}
	}
}

func (s *survey) anchor(dir string) {
	for dir := range upward(dir) {
		s.anchored[dir] = true
	}
}

// readNFOs leaves an .nfo that cannot be read empty: the names still speak.
func (s *survey) readNFOs(ctx context.Context, reads map[string]*nfo) {
	var g errgroup.Group
	g.SetLimit(disk.Overlap)
	for rel, n := range reads {
		if ctx.Err() != nil {
			break
		}
		g.Go(func() error {
			data, err := s.view.FS().ReadFile(s.abs(rel), maxNFO)
			if err == nil {
				*n = parseNFO(data)
			}
			return err
		})
	}
	_ = g.Wait()
}

// ownNFO returns the media folder's tvshow.nfo or movie.nfo.
func (s *survey) ownNFO() nfo {
	if n := s.nfos[""]; n != nil {
		return *n
	}
	return nfo{}
}

// upward yields a subfolder and those above it, with their names, short of the
// media folder.
func upward(dir string) iter.Seq2[string, string] {
	return func(yield func(dir, name string) bool) {
		for dir != "" {
			above, name := path.Split(dir[:len(dir)-1])
			if !yield(dir, name) {
				return
			}
			dir = above
		}
	}
}
