package medianame_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/folderkit/folderkit/smm/medianame"
)

// place sums up where an episode belongs: "S1 [2 3]", "abs [137]", a date, or
// "?" when the parser is unsure.
func place(e medianame.Episode) string {
	switch {
	case e.Unsure != "":
		return "?"
	case len(e.Episodes) == 0:
		return e.Date
	case e.HasSeason:
		return fmt.Sprintf("S%d %v", e.Season, e.Episodes)
	case e.Absolute:
		return fmt.Sprint("abs ", e.Episodes)
	}
	return fmt.Sprint(e.Episodes)
}

// spellings lists paths by the place that they stand for.
var spellings = map[string][]string{
	"S2 [3]": {
		"Tide.S02E03.720p.HDTV.x264-GRP.mkv", "tide s2e3.avi", "Tide S02 - E03.mkv", "Tide [S02][E03].mkv", "TideS02E03.mkv",
		"Tide.S02.03.WEB-DL.mkv", "Tide T02E03.mkv", "Tide 2x03.mkv", "Tide 2×03.mkv", "Tide - 2x3.mkv", "Tide ２ｘ０３.mkv", "Tide 2.03 Ebb.mkv",
		"Tide - 2-03 - Ebb.mkv", "tide.203.hdtv-grp.mp4", "The.4400.203.hdtv.mkv", "Tide [Cap.203].avi", "Tide Temporada 2 Cap.203.avi", "[Grp] Tide S2 - 03 [720p].mkv",
		"[Grp] Tide 2nd Season - 03 (27).mkv", "Tide Season Two Episode Three.mkv", "Tide Series 2 3of6.mkv",
		"Tide Staffel 2 Folge 3.mkv", "Tide Saison 2 Épisode 3.mkv", "Tide Saison 2 E\u0301pisode 3.mkv", "Tide 2ª Temporada Capítulo 3.mkv",
		"Tide 2. Sezon 3. Bölüm.mkv", "Маяк 2 сезон 3 серия.mkv", "Маяк Сезон 2 Серия 3.mkv", "灯塔 第二季 第3集.mp4", "등대 시즌2 3화.mp4",
		"Tide.S02E03.4.Wishes.mkv", "Tide.S02E03-10.Little.Boats.mkv", "Tide.S02E03-720p.mkv", "Tide - S02E03 - 04.mkv", "4x4 - 2x03.mkv",
		"Season 2/03 - Title.mkv", "Tide/Staffel 2/Folge 3.mkv", "Tide/S02/3.mkv", "Tide/Season 2/203 - Ebb.mkv", "Tide/Season 2/td03.mkv",
		`D:\TV\Tide\Season 02\03 Ebb.mkv`, "Tide/Season 2/03 - Chapter 9.mkv", "Tide/Season 2/03 - 4x4.mkv", "Tide/Season 1/Tide S02E03.mkv",
		"Tide.S02.1080p.BluRay-GRP/03.mkv", "Tide.S02E01-E08/03.mkv", "Tide.S02E03.720p.WEB-DL-GRP/9f86d081884c7d659a2f.mkv",
		"Tide.S02E03.720p.WEB-DL-GRP/kQs1e9ZpX7wLm2.mkv", "Tide.S02E03.720p-GRP/170424_26.mkv", "Tide.S02E03.720p-GRP/e7a1b2.mkv",
		"Tide.203.HDTV-GRP/9f86d081884c7d659a2f.mkv", "등대 시즌2 제3화.mp4", "Tide 2da Temporada 03.mkv", "24/Season 2/24 - 03.mkv", "1923/Season 2/1923 - 03.mkv",
	},
	"S1 [2 3 4]": {
		"Tide S01E02-E04.mkv", "Tide S01E02-04.mkv", "Tide S01E02E03E04.mkv", "S01E02E03E04.mkv", "Tide 1x02x03x04.mkv",
		"Tide S01E02-S01E04.mkv", "Tide Season 1 Episodes 2-4.mkv", "Tide [Cap.102_104].mkv", "tide.102.103.104.hdtv.mkv",
	},
	"S1 [2 4]": {"Tide S01E02E04.mkv", "Tide S01E02 & E04.mkv", "Tide S01E02+04.mkv"},
	"S1 [2]":   {"Tide.Part.Two.720p.HDTV.mkv", "Tide 2 of 6.mkv", "Tide.E02.720p.HDTV.mkv"},
	"S0 [1]":   {"Tide S00E01.mkv", "Tide/Specials/01 - Winter.mkv", "Tide/Specials/Tide - OVA 01.mkv"},
	"abs [137]": {
		"[Group] Show - 137 [1080p].mkv", "Season 2/[Grp] Tide - 137.mkv", "[Grp]_Tide_137_[ABCD1234].mkv", "Tide Episode 137.mkv",
		"[Grp][Tide][137][1920x1080].mp4", "Tide #137.mkv", "灯塔 第百三十七話.mkv", "Tide.137.720p.HDTV.mkv", "[Grp] 86 - 137v2.mkv",
	},
	"abs [1 2]": {"[Grp] Tide - 01-02.mkv", "[Grp] Tide - 01 & 02.mkv", "[Grp] Tide - 01v2-02v2.mkv", "[Grp] Tide (01~02).mkv"},
	"[3]":       {"03 - Ebb.mkv", "Tide/E03.mkv"},
	"2020-01-31": {
		"Night.Desk.2020.01.31.720p.mkv", "Night Desk 31-01-2020.mkv", "Night Desk 01.31.2020.mkv", "Night Desk 31st Jan 2020.mkv",
		"Night Desk January 31, 2020.mkv", "Night Desk 20200131.mkv", "Night.Desk.200131.720p.mkv", "灯塔 2020年1月31日.mp4",
		"Night Desk - 2020-01-31 - Episode 5.mkv",
	},
	"?": {
		"", "/", ".mkv", "Tide.mkv", "Tide 2.mkv", "Tide 213.mkv", "Tide.2019.720p.BluRay.x264.DD5.1.mkv", "Tide.S01.1080p.mkv", "Tide S01-S03.mkv",
		"Tide S01E24-S02E01.mkv", "Tide S01E05-E03.mkv", "Tide S01E01-E9999.mkv", "[Grp] Tide - 12.5 [720p].mkv", "[Grp] Tide - OVA 02.mkv",
		"Tide/OVA/Tide - 01.mkv", "[Grp] Tide Vol.2 [BD].mkv", "Tide/Season 1/Tide Movie 2.mkv", "Night Desk 03-04-2020.mkv",
		"Night Desk 2020-02-31.mkv", "Night Desk 31.01.20.mkv", "Season 1/01-02 - Ebb.mkv", "Season 2/Disc 2/01.mkv", "Season 2/00003.m2ts",
		"Season 2/Low Tide Part 2.mkv", "Tide S02E03/05.mkv", "Tide Temporada 2 Cap.103.mkv", "kQs1e9ZpX7wLm2.mkv", "12 Monkeys.mkv",
		"Tide S01E02 " + strings.Repeat("a", 2000),
	},
}

