package smm_test

import (
	"fmt"
	"testing"

	"github.com/folderkit/folderkit/smm"
)

// airedList gives titles to the episodes of seasons from 1 on.
func airedList(seasons ...[]string) (episodes []smm.Episode) {
	for s, titles := range seasons {
		for n, title := range titles {
			episodes = append(episodes, smm.Episode{Season: s + 1, Episode: n + 1, Title: title, Date: fmt.Sprintf("202%d-01-%02d", s, n+1)})
		}
	}
	return episodes
}

func TestHowACatalogIsUsed(t *testing.T) {
	short := airedList([]string{"Ebb", "Flow", "Fog"}, []string{"Gale", "Calm"})
	byYear := []smm.Episode{{Season: 2020, Episode: 1, Title: "Ebb", Date: "2020-01-06"}, {Season: 2020, Episode: 2, Title: "Flow", Date: "2020-01-07"}, {Season: 2020, Episode: 3, Title: "Fog", Date: "2020-01-07"}}
	for name, c := range map[string]struct {
		catalog []smm.Episode
		hints   smm.Hints
		want    map[string]string // "" if it stays
	}{
		"it gives titles, but a name's own wins": {short, smm.Hints{}, map[string]string{
			"Show.S01E01.mkv": "Season 01/Show - S01E01 - Ebb.mkv", "Show.S01E02.Flut.720p.mkv": "Season 01/Show - S01E02 - Flut.mkv",
			"Season 01/Show - S01E03.mkv": "Season 01/Show - S01E03 - Fog.mkv", "Season 02/Show - S02E01 [720p].mkv": "",
		}},
		"the caller's title wins": {short, titledEpisode("Mine"), map[string]string{
			"Show.S01E01.mkv": "Season 01/Show - S01E01 - Mine.mkv", "[Grp] Show - 04.mkv": "Season 02/Show - S02E01 - Gale.mkv",
		}},
		"and so do the caller's seasons": {short, smm.Hints{Seasons: []int{2}}, map[string]string{"[Grp] Show - 04.mkv": ""}},
		"a season that is longer on the disk is not the catalogue's": {short, smm.Hints{}, map[string]string{
			"Show.S01E01.mkv": "Season 01/Show - S01E01.mkv", "Show.S01E09.mkv": "Season 01/Show - S01E09.mkv",
			"Show.S02E01.mkv": "Season 02/Show - S02E01 - Gale.mkv", "[Grp] Show - 05.mkv": "",
		}},
		"a list in another order renames nothing": {short, smm.Hints{}, map[string]string{
			"Show.S01E01.Flow.720p.mkv": "Season 01/Show - S01E01 - Flow.mkv", "Show.S01E03.mkv": "Season 01/Show - S01E03.mkv",
		}},
		"a day with one episode gives its title": {byYear, smm.Hints{}, map[string]string{
			"Show.2020.01.06.mkv": "Season 2020/Show - 2020-01-06 - Ebb.mkv", "Show.2020.01.07.mkv": "Season 2020/Show - 2020-01-07.mkv",
		}},
		"seasons by year place no number": {byYear, smm.Hints{}, map[string]string{"[Grp] Show - 02.mkv": ""}},
		"specials get nothing":            {short, smm.Hints{}, map[string]string{"Show.S00E01.mkv": "Season 00/Show - S00E01.mkv"}},
		"a number that is both a code and a count is left": {seasonsOf(24, 24, 24, 24, 24), smm.Hints{}, map[string]string{
			"Show - 101.avi": "", "Show - 102.avi": "",
		}},
		"one that can only be a code is one": {seasonsOf(24, 24, 24), smm.Hints{}, map[string]string{"Show 301.avi": "Season 03/Show - S03E01.avi"}},
		"this week's episode is not the first season's again": {seasonsOf(12, 12), smm.Hints{}, map[string]string{
			"Season 01/Show - S01E07.mkv": "", "Season 02/Show - S02E06.mkv": "", "[Grp] Show - 07.mkv": "Season 02/Show - S02E07.mkv",
		}},
		"nor is a new season's first": {seasonsOf(12, 12), smm.Hints{}, map[string]string{"Season 01/Show - S01E01.mkv": "", "[Grp] Show - 01 [720p].mkv": ""}},
	} {
		t.Run(name, func(t *testing.T) {
			s, got := newShelf(t, false, "Show"), map[string]string{}
			for file := range c.want {
				s.add(file)
				got[file] = ""
			}
			c.hints.Type = smm.TVShow
			m := s.recognize(c.hints)
			m.Catalog.Episodes = c.catalog
			suggestion, err := s.svc.Library().Suggest(t.Context(), m, "")
			s.ok(err)
			for _, r := range suggestion.Renames {
				got[r.From] = r.To
			}
			s.same("new names", got, c.want)
		})
	}
}
