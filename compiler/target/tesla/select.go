package tesla

import (
	"github.com/slotwise-gpu/slotwise/compiler/arith"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/isel"
	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/opt"
	"github.com/slotwise-gpu/slotwise/compiler/target"
	"github.com/slotwise-gpu/slotwise/compiler/target/tesla/isa"
)

// selector makes plain code, with every operand in a register; later passes fold
// loads and modifiers. A boolean is all ones or 0.
type selector struct {
	*isel.Selector
	ranges *opt.RangeTable
	// clipW holds the multiplier of perspective varyings, without and with centroid.
	clipW [2]machine.Operand
	// arrays holds each local's offset in the frame, plus 1.
	arrays []int
	// results are the registers that must hold their values at the end.
	results []machine.Operand
	scratch []machine.Operand
	// guardedUses counts, for each select, the readers that could be predicated adds.
	guardedUses []int32
}

func selectInstructions(m *ir.Module, _ *target.Context) (*machine.Func, error) {
	s := &selector{Selector: isel.New(m, desc), ranges: opt.Ranges(m), arrays: make([]int, len(m.Locals))}
	s.ConditionalJumps = true
	s.reserveScratch()
	return s.Run(s)
}

func (s *selector) varies(v ir.Value) bool { return v.IsInstr() && s.IsDivergent(v.Index()) }

// Class implements isel.Rules.
func (s *selector) Class(ir.Value) machine.Class { return classWord }

// operand returns the register or the immediate that stands for v.
func (s *selector) operand(v ir.Value) machine.Operand {
	if v == ir.True {
		return machine.Imm(arith.Mask(true))
	}
	return s.Operand(v)
}

// register returns a register that holds v.
func (s *selector) register(v ir.Value) machine.Operand {
	if o := s.operand(v); o.IsReg() {
		return o
	}
	return s.compute(machine.OpCopy, s.operand(v))
}

func (s *selector) constant(bits uint32) machine.Operand {
	return s.compute(machine.OpCopy, machine.Imm(bits))
}

func (s *selector) compute(op machine.Op, srcs ...machine.Operand) machine.Operand {
	return s.Compute(op, classWord, srcs...)
}

func (s *selector) computeAs(op machine.Op, mode int32, srcs ...machine.Operand) machine.Operand {
	dst := s.compute(op, srcs...)
	s.Last().Attrs[attrMode] = mode
	return dst
}

// Move implements isel.Rules.
func (s *selector) Move(dst machine.Operand, v ir.Value) {
	s.Emit(machine.OpCopy, []machine.Operand{dst}, s.operand(v))
}

// Control implements isel.Rules.
func (s *selector) Control(i int, control *machine.Instr, condition ir.Value) {
	if condition != ir.None {
		setCondition(control, s.test(condition))
	}
	switch control.Op {
	case machine.OpIf, machine.OpLoop:
		if !s.IsDivergent(i) {
			control.Flags |= machine.Uniform
		}
	case machine.OpEnd:
		control.Srcs = s.results
	}
}

// test puts a boolean in a flag register.
func (s *selector) test(v ir.Value) condition {
	if s.IR.Op(v) == ir.OpNot {
		return s.testRegister(s.register(s.IR.Arg(v, 0))).not()
	}
	return s.testRegister(s.register(v))
}

// nonZero is the test that passes after a comparison that held.
const nonZero = isa.Less | isa.Greater

func (s *selector) testRegister(o machine.Operand) condition {
	flags := s.Func.NewReg(classFlags)
	s.Emit(opUSet, []machine.Operand{{}, flags}, o, zero).Attrs[attrMode] = int32(nonZero)
	return condition{flags, nonZero}
}

// direct lists the operations that are one instruction with the same sources.
var direct = [ir.OpCount]struct {
	op   machine.Op
	mode isa.Cond // or a rounding
}{
	ir.OpFAdd: {op: opFAdd}, ir.OpFMul: {op: opFMul}, ir.OpFMad: {op: opFMad}, ir.OpFMin: {op: opFMin}, ir.OpFMax: {op: opFMax},
	ir.OpFRcp: {op: opRcp}, ir.OpFRsq: {op: opRsqrt}, ir.OpFLog2: {op: opLg2},
	ir.OpFFloor: {opRound, isa.RoundDown}, ir.OpFCeil: {opRound, isa.RoundUp},
	ir.OpFTrunc: {opRound, isa.RoundZero}, ir.OpFRound: {opRound, isa.RoundNearest},
	ir.OpFEq: {opFSet, isa.Equal}, ir.OpFNe: {opFSet, nonZero | isa.Unordered},
	ir.OpFLt: {opFSet, isa.Less}, ir.OpFGe: {opFSet, isa.Greater | isa.Equal},
	ir.OpIEq: {opUSet, isa.Equal}, ir.OpINe: {opUSet, nonZero},
	ir.OpILt: {opISet, isa.Less}, ir.OpIGe: {opISet, isa.Greater | isa.Equal},
	ir.OpULt: {opUSet, isa.Less}, ir.OpUGe: {opUSet, isa.Greater | isa.Equal},
	ir.OpIMin: {op: opIMin}, ir.OpIMax: {op: opIMax}, ir.OpUMin: {op: opUMin}, ir.OpUMax: {op: opUMax},
	ir.OpAnd: {op: opAnd}, ir.OpOr: {op: opOr}, ir.OpXor: {op: opXor},
	ir.OpIToF: {op: opIToF}, ir.OpUToF: {op: opUToF},
	ir.OpFToI: {opFToI, isa.RoundZero}, ir.OpFToU: {opFToU, isa.RoundZero},
}

