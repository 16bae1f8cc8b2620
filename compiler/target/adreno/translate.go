package adreno

import (
	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/target/adreno/isa"
)

// placer gives the places that are fixed only when the code is laid out.
type placer interface {
	// immediate returns the const word that holds a value.
	immediate(word uint32) int32
	location(slot, component int32) int32
}

// translate writes the chip's instruction for one that is not control flow.
func translate(out *isa.Instr, in *machine.Instr, p placer) {
	op := chipOp(in.Op)
	out.Op, out.Flags = op, chipFlagsOf(in)
	switch {
	case in.Op == opRelease:
		out.Dst, out.Src[0], out.Src[1] = isa.Operand{Kind: isa.Reg, Value: isa.NoReg}, isa.Operand{Kind: isa.Imm}, chipOperand(in.Srcs[0])
	case op == isa.Kill:
		out.Src[0] = chipOperand(in.Srcs[0])
	case op == isa.Mov:
		translateMove(out, in)
	case op.Is(isa.Varying):
		out.Dst, out.Src[0] = chipOperand(in.Dsts[0]), isa.Operand{Kind: isa.Imm, Value: p.location(in.Attrs[slotAttr], in.Attrs[componentAttr])}
		if out.Src[1] = out.Src[0]; op == isa.Bary {
			out.Src[1] = chipOperand(in.Srcs[0])
		}
	case op.Category() <= isa.CatSpecial:
		translateArithmetic(out, in, p)
	case op.Category() == isa.CatTexture:
		translateLookup(out, in)
	case op.Category() == isa.CatMemory:
		translateMemory(out, in)
	case op == isa.Fence:
		out.Flags |= isa.OrderReads | isa.OrderWrites
	}
}

func chipOperand(o operand) isa.Operand {
	out := isa.Operand{Kind: isa.Reg, Neg: o.Mods&machine.Neg != 0, Abs: o.Mods&machine.Abs != 0, Value: o.Index}
	switch o.Kind {
	case machine.None:
		return isa.Operand{}
	case machine.Immediate:
		out.Kind = isa.Imm
	case machine.Memory:
		out.Kind = isa.Const
	case machine.Virtual: // only when pasted text is checked
		o.Index = int32(firstUnit[o.Class])
		fallthrough
	default:
		out.Half, out.Value = o.Class == half || o.Class == address, int32(registerNumber(o.Class, int(o.Index))+int(o.Offset))
	}
	if o.Mods&machine.Indexed != 0 {
		out.Kind += isa.RelReg - isa.Reg
	}
	return out
}

func translateMove(out *isa.Instr, in *machine.Instr) {
	out.Dst, out.Src[0] = chipOperand(in.Dsts[0]), chipOperand(in.Srcs[0])
	switch in.Op {
	case opCov:
		out.SrcType, out.Type, out.Round = isa.Type(in.Attrs[fromAttr]), isa.Type(in.Attrs[toAttr]), isa.Rounding(in.Attrs[roundAttr])
	case opMova:
		out.SrcType, out.Type = isa.S16, isa.S16
	default:
		out.SrcType = unsignedType(in.Dsts[0].Class)
		out.Type = out.SrcType
	}
	if !in.Srcs[0].IsReg() {
		out.Src[0].Half = out.SrcType.IsHalf()
	}
}

func translateArithmetic(out *isa.Instr, in *machine.Instr, p placer) {
	isHalf := in.Flags&halfSources != 0
	if out.Dst = chipOperand(in.Dsts[0]); in.Dsts[0].Class == predicate {
		out.Dst.Half = isHalf
	}
	if out.Op.Is(isa.Compares) {
		out.Cond = isa.Cond(in.Attrs[condAttr])
	}
	for k, src := range in.Srcs[:isa.Opcodes[out.Op].Sources] {
		o := chipOperand(src)
		if src.Kind == machine.Immediate {
			var fits bool
			if o, fits = inline(out.Op, isHalf, src.Bits()); !fits {
				o = isa.Operand{Kind: isa.Const, Value: p.immediate(poolWord(out.Op, isHalf, src.Bits()))}
			}
		}
		if !src.IsReg() {
			o.Half = isHalf
		}
		out.Src[k] = o
	}
}

// vectorStart returns the register of a vector's component 0, which may itself be unused.
func vectorStart(vector []operand) isa.Operand {
	for k, o := range vector {
		if o.Kind != machine.None {
			start := chipOperand(o)
			if o.Kind == machine.Physical {
				start.Value -= int32(k)
			}
			return start
		}
	}
	return isa.Operand{}
}

func translateLookup(out *isa.Instr, in *machine.Instr) {
	out.Dst, out.Mask, out.Type = vectorStart(in.Dsts), writeMask(in.Dsts), isa.F32
	if in.Attrs[integerAttr] != 0 {
		out.Type = isa.S32
	}
	if out.Dst.Half {
		out.Type--
	}
	if out.Texture = uint8(in.Attrs[textureAttr]); out.Op.Is(isa.Samples) {
		out.Sampler = out.Texture
	}
	rest := in.Srcs
	for k, count := range sourceRuns(in) {
		out.Src[k], rest = vectorStart(rest[:count]), rest[count:]
	}
}

func translateMemory(out *isa.Instr, in *machine.Instr) {
	op, data := out.Op, movedBy(in)
	if op == isa.StoreConst {
		data = in.Srcs
	}
	out.Dst, out.Src[0], out.Count, out.Type = vectorStart(in.Dsts), chipOperand(in.Srcs[0]), uint16(len(data)), unsignedType(data[0].Class)
	switch {
	case isBufferAtomic(op):
		out.Src[1] = out.Dst
		out.Src[1].Value++
	case op != isa.StoreConst:
		out.Src[1] = vectorStart(in.Srcs[1:])
	}
	if op.Is(isa.Atomic) && in.Attrs[detailAttr] != 0 {
		out.Type = isa.S32
	}
	if !usesBuffer(op) {
		out.Offset = in.Attrs[placeAttr]
		return
	}
	if out.Src[2] = (isa.Operand{Kind: isa.Imm, Value: in.Attrs[placeAttr]}); op == isa.LoadUniform {
		out.Offset = in.Attrs[detailAttr]
	} else {
		out.Flags |= isa.Bindless
	}
}
