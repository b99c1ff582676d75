package smm

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/folderkit/folderkit/smm/disk"
	"github.com/folderkit/folderkit/smm/medianame"
)

// sendTo sets a video's new folder, spelled as the disk has it if it exists.
func (s *survey) sendTo(v *video, parent, name string) {
	e, err := s.view.Find(s.abs(parent), name)
	v.toDir = parent + cmp.Or(e.Name, name) + "/"
	if _, read := s.folders[v.toDir]; err != nil || e.Kind != 0 && !read {
		v.skip = fmt.Sprintf("it belongs in %s, which is taken by something other than a folder that can be read", Quote(parent+name))
	}
}

func (v *video) inPlace() bool { return v.toDir == v.dir && v.toStem == v.stem }

func (v *video) moving() bool { return v.skip == "" && !v.inPlace() }

// A step is one file's part in a suggestion.
type step struct {
	Rename
	kind Kind
}

// steps returns the renames that a task has to name, and then those of the sidecars.
func (v *video) steps() []step {
	steps := make([]step, 0, len(v.files)+len(v.sidecars))
	for _, e := range v.files {
		steps = append(steps, step{Rename{v.dir + e.Name, v.toDir + v.toStem + path.Ext(e.Name)}, e.Kind})
	}
	for _, s := range v.subtitles {
		steps = append(steps, step{Rename{s.dir + s.Name, v.toDir + v.toStem + s.suffix}, s.Kind})
	}
	for _, s := range v.sidecars {
		steps = append(steps, step{Rename{v.dir + s.Name, v.toDir + v.toStem + s.Suffix}, s.Kind})
	}
	return steps
}

// A settlement decides which of the wanted renames can all be done. It takes names
// that differ only in case for one on every disk, since libraries get copied and shared.
type settlement struct {
	*survey
	targets map[string]string   // of each link, as written
	linked  map[string]string   // absolute paths that links lead to, to such a link
	devices map[string]uint64   // by folder
	indexed map[string]bool     // the folders that are in present
	present map[string][]string // what is on the disk, by folded path
	leaving map[string]*video   // by path
	wanted  map[string]*video   // by folded path
}

// settle skips the videos that cannot move, and returns the renames of the rest.
func (s *survey) settle() []Rename {
	t := &settlement{
		survey: s, devices: map[string]uint64{}, indexed: map[string]bool{}, present: map[string][]string{},
		leaving: map[string]*video{}, wanted: map[string]*video{},
	}
	steps := make([][]step, len(s.videos))
	for i, v := range s.videos {
		if v.moving() {
			steps[i] = v.steps()
			t.admit(v, steps[i])
		}
	}
	waiting := map[*video][]*video{} // for a name that the video gives up
	for i, v := range s.videos {
		if v.moving() {
			t.index(v.toDir)
			for _, st := range steps[i] {
				t.want(v, st.To, waiting)
			}
			t.checkInheritance(v, waiting)
		}
	}
	// A video that stays holds up those that wanted its names, and so on down a chain.
	stay := slices.DeleteFunc(slices.Clone(s.videos), (*video).moving)
	for i := 0; i < len(stay); i++ {
		for _, v := range waiting[stay[i]] {
			if v.moving() {
				v.skip = fmt.Sprintf("its new name is held by %s, which stays", Quote(stay[i].path()))
				stay = append(stay, v)
			}
		}
	}
	var renames []Rename
	for i, v := range s.videos {
		if v.moving() {
			for _, st := range steps[i][:len(v.files)+len(v.subtitles)] {
				renames = append(renames, st.Rename)
			}
			renames = append(renames, t.carryArtwork(v)...)
		}
	}
	slices.SortFunc(renames, func(a, b Rename) int { return strings.Compare(a.From, b.From) })
	return renames
}

// admit skips a video whose move would do harm even if its new names were free.
func (t *settlement) admit(v *video, steps []step) {
	if slices.ContainsFunc(v.files, func(e Entry) bool { return disk.Stem(e.Name) != v.stem }) {
		v.skip = "another video's name differs from its own only in letter case; remove or rename one"
	}
	for _, st := range steps {
		v.skip = cmp.Or(v.skip, t.harm(st))
		t.leaving[st.From] = v
	}
}

func (t *settlement) harm(st step) string {
	t.readLinks()
	fromDir, _ := path.Split(st.From)
	toDir, name := path.Split(st.To)
	if len(t.linked) > 0 && t.linked[t.abs(st.From)] != "" {
		return fmt.Sprintf("the link %s leads to %s, and would break", Quote(t.linked[t.abs(st.From)]), Quote(st.From))
	}
	if disk.CheckName(name) != nil {
		return fmt.Sprintf("%s would need a name that this system does not allow", Quote(st.From))
	}
	if fromDir == toDir {
		return ""
	}
	if target := t.targets[st.From]; st.kind == Link && !filepath.IsAbs(target) && filepath.Join(t.abs(fromDir), target) != filepath.Join(t.abs(toDir), target) {
		return fmt.Sprintf("%s is a relative link, which would point at nothing from %s", Quote(st.From), Quote(toDir))
	}
	if a, b := t.device(fromDir), t.device(toDir); a != b && a != 0 && b != 0 {
		return fmt.Sprintf("it belongs in %s, which is on another disk, and files are never copied", Quote(toDir))
	}
	return ""
}

