package listing

import (
	"cmp"
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler"
	"github.com/slotwise-gpu/slotwise/compiler/machine"
)

// reach is how many instructions from its place a spill's code is looked for.
const reach = 64

// IsSpill reports whether an instruction is a spill or reload macro.
func IsSpill(in *machine.Instr) bool { return in.Op == machine.OpSpill || in.Op == machine.OpReload }

// Spills adds text, which is lowered in its text form, with each spill and reload of
// allocated beside the instruction that now moves its registers.
func (w *Writer) Spills(allocated, lowered *machine.Func, text compiler.Text) {
	instrs := slices.Collect(lowered.All)
	kept := make([]bool, max(allocated.MaxID(), lowered.MaxID())+1)
	place := make([]int, len(kept)) // in instrs, from 1
	for i, in := range instrs {
		place[in.ID] = i + 1
	}
	for in := range allocated.All {
		kept[in.ID] = !IsSpill(in)
	}

	macros, width, next := make([][]string, len(instrs)), 0, 0
	for in := range allocated.All {
		if !IsSpill(in) {
			next = max(next, min(place[in.ID], len(instrs)-1))
			continue
		}
		at := place[in.ID] - 1
		if at < 0 {
			at = findLowered(lowered, instrs, kept, in, next)
		}
		macro := allocated.Text(in)
		macros[at], width = append(macros[at], macro), max(width, len(macro))
	}

	lines := Lines(text.Text)
	first := len(lines) - len(instrs)
	for i, line := range lines {
		class, beside := plainIf(i < first), []string{""}
		if i >= first && len(macros[i-first]) > 0 {
			beside = macros[i-first]
		}
		if i >= first && (!kept[instrs[i-first].ID] || beside[0] != "") {
			class, w.header.Start = "spill", cmp.Or(w.header.Start, max(i-context, first))
		}
		for _, macro := range beside[:len(beside)-1] {
			w.Pair(macro, "  // shares the next instruction", width, sourceLine(text.Lines, i), class)
		}
		w.Pair(beside[len(beside)-1], line, width, sourceLine(text.Lines, i), class)
	}
}

// findLowered returns the new instruction nearest to from that reads what a spill saves, or
// writes what a reload restores. If there is none, it returns from.
func findLowered(f *machine.Func, instrs []*machine.Instr, kept []bool, macro *machine.Instr, from int) int {
	moved := func(in *machine.Instr) (units []int32) {
		operands := in.Srcs
		if macro.Op == machine.OpReload {
			operands = in.Dsts
		}
		for _, o := range operands {
			units = f.AppendLocations(units, o)
		}
		return units
	}
	wanted := moved(macro)
	matches := func(i int) bool {
		return !kept[instrs[i].ID] && slices.ContainsFunc(moved(instrs[i]), func(unit int32) bool { return slices.Contains(wanted, unit) })
	}
	for i := from; i < len(instrs) && !kept[instrs[i].ID] && i < from+reach; i++ {
		if matches(i) {
			return i
		}
	}
	for distance := range reach {
		for _, i := range []int{from + distance, from - distance - 1} {
			if i >= 0 && i < len(instrs) && matches(i) {
				return i
			}
		}
	}
	return from
}
