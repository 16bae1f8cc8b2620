package main

import (
	"fmt"
	"io"
	"math"
	"strings"
	"text/tabwriter"

	"github.com/slotwise-gpu/slotwise/internal/measure"
)

var issue = measure.Column("issue")

func isV3D(target string) bool { return strings.HasPrefix(target, "v3d") }

// byOccupancy reports whether the target's registers are judged by the waves or threads that they allow.
func (o *outcome) byOccupancy() bool { return isV3D(o.target) || o.target == "a630" }

func (o *outcome) sameLoops() []measure.Pair { return measure.Where(o.Pairs, measure.SameLoops) }

// judged marks a figure that misses its goal. One that could not be measured is a dash.
func judged(format string, value float64, met bool) string {
	switch {
	case math.IsNaN(value):
		return "-"
	case met:
		return fmt.Sprintf(format, value)
	}
	return fmt.Sprintf(format+" MISSED", value)
}

func atMost(goal, ratio float64) string { return judged("%.3f", ratio, ratio <= goal) }

func totalRatio(pairs []measure.Pair, column string) float64 {
	theirs, ours := measure.Totals(pairs, measure.Column(column))
	return float64(ours) / float64(theirs)
}

var tableRows = []struct {
	name, goal string
	cell       func(o *outcome) string
}{
	{"files that both compile", "", func(o *outcome) string { return fmt.Sprint(len(o.Pairs)) }},
	{"  of which loops agree", "", func(o *outcome) string { return fmt.Sprint(len(o.sameLoops())) }},
	{"only Mesa compiles", "0", func(o *outcome) string { return judged("%.0f", float64(len(o.Lost)), len(o.Lost) == 0) }},
	{"only slotwise compiles", "", func(o *outcome) string { return fmt.Sprint(len(o.Gained)) }},
	{"issue", "0.90; V3D 0.95", func(o *outcome) string {
		if isV3D(o.target) {
			return atMost(0.95, measure.Mean(o.sameLoops(), issue))
		}
		return atMost(0.90, measure.Mean(o.sameLoops(), issue))
	}},
	{"issue + preamble", "0.90", func(o *outcome) string {
		if o.target != "a630" {
			return "-"
		}
		return atMost(0.90, measure.Mean(o.sameLoops(), func(r measure.Row) int { return r.Issue + r.Preamble }))
	}},
	{"issue over 1.10 and 3 more", "2%", func(o *outcome) string {
		pairs := o.sameLoops()
		over := measure.Where(pairs, func(p measure.Pair) bool { return p.Ratio(issue) > 1.10 && p.New.Issue >= p.Old.Issue+3 })
		percent := 100 * float64(len(over)) / float64(len(pairs))
		return judged("%.1f%%", percent, percent <= 2)
	}},
	{"regs", "0.95; not a630, V3D", func(o *outcome) string {
		ratio := measure.Mean(o.Pairs, measure.Column("regs"))
		return judged("%.3f", ratio, ratio <= 0.95 || o.byOccupancy())
	}},
	{"mean waves or threads", "at least 1", func(o *outcome) string {
		if !o.byOccupancy() {
			return "-"
		}
		ratio := totalRatio(o.Pairs, "threads")
		return judged("%.3f", ratio, ratio >= 1)
	}},
	{"shaders that spill", "no more", func(o *outcome) string {
		theirs, ours := measure.Totals(o.Pairs, func(r measure.Row) int { return min(r.Spills, 1) })
		return judged(fmt.Sprintf("%%.0f to %d", theirs), float64(ours), ours <= theirs)
	}},
	{"executed on the probes", "0.85", func(o *outcome) string { return atMost(0.85, measure.Mean(o.executed, issue)) }},
	{"estimated stalls", "1.00", func(o *outcome) string { return atMost(1, measure.Mean(o.stalls, measure.Column("stalls"))) }},
	{"compile time", "0.33", func(o *outcome) string { return atMost(0.33, measure.Mean(o.timed, measure.Column("compile_us"))) }},
}

func printTable(out io.Writer, outcomes []*outcome) error {
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprint(w, "slotwise / Mesa\tgoal")
	for _, o := range outcomes {
		fmt.Fprint(w, "\t", o.target)
	}
	for _, row := range tableRows {
		fmt.Fprintf(w, "\n%s\t%s", row.name, row.goal)
		for _, o := range outcomes {
			fmt.Fprint(w, "\t", row.cell(o))
		}
	}
	fmt.Fprintln(w, "\n\nRatios are geometric means over files; waves and threads compare plain means. make bench-page times the browser.")
	return w.Flush()
}
