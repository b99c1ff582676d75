package main

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"
)

// libraryFiles returns the n paths of a tidy library, sorted: shows of five
// seasons, each with twenty episodes and their subtitles.
func libraryFiles(n int) []string {
	files := make([]string, n)
	for i := range files {
		show, season, episode := i/200+1, i/40%5+1, i/2%20+1
		files[i] = fmt.Sprintf("Show %05d (2004)/Season %02d/Show %05[1]d - S%02[2]dE%02[3]d - The Title%s",
			show, season, episode, [...]string{".en.srt", ".mkv"}[i%2])
	}
	return files
}

// plant makes empty files in a new folder, and returns it.
func (b *bench) plant(files []string) string {
	dir := b.tempDir()
	b.write(dir, files, func(string) []byte { return nil })
	return dir
}

func (b *bench) write(dir string, files []string, content func(file string) []byte) {
	var g errgroup.Group
	g.SetLimit(runtime.NumCPU())
	for chunk := range slices.Chunk(files, 1000) {
		g.Go(func() error {
			made := ""
			for _, file := range chunk {
				if folder := path.Dir(file); folder != made {
					if err := os.MkdirAll(filepath.Join(dir, folder), 0o755); err != nil {
						return err
					}
					made = folder
				}
				if err := os.WriteFile(filepath.Join(dir, file), content(file), 0o644); err != nil {
					return err
				}
			}
			return nil
		})
		if b.ctx.Err() != nil {
			break
		}
	}
	must(g.Wait())
	must(b.ctx.Err())
}

// expectFiles checks a listing, in any order, against the sorted truth.
func expectFiles(who string, got, want []string) {
	slices.Sort(got)
	expectSorted(who, got, want)
}

func expectSorted(who string, got, want []string) {
	expect(len(got) == len(want), "%s listed %d files of %d", who, len(got), len(want))
	for i := range want {
		if got[i] != want[i] {
			expect(false, "%s listed %q in place of %q", who, got[i], want[i])
		}
	}
}

// A rename's paths are relative to its folder, with "/" between names.
type rename struct {
	From string `json:"from"`
	To   string `json:"to"`
}

// A layout says where a show's files lie before they are renamed.
type layout string

const (
	inPlace  layout = "in place"     // in their season folders
	fromFlat layout = "into seasons" // all in the show's own folder
)

const perSeason = 50

// episodes returns renames that tidy n downloaded episodes.
func episodes(n int, l layout) []rename {
	renames := make([]rename, n)
	for i := range renames {
		season, episode := i/perSeason+1, i%perSeason+1
		folder := fmt.Sprintf("Season %02d/", season)
		renames[i] = rename{
			From: fmt.Sprintf("the.show.s%02de%02d.1080p.web.mkv", season, episode),
			To:   folder + fmt.Sprintf("The Show - S%02dE%02d.mkv", season, episode),
		}
		if l == inPlace {
			renames[i].From = folder + renames[i].From
		}
	}
	return renames
}

// withSubtitles returns the renames of videos, and then those of their sidecars.
func withSubtitles(videos []rename) []rename {
	subtitle := func(video string) string { return video[:len(video)-len(".mkv")] + ".en.srt" }
	all := slices.Clone(videos)
	for _, r := range videos {
		all = append(all, rename{subtitle(r.From), subtitle(r.To)})
	}
	return all
}

func sources(renames []rename) []string {
	files := make([]string, len(renames))
	for i, r := range renames {
		files[i] = r.From
	}
	slices.Sort(files)
	return files
}

// A tree is a folder of files to rename. Each holds the path that it started
// with, so a check can tell which file has which name.
type tree struct {
	library string // the parent of dir
	dir     string
	renames []rename
}

func (b *bench) newTree(renames []rename) tree { return b.newTreeNamed("The Show", renames) }

func (b *bench) newTreeNamed(name string, renames []rename) tree {
	library := b.tempDir()
	t := tree{library, filepath.Join(library, name), renames}
	b.write(t.dir, sources(renames), func(file string) []byte { return []byte(file) })
	return t
}

func (t tree) abs(file string) string { return filepath.Join(t.dir, file) }

// locate returns each file's present path by its first one.
func (t tree) locate() map[string]string {
	now := make(map[string]string, len(t.renames))
	disk, files := os.DirFS(t.dir), 0
	must(fs.WalkDir(disk, ".", func(file string, d fs.DirEntry, err error) error {
		if err == nil && !d.IsDir() {
			now[string(get(fs.ReadFile(disk, file)))] = file
			files++
		}
		return err
	}))
	expect(files == len(t.renames) && len(now) == files, "%d files became %d, of which %d differ", len(t.renames), files, len(now))
	return now
}

func (t tree) expectRenamed(who string) {
	now := t.locate()
	for _, r := range t.renames {
		expect(now[r.From] == r.To, "%s left %q at %q, not %q", who, r.From, now[r.From], r.To)
	}
}

func (t tree) expectUnchanged(who string) {
	now := t.locate()
	for _, r := range t.renames {
		expect(now[r.From] == r.From, "%s left %q at %q", who, r.From, now[r.From])
	}
}

// checkAndRestore checks that every file is at its new name, and moves it back
// for the next run. The new names must not be among the old.
func (t tree) checkAndRestore(who string) {
	t.expectRenamed(who)
	for _, r := range t.renames {
		must(os.Rename(t.abs(r.To), t.abs(r.From)))
	}
	for _, folder := range t.newFolders() {
		must(os.Remove(t.abs(folder)))
	}
}

// newFolders returns the folders that the renames need made.
func (t tree) newFolders() []string {
	var folders []string
	for _, r := range t.renames {
		if folder := path.Dir(r.To); folder != path.Dir(r.From) {
			folders = append(folders, folder)
		}
	}
	slices.Sort(folders)
	return slices.Compact(folders)
}
