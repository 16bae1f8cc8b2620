package adreno

import (
	"github.com/slotwise-gpu/slotwise/compiler/arith"
	"github.com/slotwise-gpu/slotwise/compiler/ir"
	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/target/adreno/isa"
)

// direct holds the operations that are one instruction.
var direct = [ir.OpCount]isa.Op{
	ir.OpFAdd: isa.AddF, ir.OpFMul: isa.MulF, ir.OpFMin: isa.MinF, ir.OpFMax: isa.MaxF, ir.OpFSign: isa.SignF,
	ir.OpFFloor: isa.FloorF, ir.OpFCeil: isa.CeilF, ir.OpFTrunc: isa.TruncF, ir.OpFRound: isa.RoundEvenF,
	ir.OpFRcp: isa.Rcp, ir.OpFSqrt: isa.Sqrt, ir.OpFRsq: isa.Rsq, ir.OpFExp2: isa.Exp2, ir.OpFLog2: isa.Log2,
	ir.OpFSin: isa.Sin, ir.OpFCos: isa.Cos,
	ir.OpIAdd: isa.AddU, ir.OpISub: isa.SubU, ir.OpIMin: isa.MinS, ir.OpIMax: isa.MaxS, ir.OpUMin: isa.MinU, ir.OpUMax: isa.MaxU,
	ir.OpAnd: isa.AndB, ir.OpOr: isa.OrB, ir.OpXor: isa.XorB, ir.OpNot: isa.NotB,
	ir.OpShl: isa.ShlB, ir.OpIShr: isa.AshrB, ir.OpUShr: isa.ShrB, ir.OpBitReverse: isa.ReverseB,
}

var halfSpecial = [isa.OpCount]isa.Op{isa.Rsq: isa.HalfRsq, isa.Log2: isa.HalfLog2, isa.Exp2: isa.HalfExp2}

func imm(n int) operand { return machine.Imm(uint32(n)) }

func (s *selector) arithmetic(i int, in *ir.Instr, args []ir.Value) {
	t, a := in.Type, s.Operand(args[0])
	switch in.Op {
	case ir.OpFNeg, ir.OpFAbs:
		s.Define(i, withSign(in.Op, a, t))
	case ir.OpFloatBits, ir.OpBitsFloat:
		s.Define(i, s.plain(args[0]))
	case ir.OpFSat:
		s.produce(i, s.saturated(args[0]))
	case ir.OpFMad:
		a, b := s.factors(args[0], args[1])
		s.produce(i, s.ternary(pick(t, isa.MadF32, isa.MadF16), t, a, b, s.Operand(args[2])))
	case ir.OpFMul:
		a, b := s.factors(args[0], args[1])
		s.produce(i, s.binary(isa.MulF, s.Func.NewReg(classOf(t)), t, a, b))
	case ir.OpSelect:
		s.choice(i, t, args)
	case ir.OpIMul:
		s.produce(i, s.multiply(t, args[0], args[1]))
	case ir.OpINeg:
		s.produce(i, s.binary(isa.SubU, s.Func.NewReg(classOf(t)), t, imm(0), a))
	case ir.OpIAbs:
		s.produce(i, s.emit(isa.AbsNegS, s.Func.NewReg(classOf(t)), t.IsHalf(), s.register(args[0]).Magnitude()))
	case ir.OpBitCount, ir.OpFindLSB, ir.OpFindMSB:
		s.countBits(i, in.Op, s.register(args[0]))
	default:
		switch {
		case comparisons[in.Op].op != isa.Nop:
			class := full
			if n := &s.notes[i]; n.halfUses == s.Uses[i] && n.constWord == 0 {
				class = half
			}
			s.produce(i, s.compare(s.Func.NewReg(class), in.Op, args, false))
		case direct[in.Op] != isa.Nop:
			s.produce(i, s.simple(in, args))
		case in.Op >= ir.OpFToI:
			s.conversion(i, in, args[0])
		default:
			s.Refuse("internal error: a630 has no rule for %s", in.Op)
		}
	}
}

