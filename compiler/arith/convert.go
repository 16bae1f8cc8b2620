package arith

import (
	"math"

	"github.com/x448/float16"
)

// Conversions to integers cut toward zero and clamp; NaN gives 0. For another
// rounding, apply Round, Floor or Ceil first.

// ToInt converts a float to a signed integer.
func ToInt(a uint32) uint32 { return uint32(ToRange(a, math.MinInt32, math.MaxInt32)) }

// ToUint converts a float to an unsigned integer.
func ToUint(a uint32) uint32 { return uint32(ToRange(a, 0, math.MaxUint32)) }

// ToRange converts a float to an integer from low to high.
func ToRange(a uint32, low, high int64) int64 {
	if IsNaN(a) {
		return 0
	}
	return int64(min(max(float64(Float(a)), float64(low)), float64(high)))
}

// FromInt converts a signed integer to the nearest float.
func FromInt(a uint32) uint32 { return Bits(float32(float64(int32(a)))) }

// FromUint converts an unsigned integer to the nearest float.
func FromUint(a uint32) uint32 { return Bits(float32(float64(a))) }

// FromIntTowardZero converts a signed or unsigned 32-bit integer to a float of no greater magnitude.
func FromIntTowardZero(n int64) uint32 {
	x := float32(float64(n))
	if math.Abs(float64(x)) > math.Abs(float64(n)) {
		return Bits(x) - 1
	}
	return Bits(x)
}

// A half lies in the low 16 bits. To compute with halves, widen the operands,
// use a Mode and narrow the result: for one sum, product, quotient or root that
// rounds exactly as 16-bit hardware does.

// FromHalf widens the half in the low bits of h.
func FromHalf(h uint32) uint32 { return IEEE.Canonical(Bits(float16.Frombits(uint16(h)).Float32())) }

// ToHalf narrows a float to the nearest half.
func ToHalf(a uint32) uint32 { return uint32(float16.Fromfloat32(Float(IEEE.Canonical(a))).Bits()) }

// ToHalfTowardZero narrows a float to a half of no greater magnitude.
func ToHalfTowardZero(a uint32) uint32 {
	h := ToHalf(a)
	if !IsNaN(a) && Abs(FromHalf(h)) > Abs(a) {
		return h - 1
	}
	return h
}

// FlushHalf turns a denormal half into a zero of the same sign.
func FlushHalf(h uint32) uint32 {
	if h&0x7c00 == 0 {
		return h & 0x8000
	}
	return h
}
