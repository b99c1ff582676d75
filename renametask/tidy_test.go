package renametask_test

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/folderkit/folderkit/renametask"
	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/medianame"
	"github.com/folderkit/folderkit/smm/smmtest"
)

var messyLibrary = []string{
	"TV/Harbour Lights/Harbour.Lights.S01E01.720p.mkv",
	"TV/Harbour Lights/Harbour.Lights.S01E01.720p.en.srt",
	"TV/Harbour Lights/Staffel 2/Folge 1.avi",
	"TV/Harbour Lights/Other.Show.S01E01.mkv",
	"TV/Ebb (2011)/Season 01/Ebb (2011) - S01E01 - Pilot [WEBDL-1080p].mkv",
	"TV/Kids/Little Boats/little.boats.1x02.avi",
	"TV/Kids/Pebbles/Pebbles.S01E01.mkv",
	"TV/Fog.Bank.2020.S01-S02.1080p.BluRay-GRP/Fog.Bank.2020.S02E01.1080p.mkv",
	"TV/Tide (1999)/Tide.1999.1080p.BluRay.mkv",
	"TV/Posters/a.jpg",
	"TV/@eaDir/Harbour.Lights.S01E09.mkv",
	"TV/Stray.Show.S01E01.mkv",
}

var messyShows = []string{
	"TV/Ebb (2011)", "TV/Fog.Bank.2020.S01-S02.1080p.BluRay-GRP", "TV/Harbour Lights", "TV/Kids/Little Boats", "TV/Kids/Pebbles", "TV/Tide (1999)",
}

func TestLibraryGetsWhatItsShowsGetOneByOne(t *testing.T) {
	for _, renameFolders := range []bool{false, true} {
		opts := smm.TidyOptions{RenameFolders: renameFolders}
		whole, single := newHome(t, messyLibrary...), newHome(t, messyLibrary...)
		before := whole.tree()
		tasks := whole.tidy(opts, "TV")
		for _, show := range messyShows {
			single.tidy(opts, show)
		}
		whole.same("files", whole.tree(), single.tree())
		whole.same("a show's metadata", whole.metadata("TV/Kids/Pebbles"), single.metadata("TV/Kids/Pebbles"))
		whole.same("its files", whole.metadata("TV/Kids/Pebbles").Files[0].Path, "Season 01/Pebbles - S01E01.mkv")
		whole.same("the library's type", whole.metadata("TV").Type, smm.TVShows)
		whole.same("tasks", len(tasks), map[bool]int{false: 1, true: 2}[renameFolders])
		whole.same("a second run changes", whole.planTidy(opts, "TV").Totals().Changed, 0)
		whole.undoLast()
		whole.same("files after the undo", whole.tree(), before)
	}
}

// foreseen returns the tree that a plan says there will be.
func foreseen(tree smmtest.Tree, plan *renametask.TidyPlan) map[string]string {
	want := map[string]string{}
	for file, contents := range tree {
		for _, top := range plan.Folders {
			for _, f := range append([]smm.FolderPlan{top}, top.Shows...) {
				dir := fromHome(f.Metadata.Folder)
				rest, inside := strings.CutPrefix(file, dir+"/")
				renames := slices.Concat(f.Renames, f.Sidecars)
				if i := slices.IndexFunc(renames, func(r smm.Rename) bool { return r.From == rest }); i >= 0 {
					rest = renames[i].To
				}
				if f.NewName != "" {
					dir = path.Join(path.Dir(dir), f.NewName)
				}
				if inside {
					file = dir + "/" + rest
				}
			}
		}
		if !strings.HasSuffix(file, "/") {
			want[file] = contents
		}
	}
	return want
}

