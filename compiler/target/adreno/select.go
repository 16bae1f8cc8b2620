package adreno

import (
	"slices"

	"github.com/slotwise-gpu/slotwise/compiler/arith"
	"github.com/slotwise-gpu/slotwise/compiler/diag"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/isel"
	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/opt"
	"github.com/slotwise-gpu/slotwise/compiler/target"
	"github.com/slotwise-gpu/slotwise/compiler/target/adreno/isa"
)

type operand = machine.Operand

// selector is the family's isel.Rules.
//
// A value stands for a register, a const or an immediate, perhaps negated; each
// reader moves it to a register only if its encoding needs one. Booleans are 0 or
// 1. A 16-bit float in the const file is stored at 32 bits.
type selector struct {
	*isel.Selector
	context   *target.Context
	divergent opt.Divergent
	ranges    *opt.RangeTable
	notes     []note

	consts constFile
	ports  ports
	locals []localHome
	tuples [][4]operand
	// selects holds, for each phi that joins a uniform if, the condition and the two values.
	selects    map[int][]ir.Value
	inPreamble bool
	// predicates holds the predicate that each open if tests, and then the next one's.
	predicates []int
	kills      int

	// What the current block has in registers, for reuse.
	block     int
	copies    [8]struct{ of, in operand }
	copied    int
	index     indexKey
	addresses [4]derivation
	stored    *machine.Instr
	run       storageRun
}

// note is what selection knows about one IR instruction.
type note struct {
	// producer is the instruction whose result is exactly this value, if any.
	producer *machine.Instr
	// coords is the first two coordinates of the first lookup that it is one of.
	coords *[2]ir.Value
	block  int32
	// halfUses counts the readers that want only 16 bits: selects of halves, and narrowings.
	halfUses int32
	// constWord is where the preamble leaves the value, plus 1.
	constWord           int16
	inPreamble, skipped bool
}

func selectInstructions(m *ir.Module, c *target.Context) (*machine.Func, error) {
	s := &selector{Selector: isel.New(m, desc), context: c, ranges: opt.Ranges(m), notes: make([]note, len(m.Main().Code))}
	s.ConditionalJumps, s.predicates = true, make([]int, 1, 8)
	for i := range s.IR.Code {
		switch in := &s.IR.Code[i]; {
		case in.Op == ir.OpSelect && in.Type.IsHalf() && s.IR.Args(i)[0].IsInstr():
			s.notes[s.IR.Args(i)[0].Index()].halfUses++
		case in.Op == ir.OpFNarrow && in.Flags&ir.Precise == 0 && s.IR.Args(i)[0].IsInstr():
			s.notes[s.IR.Args(i)[0].Index()].halfUses++
		case in.Op == ir.OpLoop && s.divergent == nil, in.Op == ir.OpIf && s.divergent == nil:
			s.divergent = opt.Divergence(m)
		}
	}
	if len(m.Buffers) > maxBuffers {
		return nil, diag.Errorf(0, 0, "the shader has %d buffers, but a630 can name %d", len(m.Buffers), maxBuffers)
	}
	s.planFlip()
	s.planUploads()
	s.planLocals()
	s.enter()
	results := 0
	if c.Enabled(preamblePass) {
		results = s.planPreamble()
	}
	s.consts.place(s.Func, results)
	if results > 0 {
		s.selectPreamble()
	}
	f, err := s.Run(s)
	if err != nil {
		return nil, err
	}
	if results > 0 {
		removeEmptyIfs(f)
	}
	releaseVaryings(f)
	return f, nil
}

func classOf(t ir.Type) machine.Class {
	if t.IsHalf() {
		return half
	}
	return full
}

// Class returns the class of a value that crosses a join.
func (s *selector) Class(v ir.Value) machine.Class { return classOf(v.Type()) }

// Select translates one instruction.
func (s *selector) Select(i int) {
	n := &s.notes[i]
	if n.block = int32(s.Block()); n.constWord == 0 && !n.skipped {
		s.translate(i)
	}
}

// Operand returns what stands for v.
func (s *selector) Operand(v ir.Value) operand {
	if v.IsInstr() && !s.inPreamble {
		if word := s.notes[v.Index()].constWord; word != 0 {
			return machine.Mem(constSpace, 0, int(word-1))
		}
	}
	return s.Selector.Operand(v)
}

