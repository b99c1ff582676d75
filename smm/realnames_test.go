package smm_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/folderkit/folderkit/smm"
)

// Real titles, many of them awkward, as a media manager writes them. The tests below
// cross them with the styles in which libraries and releases name their files.
var (
	realShows = strings.Split(`Breaking Bad|24|The 100|1923|9-1-1|9-1-1 - Lone Star|30 Rock|3 Body Problem|13 Reasons Why|The 4400|Babylon 5|`+
		`Hawaii Five-0|Mr. Robot|Dr. Stone|S.W.A.T.|Law & Order|It's Always Sunny in Philadelphia|That '70s Show|Star Trek - Picard|`+
		`The Office (US)|Love, Death & Robots|Pokémon|Shōgun|You|From|Dark|Evil|FBI|CSI - Miami|NCIS|ER|V|Us|The Wire|The Bear|`+
		`Station 19|Room 104|Stargate SG-1|Person of Interest|Black Mirror|The Last of Us|House|Reno 911!|90 Day Fiancé|`+
		`Orange Is the New Black|The Crown|Limitless|The Terror|Extraordinary|Special|Episodes|Web Therapy|Complete Savages|Mad Men|`+
		`The French Chef|Modern Family|Supernatural|A Series of Unfortunate Events|The X-Files|Sense8|iZombie|Gen V|Fallout|Loki`, "|")
	realEpisodes = strings.Split(`Pilot|The One with the Embryos|Ozymandias|Fly|33|1961|4 Days Out|Chapter 1|Part 1|Episode 3|The Final Cut|`+
		`Mother's Day|Who Are You|Free Churro|The French Mistake|A Proper Lady|Internal Affairs|The Real World|Complete Control|Web of Lies|`+
		`Season Finale|The Last Dance|Room 101|Summer of '69|Apollo 13|Two for the Road|Extended Family|Limited Partners|`+
		`The Italian Job|Dual Nature|The Trailer|Interview|Multi-Tasking|Class of 1999|Home|No. 1 Fan|The 100th|Red, White & Blue|Día de Muertos`, "|")
	realFilms = strings.Split(`Heat|Up|Us|It|Her|M|Pi|1917|2012|300|9|42|21 Grams|12 Years a Slave|8 Mile|28 Weeks Later|50 First Dates|Apollo 13|`+
		`Blade Runner 2049|Death Race 2000|Super 8|District 9|Toy Story 3|Big Hero 6|Rocky IV|The Godfather Part II|Back to the Future Part III|`+
		`Kill Bill - Vol. 2|Mission - Impossible - Fallout|Spider-Man - No Way Home|X-Men|WALL-E|Amélie|Léon - The Professional|Ocean's Eleven|`+
		`Mr. & Mrs. Smith|L.A. Confidential|The French Connection|The Italian Job|The English Patient|Charlotte's Web|Uncut Gems|The Final Cut|`+
		`Limitless|Cam|Real Steel|The Proposal|Extraction|Mad Max 2|Se7en|THX 1138|Fantastic 4|The 40-Year-Old Virgin|Friday the 13th|`+
		`Star Wars - Episode VI - Return of the Jedi|The Hunger Games - Mockingjay - Part 1|Season of the Witch|A Complete Unknown|Dune - Part Two|`+
		`Everything Everywhere All at Once|I, Robot|Airplane!|Mamma Mia!|The Lord of the Rings - The Two Towers|Zack Snyder's Justice League`, "|")

	rightTails = []string{
		"", " Bluray-1080p", " WEBDL-720p Proper", " HDTV-720p", " SDTV", " DVD", " Remux-2160p", " [Bluray-1080p][DTS-HD MA 5.1][x264]-DON",
		" [AMZN WEBDL-2160p][DV HDR10Plus][EAC3 Atmos 5.1][h265]-FLUX", " [WEBRip-1080p][AAC 2.0][x265]-RARBG", " [HDTV-720p][AC3 5.1][H.264]-DIMENSION",
		" (1080p BluRay x265 Silence)", " [1080p]", " [Bluray-1080p][EN+JA][10bit][FLAC 2.0][x265]-Vodes",
	}
	sceneTails = []string{
		".1080p.BluRay.x264-ROVERS", ".720p.HDTV.x264-KILLERS", ".2160p.AMZN.WEB-DL.DDP5.1.HDR.H.265-NTb", ".HDTV.XviD-LOL", ".1080p.WEB.h264-ETHEL[EZTVx.to]",
		".REPACK.1080p.NF.WEBRip.DD5.1.x264-NTG", ".German.DL.720p.BluRay.x264-RSG", ".MULTi.1080p.WEB.H264-FW", ".DVDRip.XviD-SAiNTS", ".1080p.10bit.BluRay.6CH.x265.HEVC-PSA",
	}
)

