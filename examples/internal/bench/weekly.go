package main

import (
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"
)

// episodesInShow is two seasons of 25.
const episodesInShow = 50

// weeklyJobs time tidying a whole library and filing downloads, beside the least
// that each must do.
func weeklyJobs(s scale) []job {
	shows := s.of(500)
	size := fmt.Sprintf("%s episodes with subtitles in %s shows", commas(shows*episodesInShow), commas(shows))
	return []job{
		{"Preview a library by its root, " + size, func(b *bench) { previewLibrary(b, shows, byRoot) }},
		{"Preview that library by its shows", func(b *bench) { previewLibrary(b, shows, byShows) }},
		{"Apply it as one task", func(b *bench) { applyLibrary(b, shows) }},
		{"Find nothing to do in it", func(b *bench) { tidyLibraryAgain(b, shows) }},
		{fmt.Sprintf("Copy a download of %s MB to another disk", commas(s.of(4000))), func(b *bench) { copyDownload(b, int64(s.of(4000))*1e6) }},
		{fmt.Sprintf("A library of %s episodes with subtitles as one task", commas(s.of(2000)*episodesInShow)), func(b *bench) { libraryMemory(b, s.of(2000)) }},
		{fmt.Sprintf("What a model reads to tidy %s shows", commas(s.of(150))), func(b *bench) { modelsReading(b, s.of(150)) }},
		growing("recognize, suggest and end, a library of %s shows of 50 episodes", s.of(50), linear, libraryOverMCP),
		growing("smmctl undo -last, a library of %s shows of 50 episodes", s.of(50), linear, undoLibrary),
		growing("smmctl report, %s shows of 50 episodes", s.of(50), linear, reportLibrary),
		growing("smmctl tidy -catalog, cached, %s shows of 50 episodes", s.of(50), linear, tidyWithCatalog),
		growing("smmctl file -apply, linking %s downloads with subtitles", s.of(100), linear, fileDownloads("link")),
		growing("smmctl file -apply, moving %s downloads with subtitles", s.of(100), linear, fileDownloads("move")),
		growing("smmctl file -apply, copying %s downloads with subtitles", s.of(100), linear, fileDownloads("copy")),
		growing("suggest-filing and end, %s downloads with subtitles", s.of(100), linear, fileOverMCP),
	}
}

// messyLibrary returns the renames that tidy a library whose files have release
// names.
func messyLibrary(shows int) []rename {
	var videos []rename
	for i := range shows {
		show, dotted := showName(i), strings.ReplaceAll(showName(i), " ", ".")
		for n := range episodesInShow {
			season, episode := n/25+1, n%25+1
			videos = append(videos, rename{
				From: fmt.Sprintf("%s/Season %02d/%s.S%02[2]dE%02[4]d.1080p.WEB.x264-GRP.mkv", show, season, dotted, episode),
				To:   fmt.Sprintf("%s/Season %02d/%[1]s - S%02[2]dE%02[3]d.mkv", show, season, episode),
			})
		}
	}
	return withSubtitles(videos)
}

func (b *bench) newLibrary(renames []rename) tree { return b.newTreeNamed("TV", renames) }

func tidied(renames []rename) []rename {
	for i := range renames {
		renames[i].From = renames[i].To
	}
	return renames
}

func byRoot(t tree, _ int) []string { return []string{t.dir} }

func byShows(t tree, shows int) (folders []string) {
	for i := range shows {
		folders = append(folders, t.abs(showName(i)))
	}
	return folders
}

func (b *bench) smmctl(command, state string, args ...string) (string, time.Duration) {
	return b.execute(b.dir, b.programs.smmctl, slices.Concat([]string{command, "-state", state}, args)...)
}

func (b *bench) fd(dir string, want []string) contestant {
	return ifInstalled(b.programs.fd, func() contestant {
		return func() time.Duration {
			out, took := b.execute(dir, b.programs.fd, "--unrestricted", "--type=file", "--color=never", "--path-separator=/")
			expectFiles("fd", strings.Split(strings.TrimSuffix(out, "\n"), "\n"), want)
			return took
		}
	})
}

// expectProposed checks that a preview names each video's new name, in order.
func expectProposed(out string, renames []rename) {
	for _, r := range renames {
		if path.Ext(r.To) == ".mkv" {
			var found bool
			_, out, found = strings.Cut(out, strings.TrimSuffix(path.Base(r.To), ".mkv"))
			expect(found, "smmctl tidy did not propose %q", r.To)
		}
	}
}

func previewLibrary(b *bench, shows int, folders func(tree, int) []string) {
	t := b.newLibrary(messyLibrary(shows))
	took := b.race(func() time.Duration {
		out, took := b.smmctl("tidy", b.tempDir(), folders(t, shows)...)
		expectProposed(out, t.renames)
		return took
	}, b.fd(t.dir, sources(t.renames)))
	t.expectUnchanged("smmctl tidy")
	b.compareCost(took[0], "fd", took[1], target{6, 4})
}

func applyLibrary(b *bench, shows int) {
	t := b.newLibrary(messyLibrary(shows))
	took := b.race(func() time.Duration {
		_, took := b.smmctl("tidy", b.tempDir(), "-apply", t.dir)
		t.checkAndRestore("smmctl tidy -apply")
		return took
	}, b.bareRenames(t, syncWholeDisk))
	b.compareCost(took[0], "bare renames and one sync", took[1], target{3, 2})
}

