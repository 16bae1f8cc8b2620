package sim

import (
	"math"
	"math/bits"

	"github.com/slotwise-gpu/slotwise/compiler/arith"
	"github.com/slotwise-gpu/slotwise/compiler/target/terascale/isa"
)

var (
	floats = arith.Mode{Flush: true}
	fused  = arith.Mode{Flush: true, MadRounding: arith.MadFused}
	scales = [...]uint32{isa.ScaleTimes2: arith.Bits(2), isa.ScaleTimes4: arith.Bits(4), isa.ScaleHalf: arith.Bits(0.5)}
)

type operation func(a, b, c uint32) uint32

// operations holds those that depend on one slot's operands alone.
type operations [isa.OpCount]operation

var operationsOf = [...]operations{chipOperations(isa.R600), chipOperations(isa.R700), chipOperations(isa.Evergreen), chipOperations(isa.Cayman)}

func unary(f func(a uint32) uint32) operation { return func(a, _, _ uint32) uint32 { return f(a) } }

func binary(f func(a, b uint32) uint32) operation {
	return func(a, b, _ uint32) uint32 { return f(a, b) }
}

func choose(condition bool, a, b uint32) uint32 {
	if condition {
		return a
	}
	return b
}

func scaled(f operation, scale isa.Scale) operation {
	return func(a, b, c uint32) uint32 { return floats.Mul(f(a, b, c), scales[scale]) }
}

// finite replaces an infinite result with a magnitude of the same sign.
func finite(f func(uint32) uint32, magnitude uint32) operation {
	return func(a, _, _ uint32) uint32 {
		result := f(a)
		return choose(arith.Abs(result) == arith.Infinity, result&arith.SignBit|magnitude, result)
	}
}

// within poisons the result for an operand beyond a limit, give or take rounding.
func within(f func(uint32) uint32, limit float32) operation {
	return func(a, _, _ uint32) uint32 { return choose(arith.Abs(a) > arith.Bits(limit)+16, Poison, f(a)) }
}

func byteToFloat(shift uint) operation {
	return func(a, _, _ uint32) uint32 { return arith.FromUint(a >> shift & 0xff) }
}

func leadingZeros(a uint32) uint32 {
	return choose(a == 0, math.MaxUint32, uint32(bits.LeadingZeros32(a)))
}

func legacyMulAdd(a, b, c uint32) uint32 { return floats.Add(floats.MulZeroWins(a, b), c) }