// dotted spells a title as a scene release does.
func dotted(title string) string {
	plain := strings.NewReplacer(" - ", " ", "&", "and", "'", "", ",", "", "!", "", "(", "", ")", "", ". ", " ", "é", "e", "ō", "o", "í", "i").Replace(title)
	return strings.TrimSuffix(strings.ReplaceAll(plain, " ", "."), ".")
}

// expectMoves tidies a folder, and reports each file that ends anywhere but where want says.
func expectMoves(t *testing.T, folder string, want map[string]string) {
	t.Helper()
	s := newShelf(t, false, folder)
	for file := range want {
		s.add(file)
	}
	s.recognize(smm.Hints{})
	suggestion, moves := s.tidy("")
	for file, to := range want {
		if got, moved := moves[file]; moved && got != to || !moved && file != to {
			t.Errorf("%s/%s became %q, want %q", folder, file, got, to)
		}
	}
	for _, skip := range suggestion.Skipped {
		t.Errorf("%s/%s is skipped: %s", folder, skip.Path, skip.Reason)
	}
}

func TestRightNamesOfRealShowsStay(t *testing.T) {
	for i, show := range realShows {
		want := map[string]string{}
		for j, title := range realEpisodes {
			start := show + []string{"", " (2011)"}[i%2]
			file := fmt.Sprintf("Season 2/%s - S02E%02d - %s%s.mkv", start, j+1, title, rightTails[(i+j)%len(rightTails)])
			want[file] = file
		}
		expectMoves(t, strings.TrimSuffix(show, ".")+[]string{"", " (2011)", " (2011) {tvdb-7}"}[i%3], want)
	}
}

func TestReleasesOfRealShowsAreNamed(t *testing.T) {
	for i, show := range realShows {
		want := map[string]string{}
		for j, tail := range sceneTails {
			pack := fmt.Sprintf("%s.S03%s/", dotted(show), tail)
			for k, file := range []string{
				fmt.Sprintf("%s.S03E%02d%s", dotted(show), 4*j+1, tail),
				pack + strings.ToLower(fmt.Sprintf("%s.2011.S03E%02d%s", dotted(show), 4*j+2, tail)),
				fmt.Sprintf("%s 3x%02d", show, 4*j+3),
				fmt.Sprintf("Season 3/Episode %02d", 4*j+4),
			} {
				to := fmt.Sprintf("Season 03/%s - S03E%02d", show, 4*j+k+1)
				want[file+".mkv"], want[file+".en.srt"] = to+".mkv", to+".en.srt"
			}
		}
		for j, title := range realEpisodes {
			if (i+j)%4 == 0 {
				want[fmt.Sprintf("%s - 1x%02d - %s.avi", show, j+1, title)] = fmt.Sprintf("Season 01/%s - S01E%02d - %s.avi", show, j+1, title)
				file := fmt.Sprintf("%s.S02E%02d.%s%s.mkv", dotted(show), j+1, dotted(title), sceneTails[(i+j)/4%len(sceneTails)])
				want[file] = fmt.Sprintf("Season 02/%s - S02E%02d - %s.mkv", show, j+1, strings.ReplaceAll(dotted(title), ".", " "))
			}
		}
		expectMoves(t, show+" (2011)", want)
	}
}

func TestRightNamesOfRealFilmsStay(t *testing.T) {
	for i, tail := range rightTails {
		want := map[string]string{}
		for j, film := range realFilms {
			id := []string{"", fmt.Sprintf(" {tmdb-%d}", j+1), fmt.Sprintf(" [imdbid-tt%07d]", j+1)}[(i+j)%3]
			file := fmt.Sprintf("%s (2019)%s/%s (2019)%s%s.mkv", film, id, strings.ReplaceAll(film, " - ", " "), id, tail)
			want[file] = file
		}
		expectMoves(t, "Movies", want)
	}
}

func TestReleasesOfRealFilmsAreNamed(t *testing.T) {
	for i, film := range realFilms {
		release := dotted(film) + ".2019" + sceneTails[i%len(sceneTails)]
		expectMoves(t, film+" (2019)", map[string]string{release + ".mkv": film + " (2019).mkv", "Subs/2_English.srt": film + " (2019).en.srt"})
	}
	for _, tail := range sceneTails {
		want := map[string]string{}
		for _, film := range realFilms {
			release, title := dotted(film)+".2019"+tail, strings.NewReplacer("L A ", "L.A. ").Replace(strings.ReplaceAll(dotted(film), ".", " "))
			want[release+"/"+release+".mkv"] = title + " (2019)/" + title + " (2019).mkv"
		}
		expectMoves(t, "Movies", want)
	}
}
