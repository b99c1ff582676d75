package mcpadapter

import (
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/mark3labs/mcp-go/mcp"

	"github.com/folderkit/folderkit/renametask"
	"github.com/folderkit/folderkit/renametask/storetest"
	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/smmtest"
)

var tv, show = smmtest.Path("/tv"), smmtest.Path("/tv/Show")

// newMediaHost serves a library in memory, with n files named by format.
func newMediaHost(t *testing.T, n int, format string) (*host, *smmtest.Mem) {
	h, disk := newHost(t), smmtest.NewMem(tv)
	for i := range n {
		disk.WriteFile(smmtest.Path("/tv/"+fmt.Sprintf(format, i/50+1, i%50+1)), "")
	}
	AddMediaTools(h.server, renametask.New(smm.NewLibrary(disk), storetest.NewMem()))
	return h, disk
}

// pages follows next to the end, and returns each list's items. It checks that
// there are several pages, none too large, and that no item repeats.
func (h *host) pages(tool string, arguments args, lists ...string) (items map[string][]string, first args) {
	h.t.Helper()
	items, arguments = map[string][]string{}, maps.Clone(arguments)
	for n := 1; ; n++ {
		var result args
		if text := h.ok(tool, arguments, &result); len(text) > pageBytes+1000 {
			h.t.Fatalf("%s: page %d has %d bytes", tool, n, len(text))
		}
		if n == 1 {
			first = result
		}
		if result["taskId"] != first["taskId"] || result["total"] != first["total"] {
			h.t.Fatalf("%s: page %d has another taskId or total", tool, n)
		}
		for _, list := range lists {
			for _, item := range result[list].([]any) {
				items[list] = append(items[list], fmt.Sprint(item))
			}
		}
		if arguments["after"] = result["next"]; result["next"] != nil {
			continue
		}
		main := items[lists[0]]
		if distinct := len(slices.Compact(slices.Sorted(slices.Values(main)))); n == 1 || distinct != len(main) || float64(distinct) != first["total"] {
			h.t.Errorf("%s: %d pages of %d items, %d of them distinct, and total is %v", tool, n, len(main), distinct, first["total"])
		}
		return items, first
	}
}

func TestPagesOfALongShow(t *testing.T) {
	h, disk := newMediaHost(t, 1100, "Show/show.s%02de%02d.1080p.web-dl.mkv")
	for i := range 400 {
		disk.WriteFile(smmtest.Path(fmt.Sprintf("/tv/Show/no episode in this name %c%c.mkv", 'a'+i/20, 'a'+i%20)), "")
	}
	h.pages("recognize-folder", args{"path": show, "type": "tvshow"}, "mediaFiles")
	h.pages("get-media-metadata", args{"path": show}, "mediaFiles")

	suggested, first := h.pages("suggest-renames", args{"mediaFolderPath": show}, "renames", "skipped")
	if len(suggested["renames"]) != 1100 || len(suggested["skipped"]) != 400 {
		t.Errorf("%d renames and %d skipped, want 1100 and 400", len(suggested["renames"]), len(suggested["skipped"]))
	}
	if history := h.ok("list-rename-tasks", nil, nil); !strings.HasSuffix(history, `"total":1}`) {
		t.Errorf("later pages opened tasks: %s", history)
	}

	task := args{"taskId": first["taskId"]}
	var reads atomic.Int64
	disk.Before = func(op, path string) error {
		if op == "ReadDir" && path == show {
			reads.Add(1)
		}
		return nil
	}
	previewed, page := h.pages("get-rename-task", task, "renames")
	if reads.Load() != 1 {
		t.Errorf("the task was planned %d times for its pages, want once", reads.Load())
	}
	if diff := cmp.Diff(suggested["renames"], previewed["renames"]); diff != "" {
		t.Errorf("renames (-suggested +previewed):\n%s", diff)
	}

	// Without its first entry, the second page would start one entry late.
	h.ok("remove-rename-file", args{"taskId": task["taskId"], "from": "show.s01e01.1080p.web-dl.mkv"}, nil)
	h.fails("get-rename-task", args{"taskId": task["taskId"], "after": page["next"]}, "start again")
}

