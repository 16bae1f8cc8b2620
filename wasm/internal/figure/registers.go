package figure

import (
	"fmt"
	"math"
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/regalloc"
	"github.com/slotwise-gpu/slotwise/compiler/target"
	"github.com/slotwise-gpu/slotwise/ui/protocol"
)

const curveHeight = 76

// steps groups the instructions as regalloc.Ranges counts them: a bundle is one step.
func steps(f *machine.Func) (list [][]*machine.Instr) {
	for in := range f.All {
		if in.Flags&machine.Bundled == 0 || len(list) == 0 {
			list = append(list, nil)
		}
		list[len(list)-1] = append(list[len(list)-1], in)
	}
	return list
}

// writerLine returns the source line of the instruction of a step that writes a unit.
func writerLine(f *machine.Func, step []*machine.Instr, unit int) (line int32, found bool) {
	var buffer [8]int32
	for _, in := range step {
		for _, dst := range in.Dsts {
			if slices.Contains(f.AppendLocations(buffer[:0], dst), int32(unit)) {
				return in.Line, true
			}
		}
	}
	return 0, false
}

// liveRanges returns a bar for each range in the general file, and the unit of each row.
func liveRanges(f *machine.Func, steps [][]*machine.Instr) (bars []bar, units []int) {
	file := f.Desc.Files[0]
	var line int32 // a range that starts with a block carries on the unit's last value
	for _, r := range regalloc.Ranges(f) {
		if r.Unit < file.First || r.Unit >= file.First+file.Units {
			continue
		}
		if len(units) == 0 || units[len(units)-1] != r.Unit {
			units, line = append(units, r.Unit), 0
		}
		if written, found := writerLine(f, steps[r.From], r.Unit); found {
			line = written
		}
		bars = append(bars, bar{row: len(units) - 1, rows: 1, from: r.From, to: max(r.To, r.From+1), line: line})
	}
	return bars, units
}

// unitName names the widest register that holds a unit.
func unitName(d *machine.Desc, unit int) (name string) {
	widest := 0
	for i := range d.Classes {
		if c := &d.Classes[i]; c.Size > widest && c.Has(unit-unit%c.Size) {
			name, widest = c.RegName(unit-unit%c.Size), c.Size
		}
	}
	return name
}

// Registers draws an allocated function's pressure over its live ranges. regs is the cap, or 0.
func Registers(f *machine.Func, t *target.Target, regs int) (svg string, pressure protocol.Pressure) {
	steps := steps(f)
	bars, units := liveRanges(f, steps)
	live := make([]int, len(steps)+1)
	for _, b := range bars {
		live[b.from]++
		live[b.to]--
	}
	for i := range steps {
		live[i+1] += live[i]
	}
	live = live[:len(steps)]
	peakAt := slices.Index(live, slices.Max(live))
	pressure.Peak, pressure.PeakLine = float64(live[peakAt])/float64(t.UnitsPerReg), int(steps[peakAt][0].Line)
	for _, b := range bars {
		if b.from <= peakAt && peakAt < b.to && b.line > 0 {
			pressure.PeakLines = append(pressure.PeakLines, int(b.line))
		}
	}
	slices.Sort(pressure.PeakLines)
	pressure.PeakLines = slices.Compact(pressure.PeakLines)

	var d drawing
	d.curve(live, t, regs, pressure.Peak)
	x := 100 * (float64(peakAt) + 1) / float64(len(steps))
	d.title("Live ranges", "in program order")
	d.bars(bars, len(steps), max(len(units), 1), 8, func(row int) string {
		if row >= len(units) {
			return ""
		}
		return unitName(f.Desc, units[row])
	})
	d.printf(`<line class="peak" x1="%.2f%%" x2="%.2[1]f%%" y1="%d" y2="%d"/>`, min(x, 100), titleHeight, titleHeight+curveHeight)
	return d.finish(fmt.Sprintf("Register pressure and live ranges: at most %v of %d registers are live", pressure.Peak, t.MaxRegs)), pressure
}

// curve draws the units that are live after each step, against the limit and the occupancy steps.
func (d *drawing) curve(live []int, t *target.Target, regs int, peak float64) {
	limit, remark := t.MaxRegs, fmt.Sprintf("limit %d", t.MaxRegs)
	if regs > 0 && regs < limit {
		limit, remark = regs, fmt.Sprintf("cap %d of %d", regs, t.MaxRegs)
	}
	// Lines far above the peak would flatten the curve, so they are only named.
	top := int(math.Ceil(peak*1.1)) + 1
	near := func(line int) bool { return line <= 2*int(peak)+4 }
	next := slices.IndexFunc(t.Occupancy, func(tier target.Tier) bool { return float64(tier.Regs) >= peak })
	if next >= 0 {
		tier := t.Occupancy[next]
		remark += fmt.Sprintf(" · %d waves up to %d", tier.Waves, tier.Regs)
		if near(tier.Regs) {
			top = max(top, tier.Regs+1)
		}
	}
	if near(limit) {
		top = max(top, limit+1)
	}
	d.title("Registers live", remark)
	y0, rows := d.height, top*t.UnitsPerReg
	d.plot(curveHeight, len(live), rows, func() {
		d.printf(`<path class="curve" d="M0 %d`, rows)
		for i, n := range live {
			if i == 0 || n != live[i-1] {
				d.printf("H%d.5V%d", i, rows-n)
			}
		}
		d.printf(`H%dV%d"/>`, len(live), rows)
	})

	y := func(regs int) float64 { return float64(y0) + curveHeight*(1-float64(regs)/float64(top)) }
	var taken []float64
	rule := func(regs int, class, text string) {
		if regs > top || slices.ContainsFunc(taken, func(other float64) bool { return math.Abs(other-y(regs)) < labelHeight }) {
			return
		}
		taken = append(taken, y(regs))
		d.label(y(regs), fmt.Sprint(regs), class)
		if text != "" {
			d.printf(`<line class="%s" x2="100%%" y1="%.1f" y2="%.1[2]f"/>`, class, y(regs))
			d.printf(`<text class="%s" x="100%%" dx="-4" y="%.1f" dy="11" text-anchor="end">%s</text>`, class, y(regs), text)
		}
	}
	rule(limit, "limit", "limit")
	// Where steps crowd, the next one above the peak has the first claim to a line.
	for _, tier := range slices.Concat(t.Occupancy[max(next, 0):], t.Occupancy) {
		rule(tier.Regs, "", fmt.Sprintf("%d waves", tier.Waves))
	}
	rule(top, "", "")
	rule(0, "", "")
}