// Select implements isel.Rules.
func (s *selector) Select(i int) {
	in, args := &s.IR.Code[i], s.IR.Args(i)
	switch in.Op {
	case ir.OpOutput:
		s.output(in, args[0])
	case ir.OpSet:
		s.storeLocal(in, args)
	case ir.OpTexture:
		s.texture(i)
	case ir.OpResult:
		s.Define(i, s.Result(i))
	case ir.OpFence: // no shader writes memory here
	case ir.OpDiscard:
		if args[0] == ir.True {
			s.Emit(opDiscard, nil)
		} else {
			c := s.test(args[0])
			setCondition(s.Emit(opDiscard, nil), c)
		}
	default:
		result, ok := s.guardedSum(i)
		if !ok {
			result = s.value(in, args)
		}
		s.Define(i, result)
	}
}

func (s *selector) value(in *ir.Instr, args []ir.Value) machine.Operand {
	if d := direct[in.Op]; d.op != machine.OpInvalid {
		var srcs [3]machine.Operand
		for k, arg := range args {
			srcs[k] = s.register(arg)
		}
		return s.computeAs(d.op, int32(d.mode), srcs[:len(args)]...)
	}
	switch in.Op {
	case ir.OpInput:
		return s.input(in)
	case ir.OpSystem:
		return s.system(in)
	case ir.OpUniform:
		return s.uniform(in, args)
	case ir.OpGet:
		return s.loadLocal(in, args)
	case ir.OpSelect:
		return s.choose(args[0], args[1], args[2])
	case ir.OpIAdd, ir.OpISub, ir.OpIMul, ir.OpShl, ir.OpIShr, ir.OpUShr:
		return s.integer(in.Op, args[0], args[1])
	case ir.OpFSub:
		return s.compute(opFAdd, s.register(args[0]), s.register(args[1]).Negated())
	case ir.OpUnpackHalf:
		return s.compute(opUnpackHalf, s.half(args[0]))
	}
	return s.unary(in.Op, s.register(args[0]))
}

func (s *selector) unary(op ir.Op, a machine.Operand) machine.Operand {
	const subReverse, sub = isa.QuadSubReverse, isa.QuadSub
	switch op {
	case ir.OpCopy, ir.OpFloatBits, ir.OpBitsFloat:
		return a
	case ir.OpFNeg:
		return s.compute(opFCvt, a.Negated())
	case ir.OpFAbs:
		return s.compute(opFCvt, a.Magnitude())
	case ir.OpFSat:
		dst := s.compute(opFCvt, a)
		s.Last().Flags |= flagSaturate
		return dst
	case ir.OpFSign:
		// Denormals count as zero, so every other float scales to 1 or more. Adding 0 turns -0 into 0.
		scaled := s.compute(opFMad, a, s.constant(arith.Bits(0x1p126)), zero)
		return s.compute(opFMax, s.compute(opFMin, scaled, s.constant(arith.One)), s.constant(arith.Neg(arith.One)))
	case ir.OpFExp2:
		return s.compute(opEx2, s.compute(opPreEx2, a))
	case ir.OpFSin:
		return s.compute(opSin, s.compute(opPreSin, a))
	case ir.OpFCos:
		return s.compute(opCos, s.compute(opPreSin, a))
	case ir.OpDDX:
		return s.quadOp(isa.AcrossX, quadKinds(sub, subReverse, sub, subReverse), a, a)
	case ir.OpDDY:
		return s.quadOp(isa.AcrossY, quadKinds(sub, sub, subReverse, subReverse), a, a)
	case ir.OpINeg:
		return s.compute(opIAdd, a.Negated(), zero)
	case ir.OpIAbs:
		return s.compute(opSad, a, zero, zero)
	case ir.OpNot:
		return s.compute(opMov2, a.With(modNot))
	case ir.OpPackHalf:
		return s.compute(opAnd, s.compute(opPackHalf, a), s.constant(0xffff))
	}
	s.Refuse("nv50 has no %s operation", op)
	return zero
}

func quadKinds(lane0, lane1, lane2, lane3 uint32) uint32 {
	return lane0 | lane1<<2 | lane2<<4 | lane3<<6
}

func (s *selector) quadOp(lane int, kinds uint32, source, own machine.Operand) machine.Operand {
	dst := s.computeAs(opQuad, int32(kinds), source, own)
	s.Last().Attrs[attrLane] = int32(lane)
	return dst
}

// choose selects with one and where an arm is 0, as a boolean is a mask.
func (s *selector) choose(c, yes, no ir.Value) machine.Operand {
	switch {
	case s.operand(no) == zero && s.operand(yes) == s.operand(ir.True):
		return s.register(c)
	case s.operand(no) == zero:
		return s.compute(opAnd, s.register(c), s.register(yes))
	case s.operand(yes) == zero:
		return s.compute(opAnd, s.register(c).With(modNot), s.register(no))
	}
	return s.selectOn(s.test(c), s.register(yes), s.register(no))
}

func (s *selector) selectOn(c condition, yes, no machine.Operand) machine.Operand {
	dst := s.compute(opSelect, yes, no)
	setCondition(s.Last(), c)
	return dst
}
