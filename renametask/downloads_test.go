package renametask_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/folderkit/folderkit/renametask"
	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/smmtest"
)

func intoHome() renametask.FilingOptions {
	return renametask.FilingOptions{FilingOptions: smm.FilingOptions{TV: inHome("TV"), Movies: inHome("Films")}}
}

// file carries out the filing of some paths, and returns each file's new path or the
// cause of its skip, by its path below Downloads.
func (h *home) file(opts renametask.FilingOptions, from ...string) map[string]string {
	h.Helper()
	var paths []string
	for _, path := range from {
		paths = append(paths, inHome(path))
	}
	before := h.tree()
	plan, err := h.svc.PlanFiling(context.Background(), paths, opts)
	h.ok(err)
	_, err = h.svc.File(context.Background(), plan)
	h.ok(err)
	outcome, after := map[string]string{}, h.tree()
	for _, r := range plan.Renames() {
		h.same("what is at "+r.To, after[fromHome(r.To)], before[fromHome(r.From)])
		outcome[strings.TrimPrefix(fromHome(r.From), "Downloads/")] = fromHome(r.To)
	}
	for path, code := range skipCodes(plan.Skipped) {
		outcome[strings.TrimPrefix(path, "Downloads/")] = string(code)
	}
	return outcome
}

func TestWhereDownloadsGo(t *testing.T) {
	for _, tt := range []struct {
		name      string
		library   []string
		downloads []string // "file -> outcome"; a file with no outcome is not mentioned
	}{
		{"new folders", nil, []string{
			"harbour.lights.s01e01.720p.mkv -> TV/Harbour Lights (2019)/Season 01/Harbour Lights - S01E01.mkv",
			"Harbour.Lights.2019.S01E02.720p.mkv -> TV/Harbour Lights (2019)/Season 01/Harbour Lights - S01E02.mkv",
			"[Subs] Ebb - 01 [720p].mkv -> TV/Ebb/Season 01/Ebb - S01E01.mkv",
			"Fog.Talk.2020.01.31.720p.mkv -> TV/Fog Talk/Season 2020/Fog Talk - 2020-01-31.mkv",
			"Tide.1999.1080p.BluRay-GRP.mkv -> Films/Tide (1999)/Tide (1999).mkv",
		}},
		{"only tracks come along", nil, []string{
			"Ebb.S01E01.720p-GRP/Ebb.S01E01.720p-GRP.mkv -> TV/Ebb/Season 01/Ebb - S01E01.mkv",
			"Ebb.S01E01.720p-GRP/Ebb.S01E01.720p-GRP.en.srt -> TV/Ebb/Season 01/Ebb - S01E01.en.srt",
			"Ebb.S01E01.720p-GRP/Subs/Ebb.S01E01.720p-GRP.de.srt -> TV/Ebb/Season 01/Ebb - S01E01.de.srt",
			"Ebb.S01E01.720p-GRP/Ebb.S01E01.720p-GRP.nfo", "Ebb.S01E01.720p-GRP/Ebb.S01E01.720p-GRP.exe", "Ebb.S01E01.720p-GRP/cover.jpg",
			"Ebb.S01E01.720p-GRP/Sample/ebb.sample.mkv -> sample",
			"Tide.1999.1080p-GRP/grp-td.mkv -> Films/Tide (1999)/Tide (1999).mkv",
			"Tide.1999.1080p-GRP/poster.jpg",
			"Tide.1999.1080p-GRP/Featurettes/Sea.mkv -> extra",
		}},
		{"what is no episode or film", nil, []string{
			"holiday.mp4 -> unrecognized", "Lecture 1.mp4 -> unrecognized", "VID_20200131_120000.mp4 -> unrecognized", "S01E01.mkv -> other-title", "setup.exe",
			"Wedding 2015/clip 01.mp4 -> unrecognized", "Track_001.mp4 -> unrecognized",
			"Room 2099.mp4 -> unrecognized", "ubuntu-24.04-desktop-amd64.iso -> unrecognized", "Office.2021.x64.iso -> unrecognized",
		}},
		{"a release's advertisement", nil, []string{
			"Ebb.S01E01.720p-GRP/visit us.mp4=ad -> extra", "Ebb.S01E01.720p-GRP/a8f7d6e5c4b3a2f1e0d9.mkv -> TV/Ebb/Season 01/Ebb - S01E01.mkv",
			"Ebb.S01E02.720p-GRP/visit us.mp4=ad -> extra", "Ebb.S01E02.720p-GRP/Ebb.S01E02.720p-GRP.mkv.part -> unfinished",
		}},
		{"markers", nil, []string{
			"Ebb.S01E01.mkv.part -> unfinished", "Ebb.S01E02.mkv -> unfinished", "Ebb.S01E02.mkv.aria2 -> unfinished",
			"Ebb.S02/Ebb.S02E01.mkv -> unfinished", "Ebb.S02.aria2", "_UNPACK_Fog.S01E01/Fog.S01E01.mkv -> unfinished", "Gale.S01/.unwanted/Gale.S01E01.mkv -> unfinished",
		}},
		{"the spelling and season folders in use", []string{"TV/Marvel's Pébbles & Co (2019)/Season 1/Marvel's Pébbles & Co - S01E01.mkv"}, []string{
			"marvels.pebbles.and.co.s01e02.mkv -> TV/Marvel's Pébbles & Co (2019)/Season 1/Marvel's Pébbles & Co - S01E02.mkv",
			"Pebbles.and.Co.S01E03.mkv -> TV/Marvel's Pébbles & Co (2019)/Season 1/Marvel's Pébbles & Co - S01E03.mkv",
		}},
		{"years", []string{"TV/Ebb (1963)/a.jpg", "TV/Ebb (2005)/a.jpg", "TV/Fog/a.jpg", "Films/Tide (1984)/Tide (1984).mkv"}, []string{
			"Ebb.2005.S01E01.mkv -> TV/Ebb (2005)/Season 01/Ebb - S01E01.mkv",
			"Ebb.S01E02.mkv -> ambiguous",
			"Ebb.2023.S01E03.mkv -> TV/Ebb (2023)/Season 01/Ebb - S01E03.mkv",
			"Fog.2020.S01E01.mkv -> TV/Fog/Season 01/Fog - S01E01.mkv",
			"Tide.2021.1080p.mkv -> Films/Tide (2021)/Tide (2021).mkv",
		}},
		{"a year that only the folder's contents give", []string{
			"Films/Tide/Tide.1984.mkv", "TV/Ebb/tvshow.nfo=<tvshow><title>Ebb</title><year>1963</year></tvshow>", "TV/Space 1999 (1975)/a.jpg",
		}, []string{
			"Tide.2021.1080p.mkv -> Films/Tide (2021)/Tide (2021).mkv",
			"Ebb.2005.S01E01.mkv -> TV/Ebb (2005)/Season 01/Ebb - S01E01.mkv",
			"Space.1999.S01E01.mkv -> TV/Space 1999 (1975)/Season 01/Space 1999 - S01E01.mkv",
		}},
		{"countries", []string{"TV/Ebb (US)/a.jpg", "TV/Ebb (UK)/a.jpg", "TV/Fog/a.jpg", "TV/Gale/Gale.US.S01E01.mkv", "TV/This Is Us/a.jpg"}, []string{
			"Ebb.US.S01E01.mkv -> TV/Ebb (US)/Season 01/Ebb (US) - S01E01.mkv",
			"Ebb.AU.S01E01.mkv -> TV/Ebb AU/Season 01/Ebb AU - S01E01.mkv",
			"Ebb.S01E02.mkv -> ambiguous",
			"Fog.US.S01E01.mkv -> other-title",
			"Gale.US.S01E02.mkv -> TV/Gale/Season 01/Gale - S01E02.mkv",
			"this.is.us.s01e01.mkv -> TV/This Is Us/Season 01/This Is Us - S01E01.mkv",
		}},
		{"an original and its remake", []string{"TV/Ebb UK/a.jpg", "TV/Fog/a.jpg", "TV/Fog (US)/a.jpg", "TV/Gale (US) (2021)/a.jpg", "TV/Flow (US)/Flow - S01E01.mkv"}, []string{
			"Ebb.S01E01.mkv -> other-title",
			"Fog.S01E01.mkv -> TV/Fog/Season 01/Fog - S01E01.mkv",
			"Gale.2021.S01E01.mkv -> TV/Gale (US) (2021)/Season 01/Gale (US) - S01E01.mkv",
			"Flow.S01E02.mkv -> TV/Flow (US)/Season 01/Flow (US) - S01E02.mkv",
			"Mist.UK.S01E01.mkv -> TV/Mist UK/Season 01/Mist UK - S01E01.mkv",
			"Mist.S01E01.720p.mkv -> other-title",
		}},
		{"a series' name in front", []string{"TV/Sea Tales - Ebb/a.jpg"}, []string{"Ebb.S01E01.mkv -> other-title"}},
		{"films with no folder of their own", []string{
			"Films/Tide/Tide (1989).mkv", "Films/Tide/Tide Returns (1992).mkv", "Films/Kids/Gale (2006).mkv", "Films/Kids/Fog (2007).mkv=fog", "Films/Marée (2001).mkv",
		}, []string{
			"Tide.2022.1080p.mkv -> Films/Tide (2022)/Tide (2022).mkv",
			"Tide.1989.2160p.mkv -> Films/Tide/Tide (1989)/Tide (1989) - 2160p.mkv",
			"Gale.2006.2160p.mkv -> Films/Kids/Gale (2006)/Gale (2006) - 2160p.mkv",
			"Fog.2007.mkv=fog -> already-filed",
			"Maree.2001.1080p.mkv -> Films/Marée (2001)/Marée (2001) - 1080p.mkv",
		}},
		{"an anime group's second version", []string{"TV/Ebb/Season 01/Ebb - S01E01.mkv", "TV/Ebb/Season 01/Ebb - S01E02 [1080p].mkv"}, []string{
			"Season 1/[Subs] Ebb - 02v2 [1080p].mkv -> TV/Ebb/Season 01/Ebb - S01E02 [1080p Proper].mkv",
		}},
		{"IDs", []string{"Films/Gezeiten (2022) {tmdb-11}/a.jpg", "Films/Tide (2022) {tmdb-22}/a.jpg"}, []string{
			"Tide.2022.1080p.{tmdb-11}.mkv -> Films/Gezeiten (2022) {tmdb-11}/Gezeiten (2022) {tmdb-11}.mkv",
			"Tide.2022.720p.{tmdb-33}.mkv -> Films/Tide (2022) {tmdb-33}/Tide (2022) {tmdb-33}.mkv",
		}},
		{"the title that a folder's files go by", []string{
			"TV/Ebb/Season 01/Hikishio - S01E01.mkv", "TV/Fog/Another.S01E01.mkv", "TV/Fog/Season 01/Fog - S01E01.mkv",
			"TV/Ebb/tvshow.nfo", "TV/Gale/tvshow.nfo=<tvshow><title>Gale</title><originaltitle>El Vendaval</originaltitle></tvshow>",
		}, []string{
			"El.Vendaval.S01E01.mkv -> TV/Gale/Season 01/Gale - S01E01.mkv",
			"Hikishio.S01E02.mkv -> TV/Ebb/Season 01/Hikishio - S01E02.mkv",
			"Another.S01E02.mkv -> TV/Another/Season 01/Another - S01E02.mkv",
		}},
		{"groups", []string{"TV/Kids/Ebb/Season 01/Ebb - S01E01.mkv", "Films/Kids/Tide (1999)/Tide (1999).mkv"}, []string{
			"Ebb.S01E02.mkv -> TV/Kids/Ebb/Season 01/Ebb - S01E02.mkv",
			"Tide.1999.2160p.mkv -> Films/Kids/Tide (1999)/Tide (1999) - 2160p.mkv",
		}},
		{"a group whose shows go by other titles", []string{"TV/Anime/Ebb/Hikishio.S01E01.mkv", "TV/Anime/Ebb/Hikishio.S01E02.mkv", "TV/Anime/Fog/Fog.S01E01.mkv"}, []string{
			"Hikishio.S01E03.mkv -> TV/Anime/Ebb/Season 01/Hikishio - S01E03.mkv",
			"Fog.S01E02.mkv -> TV/Anime/Fog/Season 01/Fog - S01E02.mkv",
		}},
		{"numbers are decided with the show's", []string{"TV/Ebb/Season 01/Ebb - S01E12.mkv", "TV/Ebb/Season 02/Ebb - S02E01.mkv", "TV/Ebb/Season 02/Ebb - S02E02.mkv"}, []string{
			"[Subs] Ebb - 03 [720p].mkv -> TV/Ebb/Season 02/Ebb - S02E03.mkv",
			"[Other] Ebb [Batch]/[Other] Ebb - 137 [720p].mkv -> no-season",
		}},
		{"what the library has", []string{
			"TV/Ebb/ebb.1x01.avi=same", "TV/Ebb/Season 01/Ebb - S01E02.mkv", "TV/Ebb/Season 01/Ebb - S01E03-E04 [WEBDL-1080p].mkv",
			"TV/Ebb/Season 01/Ebb - S01E05 [WEBDL-1080p].mkv", "TV/Ebb/Season 01/Ebb - S01E06 [HDTV-720p].mkv", "Films/Tide (1999).mkv=loose",
		}, []string{
			"Ebb.S01E01.1080p.mkv=SAME -> already-filed",
			"Ebb.S01E02.mkv -> duplicate",
			"Ebb.S01E02.2160p.WEB-DL.mkv -> TV/Ebb/Season 01/Ebb - S01E02 [2160p WEBDL].mkv",
			"Ebb.S01E04.1080p.WEB-DL-OTHER.mkv -> duplicate",
			"Ebb.S01E05.1080p.BluRay.mkv -> TV/Ebb/Season 01/Ebb - S01E05 [1080p Bluray].mkv",
			"Ebb.S01E06.REPACK.720p.HDTV.mkv -> TV/Ebb/Season 01/Ebb - S01E06 [720p HDTV Proper].mkv",
			"Tide.1999.1080p.mkv=loose -> already-filed",
		}},
		{"two downloads of one thing", nil, []string{
			"Ebb.S01E01.720p.mkv -> TV/Ebb/Season 01/Ebb - S01E01 [720p].mkv",
			"Ebb.S01E01.1080p.mkv -> TV/Ebb/Season 01/Ebb - S01E01 [1080p].mkv",
			"Ebb.S01E02.720p-A.mkv -> duplicate",
			"Ebb.S01E02.720p-BB.mkv -> TV/Ebb/Season 01/Ebb - S01E02 [720p].mkv",
			"Tide.1999.CD1.avi -> Films/Tide (1999)/Tide (1999) - part1.avi",
			"Tide.1999.CD2.avi -> Films/Tide (1999)/Tide (1999) - part2.avi",
		}},
		{"a folder's name is taken", []string{"TV/Ebb"}, []string{"Ebb.S01E01.mkv -> name-taken"}},
	} {
		t.Run(tt.name, func(t *testing.T) {
			h, want := newHome(t, tt.library...), map[string]string{}
			for _, row := range tt.downloads {
				file, outcome, mentioned := strings.Cut(row, " -> ")
				h.put("Downloads/" + file)
				if name, _, _ := strings.Cut(file, "="); mentioned {
					want[name] = outcome
				}
			}
			before := h.tree()
			h.same("outcomes", h.file(intoHome(), "Downloads"), want)
			filed := h.tree()
			h.file(intoHome(), "Downloads")
			h.same("after a second run", h.tree(), filed)
			if h.taskCount() > 0 {
				h.undoLast()
			}
			h.same("after the undo", h.tree(), before)
		})
	}
}

