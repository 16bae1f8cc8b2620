package opt

import (
	"math"
	"math/bits"

	"github.com/slotwise-gpu/slotwise/compiler/ir"
)

// Range bounds a number. Integers count as signed.
type Range struct {
	Min, Max float64
	Bits     uint32 // of an integer, those that may be set
	Whole    bool   // a float has no fraction
	// Suspect says that a float comes from an operation that can make NaN out of
	// numbers. The bounds hold for its other values.
	Suspect bool

	found bool
}

// Within reports whether the number lies in [low, high].
func (x Range) Within(low, high float64) bool { return x.Min >= low && x.Max <= high }

// RangeTable finds ranges when they are asked for, and remembers them.
type RangeTable struct {
	m     *ir.Module
	f     *ir.Func
	known []Range
}

// Ranges returns the ranges of the values of an optimised module.
func Ranges(m *ir.Module) *RangeTable { return &RangeTable{m: m, f: m.Main()} }

// Range returns the range of an emitted value.
func (r *Rewriter) Range(v ir.Value) Range { return r.ranges.Of(v) }

func (t *RangeTable) reset(m *ir.Module, f *ir.Func) { t.m, t.f, t.known = m, f, t.known[:0] }

// Of returns the range of v.
func (t *RangeTable) Of(v ir.Value) Range {
	const depth = 8
	return t.of(v, depth)
}

var (
	infinity = math.Inf(1)
	anyFloat = Range{Min: -infinity, Max: infinity}
	anyInt   = Range{Min: math.MinInt32, Max: math.MaxInt32, Bits: math.MaxUint32}
	anyShort = Range{Min: math.MinInt16, Max: math.MaxInt16, Bits: math.MaxUint16}
)

func (t *RangeTable) of(v ir.Value, depth int) Range {
	isFloat := v.Type().IsFloat()
	switch {
	case v.Type() == ir.I16:
		return anyShort
	case v.IsConst() && isFloat:
		x := float64(floatOf(v))
		return floatRange(x, x, x == math.Floor(x))
	case v.IsConst():
		return Range{Min: float64(int32(v.Bits())), Max: float64(int32(v.Bits())), Bits: v.Bits()}
	case v.IsInstr() && v.Index() < len(t.known) && t.known[v.Index()].found:
		return t.known[v.Index()]
	case (!v.IsInstr() || depth == 0) && isFloat:
		return anyFloat
	case !v.IsInstr() || depth == 0:
		return anyInt
	}
	var x Range
	if isFloat {
		x = t.ofFloat(v, depth-1)
	} else {
		x = t.ofInt(v, depth-1)
	}
	if missing := v.Index() + 1 - len(t.known); missing > 0 {
		t.known = append(t.known, make([]Range, missing)...)
	}
	x.found = true
	t.known[v.Index()] = x
	return x
}

// floatRange rounds its bounds as the operation would, which keeps their order.
func floatRange(low, high float64, whole bool) Range {
	if !(low <= high) {
		return anyFloat
	}
	return Range{Min: float64(float32(low)), Max: float64(float32(high)), Whole: whole}
}

// intRange lets the bounds and the bits sharpen each other. Bounds that wrap tell nothing.
func intRange(low, high float64, mask uint32) Range {
	if !(low >= math.MinInt32 && high <= math.MaxInt32 && low <= high) {
		low, high = math.MinInt32, math.MaxInt32
	}
	if low >= 0 {
		mask &= 1<<bits.Len32(uint32(high)) - 1
	}
	if int32(mask) >= 0 {
		low, high = max(low, 0), min(high, float64(mask))
	}
	return Range{Min: low, Max: high, Bits: mask}
}

func maskRange(mask uint32) Range { return intRange(math.MinInt32, math.MaxInt32, mask) }

