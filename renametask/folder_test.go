package renametask_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/folderkit/folderkit/renametask"
	"github.com/folderkit/folderkit/renametask/storetest"
	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/smmtest"
)

func TestRenameFolderAndUndo(t *testing.T) {
	for _, to := range []string{"Show (2019)", "SHOW", "Drama/S/Show"} {
		t.Run(to, func(t *testing.T) {
			onEveryDisk(t, files("a.mkv"), func(t *testing.T, w *world) {
				task, err := w.RenameFolder(w.ctx, w.show+"/", w.at(to))
				w.must(err)
				r, _ := task.Rename()
				equal(t, "result", r, smm.Rename{From: w.show, To: w.at(to)})
				equal(t, "preview", w.preview(task.ID).Renames, []smm.Rename{r})
				equal(t, "library", w.tree(w.root), tree{to + "/a.mkv": "a.mkv"})
				equal(t, "metadata", w.episodes(w.at(to)), map[string]int{"a.mkv": 1})

				w.must(w.undo(task.ID))
				equal(t, "library", w.tree(w.root), tree{"Show/a.mkv": "a.mkv"})
				recognized, err := w.store.Recognized(w.ctx, w.root)
				w.must(err)
				equal(t, "recognized", recognized, []smm.MediaFolder{{Path: w.show, Recognized: true, Type: smm.TVShow, Title: "Show"}})
			})
		})
	}
}

func TestRenameFolderRefuses(t *testing.T) {
	root := t.TempDir()
	before := tree{"Show/a.mkv": "", "Other/b.mkv": "", "Empty/": "", "dangling": "-> gone", "link": "-> Other", "out": "-> ..", "Outer/Inner/": ""}
	write(t, root, before)
	w := newWorld(t, realFS(t, root, filepath.Join(root, "Outer", "Inner")), storetest.NewMem())
	for pair, want := range map[string]error{
		"Show>Other": smm.ErrDestinationExists, "Show>Empty": smm.ErrDestinationExists, "Show>dangling": smm.ErrDestinationExists,
		"Show>link": smm.ErrDestinationExists, "Show>Show": smm.ErrDestinationExists, "Show>.": smm.ErrDestinationExists,
		"Gone>x": renametask.ErrSourceNotFound, "Show/a.mkv>x": smm.ErrNotDirectory, "link>x": smm.ErrNotDirectory, "Other>Show/a.mkv/x": smm.ErrNotDirectory,
		"Show>Show/Season 1": smm.ErrInvalidInput, "Show>Show/a/b": smm.ErrInvalidInput, ".>x": smm.ErrInvalidInput, "Outer>x": smm.ErrInvalidInput,
		"Show>" + strings.Repeat("x", 256): smm.ErrInvalidInput,
		"Show>../x":                        smm.ErrOutsideLibrary, "Show>out/x": smm.ErrOutsideLibrary, "out>x": smm.ErrOutsideLibrary, "out/x>x": smm.ErrOutsideLibrary,
	} {
		t.Run(pair, func(t *testing.T) {
			w.tester = t
			r := renames(pair)[0]
			_, err := w.renameFolder(r.From, r.To)
			w.is(err, want)
		})
	}
	w.tester = t
	equal(t, "library", w.tree(w.root), before)
	_, total, err := w.Tasks(w.ctx, renametask.ListOptions{})
	w.must(err)
	equal(t, "tasks left behind", total, 0)
}

func TestOnlyTheRenamedFolderIsFollowed(t *testing.T) {
	w := inMemory(t, false, files("a.mkv", "S1/b.mkv"))
	w.mem.WriteFile("/tv/Show 2/c.mkv", "c")
	w.remember(w.at("Show 2"))
	w.remember(w.at("Show/S1"))
	w.remember(w.root)
	at, below, above := w.begin("a.mkv>x.mkv"), w.beginIn(w.at("Show/S1"), "b.mkv>y.mkv"), w.beginIn(w.root, "Show 2/c.mkv>Show/c.mkv")
	beside := w.beginIn(w.at("Show 2"), "c.mkv>z.mkv")
	untouched := w.task(beside)

	_, err := w.renameFolder("Show", "New")
	w.must(err)
	equal(t, "the other show's task", w.task(beside), untouched)
	equal(t, "the other show's metadata", w.episodes(w.at("Show 2")), map[string]int{"c.mkv": 1})
	equal(t, "metadata above", w.episodes(w.root), map[string]int{"Show 2/c.mkv": 1, "New/S1/b.mkv": 2, "New/a.mkv": 3})

	for _, id := range []string{at, below, above} {
		w.must(w.end(id))
	}
	equal(t, "library", w.tree(w.root), tree{"New/x.mkv": "a.mkv", "New/S1/y.mkv": "S1/b.mkv", "New/c.mkv": "c"})
	equal(t, "metadata above", w.episodes(w.root), map[string]int{"New/c.mkv": 1, "New/S1/y.mkv": 2, "New/x.mkv": 3})
	equal(t, "metadata at", w.episodes(w.at("New")), map[string]int{"S1/y.mkv": 1, "x.mkv": 2, "c.mkv": 1})
	equal(t, "metadata below", w.episodes(w.at("New/S1")), map[string]int{"y.mkv": 1})
}