func TestFilingInEachMode(t *testing.T) {
	for _, mode := range []renametask.Mode{renametask.ModeLink, renametask.ModeMove, renametask.ModeCopy} {
		h := newHome(t, "Downloads/Ebb.S01/Ebb.S01E01.mkv", "Downloads/Ebb.S01/Ebb.S01E01.srt", "Downloads/Tide.1999.mkv")
		before, opts := h.tree(), intoHome()
		opts.Mode = mode
		h.same("files filed", len(h.file(opts, "Downloads")), 3)
		h.same("downloads left by "+string(mode), len(h.files("Downloads")), map[bool]int{false: 3, true: 0}[mode == renametask.ModeMove])
		h.same("the show's files", h.metadata("TV/Ebb").Files, []smm.MediaFile{{Path: "Season 01/Ebb - S01E01.mkv", Season: 1, Episodes: []int{1}}})
		h.same("tidying afterwards changes", h.planTidy(smm.TidyOptions{RenameFolders: true}, "TV", "Films").Totals().Changed, 0)
		h.undoLast()
		h.same("after the undo of "+string(mode), h.tree(), before)
	}
}

func TestFilingSingleFiles(t *testing.T) {
	h := newHome(t, "Downloads/Ebb.S01E01.mkv", "Downloads/Subs/Ebb.S01E01.en.srt", "Downloads/Ebb.S01E02.mkv", "Downloads/Fog.S01/Fog.S01E01.mkv",
		"TV/Gale.S01E01.mkv", "Downloads/_UNPACK_Fog.S02/Fog.S02E01.mkv", "Downloads/Fog.S03/Fog.S03E01.mkv", "Downloads/Fog.S03.aria2")
	h.same("outcomes", h.file(intoHome(), "Downloads/Ebb.S01E01.mkv", "TV/Gale.S01E01.mkv", "Downloads/_UNPACK_Fog.S02", "Downloads/Fog.S03"), map[string]string{
		"Ebb.S01E01.mkv":         "TV/Ebb/Season 01/Ebb - S01E01.mkv",
		"Subs/Ebb.S01E01.en.srt": "TV/Ebb/Season 01/Ebb - S01E01.en.srt",
		"TV/Gale.S01E01.mkv":     "TV/Gale/Season 01/Gale - S01E01.mkv",
		"_UNPACK_Fog.S02":        "unfinished",
		"Fog.S03":                "unfinished",
	})
}

