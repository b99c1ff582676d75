package main

import (
	"fmt"
	"strings"
	"time"

	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/smmtest"
	"github.com/folderkit/folderkit/smm/tvmaze/tvmazetest"
)

func tidyWithCatalog(b *bench, shows int) contestant {
	known := make([]smmtest.Show, shows)
	for i := range known {
		known[i].CatalogShow = smm.CatalogShow{Title: showName(i), IDs: smm.IDs{TVMaze: fmt.Sprint(i + 1)}}
		for n := range episodesInShow {
			known[i].Episodes = append(known[i].Episodes, smm.Episode{Season: n/25 + 1, Episode: n%25 + 1, Title: "Low Tide"})
		}
	}
	service := tvmazetest.NewServer(b, known)
	t, state := b.newLibrary(messyLibrary(shows)), b.tempDir()
	run := func() time.Duration {
		b.env = []string{"FOLDERKIT_TVMAZE_URL=" + service.URL}
		out, took := b.smmctl("tidy", state, "-catalog", "tvmaze", t.dir)
		expect(strings.Count(out, " - Low Tide.mkv") == shows*episodesInShow, "smmctl tidy did not give every episode its title")
		return took
	}
	run()
	asked := len(service.Requests())
	return func() time.Duration {
		took := run()
		expect(len(service.Requests()) == asked, "a second run asked the catalogue again")
		return took
	}
}
