package name

import (
	"cmp"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/folderkit/folderkit/smm/internal/fact"
	"github.com/folderkit/folderkit/smm/internal/identify"
	"github.com/folderkit/folderkit/smm/medianame"
)

// ownFolder returns the name that the media folder should have, or "".
func (n *namer) ownFolder() string {
	switch {
	case n.Type != fact.TVShow && n.Type != fact.Movie, n.InDoubt:
		return ""
	case identify.IsHeap(n.Folder.Title) && n.Folder.Year == 0 && n.Given.Title == "":
		return ""
	case n.Season != fact.NoSeason && n.Type == fact.TVShow:
		return n.writing.SeasonFolder(n.Season)
	}
	f := medianame.Folder{Title: n.Title, Year: n.Year}
	rest, isRight := cutTitleAndYear(n.folderName, f)
	switch {
	case !isRight, n.Folder.Release, n.Folder.IDs.Contradicts(n.IDs):
	case rest == "" && n.Scheme != "": // whoever names a server gets the ID that it reads
	default:
		return n.keptFolder(n.folderName, n.Folder.IDs)
	}
	// A name holds one ID, and the one that it has is as good as any other.
	f.IDs = n.IDs
	if !n.Folder.IDs.Contradicts(n.IDs) {
		f.IDs = cmp.Or(n.Folder.IDs, n.IDs)
	}
	name, _ := n.writing.FolderName(f)
	return name
}

// cutTitleAndYear reports whether a folder's name starts as f's would, and returns the rest.
func cutTitleAndYear(name string, f medianame.Folder) (rest string, ok bool) {
	start, err := medianame.Plex.FolderName(medianame.Folder{Title: f.Title, Year: f.Year})
	// Some disks store every name decomposed, whatever they are given.
	name = norm.NFC.String(name)
	rest, ok = strings.CutPrefix(name, start)
	if !ok && f.Year != 0 { // it may have characters that a new name would not get
		rest, ok = strings.CutPrefix(name, f.Title+" ("+strconv.Itoa(f.Year)+")")
	}
	endsThere := rest == "" || f.Year != 0 || strings.HasPrefix(rest, " {") || strings.HasPrefix(rest, " [")
	return rest, err == nil && ok && endsThere
}

// keptFolder returns a right folder's name, with its IDs as the named server reads them.
func (n *namer) keptFolder(name string, ids medianame.IDs) string {
	if ids == (medianame.IDs{}) {
		return name
	}
	kept, _ := n.Scheme.KeepFilm(name, medianame.Film{OwnIDs: ids}, "", 0)
	return cmp.Or(kept, name)
}

// seasonFolders are a show's folders such as "Season 1" and "Specials". One that holds a
// right name stays, and the season's other episodes join it there.
type seasonFolders struct {
	seasons map[string]int // by folder
	rights  map[string]int // how many right names each holds
	inUse   map[int]string // by season
}

func (n *namer) seasonFolders() seasonFolders {
	s := seasonFolders{seasons: map[string]int{}, rights: map[string]int{}, inUse: map[int]string{}}
	for _, e := range n.tree.Top().Entries {
		if dir := e.Name + "/"; n.tree.Folders[dir] != nil {
			if f := medianame.ParseFolder(e.Name); f.IsSeason && f.Title == "" && f.Section == 0 {
				s.seasons[dir] = f.Season
			}
		}
	}
	return s
}

// above returns the season's folder in or below which a video lies, or "".
func (s seasonFolders) above(it *identify.Item) (dir string, season int) {
	dir = it.Dir[:strings.IndexByte(it.Dir, '/')+1]
	season, ok := s.seasons[dir]
	if !ok || it.Incoming {
		return "", 0
	}
	return dir, season
}

// use counts a video towards its season's folder, if it lies in one.
func (s seasonFolders) use(it *identify.Item) {
	dir, season := s.above(it)
	if dir == "" || season != identify.SeasonOf(it.Episode) {
		return
	}
	s.rights[dir]++
	if other := s.inUse[season]; s.rights[dir] > s.rights[other] {
		s.inUse[season] = dir
	}
}

// useAll also takes the folders that hold no right name, so that filing makes no second one.
func (s seasonFolders) useAll() {
	for dir, season := range s.seasons {
		if other := s.inUse[season]; other == "" || s.rights[other] == 0 && dir < other {
			s.inUse[season] = dir
		}
	}
}