func chipOperations(chip isa.Chip) operations {
	const largest, low24 = arith.Infinity - 1, 1<<24 - 1
	ops := operations{
		isa.OpMov:              func(a, _, _ uint32) uint32 { return a },
		isa.OpAdd:              binary(floats.Add),
		isa.OpMul:              binary(floats.MulZeroWins),
		isa.OpMulIEEE:          binary(floats.Mul),
		isa.OpMax:              func(a, b, _ uint32) uint32 { return choose(floats.Ge(a, b), a, b) },
		isa.OpMin:              func(a, b, _ uint32) uint32 { return choose(floats.Lt(a, b), a, b) },
		isa.OpMaxDX10:          binary(floats.Max),
		isa.OpMinDX10:          binary(floats.Min),
		isa.OpFract:            unary(floats.Fract),
		isa.OpTrunc:            unary(floats.Trunc),
		isa.OpCeil:             unary(floats.Ceil),
		isa.OpRoundEven:        unary(floats.Round),
		isa.OpFloor:            unary(floats.Floor),
		isa.OpAnd:              func(a, b, _ uint32) uint32 { return a & b },
		isa.OpOr:               func(a, b, _ uint32) uint32 { return a | b },
		isa.OpXor:              func(a, b, _ uint32) uint32 { return a ^ b },
		isa.OpNot:              func(a, _, _ uint32) uint32 { return ^a },
		isa.OpAddInt:           func(a, b, _ uint32) uint32 { return a + b },
		isa.OpSubInt:           func(a, b, _ uint32) uint32 { return a - b },
		isa.OpMaxInt:           func(a, b, _ uint32) uint32 { return uint32(max(int32(a), int32(b))) },
		isa.OpMinInt:           func(a, b, _ uint32) uint32 { return uint32(min(int32(a), int32(b))) },
		isa.OpMaxUint:          func(a, b, _ uint32) uint32 { return max(a, b) },
		isa.OpMinUint:          func(a, b, _ uint32) uint32 { return min(a, b) },
		isa.OpAshr:             func(a, b, _ uint32) uint32 { return uint32(int32(a) >> (b & 31)) },
		isa.OpLshr:             func(a, b, _ uint32) uint32 { return a >> (b & 31) },
		isa.OpLshl:             func(a, b, _ uint32) uint32 { return a << (b & 31) },
		isa.OpMulLoInt:         func(a, b, _ uint32) uint32 { return a * b },
		isa.OpMulLoUint:        func(a, b, _ uint32) uint32 { return a * b },
		isa.OpMulHiInt:         binary(arith.MulHigh),
		isa.OpMulHiUint:        binary(arith.UMulHigh),
		isa.OpExp:              unary(floats.Exp2),
		isa.OpLog:              unary(floats.Log2),
		isa.OpLogClamped:       finite(floats.Log2, largest),
		isa.OpRecip:            unary(floats.Rcp),
		isa.OpRecipClamped:     finite(floats.Rcp, largest),
		isa.OpRecipFF:          finite(floats.Rcp, 0),
		isa.OpRecipSqrt:        unary(floats.Rsq),
		isa.OpRecipSqrtClamped: finite(floats.Rsq, largest),
		isa.OpRecipSqrtFF:      finite(floats.Rsq, 0),
		isa.OpSqrt:             unary(floats.Sqrt),
		isa.OpSin:              within(floats.SinTurns, 0.5),
		isa.OpCos:              within(floats.CosTurns, 0.5),
		isa.OpFloatToInt:       unary(arith.ToInt),
		isa.OpFloatToUint:      unary(arith.ToUint),
		isa.OpFloatToIntFloor:  func(a, _, _ uint32) uint32 { return arith.ToInt(floats.Floor(a)) },
		isa.OpIntToFloat:       unary(arith.FromInt),
		isa.OpUintToFloat:      unary(arith.FromUint),
		isa.OpFloatToHalf:      unary(arith.ToHalf),
		isa.OpHalfToFloat:      unary(arith.FromHalf),
		isa.OpByte0ToFloat:     byteToFloat(0),
		isa.OpByte1ToFloat:     byteToFloat(8),
		isa.OpByte2ToFloat:     byteToFloat(16),
		isa.OpByte3ToFloat:     byteToFloat(24),
		isa.OpBitReverse:       unary(bits.Reverse32),
		isa.OpAddCarry:         func(a, b, _ uint32) uint32 { return arith.Bool(a+b < a) },
		isa.OpSubBorrow:        func(a, b, _ uint32) uint32 { return arith.Bool(a < b) },
		isa.OpBitMask:          func(a, b, _ uint32) uint32 { return (1<<(a&31) - 1) << (b & 31) },
		isa.OpBitCount:         func(a, _, _ uint32) uint32 { return uint32(bits.OnesCount32(a)) },
		isa.OpFindHighUint:     unary(leadingZeros),
		isa.OpFindHighInt:      func(a, _, _ uint32) uint32 { return leadingZeros(a ^ uint32(int32(a)>>31)) },
		isa.OpFindLow:          unary(arith.FindLSB),
		isa.OpMulUint24:        func(a, b, _ uint32) uint32 { return (a & low24) * (b & low24) },
		isa.OpMulAddUint24:     func(a, b, c uint32) uint32 { return (a&low24)*(b&low24) + c },
		isa.OpMulAdd:           legacyMulAdd,
		isa.OpMulAddM2:         scaled(legacyMulAdd, isa.ScaleTimes2),
		isa.OpMulAddM4:         scaled(legacyMulAdd, isa.ScaleTimes4),
		isa.OpMulAddD2:         scaled(legacyMulAdd, isa.ScaleHalf),
		isa.OpMulAddIEEE:       floats.Mad,
		isa.OpMulAddIEEEM2:     scaled(floats.Mad, isa.ScaleTimes2),
		isa.OpMulAddIEEEM4:     scaled(floats.Mad, isa.ScaleTimes4),
		isa.OpMulAddIEEED2:     scaled(floats.Mad, isa.ScaleHalf),
		isa.OpFMA:              fused.Mad,
		isa.OpBitExtractUint:   arith.UExtract,
		isa.OpBitExtractInt:    arith.IExtract,
		isa.OpBitInsert:        func(a, b, c uint32) uint32 { return a&b | ^a&c },
		isa.OpBitAlign:         func(a, b, c uint32) uint32 { return uint32((uint64(a)<<32 | uint64(b)) >> (c & 31)) },
	}
	for op := range isa.OpCount {
		if isa.Ops[op].Condition != 0 && !op.Has(isa.SetsPredicate|isa.Kills) {
			ops[op] = setOrSelect(op)
		}
	}
	switch chip {
	case isa.R600:
		ops[isa.OpSin], ops[isa.OpCos] = within(floats.Sin, math.Pi), within(floats.Cos, math.Pi)
	case isa.Evergreen:
		// These may round, so a missing TRUNC must show.
		ops[isa.OpFloatToInt] = func(a, _, _ uint32) uint32 { return arith.ToInt(floats.Round(a)) }
		ops[isa.OpFloatToUint] = func(a, _, _ uint32) uint32 { return arith.ToUint(floats.Round(a)) }
	default:
	}
	return ops
}

