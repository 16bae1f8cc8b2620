package ir

import (
	"math/bits"

	"github.com/slotwise-gpu/slotwise/compiler/arith"
)

// Eval computes an Arithmetic operation on the bits of its operands; t is the
// type of the last one. Floats follow IEEE 754, except that f32 denormals count
// as zero, as on most GPUs, and fmad rounds twice. Where
// shading languages leave a result undefined it is still fixed here: a quotient
// by zero is all ones, and the remainder is a.
func Eval(op Op, t Type, a, b, c uint32) uint32 {
	switch {
	case op == OpCopy:
		return a
	case op == OpSelect && a != 0:
		return b
	case op == OpSelect:
		return c
	case t == F16:
		return evalHalf(op, a, b, c)
	case t == F32:
		return evalFloat(op, a, b, c)
	case t == I16:
		return evalShort(op, a, b)
	case t == Bool:
		return evalInt(op, a, b, c) & 1
	}
	return evalInt(op, a, b, c)
}

func evalHalf(op Op, a, b, c uint32) uint32 {
	switch op {
	case OpFNeg:
		return a ^ 0x8000
	case OpFAbs:
		return a & 0x7fff
	case OpFWiden:
		return arith.FromHalf(a)
	case OpFMad:
		return evalHalf(OpFAdd, evalHalf(OpFMul, a, b, 0), c, 0)
	}
	result := evalFloat(op, arith.FromHalf(a), arith.FromHalf(b), 0)
	if op.ResultType([]Value{Undef(F16)}) == F16 {
		return arith.ToHalf(result)
	}
	return result
}

func evalShort(op Op, a, b uint32) uint32 {
	switch op {
	case OpShl, OpIShr, OpUShr:
		b &= 15
	case OpUMulHigh:
		return a * b >> 16
	}
	switch op {
	case OpIMulHigh, OpIDiv, OpIRem, OpIAbs, OpIMin, OpIMax, OpIShr, OpILt, OpIGe, OpIToF, OpIWiden:
		a, b = arith.SignExtend(a, 16), arith.SignExtend(b, 16)
	}
	switch op {
	case OpIMulHigh:
		return a * b >> 16
	case OpIWiden, OpUWiden:
		return a
	case OpIToF, OpUToF:
		return evalInt(op, a, 0, 0)
	}
	return evalInt(op, a, b, 0) & 0xffff
}

func evalFloat(op Op, a, b, c uint32) uint32 {
	m := arith.Mode{Flush: true}
	switch op {
	case OpFAdd:
		return m.Add(a, b)
	case OpFSub:
		return m.Sub(a, b)
	case OpFMul:
		return m.Mul(a, b)
	case OpFDiv:
		return m.Div(a, b)
	case OpFMad:
		return m.Mad(a, b, c)
	case OpFNeg:
		return arith.Neg(a)
	case OpFAbs:
		return arith.Abs(a)
	case OpFSat:
		return m.Sat(a)
	case OpFSign:
		return m.Sign(a)
	case OpFMin:
		return m.Min(a, b)
	case OpFMax:
		return m.Max(a, b)
	case OpFFloor:
		return m.Floor(a)
	case OpFCeil:
		return m.Ceil(a)
	case OpFTrunc:
		return m.Trunc(a)
	case OpFRound:
		return m.Round(a)
	case OpFFract:
		return m.Fract(a)
	case OpFRcp:
		return m.Rcp(a)
	case OpFSqrt:
		return m.Sqrt(a)
	case OpFRsq:
		return m.Rsq(a)
	case OpFExp2:
		return m.Exp2(a)
	case OpFLog2:
		return m.Log2(a)
	case OpFPow:
		return m.Pow(a, b)
	case OpFSin:
		return m.Sin(a)
	case OpFCos:
		return m.Cos(a)
	case OpFEq:
		return arith.Bool(m.Eq(a, b))
	case OpFNe:
		return arith.Bool(m.Ne(a, b))
	case OpFLt:
		return arith.Bool(m.Lt(a, b))
	case OpFGe:
		return arith.Bool(m.Ge(a, b))
	case OpFToI:
		return arith.ToInt(a)
	case OpFToU:
		return arith.ToUint(a)
	case OpFNarrow, OpPackHalf:
		return arith.ToHalf(a)
	case OpFloatBits:
		return a
	}
	panic("ir: " + op.String() + " is no arithmetic on floats")
}

func evalInt(op Op, a, b, c uint32) uint32 {
	x, y := int32(a), int32(b)
	switch op {
	case OpIAdd:
		return a + b
	case OpISub:
		return a - b
	case OpIMul:
		return a * b
	case OpIMulHigh:
		return arith.MulHigh(a, b)
	case OpUMulHigh:
		return arith.UMulHigh(a, b)
	case OpIDiv, OpUDiv, OpIRem, OpURem:
		return divide(op, a, b)
	case OpINeg:
		return -a
	case OpIAbs:
		return uint32(max(x, -x))
	case OpIMin:
		return uint32(min(x, y))
	case OpIMax:
		return uint32(max(x, y))
	case OpUMin:
		return min(a, b)
	case OpUMax:
		return max(a, b)
	case OpAnd:
		return a & b
	case OpOr:
		return a | b
	case OpXor:
		return a ^ b
	case OpNot:
		return ^a
	case OpShl:
		return a << (b & 31)
	case OpIShr:
		return uint32(x >> (b & 31))
	case OpUShr:
		return a >> (b & 31)
	case OpUExtract:
		return arith.UExtract(a, b, c)
	case OpIExtract:
		return arith.IExtract(a, b, c)
	case OpBitCount:
		return uint32(bits.OnesCount32(a))
	case OpBitReverse:
		return bits.Reverse32(a)
	case OpFindLSB:
		return arith.FindLSB(a)
	case OpFindMSB:
		return arith.FindMSB(a)
	case OpIEq:
		return arith.Bool(a == b)
	case OpINe:
		return arith.Bool(a != b)
	case OpILt:
		return arith.Bool(x < y)
	case OpIGe:
		return arith.Bool(x >= y)
	case OpULt:
		return arith.Bool(a < b)
	case OpUGe:
		return arith.Bool(a >= b)
	case OpIToF:
		return arith.FromInt(a)
	case OpUToF:
		return arith.FromUint(a)
	case OpINarrow:
		return a & 0xffff
	case OpBitsFloat:
		return a
	case OpUnpackHalf:
		return arith.FromHalf(a)
	}
	panic("ir: " + op.String() + " is no arithmetic on integers")
}

func divide(op Op, a, b uint32) uint32 {
	switch {
	case b == 0 && (op == OpIRem || op == OpURem):
		return a
	case b == 0:
		return ^uint32(0)
	case op == OpIDiv:
		return uint32(int32(a) / int32(b))
	case op == OpIRem:
		return uint32(int32(a) % int32(b))
	case op == OpUDiv:
		return a / b
	}
	return a % b
}
