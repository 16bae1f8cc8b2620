package v3d

import (
	"math"
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/arith"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/isel"
	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/opt"
	"github.com/slotwise-gpu/slotwise/compiler/target"
	"github.com/slotwise-gpu/slotwise/compiler/target/v3d/isa"
)

// selector turns portable IR into the chip's operations. Inputs, block uniforms
// and comparisons emit nothing where they stand, only where they are used.
type selector struct {
	*isel.Selector
	*chip
	context *target.Context
	ranges  *opt.RangeTable
	// producers holds, by virtual register, the operation that alone writes it.
	producers []producer

	conditions
	structure
	memory
	stage
}

type producer struct {
	instr *machine.Instr
	block int
}

func (c *chip) selectInstructions(m *ir.Module, context *target.Context) (*machine.Func, error) {
	s := &selector{Selector: isel.New(m, c.desc), chip: c, context: context}
	s.KeepDeadCode, s.producers = true, make([]producer, 0, len(s.IR.Code)+16)
	s.Line, s.scopes = s.IR.Code[0].Line, []int{0}
	s.enter()
	return s.Run(s)
}

func (s *selector) Class(ir.Value) machine.Class { return classFile }

func (s *selector) newReg() machine.Operand { return s.Func.NewReg(classFile) }

func float(x float32) machine.Operand { return machine.Imm(arith.Bits(x)) }

// value returns v as an operand, perhaps with a float modifier.
func (s *selector) value(v ir.Value) machine.Operand {
	o := s.Operand(v)
	switch op := s.IR.Op(v); {
	case o.Kind != machine.None:
	case op == ir.OpInput || op == ir.OpSystem && v.Type() != ir.Bool:
		o = s.input(v.Index())
		s.Define(v.Index(), o)
	case op == ir.OpUniform:
		o = s.blockUniform(v.Index())
	default:
		o = s.newReg()
		s.storeCondition(o, v)
	}
	return o
}

// plain returns an operand without modifiers.
func (s *selector) plain(o machine.Operand) machine.Operand {
	if o.Mods != 0 {
		return s.op(isa.FMov, o)
	}
	return o
}

func (s *selector) inRegister(o machine.Operand) machine.Operand {
	if isConstant(o) {
		return s.Compute(machine.OpCopy, classFile, o.Bare()).With(o.Mods)
	}
	return o
}

// modifiersOf returns the modifiers that an operation's sources can have.
func modifiersOf(op isa.Op) machine.Mods {
	switch op {
	case isa.FMov:
		return machine.Abs | modLow | modHigh | modSat | modMax0
	case isa.FAdd, isa.FSub, isa.FMul, isa.FMin, isa.FMax, isa.FCmp:
		return machine.Abs | modLow | modHigh
	case isa.VFPack, isa.FRound, isa.FTrunc, isa.FFloor, isa.FCeil, isa.FToIN, isa.FToIZ, isa.FToUZ, isa.FDX, isa.FDY:
		return modLow | modHigh
	}
	return 0
}

// legalise changes the sources into what the operation can read.
func (s *selector) legalise(op isa.Op, srcs []machine.Operand) {
	for k, src := range srcs {
		if src.Mods&^modifiersOf(op) != 0 {
			srcs[k] = s.plain(src)
		}
	}
	if len(srcs) == 2 && isConstant(srcs[0]) && isConstant(srcs[1]) && srcs[0].Bare() != srcs[1].Bare() {
		srcs[1] = s.inRegister(srcs[1])
	}
}

// write emits an operation with a given destination.
func (s *selector) write(dst machine.Operand, op isa.Op, srcs ...machine.Operand) *machine.Instr {
	s.legalise(op, srcs)
	return s.Emit(alu(op), []machine.Operand{dst}, srcs...)
}

// op emits an operation that writes a new register.
func (s *selector) op(op isa.Op, srcs ...machine.Operand) machine.Operand {
	dst := s.newReg()
	in := s.write(dst, op, srcs...)
	if !op.Is(isa.SFU) {
		s.producers = append(s.producers, make([]producer, int(dst.Index)+1-min(len(s.producers), int(dst.Index)+1))...)
		s.producers[dst.Index] = producer{in, s.Block()}
	}
	return dst
}

