package arith

import "math"

// The math package's versions of these functions differ between hosts in their
// last bits. These series use only operations that IEEE 754 defines exactly, and
// are good to about 1e-14, far below what a 32-bit result shows.

// Exp2 returns 2 to the power a.
func (m Mode) Exp2(a uint32) uint32 { return m.out(exp2(m.in(a))) }

// Log2 returns the logarithm to base 2.
func (m Mode) Log2(a uint32) uint32 { return m.out(log2(m.in(a))) }

// Pow returns 2 to the power b * log2(a), as GPUs compute it: NaN for a negative a.
func (m Mode) Pow(a, b uint32) uint32 { return m.out(exp2(float64(m.in(b) * log2(m.in(a))))) }

// Sin returns the sine of a, in radians.
func (m Mode) Sin(a uint32) uint32 { return m.out(sine(m.in(a)/(2*math.Pi), 0)) }

// Cos returns the cosine of a, in radians.
func (m Mode) Cos(a uint32) uint32 { return m.out(sine(m.in(a)/(2*math.Pi), 1)) }

// SinTurns returns sin(2 * pi * a).
func (m Mode) SinTurns(a uint32) uint32 { return m.out(sine(m.in(a), 0)) }

// CosTurns returns cos(2 * pi * a).
func (m Mode) CosTurns(a uint32) uint32 { return m.out(sine(m.in(a), 1)) }

func exp2(x float64) float64 {
	if math.IsNaN(x) {
		return x
	}
	x = min(max(x, -200), 200)
	whole := math.RoundToEven(x)
	r, sum := float64((x-whole)*math.Ln2), 1.0
	for k := 12.0; k >= 1; k-- {
		sum = 1 + float64(sum*r)/k
	}
	return math.Ldexp(sum, int(whole))
}

func log2(x float64) float64 {
	switch {
	case x == 0:
		return math.Inf(-1)
	case x < 0 || math.IsNaN(x):
		return math.NaN()
	case math.IsInf(x, 1):
		return x
	}
	fraction, exponent := math.Frexp(x)
	if fraction < math.Sqrt2/2 {
		fraction, exponent = fraction+fraction, exponent-1
	}
	// ln(f) = 2 * atanh((f - 1) / (f + 1))
	s, sum := (fraction-1)/(fraction+1), 0.0
	for k := 19.0; k >= 1; k -= 2 {
		sum = 1/k + float64(sum*s*s)
	}
	return float64(exponent) + float64(s*sum*(2/math.Ln2))
}

// sine returns the sine of an angle in turns, advanced by some quarter turns.
func sine(turns float64, advance int) float64 {
	if math.IsNaN(turns) || math.IsInf(turns, 0) {
		return math.NaN()
	}
	quarters := float64(4 * (turns - math.RoundToEven(turns)))
	nearest := math.RoundToEven(quarters)
	quadrant := int(nearest) + advance
	r := float64((quarters - nearest) * (math.Pi / 2))
	sum, top := 1.0, float64(15-quadrant&1)
	for k := top; k >= 2; k -= 2 {
		sum = 1 - float64(sum*r*r)/float64(k*(k-1))
	}
	if quadrant&1 == 0 {
		sum = float64(sum * r)
	}
	if quadrant&2 != 0 {
		return 0 - sum
	}
	return sum
}