func (s *selector) translate(i int) {
	in, args := &s.IR.Code[i], s.IR.Args(i)
	switch in.Op {
	case ir.OpInput:
		s.input(i, in)
	case ir.OpSystem:
		s.system(i, in)
	case ir.OpOutput:
		s.ports.results[4*in.Imm+in.Aux] = output{args[0], in.Line}
	case ir.OpUniform:
		s.uniform(i, in, args)
	case ir.OpGet, ir.OpSet:
		s.local(i, in, args)
	case ir.OpLoad, ir.OpStore, ir.OpAtomic:
		s.memory(i, in, args)
	case ir.OpFence:
		s.fence()
	case ir.OpBarrier:
		s.barrier()
	case ir.OpTexture:
		s.texture(i, in)
	case ir.OpResult:
		s.result(i, in, args[0])
	case ir.OpDiscard:
		s.discard(args[0])
	case ir.OpDDX, ir.OpDDY:
		s.derivative(i, in, args[0])
	default:
		s.arithmetic(i, in, args)
	}
}

// produce defines IR instruction i as the result of a machine instruction that only it needs.
func (s *selector) produce(i int, in *machine.Instr) {
	s.notes[i].producer = in
	s.Define(i, in.Dsts[0])
}

// opOf returns the operation behind v, if its operands can be read here.
func (s *selector) opOf(v ir.Value) ir.Op {
	if !v.IsInstr() || s.notes[v.Index()].constWord != 0 {
		return ir.OpInvalid
	}
	return s.IR.Op(v)
}

// soleOp is opOf for a value with one reader, which can therefore absorb it.
func (s *selector) soleOp(v ir.Value) ir.Op {
	if v.IsInstr() && s.Uses[v.Index()] == 1 {
		return s.opOf(v)
	}
	return ir.OpInvalid
}

// soleProducer returns the instruction that makes v, if its one reader may change it.
func (s *selector) soleProducer(v ir.Value) *machine.Instr {
	if s.soleOp(v) == ir.OpInvalid {
		return nil
	}
	return s.notes[v.Index()].producer
}

func (s *selector) emit(op isa.Op, dst operand, isHalf bool, srcs ...operand) *machine.Instr {
	in := s.Emit(opOf(op), []operand{dst}, srcs...)
	if isHalf {
		in.Flags |= halfSources
	}
	return in
}

func (s *selector) convert(dst, src operand, from, to isa.Type, round isa.Rounding) *machine.Instr {
	in := s.Emit(opCov, []operand{dst}, src)
	in.Attrs[fromAttr], in.Attrs[toAttr], in.Attrs[roundAttr] = int32(from), int32(to), int32(round)
	return in
}

// Move puts v in dst.
func (s *selector) Move(dst operand, v ir.Value) { s.move(dst, s.Operand(v), v.Type()) }

func (s *selector) move(dst, src operand, t ir.Type) {
	switch {
	case src.Kind == machine.None: // only the preamble needs it, so the move is dead
	case src.Mods != 0:
		s.emit(isa.AbsNegF, dst, t.IsHalf(), src)
	case src.Kind == machine.Memory && t == ir.F16:
		s.convert(dst, src, isa.F32, isa.F16, isa.ToEven)
	case src.IsReg() && (src.Class == half) != (dst.Class == half):
		s.convert(dst, src, unsignedType(src.Class), unsignedType(dst.Class), isa.TowardZero)
	default:
		s.Emit(machine.OpCopy, []operand{dst}, src)
	}
}

func unsignedType(class machine.Class) isa.Type {
	if class == half {
		return isa.U16
	}
	return isa.U32
}

func isGeneral(o operand) bool { return o.IsReg() && o.Class <= half }

// enterBlock forgets what an earlier block had at hand.
func (s *selector) enterBlock() {
	if s.block != s.Block() {
		s.block, s.index, s.stored, s.run = s.Block(), indexKey{}, nil, storageRun{}
		clear(s.copies[:])
		clear(s.addresses[:])
	}
}

// inRegister returns an unmodified general register that holds o, a value of type t.
func (s *selector) inRegister(o operand, t ir.Type) operand {
	class := classOf(t)
	if isGeneral(o) && o.Mods == 0 && o.Class == class {
		return o
	}
	s.enterBlock()
	key := o
	key.Len = int16(t) // the same const word can be read as several types
	for _, c := range s.copies {
		if c.of == key {
			return c.in
		}
	}
	dst := s.Func.NewReg(class)
	s.move(dst, o, t)
	s.copied++
	s.copies[s.copied%len(s.copies)].of, s.copies[s.copied%len(s.copies)].in = key, dst
	return dst
}

func (s *selector) register(v ir.Value) operand { return s.inRegister(s.Operand(v), v.Type()) }

// modified returns o as a general register that keeps its modifiers.
func (s *selector) modified(o operand, t ir.Type) operand {
	return s.inRegister(o.Bare(), t).With(o.Mods)
}

