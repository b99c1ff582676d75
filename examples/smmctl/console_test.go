package main

import (
	"bufio"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/fatih/color"
	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/folderkit/folderkit/smm"
)

// testConsole returns a console of some width with no colour, and what it has shown.
func testConsole(t testing.TB, columns int) (*console, func() string) {
	setColor(t, false)
	var shown strings.Builder
	s := screen{bufio.NewWriter(&shown), columns}
	c := &console{out: s, errs: s, bar: newProgressBar(&shown, columns)}
	return c, func() string {
		c.flush()
		return shown.String()
	}
}

func setColor(t testing.TB, on bool) {
	before := color.NoColor
	t.Cleanup(func() { color.NoColor = before })
	color.NoColor = !on
}

func messyShow() []smm.FolderPlan {
	const release = "Harbour.Lights.S01.1080p.BluRay.x264-GRP/"
	p := smm.FolderPlan{Metadata: smm.Metadata{Folder: "/tv/Harbour", Type: smm.TVShow, Title: "Harbour"}}
	p.Renames = []smm.Rename{{From: release + "harbour.s01e01.1080p.mkv", To: "Season 01/Harbour - S01E01.mkv"}}
	p.Sidecars = []smm.Rename{
		{From: release + "harbour.s01e01.1080p.en.srt", To: "Season 01/Harbour - S01E01.en.srt"},
		{From: "Subs/2_German.srt", To: "Season 01/Harbour - S01E01.de.srt"},
	}
	p.Skipped = []smm.Skip{
		{Path: "Extras/Sets.mkv", Code: smm.SkipExtra, Reason: "it is an extra"},
		{Path: "sample.mkv", Code: smm.SkipSample, Reason: "it is a sample"},
	}
	for i := range 7 {
		p.Skipped = append(p.Skipped, smm.Skip{Path: fmt.Sprintf("Harbour - 10%d.mkv", i), Code: smm.SkipNoSeason, Reason: fmt.Sprint("nothing places episode 10", i), Remedy: smm.RemedyTitle})
	}
	return []smm.FolderPlan{p}
}

func TestATerminalShowsWhatMatters(t *testing.T) {
	c, screen := testConsole(t, 50)
	c.tidyPlan(messyShow())
	const want = `/tv/Harbour  [tvshow: Harbour]
  Harbour.Lights.S01.108…/harbour.s01e01.1080p.mkv
    → Season 01/Harbour - S01E01.mkv  + .en.srt
  Subs/2_German.srt
    → Season 01/Harbour - S01E01.de.srt

Skipped: no season  [7]
  nothing places episode 100:
    Harbour/Harbour - 100.mkv
    Harbour/Harbour - 101.mkv
    Harbour/Harbour - 102.mkv
    Harbour/Harbour - 103.mkv
    Harbour/Harbour - 104.mkv
    and 2 more in Harbour; -v lists them
  Next: tidy its folder with -title and -year

Left alone: 1 extra, 1 sample. -v lists them.
`
	if diff := cmp.Diff(want, screen()); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestAPipeAndVerboseShowEverything(t *testing.T) {
	for _, columns := range []int{0, 200} {
		c, screen := testConsole(t, columns)
		c.verbose = columns > 0
		plan := messyShow()
		c.tidyPlan(plan)
		var names []string
		for _, r := range byNewName(plan[0].Renames, plan[0].Sidecars) {
			names = append(names, r.From, r.To)
		}
		for _, s := range plan[0].Skipped {
			names = append(names, s.Path)
		}
		for _, name := range names {
			if !strings.Contains(screen(), name) {
				t.Errorf("%d columns: %q is not in:\n%s", columns, name, screen())
			}
		}
	}
}

func TestOnlyTheWordsThatChangeAreColoured(t *testing.T) {
	c, screen := testConsole(t, 100)
	setColor(t, true)
	t.Setenv("NO_COLOR", "")
	c.renames([]smm.Rename{{From: "Ebb.S01E01.720p.HDTV.mkv", To: "Season 01/Ebb - S01E01.mkv"}}, nil, nil)
	want := "  Ebb.S01E01." + removed.Sprint("720p.HDTV") + ".mkv  " + faint.Sprint("→ ") + added.Sprint("Season 01") + "/Ebb - S01E01.mkv\n"
	if got := screen(); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestWrappingFitsAndLosesNothing(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"a", "word", " ", "/", ".", "第", "é", "e\u0301", "👩‍🚀", "\x1b[2J", "\n", "\xff"})
	text := rapid.Map(rapid.SliceOfN(pieces, 0, 80), func(p []string) string { return strings.Join(p, "") })
	rapid.Check(t, func(r *rapid.T) {
		columns, first, second := rapid.IntRange(20, 60).Draw(r, "columns"), text.Draw(r, "first"), text.Draw(r, "second")
		c, screen := testConsole(t, columns)
		c.print(4, span{first, added}, span{text: second})
		for line := range strings.SplitSeq(screen(), "\n") {
			if width(line) > columns {
				r.Fatalf("%q is wider than %d", line, columns)
			}
		}
		squeeze := strings.NewReplacer(" ", "", "\n", "").Replace
		if got, want := squeeze(screen()), squeeze(printable(first)+printable(second)); got != want {
			r.Fatalf("shown %q, want %q", got, want)
		}
	})
}

func TestPrintable(t *testing.T) {
	for text, want := range map[string]string{
		"Amélie 第3話 👩‍🚀": "Amélie 第3話 👩‍🚀",
		"a\x1b[2J\r\nb":  `a\x1b[2J\r\nb`,
		"\u009b\u202e":   `\u009b\u202e`,
		"caf\xe9":        `caf\xe9`,
	} {
		if got := printable(text); got != want {
			t.Errorf("printable(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestProgressBarIsOnlyForLongWorkOnATerminal(t *testing.T) {
	const bar = "[#####     ] 1.0 GB of 2.0 GB copied"
	for _, c := range []struct {
		columns int
		wait    time.Duration
		want    string
	}{
		{len(bar) + 1, patience, "\r" + bar + "\r" + spaces(len(bar)) + "\rdone\n"},
		{80, 0, "done\n"},
		{0, patience, "done\n"},
	} {
		synctest.Test(t, func(t *testing.T) {
			console, screen := testConsole(t, c.columns)
			time.Sleep(c.wait)
			console.bar.bytes(1e9, 2e9)
			console.line("done")
			if got := screen(); got != c.want {
				t.Errorf("%+v: %q", c, got)
			}
		})
	}
}

// BenchmarkPrinting prints 25,000 episodes with subtitles, in 500 shows.
func BenchmarkPrinting(b *testing.B) {
	plans := make([]smm.FolderPlan, 500)
	for i := range plans {
		for e := range 50 {
			from, to := fmt.Sprintf("Show.%d.S01E%02d.1080p.WEB.x264-GRP", i, e), fmt.Sprintf("Season 01/Show %d - S01E%02d", i, e)
			plans[i].Renames = append(plans[i].Renames, smm.Rename{From: from + ".mkv", To: to + ".mkv"})
			plans[i].Sidecars = append(plans[i].Sidecars, smm.Rename{From: from + ".en.srt", To: to + ".en.srt"})
		}
	}
	for name, columns := range map[string]int{"pipe": 0, "terminal": 100} {
		b.Run(name, func(b *testing.B) {
			c, _ := testConsole(b, columns)
			setColor(b, columns > 0)
			c.out.Reset(io.Discard)
			b.ReportAllocs()
			for b.Loop() {
				c.tidyPlan(plans)
			}
		})
	}
}