func TestFilingFromInsideTheLibrary(t *testing.T) {
	h := newHome(t, "TV/ebb/ebb.s01e01.mkv", "TV/Ebb.S01E02.mkv", "TV/Fog.S01-S02.720p-GRP/Fog.S02E01.mkv", "TV/to sort/Gale.S01E01.mkv", "TV/Downloads/Flow/Flow.S01E01.mkv")
	h.same("outcomes", h.file(intoHome(), "TV/ebb", "TV/Ebb.S01E02.mkv", "TV/Fog.S01-S02.720p-GRP", "TV/to sort", "TV/Downloads/Flow"), map[string]string{
		"TV/ebb/ebb.s01e01.mkv":                  "already-filed",
		"TV/Ebb.S01E02.mkv":                      "TV/ebb/Season 01/Ebb - S01E02.mkv",
		"TV/Fog.S01-S02.720p-GRP/Fog.S02E01.mkv": "TV/Fog/Season 02/Fog - S02E01.mkv",
		"TV/to sort/Gale.S01E01.mkv":             "TV/Gale/Season 01/Gale - S01E01.mkv",
		"TV/Downloads/Flow/Flow.S01E01.mkv":      "TV/Flow/Season 01/Flow - S01E01.mkv",
	})
}

func TestDownloadIsFiledOnce(t *testing.T) {
	h := newHome(t, "Downloads/Ebb.S01E01/Ebb.S01E01.mkv")
	opts := intoHome()
	opts.Mode = renametask.ModeCopy
	h.file(opts, "Downloads/Ebb.S01E01")
	h.disk.Move(inHome("TV/Ebb"), inHome("Watched"))
	h.same("with the library's file gone", h.file(opts, "Downloads")["Ebb.S01E01/Ebb.S01E01.mkv"], "already-filed")
	h.disk.Append(inHome("Downloads/Ebb.S01E01/Ebb.S01E01.mkv"), "another download")
	h.same("another file at that path", h.file(opts, "Downloads")["Ebb.S01E01/Ebb.S01E01.mkv"], "TV/Ebb/Season 01/Ebb - S01E01.mkv")
}