// soleProducer returns the operation behind v, if it is in this block and nothing else reads v.
func (s *selector) soleProducer(v ir.Value) *machine.Instr {
	o := s.Operand(v)
	if o.Kind != machine.Virtual || o.Mods != 0 || int(o.Index) >= len(s.producers) || s.Uses[v.Index()] != 1 {
		return nil
	}
	if p := s.producers[o.Index]; p.block == s.Block() {
		return p.instr
	}
	return nil
}

func (s *selector) Move(dst machine.Operand, v ir.Value) {
	if v.IsUndef() {
		s.undefine(dst)
	} else {
		s.move(dst, s.value(v))
	}
}

func (s *selector) move(dst, src machine.Operand) {
	if src.Mods != 0 {
		s.write(dst, isa.FMov, src)
	} else {
		s.Emit(machine.OpCopy, []machine.Operand{dst}, src)
	}
}

func (s *selector) undefine(regs ...machine.Operand) {
	for k := range regs {
		s.Emit(machine.OpUndef, regs[k:k+1])
	}
}

// direct holds the operations that are one instruction.
var direct = [ir.OpCount]isa.Op{
	ir.OpFAdd: isa.FAdd, ir.OpFSub: isa.FSub, ir.OpFMul: isa.FMul, ir.OpFMin: isa.FMin,
	ir.OpFFloor: isa.FFloor, ir.OpFCeil: isa.FCeil, ir.OpFTrunc: isa.FTrunc, ir.OpFRound: isa.FRound,
	ir.OpFRcp: isa.Recip, ir.OpFRsq: isa.Rsqrt, ir.OpFExp2: isa.Exp, ir.OpFLog2: isa.Log,
	ir.OpDDX: isa.FDX, ir.OpDDY: isa.FDY,
	ir.OpIAdd: isa.Add, ir.OpISub: isa.Sub, ir.OpINeg: isa.Neg,
	ir.OpIMin: isa.Min, ir.OpIMax: isa.Max, ir.OpUMin: isa.UMin, ir.OpUMax: isa.UMax,
	ir.OpAnd: isa.And, ir.OpOr: isa.Or, ir.OpXor: isa.Xor, ir.OpNot: isa.Not,
	ir.OpShl: isa.Shl, ir.OpIShr: isa.Asr, ir.OpUShr: isa.Shr,
	ir.OpFToI: isa.FToIZ, ir.OpFToU: isa.FToUZ, ir.OpIToF: isa.IToF, ir.OpUToF: isa.UToF,
}

func (s *selector) Select(i int) {
	in, args := &s.IR.Code[i], s.IR.Args(i)
	switch {
	case in.Op == ir.OpSelect:
		s.Define(i, s.choose(args[0], args[1], args[2]))
	case in.Type == ir.Bool && in.Op.Is(ir.Arithmetic):
		s.condition(i)
	case in.Op.Is(ir.Arithmetic), direct[in.Op] != isa.Nop:
		s.Define(i, s.arithmetic(in.Op, args))
	case in.Op == ir.OpInput, in.Op == ir.OpSystem:
	case in.Op == ir.OpOutput:
		s.outputs = append(s.outputs, i)
	case in.Op == ir.OpDiscard:
		s.discard(args[0])
	default:
		s.access(i)
	}
}