func TestHistoryFollowsFolders(t *testing.T) {
	w := inMemory(t, false, files("a.mkv", "x/b.mkv"))
	files1 := w.apply("a.mkv>S1/1.mkv")
	inner, err := w.renameFolder("Show/x", "Show/y")
	w.must(err)
	for _, r := range renames("Show/S1>Show/Season 1", "Show>New") {
		_, err := w.renameFolder(r.From, r.To)
		w.must(err)
	}
	w.must(w.undo(files1))
	w.must(w.undo(inner))
	equal(t, "library", w.tree(w.root), tree{"New/a.mkv": "a.mkv", "New/x/b.mkv": "x/b.mkv"})
}

func TestPendingFolderIsNotTakenAlongByAnUndo(t *testing.T) {
	w := inMemory(t, false, files("a.mkv", "Extras/x.mkv"))
	open := w.begin("a.mkv>Season 1/a.mkv")
	id, err := w.renameFolder("Show/Extras", "Show/Season 1")
	w.must(err)
	w.must(w.undo(id))
	equal(t, "entries", w.preview(open).Renames, renames("a.mkv>Season 1/a.mkv"))
}

func TestFolderUndoNeverTakesAnotherFolder(t *testing.T) {
	w := inMemory(t, false, files("A/a.mkv", "C/c.mkv"))
	first, err := w.renameFolder("Show/A", "Show/B")
	w.must(err)
	w.mem.Move("/tv/Show/B", "/elsewhere")
	later, err := w.renameFolder("Show/C", "Show/B")
	w.must(err)
	w.mentions(w.undo(first), "file changed", later)

	w.must(w.undo(later))
	w.is(w.undo(first), renametask.ErrSourceNotFound)
	w.holds(files("C/c.mkv"))
}

func TestFolderThatLeavesItsShowAndReturns(t *testing.T) {
	w := inMemory(t, false, files("a.mkv", "S1/b.mkv"))
	open := w.begin("S1/b.mkv>S1/c.mkv")
	id, err := w.renameFolder("Show/S1", "Elsewhere")
	w.must(err)
	equal(t, "metadata", w.episodes(w.show), map[string]int{"a.mkv": 2})
	w.is(w.end(open), smm.ErrInvalidInput)

	w.must(w.undo(id))
	w.must(w.end(open))
	equal(t, "metadata", w.episodes(w.show), map[string]int{"S1/c.mkv": 1, "a.mkv": 2})
}

func TestSeasonThatMovesToAnotherShowIsKnownThere(t *testing.T) {
	w := inMemory(t, false, files("S1/a.mkv", "S2/b.mkv"))
	w.mem.WriteFile("/tv/Other/o.mkv", "o")
	w.remember(w.at("Other"))
	id, err := w.renameFolder("Show/S2", "Other/S2")
	w.must(err)
	equal(t, "the other show", w.episodes(w.at("Other")), map[string]int{"S2/b.mkv": 2, "o.mkv": 1})

	w.must(second(w.renameFolder("Other", "Renamed")))
	w.must(w.undo(id))
	equal(t, "the first show", w.episodes(w.show), map[string]int{"S1/a.mkv": 1, "S2/b.mkv": 2})
	equal(t, "the other show", w.episodes(w.at("Renamed")), map[string]int{"o.mkv": 1})
}

func TestMetadataOfAFolderThatWentIsNotInherited(t *testing.T) {
	w := inMemory(t, false, files("a.mkv"))
	w.mem.Move("/tv/Show", "")
	w.mem.WriteFile("/tv/Other/b.mkv", "b")
	_, err := w.renameFolder("Other", "Show")
	w.must(err)
	_, err = w.Metadata(w.ctx, w.show)
	w.is(err, smm.ErrNotRecognized)
}

func TestFolderMovesBetweenLibraryFolders(t *testing.T) {
	mem := smmtest.NewMem("/new", "/tv")
	mem.WriteFile("/new/Show/a.mkv", "a")
	w := newWorld(t, mem, storetest.NewMem())
	earlier := w.apply("a.mkv>b.mkv")
	task, err := w.RenameFolder(w.ctx, w.show, smmtest.Path("/tv/Show"))
	w.must(err)
	equal(t, "the move's roots", task.Roots, mem.Roots())
	equal(t, "the earlier task's roots", w.task(earlier).Roots, []string{smmtest.Path("/tv")})
}

func TestStateFolderNeverMoves(t *testing.T) {
	root := t.TempDir()
	write(t, root, files("Show/a.mkv", "Show/data/state/notes.txt"))
	w := newWorld(t, realFS(t, root), realStore(t, filepath.Join(root, "Show", "data", "state")))
	for _, r := range renames("Show>x", "Show/data>x", "Show/data/state>x") {
		_, err := w.renameFolder(r.From, r.To)
		w.is(err, smm.ErrInvalidInput)
	}
	id := w.begin()
	for _, r := range renames("data/state/folderkit.db>x", "data/state/folderkit.db-wal>x", "data/state/notes.txt>x", "a.mkv>data/state/folderkit.db-journal") {
		w.mentions(w.Add(w.ctx, id, r), "undo history")
	}
	w.apply("a.mkv>data/a.mkv")
}

func TestLinkToTheStateFolderNeverMoves(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, tree{"tv/Show/state": "-> ../../data", "data/": "", "link": "-> tv"})
	w := newWorld(t, realFS(t, filepath.Join(dir, "link")), realStore(t, filepath.Join(dir, "link", "Show", "state")))
	_, err := w.renameFolder("Show", "x")
	w.mentions(err, "undo history")
}
