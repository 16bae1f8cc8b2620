package opt

import (
	"math"
	"math/bits"

	"github.com/slotwise-gpu/slotwise/compiler/ir"
)

// smallDividend is the bound below which float arithmetic divides exactly: the
// reciprocal's error, of a few units in 2^23, stays below the half added to the dividend.
const smallDividend = 1 << 20

// expandDivision divides without a divider. The result for a divisor of 0 is arbitrary.
func (r *Rewriter) expandDivision(op ir.Op, a, b ir.Value) ir.Value {
	r.Flags = ir.Precise
	if op == ir.OpIDiv || op == ir.OpIRem {
		unsigned, sign := ir.OpURem, r.ishr(a, 31)
		if op == ir.OpIDiv {
			unsigned, sign = ir.OpUDiv, r.Op(ir.OpXor, sign, r.ishr(b, 31))
		}
		size := r.Op(unsigned, r.Op(ir.OpIAbs, a), r.Op(ir.OpIAbs, b))
		return r.isub(r.Op(ir.OpXor, size, sign), sign)
	}
	reciprocal := r.Op(ir.OpFRcp, r.Op(ir.OpUToF, b))
	if r.on(simplifying) && r.Range(a).Within(0, smallDividend) {
		quotient := r.Op(ir.OpFToU, r.fmul(r.fadd(r.Op(ir.OpUToF, a), ir.Float(0.5)), reciprocal))
		if op == ir.OpUDiv {
			return quotient
		}
		return r.isub(a, r.imul(quotient, b))
	}
	// Two estimates, each a little low and good to about 20 bits, leave the
	// quotient at most 1 too small. Three multiplies do; none is a high one.
	reciprocal = r.fmul(reciprocal, ir.Float(1-0x1p-20))
	estimate := func(v ir.Value) ir.Value { return r.Op(ir.OpFToU, r.fmul(r.Op(ir.OpUToF, v), reciprocal)) }
	first := estimate(a)
	rest := r.isub(a, r.imul(first, b))
	second := estimate(rest)
	rest = r.isub(rest, r.imul(second, b))
	if op == ir.OpURem {
		return r.Op(ir.OpUMin, rest, r.isub(rest, b))
	}
	quotient := r.iadd(first, second)
	return r.choose(r.Op(ir.OpUGe, rest, b), r.iadd(quotient, word(1)), quotient)
}

// divideByConstant divides by shifts, or by a multiplier that Granlund and
// Montgomery's bound shows to be exact for every possible dividend. It returns
// None where the general expansion is cheaper.
func (r *Rewriter) divideByConstant(op ir.Op, a ir.Value, d uint32) ir.Value {
	power := d&(d-1) == 0
	shift := uint32(bits.TrailingZeros32(d))
	switch {
	case d == 0:
		return ir.None
	case op == ir.OpUDiv && power:
		return r.ushr(a, shift)
	case op == ir.OpURem && power:
		return r.and(a, word(d-1))
	case op == ir.OpUDiv:
		return r.unsignedQuotient(a, d)
	case op == ir.OpIDiv && int32(d) < 0 && d != 1<<31:
		return r.Op(ir.OpINeg, r.Op(ir.OpIDiv, a, word(-d)))
	case op == ir.OpIDiv && d == 1:
		return a
	case op == ir.OpIDiv && power && int32(d) > 0:
		return r.ishr(r.iadd(a, r.ushr(r.ishr(a, shift-1), 32-shift)), shift)
	case op == ir.OpIDiv:
		return r.signedQuotient(a, d)
	case op == ir.OpIRem:
		return r.isub(a, r.imul(r.Op(ir.OpIDiv, a, word(d)), word(d)))
	}
	return r.isub(a, r.imul(r.Op(ir.OpUDiv, a, word(d)), word(d)))
}

// multiplier returns the smallest shift from least on, and the multiplier, for
// which a * multiplier >> shift is a / d for all a up to limit.
func multiplier(d uint32, limit uint64, least uint32) (m uint64, shift uint32) {
	for shift = least; shift < 64; shift++ {
		m = (1<<shift-1)/uint64(d) + 1
		if (m*uint64(d)-1<<shift)*limit < 1<<shift {
			return m, shift
		}
	}
	return math.MaxUint64, shift
}

func (r *Rewriter) unsignedQuotient(a ir.Value, d uint32) ir.Value {
	if d > 1<<31 {
		return r.choose(r.Op(ir.OpUGe, a, word(d)), word(1), word(0))
	}
	limit := uint64(math.MaxUint32)
	if known := r.Range(a); known.Min >= 0 {
		limit = uint64(known.Max)
	}
	if limit < uint64(d) {
		return word(0)
	}
	if m, shift := multiplier(d, limit, 0); m <= math.MaxUint32/limit && shift < 32 {
		return r.ushr(r.imul(a, word(uint32(m))), shift)
	}
	if !r.has(ir.OpUMulHigh) && limit <= smallDividend && !r.has(ir.OpUDiv) {
		return ir.None
	}
	m, shift := multiplier(d, limit, 32)
	high := r.Op(ir.OpUMulHigh, a, word(uint32(m)))
	if m <= math.MaxUint32 {
		return r.ushr(high, shift-32)
	}
	// The multiplier has 33 bits: add a, halving first so that nothing overflows.
	return r.ushr(r.iadd(r.ushr(r.isub(a, high), 1), high), shift-33)
}

func (r *Rewriter) signedQuotient(a ir.Value, d uint32) ir.Value {
	if d == 1<<31 {
		return r.choose(r.Op(ir.OpIEq, a, word(d)), word(1), word(0))
	}
	known := r.Range(a)
	limit := uint64(max(-known.Min, known.Max, 1))
	// Shifting rounds down, so a negative dividend gets 1 more.
	if m, shift := multiplier(d, limit, 0); m <= math.MaxInt32/limit && shift < 32 {
		return r.isub(r.ishr(r.imul(a, word(uint32(m))), shift), r.ishr(a, 31))
	}
	m, shift := multiplier(d, limit, 32)
	if !r.has(ir.OpIMulHigh) || m > math.MaxUint32 {
		sign := r.ishr(a, 31)
		size := r.ushr(r.Op(ir.OpUMulHigh, r.Op(ir.OpIAbs, a), word(uint32(m))), shift-32)
		if m > math.MaxUint32 || limit <= smallDividend {
			size = r.Op(ir.OpUDiv, r.Op(ir.OpIAbs, a), word(d))
		}
		return r.isub(r.Op(ir.OpXor, size, sign), sign)
	}
	high := r.Op(ir.OpIMulHigh, a, word(uint32(m)))
	if m > math.MaxInt32 {
		high = r.iadd(high, a)
	}
	return r.isub(r.ishr(high, shift-32), r.ishr(a, 31))
}
