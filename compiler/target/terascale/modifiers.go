package terascale

import (
	"github.com/slotwise-gpu/slotwise/compiler/machine"
	"github.com/slotwise-gpu/slotwise/compiler/target/terascale/isa"
)

// foldOutputModifiers moves a clamp, or a multiplication by 2, 4 or 0.5, into
// the instruction that made its operand.
//
//	%a = ADD %x, %y
//	%b = MUL_IEEE %a, 2.0   =>   %b = ADD %x, %y {scale=times2}
func foldOutputModifiers(chip isa.Chip, f *machine.Func) {
	uses := f.RegUses()
	f.Remove(func(in *machine.Instr) bool {
		src, scale, ok := modifierOf(in)
		if !ok || src.Kind != machine.Virtual || !src.IsPlainReg() || uses[src.Index].Uses != 1 ||
			in.Dsts[0].Kind != machine.Virtual || !in.Dsts[0].IsPlainReg() || uses[in.Dsts[0].Index].Def != in {
			return false
		}
		def := uses[src.Index].Def
		if def == nil || kindOf(chip, def) != kindALU || len(def.Dsts) != 1 || def.IsMove() {
			return false
		}
		op := aluOpOf(chip, def)
		if op.Has(isa.IntResult) || op == isa.OpInterpLoadP0 ||
			scale != isa.ScaleNone && (op.IsOp3() || def.Op == machine.OpCopy || def.Flags&clamp != 0 || def.Attrs[attrScale] != 0) {
			return false
		}
		def.Dsts[0], uses[in.Dsts[0].Index].Def = in.Dsts[0], def
		def.Flags |= in.Flags & clamp
		def.Attrs[attrScale] |= int32(scale)
		return true
	})
}

// modifierOf recognises an instruction that only scales or clamps one operand.
func modifierOf(in *machine.Instr) (src machine.Operand, scale isa.Scale, ok bool) {
	if in.Op == machine.OpCopy && in.Flags&clamp != 0 {
		return in.Srcs[0], isa.ScaleNone, true
	}
	if in.Op == aluOp(isa.OpMulIEEE) && in.Attrs[attrScale] == 0 {
		for k, factor := range in.Srcs {
			for scale, by := range [...]float32{isa.ScaleTimes2: 2, isa.ScaleTimes4: 4, isa.ScaleHalf: 0.5} {
				if by != 0 && factor == float(by) {
					return in.Srcs[1-k], isa.Scale(scale), true
				}
			}
		}
	}
	return src, isa.ScaleNone, false
}