func tidyLibraryAgain(b *bench, shows int) {
	t, state := b.newLibrary(messyLibrary(shows)), b.tempDir()
	b.smmctl("tidy", state, "-apply", t.dir)
	t.expectRenamed("smmctl tidy -apply")
	took := b.race(func() time.Duration {
		_, took := b.smmctl("tidy", state, "-apply", t.dir)
		return took
	}, b.fd(t.dir, sources(tidied(slices.Clone(t.renames)))))
	t.expectRenamed("a second smmctl tidy -apply")
	b.compareCost(took[0], "fd", took[1], target{4, 3})
}

// copyDownload copies from memory, which is the one second disk that every Linux has.
func copyDownload(b *bench, size int64) {
	if runtime.GOOS != "linux" {
		b.compareCost(0, "cp and sync", 0, target{1.2, 1})
		return
	}
	downloads := get(os.MkdirTemp("/dev/shm", "folderkit-bench-"))
	b.Cleanup(func() { _ = os.RemoveAll(downloads) })
	video := get(os.Create(filepath.Join(downloads, "Tide.1999.2160p.mkv")))
	get(io.CopyN(video, rand.NewChaCha8([32]byte{}), size))
	must(video.Close())
	copyInto := func(run func(films string) time.Duration) contestant {
		return func() time.Duration {
			films := b.tempDir()
			defer os.RemoveAll(films)
			must(os.Mkdir(filepath.Join(films, "Tide (1999)"), 0o755))
			took := run(films)
			info, err := os.Stat(filepath.Join(films, "Tide (1999)", "Tide (1999).mkv"))
			expect(err == nil && info.Size() == size, "the copy is not whole: %v", err)
			return took
		}
	}
	took := b.race(copyInto(func(films string) time.Duration {
		_, took := b.smmctl("file", b.tempDir(), "-movies", films, "-mode", "copy", "-settle", "0", "-apply", downloads)
		return took
	}), copyInto(func(films string) time.Duration {
		_, took := b.execute(films, "sh", "-c", `cp "$0" "$1" && sync "$1"`, video.Name(), "Tide (1999)/Tide (1999).mkv")
		return took
	}))
	b.compareCost(took[0], "cp and sync", took[1], target{1.2, 1})
}

func libraryMemory(b *bench, shows int) {
	t := b.newLibrary(messyLibrary(shows))
	terminal := b.peakOf(b.programs.smmctl, "tidy", "-state", b.tempDir(), "-apply", t.dir)
	t.checkAndRestore("smmctl tidy -apply")
	c := b.serve(t.dir)
	c.tidy(t)
	addAmount(b, "peak memory of smmctl", terminal, 400e6, 200e6)
	addAmount(b, "peak memory of smm-mcp", peakMemory(c.cmd.Process.Pid), 400e6, 200e6)
}

// tidy makes the three calls that tidy a library, and checks and restores the tree.
func (c *client) tidy(t tree) []reply {
	recognized := c.call("recognize-folder", params{Path: t.dir})
	suggested := c.call("suggest-renames", params{MediaFolderPath: t.dir})
	ended := c.call("end-rename-task", params{TaskID: suggested.TaskID})
	t.checkAndRestore("end-rename-task")
	return []reply{recognized, suggested, ended}
}

func modelsReading(b *bench, shows int) {
	t := b.newLibrary(messyLibrary(shows))
	c := b.serve(t.dir)
	var read textSize
	for _, r := range c.tidy(t) {
		expect(r.Next == "", "there is a further page")
		read += textSize(max(len(r.text), len(r.StructuredContent))) // a client shows one of the two
	}
	addAmount(b, "the results of its three calls", read, 40e3, 0)
	c.expectTools()
	addAmount(b, "the tool list, output schemas included", textSize(len(c.line)), 0, 0)
}

func libraryOverMCP(b *bench, shows int) contestant {
	t := b.newLibrary(messyLibrary(shows))
	return func() (took time.Duration) {
		c := b.serve(t.dir)
		defer c.stop()
		b.settle()
		for _, r := range c.tidy(t) {
			took += r.took
		}
		return took
	}
}

func undoLibrary(b *bench, shows int) contestant {
	t := b.newLibrary(messyLibrary(shows))
	return func() time.Duration {
		state := b.tempDir()
		b.smmctl("tidy", state, "-apply", t.dir)
		t.expectRenamed("smmctl tidy -apply")
		_, took := b.smmctl("undo", state, "-last")
		t.expectUnchanged("smmctl undo -last")
		return took
	}
}

func reportLibrary(b *bench, shows int) contestant {
	t := b.newLibrary(slices.DeleteFunc(tidied(messyLibrary(shows)), func(r rename) bool { return strings.Contains(r.To, "S01E07") }))
	return func() time.Duration {
		out, took := b.smmctl("report", b.tempDir(), t.dir)
		expect(strings.Count(out, "S01E07") == shows, "smmctl report found %d gaps of %d", strings.Count(out, "S01E07"), shows)
		return took
	}
}