func TestSpellings(t *testing.T) {
	for want, paths := range spellings {
		for _, path := range paths {
			if e := medianame.ParseEpisode(path, ""); place(e) != want {
				t.Errorf("%.80q: got %s, want %s\n%+v", path, place(e), want, e)
			}
		}
	}
}

func TestKnownTitleIsNeverANumber(t *testing.T) {
	for _, tt := range []struct{ show, path, want string }{
		{"24", "Season 1/24.mkv", "?"},
		{"24", "Season 1/24 Midnight.mkv", "?"},
		{"24", "Season 1/24 03.mkv", "S1 [3]"},
		{"1923", "1923.103.hdtv.mkv", "S1 [3]"},
		{"The 100", "Season 1/100.mkv", "?"},
		{"Room 104", "Room.104.720p.HDTV.mkv", "?"},
		{"11.22.63", "Season 1/11.22.63 - 03.mkv", "S1 [3]"},
		{"Tide 00", "[Grp] Tide 00 12 [720p].mkv", "abs [12]"},
	} {
		if e := medianame.ParseEpisode(tt.path, tt.show); place(e) != tt.want {
			t.Errorf("%q of %q: got %s, want %s", tt.path, tt.show, place(e), tt.want)
		}
	}
	if e := medianame.ParseEpisode("Space.1999.S01E01.mkv", "Space: 1999"); e.Show != "Space 1999" || e.Year != 0 {
		t.Errorf("got %q of %d, want the year left in the title", e.Show, e.Year)
	}
}