func TestPlanHasTheNamesThatAreWritten(t *testing.T) {
	h := newHome(t, messyLibrary...)
	h.put("Films/Heat/Heat.1995.1080p.mkv", "Films/Heat/Heat.1995.1080p.en.srt", "Films/Heat/Heat.1995.2160p.mkv",
		"Films/Heat/movie.nfo=https://www.themoviedb.org/movie/949")
	before := h.tree()
	plan := h.planTidy(smm.TidyOptions{RenameFolders: true, Naming: smm.Naming{Scheme: medianame.Jellyfin}}, "TV", "Films/Heat")
	h.same("files after planning", h.tree(), before)
	if _, err := h.svc.Metadata(t.Context(), inHome("TV")); !errors.Is(err, smm.ErrNotRecognized) || h.taskCount() > 0 {
		t.Errorf("planning stored something: %v", err)
	}
	want := foreseen(before, plan)
	_, err := h.svc.Tidy(t.Context(), plan)
	h.ok(err)
	h.same("files", h.files(""), slices.Sorted(maps.Keys(want)))
	h.same("the film", h.tree()["Films/Heat (1995) [tmdbid-949]/Heat (1995) [tmdbid-949] - 1080p.mkv"], "Films/Heat/Heat.1995.1080p.mkv")
	h.undoLast()
	h.same("files after the undo", h.tree(), before)
}

func TestTypeOfAFolderOfMany(t *testing.T) {
	const heap = smm.Type("a heap")
	for _, tt := range []struct {
		folder string
		files  []string
		want   smm.Type
	}{
		{"TV", []string{"Ebb/Season 1/01.mkv"}, smm.TVShows},
		{"Disk 2", []string{"Ebb/Ebb.S01E01.mkv", "Fog/Season 1/01.mkv"}, smm.TVShows},
		{"Serien", []string{"Ebb (2011)/Staffel 1/Folge 1.mkv", "Fog/tvshow.nfo", "Specials/x.S00E01.mkv", "A/A.S01E01.mkv", "B/B.S01E01.mkv"}, smm.TVShows},
		{"Anime", []string{"Ebb/[Subs] Ebb - 01.mkv", "Fog/[Subs] Fog - 101.mkv", "Gale.S01E01.mkv"}, smm.TVShows},
		{"TV", []string{"Ebb.2011.1080p/Season 1/Ebb.S01E01.mkv", "Fog.2020.1080p/Season 1/Fog.S01E01.mkv"}, smm.TVShows},
		{"Media", []string{"TV/Ebb/Season 1/Ebb.S01E01.mkv", "Movies/Tide (1999)/Tide (1999).mkv"}, smm.TVShows},
		{"Ebb", []string{"English/Season 1/01.mkv", "German/Season 1/01.mkv"}, smm.TVShow},
		{"Ebb", []string{"Arc 1/Ebb - 01.mkv", "Arc 2/Ebb - 14.mkv"}, smm.TVShow},
		{"Ebb", []string{"Season 1/Ebb.S01E01.mkv", "Flow/Flow.S01E01.mkv", "Fog/Fog.S01E01.mkv"}, smm.TVShow},
		{"Ebb", []string{"Ebb.S01E01.720p-GRP/Ebb.S01E01.720p-GRP.mkv", "Fog.S01E01.mkv", "Gale.S01E01.mkv", "Flow.S01E01.mkv"}, smm.TVShow},
		{"Ebb", []string{"Hikishio.S01E01.mkv", "Ebbe.S01E02.mkv"}, smm.TVShow},
		{"Movies", []string{"Tide (1999)/Tide (1999).mkv", "Apollo 13 (1995)/Apollo 13 (1995).mkv", "Ebb.2001.mkv"}, smm.Movies},
		{"Downloads", []string{"Tide.1999.1080p.mkv", "Ebb.2001.1080p.mkv"}, smm.Movies},
		{"Downloads", []string{"Ebb.S01E01.mkv", "Tide.1999.1080p.mkv"}, heap},
		{"Downloads", []string{"Ebb.S01E01.mkv", "Fog/Season 1/Fog.S01E01.mkv", "Gale/Gale.S01E01.mkv"}, heap},
		{"TV", []string{"Ebb.S01E01.720p-GRP/a.mkv", "Fog.S02.1080p-GRP/Fog.S02E01.mkv"}, heap},
		{"seeding", []string{"Ebb.S01E01.mkv", "Fog.S02E03.mkv", "[Subs] Gale - 07.mkv"}, heap},
	} {
		h := newHome(t)
		for _, file := range tt.files {
			h.put("x/" + tt.folder + "/" + file)
		}
		m, err := h.svc.Recognize(t.Context(), inHome("x/"+tt.folder), smm.Hints{})
		if refusal, ok := errors.AsType[*smm.Error](err); ok && refusal.Remedy == smm.RemedyFile && errors.Is(err, smm.ErrInvalidInput) {
			m.Type = heap
		}
		if m.Type != tt.want {
			t.Errorf("%s with %q is %q, want %q: %v", tt.folder, tt.files, m.Type, tt.want, err)
		}
	}
}

