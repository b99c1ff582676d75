package main

import (
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/mark3labs/mcp-go/mcp"

	"github.com/folderkit/folderkit/examples/internal/mcptest"
	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/smmtest"
	"github.com/folderkit/folderkit/smm/tvmaze/tvmazetest"
)

// manyShows makes the folder TV with 150 messy shows, each with a gap and a doubt.
func (l *library) manyShows() (titles []string) {
	for _, a := range strings.Fields("Amber Broken Crimson Distant Eastern Frozen Golden Hidden Iron Jagged Little Midnight Northern Quiet Restless") {
		for _, b := range strings.Fields("Harbour Orchard Detectives Kingdom Letters Mountain Neighbours Observatory Passengers Railway") {
			title := "The " + a + " " + b
			titles = append(titles, title)
			stem := "TV/" + title + " (2019)/" + strings.ReplaceAll(title, " ", ".")
			l.create(stem+".S01E01.1080p.WEB.x264-GRP.mkv", stem+".S01E01.1080p.WEB.x264-GRP.en.srt", stem+".S01E03.720p.mkv",
				"TV/"+title+" (2019)/Something.Else.S04E04.mkv")
		}
	}
	return titles
}

// tidy makes the three calls, and returns the task and all that a model had to read.
func (l *library) tidy(folder string) (taskID, read string) {
	l.t.Helper()
	read = l.OK("recognize-folder", args{"path": l.path(folder)}).Text
	suggestion := l.OK("suggest-renames", args{"mediaFolderPath": l.path(folder)})
	var task struct{ TaskID string }
	suggestion.Decode(&task)
	return task.TaskID, read + suggestion.Text + l.OK("end-rename-task", args{"taskId": task.TaskID}).Text
}

func (l *library) wantFiles(folder string, want ...string) {
	l.t.Helper()
	var got []string
	l.OK("list-files", args{"path": l.path(folder)}).Decode(&got)
	if diff := cmp.Diff(want, got); diff != "" {
		l.t.Errorf("files in %s (-want +got):\n%s", folder, diff)
	}
}

func (l *library) wantText(text string, parts ...string) {
	l.t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			l.t.Errorf("%s is not in %.1500s", part, text)
		}
	}
}

func (l *library) wantOnePage(read string) {
	l.t.Helper()
	l.t.Logf("a model reads %d bytes", len(read))
	if len(read) > 40_000 || strings.Contains(read, `"next"`) {
		l.t.Errorf("want at most 40 KB, with no further page")
	}
}

func TestALibraryInThreeCallsAndOneUndo(t *testing.T) {
	whole := serveLibrary(t)
	whole.manyShows()
	before := whole.contents()
	whole.wantText(whole.Info.Instructions, "whole folder of shows")
	whole.wantText(whole.OK("get-media-folders", nil).Text, "Do not go show by show")

	id, read := whole.tidy("TV")
	whole.wantOnePage(read)
	whole.wantText(read, `"type":"tvshows"`, `"missing":"S01E02"`, `"fileCount":300,"sidecarCount":150`,
		`{"totals":{"shows":150,"changedShows":150,"renames":300,"sidecars":150,"skipped":150,"doubts":150}`)

	if !testing.Short() {
		oneByOne := serveLibrary(t)
		for _, title := range oneByOne.manyShows() {
			oneByOne.tidy("TV/" + title + " (2019)")
		}
		if diff := cmp.Diff(oneByOne.contents(), whole.contents()); diff != "" {
			t.Errorf("files (-one by one +as a library):\n%s", diff)
		}
	}
	whole.OK("undo-rename-task", args{"taskId": id})
	if !maps.Equal(before, whole.contents()) {
		t.Error("one undo did not restore the library")
	}
}

func TestASmallLibraryGetsReasonsAndExamples(t *testing.T) {
	l := serveLibrary(t)
	l.create("TV/Fog/fog.s01e01.mkv", "TV/Fog/Other.Show.S01E02.mkv", "TV/Tide (2001)/Season 01/Tide - S01E01.mkv")
	_, read := l.tidy("TV")
	l.wantText(read, `"example":{"from":"fog.s01e01.mkv","to":"Season 01/Fog - S01E01.mkv"}`, `"firstDoubt":{"path":"Other.Show.S01E02.mkv"`)
	if strings.Contains(read, "Tide") {
		t.Errorf("a show with nothing to say has a line: %s", read)
	}
}

func TestFollowingASkipsAdviceGivesTheRightName(t *testing.T) {
	l := serveLibrary(t)
	l.create("Fog/Fog - 137.mkv", "Fog/Fog.S01E01.mkv", "Fog/Fog.S01E02.mkv", "Fog/Nebel.S01E03.mkv")
	l.OK("recognize-folder", args{"path": l.path("Fog")})
	l.wantText(l.OK("suggest-renames", args{"mediaFolderPath": l.path("Fog")}).Text, "in seasons", "in aliases")

	l.OK("recognize-folder", args{"path": l.path("Fog"), "seasons": []int{100, 50}, "aliases": []string{"Nebel"}})
	l.tidy("Fog")
	l.wantFiles("Fog", "Season 01/Fog - S01E01.mkv", "Season 01/Fog - S01E02.mkv", "Season 01/Fog - S01E03.mkv", "Season 02/Fog - S02E37.mkv")
}

