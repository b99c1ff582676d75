package realdisks_test

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/folderkit/folderkit/examples/internal/mcptest"
	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/disk"
	"github.com/folderkit/folderkit/smm/osfs"
	"github.com/folderkit/folderkit/smm/smmtest"
)

func openFS(t *testing.T, dirs ...string) *osfs.FS {
	t.Helper()
	fsys, err := osfs.New(dirs...)
	must(t, err)
	return fsys
}

func TestFilesystemSuite(t *testing.T) {
	onEveryDisk(t, func(t *testing.T, dir string) {
		smmtest.TestFS(t, func(t *testing.T, files tree) smm.FS {
			root, err := os.MkdirTemp(dir, "library")
			must(t, err)
			if err := files.Write(root); errors.Is(err, errors.ErrUnsupported) {
				t.Skip("this disk has no links")
			} else {
				must(t, err)
			}
			return openFS(t, root)
		})
	})
}

func TestTour(t *testing.T) {
	onEveryDisk(t, func(t *testing.T, dir string) {
		tour := exec.CommandContext(t.Context(), mcptest.Build(t, "tour"))
		tour.Env = append(os.Environ(), "TMPDIR="+dir)
		if out, err := tour.CombinedOutput(); err != nil {
			t.Fatalf("%v:\n%s", err, tail(string(out)))
		}
	})
}

func TestTidyThenUndo(t *testing.T) {
	onEveryDisk(t, func(t *testing.T, library string) {
		messy, tidy := show(20)
		maps.Copy(messy, tree{
			"Harbour.S01E01.720p.en.srt": "subtitle", "Harbour.S02.720p-GRP/Harbour.S02E01.720p-GRP.mkv": "in a release's folder",
			"Season 03/harbour.s03e01.mkv": "in its season already",
		})
		maps.Copy(tidy, tree{
			"Season 01/Harbour - S01E01.en.srt": "subtitle", "Season 02/Harbour - S02E01.mkv": "in a release's folder",
			"Season 03/Harbour - S03E01.mkv": "in its season already",
		})
		u, dir := newUser(t), writeShow(t, library, messy)
		id := u.apply("tidy", dir)
		holds(t, dir, tidy)
		u.ok("undo", id)
		holds(t, dir, messy)
	})
}

func TestUndoRemovesAFolderThatTheDiskListsInLowerCase(t *testing.T) {
	t.Parallel()
	messy := tree{"harbour.s01e01.720p.mkv": "1", "harbour.s01e02.720p.mkv": "2"}
	u, dir := newUser(t), writeShow(t, ntfs(t, "lowntfs-3g", "ignore_case"), messy)
	u.ok("undo", u.apply("tidy", dir))
	holds(t, dir, messy)
}

func TestLibraryTypedInAnotherCase(t *testing.T) {
	t.Parallel()
	messy, _ := show(2)
	disk := exFAT(t)
	u, dir := newUser(t), writeShow(t, filepath.Join(disk, "TV"), messy)
	id := u.apply("tidy", dir)
	if got := u.serve(filepath.Join(disk, "tv")).Call("undo-rename-task", mcptest.Args{"taskId": id}); got.IsError {
		t.Fatal(got.Text)
	}
	holds(t, dir, messy)
}

// twoBranches returns a show on a path-preserving pool, with its files on two disks.
func twoBranches(t *testing.T, options string, first, second tree) string {
	t.Helper()
	a, b := newDir(t), newDir(t)
	writeShow(t, a, first)
	writeShow(t, b, second)
	return filepath.Join(mergerfs(t, newDir(t), "category.create=epmfs"+options, a, b).dir, "Harbour")
}

func TestPoolUndoesWhatItApplied(t *testing.T) {
	t.Parallel()
	dir := twoBranches(t, "",
		tree{"Season 01/": "", "Harbour.S01.720p/Harbour.S01E01.720p.mkv": "1"},
		tree{"Season 01/": "", "Harbour.S01.720p/Harbour.S01E02.720p.mkv": "2"})
	u, before := newUser(t), read(t, dir)
	id := u.apply("tidy", dir)
	holds(t, filepath.Join(dir, "Season 01"), tree{"Harbour - S01E01.mkv": "1", "Harbour - S01E02.mkv": "2"})
	u.ok("undo", id)
	holds(t, dir, before)
}

