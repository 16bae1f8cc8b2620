package opt

import (
	"math"

	"github.com/slotwise-gpu/slotwise/compiler/ir"
)

// treeDepth is how far into a sum or product a constant looks for another to join.
const treeDepth = 3

// negated returns x if v is -x, or else None.
func (r *Rewriter) negated(v ir.Value) ir.Value {
	if r.dst.Op(v) == ir.OpFNeg {
		return r.dst.Arg(v, 0)
	}
	return ir.None
}

// opposite reports whether a is -b.
func (r *Rewriter) opposite(a, b ir.Value) bool {
	return r.negated(a) == b || r.negated(b) == a || a.IsConst() && floatOf(a) == -floatOf(b)
}

// cancels returns what is left of sum + v, if sum holds -v; or else None.
func (r *Rewriter) cancels(sum, v ir.Value) ir.Value {
	inner := r.negated(sum)
	if x := r.loose(inner); x.op == ir.OpFAdd && x.other(v) != ir.None {
		return r.fneg(x.other(v))
	}
	switch x := r.loose(sum); {
	case x.op != ir.OpFAdd || isRoundingTrick(x.b):
	case r.opposite(x.a, v):
		return x.b
	case r.opposite(x.b, v):
		return x.a
	}
	return ir.None
}

// isRoundingTrick reports whether a constant is so large that adding it and
// taking it away is probably meant to round.
func isRoundingTrick(v ir.Value) bool { return v.IsConst() && math.Abs(float64(floatOf(v))) >= 1<<22 }

func (r *Rewriter) simplifySum(a, b ir.Value) ir.Value {
	if r.precise() {
		return ir.None
	}
	switch {
	case floatOf(b) == 0:
		return a
	case b.IsConst():
		if r.takesOffset(a, 0) {
			return r.addOffset(a, b, 0)
		}
		return ir.None
	case r.opposite(a, b):
		return float(a.Type(), 0)
	case a == b && r.takesFactor(a, 1, 0):
		return r.fmul(a, float(a.Type(), 2))
	case r.negated(a) != ir.None && r.negated(b) != ir.None:
		return r.fneg(r.fadd(r.negated(a), r.negated(b)))
	}
	if v := r.simplifyOrderedSum(a, b); v != ir.None {
		return v
	}
	return r.simplifyOrderedSum(b, a)
}

// simplifyOrderedSum holds the rules that tell the two operands of a sum apart.
func (r *Rewriter) simplifyOrderedSum(a, b ir.Value) ir.Value {
	if v := r.cancels(a, b); v != ir.None {
		return v
	}
	if minus := r.negated(a); minus != ir.None {
		switch x := r.loose(minus); {
		case x.op == ir.OpFFloor && x.a == b && r.has(ir.OpFFract):
			return r.Op(ir.OpFFract, b)
		case x.op == ir.OpFFract && x.a == b:
			return r.Op(ir.OpFFloor, b)
		}
		if v := r.reversedDifference(minus, b); v != ir.None {
			return v
		}
	}
	if v := r.factorOut(a, b); v != ir.None {
		return v
	}
	switch x := r.sole(a); x.op {
	case ir.OpFAdd:
		if x.b.IsConst() && !isRoundingTrick(x.b) && r.once(b) && r.takesOffset(b, 0) {
			return r.fadd(x.a, r.addOffset(b, x.b, 0))
		}
		// The last term of a running sum may share a factor with the next.
		if v := r.factorOut(x.b, b); v != ir.None {
			return r.fadd(x.a, v)
		}
	case ir.OpSelect:
		// A blend by 0 or 1 is a choice.
		if floatOf(x.c) == 0 {
			if v := r.cancels(x.b, b); v != ir.None {
				return r.choose(x.a, v, b)
			}
		}
		if y := r.sole(b); y.op == ir.OpSelect && y.a == x.a && floatOf(x.c) == 0 && floatOf(y.b) == 0 {
			return r.choose(x.a, x.b, y.c)
		}
	}
	return ir.None
}