func TestMetadataSaysWhatEachFileIsAndResetForgets(t *testing.T) {
	l := serveLibrary(t)
	l.create("Desk/Desk.2020.01.31.mkv", "Films/Heat.1995.mkv", "Films/Heat (1995) - 720p.mkv", "Films/Tide.2001.mkv")
	desk := args{"path": l.path("Desk"), "title": "Dsek", "year": 1999, "episodes": []args{{"season": 1, "episode": 9, "title": "Friday", "date": "2020-01-31"}}}
	l.wantText(l.OK("recognize-folder", desk).Text, `"title":"Dsek","year":1999`)
	l.wantText(l.OK("recognize-folder", args{"path": l.path("Desk"), "reset": true}).Text, `"title":"Desk","ids":{}`, `"date":"2020-01-31"`)

	l.OK("recognize-folder", args{"path": l.path("Films"), "type": "movies"})
	l.wantText(l.OK("get-media-metadata", args{"path": l.path("Films")}).Text, `"title":"Tide","year":2001`, `"duplicates":[{"what":"Heat (1995)"`)
}

func TestACallsFormatWinsOverTheFlagAndIsRemembered(t *testing.T) {
	l := serveLibrary(t, "-episode-format", "{Series Title} {season}x{episode:00}")
	l.create("Fog/fog.s01e01.mkv")
	l.tidy("Fog")
	l.wantFiles("Fog", "Season 01/Fog 1x01.mkv")

	suggest := args{"mediaFolderPath": l.path("Fog"), "episodeFormat": "{Series Title} {Nonsense}"}
	l.Fails("suggest-renames", suggest, "Nonsense")
	suggest["episodeFormat"] = "{Series Title} S{season:00}E{episode:00}"
	var task struct{ TaskID string }
	l.OK("suggest-renames", suggest).Decode(&task)
	l.OK("end-rename-task", args{"taskId": task.TaskID})
	l.create("Fog/fog.s01e02.mkv")
	l.tidy("Fog")
	l.wantFiles("Fog", "Season 01/Fog S01E01.mkv", "Season 01/Fog S01E02.mkv")
}

func (l *library) downloads() args {
	l.create("TV/Fog (2019)/Season 01/Fog - S01E01.mkv", "Films/",
		"Downloads/Fog.S01E02.720p-GRP/Fog.S01E02.720p-GRP.mkv", "Downloads/Fog.S01E02.720p-GRP/Fog.S01E02.720p-GRP.en.srt", "Downloads/Heat.1995.1080p.mkv")
	return args{"from": l.path("Downloads"), "tvFolder": l.path("TV"), "movieFolder": l.path("Films")}
}

func TestFilingInEachMode(t *testing.T) {
	for mode, verb := range map[string]string{"": "Hard-link", "move": "Move", "copy": "Copy"} {
		asked := make(chan string, 2)
		l := newLibrary(t).start(mcptest.Options{Args: []string{"-settle", "0", "-confirm"}, Ask: func(p mcp.ElicitationParams) mcp.ElicitationResponse {
			asked <- p.Message
			return yes
		}})
		call := l.downloads()
		call["mode"] = mode
		before := l.contents()
		var task, again struct{ TaskID string }
		l.OK("suggest-filing", call).Decode(&task)
		l.OK("suggest-filing", call).Decode(&again)
		if task != again || !maps.Equal(before, l.contents()) {
			t.Fatalf("mode %q: suggesting twice gave the tasks %v and %v, or moved a file", mode, task, again)
		}

		l.OK("end-rename-task", args{"taskId": task.TaskID})
		l.wantText(<-asked, verb+" these 3 files into")
		l.wantFiles("TV/Fog (2019)/Season 01", "Fog - S01E01.mkv", "Fog - S01E02.en.srt", "Fog - S01E02.mkv")
		l.wantFiles("Films", "Heat (1995)/Heat (1995).mkv")
		download, err := os.Stat(l.path("Downloads/Heat.1995.1080p.mkv"))
		filed, _ := os.Stat(l.path("Films/Heat (1995)/Heat (1995).mkv"))
		if (err != nil) != (mode == "move") || err == nil && os.SameFile(download, filed) != (mode == "") {
			t.Errorf("mode %q: the download is %v (%v)", mode, download, err)
		}
		if text := l.OK("suggest-filing", call).Text; strings.Contains(text, "taskId") {
			t.Errorf("mode %q: there is more to file: %s", mode, text)
		}

		l.OK("undo-rename-task", args{"taskId": task.TaskID})
		if diff := cmp.Diff(before, l.contents()); diff != "" {
			t.Errorf("mode %q: files (-before +undone):\n%s", mode, diff)
		}
	}
}

