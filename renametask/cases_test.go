package renametask_test

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"github.com/folderkit/folderkit/renametask"
	"github.com/folderkit/folderkit/smm"
)

// In each of these trees a file holds the name that it began with.
var applied = map[string]struct {
	before   tree
	renames  []string
	after    tree
	sidecars int
}{
	"a swap, with subtitles": {
		files("e1.mkv", "e1.en.srt", "e2.mkv", "e2.en.srt"), []string{"e1.mkv>e2.mkv", "e2.mkv>e1.mkv"},
		tree{"e2.mkv": "e1.mkv", "e2.en.srt": "e1.en.srt", "e1.mkv": "e2.mkv", "e1.en.srt": "e2.en.srt"}, 2,
	},
	"a chain, with subtitles": {
		files("e1.mkv", "e1.en.srt", "e2.mkv", "e2.en.srt", "e3.mkv", "e3.en.srt"), []string{"e1.mkv>e2.mkv", "e3.mkv>e4.mkv", "e2.mkv>e3.mkv"},
		tree{"e2.mkv": "e1.mkv", "e2.en.srt": "e1.en.srt", "e3.mkv": "e2.mkv", "e3.en.srt": "e2.en.srt", "e4.mkv": "e3.mkv", "e4.en.srt": "e3.en.srt"}, 3,
	},
	"a cycle across folders": {
		files("a", "x/b", "y/c"), []string{"a>x/b", "x/b>y/c", "y/c>a"},
		tree{"x/b": "a", "y/c": "x/b", "a": "y/c"}, 0,
	},
	"a change of case": {
		files("pilot.mkv", "pilot.srt"), []string{"pilot.mkv>Pilot.mkv"}, tree{"Pilot.mkv": "pilot.mkv", "Pilot.srt": "pilot.srt"}, 1,
	},
	"a file into a folder of its own name": {
		files("Pilot"), []string{"Pilot>Pilot/Pilot.mkv"}, tree{"Pilot/Pilot.mkv": "Pilot"}, 0,
	},
	"a file's name becomes another's folder": {
		files("Pilot", "b.mkv"), []string{"Pilot>p.mkv", "b.mkv>Pilot/b.mkv"}, tree{"p.mkv": "Pilot", "Pilot/b.mkv": "b.mkv"}, 0,
	},
	"an emptied folder's name becomes a file's": {
		files("x/y/a", "x/b"), []string{"x/y/a>x", "x/b>b"}, tree{"x": "x/y/a", "b": "x/b"}, 0,
	},
	"folders are made, and emptied ones go": {
		files("old/disc/a.mkv", "kept/b.mkv", "kept/notes.txt", "empty/"), []string{"old/disc/a.mkv>new/S1/a.mkv", "kept/b.mkv>new/S1/b.mkv"},
		tree{"new/S1/a.mkv": "old/disc/a.mkv", "new/S1/b.mkv": "kept/b.mkv", "kept/notes.txt": "kept/notes.txt", "empty/": ""}, 0,
	},
	"into a folder that was empty": {
		files("a.mkv", "Season 01/"), []string{"a.mkv>Season 01/a.mkv"}, tree{"Season 01/a.mkv": "a.mkv"}, 0,
	},
	"a name retyped in another normalisation": {
		files("Ame\u0301lie.mkv"), []string{"Am\u00e9lie.mkv>a.mkv"}, tree{"a.mkv": "Ame\u0301lie.mkv"}, 0,
	},
	"a folder in to keeps the disk's spelling": {
		files("a.mkv", "Se\u0301rie\u00a01/b.mkv"), []string{"a.mkv>S\u00e9rie 1/a.mkv"},
		tree{"Se\u0301rie\u00a01/a.mkv": "a.mkv", "Se\u0301rie\u00a01/b.mkv": "Se\u0301rie\u00a01/b.mkv"}, 0,
	},
	"an entry that moves nothing": {
		files("Ame\u0301lie.mkv"), []string{"Am\u00e9lie.mkv>./Am\u00e9lie.mkv"}, files("Ame\u0301lie.mkv"), 0,
	},
	"every kind of sidecar follows, its suffix whole": {
		files("ep.mkv", "ep.en.forced.srt", "ep.de.forced.srt", "ep.en.sdh.srt", "ep-thumb.jpg", "ep.nfo", "ep.trickplay/320/0.jpg"), []string{"ep.mkv>S1/E1.mkv"},
		tree{
			"S1/E1.mkv": "ep.mkv", "S1/E1.en.forced.srt": "ep.en.forced.srt", "S1/E1.de.forced.srt": "ep.de.forced.srt", "S1/E1.en.sdh.srt": "ep.en.sdh.srt",
			"S1/E1-thumb.jpg": "ep-thumb.jpg", "S1/E1.nfo": "ep.nfo", "S1/E1.trickplay/320/0.jpg": "ep.trickplay/320/0.jpg",
		}, 6,
	},
	"E10's subtitle is not E1's": {
		files("E1.mkv", "E10.mkv", "E10.srt"), []string{"E1.mkv>x.mkv"}, tree{"x.mkv": "E1.mkv", "E10.mkv": "E10.mkv", "E10.srt": "E10.srt"}, 0,
	},
	"the longer stem owns a sidecar": {
		files("Film.mkv", "Film.Extended.mkv", "Film.Extended.srt"), []string{"Film.mkv>x.mkv"},
		tree{"x.mkv": "Film.mkv", "Film.Extended.mkv": "Film.Extended.mkv", "Film.Extended.srt": "Film.Extended.srt"}, 0,
	},
	"a sidecar in another case follows, and a download stays": {
		files("ep.mkv", "EP.SRT", "ep.2.mkv.part"), []string{"ep.mkv>x.mkv"}, tree{"x.mkv": "ep.mkv", "x.SRT": "EP.SRT", "ep.2.mkv.part": "ep.2.mkv.part"}, 1,
	},
	"a shared sidecar stays with the video that stays": {
		files("a.mkv", "a.mp4", "a.srt"), []string{"a.mkv>x.mkv"}, tree{"x.mkv": "a.mkv", "a.mp4": "a.mp4", "a.srt": "a.srt"}, 0,
	},
	"sidecars that the task names go where it says": {
		files("a.mkv", "a.srt", "a.nfo"), []string{"a.mkv>x.mkv", "a.srt>subs/x.srt", "a.nfo>a.nfo"}, tree{"x.mkv": "a.mkv", "subs/x.srt": "a.srt", "a.nfo": "a.nfo"}, 0,
	},
	"a file that only looks like a sidecar of the new name": {
		files("a.mkv", "x.srt"), []string{"a.mkv>x.mkv"}, tree{"x.mkv": "a.mkv", "x.srt": "x.srt"}, 0,
	},
	"a relative link within its folder": {
		tree{"a.mkv": "a.mkv", "link.mkv": "-> a.mkv", "gone.mkv": "-> nowhere"}, []string{"link.mkv>b.mkv", "gone.mkv>c.mkv"},
		tree{"a.mkv": "a.mkv", "b.mkv": "-> a.mkv", "c.mkv": "-> nowhere"}, 0,
	},
	"through a link to a folder in the task's folder": {
		tree{"a.mkv": "a.mkv", "real/b.mkv": "real/b.mkv", "link": "-> real"}, []string{"a.mkv>link/a.mkv"},
		tree{"real/a.mkv": "a.mkv", "real/b.mkv": "real/b.mkv", "link": "-> real"}, 0,
	},
}

