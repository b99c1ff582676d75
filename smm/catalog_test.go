package smm_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/smmtest"
)

func namesakeCatalog() *smmtest.Catalog {
	show := func(id, title string, year int, country string, aliases ...string) smmtest.Show {
		return smmtest.Show{
			CatalogShow: smm.CatalogShow{Title: title, Year: year, Country: country, IDs: smm.IDs{TVMaze: id, TVDB: id + "00"}},
			Aliases:     aliases, Episodes: []smm.Episode{{Season: 1, Episode: 1, Title: "Pilot of " + id}},
		}
	}
	return &smmtest.Catalog{Shows: []smmtest.Show{
		show("1", "Harbour Lights", 1999, "GB"), show("2", "Harbour Lights", 2019, "US"), show("3", "Harbour Lights Tonight", 2020, "US"),
		show("4", "Niebla", 2005, "ES", "The Fog"), show("5", "Gale", 0, ""),
		show("6", "Ebbe", 2001, "DE", "Low Water"), show("7", "Reflux", 2002, "FR", "Low Water"),
	}}
}

func TestMemoryCatalogConforms(t *testing.T) {
	smmtest.TestCatalog(t, func(_ *testing.T, shows []smmtest.Show) smm.Catalog { return &smmtest.Catalog{Shows: shows} })
}

func TestShowIsMatchedOnlyWhenCertain(t *testing.T) {
	for name, test := range map[string]struct {
		query smm.ShowQuery
		want  string // the match, or each candidate and "?"
	}{
		"namesakes":              {smm.ShowQuery{Title: "Harbour Lights"}, "1?2?"},
		"a year":                 {smm.ShowQuery{Title: "harbour lights", Year: 2019}, "2"},
		"a country":              {smm.ShowQuery{Title: "Harbour Lights (UK)"}, "1"},
		"a year of neither":      {smm.ShowQuery{Title: "Harbour Lights", Year: 2020}, "1?2?"},
		"a year against a land":  {smm.ShowQuery{Title: "Harbour Lights (US)", Year: 1999}, "1?2?"},
		"a lone near miss":       {smm.ShowQuery{Title: "Lights Tonight"}, "3?"},
		"an unconfirmed year":    {smm.ShowQuery{Title: "Gale", Year: 2010}, "5?"},
		"the catalogue's alias":  {smm.ShowQuery{Title: "Fog, The"}, "4"},
		"an alias of two":        {smm.ShowQuery{Title: "Low Water"}, "6?7?"},
		"the person's alias":     {smm.ShowQuery{Title: "Nebel", Aliases: []string{"Niebla"}}, "4"},
		"an alias for namesakes": {smm.ShowQuery{Title: "Harbour Lights", Aliases: []string{"Gale"}}, "1?2?"},
		"an ID beats the title":  {smm.ShowQuery{Title: "Gale", IDs: smm.IDs{TVDB: "200"}}, "2"},
		"another show's ID":      {smm.ShowQuery{Title: "Gale", IDs: smm.IDs{TVDB: "999"}}, "5?"},
		"an ID that it lacks":    {smm.ShowQuery{Title: "Gale", IDs: smm.IDs{TMDB: "999"}}, "5"},
		"a mistyped ID":          {smm.ShowQuery{Title: "Gale", IDs: smm.IDs{TVMaze: "999"}}, "5?"},
		"no such show":           {smm.ShowQuery{Title: "Qwxz"}, ""},
		"nothing to search for":  {smm.ShowQuery{}, ""},
	} {
		found := smm.NewShowFinder(namesakeCatalog(), nil).Find(t.Context(), test.query)
		var got string
		for _, c := range found.Candidates {
			got += c.IDs.TVMaze + "?"
		}
		if found.Show != nil {
			got += strings.TrimPrefix(found.Episodes[0].Title, "Pilot of ")
		}
		if got != test.want || found.Err != nil || found.Credit == "" {
			t.Errorf("%s: got %q, want %q: %+v", name, got, test.want, found)
		}
	}
}

func TestCatalogIsAskedOnlyForWhatIsNew(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		catalog := namesakeCatalog()
		finder, q := smm.NewShowFinder(catalog, nil), smm.ShowQuery{Title: "Gale"}
		costs := func(when string, requests int) smm.ShowLookup {
			t.Helper()
			before := catalog.Requests()
			found := finder.Find(t.Context(), q)
			if got := catalog.Requests() - before; got != requests || found.Show == nil {
				t.Errorf("%s: %d requests, want %d: %+v", when, got, requests, found)
			}
			return found
		}
		costs("at first", 2)
		costs("again", 0)
		q.IDs.TVDB = "500"
		costs("with the ID that the folder was given", 0)
		q.Files = []smm.MediaFile{{Season: 1, Episodes: []int{1}}, {Season: smm.NoSeason, Episodes: []int{1}}, {Season: 0, Episodes: []int{9}}}
		costs("with listed files and a special", 0)
		for _, f := range []smm.MediaFile{{Season: 1, Episodes: []int{2}}, {Season: smm.NoSeason, Episodes: []int{2}}, {Season: smm.NoSeason, Date: "2020-01-31"}} {
			q.Files = append(q.Files, f)
			costs(fmt.Sprint("with the unlisted ", f), 1)
			costs("with that one again", 0)
		}
		time.Sleep(10 * 24 * time.Hour)
		catalog.Err = errors.New("offline")
		if found := costs("once the list is old", 1); len(found.Episodes) != 1 || !errors.Is(found.Err, catalog.Err) {
			t.Errorf("want the old list and the failure, got %+v", found)
		}
	})
}

