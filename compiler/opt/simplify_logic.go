package opt

import (
	"math/bits"

	"github.com/slotwise-gpu/slotwise/compiler/ir"
)

// inverseTests gives the comparison with the opposite result. For flt and fge
// that holds only where neither operand is NaN.
var inverseTests = [ir.OpCount]ir.Op{
	ir.OpFEq: ir.OpFNe, ir.OpFNe: ir.OpFEq, ir.OpFLt: ir.OpFGe, ir.OpFGe: ir.OpFLt,
	ir.OpIEq: ir.OpINe, ir.OpINe: ir.OpIEq, ir.OpILt: ir.OpIGe, ir.OpIGe: ir.OpILt, ir.OpULt: ir.OpUGe, ir.OpUGe: ir.OpULt,
}

// testedBefore returns the result of a comparison whose opposite a branch has decided, or else None.
func (r *Rewriter) testedBefore(op ir.Op, a, b ir.Value) ir.Value {
	if inverse := inverseTests[op]; inverse != ir.OpInvalid && len(r.assumed) > 0 && !r.precise() {
		if known := r.decided(r.existing(inverse, a, b)); known.IsConst() {
			return known ^ 1
		}
	}
	return ir.None
}

// inverts reports whether the opposite of v costs no more than v.
func (r *Rewriter) inverts(v ir.Value, depth int) bool {
	x := r.def(v)
	switch {
	case x.op == ir.OpNot:
		return true
	case depth > 0 && !r.once(v):
		return false
	case x.op == ir.OpFLt || x.op == ir.OpFGe:
		return r.loose(v).op == x.op
	case x.op == ir.OpAnd || x.op == ir.OpOr:
		return depth < 2 && r.once(v) && r.inverts(x.a, depth+1) && r.inverts(x.b, depth+1)
	}
	return inverseTests[x.op] != ir.OpInvalid
}

func (r *Rewriter) simplifyNot(a ir.Value) ir.Value {
	if !r.inverts(a, 0) {
		return ir.None
	}
	switch x := r.def(a); x.op {
	case ir.OpNot:
		return x.a
	case ir.OpAnd, ir.OpOr:
		return r.Op(ir.OpAnd+ir.OpOr-x.op, r.not(x.a), r.not(x.b))
	default:
		r.Flags |= r.dst.Code[a.Index()].Flags & ir.Precise
		return r.Op(inverseTests[x.op], x.a, x.b)
	}
}

// contrary reports whether one Bool is the opposite of another.
func (r *Rewriter) contrary(a, b ir.Value) bool {
	x, y := r.loose(a), r.loose(b)
	return x.op == ir.OpNot && x.a == b || y.op == ir.OpNot && y.a == a ||
		y.op != ir.OpInvalid && inverseTests[x.op] == y.op && x.a == y.a && x.b == y.b
}

func (r *Rewriter) simplifyLogic(op ir.Op, a, b ir.Value) ir.Value {
	switch {
	case op == ir.OpNot:
		return r.simplifyNot(a)
	case op == ir.OpXor && b == ir.True && r.has(ir.OpNot):
		return r.not(a)
	case op == ir.OpXor && b == ir.False:
		return a
	case op == ir.OpXor && a == b:
		return ir.False
	case op != ir.OpAnd && op != ir.OpOr:
		return ir.None
	}
	decisive, dual := ir.Boolean(op == ir.OpOr), ir.OpAnd+ir.OpOr-op
	x, y := r.def(a), r.def(b)
	switch {
	case b == decisive, r.contrary(a, b):
		return decisive
	case !b.IsInstr(), a == b, x.op == op && x.other(b) != ir.None, y.op == dual && y.other(a) != ir.None:
		return a
	case y.op == op && y.other(a) != ir.None, x.op == dual && x.other(b) != ir.None:
		return b
	case y.op == dual && r.contrary(a, y.a):
		return r.Op(op, a, y.b)
	case y.op == dual && r.contrary(a, y.b):
		return r.Op(op, a, y.a)
	case x.op != y.op || !r.once(a) || !r.once(b):
		return ir.None
	case x.op == ir.OpNot:
		return r.not(r.Op(dual, x.a, y.a))
	case x.op == dual:
		if common, p, q := shared(x, y); common != ir.None {
			return r.Op(dual, common, r.Op(op, p, q))
		}
	case x.b == word(0) && y.b == x.b && (x.op == ir.OpIEq && op == ir.OpAnd || x.op == ir.OpINe && op == ir.OpOr):
		return r.Op(x.op, r.or(x.a, y.a), x.b)
	case (x.op == ir.OpFLt || x.op == ir.OpFGe) && r.loose(a).op == x.op && r.loose(b).op == x.op:
		return r.mergeTests(op, x, y)
	}
	return ir.None
}