// plain returns v without modifiers, and with the bits that an integer operation would read.
func (s *selector) plain(v ir.Value) operand {
	o := s.Operand(v)
	if o.Mods != 0 || o.Kind == machine.Memory && v.Type() == ir.F16 {
		return s.register(v)
	}
	return o
}

// component returns v for a place in a vector. What has to be moved there gets a
// register of its own, which the allocator can put wherever the vector goes.
func (s *selector) component(v ir.Value, class machine.Class) operand {
	o, t := s.Operand(v), v.Type()
	if isGeneral(o) && o.Mods == 0 && o.Class == class {
		return o
	}
	dst := s.Func.NewReg(class)
	switch {
	case v.IsUndef():
		s.Emit(machine.OpUndef, []operand{dst})
	case class == full && t == ir.F16:
		s.convert(dst, s.register(v), isa.F16, isa.F32, isa.TowardZero)
	case class == full && t == ir.I16:
		s.convert(dst, s.register(v), isa.S16, isa.S32, isa.TowardZero)
	default:
		s.move(dst, o, t)
	}
	return dst
}

// inline returns the encoding of an immediate that fits in the instruction.
func inline(op isa.Op, isHalf bool, bits uint32) (isa.Operand, bool) {
	n := int32(bits)
	switch {
	case op.IsShiftLogic():
		return isa.Operand{Kind: isa.Imm, Half: isHalf, Value: n}, bits < 4096
	case op.Category() != isa.CatBinary:
		return isa.Operand{}, false
	case !op.Is(isa.Float):
		if isHalf {
			n = int32(int16(n))
		}
		return isa.Operand{Kind: isa.Imm, Half: isHalf, Value: n}, n >= -511 && n <= 511
	}
	sign := signBit(isHalf)
	for i := range isa.FloatTable {
		if entry := &isa.FloatTable[i]; !isHalf && entry.Full == bits&^sign || isHalf && uint32(entry.Half) == bits&^sign {
			return isa.Operand{Kind: isa.TableImm, Half: isHalf, Neg: bits&sign != 0, Value: int32(i)}, true
		}
	}
	return isa.Operand{}, false
}

func signBit(isHalf bool) uint32 {
	if isHalf {
		return 0x8000
	}
	return arith.SignBit
}

func isInline(op isa.Op, isHalf bool, o operand) bool {
	if o.Kind != machine.Immediate {
		return false
	}
	_, ok := inline(op, isHalf, o.Bits())
	return ok
}

// pooled returns o, unless it is an immediate that the const file has no room for.
func (s *selector) pooled(op isa.Op, o operand, t ir.Type) operand {
	if o.Kind == machine.Immediate && !isInline(op, t.IsHalf(), o) && !s.consts.reserve(poolWord(op, t.IsHalf(), o.Bits())) {
		return s.inRegister(o, t)
	}
	return o
}

// binary emits a two-source operation on values of type t. It can read one const and one immediate.
func (s *selector) binary(op isa.Op, dst operand, t ir.Type, a, b operand) *machine.Instr {
	if !isGeneral(a) && !isGeneral(b) && isInline(op, t.IsHalf(), a) == isInline(op, t.IsHalf(), b) {
		a = s.modified(a, t)
	}
	return s.emit(op, dst, t.IsHalf(), s.pooled(op, a, t), s.pooled(op, b, t))
}

// compute is binary into a new register of the same width.
func (s *selector) compute(op isa.Op, t ir.Type, a, b operand) operand {
	return s.binary(op, s.Func.NewReg(classOf(t)), t, a, b).Dsts[0]
}

// ternary emits a three-source operation, whose middle source must be a general register.
func (s *selector) ternary(op isa.Op, t ir.Type, srcs ...operand) *machine.Instr {
	commutes := op.Is(isa.LateAddend) && op != isa.MadShM16 || op == isa.AndOr
	if commutes && !isGeneral(srcs[1]) && (isGeneral(srcs[0]) || s.isCopied(srcs[0])) {
		srcs[0], srcs[1] = srcs[1], srcs[0]
	}
	for k, o := range srcs {
		switch {
		case o.Mods&machine.Abs != 0:
			srcs[k] = s.inRegister(o.Magnitude(), t).With(o.Mods & machine.Neg)
		case k == 1, op.IsShiftLogic() && !isGeneral(o) && !isInline(op, t.IsHalf(), o):
			srcs[k] = s.modified(o, t)
		default:
			srcs[k] = s.pooled(op, o, t)
		}
	}
	return s.emit(op, s.Func.NewReg(classOf(t)), t.IsHalf(), srcs...)
}

func (s *selector) isCopied(o operand) bool {
	return slices.ContainsFunc(s.copies[:], func(c struct{ of, in operand }) bool { return c.of.Kind == o.Kind && c.of.Index == o.Index })
}
