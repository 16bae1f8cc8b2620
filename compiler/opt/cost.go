package opt

import "github.com/slotwise-gpu/slotwise/compiler/ir"

// cost estimates the machine instructions that instruction i takes.
func (r *Rewriter) cost(i int) int {
	op := r.src.Code[i].Op
	switch {
	case !r.nodes[i].live:
		return 0
	case r.o.Cost[op] != 0:
		return int(r.o.Cost[op])
	case r.o.Lacks[op] && isDivision(op):
		return 20
	case r.o.Lacks[op] && op >= ir.OpBitCount && op != ir.OpNot:
		return 10
	}
	switch op {
	case ir.OpFNeg, ir.OpFAbs, ir.OpFloatBits, ir.OpBitsFloat, ir.OpResult, ir.OpPhi, ir.OpCopy:
		return 0
	case ir.OpUniform:
		return len(r.src.Args(i))
	case ir.OpFPow, ir.OpFSin, ir.OpFCos, ir.OpFSign:
		return 3
	}
	return 1
}
