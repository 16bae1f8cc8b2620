package terascale

import (
	"math"

	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/opt"
	"github.com/slotwise-gpu/slotwise/compiler/target/terascale/isa"
)

// direct maps the portable operations that are one instruction with the same operands.
var direct = [ir.OpCount]isa.Op{
	ir.OpFAdd: isa.OpAdd, ir.OpFMul: isa.OpMulIEEE, ir.OpFMad: isa.OpMulAddIEEE,
	ir.OpFMin: isa.OpMinDX10, ir.OpFMax: isa.OpMaxDX10,
	ir.OpFFloor: isa.OpFloor, ir.OpFCeil: isa.OpCeil, ir.OpFTrunc: isa.OpTrunc, ir.OpFRound: isa.OpRoundEven, ir.OpFFract: isa.OpFract,
	ir.OpFRcp: isa.OpRecip, ir.OpFSqrt: isa.OpSqrt, ir.OpFRsq: isa.OpRecipSqrt, ir.OpFExp2: isa.OpExp, ir.OpFLog2: isa.OpLog,
	ir.OpIAdd: isa.OpAddInt, ir.OpISub: isa.OpSubInt, ir.OpIMul: isa.OpMulLoInt, ir.OpIMulHigh: isa.OpMulHiInt, ir.OpUMulHigh: isa.OpMulHiUint,
	ir.OpIMin: isa.OpMinInt, ir.OpIMax: isa.OpMaxInt, ir.OpUMin: isa.OpMinUint, ir.OpUMax: isa.OpMaxUint,
	ir.OpAnd: isa.OpAnd, ir.OpOr: isa.OpOr, ir.OpXor: isa.OpXor, ir.OpNot: isa.OpNot,
	ir.OpShl: isa.OpLshl, ir.OpIShr: isa.OpAshr, ir.OpUShr: isa.OpLshr,
	ir.OpUExtract: isa.OpBitExtractUint, ir.OpIExtract: isa.OpBitExtractInt,
	ir.OpBitCount: isa.OpBitCount, ir.OpBitReverse: isa.OpBitReverse, ir.OpFindLSB: isa.OpFindLow,
	ir.OpIToF: isa.OpIntToFloat, ir.OpUToF: isa.OpUintToFloat, ir.OpUnpackHalf: isa.OpHalfToFloat, ir.OpPackHalf: isa.OpFloatToHalf,
}

// composed lists the other operations that arithmetic knows.
var composed = []ir.Op{
	ir.OpCopy, ir.OpSelect, ir.OpFNeg, ir.OpFAbs, ir.OpFSat, ir.OpFSign, ir.OpFSin, ir.OpFCos, ir.OpINeg,
	ir.OpFToI, ir.OpFToU, ir.OpFloatBits, ir.OpBitsFloat,
	ir.OpFEq, ir.OpFNe, ir.OpFLt, ir.OpFGe, ir.OpIEq, ir.OpINe, ir.OpILt, ir.OpIGe, ir.OpULt, ir.OpUGe,
}

func float(x float32) machine.Operand { return machine.Imm(math.Float32bits(x)) }

func negated(o machine.Operand) machine.Operand {
	if o.Kind == machine.Immediate {
		return machine.Imm(o.Bits() ^ signBit)
	}
	return o.Negated()
}

func magnitude(o machine.Operand) machine.Operand {
	if o.Kind == machine.Immediate {
		return machine.Imm(o.Bits() &^ signBit)
	}
	return o.Magnitude()
}

func (s *selector) arithmetic(i int) machine.Operand {
	op, args := s.IR.Code[i].Op, s.IR.Args(i)
	if !op.Is(ir.Arithmetic) {
		s.Refuse("%s cannot do %s here", s.chip, op)
		return machine.Imm(0)
	}
	var buffer [3]machine.Operand
	for k, arg := range args {
		buffer[k] = s.operand(arg)
	}
	const most24 = 1<<24 - 1
	if op == ir.OpIMul && s.chip >= isa.Evergreen && s.within(args[0], 0, most24) && s.within(args[1], 0, most24) {
		return s.alu(isa.OpMulUint24, buffer[:2]...) // one vector slot, not t or all four
	}
	if direct[op] != isa.OpNop {
		return s.alu(direct[op], buffer[:len(args)]...)
	}
	switch a := buffer[0]; op {
	case ir.OpCopy, ir.OpBitsFloat:
		return a
	case ir.OpFloatBits:
		if a.Mods != 0 {
			return s.copyOf(a)
		}
		return a
	case ir.OpFNeg:
		return negated(a)
	case ir.OpFAbs:
		return magnitude(a)
	case ir.OpFSat:
		result := s.copyOf(a)
		s.Last().Flags |= clamp
		return result
	case ir.OpFSign:
		positive := s.alu(isa.OpCndGT, a, float(1), a)
		return s.alu(isa.OpCndGT, negated(positive), float(-1), positive)
	case ir.OpFSin:
		return s.alu(isa.OpSin, s.angle(args[0]))
	case ir.OpFCos:
		return s.alu(isa.OpCos, s.angle(args[0]))
	case ir.OpINeg:
		return s.alu(isa.OpSubInt, machine.Imm(0), a)
	case ir.OpFToI:
		return s.toInteger(args[0])
	case ir.OpFToU:
		return s.alu(isa.OpFloatToUint, s.whole(args[0]))
	case ir.OpSelect:
		return s.choice(args[0], args[1], args[2])
	}
	test, a, b := s.test(s.IR.Value(i), booleanTests)
	return s.alu(test, a, b)
}

