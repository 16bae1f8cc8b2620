// Package arith is the one arithmetic of constant folding, the interpreter and
// the simulators. It works on bit patterns, and gives the same bits on every host.
//
// Go may fuse x*y + z unless the product is converted first, so every product
// here that feeds a sum is wrapped in a conversion.
package arith

import "math"

// Bit patterns of 32-bit floats.
const (
	SignBit  uint32 = 0x80000000
	One      uint32 = 0x3f800000
	Infinity uint32 = 0x7f800000
	QuietNaN uint32 = 0x7fc00000
)

// MadRounding says how a multiply-add rounds.
type MadRounding uint8

// The ways to round a multiply-add.
const (
	MadTwice     MadRounding = iota // as a multiply and then an add
	MadFused                        // once
	MadTruncated                    // the product is cut toward zero, unless the addend is zero
)

// Mode is a chip's way with 32-bit floats. The zero Mode is IEEE 754 with an
// unfused multiply-add. All modes round to nearest, ties to even.
type Mode struct {
	// Flush turns denormal operands and results into zeros of the same sign.
	Flush bool
	// MadRounding selects what Mad does.
	MadRounding MadRounding
	// NaN is the one NaN that operations give; 0 stands for QuietNaN.
	NaN uint32
	// SatKeepsNaN makes Sat of NaN give NaN instead of 0.
	SatKeepsNaN bool
}

// IEEE is the zero Mode.
var IEEE Mode

// Float returns the float with these bits.
func Float(a uint32) float32 { return math.Float32frombits(a) }

// Bits returns the bits of a float.
func Bits(x float32) uint32 { return math.Float32bits(x) }

// IsNaN reports whether a is any NaN.
func IsNaN(a uint32) bool { return a&^SignBit > Infinity }

// Neg flips the sign and touches nothing else.
func Neg(a uint32) uint32 { return a ^ SignBit }

// Abs clears the sign and touches nothing else.
func Abs(a uint32) uint32 { return a &^ SignBit }

// Canonical returns a as an operation would give it: flushed, and with the mode's NaN.
func (m Mode) Canonical(a uint32) uint32 {
	switch {
	case IsNaN(a) && m.NaN != 0:
		return m.NaN
	case IsNaN(a):
		return QuietNaN
	case m.Flush && a&Infinity == 0:
		return a & SignBit
	}
	return a
}

// in widens an operand. Sums, products, quotients and roots of such values round
// to 32 bits exactly as if they had been computed there.
func (m Mode) in(a uint32) float64 {
	if m.Flush && a&Infinity == 0 {
		a &= SignBit
	}
	return float64(Float(a))
}

func (m Mode) out(x float64) uint32 { return m.Canonical(Bits(float32(x))) }

// Add returns a + b.
func (m Mode) Add(a, b uint32) uint32 { return m.out(m.in(a) + m.in(b)) }

// Sub returns a - b.
func (m Mode) Sub(a, b uint32) uint32 { return m.out(m.in(a) - m.in(b)) }

// Mul returns a * b.
func (m Mode) Mul(a, b uint32) uint32 { return m.out(m.in(a) * m.in(b)) }

// MulZeroWins returns a * b, but +0 if either is zero, even beside infinity or NaN.
func (m Mode) MulZeroWins(a, b uint32) uint32 {
	if m.in(a) == 0 || m.in(b) == 0 {
		return 0
	}
	return m.Mul(a, b)
}

// Div returns a / b.
func (m Mode) Div(a, b uint32) uint32 { return m.out(m.in(a) / m.in(b)) }

// Mad returns a * b + c, rounded as the mode says.
func (m Mode) Mad(a, b, c uint32) uint32 {
	product, addend := float64(m.in(a)*m.in(b)), m.in(c)
	switch {
	case m.MadRounding == MadFused:
		return m.out(sumToOdd(product, addend))
	case m.MadRounding == MadTruncated && addend != 0:
		const beyond24Bits = 1<<29 - 1
		return m.out(math.Float64frombits(math.Float64bits(product)&^beyond24Bits) + addend)
	}
	return m.Add(m.out(product), c)
}

// sumToOdd marks an inexact sum in its last bit, so that rounding it again to
// 32 bits is the same as rounding once.
func sumToOdd(x, y float64) float64 {
	sum := x + y
	fromY := sum - x
	lost := (x - (sum - fromY)) + (y - fromY)
	if lost == 0 || math.IsNaN(lost) || math.Float64bits(sum)&1 == 1 {
		return sum
	}
	return math.Nextafter(sum, math.Copysign(math.Inf(1), lost))
}

// Min returns the smaller operand, or the one that is not NaN. -0 is below +0.
func (m Mode) Min(a, b uint32) uint32 {
	if IsNaN(a) || !IsNaN(b) && order(b) < order(a) {
		a = b
	}
	return m.Canonical(a)
}

// Max returns the larger operand, or the one that is not NaN.
func (m Mode) Max(a, b uint32) uint32 {
	if IsNaN(a) || !IsNaN(b) && order(b) > order(a) {
		a = b
	}
	return m.Canonical(a)
}

// order maps floats to integers that sort the same way.
func order(a uint32) int32 { return int32(a ^ uint32(int32(a)>>31)>>1) }

// Sat clamps a to [0, 1].
func (m Mode) Sat(a uint32) uint32 {
	if m.SatKeepsNaN && IsNaN(a) {
		return m.Canonical(a)
	}
	return m.Min(m.Max(a, 0), One)
}

// Sign returns -1 or 1 by the sign of a, and 0 for zeros and NaN.
func (m Mode) Sign(a uint32) uint32 {
	if m.in(a) == 0 || IsNaN(a) {
		return 0
	}
	return One | a&SignBit
}

// Floor rounds down.
func (m Mode) Floor(a uint32) uint32 { return m.out(math.Floor(m.in(a))) }

// Ceil rounds up.
func (m Mode) Ceil(a uint32) uint32 { return m.out(math.Ceil(m.in(a))) }

// Trunc rounds toward zero.
func (m Mode) Trunc(a uint32) uint32 { return m.out(math.Trunc(m.in(a))) }

// Round rounds to nearest, ties to even.
func (m Mode) Round(a uint32) uint32 { return m.out(math.RoundToEven(m.in(a))) }

// Fract returns a - floor(a).
func (m Mode) Fract(a uint32) uint32 { return m.Sub(a, m.Floor(a)) }

// Rcp returns 1 / a.
func (m Mode) Rcp(a uint32) uint32 { return m.Div(One, a) }

// Sqrt returns the square root.
func (m Mode) Sqrt(a uint32) uint32 { return m.out(math.Sqrt(m.in(a))) }

// Rsq returns 1 / sqrt(a).
func (m Mode) Rsq(a uint32) uint32 { return m.out(1 / math.Sqrt(m.in(a))) }

// Eq reports a == b.
func (m Mode) Eq(a, b uint32) bool { return m.in(a) == m.in(b) }

// Ne reports a != b, which holds if either is NaN.
func (m Mode) Ne(a, b uint32) bool { return m.in(a) != m.in(b) }

// Lt reports a < b.
func (m Mode) Lt(a, b uint32) bool { return m.in(a) < m.in(b) }

// Le reports a <= b.
func (m Mode) Le(a, b uint32) bool { return m.in(a) <= m.in(b) }

// Gt reports a > b.
func (m Mode) Gt(a, b uint32) bool { return m.in(a) > m.in(b) }

// Ge reports a >= b.
func (m Mode) Ge(a, b uint32) bool { return m.in(a) >= m.in(b) }