func TestOverlappingRunsAllSucceed(t *testing.T) {
	for _, mode := range []renametask.Mode{renametask.ModeLink, renametask.ModeMove, renametask.ModeCopy} {
		h, opts := newHome(t, "Downloads/Ebb.S01E01.mkv", "Downloads/Fog.S01E01.mkv"), intoHome()
		opts.Mode = mode
		// The other run comes between this one's plan and its first file.
		other := sync.OnceFunc(func() { h.file(opts, "Downloads/Ebb.S01E01.mkv") })
		svc := h.svc.WithApproval(func(context.Context, renametask.Preview) (bool, error) {
			other()
			return true, nil
		})
		plan, _, err := svc.FileNow(t.Context(), []string{inHome("Downloads")}, opts)
		h.ok(err)
		h.same("what was left to "+string(mode), plan.Totals().Renames, 1)
		h.same("filed", h.files("TV"), []string{"Ebb/Season 01/Ebb - S01E01.mkv", "Fog/Season 01/Fog - S01E01.mkv"})
	}
}

func TestRemovedDownloadTakesItsTracksOut(t *testing.T) {
	h := newHome(t, "Downloads/Ebb.S01E01.mkv", "Downloads/Ebb.S01E01.en.srt", "Downloads/Tide.1999/Tide.1999.mkv", "Downloads/Tide.1999/Subs/English.srt")
	plan, err := h.svc.SuggestFiling(t.Context(), []string{inHome("Downloads")}, intoHome())
	h.ok(err)
	h.ok(h.svc.Remove(t.Context(), plan.TaskID, inHome("Downloads/Tide.1999/Tide.1999.mkv")))
	task, err := h.svc.End(t.Context(), plan.TaskID)
	h.ok(err)
	h.same("files in the task, films and episodes", []int{task.Files, len(h.files("Films")), len(h.files("TV"))}, []int{2, 0, 2})
}

