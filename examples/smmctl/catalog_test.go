package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/smmtest"
	"github.com/folderkit/folderkit/smm/tvmaze/tvmazetest"
)

// listed returns a show of two seasons of three episodes, whose last has yet to air.
func listed(id int, title string, year int, country string) smmtest.Show {
	show := smmtest.Show{CatalogShow: smm.CatalogShow{Title: title, Year: year, Country: country, IDs: smm.IDs{TVMaze: fmt.Sprint(id)}}}
	for i, title := range []string{"Pilot", "Fog", "Rain", "Gale", "Calm", "Thaw"} {
		show.Episodes = append(show.Episodes, smm.Episode{Season: i/3 + 1, Episode: i%3 + 1, Title: title + " " + country, Date: fmt.Sprintf("%d-01-0%d", year, i+1)})
	}
	show.Episodes[5].Date = "2999-01-01"
	return show
}

func serveCatalog(t *testing.T, shows ...smmtest.Show) *tvmazetest.Server {
	server := tvmazetest.NewServer(t, shows)
	t.Setenv("FOLDERKIT_TVMAZE_URL", server.URL)
	return server
}

func TestTheCatalogueServesTidyingFilingAndReports(t *testing.T) {
	server := serveCatalog(t, listed(1, "Ebb", 2019, "Bay"), listed(2, "Flow", 2020, "Bay"))
	h := newHome(t, "TV/Ebb/Ebb.S01E02.mkv", "TV/Ebb/[Grp] Ebb - 004.mkv", "Downloads/Flow.S01E03.mkv")
	h.run(0, "tidy", "TV")
	h.run(0, "report", "TV")
	if asked := server.Requests(); len(asked) > 0 {
		t.Fatalf("without the flag it asked %q", asked)
	}

	h.says(h.run(0, "tidy", "-catalog", "tvmaze", "TV"), "Ebb - S01E02 - Fog Bay.mkv", "Ebb - S02E01 - Gale Bay.mkv", "TVmaze")
	asked := len(server.Requests())
	h.says(h.run(0, "tidy", "-catalog", "tvmaze", "-apply", "TV"), "Ebb - S02E01 - Gale Bay.mkv")
	h.says(h.run(0, "report", "-catalog", "tvmaze", "TV"), "missing: S01E01, S01E03, S02E02\n", "TVmaze")
	if more := server.Requests()[asked:]; len(more) > 0 {
		t.Errorf("after the preview it asked %q", more)
	}
	h.says(h.run(0, "file", "-catalog", "tvmaze", "-settle", "0", "-tv", "TV", "Downloads"), "Flow (2020)", "Flow - S01E03 - Rain Bay.mkv", "TVmaze")
}

func TestACandidatesIDSettlesWhichShowIsMeant(t *testing.T) {
	serveCatalog(t, listed(1, "Ebb", 2001, "GB"), listed(2, "Ebb", 2005, "US"))
	h := newHome(t, "Ebb/Ebb.S01E02.mkv")
	h.says(h.run(0, "tidy", "-catalog", "tvmaze", "Ebb"), "Ebb - S01E02.mkv", "-id tvmaze:1  Ebb, 2001, GB", "-id tvmaze:2  Ebb, 2005, US")
	h.run(0, "tidy", "-catalog", "tvmaze", "-id", "tvmaze:2", "-apply", "Ebb")
	h.holds(smmtest.Tree{"Ebb/Season 01/Ebb - S01E02 - Fog US.mkv": "Ebb/Ebb.S01E02.mkv"})
	if out := h.run(0, "tidy", "-catalog", "tvmaze", "Ebb"); strings.Contains(out, "-id") {
		t.Errorf("the ID was not remembered:\n%s", out)
	}
}

func TestASecondRunOverALibraryAsksNothing(t *testing.T) {
	var shows []smmtest.Show
	var files []string
	for i := range 150 {
		title := fmt.Sprintf("Harbour %c%cq", 'A'+i/26, 'a'+i%26)
		shows, files = append(shows, listed(i+1, title, 2019, "GB")), append(files, title+"/"+title+".S01E01.mkv")
	}
	server, h := serveCatalog(t, shows...), newHome(t, files...)
	h.says(h.run(0, "tidy", "-catalog", "tvmaze", "-apply", "."), "Renamed 150 files in 150 folders")
	asked := len(server.Requests())
	h.says(h.run(0, "tidy", "-catalog", "tvmaze", "."), "Nothing to rename")
	if total := len(server.Requests()); asked != 2*len(shows) || total != asked {
		t.Errorf("the first run made %d requests, and the second %d", asked, total-asked)
	}
}

func TestTidyingGoesOnWhenTheCatalogueIsDown(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusInternalServerError) }))
	defer server.Close()
	t.Setenv("FOLDERKIT_TVMAZE_URL", server.URL)
	h := newHome(t, "Ebb/Ebb.S01E02.mkv", "Flow/Flow.S01E01.mkv")
	out := h.run(0, "tidy", "-catalog", "tvmaze", "-apply", ".")
	if h.says(out, "Renamed 2 files"); strings.Count(out, "the catalogue failed") != 1 {
		t.Errorf("want one warning in:\n%s", out)
	}
}

func TestADailyShowsMissingEpisodesAreDays(t *testing.T) {
	show := smmtest.Show{CatalogShow: smm.CatalogShow{Title: "The Late Desk", Year: 2024, IDs: smm.IDs{TVMaze: "1"}}}
	for day := 1; day <= 5; day++ {
		show.Episodes = append(show.Episodes, smm.Episode{Season: 2024, Episode: day, Title: "Guests", Date: fmt.Sprint("2024-01-0", day)})
	}
	serveCatalog(t, show)
	h := newHome(t, "The Late Desk/The.Late.Desk.2024.01.01.mkv", "The Late Desk/The.Late.Desk.2024.01.04.mkv")
	h.says(h.run(0, "report", "-catalog", "tvmaze", "The Late Desk"), "missing: 2024-01-02 to 2024-01-03, 2024-01-05\n")
}

func TestAnEpisodeIsMissingOnceItsAirTimeHasCome(t *testing.T) {
	now := time.Now()
	yesterday, tomorrow := now.AddDate(0, 0, -1).Format(time.DateOnly), now.AddDate(0, 0, 1).Format(time.DateOnly)
	show := listed(1, "Ebb", 2019, "US")
	show.Episodes = show.Episodes[:3]
	show.Episodes[1].Date, show.Episodes[1].AirTime = tomorrow, now.Add(-time.Hour) // far to the east
	show.Episodes[2].Date, show.Episodes[2].AirTime = yesterday, now.Add(time.Hour) // far to the west
	serveCatalog(t, show)
	h := newHome(t, "Ebb/Ebb.S01E01.mkv")
	h.says(h.run(0, "report", "-catalog", "tvmaze", "Ebb"), "missing: S01E02\n")
	h.run(0, "tidy", "-catalog", "tvmaze", "-apply", "Ebb")
	h.says(h.run(0, "report", "Ebb"), "missing: S01E02\n") // from the stored list
}