func TestWhatIsNoOneShowIsNotTakenForOne(t *testing.T) {
	h := newHome(t, messyLibrary...)
	h.put("Films/Tide.1999.mkv", "TV/Downloads/Gale.S01E01.mkv")
	for dir, hints := range map[string]smm.Hints{"": {}, "TV": {Title: "Ebb"}} {
		if m, err := h.svc.Recognize(t.Context(), inHome(dir), hints); !errors.Is(err, smm.ErrInvalidInput) {
			t.Errorf("%q is the %s %q: %v", dir, m.Type, m.Title, err)
		}
	}
	h.tidy(smm.TidyOptions{}, "TV")
	h.same("downloads in the library", h.files("TV/Downloads"), []string{"Gale.S01E01.mkv"})
}

func TestGivenTypeOfALibraryIsKept(t *testing.T) {
	h := newHome(t, "TV/Ebb.S01.720p-GRP/Ebb.S01E01.mkv", "TV/Fog.S02.1080p-GRP/Fog.S02E01.mkv")
	if _, err := h.svc.Recognize(t.Context(), inHome("TV"), smm.Hints{Type: smm.TVShows, Title: "Ebb"}); !errors.Is(err, smm.ErrInvalidInput) {
		t.Errorf("a library with a title: %v", err)
	}
	_, err := h.svc.Recognize(t.Context(), inHome("TV"), smm.Hints{Type: smm.TVShows})
	h.ok(err)
	h.same("shows", h.planTidy(smm.TidyOptions{}, "TV").Totals().Folders, 2)
}

func TestLibraryPassesOverWhatItCannotTidy(t *testing.T) {
	h := newHome(t, messyLibrary...)
	h.disk.Protect(inHome("TV/Harbour Lights"))
	h.disk.Before = func(op, path string) error {
		if op == "ReadDir" && path == inHome("TV/Ebb (2011)") {
			return fs.ErrPermission
		}
		return nil
	}
	library := h.planTidy(smm.TidyOptions{}, "TV").Folders[0]
	h.same("the library's skips", skipCodes(library.Skipped), map[string]smm.SkipCode{"Ebb (2011)": smm.SkipUnreadable, "Stray.Show.S01E01.mkv": smm.SkipOtherTitle})
	h.same("the protected show", skipCodes(library.Shows[1].Skipped)["Harbour.Lights.S01E01.720p.mkv"], smm.SkipUnwritable)
	h.tidy(smm.TidyOptions{}, "TV")
	h.same("another show", h.files("TV/Kids/Pebbles"), []string{"Season 01/Pebbles - S01E01.mkv"})
}

func TestOneFoldersFailureDoesNotStopTheRest(t *testing.T) {
	h := newHome(t, "TV/A/A.S01E01.mkv", "TV/B/B.S01E01.mkv", "TV/ebb.2011/Ebb.2011.S01E01.mkv", "TV/Ebb (2011)/poster.jpg")
	plan := h.planTidy(smm.TidyOptions{RenameFolders: true}, "TV/Gone", "TV/A", "TV/B", "TV/B", "TV/ebb.2011")
	h.put("TV/A/Season 01/A - S01E01.mkv")
	tasks, err := h.svc.Tidy(t.Context(), plan)
	h.ok(err)
	for i, want := range []error{smm.ErrFolderNotFound, smm.ErrDestinationExists, nil, smm.ErrDestinationExists} {
		if !errors.Is(plan.Folders[i].Err, want) {
			t.Errorf("folder %d: %v, want %v", i, plan.Folders[i].Err, want)
		}
	}
	h.same("totals", plan.Totals(), smm.Totals{Folders: 4, Changed: 2, Failed: 3, Renames: 2})
	h.same("tasks applied and stored", []int{len(tasks), h.taskCount()}, []int{2, 2})
}