func TestPagesOfConflicts(t *testing.T) {
	h, _ := newMediaHost(t, 1000, "Show/%02d-%02d.mkv")
	var files []string
	h.ok("list-files", args{"path": show}, &files)
	h.ok("recognize-folder", args{"path": show, "type": "tvshow"}, nil)
	var task taskResult
	h.ok("begin-rename-task", args{"mediaFolderPath": show}, &task)
	var renames []entry
	for i, from := range files[:500] {
		renames = append(renames, entry{from, files[500+i]})
	}
	h.ok("add-rename-files", args{"taskId": task.TaskID, "renames": renames}, nil)

	items, first := h.pages("get-rename-task", args{"taskId": task.TaskID}, "renames", "conflicts")
	if len(items["conflicts"]) != 500 || first["conflictCount"] != 500.0 {
		t.Errorf("%d conflicts, counted as %v; want 500", len(items["conflicts"]), first["conflictCount"])
	}
}

func TestPagesOfFoldersAndTasks(t *testing.T) {
	h, disk := newMediaHost(t, 1200, "Caf\xe9 100%% %02d-%02d/S01E01.mkv")
	h.pages("get-media-folders", args{}, "folders")

	disk.MkdirAll(show)
	h.ok("recognize-folder", args{"path": show, "type": "tvshow"}, nil)
	for range 600 {
		h.ok("begin-rename-task", args{"mediaFolderPath": show}, nil)
	}
	h.pages("list-rename-tasks", args{}, "tasks")
}

func TestListFilesRefusesWhatAClientWouldDrop(t *testing.T) {
	// Under 2 MiB of names, but mcp-go sends each ampersand as six bytes.
	h, _ := newMediaHost(t, 8000, "Show/%03d/%02d"+strings.Repeat("&", 200))
	h.fails("list-files", args{"path": show}, "page it with limit")

	count, after := 0, ""
	for {
		var files []string
		result, texts := h.call("list-files", args{"path": show, "limit": 7000, "after": after})
		if wire, _ := json.Marshal(result); len(wire) > 10<<20 || json.Unmarshal([]byte(texts[0]), &files) != nil {
			t.Fatalf("%d bytes: %.200s", len(wire), texts[0])
		}
		if count += len(files); len(files) < 7000 {
			break
		}
		after = files[len(files)-1]
	}
	if count != 8000 {
		t.Errorf("the pages hold %d files, want 8000", count)
	}
}

