package opt

import (
	"math"
	"math/bits"

	"github.com/slotwise-gpu/slotwise/compiler/ir"
)

// numbers returns the range of a float that rules may rely on: none if the
// instruction is Precise, or may be there to get rid of a NaN.
func (r *Rewriter) numbers(v ir.Value) Range {
	if !r.precise() {
		if x := r.Range(v); !x.Suspect {
			return x
		}
	}
	return anyFloat
}

func (r *Rewriter) simplifyFloat(op ir.Op, a, b, c ir.Value) ir.Value {
	switch op {
	case ir.OpFSub:
		return r.fadd(a, r.fneg(b))
	case ir.OpFDiv:
		if !r.has(op) || b.IsConst() && !r.precise() {
			return r.fmul(a, r.Op(ir.OpFRcp, b))
		}
	case ir.OpFMad:
		if !r.precise() {
			return r.fadd(r.fmul(a, b), c)
		}
	case ir.OpFNeg:
		if minus := r.negated(a); minus != ir.None {
			return minus
		}
		if x := r.sole(a); x.op == ir.OpFMul && x.b.IsConst() {
			return r.fmul(x.a, fold(op, x.b, ir.None, ir.None))
		}
	case ir.OpFAbs:
		if x := r.def(a); x.op == ir.OpFNeg || x.op == ir.OpFAbs {
			return r.Op(op, x.a)
		}
		if !r.precise() && r.Range(a).Min >= 0 {
			return a
		}
	case ir.OpFSat:
		return r.simplifySaturate(a)
	case ir.OpFMin, ir.OpFMax:
		return r.simplifyExtreme(op, a, b)
	case ir.OpFFloor, ir.OpFCeil, ir.OpFTrunc, ir.OpFRound, ir.OpFFract:
		return r.simplifyRounding(op, a)
	case ir.OpFPow:
		return r.simplifyPower(a, b)
	default:
		return r.simplifyFunction(op, a)
	}
	return ir.None
}

func (r *Rewriter) simplifySaturate(a ir.Value) ir.Value {
	switch x := r.loose(a); {
	case x.op == ir.OpFMax && floatOf(x.b) <= 0, x.op == ir.OpFMin && floatOf(x.b) >= 1 && !r.Range(x.a).Suspect:
		return r.Op(ir.OpFSat, x.a)
	case r.dst.Op(a) == ir.OpFSat:
		return a
	}
	switch known := r.numbers(a); {
	case known.Within(0, 1):
		return a
	case known.Min >= 1:
		return float(a.Type(), 1)
	case known.Max <= 0:
		return float(a.Type(), 0)
	case known.Min >= 0 && !r.has(ir.OpFSat):
		return r.Op(ir.OpFMin, a, float(a.Type(), 1))
	}
	return ir.None
}

func (r *Rewriter) simplifyExtreme(op ir.Op, a, b ir.Value) ir.Value {
	reverse := ir.OpFMin + ir.OpFMax - op
	x, k := r.loose(a), floatOf(b)
	switch {
	case a == b:
		return a
	case r.precise():
		return ir.None
	case x.op == op && x.other(b) != ir.None:
		return a
	case x.op == op && b.IsConst() && x.b.IsConst():
		return r.Op(op, x.a, fold(op, x.b, b, ir.None))
	case x.op == reverse && r.has(ir.OpFSat) && (op == ir.OpFMin && k == 1 && floatOf(x.b) == 0 ||
		op == ir.OpFMax && k == 0 && floatOf(x.b) == 1 && !r.Range(x.a).Suspect):
		return r.Op(ir.OpFSat, x.a)
	case r.opposite(a, b) && op == ir.OpFMax:
		return r.Op(ir.OpFAbs, a)
	case r.opposite(a, b):
		return r.fneg(r.Op(ir.OpFAbs, a))
	}
	if y := r.loose(b); y.op == op && y.other(a) != ir.None {
		return b
	}
	p, q := r.numbers(a), r.numbers(b)
	switch {
	case p.Max <= q.Min && op == ir.OpFMin, p.Min >= q.Max && op == ir.OpFMax:
		return a
	case p.Max <= q.Min, p.Min >= q.Max:
		return b
	case r.has(ir.OpFSat) && r.once(a) && x.op != ir.OpInvalid && (op == ir.OpFMin && k == 1 && p.Min >= 0 || op == ir.OpFMax && k == 0 && p.Max <= 1):
		return r.Op(ir.OpFSat, a)
	}
	return ir.None
}

func (r *Rewriter) simplifyRounding(op ir.Op, a ir.Value) ir.Value {
	switch known := r.numbers(a); {
	case known.Whole && op == ir.OpFFract:
		return float(a.Type(), 0)
	case known.Whole, op == ir.OpFFract && r.loose(a).op == op:
		return a
	case op == ir.OpFTrunc && known.Min >= 0:
		return r.Op(ir.OpFFloor, a)
	}
	return ir.None
}

// simplifyPower multiplies where that takes at most the three operations of the general way.
func (r *Rewriter) simplifyPower(a, b ir.Value) ir.Value {
	k := floatOf(b)
	switch {
	case r.precise():
		return ir.None
	case k == 0:
		return float(a.Type(), 1)
	case k == 0.5:
		return r.Op(ir.OpFSqrt, a)
	case k == -0.5:
		return r.Op(ir.OpFRsq, a)
	case k == -1 || k == -2:
		return r.Op(ir.OpFRcp, r.Op(ir.OpFPow, a, float(b.Type(), -k)))
	case k >= 1 && k <= 8 && k == float32(int(k)) && k != 7:
		n, power := uint(k), a
		for bit := bits.Len(n) - 2; bit >= 0; bit-- {
			if power = r.fmul(power, power); n>>bit&1 != 0 {
				power = r.fmul(power, a)
			}
		}
		return power
	case !r.has(ir.OpFPow):
		return r.expand(ir.OpFPow, a.Type(), a, b, ir.None)
	}
	return ir.None
}