func TestEndAndUndo(t *testing.T) {
	for name, test := range applied {
		t.Run(name, func(t *testing.T) {
			onEveryDisk(t, test.before, func(_ *testing.T, w *world) {
				episodes := w.episodes(w.show)
				id := w.begin(test.renames...)
				planned := w.preview(id)
				w.holds(test.before)

				for range 2 { // the second end answers as the first
					task, err := w.End(w.ctx, id)
					w.must(err)
					equal(w, "counts", []int{task.Files, task.Sidecars}, []int{len(test.renames), test.sidecars})
					w.holds(test.after)
				}
				equal(w, "what end did", w.preview(id).Renames, planned.Renames)
				for path, n := range w.episodes(w.show) {
					if was := test.after[path]; !strings.Contains(path, "trickplay") && !strings.HasPrefix(was, "->") && episodes[was] != n {
						w.Errorf("metadata has %s as episode %d, but that is %q", path, n, was)
					}
				}

				w.must(w.undo(id))
				w.holds(test.before)
				w.state(id, renametask.Undone)
				equal(w, "metadata after undo", w.episodes(w.show), episodes)
			})
		})
	}
}

func TestRefusedAtEnd(t *testing.T) {
	for name, test := range map[string]struct {
		before  tree
		renames []string
		want    error
	}{
		"the destination stays":               {files("a.mkv", "x.mkv"), []string{"a.mkv>x.mkv"}, smm.ErrDestinationExists},
		"the destination is an empty folder":  {files("a.mkv", "x/"), []string{"a.mkv>x"}, smm.ErrDestinationExists},
		"the destination is a dangling link":  {tree{"a.mkv": "", "x.mkv": "-> gone"}, []string{"a.mkv>x.mkv"}, smm.ErrDestinationExists},
		"the destination is not all emptied":  {files("x/a", "x/empty/"), []string{"x/a>x"}, smm.ErrDestinationExists},
		"a sidecar's destination stays":       {files("a.mkv", "a.srt", "x.srt"), []string{"a.mkv>x.mkv"}, smm.ErrDestinationExists},
		"two sidecars for one destination":    {files("a.mkv", "a.srt", "b.mp4", "b.srt"), []string{"a.mkv>x.mkv", "b.mp4>x.mp4"}, renametask.ErrDuplicate},
		"one name as a file and as a folder":  {files("a", "b"), []string{"a>x", "b>x/b"}, renametask.ErrDuplicate},
		"a file that stays is needed as such": {files("a", "x"), []string{"a>x/a"}, smm.ErrNotDirectory},
		"a sidecar's name would be too long":  {files("a.mkv", "a.en.forced.srt"), []string{"a.mkv>" + strings.Repeat("x", 250) + ".mkv"}, smm.ErrInvalidInput},
		"an entry in a folder that moves":     {files("a.mkv", "a.trickplay/1.jpg"), []string{"a.mkv>x.mkv", "a.trickplay/1.jpg>2.jpg"}, smm.ErrInvalidInput},
		"an entry into a folder that moves":   {files("a.mkv", "a.trickplay/1.jpg", "2.jpg"), []string{"a.mkv>x.mkv", "2.jpg>a.trickplay/2.jpg"}, smm.ErrInvalidInput},
		"no entries":                          {files("a.mkv"), nil, renametask.ErrNoFiles},
	} {
		t.Run(name, func(t *testing.T) {
			onEveryDisk(t, test.before, func(_ *testing.T, w *world) {
				id := w.begin(test.renames...)
				w.is(w.end(id), test.want)
				w.holds(test.before)
				w.state(id, renametask.Open)
				if test.renames != nil {
					w.is(&renametask.ConflictError{Conflicts: w.preview(id).Conflicts}, test.want)
				}
			})
		})
	}
}