func (s *selector) arithmetic(op ir.Op, args []ir.Value) machine.Operand {
	var buffer [3]machine.Operand
	srcs := buffer[:len(args)]
	for k, arg := range args {
		srcs[k] = s.value(arg)
	}
	if (op == ir.OpShl || op == ir.OpIShr || op == ir.OpUShr) && srcs[1].Kind == machine.Immediate {
		srcs[1] = shiftCount(srcs[1].Bits())
	}
	if op == ir.OpFToI && s.IR.Op(args[0]) == ir.OpFRound {
		return s.op(isa.FToIN, s.value(s.IR.Arg(args[0], 0)))
	}
	if low, high, ok := s.packedPair(op, args); ok {
		return s.op(isa.VFPack, s.value(low), s.value(high))
	}
	if word, ok := s.shiftedBy16(ir.OpUShr, args[0]); ok && op == ir.OpUnpackHalf {
		return s.modified(s.value(word), modHigh)
	}
	if direct[op] != isa.Nop {
		return s.op(direct[op], srcs...)
	}
	a, b := buffer[0], buffer[1]
	switch op {
	case ir.OpCopy, ir.OpFloatBits, ir.OpBitsFloat:
		return a
	case ir.OpFAbs:
		return s.modified(a, machine.Abs)
	case ir.OpUnpackHalf:
		return s.modified(a, modLow)
	case ir.OpPackHalf:
		return s.op(isa.VFPack, a, machine.Imm(0))
	case ir.OpFNeg:
		return s.op(isa.FSub, machine.Imm(arith.SignBit), a)
	case ir.OpFSat:
		return s.op(isa.FMov, s.modified(a, modSat))
	case ir.OpFMax:
		return s.maximum(a, b)
	case ir.OpFSin:
		return s.sine(a)
	case ir.OpFCos:
		return s.cosine(a)
	case ir.OpIMul:
		return s.multiply(a, b, s.fits24Bits(args[0]) && s.fits24Bits(args[1]))
	case ir.OpFindMSB:
		return s.op(isa.Sub, machine.Imm(31), s.op(isa.Clz, a))
	}
	s.Refuse("%s has no instruction for %s", s.context.Target.Name, op)
	return a
}

func (s *selector) shiftedBy16(shift ir.Op, v ir.Value) (ir.Value, bool) {
	if s.IR.Op(v) != shift || s.IR.Arg(v, 1) != ir.Int(16) {
		return ir.None, false
	}
	return s.IR.Arg(v, 0), true
}

// packedPair recognises packHalf2x16: packhalf(low) | packhalf(high) << 16.
func (s *selector) packedPair(op ir.Op, args []ir.Value) (low, high ir.Value, ok bool) {
	for k := 0; k < 2 && op == ir.OpOr; k++ {
		if upper, ok := s.shiftedBy16(ir.OpShl, args[1-k]); ok && s.IR.Op(upper) == ir.OpPackHalf && s.IR.Op(args[k]) == ir.OpPackHalf {
			return s.IR.Arg(args[k], 0), s.IR.Arg(upper, 0), true
		}
	}
	return ir.None, ir.None, false
}

// shiftCount returns a small immediate that shifts as far: counts are modulo 32.
func shiftCount(n uint32) machine.Operand { return machine.Imm(arith.SignExtend(n%32, 5)) }

// modified adds a modifier, of which an operand has at most one.
func (s *selector) modified(o machine.Operand, mod machine.Mods) machine.Operand {
	if o.Mods == mod && mod == machine.Abs {
		return o
	}
	return s.plain(o).With(mod)
}

func (s *selector) maximum(a, b machine.Operand) machine.Operand {
	if a == machine.Imm(0) {
		a, b = b, a
	}
	switch {
	case a == b:
		return a
	case b == machine.Imm(0) && s.version == isa.V71 && a.Mods == 0:
		return s.op(isa.FMov, a.With(modMax0)) // runs on either unit, and needs no immediate
	}
	return s.op(isa.FMax, a, b)
}

// alreadyPacked returns two floats as a pair of halves, if that needs no vfpack.
func alreadyPacked(low, high machine.Operand) (machine.Operand, bool) {
	if low == machine.Imm(low.Bits()) && high == machine.Imm(high.Bits()) {
		return machine.Imm(arith.ToHalf(low.Bits()) | arith.ToHalf(high.Bits())<<16), true
	}
	return low.Bare(), low.Mods == modLow && high == low.Bare().With(modHigh)
}

// sine reduces the angle to half a turn around 0, and flips the sign for each half turn taken away.
func (s *selector) sine(angle machine.Operand) machine.Operand {
	halfTurns := s.op(isa.FMul, angle, float(1/math.Pi))
	rest := s.op(isa.FSub, halfTurns, s.op(isa.FRound, halfTurns))
	return s.op(isa.Xor, s.op(isa.Sin, rest), s.op(isa.Shl, s.op(isa.FToIN, halfTurns), shiftCount(31)))
}

