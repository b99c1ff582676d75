package renametask_test

import (
	"maps"
	"path"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/folderkit/folderkit/renametask"
	"github.com/folderkit/folderkit/smm"
)

// checkOften is for cheap properties. The usual hundred checks seldom reach a cycle or a
// clash of case.
func checkOften(t *testing.T, property func(*rapid.T)) {
	rounds := 30
	if raceDetector || testing.Short() {
		rounds = 5
	}
	for range rounds {
		rapid.Check(t, property)
	}
}

// So few names that swaps, chains and clashes between files and folders are common.
var anyPath = rapid.Custom(func(t *rapid.T) string {
	dirs := rapid.SliceOfN(rapid.SampledFrom([]string{"a", "A", "b"}), 0, 2).Draw(t, "folders")
	return path.Join(append(dirs, rapid.SampledFrom([]string{"a", "A", "b", "a.mkv", "A.mkv", "b.mkv", "b.mp4", "a.srt", "b.srt"}).Draw(t, "name"))...)
})

// A model is a disk that knows only which names can be there together.
type model struct {
	ignoreCase bool
}

func (m model) key(name string) string {
	if name = strings.TrimSuffix(name, "/"); m.ignoreCase {
		return strings.ToLower(name)
	}
	return name
}

func (m model) fits(t tree, name string) bool {
	for other := range t {
		a, b := m.key(name)+"/", m.key(other)+"/"
		if strings.HasPrefix(b, a) || strings.HasPrefix(a, b) && !strings.HasSuffix(other, "/") {
			return false
		}
	}
	return true
}

// apply lifts every source off the disk and then puts each down, or returns nil.
func (m model) apply(before tree, moves []smm.Rename) tree {
	after := maps.Clone(before)
	for _, r := range moves {
		delete(after, r.From)
	}
	for _, r := range moves {
		if !m.fits(after, r.To) {
			return nil
		}
		maps.DeleteFunc(after, func(name, _ string) bool {
			return strings.HasSuffix(name, "/") && strings.HasPrefix(m.key(r.To), m.key(name)+"/")
		})
		after[r.To] = before[r.From]
	}
	return after
}

// keyed leaves out what the model does not know: how a disk spells a folder.
func (m model) keyed(t tree) tree {
	out := tree{}
	for name, contents := range t {
		dir, file := path.Split(name)
		out[m.key(dir)+"/"+file] = contents
	}
	return out
}

func againstModel(t *rapid.T) {
	m := model{ignoreCase: rapid.Bool().Draw(t, "ignoreCase")}
	drawn := tree{"keep": "keep"}
	for _, name := range rapid.SliceOfN(anyPath, 1, 8).Draw(t, "files") {
		if m.fits(drawn, name) && rapid.IntRange(0, 9).Draw(t, "empty folder") == 9 {
			drawn[name+"/"] = ""
		} else if m.fits(drawn, name) {
			drawn[name] = name
		}
	}
	w := inMemory(t, m.ignoreCase, drawn)
	before := w.tree(w.show)
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(before)), func(name string) bool { return strings.HasSuffix(name, "/") })

	sidecars := rapid.Bool().Draw(t, "sidecars")
	task, err := w.Begin(w.ctx, w.show, renametask.BeginOptions{LeaveSidecars: !sidecars})
	w.must(err)
	var entries []smm.Rename
	for _, from := range rapid.SliceOfNDistinct(rapid.SampledFrom(names), 1, len(names), rapid.ID).Draw(t, "sources") {
		r := smm.Rename{From: from, To: rapid.OneOf(anyPath, rapid.SampledFrom(names)).Draw(t, "to")}
		if err := w.Add(w.ctx, task.ID, r); err == nil {
			entries = append(entries, r)
		} else {
			w.is(err, renametask.ErrDuplicate)
		}
	}
	planned := w.preview(task.ID)
	err = w.end(task.ID)
	equal(t, "whether the preview foresaw a refusal", len(planned.Conflicts) > 0, err != nil)

	// The model knows no sidecars, so with them it checks the preview's moves.
	if sidecars && err == nil {
		entries = planned.Renames
	}
	want := m.apply(before, entries)
	if err != nil {
		if want != nil && !sidecars {
			t.Fatalf("refused, though the model makes %v: %v", want, err)
		}
		w.holds(before)
		return
	}
	equal(t, "after end", m.keyed(w.tree(w.show)), m.keyed(want))
	w.must(w.undo(task.ID))
	w.holds(before)
}

func TestRandomTasksAgreeWithAModel(t *testing.T) { checkOften(t, againstModel) }

