package main

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"
	"time"
)

// A report holds the rows of the tables.
type report struct {
	cost, amounts, sideBySide, growth, slowDisk [][]string
}

// A target is the ratio, theirs to ours, that must be reached, and the one to
// aim for. Either may be 0.
type target struct{ need, aim float64 }

func (t target) String() string {
	var parts []string
	if t.need > 0 {
		parts = append(parts, fmt.Sprintf("%g×", t.need))
	}
	if t.aim > 0 {
		parts = append(parts, fmt.Sprintf("aim %g×", t.aim))
	}
	return strings.Join(parts, ", ")
}

func (t target) verdict(ratio float64) string {
	switch {
	case t == target{}:
		return ""
	case ratio < t.need:
		return "**missed**"
	case ratio >= t.aim:
		return "met"
	case t.need == 0:
		return "short of the aim"
	default:
		return "met, short of the aim"
	}
}

type quantity interface {
	~int64
	fmt.Stringer
}

// compare adds a row to the first table. theirs is 0 if they could not be run.
func compare[Q quantity](b *bench, ours Q, them string, theirs Q, t target) {
	row := []string{b.title, ours.String(), them, "", "", t.String(), "skipped: not available"}
	if theirs > 0 {
		ratio := float64(theirs) / float64(ours)
		row[3], row[4], row[6] = theirs.String(), times(ratio), t.verdict(ratio)
	}
	b.report.sideBySide = append(b.report.sideBySide, row)
}

func (b *bench) compareTimes(ours time.Duration, them string, theirs time.Duration, t target) {
	compare(b, millis(ours), them, millis(theirs), t)
}

// compareCost adds a row for a job that cannot be quicker than the other's, and whose
// target is the most that it may take, as a multiple of theirs.
func (b *bench) compareCost(ours time.Duration, them string, theirs time.Duration, most target) {
	row := []string{b.title, millis(ours).String(), them, "", "", most.String(), "skipped: not available"}
	if theirs > 0 {
		cost := float64(ours) / float64(theirs)
		row[3], row[4], row[6] = millis(theirs).String(), times(cost), most.verdictOnCost(cost)
	}
	b.report.cost = append(b.report.cost, row)
}

// verdictOnCost is verdict for a figure that should be low.
func (t target) verdictOnCost(cost float64) string {
	if t.need == 0 {
		return ""
	}
	return target{1 / t.need, 1 / cmp.Or(t.aim, t.need)}.verdict(1 / cost)
}

// addAmount adds a row for a figure that should be at most need, and better at most aim.
func addAmount[Q quantity](b *bench, what string, got, need, aim Q) {
	var limits []string
	if need > 0 {
		limits = append(limits, need.String())
	}
	if aim > 0 {
		limits = append(limits, "aim "+aim.String())
	}
	verdict := target{float64(need), float64(aim)}.verdictOnCost(float64(got))
	b.report.amounts = append(b.report.amounts, []string{b.title, what, got.String(), strings.Join(limits, ", "), verdict})
}

// slack is how far time may outgrow the work: sorting and larger caches cost
// something, and a quadratic step is far beyond it.
const slack = 1.5

func (r *report) addGrowth(title string, usual, tenfold time.Duration, work int) {
	growth := float64(tenfold) / float64(usual)
	verdict := "met"
	if growth > slack*float64(work) {
		verdict = "**outgrows its work**"
	}
	r.growth = append(r.growth, []string{
		title, millis(usual).String(), millis(tenfold).String(), times(growth), fmt.Sprintf("%d×", work), verdict,
	})
}

func (r *report) print(w io.Writer) {
	printTable(w, "The weekly jobs",
		"smmctl is timed as a whole command, beside the least that the job must do. The cost is our time over theirs, so lower is better.",
		[]string{"Job", "folderkit", "Against", "Theirs", "Cost", "At most", "Result"}, r.cost)
	printTable(w, "Memory, and what a model reads", "These are from one run each.",
		[]string{"Job", "Measure", "Amount", "At most", "Result"}, r.amounts)
	printTable(w, "Side by side",
		"The ratio is theirs to ours, so above 1 folderkit is ahead. The reference is @modelcontextprotocol/server-filesystem. "+
			"No peer syncs its renames; folderkit and the bare renames do. f2 and fd are timed as whole commands, and fd does not sort.",
		[]string{"Job", "folderkit", "Against", "Theirs", "Ratio", "Target", "Result"}, r.sideBySide)
	printTable(w, "At ten times the size",
		fmt.Sprintf("Tools are called over MCP. Time may grow up to %g times as much as the work does.", slack),
		[]string{"Job", "Usual", "Tenfold", "Time grew", "Work grew", "Result"}, r.growth)
	printTable(w, "On a slow disk",
		fmt.Sprintf("From Go, with %v added to each filesystem call. \"In turn\" is the sum of the same calls' own times.", latency),
		[]string{"Step", "Files", "Calls", "Calls a file", "Time", "In turn", "Overlap"}, r.slowDisk)
}

func printTable(w io.Writer, title, note string, header []string, rows [][]string) {
	if len(rows) == 0 {
		return
	}
	fmt.Fprintf(w, "\n## %s\n\n%s\n\n| %s |\n|%s\n", title, note, strings.Join(header, " | "), strings.Repeat("---|", len(header)))
	for _, row := range rows {
		fmt.Fprintf(w, "| %s |\n", strings.Join(row, " | "))
	}
}

type millis time.Duration

func (m millis) String() string { return figure(float64(m)/float64(time.Millisecond)) + " ms" }

type memory int64 // in bytes

func (m memory) String() string { return figure(float64(m)/(1<<20)) + " MiB" }

type textSize int64 // in bytes

func (s textSize) String() string { return figure(float64(s)/1000) + " KB" }

func times(ratio float64) string { return figure(ratio) + "×" }

// figure gives about three digits, which is more than two runs agree on.
func figure(x float64) string {
	switch {
	case x >= 100:
		return commas(int(math.Round(x)))
	case x >= 10:
		return fmt.Sprintf("%.1f", x)
	case x >= 0.1:
		return fmt.Sprintf("%.2f", x)
	default:
		return fmt.Sprintf("%.3f", x)
	}
}

func commas(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", commas(n/1000), n%1000)
}
