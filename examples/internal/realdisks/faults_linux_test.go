package realdisks_test

import (
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/folderkit/folderkit/examples/internal/mcptest"
)

func TestDiskVanishesDuringATask(t *testing.T) {
	messy, tidy := show(3000)
	disk, library := newDir(t), newDir(t)
	writeShow(t, disk, messy)
	u, dir, unmount := newUser(t), filepath.Join(library, "Harbour"), bind(t, disk, library)

	j := u.stopTidying(dir, messy, tidy)
	unmount()
	j.signal(syscall.SIGCONT)
	if output, ok := j.wait(); ok {
		t.Fatalf("the task succeeded without its disk:\n%s", tail(output))
	}
	u.restart(library)
	holds(t, library, tree{})

	bind(t, disk, library)
	u.restart(dir)
	holds(t, dir, messy)
}

func TestDiskVanishesDuringAnUndo(t *testing.T) {
	messy, tidy := show(3000)
	disk, library := newDir(t), newDir(t)
	writeShow(t, disk, messy)
	u, dir, unmount := newUser(t), filepath.Join(library, "Harbour"), bind(t, disk, library)

	id := u.apply("tidy", dir)
	j := stopMidway(t, dir, messy, func() *job { return u.start("undo", id) }, func() { id = u.apply("tidy", dir) })
	unmount()
	j.signal(syscall.SIGCONT)
	j.wait()

	bind(t, disk, library)
	u.restart(dir)
	holds(t, dir, tidy)
	u.ok("undo", id)
	holds(t, dir, messy)
}

// The branch that comes late holds files that had moved, and the placeholder of one that
// had not and is on the other branch.
func TestBranchIsMountedLateAfterAKill(t *testing.T) {
	messy, tidy := show(1000)
	early, disk, late, pool := newDir(t), newDir(t), newDir(t), newDir(t)
	for i, name := range slices.Sorted(maps.Keys(messy)) {
		writeShow(t, []string{disk, early}[i%2], tree{name: messy[name]})
	}
	unmount := bind(t, disk, late)
	mergerfs(t, pool, "category.create=mfs", early, late)
	u, dir := newUser(t), filepath.Join(pool, "Harbour")

	// The first file of each season is on the late branch, so one there has moved.
	j := u.stopTidying(dir, messy, tidy)
	j.signal(syscall.SIGKILL)
	j.wait()
	onEarly := read(t, filepath.Join(early, "Harbour"))
	for name, number := range tidy {
		if _, home := onEarly["Harbour."+number+".720p.mkv"]; home {
			writeShow(t, disk, tree{name: ""})
			break
		}
	}
	unmount()
	u.restart(dir)

	bind(t, disk, late)
	u.restart(dir)
	holds(t, dir, messy)
}

func TestTwoStateFoldersOneWinner(t *testing.T) {
	messy, tidy := show(299)
	for range 10 {
		dir := writeShow(t, newDir(t), messy)
		first, second := newUser(t), newUser(t)
		winners := 0
		for _, j := range []*job{first.start("tidy", "-apply", dir), second.start("tidy", "-apply", dir)} {
			if output, _ := j.wait(); undoHint.MatchString(output) && !strings.Contains(output, "Renamed 0") {
				winners++
			}
		}
		holds(t, dir, tidy)
		if winners != 1 {
			t.Fatalf("%d runs say that they renamed the files", winners)
		}
	}
}

func appendTo(t *testing.T, path, more string) {
	t.Helper()
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	must(t, err)
	defer file.Close()
	_, err = file.WriteString(more)
	must(t, err)
}

func needBirthTimes(t *testing.T, dir string) {
	t.Helper()
	if info, _ := openFS(t, dir).Stat(dir); info.Identity().Number == 0 {
		lacks(t, "a temporary folder on a disk with birth times")
	}
}

func TestFilesChangeWhileATaskFails(t *testing.T) {
	messy, tidy := show(1500)
	nfoOf := func(video string) string { return strings.TrimSuffix(video, ".mkv") + ".nfo" }
	for _, files := range []tree{messy, tidy} {
		for video, number := range maps.Clone(files) {
			files[nfoOf(video)] = number
		}
	}
	u, dir := newUser(t), writeShow(t, newDir(t), messy)
	needBirthTimes(t, dir)

	// The run is frozen once an episode and its .nfo have moved. If it was too quick, it runs again.
	const moved = "Season 01/Harbour - S01E01.mkv"
	var waiting string
	var j *job
	for range 10 {
		j = u.start("tidy", "-apply", dir)
		await(t, "an .nfo to move", func() bool {
			_, err := os.Stat(filepath.Join(dir, nfoOf(moved)))
			return err == nil
		})
		freeze(t, j.cmd.Process)
		now := read(t, dir)
		for name := range tidy {
			if _, there := now[name]; !there {
				waiting = name
			}
		}
		if waiting != "" {
			break
		}
		j.signal(syscall.SIGCONT)
		j.wait()
		u.ok("undo", "-last")
	}
	appendTo(t, filepath.Join(dir, moved), " and more")
	must(t, os.Chtimes(filepath.Join(dir, nfoOf(moved)), time.Time{}, time.Now().Add(time.Hour)))
	must(t, tree{waiting: "a stranger's"}.Write(dir))
	j.signal(syscall.SIGCONT)
	if output, ok := j.wait(); ok || !strings.Contains(output, "Every file is back") {
		t.Fatalf("a name was taken, and the task printed:\n%s", tail(output))
	}
	messy["Harbour.S01E01.720p.mkv"] += " and more"
	messy[waiting] = "a stranger's"
	holds(t, dir, messy)
}