func pick[T any](t ir.Type, ifFull, ifHalf T) T {
	if t.IsHalf() {
		return ifHalf
	}
	return ifFull
}

func withSign(op ir.Op, o operand, t ir.Type) operand {
	switch {
	case o.Kind == machine.Immediate && op == ir.OpFNeg:
		return machine.Imm(o.Bits() ^ signBit(t.IsHalf()))
	case o.Kind == machine.Immediate:
		return machine.Imm(o.Bits() &^ signBit(t.IsHalf()))
	case op == ir.OpFNeg:
		return o.Negated()
	}
	return o.Magnitude()
}

func (s *selector) simple(in *ir.Instr, args []ir.Value) *machine.Instr {
	op, t, a := direct[in.Op], in.Type, s.Operand(args[0])
	if fused := s.fuse(in.Op, t, args); fused != nil {
		return fused
	}
	dst := s.Func.NewReg(classOf(t))
	switch {
	case in.Op == ir.OpNot && t == ir.Bool:
		return s.binary(isa.XorB, dst, t, a, imm(1))
	case len(args) == 2:
		return s.binary(op, dst, t, a, s.Operand(args[1]))
	case op.Category() != isa.CatSpecial:
		return s.emit(op, dst, t.IsHalf(), s.pooled(op, a, t))
	case t.IsHalf() && halfSpecial[op] != isa.Nop:
		op = halfSpecial[op]
	}
	return s.emit(op, dst, t.IsHalf(), s.modified(a, t))
}

// fusions lists the pairs of operations, inner and outer, that one instruction does.
var fusions = [...]struct {
	outer, inner ir.Op
	op           isa.Op
}{
	{ir.OpAnd, ir.OpUShr, isa.ShrMask}, {ir.OpAnd, ir.OpShl, isa.ShlMask},
	{ir.OpOr, ir.OpUShr, isa.ShrOr}, {ir.OpOr, ir.OpShl, isa.ShlOr}, {ir.OpOr, ir.OpAnd, isa.AndOr},
	{ir.OpIAdd, ir.OpIMul, isa.MadS24},
	// The chip rounds the product, so this gives the same bits as the two steps.
	{ir.OpFAdd, ir.OpFMul, isa.MadF32},
}

// fuse returns one instruction for an operation and the one that feeds it, or nil.
func (s *selector) fuse(outer ir.Op, t ir.Type, args []ir.Value) *machine.Instr {
	for k := 0; k < 2 && len(args) == 2; k++ {
		v, negated := args[k], s.soleOp(args[k]) == ir.OpFNeg
		if negated {
			v = s.IR.Arg(v, 0)
		}
		inner := s.soleOp(v)
		for _, f := range fusions {
			if f.outer != outer || f.inner != inner || s.notes[v.Index()].block != int32(s.Block()) {
				continue
			}
			x, y := s.IR.Arg(v, 0), s.IR.Arg(v, 1)
			a, b, c := s.Operand(y), s.Operand(x), s.Operand(args[1-k])
			fits := func(o operand) bool { return isGeneral(o) || isInline(f.op, t.IsHalf(), o) }
			switch {
			case !isGeneral(a) && !isGeneral(b) && (f.op != isa.MadF32 || isInline(isa.MulF, t.IsHalf(), a) && !isGeneral(c)),
				(a.Mods|b.Mods|c.Mods)&machine.Abs != 0:
			case f.op == isa.MadF32:
				if a, b = s.factors(y, x); negated {
					a = withSign(ir.OpFNeg, a, t)
				}
				return s.ternary(pick(t, isa.MadF32, isa.MadF16), t, a, b, c)
			case f.op == isa.MadS24 && t == ir.I32 && s.fits24(x) && s.fits24(y),
				f.op != isa.MadS24 && fits(a) && fits(b) && fits(c) && (isGeneral(b) || f.op == isa.AndOr):
				return s.ternary(f.op, t, a, b, c)
			}
		}
	}
	return nil
}

