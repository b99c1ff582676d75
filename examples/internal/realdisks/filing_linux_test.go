package realdisks_test

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/folderkit/folderkit/smm/smmtest"
)

// A filing is a downloads folder and a library, with what each holds when it is filed.
type filing struct {
	*user
	downloads, tv             string
	downloaded, before, after tree
}

func newFiling(t *testing.T, downloadsDisk, tvDisk, contents string) filing {
	t.Helper()
	f := filing{
		user: newUser(t), downloads: filepath.Join(downloadsDisk, "downloads"), tv: filepath.Join(tvDisk, "tv"),
		downloaded: tree{
			"Harbour.S01E02.720p.mkv": contents + "2", "Harbour.S01E02.720p.en.srt": "subtitle",
			"Lantern.S01E01.720p-GRP/Lantern.S01E01.720p-GRP.mkv": contents + "1", "notes.txt": "stays",
		},
		before: tree{"Harbour/Season 01/Harbour - S01E01.mkv": "old"},
	}
	f.after = maps.Clone(f.before)
	maps.Copy(f.after, tree{
		"Harbour/Season 01/Harbour - S01E02.mkv": contents + "2", "Harbour/Season 01/Harbour - S01E02.en.srt": "subtitle",
		"Lantern/Season 01/Lantern - S01E01.mkv": contents + "1",
	})
	must(t, f.downloaded.Write(f.downloads))
	must(t, f.before.Write(f.tv))
	return f
}

func (f filing) args(mode string) []string {
	return []string{"-settle", "0", "-mode", mode, "-tv", f.tv, f.downloads}
}

func (f filing) applying(mode string) []string { return append([]string{"-apply"}, f.args(mode)...) }

func (f filing) isUntouched() {
	f.Helper()
	holds(f.T, f.downloads, f.downloaded)
	holds(f.T, f.tv, f.before)
}

func (f filing) fileAndUndo(mode string) {
	f.Helper()
	id := f.apply("file", f.args(mode)...)
	holds(f.T, f.tv, f.after)
	if mode == "move" {
		holds(f.T, f.downloads, tree{"notes.txt": "stays"})
	} else {
		holds(f.T, f.downloads, f.downloaded)
	}
	f.ok("undo", id)
	f.isUntouched()
}

// isRefused checks that nothing is filed, whether that is an error or a skip of each video.
func (f filing) isRefused(mode, phrase string) {
	f.Helper()
	if output, _ := f.start("file", f.applying(mode)...).wait(); !strings.Contains(output, phrase) {
		f.Errorf("-mode %s should be refused with %q; it printed:\n%s", mode, phrase, tail(output))
	}
	f.isUntouched()
}

func TestFilingWithinADisk(t *testing.T) {
	onEveryDisk(t, func(t *testing.T, dir string) {
		f := newFiling(t, dir, dir, "video")
		if strings.HasSuffix(t.Name(), "exFAT") {
			f.isRefused("link", "copy")
		} else {
			f.fileAndUndo("link")
		}
		f.fileAndUndo("move")
		f.fileAndUndo("copy")
	})
}

func TestFilingFromAnotherDisk(t *testing.T) {
	onEveryDisk(t, func(t *testing.T, dir string) {
		f := newFiling(t, tmpfs(t, "32m"), dir, strings.Repeat("video", 2<<20))
		f.isRefused("link", "copy")
		f.isRefused("move", "copy")
		f.fileAndUndo("copy")
	})
}

func TestCopyHasTheDownloadsTime(t *testing.T) {
	onEveryDisk(t, func(t *testing.T, dir string) {
		f := newFiling(t, newDir(t), dir, "video")
		then := time.Date(2020, 2, 4, 12, 0, 2, 0, time.UTC)
		must(t, os.Chtimes(filepath.Join(f.downloads, "Harbour.S01E02.720p.mkv"), then, then))
		f.apply("file", f.args("copy")...)
		info, err := os.Stat(filepath.Join(f.tv, "Harbour/Season 01/Harbour - S01E02.mkv"))
		must(t, err)
		if !info.ModTime().Equal(then) {
			t.Errorf("the copy's time is %v, want %v", info.ModTime(), then)
		}
	})
}

func TestUndoKeepsTheLastCopy(t *testing.T) {
	onEveryDisk(t, func(t *testing.T, dir string) {
		f := newFiling(t, dir, dir, "video")
		download := filepath.Join(f.downloads, "Harbour.S01E02.720p.mkv")
		if !strings.HasSuffix(t.Name(), "exFAT") {
			id := f.apply("file", f.args("link")...)
			must(t, os.Remove(download))
			f.ok("undo", id)
			f.isUntouched()
		}
		id := f.apply("file", f.args("copy")...)
		must(t, os.Remove(download))
		f.fails("file changed", "undo", id)
		holds(t, f.tv, f.after)
	})
}

