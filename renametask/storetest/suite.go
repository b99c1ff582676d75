package storetest

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/folderkit/folderkit/renametask"
	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/disk"
	"github.com/folderkit/folderkit/smm/smmtest"
)

// TestStore checks that a store keeps the promises of [renametask.Store]. For each
// subtest, open returns two handles on one new, empty store, as two processes would
// have. A store that lives in one process returns itself twice. The methods of
// [renametask.ClaimStore] are checked if the store has them.
func TestStore(t *testing.T, open func(t *testing.T) (a, b renametask.Store)) {
	for _, test := range []struct {
		name string
		run  func(suite)
	}{
		{"returns what it was given", suite.roundTrip},
		{"updates and deletes", suite.updates},
		{"answers queries", suite.queries},
		{"pages", suite.pages},
		{"lists recognized folders", suite.recognized},
		{"locks", suite.locks},
		{"claims folders", suite.claims},
	} {
		t.Run(test.name, func(t *testing.T) {
			writer, reader := open(t)
			test.run(suite{T: t, ctx: t.Context(), writer: writer, reader: reader})
		})
	}
}

type suite struct {
	*testing.T
	ctx            context.Context
	writer, reader renametask.Store
}

func (s suite) commit(c renametask.Change) {
	s.Helper()
	unlock, err := s.writer.Lock(s.ctx)
	if err == nil {
		defer unlock()
		err = s.writer.Commit(s.ctx, c)
	}
	if err != nil {
		s.Fatalf("committing: %v", err)
	}
}

// want returns a check of a call's two results.
func want[T any](s suite, what string, want T, wantErr error) func(T, error) {
	return func(got T, err error) {
		s.Helper()
		if !errors.Is(err, wantErr) {
			s.Errorf("%s: error is %v, want %v", what, err, wantErr)
		} else if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
			s.Errorf("%s (-want +got):\n%s", what, diff)
		}
	}
}

var epoch = time.Unix(1_700_000_000, 123_456_789)

func task(id, folder string) renametask.Task {
	return renametask.Task{ID: id, State: renametask.Open, Folder: smmtest.Path(folder), Created: epoch, Updated: epoch}
}

func (s suite) roundTrip() {
	const odd = "Ame\u0301lie \xff'\"%_\n"
	t := renametask.Task{
		ID: "a", State: renametask.Stuck, Folder: smmtest.Path("/tv/" + odd), Target: smmtest.Path("/films/" + odd),
		Roots: []string{smmtest.Path("/tv"), smmtest.Path("/films")}, LeaveSidecars: true, Files: 1, Sidecars: 2, Restored: 3,
		Created: epoch, Updated: epoch.Add(1), Revision: 4, Action: renametask.Undo, Phase: renametask.Placing,
		Kind: renametask.KindFiling, Mode: renametask.ModeCopy, Ended: epoch.Add(2), Batch: "b", EpisodeFormat: odd, FilmFormat: "f",
		Folders: []string{smmtest.Path("/tv/" + odd)}, Sources: []string{smmtest.Path("/dl")},
		Followed: []renametask.FolderChange{{Task: "b", Rename: smm.Rename{From: odd, To: "t"}}},
	}
	entries := []smm.Rename{{From: odd, To: "b"}, {From: "a", To: odd}, {From: "a"}}
	plan := renametask.Plan{
		Action: renametask.Undo, Park: entries, Make: []string{odd}, Remove: []string{"r"}, Bystanders: []string{"b"}, Stranded: []int{0},
		Moves:  []renametask.Move{{From: odd, Via: "v", To: "t", Kind: smm.Link, Size: 1 << 40, ModTime: -1, Number: 1 << 63, Birth: 2, ToTime: 3, Spare: true, Video: 1}},
		Access: []renametask.FolderAccess{{Path: odd, Access: disk.Access{Mode: fs.ModeSetgid | 0o775, Owner: 1 << 31, Group: 2}}}, Occupied: []string{odd},
		Namesakes: []renametask.Namesake{{Task: "b", State: renametask.Open, Index: 1, Rest: odd}},
	}
	episodes := []smm.Episode{{Season: 0, Episode: 1, Title: odd}}
	m := smm.Metadata{
		Folder: t.Folder, Type: smm.TVShow, Title: odd, Year: 1999, IDs: smm.IDs{TMDB: "1", TVDB: "2", IMDB: "tt3"}, Episodes: episodes,
		Files: []smm.MediaFile{{Path: odd, Season: 0, Episodes: []int{0, 1}, GivenAs: odd}, {Path: "x", Season: smm.NoSeason}}, Aliases: []string{odd},
		Given: smm.Hints{Type: smm.TVShow, Title: "t", Year: 1, IDs: smm.IDs{TMDB: "1"}, Episodes: episodes},
	}
	s.commit(renametask.Change{Tasks: []renametask.Update{{Task: t, AddEntries: entries, Plan: &plan}}, Metadata: []smm.Metadata{m}})

	want(s, "Task", t, nil)(s.reader.Task(s.ctx, "a"))
	want(s, "Entries", entries, nil)(s.reader.Entries(s.ctx, "a"))
	want(s, "Plan", plan, nil)(s.reader.Plan(s.ctx, "a", renametask.Undo))
	want(s, "Metadata", m, nil)(s.reader.Metadata(s.ctx, m.Folder))
	want(s, "Plan for the other action", renametask.Plan{}, renametask.ErrTaskNotFound)(s.reader.Plan(s.ctx, "a", renametask.Apply))
	for _, id := range []string{"", "b", "%", "' OR 1 --", "a\x00"} {
		want(s, fmt.Sprintf("Task %q", id), renametask.Task{}, renametask.ErrTaskNotFound)(s.reader.Task(s.ctx, id))
	}

	if got, err := s.reader.Metadata(s.ctx, m.Folder); err == nil && len(got.Files) > 0 {
		got.Files[0].Path = "changed"
		want(s, "Metadata after a caller changed its copy", m, nil)(s.reader.Metadata(s.ctx, m.Folder))
	}
}