func TestPoolThatRefusesAMoveIsExplained(t *testing.T) {
	t.Parallel()
	first, second := tree{"Harbour.S01E01.720p.mkv": "S01E01"}, tree{"Harbour.S01E02.720p.mkv": "S01E02"}
	messy, tidy := show(2)
	u, dir := newUser(t), twoBranches(t, "", first, second)
	u.fails("ignorepponrename=true", "tidy", "-apply", dir)
	holds(t, dir, messy)

	// The advice works.
	dir = twoBranches(t, ",ignorepponrename=true", first, second)
	id := u.apply("tidy", dir)
	holds(t, dir, tidy)
	u.ok("undo", id)
	holds(t, dir, messy)
}

// A pool makes no new file, and so no placeholder, on a disk that is below its
// minfreespace or is marked NC.
func TestPoolThatTakesNoNewFilesStillRenames(t *testing.T) {
	t.Parallel()
	for options, mode := range map[string]string{"minfreespace=4G": "=RW", "category.create=epmfs": "=NC"} {
		branch := tmpfs(t, "1m")
		writeShow(t, branch, tree{"Season 01/Harbour.S01E01.720p.mkv": "S01E01"})
		dir := filepath.Join(mergerfs(t, newDir(t), options, branch+mode).dir, "Harbour")
		newUser(t).apply("tidy", dir)
		_, tidy := show(1)
		holds(t, dir, tidy)
	}
}

// rclone would upload a placeholder after the rename, over the file that replaced it.
func TestRenameOnAMountThatUploadsLater(t *testing.T) {
	for name, over := range map[string]func(t *testing.T, cloud string) string{
		"rclone":                         func(_ *testing.T, cloud string) string { return cloud },
		"bindfs":                         func(t *testing.T, cloud string) string { return bindfs(t, cloud).dir },
		"mergerfs":                       func(t *testing.T, cloud string) string { return mergerfs(t, newDir(t), "xattr=passthrough", cloud).dir },
		"mergerfs that hides attributes": func(t *testing.T, cloud string) string { return mergerfs(t, newDir(t), "xattr=noattr", cloud).dir },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			remote := newDir(t)
			must(t, tree{"a.mkv": "video"}.Write(remote))
			dir := over(t, rclone(t, remote, "--vfs-cache-mode", "full", "--vfs-write-back", "1s", "--transfers", "1"))
			must(t, openFS(t, dir).Rename(dir+"/a.mkv", dir+"/b.mkv"))

			// Uploads go in turn, so when this one has arrived, any before it has.
			must(t, tree{"later": "later"}.Write(dir))
			await(t, "the upload", func() bool {
				data, _ := os.ReadFile(remote + "/later")
				return string(data) == "later"
			})
			holds(t, remote, tree{"b.mkv": "video", "later": "later"})
		})
	}
}

func TestFileCreatedAtTheDestinationIsNeverReplaced(t *testing.T) {
	t.Parallel()
	dir := mergerfs(t, newDir(t), "category.create=mfs", newDir(t), newDir(t)).dir
	fsys, want := openFS(t, dir), tree{}
	for i := range 300 {
		from, to := fmt.Sprint("from", i), fmt.Sprint("to", i)
		must(t, tree{from: "ours"}.Write(dir))
		var wg sync.WaitGroup
		var renameErr, createErr error
		wg.Go(func() { renameErr = fsys.Rename(filepath.Join(dir, from), filepath.Join(dir, to)) })
		wg.Go(func() {
			time.Sleep(time.Duration(i) * 2 * time.Microsecond) // each round meets another step of the rename
			var file *os.File
			if file, createErr = os.OpenFile(filepath.Join(dir, to), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666); createErr == nil {
				_, _ = file.WriteString("theirs")
				_ = file.Close()
			}
		})
		wg.Wait()
		if (renameErr == nil) == (createErr == nil) {
			t.Fatalf("round %d: exactly one must get the name, but the rename gave %v and the creation %v", i, renameErr, createErr)
		}
		want[to] = "ours"
		if createErr == nil {
			want[from], want[to] = "ours", "theirs"
		}
	}
	holds(t, dir, want)
}