// angle reduces radians to what SIN and COS take: half a turn either way.
func (s *selector) angle(radians ir.Value) machine.Operand {
	return s.once(sharedKey{op: ir.OpFSin, operand: radians}, func() (row [channels]machine.Operand) {
		x, scale, offset := s.linear(radians)
		const perRadian = float32(0.5 / math.Pi)
		turns := s.alu(isa.OpFract, s.alu(isa.OpMulAddIEEE, x, float(scale*perRadian), float(float32(offset*perRadian)+0.5)))
		if s.chip == isa.R600 {
			row[0] = s.alu(isa.OpMulAddIEEE, turns, float(2*math.Pi), float(-math.Pi))
		} else {
			row[0] = s.alu(isa.OpAdd, turns, float(-0.5))
		}
		return row
	})[0]
}

// linear writes v as x * scale + offset, with constants taken from the instruction that made it.
func (s *selector) linear(v ir.Value) (x machine.Operand, scale, offset float32) {
	if op := s.IR.Op(v); op != ir.OpInvalid && s.IR.Code[v.Index()].Flags&ir.Precise == 0 {
		args := s.IR.Args(v.Index())
		constant := func(k int) float32 { return math.Float32frombits(args[k].Bits()) }
		switch {
		case op == ir.OpFMul && args[1].IsConst():
			return s.operand(args[0]), constant(1), 0
		case op == ir.OpFAdd && args[1].IsConst():
			return s.operand(args[0]), 1, constant(1)
		case op == ir.OpFMad && args[1].IsConst() && args[2].IsConst():
			return s.operand(args[0]), constant(1), constant(2)
		}
	}
	return s.operand(v), 1, 0
}

func (s *selector) within(v ir.Value, low, high float64) bool {
	if s.ranges == nil {
		s.ranges = opt.Ranges(s.Module)
	}
	return s.ranges.Of(v).Within(low, high)
}

// toInteger saves a step by rounding down where that is the same, or is what was asked for.
func (s *selector) toInteger(v ir.Value) machine.Operand {
	switch {
	case s.chip >= isa.Evergreen && s.IR.Op(v) == ir.OpFFloor:
		return s.alu(isa.OpFloatToIntFloor, s.operand(s.IR.Arg(v, 0)))
	case s.chip == isa.Evergreen && s.within(v, 0, math.Inf(1)):
		return s.alu(isa.OpFloatToIntFloor, s.operand(v))
	}
	return s.alu(isa.OpFloatToInt, s.whole(v))
}

// whole truncates where the conversion to an integer might round instead.
func (s *selector) whole(v ir.Value) machine.Operand {
	switch s.IR.Op(v) {
	case ir.OpFFloor, ir.OpFCeil, ir.OpFTrunc, ir.OpFRound:
	default:
		if s.chip == isa.Evergreen {
			return s.alu(isa.OpTrunc, s.operand(v))
		}
	}
	return s.operand(v)
}

// tests is one family of comparing operations: for floats, signed and unsigned integers, by isa.Condition.
type tests [3][isa.NotEqual + 1]isa.Op