// simplifyFunction simplifies the transcendental functions.
func (r *Rewriter) simplifyFunction(op ir.Op, a ir.Value) ir.Value {
	switch x := r.loose(a); {
	case op == ir.OpFRcp && x.op == ir.OpFRcp, op == ir.OpFExp2 && x.op == ir.OpFLog2, op == ir.OpFLog2 && x.op == ir.OpFExp2:
		return x.a
	case op == ir.OpFRcp && x.op == ir.OpFSqrt:
		return r.Op(ir.OpFRsq, x.a)
	case op == ir.OpFRcp && x.op == ir.OpFRsq && r.has(ir.OpFSqrt):
		return r.Op(ir.OpFSqrt, x.a)
	case op == ir.OpFRcp && x.op == ir.OpFExp2 && r.once(a):
		return r.Op(ir.OpFExp2, r.fneg(x.a))
	case (op == ir.OpFRcp || op == ir.OpFSin || op == ir.OpFSign) && x.op == ir.OpFNeg:
		return r.fneg(r.Op(op, x.a))
	case op == ir.OpFCos && (x.op == ir.OpFNeg || x.op == ir.OpFAbs):
		return r.Op(op, x.a)
	case op == ir.OpFSqrt && x.op == ir.OpFMul && x.a == x.b:
		return r.Op(ir.OpFAbs, x.a)
	case op == ir.OpFLog2 && (x.op == ir.OpFSqrt || x.op == ir.OpFRsq) && r.once(a):
		power := float32(0.5)
		if x.op == ir.OpFRsq {
			power = -0.5
		}
		return r.fmul(r.Op(op, x.a), float(a.Type(), power))
	}
	return ir.None
}

func (r *Rewriter) simplifyFloatTest(op ir.Op, a, b ir.Value) ir.Value {
	if r.negated(a) != ir.None && (b.IsConst() || r.negated(b) != ir.None) || a.IsConst() && r.negated(b) != ir.None {
		return r.Op(op, r.fneg(b), r.fneg(a))
	}
	// x != x stays: it is how shaders test for NaN.
	if r.precise() || a == b {
		return ir.None
	}
	if v := decideTest(op, r.numbers(a), r.numbers(b)); v != ir.None {
		return v
	}
	switch {
	case b.IsConst():
		return r.testAgainstConstant(op, a, b, false)
	case a.IsConst():
		return r.testAgainstConstant(op, b, a, true)
	}
	return ir.None
}

// decideTest returns the result of a comparison if the ranges settle it, or else None.
func decideTest(op ir.Op, a, b Range) ir.Value {
	switch op {
	case ir.OpFEq, ir.OpFNe, ir.OpIEq, ir.OpINe:
		if a.Max < b.Min || b.Max < a.Min {
			return ir.Boolean(op == ir.OpFNe || op == ir.OpINe)
		}
	default:
		less := op == ir.OpFLt || op == ir.OpILt || op == ir.OpULt
		if a.Max < b.Min {
			return ir.Boolean(less)
		}
		if a.Min >= b.Max && !math.IsInf(a.Min, 0) {
			return ir.Boolean(!less)
		}
	}
	return ir.None
}

// testAgainstConstant simplifies v op k, or k op v if swapped.
func (r *Rewriter) testAgainstConstant(op ir.Op, v, constant ir.Value, swapped bool) ir.Value {
	test := func(a, b ir.Value) ir.Value {
		if swapped {
			a, b = b, a
		}
		return r.Op(op, a, b)
	}
	k, ordered := floatOf(constant), op == ir.OpFLt || op == ir.OpFGe
	switch x := r.loose(v); {
	case x.op == ir.OpFAbs && k == 0 && !ordered:
		return test(x.a, constant)
	case x.op == ir.OpFAbs && k == 0 && swapped && op == ir.OpFLt:
		return r.Op(ir.OpFNe, x.a, constant)
	case x.op == ir.OpFAbs && k == 0 && swapped:
		return r.Op(ir.OpFEq, x.a, constant)
	case x.op == ir.OpFSat && (k > 0 && k < 1 || ordered && (k == 0 && swapped || k == 1 && !swapped)) && !r.Range(x.a).Suspect,
		x.op == ir.OpFSign && k == 0,
		x.op == ir.OpFMul && k == 0 && floatOf(x.b) >= 1:
		return test(x.a, constant)
	case !r.once(v):
	case x.op == ir.OpFAdd && k == 0 && (x.b.IsConst() || r.negated(x.b) != ir.None):
		return test(x.a, r.fneg(x.b))
	case x.op == ir.OpFAdd && k == 0 && r.negated(x.a) != ir.None:
		return test(x.b, r.fneg(x.a))
	case x.op == ir.OpFAdd && x.b.IsConst() && ordered && !isRoundingTrick(x.b):
		return test(x.a, fold(ir.OpFSub, constant, x.b, ir.None))
	case x.op == ir.OpFSqrt && ordered && k > 0 && r.takesFactor(constant, k, 0) && r.Range(x.a).Min >= 0:
		return test(x.a, fold(ir.OpFMul, constant, constant, ir.None))
	}
	return ir.None
}