// readLinks waits until something is to move, which in a tidy folder is never.
func (t *settlement) readLinks() {
	if t.targets != nil {
		return
	}
	t.targets, t.linked = map[string]string{}, map[string]string{}
	for _, link := range t.links {
		target, _ := t.view.FS().Readlink(t.abs(link))
		if t.targets[link] = target; !filepath.IsAbs(target) {
			target = filepath.Join(filepath.Dir(t.abs(link)), target)
		}
		t.linked[filepath.Clean(target)] = link
	}
}

// device is that of a folder or, if it is still to be made, of its parent. It is 0
// if it cannot be told.
func (t *settlement) device(dir string) uint64 {
	if _, exists := t.folders[dir]; !exists {
		dir, _ = path.Split(strings.TrimSuffix(dir, "/"))
	}
	device, ok := t.devices[dir]
	if !ok {
		info, _ := t.view.FS().Stat(t.abs(dir))
		device, t.devices[dir] = info.Device, info.Device
	}
	return device
}

func (t *settlement) index(dir string) {
	if t.indexed[dir] {
		return
	}
	t.indexed[dir] = true
	for _, e := range t.folders[dir] {
		key := nameKey(dir + e.Name)
		t.present[key] = append(t.present[key], dir+e.Name)
	}
}

// nameKey folds only the last name: the folder's is the disk's own spelling.
func nameKey(rel string) string {
	dir, name := path.Split(rel)
	return dir + disk.Fold(name)
}

// want claims a name for a video, or skips the video if it cannot have it.
func (t *settlement) want(v *video, to string, waiting map[*video][]*video) {
	key := nameKey(to)
	if other := t.wanted[key]; other != nil {
		v.skip = fmt.Sprintf("two files would both become %s; remove or rename one", Quote(to))
		other.skip = v.skip
	}
	t.wanted[key] = v
	for _, holder := range t.present[key] {
		if owner := t.leaving[holder]; owner == nil {
			v.skip = fmt.Sprintf("%s is in the way, and nothing is ever overwritten", Quote(holder))
		} else if owner != v {
			waiting[owner] = append(waiting[owner], v)
		}
	}
}

// checkInheritance skips a video whose new name would make it the owner of an .nfo
// that was left there and describes something else. Media servers would believe it.
func (t *settlement) checkInheritance(v *video, waiting map[*video][]*video) {
	for _, left := range t.present[nameKey(v.toDir+v.toStem+".nfo")] {
		if owner := t.leaving[left]; owner != nil {
			waiting[owner] = append(waiting[owner], v)
			continue
		}
		data, _ := t.view.FS().ReadFile(t.abs(left), maxNFO)
		if n := parseNFO(data); v.skip == "" && !n.fits(v) {
			v.skip = fmt.Sprintf("%s would become its .nfo, and says something else; remove or rename that", Quote(left))
		}
	}
}

// fits reports whether the video would get the same name if this were its .nfo.
func (n *nfo) fits(v *video) bool {
	if v.film.Title != "" && n.kind == Movie && n.title != "" {
		return medianame.Key(n.title) == medianame.Key(v.film.Title) && cmp.Or(n.year, v.film.Year) == v.film.Year
	}
	season, episodes := n.numbers()
	title := joinTitles(n.episodes)
	return v.film.Title != "" || (episodes == nil || season == v.episode.Season && slices.Equal(episodes, v.episode.Episodes)) && (title == "" || title == v.episode.Title)
}

// carryArtwork returns the renames that take the pictures and .nfo files of a video's
// old folder to its new one. One whose name is taken there stays.
func (t *settlement) carryArtwork(v *video) (renames []Rename) {
	if v.home == "" || v.home == v.toDir {
		return nil
	}
	for _, e := range t.artwork[v.home] {
		st := step{Rename{v.home + e.Name, v.toDir + e.Name}, e.Kind}
		key := nameKey(st.To)
		// What is named after a video that has gone is not the folder's.
		named := medianame.ParseEpisode(e.Name, "")
		orphan := isNumbered(named) || named.Date != "" || disk.Fold(e.Name) == disk.Fold(v.toStem+".nfo")
		first, _, _ := strings.Cut(e.Name, "/") // "extrafanart" is not merged with one that is there
		if t.wanted[key] == nil && t.present[nameKey(v.toDir+first)] == nil && !orphan && t.harm(st) == "" {
			t.wanted[key], renames = v, append(renames, st.Rename)
		}
	}
	delete(t.artwork, v.home)
	return renames
}
