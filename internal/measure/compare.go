package measure

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
)

// Pair is a file that compiles in two tables.
type Pair struct{ Old, New Row }

// Comparison sorts the files of a new table by how they fared in an old one.
type Comparison struct {
	Pairs []Pair
	// Lost files compiled before and do not now; gained ones the opposite.
	Lost, Gained []Row
	// Unmatched counts the files that only one of the tables has.
	Unmatched int
}

// Compare matches rows by their file's name.
func Compare(old, now []Row) (c Comparison) {
	// Folders that were measured together may repeat a name.
	before := map[string][]Row{}
	for _, row := range old {
		before[row.File] = append(before[row.File], row)
	}
	c.Unmatched = len(old) + len(now)
	for _, row := range now {
		if len(before[row.File]) == 0 {
			continue
		}
		was := before[row.File][0]
		before[row.File], c.Unmatched = before[row.File][1:], c.Unmatched-2
		switch {
		case was.OK && row.OK:
			c.Pairs = append(c.Pairs, Pair{was, row})
		case was.OK:
			c.Lost = append(c.Lost, row)
		case row.OK:
			c.Gained = append(c.Gained, row)
		}
	}
	return c
}

// Measure picks a number from a row.
type Measure func(Row) int

// Column returns the measure that a CSV column holds, or nil.
func Column(name string) Measure {
	if name == "compile_us" {
		return func(r Row) int { return int(r.Time.Microseconds()) }
	}
	if new(Row).counts()[name] == nil {
		return nil
	}
	return func(r Row) int { return *r.counts()[name] }
}

// Ratio returns new over old, with 0 counted as 1.
func (p Pair) Ratio(m Measure) float64 { return float64(max(m(p.New), 1)) / float64(max(m(p.Old), 1)) }

// Mean returns the geometric mean of the pairs' ratios, or NaN if there are none.
func Mean(pairs []Pair, m Measure) float64 {
	sum := 0.0
	for _, p := range pairs {
		sum += math.Log(p.Ratio(m))
	}
	return math.Exp(sum / float64(len(pairs)))
}

// Totals returns the sums of the old and the new values.
func Totals(pairs []Pair, m Measure) (old, now int) {
	for _, p := range pairs {
		old, now = old+m(p.Old), now+m(p.New)
	}
	return old, now
}

// Where returns the pairs that pass a test.
func Where(pairs []Pair, test func(Pair) bool) []Pair {
	return slices.DeleteFunc(slices.Clone(pairs), func(p Pair) bool { return !test(p) })
}

// SameLoops reports whether the issue counts can be compared: a loop that is not unrolled counts once.
func SameLoops(p Pair) bool { return p.Old.Loops == p.New.Loops }

// WorstFirst sorts pairs by falling ratio.
func WorstFirst(pairs []Pair, m Measure) {
	slices.SortStableFunc(pairs, func(a, b Pair) int { return cmp.Compare(b.Ratio(m), a.Ratio(m)) })
}

// Reported lists the columns that Report can compare. Times are too noisy.
var Reported = []string{"issue", "regs", "threads", "spills", "bytes", "loops", "preamble", "stalls"}

func change(old, now int) string {
	if old == 0 {
		return fmt.Sprintf("%d -> %d", old, now)
	}
	return fmt.Sprintf("%d -> %d (%+.2f%%)", old, now, 100*float64(now-old)/float64(old))
}

// Report names the helped and the hurt shaders of each column, and then sums
// them up, in the manner of shader-db's report. It returns how many were hurt, by column.
func (c *Comparison) Report(w io.Writer, columns []string) (hurtCount map[string]int) {
	hurtCount = map[string]int{}
	var summary string
	for _, name := range columns {
		m := Column(name)
		old, now := Totals(c.Pairs, m)
		if old == 0 && now == 0 {
			continue
		}
		changed := Where(c.Pairs, func(p Pair) bool { return m(p.Old) != m(p.New) })
		WorstFirst(changed, m)
		for _, p := range slices.Backward(changed) {
			verdict := "helped:"
			if (m(p.New) > m(p.Old)) != (name == "threads") {
				verdict = "HURT:  "
				hurtCount[name]++
			}
			fmt.Fprintf(w, "%s %s %s: %s\n", name, verdict, Printable(p.New.File), change(m(p.Old), m(p.New)))
		}
		if len(changed) > 0 {
			fmt.Fprintln(w)
		}
		summary += fmt.Sprintf("total %s in shared programs: %s\n%[1]s in affected programs: %[3]s\nhelped: %d\nHURT: %d\n\n",
			name, change(old, now), change(Totals(changed, m)), len(changed)-hurtCount[name], hurtCount[name])
	}
	for _, row := range c.Lost {
		fmt.Fprintf(w, "LOST:   %s: %s\n", Printable(row.File), Printable(row.Raw))
	}
	for _, row := range c.Gained {
		fmt.Fprintf(w, "GAINED: %s\n", Printable(row.File))
	}
	fmt.Fprintf(w, "%sLOST:   %d\nGAINED: %d\n", summary, len(c.Lost), len(c.Gained))
	if c.Unmatched > 0 {
		fmt.Fprintf(w, "in only one of the tables: %d\n", c.Unmatched)
	}
	return hurtCount
}

// Printable replaces what a terminal would take for a command. Each character stays one character.
func Printable(text string) string {
	runes := []rune(text)
	for i, r := range runes {
		if r != '\t' && !strconv.IsGraphic(r) {
			runes[i] = '\ufffd'
		}
	}
	return string(runes)
}