type silentCatalog struct{ smmtest.Catalog }

func (*silentCatalog) Search(ctx context.Context, _ string) ([]smm.CatalogShow, error) {
	<-ctx.Done()
	return nil, ctx.Err()
}

func TestLibraryWaitsForASilentCatalogOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		finder, start := smm.NewShowFinder(&silentCatalog{}, nil), time.Now()
		for i := range 150 {
			if found := finder.Find(t.Context(), smm.ShowQuery{Title: fmt.Sprint("Show ", i)}); found.Err == nil || !strings.Contains(found.Err.Error(), "too slow") {
				t.Fatalf("got %+v", found)
			}
		}
		if waited := time.Since(start); waited != 20*time.Second {
			t.Errorf("it waited %v", waited)
		}
	})
}

func TestFailingCatalogIsLeftAloneForAWhile(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		catalog := namesakeCatalog()
		catalog.Err = errors.New("offline")
		finder := smm.NewShowFinder(catalog, nil)
		for range 10 {
			finder.Find(t.Context(), smm.ShowQuery{Title: "Gale"})
		}
		if catalog.Requests() != 3 {
			t.Errorf("it was asked %d times", catalog.Requests())
		}
		catalog.Err = nil
		time.Sleep(time.Minute)
		if found := finder.Find(t.Context(), smm.ShowQuery{Title: "Gale"}); found.Show == nil || found.Err != nil {
			t.Errorf("a minute later: %+v", found)
		}
	})
}

func listOf(t *testing.T, episodes ...smm.Episode) []smm.Episode {
	catalog := &smmtest.Catalog{Shows: []smmtest.Show{{CatalogShow: smm.CatalogShow{Title: "Gale", IDs: smm.IDs{TVMaze: "1"}}, Episodes: episodes}}}
	return smm.NewShowFinder(catalog, nil).Find(t.Context(), smm.ShowQuery{Title: "Gale"}).Episodes
}

func TestCatalogsListIsChecked(t *testing.T) {
	type e = smm.Episode
	got := listOf(t,
		e{Season: 2, Episode: 1, Title: "TBA", Date: "soon", AirTime: time.Date(9999, 1, 1, 0, 0, 0, 0, time.UTC)}, e{Season: 1, Episode: 2, Title: "Episode 105"}, e{Season: 1, Episode: 1, Title: " Low\n\x1bTide\u202e "},
		e{Season: 0, Episode: 1, Title: "A special"}, e{Season: 1, Episode: -1}, e{Season: 1, Episode: 3, Title: "Episode 3: Fog"},
		e{Season: 1, Episode: 4, Title: "Ebb"}, e{Season: 1, Episode: 4, Title: "Flow"})
	want := []e{{Season: 1, Episode: 1, Title: "Low Tide"}, {Season: 1, Episode: 2}, {Season: 1, Episode: 3, Title: "Episode 3: Fog"}, {Season: 1, Episode: 4}, {Season: 2, Episode: 1}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func FuzzCatalogsTitleIsPlainText(f *testing.F) {
	for _, title := range []string{"a\x00b", "\xff\x1b]0;x\a", strings.Repeat("港", 999)} {
		f.Add(title)
	}
	f.Fuzz(func(t *testing.T, title string) {
		got := listOf(t, smm.Episode{Season: 1, Episode: 1, Title: title})[0].Title
		if !utf8.ValidString(got) || strings.ContainsFunc(got, unicode.IsControl) || utf8.RuneCountInString(got) > 255 {
			t.Errorf("%q became %q", title, got)
		}
	})
}

func ExampleShowFinder() {
	finder := smm.NewShowFinder(namesakeCatalog(), nil) // or tvmaze.New(""), and a store as the cache

	for _, show := range finder.Find(context.Background(), smm.ShowQuery{Title: "Harbour Lights"}).Candidates {
		fmt.Println("maybe", show.Year, show.Country, show.IDs.TVMaze)
	}
	found := finder.Find(context.Background(), smm.ShowQuery{Title: "Harbour Lights", Year: 2019})
	fmt.Println(found.Episodes[0].Title)
	// Output:
	// maybe 1999 GB 1
	// maybe 2019 US 2
	// Pilot of 2
}
