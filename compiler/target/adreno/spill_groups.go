package adreno

import (
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/machine"
)

// groupSpills joins the spills, and the reloads, of consecutive slots into vectors,
// which then get consecutive registers. A spill waits for its neighbour, and a
// reload comes early; only one of each is kept open, which bounds the registers that this takes.
//
//	%a = reload {offset=8}; ..; %b = reload {offset=12}   =>   %a, %b = reload {offset=8}; ..
func groupSpills(f *machine.Func) {
	const window = 24
	for b := range f.Blocks {
		var open [2]struct {
			*machine.Instr
			at int
		}
		for i, in := range f.Blocks[b].Instrs {
			if !isSpillMacro(in) {
				continue
			}
			own, other := &open[in.Op-machine.OpSpill], &open[machine.OpReload-in.Op]
			if own.Instr == nil || i-own.at > window || !canJoin(own.Instr, in) {
				own.Instr, own.at = in, i
			} else if in.Op == machine.OpReload {
				own.Dsts = append(own.Dsts, in.Dsts...)
				in.Op = machine.OpInvalid
			} else {
				in.Srcs, in.Attrs = append(own.Srcs, in.Srcs...), own.Attrs
				own.Op, own.Instr = machine.OpInvalid, in
			}
			// Nothing may move across an access to its slot. The other kind could still grow to four slots.
			if from, to := desc.FrameSpan(own.Instr); other.Instr != nil && from < other.Attrs[0]+16 && other.Attrs[0] < to {
				other.Instr = nil
			}
		}
	}
	f.Remove(func(in *machine.Instr) bool { return in.Op == machine.OpInvalid })
}

func canJoin(first, next *machine.Instr) bool {
	_, end := desc.FrameSpan(first)
	joined := machine.Instr{Srcs: slices.Concat(first.Dsts, first.Srcs, next.Dsts, next.Srcs)}
	return end == next.Attrs[0] && len(joined.Srcs) <= 4 && isVirtualRun(&joined)
}

// isVirtualRun reports whether an instruction's operands are scalars of one class that have no place yet.
func isVirtualRun(in *machine.Instr) bool {
	moved := in.Srcs
	if len(moved) == 0 {
		moved = in.Dsts
	}
	return !slices.ContainsFunc(moved, func(o operand) bool { return o.Kind != machine.Virtual || o.Len > 0 || o.Class != moved[0].Class })
}
