package v3d

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/target/v3d/isa"
)

// storeEarly moves each VPM store of the last block up to where its value is
// ready and the input in its row has been read, which frees the register.
//
//	%a = fmul ..;  %b = fmul ..         %a = fmul ..;  stvpmv 4, %a
//	stvpmv 4, %a;  stvpmv 5, %b    =>   %b = fmul ..;  stvpmv 5, %b
func storeEarly(f *machine.Func) {
	if f.Interface.Stage != ir.Vertex {
		return
	}
	type placed struct {
		in    *machine.Instr
		after int32
	}
	instrs := f.Blocks[len(f.Blocks)-1].Instrs
	order := make([]placed, len(instrs))
	written := make([]int32, len(f.Regs))
	var rowUsed [32]int32 // by stream
	for n, in := range instrs {
		at := int32(n)
		reads, writes := f.Desc.StreamsOf(in)
		if isaOp(in) == isa.StVPMV && in.Srcs[0].Kind == machine.Immediate && in.Srcs[1].Kind == machine.Virtual && !usesCondField(in) {
			at = max(written[in.Srcs[1].Index], rowUsed[bits.TrailingZeros32(uint32(writes))])
		}
		for rows := uint32((reads | writes) & streamRows); rows != 0; rows &= rows - 1 {
			rowUsed[bits.TrailingZeros32(rows)] = at
		}
		for _, dst := range in.Dsts {
			if dst.Kind == machine.Virtual {
				written[dst.Index] = at
			}
		}
		if in.Flags&machine.Glued != 0 && n > 0 {
			at = order[n-1].after // no store may come between
		}
		order[n] = placed{in, at}
	}
	slices.SortStableFunc(order, func(a, b placed) int { return cmp.Compare(a.after, b.after) })
	for n := range order {
		instrs[n] = order[n].in
	}
}