func TestProgressCoversTheWholePlan(t *testing.T) {
	h := newHome(t, messyLibrary...)
	var moves, folders [2]int
	plan := h.planTidy(smm.TidyOptions{RenameFolders: true}, messyShows...)
	_, err := h.svc.WithProgress(func(done, total int) { moves = [2]int{done, total} }).
		WithFolderProgress(func(done, total int) { folders = [2]int{done, total} }).Tidy(t.Context(), plan)
	h.ok(err)
	h.same("the last reports", [][2]int{moves, folders}, [][2]int{{8, 8}, {6, 6}})
}

func TestExclude(t *testing.T) {
	for pattern, want := range map[string]int{
		"nothing": 3, "*.AVI": 2, "[Old] Fog": 2, "fog*": 2, "Ebb/Disc/": 2, "Disc/*": 2, "Ebb": 1, "TV": 0, inHome("TV/Ebb"): 1,
	} {
		h := newHome(t, "TV/Ebb/Ebb.S01E01.avi", "TV/Ebb/Disc/Ebb.S01E02.mkv", "TV/[Old] Fog/Fog.S01E01.mkv")
		totals := h.planTidy(smm.TidyOptions{Exclude: []string{pattern}}, "TV").Totals()
		h.same("renames and doubts without "+pattern, []int{totals.Renames, totals.Doubts}, []int{want, 0})
	}
	opts := renametask.TidyOptions{TidyOptions: smm.TidyOptions{Exclude: []string{"[a"}}}
	if _, err := newHome(t).svc.PlanTidy(t.Context(), []string{inHome("TV")}, opts); !errors.Is(err, smm.ErrInvalidInput) {
		t.Errorf("a broken glob: %v", err)
	}
}

func TestSameSuggestionIsTheSameTask(t *testing.T) {
	for _, dir := range []string{"TV", "TV/Harbour Lights"} {
		h := newHome(t, messyLibrary...)
		suggest := func(opts renametask.SuggestOptions) renametask.Suggestion {
			s, err := h.svc.SuggestWith(t.Context(), inHome(dir), opts)
			h.ok(err)
			return s
		}
		_, err := h.svc.Recognize(t.Context(), inHome(dir), smm.Hints{})
		h.ok(err)
		first := suggest(renametask.SuggestOptions{})
		h.same("the second task", suggest(renametask.SuggestOptions{}).TaskID, first.TaskID)

		// A second copy would give the first a label, which its task does not write.
		h.put("TV/Harbour Lights/Harbour.Lights.S01E01.1080p.mkv")
		h.disk.Move(inHome("TV/Kids"), inHome("Kids"))
		h.same("a later page", suggest(renametask.SuggestOptions{FromTask: first.TaskID}).AllRenames(), first.AllRenames())
		h.same("tasks", h.taskCount(), 1)
		if suggest(renametask.SuggestOptions{}).TaskID == first.TaskID {
			t.Error("another outcome got the same task")
		}
	}
}

func TestThreeCallsAndAnUndoOnATidyFolder(t *testing.T) {
	h := newHome(t, "TV/Ebb/Season 01/Ebb - S01E01.mkv")
	_, err := h.svc.Recognize(t.Context(), inHome("TV/Ebb"), smm.Hints{})
	h.ok(err)
	suggestion, err := h.svc.Suggest(t.Context(), inHome("TV/Ebb"), medianame.Plex)
	h.ok(err)
	task, err := h.svc.End(t.Context(), suggestion.TaskID)
	h.ok(err)
	_, err = h.svc.Undo(t.Context(), task.ID, renametask.UndoOptions{})
	h.ok(err)
	h.same("tasks", h.taskCount(), 0)
}