func TestNamesThatDifferOnlyInCase(t *testing.T) {
	for name, test := range map[string]struct {
		renames            []string
		respected, ignored tree // nil if it is refused
	}{
		"two destinations":     {[]string{"a.mkv>x.mkv", "b.mkv>X.mkv"}, tree{"x.mkv": "a.mkv", "X.mkv": "b.mkv", "s1/": ""}, nil},
		"a file that stays":    {[]string{"a.mkv>B.mkv"}, tree{"B.mkv": "a.mkv", "b.mkv": "b.mkv", "s1/": ""}, nil},
		"a file that moves":    {[]string{"a.mkv>B.mkv", "b.mkv>c.mkv"}, tree{"B.mkv": "a.mkv", "c.mkv": "b.mkv", "s1/": ""}, tree{"B.mkv": "a.mkv", "c.mkv": "b.mkv", "s1/": ""}},
		"a folder that exists": {[]string{"a.mkv>S1/a.mkv"}, tree{"S1/a.mkv": "a.mkv", "b.mkv": "b.mkv", "s1/": ""}, tree{"s1/a.mkv": "a.mkv", "b.mkv": "b.mkv"}},
		"two new folders":      {[]string{"a.mkv>N/a.mkv", "b.mkv>n/b.mkv"}, tree{"N/a.mkv": "a.mkv", "n/b.mkv": "b.mkv", "s1/": ""}, tree{"N/a.mkv": "a.mkv", "N/b.mkv": "b.mkv", "s1/": ""}},
	} {
		t.Run(name, func(t *testing.T) {
			before := files("a.mkv", "b.mkv", "s1/")
			onEveryDisk(t, before, func(_ *testing.T, w *world) {
				want := test.respected
				if w.ignoresCase() {
					want = test.ignored
				}
				id := w.begin(test.renames...)
				if err := w.end(id); (err != nil) != (want == nil) {
					w.Fatalf("error is %v, want the tree %v", err, want)
				} else if err == nil {
					w.holds(want)
					w.must(w.undo(id))
				}
				w.holds(before)
			})
		})
	}
}