// reversedDifference returns b - a as the negation of a - b, if that is at hand.
func (r *Rewriter) reversedDifference(a, b ir.Value) ir.Value {
	if !r.o.FreeNegate || !r.on(numbering) {
		return ir.None
	}
	args := []ir.Value{b}
	slot := *r.table.find(r.dst, &ir.Instr{Op: ir.OpFNeg, Type: b.Type()}, args)
	if slot == 0 {
		return ir.None
	}
	if v := r.existing(ir.OpFAdd, a, r.dst.Value(int(slot-1))); v != ir.None {
		return r.fneg(v)
	}
	return ir.None
}

// factorOut turns a sum of products with a common factor into one product.
func (r *Rewriter) factorOut(a, b ir.Value) ir.Value {
	x := r.sole(a)
	if x.op != ir.OpFMul {
		return ir.None
	}
	if x.b.IsConst() && (x.a == b || x.a == r.negated(b)) {
		one := float(a.Type(), 1)
		if x.a != b {
			one = float(a.Type(), -1)
		}
		return r.fmul(x.a, fold(ir.OpFAdd, x.b, one, ir.None))
	}
	y := r.sole(b)
	if y.op != ir.OpFMul || a == b {
		return ir.None
	}
	common, p, q := shared(x, y)
	// With multiply-adds, a sum of products is as cheap as it gets.
	if common != ir.None && (!r.o.FuseMad || p.IsConst() && q.IsConst()) {
		return r.fmul(r.fadd(p, q), common)
	}
	return ir.None
}

// takesOffset reports whether a constant can be added to v at no cost.
func (r *Rewriter) takesOffset(v ir.Value, depth int) bool {
	if v.IsConst() {
		return !isRoundingTrick(v)
	}
	x := r.loose(v)
	if depth == treeDepth || !r.once(v) && (depth > 0 || x.op != ir.OpFAdd || !x.b.IsConst()) {
		return false
	}
	return x.op == ir.OpFAdd && (r.takesOffset(x.b, depth+1) || r.takesOffset(x.a, depth+1)) ||
		x.op == ir.OpFNeg && r.takesOffset(x.a, depth+1)
}

func (r *Rewriter) addOffset(v, offset ir.Value, depth int) ir.Value {
	switch x := r.def(v); {
	case v.IsConst():
		return fold(ir.OpFAdd, v, offset, ir.None)
	case x.op == ir.OpFNeg:
		return r.fneg(r.addOffset(x.a, fold(ir.OpFNeg, offset, ir.None, ir.None), depth+1))
	case r.takesOffset(x.b, depth+1):
		return r.fadd(x.a, r.addOffset(x.b, offset, depth+1))
	default:
		return r.fadd(r.addOffset(x.a, offset, depth+1), x.b)
	}
}

// takesFactor reports whether v can be multiplied by a constant at no cost, and
// without its own constants overflowing or vanishing.
func (r *Rewriter) takesFactor(v ir.Value, factor float32, depth int) bool {
	if v.IsConst() {
		size, limit := math.Abs(float64(floatOf(v))*float64(factor)), 0x1p100
		if v.Type() == ir.F16 || r.Flags&ir.Relaxed != 0 {
			limit = 0x1p14
		}
		return floatOf(v) == 0 || size <= limit && size >= 1/limit
	}
	x := r.loose(v)
	if depth == treeDepth || !r.once(v) && (depth > 0 || x.op != ir.OpFMul || !x.b.IsConst()) {
		return false
	}
	takes := func(v ir.Value) bool { return r.takesFactor(v, factor, depth+1) }
	switch x.op {
	case ir.OpFMul:
		return takes(x.b) || x.a != x.b && takes(x.a)
	case ir.OpFAdd:
		return takes(x.b) && takes(x.a) && !isRoundingTrick(x.b)
	case ir.OpSelect:
		return takes(x.c) && takes(x.b)
	case ir.OpFNeg:
		return takes(x.a)
	}
	return false
}

