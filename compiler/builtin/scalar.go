package builtin

import (
	"math"

	"github.com/slotwise-gpu/slotwise/compiler/ir"
)

// Radians converts from degrees.
func (b *Builder) Radians(x ir.Value) ir.Value { return b.times(x, math.Pi/180) }

// Degrees converts from radians.
func (b *Builder) Degrees(x ir.Value) ir.Value { return b.times(x, 180/math.Pi) }

// Tan is the tangent.
func (b *Builder) Tan(x ir.Value) ir.Value {
	return b.Op(ir.OpFDiv, b.Op(ir.OpFSin, x), b.Op(ir.OpFCos, x))
}

// polynomial evaluates by Horner's rule; the highest power comes first.
func (b *Builder) polynomial(x ir.Value, coefficients ...float32) ir.Value {
	sum := like(x, coefficients[0])
	for _, c := range coefficients[1:] {
		sum = b.plus(b.mul(sum, x), c)
	}
	return sum
}

// acosOfMagnitude is within 5e-5 of acos(|x|), and exact at 0 and 1: a minimax
// fit of acos(x) / sqrt(1 - x) with its constant term held.
func (b *Builder) acosOfMagnitude(x ir.Value) ir.Value {
	x = b.Op(ir.OpFAbs, x)
	return b.mul(b.Op(ir.OpFSqrt, b.from(1, x)), b.polynomial(x, -0.021641395, 0.07798137, -0.21330132, math.Pi/2))
}

// exactly folds a function that is otherwise approximated, so that acos(-1.0)
// and 4.0 * atan(1.0) are the nearest float to pi.
func exactly(f func(float64) float64, x ir.Value) (ir.Value, bool) {
	c, ok := number(x)
	if !ok {
		return ir.None, false
	}
	c = f(c)
	return ir.Float(float32(c)), !math.IsNaN(c) // a NaN's bits would depend on the host
}

// Asin is the arc sine.
func (b *Builder) Asin(x ir.Value) ir.Value {
	if c, ok := exactly(math.Asin, x); ok {
		return c
	}
	return b.negateIf(b.isNegative(x), b.from(math.Pi/2, b.acosOfMagnitude(x)))
}

// Acos is the arc cosine.
func (b *Builder) Acos(x ir.Value) ir.Value {
	if c, ok := exactly(math.Acos, x); ok {
		return c
	}
	angle := b.acosOfMagnitude(x)
	return b.Select(b.isNegative(x), b.from(math.Pi, angle), angle)
}

func (b *Builder) negateIf(condition, x ir.Value) ir.Value {
	return b.Select(condition, b.Op(ir.OpFNeg, x), x)
}

// atanOfRatio is within 1.2e-5 of atan(y / x), where neither is negative. The
// polynomial is formula 4.4.49 of Abramowitz and Stegun, for ratios up to 1.
func (b *Builder) atanOfRatio(y, x, larger ir.Value) ir.Value {
	t := b.Op(ir.OpFDiv, b.Op(ir.OpFMin, y, x), larger)
	angle := b.mul(t, b.polynomial(b.mul(t, t), 0.0208351, -0.0851330, 0.1801410, -0.3302995, 0.9998660))
	return b.Select(b.Op(ir.OpFLt, x, y), b.from(math.Pi/2, angle), angle)
}

// Atan is the arc tangent.
func (b *Builder) Atan(x ir.Value) ir.Value {
	if c, ok := exactly(math.Atan, x); ok {
		return c
	}
	size, one := b.Op(ir.OpFAbs, x), like(x, 1)
	return b.negateIf(b.isNegative(x), b.atanOfRatio(size, one, b.Op(ir.OpFMax, size, one)))
}

