package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// A filing is a library of shows with one episode each, and some downloads of their next.
type filing struct {
	tv, downloads string
	files         []rename // from downloads, to tv
}

func (b *bench) newFiling(shows, downloads int) filing {
	var library []string
	var videos []rename
	for i := range shows {
		show := showName(i)
		library = append(library, fmt.Sprintf("TV/%s/Season 01/%[1]s - S01E01.mkv", show))
		if i < downloads {
			release := strings.ReplaceAll(show, " ", ".") + ".S01E02.1080p.WEB.x264-GRP"
			videos = append(videos, rename{release + "/" + release + ".mkv", fmt.Sprintf("%s/Season 01/%[1]s - S01E02.mkv", show)})
		}
	}
	dir := b.plant(library)
	f := filing{filepath.Join(dir, "TV"), filepath.Join(dir, "Downloads"), withSubtitles(videos)}
	b.download(f)
	return f
}

func (b *bench) download(f filing) {
	b.write(f.downloads, sources(f.files), func(file string) []byte { return []byte(file) })
}

// checkAndReset checks that every download was filed, and takes it out of the library.
func (b *bench) checkAndReset(who string, f filing) {
	for _, r := range f.files {
		data, _ := os.ReadFile(filepath.Join(f.tv, r.To))
		expect(string(data) == r.From, "%s did not file %q", who, r.From)
		must(os.Remove(filepath.Join(f.tv, r.To)))
	}
	b.download(f)
}

func fileDownloads(mode string) func(*bench, int) contestant {
	return func(b *bench, n int) contestant {
		f := b.newFiling(n, n)
		return func() time.Duration {
			_, took := b.smmctl("file", b.tempDir(), "-tv", f.tv, "-mode", mode, "-settle", "0", "-apply", f.downloads)
			b.checkAndReset("smmctl file", f)
			return took
		}
	}
}

func fileOverMCP(b *bench, n int) contestant {
	f := b.newFiling(n, n)
	return func() time.Duration {
		c := b.connect(b.programs.smmMCP, "-state", b.tempDir(), "-settle", "0", f.tv, f.downloads)
		defer c.stop()
		b.settle()
		suggested := c.call("suggest-filing", params{From: f.downloads, TVFolder: f.tv})
		took := suggested.took + c.end(suggested.TaskID)
		b.checkAndReset("end-rename-task", f)
		return took
	}
}