func TestHomeFolderIsNoShow(t *testing.T) {
	h := newHome(t, "me/TV/Ebb/Ebb.S01E01.mkv", "me/Films/Tide (1999)/Tide (1999).mkv", "me/Downloads/Fog.S01E01.mkv")
	if _, err := h.svc.Recognize(t.Context(), inHome("me"), smm.Hints{}); !errors.Is(err, smm.ErrInvalidInput) {
		t.Errorf("got %v", err)
	}
}

func TestDownloadsMustSettle(t *testing.T) {
	h, opts := newHome(t), intoHome()
	opts.Settle = time.Hour
	for i, age := range []time.Duration{2 * time.Hour, time.Minute, -3 * time.Hour, -1000 * time.Hour} {
		name := fmt.Sprintf("Downloads/Ebb.S01E0%d.mkv", i+1)
		h.put(name)
		h.disk.SetModTime(inHome(name), time.Now().Add(-age))
	}
	h.file(opts, "Downloads")
	h.same("filed", h.files("TV/Ebb/Season 01"), []string{"Ebb - S01E01.mkv", "Ebb - S01E04.mkv"})
	h.file(intoHome(), "Downloads")
	h.same("filed with no wait", len(h.files("TV")), 4)
}

// The remedy of each of these skips has to lead to the right folder.
func TestAliasSettlesTheFolder(t *testing.T) {
	for _, tt := range []struct{ alias, download, folder string }{
		{"Fog US", "Fog.US.S01E02.mkv", "TV/Fog"},
		{"Ebb", "Ebb.S01E02.mkv", "TV/Ebb (2005)"},
		{"Kiri", "Kiri.S01E02.mkv", "TV/Fog"},
	} {
		h := newHome(t, "TV/Fog/Season 01/Fog - S01E01.mkv", "TV/Ebb (1963)/a.jpg", "TV/Ebb (2005)/Season 01/Ebb - S01E01.mkv", "Downloads/"+tt.download)
		h.tidy(smm.TidyOptions{Hints: smm.Hints{Aliases: []string{tt.alias}}}, tt.folder)
		h.file(intoHome(), "Downloads")
		h.same("episodes in "+tt.folder+" with "+tt.download, len(h.files(tt.folder)), 2)
	}
}