func setOrSelect(op isa.Op) operation {
	holds, truth := comparison(op), choose(op.Has(isa.IntResult), math.MaxUint32, arith.One)
	if op.Has(isa.Selects) {
		return func(a, b, c uint32) uint32 { return choose(holds(a, 0), b, c) }
	}
	return func(a, b, _ uint32) uint32 { return choose(holds(a, b), truth, 0) }
}

type comparisons [isa.NotEqual + 1]func(a, b uint32) bool

func integerComparisons[T int32 | uint32]() comparisons {
	return comparisons{
		isa.Equal:        func(a, b uint32) bool { return a == b },
		isa.Greater:      func(a, b uint32) bool { return T(a) > T(b) },
		isa.GreaterEqual: func(a, b uint32) bool { return T(a) >= T(b) },
		isa.NotEqual:     func(a, b uint32) bool { return a != b },
	}
}

var (
	floatTests    = comparisons{isa.Equal: floats.Eq, isa.Greater: floats.Gt, isa.GreaterEqual: floats.Ge, isa.NotEqual: floats.Ne}
	signedTests   = integerComparisons[int32]()
	unsignedTests = integerComparisons[uint32]()
)

func comparison(op isa.Op) func(a, b uint32) bool {
	condition := isa.Ops[op].Condition
	switch {
	case op.Has(isa.Unsigned):
		return unsignedTests[condition]
	case op.Has(isa.IntOperands):
		return signedTests[condition]
	}
	return floatTests[condition]
}

// cube returns t, s, twice the major axis, and the face.
func cube(x, y, z uint32) [4]uint32 {
	result := func(t, s, major, face uint32) [4]uint32 {
		return [4]uint32{t, s, floats.Add(major, major), arith.FromUint(face + arith.Bool(floats.Lt(major, 0)))}
	}
	signed := func(a, by uint32) uint32 { return choose(floats.Lt(by, 0), arith.Neg(a), a) }
	switch ax, ay, az := arith.Abs(x), arith.Abs(y), arith.Abs(z); {
	case floats.Ge(az, ax) && floats.Ge(az, ay):
		return result(arith.Neg(y), signed(x, z), z, 4)
	case floats.Ge(ay, ax):
		return result(signed(z, y), x, y, 2)
	}
	return result(arith.Neg(y), signed(arith.Neg(z), x), x, 0)
}