var (
	booleanTests = &tests{
		{0, isa.OpSetEDX10, isa.OpSetGTDX10, isa.OpSetGEDX10, isa.OpSetNEDX10},
		{0, isa.OpSetEInt, isa.OpSetGTInt, isa.OpSetGEInt, isa.OpSetNEInt},
		{0, 0, isa.OpSetGTUint, isa.OpSetGEUint, 0},
	}
	predicateTests = &tests{
		{0, isa.OpPredSetE, isa.OpPredSetGT, isa.OpPredSetGE, isa.OpPredSetNE},
		{0, isa.OpPredSetEInt, isa.OpPredSetGTInt, isa.OpPredSetGEInt, isa.OpPredSetNEInt},
		{0, 0, isa.OpPredSetGTUint, isa.OpPredSetGEUint, 0},
	}
	killTests = &tests{
		{0, isa.OpKillE, isa.OpKillGT, isa.OpKillGE, isa.OpKillNE},
		{0, isa.OpKillEInt, isa.OpKillGTInt, isa.OpKillGEInt, isa.OpKillNEInt},
		{0, 0, isa.OpKillGTUint, isa.OpKillGEUint, 0},
	}
	// oneOrZeroTests give 1.0 or 0.0; signTests choose by comparing with zero.
	oneOrZeroTests = &tests{{0, isa.OpSetE, isa.OpSetGT, isa.OpSetGE, isa.OpSetNE}}
	signTests      = &tests{{0, isa.OpCndE, isa.OpCndGT, isa.OpCndGE}, {0, isa.OpCndEInt, isa.OpCndGTInt, isa.OpCndGEInt}}
)

const (
	floats = iota
	signed
	unsigned
)

// comparison is a condition as the chip tests it. There is no less-than, so some swap their operands.
type comparison struct {
	domain    int
	condition isa.Condition
	swap      bool
}

var comparisons = [ir.OpCount]comparison{
	ir.OpFEq: {floats, isa.Equal, false}, ir.OpFNe: {floats, isa.NotEqual, false},
	ir.OpFLt: {floats, isa.Greater, true}, ir.OpFGe: {floats, isa.GreaterEqual, false},
	ir.OpIEq: {signed, isa.Equal, false}, ir.OpINe: {signed, isa.NotEqual, false},
	ir.OpILt: {signed, isa.Greater, true}, ir.OpIGe: {signed, isa.GreaterEqual, false},
	ir.OpULt: {unsigned, isa.Greater, true}, ir.OpUGe: {unsigned, isa.GreaterEqual, false},
}

// compare takes a condition apart. A stored boolean is compared with zero.
func (s *selector) compare(condition ir.Value) (c comparison, a, b machine.Operand) {
	op := s.IR.Op(condition)
	switch c = comparisons[op]; {
	case op == ir.OpNot:
		return comparisons[ir.OpIEq], s.operand(s.IR.Arg(condition, 0)), machine.Imm(0)
	case c.condition == 0:
		return comparisons[ir.OpINe], s.operand(condition), machine.Imm(0)
	case c.swap:
		return c, s.operand(s.IR.Arg(condition, 1)), s.operand(s.IR.Arg(condition, 0))
	}
	return c, s.operand(s.IR.Arg(condition, 0)), s.operand(s.IR.Arg(condition, 1))
}

func (s *selector) test(condition ir.Value, family *tests) (op isa.Op, a, b machine.Operand) {
	c, a, b := s.compare(condition)
	return family[c.domain][c.condition], a, b
}

// choice selects in one instruction where the condition is a comparison with zero, or the result 1.0 or 0.0.
func (s *selector) choice(condition, ifTrue, ifFalse ir.Value) machine.Operand {
	yes, no, zero := s.operand(ifTrue), s.operand(ifFalse), machine.Imm(0)
	c, a, b := s.compare(condition)
	if c.domain == floats && yes == float(1) && no == zero {
		return s.alu(oneOrZeroTests[floats][c.condition], a, b)
	}
	if a == zero && c.domain != unsigned {
		switch a, b = b, a; {
		case c.condition == isa.Equal || c.condition == isa.NotEqual:
		case c.domain == floats:
			a = negated(a)
		default: // 0 > a is not a >= 0, and 0 >= a is not a > 0
			c.condition, yes, no = isa.Greater+isa.GreaterEqual-c.condition, no, yes
		}
	}
	// The float forms would flush an integer that looks like a denormal, and the integer forms take no modifiers.
	isFloat := ifTrue.Type().IsFloat()
	if b == zero && (c.domain == floats && isFloat && a.Mods&machine.Abs == 0 || c.domain == signed && yes.Mods|no.Mods == 0) {
		if c.condition == isa.NotEqual {
			c.condition, yes, no = isa.Equal, no, yes
		}
		return s.alu(signTests[c.domain][c.condition], a, yes, no)
	}
	op := isa.OpCndEInt
	if (s.operand(ifTrue).Mods|s.operand(ifFalse).Mods)&machine.Neg != 0 {
		op = isa.OpCndE // true is a NaN, which equals nothing
	}
	return s.alu(op, s.operand(condition), s.operand(ifFalse), s.operand(ifTrue))
}