// Atan2 is the angle of the point (x, y). The origin gives 0, as shaders expect.
func (b *Builder) Atan2(y, x ir.Value) ir.Value {
	if cx, ok := number(x); ok {
		if c, ok := exactly(func(cy float64) float64 { return math.Atan2(cy, cx) }, y); ok {
			return c
		}
	}
	tiny := ir.Float(0x1p-126)
	if x.Type() == ir.F16 {
		tiny = like(x, 0x1p-14)
	}
	height, width := b.Op(ir.OpFAbs, y), b.Op(ir.OpFAbs, x)
	// The guard would underflow at half precision.
	relaxed := b.Flags & ir.Relaxed
	b.Flags &^= relaxed
	angle := b.atanOfRatio(height, width, b.Op(ir.OpFMax, b.Op(ir.OpFMax, height, width), tiny))
	b.Flags |= relaxed
	return b.negateIf(b.isNegative(y), b.Select(b.isNegative(x), b.from(math.Pi, angle), angle))
}

// Exp is e to the power x.
func (b *Builder) Exp(x ir.Value) ir.Value { return b.Op(ir.OpFExp2, b.times(x, math.Log2E)) }

// Log is the natural logarithm.
func (b *Builder) Log(x ir.Value) ir.Value { return b.times(b.Op(ir.OpFLog2, x), math.Ln2) }

func (b *Builder) hyperbolic(op ir.Op, x ir.Value) ir.Value {
	power := b.times(x, math.Log2E)
	return b.times(b.Op(op, b.Op(ir.OpFExp2, power), b.Op(ir.OpFExp2, b.Op(ir.OpFNeg, power))), 0.5)
}

// Sinh is the hyperbolic sine.
func (b *Builder) Sinh(x ir.Value) ir.Value { return b.hyperbolic(ir.OpFSub, x) }

// Cosh is the hyperbolic cosine.
func (b *Builder) Cosh(x ir.Value) ir.Value { return b.hyperbolic(ir.OpFAdd, x) }

// Tanh is 1 - 2 / (e^2x + 1), which stays right when the power overflows.
func (b *Builder) Tanh(x ir.Value) ir.Value {
	power := b.Op(ir.OpFExp2, b.times(x, 2*math.Log2E))
	return b.plus(b.times(b.Op(ir.OpFRcp, b.plus(power, 1)), -2), 1)
}

// Asinh is the inverse of Sinh.
func (b *Builder) Asinh(x ir.Value) ir.Value {
	root := b.Op(ir.OpFSqrt, b.plus(b.mul(x, x), 1))
	return b.negateIf(b.isNegative(x), b.Log(b.add(b.Op(ir.OpFAbs, x), root)))
}

// Acosh is the inverse of Cosh.
func (b *Builder) Acosh(x ir.Value) ir.Value {
	return b.Log(b.add(x, b.Op(ir.OpFSqrt, b.plus(b.mul(x, x), -1))))
}

// Atanh is the inverse of Tanh.
func (b *Builder) Atanh(x ir.Value) ir.Value {
	return b.times(b.Op(ir.OpFLog2, b.Op(ir.OpFDiv, b.plus(x, 1), b.from(1, x))), math.Ln2/2)
}

// Mod is x - y * floor(x / y).
func (b *Builder) Mod(x, y ir.Value) ir.Value {
	if y == like(y, 1) {
		return b.Op(ir.OpFFract, x)
	}
	return b.sub(x, b.mul(y, b.Op(ir.OpFFloor, b.Op(ir.OpFDiv, x, y))))
}

// Modf splits x into a fraction and a whole number, both with its sign.
func (b *Builder) Modf(x ir.Value) (fraction, whole ir.Value) {
	whole = b.Op(ir.OpFTrunc, x)
	return b.sub(x, whole), whole
}

// Clamp limits a float.
func (b *Builder) Clamp(x, low, high ir.Value) ir.Value {
	if low == like(x, 0) && high == like(x, 1) {
		return b.Op(ir.OpFSat, x)
	}
	return b.Op(ir.OpFMin, b.Op(ir.OpFMax, x, low), high)
}