// product bounds a * b. Zero times an absent bound is zero.
func product(a, b Range) (low, high float64) {
	low, high = infinity, -infinity
	for _, p := range [...]float64{a.Min * b.Min, a.Min * b.Max, a.Max * b.Min, a.Max * b.Max} {
		if math.IsNaN(p) {
			p = 0
		}
		low, high = min(low, p), max(high, p)
	}
	return low, high
}

func magnitude(a Range) (low, high float64) { return max(a.Min, -a.Max, 0), max(-a.Min, a.Max) }

// maxWindow is the largest render target of any of the chips.
const maxWindow = 1 << 14

// isWindowCoordinate reports whether v is FragCoord's x, y or depth, or y after the y-flip.
func (t *RangeTable) isWindowCoordinate(v ir.Value) bool {
	f := t.f
	isFragCoord := func(v ir.Value) bool {
		return f.Op(v) == ir.OpSystem && ir.SystemValue(f.Code[v.Index()].Imm) == ir.FragCoord && f.Code[v.Index()].Aux < 3
	}
	var scaled, offset ir.Value
	switch f.Op(v) {
	case ir.OpFMad:
		scaled, offset = v, f.Arg(v, 2)
	case ir.OpFAdd:
		if scaled, offset = f.Arg(v, 0), f.Arg(v, 1); f.Op(offset) == ir.OpFMul {
			scaled, offset = offset, scaled
		}
		if f.Op(scaled) != ir.OpFMul {
			return false
		}
	default:
		return isFragCoord(v)
	}
	y, scale := f.Arg(scaled, 0), f.Arg(scaled, 1)
	if isFragCoord(scale) {
		y, scale = scale, y
	}
	if !isFragCoord(y) || f.Code[y.Index()].Aux != 1 {
		return false
	}
	buffer, at, ok := findDriverMember(&t.m.Interface, ir.FromYFlip, 0)
	reads := func(v ir.Value, at int) bool {
		return f.Op(v) == ir.OpUniform && len(f.Args(v.Index())) == 0 && int(f.Code[v.Index()].Imm) == buffer && int(f.Code[v.Index()].Aux) == at
	}
	return ok && reads(scale, at) && reads(offset, at+4)
}

func (t *RangeTable) ofFloat(v ir.Value, depth int) Range {
	if t.isWindowCoordinate(v) {
		return floatRange(0, maxWindow, false)
	}
	suspect := false
	x := t.floatBounds(v, func(k int) Range {
		a := t.of(t.f.Arg(v, k), depth)
		suspect = suspect || a.Suspect
		return a
	})
	switch t.f.Op(v) {
	case ir.OpFSat:
		suspect = false
	case ir.OpFMin, ir.OpFMax:
		suspect = suspect && !t.f.Arg(v, 1).IsConst()
	case ir.OpFSqrt, ir.OpFExp2:
		a := t.of(t.f.Arg(v, 0), depth)
		suspect = a.Suspect || a.Min < 0 && t.f.Op(v) == ir.OpFSqrt
	case ir.OpFRsq, ir.OpFRcp, ir.OpFDiv, ir.OpFLog2, ir.OpFPow:
		suspect = true
	}
	x.Suspect = suspect
	return x
}