// Names are reused all the time here, by files and by folders, so each task must tell
// the folders that it meant from later ones of the same name.
func TestUndoingAHistoryBackwardsRetracesIt(t *testing.T) {
	checkOften(t, func(t *rapid.T) {
		if rapid.Bool().Draw(t, "large plans") {
			defer renametask.TreatPlansAsLarge()()
		}
		w := inMemory(t, rapid.Bool().Draw(t, "ignoreCase"), files("a/1.mkv", "a/b/2.mkv", "b/3.mkv", "4.mkv"))
		w.remember(w.at("Show/a"))
		folder := rapid.SampledFrom([]string{"a", "b", "c", "A", "a/b", "a/c", "c/a"})
		type step struct {
			id       string
			tree     tree
			episodes map[string]int
		}
		var history []step
		for range rapid.IntRange(1, 8).Draw(t, "tasks") {
			s := step{tree: w.tree(w.show), episodes: w.episodes(w.show)}
			var err error
			if rapid.Bool().Draw(t, "folder") {
				s.id, err = w.renameFolder("Show/"+folder.Draw(t, "from"), "Show/"+folder.Draw(t, "to"))
			} else {
				from := rapid.SampledFrom(slices.Sorted(maps.Keys(s.episodes))).Draw(t, "file")
				s.id = w.begin(from + ">" + path.Join(rapid.OneOf(folder, rapid.Just("")).Draw(t, "into"), path.Base(from)))
				err = w.end(s.id)
			}
			if err == nil {
				history = append(history, s)
			}
		}
		for _, s := range slices.Backward(history) {
			w.must(w.undo(s.id))
			w.holds(s.tree)
			equal(t, "metadata", w.episodes(w.show), s.episodes)
		}
	})
}

func FuzzTasksAgainstAModel(f *testing.F) {
	f.Add([]byte(strings.Repeat("swap, chain and cycle ", 40)))
	f.Fuzz(rapid.MakeFuzz(againstModel))
}

// Whatever is typed, the file ends up inside its folder, and can be brought back.
func FuzzTypedEntry(f *testing.F) {
	for _, to := range []string{"x.mkv", "../Other/x.mkv", "out/x", "~/x", "/tv/Show/./a/../x", "a.mkv/x", "\xff\x00", "d/"} {
		f.Add("a.mkv", to)
	}
	f.Fuzz(func(t *testing.T, from, to string) {
		w := inMemory(t, true, tree{"a.mkv": "a", "a.srt": "s", "d/b.mkv": "b", "out": "-> ../Other"})
		w.mem.WriteFile("/tv/Other/o.mkv", "o")
		before := w.mem.Tree("/")
		id := w.begin()
		if w.Add(w.ctx, id, smm.Rename{From: from, To: to}) == nil && w.end(id) == nil {
			equal(t, "contents", slices.Sorted(maps.Values(w.tree(w.show))), []string{"-> ../Other", "a", "b", "s"})
			w.must(w.undo(id))
		}
		equal(t, "disk", w.mem.Tree("/"), before)
	})
}

// Undoing in any order must give the same whether plans follow folders at once or later.
func TestLargePlansFollowFoldersAsSmallOnesDo(t *testing.T) {
	folder := rapid.SampledFrom([]string{"a", "b", "c", "a/b", "a/c", "c/a"})
	checkOften(t, func(t *rapid.T) {
		worlds, ids := [2]*world{}, [2][]string{}
		for i := range worlds {
			worlds[i] = inMemory(t, false, files("a/1.mkv", "a/b/2.mkv", "b/3.mkv", "4.mkv"))
		}
		for range rapid.IntRange(1, 12).Draw(t, "steps") {
			what, from, to := rapid.IntRange(0, 2).Draw(t, "what"), folder.Draw(t, "from"), folder.Draw(t, "to")
			file := rapid.SampledFrom(slices.Sorted(maps.Keys(worlds[0].episodes(worlds[0].show)))).Draw(t, "file")
			earlier := rapid.IntRange(0, max(0, len(ids[0])-1)).Draw(t, "earlier task")
			for i, w := range worlds {
				restore := func() {}
				if i == 1 {
					restore = renametask.TreatPlansAsLarge()
				}
				var id string
				var err error
				switch {
				case what == 0:
					id, err = w.renameFolder("Show/"+from, "Show/"+to)
				case what == 1 || len(ids[i]) == 0:
					id = w.begin(file + ">" + path.Join(to, path.Base(file)))
					err = w.end(id)
				default:
					err = w.undo(ids[i][earlier])
				}
				restore()
				if err == nil && id != "" {
					ids[i] = append(ids[i], id)
				}
			}
			equal(t, "with large plans", worlds[1].tree(worlds[1].show), worlds[0].tree(worlds[0].show))
		}
	})
}