// While one call is reading the folder, another must get through, and neither's word may be lost.
func TestReadingHoldsNoLock(t *testing.T) {
	h := newHome(t, "TV/Ebb/Season 1/Ebb.S01E01.mkv")
	var once atomic.Bool
	h.disk.Before = func(op, path string) (err error) {
		if op == "ReadDir" && path == inHome("TV/Ebb/Season 1") && !once.Swap(true) {
			_, err = h.svc.Recognize(t.Context(), inHome("TV/Ebb"), smm.Hints{Year: 2011})
		}
		return err
	}
	for range 2 { // with no metadata stored, and with some
		once.Store(false)
		_, err := h.svc.Recognize(t.Context(), inHome("TV/Ebb"), smm.Hints{IDs: smm.IDs{TVDB: "5"}})
		h.ok(err)
		m := h.metadata("TV/Ebb")
		h.same("what both gave", m.Given, smm.Hints{Year: 2011, IDs: smm.IDs{TVDB: "5"}})
		_, err = h.svc.Recognize(t.Context(), inHome("TV/Ebb"), smm.Hints{Reset: true})
		h.ok(err)
	}
}

func TestPreviewReadsEachFolderOnceAndNoFile(t *testing.T) {
	h := newHome(t)
	const shows = 200
	for i := range shows {
		h.put(fmt.Sprintf("TV/Show Qu%c%c/Season 1/Show.Qu%[1]c%[2]c.S01E01.mkv", 'a'+i/26, 'a'+i%26))
	}
	var mu sync.Mutex
	reads := 0
	h.disk.Before = func(op, path string) error {
		mu.Lock()
		defer mu.Unlock()
		if op == "ReadDir" {
			reads++
		}
		if strings.HasSuffix(path, ".mkv") {
			t.Errorf("%s of %s", op, path)
		}
		return nil
	}
	h.same("renames", h.planTidy(smm.TidyOptions{}, "TV").Totals().Renames, shows)
	if reads > 2*shows+60 { // a sample of the shows is read once more, to tell that it is a library
		t.Errorf("%d folders were read", reads)
	}
}

func TestUndoLastGoesBackACommandAtATime(t *testing.T) {
	h := newHome(t, messyLibrary...)
	start := h.tree()
	first := h.tidy(smm.TidyOptions{}, "TV/Harbour Lights", "TV/Kids")
	between := h.tree()
	second := h.tidy(smm.TidyOptions{RenameFolders: true}, "TV")
	order := renametask.UndoOrder(t.Context(), h.store, []string{"unknown", first[1].ID, strings.ToUpper(second[1].ID), first[1].ID})
	h.same("the order of undoing", order, []string{second[1].ID, first[1].ID, "unknown"})
	last, err := renametask.Last(t.Context(), h.store)
	h.ok(err)
	h.same("the last command", []string{last[0].ID, last[1].ID}, []string{second[1].ID, second[0].ID})
	h.undoLast()
	h.same("after one undo", h.tree(), between)
	h.undoLast()
	h.same("after two", h.tree(), start)
	if _, err := h.svc.UndoLast(t.Context(), renametask.UndoOptions{}); !errors.Is(err, renametask.ErrNothingToUndo) {
		t.Errorf("a third undo: %v", err)
	}
}

func TestFormatIsRememberedOnceApplied(t *testing.T) {
	const dotted, plain = "{Series.Title}.S{season:00}E{episode:00}", "{Series Title} {season}x{episode:00}"
	h := newHome(t, "TV/Ebb/ebb.s01e01.720p.mkv", "TV/Fog/fog.s01e01.720p.mkv")
	_, err := h.svc.Recognize(t.Context(), inHome("TV"), smm.Hints{})
	h.ok(err)
	s, err := h.svc.SuggestWith(t.Context(), inHome("TV"), renametask.SuggestOptions{Naming: smm.Naming{EpisodeFormat: dotted}})
	h.ok(err)
	h.same("before the task", h.metadata("TV/Ebb").EpisodeFormat, "")
	_, err = h.svc.End(t.Context(), s.TaskID)
	h.ok(err)

	h.put("TV/Ebb/ebb.s01e02.mkv", "TV/Gale/gale.s01e01.mkv")
	h.tidy(smm.TidyOptions{}, "TV")
	h.same("later files", h.files("TV"), []string{
		"Ebb/Season 01/Ebb.S01E01.mkv", "Ebb/Season 01/Ebb.S01E02.mkv", "Fog/Season 01/Fog.S01E01.mkv", "Gale/Season 01/Gale.S01E01.mkv",
	})
	h.tidy(smm.TidyOptions{Naming: smm.Naming{EpisodeFormat: plain}}, "TV/Ebb")
	h.same("another format", h.metadata("TV/Ebb").EpisodeFormat, plain)
	h.undoLast()
	h.same("after its undo", h.metadata("TV/Ebb").EpisodeFormat, dotted)
	h.tidy(smm.TidyOptions{Hints: smm.Hints{Reset: true}}, "TV")
	h.same("after a reset", []string{h.metadata("TV").EpisodeFormat, h.metadata("TV/Ebb").EpisodeFormat}, []string{"", ""})
}