// saturated clamps v, if it can in the instruction that makes it.
func (s *selector) saturated(v ir.Value) *machine.Instr {
	in := s.soleProducer(v)
	if in == nil || !isFloatALU(chipOp(in.Op)) {
		in = s.binary(isa.MaxF, s.Func.NewReg(classOf(v.Type())), v.Type(), s.Operand(v), imm(0))
	}
	in.Flags |= saturate
	return in
}

func isFloatALU(op isa.Op) bool { return op.IsALU() && op.Is(isa.Float) && !op.Is(isa.Compares) }

func (s *selector) choice(i int, t ir.Type, args []ir.Value) {
	condition, a, b := args[0], args[1], args[2]
	for s.opOf(condition) == ir.OpNot {
		condition, a, b = s.IR.Arg(condition, 0), b, a
	}
	if !t.IsHalf() && !t.IsFloat() && a == ir.Const(t, 1) && b == ir.Const(t, 0) {
		s.Define(i, s.Operand(condition))
		return
	}
	test := s.Operand(condition)
	// The chip tests for zero itself.
	if op := s.opOf(condition); op == ir.OpINe || op == ir.OpIEq {
		x, y := s.IR.Arg(condition, 0), s.IR.Arg(condition, 1)
		if y.IsConst() && y.Bits() == 0 && x.Type().IsHalf() == t.IsHalf() && isGeneral(s.Operand(x)) {
			if test = s.Operand(x); op == ir.OpIEq {
				a, b = b, a
			}
		}
	}
	word := pick(t, ir.I32, ir.I16)
	s.produce(i, s.ternary(pick(t, isa.SelB32, isa.SelB16), word, s.plain(a), test, s.plain(b)))
}

func (s *selector) fits24(v ir.Value) bool { return s.ranges.Of(v).Within(-1<<23, 1<<23-1) }

// multiply builds a 32-bit product from 16-bit ones, leaving out the parts that are known to be zero.
func (s *selector) multiply(t ir.Type, x, y ir.Value) *machine.Instr {
	dst, a, b := s.Func.NewReg(classOf(t)), s.Operand(x), s.Operand(y)
	if t.IsHalf() || s.fits24(x) && s.fits24(y) {
		return s.binary(isa.MulS24, dst, t, a, b)
	}
	in := s.binary(isa.MulLow, dst, t, a, b)
	if !s.ranges.Of(y).Within(0, 0xffff) {
		in = s.ternary(isa.MadShM16, t, a, b, in.Dsts[0])
	}
	if !s.ranges.Of(x).Within(0, 0xffff) {
		in = s.ternary(isa.MadShM16, t, b, a, in.Dsts[0])
	}
	return in
}

func (s *selector) countBits(i int, op ir.Op, x operand) {
	unary := func(op isa.Op, o operand) operand {
		return s.emit(op, s.Func.NewReg(o.Class), o.Class == half, o).Dsts[0]
	}
	switch op {
	case ir.OpFindLSB:
		s.Define(i, unary(isa.ClzB, unary(isa.ReverseB, x)))
	case ir.OpFindMSB:
		zeros := unary(isa.ClzB, x)
		s.produce(i, s.ternary(isa.SelB32, ir.I32, s.compute(isa.SubU, ir.I32, imm(31), zeros), x, zeros))
	default:
		upper := s.binary(isa.ShrB, s.Func.NewReg(half), ir.I32, x, imm(16)).Dsts[0]
		low := unary(isa.CountBits, s.inRegister(x, ir.I16))
		s.Define(i, s.binary(isa.AddU, s.Func.NewReg(full), ir.I16, low, unary(isa.CountBits, upper)).Dsts[0])
	}
}