func TestEpisodeDetails(t *testing.T) {
	type details struct {
		Show           string
		ShowFromFolder bool
		Year           int
		Title, Version string
		Part           int
	}
	for path, want := range map[string]details{
		"Harbour.Lights.2019.S01E02.Low.Tide.1080p.WEB-DL.DD5.1-GRP.mkv": {Show: "Harbour Lights", Year: 2019, Title: "Low Tide", Version: "1080p"},
		"Tide (2019)/Season 1/02 - Mr. Ebb (1).mkv":                      {Show: "Tide", ShowFromFolder: true, Year: 2019, Title: "Mr. Ebb (1)"},
		"[Grp] Tide - 27 (S02E03).mkv":                                   {Show: "Tide"},
		"Tide.S01E02.Low Tide.REPACK-GRP.mkv":                            {Show: "Tide", Title: "Low Tide", Version: "REPACK"},
		"Tide/Other.Show.S01E01.mkv":                                     {Show: "Other Show"},
		"www.example.org - T.I.D.E.S01E02.mkv":                           {Show: "T.I.D.E."},
		"[Grp] Tide - 02v2 - Ebb [1280x720][1A2B3C4D].mkv":               {Show: "Tide", Title: "Ebb", Version: "720p v2"},
		"Tide.S01E02.Spiders.Web.REPACK.HDTV.mkv":                        {Show: "Tide", Title: "Spiders Web", Version: "HDTV REPACK"},
		"Tide.S01E02.Der.Sturm.German.DL.1080p.mkv":                      {Show: "Tide", Title: "Der Sturm", Version: "1080p"},
		"Tide.S01E02.Ebb.CR.WEB-DL.mkv":                                  {Show: "Tide", Title: "Ebb", Version: "WEB-DL"},
		"Tide.S01E02.Ebb-GRP.mkv":                                        {Show: "Tide", Title: "Ebb"},
		"Tide.S01E02.Ebb.CD2.avi":                                        {Show: "Tide", Title: "Ebb", Part: 2},
		"Tide.S01E02b.Ebb.mkv":                                           {Show: "Tide", Title: "Ebb", Part: 2},
		"Tide - S01E02 - Ebb Part 2.mkv":                                 {Show: "Tide", Title: "Ebb Part 2"},
	} {
		e := medianame.ParseEpisode(path, "")
		if diff := cmp.Diff(want, details{e.Show, e.ShowFromFolder, e.Year, e.Title, e.Version, e.Part}); diff != "" {
			t.Errorf("%q (-want +got)\n%s", path, diff)
		}
	}
}

func TestTagsAreNeverATitle(t *testing.T) {
	for _, rest := range []string{
		"-GRP", ".720p.HDTV.x264-GRP", ".iNTERNAL.MULTi.1080p", ".PROPER", ".FRENCH.Grp.720p", ".German.AC3.Dubbed", ".hdtv-grp", ".web.h264-grp",
		".EXTENDED.1080p", ".Directors.Cut.720p", ".XYZ.WEB-DL", ".2019.1080p", ".1A2B3C4D", " [1A2B3C4D]", " [Grp]", " (1)", " (233)", " - 1080p",
		" (1080p x265 Grp)", " - [Grp]", " v2", " END [720p]", ".DVD", " - REPACK", ".VOSTFR",
	} {
		if e := medianame.ParseEpisode("Tide.S01E02"+rest+".mkv", ""); e.Title != "" || place(e) != "S1 [2]" {
			t.Errorf("%q: got %s with the title %q", rest, place(e), e.Title)
		}
	}
}