// mergeTests joins two comparisons with one bound.
//
//	or (flt %a, %k), (flt %b, %k)   =>   flt (fmin %a, %b), %k
func (r *Rewriter) mergeTests(op ir.Op, x, y term) ir.Value {
	left, right := ir.OpFMin, ir.OpFMax
	if (op == ir.OpOr) != (x.op == ir.OpFLt) {
		left, right = right, left
	}
	switch {
	case x.b == y.b:
		return r.Op(x.op, r.Op(left, x.a, y.a), x.b)
	case x.a == y.a:
		return r.Op(x.op, x.a, r.Op(right, x.b, y.b))
	}
	return ir.None
}

func (r *Rewriter) simplifySelect(c, a, b ir.Value) ir.Value {
	switch {
	case c == ir.True, a == b, b.IsUndef():
		return a
	case !c.IsInstr(), a.IsUndef():
		return b
	case a.Type() == ir.Bool:
		return r.selectBool(c, a, b)
	}
	test, x, y := r.def(c), r.def(a), r.def(b)
	switch {
	case test.op == ir.OpNot:
		return r.choose(test.a, b, a)
	case x.op == ir.OpSelect && x.a == c:
		return r.choose(c, x.b, b)
	case y.op == ir.OpSelect && y.a == c:
		return r.choose(c, a, y.c)
	case x.op == ir.OpSelect && x.c == b && r.once(a):
		return r.choose(r.and(c, x.a), x.b, b)
	case y.op == ir.OpSelect && y.b == a && r.once(b):
		return r.choose(r.or(c, y.a), a, y.c)
	}
	if v := r.selectByTest(c, a, b); v != ir.None {
		return v
	}
	if v := r.selectByBit(c, a, b); v != ir.None {
		return v
	}
	if x.op != y.op || x.op == ir.OpInvalid || x.c != ir.None || x.a.Type() != y.a.Type() || r.sole(a).op != x.op || r.sole(b).op != x.op {
		return ir.None
	}
	// Both arms end in the same operation, which can follow the choice.
	switch common, p, q := shared(x, y); {
	case x.b == ir.None:
		return r.Op(x.op, r.choose(c, x.a, y.a))
	case x.op == ir.OpFAdd && r.o.FuseMad && (r.dst.Op(p) == ir.OpFMul || r.dst.Op(q) == ir.OpFMul):
	case common != ir.None && x.op.Is(ir.Commutative):
		return r.Op(x.op, r.choose(c, p, q), common)
	case x.b == y.b && !isDivision(x.op):
		return r.Op(x.op, r.choose(c, x.a, y.a), x.b)
	}
	return ir.None
}

func (r *Rewriter) selectBool(c, a, b ir.Value) ir.Value {
	switch {
	case a == ir.True, a == c:
		return r.or(c, b)
	case b == ir.False, b == c:
		return r.and(c, a)
	case a == ir.False:
		return r.and(r.not(c), b)
	case b == ir.True:
		return r.or(r.not(c), a)
	}
	return ir.None
}

// selectByTest simplifies a choice between the operands of its own condition.
func (r *Rewriter) selectByTest(c, a, b ir.Value) ir.Value {
	test := r.loose(c)
	if test.op == ir.OpFGe || test.op == ir.OpIGe || test.op == ir.OpUGe || test.op == ir.OpINe {
		test.op, a, b = inverseTests[test.op], b, a
	}
	var smaller ir.Op
	switch test.op {
	case ir.OpFLt:
		smaller = ir.OpFMin
		if r.opposite(a, b) && a.IsInstr() {
			if floatOf(test.b) == 0 && b == test.a || floatOf(test.a) == 0 && a == test.b {
				return r.Op(ir.OpFAbs, a)
			}
		}
	case ir.OpILt:
		smaller = ir.OpIMin
	case ir.OpULt:
		smaller = ir.OpUMin
	case ir.OpIEq:
		if test.other(a) == b {
			return b
		}
		return ir.None
	default:
		return ir.None
	}
	switch larger := smaller + 1; {
	case test.a == a && test.b == b && r.has(smaller):
		return r.Op(smaller, a, b)
	case test.a == b && test.b == a && r.has(larger):
		return r.Op(larger, a, b)
	}
	return ir.None
}

// selectByBit moves a bit that is tested only to choose between 0 and another bit.
//
//	select (ine (and %x, 16), 0), 1, 0   =>   ushr (and %x, 16), 4
func (r *Rewriter) selectByBit(c, a, b ir.Value) ir.Value {
	test := r.sole(c)
	if test.op == ir.OpIEq {
		test.op, a, b = ir.OpINe, b, a
	}
	if test.op != ir.OpINe || test.b != word(0) || b != word(0) || !a.IsConst() || bits.OnesCount32(a.Bits()) != 1 {
		return ir.None
	}
	bit := r.Range(test.a).Bits
	if bits.OnesCount32(bit) != 1 {
		return ir.None
	}
	from, to := uint32(bits.TrailingZeros32(bit)), uint32(bits.TrailingZeros32(a.Bits()))
	if from > to {
		return r.ushr(test.a, from-to)
	}
	return r.shl(test.a, to-from)
}
