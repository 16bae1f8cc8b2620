package arith

import "math/bits"

// Bool returns 1 or 0.
func Bool(b bool) uint32 {
	if b {
		return 1
	}
	return 0
}

// Mask returns all ones or 0.
func Mask(b bool) uint32 { return -Bool(b) }

// SignExtend copies bit width-1 of a upward.
func SignExtend(a, width uint32) uint32 { return uint32(int32(a<<(32-width)) >> (32 - width)) }

// MulHigh returns the high half of the signed product.
func MulHigh(a, b uint32) uint32 { return uint32(int64(int32(a)) * int64(int32(b)) >> 32) }

// UMulHigh returns the high half of the unsigned product.
func UMulHigh(a, b uint32) uint32 { return uint32(uint64(a) * uint64(b) >> 32) }

// UExtract returns width bits of a from offset up. Both count modulo 32.
func UExtract(a, offset, width uint32) uint32 { return a >> (offset & 31) & (1<<(width&31) - 1) }

// IExtract is UExtract, extended by the sign.
func IExtract(a, offset, width uint32) uint32 {
	return SignExtend(uint32(int32(a)>>(offset&31)), width&31)
}

// FindLSB returns the number of the lowest set bit, or -1.
func FindLSB(a uint32) uint32 { return uint32(bits.TrailingZeros32(a)) | Mask(a == 0) }

// FindMSB returns the number of the highest set bit, or -1.
func FindMSB(a uint32) uint32 { return uint32(bits.Len32(a) - 1) }