func (s *selector) conversion(i int, in *ir.Instr, v ir.Value) {
	if s.foldConversion(i, in, v) {
		return
	}
	t, src, round := v.Type(), s.plain(v), isa.TowardZero
	float, signed, unsigned := pick(t, isa.F32, isa.F16), pick(t, isa.S32, isa.S16), pick(t, isa.U32, isa.U16)
	var from, to isa.Type
	switch in.Op {
	case ir.OpFToI:
		from, to = float, isa.S32
	case ir.OpFToU:
		from, to = float, isa.U32
	case ir.OpIToF:
		from, to, round = signed, isa.F32, isa.ToEven
	case ir.OpUToF:
		from, to, round = unsigned, isa.F32, isa.ToEven
	case ir.OpFNarrow:
		from, to, round = float, isa.F16, isa.ToEven
	case ir.OpFWiden:
		from, to = float, isa.F32
	case ir.OpINarrow:
		from, to = unsigned, isa.U16
	case ir.OpIWiden:
		from, to = signed, isa.S32
	case ir.OpUWiden:
		from, to = unsigned, isa.U32
	case ir.OpPackHalf:
		src, from, to = s.convert(s.Func.NewReg(half), src, isa.F32, isa.F16, isa.ToEven).Dsts[0], isa.U16, isa.U32
	default:
		src, from, to = s.inRegister(src, ir.I16), isa.F16, isa.F32
	}
	s.produce(i, s.convert(s.Func.NewReg(classOf(in.Type)), src, from, to, round))
}

// foldConversion does a change of width in the instruction that makes the value,
// or leaves it to the one that reads it. It reports whether it could.
func (s *selector) foldConversion(i int, in *ir.Instr, v ir.Value) bool {
	src, precise := s.Operand(v), in.Flags&ir.Precise != 0
	floats := in.Op == ir.OpFNarrow || in.Op == ir.OpFWiden
	switch {
	case (in.Op == ir.OpFToI || in.Op == ir.OpFToU) && s.isPixelCentre(v):
		s.produce(i, s.binary(isa.ShrB, s.Func.NewReg(full), ir.I32, s.ports.system(isa.FragCoord, int(s.IR.Code[v.Index()].Aux)), imm(4)))
		return true
	case in.Op == ir.OpFNarrow && src.Kind == machine.Immediate:
		s.Define(i, machine.Imm(arith.ToHalf(src.Bits())))
		return true
	case (in.Op == ir.OpFNarrow && !precise || in.Op == ir.OpINarrow) && src.Kind == machine.Memory, in.Op == ir.OpFNarrow && src.IsReg() && src.Class == half:
		s.Define(i, src)
		return true
	case floats && src.Mods != 0 && !precise:
		s.produce(i, s.emit(isa.AbsNegF, s.Func.NewReg(classOf(in.Type)), v.Type().IsHalf(), src))
		return true
	}
	producer := s.soleProducer(v)
	if producer == nil || (producer.Flags&halfSources != 0) != v.Type().IsHalf() {
		return false
	}
	switch op := chipOp(producer.Op); {
	case in.Op == ir.OpFNarrow && !precise && producer.Op == opCov && !isa.Type(producer.Attrs[fromAttr]).IsFloat():
		producer.Attrs[toAttr] = int32(isa.F16)
	case in.Op == ir.OpFNarrow && !precise && (isFloatALU(op) || op == isa.Bary), in.Op == ir.OpFWiden && isFloatALU(op):
	case in.Op == ir.OpINarrow && op.Category() == isa.CatBinary && !op.Is(isa.Float|isa.Varying):
	default:
		return false
	}
	producer.Dsts[0] = s.Func.NewReg(classOf(in.Type))
	s.produce(i, producer)
	return true
}

func (s *selector) derivative(i int, in *ir.Instr, v ir.Value) {
	op := isa.Dsx
	if in.Op == ir.OpDDY {
		op = isa.Dsy
	}
	s.Define(i, s.emit(op, s.Func.NewReg(classOf(in.Type)), false, s.register(v)).Dsts[0])
}