// cosine uses cos(2 pi x) = sin(pi (1/2 - 2|x|)), for x within half a turn of 0.
func (s *selector) cosine(angle machine.Operand) machine.Operand {
	turns := s.op(isa.FMul, angle, float(0.5/math.Pi))
	rest := s.op(isa.FSub, turns, s.op(isa.FRound, turns)).With(machine.Abs)
	return s.op(isa.Sin, s.op(isa.FSub, float(0.5), s.op(isa.FMul, rest, float(2))))
}

func (s *selector) fits24Bits(v ir.Value) bool {
	if s.ranges == nil {
		s.ranges = opt.Ranges(s.Module)
	}
	return s.ranges.Of(v).Within(0, 1<<24-1)
}

func (s *selector) multiply(a, b machine.Operand, short bool) machine.Operand {
	srcs, dst := []machine.Operand{a, b, rtop}, s.newReg()
	s.legalise(isa.UMul24, srcs[:2])
	if short {
		s.Emit(alu(isa.UMul24), []machine.Operand{dst, rtop}, srcs[:2]...)
		return dst
	}
	s.Emit(alu(isa.MultOp), []machine.Operand{none, rtop}, srcs[:2]...)
	s.Emit(alu(isa.UMul24), []machine.Operand{dst, rtop}, srcs...).Flags |= machine.Glued // a reload would lose rtop
	return dst
}

// choose writes one value in all lanes, and then the other where its condition holds.
func (s *selector) choose(condition, then, otherwise ir.Value) machine.Operand {
	when := term{value: condition}
	// The first write is free if it can take over a register, and the second if an operation can make it.
	if s.overwriteCost(then, otherwise) < s.overwriteCost(otherwise, then) {
		then, otherwise, when = otherwise, then, when.not()
	}
	dst := s.newReg()
	s.Move(dst, otherwise)
	s.moveIf([]machine.Operand{dst}, []ir.Value{then}, when)
	return dst
}

func (s *selector) overwriteCost(first, second ir.Value) (cost int) {
	if o := s.Operand(first); o.Kind != machine.Virtual || o.Mods != 0 {
		cost++
	} else if s.Uses[first.Index()] > 1 {
		cost += 2
	}
	if s.soleProducer(second) == nil {
		cost += 2
	}
	return cost
}

// moveIf writes values in the lanes where all terms hold. An operation that only
// serves the move is repeated under the condition, and the original dies.
func (s *selector) moveIf(dsts []machine.Operand, values []ir.Value, terms ...term) {
	var buffer [8]machine.Operand
	srcs := buffer[:0]
	for _, v := range values {
		srcs = append(srcs, s.value(v)) // before the test, as a bool may need the flags
	}
	if !slices.ContainsFunc(values, func(v ir.Value) bool { return !v.IsUndef() }) {
		return
	}
	cond := s.test(terms...)
	for k, v := range values {
		switch def := s.soleProducer(v); {
		case v.IsUndef():
		case def != nil:
			s.writeIf(cond, dsts[k], isaOp(def), def.Srcs...).Line = def.Line
		case srcs[k].Mods != 0:
			s.writeIf(cond, dsts[k], isa.FMov, srcs[k])
		default:
			s.writeIf(cond, dsts[k], isa.Mov, srcs[k])
		}
	}
}

// writeIf emits an operation with legal sources under a condition.
func (s *selector) writeIf(cond isa.Cond, dst machine.Operand, op isa.Op, srcs ...machine.Operand) *machine.Instr {
	if dst.Kind == machine.Virtual && cond != isa.Always {
		dst = dst.With(machine.Keep)
	}
	return s.emitIf(cond, alu(op), []machine.Operand{dst}, srcs...)
}

func (s *selector) emitIf(cond isa.Cond, op machine.Op, dsts []machine.Operand, srcs ...machine.Operand) *machine.Instr {
	if cond == isa.Always {
		return s.Emit(op, dsts, srcs...)
	}
	var buffer [5]machine.Operand
	in := s.Emit(op, dsts, append(append(buffer[:0], srcs...), flags)...)
	in.Attrs[attrCond] = int32(cond)
	return in
}