func TestFilingFollowsFormats(t *testing.T) {
	h := newHome(t, "TV/Ebb/ebb.s01e01.mkv", "Downloads/ebb.s01e02.720p.mkv", "Downloads/fog.s01e01.mkv")
	h.tidy(smm.TidyOptions{Naming: smm.Naming{EpisodeFormat: "S{season}/{Series.Title}.S{season:00}E{episode:00}"}}, "TV")
	h.file(intoHome(), "Downloads")
	h.put("Downloads/Tide.1999.mkv")
	opts := intoHome()
	opts.Naming.FilmFormat = "{Movie.Title}.{Release Year}"
	h.file(opts, "Downloads")
	h.same("shows", h.files("TV"), []string{"Ebb/S1/Ebb.S01E01.mkv", "Ebb/S1/Ebb.S01E02.mkv", "Fog/S1/Fog.S01E01.mkv"})
	h.same("films", h.files("Films"), []string{"Tide (1999)/Tide.1999.mkv"})
	h.same("the film's format", h.metadata("Films/Tide (1999)").FilmFormat, opts.Naming.FilmFormat)
}

func TestFilingWithACatalog(t *testing.T) {
	_, finder := harbourCatalog()
	h := newHome(t, "Downloads/harbour.lights.s01e02.mkv", "Downloads/[Subs] Harbour Lights - 003 [720p].mkv")
	h.svc = h.svc.WithCatalog(finder)
	h.file(intoHome(), "Downloads")
	h.same("a new show", h.files("TV"), []string{
		"Harbour Lights (2019)/Season 01/Harbour Lights - S01E02 - Fog.mkv", "Harbour Lights (2019)/Season 02/Harbour Lights - S02E01 - Gale.mkv",
	})

	h = newHome(t, "Downloads/harbour.lights.s01e02.mkv", "TV/Hafenlichter {tvdb-70}/a.jpg")
	h.svc = h.svc.WithCatalog(finder)
	h.same("a folder with the show's ID", h.file(intoHome(), "Downloads")["harbour.lights.s01e02.mkv"], "TV/Hafenlichter {tvdb-70}/Season 01/Hafenlichter - S01E02 - Fog.mkv")
}

func TestCatalogTellsWhichFolderIsTheShow(t *testing.T) {
	show := func(id, title string, year int, country string, aliases ...string) smmtest.Show {
		return smmtest.Show{CatalogShow: smm.CatalogShow{Title: title, Year: year, Country: country, IDs: smm.IDs{TVMaze: id}}, Aliases: aliases}
	}
	catalog := &smmtest.Catalog{Shows: []smmtest.Show{
		show("1", "Ebb", 2020, "JP", "Ebb Tide"), show("2", "Fog", 2004, "GB"), show("3", "Fog", 2011, "US"), show("4", "Fog", 2015, "AU"),
	}}
	h := newHome(t, "TV/Fog/Season 01/Fog - S01E01.mkv")
	h.svc = h.svc.WithCatalog(smm.NewShowFinder(catalog, nil))
	h.tidy(smm.TidyOptions{Hints: smm.Hints{IDs: smm.IDs{TVMaze: "3"}}}, "TV/Fog")
	h.put("Downloads/Ebb.S01E01.mkv", "Downloads/Ebb.Tide.S01E02.mkv", "Downloads/Fog.US.S01E02.mkv", "Downloads/Fog.AU.S01E02.mkv")
	h.same("outcomes", h.file(intoHome(), "Downloads"), map[string]string{
		"Ebb.S01E01.mkv":      "TV/Ebb (2020)/Season 01/Ebb - S01E01.mkv",
		"Ebb.Tide.S01E02.mkv": "TV/Ebb (2020)/Season 01/Ebb - S01E02.mkv",
		"Fog.US.S01E02.mkv":   "TV/Fog/Season 01/Fog - S01E02.mkv",
		"Fog.AU.S01E02.mkv":   "TV/Fog AU (2015)/Season 01/Fog AU - S01E02.mkv",
	})
}

func TestKeptAnswerIsCreditedWithNoCatalog(t *testing.T) {
	catalog, finder := harbourCatalog()
	h := newHome(t, "TV/Harbour Lights/harbour.lights.s01e01.mkv", "Downloads/harbour.lights.s01e02.mkv")
	_, err := h.svc.WithCatalog(finder).Recognize(t.Context(), inHome("TV/Harbour Lights"), smm.Hints{})
	h.ok(err)
	plan, err := h.svc.PlanFiling(t.Context(), []string{inHome("Downloads")}, intoHome())
	h.ok(err)
	h.same("the new name", fromHome(plan.Renames()[0].To), "TV/Harbour Lights/Season 01/Harbour Lights - S01E02 - Fog.mkv")
	h.same("the credit", plan.Folders[0].Lookup.Credit, catalog.Credit())
}