func TestCatalogServesALibraryAndItsReport(t *testing.T) {
	h := newHome(t, "TV/Harbour Lights/harbour.lights.s01e02.mkv", "TV/Ebb/ebb.s01e03.mkv")
	catalog, finder := harbourCatalog()
	h.svc = h.svc.WithCatalog(finder)
	report, err := h.svc.Report(t.Context(), []string{inHome("TV")}, nil)
	h.ok(err)
	h.same("missing without a match", report[0].Shows[0].Metadata.Missing(), []string{"S01E01-E02"})
	h.same("missing with one", report[0].Shows[1].Metadata.Missing(), []string{"S01E01", "S02E01"})
	asked := catalog.Requests()
	h.tidy(smm.TidyOptions{RenameFolders: true}, "TV")
	h.same("files", h.files("TV"), []string{"Ebb/Season 01/Ebb - S01E03.mkv", "Harbour Lights (2019) {tvdb-70}/Season 01/Harbour Lights - S01E02 - Fog.mkv"})
	h.same("requests", catalog.Requests(), asked)
}

func TestTidyingGoesOnWithoutAFailingCatalog(t *testing.T) {
	h := newHome(t, "TV/Harbour Lights/harbour.lights.s01e02.mkv")
	catalog, finder := harbourCatalog()
	catalog.Err = errors.New("down")
	h.svc = h.svc.WithCatalog(finder)
	if show := h.planTidy(smm.TidyOptions{}, "TV").Folders[0].Shows[0]; !errors.Is(show.Lookup.Err, catalog.Err) || len(show.Renames) != 1 {
		t.Errorf("got %v and the error %v", show.Renames, show.Lookup.Err)
	}
}

func TestFoldersLeavesOutASystemsOwn(t *testing.T) {
	h := newHome(t, "$RECYCLE.BIN/a.mkv", "System Volume Information/a", ".hidden/a", "@eaDir/a")
	folders, err := h.svc.Folders(t.Context())
	h.ok(err)
	h.same("folders", folders, []smm.MediaFolder{{Path: inHome("Downloads")}, {Path: inHome("Films")}, {Path: inHome("TV")}})
}

// A whole library is previewed, tidied as one task, and undone.
func ExampleService_Tidy() {
	ctx := context.Background()
	h := newHome(nil, "TV/Ebb/ebb.s01e01.720p.mkv", "TV/Fog/Fog.2x03.avi")
	tasks, library := h.svc, inHome("TV")

	plan, err := tasks.PlanTidy(ctx, []string{library}, renametask.TidyOptions{})
	if err != nil {
		log.Fatal(err)
	}
	for _, r := range plan.Folders[0].AllRenames() {
		fmt.Println(r.To)
	}
	applied, err := tasks.Tidy(ctx, plan)
	if err != nil {
		log.Fatal(err)
	}
	undone, err := tasks.UndoLast(ctx, renametask.UndoOptions{})
	fmt.Println(len(applied), "task,", undone[0].Restored, "files moved back", err)
	// Output:
	// Ebb/Season 01/Ebb - S01E01.mkv
	// Fog/Season 02/Fog - S02E03.avi
	// 1 task, 2 files moved back <nil>
}

func ExampleService_Report() {
	h := newHome(nil, "TV/Ebb/Ebb.S01E01.720p.mkv", "TV/Ebb/Ebb.S01E01.1080p.mkv", "TV/Ebb/Ebb.S01E05.mkv")
	tasks, show := h.svc, inHome("TV/Ebb")

	folders, err := tasks.Report(context.Background(), []string{show}, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(folders[0].Metadata.Missing(), folders[0].Metadata.Duplicates())
	// Output: [S01E02-E04] [{S01E01 [Ebb.S01E01.1080p.mkv Ebb.S01E01.720p.mkv]}]
}
