package medianame_test

import (
	"flag"
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/folderkit/folderkit/smm/medianame"
)

// The property tests draw the same values each time, unless -rapid.seed=0 asks for new ones.
func init() { _ = flag.Set("rapid.seed", "1") }

var (
	// ownWords are no tags, though some are numbers or look like the markers that rules seek.
	ownWords = rapid.SliceOfN(rapid.SampledFrom(strings.Fields("Ebb Flow Noir Gull The of and Island Special Vol II SOS Été Маяк 灯塔 1492 Season Cut")), 1, 5)
	someTags = rapid.SampledFrom([]string{"", "720p", "1080p BluRay x264-GRP", "GERMAN DL 1080p", "[1080p]", "2160p {tmdb-11}"})
	aJoint   = rapid.SampledFrom([]string{" ", ".", "_"})
)

// A new name has every word that stood between the number or the year and the tags, and
// every ID. Otherwise there is no new name.
func TestNewNamesKeepEveryWord(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		scheme, words, tags := anyScheme.Draw(t, "scheme"), ownWords.Draw(t, "words"), someTags.Draw(t, "tags")
		start := rapid.SampledFrom([]string{"1999", "S02E03", "2x03", "2020-01-31"}).Draw(t, "start")
		old := strings.Join(strings.Fields(fmt.Sprint("Tide ", start, " ", strings.Join(words, " "), " ", tags)), aJoint.Draw(t, "joint")) + ".mkv"

		var stem string
		var err error
		if f, e := medianame.ParseFilm(old), medianame.ParseEpisode(old, "Tide"); start == "1999" && f.Unsure == "" {
			stem, err = scheme.FilmStem(f, 4)
		} else if e.Unsure == "" {
			stem, err = scheme.EpisodeStem(e, 4)
		}
		if stem == "" || err != nil {
			return
		}
		if strings.Contains(tags, "tmdb") {
			words = append(words, "-11")
		}
		for _, word := range words {
			if !strings.Contains(stem, word) {
				t.Fatalf("%q became %q, which lacks %q", old, stem, word)
			}
		}
	})
}