func TestUndoKeepsAFileWhoseDownloadWasReplacedByALookAlike(t *testing.T) {
	t.Parallel()
	for _, mode := range []string{"link", "copy"} {
		dir := newDir(t)
		needBirthTimes(t, dir)
		f := newFiling(t, dir, dir, "video")
		id := f.apply("file", f.args(mode)...)

		download, other := filepath.Join(f.downloads, "Harbour.S01E02.720p.mkv"), filepath.Join(dir, "other")
		must(t, os.WriteFile(other, []byte("VIDEO2"), 0o666))
		runTool(t, "touch", "-r", download, other)
		must(t, os.Rename(other, download))
		f.fails("file changed", "undo", id)
		holds(t, f.tv, f.after)
	}
}

func TestFilingOntoAFullDisk(t *testing.T) {
	t.Parallel()
	// Either video would fit alone.
	f := newFiling(t, newDir(t), tmpfs(t, "1m"), strings.Repeat("x", 600<<10))
	f.isRefused("copy", "room")
}

func TestLinkToAnotherUsersFileIsExplained(t *testing.T) {
	t.Parallel()
	if setting, _ := os.ReadFile("/proc/sys/fs/protected_hardlinks"); strings.TrimSpace(string(setting)) != "1" {
		t.Skip("this system lets anyone link any file")
	}
	dir := newDir(t)
	f := newFiling(t, dir, dir, "video")
	f.user = newOrdinaryUser(t, guest)
	runTool(t, "chown", "-R", "1502", f.tv)
	f.isRefused("link", "copy")
	f.fileAndUndo("copy")
}

func TestKilledWhileFiling(t *testing.T) {
	for _, mode := range []string{"link", "move", "copy"} {
		t.Run(mode, func(t *testing.T) {
			onEveryDisk(t, func(t *testing.T, dir string) {
				if mode == "link" && strings.HasSuffix(t.Name(), "exFAT") {
					return // it has no links
				}
				f := newFiling(t, dir, dir, strings.Repeat("video", 1<<20))
				season := filepath.Join(f.tv, "Harbour/Season 01")
				j := stopAt(t, season, unix.IN_CREATE|unix.IN_MOVED_TO, func() *job { return f.start("file", f.applying(mode)...) })
				j.signal(syscall.SIGKILL)
				j.wait()

				// Whether that run was rolled back or had finished, the next leaves the same.
				f.ok("file", f.applying(mode)...)
				holds(t, f.tv, f.after)
				f.ok("undo", "-last")
				f.isUntouched()
			})
		})
	}
}

func TestCopyToAMountThatUploadsLater(t *testing.T) {
	t.Parallel()
	remote := newDir(t)
	f := newFiling(t, newDir(t), remote, "video")
	behind := f.tv
	f.tv = filepath.Join(rclone(t, remote, "--vfs-cache-mode", "full", "--vfs-write-back", "1s"), "tv")
	f.isRefused("copy", "-sole-writer")

	id := f.apply("file", append([]string{"-sole-writer"}, f.args("copy")...)...)
	await(t, "the uploads", func() bool {
		got, _ := smmtest.ReadTree(openFS(t, behind), behind)
		return maps.Equal(got, f.after)
	})
	f.ok("undo", "-sole-writer", id)
	holds(t, behind, f.before)
}

// Neither command's own library holds the downloads of the run that was killed.
func TestKilledFilingBlocksNoLaterCommand(t *testing.T) {
	t.Parallel()
	for _, next := range []string{"tidy", "file"} {
		f := newFiling(t, newDir(t), newDir(t), strings.Repeat("video", 4<<20))
		j := stopAt(t, filepath.Join(f.tv, "Harbour/Season 01"), unix.IN_CREATE, func() *job { return f.start("file", f.applying("copy")...) })
		j.signal(syscall.SIGKILL)
		j.wait()

		elsewhere, args := filepath.Join(f.tv, "Harbour"), []string{}
		if next == "file" {
			elsewhere, args = filepath.Join(newDir(t), "downloads"), []string{"-settle", "0", "-tv", f.tv}
		}
		must(t, tree{"Harbour.S01E03.720p.mkv": "3"}.Write(elsewhere))
		f.apply(next, append(args, elsewhere)...)
		if got := read(t, f.tv); got["Harbour/Season 01/Harbour - S01E03.mkv"] != "3" {
			t.Errorf("after %s the library has %q", next, slices.Sorted(maps.Keys(got)))
		}
	}
}