func (s suite) updates() {
	t, one, two := task("a", "/tv/a"), []smm.Rename{{From: "2", To: "b"}}, []smm.Rename{{From: "1", To: "a"}}
	first, second := renametask.Plan{Action: renametask.Apply, Make: []string{"1"}}, renametask.Plan{Action: renametask.Apply, Make: []string{"2"}}
	update := func(u renametask.Update) {
		u.Task = t
		s.commit(renametask.Change{Tasks: []renametask.Update{u}})
	}
	update(renametask.Update{AddEntries: one, Plan: &first})
	update(renametask.Update{AddEntries: two, Plan: &second})
	update(renametask.Update{Plan: &renametask.Plan{Action: renametask.Undo}})
	t.State, t.Folder = renametask.Applied, smmtest.Path("/tv/b")
	update(renametask.Update{})
	want(s, "Task", t, nil)(s.reader.Task(s.ctx, "a"))
	want(s, "Entries", slices.Concat(one, two), nil)(s.reader.Entries(s.ctx, "a"))
	want(s, "Plan", second, nil)(s.reader.Plan(s.ctx, "a", renametask.Apply))
	update(renametask.Update{ClearEntries: true, AddEntries: two})
	want(s, "Entries after clearing", two, nil)(s.reader.Entries(s.ctx, "a"))

	s.commit(renametask.Change{Metadata: []smm.Metadata{{Folder: t.Folder, Title: "old"}}})
	m := smm.Metadata{Folder: t.Folder, Title: "new"}
	s.commit(renametask.Change{DeleteTasks: []string{"a"}, DeleteMetadata: []string{t.Folder}, Metadata: []smm.Metadata{m}})
	want(s, "Metadata deleted and stored at once", m, nil)(s.reader.Metadata(s.ctx, t.Folder))
	want(s, "deleted Task", renametask.Task{}, renametask.ErrTaskNotFound)(s.reader.Task(s.ctx, "a"))
	want(s, "deleted Entries", []smm.Rename(nil), nil)(s.reader.Entries(s.ctx, "a"))
	want(s, "deleted Plan", renametask.Plan{}, renametask.ErrTaskNotFound)(s.reader.Plan(s.ctx, "a", renametask.Apply))
	s.commit(renametask.Change{DeleteMetadata: []string{t.Folder}})
	want(s, "deleted Metadata", smm.Metadata{}, smm.ErrNotRecognized)(s.reader.Metadata(s.ctx, t.Folder))
}

// folders are in byte order, and hold the neighbours that a prefix or LIKE gets wrong.
var folders = []string{"/", "/tv", "/tv/%", "/tv/Show", "/tv/Show 2", "/tv/Show/S1", "/tv/Show/\xff", "/tv/Show0", "/tv/show", "/tv2"}

