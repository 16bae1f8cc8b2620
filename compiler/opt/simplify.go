package opt

import "github.com/slotwise-gpu/slotwise/compiler/ir"

func (r *Rewriter) simplify(op ir.Op, a, b, c ir.Value) ir.Value {
	if b.IsConst() && b.Type() == ir.I32 && op >= ir.OpIDiv && op <= ir.OpURem {
		return r.divideByConstant(op, a, b.Bits())
	}
	return ir.None
}