// Mix blends from x to y, in the form that is one subtraction and one
// multiply-add. That form loses y where x dwarfs it, so when constants show that
// it may, Mix takes the longer x * (1 - a) + y * a.
func (b *Builder) Mix(x, y, a ir.Value) ir.Value {
	cx, xKnown := number(x)
	cy, yKnown := number(y)
	switch {
	case a == like(a, 0):
		return x
	case a == like(a, 1):
		return y
	case x == like(x, 0):
		return b.mul(y, a)
	case xKnown && (math.Abs(cx) > 4096 && !yKnown || yKnown && cy != 0 && math.Abs(cx) > 4096*math.Abs(cy)):
		return b.add(b.mul(x, b.from(1, a)), b.mul(y, a))
	}
	return b.add(b.mul(b.sub(y, x), a), x)
}

// Step is 0 below the edge, else 1.
func (b *Builder) Step(edge, x ir.Value) ir.Value {
	return b.Select(b.Op(ir.OpFGe, x, edge), like(x, 1), like(x, 0))
}

// SmoothStep rises from 0 at low to 1 at high along a cubic.
func (b *Builder) SmoothStep(low, high, x ir.Value) ir.Value {
	t := b.Op(ir.OpFSat, b.Op(ir.OpFDiv, b.sub(x, low), b.sub(high, low)))
	return b.mul(b.mul(t, t), b.plus(b.times(t, -2), 3))
}

// IsNaN reports whether x is not a number.
func (b *Builder) IsNaN(x ir.Value) ir.Value { return b.preciseTest(ir.OpFNe, x, x) }

// IsInf reports whether x is infinite.
func (b *Builder) IsInf(x ir.Value) ir.Value {
	return b.preciseTest(ir.OpFEq, b.Op(ir.OpFAbs, x), like(x, float32(math.Inf(1))))
}

// preciseTest is a comparison that must survive an optimiser that assumes finite numbers.
func (b *Builder) preciseTest(op ir.Op, x, y ir.Value) ir.Value {
	saved := b.Flags
	b.Flags |= ir.Precise
	result := b.Op(op, x, y)
	b.Flags = saved
	return result
}

// Fwidth is the sum of the magnitudes of the two derivatives.
func (b *Builder) Fwidth(x ir.Value) ir.Value {
	return b.add(b.Op(ir.OpFAbs, b.Op(ir.OpDDX, x)), b.Op(ir.OpFAbs, b.Op(ir.OpDDY, x)))
}

// Frexp splits an F32 into a significand in [0.5, 1) and a power of two.
// Denormals count as zero.
func (b *Builder) Frexp(x ir.Value) (significand, exponent ir.Value) {
	bits := b.Op(ir.OpFloatBits, x)
	biased := b.Op(ir.OpUExtract, bits, ir.Int(23), ir.Int(8))
	isZero := b.Op(ir.OpIEq, biased, ir.Int(0))
	scaled := b.Op(ir.OpOr, b.Op(ir.OpAnd, bits, ir.Const(ir.I32, 0x807fffff)), ir.Int(0x3f000000))
	return b.Select(isZero, x, b.Op(ir.OpBitsFloat, scaled)), b.Select(isZero, ir.Int(0), b.Op(ir.OpIAdd, biased, ir.Int(-126)))
}

// Ldexp multiplies an F32 by a power of two, in two halves that each fit a float.
func (b *Builder) Ldexp(x, exponent ir.Value) ir.Value {
	power := func(e ir.Value) ir.Value {
		return b.Op(ir.OpBitsFloat, b.Op(ir.OpShl, b.Op(ir.OpIAdd, e, ir.Int(127)), ir.Int(23)))
	}
	exponent = b.IClamp(exponent, ir.Int(-252), ir.Int(254))
	half := b.Op(ir.OpIShr, exponent, ir.Int(1))
	first, second := power(half), power(b.Op(ir.OpISub, exponent, half))
	saved := b.Flags
	b.Flags |= ir.Precise
	result := b.mul(b.mul(x, first), second)
	b.Flags = saved
	return result
}
