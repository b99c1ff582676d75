package smm

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/folderkit/folderkit/smm/medianame"
)

// A Suggestion is the names that a folder's files should have.
type Suggestion struct {
	Renames    []Rename // sidecars are left to follow
	Sidecars   []Rename // those that will follow
	Skipped    []Skip
	Leftovers  []string // folders that lose their videos, and will hold only notes, samples and the like
	FolderName string   // for the folder itself, which may have it already; "" if there is none to give

	// Files are [Metadata.Files] as the folder is now, before any rename.
	Files []MediaFile
}

// Suggest works out names for a recognized folder's files, and stores nothing. It
// reads the folder afresh, so it sees files that m does not list.
//
// A video that it cannot name for certain, or that could not move together with its
// sidecars, is skipped. So the renames make a task with no conflict, after which
// there is nothing more to suggest.
//
// With the zero scheme, names that are right in any scheme stay, and the rest follow
// the one that the folder shows, or else Plex's.
func (l *Library) Suggest(ctx context.Context, m Metadata, scheme medianame.Scheme) (Suggestion, error) {
	scheme, err := medianame.ParseScheme(string(scheme))
	if err != nil {
		return Suggestion{}, fmt.Errorf("%w: %w", ErrInvalidInput, err)
	}
	s, err := l.survey(ctx, m.Folder)
	if err != nil {
		return Suggestion{}, err
	}
	n := naming{scheme: scheme}
	if scheme == "" {
		n = naming{scheme: s.shownScheme(), others: medianame.Schemes()}
	}
	var suggestion Suggestion
	switch m.Type {
	case TVShow:
		s.readEpisodes(m)
		suggestion.FolderName = s.folderName(m, n, s.skipOthers(m))
		s.matchSubtitles(m.Type)
		s.nameEpisodes(m, n)
	case Movie:
		s.readFilms(s.context)
		suggestion.FolderName = s.folderName(m, n, s.skipOthers(m) || s.disputed() != nil)
		s.matchSubtitles(m.Type)
		s.nameFilm(m, n)
	case Movies:
		s.readFilms("")
		s.matchSubtitles(m.Type)
		s.nameLooseFilms(n)
	case Music:
		for _, v := range s.videos {
			v.skip = "it is in a folder of music, where nothing is renamed"
		}
	default:
		return Suggestion{}, &Error{Kind: ErrNotRecognized, Subject: m.Folder, Advice: "its type is not known; recognize it first"}
	}
	suggestion.Renames = s.settle()
	suggestion.Skipped, suggestion.Files = s.skipped(), s.mediaFiles(m)
	return suggestion, ctx.Err()
}

// A naming is the scheme for new names, and others in which a name may stay.
type naming struct {
	scheme medianame.Scheme
	others []medianame.Scheme
}

// only saves trying the other schemes for a name in which they do not differ.
func (n naming) only(differ bool) naming {
	if !differ {
		n.others = nil
	}
	return n
}

// choose returns current if it is right already, and otherwise the scheme's name.
func (n naming) choose(current string, write func(medianame.Scheme) (string, error)) (string, error) {
	// Some disks store every name decomposed, whatever they are given.
	composed := norm.NFC.String(current)
	name, err := write(n.scheme)
	if err == nil && name == composed || slices.ContainsFunc(n.others, func(s medianame.Scheme) bool {
		other, err := write(s)
		return err == nil && other == composed
	}) {
		return current, nil
	}
	return name, err
}

// shownScheme returns the scheme of the folder's name or, failing that, of most of
// the names in it.
func (s *survey) shownScheme() medianame.Scheme {
	if scheme := medianame.SchemeOf(s.dir); scheme != "" {
		return scheme
	}
	votes := map[medianame.Scheme]int{}
	for dir := range s.folders {
		votes[medianame.SchemeOf(dir)]++
	}
	for _, v := range s.videos {
		if strings.Contains(v.stem, " ") { // no scheme writes a name without one
			votes[medianame.SchemeOf(v.files[0].Name)]++
		}
	}
	return slices.MaxFunc(medianame.Schemes(), func(a, b medianame.Scheme) int { return cmp.Compare(votes[a], votes[b]) })
}