func TestFilingNamesTheWayOn(t *testing.T) {
	l := serveLibrary(t)
	call := l.downloads()
	l.wantText(l.OK("suggest-filing", call).Text, `"renames":[]`, "try again in a few minutes")

	l.start(mcptest.Options{Args: []string{"-settle", "0"}})
	l.wantText(l.OK("suggest-filing", args{"from": call["from"], "tvFolder": call["tvFolder"]}).Text, "give movieFolder")
	l.Fails("suggest-filing", args{"from": call["from"]}, "tvFolder")
	l.create("Downloads/Tide.S01E01.mkv", "Downloads/Dune.Road.S02E01.mkv")
	l.Fails("recognize-folder", args{"path": call["from"]}, "suggest-filing")
}

func catalogShow(id int, title string, year, episodes int) smmtest.Show {
	show := smmtest.Show{CatalogShow: smm.CatalogShow{Title: title, Year: year, Country: "GB", Ended: true, IDs: smm.IDs{TVMaze: fmt.Sprint(id)}}}
	for i := range episodes {
		show.Episodes = append(show.Episodes, smm.Episode{Season: i/100 + 1, Episode: i%100 + 1, Title: fmt.Sprint("Night ", i+1), Date: "2019-05-01"})
	}
	return show
}

func (l *library) startWithCatalog(url string, flags ...string) {
	l.start(mcptest.Options{Args: flags, Env: []string{"FOLDERKIT_TVMAZE_URL=" + url}})
}

func (l *library) openWorldTools() (names []string) {
	for _, tool := range l.tools() {
		if *tool.Annotations.OpenWorldHint {
			names = append(names, tool.Name)
		}
	}
	return names
}

func TestNothingIsLookedUpUnlessAskedFor(t *testing.T) {
	service, l := tvmazetest.NewServer(t, []smmtest.Show{catalogShow(1, "Show", 2019, 2)}), newLibrary(t)
	l.startWithCatalog(service.URL)
	l.tidy("Show")
	if asked, marked := service.Requests(), l.openWorldTools(); len(asked)+len(marked) > 0 {
		t.Errorf("with no -catalog there were the requests %q, and %q are open-world", asked, marked)
	}
	l.startWithCatalog(service.URL, "-catalog", "tvmaze")
	if got, want := l.openWorldTools(), []string{"recognize-folder", "suggest-filing", "suggest-renames"}; !slices.Equal(got, want) {
		t.Errorf("%q are open-world, want %q", got, want)
	}
}

func TestCandidatesAreSettledByAnID(t *testing.T) {
	service, l := tvmazetest.NewServer(t, []smmtest.Show{catalogShow(1, "Fog", 1980, 3), catalogShow(2, "Fog", 2019, 140)}), newLibrary(t)
	l.startWithCatalog(service.URL, "-catalog", "tvmaze", "-settle", "0")
	l.create("TV/Fog/Fog.S01E01.mkv", "TV/Fog/Fog - 137.mkv", "Downloads/Fog.S01E02.mkv")
	fog := l.path("TV/Fog")
	l.wantText(l.OK("recognize-folder", args{"path": fog}).Text, `{"title":"Fog","year":2019,"country":"GB","ids":{"tvmaze":"2"}}`, `"year":1980`, "TVmaze")

	l.OK("recognize-folder", args{"path": fog, "ids": args{"tvmaze": 2}})
	l.tidy("TV/Fog")
	l.wantFiles("TV/Fog", "Season 01/Fog - S01E01 - Night 1.mkv", "Season 02/Fog - S02E37 - Night 137.mkv")
	l.wantText(l.OK("get-media-metadata", args{"path": fog}).Text, `"year":2019`, `"missing":["S01E02-E100","S02E01-E36","S02E38-E40"]`, "TVmaze")
	l.wantText(l.OK("suggest-filing", args{"from": l.path("Downloads"), "tvFolder": filepath.Dir(fog)}).Text, "Fog - S01E02 - Night 2.mkv", "TVmaze")
}

func TestALibraryIsLookedUpOnce(t *testing.T) {
	l := newLibrary(t)
	var shows []smmtest.Show
	for i, title := range l.manyShows() {
		shows = append(shows, catalogShow(i+1, title, 2019, 10))
	}
	service := tvmazetest.NewServer(t, shows)
	l.startWithCatalog(service.URL, "-catalog", "tvmaze")
	_, read := l.tidy("TV")
	l.wantOnePage(read)
	l.wantText(strings.Join(slices.Collect(maps.Keys(l.contents())), "\n"), "The Iron Railway - S01E03 - Night 3.mkv")

	asked := len(service.Requests())
	l.startWithCatalog(service.URL, "-catalog", "tvmaze")
	l.OK("recognize-folder", args{"path": l.path("TV")})
	l.OK("suggest-renames", args{"mediaFolderPath": l.path("TV")})
	if again := service.Requests()[asked:]; asked > 2*len(shows) || len(again) > 0 {
		t.Errorf("the first run made %d requests and the second %d", asked, len(again))
	}
}

func TestWorkGoesOnWhenTheCatalogueFails(t *testing.T) {
	down := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusForbidden) }))
	defer down.Close()
	l := newLibrary(t)
	l.startWithCatalog(down.URL, "-catalog", "tvmaze")
	_, read := l.tidy("Show")
	l.wantText(read, `"catalogProblem"`, `"fileCount":2`)
}