func (r *Rewriter) applyFactor(v, factor ir.Value, depth int) ir.Value {
	if v.IsConst() {
		return fold(ir.OpFMul, v, factor, ir.None)
	}
	// Rules that fire on the way may have changed what takesFactor sees.
	if !r.takesFactor(v, floatOf(factor), depth) {
		return r.fmul(v, factor)
	}
	apply := func(v ir.Value) ir.Value { return r.applyFactor(v, factor, depth+1) }
	switch x := r.def(v); {
	case x.op == ir.OpFAdd:
		return r.fadd(apply(x.a), apply(x.b))
	case x.op == ir.OpSelect:
		return r.choose(x.a, apply(x.b), apply(x.c))
	case x.op == ir.OpFNeg:
		return r.fneg(apply(x.a))
	case r.takesFactor(x.b, floatOf(factor), depth+1):
		return r.fmul(x.a, apply(x.b))
	default:
		return r.fmul(apply(x.a), x.b)
	}
}

func (r *Rewriter) simplifyProduct(a, b ir.Value) ir.Value {
	if minus := r.negated(a); minus != ir.None {
		if b.IsConst() {
			return r.fmul(minus, fold(ir.OpFNeg, b, ir.None, ir.None))
		}
		return r.fneg(r.fmul(minus, b))
	}
	if minus := r.negated(b); minus != ir.None {
		return r.fneg(r.fmul(a, minus))
	}
	if a == b && r.dst.Op(a) == ir.OpFAbs {
		return r.fmul(r.dst.Arg(a, 0), r.dst.Arg(a, 0))
	}
	switch {
	case r.precise():
		return ir.None
	case b.IsConst():
		return r.simplifyScaling(a, b)
	}
	if v := r.simplifyOrderedProduct(a, b); v != ir.None {
		return v
	}
	return r.simplifyOrderedProduct(b, a)
}

// simplifyScaling simplifies a product with a constant.
func (r *Rewriter) simplifyScaling(a, b ir.Value) ir.Value {
	switch k := floatOf(b); {
	case k == 0:
		return b
	case k == 1:
		return a
	case k == -1:
		return r.fneg(a)
	case r.takesFactor(a, k, 0):
		return r.applyFactor(a, b, 0)
	}
	// (x + j) * k becomes one multiply-add.
	if x := r.sole(a); x.op == ir.OpFAdd && r.o.FuseMad && x.b.IsConst() && !isRoundingTrick(x.b) && r.takesFactor(x.b, floatOf(b), 0) {
		return r.fadd(r.fmul(x.a, b), fold(ir.OpFMul, x.b, b, ir.None))
	}
	if r.o.FreeNegate {
		if v := r.existing(ir.OpFMul, a, fold(ir.OpFNeg, b, ir.None, ir.None)); v != ir.None {
			return r.fneg(v)
		}
	}
	return ir.None
}

func (r *Rewriter) simplifyOrderedProduct(a, b ir.Value) ir.Value {
	switch x := r.loose(a); x.op {
	case ir.OpFRcp:
		if x.a == b {
			return float(a.Type(), 1)
		}
		if y := r.loose(b); y.op == ir.OpFMul && y.other(x.a) != ir.None {
			return y.other(x.a)
		}
	case ir.OpFSqrt:
		if a == b {
			return x.a
		}
	case ir.OpFSign:
		if y := r.def(b); y.op == ir.OpFAbs && y.a == x.a {
			return x.a
		} else if b == x.a {
			return r.Op(ir.OpFAbs, b)
		}
	case ir.OpFExp2:
		if y := r.sole(b); y.op == ir.OpFExp2 && r.once(a) {
			return r.Op(ir.OpFExp2, r.fadd(x.a, y.a))
		}
	case ir.OpFMul:
		if x.b.IsConst() && r.once(a) && r.once(b) && a != b && r.takesFactor(b, floatOf(x.b), 0) {
			return r.fmul(x.a, r.applyFactor(b, x.b, 0))
		}
	case ir.OpSelect:
		if r.once(a) && floatOf(x.b) == 1 && floatOf(x.c) == 0 {
			return r.choose(x.a, b, x.c)
		}
		if r.once(a) && floatOf(x.b) == 0 && floatOf(x.c) == 1 {
			return r.choose(x.a, x.b, b)
		}
	}
	return ir.None
}