func (s suite) queries() {
	var c renametask.Change
	var all []renametask.Task
	for i, folder := range folders {
		t := task(fmt.Sprint(i), folder)
		t.Updated = epoch.Add(time.Duration(i))
		switch i % 4 {
		case 1:
			t.Kind, t.Target = renametask.KindFolder, smmtest.Path(folders[(i+4)%len(folders)])
		case 2:
			t.State, t.Phase = renametask.Applied, renametask.Tidying
		case 3:
			t.Kind, t.Folder = renametask.KindFiling, smmtest.Path("/")
			t.Folders, t.Sources = []string{smmtest.Path(folder), smmtest.Path("/tv/show")}, []string{smmtest.Path(folders[i-1])}
		}
		c.Tasks, all = append(c.Tasks, renametask.Update{Task: t}), append(all, t)
	}
	s.commit(c)
	slices.Reverse(all)

	queries := []renametask.Query{{}, {Underway: true}, {OpenBefore: epoch.Add(5)}, {Underway: true, OpenBefore: epoch.Add(9)},
		{State: renametask.Applied}, {Kind: renametask.KindFolder}, {Spread: true}}
	for _, folder := range folders {
		dir := smmtest.Path(folder)
		queries = append(queries,
			renametask.Query{Within: []string{dir}}, renametask.Query{Within: []string{dir, smmtest.Path("/tv/Show")}},
			renametask.Query{Within: []string{dir}, Spread: true}, renametask.Query{Near: dir}, renametask.Query{Near: dir, Underway: true}, renametask.Query{Within: []string{dir}, OpenBefore: epoch.Add(5)})
	}
	for _, q := range queries {
		matching := slices.DeleteFunc(slices.Clone(all), func(t renametask.Task) bool { return !q.Matches(t) })
		want(s, fmt.Sprintf("Tasks(%+v)", q), matching, nil)(s.reader.Tasks(s.ctx, q, "", 0))
		want(s, fmt.Sprintf("the first two of Tasks(%+v)", q), matching[:min(2, len(matching))], nil)(s.reader.Tasks(s.ctx, q, "", 2))
		want(s, fmt.Sprintf("Count(%+v)", q), len(matching), nil)(s.reader.Count(s.ctx, q))
	}
}

func (s suite) pages() {
	b, c, a := task("b", "/tv"), task("c", "/tv"), task("a", "/tv")
	for _, t := range []renametask.Task{b, c, a, b} { // storing b again keeps its place
		s.commit(renametask.Change{Tasks: []renametask.Update{{Task: t}}})
	}
	want(s, "first page", []renametask.Task{a, c}, nil)(s.reader.Tasks(s.ctx, renametask.Query{}, "", 2))
	want(s, "second page", []renametask.Task{b}, nil)(s.reader.Tasks(s.ctx, renametask.Query{}, "c", 2))
	want(s, "after no task", []renametask.Task(nil), renametask.ErrTaskNotFound)(s.reader.Tasks(s.ctx, renametask.Query{}, "x", 2))
}

func (s suite) recognized() {
	var c renametask.Change
	for _, folder := range slices.Backward(folders) {
		c.Metadata = append(c.Metadata, smm.Metadata{Folder: smmtest.Path(folder), Type: smm.Movie, Title: "t", Year: 1})
	}
	s.commit(c)
	var inShow []smm.MediaFolder
	for _, folder := range []string{"/tv/Show", "/tv/Show/S1", "/tv/Show/\xff"} {
		inShow = append(inShow, smm.MediaFolder{Path: smmtest.Path(folder), Recognized: true, Type: smm.Movie, Title: "t", Year: 1})
	}
	want(s, "Recognized", inShow, nil)(s.reader.Recognized(s.ctx, smmtest.Path("/tv/Show")))
	all, err := s.reader.Recognized(s.ctx, smmtest.Path("/"))
	want(s, "folders recognized anywhere", len(folders), nil)(len(all), err)
}

func (s suite) locks() {
	unlock, err := s.writer.Lock(s.ctx)
	if err != nil {
		s.Fatal(err)
	}
	for _, store := range []renametask.Store{s.writer, s.reader} {
		brief, cancel := context.WithTimeout(s.ctx, 20*time.Millisecond)
		if _, err := store.Lock(brief); !errors.Is(err, context.DeadlineExceeded) {
			s.Fatalf("Lock while it is held: error is %v, want the context's", err)
		}
		cancel()
		want(s, "Count while the lock is held", 0, nil)(store.Count(s.ctx, renametask.Query{}))
	}
	unlock()

	// Increments that overlapped would be lost.
	s.commit(renametask.Change{Tasks: []renametask.Update{{Task: task("a", "/tv")}}})
	var wg sync.WaitGroup
	for _, store := range slices.Repeat([]renametask.Store{s.writer, s.reader}, 8) {
		wg.Go(func() {
			unlock, err := store.Lock(s.ctx)
			if err != nil {
				s.Error(err)
				return
			}
			defer unlock()
			t, err := store.Task(s.ctx, "a")
			t.Files++
			if err := errors.Join(err, store.Commit(s.ctx, renametask.Change{Tasks: []renametask.Update{{Task: t}}})); err != nil {
				s.Error(err)
			}
		})
	}
	wg.Wait()
	t, err := s.reader.Task(s.ctx, "a")
	want(s, "increments under the lock", 16, nil)(t.Files, err)
}
