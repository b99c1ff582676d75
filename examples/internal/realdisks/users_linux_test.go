package realdisks_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/folderkit/folderkit/examples/internal/mcptest"
	"github.com/folderkit/folderkit/smm/disk"
)

const owner, media, guest = 1501, 1500, 1502

func setAccess(t *testing.T, dir string, access disk.Access) {
	t.Helper()
	must(t, os.Chown(dir, int(access.Owner), int(access.Group)))
	must(t, os.Chmod(dir, access.Mode))
}

func hasAccess(t *testing.T, dir string, want disk.Access) {
	t.Helper()
	if info, err := openFS(t, dir).Stat(dir); info.Access != want || err != nil {
		t.Errorf("%s has %+v, %v; want %+v", filepath.Base(dir), info.Access, err, want)
	}
}

func TestNewFolderIsSharedLikeItsParent(t *testing.T) {
	t.Parallel()
	shared := disk.Access{Mode: 0o775 | fs.ModeSetgid, Owner: owner, Group: media}
	for _, umask := range []string{"022", "077"} {
		// Only root may give a folder away.
		for u, newOwner := range map[*user]uint32{newUser(t): owner, newOrdinaryUser(t, guest, media): guest} {
			messy, _ := show(2)
			dir := writeShow(t, newDir(t), messy)
			setAccess(t, dir, shared)
			u.umask = umask
			u.apply("tidy", dir)
			hasAccess(t, filepath.Join(dir, "Season 01"), disk.Access{Mode: shared.Mode, Owner: newOwner, Group: media})
		}
	}
}

func TestEmptiedFolderComesBackAsItWas(t *testing.T) {
	t.Parallel()
	u, dir := newUser(t), writeShow(t, newDir(t), tree{"Harbour.S01.720p/Harbour.S01E01.720p.mkv": "S01E01"})
	release, private := filepath.Join(dir, "Harbour.S01.720p"), disk.Access{Mode: 0o700, Owner: owner, Group: media}
	setAccess(t, release, private)
	id := u.apply("tidy", dir)
	_, tidy := show(1)
	holds(t, dir, tidy)
	u.ok("undo", id)
	hasAccess(t, release, private)
}

func TestAnotherUsersReleaseFolderIsSkipped(t *testing.T) {
	t.Parallel()
	const theirs = "Harbour.S02.720p/Harbour.S02E01.720p.mkv"
	messy, tidy := show(2)
	messy[theirs], tidy[theirs] = "root's", "root's"
	u, dir := newOrdinaryUser(t, guest), writeShow(t, newDir(t), messy)
	setAccess(t, dir, disk.Access{Mode: 0o755, Owner: guest, Group: guest})
	if preview := u.ok("tidy", dir); !strings.Contains(preview, "cannot be changed by this user") {
		t.Errorf("the preview gives no reason:\n%s", preview)
	}
	u.apply("tidy", dir)
	holds(t, dir, tidy)
}

func TestFolderWithALinkThatLeadsOutStays(t *testing.T) {
	t.Parallel()
	library := newDir(t)
	before := tree{"store/a.mkv": "a", "Harbour/Season 01/a.mkv": "-> ../../store/a.mkv", "Old/": ""}
	must(t, before.Write(library))
	c := newUser(t).serve(library)
	c.Fails("rename-folder", mcptest.Args{"from": library + "/Harbour", "to": library + "/Old/Harbour"}, "relative link")
	holds(t, library, before)

	// At the same depth the link holds.
	c.OK("rename-folder", mcptest.Args{"from": library + "/Harbour", "to": library + "/Harbour Lights"})
}

func TestHandMadeTaskKeepsWhatALinkLeadsTo(t *testing.T) {
	t.Parallel()
	library, before := newDir(t), tree{"a.mkv": "a", "latest.mkv": "-> a.mkv"}
	dir := writeShow(t, library, before)
	c := newUser(t).serve(library)
	c.OK("recognize-folder", mcptest.Args{"path": dir, "type": "tvshow"})
	var task struct{ TaskID string }
	c.OK("begin-rename-task", mcptest.Args{"mediaFolderPath": dir}).Decode(&task)
	answer := c.Call("add-rename-file", mcptest.Args{"taskId": task.TaskID, "from": "a.mkv", "to": "b.mkv"})
	if !answer.IsError {
		answer = c.Call("end-rename-task", mcptest.Args{"taskId": task.TaskID})
	}
	if !answer.IsError || !strings.Contains(answer.Text, "would break") {
		t.Errorf("the answer is %s", answer.Text)
	}
	holds(t, dir, before)
}