func TestFilingRefusesBadInput(t *testing.T) {
	for _, tt := range []struct {
		name   string
		from   string
		change func(*home, *renametask.FilingOptions)
		want   error
	}{
		{"the library is in the source", "", nil, smm.ErrInvalidInput},
		{"the library is the source", "TV", nil, smm.ErrInvalidInput},
		{"no such source", "Gone", nil, smm.ErrFileNotFound},
		{"a source outside", "../etc", nil, smm.ErrOutsideLibrary},
		{"no library", "Downloads", func(_ *home, o *renametask.FilingOptions) { o.TV, o.Movies = "", "" }, smm.ErrInvalidInput},
		{"no such library", "Downloads", func(_ *home, o *renametask.FilingOptions) { o.TV = inHome("Gone") }, smm.ErrFolderNotFound},
		{"a show for a library", "Downloads", func(h *home, o *renametask.FilingOptions) {
			h.put("TV/Ebb/Season 1/a.mkv")
			o.TV = inHome("TV/Ebb")
		}, smm.ErrInvalidInput},
		{"no such mode", "Downloads", func(_ *home, o *renametask.FilingOptions) { o.Mode = "symlink" }, smm.ErrInvalidInput},
		{"a negative wait", "Downloads", func(_ *home, o *renametask.FilingOptions) { o.Settle = -1 }, smm.ErrInvalidInput},
		{"a link to another disk", "Downloads", func(h *home, _ *renametask.FilingOptions) { h.disk.Mount(inHome("TV")) }, smm.ErrDifferentDevice},
	} {
		h, opts := newHome(t, "Downloads/Ebb.S01E01.mkv"), intoHome()
		if tt.change != nil {
			tt.change(h, &opts)
		}
		if _, err := h.svc.SuggestFiling(t.Context(), []string{inHome(tt.from)}, opts); !errors.Is(err, tt.want) || h.taskCount() > 0 {
			t.Errorf("%s: got %v and %d tasks, want %v", tt.name, err, h.taskCount(), tt.want)
		}
	}
}

func TestAnotherDiskIsSaidOnce(t *testing.T) {
	h := newHome(t, "Downloads/Ebb.S01E01.mkv", "Downloads/Ebb.S01E02.mkv", "Downloads/Fog.S01E01.mkv")
	h.disk.Mount(inHome("TV"))
	_, _, err := h.svc.FileNow(t.Context(), []string{inHome("Downloads")}, intoHome())
	if e, ok := errors.AsType[*renametask.ConflictError](err); !ok || len(e.Conflicts) != 1 || !errors.Is(err, smm.ErrDifferentDevice) {
		t.Errorf("got %v", err)
	}
}

func TestFilingSkipsWhatHasNoPlace(t *testing.T) {
	h, opts := newHome(t, "Downloads/Ebb.S01E01.mkv", "Downloads/Fog.S01E01.mkv", "Downloads/Gale.S01E01.mkv", "Downloads/Tide.1999.mkv", "TV/Fog/a.jpg"), intoHome()
	h.disk.Symlink("Ebb.S01E01.mkv", inHome("Downloads/Flow.S01E01.mkv"))
	h.disk.Protect(inHome("TV/Fog"))
	opts.Movies, opts.Exclude = "", []string{"gale*"}
	h.same("outcomes", h.file(opts, "Downloads"), map[string]string{
		"Ebb.S01E01.mkv": "TV/Ebb/Season 01/Ebb - S01E01.mkv", "Fog.S01E01.mkv": "unwritable",
		"Flow.S01E01.mkv": "link", "Gale.S01E01.mkv": "excluded", "Tide.1999.mkv": "no-library",
	})
}

func TestSameFilingIsTheSameTask(t *testing.T) {
	h, opts := newHome(t, "Downloads/Ebb.S01E01.720p.mkv", "Downloads/Ebb.S01E01.720p.srt", "Downloads/Tide.1999.mkv"), intoHome()
	suggest := func() *renametask.FilingPlan {
		plan, err := h.svc.SuggestFiling(t.Context(), []string{inHome("Downloads")}, opts)
		h.ok(err)
		return plan
	}
	first := suggest()
	h.same("the second task", suggest().TaskID, first.TaskID)
	h.put("Downloads/Ebb.S01E01.1080p.mkv")
	opts.FromTask = first.TaskID
	later := suggest()
	h.same("a later page", []any{later.Renames(), later.Totals(), h.taskCount()}, []any{first.Renames(), first.Totals(), 1})
	_, err := h.svc.End(t.Context(), first.TaskID)
	h.ok(err)
	h.same("filed", h.files("TV"), []string{"Ebb/Season 01/Ebb - S01E01.mkv", "Ebb/Season 01/Ebb - S01E01.srt"})
}