func (t *RangeTable) floatBounds(v ir.Value, arg func(k int) Range) Range {
	switch op := t.f.Op(v); op {
	case ir.OpFAdd, ir.OpFSub:
		a := arg(0)
		if a.Min == -infinity && a.Max == infinity && !a.Whole {
			break
		}
		b := arg(1)
		if op == ir.OpFSub {
			b.Min, b.Max = -b.Max, -b.Min
		}
		return t.rounded(v, a.Min+b.Min, a.Max+b.Max, a.Whole && b.Whole)
	case ir.OpFMul, ir.OpFMad:
		a, b := arg(0), arg(1)
		low, high := product(a, b)
		if t.f.Arg(v, 0) == t.f.Arg(v, 1) {
			low = max(low, 0)
		}
		p := t.rounded(v, low, high, a.Whole && b.Whole)
		if op == ir.OpFMul {
			return p
		}
		c := arg(2)
		return t.rounded(v, p.Min+c.Min, p.Max+c.Max, p.Whole && c.Whole)
	case ir.OpFNeg:
		a := arg(0)
		return floatRange(-a.Max, -a.Min, a.Whole)
	case ir.OpFAbs:
		a := arg(0)
		low, high := magnitude(a)
		return floatRange(low, high, a.Whole)
	case ir.OpFSat:
		a := arg(0)
		return floatRange(0, min(max(a.Max, 0), 1), a.Whole)
	case ir.OpFMin:
		a, b := arg(0), arg(1)
		if a.Suspect || b.Suspect {
			a.Max = b.Max // the minimum of NaN and a number is the number
		}
		return floatRange(min(a.Min, b.Min), min(a.Max, b.Max), a.Whole && b.Whole)
	case ir.OpFMax:
		a, b := arg(0), arg(1)
		if a.Suspect || b.Suspect {
			a.Min = b.Min
		}
		return floatRange(max(a.Min, b.Min), max(a.Max, b.Max), a.Whole && b.Whole)
	case ir.OpSelect:
		a, b := arg(1), arg(2)
		return floatRange(min(a.Min, b.Min), max(a.Max, b.Max), a.Whole && b.Whole)
	case ir.OpFFloor, ir.OpFCeil, ir.OpFTrunc, ir.OpFRound:
		a := arg(0)
		return floatRange(math.Floor(a.Min), math.Ceil(a.Max), true)
	case ir.OpFSign:
		return floatRange(-1, 1, true)
	case ir.OpFFract:
		return floatRange(0, 1, false)
	case ir.OpFSin, ir.OpFCos:
		return floatRange(-1, 1, false)
	case ir.OpFSqrt, ir.OpFExp2, ir.OpFPow:
		return floatRange(0, infinity, false)
	case ir.OpFRcp, ir.OpFRsq:
		// A range that starts at 0 may hold -0, whose reciprocal is negative.
		if arg(0).Min > 0 {
			return floatRange(0, infinity, false)
		}
	case ir.OpFWiden, ir.OpCopy:
		return arg(0)
	case ir.OpFNarrow:
		a := arg(0)
		return t.rounded(v, a.Min, a.Max, a.Whole)
	case ir.OpIToF, ir.OpUToF:
		a := arg(0)
		if op == ir.OpUToF && a.Min < 0 {
			a.Min, a.Max = 0, math.MaxUint32
		}
		return floatRange(a.Min, a.Max, true)
	}
	return anyFloat
}

// rounded is floatRange for a result that may be rounded to 16 bits.
func (t *RangeTable) rounded(v ir.Value, low, high float64, whole bool) Range {
	if v.Type() == ir.F16 {
		low, high = float64(floatOf(float(ir.F16, float32(low)))), float64(floatOf(float(ir.F16, float32(high))))
	}
	return floatRange(low, high, whole)
}