func TestUndoAfterAVideoGrewOrWasReplaced(t *testing.T) {
	t.Parallel()
	messy, _ := show(2)
	u, dir := newUser(t), writeShow(t, newDir(t), messy)
	needBirthTimes(t, dir)
	first := filepath.Join(dir, "Season 01/Harbour - S01E01.mkv")

	id := u.apply("tidy", dir)
	appendTo(t, first, " and more")
	u.ok("undo", id)
	messy["Harbour.S01E01.720p.mkv"] += " and more"
	holds(t, dir, messy)

	// ext4 gives the new file the number that has just become free.
	id = u.apply("tidy", dir)
	must(t, os.Remove(first))
	must(t, os.WriteFile(first, []byte("a stranger's"), 0o666))
	u.fails("file changed", "undo", id)
}

// tidyThrough takes a show through a server, from recognizing it to the end of its task.
func tidyThrough(c *mcptest.Client, dir string) {
	c.OK("recognize-folder", mcptest.Args{"path": dir})
	var task struct{ TaskID string }
	c.OK("suggest-renames", mcptest.Args{"mediaFolderPath": dir}).Decode(&task)
	c.OK("end-rename-task", mcptest.Args{"taskId": task.TaskID})
}

// othersGoOn checks that a show on a sound disk can be tidied through a server, and by
// another process with the same state folder.
func (u *user) othersGoOn(c *mcptest.Client, sound string) {
	u.Helper()
	messy, tidy := show(2)
	served, typed := writeShow(u.T, sound, messy), writeShow(u.T, newDir(u.T), messy)
	tidyThrough(c, served)
	holds(u.T, served, tidy)
	u.apply("tidy", typed)
	holds(u.T, typed, tidy)
}

func TestMountHangsInAScan(t *testing.T) {
	t.Parallel()
	messy, _ := show(2)
	source, sound := newDir(t), newDir(t)
	writeShow(t, source, messy)
	hung, u := bindfs(t, source), newUser(t)
	c := u.serve(hung.dir, sound)
	defer hung.unmount() // before the server is waited for
	// A request that the mount took just before it stopped would outlast even kill -9.
	freeze(t, hung.server)

	// More calls than a server runs at once, each given up as a client would.
	for range 80 {
		ctx, cancel := context.WithTimeout(t.Context(), 10*time.Millisecond)
		_, _ = c.Try(ctx, "recognize-folder", mcptest.Args{"path": hung.dir + "/Harbour"})
		cancel()
	}
	u.othersGoOn(c, sound)
	if folders := c.OK("get-media-folders", nil); !strings.Contains(folders.Text, sound) {
		t.Errorf("the sound disk's show is not listed: %s", folders.Text)
	}
	must(t, c.Cmd.Process.Signal(syscall.SIGTERM))
	c.Wait()
}

func TestMountHangsInARunAndInItsRecovery(t *testing.T) {
	t.Parallel()
	messy, tidy := show(1000)
	source, sound, alsoSound := newDir(t), newDir(t), newDir(t)
	writeShow(t, source, messy)
	hung, u := bindfs(t, source), newUser(t)
	dir := filepath.Join(hung.dir, "Harbour")

	j := u.stopTidying(dir, messy, tidy)
	freeze(t, hung.server)
	j.signal(syscall.SIGCONT)
	defer hung.unmount() // before the servers are waited for
	u.othersGoOn(u.serve(hung.dir, sound), sound)

	j.signal(syscall.SIGKILL)
	must(t, hung.server.Signal(syscall.SIGCONT))
	j.wait()
	freeze(t, hung.server)
	c := u.serve(hung.dir, alsoSound)
	u.othersGoOn(c, alsoSound)

	must(t, hung.server.Signal(syscall.SIGCONT))
	tidyThrough(c, dir)
	holds(t, dir, tidy)
}