func TestListFilesNamesWhatItCouldNotRead(t *testing.T) {
	h, disk := newMediaHost(t, 1, "Show/Tom & Jerry %d-%d.mkv")
	disk.WriteFile(smmtest.Path("/tv/Show/locked/a.mkv"), "")
	disk.Before = func(_, path string) error {
		if strings.HasSuffix(path, "locked") {
			return fs.ErrPermission
		}
		return nil
	}
	want := []string{`["Tom & Jerry 1-1.mkv"]`, `These subfolders could not be read, so their files are missing from the list: "locked"`}
	if _, got := h.call("list-files", args{"path": show}); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestCancellationReachesTheLibrary(t *testing.T) {
	h, disk := newMediaHost(t, 5000, "Show/%03d/%02d.mkv")
	ctx, cancel := context.WithCancel(t.Context())
	var reads atomic.Int32
	disk.Before = func(_, path string) error {
		if strings.HasPrefix(path, show+string(filepath.Separator)) {
			reads.Add(1)
			cancel()
		}
		return nil
	}
	result, err := h.server.GetTool("list-files").Handler(ctx, mcp.CallToolRequest{Params: mcp.CallToolParams{Arguments: args{"path": show}}})
	if err != nil || !strings.Contains(mcp.GetTextFromContent(result.Content[0]), "cancelled") || reads.Load() >= 100 {
		t.Errorf("read %d of 100 folders; error %v, result %.200v", reads.Load(), err, result.Content)
	}
}

func TestSidecarsCanBeLeft(t *testing.T) {
	for sidecars, want := range map[any]int{nil: 1, "false": 0} {
		h, disk := newMediaHost(t, 1, "Show/S%02dE%02d.mkv")
		disk.WriteFile(smmtest.Path("/tv/Show/S01E01.srt"), "")
		h.ok("recognize-folder", args{"path": show}, nil)
		var task endResult
		h.ok("begin-rename-task", args{"mediaFolderPath": show, "sidecars": sidecars}, &task)
		h.ok("add-rename-file", args{"taskId": task.TaskID, "from": "S01E01.mkv", "to": "Pilot.mkv"}, nil)
		if h.ok("end-rename-task", args{"taskId": task.TaskID}, &task); task.SidecarCount != want {
			t.Errorf("sidecars %v: %d followed, want %d", sidecars, task.SidecarCount, want)
		}
	}
}

func TestALongListingSaysHowManyFilesItHolds(t *testing.T) {
	h, _ := newMediaHost(t, 1000, "Show/Season %02d/A Show of Usual Length - E%02d - And the Title of an Episode.mkv")
	if _, texts := h.call("list-files", args{"path": show}); len(texts) != 2 || !strings.Contains(texts[1], "holds 1000 files") {
		t.Errorf("the blocks after the array are %q", texts[1:])
	}
	if _, texts := h.call("list-files", args{"path": show, "limit": filesOnAPage}); len(texts) != 1 {
		t.Errorf("a page of the advised size has the note %q", texts[1:])
	}
}

func TestAListSentAsAStringHasTheLimitsOfAMessage(t *testing.T) {
	h, _ := newMediaHost(t, 1, "Show/%d-%d.mkv")
	h.fails("add-rename-files", args{"taskId": "x", "renames": "[" + strings.Repeat("{},", 300_000) + "{}]"}, "several calls")
}

func TestALaterPageShowsWhatTheTaskWillDo(t *testing.T) {
	h, disk := newMediaHost(t, 1100, "Show/show.s%02de%02d.1080p.web-dl.mkv")
	h.ok("recognize-folder", args{"path": show}, nil)
	var first, second suggestResult
	h.ok("suggest-renames", args{"mediaFolderPath": show}, &first)

	// The title changes between the pages, and a rename elsewhere drops the kept result.
	h.ok("recognize-folder", args{"path": show, "title": "Other", "aliases": []string{"Show"}}, nil)
	disk.MkdirAll(smmtest.Path("/tv/a"))
	h.ok("rename-folder", args{"from": smmtest.Path("/tv/a"), "to": smmtest.Path("/tv/b")}, nil)
	h.ok("suggest-renames", args{"mediaFolderPath": show, "after": first.Next}, &second)

	h.ok("end-rename-task", args{"taskId": first.TaskID}, nil)
	var files []string
	h.ok("list-files", args{"path": show}, &files)
	if len(second.Renames) == 0 || !slices.Contains(files, second.Renames[0].To) {
		t.Errorf("the second page starts with %v, which the task did not write", second.Renames[:min(len(second.Renames), 1)])
	}
}

func TestPagesOfALargeLibraryAndOfItsDownloads(t *testing.T) {
	h, disk := newHost(t), smmtest.NewMem(tv)
	for i := range 900 {
		title := fmt.Sprintf("The Long Title of Show %c%c%c", 'A'+i/100, 'a'+i/10%10, 'a'+i%10)
		disk.WriteFile(smmtest.Path(fmt.Sprintf("/tv/Shows/%s (2019)/s01e02.mkv", title)), "")
		disk.WriteFile(smmtest.Path(fmt.Sprintf("/tv/Downloads/Fog.S%02dE%02d.mkv", i/50+1, i%50+1)), "")
	}
	AddMediaTools(h.server, renametask.New(smm.NewLibrary(disk), storetest.NewMem()), WithSettle(0))
	shows := smmtest.Path("/tv/Shows")
	h.pages("recognize-folder", args{"path": shows}, "shows")
	h.pages("suggest-renames", args{"mediaFolderPath": shows}, "shows")
	h.pages("suggest-filing", args{"from": smmtest.Path("/tv/Downloads"), "tvFolder": shows}, "renames")
}

func TestALibrarysMetadataSaysWhereItsGapsAre(t *testing.T) {
	h, _ := newMediaHost(t, 2, "Show %d (2019)/S01E%02d.mkv")
	h.ok("recognize-folder", args{"path": tv, "type": "tvshows"}, nil)
	var library, oneShow struct{ Advice string }
	h.ok("get-media-metadata", args{"path": tv}, &library)
	h.ok("get-media-metadata", args{"path": smmtest.Path("/tv/Show 1 (2019)")}, &oneShow)
	if !strings.Contains(library.Advice, "recognize-folder on the library") || oneShow.Advice != "" {
		t.Errorf("the library's advice is %q, and a show's %q", library.Advice, oneShow.Advice)
	}
}
