package opt

import (
	"math"

	"github.com/slotwise-gpu/slotwise/compiler/ir"
)

// expand writes an operation in terms of simpler ones; t is the type of its last operand.
func (r *Rewriter) expand(op ir.Op, t ir.Type, a, b, c ir.Value) ir.Value {
	switch op {
	case ir.OpCopy:
		return a
	case ir.OpFSub:
		return r.fadd(a, r.fneg(b))
	case ir.OpFDiv:
		return r.fmul(a, r.Op(ir.OpFRcp, b))
	case ir.OpFMad:
		return r.fadd(r.fmul(a, b), c)
	case ir.OpFSat:
		return r.Op(ir.OpFMin, r.Op(ir.OpFMax, a, float(t, 0)), float(t, 1))
	case ir.OpFSign:
		zero := float(t, 0)
		return r.choose(r.Op(ir.OpFLt, a, zero), float(t, -1), r.choose(r.Op(ir.OpFLt, zero, a), float(t, 1), zero))
	case ir.OpFCeil:
		return r.fneg(r.Op(ir.OpFFloor, r.fneg(a)))
	case ir.OpFTrunc:
		down := r.Op(ir.OpFFloor, r.Op(ir.OpFAbs, a))
		return r.choose(r.Op(ir.OpFLt, a, float(t, 0)), r.fneg(down), down)
	case ir.OpFFract:
		return r.fsub(a, r.Op(ir.OpFFloor, a))
	case ir.OpFSqrt:
		return r.Op(ir.OpFRcp, r.Op(ir.OpFRsq, a))
	case ir.OpFPow:
		return r.Op(ir.OpFExp2, r.fmul(r.Op(ir.OpFLog2, a), b))
	case ir.OpFCos:
		return r.Op(ir.OpFSin, r.fadd(a, float(t, math.Pi/2)))
	case ir.OpINeg:
		return r.Op(ir.OpISub, word(0), a)
	case ir.OpIAbs:
		return r.Op(ir.OpIMax, a, r.Op(ir.OpINeg, a))
	case ir.OpNot:
		return r.Op(ir.OpXor, a, allOnes(t))
	case ir.OpIMin:
		return r.choose(r.Op(ir.OpILt, a, b), a, b)
	case ir.OpIMax:
		return r.choose(r.Op(ir.OpILt, a, b), b, a)
	case ir.OpUMin:
		return r.choose(r.Op(ir.OpULt, a, b), a, b)
	case ir.OpUMax:
		return r.choose(r.Op(ir.OpULt, a, b), b, a)
	case ir.OpUMulHigh:
		return r.expandMulHigh(a, b)
	case ir.OpIMulHigh:
		// The unsigned product is too large by b if a is negative, and by a if b is.
		excess := r.iadd(r.and(r.ishr(a, 31), b), r.and(r.ishr(b, 31), a))
		return r.isub(r.Op(ir.OpUMulHigh, a, b), excess)
	case ir.OpUDiv, ir.OpURem, ir.OpIDiv, ir.OpIRem:
		return r.expandDivision(op, a, b)
	}
	return r.expandBits(op, a, b, c)
}

func allOnes(t ir.Type) ir.Value {
	switch t {
	case ir.Bool:
		return ir.True
	case ir.I16:
		return ir.Const(t, math.MaxUint16)
	}
	return word(math.MaxUint32)
}

func (r *Rewriter) iadd(a, b ir.Value) ir.Value        { return r.Op(ir.OpIAdd, a, b) }
func (r *Rewriter) isub(a, b ir.Value) ir.Value        { return r.Op(ir.OpISub, a, b) }
func (r *Rewriter) imul(a, b ir.Value) ir.Value        { return r.Op(ir.OpIMul, a, b) }
func (r *Rewriter) and(a, b ir.Value) ir.Value         { return r.Op(ir.OpAnd, a, b) }
func (r *Rewriter) or(a, b ir.Value) ir.Value          { return r.Op(ir.OpOr, a, b) }
func (r *Rewriter) shl(a ir.Value, n uint32) ir.Value  { return r.Op(ir.OpShl, a, word(n)) }
func (r *Rewriter) ushr(a ir.Value, n uint32) ir.Value { return r.Op(ir.OpUShr, a, word(n)) }
func (r *Rewriter) ishr(a ir.Value, n uint32) ir.Value { return r.Op(ir.OpIShr, a, word(n)) }