func TestRefusedAtAdd(t *testing.T) {
	before := tree{"a.mkv": "", "b.mkv": "", "dir/c.mkv": "", "rel.mkv": "-> b.mkv", "out": "-> ../..", "other": "-> ../Other Show"}
	for name, test := range map[string]struct {
		rename string // SHOW stands for the folder's absolute path
		want   error
	}{
		"the same source":              {"a.mkv>y.mkv", renametask.ErrDuplicate},
		"the same source, absolute":    {"SHOW/a.mkv>y.mkv", renametask.ErrDuplicate},
		"the same source, roundabout":  {"dir/../a.mkv>y.mkv", renametask.ErrDuplicate},
		"the same destination":         {"b.mkv>SHOW/x.mkv", renametask.ErrDuplicate},
		"to another show":              {"b.mkv>../Other Show/a.mkv", smm.ErrInvalidInput},
		"to a show with a longer name": {"b.mkv>SHOW 2/a.mkv", smm.ErrInvalidInput},
		"to another show, by a link":   {"b.mkv>other/a.mkv", smm.ErrInvalidInput},
		"from another show":            {"../Other Show/o.mkv>o.mkv", smm.ErrInvalidInput},
		"to the folder itself":         {"b.mkv>.", smm.ErrInvalidInput},
		"to a folder, with no name":    {"b.mkv>dir/", smm.ErrInvalidInput},
		"to a folder, with a dot":      {"b.mkv>new/.", smm.ErrInvalidInput},
		"a path that is too long":      {"b.mkv>" + strings.Repeat(strings.Repeat("x", 254)+"/", 16) + "b.mkv", smm.ErrInvalidInput},
		"to outside the library":       {"b.mkv>../../x.mkv", smm.ErrOutsideLibrary},
		"to outside, by a link":        {"b.mkv>out/x.mkv", smm.ErrOutsideLibrary},
		"from outside, by a link":      {"out/x.mkv>y.mkv", smm.ErrOutsideLibrary},
		"a relative link, one deeper":  {"rel.mkv>dir/rel.mkv", smm.ErrInvalidInput},
		"a folder":                     {"dir>dir2", smm.ErrInvalidInput},
		"a missing file":               {"gone.mkv>y.mkv", smm.ErrFileNotFound},
		"a file in a missing folder":   {"gone/a.mkv>y.mkv", smm.ErrFileNotFound},
		"no source":                    {">y.mkv", smm.ErrInvalidInput},
		"no destination":               {"b.mkv> ", smm.ErrInvalidInput},
		"a NUL":                        {"b.mkv>y\x00.mkv", smm.ErrInvalidInput},
		"a name of 256 bytes":          {"b.mkv>" + strings.Repeat("é", 128), smm.ErrInvalidInput},
		"a folder's name of 256 bytes": {"b.mkv>" + strings.Repeat("x", 256) + "/b.mkv", smm.ErrInvalidInput},
	} {
		t.Run(name, func(t *testing.T) {
			root := t.TempDir()
			write(t, root, files("Other Show/o.mkv", "Show 2/"))
			w := onDisk(t, root, before)
			id := w.begin("./a.mkv>x.mkv")
			w.is(w.Add(w.ctx, id, renames("dir/c.mkv>c.mkv", strings.ReplaceAll(test.rename, "SHOW", w.show))...), test.want)
			equal(t, "entries", w.preview(id).Renames, renames("a.mkv>x.mkv"))
			w.must(w.Add(w.ctx, id, renames("dir/c.mkv>c.mkv")...)) // nothing of the refused call was kept
		})
	}
}