func TestFilingReadsOnlyTheShowsConcerned(t *testing.T) {
	h := newHome(t, "Downloads/Show.ab.S01E02.mkv", "Downloads/New.Show.S01E01.mkv")
	for i := range 300 {
		h.put(fmt.Sprintf("TV/Show %c%c/Season 01/Show %[1]c%[2]c - S01E01.mkv", 'a'+i/26, 'a'+i%26))
	}
	var mu sync.Mutex
	var touched []string
	h.disk.Before = func(_, path string) error {
		mu.Lock()
		defer mu.Unlock()
		if show, ok := strings.CutPrefix(strings.ToLower(fromHome(path)), "tv/"); ok {
			touched = append(touched, strings.Split(show, "/")[0])
		}
		return nil
	}
	h.file(intoHome(), "Downloads")
	h.same("shows", slices.Compact(slices.Sorted(slices.Values(touched))), []string{"new show", "show ab"})
}

// Whatever arrives, the library's files stay as they are, each episode lands in its own
// show under its own number, a second run files nothing, and an undo leaves no trace.
func TestFilingProperties(t *testing.T) {
	shows := []string{"Ebb", "Harbour Lights", "Fog 2"}
	rapid.Check(t, func(rt *rapid.T) {
		h := newHome(t)
		meant := map[string]string{} // by contents
		for i := range rapid.IntRange(1, 12).Draw(rt, "files") {
			show := rapid.SampledFrom(shows).Draw(rt, "show")
			code := fmt.Sprintf("S%02dE%02d", rapid.IntRange(1, 2).Draw(rt, "season"), rapid.IntRange(1, 2).Draw(rt, "episode"))
			tags := rapid.SampledFrom([]string{"", ".720p", ".720p.HDTV-A", ".1080p.WEB-DL-B", ".PROPER.1080p.WEB-DL-B", ".BluRay"}).Draw(rt, "tags")
			stem := strings.ReplaceAll(show, " ", ".") + "." + code + tags
			dir := rapid.SampledFrom([]string{"Downloads", "Downloads/" + stem, "TV/" + show}).Draw(rt, "folder")
			contents := fmt.Sprintf("%02d", i) + strings.Repeat("x", rapid.IntRange(0, 5).Draw(rt, "size"))
			h.put(dir + "/" + stem + ".mkv=" + contents)
			meant[contents] = show + "/Season " + code[1:3] + "/" + show + " - " + code
		}
		before, library, opts := h.tree(), h.disk.Tree(inHome("TV")), intoHome()
		opts.Mode = rapid.SampledFrom([]renametask.Mode{renametask.ModeLink, renametask.ModeMove, renametask.ModeCopy}).Draw(rt, "mode")
		h.file(opts, "Downloads")
		filed := h.disk.Tree(inHome("TV"))
		for path, contents := range library {
			if filed[path] != contents {
				rt.Fatalf("%s has changed", path)
			}
		}
		for path, contents := range filed {
			if library[path] == "" && !strings.HasPrefix(path, meant[contents]) {
				rt.Fatalf("%s was meant for %s", path, meant[contents])
			}
		}
		h.file(opts, "Downloads")
		if diff := cmp.Diff(filed, h.disk.Tree(inHome("TV"))); diff != "" {
			rt.Fatalf("a second run:\n%s", diff)
		}
		if h.taskCount() > 0 {
			h.undoLast()
		}
		if diff := cmp.Diff(before, h.tree()); diff != "" {
			rt.Fatalf("after the undo:\n%s", diff)
		}
	})
}

// Downloads are linked into the library, so they can go on seeding.
func ExampleService_File() {
	ctx := context.Background()
	h := newHome(nil, "TV/Ebb (2011)/Season 1/Ebb - S01E01.mkv", "Downloads/ebb.s01e02.720p.mkv", "Downloads/Tide.1999.1080p.mkv")
	tasks, downloads := h.svc, inHome("Downloads")

	opts := renametask.FilingOptions{FilingOptions: smm.FilingOptions{TV: inHome("TV"), Movies: inHome("Films"), Settle: smm.DefaultSettle}}
	plan, err := tasks.PlanFiling(ctx, []string{downloads}, opts)
	if err != nil {
		log.Fatal(err)
	}
	if _, err := tasks.File(ctx, plan); err != nil {
		log.Fatal(err)
	}
	for _, r := range plan.Renames() {
		fmt.Println(fromHome(r.To))
	}
	// Output:
	// Films/Tide (1999)/Tide (1999).mkv
	// TV/Ebb (2011)/Season 1/Ebb - S01E02.mkv
}