func (s *survey) folderName(m Metadata, n naming, inDoubt bool) string {
	if inDoubt || isHeap(s.name.Title) && s.name.Year == 0 && m.Given.Title == "" {
		return ""
	}
	if s.season != NoSeason && m.Type == TVShow {
		return n.scheme.SeasonFolder(s.season)
	}
	f := medianame.Folder{Title: m.Title, Year: m.Year, IDs: m.IDs}
	// A name holds one ID, and the one that it has is as good as any other.
	if own := s.name.IDs; own != (IDs{}) && firstIDs(own, m.IDs) == m.IDs {
		f.IDs = own
	}
	name, _ := n.folder(filepath.Base(s.dir), f)
	return name
}

// folder is choose for a show's or a film's folder. Plex lets an edition have a
// folder of its own, which is not to be merged with the film's.
func (n naming) folder(current string, f medianame.Folder) (string, error) {
	return n.choose(current, func(s medianame.Scheme) (string, error) {
		name, err := s.FolderName(f)
		if before, rest, ok := strings.Cut(current, " {edition-"); ok && s == medianame.Plex {
			if _, after, _ := strings.Cut(rest, "}"); before+after == name {
				return current, err
			}
		}
		return name, err
	})
}

// tellApart returns the videos that need their version in their name, because others
// are the same episode or film. Those that no version tells apart are skipped.
func tellApart(videos []*video, identify func(*video) (what, version string)) (labelled map[*video]bool) {
	type identity struct{ dir, what, version string }
	identities := make([]identity, len(videos))
	copies, first := make(map[identity]int, len(videos)), make(map[identity]*video, len(videos))
	for i, v := range videos {
		what, version := identify(v)
		id := identity{v.toDir, what, strings.ToLower(version)}
		identities[i] = id
		copies[identity{dir: id.dir, what: what}]++
		if other := first[id]; other == nil {
			first[id] = v
		} else {
			const same = "%s is also %s, and no version such as 1080p tells them apart; remove or rename one"
			v.skip, other.skip = fmt.Sprintf(same, Quote(other.path()), what), fmt.Sprintf(same, Quote(v.path()), what)
		}
	}
	labelled = map[*video]bool{}
	for i, id := range identities {
		if copies[identity{dir: id.dir, what: id.what}] > 1 {
			labelled[videos[i]] = true
		}
	}
	return labelled
}

func partOf(part int) string {
	if part == 0 {
		return ""
	}
	return fmt.Sprintf(", part %d", part)
}

// name sets the video's new stem, or says why it cannot have one.
func (v *video) name(n naming, write func(s medianame.Scheme, reserve int) (string, error)) {
	reserve := v.reserve()
	fitted := func(s medianame.Scheme) (string, error) { return write(s, reserve) }
	var err error
	// Loose subtitles need room only if the video moves, since otherwise they stay.
	if v.toStem, err = n.choose(v.stem, fitted); v.subtitles != nil && !v.inPlace() {
		for _, s := range v.subtitles {
			reserve = max(reserve, len(s.suffix))
		}
		v.toStem, err = n.choose(v.stem, fitted)
	}
	if err != nil {
		v.skip = cmp.Or(v.skip, "it "+err.Error())
	}
}

// reserve is the longest ending among the video's files and sidecars.
func (v *video) reserve() (n int) {
	for _, e := range v.files {
		n = max(n, len(path.Ext(e.Name)))
	}
	for _, s := range v.sidecars {
		n = max(n, len(s.Suffix))
	}
	return n
}

func (s *survey) skipped() []Skip {
	skipped := append(s.strandedSubtitles(), s.passed...)
	for _, dir := range s.unreadable {
		skipped = append(skipped, Skip{Path: strings.TrimSuffix(dir, "/"), Reason: "the folder cannot be read; check its permissions"})
	}
	for _, v := range s.videos {
		if v.skip == "" || v.inPlace() {
			continue
		}
		for _, e := range v.files {
			skipped = append(skipped, Skip{Path: v.dir + e.Name, Reason: v.skip})
		}
	}
	slices.SortFunc(skipped, func(a, b Skip) int { return strings.Compare(a.Path, b.Path) })
	return skipped
}