func TestSourceInAnotherCase(t *testing.T) {
	onEveryDisk(t, files("dir/a.mkv"), func(_ *testing.T, w *world) {
		want := smm.ErrFileNotFound
		if w.ignoresCase() {
			want = renametask.ErrDuplicate
		}
		w.is(w.Add(w.ctx, w.begin("dir/a.mkv>x.mkv"), renames("DIR/A.MKV>y.mkv")...), want)
	})
}

func TestNameThatIsNotUTF8(t *testing.T) {
	w := inMemory(t, false, files("caf\xe9.mkv", "caf\xe9.srt", "\xfe.mkv", "\xff.mkv"))
	id := w.apply("caf\ufffd.mkv>cafe.mkv")
	equal(t, "moves", w.preview(id).Renames, renames("caf\xe9.mkv>cafe.mkv", "caf\xe9.srt>cafe.srt"))
	err := w.Add(w.ctx, w.begin(), renames("\ufffd.mkv>x.mkv")...)
	w.is(err, smm.ErrInvalidInput)
	w.mentions(err, "2 names look like")
}

func TestNameThatIsASpace(t *testing.T) {
	w := inMemory(t, false, files(" "))
	w.apply(" >a.mkv")
	w.holds(tree{"a.mkv": " "})
}

func TestEveryConflictIsReportedAndCanBeMended(t *testing.T) {
	w := inMemory(t, false, files("a.mkv", "b.mkv", "c.mkv", "x.mkv"))
	id := w.begin("a.mkv>x.mkv", "b.mkv>y.mkv", "c.mkv>z.mkv")
	w.mem.Move("/tv/Show/b.mkv", "")
	w.mem.WriteFile("/tv/Show/z.mkv", "new")

	err := w.end(id)
	w.is(err, smm.ErrFileNotFound)
	w.mentions(err, "3 conflicts", "x.mkv", "b.mkv", "z.mkv")
	conflicts := w.preview(id).Conflicts
	slices.SortFunc(conflicts, func(a, b renametask.Conflict) int { return cmp.Compare(a.From, b.From) })
	equal(t, "conflicts", []smm.Rename{conflicts[0].Rename, conflicts[1].Rename, conflicts[2].Rename}, renames("a.mkv>x.mkv", "b.mkv>y.mkv", "c.mkv>z.mkv"))

	w.must(w.Remove(w.ctx, id, "b.mkv"))
	w.must(w.Remove(w.ctx, id, w.at("Show/c.mkv")))
	w.is(w.Remove(w.ctx, id, "c.mkv"), smm.ErrFileNotFound)
	w.is(w.Remove(w.ctx, id, "../a.mkv"), smm.ErrInvalidInput)
	w.must(w.Add(w.ctx, id, renames("x.mkv>y.mkv", "c.mkv>d.mkv")...))
	equal(t, "entries, as stored", w.preview(id).Renames, renames("a.mkv>x.mkv", "x.mkv>y.mkv", "c.mkv>d.mkv"))
	w.must(w.end(id))
	w.holds(tree{"x.mkv": "a.mkv", "y.mkv": "x.mkv", "d.mkv": "c.mkv", "z.mkv": "new"})
}

func TestLeaveSidecars(t *testing.T) {
	w := inMemory(t, false, files("a.mkv", "a.srt"))
	task, err := w.Begin(w.ctx, w.show, renametask.BeginOptions{LeaveSidecars: true, Renames: renames("a.mkv>x.mkv")})
	w.must(err)
	w.must(w.end(task.ID))
	w.holds(tree{"x.mkv": "a.mkv", "a.srt": "a.srt"})
}

func TestAnotherDevice(t *testing.T) {
	w := inMemory(t, false, files("a.mkv", "dir/b.mkv"))
	id := w.begin("a.mkv>disk/new/a.mkv")
	w.mem.Mount("/tv/Show/disk")
	w.is(w.end(id), smm.ErrDifferentDevice)
	w.is(w.Add(w.ctx, id, renames("dir/b.mkv>disk/b.mkv")...), smm.ErrDifferentDevice)
	_, err := w.renameFolder("Show/dir", "Show/disk/dir")
	w.is(err, smm.ErrDifferentDevice)
	w.holds(files("a.mkv", "dir/b.mkv", "disk/"))
}
