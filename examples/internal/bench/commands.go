package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// commandJobs time the other two programs.
func commandJobs(s scale) []job {
	return []job{
		growing("smmctl tidy, %s shows of 10 episodes with sidecars", s.of(50), linear, tidyPreview),
		growing("smmctl tidy -apply, %s shows of 10 episodes with sidecars", s.of(50), linear, tidyApply),
		growing("list_folders, a Maildir of %s folders", s.of(500), linear, listMail(false)),
		growing("list_folders with counts, a Maildir of %s folders", s.of(500), linear, listMail(true)),
	}
}

// downloads returns the files of some shows as they were downloaded. Each To
// holds only what any good name for the file must.
func downloads(shows, each int) []rename {
	var files []rename
	for i := range shows {
		show := showName(i)
		for episode := 1; episode <= each; episode++ {
			files = append(files, rename{
				From: fmt.Sprintf("%s/%s.S01E%02d.1080p.WEB.mkv", show, strings.ReplaceAll(show, " ", "."), episode),
				To:   fmt.Sprintf("%s/Season 01/%[1]s - S01E%02d.mkv", show, episode),
			})
		}
	}
	return files
}

// tidy runs smmctl tidy on a tree of n shows, with no history.
func (b *bench) tidy(t tree, n int, flags ...string) (string, time.Duration) {
	args := append([]string{"tidy", "-state", b.tempDir(), "-naming", "jellyfin"}, flags...)
	for i := range n {
		args = append(args, showName(i))
	}
	return b.execute(t.dir, b.programs.smmctl, args...)
}

func tidyPreview(b *bench, n int) contestant {
	videos := downloads(n, 10)
	t := b.newTree(withSubtitles(videos))
	return func() time.Duration {
		out, took := b.tidy(t, n)
		t.expectUnchanged("smmctl tidy")
		expectProposed(out, videos)
		return took
	}
}

func tidyApply(b *bench, n int) contestant {
	t := b.newTree(withSubtitles(downloads(n, 10)))
	return func() time.Duration {
		_, took := b.tidy(t, n, "-apply")
		t.checkAndRestore("smmctl tidy -apply")
		return took
	}
}

// listMail lists a Maildir++ of n folders, ten to a parent, with two messages each.
func listMail(counts bool) func(*bench, int) contestant {
	return func(b *bench, n int) contestant {
		folders := []string{"."}
		for i := range n - 1 {
			folder := fmt.Sprintf(".Project %04d", i/10)
			if i%10 > 0 {
				folder += fmt.Sprintf(".Topic %d", i%10)
			}
			folders = append(folders, folder)
		}
		var messages []string
		for _, folder := range folders {
			messages = append(messages, folder+"/cur/1700000000.M1.host", folder+"/new/1700000001.M2.host")
		}
		dir := b.plant(messages)
		for _, folder := range folders {
			must(os.Mkdir(filepath.Join(dir, folder, "tmp"), 0o755))
		}
		config := filepath.Join(b.tempDir(), "mail.toml")
		must(os.WriteFile(config, fmt.Appendf(nil, "[[account]]\nkind = \"maildir\"\naddress = \"me@home.example\"\npath = %q\n", dir), 0o600))

		c := b.connect(b.programs.mailMCP, "-config", config)
		return func() time.Duration {
			b.settle()
			r := c.call("list_folders", params{IncludeCounts: counts})
			expect(len(r.Folders) == n, "list_folders gave %d folders of %d", len(r.Folders), n)
			for _, f := range r.Folders {
				expect(!counts || f.Count == 2, "list_folders counted %d messages of 2", f.Count)
			}
			return r.took
		}
	}
}