func TestMountThatCachesNamesIsRefused(t *testing.T) {
	t.Parallel()
	messy, tidy := show(2)
	remote := newDir(t)
	behind := writeShow(t, remote, messy)
	must(t, tree{"Season 01/": ""}.Write(behind))
	u, dir := newUser(t), filepath.Join(rclone(t, remote), "Harbour")
	read(t, dir) // rclone now believes this listing for five minutes
	arrival := "Season 01/Harbour - S01E01.mkv"
	must(t, tree{arrival: "from another machine"}.Write(behind))
	before := read(t, behind)

	u.fails("-sole-writer", "tidy", "-apply", dir)
	holds(t, behind, before)

	must(t, os.Remove(filepath.Join(behind, arrival)))
	id := u.apply("tidy", "-sole-writer", dir)
	holds(t, behind, tidy)
	u.ok("undo", "-sole-writer", id)
	messy["Season 01/"] = ""
	holds(t, behind, messy)
}

func TestVolumes(t *testing.T) {
	t.Parallel()
	a, b, cloud := newDir(t), newDir(t), rclone(t, newDir(t))
	must(t, tree{"both/": "", "one/": ""}.Write(a))
	must(t, tree{"both/": ""}.Write(b))
	preserving := mergerfs(t, newDir(t), "category.create=epmfs", a, b).dir
	for dir, want := range map[string]disk.Volume{
		a:                    {},
		cloud:                {CachesNames: true},
		preserving + "/one":  {Pooled: true},
		preserving + "/both": {Pooled: true, Split: true},
		mergerfs(t, newDir(t), "category.create=mfs", a, b).dir + "/both": {Pooled: true},
		mergerfs(t, newDir(t), "category.create=mfs", a, cloud+"=NC").dir: {Pooled: true, CachesNames: true},
		mergerfs(t, newDir(t), "category.create=mfs", a, cloud+"=RO").dir: {Pooled: true},
	} {
		if got, err := openFS(t, dir).Volume(dir); got != want || err != nil {
			t.Errorf("%s is on %+v, %v; want %+v", dir, got, err, want)
		}
	}
}

func TestCopyToAFullDiskLeavesNothing(t *testing.T) {
	t.Parallel()
	source, small := newDir(t), tmpfs(t, "1m")
	must(t, tree{"a.mkv": strings.Repeat("x", 2<<20)}.Write(source))
	fsys := openFS(t, source, small)
	if room, err := fsys.Room(small); room != 1<<20 || err != nil {
		t.Errorf("Room = %d, %v; want 1 MiB", room, err)
	}
	err := fsys.Copy(t.Context(), source+"/a.mkv", small+"/"+disk.TemporaryPrefix+"1"+disk.PartialSuffix, nil)
	if !errors.Is(err, disk.ErrNoRoom) {
		t.Errorf("error is %v, want %v", err, disk.ErrNoRoom)
	}
	holds(t, small, tree{})
}

func TestFolderWithTwoPathsDoesNotWaitForItself(t *testing.T) {
	t.Parallel()
	data, alias := newDir(t), newDir(t)
	must(t, tree{"tv/Harbour/": ""}.Write(data))
	bind(t, data, alias)
	fsys := openFS(t, data+"/tv", alias)
	unlock, err := disk.TryLock(fsys, alias, data+"/tv/Harbour")
	must(t, err)
	defer unlock()
	if _, err := disk.TryLock(fsys, data+"/tv/Other"); !errors.Is(err, disk.ErrLocked) {
		t.Errorf("another holder gets %v, want %v", err, disk.ErrLocked)
	}
}
