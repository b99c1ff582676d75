package renametask_test

import (
	"context"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/folderkit/folderkit/renametask"
	"github.com/folderkit/folderkit/renametask/storetest"
	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/smmtest"
)

// A home is someone's media in memory, with the folders TV, Films and Downloads. Its
// paths are relative to those folders' parent, with slashes.
type home struct {
	testing.TB
	disk  *smmtest.Mem
	store renametask.Store
	svc   *renametask.Service
}

func newHome(tb testing.TB, files ...string) *home {
	h := &home{TB: tb, disk: smmtest.NewMem(inHome("")), store: storetest.NewMem()}
	h.svc = renametask.New(smm.NewLibrary(h.disk), h.store)
	for _, dir := range []string{"TV", "Films", "Downloads"} {
		h.disk.MkdirAll(inHome(dir))
	}
	h.put(files...)
	return h
}

func inHome(rel string) string { return filepath.Join(smmtest.Path("/home"), filepath.FromSlash(rel)) }

func fromHome(path string) string {
	return strings.TrimPrefix(filepath.ToSlash(strings.TrimPrefix(path, inHome(""))), "/")
}

// put takes each file as "path", which is then its contents too, or "path=contents".
func (h *home) put(files ...string) {
	for _, file := range files {
		name, contents, given := strings.Cut(file, "=")
		if !given {
			contents = name
		}
		h.disk.WriteTree(inHome(""), smmtest.Tree{name: contents})
	}
}

func (h *home) tree() smmtest.Tree { return h.disk.Tree(inHome("")) }

func (h *home) files(dir string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(h.disk.Tree(inHome(dir)))), func(path string) bool { return strings.HasSuffix(path, "/") })
}

func (h *home) ok(err error) {
	h.Helper()
	if err != nil {
		h.Fatal(err)
	}
}

func (h *home) same(what string, got, want any) {
	h.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		h.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func (h *home) planTidy(opts smm.TidyOptions, dirs ...string) *renametask.TidyPlan {
	h.Helper()
	var folders []string
	for _, dir := range dirs {
		folders = append(folders, inHome(dir))
	}
	plan, err := h.svc.PlanTidy(context.Background(), folders, renametask.TidyOptions{TidyOptions: opts})
	h.ok(err)
	return plan
}

func (h *home) tidy(opts smm.TidyOptions, dirs ...string) []renametask.Task {
	h.Helper()
	plan := h.planTidy(opts, dirs...)
	tasks, err := h.svc.Tidy(context.Background(), plan)
	h.ok(err)
	for _, f := range plan.Folders {
		h.ok(f.Err)
	}
	return tasks
}

func (h *home) undoLast() {
	h.Helper()
	_, err := h.svc.UndoLast(context.Background(), renametask.UndoOptions{})
	h.ok(err)
}

func (h *home) metadata(dir string) smm.Metadata {
	h.Helper()
	m, err := h.svc.Metadata(context.Background(), inHome(dir))
	h.ok(err)
	return m
}

func (h *home) taskCount() int {
	h.Helper()
	n, err := h.store.Count(context.Background(), renametask.Query{})
	h.ok(err)
	return n
}

func skipCodes(skipped []smm.Skip) map[string]smm.SkipCode {
	codes := map[string]smm.SkipCode{}
	for _, s := range skipped {
		codes[fromHome(s.Path)] = s.Code
	}
	return codes
}

// harbourCatalog knows one show, of which the last episode has not aired.
func harbourCatalog() (*smmtest.Catalog, *smm.ShowFinder) {
	catalog := &smmtest.Catalog{Shows: []smmtest.Show{{
		CatalogShow: smm.CatalogShow{Title: "Harbour Lights", Year: 2019, IDs: smm.IDs{TVMaze: "7", TVDB: "70"}},
		Episodes: []smm.Episode{
			{Season: 1, Episode: 1, Title: "Low Tide", Date: "2019-01-01"},
			{Season: 1, Episode: 2, Title: "Fog", Date: "2019-01-08"},
			{Season: 2, Episode: 1, Title: "Gale", Date: "2020-01-01"},
			{Season: 2, Episode: 2, Title: "Calm", Date: "2199-01-01"},
		},
	}}}
	return catalog, smm.NewShowFinder(catalog, nil)
}