func (t *RangeTable) ofInt(v ir.Value, depth int) Range {
	const all = math.MaxUint32
	arg := func(k int) Range { return t.of(t.f.Arg(v, k), depth) }
	zeros := func(a Range) int { return bits.TrailingZeros32(a.Bits) }
	switch op := t.f.Op(v); op {
	case ir.OpIAdd:
		a, b := arg(0), arg(1)
		return intRange(a.Min+b.Min, a.Max+b.Max, all<<min(zeros(a), zeros(b))&all)
	case ir.OpISub:
		a, b := arg(0), arg(1)
		return intRange(a.Min-b.Max, a.Max-b.Min, all<<min(zeros(a), zeros(b))&all)
	case ir.OpIMul:
		a, b := arg(0), arg(1)
		low, high := product(a, b)
		return intRange(low, high, all<<(zeros(a)+zeros(b))&all)
	case ir.OpINeg:
		a := arg(0)
		return intRange(-a.Max, -a.Min, all)
	case ir.OpIAbs:
		low, high := magnitude(arg(0))
		return intRange(low, high, all)
	case ir.OpAnd:
		return maskRange(arg(0).Bits & arg(1).Bits)
	case ir.OpOr, ir.OpXor:
		return maskRange(arg(0).Bits | arg(1).Bits)
	case ir.OpShl, ir.OpIShr, ir.OpUShr:
		return shiftRange(op, arg(0), t.f.Arg(v, 1))
	case ir.OpIMin, ir.OpIMax, ir.OpUMin, ir.OpUMax:
		return extremeRange(op, arg(0), arg(1))
	case ir.OpSelect:
		a, b := arg(1), arg(2)
		return intRange(min(a.Min, b.Min), max(a.Max, b.Max), a.Bits|b.Bits)
	case ir.OpUDiv, ir.OpIDiv:
		if a, b := arg(0), arg(1); a.Min >= 0 && b.Min > 0 {
			return intRange(0, math.Floor(a.Max/b.Min), all)
		}
	case ir.OpURem, ir.OpIRem:
		if b := arg(1); b.Min > 0 && (op == ir.OpURem || arg(0).Min >= 0) {
			return intRange(0, b.Max-1, all)
		} else if b.Min > 0 {
			return intRange(1-b.Max, b.Max-1, all)
		}
	case ir.OpUExtract:
		if width := t.f.Arg(v, 2); width.IsConst() && width.Bits() < 32 {
			return maskRange(1<<width.Bits() - 1)
		}
	case ir.OpIExtract:
		if width := t.f.Arg(v, 2); width.IsConst() && width.Bits()-1 < 31 {
			half := float64(uint32(1) << (width.Bits() - 1))
			return intRange(-half, half-1, all)
		}
	case ir.OpBitCount:
		return intRange(0, 32, all)
	case ir.OpFindLSB, ir.OpFindMSB:
		return intRange(-1, 31, all)
	case ir.OpPackHalf, ir.OpUWiden:
		return maskRange(math.MaxUint16)
	case ir.OpIWiden:
		return intRange(math.MinInt16, math.MaxInt16, all)
	case ir.OpFToI, ir.OpFToU:
		// NaN converts to 0.
		if a := arg(0); op == ir.OpFToI || a.Min >= 0 {
			return intRange(min(math.Trunc(a.Min), 0), max(math.Trunc(a.Max), 0), all)
		}
	case ir.OpSystem:
		if id := ir.SystemValue(t.f.Code[v.Index()].Imm); id == ir.LocalInvocationID || id == ir.WorkgroupID {
			return maskRange(math.MaxUint16)
		}
	}
	return anyInt
}

func shiftRange(op ir.Op, a Range, count ir.Value) Range {
	if !count.IsConst() {
		if op != ir.OpShl && a.Min >= 0 {
			return intRange(0, a.Max, math.MaxUint32)
		}
		return anyInt
	}
	n := count.Bits() & 31
	scale := float64(uint32(1) << n)
	switch {
	case op == ir.OpShl:
		return intRange(a.Min*scale, a.Max*scale, a.Bits<<n)
	case op == ir.OpUShr && a.Min < 0:
		return maskRange(a.Bits >> n)
	}
	return intRange(math.Floor(a.Min/scale), math.Floor(a.Max/scale), uint32(int32(a.Bits)>>n))
}

func extremeRange(op ir.Op, a, b Range) Range {
	mask, natural := a.Bits|b.Bits, a.Min >= 0 && b.Min >= 0
	switch {
	case op == ir.OpIMin, op == ir.OpUMin && natural:
		return intRange(min(a.Min, b.Min), min(a.Max, b.Max), mask)
	case op == ir.OpIMax, natural:
		return intRange(max(a.Min, b.Min), max(a.Max, b.Max), mask)
	case op == ir.OpUMin && b.Min >= 0:
		return intRange(0, b.Max, mask)
	}
	return maskRange(mask)
}