// expandMulHigh multiplies 16-bit halves, in an order in which no sum overflows.
func (r *Rewriter) expandMulHigh(a, b ir.Value) ir.Value {
	low := func(v ir.Value) ir.Value { return r.and(v, word(0xffff)) }
	aLow, aHigh, bLow, bHigh := low(a), r.ushr(a, 16), low(b), r.ushr(b, 16)
	first := r.iadd(r.imul(aHigh, bLow), r.ushr(r.imul(aLow, bLow), 16))
	second := r.iadd(r.imul(aLow, bHigh), low(first))
	return r.iadd(r.iadd(r.imul(aHigh, bHigh), r.ushr(first, 16)), r.ushr(second, 16))
}

func (r *Rewriter) expandBits(op ir.Op, a, b, c ir.Value) ir.Value {
	switch op {
	case ir.OpUExtract:
		return r.and(r.Op(ir.OpUShr, a, b), r.iadd(r.Op(ir.OpShl, word(1), c), ir.Int(-1)))
	case ir.OpIExtract:
		spare := r.isub(word(32), c)
		field := r.Op(ir.OpIShr, r.Op(ir.OpShl, a, r.isub(spare, b)), spare)
		return r.choose(r.Op(ir.OpIEq, c, word(0)), word(0), field)
	case ir.OpBitCount:
		a = r.isub(a, r.and(r.ushr(a, 1), word(0x55555555)))
		a = r.iadd(r.and(a, word(0x33333333)), r.and(r.ushr(a, 2), word(0x33333333)))
		a = r.and(r.iadd(a, r.ushr(a, 4)), word(0x0f0f0f0f))
		a = r.iadd(a, r.ushr(a, 8))
		return r.and(r.iadd(a, r.ushr(a, 16)), word(63))
	case ir.OpBitReverse:
		for k, mask := range [...]uint32{0x55555555, 0x33333333, 0x0f0f0f0f, 0x00ff00ff} {
			a = r.or(r.and(r.ushr(a, 1<<k), word(mask)), r.shl(r.and(a, word(mask)), 1<<k))
		}
		return r.or(r.ushr(a, 16), r.shl(a, 16))
	case ir.OpFindLSB:
		return r.Op(ir.OpFindMSB, r.and(a, r.Op(ir.OpINeg, a)))
	case ir.OpFindMSB:
		// The exponent of the float. With the bit below the highest cleared, rounding cannot raise it.
		exponent := r.ushr(r.Op(ir.OpFloatBits, r.Op(ir.OpUToF, r.and(a, r.Op(ir.OpNot, r.ushr(a, 1))))), 23)
		return r.Op(ir.OpIMax, r.iadd(exponent, ir.Int(-127)), ir.Int(-1))
	case ir.OpPackHalf:
		return r.expandPackHalf(a)
	case ir.OpUnpackHalf:
		return r.expandUnpackHalf(a)
	}
	panic("opt: no expansion for " + op.String())
}

// The bits of floats that matter to halves.
const (
	floatInfinity  = 0x7f800000
	halfInfinity   = 0x7c00
	halfRebias     = (127 - 15) << 23
	smallestNormal = (127 - 14) << 23
)

func (r *Rewriter) expandPackHalf(a ir.Value) ir.Value {
	r.Flags = ir.Precise
	bits := r.Op(ir.OpFloatBits, a)
	size := r.and(bits, word(math.MaxInt32))
	// Adding just under half a unit, and the lowest bit kept, rounds to nearest even.
	rounded := r.iadd(r.iadd(size, ir.Int(0xfff-halfRebias)), r.Op(ir.OpUExtract, size, word(13), word(1)))
	normal := r.Op(ir.OpUMin, r.ushr(rounded, 13), word(halfInfinity))
	// The unit in the last place of 0.5 is that of the denormal halves.
	tiny := r.and(r.Op(ir.OpFloatBits, r.fadd(r.Op(ir.OpFAbs, a), ir.Float(0.5))), word(0x7ff))
	half := r.choose(r.Op(ir.OpULt, size, word(smallestNormal)), tiny, normal)
	half = r.choose(r.Op(ir.OpULt, word(floatInfinity), size), word(halfInfinity|0x200), half)
	return r.or(half, r.and(r.ushr(bits, 16), word(0x8000)))
}

func (r *Rewriter) expandUnpackHalf(a ir.Value) ir.Value {
	r.Flags = ir.Precise
	size := r.and(a, word(0x7fff))
	rebias := r.choose(r.Op(ir.OpULt, size, word(halfInfinity)), word(halfRebias), word(2*halfRebias))
	tiny := r.Op(ir.OpFloatBits, r.fmul(r.Op(ir.OpUToF, size), ir.Float(0x1p-24)))
	bits := r.choose(r.Op(ir.OpULt, size, word(0x400)), tiny, r.iadd(r.shl(size, 13), rebias))
	return r.Op(ir.OpBitsFloat, r.or(bits, r.shl(r.and(a, word(0x8000)), 16)))
}
