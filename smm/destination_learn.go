package smm

import (
	"cmp"
	"strings"

	"github.com/folderkit/folderkit/smm/disk"
	"github.com/folderkit/folderkit/smm/internal/identify"
	"github.com/folderkit/folderkit/smm/internal/scan"
	"github.com/folderkit/folderkit/smm/medianame"
)

// maxGlances is how many folders that were never recognized are looked into before a new
// one is made. In a larger library only their names count, so that filing stays quick.
const maxGlances = 100

// learn adds what is stored of a folder or, if that is nothing, what a glance shows.
func (d *destinations) learn(dest *destination) {
	if dest.isNew || dest.known.Folder != "" {
		return
	}
	if dest.recognized {
		dest.known, _ = d.stored(dest.dir) // a failing store shows when the folder is planned
	}
	dest.known.Folder = dest.dir
	if dest.known.Type == d.kind {
		dest.ids = dest.ids.Or(dest.known.IDs)
		dest.aliases = append(dest.aliases, dest.known.Aliases...)
	}
	if !dest.recognized || dest.known.Type == Movies {
		d.glance(dest)
	}
}

// glance notes what a tvshow.nfo says, and the title that a folder's first video goes by.
// If the folder only groups others, such as "Kids", those become destinations.
func (d *destinations) glance(dest *destination) {
	video, described := firstVideo(d.view, dest.dir, sampledDepth)
	if described && d.kind == TVShow {
		nfo := scan.Empty(d.view, dest.dir).ReadNFO("tvshow.nfo")
		dest.aliases = append(dest.aliases, nfo.Title, nfo.Original)
		dest.year, dest.ids = cmp.Or(dest.year, nfo.Year), dest.ids.Or(nfo.IDs)
	}
	e, film := readLoose(video, dest.title)
	title := film.Title
	if d.kind == TVShow && isEpisodeName(e) {
		title = e.Show
	}
	sub, _, nested := strings.Cut(video, "/")
	name := medianame.ParseFolder(sub)
	mayGroup := nested && !name.IsSeason && !name.Release
	if mayGroup && (medianame.SameTitle(title, name.Title) || d.holdsShows(dest.dir)) {
		d.addGrouped(dest.dir)
	} else if d.kind == TVShow && title != "" && film.Title == "" {
		dest.glimpsed = title
	}
	if dest.year == 0 {
		d.addLooseFilms(dest.dir)
	}
}

// holdsShows reports whether tidying would take a folder for a library of its own.
func (d *destinations) holdsShows(dir string) bool {
	c, err := takeCensus(d.view, dir)
	return err == nil && c.isLibrary()
}

// examine reads a whole folder that a download may go to. Its files and .nfo may give the
// year or ID that its name lacks. The title that most of its videos go by is an alias.
func (d *destinations) examine(dest *destination) {
	if dest.examined || dest.isNew {
		return
	}
	dest.examined = true
	d.learn(dest)
	f, err := readFolder(d.ctx, d.newView(), dest.dir, nil)
	if err != nil {
		return // it shows when the folder is planned
	}
	m, err := f.recognize(Hints{}, dest.known)
	if err == nil && m.Type == d.kind {
		dest.year, dest.ids = cmp.Or(dest.year, m.Year), dest.ids.Or(m.IDs)
	}
	dest.groups = err == nil && d.kind == Movie && m.Type == Movies
	if dest.glimpsed == "" {
		return
	}
	items, goBy := identify.Loose(f.tree), 0
	for _, item := range items {
		if medianame.SameTitle(item.Title, dest.glimpsed) {
			goBy++
		}
	}
	if 2*goBy > len(items) {
		dest.aliases = append(dest.aliases, dest.glimpsed)
	}
}

func (d *destinations) addGrouped(group string) {
	entries, _ := d.view.Entries(group)
	for _, e := range entries {
		dir := disk.Join(group, e.Name)
		if e.Kind == Folder && !isUnlisted(e.Name) && d.byDir[disk.Fold(dir)] == nil {
			d.addNamed(dir)
		}
	}
}

// widen learns all that it can of every folder, before a new one is made beside them.
func (d *destinations) widen() {
	if d.widened {
		return
	}
	d.widened = true
	// A glance into a group adds the folders in it, which may go by other titles too.
	for done, glances := 0, maxGlances; done < len(d.all); {
		batch := d.all[done:]
		done += len(batch)
		glances -= d.learnAll(batch, glances)
	}
}

// learnAll returns how many folders needed a glance. If they are too many, none gets one.
func (d *destinations) learnAll(batch []*destination, glances int) int {
	var unknown []*destination
	for _, dest := range batch {
		if dest.recognized {
			d.learn(dest)
		} else if !dest.isNew && (d.kind == TVShow || dest.year == 0) {
			unknown = append(unknown, dest)
		}
	}
	if len(unknown) > glances {
		return 0
	}
	d.view.Preload(mapped(unknown, func(dest *destination) string { return dest.dir }))
	d.view.Preload(d.firstSubfolders(unknown))
	for _, dest := range unknown {
		d.learn(dest)
	}
	return len(unknown)
}

// firstSubfolders returns the folders that glances are likely to enter.
func (d *destinations) firstSubfolders(of []*destination) (dirs []string) {
	for _, dest := range of {
		entries, _ := d.view.Entries(dest.dir)
		if _, folders := videoAndFolders(entries); len(folders) > 0 {
			dirs = append(dirs, disk.Join(dest.dir, folders[0]))
		}
	}
	return dirs
}
